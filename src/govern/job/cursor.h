/* Where a command's output has left a terminal's cursor, as far as it matters for putting a line below it. */
#ifndef GOVERN_JOB_CURSOR_H
#define GOVERN_JOB_CURSOR_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    enum { IN_TEXT, IN_ESCAPE, IN_CONTROL, IN_STRING } place;
    size_t number;      /* the control sequence's first */
    int bytes_to_come;  /* of a character */
    size_t column;      /* not wrapped */
    size_t rows_up;     /* from the last line that it has written */
    bool has_open_line; /* something stands on that line */
    bool may_wrap;      /* the last thing was a character */
    bool owns_screen;   /* it has placed or saved the cursor, as an editor does */
} Cursor;

void cursor_follow(Cursor *cursor, const char *bytes, size_t length);
bool cursor_is_between_lines(const Cursor *cursor);
/* Whether it can go a row down and come back, unnoticed. */
bool cursor_can_leave(const Cursor *cursor, size_t columns);

#endif
