/* One recipe, built once for one target. */
#ifndef PLAN_UNIT_H
#define PLAN_UNIT_H

#include "config/installation.h"
#include "config/recipe.h"
#include "fetch/git_link.h"
#include "govern/compiler/compiler.h"
#include "govern/cost/table.h"
#include "plan/build_system.h"
#include "plan/resolution.h"
#include "plan/target.h"

typedef enum {
    STAGE_SYSTEM,
    STAGE_FETCH,
    STAGE_PREPARE,
    STAGE_CONFIGURE,
    STAGE_COMPILE,
    STAGE_PACKAGE,
    STAGE_VERIFY,
    STAGE_COUNT
} StageId;

/* In a work directory. */
#define UNITS_DIRECTORY "with" /* in the first goal's: holds a work directory for each other unit */
#define SENT_ALONG_DIRECTORY "sent-along" /* the wheels of the units that are built for the board's pip */
#define LAID_DIRECTORY "laid"             /* wheels, as they lie in a venv */
#define LIBRARIES_DIRECTORY "libraries"
#define LICENCES_DIRECTORY "share/armbuild-licences" /* in that, with a folder for each library */
#define MODEL_NAME "model"                           /* the copy of --model */
#define MODELS_DIRECTORY "models"                    /* the copies, if there are several */
#define AROUND_DIRECTORY "around"                    /* holds the source, if that reaches out of its folder */

typedef struct {
    const char *work, *out, *cache;
    const char *prefix; /* where a tree will live, which is then staged under `out`; NULL: in `out` itself */
    const char *ccache; /* for a private root, which does not see the user's own; otherwise NULL */
    const char *rust;   /* likewise, for crates and for a std that has been built */
    const char *bytecode; /* likewise, for the system's Python modules, which a root has only as sources */
    const char *source, *project, *build,
        *package;                  /* in the work directory; `project` is the top of the project */
    const char *base;              /* the directory of the module that it builds on; NULL without one */
    const char *modules;           /* that pip has found for its build; NULL if it gets none that way */
    const char *libraries, *tools; /* its own copies of what it needs, and of the tools among that */
    const char *cross;             /* for a cross build: a link to the sysroot, and the target's Python */
    const char *root;            /* goes before the paths of the compilers' system: "" unless that is moved */
    const char *native_python;   /* runs where the compilers do */
    const char *python;          /* the one that the wheel is for; in a cross build it is emulated */
    const char *recipe, *shared; /* copies of the recipe's files and of the shared scripts */
    const char *python_package;  /* a copy of armbuild's own, within `shared` */
    Strings models;              /* a copy of each --model */
    Settings model_files;        /* those and their parts: each copy, and what it is of */
    const char *learned;         /* see govern/cost/learned.h */
} Layout;

typedef enum { SOURCE_PACKAGE, SOURCE_DIRECTORY, SOURCE_FILE, SOURCE_URL, SOURCE_GIT } SourceKind;

typedef struct {
    SourceKind kind;
    const char *version;    /* NULL: unknown */
    const char *location;   /* a path or a URL; NULL for a system's source package */
    const Release *release; /* that package, */
    const System *system;   /* and whose it is */
    const char *reference;  /* a tag, branch or commit; NULL: the repository's default */
    const char *sha256;
    const char *mirrored, *mirror; /* see url_mirror; for a package, the mirror of the system's archive */
    const char *own_mirror; /* one that this machine's apt seems to use for that archive; may be NULL */
    Strings skipped_submodules;
    int reach;              /* of a directory: how many folders above it the project uses */
    GitCheckout git;        /* that a directory is in */
    bool is_debians;        /* so its third-party code has to come from the system */
    bool is_on_other_suite; /* than the one that it needs */
} Source;

typedef struct {
    const Preset *preset; /* NULL: the recipe has none */
    Strings enabled;
    const char *listed; /* for $features */
    bool builds_only_installed;
    HeaderGroups headers; /* to precompile */
} Features;

typedef enum {
    PRODUCT_TREE,
    PRODUCT_LIBRARY,
    PRODUCT_WHEEL,
    PRODUCT_ARCHIVE,
    PRODUCT_GIVEN_WHEEL
} ProductKind;

/* A kind of product, with the recipe's steps for it. */
typedef struct {
    ProductKind kind;
    Strings names; /* as --product has them */
    Steps package, verify;
    bool is_portable; /* it lies whole in the package directory, and can be used from any other */
} Deliverable;

/* What it needs installed. */
typedef struct {
    Strings programs, packages; /* on the host */
    Strings in_root, in_sysroot;
    bool asks_python;        /* for its version and its modules */
    bool has_targets_python; /* in the sysroot, with the build's modules */
    Strings asked;           /* by --packages; each is also in one of those */
    Strings watched;         /* an upgrade of one of these has everything compiled again */
} Prerequisites;

/* What a recipe such as torchvision is compiled against. */
typedef struct {
    const char *version;     /* NULL: it builds on nothing */
    const struct Unit *unit; /* that makes the wheel; NULL: it is installed already */
} Base;

/* How the build differs from the one that its cost tables were measured on. */
typedef struct {
    Strings skipped_jobs; /* patterns */
    int64_t percent;      /* of the time */
    Strings guesses;      /* the differences that nobody has measured */
} CostBasis;

typedef LIST(const struct Unit *) Units;

typedef enum {
    NEED_LINKS,   /* it is built against that, which is for the same target */
    NEED_RUNS,    /* its build runs that, which is for this machine */
    NEED_MODULE,  /* its build imports that wheel */
    NEED_IMPORTS, /* only its result needs that, so neither waits for the other */
} NeedKind;

typedef struct {
    NeedKind kind;
    const struct Unit *unit;
} Need;

typedef struct Unit {
    const char *name;
    const char *label;      /* goes before what is said of it; NULL for the first goal */
    const Package *package; /* of an application, that it builds; may be NULL */
    LIST(Need) needs;
    Strings replaced; /* the packages that its libraries stand in for */
    Base base;
    bool stages[STAGE_COUNT]; /* those that this run takes it through */

    const Recipe *recipe;
    const BuildSystem *build_system;
    const Target *target;
    Source source;
    Layout paths;
    const Compiler *compiler;
    bool uses_ccache;
    Features features;
    Additions settings;
    Strings mended; /* advisories, by its patches */
    Prerequisites prerequisites;
    LIST(Deliverable) products;
    LIST(ReadyWheel) ready_wheels; /* that may spare the build */
    struct {
        Settings variables;
        const char *version;
    } given;             /* by --set and --version */
    const char *only;    /* --target */
    const char *helpers; /* --helpers */
    Steps checks;        /* for preflight */
    CostTable costs;
    CostBasis cost_basis;
    ResultSize result;
    int64_t disk_kib;
} Unit;

/* Not one that a recipe names, whose author has said what its build needs. */
bool source_is_users(const Source *source);
/* Its wheel is imported later, with the application's others, and nobody has a use for the rest of its work.
 */
bool unit_is_from_sdist(const Unit *unit);
const char *stage_name(StageId stage);
/* What --until takes. */
Strings stage_names(Arena *arena);
Strings unit_names(Arena *arena, const Units *units);
/* Those that have to be finished before it starts. */
Units unit_awaited(Arena *arena, const Unit *unit);
/* All the libraries and tools that its build sees, each after those that it needs. */
Units unit_libraries(Arena *arena, const Unit *unit);
/* Those among them that end up in its result. */
Units unit_linked_libraries(Arena *arena, const Unit *unit);
bool unit_has_libraries(const Unit *unit);

/* A copy whose private system has them too: `packages` as by --packages, and `tools` only where the compilers
 * run. */
const Unit *unit_with_packages(Arena *arena, const Unit *unit, Strings packages, Strings tools);

/* What to say of a patch that it needs, and that does not apply. */
const char *unit_misfit_complaint(Arena *arena, const Unit *unit, const char *path);

/* NULL if it makes none of that kind. */
const Deliverable *unit_product(const Unit *unit, ProductKind kind);
/* What the scripts that read ELF files are told: the machine, the float ABI, the sysroot and the page size.
 */
Strings unit_elf_target(Arena *arena, const Unit *unit);
/* The one that has the modules of armbuild's own scripts, whatever --python says. */
const char *unit_system_python(Arena *arena, const Unit *unit);

#endif
