/* The wheel that a unit is compiled against, as that unit sees it. */
#include "build/build.h"

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "fetch/unpack.h"

Strings files_ending_in(Arena *arena, const char *directory, const char *ending)
{
    Strings names, files = {0};
    directory_list(arena, directory, &names);
    FOR_EACH (name, &names)
        if (text_ends(*name, ending))
            PUSH(arena, &files, path_join(arena, directory, *name));
    return files;
}

const char *wheel_in(Arena *arena, const char *directory)
{
    Strings wheels = files_ending_in(arena, directory, ".whl");
    return wheels.count ? wheels.items[0] : NULL;
}

const char *base_wheel(const Build *build)
{
    return build->unit->base.unit ? wheel_in(build->arena, work_path(build, "base/wheel")) : NULL;
}

/* By content, so that a new wheel with the same headers has nothing compiled again. */
bool take_base(Build *build, Error *error)
{
    SCOPED_ARENA(scratch);
    const char *package = build->unit->base.unit->paths.package, *wheel = wheel_in(&scratch, package);
    const char *staging = path_join(&scratch, build->temporary, "base");
    const char *copies = work_path(build, "base/wheel");
    if (!wheel)
        return fail(error, STATUS_FAILED, "the wheel has gone from %s", package);
    if (!tree_empty(copies, error) || !tree_empty(staging, error))
        return false;
    if (!file_copy(wheel, path_join(&scratch, copies, path_base(wheel)), error))
        return false;
    if (!unpack(wheel, staging, &build->listener, error))
        return false;
    if (!tree_copy(staging, work_path(build, "base"), error))
        return false;
    return tree_remove(staging, error);
}
