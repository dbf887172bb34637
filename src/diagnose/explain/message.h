/*
 * Some tools word an error in a way of their own: CMake and a Rust panic below a heading, Python and uv
 * after another label. Such a message is restated as one line with "error: ", so that one sign fits them all.
 */
#ifndef DIAGNOSE_EXPLAIN_MESSAGE_H
#define DIAGNOSE_EXPLAIN_MESSAGE_H

#include "diagnose/explain/lines.h"

typedef struct {
    int error_lines_left, warning_lines_left; /* below such a heading of CMake's */
    LogLine restated;
} MessageReader;

/* Takes each line in turn. The message as far as that line goes, or NULL if it needs no restating. */
const LogLine *message_read(MessageReader *reader, const LogLine *line);
/* Whether the last line is a part of a warning that an earlier line has announced. */
bool message_is_warning(const MessageReader *reader);

#endif
