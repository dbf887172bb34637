/* What the plan has to know of a build system. Each driver brings its own. */
#ifndef PLAN_BUILD_SYSTEM_H
#define PLAN_BUILD_SYSTEM_H

#include "config/recipe.h"

typedef struct {
    const char *name, *title;
    /* These two end with NULL. */
    const char *const *project_files; /* every project has one of them at its top */
    const char *const *programs;      /* that it runs */
    const char *flag_variables;       /* a pattern for those that it pastes into shell commands */
    const char *prefix_variable;      /* says where a tree is installed; NULL: it makes only wheels */
    const char *list_separator; /* joins the values of a name that --set repeats; NULL: the last counts */
    bool has_targets;           /* for --target */
    bool builds_in_a_copy;      /* of the source, which it keeps in the build directory */

    /* These are pure. Each is NULL if it has nothing to add. */
    /* What it needs whatever the recipe. */
    void (*plan_needs)(Arena *arena, Additions *settings);
    /* Where one of its variables has it ignore the environment's flags, such as the board's, puts those in.
     */
    void (*plan_flags)(Arena *arena, Additions *settings);
    /* Has it build a static library that installs into `prefix`. */
    void (*plan_library)(Arena *arena, Settings *variables, const char *prefix);
    /* Has it look for libraries there. */
    void (*plan_search)(Arena *arena, Additions *settings, const char *prefix, bool is_beside_a_sysroot);
    /* Keeps a native build from finding headers and libraries outside `root`. */
    void (*plan_confined)(Arena *arena, Settings *variables, const char *root);
    void (*plan_cross)(Arena *arena, Settings *variables, const char *scripts);
} BuildSystem;
typedef LIST(const BuildSystem *) BuildSystems;

/* By a name from the recipe's text. NULL if that is unknown. */
const BuildSystem *build_system_named(Arena *arena, const BuildSystems *all, const Recipe *recipe,
                                      const char *name, Error *error);
/* Whether a directory with those names in it is the top of a project. */
bool build_system_sees_project(const BuildSystem *system, const Strings *names);
/* For a message. */
const char *build_system_project_files(Arena *arena, const BuildSystem *system);

#endif
