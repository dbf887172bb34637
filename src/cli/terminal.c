#include "cli/terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { MINUTE_MS = 60000 };

bool terminal_is_live(int descriptor)
{
    return isatty(descriptor) && !text_equal(getenv("TERM"), "dumb");
}

Window terminal_window(int descriptor)
{
    struct winsize size = {0};
    ioctl(descriptor, TIOCGWINSZ, &size);
    return (Window){size.ws_col ? size.ws_col : USUAL_COLUMNS, size.ws_row ? size.ws_row : USUAL_ROWS};
}

/* A copy in which the commands have no spaces, since they have to survive being pasted. */
static const char *with_commands_joined(Arena *arena, const char *line)
{
    static const struct {
        const char *start;
        char end;
    } marks[] = {{"`", '`'}, {"(pip ", ')'}};
    char *copy = arena_strdup(arena, line);
    for (size_t i = 0; i < COUNT(marks); i++)
        for (char *at = copy, *end;
             (at = strstr(at, marks[i].start)) && (end = strchr(at + 1, marks[i].end));)
            memset(at, '_', (size_t)(end - at) + 1);
    return copy;
}

static void wrap_line(Arena *arena, Buffer *wrapped, const char *line, size_t columns, size_t indent)
{
    const char *joined = with_commands_joined(arena, line), *rest = joined;
    for (size_t room = columns, kept = indent; strlen(rest) > room; room = columns - indent, kept = 0) {
        const char *space = memrchr(rest + kept, ' ', room + 1 - kept);
        space = space ? space : strchr(rest + room, ' ');
        if (!space)
            break;
        buffer_add(arena, wrapped, line + (rest - joined), (size_t)(space - rest));
        buffer_puts(arena, wrapped, arena_printf(arena, "\n%*s", (int)indent, ""));
        rest = space + strspn(space, " ");
    }
    buffer_puts(arena, wrapped, line + (rest - joined));
}

const char *terminal_wrap(Arena *arena, const char *text, size_t columns, size_t indent)
{
    Buffer wrapped = {0};
    Strings lines = text_split(arena, text, "\n");
    if (columns < 2 * indent)
        return text;
    FOR_EACH (line, &lines) {
        buffer_puts(arena, &wrapped, line == lines.items ? "" : "\n");
        /* That may be a command, which has to survive being pasted. */
        if (line != lines.items && **line == ' ')
            buffer_puts(arena, &wrapped, *line);
        else
            wrap_line(arena, &wrapped, *line, columns, indent);
    }
    return buffer_text(&wrapped);
}

size_t terminal_rows(const char *text, size_t columns)
{
    size_t rows = 0;
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        rows += length ? (length + columns - 1) / columns : 1;
    }
    return rows;
}

const char *terminal_fit(Arena *arena, const Strings *parts, size_t columns)
{
    Strings kept = {0};
    size_t length = 0;
    FOR_EACH (part, parts) {
        length += strlen(*part) + (kept.count ? 2 : 0);
        if (length > columns && kept.count)
            break;
        PUSH(arena, &kept, *part);
    }
    return strings_join(arena, &kept, ", ");
}

ShortText time_left_text(int64_t ms)
{
    ShortText text;
    if (ms < 2 * (int64_t)MINUTE_MS || ms >= 59 * (int64_t)MINUTE_MS)
        return duration_text(ms + 500);
    snprintf(text.text, sizeof text.text, "%dm", (int)((ms + MINUTE_MS / 2) / MINUTE_MS));
    return text;
}
