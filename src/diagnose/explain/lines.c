#include "diagnose/explain/lines.h"

#include "base/text.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

enum { CHUNK_BYTES = 64 * 1024, LONGEST_CODE = 32, ESCAPE = 27, DELETE = 127 };

typedef struct {
    LogLine line;
    int code_bytes; /* of the colour code that is being skipped */
    void (*receive)(void *context, const LogLine *line);
    void *context;
} Reader;

static void append(LogLine *line, char c)
{
    line->shown[line->length] = c;
    if (c == '`' || c == '"')
        c = '\'';
    line->lower[line->length++] = (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

/* Such as CI's "2025-01-02T03:04:05.6Z", Docker's "#12 81.4", the kernel's "[ 9.1]" and BitBake's "|". */
static size_t after_prefix(const char *shown)
{
    size_t body = 1;
    for (;;) {
        size_t length = strspn(shown + body, "0123456789#:.-+TZ[]|>");
        if (shown[body + length] != ' ' || strspn(shown + body, "-+") == length)
            return body;
        body += length + 1;
    }
}

static void hand_over(Reader *reader)
{
    LogLine *line = &reader->line;
    line->shown[line->length] = line->lower[line->length] = '\0';
    line->body = line->repeated ? 0 : after_prefix(line->shown);
    if (line->body)
        line->lower[line->body - 1] = '\n';
    reader->receive(reader->context, line);
}

static void end_line(Reader *reader)
{
    LogLine *line = &reader->line;
    line->length -= line->shown[line->length - 1] == ' ';
    if (line->length > 1) {
        append(line, '\n');
        hand_over(reader);
    }
    line->length = line->repeated = 0;
    append(line, '\n');
}

static void keep_the_end(LogLine *line)
{
    memmove(line->shown, line->shown + line->length - LINE_OVERLAP_BYTES, LINE_OVERLAP_BYTES);
    memmove(line->lower, line->lower + line->length - LINE_OVERLAP_BYTES, LINE_OVERLAP_BYTES);
    line->length = line->repeated = LINE_OVERLAP_BYTES;
}

/* The last byte of a typographic quotation mark or a no-break space takes the earlier ones with it. */
static char plain_form(LogLine *line, unsigned char c)
{
    const char *end = line->shown + line->length;
    if ((c == 0x98 || c == 0x99 || c == 0x9c || c == 0x9d) && line->length > 2 &&
        memcmp(end - 2, "\xe2\x80", 2) == 0) {
        line->length -= 2;
        return '\'';
    }
    if (c == 0xa0 && (end[-1] == '\xc2' || !(end[-1] & 0x80))) { /* alone, it is Latin-1's or UTF-16's */
        line->length -= end[-1] == '\xc2';
        return ' ';
    }
    return (char)(c == '\t' ? ' ' : c);
}

static void take(Reader *reader, unsigned char c)
{
    LogLine *line = &reader->line;
    if (c == '\n' || c == '\r') {
        reader->code_bytes = 0;
        end_line(reader);
        line->number += c == '\n';
    } else if (c == ESCAPE || reader->code_bytes) {
        reader->code_bytes = isalpha(c) || reader->code_bytes == LONGEST_CODE ? 0 : reader->code_bytes + 1;
    } else if ((c >= ' ' && c != DELETE) || c == '\t') {
        char plain = plain_form(line, c), last = line->shown[line->length - 1];
        if (plain != ' ' || (last != ' ' && last != '\n'))
            append(line, plain);
        if (line->length == LINE_PIECE_BYTES) {
            hand_over(reader);
            keep_the_end(line);
        }
    }
}

void lines_read(FILE *log, void (*receive)(void *context, const LogLine *line), void *context)
{
    Reader reader = {.line.number = 1, .receive = receive, .context = context};
    append(&reader.line, '\n');
    unsigned char chunk[CHUNK_BYTES];
    for (size_t got; (got = fread(chunk, 1, sizeof chunk, log)) > 0;)
        for (size_t i = 0; i < got; i++)
            take(&reader, chunk[i]);
    end_line(&reader);
}

static void append_to_the_end(LogLine *line, const char *text)
{
    for (; *text && *text != '\n' && line->length < LINE_PIECE_BYTES; text++)
        append(line, *text);
    append(line, '\n');
    line->shown[line->length] = line->lower[line->length] = '\0';
}

void line_begin(LogLine *line, const char *text)
{
    line->length = line->repeated = 0;
    line->body = 1;
    append(line, '\n');
    append_to_the_end(line, text);
}

void line_extend(LogLine *line, const char *text, int64_t number)
{
    line->number = number;
    line->length--;
    if (line->length < LINE_PIECE_BYTES)
        append(line, ' ');
    append_to_the_end(line, text);
}

const char *line_find(const LogLine *line, size_t from, size_t to, const char *text)
{
    return from < to ? memmem(line->lower + from, to - from, text, strlen(text)) : NULL;
}

char *line_excerpt(Arena *arena, const LogLine *line, size_t from, size_t to)
{
    while (from < to && (line->shown[from] & 0xc0) == 0x80)
        from++;
    while (to > from && (line->shown[to] & 0xc0) == 0x80)
        to--;
    return text_trim(arena_copy(arena, line->shown + from, to - from));
}

bool holds_any(const char *text, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strstr(text, words[i]))
            return true;
    return false;
}
