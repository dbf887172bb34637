#include "config/recipe.h"

#include "base/path.h"
#include "config/load.h"
#include "config/profile.h"

static const Schema NAME = {
    .type = TYPE_TEXT,
    .name_pattern = "^[a-z0-9][a-z0-9.+-]*$",
    .name_advice = "a name made of small letters, digits and . + -",
};
static const Schema INNER_PATH = {
    .type = TYPE_TEXT,
    .name_pattern = "^[A-Za-z0-9_][A-Za-z0-9_.+-]*(/[A-Za-z0-9_][A-Za-z0-9_.+-]*)*$",
    .name_advice = "a plain relative path",
};
static const Schema NAMES = {.type = TYPE_LIST, .element = &NAME};
static const Schema INNER_PATHS = {.type = TYPE_LIST, .element = &INNER_PATH};
static const Schema ISAS = {.type = TYPE_LIST, .element = &SCHEMA_ISA};
static const Schema STEPS = {.type = TYPE_LIST, .element = &SCHEMA_WORDS};
static const Schema PRODUCT = {CHOICES("wheel", "tree")};
static const Schema COMPILER = {CHOICES("gcc", "clang")};

#define ADDITION_FIELDS                                                                                      \
    {"variables", &SCHEMA_VARIABLES, false}, {"environment", &SCHEMA_VARIABLES, false},                      \
        {"build-packages", &NAMES, false},                                                                   \
    {                                                                                                        \
        "run-packages", &NAMES, false                                                                        \
    }

static const Schema FEATURE = {FIELDS({"description", &SCHEMA_TEXT, true}, {"default", &SCHEMA_SWITCH, true},
                                      {"switches", &SCHEMA_WORDS, false}, ADDITION_FIELDS)};
static const Schema CONDITION = {FIELDS({"isa", &ISAS, false}, {"compiler", &COMPILER, false},
                                        {"cpu-lacks", &NAME, false}, {"feature", &NAME, false})};
static const Schema RULE = {
    FIELDS({"when", &CONDITION, true}, {"reason", &SCHEMA_TEXT, true}, ADDITION_FIELDS)};
static const Schema HEADER = {
    FIELDS({"name", &NAME, true}, {"objects", &SCHEMA_WORDS, true}, {"include", &INNER_PATHS, false})};
static const Schema DEBIAN = {FIELDS({"package", &NAME, true}, {"suite", &NAME, true},
                                     {"needs-suite", &SCHEMA_SWITCH, false}, {"skip", &SCHEMA_WORDS, false})};
static const Schema RELEASE = {FIELDS({"debian", &DEBIAN, true})};
static const Schema COSTS = {FIELDS({"gcc", &INNER_PATH, false}, {"clang", &INNER_PATH, false})};

static const Schema FEATURES = {.type = TYPE_TABLE, .element = &FEATURE};
static const Schema RELEASES = {.type = TYPE_TABLE, .element = &RELEASE};
static const Schema RULES = {.type = TYPE_LIST, .element = &RULE};
static const Schema HEADERS = {.type = TYPE_LIST, .element = &HEADER};

static const Schema RECIPE = {
    FIELDS({"format", &SCHEMA_COUNT, false}, {"description", &SCHEMA_TEXT, true}, {"product", &PRODUCT, true},
           {"versions", &RELEASES, false}, {"cmake-directory", &INNER_PATH, false},
           {"build-directory", &INNER_PATH, false}, {"ignore", &INNER_PATHS, false},
           {"disk", &SCHEMA_SIZE, false}, {"patches", &INNER_PATHS, false}, {"features", &FEATURES, false},
           {"rules", &RULES, false}, {"headers", &HEADERS, false}, {"prepare", &STEPS, false},
           {"package", &STEPS, true}, {"verify", &STEPS, false}, {"costs", &COSTS, false}, ADDITION_FIELDS)};

static Additions read_additions(Arena *arena, const Node *node)
{
    return (Additions){
        .variables = node_settings(arena, node, "variables"),
        .environment = node_settings(arena, node, "environment"),
        .build_packages = node_strings(arena, node, "build-packages"),
        .run_packages = node_strings(arena, node, "run-packages"),
    };
}

static bool read_steps(Arena *arena, const Node *document, const char *key, Steps *steps, Error *error)
{
    FOR_EACH (step, &node_children(document, key)->children) {
        if (step->text || !step->children.count)
            return fail_at(error, step,
                           "a step takes a list: a program and its arguments, as in [make, all]");
        PUSH(arena, steps, node_words(arena, step));
    }
    return true;
}

static Release read_release(Arena *arena, const Node *node)
{
    const Node *debian = node_get(node, "debian");
    return (Release){
        .version = node->key,
        .package = node_text(debian, "package"),
        .suite = node_text(debian, "suite"),
        .needs_suite = node_number(debian, "needs-suite", 0) != 0,
        .skipped_files = node_strings(arena, debian, "skip"),
    };
}

static Feature read_feature(Arena *arena, const Node *node)
{
    return (Feature){
        .name = node->key,

        .by_default = node_number(node, "default", 0) != 0,
        .switches = node_strings(arena, node, "switches"),
        .when_enabled = read_additions(arena, node),
    };
}

static bool read_rules(Arena *arena, const Node *document, Recipe *recipe, Error *error)
{
    FOR_EACH (node, &node_children(document, "rules")->children) {
        const Node *when = node_get(node, "when");
        Rule rule = {
            .isas = node_strings(arena, when, "isa"),
            .compiler = node_text(when, "compiler"),
            .cpu_lacks = node_text(when, "cpu-lacks"),
            .feature = node_text(when, "feature"),
            .reason = node_text(node, "reason"),
            .additions = read_additions(arena, node),
        };
        if (rule.feature && !node_get(node_get(document, "features"), rule.feature))
            return fail_at(error, when, "the recipe has no feature '%s'", rule.feature);
        PUSH(arena, &recipe->rules, rule);
    }
    return true;
}

bool recipe_load(Arena *arena, const Catalog *catalog, const char *name, Recipe *recipe, Error *error)
{
    const char *path;
    Node document;
    if (!catalog_find(arena, catalog, ENTRY_RECIPE, name, NULL, &path, error) ||
        !node_load(arena, path, &document, error) ||
        !schema_check(arena, &document, &RECIPE, RECIPE_FORMAT, error))
        return false;
    *recipe = (Recipe){
        .name = catalog_name_of(arena, path),
        .directory = path_parent(arena, path),
        .description = node_text(&document, "description"),
        .makes_wheel = text_equal(node_text(&document, "product"), "wheel"),
        .cmake_directory = node_text(&document, "cmake-directory"),
        .build_directory = node_text(&document, "build-directory"),
        .ignored = node_strings(arena, &document, "ignore"),
        .patches = node_strings(arena, &document, "patches"),
        .disk_kib = node_number(&document, "disk", 0),
        .always = read_additions(arena, &document),
        .cost_tables = node_settings(arena, &document, "costs"),
        .document = document,
    };
    FOR_EACH (node, &node_children(&document, "versions")->children)
        PUSH(arena, &recipe->releases, read_release(arena, node));
    FOR_EACH (node, &node_children(&document, "features")->children)
        PUSH(arena, &recipe->features, read_feature(arena, node));
    FOR_EACH (node, &node_children(&document, "headers")->children)
        PUSH(arena, &recipe->headers,
             (HeaderGroup){node_text(node, "name"), node_strings(arena, node, "objects"),
                           node_strings(arena, node, "include")});
    return read_rules(arena, &document, recipe, error) &&
           read_steps(arena, &document, "prepare", &recipe->prepare, error) &&
           read_steps(arena, &document, "package", &recipe->package, error) &&
           read_steps(arena, &document, "verify", &recipe->verify, error);
}
