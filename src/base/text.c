#include "base/text.h"

#include <ctype.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

bool text_equal(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool text_starts(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends(const char *text, const char *suffix)
{
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

const char *text_after(const char *text, const char *prefix)
{
    return text_starts(text, prefix) ? text + strlen(prefix) : NULL;
}

const char *text_replace(Arena *arena, const char *text, const char *old, const char *with)
{
    Buffer result = {0};
    for (const char *found; (found = strstr(text, old)); text = found + strlen(old)) {
        buffer_add(arena, &result, text, (size_t)(found - text));
        buffer_puts(arena, &result, with);
    }
    buffer_puts(arena, &result, text);
    return buffer_text(&result);
}

char *text_trim(char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        text[--length] = '\0';
    return text;
}

const char *text_as_utf8(Arena *arena, const char *text)
{
    enum { LAST_CHARACTER = 0x10ffff };
    char *copy = arena_strdup(arena, text);
    for (char *at = copy, *end = copy + strlen(copy); at < end;) {
        wchar_t character;
        size_t length = mbrtowc(&character, at, (size_t)(end - at), &(mbstate_t){0});
        if (length > MB_LEN_MAX || character > LAST_CHARACTER)
            *at++ = '?';
        else
            at += length;
    }
    return copy;
}

static void blank_control_characters(char *text)
{
    for (char *c = text; *c; c++)
        if (iscntrl((unsigned char)*c))
            *c = ' ';
}

const char *text_printable(Arena *arena, const char *text, size_t most)
{
    char *copy = arena_copy(arena, text, strnlen(text, most));
    blank_control_characters(copy);
    return text_trim(copy);
}

const char *text_last_lines(Arena *arena, const char *text, const char *indent, size_t most)
{
    const int longest_line = 1000;
    Strings lines = text_split(arena, text, "\r\n"), last = {0};
    for (size_t i = lines.count > most ? lines.count - most : 0; i < lines.count; i++) {
        char *line = arena_printf(arena, "%s%.*s", indent, longest_line, lines.items[i]);
        blank_control_characters(line);
        PUSH(arena, &last, text_as_utf8(arena, line));
    }
    return strings_join(arena, &last, "\n");
}

const char *text_as_file_name(Arena *arena, const char *text, size_t most)
{
    char *name = arena_copy(arena, text, strnlen(text, most));
    for (char *c = name; *c; c++)
        if (!isalnum((unsigned char)*c) && *c != '.')
            *c = '-';
    return name;
}

Strings text_split(Arena *arena, const char *text, const char *separators)
{
    Strings pieces = {0};
    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        size_t length = strcspn(text, separators);
        PUSH(arena, &pieces, arena_copy(arena, text, length));
        text += length;
    }
    return pieces;
}

void buffer_add(Arena *arena, Buffer *buffer, const char *text, size_t length)
{
    if (!buffer->bytes || buffer->length + length >= buffer->capacity) {
        buffer->capacity = 2 * buffer->length + length + 16;
        char *larger = arena_alloc(arena, buffer->capacity);
        memcpy(larger, buffer_text(buffer), buffer->length);
        buffer->bytes = larger;
    }
    memcpy(buffer->bytes + buffer->length, text, length);
    buffer->length += length;
    buffer->bytes[buffer->length] = '\0';
}

void buffer_puts(Arena *arena, Buffer *buffer, const char *text)
{
    buffer_add(arena, buffer, text, strlen(text));
}

const char *buffer_text(const Buffer *buffer)
{
    return buffer->bytes ? buffer->bytes : "";
}

Strings strings_of(Arena *arena, const char *const *null_terminated)
{
    Strings list = {0};
    for (; *null_terminated; null_terminated++)
        PUSH(arena, &list, *null_terminated);
    return list;
}

void strings_extend(Arena *arena, Strings *list, Strings more)
{
    FOR_EACH (text, &more)
        PUSH(arena, list, *text);
}

void strings_add_new(Arena *arena, Strings *list, const char *text)
{
    if (!strings_contain(list, text))
        PUSH(arena, list, text);
}

bool strings_contain(const Strings *list, const char *text)
{
    FOR_EACH (item, list)
        if (text_equal(*item, text))
            return true;
    return false;
}

void strings_merge(Arena *arena, Strings *list, Strings more)
{
    FOR_EACH (text, &more)
        strings_add_new(arena, list, *text);
}

Strings strings_without(Arena *arena, const Strings *list, const Strings *unwanted)
{
    Strings kept = {0};
    FOR_EACH (text, list)
        if (!strings_contain(unwanted, *text))
            PUSH(arena, &kept, *text);
    return kept;
}

bool strings_match(const Strings *patterns, const char *text)
{
    FOR_EACH (pattern, patterns)
        if (fnmatch(*pattern, text, 0) == 0)
            return true;
    return false;
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void strings_sort(Strings *list)
{
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, compare_strings);
}

const char *strings_join(Arena *arena, const Strings *list, const char *separator)
{
    Buffer joined = {0};
    FOR_EACH (item, list) {
        if (item != list->items)
            buffer_puts(arena, &joined, separator);
        buffer_puts(arena, &joined, *item);
    }
    return buffer_text(&joined);
}

void settings_set(Arena *arena, Settings *settings, const char *name, const char *value)
{
    FOR_EACH (setting, settings) {
        if (text_equal(setting->name, name)) {
            setting->value = value;
            return;
        }
    }
    PUSH(arena, settings, (Setting){name, value});
}

void settings_merge(Arena *arena, Settings *settings, const Settings *overrides)
{
    FOR_EACH (setting, overrides)
        settings_set(arena, settings, setting->name, setting->value);
}

const char *settings_get(const Settings *settings, const char *name)
{
    FOR_EACH (setting, settings)
        if (text_equal(setting->name, name))
            return setting->value;
    return NULL;
}

Strings settings_words(Arena *arena, const Settings *settings, const char *prefix)
{
    Strings words = {0};
    FOR_EACH (setting, settings)
        PUSH(arena, &words, arena_printf(arena, "%s%s=%s", prefix, setting->name, setting->value));
    return words;
}

/* FNV-1a. */
uint64_t text_hash(const char *text)
{
    uint64_t hash = UINT64_C(14695981039346656037);
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * UINT64_C(1099511628211);
    return hash;
}
