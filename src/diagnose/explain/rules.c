#include "diagnose/explain/rules.h"

#include "config/load.h"
#include "config/schema.h"

#include <ctype.h>
#include <string.h>

/* Each format only adds keys, so one schema reads them all. */
enum { FAILURE_RULES_FORMAT = 3 };

static const Schema WAYS_OUT = {.type = TYPE_TABLE, .element = &SCHEMA_TEXT};
static const Schema WORD_LISTS = {.type = TYPE_TABLE, .element = &SCHEMA_WORDS};
static const Schema CASE = {FIELDS({"in", &SCHEMA_TEXT, false}, {"naming", &SCHEMA_WORDS, false},
                                   {"means", &SCHEMA_TEXT, false}, {"by-hand", &SCHEMA_TEXT, false},
                                   {"with-armbuild", &SCHEMA_TEXT, false}, {"ways-out", &WAYS_OUT, false})};
static const Schema CASES = {.type = TYPE_LIST, .element = &CASE};
static const Schema KIND = {FIELDS(
    {"means", &SCHEMA_TEXT, true}, {"by-hand", &SCHEMA_TEXT, true}, {"with-armbuild", &SCHEMA_TEXT, true},
    {"cases", &CASES, false}, {"explains", &SCHEMA_WORDS, false}, {"general", &SCHEMA_SWITCH, false},
    {"signs", &SCHEMA_WORDS, false}, {"warnings", &SCHEMA_WORDS, false}, {"unless", &SCHEMA_WORDS, false},
    {"hints", &SCHEMA_WORDS, false}, {"confirmed-by", &SCHEMA_WORDS, false}, {"moving", &SCHEMA_WORDS, false},
    {"searched-as", &SCHEMA_WORDS, false}, {"ways-out", &WAYS_OUT, false}, {"packages", &WORD_LISTS, false},
    {"weak-signs", &SCHEMA_WORDS, false})};
static const Schema KINDS = {.type = TYPE_TABLE, .element = &KIND};
static const Schema RULES = {
    FIELDS({"format", &SCHEMA_COUNT, false}, {"contexts", &WORD_LISTS, false}, {"kinds", &KINDS, true})};

static bool read_sign(Arena *arena, const Node *node, Sign *sign, Error *error)
{
    char *text = arena_strdup(arena, node->text);
    for (char *c = text; *c; c++)
        *c = (char)((*c == '^' && c == text) || (*c == '$' && !c[1]) ? '\n' : tolower((unsigned char)*c));
    sign->pieces = text_split(arena, text, "*");
    for (size_t i = 0; i < sign->pieces.count; i++)
        if (strlen(sign->pieces.items[i]) > strlen(sign->pieces.items[sign->anchor]))
            sign->anchor = i;
    if (!sign->pieces.count || strlen(sign->pieces.items[sign->anchor]) < SIGN_KEY_BYTES)
        return fail_at(error, node, "a sign needs %d plain characters in a row", SIGN_KEY_BYTES);
    return true;
}

static bool read_signs(Arena *arena, const Node *list, Sign pattern, FailureRules *rules, Error *error)
{
    FOR_EACH (text, &list->children) {
        Sign sign = pattern;
        if (!read_sign(arena, text, &sign, error))
            return false;
        PUSH(arena, &rules->signs, sign);
    }
    return true;
}

static bool read_advice(Arena *arena, const Node *node, Advice *advice, Error *error)
{
    advice->means = node_text(node, "means");
    advice->by_hand = node_text(node, "by-hand");
    advice->with_armbuild = node_text(node, "with-armbuild");
    FOR_EACH (way, &node_children(node, "ways-out")->children) {
        Remedy *remedy = remedy_named(way->key);
        if (!remedy)
            return fail_at(error, way, "there is no way out '%s'", way->key);
        PUSH(arena, &advice->ways_out, (WayOut){remedy, way->text});
    }
    return true;
}

static Settings read_packages(Arena *arena, const Node *table)
{
    Settings packages = {0};
    FOR_EACH (package, &table->children)
        FOR_EACH (word, &package->children)
            PUSH(arena, &packages, (Setting){word->text, package->key});
    return packages;
}

static bool read_cases(Arena *arena, const Node *list, const Strings *contexts, FailureKind *kind,
                       Error *error)
{
    FOR_EACH (node, &list->children) {
        SpecialCase special = {.context = node_text(node, "in"),
                               .naming = node_strings(arena, node, "naming")};
        if (!read_advice(arena, node, &special.advice, error))
            return false;
        if (special.context && !strings_contain(contexts, special.context))
            return fail_at(error, node, "there is no context '%s'", special.context);
        PUSH(arena, &kind->cases, special);
    }
    return true;
}

static bool read_kind(Arena *arena, const Node *kinds, const Node *node, FailureRules *rules, Error *error)
{
    static const char *const keys[] = {
        [SIGN_SURE] = "signs", [SIGN_WEAK] = "weak-signs",       [SIGN_WARNING] = "warnings",
        [SIGN_HINT] = "hints", [SIGN_CONFIRMS] = "confirmed-by", [SIGN_MOVING] = "moving"};
    for (size_t role = 0; role < COUNT(keys); role++) {
        Sign pattern = {.owner = rules->kinds.count, .role = (SignRole)role};
        if (!read_signs(arena, node_children(node, keys[role]), pattern, rules, error))
            return false;
    }
    FOR_EACH (other, &node_children(node, "explains")->children)
        if (!node_get(kinds, other->text))
            return fail_at(error, other, "there is no kind '%s'", other->text);
    FailureKind kind = {
        .name = node->key,
        .packages = read_packages(arena, node_children(node, "packages")),
        .explains = node_strings(arena, node, "explains"),
        .unless = node_strings(arena, node, "unless"),
        .is_general = node_number(node, "general", 0),
    };
    if (!read_advice(arena, node, &kind.advice, error))
        return false;
    if (!read_cases(arena, node_children(node, "cases"), &rules->contexts, &kind, error))
        return false;
    PUSH(arena, &rules->kinds, kind);
    return true;
}

bool failure_rules_load(Arena *arena, const char *path, FailureRules *rules, Error *error)
{
    Node document;
    *rules = (FailureRules){0};
    if (!node_load(arena, path, &document, error))
        return false;
    if (!schema_check(arena, &document, &RULES, FAILURE_RULES_FORMAT, error))
        return false;
    FOR_EACH (node, &node_children(&document, "contexts")->children) {
        Sign pattern = {.owner = rules->contexts.count, .role = SIGN_CONTEXT};
        if (!read_signs(arena, node, pattern, rules, error))
            return false;
        PUSH(arena, &rules->contexts, node->key);
    }
    const Node *kinds = node_children(&document, "kinds");
    FOR_EACH (node, &kinds->children)
        if (!read_kind(arena, kinds, node, rules, error))
            return false;
    return true;
}
