/* A unit while it is being built: what its stages, its driver and its products work with. */
#ifndef BUILD_BUILD_H
#define BUILD_BUILD_H

#include "base/digest.h"
#include "build/diagnosis.h"
#include "build/records/workdir.h"
#include "build/tally.h"
#include "config/installation.h"
#include "govern/governor/governor.h"
#include "plan/plan.h"

#include <pthread.h>

/* What exists once in a run. The executor owns it. */
typedef struct {
    const Plan *plan;
    const Installation *installation;
    Digest python_package; /* of its files */
    Governor *governor;
    Diagnose *diagnose;
    Tally *tally; /* as in ExecutorSetup */
    /* Held by the one unit that is running armbuild's own code; the others are waiting for their jobs. */
    pthread_mutex_t *turn;
} Run;

typedef struct Build {
    Arena *arena;
    const Run *run;
    const Unit *unit;
    Listener listener; /* writes the log, then tells the user */
    const char *_Atomic stage;
    Workdir workdir;
    Journal journal;
    Predictor predictor;
    CostTable learned; /* by earlier builds; only for a unit without costs */
    int log;
    const char *log_path, *run_directory, *temporary;
    Sandbox sandbox;
    Strings environment;
    /* Found out on the way. */
    const char *toolchain;     /* the compiler's and the libraries' versions */
    const char *source_digest; /* of a source directory or archive */
    const char *compiled;      /* a digest of all that the compile has made; NULL: unknown */
    struct {
        Strings packages, tools;
    } found;                /* that its system has gained; `unit` is then a copy of the plan's */
    Precedent earlier;      /* of the command that is about to run */
    bool is_reused;         /* its package directory has come from the store, checks and all */
    bool takes_no_shortcut; /* see Driver */
    bool lacks_modules;     /* that pip has not been asked for yet */
    bool has_configured;    /* in this run */
    Strings run_packages;   /* what the products need installed */
    Strings run_libraries;  /* those that they need, and that no package has */
    Strings dependencies;   /* what a wheel asks pip for, where those packages may not be enough */
} Build;

#define COMPILED_FACT "compiled"

/* How the governor is to start a command's compiles. */
typedef struct {
    const Compiler *family; /* NULL: unknown */
    Helpers helpers;
    Ccache ccache;
    bool hooks_jobs; /* as in SessionSetup */
} Compiling;

/* build.c */
/* Takes the lock on its work directory. `build_close` is due even if this or `build_begin` fails. */
bool build_open(Arena *arena, const Run *run, const Unit *unit, Listener listener, Build *build,
                Error *error);
/* Puts there all that its commands need, and opens its records. */
bool build_begin(Build *build, Error *error);
void build_close(Build *build);
const char *work_path(const Build *build, const char *name);
/* The names of those that it has copies of. */
bool recipe_files(Arena *arena, const Build *build, Strings *names, Error *error);

/* inputs.c */
void input_stage(const Build *build, Settings *inputs, StageId earlier);
void input_presence(const Build *build, Settings *inputs, const char *name, const char *path);
/* Those of the recipe's files that a step may read without naming them. */
bool input_recipe_files(const Build *build, Settings *inputs, Error *error);
/* The steps' words, and the content of each file of the recipe that they name. */
bool input_steps(const Build *build, Settings *inputs, const char *name, const Steps *steps, Error *error);

/* command.c: commands run in the build's sandbox and environment. */
Strings build_environment(const Build *build, const char *first_on_path);
/* What a short command prints; see process_capture. */
char *build_capture(Arena *arena, const Build *build, const char *directory, Strings argv, int *status);
SessionSetup build_session(Build *build, Compiling *compiling);
/* A failed job's first error is added to the message. */
bool build_govern(Build *build, Compiling *compiling, JobTable *jobs, Strings argv, GovernorResult *result,
                  Error *error);
/* One command, under the governor. */
bool build_step(Build *build, const char *label, const char *directory, Strings argv, Error *error);
/* For apt and mmdebstrap, which are this machine's whatever system the build is in. */
bool build_step_on_host(Build *build, const char *label, const char *directory, Strings argv, Error *error);
bool build_steps(Build *build, const char *directory, const Steps *steps, Error *error);
/* A command of armbuild's own Python, as a step. */
bool build_python(Build *build, const char *python, const char *command, Strings arguments, Error *error);
/* Adds the first error in that file, from `offset` on, and where the log is. */
void explain_failure(const Build *build, const char *path, off_t offset, Error *error);

/* shimmed.c */
/* Runs a command whose compilers and linkers ask the governor through shims. Its output goes to the log. */
bool build_shimmed(Build *build, const char *label, const char *directory, Strings argv,
                   GovernorResult *result, Error *error);
/* The same with any environment and descriptors, and the command's status is not judged. See
 * FRONT_END_OPTION.
 */
bool build_govern_shimmed(Build *build, Command command, const char *copy, GovernorResult *result,
                          Error *error);
/* For the jobs of a table that are builds of their own. */
bool shims_prepare_for_jobs(const Build *build, const Helpers *helpers, Error *error);
/* False if the kernel killed nothing but jobs. Otherwise it adds what it was, and the way out. */
bool explain_victim(const Build *build, const GovernorResult *result, Error *error);

/* roots.c */
/* The system's, with commas between, as apt takes them. NULL on failure. */
const char *build_keyrings(const Build *build, const System *system, Error *error);
/* Makes it, unless the cache has it. */
bool build_ensure_root(Build *build, const Root *root, Error *error);

/* growth.c */
/* As unit_with_packages. True if any is new, and the unit then has to start again from its first stage. */
bool growth_add(Build *build, Strings packages, Strings tools);
/* Those among them that the target's side lacks. */
Strings growth_lacking(const Build *build, const Strings *packages);
/* Those that an earlier run has found. */
void growth_recall(Build *build);
/* Once they are known to exist. */
bool growth_remember(Build *build, Error *error);
/* With the file that a failed build misses, and with a library such as "ffi". NULL if none is known. */
const char *growth_package_for(Build *build, const char *complaint);
const char *growth_package_of_library(Build *build, const char *name);

/* sysroot.c: fills `directory` with a link to the sysroot, bin/emulate and bin/python. */
bool sysroot_link(const Build *build, const char *directory, const char *sysroot, Error *error);
/* Has a Python keep the bytecode of the system at `top` for later builds. */
bool bytecode_share(const Build *build, const char *top, Error *error);
/* Fits the Python in the unit's own such directory for building: its headers, and the hook that this variable
 * names. */
#define EMULATED_HOOK_VARIABLE "ARMBUILD_HOOK"
bool sysroot_fit_python(const Build *build, Error *error);

/* tools.c */
/* Asks the tools for their versions: those in the build's root or, if `inside` is NULL, this machine's. */
Settings tools_of_unit(Arena *arena, const Plan *plan, const Unit *unit, const char *python_package,
                       const Build *inside);
/* An error with every one of them, if there are any. */
bool refuse_for(const Strings *obstacles, Error *error);

/* compiling.c: enlists ccache and those of --helpers that have the same compiler. Either path may be NULL. */
bool compiling_prepare(Build *build, const char *c_compiler, const char *cxx_compiler, Compiling *compiling,
                       Error *error);
Strings jobs_at_low_optimisation(const Build *build);

/* helpers.c */
bool enlist_helpers(Build *build, const char *c_compiler, const char *cxx_compiler, Compiling *compiling,
                    Error *error);

/* models.c */
bool models_copy(const Build *build, Error *error);
/* Of the copies. */
Strings models_digests(Arena *arena, const Unit *unit);
void input_models(const Build *build, Settings *inputs);

/* libraries.c */
/* Leaves in its prefix the libraries that it needs, and nothing else. */
bool libraries_lay(const Build *build, Error *error);
/* Of those, and of their copies. */
Digest libraries_digest(const Build *build);
/* Runs the steps, and puts what they add to the prefix into the package directory. */
bool library_install(Build *build, const Steps *steps, Error *error);
/* Whether it works only while its own work directory is there. */
bool library_is_bound(const Unit *unit);
/* Lets those into the sandbox. */
void libraries_show_bound(Build *build);

/* modules.c */
typedef struct {
    const char *path, *digest;
} Wheel;
typedef LIST(Wheel) Wheels;
Wheel wheel_at(Arena *arena, const char *path);
/* Without a path if it has none yet. */
Wheel package_wheel(const Build *build, const Package *package);
/* The system's packages that it needs, other than Python's. */
Strings libraries_of_wheel(Arena *arena, const char *wheel);
const char *laid_path(const Build *build, const char *name);
/* The version `python`, `purpose` and `place` are as lay_wheels.py takes them. */
bool wheels_lay(Build *build, const Wheels *wheels, const char *python, const char *purpose,
                const char *place, Error *error);
/* Those that pip has found for the unit's build. */
bool modules_lay(Build *build, Error *error);
const char *modules_digest(const Build *build);

/* base.c: the wheel that it is compiled against, copied and unpacked. */
bool take_base(Build *build, Error *error);
/* That copy; NULL if the build has none. */
const char *base_wheel(const Build *build);
/* The paths of those with that ending, sorted. */
Strings files_ending_in(Arena *arena, const char *directory, const char *ending);
/* NULL if there is none. */
const char *wheel_in(Arena *arena, const char *directory);

/* patches.c */
Steps patch_steps(const Build *build);
bool apply_patches(Build *build, const char *directory, Error *error);
/* Without those that did not fit the source. */
Strings applied_patches(const Build *build);
Strings applied_features(const Build *build);

#endif
