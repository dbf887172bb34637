#include "build/driver/ninja.h"

#include "base/digest.h"
#include "base/path.h"
#include "build/ninja/governed.h"
#include "build/ninja/logs.h"
#include "build/ninja/namesakes.h"
#include "build/ninja/outside_headers.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static Strings ninja_command(const Build *build, const char *option)
{
    Strings argv = STRINGS(build->arena, "ninja", "-f", GOVERNED_MANIFEST, option, "--");
    if (build->unit->only)
        strings_extend(build->arena, &argv, text_split(build->arena, build->unit->only, ","));
    return argv;
}

/* Ninja would trust a half-written output whose older log entry still matches. */
static bool is_unfinished(const JobEntry *entry, const JobHistory *history)
{
    (void)entry;
    return history->unfinished;
}

/* Likewise one that another command made, if a power cut kept that out of its log and the settings were put
 * back. */
static bool is_another_commands(const JobEntry *entry, const JobHistory *history)
{
    return !entry->pending && history_is_of_another_command(history, entry->id);
}

static bool clear_outputs(Build *build, const JobTable *jobs,
                          bool (*is_suspect)(const JobEntry *, const JobHistory *), Error *error)
{
    int64_t before = build->journal.interrupted_jobs;
    FOR_EACH (entry, &jobs->entries) {
        SCOPED_ARENA(scratch);
        const JobHistory *history = journal_history(&build->journal, (*entry)->name);
        Job job;
        if (!history || !is_suspect(*entry, history))
            continue;
        if (!job_table_read(&scratch, jobs, *entry, &job, error))
            return false;
        if (!job_remove_outputs(jobs, &job, error) || !job_sync_outputs(jobs, &job, error))
            return false;
        if (!journal_append(&build->journal, (Record){.event = RECORD_CLEARED, .job = job.name}, error))
            return false;
    }
    int cleared = (int)(build->journal.interrupted_jobs - before);
    if (cleared)
        tell_detail(&build->listener, "redoing %d unfinished job%s", cleared, cleared == 1 ? "" : "s");
    return true;
}

static bool refuse_to_start(const Build *build, const char *said, Error *error)
{
    off_t log_start = lseek(build->log, 0, SEEK_END);
    const char *complaint = strstr(said, "ninja: ");
    dprintf(build->log, "%s", complaint ? complaint : said);
    error_set(error, strstr(said, "unknown target") ? STATUS_USAGE : STATUS_FAILED,
              "Ninja cannot start the build");
    explain_failure(build, build->log_path, log_start, error);
    return false;
}

static void mark_never_done(const Build *build, const JobTable *jobs)
{
    FOR_EACH (entry, &jobs->entries) {
        const JobHistory *history = journal_history(&build->journal, (*entry)->name);
        (*entry)->pending = !history || !history->done.exists;
    }
}

/* A dry run prints each job's id. It is what the progress bar and the time left are made from. */
static bool mark_pending(Build *build, const JobTable *jobs, Error *error)
{
    SCOPED_ARENA(scratch);
    Strings argv = STRINGS(&scratch, "sh", "-c", "exec \"$@\" 2>&1", "sh");
    strings_extend(&scratch, &argv, ninja_command(build, "-n"));
    int status = 0;
    const char *listing = build_capture(&scratch, build, jobs->directory, argv, &status);
    if (!listing)
        return fail_errno(error, "cannot start Ninja");
    /* Fortran and C++ modules find out their order on the way, so a dry run cannot get past that. */
    bool is_partial = status != 0 && strstr(listing, "loading '");
    if (status != 0 && !is_partial)
        return refuse_to_start(build, listing, error);
    if (is_partial)
        mark_never_done(build, jobs);
    Strings words = text_split(&scratch, listing, " \n");
    FOR_EACH (word, &words) {
        JobEntry *entry = job_table_find(jobs, *word);
        if (entry)
            entry->pending = true;
    }
    return true;
}

static bool list_jobs(Build *build, const Compiler *family, const Strings *install_scripts, JobTable *jobs,
                      Error *error)
{
    const Unit *unit = build->unit;
    const GovernedSetup setup = {
        .build_directory = unit->paths.build,
        .source_directory = unit->paths.source,
        .header_groups = &unit->features.headers,
        .compiler = family,
        .install_scripts = install_scripts,
        .predictor = &build->predictor,
    };
    if (!job_table_open(jobs, path_join(build->arena, build->run_directory, "jobs"), unit->paths.build,
                        error))
        return false;
    return governed_manifest_write(&setup, jobs, error);
}

/* The copies of systems, in the cache, never change. */
static bool describe_outside(Arena *arena, const Build *build, const JobTable *jobs, OutsideHeaders *outside,
                             Error *error)
{
    *outside = (OutsideHeaders){
        .logs = path_join(arena, jobs->directory, GOVERNED_LOG_DIRECTORY),
        .watched = STRINGS(arena, path_resolve(arena, build->unit->paths.work),
                           path_resolve(arena, build->run->plan->request.cache_home)),
    };
    if (!build->unit->target->tools.path) {
        PUSH(arena, &outside->searched, "/usr/local/include");
        for (const char *const *name = WORDS("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"); *name; name++)
            if (getenv(*name))
                strings_extend(arena, &outside->searched, text_split(arena, getenv(*name), ":"));
    }
    return search_folders_add(arena, jobs, &outside->searched, error);
}

static bool check_outside_headers(Build *build, const JobTable *jobs, Error *error)
{
    SCOPED_ARENA(scratch);
    OutsideHeaders outside;
    const char *changed;
    if (!describe_outside(&scratch, build, jobs, &outside, error) ||
        !outside_headers_check(&scratch, &outside, &changed, error))
        return false;
    if (changed)
        tell_text(&build->listener, EVENT_NOTE, "%s is new or replaced, so all is compiled again", changed);
    return true;
}

static bool note_outside_headers(const Build *build, const JobTable *jobs, Error *error)
{
    SCOPED_ARENA(scratch);
    OutsideHeaders outside;
    return describe_outside(&scratch, build, jobs, &outside, error) && outside_headers_note(&outside, error);
}

static bool find_what_is_left(Build *build, const JobTable *jobs, Error *error)
{
    const char *logs = path_join(build->arena, jobs->directory, GOVERNED_LOG_DIRECTORY);
    if (!ninja_logs_repair(logs, NULL, error) || !check_outside_headers(build, jobs, error))
        return false;
    if (!clear_outputs(build, jobs, is_unfinished, error))
        return false;
    if (!mark_pending(build, jobs, error))
        return false;
    return clear_outputs(build, jobs, is_another_commands, error);
}

bool ninja_next_job(Build *build, const Compiler *family, const Strings *install_scripts, const char **job,
                    Error *error)
{
    SCOPED_JOB_TABLE(jobs);
    if (!list_jobs(build, family, install_scripts, &jobs, error))
        return false;
    if (!find_what_is_left(build, &jobs, error))
        return false;
    FOR_EACH (entry, &jobs.entries)
        if ((*entry)->pending && !*job)
            *job = arena_strdup(build->arena, (*entry)->name);
    return true;
}

/* A generator may write the same file again, so its content counts. An object's time says enough. */
static const char *describe_output(Arena *arena, const Job *job, const char *path)
{
    struct stat status;
    if (job->kind == JOB_OTHER || stat(path, &status) != 0)
        return arena_strdup(arena, digest_file_if_any(path).hex);
    return arena_printf(arena, "%lld.%ld", (long long)status.st_mtim.tv_sec, (long)status.st_mtim.tv_nsec);
}

static bool note_what_was_made(Build *build, const JobTable *jobs, Error *error)
{
    SCOPED_ARENA(arena);
    Strings made = {0};
    FOR_EACH (entry, &jobs->entries) {
        SCOPED_ARENA(scratch);
        Job job;
        if (!job_table_read(&scratch, jobs, *entry, &job, error))
            return false;
        FOR_EACH (output, &job.outputs)
            PUSH(&arena, &made, describe_output(&arena, &job, path_join(&scratch, jobs->directory, *output)));
    }
    strings_sort(&made); /* the jobs' order follows their predicted costs */
    build->compiled = arena_strdup(build->arena, digest_strings(made).hex);
    return true;
}

bool ninja_compile(Build *build, Compiling *compiling, const Strings *install_scripts, GovernorResult *result,
                   Error *error)
{
    SCOPED_JOB_TABLE(jobs);
    if (!list_jobs(build, compiling->family, install_scripts, &jobs, error))
        return false;
    if (!find_what_is_left(build, &jobs, error))
        return false;
    int window = governor_window(build->run->plan->here.jobs, &compiling->helpers);
    Strings argv = ninja_command(build, arena_printf(build->arena, "-j%d", window));
    bool is_done = build_govern(build, compiling, &jobs, argv, result, error);
    /* Also after a failure or a stop, since its objects are kept. */
    if (!note_outside_headers(build, &jobs, is_done ? error : &(Error){0}) || !is_done)
        return false;
    return note_what_was_made(build, &jobs, error);
}
