/* What is known about a project. docs/recipes.md describes the file. */
#ifndef CONFIG_RECIPE_H
#define CONFIG_RECIPE_H

#include "config/catalog.h"
#include "config/node.h"

enum { RECIPE_FORMAT = 1 };

/* Each is a program and its arguments. */
typedef LIST(Strings) Steps;

/* What the recipe itself, a feature or a rule adds to the build. */
typedef struct {
    Settings variables, environment;
    Strings build_packages, run_packages;
} Additions;

typedef struct {
    const char *name;
    bool by_default;
    Strings switches; /* variables that are set to ON or OFF with it */
    Additions when_enabled;
} Feature;

/* Applies when all of its conditions hold. An empty one always holds. */
typedef struct {
    Strings isas;
    const char *compiler, *cpu_lacks, *feature;
    const char *reason;
    Additions additions;
} Rule;

/* Objects that share a precompiled header. With no `includes`, they get none. */
typedef struct {
    const char *name;
    Strings objects, includes;
} HeaderGroup;
typedef LIST(HeaderGroup) HeaderGroups;

typedef struct {
    const char *version;
    const char *package, *suite; /* of Debian's source package */
    bool needs_suite;            /* it builds only against that suite's libraries */
    Strings skipped_files;
} Release;

typedef struct {
    const char *name, *directory, *description;
    bool makes_wheel;
    LIST(Release) releases; /* the default first */
    const char *cmake_directory, *build_directory;
    Strings ignored, patches;
    int64_t disk_kib;
    Additions always;
    LIST(Feature) features;
    LIST(Rule) rules;
    HeaderGroups headers;
    Steps prepare, package, verify;
    Settings cost_tables; /* by compiler */
    Node document;
} Recipe;

bool recipe_load(Arena *arena, const Catalog *catalog, const char *name, Recipe *recipe, Error *error);

#endif
