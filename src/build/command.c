#include "build/build.h"

#include "base/file.h"
#include "base/path.h"
#include "base/units.h"
#include "govern/hook/hook.h"
#include "govern/protocol/wire.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#define WARNING_MARK "armbuild-warning: "

enum { LONGEST_WARNING = 1024 };

static bool goes_into_a_root(const char *name)
{
    return text_ends(name, "_proxy") || text_ends(name, "_PROXY") || text_equal(name, "PIP_INDEX_URL") ||
           text_equal(name, "PIP_EXTRA_INDEX_URL") || text_equal(name, "PIP_TRUSTED_HOST") ||
           text_equal(name, "PIP_TIMEOUT") || text_equal(name, "GLIBC_TUNABLES");
}

/* The host's own tools may need any of the user's variables; a private root gets only a few. */
static Settings inherited_environment(Arena *arena, bool is_private)
{
    Settings inherited = {0};
    for (char **entry = environ; *entry; entry++) {
        const char *equals = strchr(*entry, '=');
        const char *name = equals ? arena_copy(arena, *entry, (size_t)(equals - *entry)) : "";
        bool redirects =
            text_equal(name, "DESTDIR") || text_equal(name, "MAKEFLAGS") || text_equal(name, "LANGUAGE");
        if (equals && (is_private ? goes_into_a_root(name) : !redirects))
            settings_set(arena, &inherited, name, equals + 1);
    }
    return inherited;
}

static Settings private_environment(const Build *build)
{
    Arena *arena = build->arena;
    const char *top = build->unit->paths.root, *modules = build->unit->target->modules.path;
    Settings settings = inherited_environment(arena, true);
    if (*top)
        settings_set(arena, &settings, "PATH", arena_printf(arena, "%s/usr/bin:%s/usr/sbin", top, top));
    if (modules)
        settings_set(arena, &settings, "PYTHONPATH", path_join(arena, modules, ROOT_PYTHON_MODULES));
    if (build->unit->paths.rust)
        settings_set(arena, &settings, "ARMBUILD_RUST_CACHE", build->unit->paths.rust);
    /* The root comes without Python's compiled modules, and must not change. */
    settings_set(arena, &settings, "PYTHONPYCACHEPREFIX", path_join(arena, build->temporary, "pycache"));
    return settings;
}

static Strings complete_environment(const Build *build, Settings settings, const char *first_on_path)
{
    Arena *arena = build->arena;
    const char *path = settings_get(&settings, "PATH");
    path = path ? path : "/usr/bin:/usr/sbin:/bin:/sbin";
    const Setting fixed[] = {
        {"PATH", first_on_path ? arena_printf(arena, "%s:%s", first_on_path, path) : path},
        {"HOME", settings_get(&settings, "HOME") ? settings_get(&settings, "HOME") : build->temporary},
        {"TMPDIR", build->temporary}, /* /tmp is often small, or is RAM */
        {"LC_ALL", "C.UTF-8"},        /* the governor reads the compiler's messages */
        /* Or git would answer for whatever repository the work directory lies in. */
        {"GIT_CEILING_DIRECTORIES", build->unit->paths.work},
        {"NINJA_STATUS", "job "},
        {"CMAKE_BUILD_PARALLEL_LEVEL", "1"}, /* without the hook, a nested build counts as one job */
        /* CMake would skip a file whose time is right to the second, even one that a power cut tore. */
        {"CMAKE_INSTALL_ALWAYS", "1"},
        {"ARMBUILD_JOB", path_join(arena, build->run_directory, LAUNCHER_NAME)},
        {WIRE_DIRECTORY_VARIABLE, build->run_directory},
    };
    for (size_t i = 0; i < COUNT(fixed); i++)
        settings_set(arena, &settings, fixed[i].name, fixed[i].value);
    settings_merge(arena, &settings, &build->unit->settings.environment);
    return settings_words(arena, &settings, "");
}

Strings build_environment(const Build *build, const char *first_on_path)
{
    bool is_private = build->unit->target->tools.path;
    Settings start = is_private ? private_environment(build) : inherited_environment(build->arena, false);
    return complete_environment(build, start, first_on_path);
}

static Command build_command(Arena *arena, const Build *build, const char *directory, Strings argv)
{
    Command command = {
        .argv = argv, .directory = directory, .environment = &build->environment, .errors = build->log};
    return sandbox_command(arena, &build->sandbox, command);
}

char *build_capture(Arena *arena, const Build *build, const char *directory, Strings argv, int *status)
{
    return process_capture(arena, build_command(arena, build, directory, argv), status);
}

void explain_failure(const Build *build, const char *path, off_t offset, Error *error)
{
    SCOPED_STREAM *output = fopen(path, "re");
    const Situation situation = situation_of(build->run->plan, build->unit);
    Diagnosis found = {"", ""};
    if (output)
        found = build->run->diagnose(build->arena, build->unit->paths.shared, &situation, output, offset);
    const char *excerpt = found.excerpt;
    const char *headline = arena_strdup(build->arena, error->message);
    /* A full disk often has no room for the words that say so. */
    int64_t free_kib = disk_holding(build->arena, build->unit->paths.work).free_kib;
    bool blames_the_disk = !*excerpt || strstr(excerpt, "No space left on device");
    bool is_full = free_kib >= 0 && free_kib < (blames_the_disk ? 256 * MIB_IN_KIB : MIB_IN_KIB);
    if (is_full)
        error_set(error, STATUS_STOPPED,
                  "%s: the disk is full; make room, then give the same command to carry on", headline);
    else
        error_set(error, error->status, "%s (the full log is %s)%s%s%s", headline, build->log_path,
                  *excerpt ? ":\n" : "", excerpt, found.cause);
}

SessionSetup build_session(Build *build, Compiling *compiling)
{
    return (SessionSetup){
        .run_directory = build->run_directory,
        .compiler = compiling->family,
        .predictor = &build->predictor,
        .journal = &build->journal,
        .helpers = &compiling->helpers,
        .ccache = &compiling->ccache,
        .hooks_jobs = compiling->hooks_jobs,
        .earlier = build->earlier,
        .listener = build->listener,
        .log = build->log,
        .turn = build->run->turn,
    };
}

bool build_govern(Build *build, Compiling *compiling, JobTable *jobs, Strings argv, GovernorResult *result,
                  Error *error)
{
    SCOPED_ARENA(scratch);
    const SessionSetup setup = build_session(build, compiling);
    /* The build system's own words, which after a dismissal are only a list of waiters that "failed". */
    const char *own_output = path_join(&scratch, build->run_directory, "driver.out");
    SCOPED_FD output = open(own_output, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (output < 0)
        return fail_errno(error, "cannot write %s", own_output);
    Command command = build_command(&scratch, build, jobs->directory, argv);
    command.output = command.errors = output;
    if (!governor_run(build->arena, build->run->governor, &setup, jobs, &command, result, error)) {
        if (result->failed_output)
            explain_failure(build, result->failed_output, 0, error);
        return false;
    }
    if (result->status > 128)
        return fail(error, STATUS_STOPPED, "%s was killed; give the same command to carry on",
                    path_base(argv.items[0]));
    if (result->status == 0)
        return true;
    error_set(error, STATUS_FAILED, "%s failed", path_base(argv.items[0]));
    explain_failure(build, own_output, 0, error);
    return false;
}

bool build_step(Build *build, const char *label, const char *directory, Strings argv, Error *error)
{
    SCOPED_ARENA(scratch);
    SCOPED_JOB_TABLE(jobs);
    /* It goes into the journal, where a record is one line. */
    label = arena_copy(&scratch, label, strcspn(label, "\n"));
    const Job job = {
        .kind = JOB_OTHER,
        .name = arena_printf(&scratch, "%s: %s", build->stage, label),
        .label = label,
        .command = shell_join(&scratch, &argv),
        .header_flags = "",
    };
    if (!job_table_open(&jobs, path_join(&scratch, build->run_directory, "jobs"), directory, error))
        return false;
    JobEntry *entry = job_table_add(&jobs, &job, error);
    if (!entry)
        return false;
    entry->pending = true;
    GovernorResult result;
    const char *launcher = path_join(&scratch, build->run_directory, LAUNCHER_NAME);
    return build_govern(build, &(Compiling){0}, &jobs, STRINGS(&scratch, launcher, entry->id), &result,
                        error);
}

bool build_step_on_host(Build *build, const char *label, const char *directory, Strings argv, Error *error)
{
    Sandbox sandbox = build->sandbox;
    Strings environment = build->environment;
    build->sandbox = (Sandbox){0};
    build->environment = complete_environment(build, inherited_environment(build->arena, false), NULL);
    bool has_worked = build_step(build, label, directory, argv, error);
    build->sandbox = sandbox;
    build->environment = environment;
    return has_worked;
}

/* The rest of what a step prints is only for the log. */
static void pass_on_warnings(const Build *build, off_t start)
{
    SCOPED_ARENA(scratch);
    SCOPED_STREAM *log = fopen(build->log_path, "re");
    Strings warnings = {0};
    char line[LONGEST_WARNING];
    if (!log || fseeko(log, start, SEEK_SET) != 0)
        return;
    while (fgets(line, sizeof line, log))
        if (text_starts(line, WARNING_MARK))
            strings_add_new(&scratch, &warnings,
                            text_printable(&scratch, line + strlen(WARNING_MARK), sizeof line));
    FOR_EACH (warning, &warnings)
        tell_text(&build->listener, EVENT_WARNING, "%s", *warning);
}

static const char *label_of(Arena *arena, const Strings *step)
{
    if (step->count == 1)
        return path_base(step->items[0]);
    if (step->count > 2 && text_equal(path_base(step->items[1]), PYTHON_ENTRY))
        return step->items[2];
    return arena_printf(arena, "%s %s", path_base(step->items[0]), path_base(step->items[1]));
}

bool build_steps(Build *build, const char *directory, const Steps *steps, Error *error)
{
    off_t log_start = lseek(build->log, 0, SEEK_END);
    FOR_EACH (step, steps)
        if (!build_step(build, label_of(build->arena, step), directory, *step, error))
            return false;
    pass_on_warnings(build, log_start);
    return true;
}

bool build_python(Build *build, const char *python, const char *command, Strings arguments, Error *error)
{
    Strings argv = python_command(build->arena, python, build->unit->paths.python_package, command);
    strings_extend(build->arena, &argv, arguments);
    return build_steps(build, build->temporary, &(Steps){.items = &argv, .count = 1}, error);
}
