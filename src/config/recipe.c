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

static const Schema FLOAT_ABI = {CHOICES("hard", "soft")};
static const Schema TREE = {CHOICES("debian", "upstream")};
static const Schema VERSION = {
    .type = TYPE_TEXT,
    .name_pattern = "^[0-9]+(\\.[0-9]+)*$",
    .name_advice = "a version, made of numbers and dots",
};
static const Schema VERSIONS = {.type = TYPE_LIST, .element = &VERSION};
static const Schema TOOL_VERSIONS = {.type = TYPE_TABLE, .element = &VERSION};
static const Schema MODULE = {
    .type = TYPE_TEXT,
    .name_pattern = "^[A-Za-z_][A-Za-z0-9_]*$",
    .name_advice = "the name of a top-level Python module",
};
static const Schema MODULES = {.type = TYPE_LIST, .element = &MODULE};

// clang-format off
#define NEED_FIELDS {"at-least", &TOOL_VERSIONS, false}, {"below", &TOOL_VERSIONS, false}
#define ADDITION_FIELDS                                                                         \
    {"variables", &SCHEMA_VARIABLES, false}, {"environment", &SCHEMA_VARIABLES, false},         \
    {"build-packages", &NAMES, false}, {"run-packages", &NAMES, false},                         \
    {"python-modules", &MODULES, false}, {"patches", &INNER_PATHS, false}, {"prepare", &STEPS, false}, \
    NEED_FIELDS
// clang-format on

static const Schema CONDITION = {
    FIELDS({"isa", &ISAS, false}, {"compiler", &COMPILER, false}, {"cpu-lacks", &NAME, false},
           {"float-abi", &FLOAT_ABI, false}, {"feature", &NAME, false}, {"with", &NAMES, false},
           {"without", &NAMES, false}, {"from", &VERSION, false}, {"before", &VERSION, false},
           {"tree", &TREE, false}, {"cross", &SCHEMA_SWITCH, false}, {"wheel", &SCHEMA_SWITCH, false},
           {"jetpack", &VERSIONS, false})};
static const Schema FEATURE = {FIELDS({"description", &SCHEMA_TEXT, true}, {"default", &SCHEMA_SWITCH, true},
                                      {"only", &CONDITION, false}, {"switches", &SCHEMA_WORDS, false},
                                      {"submodules", &SCHEMA_WORDS, false}, ADDITION_FIELDS)};
static const Schema PRESET_SWITCH = {
    FIELDS({"when", &CONDITION, true}, {"enable", &NAMES, false}, {"disable", &NAMES, false})};
static const Schema PRESET_SWITCHES = {.type = TYPE_LIST, .element = &PRESET_SWITCH};
static const Schema PRESET = {FIELDS({"lacks", &SCHEMA_TEXT, true}, {"switches", &PRESET_SWITCHES, false})};
static const Schema PRESETS = {.type = TYPE_TABLE, .element = &PRESET};
static const Schema RULE = {FIELDS({"when", &CONDITION, true}, {"reason", &SCHEMA_TEXT, true},
                                   {"refuse", &SCHEMA_SWITCH, false}, ADDITION_FIELDS)};
static const Schema READY_WHEEL = {FIELDS({"when", &CONDITION, true}, {"name", &SCHEMA_TEXT, true},
                                          {"flaw", &SCHEMA_TEXT, false}, NEED_FIELDS)};
static const Schema READY_WHEELS = {.type = TYPE_LIST, .element = &READY_WHEEL};
static const Schema UPSTREAM = {FIELDS({"archive", &SCHEMA_TEXT, true}, {"git", &SCHEMA_TEXT, false},
                                       {"archives-from", &VERSION, false}, {"versions", &VERSIONS, true})};
static const Schema HEADER = {
    FIELDS({"name", &NAME, true}, {"objects", &SCHEMA_WORDS, true}, {"include", &INNER_PATHS, false})};
static const Schema DEBIAN = {FIELDS({"package", &NAME, true}, {"suite", &NAME, true},
                                     {"needs-suite", &SCHEMA_SWITCH, false}, {"skip", &SCHEMA_WORDS, false})};
static const Schema RELEASE = {FIELDS({"debian", &DEBIAN, true})};
static const Schema COSTS = {FIELDS({"gcc", &INNER_PATH, false}, {"clang", &INNER_PATH, false})};

static const Schema ARCHIVE = {FIELDS({"package", &STEPS, true}, {"verify", &STEPS, false})};
static const Schema ARCHIVES = {.type = TYPE_TABLE, .element = &ARCHIVE};
static const Schema BUILDS_ON = {
    FIELDS({"recipe", &NAME, true}, {"module", &MODULE, true}, {"versions", &TOOL_VERSIONS, false})};
static const Schema FEATURES = {.type = TYPE_TABLE, .element = &FEATURE};
static const Schema RELEASES = {.type = TYPE_TABLE, .element = &RELEASE};
static const Schema RULES = {.type = TYPE_LIST, .element = &RULE};
static const Schema HEADERS = {.type = TYPE_LIST, .element = &HEADER};

static const Schema RECIPE = {FIELDS(
    {"format", &SCHEMA_COUNT, false}, {"description", &SCHEMA_TEXT, true}, {"product", &PRODUCT, true},
    {"versions", &RELEASES, false}, {"cmake-directory", &INNER_PATH, false},
    {"build-directory", &INNER_PATH, false}, {"ignore", &INNER_PATHS, false}, {"disk", &SCHEMA_SIZE, false},
    {"upstream", &UPSTREAM, false}, {"version-file", &INNER_PATH, false},
    {"unused-submodules", &SCHEMA_WORDS, false}, {"ready-wheels", &READY_WHEELS, false},
    {"features", &FEATURES, false}, {"presets", &PRESETS, false}, {"rules", &RULES, false},
    {"headers", &HEADERS, false}, {"package", &STEPS, true}, {"verify", &STEPS, false},
    {"costs", &COSTS, false}, {"archives", &ARCHIVES, false}, {"builds-on", &BUILDS_ON, false},
    {"distribution", &SCHEMA_TEXT, false}, {"tune", &INNER_PATH, false}, ADDITION_FIELDS)};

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

static Needs read_needs(Arena *arena, const Node *node)
{
    Needs needs = {0};
    const char *reason = node_text(node, "reason");
    FOR_EACH (tool, &node_children(node, "at-least")->children)
        PUSH(arena, &needs, (Need){tool->key, {.from = tool->text}, reason});
    FOR_EACH (tool, &node_children(node, "below")->children)
        PUSH(arena, &needs, (Need){tool->key, {.before = tool->text}, reason});
    return needs;
}

static bool read_additions(Arena *arena, const Node *node, Additions *additions, Error *error)
{
    *additions = (Additions){
        .variables = node_settings(arena, node, "variables"),
        .environment = node_settings(arena, node, "environment"),
        .build_packages = node_strings(arena, node, "build-packages"),
        .run_packages = node_strings(arena, node, "run-packages"),
        .python_modules = node_strings(arena, node, "python-modules"),
        .patches = node_strings(arena, node, "patches"),
        .needs = read_needs(arena, node),
    };
    return read_steps(arena, node, "prepare", &additions->prepare, error);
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

static bool check_features(const Node *document, const Node *place, const Strings *names, Error *error)
{
    FOR_EACH (name, names)
        if (!node_get(node_get(document, "features"), *name))
            return fail_at(error, place, "the recipe has no feature '%s'", *name);
    return true;
}

static bool read_condition(Arena *arena, const Node *document, const Node *when, Condition *condition,
                           Error *error)
{
    *condition = (Condition){
        .isas = node_strings(arena, when, "isa"),
        .jetpacks = node_strings(arena, when, "jetpack"),
        .compiler = node_text(when, "compiler"),
        .cpu_lacks = node_text(when, "cpu-lacks"),
        .float_abi = node_text(when, "float-abi"),
        .tree = node_text(when, "tree"),
        .cross = (int)node_number(when, "cross", -1),
        .wheel = (int)node_number(when, "wheel", -1),
        .with = node_strings(arena, when, "with"),
        .without = node_strings(arena, when, "without"),
        .versions = {node_text(when, "from"), node_text(when, "before")},
    };
    if (node_text(when, "feature"))
        PUSH(arena, &condition->with, node_text(when, "feature"));
    return check_features(document, when, &condition->with, error) &&
           check_features(document, when, &condition->without, error);
}

static bool read_features(Arena *arena, const Node *document, Recipe *recipe, Error *error)
{
    FOR_EACH (node, &node_children(document, "features")->children) {
        Feature feature = {
            .name = node->key,
            .by_default = node_number(node, "default", 0) != 0,
            .switches = node_strings(arena, node, "switches"),
            .submodules = node_strings(arena, node, "submodules"),
        };
        if (!read_condition(arena, document, node_get(node, "only"), &feature.only, error) ||
            !read_additions(arena, node, &feature.when_enabled, error))
            return false;
        PUSH(arena, &recipe->features, feature);
    }
    return true;
}

static bool read_presets(Arena *arena, const Node *document, Recipe *recipe, Error *error)
{
    FOR_EACH (node, &node_children(document, "presets")->children) {
        Preset preset = {.name = node->key, .lacks = node_text(node, "lacks")};
        FOR_EACH (entry, &node_children(node, "switches")->children) {
            PresetSwitch each = {.enabled = node_strings(arena, entry, "enable"),
                                 .disabled = node_strings(arena, entry, "disable")};
            if (!read_condition(arena, document, node_get(entry, "when"), &each.when, error) ||
                !check_features(document, entry, &each.enabled, error) ||
                !check_features(document, entry, &each.disabled, error))
                return false;
            PUSH(arena, &preset.switches, each);
        }
        PUSH(arena, &recipe->presets, preset);
    }
    return true;
}

static bool read_rules(Arena *arena, const Node *document, Recipe *recipe, Error *error)
{
    FOR_EACH (node, &node_children(document, "rules")->children) {
        Rule rule = {.reason = node_text(node, "reason"), .refuses = node_number(node, "refuse", 0) != 0};
        if (!read_condition(arena, document, node_get(node, "when"), &rule.when, error) ||
            !read_additions(arena, node, &rule.additions, error))
            return false;
        PUSH(arena, &recipe->rules, rule);
    }
    FOR_EACH (node, &node_children(document, "ready-wheels")->children) {
        ReadyWheel wheel = {.name = node_text(node, "name"),
                            .flaw = node_text(node, "flaw"),
                            .needs = read_needs(arena, node)};
        if (!read_condition(arena, document, node_get(node, "when"), &wheel.when, error))
            return false;
        PUSH(arena, &recipe->ready_wheels, wheel);
    }
    return true;
}

static bool read_archives(Arena *arena, const Node *document, Recipe *recipe, Error *error)
{
    FOR_EACH (node, &node_children(document, "archives")->children) {
        ArchiveProduct archive = {.name = node->key};
        if (!read_steps(arena, node, "package", &archive.package, error) ||
            !read_steps(arena, node, "verify", &archive.verify, error))
            return false;
        PUSH(arena, &recipe->archives, archive);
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
    const Node *upstream = node_get(&document, "upstream"), *base = node_get(&document, "builds-on");
    *recipe = (Recipe){
        .name = catalog_name_of(arena, path),
        .directory = path_parent(arena, path),
        .description = node_text(&document, "description"),
        .makes_wheel = text_equal(node_text(&document, "product"), "wheel"),
        .distribution = node_text(&document, "distribution"),
        .builds_on = {node_text(base, "recipe"), node_text(base, "module"),
                      node_settings(arena, base, "versions")},
        .tuner = node_text(&document, "tune"),
        .cmake_directory = node_text(&document, "cmake-directory"),
        .build_directory = node_text(&document, "build-directory"),
        .ignored = node_strings(arena, &document, "ignore"),
        .unused_submodules = node_strings(arena, &document, "unused-submodules"),
        .upstream = {node_text(upstream, "archive"), node_text(upstream, "git"),
                     node_text(upstream, "archives-from"), node_strings(arena, upstream, "versions")},
        .version_file = node_text(&document, "version-file"),
        .disk_kib = node_number(&document, "disk", 0),

        .cost_tables = node_settings(arena, &document, "costs"),
        .document = document,
    };
    FOR_EACH (node, &node_children(&document, "versions")->children)
        PUSH(arena, &recipe->releases, read_release(arena, node));
    FOR_EACH (node, &node_children(&document, "headers")->children)
        PUSH(arena, &recipe->headers,
             (HeaderGroup){node_text(node, "name"), node_strings(arena, node, "objects"),
                           node_strings(arena, node, "include")});
    return read_additions(arena, &document, &recipe->always, error) &&
           read_features(arena, &document, recipe, error) && read_presets(arena, &document, recipe, error) &&
           read_rules(arena, &document, recipe, error) && read_archives(arena, &document, recipe, error) &&
           read_steps(arena, &document, "package", &recipe->package, error) &&
           read_steps(arena, &document, "verify", &recipe->verify, error);
}
