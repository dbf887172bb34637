#include "build/handover/handover.h"

#include "base/stop.h"
#include "base/units.h"
#include "build/product/checks.h"

static Handover gather_results(Build *build)
{
    Arena *arena = build->arena;
    Handover handover = {.build = build};
    strings_merge(arena, &handover.packages, build->run_packages);
    FOR_EACH (unit, &build->run->plan->units) {
        const char *wheel = wheel_in(arena, (*unit)->paths.package);
        if (!plan_has_goal(build->run->plan, *unit)) {
            if (wheel)
                PUSH(arena, &handover.sent_along, wheel);
            continue;
        }
        PUSH(arena, &handover.units, *unit);
        if (!wheel)
            continue;
        PUSH(arena, &handover.wheels, wheel);
        strings_merge(arena, &handover.packages, packages_in_manifest(arena, wheel));
    }
    strings_sort(&handover.packages);
    return handover;
}

bool part_begin(Build *build, const char *name, const char *reason, int64_t *started_ms, Error *error)
{
    *started_ms = monotonic_ms();
    build->stage = name;
    if (!stop_check(error))
        return false;
    tell(&build->listener, (Event){.kind = EVENT_STAGE_STARTED, .text = reason});
    return true;
}

bool part_end(const Build *build, int64_t started_ms)
{
    tell(&build->listener, (Event){.kind = EVENT_STAGE_FINISHED, .elapsed_ms = monotonic_ms() - started_ms});
    return true;
}

static bool run_part(const Handover *handover, const char *name, const char *reason,
                     bool (*run)(const Handover *, Error *), Error *error)
{
    int64_t started_ms;
    return part_begin(handover->build, name, reason, &started_ms, error) && run(handover, error) &&
           part_end(handover->build, started_ms);
}

static bool wants_dependencies(const Handover *handover)
{
    return handover->wheels.count && plan_gathers_dependencies(handover->build->run->plan) &&
           !dependencies_are_current(handover);
}

/* Only an install on the board depends on them. Any other result is whole without. */
static bool try_for_dependencies(const Handover *handover, Error *error)
{
    const Build *build = handover->build;
    if (dependencies_gather(handover, error))
        return true;
    if (build->run->plan->request.board || error->status == STATUS_STOPPED)
        return false;
    tell_text(&build->listener, EVENT_WARNING, "the board will need a network for pip, since %s",
              error->message);
    return true;
}

bool handover_run(Build *first, Error *error)
{
    const Request *request = &first->run->plan->request;
    if (!first->unit->stages[STAGE_VERIFY] || request->command.count)
        return true;
    const Handover handover = gather_results(first);
    if (wants_dependencies(&handover) &&
        !run_part(&handover, "dependencies", "for a board without a network", try_for_dependencies, error))
        return false;
    if (request->board && !run_part(&handover, "board", request->board, deliver_to_board, error))
        return false;
    if (!request->board && !request->given_wheel)
        next_steps_tell(&handover);
    if (!request->check)
        return true;
    return run_part(&handover, "check", request->check, request->board ? check_on_board : check_here, error);
}
