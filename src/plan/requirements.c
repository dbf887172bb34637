/* Holds the machine's tools against what a version needs. */
#include "plan/planner.h"

#include "base/process.h"
#include "machine/distro/names.h"

/* The rest is either optional, or reported as a package to install. */
static bool must_be_there(const char *tool)
{
    return text_equal(tool, "cuda");
}

const char *requirement_complaint(Arena *arena, const Requirement *requirement, const Settings *tools)
{
    const char *found = settings_get(tools, requirement->tool);
    const char *wanted = requirement->versions.from
                             ? arena_printf(arena, "%s or newer", requirement->versions.from)
                             : arena_printf(arena, "older than %s", requirement->versions.before);
    return arena_printf(arena, "needs %s %s, and this system has %s%s%s%s", requirement->tool, wanted,
                        found ? found : "none", requirement->reason ? " (" : "",
                        requirement->reason ? requirement->reason : "", requirement->reason ? ")" : "");
}

static void put_for_tool(Arena *arena, Requirements *list, const Requirement *requirement)
{
    FOR_EACH (earlier, list) {
        if (text_equal(earlier->tool, requirement->tool)) {
            *earlier = *requirement;
            return;
        }
    }
    PUSH(arena, list, *requirement);
}

Requirements requirements_unmet(Arena *arena, const Requirements *requirements, const Settings *tools)
{
    Requirements unmet = {0};
    FOR_EACH (requirement, requirements) {
        const char *found = settings_get(tools, requirement->tool);
        if (found ? *found && !version_within(found, requirement->versions)
                  : must_be_there(requirement->tool))
            put_for_tool(arena, &unmet, requirement);
    }
    return unmet;
}

/* Those take a minute to replace, so they are no reason to settle for an older version. */
static bool comes_from_pip(const Unit *unit, const char *tool)
{
    if (unit->target->tools.system)
        return false;
    return text_equal(tool, "cmake") || strings_contain(&unit->settings.python_modules, tool);
}

static bool needs_other_tools(const Unit *unit, const Settings *tools)
{
    SCOPED_ARENA(scratch);
    Requirements unmet = requirements_unmet(&scratch, &unit->settings.requirements, tools);
    FOR_EACH (requirement, &unmet)
        if (!comes_from_pip(unit, requirement->tool))
            return true;
    return false;
}

static const char *how_to_replace(Arena *arena, const Plan *plan, const Unit *unit,
                                  const Requirement *requirement, const Settings *tools)
{
    if (!comes_from_pip(unit, requirement->tool))
        return "";
    const VersionRange *range = &requirement->versions;
    const char *bound =
        range->from ? arena_printf(arena, ">=%s", range->from) : arena_printf(arena, "<%s", range->before);
    if (text_equal(requirement->tool, "cmake"))
        return arena_printf(
            arena, "; get one with `pipx install 'cmake%s'`, or with pip in a venv, and put it first on PATH",
            bound);
    const char *name = module_for_pip(&plan->facts->package_names, requirement->tool);
    if (settings_get(tools, "python-uses-pip"))
        return arena_printf(arena, "; get it with `%s -m pip install '%s%s'`",
                            shell_quote(arena, unit->target->python), name, bound);
    return arena_printf(arena, "; get it with `pip install '%s%s'` in a venv, and give that venv's --python",
                        name, bound);
}

/* What other versions would be planned as is advice; nothing is made of it. */
static const char *newest_that_fits(const Plan *plan, const Unit *unit, const Settings *tools)
{
    FOR_EACH (version, &unit->recipe->upstream.versions) {
        SCOPED_ARENA(scratch);
        Request request = plan->request;
        request.source = "upstream";
        request.version = *version;
        request.with = NULL;
        request.sha256 = NULL;
        Plan other;
        Error error;
        if (!plan_graph(&scratch, &request, plan->facts, &other, &error) || other.remarks.obstacles.count)
            continue;
        if (!needs_other_tools(other.goals.items[0], tools))
            return *version;
    }
    return NULL;
}

static void check_word_size(Arena *arena, const Unit *unit, const Settings *tools, Remarks *remarks)
{
    const Target *target = unit->target;
    const char *pythons = settings_get(tools, "python-bits");
    const char *wanted = isa_is_32_bit(target->isa) ? "32" : "64";
    bool is_the_wheels = text_equal(unit->paths.python, unit->paths.native_python);
    if (!pythons || !is_the_wheels || text_equal(pythons, wanted) || text_equal(target->isa, "unknown"))
        return;
    strings_add_new(
        arena, &remarks->obstacles,
        arena_printf(arena, "%s is a %s-bit Python, and the build is for %s; give a %s-bit one with --python",
                     target->python, pythons, target->isa, wanted));
}

static const char *way_out(Arena *arena, const Plan *plan, const Unit *unit, const Settings *tools)
{
    const char *fitting = newest_that_fits(plan, unit, tools);
    if (!fitting)
        return "no version fits these tools; --system debian:SUITE brings others";
    return arena_printf(
        arena, "the newest version that suits this system is %s: give --source upstream --version %s",
        fitting, fitting);
}

void plan_check_tools(Arena *arena, const Plan *plan, const Unit *unit, const Settings *tools,
                      Remarks *remarks)
{
    bool takes_options = unit == plan->goals.items[0] && !plan->request.application.name;
    if (takes_options)
        plan_weigh_ready_wheels(arena, plan, unit, tools, remarks);
    if (!tools->count)
        return;
    check_word_size(arena, unit, tools, remarks);
    const char *version = unit->source.version;
    const char *subject = version ? arena_printf(arena, "%s %s", unit->name, version) : unit->name;
    Requirements unmet = requirements_unmet(arena, &unit->settings.requirements, tools);
    FOR_EACH (each, &unmet)
        PUSH(arena, &remarks->obstacles,
             arena_printf(arena, "%s %s%s", subject, requirement_complaint(arena, each, tools),
                          how_to_replace(arena, plan, unit, each, tools)));
    if (needs_other_tools(unit, tools) && takes_options && unit->recipe->upstream.versions.count)
        PUSH(arena, &remarks->obstacles, way_out(arena, plan, unit, tools));
}
