/* The user's own command, in the user's own directory, environment and terminal. */
#include "build/driver/driver.h"

#include "base/file.h"
#include "base/path.h"
#include "build/records/scratch.h"
#include "govern/protocol/shim_setup.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

/* As it is, unless its temporary files would take up the memory that the build is short of. */
static Strings own_environment(const Build *build)
{
    Arena *arena = build->arena;
    Strings entries = strings_of(arena, (const char *const *)environ);
    const char *scratch = getenv("TMPDIR") ? NULL : scratch_open(arena, build->unit->paths.work);
    if (scratch)
        PUSH(arena, &entries, arena_printf(arena, "TMPDIR=%s", scratch));
    return entries;
}

static void mention_serial_make(const Build *build, const GovernorResult *result)
{
    const Resources *here = &build->run->plan->here;
    bool had_room = 2 * result->peak_kib <= here->budget_kib;
    if (had_room && result->serial_jobs > 2 &&
        file_exists(path_join(build->arena, build->run_directory, SERIAL_MAKE_NAME)))
        tell_text(&build->listener, EVENT_NOTE,
                  "make compiled one file at a time, and there was room for more. If the project allows it, "
                  "`make -j` or MAKEFLAGS=-j would be faster");
}

/* Each command that is given in this directory has its own. */
static const char *precedent_fact(const Build *build)
{
    return arena_printf(build->arena, "run %.16s", digest_strings(build->run->plan->request.command).hex);
}

static Precedent recall_precedent(const Build *build)
{
    Strings words = workdir_fact_words(build->arena, &build->workdir, precedent_fact(build));
    if (words.count != 3)
        return (Precedent){0};
    return (Precedent){(int)strtol(words.items[0], NULL, 10), strtoll(words.items[1], NULL, 10),
                       MAX(1, strtoll(words.items[2], NULL, 10))};
}

/* A run that had only a part to do says nothing of the whole. The command's status does not hang on this. */
static void keep_precedent(Build *build, const Precedent *own)
{
    if (own->jobs < 2 || own->jobs < build->earlier.jobs - build->earlier.jobs / 10)
        return;
    workdir_set_fact(
        &build->workdir, precedent_fact(build),
        arena_printf(build->arena, "%d %" PRId64 " %" PRId64, own->jobs, own->work_ms, own->wall_ms),
        &(Error){0});
}

static bool compile(Build *build, GovernorResult *result, Error *error)
{
    const Request *request = &build->run->plan->request;
    Strings environment = own_environment(build);
    SCOPED_FD input = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    const Command command = {
        .argv = request->command,
        .environment = &environment,
        .input = input,
        .output = request->keeps_stdout ? STDERR_FILENO : STDOUT_FILENO,
        .errors = STDERR_FILENO,
        .uses_terminal = true,
    };
    off_t log_start = lseek(build->log, 0, SEEK_END);
    build->earlier = recall_precedent(build);
    if (!build_govern_shimmed(build, command, build->log_path, result, error))
        return false;
    if (result->status <= 128)
        scratch_close(build->unit->paths.work);
    if (result->status == 0) {
        keep_precedent(build, &result->precedent);
        mention_serial_make(build, result);
        return true;
    }
    error_set(error, (Status)result->status, "%s ended with status %d", path_base(request->command.items[0]),
              result->status);
    if (!explain_victim(build, result, error))
        explain_failure(build, build->log_path, log_start, error);
    return false;
}

const Driver DRIVER_COMMAND = {.system = {.name = "command", .title = "the command"}, .compile = compile};
