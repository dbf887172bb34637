#include "govern/governor/ledger.h"

#include "base/units.h"
#include "govern/protocol/wire.h"

#include <sys/eventfd.h>

void ledger_wake_session(const Seat *seat)
{
    if (seat->is_taken)
        eventfd_write(seat->wakeup, 1);
}

void ledger_kill(Governor *governor, size_t place, KillReason reason)
{
    governor->places[place].observed.killed = reason;
    wire_order(governor->places[place].launcher.socket, WIRE_KILL, 0);
}

void ledger_arrive(Governor *governor, size_t place, Launcher launcher, bool holds_others_up)
{
    pthread_mutex_lock(&governor->lock);
    governor->places[place] = (Place){.launcher = launcher};
    governor->claims[place] = (Claim){.arrival = governor->arrivals++, .holds_others_up = holds_others_up};
    pthread_mutex_unlock(&governor->lock);
}

static void grant(Governor *governor, size_t place, Claim wish)
{
    Claim *claim = &governor->claims[place];
    claim->state = CLAIM_WAITING;
    claim->needs_solitude = wish.needs_solitude;
    claim->is_too_big = wish.is_too_big;
    claim->kin = wish.kin;
    claim->predicted_kib = wish.predicted_kib;
    claim->predicted_ms = wish.predicted_ms;
    governor->places[place].can_be_sent = wish.can_be_sent;
}

void ledger_wait(Governor *governor, size_t place, Claim wish)
{
    pthread_mutex_lock(&governor->lock);
    grant(governor, place, wish);
    pthread_mutex_unlock(&governor->lock);
}

void ledger_revise(Governor *governor, size_t place, Claim wish)
{
    pthread_mutex_lock(&governor->lock);
    if (governor->claims[place].state == CLAIM_WAITING)
        grant(governor, place, wish);
    pthread_mutex_unlock(&governor->lock);
}

static bool has_a_free_slot(const Governor *governor, const Remote *remote)
{
    int busy = 0;
    for (size_t place = 0; place < governor->place_count; place++)
        busy += governor->claims[place].state == CLAIM_RUNNING && governor->places[place].remote == remote;
    return busy < remote->slots;
}

/* Shows the policy which jobs can go to that helper, or with NULL to any: a session's compiler may not. */
static void mark_sendable(Governor *governor, const Remote *remote)
{
    for (size_t place = 0; place < governor->place_count; place++) {
        bool is_served = !remote || remote->serves[place / governor->places_per_seat];
        governor->claims[place].can_be_sent = is_served && governor->places[place].can_be_sent;
    }
}

static void begin_attempt(Governor *governor, size_t index, Remote *remote)
{
    Place *place = &governor->places[index];
    int64_t now_ms = governor->limits.now_ms;
    place->serial = ++governor->starts;
    place->awaits_start = true;
    place->remote = remote;
    governor->claims[index].is_pausable = place->launcher.is_compile && !remote;
    place->observed = (Observed){.started_ms = now_ms, .room_kib = governor->gauges.alone_kib};
    place->paging = (Paging){.at_ms = now_ms};
    for (size_t other = 0; other < governor->place_count; other++)
        if (other != index && governor->claims[other].state == CLAIM_RUNNING)
            place->observed.had_company = governor->places[other].observed.had_company = true;
}

static int admit_one(Governor *governor)
{
    Limits *limits = &governor->limits;
    limits->now_ms = monotonic_ms();
    limits->has_helpers = false;
    for (Remote *remote = governor->remotes; remote < governor->remotes + governor->remote_count; remote++) {
        if (limits->now_ms < remote->back_at_ms)
            continue;
        limits->has_helpers = true;
        if (!has_a_free_slot(governor, remote))
            continue;
        mark_sendable(governor, remote);
        int sent = policy_send(governor->claims, governor->place_count, *limits);
        if (sent != POLICY_NOBODY) {
            begin_attempt(governor, (size_t)sent, remote);
            return sent;
        }
    }
    mark_sendable(governor, NULL);
    int admitted = policy_admit(governor->claims, governor->place_count, *limits);
    if (admitted != POLICY_NOBODY)
        begin_attempt(governor, (size_t)admitted, NULL);
    return admitted;
}

static int next_to_start(Governor *governor, const Seat *seat)
{
    size_t first = (size_t)(seat - governor->seats) * governor->places_per_seat;
    for (size_t place = first; place < first + governor->places_per_seat; place++)
        if (governor->places[place].awaits_start)
            return (int)place;
    for (;;) {
        int place = admit_one(governor);
        if (place == POLICY_NOBODY || seat_of(governor, (size_t)place) == seat)
            return place;
        ledger_wake_session(seat_of(governor, (size_t)place));
    }
}

bool ledger_admit(Governor *governor, const Seat *seat, size_t *place, const char **host)
{
    pthread_mutex_lock(&governor->lock);
    int next = next_to_start(governor, seat);
    if (next != POLICY_NOBODY) {
        const Remote *remote = governor->places[next].remote;
        governor->places[next].awaits_start = false;
        *place = (size_t)next;
        *host = remote ? remote->host : NULL;
    }
    pthread_mutex_unlock(&governor->lock);
    return next != POLICY_NOBODY;
}

Observed ledger_end(Governor *governor, size_t place)
{
    pthread_mutex_lock(&governor->lock);
    governor->claims[place].state = CLAIM_NONE;
    Observed observed = governor->places[place].observed;
    pthread_mutex_unlock(&governor->lock);
    return observed;
}

void ledger_depart(Governor *governor, size_t place)
{
    pthread_mutex_lock(&governor->members_lock);
    pthread_mutex_lock(&governor->lock);
    governor->claims[place].state = CLAIM_NONE;
    governor->places[place] = (Place){0};
    pthread_mutex_unlock(&governor->lock);
    pthread_mutex_unlock(&governor->members_lock);
}

News ledger_take_news(Governor *governor, size_t place)
{
    pthread_mutex_lock(&governor->lock);
    News news = governor->places[place].news;
    governor->places[place].news.kind = NO_NEWS;
    pthread_mutex_unlock(&governor->lock);
    return news;
}

const char *ledger_take_stray(Governor *governor)
{
    enum { LONGEST_GLIMPSE_MS = 2000 }; /* a job that has just been admitted or dropped looks like one */
    pthread_mutex_lock(&governor->lock);
    bool is_news = !governor->warned_of_stray &&
                   governor->stray_until_ms - governor->stray_since_ms > LONGEST_GLIMPSE_MS;
    governor->warned_of_stray |= is_news;
    const char *name = is_news ? governor->stray.name : NULL;
    pthread_mutex_unlock(&governor->lock);
    return name;
}

Largest ledger_take_victim(Governor *governor)
{
    pthread_mutex_lock(&governor->lock);
    Largest victim = governor->victim;
    governor->victim = (Largest){0};
    pthread_mutex_unlock(&governor->lock);
    return victim;
}

Gauges ledger_gauges(Governor *governor)
{
    pthread_mutex_lock(&governor->lock);
    Gauges gauges = governor->gauges;
    gauges.jobs = governor->limits.jobs;
    pthread_mutex_unlock(&governor->lock);
    return gauges;
}

int64_t ledger_compiler_mapped_kib(Governor *governor, const Seat *seat)
{
    pthread_mutex_lock(&governor->lock);
    int64_t mapped_kib = seat->compiler_mapped_kib;
    pthread_mutex_unlock(&governor->lock);
    return mapped_kib;
}

RunningList ledger_running(Arena *arena, Governor *governor)
{
    RunningList list = {.capacity = governor->places_per_seat};
    list.items = arena_alloc(arena, list.capacity * sizeof(Running));
    int64_t now_ms = monotonic_ms();
    pthread_mutex_lock(&governor->members_lock);
    pthread_mutex_lock(&governor->lock);
    for (size_t place = 0; place < governor->place_count && list.count + 1 < list.capacity; place++) {
        const Claim *claim = &governor->claims[place];
        if (claim->state != CLAIM_RUNNING)
            continue;
        int64_t elapsed_ms = now_ms > claim->started_ms ? now_ms - claim->started_ms : 0;
        list.items[list.count++] =
            (Running){place, {governor->places[place].launcher.label, claim->current_kib, elapsed_ms}};
    }
    pthread_mutex_unlock(&governor->lock);
    FOR_EACH (running, &list)
        running->job.label = arena_strdup(arena, running->job.label);
    pthread_mutex_unlock(&governor->members_lock);
    return list;
}

/* `host` came from ledger_admit, so it is a remote's own string. */
static Remote *remote_at(const Governor *governor, const char *host)
{
    Remote *remote = governor->remotes;
    while (remote->host != host)
        remote++;
    return remote;
}

bool ledger_lose_helper(Governor *governor, const char *host, int64_t back_at_ms)
{
    pthread_mutex_lock(&governor->lock);
    Remote *remote = remote_at(governor, host);
    bool is_news = !remote->is_gone;
    remote->is_gone = true;
    remote->back_at_ms = back_at_ms;
    pthread_mutex_unlock(&governor->lock);
    return is_news;
}

void ledger_regain_helper(Governor *governor, const char *host)
{
    pthread_mutex_lock(&governor->lock);
    remote_at(governor, host)->is_gone = false;
    pthread_mutex_unlock(&governor->lock);
}
