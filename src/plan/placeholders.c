#include "plan/planner.h"

#include <string.h>

bool plan_expand(const Planner *planner, const char **text)
{
    Arena *arena = planner->arena;
    const Unit *unit = planner->unit;
    const Software *software = &planner->facts->host.software;
    const Profile *profile = unit->target->profile;
    const char *gpu = profile && profile->gpu ? profile->gpu : software->gpu;
    const Setting known[] = {
        {"source", unit->paths.source},
        {"build", unit->paths.build},
        {"package", unit->paths.package},
        {"out", unit->paths.out},
        {"recipe", unit->paths.recipe},
        {"shared", unit->paths.shared},
        {"python", unit->paths.python},
        {"nativepython", unit->paths.native_python},
        {"root", unit->paths.root},
        {"version", unit->source.version ? unit->source.version : ""},
        {"features", unit->features.listed ? unit->features.listed : ""},
        {"base", unit->paths.base ? unit->paths.base : ""},
        {"model", unit->paths.models.count ? unit->paths.models.items[0] : ""},
        {"isa", unit->target->isa},
        {"libraries", unit->paths.libraries},
        {"nvcc", software->nvcc_path ? software->nvcc_path : "nvcc"},
        {"gpu", gpu ? gpu : ""},
    };
    Buffer result = {0};
    const char *rest = *text;
    for (const char *dollar; (dollar = strchr(rest, '$'));) {
        size_t length = strspn(dollar + 1, "abcdefghijklmnopqrstuvwxyz");
        const char *name = arena_copy(arena, dollar + 1, length), *value = length ? NULL : "$";
        Strings names = {0};
        for (size_t i = 0; i < COUNT(known); i++) {
            PUSH(arena, &names, known[i].name);
            if (text_equal(known[i].name, name))
                value = known[i].value;
        }
        if (!value) {
            const Node *place = node_holding(&unit->recipe->document, *text);
            return fail_at(planner->error, place ? place : &unit->recipe->document,
                           "unknown placeholder $%s%s", name, text_suggest(arena, name, &names));
        }
        buffer_add(arena, &result, rest, (size_t)(dollar - rest));
        buffer_puts(arena, &result, value);
        rest = dollar + 1 + length;
    }
    buffer_puts(arena, &result, rest);
    *text = result.bytes;
    return true;
}

bool plan_expand_settings(const Planner *planner, Settings *settings)
{
    FOR_EACH (setting, settings)
        if (!plan_expand(planner, &setting->value))
            return false;
    return true;
}

static void add_given_settings(const Planner *planner, Strings *words)
{
    FOR_EACH (given, &planner->request.variables)
        PUSH(planner->arena, words, arena_printf(planner->arena, "%s=%s", given->name, given->value));
}

bool plan_expand_steps(const Planner *planner, const Steps *from, Steps *to)
{
    FOR_EACH (step, from) {
        const Strings *models = &planner->unit->paths.models;
        Strings words = {0};
        FOR_EACH (given, step) {
            const char *word = *given;
            if (models->count && text_equal(word, "$model"))
                strings_extend(planner->arena, &words, *models);
            else if (text_equal(word, "$settings"))
                add_given_settings(planner, &words);
            else if (plan_expand(planner, &word))
                PUSH(planner->arena, &words, word);
            else
                return false;
        }
        PUSH(planner->arena, to, words);
    }
    return true;
}
