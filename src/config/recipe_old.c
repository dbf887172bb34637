#include "config/recipe_old.h"

#include "base/file.h"
#include "config/recipe_condition.h"
#include "config/recipe_document.h"

static bool refuse(const Node *document, const Node *key, int gone_from, const char *way_out, Error *error)
{
    int format = (int)node_number(document, "format", 1);
    if (!key || format < gone_from)
        return true;
    return fail_at(error, key, "format %d has no '%s'; %s", format, key->key, way_out);
}

bool old_keys_refuse(const Node *document, Error *error)
{
    FOR_EACH (feature, &node_children(document, "features")->children)
        if (!refuse(document, node_get(feature, "unmeasured"), 5, "remove it", error))
            return false;
    return refuse(document, node_get(document, "libraries"), 4,
                  "make each a recipe of its own, and name it in 'needs'", error) &&
           refuse(document, node_get(document, "has-tools"), 5,
                  "name the recipe itself in 'runs', in a rule for cross builds", error);
}

static void convert_has_tools(Arena *arena, const Node *holder, Recipe *recipe)
{
    if (!node_number(holder, "has-tools", 0))
        return;
    Rule rule = {.cost_percent = 100, .additions.tools = STRINGS(arena, recipe->name)};
    condition_read(arena, &recipe->document, NULL, APPLYING_RULES, &rule.when, &(Error){0});
    rule.when.cross = true;
    PUSH(arena, &recipe->rules, rule);
}

bool old_keys_convert(Arena *arena, Recipe *recipe, Error *error)
{
    const Node *document = &recipe->document;
    recipe->has_loose_patches = !recipe_document_has_releases(document);
    convert_has_tools(arena, document, recipe);
    FOR_EACH (library, &node_children(document, "libraries")->children) {
        const char *path = arena_printf(arena, "%s/libraries/%s", recipe->directory, library->key);
        Rule rule = {.cost_percent = 100};
        PUSH(arena, &rule.additions.libraries,
             directory_exists(path) ? path : arena_printf(arena, "%s.yaml", path));
        if (!condition_read(arena, document, node_get(library, "when"), CHOOSING_LIBRARIES, &rule.when,
                            error))
            return false;
        PUSH(arena, &recipe->rules, rule);
        recipe->chains_libraries = true;
    }
    return true;
}

void old_library_convert(Arena *arena, const Recipe *user, Recipe *library)
{
    const Node *entry = node_get(node_get(&user->document, "libraries"), library->name);
    if (!entry)
        return;
    library->instead_of = node_settings(arena, entry, "instead-of");
    convert_has_tools(arena, entry, library);
}
