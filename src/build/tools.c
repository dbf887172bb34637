#include "build/build.h"

#include "base/path.h"
#include "build/survey/tools.h"

static char *capture(void *inside, Arena *arena, Strings argv)
{
    if (inside)
        return build_capture(arena, inside, NULL, argv, NULL);
    return process_capture(arena, (Command){.argv = argv}, NULL);
}

Settings tools_of_unit(Arena *arena, const Plan *plan, const Unit *unit, const char *package,
                       const Build *inside)
{
    const char *compiler = settings_get(&unit->settings.environment, "CXX");
    ToolQuery query = {
        .compiler = compiler ? compiler : "c++",
        .python = unit->prerequisites.asks_python ? unit->paths.native_python : NULL,
        .package = package,
        .modules = STRINGS(arena, "ensurepip"),
        .capture = capture,
        .context = (void *)inside,
    };
    strings_extend(arena, &query.modules, unit->settings.python_modules);
    FOR_EACH (requirement, &unit->settings.requirements)
        if (text_equal(requirement->tool, "cuda"))
            query.nvcc = plan->facts->host.software.nvcc_path;
    bool has_questions = unit->settings.requirements.count || query.python;
    return has_questions ? tools_probe(arena, &query) : (Settings){0};
}

bool refuse_for(const Strings *obstacles, Error *error)
{
    SCOPED_ARENA(scratch);
    if (!obstacles->count)
        return true;
    return fail(error, STATUS_UNABLE, "%s", strings_join(&scratch, obstacles, "\nalso: "));
}
