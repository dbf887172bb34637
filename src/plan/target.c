/* The board and the system that the result is for, and where the compilers run. */
#include "plan/planner.h"

#include "base/path.h"
#include "base/units.h"
#include "machine/probe/board_profile.h"

#include <string.h>

/* The firmware and the GPU keep some of a board's RAM, so the kernel sees less than the label says. */
enum { LEAST_PERCENT_SEEN = 70, USUAL_PAGE_KIB = 4 };

/* Whether programs for `wanted` are ordinary programs on a machine whose own are for `own`. */
static bool isa_runs(const char *own, const char *wanted)
{
    if (own && text_starts(own, "armv") && text_starts(wanted, "armv"))
        return wanted[4] <= own[4];
    return text_equal(own, wanted);
}

static void report_contradictions(Planner *planner, const Profile *profile)
{
    Arena *arena = planner->arena;
    const Host *host = &planner->facts->host;
    Strings *warnings = &planner->remarks.warnings;
    if (host->memory.total_kib > 0 && host->memory.total_kib < profile->memory_kib / 100 * LEAST_PERCENT_SEEN)
        PUSH(arena, warnings,
             arena_printf(
                 arena, "the profile %s says %s of memory, but this machine has %s; going by the machine",
                 profile->name, size_text(profile->memory_kib).text, size_text(host->memory.total_kib).text));
    if (host->cpu.cores > 0 && host->cpu.cores < profile->cores)
        PUSH(arena, warnings,
             arena_printf(
                 arena, "the profile %s says %d cores, but this machine has %d online; going by the machine",
                 profile->name, profile->cores, host->cpu.cores));
    FOR_EACH (feature, &profile->cpu_features)
        if (!strings_contain(&host->cpu.features, *feature))
            PUSH(arena, warnings,
                 arena_printf(arena,
                              "the profile %s has the CPU feature %s, which this machine lacks; "
                              "the result may not run here",
                              profile->name, *feature));
    if (profile->compatible.count && host->model && !profile_names_board(profile, host))
        PUSH(arena, warnings,
             arena_printf(arena, "the profile %s is not for this board, which is a %s", profile->name,
                          host->model));
}

bool target_is_host(const Target *target)
{
    return text_equal(target->name, HOST_SYSTEM);
}

bool system_name_split(Arena *arena, const char *name, const char **system, const char **suite)
{
    const char *colon = strchr(name, ':');
    if (*name == '/' || !colon || !colon[1] || colon[1 + strspn(colon + 1, "abcdefghijklmnopqrstuvwxyz")])
        return false;
    *system = arena_copy(arena, name, (size_t)(colon - name));
    *suite = colon + 1;
    return true;
}

static const System *known_system(const Planner *planner, const char *name)
{
    Error unknown;
    const System *system = facts_system(planner->facts, name, &unknown);
    return system && !system->is_host_only ? system : NULL;
}

static bool can_be_entered(const System *system, const char *isa)
{
    const Port *port = system_port(system, isa, NULL);
    return !port || !port->is_cross_only;
}

/* Two systems of one family are the same where either could be set up from that family's archive. */
static bool machine_runs(const Planner *planner, const char *name, const char *isa)
{
    const Software *software = &planner->facts->host.software;
    const char *wanted_name, *suite;
    if (!system_name_split(planner->arena, name, &wanted_name, &suite) ||
        !text_equal(suite, software->codename))
        return false;
    const System *wanted = known_system(planner, wanted_name), *own = known_system(planner, software->os);
    if (!wanted || !own)
        return false;
    return wanted == own || (text_equal(wanted->family, own->family) && can_be_entered(wanted, isa) &&
                             can_be_entered(own, isa));
}

/* A profile's system is for when this machine is not the board. The board itself knows better. */
static bool takes_profiles_system(const Planner *planner, const Target *target)
{
    const Profile *profile = target->profile;
    if (!profile || !profile->system)
        return false;
    if (target->is_cross)
        return true;
    if (profile->system_is_a_guess || planner->request.python)
        return false;
    if (profile_names_board(profile, &planner->facts->host))
        return false;
    return !machine_runs(planner, profile->system, target->isa);
}

static bool refuse_system(const Planner *planner, const char *name)
{
    Arena *arena = planner->arena;
    Strings forms = {0}, known = STRINGS(arena, HOST_SYSTEM), releases = {0};
    FOR_EACH (loaded, &planner->facts->systems) {
        const System *system = known_system(planner, loaded->name);
        if (!system)
            continue;
        Strings spellings = system_spellings(arena, system);
        PUSH(arena, &forms, arena_printf(arena, "%s:SUITE", loaded->name));
        strings_extend(arena, &known, spellings);
        if (text_equal(name, loaded->name) || text_starts(name, arena_printf(arena, "%s:", loaded->name)))
            FOR_EACH (suite, &system->suites)
                if (suite->number)
                    PUSH(arena, &releases, arena_printf(arena, "%s:%s", loaded->name, suite->number));
    }
    Strings meant = text_near_misses(arena, name, &known);
    /* One digit off is another release, and no slip. */
    if (releases.count && !(meant.count == 1 && text_starts(meant.items[0], name)))
        meant = releases;
    if (meant.count)
        return fail(planner->error, STATUS_USAGE, "unknown system '%s'%s", name,
                    text_did_you_mean(arena, &meant));
    return fail(planner->error, STATUS_USAGE,
                "unknown system '%s'; use host, a sysroot's directory, or %s, such as debian:13", name,
                strings_join(arena, &forms, " or "));
}

static void check_suite(Planner *planner, const Target *target)
{
    Arena *arena = planner->arena;
    /* A mirror of one's own may have any. */
    if (system_suite(target->system, target->suite) || planner->request.mirror)
        return;
    Strings known = {0};
    FOR_EACH (suite, &target->system->suites)
        PUSH(arena, &known, suite->name);
    PUSH(arena, &planner->remarks.obstacles,
         arena_printf(arena, "%s has no suite '%s'%s", target->system->description, target->suite,
                      text_suggest(arena, target->suite, &known)));
}

/* debian:13 is debian:trixie, also in the name of the work directory. */
static const char *by_codename(const Planner *planner, const char *name)
{
    const char *colon = strchr(name, ':');
    const System *system =
        colon ? known_system(planner, arena_copy(planner->arena, name, (size_t)(colon - name))) : NULL;
    if (system)
        FOR_EACH (suite, &system->suites)
            if (text_equal(suite->number, colon + 1))
                return arena_printf(planner->arena, "%.*s:%s", (int)(colon - name), name, suite->name);
    return name;
}

static bool take_named_system(Planner *planner, Target *target)
{
    const char *name;
    if (!system_name_split(planner->arena, target->name, &name, &target->suite))
        return refuse_system(planner, target->name);
    FOR_EACH (loaded, &planner->facts->systems)
        if (text_equal(loaded->name, name) && !facts_system(planner->facts, name, planner->error))
            return false;
    target->system = known_system(planner, name);
    if (!target->system)
        return refuse_system(planner, target->name);
    check_suite(planner, target);
    target->is_cross |= !can_be_entered(target->system, target->isa);
    /* A cross build is the kind that can do without them. */
    target->is_cross |= planner->facts->sandbox == SANDBOX_FORBIDDEN;
    target->tools = (Root){.system = target->system, .suite = target->suite};
    if (target->is_cross)
        target->sysroot = target->tools;
    return true;
}

/* Code generators have to match the target's libraries, so the tools come from the same system. */
static void take_directory(Planner *planner, Target *target)
{
    const SysrootFacts *sysroot = &planner->facts->sysroot;
    const System *system = known_system(planner, sysroot->os);
    target->is_cross = true;
    target->sysroot = (Root){.path = target->name};
    target->system = system ? system : known_system(planner, RECIPES_SYSTEM);
    target->suite = system ? sysroot->codename : NULL;
    if (target->suite && system_suite(system, target->suite))
        target->tools = (Root){.system = system, .suite = target->suite};
}

static void take_host(Planner *planner, Target *target)
{
    target->system = planner->facts->own_system;
    if (!target->is_cross) {
        target->suite = planner->facts->host.software.codename;
        return;
    }
    PUSH(planner->arena, &planner->remarks.obstacles,
         arena_printf(planner->arena,
                      "a build for %s on this machine needs the board's system; give --system debian:SUITE, "
                      "or --system DIR with a copy of the board's /usr and /lib",
                      target->isa));
}

void plan_check_port(Planner *planner, const Target *target, const Port *port)
{
    /* A mirror of one's own may have any. */
    if (!port || !strings_contain(&port->not_in, target->suite) || planner->request.mirror)
        return;
    Strings others = {0};
    FOR_EACH (suite, &target->system->suites)
        if (!strings_contain(&port->not_in, suite->name))
            PUSH(planner->arena, &others, suite->name);
    PUSH(planner->arena, &planner->remarks.obstacles,
         arena_printf(planner->arena,
                      "%s cannot be set up for %s (%s); give --system %s:SUITE, with one of %s", target->name,
                      target->isa, port->name, target->system->name,
                      strings_join(planner->arena, &others, ", ")));
}

static bool choose_python(Planner *planner, Target *target)
{
    const char *given = planner->request.python, *own = planner->facts->host.software.python_path;
    if (given && target->tools.system)
        return fail(planner->error, STATUS_USAGE, "--python goes with --system host; %s has its own",
                    target->name);
    target->python = given ? given : target->tools.system ? target->system->python : own ? own : "python3";
    return true;
}

static Target board_target(const Host *host, const Profile *profile)
{
    const char *own = host_isa(host);
    return (Target){
        .profile = profile,
        .isa = profile ? profile->isa
               : own   ? own
                       : "unknown",
        .page_kib = profile ? node_number(&profile->document, "page-size", USUAL_PAGE_KIB) : USUAL_PAGE_KIB,
        .prefix = LIBRARIES_DIRECTORY,
        .is_cross = profile && !isa_runs(own, profile->isa),
    };
}

/* This machine, in the system where a cross build's own tools run. */
static const Target *builder_for(Planner *planner, const Target *cross)
{
    const Facts *facts = planner->facts;
    Target *native = arena_alloc(planner->arena, sizeof *native);
    bool is_private = cross->tools.system;
    *native = board_target(&facts->host, facts->own_profile);
    native->name = is_private ? cross->name : HOST_SYSTEM;
    native->system = is_private ? cross->system : facts->own_system;
    native->suite = is_private ? cross->suite : facts->host.software.codename;
    native->tools = cross->tools;
    native->python = cross->python;
    native->is_cross = false;
    native->method = &METHOD_NATIVE;
    native->builder = native;
    native->prefix = LIBRARIES_DIRECTORY "/native";
    native->method->complete_target(planner, native);
    return native;
}

/* Every system that armbuild can set up has glibc. */
static void choose_libc(Planner *planner, Target *target)
{
    const Facts *facts = planner->facts;
    const char *toolchain = planner->request.toolchain;
    Strings *obstacles = &planner->remarks.obstacles;
    target->has_musl = *target->name == '/'
                           ? facts->sysroot.has_musl
                           : !target->is_cross && target_is_host(target) && facts->host.software.has_musl;
    if (target->profile && target->profile->has_musl && !target->has_musl)
        PUSH(planner->arena, obstacles,
             "the board has musl, and could not load what is built for glibc; build on the board itself, "
             "or give its sysroot as --system DIR, and a compiler for musl as --toolchain");
    else if (target->has_musl && target->is_cross &&
             (!toolchain || strstr(path_base(toolchain), "-linux-gnu")))
        PUSH(planner->arena, obstacles,
             "that sysroot has musl, and the compiler is for glibc; give one for musl as --toolchain, or "
             "build on the board itself");
    else if (target->has_musl && !planner->request.command.count)
        PUSH(planner->arena, &planner->remarks.warnings,
             "the result is for musl, which is untested: the recipes and their checks were made for glibc");
}

static void show_system(Planner *planner, const Target *target, bool is_profiles)
{
    const Software *software = &planner->facts->host.software;
    const char *shown = target->name;
    if (!target->tools.system && !target->is_cross && software->os)
        shown = arena_printf(planner->arena, "host (%s %s)", software->os,
                             software->release ? software->release : "");
    plan_choose(planner, "system", shown,
                planner->request.system ? "--system"
                : is_profiles           ? "the profile's"
                                        : "the default");
    if (is_profiles && target->profile->system_is_a_guess)
        PUSH(planner->arena, &planner->remarks.warnings,
             arena_printf(planner->arena,
                          "the result will run only on %s; if the board has another system, give --system",
                          shown));
}

static bool choose_target(Planner *planner, Target *target)
{
    const Facts *facts = planner->facts;
    const Request *request = &planner->request;
    const Profile *profile = facts->profile ? facts->profile : facts->own_profile;
    *target = board_target(&facts->host, profile);
    plan_choose(
        planner, "board",
        arena_printf(planner->arena, "%s (%s)", profile ? profile->name : "this machine", target->isa),
        request->board   ? "--board"
        : facts->profile ? "--profile"
        : profile        ? "this machine was recognised"
                         : "no --profile was given, and none matches");

    bool is_profiles = !request->system && takes_profiles_system(planner, target);
    target->name = request->system ? request->system : is_profiles ? profile->system : HOST_SYSTEM;
    target->name = by_codename(planner, target->name);
    if (*target->name == '/')
        take_directory(planner, target);
    else if (text_equal(target->name, HOST_SYSTEM))
        take_host(planner, target);
    else if (!take_named_system(planner, target))
        return false;

    if (request->toolchain && !target->is_cross)
        return fail(
            planner->error, STATUS_USAGE,
            "--toolchain is for a cross build; give a --profile or a --system DIR, or set CC and CXX");
    choose_libc(planner, target);
    target->method = target->is_cross ? &METHOD_CROSS : &METHOD_NATIVE;
    if (!target->method->complete_target(planner, target))
        return false;
    if (!target->is_cross && target->tools.system)
        plan_check_port(planner, target, system_port(target->system, target->isa, target->float_abi));
    target->is_this_machine = !target->is_cross && (!is_profiles || text_equal(target->name, HOST_SYSTEM));
    if (profile && target->is_this_machine)
        report_contradictions(planner, profile);
    show_system(planner, target, is_profiles);
    if (!choose_python(planner, target))
        return false;
    target->builder = target->is_cross ? builder_for(planner, target) : target;
    return true;
}

const Target *plan_target(Planner *planner)
{
    Target *target = arena_alloc(planner->arena, sizeof *target);
    return choose_target(planner, target) ? target : NULL;
}
