/* The operating system that the build runs in. */
#include "stage/stage.h"

#include "base/file.h"
#include "base/path.h"
#include "base/stop.h"
#include "base/units.h"

#include <poll.h>
#include <signal.h>
#include <unistd.h>

/* Outside the governor, because it may need sudo's terminal, and a rescue has nothing to offer it. */
static bool await_bootstrap(const Build *build, pid_t pid, int *status, Error *error)
{
    int64_t started_ms = monotonic_ms();
    while (!process_reap(pid, status)) {
        if (!stop_check(error)) {
            if (kill(pid, SIGKILL) == 0)
                process_wait(pid);
            return false;
        }
        tell_activity(&build->listener, "mmdebstrap", -1, started_ms);
        poll(NULL, 0, 500);
    }
    return stop_check(error);
}

bool build_ensure_root(Build *build, RootSpec spec, Error *error)
{
    Arena *arena = build->arena;
    const char *path = root_path(arena, build->plan->paths.cache, spec);
    if (directory_exists(path))
        return true;
    if (!directory_make(path_parent(arena, path), error))
        return false;
    Command command = root_bootstrap_command(
        arena, path_join(arena, build->plan->paths.shared, "bootstrap-root.sh"), path, spec);
    tell_text(&build->listener, EVENT_NOTE, "setting up a %s Debian %s in %s%s",
              spec.architecture ? "sysroot of" : "private", spec.suite, path,
              command.uses_terminal ? "; that needs root, so sudo may ask for your password" : "");
    command.output = command.errors = build->log;
    off_t log_start = lseek(build->log, 0, SEEK_END);
    pid_t pid;
    int status;
    if (!process_start(&command, &pid, error) || !await_bootstrap(build, pid, &status, error))
        return false;
    if (status == 0)
        return true;
    error_set(error, STATUS_UNABLE, "Debian %s could not be set up", spec.suite);
    explain_failure(build, build->log_path, log_start, error);
    return false;
}

static RootSpec build_root(const Build *build)
{
    const Plan *plan = build->plan;
    RootSpec spec = {plan->root_suite, plan->mirror,
                     STRINGS(build->arena, "g++", "cmake", "ninja-build", "dpkg-dev", "patch"), NULL};
    FOR_EACH (package, &plan->settings.build_packages)
        strings_add_new(build->arena, &spec.packages, *package);
    if (plan->request.given_wheel)
        strings_add_new(build->arena, &spec.packages, "python3-pyelftools");
    if (plan->uses_ccache)
        PUSH(build->arena, &spec.packages, "ccache");
    Strings cross_tools =
        plan->picks_cross_gcc
            ? STRINGS(build->arena, arena_printf(build->arena, "g++-%s", plan->cross.triplet))
            : STRINGS(build->arena, "clang", "lld");
    strings_extend(build->arena, &cross_tools,
                   STRINGS(build->arena, "qemu-user", "pkgconf", "python3-pyelftools"));
    for (size_t i = 0; plan->is_cross && i < cross_tools.count; i++)
        strings_add_new(build->arena, &spec.packages, cross_tools.items[i]);
    return spec;
}

/* An upgrade installs headers with old times, which Ninja would overlook. */
static const char *describe_toolchain(const Build *build)
{
    Arena *arena = build->arena;
    const char *compiler = settings_get(&build->plan->settings.environment, "CXX");
    Strings version = text_split(arena, compiler && *compiler ? compiler : "c++", " ");
    PUSH(arena, &version, "--version");
    Strings query = STRINGS(arena, "dpkg-query", "--show", "libc6-dev");
    FOR_EACH (package, &build->plan->base_packages)
        if (text_ends(*package, "-dev"))
            PUSH(arena, &query, *package);
    int status;
    const char *versions[] = {build_capture(arena, build, NULL, version, &status),
                              build_capture(arena, build, NULL, query, &status)};
    return arena_printf(arena, "%s%s", versions[0] ? versions[0] : "", versions[1] ? versions[1] : "");
}

static bool check_private_root(Build *build, Error *error)
{
    if (!build_capture(build->arena, build, NULL, STRINGS(build->arena, "true"), NULL))
        return fail(error, STATUS_UNABLE,
                    "bwrap cannot enter the private root (see %s); it needs root or user namespaces, "
                    "and a --workdir and --out outside /usr and /etc",
                    build->log_path);
    Plan surveyed = *build->plan;
    surveyed.obstacles = (Strings){0};
    check_tools(build->arena, build->request->host, surveyed.paths.shared, &build->sandbox, &surveyed);
    return refuse_for(&surveyed.obstacles, error);
}

/* From here on, commands run in that root and see that sysroot. Either may be NULL. */
static bool enter(Build *build, const char *root, const char *sysroot, Error *error)
{
    build->sandbox.root = root;
    build->sandbox.read_only = STRINGS(build->arena, sysroot);
    if ((sysroot && !sysroot_furnish(build, build->plan->paths.cross, sysroot, error)) ||
        (root && !check_private_root(build, error)))
        return false;
    build->toolchain = describe_toolchain(build);
    return true;
}

static bool inputs(Build *build, Settings *inputs, Error *error)
{
    const Plan *plan = build->plan;
    const char *sysroot = plan->is_cross ? sysroot_path(build, build_sysroot(build)) : NULL;
    const char *root =
        plan->root_suite ? root_path(build->arena, plan->paths.cache, build_root(build)) : NULL;
    if (sysroot)
        input_presence(build, inputs, "the sysroot", sysroot);
    if (root)
        input_presence(build, inputs, "the private root", root);
    if ((sysroot && !directory_exists(sysroot)) || (root && !directory_exists(root)))
        return true;
    if (!build->toolchain && !enter(build, root, sysroot, error))
        return false;
    settings_set(build->arena, inputs, "the compiler or the system's libraries", build->toolchain);
    return true;
}

static bool run(Build *build, Error *error)
{
    const Plan *plan = build->plan;
    return (!plan->root_suite || build_ensure_root(build, build_root(build), error)) &&
           (!plan->cross.suite || build_ensure_root(build, build_sysroot(build), error));
}

const Stage STAGE_SYSTEM = {.name = "system", .inputs = inputs, .run = run, .only_restores = true};
