/* What a shell offers for the word that is being typed. All of it comes from the tables and the catalog. */
#include "cli/command_table.h"
#include "cli/option_table.h"

#include <ctype.h>
#include <string.h>

static Strings names_of(const Cli *cli, EntryKind kind)
{
    return catalog_names(cli->arena, &cli->installation.catalog, kind);
}

static Strings systems(const Cli *cli)
{
    Strings all = STRINGS(cli->arena, "host"), names = names_of(cli, ENTRY_SYSTEM);
    FOR_EACH (name, &names) {
        System system;
        if (facts_load_system(cli->arena, &cli->installation.catalog, *name, &system, &(Error){0}) &&
            !system.is_host_only)
            strings_extend(cli->arena, &all, system_spellings(cli->arena, &system));
    }
    return all;
}

/* For an option whose values are those of the recipe among the words. */
static Strings recipes_values(const Cli *cli, const char *option, const Strings *words)
{
    Strings recipes = names_of(cli, ENTRY_RECIPE), values = {0};
    const char *name = USUAL_RECIPE;
    for (size_t i = 0; i < words->count; i++)
        if (strings_contain(&recipes, words->items[i]) && !(i && *words->items[i - 1] == '-'))
            name = words->items[i];
    Recipe recipe;
    if (!recipe_load(cli->arena, &cli->installation.catalog, name, &recipe, &(Error){0}))
        return values;
    if (text_equal(option, "--version")) {
        FOR_EACH (release, &recipe.releases)
            PUSH(cli->arena, &values, release->version);
        strings_merge(cli->arena, &values, recipe.upstream.versions);
        PUSH(cli->arena, &values, "latest");
    } else if (text_equal(option, "--preset")) {
        FOR_EACH (preset, &recipe.presets)
            PUSH(cli->arena, &values, preset->name);
    } else {
        FOR_EACH (feature, &recipe.features)
            PUSH(cli->arena, &values, feature->name);
    }
    return values;
}

/* Of "auto|off|SIZE", the first two. */
static Strings literal_words(Arena *arena, const char *usage)
{
    Strings words = text_split(arena, usage, "[]| "), literal = {0};
    FOR_EACH (word, &words)
        if (islower((unsigned char)**word))
            PUSH(arena, &literal, *word);
    return literal;
}

static Strings values_of(const Cli *cli, const Option *option, const Strings *words)
{
    Arena *arena = cli->arena;
    Strings of_recipe = STRINGS(arena, "--version", "--preset", "--enable", "--disable");
    if (strings_contain(&of_recipe, option->name))
        return recipes_values(cli, option->name, words);
    if (text_equal(option->name, "--profile"))
        return names_of(cli, ENTRY_PROFILE);
    if (text_equal(option->name, "--with"))
        return names_of(cli, ENTRY_RECIPE);
    if (text_equal(option->name, "--system"))
        return systems(cli);
    if (text_equal(option->name, "--source"))
        return STRINGS(arena, "debian", "upstream");
    if (text_equal(option->name, "--until"))
        return stage_names(arena);
    return literal_words(arena, option->value_name);
}

static Strings arguments_of(const Cli *cli, const Subcommand *command, const char *before)
{
    static const char *const kinds[] = {
        [ENTRY_PROFILE] = "profile", [ENTRY_RECIPE] = "recipe", [ENTRY_SYSTEM] = "system"};
    if (text_equal(command->name, HELP_COMMAND))
        return command_names(cli->arena);
    if (text_equal(command->arguments, TAKES_RECIPE))
        return names_of(cli, ENTRY_RECIPE);
    if (command->run != command_show)
        return literal_words(cli->arena, command->arguments);
    for (EntryKind kind = 0; kind < COUNT(kinds); kind++)
        if (text_equal(before, kinds[kind]))
            return names_of(cli, kind);
    return STRINGS(cli->arena, kinds[0], kinds[1], kinds[2]);
}

static Strings candidates(const Cli *cli, const Strings *earlier, const char *word)
{
    const char *before = earlier->count ? earlier->items[earlier->count - 1] : "";
    const Option *option = option_named(before);
    if (strings_contain(earlier, "--"))
        return (Strings){0};
    if (*word == '-')
        return option_names(cli->arena);
    if (option && option->value_name)
        return values_of(cli, option, earlier);
    FOR_EACH (each, earlier)
        if (command_named(*each))
            return arguments_of(cli, command_named(*each), before);
    return command_names(cli->arena);
}

void complete_print(const Cli *cli, Strings words)
{
    const char *word = words.count ? words.items[--words.count] : "";
    Strings all = candidates(cli, &words, word);
    FOR_EACH (each, &all)
        if (text_starts(*each, word))
            puts(*each);
}
