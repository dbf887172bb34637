#include "govern/job/cursor.h"

#include <string.h>
#include <sys/param.h>

enum { ESCAPE = 033, TAB_COLUMNS = 8, LARGEST_NUMBER = 9999 };

static void go_down(Cursor *cursor, size_t rows)
{
    cursor->rows_up -= MIN(rows, cursor->rows_up);
}

static void follow_text(Cursor *cursor, unsigned char byte)
{
    bool continues = (byte & 0xc0) == 0x80;
    cursor->bytes_to_come =
        continues ? MAX(0, cursor->bytes_to_come - 1) : (byte >= 0xc0) + (byte >= 0xe0) + (byte >= 0xf0);
    if (byte == ESCAPE) {
        cursor->place = IN_ESCAPE;
        return;
    }
    cursor->may_wrap = byte >= ' ';
    cursor->has_open_line = byte != '\n' && (cursor->has_open_line || byte >= ' ' || byte == '\t');
    if (byte == '\n')
        go_down(cursor, 1);
    if (byte == '\n' || byte == '\r')
        cursor->column = 0;
    else if (byte == '\b')
        cursor->column -= cursor->column > 0;
    else if (byte == '\t')
        cursor->column += TAB_COLUMNS - cursor->column % TAB_COLUMNS;
    else
        cursor->column += byte >= ' ' && !continues;
}

static void follow_escape(Cursor *cursor, unsigned char byte)
{
    cursor->number = 0;
    cursor->rows_up += byte == 'M';
    cursor->owns_screen |= byte == '7' || byte == '8';
    if (byte == '[')
        cursor->place = IN_CONTROL;
    else if (byte && strchr("]PX^_", byte))
        cursor->place = IN_STRING;
    else if (byte >= '0') /* those below come before a last byte */
        cursor->place = IN_TEXT;
}

static void follow_control(Cursor *cursor, unsigned char byte)
{
    if (byte >= '0' && byte <= '9')
        cursor->number = MIN(LARGEST_NUMBER, cursor->number * 10 + (size_t)(byte - '0'));
    if (byte < '@')
        return;
    size_t count = MAX(1, cursor->number);
    bool is_other_screen =
        byte == 'h' && (cursor->number == 47 || cursor->number == 1047 || cursor->number == 1049);
    cursor->place = IN_TEXT;
    cursor->may_wrap &= byte == 'm';
    cursor->owns_screen |= strchr("Hfdrsu", byte) || is_other_screen;
    if (byte == 'A' || byte == 'F')
        cursor->rows_up += count;
    if (byte == 'B' || byte == 'E')
        go_down(cursor, count);
    if (byte == 'E' || byte == 'F' || byte == 'G')
        cursor->column = byte == 'G' ? count - 1 : 0;
    if (byte == 'K' && (cursor->number == 2 || (!cursor->number && !cursor->column)))
        cursor->has_open_line = false;
}

void cursor_follow(Cursor *cursor, const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        if (cursor->place == IN_TEXT)
            follow_text(cursor, byte);
        else if (cursor->place == IN_ESCAPE)
            follow_escape(cursor, byte);
        else if (cursor->place == IN_CONTROL)
            follow_control(cursor, byte);
        else if (byte == ESCAPE || byte == '\a')
            cursor->place = byte == ESCAPE ? IN_ESCAPE : IN_TEXT;
    }
}

static bool is_at_the_end(const Cursor *cursor)
{
    return cursor->place == IN_TEXT && !cursor->bytes_to_come && !cursor->rows_up;
}

bool cursor_is_between_lines(const Cursor *cursor)
{
    return is_at_the_end(cursor) && !cursor->has_open_line && !cursor->column;
}

bool cursor_can_leave(const Cursor *cursor, size_t columns)
{
    /* At the end of a full row, a move would make the terminal forget that the next character wraps. */
    return is_at_the_end(cursor) && !cursor->owns_screen &&
           !(cursor->may_wrap && cursor->column % columns == 0);
}
