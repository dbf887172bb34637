/* Everything that a run will do, as a graph of units. It is decided from values alone: no I/O. */
#ifndef PLAN_PLAN_H
#define PLAN_PLAN_H

#include "plan/facts.h"
#include "plan/unit.h"

typedef struct {
    const char *topic, *value, *reason;
} Choice;

/* What is said of a plan. */
typedef struct {
    LIST(Choice) choices;
    Strings warnings, advice;
    Strings obstacles; /* why this machine cannot carry it out */
} Remarks;

typedef struct {
    int64_t zram_kib, file_kib; /* to add at the start */
    int64_t most_kib;           /* that it may grow to; 0: armbuild adds none */
} SwapPlan;

/* -1: unknown. Where work is left out of the count, there is no `most_ms`. */
typedef struct {
    int64_t ms, least_ms, most_ms;
} Duration;

/* What all the units share of a machine. */
typedef struct {
    int jobs;
    int64_t budget_kib;
    int64_t room_kib; /* for one job, with all the swap that there is or may be */
    int64_t cap_kib;  /* --memory */
    SwapPlan swap;
    Duration expected;
} Resources;

/* Of all the units together. */
typedef struct {
    int64_t heaviest_job_kib; /* -1: unknown */
    Strings uncounted;        /* the units that the expected time leaves out */
    Strings guesses;          /* what it counts by the figures of some other build */
    int64_t disk_kib;         /* in the work directory */
    int64_t roots_kib;        /* in the cache */
} Estimate;

typedef struct {
    Request request;
    const Facts *facts;
    const Target *target; /* of the goals; each unit has a copy, with its own roots */
    LIST(Unit *) units;   /* each comes after those that it waits for */
    Units goals;          /* what was asked for by name */
    const Layout *paths;  /* the first goal's, whose work directory is the run's */
    Resources here;
    Resources on_board; /* if the same command were given there. No jobs: there is no board to speak of */
    Estimate estimate;
    Remarks remarks;
} Plan;

bool plan_make(Arena *arena, const Request *request, const Facts *facts, Plan *plan, Error *error);

/* NULL if none of that name is whole yet. */
const Unit *plan_find(const Plan *plan, const char *name);
bool plan_has_goal(const Plan *plan, const Unit *unit);
/* Whether a wheel is for a board, which may have no network. */
bool plan_gathers_dependencies(const Plan *plan);

/* Of `wheel` and `install`: the first goal builds nothing, and the others are its packages. */
bool plan_is_application(const Plan *plan);
/* Whether `install` leaves the packages where --python finds them, and not on a board or in a new venv. */
bool plan_installs_into_its_python(const Plan *plan);
/* For an application, whose requirements need not have been resolved. */
Offers plan_offers(Arena *arena, const Plan *plan);
/* A line for each recipe that would meet one of those names, if it could be built. */
Strings plan_why_not_offered(Arena *arena, const Plan *plan, const Strings *names);
/* Of its jobs together, at a PC's speed. 0: unknown. */
int64_t unit_work_ms(const Unit *unit);
/* On this machine, with its libraries. -1: unknown. */
int64_t plan_time_of_package(const Plan *plan, const Unit *unit);

/*
 * Adds to `remarks` whether the tools will do for that unit, and whether a ready-made wheel would. `tools`
 * has the version of each that is there, by the names that recipes use.
 */
void plan_check_tools(Arena *arena, const Plan *plan, const Unit *unit, const Settings *tools,
                      Remarks *remarks);
/* What is added at the start, in words. */
const char *swap_plan_text(Arena *arena, const SwapPlan *swap);
/* With the unit's label in front. */
void remarks_add_obstacle(Arena *arena, Remarks *remarks, const Unit *unit, const char *obstacle);

#endif
