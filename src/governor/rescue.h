/* Why an attempt ended, and what to try next. Pure. */
#ifndef GOVERNOR_RESCUE_H
#define GOVERNOR_RESCUE_H

#include "state/jobs.h"

/* The journal stores these bits. */
enum {
    RESCUE_ALONE = 1,
    RESCUE_NO_HEADER = 2,
    RESCUE_TIGHT_COLLECTOR = 4,
    RESCUE_LOW_OPTIMISATION = 8,
    /* No rescues: these say that the peak and the time are not the compiler's. */
    RAN_ON_A_HELPER = 16,
    CAME_FROM_CCACHE = 32,
    NOT_MEASURED = RAN_ON_A_HELPER | CAME_FROM_CCACHE,
};

typedef enum {
    OUTCOME_SUCCESS,
    OUTCOME_ERROR,
    OUTCOME_CRASH,
    OUTCOME_OUT_OF_MEMORY,
    OUTCOME_DISK_FULL,
} Outcome;

typedef struct {
    JobKind kind;
    bool is_gcc, has_header;
    bool can_grow_swap;
    bool had_all_the_memory; /* so running alone would change nothing */
    int rescues;             /* in force in the attempt */
    int refused;             /* rescues that turned out to cause an error */
} Attempt;

typedef enum { NEXT_RETRY, NEXT_GROW_SWAP, NEXT_GIVE_UP } NextStep;

/* `kernel_killed` is whether the OOM killer struck meanwhile: a wrapper can hide every other sign. */
Outcome outcome_of(int status, const char *output, bool kernel_killed);
/* For a failed attempt. Sets `rescues` and `refused` for the next one. */
NextStep rescue_next(Attempt *attempt, Outcome outcome);

const char *rescue_command(Arena *arena, const Job *job, int rescues);
/* "alone, at -O1" */
const char *rescue_words(Arena *arena, int rescues);

#endif
