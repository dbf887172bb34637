/* How the units fit this machine and the board. */
#include "plan/planner.h"

#include "base/units.h"

#include <sys/param.h>

#define UNKNOWN_PEAK_KIB GIB_IN_KIB    /* what a heavy C++ file takes, when there is no cost table */
#define OVERHEAD_KIB (96 * MIB_IN_KIB) /* armbuild, Ninja and the compiler's own code */
#define SWAP_STEP_KIB (64 * MIB_IN_KIB)
#define USUAL_MOST_SWAP_KIB (8 * GIB_IN_KIB)

enum { PERCENT_FREE_ON_A_BOARD = 82 };

/* Fits the plan to one machine. */
typedef struct {
    Arena *arena;
    const Plan *plan;
    const Request *request;
    const Host *host;
    const Profile *profile; /* NULL unless it describes that machine */
    Resources *resources;
    Remarks *remarks;
} Fitter;

static void choose(const Fitter *fitter, const char *topic, const char *value, const char *reason)
{
    PUSH(fitter->arena, &fitter->remarks->choices, (Choice){topic, value, reason});
}

static void fit_jobs(const Fitter *fitter)
{
    int asked = fitter->request->jobs;
    fitter->resources->jobs = asked ? asked : MAX(1, fitter->host->usable_cores);
    choose(fitter, "jobs", arena_printf(fitter->arena, "at most %d", fitter->resources->jobs),
           asked ? "--jobs" : "the cores; fewer whenever the memory is short");
}

static bool is_in_a_cgroup_limit(const Host *host)
{
    return host->cgroup.limit_kib >= 0 && host->cgroup.limit_kib < host->memory.total_kib;
}

static void fit_memory(const Fitter *fitter)
{
    Arena *arena = fitter->arena;
    const Host *host = fitter->host;
    Resources *resources = fitter->resources;
    const char *reason = "what is free on this machine";
    resources->budget_kib = memory_less_margin(host->memory.room_kib);
    if (is_in_a_cgroup_limit(host))
        reason = arena_printf(arena, "what the cgroup's limit of %s leaves",
                              size_text(host->cgroup.limit_kib).text);
    resources->cap_kib = fitter->request->memory_kib;
    if (resources->cap_kib > resources->budget_kib) {
        PUSH(arena, &fitter->remarks->warnings,
             arena_printf(arena, "--memory %s is more than the %s that there is",
                          size_text(resources->cap_kib).text, size_text(resources->budget_kib).text));
    } else if (resources->cap_kib) {
        resources->budget_kib = resources->cap_kib;
        reason = "--memory";
    }
    choose(fitter, "memory", arena_strdup(arena, size_text(resources->budget_kib).text), reason);
}

/* zram first, because it is fast and spares the card; a file for the rest. */
static void split_swap(const Host *host, int64_t wanted_kib, SwapPlan *swap)
{
    bool has_zram = false;
    FOR_EACH (device, &host->memory.swaps)
        has_zram |= text_equal(device->kind, "zram");
    int64_t zram_kib = has_zram ? 0 : MIN(wanted_kib * ZRAM_SIZE_PER_GAIN, host->memory.total_kib / 2);
    swap->zram_kib = zram_kib / SWAP_STEP_KIB * SWAP_STEP_KIB;
    swap->file_kib = roundup(wanted_kib - swap->zram_kib / ZRAM_SIZE_PER_GAIN, SWAP_STEP_KIB);
}

/* Returns the reason. */
static const char *size_swap(const Fitter *fitter, int64_t short_kib)
{
    Resources *resources = fitter->resources;
    SwapPlan *swap = &resources->swap;
    const Profile *profile = fitter->profile;
    int64_t asked_kib = fitter->request->swap_kib;
    if (asked_kib != SWAP_AUTO) {
        *swap = (SwapPlan){.file_kib = asked_kib, .most_kib = asked_kib};
        return "--swap";
    }
    /* Swap belongs to the whole machine: a build that was given a share of it has no business adding any. */
    if (is_in_a_cgroup_limit(fitter->host) || resources->cap_kib == resources->budget_kib)
        return "the limit is not the machine's own; --swap SIZE adds some all the same";
    swap->most_kib = profile && profile->swap_kib >= 0 ? profile->swap_kib : USUAL_MOST_SWAP_KIB;
    if (short_kib <= 0)
        return "the heaviest job is expected to fit";
    if (!swap->most_kib)
        return "the profile allows none";
    split_swap(fitter->host, MIN(short_kib, swap->most_kib), swap);
    return arena_printf(fitter->arena, "the heaviest job may need %s more than there is",
                        size_text(short_kib).text);
}

static int64_t needed_kib(const Fitter *fitter)
{
    int64_t most_kib = 0;
    bool is_32_bit = isa_is_32_bit(host_isa(fitter->host));
    FOR_EACH (unit, &fitter->plan->units) {
        const CostTable *costs = &(*unit)->costs;
        const Cost *cost = cost_table_heaviest(costs);
        most_kib =
            MAX(most_kib, cost ? cost_peak_with(costs, cost->peak_kib, is_32_bit) / 4 * 5 : UNKNOWN_PEAK_KIB);
    }
    return most_kib + OVERHEAD_KIB;
}

const char *swap_plan_text(Arena *arena, const SwapPlan *swap)
{
    Strings parts = {0};
    if (swap->zram_kib)
        PUSH(arena, &parts, arena_printf(arena, "%s of zram", size_text(swap->zram_kib).text));
    if (swap->file_kib)
        PUSH(arena, &parts, arena_printf(arena, "a file of %s", size_text(swap->file_kib).text));
    return parts.count ? strings_join(arena, &parts, " and ") : "none added";
}

static void fit_swap(const Fitter *fitter)
{
    Arena *arena = fitter->arena;
    Resources *resources = fitter->resources;
    const SwapPlan *swap = &resources->swap;
    int64_t existing_kib = swap_gain_kib(&fitter->host->memory.swaps, &fitter->host->cgroup);
    const char *reason = size_swap(fitter, needed_kib(fitter) - resources->budget_kib - existing_kib);
    choose(fitter, "swap", swap_plan_text(arena, swap), reason);
    resources->room_kib = resources->budget_kib + existing_kib + swap->most_kib;
    const Cost *heaviest = plan_heaviest_job(fitter->plan);
    if (!heaviest || fitter->plan->request.target || heaviest->peak_kib <= resources->room_kib)
        return;
    if (!fitter->request->helpers || !text_ends(heaviest->name, ".o"))
        PUSH(arena, &fitter->remarks->warnings,
             arena_printf(arena, "%s is expected to take %s, and there is room for %s; it may not fit",
                          heaviest->name, size_text(heaviest->peak_kib).text,
                          size_text(resources->room_kib).text));
}

static void fit(const Fitter *fitter)
{
    fit_jobs(fitter);
    fit_memory(fitter);
    fit_swap(fitter);
}

/* As if the same command were given on a board that has just been switched on. */
static void fit_on_board(Plan *plan, const Profile *profile)
{
    SCOPED_ARENA(scratch);
    Remarks unsaid = {0};
    const Host board = {
        .cpu = {.isa = profile->isa},
        .usable_cores = profile->cores,
        .cgroup = {.limit_kib = -1, .swap_limit_kib = -1},
        .memory = {.total_kib = profile->memory_kib,
                   .room_kib = profile->memory_kib / 100 * PERCENT_FREE_ON_A_BOARD},
    };
    fit(&(Fitter){&scratch, plan, &(Request){.swap_kib = SWAP_AUTO}, &board, profile, &plan->on_board,
                  &unsaid});
}

bool plan_fit(Arena *arena, Plan *plan, Error *error)
{
    if (!plan_estimate(arena, plan, error))
        return false;
    const Target *target = plan->target;
    const Profile *profile = target->profile;
    bool is_the_board = profile && target->is_this_machine;
    fit(&(Fitter){arena, plan, &plan->request, &plan->facts->host, is_the_board ? profile : NULL, &plan->here,
                  &plan->remarks});
    plan->here.expected = plan_time_here(plan);
    if (!profile)
        return true;
    if (is_the_board && profile->slowness)
        plan->on_board = plan->here;
    else if (!is_the_board && profile->memory_kib)
        fit_on_board(plan, profile);
    plan->on_board.expected = plan_time_on_board(plan, profile->slowness);
    return true;
}
