#include "plan/parts.h"

#include "base/path.h"
#include "base/units.h"

#include <sys/param.h>

#define UNKNOWN_PEAK_KIB GIB_IN_KIB    /* what a heavy C++ file takes, when there is no cost table */
#define OVERHEAD_KIB (96 * MIB_IN_KIB) /* armbuild, Ninja and the compiler's own code */
#define SWAP_STEP_KIB (64 * MIB_IN_KIB)
#define USUAL_MOST_SWAP_KIB (8 * GIB_IN_KIB)

enum { PERCENT_FREE_ON_A_BOARD = 82 };

static void fit_jobs(Arena *arena, const Request *request, const Host *host, Plan *plan)
{
    int cores = MAX(1, host->usable_cores);
    plan->jobs = request->jobs ? request->jobs : cores;
    plan_choose(arena, plan, "jobs", arena_printf(arena, "at most %d", plan->jobs),
                request->jobs ? "--jobs" : "the cores; fewer whenever the memory is short");
}

static bool is_in_a_cgroup_limit(const Host *host)
{
    return host->cgroup.limit_kib >= 0 && host->cgroup.limit_kib < host->memory.total_kib;
}

static void fit_memory(Arena *arena, const Request *request, const Host *host, Plan *plan)
{
    const char *reason = "what is free on this machine";
    plan->budget_kib = memory_less_margin(host->memory.room_kib);
    if (is_in_a_cgroup_limit(host)) {
        reason = arena_printf(arena, "what the cgroup's limit of %s leaves",
                              size_text(host->cgroup.limit_kib).text);
    }
    plan->cap_kib = request->memory_kib;
    if (plan->cap_kib > plan->budget_kib) {
        PUSH(arena, &plan->warnings,
             arena_printf(arena, "--memory %s is more than the %s that there is",
                          size_text(plan->cap_kib).text, size_text(plan->budget_kib).text));
    } else if (plan->cap_kib) {
        plan->budget_kib = plan->cap_kib;
        reason = "--memory";
    }
    plan_choose(arena, plan, "memory", arena_strdup(arena, size_text(plan->budget_kib).text), reason);
}

/* zram first, because it is fast and spares the card; a file for the rest. */
static void split_swap(const Host *host, int64_t wanted_kib, Plan *plan)
{
    int64_t ram_kib = host->memory.total_kib;
    bool has_zram = false;
    FOR_EACH (device, &host->memory.swaps)
        has_zram |= text_equal(device->kind, "zram");
    int64_t zram_kib = has_zram ? 0 : MIN(wanted_kib * ZRAM_SIZE_PER_GAIN, ram_kib / 2);
    plan->swap.zram_kib = zram_kib / SWAP_STEP_KIB * SWAP_STEP_KIB;
    plan->swap.file_kib = roundup(wanted_kib - plan->swap.zram_kib / ZRAM_SIZE_PER_GAIN, SWAP_STEP_KIB);
}

static const char *size_swap(Arena *arena, const Request *request, const Host *host, int64_t short_kib,
                             Plan *plan)
{
    if (request->swap_kib != SWAP_AUTO) {
        plan->swap = (SwapPlan){.file_kib = request->swap_kib, .most_kib = request->swap_kib};
        return "--swap";
    }
    /* Swap belongs to the whole machine: a build that was given a share of it has no business adding any. */
    if (is_in_a_cgroup_limit(host) || plan->cap_kib == plan->budget_kib)
        return "the limit is not the machine's own; --swap SIZE adds some all the same";
    plan->swap.most_kib = plan->profile && !plan->is_cross && plan->profile->swap_kib >= 0
                              ? plan->profile->swap_kib
                              : USUAL_MOST_SWAP_KIB;
    if (short_kib <= 0)
        return "the heaviest job is expected to fit";
    if (!plan->swap.most_kib)
        return "the profile allows none";
    split_swap(host, MIN(short_kib, plan->swap.most_kib), plan);
    return arena_printf(arena, "the heaviest job may need %s more than there is", size_text(short_kib).text);
}

static void fit_swap(Arena *arena, const Request *request, const Host *host, const Cost *heaviest, Plan *plan)
{
    int64_t existing_kib = swap_gain_kib(&host->memory.swaps, &host->cgroup);
    int64_t needed_kib = (heaviest ? heaviest->peak_kib / 4 * 5 : UNKNOWN_PEAK_KIB) + OVERHEAD_KIB;
    const char *reason = size_swap(arena, request, host, needed_kib - plan->budget_kib - existing_kib, plan);
    Strings parts = {0};
    if (plan->swap.zram_kib)
        PUSH(arena, &parts, arena_printf(arena, "%s of zram", size_text(plan->swap.zram_kib).text));
    if (plan->swap.file_kib)
        PUSH(arena, &parts, arena_printf(arena, "a file of %s", size_text(plan->swap.file_kib).text));
    plan_choose(arena, plan, "swap", parts.count ? strings_join(arena, &parts, " and ") : "none added",
                reason);
    int64_t room_kib = plan->room_kib = plan->budget_kib + existing_kib + plan->swap.most_kib;
    if (heaviest && !plan->target && heaviest->peak_kib > room_kib)
        PUSH(arena, &plan->warnings,
             arena_printf(arena, "%s took %s when it was measured, and there is room for %s; it may not fit",
                          heaviest->name, size_text(heaviest->peak_kib).text, size_text(room_kib).text));
}

/* No schedule beats the cores, or the memory multiplied by the time that it is held. */
static void expect(const CostTable *costs, const Cost *heaviest, Plan *plan)
{
    double busy_ms = 0, memory_bound_ms = 0;
    FOR_EACH (row, &costs->rows) {
        busy_ms += (double)(*row)->ms;
        memory_bound_ms +=
            (double)(*row)->ms * MIN(1.0, (double)(*row)->peak_kib / (double)MAX(1, plan->budget_kib));
    }
    bool known = heaviest && !plan->target;
    plan->expected_ms = known ? (int64_t)MAX(busy_ms / plan->jobs, memory_bound_ms) : -1;
    plan->expected_peak_kib = known ? heaviest->peak_kib : -1;
}

static void fit(Arena *arena, const Request *request, const Host *host, const CostTable *costs, Plan *plan)
{
    const Cost *heaviest = cost_table_heaviest(costs);
    fit_jobs(arena, request, host, plan);
    fit_memory(arena, request, host, plan);
    fit_swap(arena, request, host, heaviest, plan);
    expect(costs, heaviest, plan);
}

static OnBoard on_board(const Plan *native)
{
    int slowness = native->profile->slowness;
    return (OnBoard){native->jobs, native->budget_kib,
                     slowness && native->expected_ms > 0 ? native->expected_ms * slowness : -1, native->swap};
}

void plan_fit(Arena *arena, const Request *request, const Host *host, const CostTable *costs, Plan *plan)
{
    const Profile *profile = plan->profile;
    fit(arena, request, host, costs, plan);
    if (profile && profile->slowness && !plan->is_cross)
        plan->on_board = on_board(plan);
    if (!profile || !profile->memory_kib || !plan->is_cross)
        return;
    SCOPED_ARENA(scratch);
    const Host board = {
        .usable_cores = profile->cores,
        .cgroup = {.limit_kib = -1, .swap_limit_kib = -1},
        .memory = {.total_kib = profile->memory_kib,
                   .room_kib = profile->memory_kib / 100 * PERCENT_FREE_ON_A_BOARD},
    };
    Plan native = {.profile = profile, .target = plan->target};
    fit(&scratch, &(Request){.swap_kib = SWAP_AUTO}, &board, costs, &native);
    plan->on_board = on_board(&native);
}

static int64_t swap_total_kib(const SwapPlan *swap)
{
    return swap->zram_kib + swap->file_kib;
}

void plan_count_part(Arena *arena, Plan *plan, const Plan *part)
{
    plan->disk_kib += part->disk_kib;
    if (part->expected_ms < 0) {
        strings_add_new(arena, &plan->unmeasured, path_base(part->paths.work));
        return;
    }
    if (plan->expected_ms < 0)
        return;
    plan->expected_ms += part->expected_ms;
    plan->parts_peak_kib = MAX(plan->parts_peak_kib, part->expected_peak_kib);
    OnBoard *board = &plan->on_board;
    if (board->expected_ms > 0 && part->on_board.expected_ms > 0)
        board->expected_ms += part->on_board.expected_ms;
    if (swap_total_kib(&part->on_board.swap) > swap_total_kib(&board->swap))
        board->swap = part->on_board.swap;
}
