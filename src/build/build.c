#include "build/build.h"

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "govern/compiler/cacheable.h"
#include "govern/cost/learned.h"
#include "govern/governor/orphans.h"
#include "govern/governor/rescue.h"
#include "govern/hook/hook.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

const char *work_path(const Build *build, const char *name)
{
    return path_join(build->arena, build->unit->paths.work, name);
}

bool build_open(Arena *arena, const Run *run, const Unit *unit, Listener listener, Build *build, Error *error)
{
    *build = (Build){
        .arena = arena,
        .run = run,
        .unit = unit,
        .listener = listener,
        .stage = "preflight",
        .journal = {.descriptor = -1},
        .predictor = predictor_make(arena, &unit->costs),
        .log = -1,
    };
    build->log_path = work_path(build, LOG_NAME);
    build->run_directory = work_path(build, RUN_DIRECTORY);
    build->temporary = work_path(build, "tmp");
    const char *tools = unit_has_libraries(unit) ? path_join(arena, unit->paths.tools, "bin") : NULL;
    build->environment = build_environment(build, tools);
    if (!workdir_open(arena, unit->paths.work, unit->recipe->name, &build->workdir, error))
        return false;
    return orphans_end(build->run_directory, error);
}

static bool make_shared_directories(Build *build, Error *error)
{
    Arena *arena = build->arena;
    const Unit *unit = build->unit;
    Strings *shared = &build->sandbox.shared;
    *shared = STRINGS(arena, unit->paths.work,
                      path_below(unit->paths.out, unit->paths.work) ? NULL : unit->paths.out);
    strings_extend(arena, shared, STRINGS(arena, unit->paths.ccache));
    strings_extend(arena, shared, STRINGS(arena, unit->paths.rust, unit->paths.bytecode));
    FOR_EACH (directory, shared)
        if (!directory_make(*directory, error))
            return false;
    return true;
}

static bool make_run_directory(const Build *build, Error *error)
{
    if (!tree_empty(build->run_directory, error))
        return false;
    if (chmod(build->run_directory, 0700) != 0)
        return fail_errno(error, "cannot make %s private", build->run_directory);
    if (!orphans_may_be_left(build->run_directory, error))
        return false;
    Arena *arena = build->arena;
    const Installation *own = build->run->installation;
    const char *preprocessor = path_join(arena, build->run_directory, PREPROCESSOR_NAME);
    if (symlink(LAUNCHER_NAME, preprocessor) != 0)
        return fail_errno(error, "cannot make the link %s", preprocessor);
    return file_copy(own->launcher, path_join(arena, build->run_directory, LAUNCHER_NAME), error) &&
           file_copy(own->hook, path_join(arena, build->run_directory, HOOK_NAME), error);
}

/* Its folder may also hold what armbuild writes. */
bool recipe_files(Arena *arena, const Build *build, Strings *names, Error *error)
{
    const Recipe *recipe = build->unit->recipe;
    const Plan *plan = build->run->plan;
    Strings skipped = STRINGS(arena, ".git");
    Strings written = STRINGS(arena, plan->paths->work, plan->paths->out, plan->paths->cache,
                              plan->request.state_home, plan->request.checkpoint);
    strings_extend(arena, &skipped, tree_names_of(arena, recipe->directory, &written));
    *names = (Strings){0};
    /* One that is a lone file may lie in anybody's home directory. */
    return !text_equal(path_base(recipe->document.file), "recipe.yaml") ||
           tree_list(arena, recipe->directory, &skipped, names, error);
}

static bool copy_recipe(const Build *build, Error *error)
{
    SCOPED_ARENA(scratch);
    const Unit *unit = build->unit;
    Strings names, earlier = {0};
    if (!recipe_files(&scratch, build, &names, error) ||
        !tree_sync(unit->recipe->directory, unit->paths.recipe, &names, error) ||
        !tree_list(&scratch, unit->paths.recipe, NULL, &earlier, error))
        return false;
    Strings departed = strings_without(&scratch, &earlier, &names);
    FOR_EACH (name, &departed)
        if (!tree_remove(path_join(&scratch, unit->paths.recipe, *name), error))
            return false;
    return true;
}

static bool open_records(Build *build, Error *error)
{
    build->log = open(build->log_path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (build->log < 0)
        return fail_errno(error, "cannot write %s", build->log_path);
    if (!journal_open(build->arena, work_path(build, JOURNAL_NAME), &build->journal, error))
        return false;
    build->predictor.journal = &build->journal;
    if (!build->unit->costs.rows.count) {
        learned_load(build->arena, build->unit->paths.learned, &build->learned);
        build->predictor.shipped = &build->learned;
    }
    FOR_EACH (job, &build->journal.jobs)
        if ((*job)->measured.exists)
            predictor_learn(&build->predictor, measured_cost(*job));
    return true;
}

/* A private root sees nothing of the host but the work directory and a few others. */
bool build_begin(Build *build, Error *error)
{
    if (!make_shared_directories(build, error))
        return false;
    if (!tree_empty(build->temporary, error))
        return false;
    if (!make_run_directory(build, error) || !bytecode_share(build, build->unit->paths.root, error))
        return false;
    if (!copy_recipe(build, error) || !models_copy(build, error))
        return false;
    if (!tree_copy(build->run->installation->shared_scripts, build->unit->paths.shared, error))
        return false;
    if (!tree_copy(build->run->installation->python_package, build->unit->paths.python_package, error))
        return false;
    growth_recall(build);
    return open_records(build, error);
}

void build_close(Build *build)
{
    if (build->log >= 0)
        orphans_none_left(build->run_directory);
    if (build->predictor.compiles && !build->unit->costs.rows.count)
        learned_save(build->unit->paths.learned, &build->learned, &build->journal);
    journal_close(&build->journal);
    close_descriptor(&build->log);
    workdir_close(&build->workdir);
}
