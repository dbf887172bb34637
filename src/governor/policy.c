#include "governor/policy.h"

enum { COOLED_BY_MILLIC = 5000 };

int64_t policy_held_kib(const Claim *claim)
{
    /* One that has passed its prediction is probably still growing. */
    return claim->current_kib > claim->predicted_kib ? claim->current_kib / 4 * 5 : claim->predicted_kib;
}

static int starving(const Claim *claims, size_t count)
{
    int oldest = POLICY_NOBODY;
    for (int i = 0; i < (int)count; i++)
        if (claims[i].state == CLAIM_WAITING && claims[i].overtaken >= POLICY_PATIENCE &&
            (oldest == POLICY_NOBODY || claims[i].arrival < claims[oldest].arrival))
            oldest = i;
    return oldest;
}

static bool goes_before(const Claim *a, const Claim *b)
{
    if (a->needs_solitude != b->needs_solitude)
        return a->needs_solitude;
    return a->predicted_kib != b->predicted_kib ? a->predicted_kib > b->predicted_kib
                                                : a->arrival < b->arrival;
}

/* The heaviest that fits: light jobs fill any gap later, and heavy ones would make a long tail. */
static int choose(const Claim *claims, size_t count, Limits limits)
{
    int running = 0;
    int64_t free_kib = limits.memory_kib;
    for (size_t i = 0; i < count; i++) {
        if (claims[i].state != CLAIM_RUNNING)
            continue;
        if (claims[i].needs_solitude || ++running >= limits.jobs)
            return POLICY_NOBODY;
        free_kib -= policy_held_kib(&claims[i]);
    }
    int only = starving(claims, count), best = POLICY_NOBODY;
    for (int i = 0; i < (int)count; i++) {
        const Claim *claim = &claims[i];
        bool fits = !running || (!claim->needs_solitude && claim->predicted_kib <= free_kib);
        if (claim->state == CLAIM_WAITING && fits && (only == POLICY_NOBODY || only == i) &&
            (best == POLICY_NOBODY || goes_before(claim, &claims[best])))
            best = i;
    }
    return best;
}

int policy_admit(Claim *claims, size_t count, Limits limits)
{
    int chosen = choose(claims, count, limits);
    if (chosen == POLICY_NOBODY)
        return chosen;
    claims[chosen].state = CLAIM_RUNNING;
    claims[chosen].current_kib = 0;
    for (size_t i = 0; i < count; i++)
        claims[i].overtaken += claims[i].state == CLAIM_WAITING && claims[i].arrival < claims[chosen].arrival;
    return chosen;
}

int policy_evict(const Claim *claims, size_t count, Limits limits)
{
    int running = 0, youngest = POLICY_NOBODY;
    int64_t used_kib = 0;
    for (int i = 0; i < (int)count; i++) {
        if (claims[i].state != CLAIM_RUNNING)
            continue;
        running++;
        used_kib += claims[i].current_kib;
        if (youngest == POLICY_NOBODY || claims[i].started_ms >= claims[youngest].started_ms)
            youngest = i;
    }
    return running > 1 && used_kib > limits.memory_kib ? youngest : POLICY_NOBODY;
}

int policy_jobs_for_heat(int allowed, int most, int64_t temperature_millic, int64_t limit_millic)
{
    if (temperature_millic >= 0 && temperature_millic >= limit_millic)
        return allowed > 1 ? allowed - 1 : 1;
    if (temperature_millic < 0 || temperature_millic <= limit_millic - COOLED_BY_MILLIC)
        return allowed < most ? allowed + 1 : most;
    return allowed;
}
