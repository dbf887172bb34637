/* Strings, lists of them, and ordered NAME=VALUE settings. Lists keep pointers and copy no text. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/arena.h"

#include <stdint.h>

typedef LIST(const char *) Strings;

typedef struct {
    const char *name, *value;
} Setting;
typedef LIST(Setting) Settings;

/* A string that is being put together; `bytes` is NULL until the first addition. */
typedef struct {
    char *bytes;
    size_t length, capacity;
} Buffer;

/* Two NULLs are equal. */
bool text_equal(const char *a, const char *b);
bool text_starts(const char *text, const char *prefix);
bool text_ends(const char *text, const char *suffix);
/* What follows the prefix, or NULL if the text does not start with it. */
const char *text_after(const char *text, const char *prefix);
/* Everywhere that it stands. `old` must not be empty. */
const char *text_replace(Arena *arena, const char *text, const char *old, const char *with);
char *text_trim(char *text);
/* With a ? for each byte that is not part of a character. */
const char *text_as_utf8(Arena *arena, const char *text);
/* For a stranger's words: at most `most` bytes, with a space for each control character. */
const char *text_printable(Arena *arena, const char *text, size_t most);
/* For a stranger's output: its last lines, each made printable and with `indent` in front. */
const char *text_last_lines(Arena *arena, const char *text, const char *indent, size_t most);
/* For a file's name: at most `most` bytes, with a - for all but letters, digits and dots. */
const char *text_as_file_name(Arena *arena, const char *text, size_t most);
/* Empty pieces are dropped. */
Strings text_split(Arena *arena, const char *text, const char *separators);

/* suggest.c */
/* The closest, or the few that the word is a part of; none if none is near. */
Strings text_near_misses(Arena *arena, const char *word, const Strings *known);
/* "; did you mean 'x' or 'y'?", or "" for none. */
const char *text_did_you_mean(Arena *arena, const Strings *meant);
/* That if a known word is near, else "; known: a, b". */
const char *text_suggest(Arena *arena, const char *word, const Strings *known);

void buffer_add(Arena *arena, Buffer *buffer, const char *text, size_t length);
void buffer_puts(Arena *arena, Buffer *buffer, const char *text);
const char *buffer_text(const Buffer *buffer);

Strings strings_of(Arena *arena, const char *const *null_terminated);
#define STRINGS(arena, ...) strings_of(arena, (const char *const[]){__VA_ARGS__, NULL})
void strings_extend(Arena *arena, Strings *list, Strings more);
void strings_add_new(Arena *arena, Strings *list, const char *text);
/* Adds those that it lacks. */
void strings_merge(Arena *arena, Strings *list, Strings more);
Strings strings_without(Arena *arena, const Strings *list, const Strings *unwanted);
bool strings_contain(const Strings *list, const char *text);
/* Whether one of the shell patterns matches; a * also matches slashes. */
bool strings_match(const Strings *patterns, const char *text);
void strings_sort(Strings *list);
const char *strings_join(Arena *arena, const Strings *list, const char *separator);

void settings_set(Arena *arena, Settings *settings, const char *name, const char *value);
void settings_merge(Arena *arena, Settings *settings, const Settings *overrides);
const char *settings_get(const Settings *settings, const char *name);
/* Each as PREFIX NAME=VALUE. */
Strings settings_words(Arena *arena, const Settings *settings, const char *prefix);

/* Quick, and no digest: unlike texts may share one. */
uint64_t text_hash(const char *text);

#endif
