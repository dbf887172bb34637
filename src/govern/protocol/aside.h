/*
 * What armbuild has to say while the user's command is printing. It goes through a named pipe in the run
 * directory to the launcher that passes the command's output on, since only that knows where a line ends.
 */
#ifndef GOVERN_PROTOCOL_ASIDE_H
#define GOVERN_PROTOCOL_ASIDE_H

#define ASIDE_NAME "aside"

typedef enum {
    ASIDE_NOTE,   /* a line */
    ASIDE_SIGN,   /* a line that is of no use later */
    ASIDE_STATUS, /* replaces the last one, below the terminal's cursor */
} AsideKind;

/* Small enough that a pipe takes it whole or not at all. */
typedef struct {
    AsideKind kind;
    char text[1020];
} Aside;

#endif
