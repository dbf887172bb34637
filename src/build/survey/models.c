/* Asks the recipe's reader about the files of --model. armbuild-recipe(5) has what the two say. */
#include "build/survey/models.h"

#include "base/path.h"
#include "base/process.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Each ending, with its recipe. */
static Settings claimed_endings(Arena *arena, const Catalog *catalog)
{
    Settings claims = {0};
    Strings names = catalog_names(arena, catalog, ENTRY_RECIPE);
    FOR_EACH (name, &names) {
        SCOPED_ARENA(scratch);
        Recipe recipe;
        if (recipe_load(&scratch, catalog, *name, &recipe, &(Error){0}))
            FOR_EACH (ending, &recipe.models.endings)
                PUSH(arena, &claims, (Setting){arena_strdup(arena, *ending), *name});
    }
    return claims;
}

static const char *owner_of(const Settings *claims, const char *path)
{
    const char *ending = strrchr(path_base(path), '.');
    FOR_EACH (claim, claims)
        if (ending && strcasecmp(ending, claim->name) == 0)
            return claim->value;
    return NULL;
}

bool models_find_owner(Arena *arena, const Catalog *catalog, const Strings *models, const char **owner,
                       Error *error)
{
    *owner = NULL;
    if (!models->count)
        return true;
    Settings claims = claimed_endings(arena, catalog);
    *owner = owner_of(&claims, models->items[0]);
    FOR_EACH (model, models) {
        const char *other = owner_of(&claims, *model);
        if (other != *owner)
            return fail(error, STATUS_USAGE,
                        "--model: %s is for %s and %s is not; give each kind in a command of its own, or "
                        "save them all in one format",
                        path_base(*owner ? models->items[0] : *model), *owner ? *owner : other,
                        path_base(*owner ? *model : models->items[0]));
    }
    return true;
}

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

static bool take_line(Arena *arena, const char *line, const Strings *models, Remarks *remarks,
                      ModelFindings *findings, Error *error)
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
        PUSH(arena, &findings->why_whole, fields.items[1]);
    else if (text_equal(kind, "part") && fields.count == 3 &&
             strtoul(fields.items[1], NULL, 10) < models->count)
        PUSH(arena, &findings->parts, (ModelPart){strtoul(fields.items[1], NULL, 10), fields.items[2]});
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

bool models_read(Arena *arena, Plan *plan, ModelFindings *findings, Error *error)
{
    const Unit *unit = unit_with_reader(plan);
    *findings = (ModelFindings){0};
    if (!unit)
        return true;
    Strings argv = command_line(arena, plan, unit);
    const char *answer = process_capture(arena, (Command){.argv = argv}, NULL);
    if (!answer)
        return fail(error, STATUS_UNABLE, "--model is read with Python 3, and this failed: %s",
                    shell_join(arena, &argv));
    Strings lines = text_split(arena, answer, "\n");
    /* A wheel that is there already is tried, not judged. */
    Remarks *remarks = plan->request.given_wheel ? &(Remarks){0} : &plan->remarks;
    FOR_EACH (line, &lines)
        if (!take_line(arena, *line, &plan->request.models, remarks, findings, error))
            return false;
    return true;
}
