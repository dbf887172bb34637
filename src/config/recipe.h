/* What is known about a project. docs/recipe-reference.md describes the file. */
#ifndef CONFIG_RECIPE_H
#define CONFIG_RECIPE_H

#include "base/version.h"
#include "config/catalog.h"
#include "config/request.h"
#include "config/schema.h"

enum { RECIPE_FORMAT = 5 };

/* From format 4 on, every recipe has it. */
#define CLANG_FEATURE "clang"
#define USUAL_DRIVER "cmake"
#define USUAL_PRESET "default"
/* What --model turns on, and its preset unless another is given. */
#define MODEL_FEATURE "selective"
#define MODEL_PRESET "inference"

/* Each is a program and its arguments. */
typedef LIST(Strings) Steps;

/* The versions of a tool, or of a Python module, that will do. */
typedef struct {
    const char *tool;
    VersionRange versions;
    const char *reason; /* may be NULL */
} Requirement;
typedef LIST(Requirement) Requirements;

/* What the recipe itself, a feature or a rule adds to the build. */
typedef struct {
    Settings variables, environment;
    Strings build_packages, run_packages, python_modules;
    Strings newer_packages;   /* Python modules that the system has only in too old a version */
    Strings libraries;        /* `needs`: recipes of the catalog, which are built first */
    Strings tools;            /* `runs`: likewise, but for the machine that builds */
    Strings dependencies;     /* `sends-along`: recipes of wheels that the board can get nowhere else */
    Strings pip_requirements; /* `requires`: what its wheel needs at run time */
    Strings patches;
    Steps prepare;
    Requirements requirements;
    LIST(Settings) cost_tables; /* each by compiler */
} Additions;

Strings additions_recipes(Arena *arena, const Additions *additions);

/* Holds when all of its parts do. An empty one always holds. */
typedef struct {
    Strings isas, jetpacks, suites;
    const char *compiler, *cpu_has, *cpu_lacks, *sysroot_lacks, *float_abi;
    const char *tree;                                                           /* debian or upstream */
    int cross, wheel, bundled, other_suite, own_libraries, gpu, private_system; /* 1 or 0; -1: either */
    int only_models, helpers;                                                   /* likewise */
    Strings with, without;                                                      /* features */
    Strings undecided; /* features that neither the command line nor the profile names */
    Strings base_with; /* features of what it builds on */
    VersionRange versions;
} Condition;

typedef struct {
    const char *name;
    bool by_default;
    bool is_per_release; /* it is off unless the release's series has a patch for it */
    Condition only;      /* elsewhere it is off, whoever asks for it */
    Strings switches;    /* variables that are set to ON or OFF with it */
    Strings submodules;  /* patterns for those that only features need */
    Additions when_enabled;
} Feature;

typedef struct {
    Condition when;
    Strings enabled, disabled;
} PresetSwitch;

/* The one combination that is meant for some system. */
typedef struct {
    PresetSwitch switches;
    const char *version;
} Pin;

/* A choice of features, by name. */
typedef struct {
    const char *name;
    const char *lacks; /* beside the project's own release */
    LIST(PresetSwitch) switches;
} Preset;

/* What a wheel like this one was measured to take; 0: unknown. */
typedef struct {
    int64_t wheel_kib, import_kib;
    const char *basis;
} ResultSize;

typedef struct {
    Condition when;
    const char *reason;
    bool refuses, warns;
    const char *advisory; /* the reason is a warning, unless a patch mends this; may be NULL */
    bool is_guess;        /* the reason names what the cost tables were not measured for */
    Strings skipped_jobs; /* patterns for rows of the cost tables */
    int64_t cost_percent; /* of the tables' time */
    ResultSize result;
    Steps checks;       /* run before anything else; what a failing one prints stands in the way */
    const char *driver; /* in place of the recipe's; may be NULL */
    Steps package;      /* likewise, unless empty */
    Additions additions;
} Rule;

/* Somebody else's wheel, which may spare the build. */
typedef struct {
    Condition when;
    const char *name;
    const char *supplier; /* may be NULL */
    const char *flaw;     /* why it will not do, whatever the tools */
    Strings has, has_not; /* optional features and companions; of the rest, nothing is known */
    Requirements requirements;
} ReadyWheel;

/* Objects that share a precompiled header. With no `includes`, they get none. */
typedef struct {
    const char *name;
    Strings objects, includes; /* those of its base come first */
    const char *base;          /* the name of a later group that it extends; may be NULL */
} HeaderGroup;
typedef LIST(HeaderGroup) HeaderGroups;

/* NULL if it extends none. */
const HeaderGroup *header_group_base(const HeaderGroups *groups, const HeaderGroup *group);

typedef struct {
    const char *version;
    const char *package, *suite, *component; /* of Debian's source package */
    bool needs_suite;                        /* it builds only against that suite's libraries */
    bool is_default;                         /* no: only for who names it */
    Strings skipped_files;
} Release;

typedef struct {
    const char *archive, *git; /* URLs, with $version in them */
    const char *archives_from; /* earlier versions come through git */
    Strings versions;          /* the newest first */
} Upstream;

typedef struct {
    const char *path;    /* in the recipe's directory */
    const char *feature; /* that it comes with; may be NULL */
    Condition when;
    bool is_optional; /* it only saves time: where it does not fit, its feature is off */
    Strings mends;    /* advisories */
} SeriesPatch;

/* What the folder of one release says. */
typedef struct {
    const char *version;
    const char *sha256; /* of upstream's archive; NULL: unknown */
    LIST(SeriesPatch) patches;
} Series;

/* A product beside the wheel: a .tar.gz. */
typedef struct {
    const char *name;
    Steps package, verify;
} ArchiveProduct;

/* The recipe whose wheel this one is compiled against. */
typedef struct {
    const char *recipe, *module; /* NULL: there is none */
    Settings versions;           /* this recipe's, by that one's X.Y.Z or X.Y */
    Settings signs; /* that one's features, each with a file that shows it in an installed module */
} BuildsOn;

typedef struct {
    const char *name, *directory, *description;
    const char *distribution; /* what its wheel's name starts with; NULL if it makes none */
    Strings stands_for;       /* other packages, whose place its wheel can take */
    const char *driver;       /* the name of its build system */
    Settings instead_of;      /* as a library: Debian's packages, each with the oldest version that will do */
    bool shares_source;       /* it makes only tools, from the source of the recipe that needs it */
    bool chains_libraries;    /* each of its libraries is built with those before it */
    BuildsOn builds_on;
    LIST(Release) releases; /* those that are proven, the newest first */
    Upstream upstream;
    LIST(Series) series;
    /* They apply with fuzz, and are left out of a source other than Debian's that they do not fit. */
    bool has_loose_patches;
    const char *version_file;
    const char *cmake_directory, *build_directory;
    Strings ignored, unused_submodules;
    int64_t disk_kib;
    Additions always;
    LIST(Feature) features;
    LIST(Preset) presets;
    LIST(Pin) pins;
    LIST(Rule) rules; /* its own, then each feature's `rules` and `otherwise` */
    LIST(ReadyWheel) ready_wheels;
    HeaderGroups headers;
    Steps package, verify;
    LIST(ArchiveProduct) archives;
    struct {
        Strings endings;    /* of the files that choose this recipe */
        const char *reader; /* a Python script; may be NULL */
        Steps verify;       /* after the others, with --model */
    } models;
    const char *tuner; /* a Python script; may be NULL */
    Node document;     /* with the files that it includes; `file` is the main one */
} Recipe;

extern const Schema SCHEMA_RECIPE;

bool recipe_load(Arena *arena, const Catalog *catalog, const char *name, Recipe *recipe, Error *error);
/* One of those that `user` names. */
bool recipe_load_named_by(Arena *arena, const Catalog *catalog, const Recipe *user, const char *name,
                          Recipe *recipe, Error *error);

/* NULL if it has none of that name. */
const Feature *recipe_feature(const Recipe *recipe, const char *name);
bool recipe_has_preset(const Recipe *recipe, const char *name);
/* Whether it can meet a requirement: it makes a wheel, and knows where the source is. */
bool recipe_is_offered(const Recipe *recipe);
/* Whether there is a --preset or a --model, and it can follow that. */
bool recipe_takes_preset(const Recipe *recipe, const Request *request);

/* recipe_releases.c: each gives an empty one where the recipe has none. */
const Series *recipe_series(const Recipe *recipe, const char *version);
const SeriesPatch *recipe_series_patch(const Recipe *recipe, const char *path);

#endif
