#include "plan/build_system.h"

const BuildSystem *build_system_named(Arena *arena, const BuildSystems *all, const Recipe *recipe,
                                      const char *name, Error *error)
{
    const Node *place = node_holding(&recipe->document, name);
    Strings known = {0};
    FOR_EACH (system, all) {
        PUSH(arena, &known, (*system)->name);
        if (text_equal((*system)->name, name))
            return *system;
    }
    node_error(error, place, "there is no driver '%s'%s", name, text_suggest(arena, name, &known));
    return NULL;
}

const char *build_system_project_files(Arena *arena, const BuildSystem *system)
{
    Strings names = strings_of(arena, system->project_files);
    return strings_join(arena, &names, " or ");
}

bool build_system_sees_project(const BuildSystem *system, const Strings *names)
{
    for (const char *const *name = system->project_files; *name; name++)
        if (strings_contain(names, *name))
            return true;
    return false;
}
