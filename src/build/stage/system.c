/* The operating system that the build runs in. */
#include "build/stage/stage.h"

#include "base/file.h"
#include "base/path.h"
#include "machine/distro/manager.h"

#include <unistd.h>

static const char *output_of(const Build *build, Strings argv)
{
    int status;
    const char *output = build_capture(build->arena, build, NULL, argv, &status);
    return output ? output : "";
}

/* An upgrade installs headers with old times, which Ninja would overlook. */
static const char *describe_toolchain(const Build *build)
{
    Arena *arena = build->arena;
    const Unit *unit = build->unit;
    const char *compiler = settings_get(&unit->settings.environment, "CXX");
    Strings version = text_split(arena, compiler && *compiler ? compiler : "c++", " ");
    PUSH(arena, &version, "--version");
    const System *system = unit->target->tools.system;
    const PackageManager *manager = manager_of(system ? system : build->run->plan->facts->own_system);
    if (!manager->describe)
        return output_of(build, version);
    Strings query = strings_of(arena, manager->describe);
    strings_extend(arena, &query, unit->prerequisites.watched);
    return arena_printf(arena, "%s%s", output_of(build, version), output_of(build, query));
}

static bool check_private_root(Build *build, Error *error)
{
    Arena *arena = build->arena;
    const Plan *plan = build->run->plan;
    if (!build_capture(arena, build, NULL, STRINGS(arena, "true"), NULL))
        return fail(
            error, STATUS_UNABLE,
            "the programs in %s do not run (see %s); give a --workdir and an --out outside /usr and /etc, "
            "or delete that directory to have it made again",
            build->sandbox.root, build->log_path);
    Settings tools = tools_of_unit(arena, plan, build->unit, build->unit->paths.python_package, build);
    Remarks remarks = {0};
    plan_check_tools(arena, plan, build->unit, &tools, &remarks);
    return refuse_for(&remarks.obstacles, error);
}

/* What the copy of the source has links to. The root's own top is not the host's to replace. */
static Strings around_source(const Build *build)
{
    const Source *source = &build->unit->source;
    Strings directories = STRINGS(build->arena, source->git.common);
    const char *top = source->location;
    for (int level = 0; level < source->reach; level++)
        top = path_parent(build->arena, top);
    if (source->reach && top[1] && !path_below(top, "/usr"))
        PUSH(build->arena, &directories, top);
    return directories;
}

/* Under a name that stays when the root gains a package, since build systems remember their programs' paths.
 */
static bool link_moved_root(const Build *build, Error *error)
{
    const char *link = build->unit->paths.root;
    if (!directory_make(path_parent(build->arena, link), error))
        return false;
    unlink(link);
    return symlink(build->sandbox.root, link) == 0 || fail_errno(error, "cannot make the link %s", link);
}

/* From here on, commands run in the root and see the sysroot. */
static bool enter(Build *build, Error *error)
{
    const char *root = build->unit->target->tools.path, *sysroot = build->unit->target->sysroot.path;
    build->sandbox.root = root;
    build->sandbox.is_moved = build->unit->target->tools.is_moved;
    build->sandbox.read_only = around_source(build);
    if (build->unit->target->modules.path)
        PUSH(build->arena, &build->sandbox.read_only, build->unit->target->modules.path);
    if (sysroot)
        PUSH(build->arena, &build->sandbox.read_only, sysroot);
    if (sysroot && !sysroot_link(build, build->unit->paths.cross, sysroot, error))
        return false;
    if (sysroot && !sysroot_fit_python(build, error))
        return false;
    if (build->sandbox.is_moved && !link_moved_root(build, error))
        return false;
    if (root && !check_private_root(build, error))
        return false;
    build->toolchain = describe_toolchain(build);
    return true;
}

static void input_root(const Build *build, Settings *inputs, const char *name, const Root *root)
{
    if (root->path)
        input_presence(build, inputs, name, root->path);
}

static bool inputs(Build *build, Settings *inputs, Error *error)
{
    const Target *target = build->unit->target;
    input_root(build, inputs, "the sysroot", &target->sysroot);
    input_root(build, inputs, "the private root", &target->tools);
    input_root(build, inputs, "the newer Python modules", &target->modules);
    if (root_is_missing(&target->sysroot) || root_is_missing(&target->tools) ||
        root_is_missing(&target->modules))
        return true;
    if (!build->toolchain && !enter(build, error))
        return false;
    settings_set(build->arena, inputs, "the compiler or the system's libraries", build->toolchain);
    return true;
}

static bool run(Build *build, Error *error)
{
    if (!build_ensure_root(build, &build->unit->target->tools, error))
        return false;
    if (!build_ensure_root(build, &build->unit->target->modules, error))
        return false;
    return build_ensure_root(build, &build->unit->target->sysroot, error);
}

const Stage SYSTEM_STAGE = {.inputs = inputs, .run = run, .only_restores = true, .is_exclusive = true};
