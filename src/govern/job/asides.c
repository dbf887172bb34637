#include "govern/job/asides.h"

#include "base/file.h"
#include "base/path.h"
#include "base/units.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* pip's spinner keeps its line open for an hour, and a warning cannot wait for that. */
enum { LONGEST_HOLD_MS = 10000, USUAL_COLUMNS = 80 };

/* Scrolls if the cursor is in the last row, and keeps its column. */
#define MAKE_A_ROW_BELOW "\033D\033[A"
/* The cursor's colours are saved with its place. */
#define GO_BELOW_AND_ERASE "\0337\033[B\r\033[0m\033[J"
#define COME_BACK "\0338"

Asides asides_open(const char *run_directory)
{
    SCOPED_ARENA(scratch);
    if (!run_directory)
        return (Asides){.pipe = -1};
    return (Asides){
        .pipe = open(path_join(&scratch, run_directory, ASIDE_NAME), O_RDWR | O_NONBLOCK | O_CLOEXEC)};
}

static bool is_in_background(void)
{
    pid_t foreground = tcgetpgrp(STDERR_FILENO);
    return foreground > 0 && foreground != getpgrp();
}

/* Enter takes the cursor into the status line, and nothing here hears of that. */
static const char *erase_remains(const Asides *asides)
{
    return cursor_is_between_lines(&asides->cursor) ? "\033[K" : "";
}

void asides_make_way(Asides *asides)
{
    if (asides->is_drawn && !is_in_background())
        dprintf(STDERR_FILENO, "%s" MAKE_A_ROW_BELOW GO_BELOW_AND_ERASE COME_BACK, erase_remains(asides));
    asides->is_drawn = false;
}

void asides_follow(Asides *asides, const char *bytes, size_t length)
{
    if (asides->pipe >= 0)
        cursor_follow(&asides->cursor, bytes, length);
}

static void print_held(Asides *asides)
{
    asides_make_way(asides);
    dprintf(STDERR_FILENO, "%s%s", cursor_is_between_lines(&asides->cursor) ? "" : "\n", asides->held.bytes);
    asides_follow(asides, "\n", 1);
    arena_release(&asides->arena);
    asides->held = (Buffer){0};
}

/* True if the status has changed. */
static bool read_all(Asides *asides)
{
    bool has_status = false;
    for (Aside aside; asides->pipe >= 0 && read(asides->pipe, &aside, sizeof aside) == sizeof aside;) {
        aside.text[sizeof aside.text - 1] = '\0';
        if (aside.kind == ASIDE_STATUS) {
            asides->status = aside;
            has_status = true;
        } else if (aside.kind == ASIDE_NOTE || cursor_is_between_lines(&asides->cursor)) {
            if (!asides->held.length)
                asides->held_since_ms = monotonic_ms();
            buffer_puts(&asides->arena, &asides->held, aside.text);
        }
    }
    return has_status;
}

void asides_show(Asides *asides)
{
    bool has_changed = read_all(asides);
    if (!asides->held.length && !*asides->status.text)
        return;
    struct winsize size = {0};
    bool is_terminal = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0;
    int columns = size.ws_col ? size.ws_col : USUAL_COLUMNS;
    bool can_leave = is_terminal && cursor_can_leave(&asides->cursor, (size_t)columns);
    bool is_overdue = can_leave && monotonic_ms() - asides->held_since_ms > LONGEST_HOLD_MS;
    if (asides->held.length && (cursor_is_between_lines(&asides->cursor) || is_overdue))
        print_held(asides);
    if (!*asides->status.text || !can_leave || (asides->is_drawn && !has_changed) || is_in_background())
        return;
    dprintf(STDERR_FILENO, "%s" MAKE_A_ROW_BELOW GO_BELOW_AND_ERASE "%.*s" COME_BACK, erase_remains(asides),
            columns - 1, asides->status.text);
    asides->is_drawn = true;
}

void asides_close(Asides *asides)
{
    read_all(asides);
    asides_make_way(asides);
    if (asides->held.length)
        print_held(asides);
    close_descriptor(&asides->pipe);
}
