/* The user's own script. */
#include "build/handover/handover.h"

#include "base/file.h"
#include "base/path.h"
#include "base/private_files.h"
#include "base/tree.h"
#include "base/units.h"
#include "build/driver/driver.h"
#include "build/handover/script_files.h"
#include "build/product/checks.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define RESULT_MARK "\narmbuild-check "

enum { MOST_LINES_SHOWN = 200 };

/* They are looked for afresh: the script may have been changed during the build. */
bool script_gather(const Handover *handover, const char **directory, Error *error)
{
    const Build *build = handover->build;
    Arena *arena = build->arena;
    ScriptFiles found;
    *directory = path_join(arena, build->temporary, "check");
    if (!tree_remove(*directory, error) || !private_directory_make(*directory, error))
        return false;
    if (!script_files_find(arena, build->unit->paths.python_package, &build->run->plan->request,
                           handover->wheels, &found, error))
        return false;
    FOR_EACH (file, &found.files) {
        const char *to = path_join(arena, *directory, file->name);
        if (!directory_make(path_parent(arena, to), error) || !file_copy(file->value, to, error))
            return false;
    }
    if (found.listed)
        tell_detail(&build->listener, "with it go: %s", found.listed);
    if (found.left_to_wheel.count)
        tell_text(&build->listener, EVENT_NOTE, "taken from the wheel, and not from beside the script: %s",
                  strings_join(arena, &found.left_to_wheel, ", "));
    FOR_EACH (warning, &found.warnings)
        tell_text(&build->listener, EVENT_NOTE, "%s", *warning);
    return true;
}

bool script_judge(const Build *build, const char *printed, int64_t limit_kib, Error *error)
{
    Arena *arena = build->arena;
    const char *name = path_base(build->run->plan->request.check), *last = NULL;
    for (const char *found = printed; (found = strstr(found, RESULT_MARK)); found++)
        last = found;
    if (!last)
        return fail(error, STATUS_FAILED, "%s could not be run:\n%s", name,
                    text_last_lines(arena, printed, "    ", MOST_LINES_SHOWN));
    char *rest;
    long status = strtol(last + strlen(RESULT_MARK), &rest, 10);
    Event event = {.kind = EVENT_CHECKED, .elapsed_ms = strtoll(rest, &rest, 10)};
    event.peak_kib = strtoll(rest, NULL, 10);
    event.text =
        text_last_lines(arena, arena_copy(arena, printed, (size_t)(last - printed)), "", MOST_LINES_SHOWN);
    tell(&build->listener, event);
    if (status == -SIGKILL)
        return fail(error, STATUS_FAILED, "%s was killed, most likely for lack of memory; the wheel is kept",
                    name);
    bool lacks_a_file = strstr(event.text, "FileNotFoundError") || strstr(event.text, "ModuleNotFoundError");
    if (status)
        return fail(error, STATUS_FAILED, "%s failed with %s %ld; the wheel is kept%s", name,
                    status < 0 ? "signal" : "status", labs(status),
                    lacks_a_file ? ". If it lacks a file of yours, name that with --send" : "");
    if (limit_kib && event.peak_kib > limit_kib)
        return fail(error, STATUS_FAILED, "%s took %s, and the board has %s; the wheel is kept", name,
                    size_text(event.peak_kib).text, size_text(limit_kib).text);
    return true;
}

static const char *printed_here(const Build *build)
{
    return path_join(build->arena, build->temporary, "printed");
}

bool script_prepare_here(const Handover *handover, Strings *arguments, Error *error)
{
    const Build *build = handover->build;
    Arena *arena = build->arena;
    const char *directory;
    if (!script_gather(handover, &directory, error))
        return false;
    *arguments = STRINGS(arena, path_join(arena, directory, path_base(build->run->plan->request.check)),
                         printed_here(build));
    return true;
}

bool script_judge_here(const Build *build, Error *error)
{
    const Target *target = build->unit->target;
    if (target->emulator)
        tell_text(&build->listener, EVENT_NOTE,
                  "it ran emulated: the time is not the board's, and the memory includes the emulator's");
    const char *text = file_read(build->arena, printed_here(build), NULL);
    const Profile *profile = target->is_this_machine ? NULL : target->profile;
    return script_judge(build, text ? text : "", profile ? profile->memory_kib : 0, error);
}

bool check_here(const Handover *handover, Error *error)
{
    Build *build = handover->build;
    const Unit *unit = build->unit;
    Strings arguments,
        step = python_command(build->arena, "python", unit->paths.python_package, "measure_script");
    if (!script_prepare_here(handover, &arguments, error))
        return false;
    if (driver_of(unit)->find_dependencies && !driver_of(unit)->find_dependencies(build, error))
        return false;
    strings_extend(build->arena, &step, arguments);
    off_t log_start;
    build->run_packages = handover->packages;
    return try_wheels(build, handover->wheels, &(Steps){.items = &step, .count = 1}, &log_start, error) &&
           script_judge_here(build, error);
}
