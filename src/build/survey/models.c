/* Asks the recipe's reader about the files of --model. armbuild-recipe(5) has what the two say. */
#include "build/survey/models.h"

#include "base/path.h"
#include "base/process.h"

#include <inttypes.h>

static const char *bytes_option(Arena *arena, const char *name, int64_t kib)
{
    return arena_printf(arena, "--%s=%" PRId64, name, kib * 1024);
}

static int64_t board_memory_kib(const Plan *plan)
{
    if (plan->target->is_this_machine)
        return plan->facts->host.memory.total_kib;
    return plan->target->profile ? plan->target->profile->memory_kib : 0;
}

/* A private root may not be there yet, so it is this machine's Python. */
static Strings command_line(Arena *arena, const Plan *plan, const Unit *unit)
{
    const Request *request = &plan->request;
    const char *source = request->source;
    Strings argv =
        STRINGS(arena, request->python ? request->python : "python3", "-B", "-E", "-S",
                path_join(arena, unit->recipe->directory, unit->recipe->models.reader),
                arena_printf(arena, "--version=%s", unit->source.version ? unit->source.version : ""),
                arena_printf(arena, "--features=%s", unit->features.listed),
                bytes_option(arena, "memory", board_memory_kib(plan)),
                bytes_option(arena, "import-memory", unit->result.import_kib));
    if (source && !text_equal(source, "debian") && !text_equal(source, "upstream"))
        PUSH(arena, &argv, "--own-source");
    FOR_EACH (variable, &request->variables)
        PUSH(arena, &argv, arena_printf(arena, "--set=%s", variable->name));
    strings_extend(arena, &argv, request->models);
    return argv;
}

static bool take_line(Arena *arena, const char *line, Remarks *remarks, Strings *why_whole, Error *error)
{
    Strings fields = text_split(arena, line, "\t");
    const char *kind = fields.count > 1 ? fields.items[0] : "";
    if (text_equal(kind, "error"))
        return fail(error, STATUS_USAGE, "--model: %s", fields.items[1]);
    if (text_equal(kind, "choice") && fields.count == 4)
        PUSH(arena, &remarks->choices, (Choice){fields.items[1], fields.items[2], fields.items[3]});
    else if (text_equal(kind, "warning"))
        PUSH(arena, &remarks->warnings, fields.items[1]);
    else if (text_equal(kind, "obstacle"))
        PUSH(arena, &remarks->obstacles, fields.items[1]);
    else if (text_equal(kind, "whole"))
        PUSH(arena, why_whole, fields.items[1]);
    else
        return fail(error, STATUS_FAILED, "--model: the recipe's reader printed '%s', which means nothing",
                    line);
    return true;
}

static const Unit *unit_with_reader(const Plan *plan)
{
    FOR_EACH (unit, &plan->goals)
        if ((*unit)->paths.models.count && (*unit)->recipe->models.reader)
            return *unit;
    return NULL;
}

bool models_read(Arena *arena, Plan *plan, Strings *why_whole, Error *error)
{
    const Unit *unit = unit_with_reader(plan);
    *why_whole = (Strings){0};
    if (!unit || plan->request.given_wheel)
        return true;
    Strings argv = command_line(arena, plan, unit);
    const char *answer = process_capture(arena, (Command){.argv = argv}, NULL);
    if (!answer)
        return fail(error, STATUS_UNABLE, "--model is read with Python 3, and this failed: %s",
                    shell_join(arena, &argv));
    Strings lines = text_split(arena, answer, "\n");
    FOR_EACH (line, &lines)
        if (!take_line(arena, *line, &plan->remarks, why_whole, error))
            return false;
    return true;
}
