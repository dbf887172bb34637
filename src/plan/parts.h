/* The steps of plan_make, a file for each. */
#ifndef PLAN_PARTS_H
#define PLAN_PARTS_H

#include "plan/plan.h"

typedef struct {
    Arena *arena;
    const Request *request;
    const Host *host;
    Plan *plan;
    Error *error;
} Planner;

/* board.c */
void plan_board(const Planner *planner);
/* places.c */
bool plan_system(const Planner *planner);

bool plan_layout(const Planner *planner);
/* cross.c */
bool plan_cross(const Planner *planner, const char *suite);
bool plan_has_cross_gcc(const Plan *plan);
/* Sets the compilers, and puts the target's flags before the profile's. */
void plan_cross_settings(const Planner *planner);

/* source.c */
bool plan_source(const Planner *planner);
void plan_refuse_other_suite(const Planner *planner);
void plan_submodules(const Planner *planner);

/* placeholders.c: fills in $source and the like, in the recipe's own text. */
bool plan_expand(const Planner *planner, const char **text);
bool plan_expand_settings(const Planner *planner, Settings *settings);
bool plan_expand_steps(const Planner *planner, Steps from, Steps *to);

/* products.c */
bool plan_products(const Planner *planner);
bool plan_product_steps(const Planner *planner);

/* libraries.c */
void plan_libraries(const Planner *planner);
void plan_drop_replaced_packages(const Planner *planner);

/* base.c */
bool plan_base(const Planner *planner);

/* features.c */
bool plan_features(const Planner *planner);

/* settings.c */
void plan_add(Arena *arena, Additions *to, const Additions *more);
void plan_append_flags(Arena *arena, Settings *environment, const char *name, const char *flags);
bool plan_holds(const Plan *plan, const Host *host, const Condition *condition);
bool plan_settings(const Planner *planner);

#endif
