#include "plan/facts.h"

const Loaded *loaded_find(const LoadedFiles *files, const char *name)
{
    FOR_EACH (file, files)
        if (text_equal(file->name, name))
            return file;
    return NULL;
}

static const void *look_up(const LoadedFiles *files, const char *kind, const char *name, Error *error)
{
    const Loaded *file = loaded_find(files, name);
    if (!file) {
        error_set(error, STATUS_USAGE, "there is no %s '%s'", kind, name ? name : "");
        return NULL;
    }
    if (!file->value)
        *error = *file->error;
    return file->value;
}

const Recipe *facts_recipe(const Facts *facts, const char *name, Error *error)
{
    return look_up(&facts->recipes, "recipe", name, error);
}

const System *facts_system(const Facts *facts, const char *name, Error *error)
{
    return look_up(&facts->systems, "system", name, error);
}

const CostTable *facts_cost_table(const Facts *facts, const char *path, Error *error)
{
    return look_up(&facts->cost_tables, "cost table", path, error);
}

const char *package_key(Arena *arena, const Setting *package_and_oldest)
{
    return arena_printf(arena, "%s %s", package_and_oldest->name, package_and_oldest->value);
}

bool facts_has_package(const Facts *facts, const Setting *package_and_oldest)
{
    SCOPED_ARENA(scratch);
    return strings_contain(&facts->new_enough, package_key(&scratch, package_and_oldest));
}
