/* armbuild show */
#include "cli/cli.h"

#include "build/survey/gather.h"
#include "config/render.h"

static bool refuse_kind(Arena *arena, const char *kind, Error *error)
{
    Strings kinds = STRINGS(arena, "profile", "recipe", "system"),
            meant = text_near_misses(arena, kind ? kind : "", &kinds);
    return fail(error, STATUS_USAGE, "say what to show: armbuild show profile|recipe|system NAME|FILE%s",
                text_did_you_mean(arena, &meant));
}

static bool load(const Cli *cli, const char *kind, const char *name, Node *document, Error *error)
{
    const Catalog *catalog = &cli->installation.catalog;
    Profile profile;
    Recipe recipe;
    System system;
    const Node *loaded = NULL;
    if (text_equal(kind, "profile"))
        loaded =
            facts_load_profile(cli->arena, catalog, name, NULL, &profile, error) ? &profile.document : NULL;
    else if (text_equal(kind, "recipe"))
        loaded = recipe_load(cli->arena, catalog, name, &recipe, error) ? &recipe.document : NULL;
    else if (text_equal(kind, "system"))
        loaded = facts_load_system(cli->arena, catalog, name, &system, error) ? &system.document : NULL;
    else
        return refuse_kind(cli->arena, kind, error);
    if (loaded)
        *document = *loaded;
    return loaded;
}

bool command_show(const Cli *cli, Error *error)
{
    bool is_whole = cli->arguments.count == 2;
    Node loaded, *document = &loaded;
    if (!load(cli, is_whole ? cli->arguments.items[0] : NULL, is_whole ? cli->arguments.items[1] : NULL,
              document, error))
        return false;
    if (!cli->options.json) {
        node_print(stdout, document, cli->options.origins);
        return true;
    }
    SCOPED_JSON *object = node_to_json(document);
    if (cli->options.origins)
        cJSON_AddItemToObject(object, "origins", node_origins(document));
    json_print(object);
    return true;
}
