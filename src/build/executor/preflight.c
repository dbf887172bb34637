#include "build/executor/parts.h"

#include "base/file.h"
#include "base/path.h"
#include "base/units.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The rescues save perhaps a quarter. */
enum { PERCENT_WHEN_RESCUED = 75 };

static const char *nearest_directory(Arena *arena, const char *path)
{
    while (!directory_exists(path))
        path = path_parent(arena, path);
    return path;
}

/* "PATH: CAUSE", or NULL if files can be made there, if need be in new directories. */
static const char *why_no_directory(Arena *arena, const char *path)
{
    struct stat status;
    while (lstat(path, &status) != 0)
        path = path_parent(arena, path);
    if (!directory_exists(path))
        return arena_printf(arena, "%s: it is not a directory", path);
    return access(path, W_OK | X_OK) == 0 ? NULL : arena_printf(arena, "%s: %s", path, strerror(errno));
}

static bool takes_links(Arena *arena, const char *path)
{
    const char *directory = nearest_directory(arena, path);
    const char *trial = arena_printf(arena, "%s/.armbuild-trial-%d", directory, (int)getpid());
    if (symlink(".", trial) == 0)
        return unlink(trial) == 0;
    return errno != EPERM && errno != EOPNOTSUPP && errno != ENOSYS;
}

static void check_workdir_disk(Arena *arena, const char *work, Strings *problems)
{
    Disk disk = disk_holding(arena, work);
    const char *flaw = why_no_directory(arena, work);
    if (!disk.runs_programs || !disk.writable)
        PUSH(arena, problems,
             arena_printf(arena, "%s is mounted %s; give a --workdir on another disk", disk.mount_point,
                          disk.writable ? "noexec" : "read-only"));
    else if (flaw)
        PUSH(arena, problems,
             arena_printf(arena, "the build cannot be kept in %s; give another --workdir", flaw));
    else if (!workdir_exists(work) && !takes_links(arena, work))
        PUSH(arena, problems,
             arena_printf(arena,
                          "%s (%s) cannot hold symbolic links; give a --workdir on a Linux file system",
                          disk.mount_point, disk.file_system));
}

/* One that has the packages of an earlier one at hand takes little more than its folders. */
static int64_t root_kib(const Root *root)
{
    return root_is_missing(root) && !root_has_packages_at_hand(root) ? root->disk_kib : 0;
}

/* The bare one's name is not known yet. It is taken to be missing if another is. */
static int64_t missing_roots_kib(const Target *target)
{
    int64_t kib = root_kib(&target->tools) + root_kib(&target->sysroot) + root_kib(&target->modules);
    return kib ? kib + target->bare.disk_kib : 0;
}

static void check_room(Arena *arena, const Disk *disk, int64_t needed_kib, const char *detail,
                       const char *way_out, Strings *problems)
{
    if (disk->free_kib >= 0 && disk->free_kib < needed_kib)
        PUSH(arena, problems,
             arena_printf(arena, "the build needs %s on %s%s, which has %s free; make room, or %s",
                          size_text(needed_kib).text, disk->mount_point, detail,
                          size_text(disk->free_kib).text, way_out));
}

static void check_free_space(Arena *arena, const Plan *plan, Strings *problems)
{
    static const char move_work[] = "give a --workdir on another disk";
    static const char move_cache[] = "set XDG_CACHE_HOME to a directory on another disk";
    const Unit *first = plan->goals.items[0];
    Disk work = disk_holding(arena, first->paths.work), cache = disk_holding(arena, first->paths.cache);
    int64_t work_kib = workdir_exists(first->paths.work) || first->only ? 0 : plan->estimate.disk_kib;
    int64_t roots_kib = missing_roots_kib(first->target);
    const char *of_roots =
        arena_printf(arena, " (%s of it for copies of %s in %s)", size_text(roots_kib).text,
                     first->target->system->description, first->paths.cache);
    if (roots_kib && text_equal(work.mount_point, cache.mount_point)) {
        check_room(arena, &work, work_kib + roots_kib, of_roots,
                   work_kib > roots_kib ? move_work : move_cache, problems);
        return;
    }
    check_room(arena, &work, work_kib, "", move_work, problems);
    check_room(arena, &cache, roots_kib, of_roots, move_cache, problems);
}

/* Of those that are still to do. The build can do without a precompiled header. */
static const Cost *heaviest_left(const Unit *unit)
{
    SCOPED_ARENA(scratch);
    Journal journal;
    Error unreadable;
    journal_read(&scratch, path_join(&scratch, unit->paths.work, JOURNAL_NAME), &journal, &unreadable);
    const Cost *heaviest = NULL;
    FOR_EACH (row, &unit->costs.rows) {
        const JobHistory *history = journal_history(&journal, (*row)->name);
        bool is_header = text_ends((*row)->name, ".pch") || text_ends((*row)->name, ".gch");
        bool is_done = history && history->done.exists;
        if (!is_header && !is_done && (!heaviest || (*row)->peak_kib > heaviest->peak_kib))
            heaviest = *row;
    }
    return heaviest;
}

static void check_memory(Arena *arena, const Plan *plan, const Unit *unit, Remarks *remarks)
{
    const Cost *heaviest = unit->only || unit->helpers ? NULL : heaviest_left(unit);
    if (!heaviest)
        return;
    int64_t needed_kib = heaviest->peak_kib;
    if (needed_kib / 100 * PERCENT_WHEN_RESCUED <= plan->here.room_kib)
        return;
    remarks_add_obstacle(
        arena, remarks, unit,
        arena_printf(arena, "%s needs about %s of memory, and there is room for %s; %s", heaviest->name,
                     size_text(needed_kib).text, size_text(plan->here.room_kib).text,
                     memory_way_out(arena, needed_kib, plan->here.room_kib,
                                    plan->here.cap_kib == plan->here.budget_kib ? plan->here.cap_kib : 0)));
}

static void check_checkpoint(Arena *arena, const Plan *plan, Strings *problems)
{
    const char *path = plan->request.checkpoint;
    const char *flaw = path ? why_no_directory(arena, path_parent(arena, path)) : NULL;
    if (flaw)
        PUSH(arena, problems,
             arena_printf(arena, "the checkpoint cannot be saved in %s; give another --checkpoint", flaw));
}

static void check_out(Arena *arena, const Plan *plan, Strings *problems)
{
    const Unit *first = plan->goals.items[0];
    const char *flaw = first->stages[STAGE_PACKAGE] || plan->request.application.name
                           ? why_no_directory(arena, first->paths.out)
                           : NULL;
    if (flaw)
        PUSH(arena, problems,
             arena_printf(arena, "the results cannot be put in %s; give another --out", flaw));
}

static void run_checks(Arena *arena, const Unit *unit, Steps checks, Remarks *remarks)
{
    FOR_EACH (check, &checks) {
        int status = 0;
        char *output = process_capture(arena, (Command){.argv = *check}, &status);
        if (output && !status)
            continue;
        const char *said = output ? text_trim(output) : "";
        if (!*said)
            said = arena_printf(arena, "the recipe's check `%s` failed", shell_join(arena, check));
        remarks_add_obstacle(arena, remarks, unit, said);
    }
}

/* A private root's tools cannot be asked before it is there, but its system's file may know them. */
static Settings tools_of_suite(Arena *arena, const Unit *unit)
{
    const Root *root = &unit->target->tools;
    const SystemSuite *suite = root->mirror ? NULL : system_suite(root->system, root->suite);
    Settings tools = {0};
    if (!suite || !unit->settings.requirements.count)
        return tools;
    FOR_EACH (tool, &suite->tools) {
        bool is_a_compiler = text_equal(compiler_called(tool->name)->name, tool->name);
        if (!is_a_compiler || text_equal(tool->name, unit->compiler->name))
            PUSH(arena, &tools, *tool);
    }
    return tools;
}

static void check_keyring(Arena *arena, const System *system, Strings *problems)
{
    if (!system)
        return;
    FOR_EACH (keyring, &system->archive.keyrings)
        if (file_exists(*keyring))
            return;
    strings_add_new(arena, problems,
                    arena_printf(arena,
                                 "the packages of %s cannot be checked, since there is no %s; install it, "
                                 "or name another keyring in %s",
                                 system->description, strings_join(arena, &system->archive.keyrings, " or "),
                                 system->document.file));
}

static void survey_unit(Arena *arena, const ExecutorSetup *setup, const Unit *unit, Remarks *remarks,
                        Missing *missing)
{
    const Plan *plan = setup->plan;
    bool is_on_host = !unit->target->tools.system;
    Settings tools = is_on_host ? tools_of_unit(arena, plan, unit, setup->installation->python_package, NULL)
                                : tools_of_suite(arena, unit);
    plan_check_tools(arena, plan, unit, &tools, remarks);
    if (is_on_host && unit->prerequisites.asks_python && !settings_get(&tools, "python"))
        strings_add_new(arena, &remarks->obstacles,
                        arena_printf(arena,
                                     "there is no working Python 3 at %s; install one, or give --python",
                                     unit->target->python));
    if (is_on_host)
        run_checks(arena, unit, unit->checks, remarks);
    run_checks(arena, unit, edits_as_checks(arena, unit, setup->installation->shared_scripts), remarks);
    check_keyring(arena, unit->source.system, &remarks->obstacles);
    check_keyring(arena, is_on_host ? unit->target->sysroot.system : unit->target->system,
                  &remarks->obstacles);
    check_memory(arena, plan, unit, remarks);
    missing_find(arena, plan, unit, is_on_host ? &tools : &(Settings){0}, missing);
}

static Missing survey(Arena *arena, const ExecutorSetup *setup, Remarks *remarks)
{
    const Plan *plan = setup->plan;
    Missing missing = {0};
    *remarks = plan->remarks;
    remarks->obstacles = remarks->advice = (Strings){0};
    strings_extend(arena, &remarks->obstacles, plan->remarks.obstacles);
    FOR_EACH (unit, &plan->units)
        survey_unit(arena, setup, *unit, remarks, &missing);
    check_workdir_disk(arena, plan->paths->work, &remarks->obstacles);
    check_free_space(arena, plan, &remarks->obstacles);
    check_out(arena, plan, &remarks->obstacles);
    check_checkpoint(arena, plan, &remarks->obstacles);
    return missing;
}

static bool is_any(const Missing *missing)
{
    return missing->packages.count || missing->modules.count;
}

Remarks executor_survey(Arena *arena, const ExecutorSetup *setup)
{
    Remarks remarks;
    Missing missing = survey(arena, setup, &remarks);
    if (!is_any(&missing))
        return remarks;
    if (setup->installs_packages && !remarks.obstacles.count)
        PUSH(arena, &remarks.advice, "packages are missing, which --install-deps will install");
    else
        PUSH(arena, &remarks.obstacles, missing_in_words(arena, setup->plan, &missing));
    return remarks;
}

bool executor_would_start(const Plan *plan, const Remarks *surveyed, Error *error)
{
    if (!refuse_for(&surveyed->obstacles, error))
        return false;
    if (text_equal(plan->request.until, "preflight"))
        return true;
    return workdir_would_open(plan->paths->work, plan->facts->recipe->name, error);
}

bool preflight(const ExecutorSetup *setup, Error *error)
{
    SCOPED_ARENA(arena);
    Remarks remarks;
    Missing missing = survey(&arena, setup, &remarks);
    if (is_any(&missing) && setup->installs_packages && !remarks.obstacles.count) {
        if (!missing_install(setup->plan, &missing, &setup->listener, error))
            return false;
        missing = survey(&arena, setup, &remarks);
    }
    if (is_any(&missing))
        PUSH(&arena, &remarks.obstacles, missing_in_words(&arena, setup->plan, &missing));
    FOR_EACH (advice, &remarks.advice)
        tell_text(&setup->listener, EVENT_NOTE, "%s", *advice);
    return refuse_for(&remarks.obstacles, error);
}
