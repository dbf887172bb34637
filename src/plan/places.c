#include "plan/parts.h"

#include "base/digest.h"
#include "base/path.h"

#include <ctype.h>
#include <string.h>

/* The stages' files hang below it, and the tools' command lines must stay within their limits. */
enum { LONGEST_WORKDIR = 512 };

static const char *suite_after(const char *system, const char *prefix)
{
    const char *suite = text_after(system, prefix);
    return suite && *suite && !suite[strspn(suite, "abcdefghijklmnopqrstuvwxyz")] ? suite : NULL;
}

bool plan_system(const Planner *planner)
{
    Arena *arena = planner->arena;
    Plan *plan = planner->plan;
    const Request *request = planner->request;
    const Software *software = &planner->host->software;
    bool from_profile = !request->system && plan->is_cross && plan->profile->system;
    plan->system = request->system ? request->system : from_profile ? plan->profile->system : "host";
    plan->root_suite = suite_after(plan->system, "debian:");
    if (!plan->root_suite && (plan->root_suite = suite_after(plan->system, "raspios:")) && !plan->is_cross)
        PUSH(arena, &plan->obstacles,
             "a private Raspberry Pi OS cannot be set up yet; use --system host or debian:SUITE");
    if (!plan->root_suite && !text_equal(plan->system, "host"))
        return fail(planner->error, STATUS_USAGE,
                    "unknown system '%s'; use host, or debian:SUITE such as debian:trixie", plan->system);
    if (plan->root_suite && request->python)
        return fail(planner->error, STATUS_USAGE, "--python goes with --system host; %s has its own",
                    plan->system);
    const char *shown = plan->system;
    if (!plan->root_suite && !plan->is_cross && software->os)
        shown = arena_printf(arena, "host (%s %s)", software->os, software->release ? software->release : "");
    plan_choose(arena, plan, "system", shown,
                request->system ? "--system"
                : from_profile  ? "the profile's"
                                : "the default");
    plan->python = request->python    ? request->python
                   : plan->root_suite ? "/usr/bin/python3"
                                      : software->python_path;
    if (!plan->python)
        plan->python = "python3";
    if (plan->recipe->makes_wheel)
        plan_choose(arena, plan, "python", plan->python,
                    request->python ? "--python" : "that system's python3");
    return true;
}

static bool choose_release(const Planner *planner)
{
    const Recipe *recipe = planner->plan->recipe;
    const char *wanted = planner->request->version;
    Strings known = {0};
    FOR_EACH (release, &recipe->releases) {
        if (!wanted || text_equal(wanted, "latest") || text_equal(wanted, release->version)) {
            planner->plan->release = release;
            return true;
        }
        PUSH(planner->arena, &known, release->version);
    }
    if (!known.count)
        return fail(planner->error, STATUS_USAGE, "the recipe %s has no source of its own; give --source DIR",
                    recipe->name);
    return fail(planner->error, STATUS_USAGE,
                "%s %s cannot be fetched; give --source DIR, or one of these versions: %s", recipe->name,
                wanted, strings_join(planner->arena, &known, ", "));
}

bool plan_source(const Planner *planner)
{
    Arena *arena = planner->arena;
    Plan *plan = planner->plan;
    const char *source = planner->request->source;
    if (source && !text_equal(source, "debian")) {
        plan->source_directory = source;
        plan_choose(arena, plan, "source", source, "--source; the build works on a copy");
        return true;
    }
    if (!choose_release(planner))
        return false;
    const Release *release = plan->release;
    plan_choose(
        arena, plan, "source",
        arena_printf(arena, "%s %s, from Debian %s", release->package, release->version, release->suite),
        planner->request->version ? "--version" : "the recipe's default");
    const char *suite = plan->root_suite ? plan->root_suite : planner->host->software.codename;
    if (release->needs_suite && !plan->is_cross && !text_equal(suite, release->suite))
        PUSH(arena, &plan->obstacles,
             arena_printf(arena,
                          "Debian's %s %s builds only against the libraries of %s, and this system is %s; "
                          "add --system debian:%s",
                          release->package, release->version, release->suite, suite ? suite : "another",
                          release->suite));
    return true;
}

static const char *default_workdir(const Planner *planner)
{
    Arena *arena = planner->arena;
    const Plan *plan = planner->plan;
    const char *source = plan->source_directory
                             ? arena_copy(arena, digest_text(plan->source_directory).hex, 8)
                             : plan->release->version;
    char *name = arena_printf(arena, "%s-%s-%s-%s", plan->recipe->name, source,
                              plan->profile ? plan->profile->name : "native", plan->system);
    for (char *c = name; *c; c++)
        if (!isalnum((unsigned char)*c) && *c != '.')
            *c = '-';
    return path_join(arena, planner->request->state_home, name);
}

/* Projects paste their own paths into shell commands and linker flags, where only these are safe. */
static bool check_workdir(const char *path, Error *error)
{
    if (strlen(path) > LONGEST_WORKDIR)
        return fail(error, STATUS_USAGE,
                    "the work directory's path is past the limit of %d bytes; give a shorter --workdir",
                    LONGEST_WORKDIR);
    for (const unsigned char *c = (const unsigned char *)path; *c; c++)
        if (*c < 0x80 && !isalnum(*c) && !strchr("/._+-@", *c))
            return fail(error, STATUS_USAGE,
                        "the work directory %s has '%c' in its path, which build scripts do not survive; "
                        "give a --workdir made of letters, digits and . _ + - @",
                        path, *c);
    return true;
}

static bool check_layout(const Plan *plan, Error *error)
{
    const Layout *paths = &plan->paths;
    const char *source = plan->source_directory;
    if (strpbrk(paths->out, "\"$;\\\n"))
        return fail(error, STATUS_USAGE, "CMake cannot install into %s; give an --out without \" $ ; or \\",
                    paths->out);
    if (path_below(paths->out, paths->work))
        return fail(error, STATUS_USAGE,
                    "--out is inside the work directory, which armbuild clears; put it elsewhere");
    if (source && (path_below(source, paths->work) || text_equal(source, paths->out)))
        return fail(error, STATUS_USAGE, "the source %s would be written to; give another --workdir or --out",
                    source);
    return check_workdir(paths->work, error);
}

bool plan_layout(const Planner *planner)
{
    Arena *arena = planner->arena;
    Plan *plan = planner->plan;
    const Request *request = planner->request;
    const Recipe *recipe = plan->recipe;
    const char *work = request->workdir ? request->workdir : default_workdir(planner);
    const char *source = path_join(arena, work, "source");
    plan->paths = (Layout){
        .work = work,
        .out = request->out ? request->out : path_join(arena, request->current_directory, "armbuild-out"),
        .cache = request->cache_home,
        .source = source,
        .cmake_source = recipe->cmake_directory ? path_join(arena, source, recipe->cmake_directory) : source,
        .build = recipe->build_directory ? path_join(arena, source, recipe->build_directory)
                                         : path_join(arena, work, "build"),
        .package = path_join(arena, work, "package"),
        .recipe = path_join(arena, work, "recipe"),
        .shared = path_join(arena, work, "shared"),
    };
    plan_choose(arena, plan, "workdir", work, request->workdir ? "--workdir" : "the default");
    plan_choose(arena, plan, "out", plan->paths.out, request->out ? "--out" : "the default");
    return check_layout(plan, planner->error);
}
