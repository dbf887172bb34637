#include "config/recipe_condition.h"

#include "config/recipe_document.h"

static const struct {
    const char *key;
    Moment known_from;
} LATE_PARTS[] = {
    {"from", CHOOSING_DRIVER},        {"before", CHOOSING_DRIVER},     {"tree", CHOOSING_DRIVER},
    {"other-suite", CHOOSING_DRIVER}, {"compiler", CHOOSING_FEATURES}, {"feature", LIMITING_FEATURES},
    {"with", LIMITING_FEATURES},      {"without", LIMITING_FEATURES},  {"own-libraries", APPLYING_RULES},
};

static const struct {
    const char *asker, *way_out;
} MOMENTS[] = {
    [CHOOSING_VERSION] = {"a pin chooses the version", "ask for it in a feature's 'only' or in a rule"},
    [CHOOSING_DRIVER] = {"a rule chooses the driver", "give 'driver' a rule of its own, without it"},
    [CHOOSING_COMPILER] = {"a preset turns " CLANG_FEATURE " on or off",
                           "give " CLANG_FEATURE " a switch of its own, without it"},
    [CHOOSING_FEATURES] = {"a preset chooses the features", "ask for it in a feature's 'only' or in a rule"},
    [LIMITING_FEATURES] = {"'only' is looked at", "ask for it in one of the feature's rules"},
    [CHOOSING_LIBRARIES] = {"'needs' chooses the libraries", "give 'needs' a rule of its own, without it"},
};

static bool check_moment(const Node *when, Moment moment, Error *error)
{
    for (size_t i = 0; i < COUNT(LATE_PARTS); i++) {
        const Node *part = node_get(when, LATE_PARTS[i].key);
        if (!part || moment >= LATE_PARTS[i].known_from)
            continue;
        /* Only a rule can ask for the last thing that is known. */
        bool needs_rule = LATE_PARTS[i].known_from == APPLYING_RULES && moment < LIMITING_FEATURES;
        return fail_at(error, part, "'%s' is not known yet when %s; %s", part->key, MOMENTS[moment].asker,
                       needs_rule ? "ask for it in a rule" : MOMENTS[moment].way_out);
    }
    return true;
}

bool condition_check_features(const Node *document, const Node *place, const Strings *names, Error *error)
{
    FOR_EACH (name, names)
        if (!node_get(node_get(document, "features"), *name))
            return fail_at(error, place, "the recipe has no feature '%s'", *name);
    return true;
}

bool condition_read(Arena *arena, const Node *document, const Node *when, Moment moment, Condition *condition,
                    Error *error)
{
    *condition = (Condition){
        .isas = node_strings(arena, when, "isa"),
        .jetpacks = node_strings(arena, when, "jetpack"),
        .suites = node_strings(arena, when, "on-suite"),
        .cpu_has = node_text(when, "cpu-has"),
        .compiler = node_text(when, "compiler"),
        .cpu_lacks = node_text(when, "cpu-lacks"),
        .sysroot_lacks = node_text(when, "sysroot-lacks"),
        .float_abi = node_text(when, "float-abi"),
        .tree = node_text(when, "tree"),
        .cross = (int)node_number(when, "cross", -1),
        .private_system = (int)node_number(when, "private-system", -1),
        .wheel = (int)node_number(when, "wheel", -1),
        .bundled = (int)node_number(when, "bundled", -1),
        .other_suite = (int)node_number(when, "other-suite", -1),
        .own_libraries = (int)node_number(when, "own-libraries", -1),
        .only_models = (int)node_number(when, "only-models", -1),
        .helpers = (int)node_number(when, "helpers", -1),
        .gpu = (int)node_number(when, "gpu", -1),
        .undecided = node_strings(arena, when, "undecided"),
        .base_with = node_strings(arena, when, "base-with"),
        .with = node_strings(arena, when, "with"),
        .without = node_strings(arena, when, "without"),
        .versions = {node_text(when, "from"), node_text(when, "before")},
    };
    if (node_text(when, "feature"))
        PUSH(arena, &condition->with, node_text(when, "feature"));
    if (!condition_check_features(document, when, &condition->with, error))
        return false;
    if (!condition_check_features(document, when, &condition->without, error))
        return false;
    if (!condition_check_features(document, when, &condition->undecided, error))
        return false;
    return recipe_document_is_old(document) || check_moment(when, moment, error);
}
