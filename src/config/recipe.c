#include "config/recipe.h"

#include "base/path.h"
#include "config/recipe_condition.h"
#include "config/recipe_document.h"
#include "config/recipe_headers.h"
#include "config/recipe_old.h"
#include "config/recipe_releases.h"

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

static Requirements read_requirements(Arena *arena, const Node *node)
{
    Requirements needs = {0};
    const char *reason = node_text(node, "reason");
    FOR_EACH (tool, &node_children(node, "at-least")->children)
        PUSH(arena, &needs, (Requirement){tool->key, {.from = tool->text}, reason});
    FOR_EACH (tool, &node_children(node, "below")->children)
        PUSH(arena, &needs, (Requirement){tool->key, {.before = tool->text}, reason});
    return needs;
}

static bool read_additions(Arena *arena, const Node *node, Additions *additions, Error *error)
{
    *additions = (Additions){
        .variables = node_settings(arena, node, "variables"),
        .environment = node_settings(arena, node, "environment"),
        .build_packages = node_strings(arena, node, "build-packages"),
        .run_packages = node_strings(arena, node, "run-packages"),
        .newer_packages = node_strings(arena, node, "newer-packages"),
        .python_modules = node_strings(arena, node, "python-modules"),
        .libraries = node_strings(arena, node, "needs"),
        .tools = node_strings(arena, node, "runs"),
        .dependencies = node_strings(arena, node, "sends-along"),
        .pip_requirements = node_strings(arena, node, "requires"),
        .patches = node_strings(arena, node, "patches"),
        .requirements = read_requirements(arena, node),
    };
    Settings tables = node_settings(arena, node, "costs");
    if (tables.count)
        PUSH(arena, &additions->cost_tables, tables);
    return read_steps(arena, node, "prepare", &additions->prepare, error);
}

static Release read_release(Arena *arena, const Node *node)
{
    const Node *debian = node_get(node, "debian");
    return (Release){
        .version = node->key,
        .package = node_text(debian, "package"),
        .suite = node_text(debian, "suite"),
        .component = node_get(debian, "component") ? node_text(debian, "component") : "main",
        .needs_suite = node_number(debian, "needs-suite", 0) != 0,
        .is_default = node_number(node, "default", 1) != 0,
        .skipped_files = node_strings(arena, debian, "skip"),
    };
}

static bool read_features(Arena *arena, const Node *document, Recipe *recipe, Error *error)
{
    FOR_EACH (node, &node_children(document, "features")->children) {
        Feature feature = {
            .name = node->key,
            .by_default = node_number(node, "default", 0) != 0,
            .is_per_release = node_number(node, "per-release", 0) != 0,
            .switches = node_strings(arena, node, "switches"),
            .submodules = node_strings(arena, node, "submodules"),
        };
        if (!condition_read(arena, document, node_get(node, "only"), LIMITING_FEATURES, &feature.only,
                            error) ||
            !read_additions(arena, node, &feature.when_enabled, error))
            return false;
        PUSH(arena, &recipe->features, feature);
    }
    return true;
}

static bool read_switch(Arena *arena, const Node *document, const Node *node, Moment moment,
                        PresetSwitch *each, Error *error)
{
    *each = (PresetSwitch){.enabled = node_strings(arena, node, "enable"),
                           .disabled = node_strings(arena, node, "disable")};
    if (!condition_read(arena, document, node_get(node, "when"), moment, &each->when, error))
        return false;
    if (!condition_check_features(document, node, &each->enabled, error))
        return false;
    return condition_check_features(document, node, &each->disabled, error);
}

static Moment moment_of_switch(Arena *arena, const Node *node)
{
    Strings names = node_strings(arena, node, "enable");
    strings_extend(arena, &names, node_strings(arena, node, "disable"));
    return strings_contain(&names, CLANG_FEATURE) ? CHOOSING_COMPILER : CHOOSING_FEATURES;
}

static bool read_pins(Arena *arena, const Node *document, Recipe *recipe, Error *error)
{
    FOR_EACH (node, &node_children(document, "pins")->children) {
        Pin pin = {.version = node_text(node, "version")};
        if (!read_switch(arena, document, node, CHOOSING_VERSION, &pin.switches, error))
            return false;
        PUSH(arena, &recipe->pins, pin);
    }
    return true;
}

static bool read_presets(Arena *arena, const Node *document, Recipe *recipe, Error *error)
{
    FOR_EACH (node, &node_children(document, "presets")->children) {
        Preset preset = {.name = node->key, .lacks = node_text(node, "lacks")};
        FOR_EACH (entry, &node_children(node, "switches")->children) {
            PresetSwitch each;
            if (!read_switch(arena, document, entry, moment_of_switch(arena, entry), &each, error))
                return false;
            PUSH(arena, &preset.switches, each);
        }
        PUSH(arena, &recipe->presets, preset);
    }
    return true;
}

static bool read_rule(Arena *arena, const Node *document, const Node *node, Rule *rule, Error *error)
{
    const Node *result = node_children(node, "result");
    *rule = (Rule){
        .reason = node_text(node, "reason"),
        .refuses = node_number(node, "refuse", 0) != 0,
        .warns = node_number(node, "warn", 0) != 0,
        .advisory = node_text(node, "advisory"),
        .driver = node_text(node, "driver"),
        .is_guess = node_number(node, "guess", 0) != 0,
        .skipped_jobs = node_strings(arena, node, "skips-jobs"),
        .cost_percent = node_number(node, "cost-percent", 100),
        .result = {node_number(result, "wheel", 0), node_number(result, "import", 0),
                   node_text(node, "reason")},
    };
    if (!read_steps(arena, node, "checks", &rule->checks, error) ||
        !read_steps(arena, node, "package", &rule->package, error))
        return false;
    if (!read_additions(arena, node, &rule->additions, error))
        return false;
    Moment moment = rule->driver                                                     ? CHOOSING_DRIVER
                    : rule->additions.libraries.count || rule->additions.tools.count ? CHOOSING_LIBRARIES
                                                                                     : APPLYING_RULES;
    return condition_read(arena, document, node_get(node, "when"), moment, &rule->when, error);
}

/* Each becomes an ordinary rule, whose condition names the feature. */
static bool read_feature_rules(Arena *arena, const Node *document, const Node *feature, Recipe *recipe,
                               Error *error)
{
    Rule rule;
    FOR_EACH (node, &node_children(feature, "rules")->children) {
        if (!read_rule(arena, document, node, &rule, error))
            return false;
        if (rule.driver)
            return fail_at(error, node,
                           "the driver is chosen before the features; move this rule to the recipe's own");
        PUSH(arena, &rule.when.with, feature->key);
        PUSH(arena, &recipe->rules, rule);
    }
    const Node *otherwise = node_get(feature, "otherwise");
    if (!otherwise)
        return true;
    if (!read_rule(arena, document, otherwise, &rule, error))
        return false;
    if (!rule.reason)
        rule.reason = arena_printf(arena, "%s is off", feature->key);
    PUSH(arena, &rule.when.without, feature->key);
    PUSH(arena, &recipe->rules, rule);
    return true;
}

static bool read_rules(Arena *arena, const Node *document, Recipe *recipe, Error *error)
{
    FOR_EACH (node, &node_children(document, "rules")->children) {
        Rule rule;
        if (!read_rule(arena, document, node, &rule, error))
            return false;
        PUSH(arena, &recipe->rules, rule);
    }
    FOR_EACH (feature, &node_children(document, "features")->children)
        if (!read_feature_rules(arena, document, feature, recipe, error))
            return false;
    return true;
}

static bool read_ready_wheels(Arena *arena, const Node *document, Recipe *recipe, Error *error)
{
    FOR_EACH (node, &node_children(document, "ready-wheels")->children) {
        ReadyWheel wheel = {.name = node_text(node, "name"),
                            .supplier = node_text(node, "supplier"),
                            .flaw = node_text(node, "flaw"),
                            .has = node_strings(arena, node, "has"),
                            .has_not = node_strings(arena, node, "has-not"),
                            .requirements = read_requirements(arena, node)};
        if (!condition_read(arena, document, node_get(node, "when"), APPLYING_RULES, &wheel.when, error))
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

static bool read_own_steps(Arena *arena, const Node *document, Recipe *recipe, Error *error)
{
    if (!read_steps(arena, document, "package", &recipe->package, error))
        return false;
    const Node *models = node_children(document, "models");
    recipe->models.endings = node_strings(arena, models, "endings");
    recipe->models.reader = node_text(models, "read");
    return read_steps(arena, document, "verify", &recipe->verify, error) &&
           read_steps(arena, models, "verify", &recipe->models.verify, error);
}

Strings additions_recipes(Arena *arena, const Additions *additions)
{
    Strings names = {0};
    strings_extend(arena, &names, additions->libraries);
    strings_extend(arena, &names, additions->tools);
    strings_extend(arena, &names, additions->dependencies);
    return names;
}

static bool check_needs(Arena *arena, const Recipe *recipe, const Strings *known, const Additions *additions,
                        Error *error)
{
    Strings named = additions_recipes(arena, additions);
    FOR_EACH (name, &named) {
        const Node *place = node_holding(&recipe->document, *name);
        if (text_equal(*name, recipe->name) && !strings_contain(&additions->tools, *name))
            return fail_at(error, place, "%s cannot need itself; remove it from '%s'", *name,
                           strings_contain(&additions->libraries, *name) ? "needs" : "sends-along");
        if (!strings_contain(known, *name))
            return fail_at(error, place, "there is no recipe '%s'%s", *name,
                           text_suggest(arena, *name, known));
    }
    return true;
}

/* Also those that only some builds need, so that a slip does not wait for one of them. */
static bool check_all_needs(const Catalog *catalog, const Recipe *recipe, Error *error)
{
    SCOPED_ARENA(scratch);
    Strings known = catalog_names(&scratch, catalog, ENTRY_RECIPE);
    FOR_EACH (feature, &recipe->features)
        if (!check_needs(&scratch, recipe, &known, &feature->when_enabled, error))
            return false;
    FOR_EACH (rule, &recipe->rules)
        if (!check_needs(&scratch, recipe, &known, &rule->additions, error))
            return false;
    return check_needs(&scratch, recipe, &known, &recipe->always, error);
}

bool recipe_load(Arena *arena, const Catalog *catalog, const char *name, Recipe *recipe, Error *error)
{
    static bool (*const readers[])(Arena *, const Node *, Recipe *, Error *) = {
        read_features, read_presets,   read_pins,     read_rules,   read_ready_wheels,
        read_archives, read_own_steps, releases_read, headers_read,
    };
    const char *path;
    Node document;
    if (!catalog_find(arena, catalog, ENTRY_RECIPE, name, NULL, &path, error))
        return false;
    if (!recipe_document_load(arena, path, &document, error))
        return false;
    const Node *upstream = node_get(&document, "upstream"), *base = node_get(&document, "builds-on");
    *recipe = (Recipe){
        .name = catalog_name_of(arena, path),
        .directory = path_parent(arena, path),
        .description = node_text(&document, "description"),
        .driver = node_get(&document, "driver") ? node_text(&document, "driver") : USUAL_DRIVER,
        .stands_for = node_strings(arena, &document, "stands-for"),
        .instead_of = node_settings(arena, &document, "instead-of"),
        .shares_source = node_number(&document, "shares-source", 0) != 0,
        .builds_on = {node_text(base, "recipe"), node_text(base, "module"),
                      node_settings(arena, base, "versions"), node_settings(arena, base, "signs")},
        .tuner = node_text(&document, "tune"),
        .cmake_directory = node_text(&document, "cmake-directory"),
        .build_directory = node_text(&document, "build-directory"),
        .ignored = node_strings(arena, &document, "ignore"),
        .unused_submodules = node_strings(arena, &document, "unused-submodules"),
        .upstream = {node_text(upstream, "archive"), node_text(upstream, "git"),
                     node_text(upstream, "archives-from"), node_strings(arena, upstream, "versions")},
        .version_file = node_text(&document, "version-file"),
        .disk_kib = node_number(&document, "disk", 0),
        .document = document,
    };
    if (text_equal(node_text(&document, "product"), "wheel"))
        recipe->distribution =
            node_get(&document, "distribution") ? node_text(&document, "distribution") : recipe->name;
    FOR_EACH (node, &node_children(&document, "versions")->children)
        PUSH(arena, &recipe->releases, read_release(arena, node));
    if (!read_additions(arena, &document, &recipe->always, error))
        return false;
    for (size_t i = 0; i < COUNT(readers); i++)
        if (!readers[i](arena, &document, recipe, error))
            return false;
    return check_all_needs(catalog, recipe, error) && old_keys_convert(arena, recipe, error);
}

bool recipe_load_named_by(Arena *arena, const Catalog *catalog, const Recipe *user, const char *name,
                          Recipe *recipe, Error *error)
{
    if (!recipe_load(arena, catalog, name, recipe, error))
        return false;
    old_library_convert(arena, user, recipe);
    return true;
}

const Feature *recipe_feature(const Recipe *recipe, const char *name)
{
    FOR_EACH (feature, &recipe->features)
        if (text_equal(feature->name, name))
            return feature;
    return NULL;
}

bool recipe_has_preset(const Recipe *recipe, const char *name)
{
    FOR_EACH (preset, &recipe->presets)
        if (text_equal(preset->name, name))
            return true;
    return false;
}

bool recipe_is_offered(const Recipe *recipe)
{
    return recipe->distribution && (recipe->releases.count || recipe->upstream.versions.count);
}

bool recipe_takes_preset(const Recipe *recipe, const Request *request)
{
    if (request->model_owner)
        return text_equal(recipe->name, request->model_owner);
    if (request->models.count)
        return !recipe->models.endings.count &&
               (recipe->models.reader || recipe_feature(recipe, MODEL_FEATURE));
    return recipe_has_preset(recipe, request->preset) &&
           (!text_equal(request->preset, USUAL_PRESET) || recipe->presets.count > 1);
}
