/* --with: each companion is a build of its own, in a work directory inside the main one. */
#include "stage/stage.h"

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "source/unpack.h"

#include <stdio.h>

typedef struct {
    Build *main;
    const char *name;
} Relay;

/* The main build's history has it all, for `status` and `report`. */
static void pass_on(void *context, const Event *event)
{
    SCOPED_ARENA(scratch);
    const Relay *relay = context;
    Event named = *event;
    named.stage = arena_printf(&scratch, "%s %s", relay->name, event->stage ? event->stage : "preflight");
    history_add(&relay->main->history, &named);
    tell(&relay->main->request->listener, named);
}

bool preflight_companions(const BuildRequest *request, Error *error)
{
    FOR_EACH (each, &request->companions) {
        BuildRequest companion = **each;
        companion.installs_packages = request->installs_packages;
        if (!preflight(&companion, error))
            return fail_in(error, "%s", companion.plan->recipe->name);
    }
    return true;
}

bool build_companions(Build *build, Error *error)
{
    const BuildRequest *request = build->request;
    if (!request->companions.count || build->plan->target ||
        (request->last_stage && !text_equal(request->last_stage, STAGE_VERIFY.name)))
        return true;
    /* Each adds the swap that it needs itself. */
    swap_end(&build->swap);
    build->swap.added_kib = 0;
    FOR_EACH (each, &request->companions) {
        BuildRequest companion = **each;
        Relay relay = {build, companion.plan->recipe->name};
        companion.listener = (Listener){pass_on, &relay};
        dprintf(build->log, "armbuild: going on with %s, whose log is %s/" LOG_NAME "\n", relay.name,
                companion.plan->paths.work);
        if (!build_run(&companion, error))
            return fail_in(error, "%s", relay.name);
    }
    return true;
}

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
