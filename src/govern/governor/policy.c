#include "govern/governor/policy.h"

#include <sys/param.h>

enum { SHORTEST_LAG_MS = 1000, GROWTH_AHEAD_PERCENT = 150, RESUMING_PERCENT = 98 };
enum { COOLED_BY_MILLIC = 5000, THRASHING_CPU_PERCENT = 15, THRASHING_FAULTS_PER_S = 25 };

#define PREPROCESSING_KIB (INT64_C(96) * 1024)

void policy_observe(Claim *claim, int64_t current_kib, int64_t now_ms)
{
    int64_t step_ms = MAX(0, now_ms - claim->seen_ms);
    claim->seen_ms += step_ms;
    claim->current_kib = current_kib;
    if (claim->is_paused) {
        claim->started_ms += step_ms;
        return;
    }
    int64_t lag_ms = MAX(SHORTEST_LAG_MS, (now_ms - claim->started_ms) / 3);
    claim->trailing_kib += (current_kib - claim->trailing_kib) * step_ms / (lag_ms + step_ms);
}

/* What it will soon have, if it goes on as it has lately. Short of its prediction, that is trusted. */
static int64_t heading_for_kib(const Claim *claim)
{
    int64_t kib =
        claim->current_kib + MAX(0, claim->current_kib - claim->trailing_kib) * GROWTH_AHEAD_PERCENT / 100;
    return claim->current_kib <= claim->predicted_kib ? MIN(kib, claim->predicted_kib) : kib;
}

int64_t policy_held_kib(const Claim *claim)
{
    /* One that has passed its prediction is probably still growing. */
    return claim->current_kib > claim->predicted_kib ? claim->current_kib / 4 * 5 : claim->predicted_kib;
}

static const Claim *running_job_of_like_name(const Claim *claims, size_t count, const Claim *claim)
{
    for (const Claim *other = claims; claim->kin && other < claims + count; other++)
        if (other->state == CLAIM_RUNNING && other->kin == claim->kin)
            return other;
    return NULL;
}

/* One that would leave no room to feed the helpers waits for them, as long as there are any. */
static bool waits_to_run_here(const Claim *claim, Limits limits)
{
    bool is_for_a_helper =
        claim->is_too_big ||
        (limits.has_helpers && claim->predicted_kib > limits.memory_kib - 2 * PREPROCESSING_KIB);
    return claim->state == CLAIM_WAITING && !(claim->can_be_sent && is_for_a_helper);
}

static int longest_overtaken(const Claim *claims, size_t count, Limits limits)
{
    int oldest = POLICY_NOBODY;
    for (int i = 0; i < (int)count; i++)
        if (waits_to_run_here(&claims[i], limits) && claims[i].overtaken >= POLICY_PATIENCE &&
            (oldest == POLICY_NOBODY || claims[i].arrival < claims[oldest].arrival))
            oldest = i;
    return oldest;
}

static bool goes_before(const Claim *a, const Claim *b)
{
    if (a->needs_solitude != b->needs_solitude)
        return a->needs_solitude;
    if (a->holds_others_up != b->holds_others_up)
        return a->holds_others_up;
    return a->predicted_kib != b->predicted_kib ? a->predicted_kib > b->predicted_kib
                                                : a->arrival < b->arrival;
}

static int64_t expected_end_ms(const Claim *claim)
{
    return claim->started_ms + claim->predicted_ms;
}

/* When enough of the running jobs are expected to have ended for this one to start. */
static int64_t turn_ms(const Claim *claims, size_t count, const Claim *waiting, Limits limits)
{
    int64_t earliest_ms = INT64_MAX;
    for (const Claim *ending = claims; ending < claims + count; ending++) {
        if (ending->state != CLAIM_RUNNING || expected_end_ms(ending) >= earliest_ms)
            continue;
        int64_t held_kib = 0;
        for (const Claim *other = claims; other < claims + count; other++)
            if (other->state == CLAIM_RUNNING && expected_end_ms(other) > expected_end_ms(ending))
                held_kib += MAX(1, policy_held_kib(other));
        if (!held_kib || (!waiting->needs_solitude && held_kib + waiting->predicted_kib <= limits.memory_kib))
            earliest_ms = expected_end_ms(ending);
    }
    return earliest_ms;
}

static bool fits(const Claim *claim, int running, int64_t free_kib)
{
    return !running || (!claim->needs_solitude && claim->predicted_kib <= free_kib);
}

/*
 * The heaviest that fits: light jobs fill any gap later, and heavy ones would make a long tail. While a
 * starving job waits for room, only those may start that will be over before its turn. Of unknown
 * jobs that are probably alike, one goes ahead to show what they take.
 */
static int choose(const Claim *claims, size_t count, Limits limits)
{
    int running = 0, busy_cores = 0;
    int64_t free_kib = limits.memory_kib;
    for (size_t i = 0; i < count; i++) {
        if (claims[i].state != CLAIM_RUNNING)
            continue;
        running++;
        busy_cores += !claims[i].is_sent;
        if (claims[i].needs_solitude || claims[i].is_paused || busy_cores >= limits.jobs)
            return POLICY_NOBODY;
        free_kib -= policy_held_kib(&claims[i]);
    }
    int next = longest_overtaken(claims, count, limits), best = POLICY_NOBODY, second_best = POLICY_NOBODY;
    if (next != POLICY_NOBODY && fits(&claims[next], running, free_kib))
        return next;
    int64_t gap_ms =
        next == POLICY_NOBODY ? INT64_MAX : turn_ms(claims, count, &claims[next], limits) - limits.now_ms;
    for (int i = 0; i < (int)count; i++) {
        const Claim *claim = &claims[i];
        if (!waits_to_run_here(claim, limits) || claim->predicted_ms >= gap_ms ||
            !fits(claim, running, free_kib))
            continue;
        const Claim *scout = running_job_of_like_name(claims, count, claim);
        if (scout && policy_held_kib(scout) > free_kib)
            continue;
        int *choice = scout ? &second_best : &best;
        if (*choice == POLICY_NOBODY || goes_before(claim, &claims[*choice]))
            *choice = i;
    }
    return best != POLICY_NOBODY ? best : second_best;
}

static int start(Claim *claims, size_t count, int chosen, bool is_sent, Limits limits)
{
    if (chosen == POLICY_NOBODY)
        return chosen;
    Claim *claim = &claims[chosen];
    claim->state = CLAIM_RUNNING;
    claim->current_kib = claim->trailing_kib = 0;
    claim->is_paused = claim->is_idle = false;
    claim->started_ms = claim->seen_ms = limits.now_ms;
    claim->is_sent = is_sent;
    if (is_sent) {
        claim->predicted_kib = MIN(claim->predicted_kib, PREPROCESSING_KIB);
        claim->needs_solitude = false;
    }
    for (size_t i = 0; i < count; i++)
        claims[i].overtaken += claims[i].state == CLAIM_WAITING && claims[i].arrival < claim->arrival;
    return chosen;
}

int policy_admit(Claim *claims, size_t count, Limits limits)
{
    return start(claims, count, choose(claims, count, limits), false, limits);
}

int policy_send(Claim *claims, size_t count, Limits limits)
{
    int running = 0, best = POLICY_NOBODY, next = longest_overtaken(claims, count, limits);
    int64_t free_kib = limits.memory_kib;
    for (int i = 0; i < (int)count; i++) {
        const Claim *claim = &claims[i];
        if (claim->state == CLAIM_RUNNING && claim->needs_solitude)
            return POLICY_NOBODY;
        running += claim->state == CLAIM_RUNNING;
        free_kib -= claim->state == CLAIM_RUNNING ? policy_held_kib(claim) : 0;
        if (claim->state == CLAIM_WAITING && claim->can_be_sent &&
            (best == POLICY_NOBODY || goes_before(claim, &claims[best])))
            best = i;
    }
    /* A starving job goes itself, or else the board is left to empty for it. */
    if (next != POLICY_NOBODY &&
        (claims[next].can_be_sent || claims[next].predicted_kib > free_kib - PREPROCESSING_KIB ||
         claims[next].needs_solitude))
        best = claims[next].can_be_sent ? next : POLICY_NOBODY;
    return start(claims, count, !running || free_kib >= PREPROCESSING_KIB ? best : POLICY_NOBODY, true,
                 limits);
}

int policy_pause_or_resume(Claim *claims, size_t count, Limits limits)
{
    int going = 0, youngest = POLICY_NOBODY, paused = POLICY_NOBODY;
    int64_t coming_kib = 0;
    for (int i = 0; i < (int)count; i++) {
        const Claim *claim = &claims[i];
        if (claim->state != CLAIM_RUNNING)
            continue;
        coming_kib += claim->is_paused ? claim->current_kib : heading_for_kib(claim);
        going += !claim->is_paused && !claim->is_idle;
        if (claim->is_paused && (paused == POLICY_NOBODY || claim->started_ms < claims[paused].started_ms))
            paused = i;
        if (!claim->is_paused &&
            (youngest == POLICY_NOBODY || claim->started_ms >= claims[youngest].started_ms))
            youngest = i;
    }
    if (going > 1 && coming_kib > limits.memory_kib && claims[youngest].is_pausable) {
        claims[youngest].is_paused = true;
        return youngest;
    }
    if (paused == POLICY_NOBODY)
        return POLICY_NOBODY;
    coming_kib += heading_for_kib(&claims[paused]) - claims[paused].current_kib;
    if (going && coming_kib > limits.memory_kib / 100 * RESUMING_PERCENT)
        return POLICY_NOBODY;
    claims[paused].is_paused = false;
    return paused;
}

/* The youngest loses least. But one that was sent holds next to nothing here, and loses a helper's work. */
static bool gives_way_before(const Claim *a, const Claim *b)
{
    return a->is_sent != b->is_sent ? b->is_sent : a->started_ms >= b->started_ms;
}

int policy_evict(const Claim *claims, size_t count, Limits limits)
{
    int running = 0, victim = POLICY_NOBODY;
    int64_t used_kib = 0;
    for (int i = 0; i < (int)count; i++) {
        if (claims[i].state != CLAIM_RUNNING)
            continue;
        running++;
        used_kib += claims[i].current_kib;
        if (victim == POLICY_NOBODY || gives_way_before(&claims[i], &claims[victim]))
            victim = i;
    }
    return running > 1 && used_kib > limits.memory_kib ? victim : POLICY_NOBODY;
}

int64_t policy_floor_kib(int64_t earlier_floor_kib, int64_t lost_at_kib)
{
    return MAX(earlier_floor_kib, lost_at_kib / 2 * 3);
}

/*
 * A third is in use at any one time, since the parser and the optimiser take turns. The rest stays in what
 * the jobs leave free short of their peaks. Where that is too little, they would drop each other's pages.
 */
int64_t policy_cache_kib(int64_t mapped_kib, int64_t budget_kib)
{
    return MAX(mapped_kib / 3, mapped_kib - MAX(0, budget_kib - mapped_kib) / 4);
}

bool policy_is_thrashing(int64_t elapsed_ms, int64_t user_ms, int64_t major_faults)
{
    return user_ms * 100 < elapsed_ms * THRASHING_CPU_PERCENT &&
           major_faults * 1000 > elapsed_ms * THRASHING_FAULTS_PER_S;
}

int policy_jobs_for_heat(int allowed, int most, int64_t temperature_millic, int64_t limit_millic)
{
    if (temperature_millic >= 0 && temperature_millic >= limit_millic)
        return allowed > 1 ? allowed - 1 : 1;
    if (temperature_millic < 0 || temperature_millic <= limit_millic - COOLED_BY_MILLIC)
        return allowed < most ? allowed + 1 : most;
    return allowed;
}
