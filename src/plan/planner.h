/* Planning is one function from a goal to a unit, which calls itself for what the goal needs. Its steps have
 * a file each. */
#ifndef PLAN_PLANNER_H
#define PLAN_PLANNER_H

#include "plan/plan.h"

/* What is asked of a recipe. */
typedef struct Goal {
    const Recipe *recipe;
    const char *name;
    const char *suffix; /* of its name, and of its libraries' */
    ProductKind kind;
    const Target *target;
    Request options; /* those that concern it */
    Strings
        misfits; /* patches that do not apply to a directory; any other source is tried when it is unpacked */
    StageId end; /* the first stage that this run leaves out */
    const Unit *after;  /* a library that it is built with, though its recipe does not say so; may be NULL */
    const Unit *leader; /* whose features it has, as far as both recipes know them; may be NULL */
    const Package *package;      /* may be NULL */
    const SourceFacts *source;   /* of the `source` among its options */
    const struct Planner *asker; /* NULL: the command line names it first */
} Goal;

typedef enum { PICKED_NOTHING, PICKED_CLANG, PICKED_CROSS_GCC } PickedCompiler;

/* A unit in the making. */
typedef struct Planner {
    Arena *arena;
    const Facts *facts;
    const Goal *goal;
    Plan *plan; /* gains each unit once that is whole */
    Error *error;

    Unit *unit;
    Target *target;     /* the unit's own copy, which gets its roots */
    Request request;    /* the goal's options, and what follows from them */
    const char *mirror; /* of the system's archive */
    Remarks remarks;
    const Pin *pin; /* NULL: none applies */
    PickedCompiler picked;
} Planner;

/* How code is made for a target: native.c or cross.c. */
typedef struct Method {
    bool (*complete_target)(Planner *planner, Target *target);
    /* Where none is given. `is_preferred`: the recipe and the options want Clang; `is_declined`: --disable
     * clang. */
    void (*pick_compiler)(Planner *planner, bool is_preferred, bool is_declined);
    const char *(*python)(Arena *arena, const Layout *paths);
    /* Before the profile's flags. */
    void (*add_settings)(Planner *planner);
    void (*add_prerequisites)(Planner *planner, Prerequisites *needed);
} Method;

extern const Method METHOD_NATIVE, METHOD_CROSS;

/* plan.c: the units, without their costs or what they take of the machine. */
bool plan_graph(Arena *arena, const Request *request, const Facts *facts, Plan *plan, Error *error);

/* goal.c */
void plan_choose(Planner *planner, const char *topic, const char *value, const char *reason);
/* `planner` needs only its arena, facts, plan and error. Leaves the unit in it. */
bool plan_goal(Planner *planner, const Goal *goal);
/* For what the planner's unit needs, or is built beside. */
Goal goal_within(const Planner *asker, const Recipe *recipe, ProductKind kind, const char *suffix);
Goal goal_named(const Planner *asker, const Recipe *recipe, ProductKind kind, const char *name,
                const Unit *leader);
/* Each is planned once. NULL on failure. */
const Unit *unit_for(const Goal *goal);

/* target.c */
const Target *plan_target(Planner *planner);
/* The system and the suite of a name such as debian:trixie. False for any other. */
bool system_name_split(Arena *arena, const char *name, const char **system, const char **suite);
void plan_check_port(Planner *planner, const Target *target, const Port *port);

/* processor.c */
typedef struct {
    const char *isa, *machine, *emulator, *plainest_cpu, *plainest_flag;
    const char *triplet, *musl_triplet; /* for 32-bit ARM, with soft float */
} Processor;
/* NULL if it is unknown. */
const Processor *processor_of(const char *isa);

/* roots.c */
bool plan_prerequisites(Planner *planner);
/* With its own packages and those of its needs, and no other unit's. */
bool plan_roots(Planner *planner);
void plan_add_programs(Planner *planner, Strings programs);

/* source.c */
bool plan_source(Planner *planner);
const char *plan_mirror_of(const Target *target, const char *given, const System *system);
void plan_refuse_other_suite(Planner *planner);
bool plan_submodules(Planner *planner);
bool plan_check_project_file(Planner *planner);

/* layout.c */
bool plan_layout(Planner *planner);

/* placeholders.c: fills in $source and the like, in the recipe's own text. */
bool plan_expand(const Planner *planner, const char **text);
bool plan_expand_settings(const Planner *planner, Settings *settings);
/* Adds them to `to`. */
bool plan_expand_steps(const Planner *planner, const Steps *from, Steps *to);

/* products.c */
/* The kind that a recipe makes when it is asked for by name. */
ProductKind product_of_recipe(const Recipe *recipe);
bool plan_products(Planner *planner);
bool plan_product_steps(Planner *planner);
/* Once the variables are known. */
bool plan_product_places(Planner *planner);

/* bundle.c: the libraries that a wheel carries. */
/* If the unit makes a wheel. */
bool plan_bundles(const Planner *planner);
bool plan_bundle(Planner *planner, Deliverable *wheel);

/* needs.c */
bool plan_build_needs(Planner *planner);
bool plan_run_time_needs(Planner *planner);
/* The wheel of a recipe that `key` names beside the planner's own. NULL on failure. */
const Unit *plan_wheel_beside(Planner *planner, const char *name, const char *key, const char *out,
                              const char *reason);

/* base.c */
bool plan_base(Planner *planner);
/* Of a recipe's `versions`, the one that goes with its base's. NULL if there is none. */
const char *base_matching_version(Arena *arena, const Settings *versions, const char *theirs);

/* application.c */
bool plan_application(Planner *planner);
bool plan_packages(const Planner *first);
/* Those that pip has found for a package's build. */
bool plan_modules(Planner *planner);

/* given_wheel.c and command.c: in place of a recipe's steps. */
bool plan_given_wheel(Planner *planner);
bool plan_command(Planner *planner);

/* features.c */
bool plan_features(Planner *planner);

/* series.c */
/* False if it lacks its patch for this release, or that only saves time and does not fit. */
bool plan_series_allows(Planner *planner, const Feature *feature);
/* After the rules, whose patches it checks too. */
void plan_series(Planner *planner);

/* condition.c */
bool plan_holds(const Planner *planner, const Condition *condition);
/* Whether the command line or the profile turns it on or off. */
bool feature_is_named(const Request *request, const Target *target, const char *name);

/* settings.c */
void plan_add(Arena *arena, Additions *to, const Additions *more);
void plan_append_flags(Arena *arena, Settings *environment, const char *name, const char *flags);
void plan_append_compiler_flags(Arena *arena, Settings *environment, const char *flags);
bool plan_settings(Planner *planner);

/* remarks.c */
bool plan_remarks(Planner *planner);

/* requirements.c */
/* One for each tool: the last, which in a recipe is the strictest. */
Requirements requirements_unmet(Arena *arena, const Requirements *requirements, const Settings *tools);
const char *requirement_complaint(Arena *arena, const Requirement *requirement, const Settings *tools);

/* ready_wheels.c */
bool plan_ready_wheels(Planner *planner);
void plan_weigh_ready_wheels(Arena *arena, const Plan *plan, const Unit *unit, const Settings *tools,
                             Remarks *remarks);

/* estimate.c */
bool plan_estimate(Arena *arena, Plan *plan, Error *error);
/* NULL if no unit has a cost table. */
const Cost *plan_heaviest_job(const Plan *plan);
Duration plan_time_here(const Plan *plan);
Duration plan_time_on_board(const Plan *plan, int slowness);

/* fit.c */
bool plan_fit(Arena *arena, Plan *plan, Error *error);

#endif
