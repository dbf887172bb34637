/* Why an attempt ended, and what to try next. Pure. */
#ifndef GOVERN_GOVERNOR_RESCUE_H
#define GOVERN_GOVERNOR_RESCUE_H

#include "govern/journal/journal.h"
#include "machine/probe/usage.h"

/* The journal stores these bits, and has more of its own. */
enum {
    RESCUE_ALONE = 1,
    RESCUE_NO_HEADER = 2,
    RESCUE_TIGHT_COLLECTOR = 4,
    RESCUE_LOW_OPTIMISATION = 8,
    RESCUE_APART = 128,
    RESCUE_LOW_GPU_COMPILER = 256,
    RESCUE_LOW_GPU_ASSEMBLER = 512,
    RESCUE_THRIFTY_LINKER = 2048,
    RESCUES_FOR_SLOWER_CODE = RESCUE_LOW_OPTIMISATION | RESCUE_LOW_GPU_COMPILER | RESCUE_LOW_GPU_ASSEMBLER,
    RESCUES_FOR_MEMORY = RESCUE_TIGHT_COLLECTOR | RESCUE_THRIFTY_LINKER | RESCUES_FOR_SLOWER_CODE,
};

typedef enum {
    OUTCOME_SUCCESS,
    OUTCOME_ERROR,
    OUTCOME_CRASH,
    OUTCOME_OUT_OF_MEMORY,
    OUTCOME_OUT_OF_ADDRESSES, /* a 32-bit program's, which neither swap nor solitude adds to */
    OUTCOME_DISK_FULL,
} Outcome;

/* What is known of an attempt that has ended. */
typedef struct {
    int status;
    Signs signs;
    bool was_killed; /* by the watcher, or the kernel killed something: a wrapper can hide every other sign */
    bool is_disk_short;
    AddressUse addresses;
    int64_t room_kib; /* the memory and swap that it had */
} Evidence;

typedef struct {
    JobKind kind;
    const Compiler *compiler; /* NULL: unknown */
    Pass pass;                /* in which it last failed */
    bool has_header, is_unity;
    bool has_gnu_linker;  /* as far as its command shows */
    bool is_at_most_o1;   /* as it is given, so -O1 would be no rescue */
    bool lacks_addresses; /* when it last ran out, it was of those */
    bool can_grow_swap;
    bool had_all_the_memory; /* so running alone would change nothing */
    int rescues;             /* in force in the attempt */
    int refused;             /* rescues that turned out to cause an error */
} Attempt;

typedef enum { NEXT_RETRY, NEXT_GROW_SWAP, NEXT_GIVE_UP } NextStep;

bool job_has_gnu_linker(const Job *job);

Outcome outcome_of(const Evidence *evidence);
/* For a failed attempt. Sets `rescues` and `refused` for the next one. */
NextStep rescue_next(Attempt *attempt, Outcome outcome);

const char *rescue_command(Arena *arena, const Job *job, const Attempt *attempt);
/* "alone, at -O1" */
const char *rescue_words(Arena *arena, int rescues);

#endif
