#include "stage/stage.h"

#include "base/file.h"
#include "base/units.h"

#include <unistd.h>

static void need_program(Arena *arena, Strings *missing, const char *program, const char *package)
{
    if (!program_find(arena, program))
        strings_add_new(arena, missing, package);
}

static void need_packages(Arena *arena, Strings *missing, const Strings *packages)
{
    Strings query = STRINGS(arena, "dpkg-query", "--show", "--showformat=${Package}:${db:Status-Status}\\n");
    strings_extend(arena, &query, *packages);
    int status;
    const char *listing = packages->count ? process_capture(arena, (Command){.argv = query}, &status) : NULL;
    if (!listing)
        return;
    Strings states = text_split(arena, listing, "\n");
    FOR_EACH (package, packages)
        if (!strings_contain(&states, arena_printf(arena, "%s:installed", *package)))
            strings_add_new(arena, missing, *package);
}

static Strings missing_packages(Arena *arena, const Plan *plan)
{
    Strings missing = {0};
    if (plan->root_suite) {
        need_program(arena, &missing, "mmdebstrap", "mmdebstrap");
        need_program(arena, &missing, "bwrap", "bubblewrap");
        return missing;
    }
    need_program(arena, &missing, "cmake", "cmake");
    need_program(arena, &missing, "ninja", "ninja-build");
    if (!settings_get(&plan->settings.environment, "CXX") && !settings_get(&plan->settings.environment, "CC"))
        need_program(arena, &missing, "cc", "g++");
    if (plan->recipe->patches.count)
        need_program(arena, &missing, "patch", "patch");
    /* Somebody's own source tree may bring its libraries along. */
    if (!plan->source_directory) {
        need_program(arena, &missing, "dpkg-source", "dpkg-dev");
        need_packages(arena, &missing, &plan->settings.build_packages);
    }
    return missing;
}

static void check_disk(Arena *arena, const Plan *plan, Strings *problems)
{
    Disk disk = disk_holding(arena, plan->paths.work);
    if (!disk.runs_programs || !disk.writable)
        PUSH(arena, problems,
             arena_printf(arena, "%s is mounted %s; give a --workdir on another disk", disk.mount_point,
                          disk.writable ? "noexec" : "read-only"));
    if (!workdir_exists(plan->paths.work) && !plan->target && disk.free_kib >= 0 &&
        disk.free_kib < plan->recipe->disk_kib)
        PUSH(
            arena, problems,
            arena_printf(
                arena,
                "the build needs %s on %s, which has %s free; make room, or give a --workdir on another disk",
                size_text(plan->recipe->disk_kib).text, disk.mount_point, size_text(disk.free_kib).text));
}

bool preflight(const BuildRequest *request, Error *error)
{
    SCOPED_ARENA(arena);
    const Plan *plan = request->plan;
    Strings problems = {0};
    strings_extend(&arena, &problems, plan->obstacles);
    /* A plan that cannot work here makes its list of packages moot. */
    Strings missing = problems.count ? (Strings){0} : missing_packages(&arena, plan);
    if (missing.count)
        PUSH(&arena, &problems,
             arena_printf(&arena, "packages are missing; install them with\n    %sapt-get install %s",
                          geteuid() ? "sudo " : "", strings_join(&arena, &missing, " ")));
    if (plan->recipe->makes_wheel && !plan->root_suite && !program_find(&arena, plan->python))
        PUSH(&arena, &problems,
             arena_printf(&arena, "there is no Python at %s; install one, or give --python", plan->python));
    check_disk(&arena, plan, &problems);
    return !problems.count || fail(error, STATUS_UNABLE, "%s", strings_join(&arena, &problems, "\nalso: "));
}
