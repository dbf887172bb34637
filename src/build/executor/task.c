/* Takes one unit through those of its stages that are not up to date. */
#include "build/executor/parts.h"

#include "base/stop.h"
#include "base/units.h"
#include "build/driver/driver.h"
#include "build/source/origin.h"
#include "build/stage/stage.h"

static const Stage *const STAGES[STAGE_COUNT] = {
    [STAGE_SYSTEM] = &SYSTEM_STAGE,       [STAGE_FETCH] = &FETCH_STAGE,     [STAGE_PREPARE] = &PREPARE_STAGE,
    [STAGE_CONFIGURE] = &CONFIGURE_STAGE, [STAGE_COMPILE] = &COMPILE_STAGE, [STAGE_PACKAGE] = &PACKAGE_STAGE,
    [STAGE_VERIFY] = &VERIFY_STAGE,
};

Task *task_of(const Executor *executor, const Unit *unit)
{
    FOR_EACH (task, &executor->tasks)
        if (task->unit == unit)
            return task;
    return NULL;
}

bool task_open(Task *task, Error *error)
{
    return build_open(&task->arena, &task->executor->run, task->unit, task_listener(task), &task->build,
                      error);
}

void task_close(Task *task)
{
    build_close(&task->build);
    arena_release(&task->arena);
}

static bool add_swap(Executor *executor, Error *error)
{
    const Plan *plan = executor->run.plan;
    const SwapPlan *wanted = &plan->here.swap;
    swap_begin(&executor->swap, wanted->zram_kib, wanted->file_kib);
    int64_t room_kib = plan->here.budget_kib + swap_usable_kib(&executor->swap);
    bool was_refused = (wanted->zram_kib || wanted->file_kib) && !executor->swap.added_kib;
    if (was_refused && !plan->request.helpers && plan->estimate.heaviest_job_kib > room_kib)
        return fail(error, STATUS_UNABLE,
                    "the heaviest job needs about %s, and without more swap there is room for %s; "
                    "add swap as shown above, or give --swap off to try all the same",
                    size_text(plan->estimate.heaviest_job_kib).text, size_text(room_kib).text);
    return true;
}

/* All this waits for the first work, so a finished build that is run again asks for no password. */
static bool get_ready_to_work(Task *task, StageId id, Error *error)
{
    Executor *executor = task->executor;
    const ExecutorSetup *setup = executor->setup;
    if (!executor->has_added_swap) {
        executor->has_added_swap = true;
        if (!add_swap(executor, error))
            return false;
    }
    if (!task->has_worked) {
        task->has_worked = true;
        if (!correct_file_times(&task->build, error))
            return false;
    }
    if (id != STAGE_SYSTEM && !executor->has_begun_work) {
        executor->has_begun_work = true;
        if (setup->on_work_begins)
            setup->on_work_begins(setup->listener.context, task_stage(&task->arena, task));
    }
    return true;
}

static bool run_stage(Task *task, StageId id, Error *error)
{
    const Stage *stage = STAGES[id];
    const char *name = stage_name(id);
    Build *build = &task->build;
    Settings before = {0}, after = {0};
    build->stage = name;
    if (build->is_reused) {
        tell(&build->listener, (Event){.kind = EVENT_STAGE_SKIPPED});
        return true;
    }
    if (!stop_check(error) || !stage->inputs(build, &before, error))
        return false;
    const char *why = workdir_why_stale(build->arena, &build->workdir, name, &before), *changed = NULL;
    if (!why && stage->ask && !stage->ask(build, &changed, error))
        return false;
    if (changed)
        why = arena_printf(build->arena, "changed: %s", changed);
    if (!why) {
        tell(&build->listener, (Event){.kind = EVENT_STAGE_SKIPPED});
        return true;
    }
    if (!get_ready_to_work(task, id, error))
        return false;
    int64_t started_ms = monotonic_ms();
    tell(&build->listener, (Event){.kind = EVENT_STAGE_STARTED, .text = why});
    if (!stage->only_restores && !workdir_begin_stage(&build->workdir, name, error))
        return false;
    if (!stage->run(build, error))
        return false;
    if (!stage->inputs(build, &after, error))
        return false;
    bool is_news = workdir_why_stale(build->arena, &build->workdir, name, &after);
    if (is_news && !workdir_finish_stage(&build->workdir, name, &after, error))
        return false;
    tell(&build->listener, (Event){.kind = EVENT_STAGE_FINISHED, .elapsed_ms = monotonic_ms() - started_ms});
    return true;
}

static bool run_stage_in_its_turn(Task *task, StageId id, Error *error)
{
    Executor *executor = task->executor;
    if (!STAGES[id]->is_exclusive)
        return run_stage(task, id, error);
    while (executor->is_occupied[id])
        pthread_cond_wait(&executor->changed, &executor->turn);
    executor->is_occupied[id] = true;
    bool has_run = run_stage(task, id, error);
    executor->is_occupied[id] = false;
    pthread_cond_broadcast(&executor->changed);
    return has_run;
}

bool task_advance(Task *task, StageId last, Error *error)
{
    for (; task->next_stage <= last; task->next_stage++)
        if (task->unit->stages[task->next_stage] && !run_stage_in_its_turn(task, task->next_stage, error))
            return false;
    return true;
}

static void tell_results(const Task *task)
{
    const Stage *last = NULL;
    for (StageId id = 0; id < STAGE_COUNT; id++)
        last = task->unit->stages[id] ? STAGES[id] : last;
    if (!last || !last->results)
        return;
    Strings paths = last->results(&task->build);
    FOR_EACH (path, &paths)
        tell(&task->build.listener, (Event){.kind = EVENT_RESULT, .text = *path});
}

static bool run_stages(Task *task, Error *error)
{
    if (!task_advance(task, STAGE_FETCH, error) || !growth_remember(&task->build, error) ||
        !reuse_take(task, error))
        return false;
    libraries_show_bound(&task->build);
    return task_advance(task, STAGE_VERIFY, error) && reuse_keep(task, error);
}

/* A recipe's own source needs what the recipe says. */
static bool can_grow_past(Build *build, const Error *failure)
{
    if (failure->status != STATUS_FAILED || !source_is_users(&build->unit->source))
        return false;
    const char *package = growth_package_for(build, failure->message);
    return growth_add(build, STRINGS(build->arena, package), (Strings){0});
}

static bool can_go_the_long_way(Build *build, const Error *failure)
{
    const Driver *driver = driver_of(build->unit);
    if (failure->status != STATUS_FAILED || !driver->has_taken_a_shortcut ||
        !driver->has_taken_a_shortcut(build))
        return false;
    build->takes_no_shortcut = true;
    tell_text(&build->listener, EVENT_NOTE, "trying again, with the board's own Python");
    return true;
}

static void tell_growth(const Build *build, const Unit *tried)
{
    Strings now = strings_without(build->arena, &build->found.tools, &tried->prerequisites.in_root);
    strings_merge(build->arena, &now,
                  strings_without(build->arena, &build->found.packages, &tried->prerequisites.asked));
    tell_text(&build->listener, EVENT_NOTE,
              "the project needs %s, so armbuild's copy of the system gets that",
              strings_join(build->arena, &now, ", "));
}

static bool try_until_it_ends(Task *task, Error *error)
{
    Build *build = &task->build;
    for (const Unit *tried = build->unit; !run_stages(task, error); tried = build->unit) {
        if (build->unit != tried || can_grow_past(build, error))
            tell_growth(build, tried);
        else if (!can_go_the_long_way(build, error))
            return false;
        task->next_stage = STAGE_SYSTEM;
    }
    tell_results(task);
    return true;
}

bool task_run(Task *task, Error *error)
{
    const Origin *origin = origin_of(&task->build);
    bool has_passed = try_until_it_ends(task, error);
    if (!origin->end || (!has_passed && error->status == STATUS_STOPPED))
        return has_passed;
    return origin->end(&task->build, has_passed ? error : &(Error){0}) && has_passed;
}
