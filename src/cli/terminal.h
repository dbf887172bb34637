/* What kind of place the words go to, and how they are fitted into it. */
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include "base/text.h"
#include "base/units.h"

enum { USUAL_COLUMNS = 80, USUAL_ROWS = 24, REMARK_INDENT = 2 };

/* A log gets a line at least once a minute. */
enum { SIGN_OF_LIFE_MS = 58000, JSON_INTERVAL_MS = 5000 };

typedef struct {
    size_t columns, rows;
} Window;

/* Whether it is a terminal on which lines can be drawn over. */
bool terminal_is_live(int descriptor);
/* The usual size, if it has none. */
Window terminal_window(int descriptor);
/* Broken at spaces, but not within a command or an indented line. Further lines start with `indent` spaces.
 */
const char *terminal_wrap(Arena *arena, const char *text, size_t columns, size_t indent);
size_t terminal_rows(const char *text, size_t columns);
/* With commas between, as many of the first as fit. */
const char *terminal_fit(Arena *arena, const Strings *parts, size_t columns);
/* Coarser than duration_text, so that it does not flicker. */
ShortText time_left_text(int64_t ms);

#endif
