/* A unit's result is taken from the store, or goes there once it has passed its checks. */
#include "build/executor/parts.h"

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "build/driver/driver.h"
#include "build/product/product.h"
#include "build/source/copy.h"
#include "build/store/key.h"
#include "build/store/outside.h"
#include "build/store/store.h"
#include "plan/spec.h"

/* What the package directory holds: one of these words, a key, and the digest of the files. */
#define RESULT_FACT "result"
#define TAKEN "taken"
#define BUILT "built"
#define UNLIKE "unlike" /* built here, but perhaps not as the key says */
/* The outside_stamp from when the oldest object was compiled. */
#define OUTSIDE_FACT "outside"

static const char *store_of(const Build *build)
{
    return path_join(build->arena, build->unit->paths.cache, STORE_NAME);
}

static const char *result_text(const Task *task, const char *word)
{
    Digest files = {""};
    tree_fingerprint(task->unit->paths.package, NULL, &files, &(Error){0});
    return arena_printf(task->build.arena, "%s %s %s", word, task->key.hex, files.hex);
}

static bool result_is(const Task *task, const char *word)
{
    const char *fact = workdir_fact(&task->build.workdir, RESULT_FACT);
    return fact && text_starts(fact, arena_printf(task->build.arena, "%s %s", word, task->key.hex));
}

static bool result_stands(const Task *task, const char *word)
{
    return result_is(task, word) &&
           text_equal(workdir_fact(&task->build.workdir, RESULT_FACT), result_text(task, word));
}

static bool find_key(Task *task)
{
    Arena *arena = &task->arena;
    if (!task->outside || !task->unit->stages[STAGE_VERIFY])
        return false;
    const Resolution *resolution = &task->build.run->plan->facts->resolution;
    Units awaited = unit_awaited(arena, task->unit);
    Strings others = {0};
    FOR_EACH (unit, &awaited) {
        const Task *earlier = task_of(task->executor, *unit);
        if (!earlier->has_key)
            return false;
        PUSH(arena, &others, earlier->key.hex);
    }
    if (task->unit->paths.modules)
        FOR_EACH (id, &task->unit->package->built_with)
            strings_extend(arena, &others, STRINGS(arena, resolution_find(resolution, *id)->sha256));
    PUSH(arena, &others, task->outside);
    return key_of(&task->build, others, &task->key);
}

/* Objects stay while the outside changes, unless the driver starts afresh each time. */
static bool note_outside(Task *task, Error *error)
{
    Build *build = &task->build;
    const Driver *driver = driver_of(task->unit);
    bool starts_afresh = !directory_exists(task->unit->paths.build) ||
                         (driver->reads_unknown_inputs && driver->reads_unknown_inputs(build));
    const char *earlier = workdir_fact(&build->workdir, OUTSIDE_FACT),
               *now = task->outside ? task->outside : "unknown";
    if (!starts_afresh && text_equal(earlier ? earlier : "", now))
        return true;
    return workdir_set_fact(&build->workdir, OUTSIDE_FACT, starts_afresh ? now : "mixed", error);
}

static bool take_from_store(Task *task, Error *error)
{
    Build *build = &task->build;
    const char *draft = path_join(build->arena, build->temporary, "taken"),
               *package = task->unit->paths.package;
    StoreAnswer answer;
    if (!store_take(store_of(build), task->key.hex, draft, &answer, error))
        return false;
    if (answer == STORE_HAD_IT_DAMAGED)
        tell_text(&build->listener, EVENT_WARNING, "the store's copy of %s is damaged, so it is built again",
                  task->unit->name);
    if (answer != STORE_HAS_IT)
        return true;
    /* What those stages left is about to be replaced. */
    if (!workdir_begin_stage(&build->workdir, stage_name(STAGE_PACKAGE), error) ||
        !workdir_begin_stage(&build->workdir, stage_name(STAGE_VERIFY), error) ||
        !tree_remove(package, error))
        return false;
    if (rename(draft, package) != 0)
        return fail_errno(error, "cannot make %s", package);
    tell_detail(&build->listener, "%s was built and checked before, and is taken from the store",
                task->unit->name);
    build->is_reused = true;
    return workdir_set_fact(&build->workdir, RESULT_FACT, result_text(task, TAKEN), error);
}

bool reuse_take(Task *task, Error *error)
{
    Build *build = &task->build;
    bool has_store = build->run->plan->request.store_kib, goes_by_key = plan_is_application(build->run->plan);
    if ((has_store || goes_by_key) && unit_has_spec(task->unit))
        task->outside = outside_stamp(build);
    task->has_key = find_key(task);
    /* Where it was built, the real tools are asked as ever, so that an edit there counts. An application has
     * too many units for that. */
    if (task->has_key && (goes_by_key || !result_is(task, BUILT)) && !result_is(task, UNLIKE)) {
        build->is_reused = result_stands(task, TAKEN) || result_stands(task, BUILT);
        if (!build->is_reused && has_store && !take_from_store(task, error))
            return false;
    }
    if (!build->is_reused)
        return !task->unit->stages[STAGE_CONFIGURE] || note_outside(task, error);
    FOR_EACH (product, &task->unit->products)
        if (product_of(product)->publish && !product_of(product)->publish(build, error))
            return false;
    return true;
}

static bool is_as_its_key_says(const Task *task)
{
    const Build *build = &task->build;
    if (!task->has_worked && (result_is(task, BUILT) || result_is(task, UNLIKE)))
        return result_stands(task, BUILT);
    const char *outside = workdir_fact(&build->workdir, OUTSIDE_FACT),
               *edited = source_copy_first_edit(build);
    const char *why = NULL;
    if (edited)
        why = arena_printf(build->arena, "%s has been changed in the work directory", edited);
    else if (!text_equal(outside ? outside : "", task->outside))
        why = "this machine or your variables may have changed since the compile began";
    else if (jobs_at_low_optimisation(build).count)
        why = "a file was compiled at -O1";
    if (why)
        tell_text(&build->listener, EVENT_NOTE, "%s stays out of the store, since %s", task->unit->name, why);
    return !why;
}

/* The next build of it would start afresh anyway. */
static bool drop_work(const Unit *unit, Error *error)
{
    return tree_remove(unit->paths.source, error) && tree_remove(unit->paths.build, error) &&
           tree_remove(unit->paths.modules, error);
}

bool reuse_keep(Task *task, Error *error)
{
    Build *build = &task->build;
    const Unit *unit = task->unit;
    if (!task->has_key)
        return true;
    if (!build->is_reused) {
        task->has_key = is_as_its_key_says(task);
        if (!workdir_set_fact(&build->workdir, RESULT_FACT, result_text(task, task->has_key ? BUILT : UNLIKE),
                              error))
            return false;
    }
    if (task->has_key && unit_is_from_sdist(unit) && !drop_work(unit, error))
        return false;
    if (!task->has_key || library_is_bound(unit) || !build->run->plan->request.store_kib)
        return true;
    const StoreEntry entry = {
        .key = task->key.hex,
        .name = unit->name,
        .version = unit->source.version,
        .target = store_target(build->arena, unit->target->isa, unit->target->name),
    };
    Error unkept; /* the result is whole without */
    if (!store_put(store_of(build), &entry, unit->paths.package, build->run->plan->request.store_kib,
                   &unkept))
        tell_text(&build->listener, EVENT_WARNING, "the result could not be put into the store: %s",
                  unkept.message);
    return true;
}
