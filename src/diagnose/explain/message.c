#include "diagnose/explain/message.h"

#include "base/text.h"
#include "diagnose/explain/severity.h"

#include <string.h>

/* An error's later lines are advice, which names things that are not at fault. */
enum { ERROR_LINES = 2, WARNING_LINES = 16 };

static const char *const LABELS[] = {"Exception: ", "Caused by: ", "FATAL: ",  "Error! ",
                                     "ERROR! ",     "ERROR - ",    "[ERROR] ", "error - ",
                                     "*** ",        "× ",          "╰─▶ "};
static const char *const HEADINGS[] = {"' panicked at ", "Meson encountered an error"};
static const char *const ENDS_OF_MESSAGES[] = {
    "-- ", "CMake Error", "CMake Warning", "CMake Deprecation", "Call Stack", "This warning is for"};

/* What follows the first of them that it starts with, or NULL. */
static const char *after_any(const char *text, const char *const *starts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (text_starts(text, starts[i]))
            return text + strlen(starts[i]);
    return NULL;
}

const LogLine *message_read(MessageReader *reader, const LogLine *line)
{
    if (line->repeated)
        return NULL;
    const char *body = line->shown + line->body;
    if (after_any(body, ENDS_OF_MESSAGES, COUNT(ENDS_OF_MESSAGES)) || severity_of(body) != SEVERITY_NONE)
        reader->error_lines_left = reader->warning_lines_left = 0;
    if (reader->warning_lines_left)
        reader->warning_lines_left--;
    if (reader->error_lines_left) {
        reader->error_lines_left--;
        line_extend(&reader->restated, body, line->number);
        return &reader->restated;
    }
    bool is_heading = text_starts(body, "CMake ") && text_ends(body, ":\n");
    if (is_heading && text_starts(body, "CMake Error")) {
        reader->error_lines_left = ERROR_LINES;
        line_begin(&reader->restated, "CMake Error:");
    } else if (text_ends(body, ":\n") && holds_any(body, HEADINGS, COUNT(HEADINGS))) {
        reader->error_lines_left = ERROR_LINES;
        line_begin(&reader->restated, "error:");
    } else if (is_heading && strstr(body, " Warning")) {
        reader->warning_lines_left = WARNING_LINES;
    }
    const char *rest = after_any(body, LABELS, COUNT(LABELS));
    if (!rest)
        return NULL;
    line_begin(&reader->restated, "error:");
    line_extend(&reader->restated, rest, line->number);
    return &reader->restated;
}

bool message_is_warning(const MessageReader *reader)
{
    return reader->warning_lines_left > 0;
}
