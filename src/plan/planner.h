/* The steps that make a plan, a file for each. */
#ifndef PLAN_PLANNER_H
#define PLAN_PLANNER_H

#include "plan/plan.h"

typedef enum { PICKED_NOTHING, PICKED_CLANG, PICKED_CROSS_GCC } PickedCompiler;

/* What the planners of all units share. */
typedef struct {
    Plan *plan;
    Unit *project;
    Target target;
    Target native;      /* for the tools of a cross build */
    const char *mirror; /* of the system's archive */
} Graph;

/* Plans one unit. */
typedef struct Planner {
    Arena *arena;
    const Facts *facts;
    Graph *graph;
    const struct Planner *parent; /* that asked for this unit; NULL for the project */
    Request request;              /* the user's, or what of it concerns this unit */
    Unit *unit;
    Remarks remarks;
    const Pin *pin; /* NULL: none applies */
    PickedCompiler picked;
    Error *error;
} Planner;

/* plan.c */
void plan_choose(Planner *planner, const char *topic, const char *value, const char *reason);
/* The units, without their costs or what they take of the machine. */
bool plan_graph(Arena *arena, const Request *request, const Facts *facts, Plan *plan, Error *error);
/* For a unit that the planner's own needs, or is followed by. It is planned by plan_unit. */
Planner planner_within(const Planner *parent, const Recipe *recipe, const char *name, Role role);
bool plan_unit(Planner *planner);

/* target.c */
bool plan_target(Planner *planner);
/* The system and the suite of a name such as debian:trixie. False for any other. */
bool system_name_split(Arena *arena, const char *name, const char **system, const char **suite);

/* cross.c */
/* Fills in what follows from the instruction set. False if it is unknown. */
bool target_set_processor(Target *target);

/* libc.c: notes whether the target has musl, and refuses what would mix that with glibc. */
void plan_libc(Planner *planner, Target *target);
/* Sets the compilers, and puts the target's flags before the profile's. */
void plan_cross_settings(Planner *planner);

/* roots.c */
bool plan_prerequisites(Planner *planner);
/* One root and one sysroot with the packages of every unit. */
void plan_roots(Arena *arena, Graph *graph);

/* source.c */
bool plan_source(Planner *planner);
const char *plan_mirror_of(const Graph *graph, const char *given, const System *system);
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
bool plan_products(Planner *planner);
bool plan_product_steps(Planner *planner);
/* Once the variables are known. */
bool plan_prefix(Planner *planner);

/* bundle.c */
/* What the bundling runs with. */
Strings bundle_packages(Arena *arena);
/* Once the prerequisites are known. */
bool plan_bundle(Planner *planner);
/* Whether it will, as soon as the products are known. */
bool plan_bundles(const Planner *planner);

/* libraries.c */
bool plan_libraries(Planner *planner);
/* Those that end up in its result, its libraries' own included. */
Units linked_libraries(Arena *arena, const Unit *unit);

/* companions.c */
bool plan_base(Planner *planner);
bool plan_companions(Planner *planner);

/* given_wheel.c */
bool plan_given_wheel(Planner *planner);

/* command.c */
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
void plan_weigh_ready_wheels(Arena *arena, const Plan *plan, const Settings *tools, Remarks *remarks);

/* estimate.c */
bool plan_estimate(Arena *arena, Plan *plan, Error *error);
/* NULL if no unit has a cost table. */
const Cost *plan_heaviest_job(const Plan *plan);
Duration plan_time_here(const Plan *plan);
Duration plan_time_on_board(const Plan *plan, int slowness);

/* fit.c */
bool plan_fit(Arena *arena, Plan *plan, Error *error);

#endif
