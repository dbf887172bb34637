/* A build whose programs run on this machine. */
#include "plan/planner.h"

#include "machine/distro/names.h"

#include <sys/param.h>

static bool complete_target(Planner *planner, Target *target)
{
    const Host *host = &planner->facts->host;
    const Processor *processor = processor_of(target->isa);
    target->float_abi = host->cpu.float_abi ? host->cpu.float_abi : "hard";
    target->page_kib = MAX(target->page_kib, host->memory.page_kib);
    target->bare = target->tools;
    target->machine = processor ? processor->machine : target->isa;
    return true;
}

static void pick_compiler(Planner *planner, bool is_preferred, bool is_declined)
{
    (void)is_declined;
    bool has_clang = planner->target->tools.system || planner->facts->host.software.has_clang_and_lld;
    if (is_preferred && has_clang) {
        planner->picked = PICKED_CLANG;
        plan_choose(planner, "compiler", "clang with lld",
                    "faster and smaller than GCC; --disable clang turns it off");
    } else {
        plan_choose(planner, "compiler", "the system's c++",
                    is_preferred ? "clang and lld would be faster, but are not installed" : "the default");
    }
}

static const char *python(Arena *arena, const Layout *paths)
{
    (void)arena;
    return paths->native_python;
}

/* A tool for this machine is compiled against the root, and has to run on its libraries. */
static void aim_at_moved_root(Arena *arena, Unit *unit)
{
    const char *root = unit->paths.root;
    Settings *environment = &unit->settings.environment;
    if (unit->build_system->plan_confined)
        unit->build_system->plan_confined(arena, &unit->settings.variables, root);
    settings_set(arena, environment, "PKG_CONFIG_SYSROOT_DIR", root);
    settings_set(arena, environment, "PKG_CONFIG_LIBDIR",
                 arena_printf(arena, "%s/" MOVED_LIBRARIES "/pkgconfig:%s/usr/share/pkgconfig", root, root));
    plan_append_compiler_flags(arena, environment, arena_printf(arena, "--sysroot=%s", root));
    plan_append_flags(arena, environment, "LDFLAGS",
                      arena_printf(arena,
                                   "-Wl,--dynamic-linker=%s/" MOVED_LOADER
                                   ",--disable-new-dtags,-rpath=%s/" MOVED_LIBRARIES ":%s/usr/lib",
                                   root, root, root));
}

static void add_settings(Planner *planner)
{
    Unit *unit = planner->unit;
    if (unit->target->tools.is_moved)
        aim_at_moved_root(planner->arena, unit);
    /* Python would call it armv8l, which pip on a 32-bit kernel does not take. */
    if (host_has_wider_kernel(&planner->facts->host))
        settings_set(planner->arena, &unit->settings.environment, "_PYTHON_HOST_PLATFORM",
                     arena_printf(planner->arena, "linux-%s", unit->target->machine));
}

static void add_prerequisites(Planner *planner, Prerequisites *needed)
{
    Arena *arena = planner->arena;
    const Unit *unit = planner->unit;
    if (unit->target->tools.system) {
        strings_merge(arena, &needed->in_root, needed->asked);
        return;
    }
    /* Somebody's own source tree may bring its libraries along. What Python has is for Python to say. */
    Strings modules = {0};
    FOR_EACH (module, &unit->settings.python_modules)
        PUSH(arena, &modules, package_with_module(arena, *module));
    if (unit->source.kind != SOURCE_DIRECTORY)
        strings_merge(arena, &needed->packages,
                      strings_without(arena, &unit->settings.build_packages, &modules));
    strings_merge(arena, &needed->packages, needed->asked);
}

const Method METHOD_NATIVE = {complete_target, pick_compiler, python, add_settings, add_prerequisites};
