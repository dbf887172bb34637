/* Gets the source into the cache. */
#include "build/stage/stage.h"

#include "build/source/origin.h"

static bool inputs(Build *build, Settings *inputs, Error *error)
{
    const char *identity = origin_of(build)->identify(build, error);
    settings_set(build->arena, inputs, "the source", identity);
    return identity;
}

static bool run(Build *build, Error *error)
{
    const Origin *origin = origin_of(build);
    return origin->fetch ? origin->fetch(build, error) : true;
}

static bool ask(Build *build, const char **changed, Error *error)
{
    const Origin *origin = origin_of(build);
    if (!origin->may_have_moved || !origin->may_have_moved(build))
        return true;
    const char *before = origin->identify(build, error);
    if (!origin->fetch(build, error))
        return false;
    *changed = text_equal(before, origin->identify(build, error)) ? NULL : "the branch";
    return true;
}

const Stage FETCH_STAGE = {
    .inputs = inputs, .run = run, .ask = ask, .only_restores = true, .is_exclusive = true};
