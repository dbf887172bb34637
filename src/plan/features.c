/* The preset, the features and the compiler. */
#include "plan/planner.h"

/* Like CLANG_FEATURE, these mean something to armbuild itself. */
#define HEADERS_FEATURE "pch"
#define INSTALLED_FEATURE "only-installed"

static bool check_feature_names(Planner *planner)
{
    const Recipe *recipe = planner->unit->recipe;
    Strings known = {0};
    FOR_EACH (feature, &recipe->features)
        PUSH(planner->arena, &known, feature->name);
    FOR_EACH (each, &planner->request.features)
        if (!strings_contain(&known, each->name))
            return fail(planner->error, STATUS_USAGE, "the recipe %s has no feature '%s'%s", recipe->name,
                        each->name, text_suggest(planner->arena, each->name, &known));
    return true;
}

static bool choose_preset(Planner *planner)
{
    Arena *arena = planner->arena;
    Unit *unit = planner->unit;
    const char *asked = planner->request.preset;
    Strings known = {0};
    FOR_EACH (preset, &unit->recipe->presets) {
        PUSH(arena, &known, preset->name);
        if (text_equal(preset->name, asked ? asked : USUAL_PRESET))
            unit->features.preset = preset;
    }
    if (unit->features.preset)
        plan_choose(planner, "preset", unit->features.preset->name,
                    arena_printf(arena, "it lacks %s", unit->features.preset->lacks));
    if (asked && !unit->features.preset)
        return fail(planner->error, STATUS_USAGE, "the recipe %s has no preset '%s'%s", unit->recipe->name,
                    asked, known.count ? text_suggest(arena, asked, &known) : "; leave --preset out");
    return true;
}

static bool switched(const FeatureSwitches *switches, const char *name, bool otherwise)
{
    FOR_EACH (each, switches)
        if (text_equal(each->name, name))
            otherwise = each->enabled;
    return otherwise;
}

static bool follow_model(Planner *planner)
{
    Request *request = &planner->request;
    const Recipe *recipe = planner->unit->recipe;
    if (!request->models.count)
        return true;
    if (recipe->models.reader && (request->stays_whole || !switched(&request->features, MODEL_FEATURE, true)))
        return true;
    if (!recipe_feature(recipe, MODEL_FEATURE) || request->stays_whole)
        return fail(planner->error, STATUS_USAGE, "the recipe %s takes no model; leave --model out",
                    recipe->name);
    FeatureSwitches switches = {0};
    PUSH(planner->arena, &switches, (FeatureSwitch){MODEL_FEATURE, true});
    FOR_EACH (given, &request->features)
        PUSH(planner->arena, &switches, *given);
    request->features = switches;
    if (!request->preset && recipe_has_preset(recipe, MODEL_PRESET))
        request->preset = MODEL_PRESET;
    if (!recipe->models.reader)
        plan_choose(planner, "model", strings_join(planner->arena, &request->models, " "),
                    "--model; the feature " MODEL_FEATURE " keeps its operators");
    return true;
}

static bool after(Planner *planner, const PresetSwitch *each, const char *name, bool enabled)
{
    if (!plan_holds(planner, &each->when))
        return enabled;
    return (enabled || strings_contain(&each->enabled, name)) && !strings_contain(&each->disabled, name);
}

static bool by_the_recipe(Planner *planner, const Feature *feature)
{
    const Unit *unit = planner->unit;
    bool enabled = feature->by_default;
    if (unit->features.preset)
        FOR_EACH (each, &unit->features.preset->switches)
            enabled = after(planner, each, feature->name, enabled);
    return planner->pin ? after(planner, &planner->pin->switches, feature->name, enabled) : enabled;
}

static bool is_wanted(Planner *planner, const Feature *feature)
{
    const Profile *profile = planner->unit->target->profile;
    bool usual = by_the_recipe(planner, feature);
    if (profile)
        usual = switched(&profile->features, feature->name, usual);
    /* A helper gets preprocessed code, so the board would make the headers for nothing. */
    usual &= !(planner->request.helpers && text_equal(feature->name, HEADERS_FEATURE));
    return switched(&planner->request.features, feature->name, usual);
}

static const char *compiler_given(const Planner *planner)
{
    const Settings *environment = &planner->facts->environment;
    if (planner->request.toolchain)
        return planner->request.toolchain;
    return settings_get(environment, settings_get(environment, "CXX") ? "CXX" : "CC");
}

static bool wants_clang(Planner *planner)
{
    FOR_EACH (feature, &planner->unit->recipe->features)
        if (text_equal(feature->name, CLANG_FEATURE))
            return is_wanted(planner, feature);
    return false;
}

static void choose_compiler(Planner *planner)
{
    Unit *unit = planner->unit;
    const char *given = compiler_given(planner);
    if (given) {
        unit->compiler = compiler_called(given);
        plan_choose(planner, "compiler", given,
                    planner->request.toolchain ? "--toolchain" : "CXX or CC is set");
        return;
    }
    bool is_declined = !switched(&planner->request.features, CLANG_FEATURE, true);
    unit->target->method->pick_compiler(planner, wants_clang(planner), is_declined);
    unit->compiler = planner->picked == PICKED_CLANG ? &COMPILER_CLANG : &COMPILER_GCC;
}

/* Nobody misses one that only comes along with a feature that is off. */
static bool is_part_of_another(const Planner *planner, const Feature *feature)
{
    const Unit *unit = planner->unit;
    if (!feature->by_default || feature_is_named(&planner->request, unit->target, feature->name))
        return false;
    return strings_without(planner->arena, &feature->only.with, &unit->features.enabled).count > 0;
}

/* Each is held against all that are left, so their order in the recipe does not matter. */
static Strings impossible_features(Planner *planner)
{
    Strings impossible = {0};
    FOR_EACH (feature, &planner->unit->recipe->features)
        if (strings_contain(&planner->unit->features.enabled, feature->name) &&
            (!plan_holds(planner, &feature->only) || !plan_series_allows(planner, feature)))
            PUSH(planner->arena, &impossible, feature->name);
    return impossible;
}

static void choose_features(Planner *planner)
{
    Arena *arena = planner->arena;
    Unit *unit = planner->unit;
    Strings wanted = {0}, skipped = {0};
    FOR_EACH (feature, &unit->recipe->features)
        if (text_equal(feature->name, CLANG_FEATURE) ? planner->picked == PICKED_CLANG
                                                     : is_wanted(planner, feature))
            PUSH(arena, &wanted, feature->name);
    unit->features.enabled = wanted;
    /* One that goes takes along those that are only for it. */
    for (Strings impossible; (impossible = impossible_features(planner)).count;)
        unit->features.enabled = strings_without(arena, &unit->features.enabled, &impossible);
    FOR_EACH (feature, &unit->recipe->features)
        if (strings_contain(&wanted, feature->name) &&
            !strings_contain(&unit->features.enabled, feature->name) && !is_part_of_another(planner, feature))
            PUSH(arena, &skipped, feature->name);
    if (skipped.count)
        plan_choose(
            planner, "skipped", strings_join(arena, &skipped, " "),
            "not made for this version, system or set of features; `show recipe` has each one's `only`");
}

/* The wheel would have every operator, on a board that was thought too small for that. */
static bool check_model_is_followed(Planner *planner)
{
    const Unit *unit = planner->unit;
    const Request *request = &planner->request;
    if (!request->models.count || request->stays_whole ||
        strings_contain(&unit->features.enabled, MODEL_FEATURE))
        return true;
    /* With a reader, --model still checks. */
    if (!switched(&request->features, MODEL_FEATURE, true))
        return unit->recipe->models.reader || fail(planner->error, STATUS_USAGE,
                                                   "--model needs the feature " MODEL_FEATURE
                                                   ", which --disable turns off; give one of them");
    Strings versions = {0};
    FOR_EACH (series, &unit->recipe->series)
        FOR_EACH (patch, &series->patches)
            if (text_equal(patch->feature, MODEL_FEATURE) &&
                !text_equal(series->version, unit->source.version))
                strings_add_new(planner->arena, &versions, series->version);
    const char *why = arena_printf(
        planner->arena, "this build of %s %s cannot be cut down to a model%s%s", unit->recipe->name,
        unit->source.version ? unit->source.version : "as it is",
        versions.count ? ", as it can with --version " : "", strings_join(planner->arena, &versions, " or "));
    PUSH(planner->arena, &planner->remarks.warnings, why);
    return unit->recipe->models.reader || fail(planner->error, STATUS_USAGE, "%s; leave --model out", why);
}

bool plan_features(Planner *planner)
{
    Arena *arena = planner->arena;
    Unit *unit = planner->unit;
    if (!check_feature_names(planner) || !follow_model(planner) || !choose_preset(planner))
        return false;
    choose_compiler(planner);
    choose_features(planner);
    if (!check_model_is_followed(planner))
        return false;
    unit->features.listed = strings_join(arena, &unit->features.enabled, ",");
    plan_add(arena, &unit->settings, &unit->recipe->always);
    Strings shown = {0};
    FOR_EACH (feature, &unit->recipe->features) {
        bool enabled = strings_contain(&unit->features.enabled, feature->name);
        PUSH(arena, &shown, arena_printf(arena, "%c%s", enabled ? '+' : '-', feature->name));
        FOR_EACH (variable, &feature->switches)
            settings_set(arena, &unit->settings.variables, *variable, enabled ? "ON" : "OFF");
        if (enabled)
            plan_add(arena, &unit->settings, &feature->when_enabled);
    }
    if (shown.count)
        plan_choose(planner, "features", strings_join(arena, &shown, " "),
                    "the preset's, the profile's, --enable and --disable");
    /* Whoever stops before the install wants what is in the build directory. */
    unit->features.builds_only_installed =
        strings_contain(&unit->features.enabled, INSTALLED_FEATURE) && unit->stages[STAGE_PACKAGE];
    if (strings_contain(&unit->features.enabled, HEADERS_FEATURE))
        unit->features.headers = unit->recipe->headers;
    return true;
}
