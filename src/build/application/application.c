#include "build/application/application.h"

#include "base/file.h"
#include "base/path.h"
#include "build/product/checks.h"

#define LOCK_NAME "requirements.lock"

static bool run_part(Ensemble *ensemble, const char *name, const char *reason,
                     bool (*run)(Ensemble *, Error *), Error *error)
{
    Build *build = ensemble->handover.build;
    int64_t started_ms;
    return part_begin(build, name, reason, &started_ms, error) && run(ensemble, error) &&
           part_end(build, started_ms);
}

/* On the host, where pip has resolved them. */
static bool look_for_news(Build *build, Error *error)
{
    Arena *arena = build->arena;
    const Plan *plan = build->run->plan;
    const Resolution *resolution = &plan->facts->resolution;
    Strings argv =
        python_command(arena, plan->facts->own_system->python, build->unit->paths.python_package, "learned");
    PUSH(arena, &argv, resolution->kept);
    FOR_EACH (unit, &plan->units) {
        const Fate *fate = tally_find(build->run->tally, (*unit)->name);
        if ((*unit)->package && fate && fate->outcome != PACKAGE_FAILED)
            PUSH(arena, &argv, arena_printf(arena, "%s=%s", (*unit)->name, (*unit)->paths.work));
    }
    const char *said = process_capture(arena, (Command){.argv = argv, .errors = build->log}, NULL);
    if (!said)
        return fail(error, STATUS_FAILED, "the wheels' requirements could not be read; see %s",
                    build->log_path);
    build->run->tally->has_news = text_starts(said, "again");
    if (build->run->tally->has_news)
        tell_text(&build->listener, EVENT_NOTE,
                  "a build has shown more of what its package needs, so pip is asked again");
    return true;
}

/* By the files' names, which pip goes by. */
static const char *lock_text(const Ensemble *ensemble)
{
    const Build *build = ensemble->handover.build;
    Arena *arena = build->arena;
    const Target *target = build->unit->target;
    Strings lines = STRINGS(arena, arena_printf(arena, "# Written by armbuild, for Python %s on %s.\n",
                                                build->run->plan->facts->resolution.python, target->machine));
    FOR_EACH (member, &ensemble->members) {
        Strings parts = text_split(arena, path_base(member->wheel.path), "-");
        PUSH(arena, &lines,
             arena_printf(arena, "%s==%s --hash=sha256:%s\n", member->package->name, parts.items[1],
                          member->wheel.digest));
    }
    return strings_join(arena, &lines, "");
}

static bool write_lock(Ensemble *ensemble, Error *error)
{
    const Handover *handover = &ensemble->handover;
    const Build *build = handover->build;
    Arena *arena = build->arena;
    const char *out = build->unit->paths.out, *lock = path_join(arena, out, LOCK_NAME);
    if (handover->wheels.count != ensemble->members.count) /* what was installed already has no wheel */
        return true;
    if (!file_replace(lock, lock_text(ensemble), error))
        return false;
    tell(&build->listener, (Event){.kind = EVENT_RESULT, .text = lock});
    const char *place = next_steps_place(build);
    const char *install =
        arena_printf(arena, "python3 -m venv venv\n    venv/bin/pip install --no-index --find-links %s -r %s",
                     shell_quote(arena, place), shell_quote(arena, path_join(arena, place, LOCK_NAME)));
    ensemble->next_steps = next_steps_to_install(build, "them", &handover->packages, STRINGS(arena, install));
    return true;
}

static bool install_here(Ensemble *ensemble, Error *error)
{
    Build *build = ensemble->handover.build;
    Arena *arena = build->arena;
    const Plan *plan = build->run->plan;
    const char *python = plan->target->python, *venv = plan->request.application.venv;
    if (!plan_installs_into_its_python(plan)) {
        if (!build_python(build, python, "make_venv", STRINGS(arena, venv), error))
            return false;
        python = path_join(arena, venv, "bin/python");
    }
    if (ensemble->handover.wheels.count &&
        !build_python(build, python, "install_here", ensemble->handover.wheels, error))
        return false;
    const char *use = venv ? arena_printf(arena, ". To use it:\n    . %s",
                                          shell_quote(arena, path_join(arena, venv, "bin/activate")))
                           : "";
    ensemble->next_steps = arena_printf(arena, "it is installed for %s%s", python, use);
    return true;
}

static bool check_and_install(Ensemble *ensemble, Error *error)
{
    const Request *request = &ensemble->handover.build->run->plan->request;
    if (request->application.installs && request->board)
        return run_part(ensemble, "board", request->board, board_fill_venv, error) &&
               (!request->check || run_part(ensemble, "check", request->check, board_run_script, error)) &&
               run_part(ensemble, "board", "all has passed", board_use_venv, error);
    if (request->check && !run_part(ensemble, "check", request->check, trial_run_script, error))
        return false;
    return !request->application.installs ||
           run_part(ensemble, "install", "all has passed", install_here, error);
}

static bool hand_over(Ensemble *ensemble, Error *error)
{
    Build *build = ensemble->handover.build;
    if (trial_is_due(ensemble) && !run_part(ensemble, "verify", "the packages together", trial_import, error))
        return false;
    if (!publish_as_they_are(build, &ensemble->handover.wheels, error) || !ensemble_is_whole(ensemble, error))
        return false;
    trial_tidy(ensemble);
    return write_lock(ensemble, error) && check_and_install(ensemble, error);
}

bool application_run(Build *first, Error *error)
{
    const char *complaint = first->run->plan->facts->resolution.complaint;
    first->stage = stage_name(STAGE_VERIFY);
    if (!look_for_news(first, error))
        return false;
    if (first->run->tally->has_news)
        return true;
    Ensemble ensemble = ensemble_gather(first);
    bool is_done = complaint ? fail(error, STATUS_USAGE, "%s", complaint) : hand_over(&ensemble, error);
    if (is_done || error->status != STATUS_STOPPED)
        ensemble_tell(&ensemble);
    if (is_done && ensemble.next_steps)
        tell_next_step(&first->listener, ensemble.next_steps);
    return is_done;
}
