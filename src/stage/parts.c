/* Each library and companion is a build of its own, in a work directory inside the main one. */
#include "stage/stage.h"

#include "base/digest.h"
#include "base/path.h"

#include <stdio.h>

typedef struct {
    Build *main;
    const Plan *plan;
} Messenger;

/* The main build's history has it all, for `status` and `report`. */
static void pass_on(void *context, const Event *event)
{
    SCOPED_ARENA(scratch);
    const Messenger *messenger = context;
    bool is_news = event->kind != EVENT_STAGE_SKIPPED && event->kind != EVENT_RESULT;
    if (messenger->plan->request.is_library && !is_news)
        return;
    Event named = *event;
    named.stage = arena_printf(&scratch, "%s %s", path_base(messenger->plan->paths.work),
                               event->stage ? event->stage : "preflight");
    history_add(&messenger->main->history, &named);
    tell(&messenger->main->request->listener, named);
}

bool preflight_parts(const BuildRequest *request, Error *error)
{
    FOR_EACH (each, &request->parts) {
        BuildRequest part = **each;
        part.installs_packages = request->installs_packages;
        if (!preflight(&part, error))
            return fail_in(error, "%s", part.plan->recipe->name);
    }
    return true;
}

static bool build_part(Build *build, BuildRequest part, Error *error)
{
    Messenger messenger = {build, part.plan};
    part.listener = (Listener){pass_on, &messenger};
    part.last_stage = NULL;
    dprintf(build->log, "armbuild: going on with %s, whose log is %s/" LOG_NAME "\n", part.plan->recipe->name,
            part.plan->paths.work);
    return build_run(&part, error) || fail_in(error, "%s", part.plan->recipe->name);
}

bool build_libraries(Build *build, Error *error)
{
    const char *last = build->request->last_stage;
    if (text_equal(last, STAGE_SYSTEM.name) || text_equal(last, STAGE_FETCH.name))
        return true;
    FOR_EACH (part, &build->request->parts)
        if ((*part)->plan->request.is_library && !build_part(build, **part, error))
            return false;
    return true;
}

/* A work directory's state changes whenever one of its stages has run. */
void input_libraries(const Build *build, Settings *inputs)
{
    Arena *arena = build->arena;
    Strings states = {0};
    FOR_EACH (part, &build->request->parts) {
        const char *path = path_join(arena, (*part)->plan->paths.work, WORKDIR_STATE_NAME);
        if ((*part)->plan->request.is_library)
            PUSH(arena, &states, arena_strdup(arena, digest_file_if_any(path).hex));
    }
    if (states.count)
        settings_set(arena, inputs, "its libraries", strings_join(arena, &states, " "));
}

bool build_companions(Build *build, Error *error)
{
    const char *last = build->request->last_stage;
    if (!build->plan->request.with || build->plan->target || (last && !text_equal(last, STAGE_VERIFY.name)))
        return true;
    /* Each adds the swap that it needs itself. */
    swap_end(&build->swap);
    build->swap.added_kib = 0;
    FOR_EACH (part, &build->request->parts)
        if (!(*part)->plan->request.is_library && !build_part(build, **part, error))
            return false;
    return true;
}
