/* A build for another instruction set: native compilers, and the target's system as a sysroot. */
#include "plan/planner.h"

#include "base/path.h"
#include "machine/distro/names.h"

#include <string.h>

#define SHARED_PTR_VARIABLE "ARMBUILD_SHARED_PTR"

static bool is_hard_float_arm(const Target *target)
{
    return text_starts(target->isa, "armv") && text_equal(target->float_abi, "hard");
}

static bool set_processor(Target *target)
{
    const Processor *processor = processor_of(target->isa);
    if (!processor)
        return false;
    target->machine = processor->machine;
    const char *boards_cpu = target->profile ? target->profile->emulated_cpu : NULL;
    target->triplet = is_hard_float_arm(target) ? "arm-linux-gnueabihf" : processor->triplet;
    if (target->has_musl)
        target->triplet = is_hard_float_arm(target) ? "arm-linux-musleabihf" : processor->musl_triplet;
    target->emulator = processor->emulator;
    target->emulated_cpu = boards_cpu ? boards_cpu : processor->plainest_cpu;
    return true;
}

/* What a sysroot shows counts for more than any port. */
static void choose_port(const Planner *planner, Target *target)
{
    const char *seen = text_starts(target->isa, "armv") ? planner->facts->sysroot.float_abi : NULL;
    bool wants_soft = target->profile && text_equal(target->profile->float_abi, "soft");
    target->port = system_port(target->system, target->isa, seen ? seen : wants_soft ? "soft" : NULL);
    if (!target->port && !seen)
        target->port = system_port(target->system, target->isa, NULL);
    target->float_abi = seen ? seen : target->port ? target->port->float_abi : "hard";
}

static void move_tools_if_need_be(Planner *planner, Target *target)
{
    SandboxState sandbox = planner->facts->sandbox;
    target->tools.is_moved = target->tools.system && sandbox != SANDBOX_WORKS;
    if (target->tools.is_moved)
        plan_choose(planner, "tools", "run from the cache, where the build can also see this machine's files",
                    sandbox == SANDBOX_MISSING ? "bubblewrap is not installed"
                                               : "namespaces are not allowed here");
}

static bool complete_target(Planner *planner, Target *target)
{
    Arena *arena = planner->arena;
    choose_port(planner, target);
    if (!set_processor(target))
        return fail(planner->error, STATUS_USAGE, "say which board the build is for, with --profile");
    if (planner->request.toolchain)
        target->tools = (Root){0};
    move_tools_if_need_be(planner, target);
    target->bare = target->sysroot;
    const char *reason = "a cross build";
    if (target->sysroot.system) {
        const Port *port = target->port;
        if (!port)
            return fail(planner->error, STATUS_USAGE, "%s is not made for %s; give another --system",
                        target->system->description, target->isa);
        plan_check_port(planner, target, port);
        target->sysroot.port = port->name;
        target->bare.port = port->libraries_of;
        if (port->emulated_cpu) {
            target->emulated_cpu = port->emulated_cpu;
            reason =
                arena_printf(arena, "a cross build, of %s code against %s's libraries, which need that CPU",
                             target->isa, port->libraries_of);
        }
    }
    plan_choose(planner, "target",
                arena_printf(arena, "%s, checked on an emulated %s", target->triplet, target->emulated_cpu),
                reason);
    return true;
}

static void pick_compiler(Planner *planner, bool is_preferred, bool is_declined)
{
    (void)is_preferred;
    const Target *target = planner->target;
    if (is_declined && target->tools.system && target->port && target->port->cross_gcc) {
        planner->picked = PICKED_CROSS_GCC;
        plan_choose(planner, "compiler", "the system's cross GCC", "--disable clang");
    } else {
        planner->picked = PICKED_CLANG;
        plan_choose(planner, "compiler", "clang with lld",
                    "it compiles for every board; --toolchain names another");
    }
}

static const char *python(Arena *arena, const Layout *paths)
{
    return path_join(arena, paths->cross, "bin/python");
}

/* Either of a pair names the other. */
static void name_compilers(Arena *arena, const char *given, Settings *environment)
{
    static const Setting pairs[] = {{"clang", "clang++"}, {"gcc", "g++"}, {"cc", "c++"}};
    const char *c = given, *cxx = given;
    for (size_t i = 0; i < COUNT(pairs) && c == cxx; i++) {
        const char *base = path_base(given), *as_cxx = strstr(base, pairs[i].value),
                   *as_c = strstr(base, pairs[i].name);
        if (as_cxx)
            c = arena_printf(arena, "%.*s%s%s", (int)(as_cxx - given), given, pairs[i].name,
                             as_cxx + strlen(pairs[i].value));
        else if (as_c)
            cxx = arena_printf(arena, "%.*s%s%s", (int)(as_c - given), given, pairs[i].value,
                               as_c + strlen(pairs[i].name));
    }
    settings_set(arena, environment, "CC", c);
    settings_set(arena, environment, "CXX", cxx);
}

static void add_target_flags(Arena *arena, Unit *unit, const char *sysroot)
{
    const Target *target = unit->target;
    Strings flags = unit->compiler->target_flags(arena, target->triplet, sysroot);
    if (!target->profile || !target->profile->flags.count)
        PUSH(arena, &flags, plainest_flag_for(target->isa));
    if (is_hard_float_arm(target))
        PUSH(arena, &flags, "-mfloat-abi=hard");
    plan_append_compiler_flags(arena, &unit->settings.environment, strings_join(arena, &flags, " "));
}

/* The variable is for the scripts that read the result and bundle its libraries. A recipe may have set it. */
static void follow_boards_cxx_abi(Planner *planner)
{
    Arena *arena = planner->arena;
    Unit *unit = planner->unit;
    const Target *target = unit->target;
    bool has_mutex_abi =
        target->sysroot.system ? target->port->has_mutex_abi : planner->facts->sysroot.has_mutex_abi;
    if (!has_mutex_abi ||
        text_equal(settings_get(&unit->settings.environment, SHARED_PTR_VARIABLE), "atomic"))
        return;
    plan_append_compiler_flags(arena, &unit->settings.environment,
                               arena_printf(arena, "-isystem%s/mutex-abi", unit->paths.shared));
    settings_set(arena, &unit->settings.environment, SHARED_PTR_VARIABLE, "mutex");
}

static void add_settings(Planner *planner)
{
    Arena *arena = planner->arena;
    Unit *unit = planner->unit;
    const Target *target = unit->target;
    const char *toolchain = planner->request.toolchain;
    const char *sysroot = path_join(arena, unit->paths.cross, "sysroot");
    Settings *environment = &unit->settings.environment;
    bool is_cmake_file = toolchain && text_ends(toolchain, ".cmake");
    if (toolchain && !is_cmake_file)
        name_compilers(arena, toolchain, environment);
    else if (planner->picked == PICKED_CROSS_GCC)
        name_compilers(arena, arena_printf(arena, "%s-%s", target->triplet, unit->compiler->cxx_program),
                       environment);
    if (!is_cmake_file)
        add_target_flags(arena, unit, sysroot);
    follow_boards_cxx_abi(planner);
    if (target->sysroot.system && target->port->link_flags)
        plan_append_flags(arena, environment, "LDFLAGS", target->port->link_flags);

    /* For cross.cmake, pkg-config and setuptools. */
    const Setting facts[] = {
        {"ARMBUILD_SYSROOT", sysroot},
        {"ARMBUILD_TRIPLET", target->triplet},
        {"ARMBUILD_MACHINE", target->machine},
        {"ARMBUILD_EMULATOR", path_join(arena, unit->paths.cross, "bin/emulate")},
        {"ARMBUILD_TOOLCHAIN", is_cmake_file ? toolchain : ""},
        {"PKG_CONFIG_SYSROOT_DIR", sysroot},
        {"PKG_CONFIG_LIBDIR",
         arena_printf(arena, "%s/usr/lib/%s/pkgconfig:%s/usr/lib/pkgconfig:%s/usr/share/pkgconfig", sysroot,
                      target->triplet, sysroot, sysroot)},
        {"_PYTHON_HOST_PLATFORM", arena_printf(arena, "linux-%s", target->machine)},
    };
    for (size_t i = 0; i < COUNT(facts); i++)
        settings_set(arena, environment, facts[i].name, facts[i].value);
    if (unit->build_system->plan_cross)
        unit->build_system->plan_cross(arena, &unit->settings.variables, unit->paths.shared);
}

static void add_prerequisites(Planner *planner, Prerequisites *needed)
{
    Arena *arena = planner->arena;
    const Unit *unit = planner->unit;
    const Target *target = unit->target;
    const System *system = target->system;
    if (!target->tools.system) {
        PUSH(arena, &needed->programs, target->emulator);
        strings_add_new(arena, &needed->packages, ELF_READER_PACKAGE);
    }
    strings_merge(arena, &needed->in_root, system->cross_root_packages);
    if (planner->picked == PICKED_CROSS_GCC)
        strings_add_new(arena, &needed->in_root, target->port->cross_gcc);
    else
        plan_add_programs(planner, STRINGS(arena, COMPILER_CLANG.cxx_program, COMPILER_CLANG.linker_program));

    /* The headers and libraries, and the Python modules that the packaging runs on. */
    strings_merge(arena, &needed->in_sysroot, system->sysroot_packages);
    strings_merge(arena, &needed->in_sysroot,
                  system_driver_packages(arena, system, target->suite, unit->build_system->name));
    if (needed->has_targets_python)
        strings_add_new(arena, &needed->in_sysroot, PYTHON_PACKAGE);
    FOR_EACH (package, &unit->settings.build_packages)
        if (package_is_for_python(*package) ? needed->has_targets_python : package_is_headers(*package))
            strings_add_new(arena, &needed->in_sysroot, *package);

    /* A name does not say whether the build runs that package or imports it, so both sides get it. Headers
     * are only the target's: this machine's kind may have no such package. */
    strings_merge(arena, &needed->in_sysroot, needed->asked);
    FOR_EACH (package, &needed->asked)
        if (!package_is_headers(*package))
            strings_add_new(arena, target->tools.system ? &needed->in_root : &needed->packages, *package);
}

const Method METHOD_CROSS = {complete_target, pick_compiler, python, add_settings, add_prerequisites};
