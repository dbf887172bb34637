/*
 * Any bytes as clean lines, in fixed memory: without colour codes, control characters or runs of spaces, and
 * with ' for typographic quotation marks. A long line comes in pieces that overlap.
 */
#ifndef DIAGNOSE_EXPLAIN_LINES_H
#define DIAGNOSE_EXPLAIN_LINES_H

#include "base/arena.h"

#include <stdint.h>
#include <stdio.h>

enum { LINE_PIECE_BYTES = 8192, LINE_OVERLAP_BYTES = 1024 };

typedef struct {
    /*
     * The same length. A newline stands at each end that is the line's own, and a NUL after them. `lower`
     * also has one before the body, and ' for every quotation mark.
     */
    char shown[LINE_PIECE_BYTES + 2], lower[LINE_PIECE_BYTES + 2];
    size_t length;
    size_t repeated; /* how many bytes at the start the piece before had too */
    size_t body;     /* where the tool's own words start, after a timestamp or the like */
    int64_t number;
} LogLine;

void lines_read(FILE *log, void (*receive)(void *context, const LogLine *line), void *context);

/* For a line that is put together from others. What does not fit is left out. */
void line_begin(LogLine *line, const char *text);
void line_extend(LogLine *line, const char *text, int64_t number);

bool holds_any(const char *text, const char *const *words, size_t count);

/* Where `lower` has that text between two offsets, or NULL. */
const char *line_find(const LogLine *line, size_t from, size_t to, const char *text);
/* That part of `shown`, trimmed, and cut between characters and not inside one. */
char *line_excerpt(Arena *arena, const LogLine *line, size_t from, size_t to);

#endif
