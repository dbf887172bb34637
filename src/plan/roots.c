/* What has to be installed, and where: on the host, in the root where the compilers run, or in the sysroot.
 */
#include "plan/planner.h"

#include "machine/distro/names.h"
#include "machine/distro/source_package.h"

static Strings clang_programs(Arena *arena)
{
    return STRINGS(arena, COMPILER_CLANG.cxx_program, COMPILER_CLANG.linker_program);
}

static Strings host_programs(const Planner *planner)
{
    Arena *arena = planner->arena;
    const Unit *unit = planner->unit;
    const Target *target = unit->target;
    const Settings *environment = &unit->settings.environment;
    Strings programs = {0};
    if (target->tools.system || target->sysroot.system)
        PUSH(arena, &programs, ROOT_BOOTSTRAP_PROGRAM);
    if (unit->source.kind == SOURCE_PACKAGE && !unit->source.mirror && !unit->source.own_mirror)
        strings_add_new(arena, &programs, ROOT_BOOTSTRAP_PROGRAM); /* it knows the usual mirror */
    if (target->tools.system && !target->tools.is_moved)
        PUSH(arena, &programs, SANDBOX_PROGRAM);
    if (target->tools.system)
        return programs;
    strings_extend(arena, &programs, strings_of(arena, unit->build_system->programs));
    if (!settings_get(environment, "CXX") && !settings_get(environment, "CC"))
        PUSH(arena, &programs, "cc");
    if (planner->picked == PICKED_CLANG)
        strings_extend(arena, &programs, clang_programs(arena));
    if (planner->request.helpers)
        PUSH(arena, &programs, "distcc");
    if (unit->settings.patches.count)
        PUSH(arena, &programs, "patch");
    if (unit->source.kind == SOURCE_PACKAGE)
        PUSH(arena, &programs, DEBIAN_PATCH_PROGRAM);
    return programs;
}

void plan_add_programs(Planner *planner, Strings programs)
{
    FOR_EACH (program, &programs)
        strings_add_new(planner->arena, &planner->unit->prerequisites.in_root,
                        package_with_program(planner->target->system, *program));
}

static void add_root_packages(Planner *planner)
{
    Arena *arena = planner->arena;
    const Unit *unit = planner->unit;
    const Target *target = unit->target;
    Strings *packages = &planner->unit->prerequisites.in_root;
    strings_merge(arena, packages, target->system->root_packages);
    strings_merge(arena, packages, unit->settings.build_packages);
    strings_merge(arena, packages,
                  system_driver_packages(arena, target->system, target->suite, unit->build_system->name));
    plan_add_programs(planner, strings_of(arena, unit->build_system->programs));
    if (unit->uses_ccache)
        plan_add_programs(planner, STRINGS(arena, "ccache"));
    if (planner->picked == PICKED_CLANG)
        plan_add_programs(planner, clang_programs(arena));
}

/* None that a feature decides, so that turning one on or off does not have everything compiled again. */
static Strings watched_packages(const Planner *planner)
{
    Arena *arena = planner->arena;
    const Unit *unit = planner->unit;
    Strings named = {0}, watched = {0};
    strings_extend(arena, &named, unit->recipe->always.build_packages);
    FOR_EACH (rule, &unit->recipe->rules)
        if (rule->when.tree && !rule->when.with.count && !rule->when.without.count &&
            plan_holds(planner, &rule->when))
            strings_extend(arena, &named, rule->additions.build_packages);
    strings_extend(arena, &watched, unit->target->system->libc_packages);
    FOR_EACH (package, &named)
        if (package_is_headers(*package) && !strings_contain(&unit->replaced, *package))
            PUSH(arena, &watched, *package);
    return watched;
}

static void add_asked_packages(Planner *planner)
{
    Arena *arena = planner->arena;
    const Target *target = planner->target;
    Strings *asked = &planner->unit->prerequisites.asked;
    strings_extend(arena, asked, planner->request.packages);
    if (!asked->count)
        return;
    strings_sort(asked);
    const char *names = strings_join(arena, asked, " ");
    plan_choose(planner, "packages", names, "--packages");
    if (target->sysroot.path && !target->sysroot.system)
        PUSH(arena, &planner->remarks.warnings,
             arena_printf(arena, "armbuild installs nothing into %s; see that it has %s", target->name,
                          names));
}

bool plan_prerequisites(Planner *planner)
{
    const Target *target = planner->target;
    Prerequisites *needed = &planner->unit->prerequisites;
    needed->programs = host_programs(planner);
    needed->watched = watched_packages(planner);
    add_root_packages(planner);
    add_asked_packages(planner);
    target->method->add_prerequisites(planner, needed);
    bool is_copied = target->tools.system || target->sysroot.system;
    if (is_copied && !planner->mirror && !target->system->archive.url)
        strings_merge(planner->arena, &needed->packages, target->system->host_packages);
    return true;
}

static void place(const Planner *planner, Root *root, int64_t disk_kib)
{
    if (!root->system)
        return;
    root->mirror = planner->mirror ? planner->mirror : root->system->archive.url;
    root->disk_kib = disk_kib;
}

/* A private system has no way to pip's index, so it gets them from the suite that the source was made for.
 * For a source that is not Debian's, that is the suite of the recipe's newest. */
static Root root_of_newer_modules(const Planner *planner)
{
    const Unit *unit = planner->unit;
    const Release *release = unit->source.release ? unit->source.release : unit->recipe->releases.items;
    if (!unit->settings.newer_packages.count || !release || !unit->target->tools.system)
        return unit->base.unit ? unit->base.unit->target->modules : (Root){0};
    /* There are no facts without that system. */
    const System *system = facts_system(planner->facts, RECIPES_SYSTEM, &(Error){0});
    Root root = {.system = system,
                 .suite = release->suite,
                 .mirror = plan_mirror_of(unit->target, planner->mirror, system),
                 .disk_kib = system->bare_kib};
    return root_with(planner->arena, root, &unit->settings.newer_packages, unit->paths.cache);
}

bool plan_roots(Planner *planner)
{
    Arena *arena = planner->arena;
    Unit *unit = planner->unit;
    Target *target = planner->target;
    Prerequisites *needed = &unit->prerequisites;
    FOR_EACH (need, &unit->needs) {
        strings_merge(arena, &needed->in_root, need->unit->prerequisites.in_root);
        strings_merge(arena, &needed->in_sysroot, need->unit->prerequisites.in_sysroot);
    }
    place(planner, &target->tools, target->system->root_kib);
    place(planner, &target->sysroot, target->system->sysroot_kib);
    place(planner, &target->bare, needed->asks_python ? target->system->bare_kib : 0);
    target->tools = root_with(arena, target->tools, &needed->in_root, unit->paths.cache);
    target->sysroot = root_with(arena, target->sysroot, &needed->in_sysroot, unit->paths.cache);
    target->modules = root_of_newer_modules(planner);
    return true;
}

static Strings both(Arena *arena, Strings first, Strings second)
{
    Strings all = {0};
    strings_merge(arena, &all, first);
    strings_merge(arena, &all, second);
    return all;
}

const Unit *unit_with_packages(Arena *arena, const Unit *unit, Strings packages, Strings tools)
{
    Unit *grown = arena_alloc(arena, sizeof *grown);
    Target *target = arena_alloc(arena, sizeof *target);
    *grown = *unit;
    *target = *unit->target;
    grown->target = target;
    Prerequisites *needed = &grown->prerequisites;
    needed->asked = both(arena, needed->asked, packages);
    strings_sort(&needed->asked);
    needed->in_root = both(arena, needed->in_root, tools);
    needed->in_sysroot = both(arena, needed->in_sysroot, packages);
    FOR_EACH (package, &packages)
        if (!target->sysroot.path || !package_is_headers(*package))
            strings_add_new(arena, &needed->in_root, *package);
    target->tools = root_with(arena, target->tools, &needed->in_root, unit->paths.cache);
    target->sysroot = root_with(arena, target->sysroot, &needed->in_sysroot, unit->paths.cache);
    return grown;
}
