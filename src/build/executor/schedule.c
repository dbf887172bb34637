/*
 * Units that do not need each other are built side by side, each in a thread. Only the one that has the turn
 * runs armbuild's own code; it gives the turn up while the governor runs its command.
 */
#include "build/executor/parts.h"

#include "base/stop.h"
#include "base/units.h"

#include <string.h>
#include <sys/param.h>

/* Each holds a Ninja and its waiting jobs, and one large unit fills any number of cores. */
enum { MOST_UNITS_AT_ONCE = 4 };

int units_at_once(const Plan *plan)
{
    return MIN(MIN(plan->here.jobs, MOST_UNITS_AT_ONCE), (int)plan->units.count);
}

/* It has failed, or waits for one that has. */
static bool is_doomed(const Executor *executor, const Unit *unit)
{
    SCOPED_ARENA(scratch);
    const Task *task = task_of(executor, unit);
    Units awaited = unit_awaited(&scratch, unit);
    FOR_EACH (needed, &awaited)
        if (is_doomed(executor, *needed))
            return true;
    return task && task->state == TASK_FAILED;
}

static bool can_reach_a_goal(const Executor *executor)
{
    FOR_EACH (goal, &executor->run.plan->goals) {
        const Task *task = task_of(executor, *goal);
        if (task && task->state != TASK_DONE && !is_doomed(executor, *goal))
            return true;
    }
    return false;
}

static bool is_ready(const Task *task)
{
    SCOPED_ARENA(scratch);
    Units awaited = unit_awaited(&scratch, task->unit);
    FOR_EACH (needed, &awaited) {
        /* A run that stops before a unit's prepare has none for its libraries. */
        const Task *earlier = task_of(task->executor, *needed);
        if (earlier && earlier->state != TASK_DONE)
            return false;
    }
    return task->state == TASK_WAITING;
}

/* NULL once there is nothing left to start. */
static Task *await_task(Executor *executor)
{
    while (!executor->has_given_up) {
        bool is_any_waiting = false;
        FOR_EACH (task, &executor->tasks) {
            if (is_ready(task))
                return task;
            is_any_waiting |= task->state == TASK_WAITING && !is_doomed(executor, task->unit);
        }
        if (!is_any_waiting)
            break;
        pthread_cond_wait(&executor->changed, &executor->turn);
    }
    return NULL;
}

static bool was_built(const Task *task)
{
    return task->has_worked && !task->build.is_reused;
}

static void tell_end(Task *task, bool is_built)
{
    const Unit *unit = task->unit;
    const Strings *found = &task->build.found.packages;
    const char *gained = found->count ? strings_join(&task->arena, found, ", ") : NULL;
    PackageRow row = {unit->package ? unit->package->name : unit->name,
                      unit->package ? unit->package->version : unit->source.version,
                      was_built(task) ? PACKAGE_BUILT : PACKAGE_REUSED,
                      task->has_worked ? monotonic_ms() - task->started_ms : -1, NULL};
    if (!is_built)
        row.outcome = PACKAGE_FAILED;
    if (row.outcome == PACKAGE_BUILT && task != task->executor->first &&
        plan_is_application(task->executor->run.plan))
        tell_detail(&task->executor->first->build.listener, "built %s in %s%s%s", unit->name,
                    duration_text(row.elapsed_ms).text, gained ? ", with " : "", gained ? gained : "");
    const Listener listener = task_listener(task);
    tell(&listener, (Event){.kind = EVENT_UNIT_ENDED, .text = gained, .package = &row});
}

static bool run_in_own_workdir(Task *task, Error *error)
{
    const Unit *unit = task->unit;
    dprintf(task->executor->first->build.log, "armbuild: going on with %s, whose log is %s/" LOG_NAME "\n",
            unit->name, unit->paths.work);
    bool is_built = task_open(task, error) && build_begin(&task->build, error) && task_run(task, error);
    if (!is_built && task->build.log >= 0)
        dprintf(task->build.log, "armbuild: %s\n", error->message);
    return is_built;
}

static void note_fate(const Task *task, const Error *failure)
{
    const Build *first = &task->executor->first->build;
    Fate fate = {task->unit->name, was_built(task) ? PACKAGE_BUILT : PACKAGE_REUSED,
                 monotonic_ms() - task->started_ms, failure ? failure->message : NULL};
    if (failure)
        fate.outcome = task->build.lacks_modules ? PACKAGE_SKIPPED : PACKAGE_FAILED;
    if (failure && fate.outcome == PACKAGE_FAILED)
        tell_text(&first->listener, EVENT_WARNING, "%s has failed, and the others go on: %.*s", fate.unit,
                  (int)strcspn(failure->message, "\n"), failure->message);
    tally_note(first->run->tally, fate);
}

/* A goal that does not need what has failed is still built. */
static void end_task(Task *task, Error *failure)
{
    Executor *executor = task->executor;
    task->state = failure ? TASK_FAILED : TASK_DONE;
    if (executor->has_given_up)
        return;
    bool is_stop = failure && failure->status == STATUS_STOPPED;
    if (plan_is_application(executor->run.plan) && !is_stop) {
        note_fate(task, failure);
        return;
    }
    if (failure && task != executor->first)
        error_add_context(failure, "%s", task->unit->name);
    bool is_last_word = is_stop || !can_reach_a_goal(executor);
    /* The run ends with the first failure, or with a stop, after which there is more to do. */
    bool ends_the_run = failure && (!executor->has_failed || is_stop);
    if (failure && !(ends_the_run && is_last_word))
        tell_text(&executor->first->build.listener, EVENT_WARNING, "%s", failure->message);
    if (ends_the_run) {
        executor->has_failed = true;
        executor->failure = *failure;
    }
    executor->has_given_up = executor->has_failed && is_last_word;
    if (executor->has_given_up)
        stop_now();
}

static void work(Executor *executor)
{
    for (Task *task; (task = await_task(executor));) {
        Error error;
        task->state = TASK_RUNNING;
        task->started_ms = monotonic_ms();
        bool is_built = task == executor->first ? task_run(task, &error) : run_in_own_workdir(task, &error);
        tell_end(task, is_built);
        if (task != executor->first)
            task_close(task);
        end_task(task, is_built ? NULL : &error);
        pthread_cond_broadcast(&executor->changed);
    }
}

static void *work_in_thread(void *context)
{
    Executor *executor = context;
    pthread_mutex_lock(&executor->turn);
    work(executor);
    pthread_mutex_unlock(&executor->turn);
    return NULL;
}

bool schedule_run(Executor *executor, Error *error)
{
    FOR_EACH (task, &executor->tasks) {
        const Fate *fate = plan_is_application(executor->run.plan)
                               ? tally_find(executor->run.tally, task->unit->name)
                               : NULL;
        if (fate && fate->outcome == PACKAGE_FAILED) /* under this run's last plan */
            task->state = TASK_FAILED;
    }
    /* This thread is one of the workers, and is enough if no other can be had. */
    pthread_t others[MOST_UNITS_AT_ONCE];
    int started = 0;
    for (int wanted = units_at_once(executor->run.plan) - 1; started < wanted; started++)
        if (pthread_create(&others[started], NULL, work_in_thread, executor) != 0)
            break;
    work(executor);
    pthread_mutex_unlock(&executor->turn);
    for (int i = 0; i < started; i++)
        pthread_join(others[i], NULL);
    pthread_mutex_lock(&executor->turn);
    if (executor->has_failed)
        *error = executor->failure;
    return !executor->has_failed;
}
