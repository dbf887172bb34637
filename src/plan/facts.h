/* All that a plan is made from, read once. */
#ifndef PLAN_FACTS_H
#define PLAN_FACTS_H

#include "config/recipe.h"
#include "config/request.h"
#include "config/system.h"
#include "fetch/git_link.h"
#include "govern/cost/table.h"
#include "machine/distro/root.h"
#include "machine/probe/host.h"
#include "plan/build_system.h"
#include "plan/resolution.h"

/* The system whose archive has the recipes' sources, and whose names they use for packages. */
#define RECIPES_SYSTEM "debian"

/* A file that the plan may turn out to need. Its being broken matters only then. */
typedef struct {
    const char *name;
    const void *value; /* NULL: see `error` */
    const Error *error;
} Loaded;
typedef LIST(Loaded) LoadedFiles;

/* Of a --source that is a path. */
typedef struct SourceFacts {
    bool is_file, is_debians;
    const char *version_text; /* what the recipe's `version-file` holds; may be NULL */
    int reach;                /* see source_reach */
    GitCheckout git;
    Strings project_files; /* the names where the recipe expects the top of the project */
    Strings misfits;       /* the recipe's patches that do not apply to a directory */
} SourceFacts;

/* Of a --system that is a directory. */
typedef struct {
    const char *os, *codename, *float_abi; /* NULL: unknown */
    Strings libraries;                     /* the names in its library directories */
    bool has_musl;                         /* in place of glibc */
    bool has_mutex_abi;                    /* see Port */
} SysrootFacts;

/* Of the Python module that the recipe builds on. */
typedef struct {
    const char *version, *directory; /* NULL: it is not installed */
    Strings features;                /* by the recipe's `signs` */
} ModuleFacts;

/* What the manifest beside a given wheel says of it. */
typedef struct {
    const char *features; /* with commas; NULL: there is no manifest */
    const char *system;   /* that `run_packages` are from; may be NULL */
    Strings run_packages;
    const char *complaint; /* why a manifest that is there was ignored */
} WheelFacts;

typedef struct {
    Host host;
    Settings environment;       /* CC, CXXFLAGS and the like, from armbuild's own */
    const Profile *own_profile; /* that describes this machine; NULL: none does */
    const System *own_system;   /* or the nearest one with its package manager */
    Strings new_enough;         /* installed packages that a library would replace; see facts_has_package */
    SandboxState sandbox;
    Strings mirrors; /* that this machine's apt uses */

    BuildSystems build_systems; /* that a recipe may name */
    const BuildSystem *command; /* of `armbuild run` */

    const Recipe *recipe;
    const Profile *profile; /* of --profile; may be NULL */
    LoadedFiles recipes, systems, cost_tables;
    Arena cost_rows; /* its own, since most are of no use once there is a plan */
    Node package_names;

    SourceFacts source;
    SysrootFacts sysroot;
    ModuleFacts base;
    WheelFacts wheel;
    Resolution resolution; /* of an application; empty until pip has been asked */
} Facts;

/* NULL if it has none of that name. */
const Loaded *loaded_find(const LoadedFiles *files, const char *name);
/* NULL, with the error, if that file could not be loaded. */
const Recipe *facts_recipe(const Facts *facts, const char *name, Error *error);
const System *facts_system(const Facts *facts, const char *name, Error *error);
const CostTable *facts_cost_table(const Facts *facts, const char *path, Error *error);
bool facts_has_package(const Facts *facts, const Setting *package_and_oldest);
/* As `new_enough` has it. */
const char *package_key(Arena *arena, const Setting *package_and_oldest);

#endif
