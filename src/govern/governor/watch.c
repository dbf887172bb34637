/*
 * The watcher is needed most when memory is gone and the disk is busy. So it allocates nothing, stays in
 * memory, reads only the kernel's own files, and leaves all telling to the sessions.
 */
#include "govern/governor/ledger.h"

#include "base/units.h"
#include "govern/protocol/wire.h"
#include "machine/limits/resident.h"
#include "machine/probe/memory.h"

#include <errno.h>
#include <signal.h>
#include <sys/param.h>
#include <time.h>

enum {
    LARGEST_DRIVER_KIB = 16 * 1024,
    LARGEST_PROBE_KIB = 48 * 1024, /* those do not ask either, and on a board they take seconds */
    QUICKEST_SAMPLE_MS = 50,
    SLOWEST_SAMPLE_MS = 2000,
    IDLE_AFTER_MS = 1000,
    PAUSE_PER_SAMPLE_COST = 180, /* keeps the watching under 1% of a core */
    STACK_BYTES = 128 * 1024,    /* the least that arm64 allows */
};

static int64_t cpu_microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static void list_running(Governor *governor)
{
    Sample *sample = &governor->sample;
    sample->count = 0;
    for (size_t index = 0; index < governor->place_count; index++) {
        const Place *place = &governor->places[index];
        if (governor->claims[index].state != CLAIM_RUNNING)
            continue;
        sample->jobs[sample->count] = (struct Watched){index, place->serial};
        sample->trees[sample->count].top = place->launcher.pid;
        sample->count++;
    }
}

/* Of the sample's item with that index, unless the attempt has ended meanwhile. */
static void note_usage(Governor *governor, size_t item, int64_t now_ms)
{
    const Sample *sample = &governor->sample;
    const TreeUsage *tree = &sample->trees[item];
    size_t index = sample->jobs[item].place;
    Place *place = &governor->places[index];
    Claim *claim = &governor->claims[index];
    sample->claims[item].state = CLAIM_NONE;
    if (claim->state != CLAIM_RUNNING || place->serial != sample->jobs[item].serial)
        return;
    Observed *observed = &place->observed;
    policy_observe(claim, tree->resident_kib + tree->swapped_kib, now_ms);
    if (tree->user_ms != observed->user_ms)
        observed->computed_at_ms = now_ms;
    observed->user_ms = tree->user_ms;
    claim->is_idle = now_ms - observed->computed_at_ms > IDLE_AFTER_MS;
    observed->peak_kib = MAX(observed->peak_kib, claim->current_kib);
    observed->mapped_kib = MAX(observed->mapped_kib, tree->mapped_kib);
    if (tree->addresses.peak_kib > observed->addresses.peak_kib)
        observed->addresses = tree->addresses;
    if (tree->largest.kib > LARGEST_DRIVER_KIB)
        observed->largest = tree->largest;
    observed->job_pid = tree->first_child;
    Seat *seat = seat_of(governor, index);
    if (place->launcher.is_compile)
        seat->compiler_mapped_kib = MAX(seat->compiler_mapped_kib, tree->mapped_kib);
    if (tree->first_child)
        sample->claims[item] = *claim;
}

static void set_limits(Governor *governor, int64_t own_kib, int64_t room_kib, int64_t now_ms)
{
    Gauges *gauges = &governor->gauges;
    *gauges = (Gauges){.used_kib = own_kib};
    for (size_t item = 0; item < governor->sample.count; item++) {
        note_usage(governor, item, now_ms);
        gauges->used_kib += governor->sample.trees[item].resident_kib;
        gauges->swapped_kib += governor->sample.trees[item].swapped_kib;
    }
    int64_t mapped_kib = 0;
    for (Seat *seat = governor->seats; seat < governor->seats + governor->setup.most_sessions; seat++) {
        seat->peak_kib = MAX(seat->peak_kib, gauges->used_kib);
        mapped_kib = MAX(mapped_kib, seat->compiler_mapped_kib);
    }
    /* Measured afresh, so the budget follows when another program takes or frees memory. */
    int64_t machine_kib = memory_less_margin(room_kib + gauges->used_kib), cap_kib = governor->setup.cap_kib;
    gauges->budget_kib = cap_kib ? MIN(cap_kib, machine_kib) : machine_kib;
    governor->limits.memory_kib =
        gauges->budget_kib - own_kib - policy_cache_kib(mapped_kib, gauges->budget_kib);
    gauges->alone_kib = MAX(0, gauges->budget_kib - own_kib) + governor->swap_kib;
    for (size_t index = 0; index < governor->place_count; index++) {
        Observed *observed = &governor->places[index].observed;
        if (governor->claims[index].state == CLAIM_RUNNING)
            observed->room_kib = MAX(observed->room_kib, gauges->alone_kib);
    }
}

static void pause_or_resume(Governor *governor)
{
    const Sample *sample = &governor->sample;
    int item = policy_pause_or_resume(sample->claims, sample->count, governor->limits);
    if (item == POLICY_NOBODY)
        return;
    size_t place = sample->jobs[item].place;
    bool is_paused = governor->claims[place].is_paused = sample->claims[item].is_paused;
    wire_order(governor->places[place].launcher.socket, is_paused ? WIRE_PAUSE : WIRE_RESUME, 0);
}

static void pause_or_evict(Governor *governor)
{
    const Sample *sample = &governor->sample;
    size_t running = 0, last = 0;
    for (size_t item = 0; item < sample->count; item++) {
        if (sample->claims[item].state != CLAIM_RUNNING)
            continue;
        last = sample->jobs[item].place;
        if (governor->places[last].observed.killed)
            return; /* its memory is about to be free */
        running++;
    }
    int victim = policy_evict(sample->claims, sample->count, governor->limits);
    int64_t cap_kib = governor->setup.cap_kib;
    if (victim != POLICY_NOBODY)
        ledger_kill(governor, sample->jobs[victim].place, KILLED_FOR_OTHERS);
    else if (running == 1 && cap_kib && governor->gauges.used_kib > cap_kib)
        ledger_kill(governor, last, KILLED_OVER_CAP);
    else
        pause_or_resume(governor);
}

/* A job that waits may fit now, and any session can admit it. */
static void wake_session_of_a_waiting_job(const Governor *governor)
{
    const Seat *woken = NULL;
    for (size_t place = 0; place < governor->place_count; place++) {
        if (governor->claims[place].state != CLAIM_WAITING || seat_of(governor, place) == woken)
            continue;
        woken = seat_of(governor, place);
        ledger_wake_session(woken);
    }
}

static void note_stray(Governor *governor, struct Stray stray, int64_t now_ms)
{
    if (stray.kib <= LARGEST_PROBE_KIB)
        return;
    if (stray.pid != governor->stray.pid)
        governor->stray_since_ms = now_ms;
    governor->stray = stray;
    governor->stray_until_ms = now_ms;
}

/* The kernel takes the largest program, and a job's death is the session's to find. */
static void note_victim(Governor *governor, Largest bystander, int64_t oom_kills)
{
    const Largest *before = &governor->bystander;
    bool has_shrunk = bystander.pid != before->pid && bystander.kib < before->kib;
    if (oom_kills > governor->oom_kills && has_shrunk && before->kib > LARGEST_DRIVER_KIB)
        governor->victim = *before;
    governor->bystander = bystander;
    governor->oom_kills = oom_kills;
}

/* Lets go of the lock while it reads. */
static void measure(Governor *governor, int64_t now_ms)
{
    int64_t before = cpu_microseconds();
    list_running(governor);
    pthread_mutex_unlock(&governor->lock);
    OtherUsage other = usage_sample(governor->sample.trees, governor->sample.count);
    int64_t room_kib = memory_room_kib(&governor->cgroup), oom_kills = memory_oom_kills();
    pthread_mutex_lock(&governor->lock);
    set_limits(governor, other.resident_kib, room_kib, now_ms);
    note_stray(governor, other.compiler, now_ms);
    note_victim(governor, other.largest, oom_kills);
    int64_t pause_ms = (cpu_microseconds() - before) * PAUSE_PER_SAMPLE_COST / 1000;
    governor->next_sample_ms = now_ms + MIN(SLOWEST_SAMPLE_MS, MAX(QUICKEST_SAMPLE_MS, pause_ms));
    pause_or_evict(governor);
    thrashing_check(governor, now_ms);
    wake_session_of_a_waiting_job(governor);
    governor->samples++;
    pthread_cond_broadcast(&governor->changed);
}

static void *watch(void *context)
{
    Governor *governor = context;
    pthread_mutex_lock(&governor->lock);
    while (!governor->is_closing) {
        int64_t now_ms = monotonic_ms(), next_ms = governor->next_sample_ms;
        const struct timespec next = {(time_t)(next_ms / 1000), (long)(next_ms % 1000) * 1000000};
        if (!governor->sessions)
            pthread_cond_wait(&governor->changed, &governor->lock);
        else if (now_ms < next_ms)
            pthread_cond_timedwait(&governor->changed, &governor->lock, &next);
        else
            measure(governor, now_ms);
    }
    pthread_mutex_unlock(&governor->lock);
    return NULL;
}

void watch_refresh(Governor *governor)
{
    pthread_mutex_lock(&governor->lock);
    governor->next_sample_ms = 0;
    pthread_cond_broadcast(&governor->changed);
    for (int64_t seen = governor->samples; governor->samples == seen;)
        pthread_cond_wait(&governor->changed, &governor->lock);
    pthread_mutex_unlock(&governor->lock);
}

/* Signals are for the sessions, whose waiting they cut short. */
static int start_thread(Governor *governor)
{
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, STACK_BYTES);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int cause = pthread_create(&governor->watcher, &small, watch, governor);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&small);
    return cause;
}

bool watch_start(Governor *governor, Error *error)
{
    pthread_condattr_t steady;
    pthread_condattr_init(&steady);
    pthread_condattr_setclock(&steady, CLOCK_MONOTONIC);
    pthread_cond_init(&governor->changed, &steady);
    pthread_condattr_destroy(&steady);
    errno = start_thread(governor);
    if (errno)
        return fail_errno(error, "cannot start a thread to watch the memory");
    resident_keep_stack(governor->watcher);
    resident_keep_code();
    return true;
}

void watch_stop(Governor *governor)
{
    pthread_mutex_lock(&governor->lock);
    governor->is_closing = true;
    pthread_cond_broadcast(&governor->changed);
    pthread_mutex_unlock(&governor->lock);
    pthread_join(governor->watcher, NULL);
    pthread_cond_destroy(&governor->changed);
}
