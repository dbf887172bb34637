/*
 * One fraction and one time left for the whole run. A unit that is compiling has the governor's figure. Any
 * other has the plan's, scaled by how much longer than planned the jobs have taken on this machine.
 */
#include "build/executor/parts.h"

#include <sys/param.h>

enum {
    UNMEASURED_MS = 30000,  /* the share of the bar for a unit that nobody has measured */
    PLAN_WEIGHT_MS = 20000, /* the planned pace counts as this much evidence */
    /* What comes before the compile, and again what comes after it. */
    MARGIN_MS = 2000,
    MARGIN_PERCENT = 3,
};

static bool is_compiling(const Standing *standing)
{
    return standing->is_active && text_equal(standing->stage, stage_name(STAGE_COMPILE));
}

static bool stands_for_others(const Task *task)
{
    return task == task->executor->first && plan_is_application(task->executor->run.plan);
}

bool task_builds_something(const Task *task)
{
    const Request *request = &task->executor->run.plan->request;
    if (task != task->executor->first && !plan_has_goal(task->executor->run.plan, task->unit))
        return true;
    return !stands_for_others(task) && !request->given_wheel && task->unit->stages[STAGE_VERIFY];
}

void outlook_begin(Executor *executor)
{
    FOR_EACH (task, &executor->tasks)
        task->standing =
            (Standing){.planned_ms = task->unit->only ? 0 : unit_work_ms(task->unit), .left_ms = -1};
}

static void note_compile(Task *task, const Event *event)
{
    Standing *standing = &task->standing;
    const Progress *progress = event->progress;
    if (event->kind == EVENT_JOB_FINISHED)
        standing->busy_ms += event->elapsed_ms;
    /* Of a single step, such as copying the source, the counts say nothing. */
    if (progress->total == 1)
        return;
    standing->done = progress->done;
    standing->total = progress->total;
    standing->fraction = progress->fraction;
    standing->side_by_side = progress->side_by_side;
    standing->left_ms =
        progress->remaining_ms < 0 ? -1 : (int64_t)((double)progress->remaining_ms * progress->side_by_side);
    if (task->unit->costs.rows.count) {
        standing->took_ms = task->build.predictor.seen_sum.ms;
        standing->reference_ms = task->build.predictor.shipped_sum.ms;
    }
}

void outlook_note(Task *task, const Event *event)
{
    Standing *standing = &task->standing;
    if (event->kind == EVENT_STAGE_STARTED) {
        standing->stage = task->build.stage;
        standing->is_active = true;
        standing->done = standing->total = 0;
    } else if (event->kind == EVENT_STAGE_FINISHED || event->kind == EVENT_STAGE_SKIPPED) {
        standing->has_compiled |= text_equal(task->build.stage, stage_name(STAGE_COMPILE));
        standing->is_active = false;
    } else if (event->kind == EVENT_UNIT_ENDED) {
        standing->has_ended = true;
        standing->was_reused = event->package->outcome == PACKAGE_REUSED;
        standing->is_active = false;
        if (event->package->outcome == PACKAGE_BUILT && !standing->reference_ms && standing->planned_ms) {
            standing->took_ms = standing->busy_ms;
            standing->reference_ms = standing->planned_ms;
        }
    } else if (event->progress && is_compiling(standing)) {
        note_compile(task, event);
    }
}

/* How many times as long as on a PC a job takes here. */
static double pace_of(const Executor *executor)
{
    const Plan *plan = executor->run.plan;
    double planned = 1;
    if (plan->target->is_this_machine && plan->on_board.expected.ms > 0 && plan->here.expected.ms > 0)
        planned = (double)plan->on_board.expected.ms / (double)plan->here.expected.ms;
    double took_ms = planned * PLAN_WEIGHT_MS, reference_ms = PLAN_WEIGHT_MS;
    FOR_EACH (task, &executor->tasks) {
        took_ms += (double)task->standing.took_ms;
        reference_ms += (double)task->standing.reference_ms;
    }
    return took_ms / reference_ms;
}

/* Of one task, or summed. The times are of jobs together. */
typedef struct {
    double whole_ms, left_ms;
    double side_by_side;
    bool has_grounds; /* for the time of a compile that is still to be finished */
} Share;

static Share compile_share(const Standing *standing, double pace)
{
    double whole_ms = pace * (double)(standing->planned_ms ? standing->planned_ms : UNMEASURED_MS);
    if (standing->left_ms >= 0 && standing->fraction < 1)
        whole_ms = (double)standing->left_ms / (1 - standing->fraction);
    else if (standing->has_compiled && standing->busy_ms)
        whole_ms = (double)standing->busy_ms;
    if (standing->has_compiled || standing->has_ended)
        return (Share){.whole_ms = whole_ms};
    if (standing->left_ms >= 0)
        return (Share){whole_ms, (double)standing->left_ms, standing->side_by_side, true};
    /* It may go on for longer than was planned. */
    double left_ms = MAX(whole_ms - (double)standing->busy_ms, (double)standing->busy_ms / 10);
    return (Share){left_ms + (double)standing->busy_ms, left_ms, is_compiling(standing),
                   standing->planned_ms > 0};
}

static Share share_of(const Task *task, double pace)
{
    const Standing *standing = &task->standing;
    const Unit *unit = task->unit;
    bool is_stored = unit->package && unit->package->is_stored && !is_compiling(standing);
    if (stands_for_others(task) || standing->was_reused)
        return (Share){0};
    Share share = unit->stages[STAGE_COMPILE] && !is_stored ? compile_share(standing, pace) : (Share){0};
    double margin_ms = pace * MARGIN_MS + share.whole_ms * MARGIN_PERCENT / 100;
    int margins_left = standing->has_ended ? 0 : standing->has_compiled || is_compiling(standing) ? 1 : 2;
    share.whole_ms += 2 * margin_ms;
    share.left_ms += margins_left * margin_ms;
    return share;
}

static void add_activity(Outlook *outlook, const Task *task)
{
    const Standing *standing = &task->standing;
    const Unit *unit = task->unit;
    if (!standing->is_active || outlook->activity_count == MOST_ACTIVITIES)
        return;
    const char *name = unit->package ? unit->package->name : unit->name;
    outlook->activities[outlook->activity_count++] =
        (Activity){stands_for_others(task) ? NULL : name, standing->stage, standing->done, standing->total};
}

Outlook outlook_of(const Executor *executor)
{
    Outlook outlook = {.remaining_ms = -1};
    Share all = {0};
    double pace = pace_of(executor), jobs = executor->run.plan->here.jobs;
    bool is_any_waiting = false, is_goal_unmeasured = false;
    FOR_EACH (task, &executor->tasks) {
        const Standing *standing = &task->standing;
        Share share = share_of(task, pace);
        all = (Share){all.whole_ms + share.whole_ms, all.left_ms + share.left_ms,
                      all.side_by_side + share.side_by_side, all.has_grounds || share.has_grounds};
        bool has_yet_to_compile = share.left_ms > 0 && !standing->has_compiled;
        is_any_waiting |= has_yet_to_compile && !is_compiling(standing);
        is_goal_unmeasured |= has_yet_to_compile && !share.has_grounds && task == executor->first;
        if (task_builds_something(task)) {
            outlook.total++;
            outlook.done += standing->has_ended;
        }
        add_activity(&outlook, task);
    }
    /* A small library that runs alone says nothing of how the rest will run. */
    double side_by_side = is_any_waiting ? jobs : MIN(jobs, MAX(1.0, all.side_by_side));
    outlook.fraction = all.whole_ms > 0 ? 1 - all.left_ms / all.whole_ms : outlook.done == outlook.total;
    if (all.has_grounds && !is_goal_unmeasured)
        outlook.remaining_ms = (int64_t)(all.left_ms / side_by_side);
    return outlook;
}
