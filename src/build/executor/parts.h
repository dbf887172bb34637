/* One run of the executor, shared by the files of its parts. */
#ifndef BUILD_EXECUTOR_PARTS_H
#define BUILD_EXECUTOR_PARTS_H

#include "build/build.h"
#include "build/executor/executor.h"
#include "build/records/history.h"

typedef enum { TASK_WAITING, TASK_RUNNING, TASK_DONE, TASK_FAILED } TaskState;

/* What the outlook knows of a task, from its events. The times are of its jobs together. */
typedef struct {
    const char *stage; /* NULL: none has started */
    bool is_active, has_compiled, has_ended, was_reused;
    int done, total;
    double fraction, side_by_side;
    int64_t planned_ms;            /* at a PC's speed; 0: unknown */
    int64_t busy_ms;               /* of the compile's finished jobs, in this run */
    int64_t left_ms;               /* by the governor; -1: it does not know */
    int64_t took_ms, reference_ms; /* what the same jobs took here, and on a PC */
} Standing;

/* A unit on its way through the stages. */
typedef struct {
    struct Executor *executor;
    const Unit *unit;
    TaskState state;
    StageId next_stage;
    int64_t started_ms;
    bool has_worked; /* one of its stages was not up to date */
    bool has_key;    /* and its result is what that says */
    Digest key;
    const char *outside; /* see outside_stamp; may be NULL */
    Arena arena;
    Build build;
    Standing standing; /* under `telling` */
} Task;

typedef struct Executor {
    const ExecutorSetup *setup;
    Run run;
    Swap swap;

    /* Under `turn`. */
    pthread_mutex_t turn;
    pthread_cond_t changed;
    LIST(Task) tasks;
    Task *first; /* the first goal: its work directory holds all the others, and is open from the start to the
                    end */
    bool is_occupied[STAGE_COUNT];
    bool has_added_swap, has_begun_work, has_failed, has_given_up;
    Error failure; /* the first */

    /* Under `telling`. */
    pthread_mutex_t telling;
    History history;
    const Task *shown; /* whose progress */
    int64_t shown_at_ms;
} Executor;

/* schedule.c */
int units_at_once(const Plan *plan);
/* Runs each task once those that it needs are done. The caller has the turn. */
bool schedule_run(Executor *executor, Error *error);

/* task.c */
Task *task_of(const Executor *executor, const Unit *unit);
/* `task_close` is due even if this fails. */
bool task_open(Task *task, Error *error);
/* Up to and with that stage, as far as the plan has it go. */
bool task_advance(Task *task, StageId last, Error *error);
/* To its end, and tells the results. */
bool task_run(Task *task, Error *error);
void task_close(Task *task);

/* events.c: safe in any thread. */
Listener task_listener(Task *task);
/* As the user sees it: "compile" for the first goal, and "fmt compile" for any other unit. */
const char *task_stage(Arena *arena, const Task *task);

/* outlook.c: one figure for all the units. Its callers hold `telling`, or are alone. */
void outlook_begin(Executor *executor);
/* False for a unit that only stands for others, checks a given wheel, or stops before it has a result. */
bool task_builds_something(const Task *task);
void outlook_note(Task *task, const Event *event);
Outlook outlook_of(const Executor *executor);

/* reuse.c */
/* After the fetch. If the result can be had, the build is then `is_reused`. */
bool reuse_take(Task *task, Error *error);
/* After the last stage. */
bool reuse_keep(Task *task, Error *error);

/* clock.c */
bool correct_file_times(const Build *build, Error *error);

/* edits.c: commands that change nothing, and print why an edit would fail. */
Steps edits_as_checks(Arena *arena, const Unit *unit, const char *shared_scripts);

/* preflight.c: every problem at once, before anything is changed. */
bool preflight(const ExecutorSetup *setup, Error *error);

/* packages.c: what has to be installed on this machine first. */
typedef struct {
    Strings packages; /* by the system's own names */
    Strings modules;  /* by pip's */
} Missing;
/* Adds that unit's. `tools` is what tools_of_unit gave. */
void missing_find(Arena *arena, const Plan *plan, const Unit *unit, const Settings *tools, Missing *missing);
bool missing_install(const Plan *plan, const Missing *missing, const Listener *listener, Error *error);
const char *missing_in_words(Arena *arena, const Plan *plan, const Missing *missing);

/* relay.c: --checkpoint, of the first goal's build. */
bool relay_restore(Build *build, Error *error);
bool relay_save(Build *build, Error *error);

#endif
