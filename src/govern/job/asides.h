/* Fits what armbuild says (govern/protocol/aside.h) between what the command prints, on stderr. */
#ifndef GOVERN_JOB_ASIDES_H
#define GOVERN_JOB_ASIDES_H

#include "base/text.h"
#include "govern/job/cursor.h"
#include "govern/protocol/aside.h"

typedef struct {
    int pipe; /* -1: armbuild says nothing */
    Cursor cursor;
    Arena arena;
    Buffer held; /* notes that wait for the end of a line */
    int64_t held_since_ms;
    Aside status;
    bool is_drawn;
} Asides;

/* NULL: there are to be none. */
Asides asides_open(const char *run_directory);
/* Before and after some of the command's output is written to where stderr goes. */
void asides_make_way(Asides *asides);
void asides_follow(Asides *asides, const char *bytes, size_t length);
/* Shows what has come, as far as the command's output allows. */
void asides_show(Asides *asides);
void asides_close(Asides *asides);

#endif
