/* armbuild show */
#include "cli/cli.h"

#include "config/render.h"

bool command_show(const Cli *cli, Error *error)
{
    const char *kind = cli->arguments.count == 2 ? cli->arguments.items[0] : NULL;
    bool is_profile = text_equal(kind, "profile");
    if (!is_profile && !text_equal(kind, "recipe"))
        return fail(error, STATUS_USAGE, "say what to show: armbuild show profile|recipe NAME|FILE");
    Profile profile;
    Recipe recipe;
    if (is_profile ? !cli_load_profile(cli, cli->arguments.items[1], NULL, &profile, error)
                   : !recipe_load(cli->arena, &cli->catalog, cli->arguments.items[1], &recipe, error))
        return false;
    const Node *document = is_profile ? &profile.document : &recipe.document;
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
