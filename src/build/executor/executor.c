#include "build/executor/parts.h"

#include "base/file.h"
#include "base/path.h"
#include "base/private_files.h"
#include "base/stop.h"
#include "base/tree.h"
#include "base/units.h"
#include "build/application/application.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/param.h>
#include <sys/personality.h>
#include <unistd.h>

enum { WINDING_UP_MS = 10000, SLOWEST_SAVE_MS = 10000, SAVED_KIB_PER_MS = 40 };

/* Early enough to dismiss the jobs, and to save a checkpoint of the recipes' size on a slow disk. */
static void set_time_limit(const ExecutorSetup *setup)
{
    const Plan *plan = setup->plan;
    int64_t left_ms = setup->deadline_ms - monotonic_ms();
    int64_t saving_ms =
        plan->request.checkpoint ? SLOWEST_SAVE_MS + plan->estimate.disk_kib / SAVED_KIB_PER_MS : 0;
    stop_at(setup->deadline_ms - MIN(left_ms / 4, WINDING_UP_MS + saving_ms));
}

/* For `status` and its like, given alone. They can do without it. */
static bool link_as_latest(const char *link, const char *work)
{
    unlink(link);
    return symlink(work, link) == 0;
}

static int remote_slots(Arena *arena, const Plan *plan)
{
    Strings hosts = text_split(arena, plan->request.helpers ? plan->request.helpers : "", ", ");
    int slots = 0;
    FOR_EACH (host, &hosts)
        slots += helper_parse(arena, *host).slots;
    return slots;
}

static bool run_governed(Executor *executor, Error *error)
{
    SCOPED_ARENA(arena);
    const Plan *plan = executor->run.plan;
    const GovernorSetup setup = {
        .jobs = plan->here.jobs,
        .most_sessions = units_at_once(plan),
        .remote_slots = remote_slots(&arena, plan),
        .cap_kib = plan->here.cap_kib,
        .cgroup = &plan->facts->host.cgroup,
        .swap = &executor->swap,
    };
    executor->run.governor = governor_open(&arena, &setup, error);
    if (!executor->run.governor)
        return false;
    /* Its roots have most of the packages, so a mirror that fails is known before --detach lets go. */
    bool is_built = task_advance(executor->first, STAGE_SYSTEM, error) && schedule_run(executor, error);
    is_built = is_built &&
               (plan_is_application(plan) ? application_run : handover_run)(&executor->first->build, error);
    governor_close(executor->run.governor);
    if (is_built && !executor->has_added_swap)
        swap_begin(&executor->swap, 0, 0); /* for what a crash may have left */
    return is_built;
}

/* A checkpoint that could not be saved must not pass for a build that can carry on. */
static bool save_checkpoint(Build *build, bool is_built, Error *error)
{
    Error unsaved;
    if (relay_save(build, &unsaved))
        return is_built;
    tell_text(&build->listener, EVENT_WARNING, "%s", unsaved.message);
    if (!is_built && error->status == STATUS_STOPPED)
        return fail(error, STATUS_FAILED,
                    "stopped, and the checkpoint could not be saved; the work is still in %s",
                    build->unit->paths.work);
    return is_built;
}

static bool run_in_workdir(Executor *executor, Error *error)
{
    Build *build = &executor->first->build;
    bool has_checkpoint = executor->run.plan->request.checkpoint;
    if (executor->setup->latest_link)
        link_as_latest(executor->setup->latest_link, build->unit->paths.work);
    if (has_checkpoint && !relay_restore(build, error))
        return false;
    if (!build_begin(build, error))
        return false;
    history_open(&executor->history, work_path(build, HISTORY_NAME));
    bool is_built = run_governed(executor, error);
    if (!is_built)
        dprintf(build->log, "armbuild: %s\n", error->message);
    return has_checkpoint ? save_checkpoint(build, is_built, error) : is_built;
}

static bool run_tasks(Executor *executor, Error *error)
{
    const Plan *plan = executor->run.plan;
    bool is_new = !workdir_exists(plan->paths->work);
    /* With a --workdir, a build can do without it. */
    private_directory_make(plan->request.state_home, &(Error){0});
    if (!task_open(executor->first, error))
        return false;
    executor->swap = (Swap){
        .program = executor->run.installation->program,
        .run_directory = executor->first->build.run_directory,
        .cgroup = &plan->facts->host.cgroup,
        .listener = task_listener(executor->first),
        .most_kib = plan->here.swap.most_kib,
        .keep_free_kib = is_new ? plan->estimate.disk_kib : 0,
    };
    bool is_built = run_in_workdir(executor, error);
    swap_end(&executor->swap);
    history_close(&executor->history, is_built ? NULL : error);
    return is_built;
}

/* The flags stay, such as a limit of 3 GiB on addresses. */
static void ask_for_32_bit_name(void)
{
    const unsigned long only_ask = 0xffffffff;
    personality(((unsigned long)personality(only_ask) & ~(unsigned long)PER_MASK) | PER_LINUX32);
}

/* Against `cache prune all`. A build can do without. */
static int hold_cache(const char *cache)
{
    directory_make(cache, &(Error){0});
    int directory = open(cache, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    flock(directory, LOCK_SH);
    return directory;
}

bool executor_run(const ExecutorSetup *setup, Error *error)
{
    SCOPED_ARENA(arena);
    const Plan *plan = setup->plan;
    if (setup->deadline_ms)
        set_time_limit(setup);
    /* CMake asks uname. The user's own command is left to see what it always sees. */
    if (host_has_wider_kernel(&plan->facts->host) && !plan->request.command.count)
        ask_for_32_bit_name();
    if (!preflight(setup, error))
        return false;
    if (text_equal(plan->request.until, "preflight"))
        return true;
    SCOPED_FD cache = hold_cache(plan->paths->cache);
    (void)cache;
    Executor executor = {
        .setup = setup,
        .run = {.plan = plan,
                .installation = setup->installation,
                .diagnose = setup->diagnose,
                .tally = setup->tally,
                .turn = &executor.turn},
        .turn = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
        .telling = PTHREAD_MUTEX_INITIALIZER,
        .history = {.descriptor = -1},
    };
    if (!tree_fingerprint(setup->installation->python_package, COMPILED_PYTHON, &executor.run.python_package,
                          error))
        return false;
    FOR_EACH (unit, &plan->units)
        if ((*unit)->stages[STAGE_SYSTEM])
            PUSH(&arena, &executor.tasks, (Task){.executor = &executor, .unit = *unit});
    executor.first = task_of(&executor, plan->goals.items[0]);
    outlook_begin(&executor);
    pthread_mutex_lock(&executor.turn);
    bool is_built = run_tasks(&executor, error);
    task_close(executor.first);
    pthread_mutex_unlock(&executor.turn);
    return is_built;
}
