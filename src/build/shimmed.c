/* Commands that start their own compilers, which then ask the governor through shims. */
#include "build/build.h"

#include "base/path.h"
#include "base/units.h"
#include "govern/hook/hook.h"
#include "govern/protocol/shim_setup.h"
#include "govern/protocol/wire.h"
#include "machine/probe/memory.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

/* Not all that a front end starts is a compiler, and nothing holds the rest back. */
enum { ROOM_FOR_EACH_KIB = 128 * 1024, MOST_FOR_EACH_CORE = 4 };

/* How many jobs a front end may start at once. Beyond those that run, they give the governor a choice. */
static int width(const Build *build, const Helpers *helpers)
{
    const Resources *here = &build->run->plan->here;
    int remote = governor_window(0, helpers) - GOVERNOR_WINDOW;
    int wanted = here->jobs == 1 ? 1 : MIN(here->jobs * MOST_FOR_EACH_CORE, here->jobs + GOVERNOR_WINDOW);
    return (int)MIN(wanted, MAX(2, here->budget_kib / ROOM_FOR_EACH_KIB)) + remote;
}

bool shims_prepare_for_jobs(const Build *build, const Helpers *helpers, Error *error)
{
    /* A nested build stays where it is, and so carries on without ccache. */
    const ShimSetup setup = {build->unit->paths.build, build->temporary, "", width(build, helpers)};
    return shim_setup_write(build->run_directory, &setup, error);
}

static const char *variable(const Strings *environment, const char *name_and_equals)
{
    FOR_EACH (entry, environment)
        if (text_starts(*entry, name_and_equals))
            return text_after(*entry, name_and_equals);
    return NULL;
}

/* As a shim names it. NULL if there is none. */
static const char *compiler_path(const Build *build, const char *command)
{
    Strings words = text_split(build->arena, command, " \t");
    FOR_EACH (word, &words) {
        if (!is_a_compilers_name(path_base(*word)))
            continue;
        Strings question = STRINGS(build->arena, "sh", "-c", "command -v \"$0\"", *word);
        char *path = build_capture(build->arena, build, NULL, question, NULL);
        return path ? text_trim(path) : NULL;
    }
    return NULL;
}

/* A project may call cc by its family's name. */
static void add_other_name(const Build *build, Helpers *helpers, const char *known, const char *name)
{
    const char *other = compiler_path(build, name), *remote = settings_get(&helpers->compilers, known);
    if (!other || !remote)
        return;
    Strings question = STRINGS(build->arena, "test", known, "-ef", other);
    if (build_capture(build->arena, build, NULL, question, NULL))
        settings_set(build->arena, &helpers->compilers, other, remote);
}

static bool find_helpers(Build *build, const Strings *environment, Compiling *compiling, Error *error)
{
    const char *c = variable(environment, "CC="), *cxx = variable(environment, "CXX=");
    c = compiler_path(build, c ? c : "cc");
    cxx = compiler_path(build, cxx ? cxx : "c++");
    const char *version =
        c ? build_capture(build->arena, build, NULL, STRINGS(build->arena, c, "--version"), NULL) : NULL;
    compiling->family = version ? compiler_that_printed(version) : NULL;
    if (!enlist_helpers(build, c, cxx, compiling, error))
        return false;
    if (compiling->family)
        add_other_name(build, &compiling->helpers, c, compiling->family->c_program);
    if (compiling->family && cxx)
        add_other_name(build, &compiling->helpers, cxx, compiling->family->cxx_program);
    return true;
}

bool build_govern_shimmed(Build *build, Command command, const char *copy, GovernorResult *result,
                          Error *error)
{
    Arena *arena = build->arena;
    Compiling compiling = {0};
    if (build->unit->helpers && !find_helpers(build, command.environment, &compiling, error))
        return false;
    bool uses_ccache = build->unit->uses_ccache && !variable(command.environment, "CCACHE_DISABLE=");
    const char *temporary = variable(command.environment, "TMPDIR=");
    const ShimSetup shims = {
        .top = path_resolve(arena, command.directory ? command.directory : "."),
        .temporary = path_resolve(arena, temporary && *temporary ? temporary : P_tmpdir),
        .ccache = uses_ccache ? work_path(build, "ccache") : "",
        .width = width(build, &compiling.helpers),
    };
    if (!shim_setup_write(build->run_directory, &shims, error))
        return false;
    Strings argv =
        STRINGS(arena, path_join(arena, build->run_directory, LAUNCHER_NAME), FRONT_END_OPTION, copy);
    strings_extend(arena, &argv, command.argv);
    command.argv = argv;
    command = sandbox_command(arena, &build->sandbox, command);
    SessionSetup setup = build_session(build, &compiling);
    setup.is_told_to_stop = true;
    JobTable none = {.directory = build->unit->paths.work};
    return governor_run(arena, build->run->governor, &setup, &none, &command, result, error);
}

bool explain_victim(const Build *build, const GovernorResult *result, Error *error)
{
    Arena *arena = build->arena;
    const Resources *here = &build->run->plan->here;
    const Largest *victim = &result->victim;
    if (!victim->kib)
        return false;
    const char *way_out = memory_way_out(arena, 2 * MAX(victim->kib, here->budget_kib), here->budget_kib,
                                         here->cap_kib == here->budget_kib ? here->cap_kib : 0);
    error_set(
        error, error->status,
        "%s: %s was killed for lack of memory, when it had at least %s (the full log is %s).\n"
        "It is no compiler, so armbuild can neither hold it back nor start it again. To carry on, leave out "
        "any -j, or %s",
        arena_strdup(arena, error->message), text_printable(arena, victim->name, sizeof victim->name),
        size_text(victim->kib).text, build->log_path, way_out);
    return true;
}

bool build_shimmed(Build *build, const char *label, const char *directory, Strings argv,
                   GovernorResult *result, Error *error)
{
    Strings serial = STRINGS(build->arena, "CMAKE_BUILD_PARALLEL_LEVEL=1");
    Strings environment = strings_without(build->arena, &build->environment, &serial);
    /* As under pip, that is how to ask for a -j. */
    if (getenv("MAKEFLAGS") && !variable(&environment, "MAKEFLAGS="))
        PUSH(build->arena, &environment, arena_printf(build->arena, "MAKEFLAGS=%s", getenv("MAKEFLAGS")));
    if (build->unit->target->emulator)
        PUSH(build->arena, &environment,
             arena_printf(build->arena, EMULATED_HOOK_VARIABLE "=%s/" HOOK_NAME, build->run_directory));
    const Command command = {
        .argv = argv,
        .directory = directory,
        .environment = &environment,
        .output = build->log,
        .errors = build->log,
    };
    off_t log_start = lseek(build->log, 0, SEEK_END);
    if (!build_govern_shimmed(build, command, "", result, error))
        return false;
    if (result->status == 0)
        return true;
    int signal_number = result->status - 128;
    bool has_crashed = signal_number == SIGSEGV || signal_number == SIGILL || signal_number == SIGBUS ||
                       signal_number == SIGABRT;
    bool was_killed = signal_number > 0 && !has_crashed;
    error_set(error, was_killed ? STATUS_STOPPED : STATUS_FAILED, "%s failed", label);
    if (explain_victim(build, result, error))
        return false;
    if (was_killed)
        return fail(error, STATUS_STOPPED, "%s was killed; give the same command to carry on", label);
    explain_failure(build, build->log_path, log_start, error);
    return false;
}
