/* `armbuild run` is a unit with nothing to fetch, configure or pack. */
#include "plan/planner.h"

#include "base/digest.h"
#include "base/path.h"

enum { LONGEST_NAME = 40 };

bool plan_command(Planner *planner)
{
    Arena *arena = planner->arena;
    Request *request = &planner->request;
    Unit *unit = planner->unit;
    /* By the directory alone, so that `make install` knows what a killed `make` has left. */
    const char *here = request->current_directory;
    if (!request->workdir)
        request->workdir =
            arena_printf(arena, "%s/run-%s-%.8s", request->state_home,
                         text_as_file_name(arena, path_base(here), LONGEST_NAME), digest_text(here).hex);
    /* It has no results of its own, and must make no directory for them. */
    request->out = request->state_home;
    unit->source = (Source){.kind = SOURCE_DIRECTORY};
    unit->build_system = planner->facts->command;
    unit->stages[STAGE_SYSTEM] = unit->stages[STAGE_COMPILE] = true;
    unit->helpers = request->helpers;
    if (unit->helpers)
        unit->prerequisites.programs = STRINGS(arena, "distcc");
    if (!plan_layout(planner))
        return false;
    if (path_below(here, unit->paths.work))
        return fail(
            planner->error, STATUS_USAGE,
            "this directory is inside the work directory, which armbuild clears; give another --workdir");
    if (!unit->uses_ccache)
        PUSH(arena, &planner->remarks.warnings,
             "ccache is not installed, so a build in a temporary directory, as pip's is, starts from nothing "
             "after a stop");
    return true;
}
