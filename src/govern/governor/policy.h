/* Which job starts next, and which one gives way. Pure: it sees nothing but its arguments. */
#ifndef GOVERN_GOVERNOR_POLICY_H
#define GOVERN_GOVERNOR_POLICY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A job that this many later arrivals have passed is next: nothing starts that would delay it. */
enum { POLICY_PATIENCE = 16, POLICY_NOBODY = -1 };

typedef enum { CLAIM_NONE, CLAIM_WAITING, CLAIM_RUNNING } ClaimState;

typedef struct {
    ClaimState state;
    bool needs_solitude;
    bool holds_others_up; /* a generator, a precompiled header or a link */
    bool can_be_sent,
        is_sent;     /* to a helper. Then it takes no core here, and only what preprocessing needs */
    bool is_too_big; /* every way of running it here has been tried */
    bool is_pausable;
    bool is_idle;   /* it has not computed lately, and may be waiting for a job that is paused */
    bool is_paused; /* it keeps its memory and its place, and takes no more */
    uint32_t kin;   /* shared by jobs that are probably alike, while none of them has been measured; else 0 */
    int64_t predicted_kib, current_kib;
    int64_t trailing_kib; /* follows `current_kib` slowly, so the gap between them is its recent growth */
    int64_t predicted_ms;
    int64_t arrival;    /* a serial number */
    int64_t started_ms; /* later by as long as it has been paused */
    int64_t seen_ms;
    int overtaken;
} Claim;

typedef struct {
    int64_t memory_kib; /* for all the jobs together */
    int jobs;
    int64_t now_ms;
    bool has_helpers;
} Limits;

/* Takes in a measurement of a running job. */
void policy_observe(Claim *claim, int64_t current_kib, int64_t now_ms);
/* What a running job is counted as holding. */
int64_t policy_held_kib(const Claim *claim);
/* Marks the next job as running, and returns its index. A job runs alone however much it needs. */
int policy_admit(Claim *claims, size_t count, Limits limits);
/* The same for a helper's free slot: the heaviest that can be sent, if there is room to preprocess it. */
int policy_send(Claim *claims, size_t count, Limits limits);

/* The job to pause because those that run are about to outgrow the memory, or to let go on. Marks it so. */
int policy_pause_or_resume(Claim *claims, size_t count, Limits limits);
/* The job to put back because those that run have outgrown the memory. Never the only one. */
int policy_evict(const Claim *claims, size_t count, Limits limits);
/* What a job is taken to need at least, after an attempt was lost at that size. */
int64_t policy_floor_kib(int64_t earlier_floor_kib, int64_t lost_at_kib);

/* What to keep free for the files that a compiler maps: itself, and its precompiled header. */
int64_t policy_cache_kib(int64_t mapped_kib, int64_t budget_kib);

/* Of a job over a stretch of time. Only user time counts: with zram, the paging itself keeps a core busy. */
bool policy_is_thrashing(int64_t elapsed_ms, int64_t user_ms, int64_t major_faults);

/* One job fewer at the board's limit, one more once it has cooled by a few degrees. */
int policy_jobs_for_heat(int allowed, int most, int64_t temperature_millic, int64_t limit_millic);

#endif
