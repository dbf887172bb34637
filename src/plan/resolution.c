#include "plan/resolution.h"

const char *way_name(Way way)
{
    static const char *const names[WAY_COUNT] = {"ready", "installed", "recipe", "archive", "directory"};
    return names[way];
}

const Package *resolution_find(const Resolution *resolution, const char *id)
{
    FOR_EACH (package, &resolution->packages)
        if (text_equal(package->id, id))
            return package;
    return NULL;
}
