/* What the units tell goes into one history, and to one listener. */
#include "build/executor/parts.h"

#include "base/units.h"

/* Of units that run side by side, one's progress is shown for as long as it has any, and the first goal's
 * before all. */
enum { SHOWN_FOR_MS = 2000 };

const char *task_stage(Arena *arena, const Task *task)
{
    const char *stage = task->build.stage;
    return task->unit->label ? arena_printf(arena, "%s %s", task->unit->label, stage) : stage;
}

static bool is_worth_telling(const Task *task, const Event *event)
{
    Executor *executor = task->executor;
    if (event->kind == EVENT_STAGE_SKIPPED || event->kind == EVENT_RESULT)
        return plan_has_goal(executor->run.plan, task->unit) && !task->unit->package;
    if (event->kind == EVENT_UNIT_ENDED)
        return task_builds_something(task) && event->package->outcome != PACKAGE_FAILED;
    if (event->kind == EVENT_STAGE_FINISHED && executor->shown == task)
        executor->shown = NULL;
    if (event->kind != EVENT_PROGRESS)
        return true;
    int64_t now_ms = monotonic_ms();
    bool is_anothers_turn =
        executor->shown && executor->shown != task && now_ms - executor->shown_at_ms < SHOWN_FOR_MS;
    if (is_anothers_turn && task != executor->first)
        return false;
    executor->shown = task;
    executor->shown_at_ms = now_ms;
    return true;
}

static void receive(void *context, const Event *event)
{
    SCOPED_ARENA(scratch);
    Task *task = context;
    Executor *executor = task->executor;
    bool is_logged =
        event->kind == EVENT_STAGE_STARTED || event->kind == EVENT_NOTE || event->kind == EVENT_WARNING;
    if (is_logged && task->build.log >= 0) /* a checkpoint is restored before the log is open */
        dprintf(task->build.log, "armbuild: %s: %s\n", task->build.stage, event->text);
    Event named = *event;
    named.stage = task_stage(&scratch, task);
    /* With thirty packages, what each has to say would fill many screens. */
    bool is_routine =
        event->kind != EVENT_WARNING && event->kind != EVENT_PROGRESS && event->kind != EVENT_UNIT_ENDED;
    if (is_routine && task != executor->first && plan_is_application(executor->run.plan))
        named.rank = RANK_DETAIL;
    pthread_mutex_lock(&executor->telling);
    outlook_note(task, event);
    if (is_worth_telling(task, event)) {
        const Outlook outlook = outlook_of(executor);
        named.outlook = &outlook;
        history_add(&executor->history, &named);
        tell(&executor->setup->listener, named);
    }
    pthread_mutex_unlock(&executor->telling);
}

Listener task_listener(Task *task)
{
    return (Listener){receive, task};
}
