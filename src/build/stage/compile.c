/* Has the driver compile, under the governor. */
#include "build/stage/stage.h"

#include "base/units.h"
#include "build/driver/driver.h"

#include <inttypes.h>

static bool inputs(Build *build, Settings *inputs, Error *error)
{
    (void)error;
    input_stage(build, inputs, STAGE_CONFIGURE);
    settings_set(build->arena, inputs, "the target", build->unit->only ? build->unit->only : "");
    /* What was not configured here may have changed in any way. */
    if (!build->unit->stages[STAGE_CONFIGURE])
        settings_set(build->arena, inputs, "the time", arena_printf(build->arena, "%" PRId64, unix_ms()));
    return true;
}

static void sum_up(const Build *build, const GovernorResult *result)
{
    const Journal *journal = &build->journal;
    Arena *arena = build->arena;
    Strings parts = {0};
    /* Of a command's own jobs, nothing else tells the count. */
    if (build->run->plan->request.command.count)
        PUSH(arena, &parts,
             arena_printf(arena, "%d compiled in %s", result->precedent.jobs,
                          duration_text(result->precedent.wall_ms).text));
    PUSH(arena, &parts, arena_printf(arena, "peak memory %s", size_text(result->peak_kib).text));
    if (journal->lost_attempts)
        PUSH(arena, &parts,
             arena_printf(arena, "so far %" PRId64 " attempt%s lost (%s of CPU time)", journal->lost_attempts,
                          journal->lost_attempts == 1 ? "" : "s", duration_text(journal->lost_cpu_ms).text));
    if (journal->interrupted_jobs)
        PUSH(arena, &parts,
             arena_printf(arena, "%" PRId64 " job%s redone after a stop", journal->interrupted_jobs,
                          journal->interrupted_jobs == 1 ? "" : "s"));
    tell_detail(&build->listener, "%s", strings_join(arena, &parts, "; "));
    Strings lowered = jobs_at_low_optimisation(build);
    FOR_EACH (name, &lowered)
        tell_text(&build->listener, EVENT_WARNING, "%s could only be compiled at -O1, so its code is slower",
                  *name);
}

static bool run(Build *build, Error *error)
{
    GovernorResult result;
    if (!driver_of(build->unit)->compile(build, &result, error))
        return false;
    sum_up(build, &result);
    return workdir_set_fact(&build->workdir, COMPILED_FACT, build->compiled ? build->compiled : "", error);
}

static bool ask(Build *build, const char **changed, Error *error)
{
    const Driver *driver = driver_of(build->unit);
    const char *job = NULL;
    if (driver->reads_unknown_inputs && driver->reads_unknown_inputs(build)) {
        *changed = "perhaps a file, a module or a variable that the project reads";
        return true;
    }
    if (driver->next_job && !driver->next_job(build, &job, error))
        return false;
    *changed = job ? arena_printf(build->arena, "what %s is made from", job) : NULL;
    return true;
}

static Strings results(const Build *build)
{
    return STRINGS(build->arena, build->unit->paths.build);
}

const Stage COMPILE_STAGE = {.inputs = inputs, .run = run, .ask = ask, .results = results};
