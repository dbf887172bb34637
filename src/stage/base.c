/* The main build's wheel, as a companion sees it. */
#include "stage/stage.h"

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "source/unpack.h"

const char *base_wheel(const Build *build)
{
    return build->plan->request.base.package ? wheel_in(build->arena, work_path(build, "base/wheel")) : NULL;
}

/* By content, so that a new wheel with the same headers has nothing compiled again. */
bool take_base(Build *build, Error *error)
{
    SCOPED_ARENA(scratch);
    const char *wheel = wheel_in(&scratch, build->plan->request.base.package);
    const char *staging = path_join(&scratch, build->temporary, "base"),
               *copies = work_path(build, "base/wheel");
    Strings names;
    if (!wheel)
        return fail(error, STATUS_FAILED, "the wheel has gone from %s", build->plan->request.base.package);
    return tree_empty(copies, error) &&
           file_copy(wheel, path_join(&scratch, copies, path_base(wheel)), error) &&
           tree_empty(staging, error) && unpack(wheel, staging, &build->listener, error) &&
           tree_list(&scratch, staging, NULL, &names, error) &&
           tree_sync(staging, work_path(build, "base"), &names, error) && tree_remove(staging, error);
}
