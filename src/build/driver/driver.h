/* A driver is what knows a build system: a file for each, and a line in driver.c. */
#ifndef BUILD_DRIVER_DRIVER_H
#define BUILD_DRIVER_DRIVER_H

#include "build/build.h"

typedef struct {
    BuildSystem system; /* first, so that a unit's leads here */

    /* In the build directory; NULL if it has none. */
    const char *install_list; /* of the installed files, one a line */
    const char *scratch;      /* what each compile makes afresh, so that no checkpoint needs it */
    const char *ninja_logs;   /* the directory with Ninja's record of what is up to date */

    /* See Stage. */
    void (*configure_inputs)(const Build *build, Settings *inputs);
    bool (*configure)(Build *build, Error *error);
    /* A file that it read or wrote then, and that has changed since; NULL if none has. May be NULL. */
    const char *(*changed_file)(const Build *build);
    /* The variables that were set to ON, and that the project has turned off. May be NULL. */
    Strings (*turned_off)(const Build *build);
    /* May set the build's `compiled`. */
    bool (*compile)(Build *build, GovernorResult *result, Error *error);
    /* Sets `job` to one that a compile would run now, if there is any. May be NULL. */
    bool (*next_job)(Build *build, const char **job, Error *error);
    /* Whether a compile may read what no stage records, and so has to run every time. May be NULL. */
    bool (*reads_unknown_inputs)(const Build *build);
    /* "GNU 14.2.0" or "Clang 19.1.7", as it was seen through any wrapper. */
    const char *(*compiler_used)(const Build *build);
    /*
     * Adds to the build's `run_packages` and `dependencies` what the project itself says that the packed
     * wheel needs. NULL: the recipe says that.
     */
    bool (*find_dependencies)(Build *build, Error *error);
    /* Whether a failure may come of that, so that it is worth a try with `takes_no_shortcut`. May be NULL. */
    bool (*has_taken_a_shortcut)(const Build *build);
} Driver;

/* For `armbuild run`, and no recipe can name it. It only compiles. */
extern const Driver DRIVER_COMMAND;
extern const Driver DRIVER_CMAKE, DRIVER_PEP517;

/* Of those that a recipe may name. */
BuildSystems drivers_build_systems(Arena *arena);
const Driver *driver_of(const Unit *unit);

#endif
