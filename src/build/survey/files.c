/* The profiles, systems, recipes and cost tables that a plan may need. */
#include "build/survey/gather.h"

#include "base/file.h"
#include "base/path.h"
#include "build/driver/driver.h"
#include "machine/distro/manager.h"

static void add_feature_names(Arena *arena, const Recipe *recipe, Strings *names)
{
    FOR_EACH (feature, &recipe->features)
        strings_add_new(arena, names, feature->name);
}

static bool has_all_features(const Profile *profile, const Strings *known)
{
    FOR_EACH (feature, &profile->features)
        if (!strings_contain(known, feature->name))
            return false;
    return true;
}

bool facts_load_profile(Arena *arena, const Catalog *catalog, const char *name, const Recipe *recipe,
                        Profile *profile, Error *error)
{
    SCOPED_ARENA(scratch);
    if (!profile_load(arena, catalog, name, profile, error))
        return false;
    Strings known = {0};
    if (recipe)
        add_feature_names(&scratch, recipe, &known);
    if (has_all_features(profile, &known))
        return true;
    Strings recipes = catalog_names(&scratch, catalog, ENTRY_RECIPE);
    FOR_EACH (recipe_name, &recipes) {
        Recipe other;
        Error broken;
        if (recipe_load(&scratch, catalog, *recipe_name, &other, &broken))
            add_feature_names(&scratch, &other, &known);
    }
    FOR_EACH (feature, &node_children(&profile->document, "features")->children)
        if (!strings_contain(&known, feature->key))
            return fail_at(error, feature, "no recipe has a feature '%s'%s", feature->key,
                           text_suggest(&scratch, feature->key, &known));
    return true;
}

bool facts_load_system(Arena *arena, const Catalog *catalog, const char *name, System *system, Error *error)
{
    if (!system_load(arena, catalog, name, system, error))
        return false;
    return manager_check(arena, system, error);
}

/* Without a `value`, it keeps the error. */
static void note(Arena *arena, LoadedFiles *files, const char *name, const void *value, const Error *error)
{
    Error *kept = value ? NULL : arena_alloc(arena, sizeof *kept);
    if (kept)
        *kept = *error;
    PUSH(arena, files, (Loaded){name, value, kept});
}

static void load_cost_table(Arena *arena, const char *path, Facts *facts)
{
    if (loaded_find(&facts->cost_tables, path))
        return;
    CostTable *table = arena_alloc(arena, sizeof *table);
    Error error;
    bool is_loaded = cost_table_load(&facts->cost_rows, path, table, &error);
    note(arena, &facts->cost_tables, path, is_loaded ? table : NULL, &error);
}

void facts_drop_cost_tables(Facts *facts)
{
    facts->cost_tables = (LoadedFiles){0};
    arena_release(&facts->cost_rows);
}

static void load_recipe(Arena *arena, const Catalog *catalog, const Recipe *user, const char *name,
                        Facts *facts);

static void follow_additions(Arena *arena, const Catalog *catalog, const Recipe *recipe,
                             const Additions *additions, Facts *facts)
{
    FOR_EACH (tables, &additions->cost_tables)
        FOR_EACH (table, tables)
            load_cost_table(arena, path_join(arena, recipe->directory, table->value), facts);
    Strings named = additions_recipes(arena, additions);
    FOR_EACH (name, &named)
        if (!text_equal(*name, recipe->name))
            load_recipe(arena, catalog, recipe, *name, facts);
}

static void follow(Arena *arena, const Catalog *catalog, const Recipe *recipe, Facts *facts)
{
    follow_additions(arena, catalog, recipe, &recipe->always, facts);
    FOR_EACH (feature, &recipe->features)
        follow_additions(arena, catalog, recipe, &feature->when_enabled, facts);
    FOR_EACH (rule, &recipe->rules)
        follow_additions(arena, catalog, recipe, &rule->additions, facts);
}

static void load_recipe(Arena *arena, const Catalog *catalog, const Recipe *user, const char *name,
                        Facts *facts)
{
    if (loaded_find(&facts->recipes, name))
        return;
    Recipe *recipe = arena_alloc(arena, sizeof *recipe);
    Error error;
    bool is_loaded = recipe_load_named_by(arena, catalog, user, name, recipe, &error);
    note(arena, &facts->recipes, name, is_loaded ? recipe : NULL, &error);
    if (is_loaded)
        follow(arena, catalog, recipe, facts);
}

void facts_load_files(Arena *arena, const Catalog *catalog, const Strings *with, Facts *facts)
{
    facts->build_systems = drivers_build_systems(arena);
    facts->command = &DRIVER_COMMAND.system;
    Strings systems = catalog_names(arena, catalog, ENTRY_SYSTEM);
    FOR_EACH (name, &systems) {
        System *system = arena_alloc(arena, sizeof *system);
        Error error;
        bool is_loaded = facts_load_system(arena, catalog, *name, system, &error);
        note(arena, &facts->systems, *name, is_loaded ? system : NULL, &error);
    }
    note(arena, &facts->recipes, facts->recipe->document.file, facts->recipe, NULL);
    follow(arena, catalog, facts->recipe, facts);
    FOR_EACH (name, with)
        load_recipe(arena, catalog, facts->recipe, *name, facts);
}
