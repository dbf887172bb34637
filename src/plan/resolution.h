/* What pip has made of an application's requirements, and what it was offered besides the index. */
#ifndef PLAN_RESOLUTION_H
#define PLAN_RESOLUTION_H

#include "base/text.h"

/* For a package's own source. */
#define SOURCE_RECIPE "wheel"

/* A version that a recipe can build for the target. */
typedef struct {
    const char *recipe, *name, *version;
    const char *base; /* the package that it is compiled against; may be NULL */
    Strings stands_for;
    Strings requires, modules; /* as pip takes them: at run time, and for its build */
    bool is_proven, is_default;
    bool is_asked_for; /* by an option that only the recipe can follow */
} Offer;
typedef LIST(Offer) Offers;

typedef enum { WAY_READY, WAY_INSTALLED, WAY_RECIPE, WAY_ARCHIVE, WAY_DIRECTORY, WAY_COUNT } Way;

typedef struct Package {
    const char *id; /* also its unit's name */
    const char *name, *version;
    Way way;
    bool is_wanted; /* by the application, and not only by a build */
    bool is_stored; /* the store has one of this name for the target, though perhaps with another key */
    Strings needs;  /* the ids of those that it imports */

    const char *path, *sha256; /* of a wheel or a source; a directory has no sum */
    const char *subdirectory;  /* may be NULL */
    bool is_listed;            /* by an index, so its version is certain */
    const struct SourceFacts *source;
    const char *recipe;
    bool is_recipes_default;

    Strings built_with; /* ids */
    Strings looked_for; /* the names of its build requirements, whether or not pip has found them */
    bool is_isolated;   /* its build needs none of the system's modules */
    Settings settings, environment;
    int64_t guess_ms; /* of CPU time, by the size of its source */
} Package;

typedef struct {
    LIST(Package) packages; /* each after those that it is built with */
    const char *python;     /* the target's X.Y */
    const char *kept;       /* the file that has all this */
    Strings warnings;
    const char *complaint; /* pip's, if these are only the packages whose builds may settle it; else NULL */
} Resolution;

const char *way_name(Way way);
/* NULL if it has none. */
const Package *resolution_find(const Resolution *resolution, const char *id);

#endif
