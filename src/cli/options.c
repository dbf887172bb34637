#include "cli/option_table.h"

#include "base/process.h"
#include "base/url.h"

#include <stdlib.h>
#include <string.h>

static const Option *find_option(const Parser *parser, const char *name)
{
    Arena *arena = parser->arena;
    if (option_named(name))
        return option_named(name);
    Strings known = option_names(arena), meant = text_near_misses(arena, name, &known);
    bool is_a_letter = !meant.count && name[1] != '-'; /* as in -j4 */
    FOR_EACH (each, &known)
        if (is_a_letter && (*each)[2] == name[1])
            PUSH(arena, &meant, *each);
    error_set(parser->error, STATUS_USAGE, "unknown option '%s'%s", name,
              meant.count ? text_did_you_mean(arena, &meant) : "; `armbuild help --verbose` lists them");
    return NULL;
}

/* A shell leaves the ~ of --out=~/x alone. */
static bool expand_home(const Parser *parser, const char **value)
{
    const char *rest = text_after(*value, "~"), *home = getenv("HOME");
    if (!rest)
        return true;
    if ((*rest && *rest != '/') || !home || !*home)
        return fail(parser->error, STATUS_USAGE,
                    "'%s' starts with ~; write the whole path, or ./ in front if it is a name", *value);
    *value = arena_printf(parser->arena, "%s%s", home, rest);
    return true;
}

static bool refuse_cmake_variable(const Parser *parser, const char *word, const char *next)
{
    const char *setting = word[2] ? word + 2 : next;
    const char *equals = setting ? strchr(setting, '=') : NULL;
    if (!equals)
        return fail(parser->error, STATUS_USAGE, "-D is CMake's option; here, give --set NAME=VALUE");
    return fail(parser->error, STATUS_USAGE, "-D is CMake's option; here, give --set %.*s=%s",
                (int)strcspn(setting, ":="), setting, shell_quote(parser->arena, equals + 1));
}

/* `values` has what each option stands at so far. */
static bool meet_earlier(const Parser *parser, const Option *option, Settings *values, const char **value)
{
    Arena *arena = parser->arena;
    const char *earlier = settings_get(values, option->name);
    Repeat repeat = earlier && !text_equal(earlier, *value) ? option_repeat(option) : REPEAT_ADDS;
    if (repeat == REPEAT_IS_REFUSED)
        return fail(parser->error, STATUS_USAGE,
                    "%s takes one value, and got '%s' and '%s'; give one of them", option->name, earlier,
                    *value);
    if (repeat == REPEAT_REPLACES)
        PUSH(arena, &parser->options->warnings,
             arena_printf(arena, "%s is given again: '%s' replaces '%s'", option->name,
                          url_public(arena, *value), url_public(arena, earlier)));
    if (repeat == REPEAT_JOINS) {
        Strings all = text_split(arena, earlier, ",");
        strings_merge(arena, &all, text_split(arena, *value, ","));
        *value = strings_join(arena, &all, ",");
    }
    settings_set(arena, values, option->name, *value);
    return true;
}

static bool apply(const Parser *parser, const Option *option, const char *value, Settings *values)
{
    char *field = (char *)parser->options + option->field;
    if (!option->value_name) {
        if (value)
            return fail(parser->error, STATUS_USAGE, "%s takes no value", option->name);
        if (option->field)
            *(bool *)field = true;
        return !option->read || option->read(parser, &value);
    }
    if (!value && option->field == AT(request.version)) {
        parser->options->version = true;
        return true;
    }
    if (!value && option->field == AT(request.check)) {
        parser->options->check = true;
        return true;
    }
    if (!value || !*value)
        return fail(parser->error, STATUS_USAGE, "%s needs a value: %s", option->name, option->value_name);
    if (!expand_home(parser, &value))
        return fail_in(parser->error, "%s", option->name);
    if (option->read && !option->read(parser, &value))
        return fail_in(parser->error, "%s", option->name);
    if (!meet_earlier(parser, option, values, &value))
        return false;
    if (option->field)
        memcpy(field, &value, sizeof value);
    return true;
}

/* In `plan --check pytorch`, the last word is a recipe. */
static bool takes_as_value(const Option *option, const char *next)
{
    if (!option->value_name || text_starts(next, "--"))
        return false;
    return option->field != AT(request.check) || text_ends(next, ".py");
}

bool options_parse(Arena *arena, int argc, char **argv, Options *options, Error *error)
{
    *options = (Options){.given = strings_of(arena, (const char *const *)argv + 1),
                         .request = {.swap_kib = SWAP_AUTO}};
    Parser parser = {arena, options, error, NULL};
    Settings values = {0};
    /* Known first, so that even a usage error comes as JSON. */
    for (int i = 1; i < argc && !text_equal(argv[i], "--"); i++)
        options->json |= text_equal(argv[i], "--json");
    for (int i = 1; i < argc; i++) {
        bool takes_command = options->words.count == 1 && text_equal(options->words.items[0], RUN_COMMAND);
        if (takes_command && text_equal(argv[i], "--")) {
            options->request.command = strings_of(arena, (const char *const *)argv + i + 1);
            break;
        }
        if (takes_command && argv[i][0] != '-')
            return fail(error, STATUS_USAGE, "put -- before the command: armbuild run [OPTIONS] -- %s ...",
                        argv[i]);
        if (argv[i][0] != '-' || !argv[i][1]) {
            PUSH(arena, &options->words, argv[i]);
            continue;
        }
        if (text_starts(argv[i], "-D"))
            return refuse_cmake_variable(&parser, argv[i], i + 1 < argc ? argv[i + 1] : NULL);
        const char *equals = strchr(argv[i], '='), *value = equals ? equals + 1 : NULL;
        const Option *option = find_option(&parser, arena_copy(arena, argv[i], strcspn(argv[i], "=")));
        if (option && !value && i + 1 < argc && takes_as_value(option, argv[i + 1]))
            value = argv[++i];
        parser.name = option ? option->name : NULL;
        if (!option || !apply(&parser, option, value, &values))
            return false;
        PUSH(arena, &options->named, option->name);
    }
    if (options->version && argc > 2 + options->json)
        return fail(error, STATUS_USAGE, "--version needs a value here: X.Y.Z|latest");
    return true;
}
