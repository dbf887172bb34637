/* From a launcher's question to the start of an attempt. */
#include "govern/governor/session.h"

#include "base/file.h"
#include "base/path.h"
#include "base/units.h"
#include "govern/compiler/invocation.h"
#include "govern/protocol/announcement.h"
#include "machine/probe/memory.h"

#include <fcntl.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

/* With less, the kernel would have to move other pages about to find huge ones. */
enum { AMPLE_SPARE_KIB = GIB_IN_KIB };

const char *attempt_output_path(Arena *arena, const Session *session, size_t slot)
{
    return arena_printf(arena, WIRE_OUTPUT_FORMAT, session->setup->run_directory, (int)slot);
}

const char *attempt_report_path(Arena *arena, const Session *session, size_t slot)
{
    return arena_printf(arena, "%s/%d.ccache", session->setup->run_directory, (int)slot);
}

static Claim wish_of(const Session *session, const Client *client)
{
    Cost cost = predict(session->setup->predictor, client->job.name);
    return (Claim){
        .needs_solitude = client->attempt.rescues & RESCUE_ALONE,
        .can_be_sent = client->can_be_sent,
        .is_too_big = client->is_too_big,
        .kin = client->job.kind == JOB_COMPILE ? predict_kin(session->setup->predictor, client->job.name) : 0,
        .predicted_kib = MAX(client->floor_kib, cost.peak_kib),
        .predicted_ms = cost.ms,
    };
}

void attempt_wait_in_line(Session *session, size_t slot)
{
    Client *client = &session->clients[slot];
    client->state = CLAIM_WAITING;
    ledger_wait(session->governor, session->first_place + slot, wish_of(session, client));
}

void attempt_revise_predictions(Session *session)
{
    for (size_t slot = 0; slot < session->slots; slot++) {
        const Client *client = &session->clients[slot];
        if (client->state == CLAIM_WAITING)
            ledger_revise(session->governor, session->first_place + slot, wish_of(session, client));
    }
}

void attempt_raise_floor(Client *client, int64_t lost_at_kib)
{
    client->floor_kib = policy_floor_kib(client->floor_kib, lost_at_kib);
}

/*
 * What an earlier run learnt holds, unless there is clearly more memory now. But the file may have changed
 * since, so no rescue that changes its code is taken without being needed again.
 */
static void recall_losses(const Session *session, Client *client)
{
    const JobHistory *history = journal_history(session->setup->journal, client->job.name);
    if (!history)
        return;
    int64_t least_room_kib = ledger_gauges(session->governor).alone_kib / 11 * 10;
    if (history->lost)
        attempt_raise_floor(client, history->lost->peak_kib);
    if (history->lost && least_room_kib <= history->lost->room_kib)
        client->attempt.rescues = (int)history->lost->rescues;
    /* ccache has it under the flags that it was rescued with. */
    if (!history->lost && *client->cached_command && least_room_kib <= history->measured.room_kib)
        client->attempt.rescues = history->measured.rescues & RESCUES_FOR_MEMORY;
    /* An error may be why it went without its header, and that may be why it ran out. */
    if (client->attempt.rescues & RESCUE_NO_HEADER)
        client->attempt.rescues &= ~(RESCUE_NO_HEADER | RESCUE_APART);
    client->attempt.rescues &= ~RESCUES_FOR_SLOWER_CODE;
}

static void read_announced_job(const Session *session, Client *client, const char *name)
{
    Announcement announcement;
    const char *path = path_join(&client->arena, session->setup->run_directory, name);
    if (strchr(name, '/') || !announcement_take(&client->arena, path, &announcement))
        return;
    client->job = announcement.job;
    client->cached_command = announcement.cached_command;
    client->attempt = (Attempt){.kind = client->job.kind,
                                .compiler = announcement.compiler,
                                .has_gnu_linker = job_has_gnu_linker(&client->job),
                                .is_at_most_o1 = announcement.is_at_most_o1};
}

/* What it left last time has been deleted before the front end started. */
static bool note_redoing(const Session *session, const Client *client, Error *error)
{
    Journal *journal = session->setup->journal;
    const JobHistory *history = journal_history(journal, client->job.name);
    if (!history || !history->was_left_unfinished)
        return true;
    return journal_append(journal, (Record){.event = RECORD_CLEARED, .job = client->job.name}, error);
}

static bool is_a_compile_at_most_o1(const Job *job)
{
    if (job->kind != JOB_COMPILE)
        return false;
    SCOPED_ARENA(scratch);
    Strings words = invocation_words(&scratch, job->command);
    return !invocation_optimises_above_1(&words);
}

static bool read_known_job(const Session *session, Client *client, const char *id, Error *error)
{
    client->cached_command = "";
    client->entry = job_table_find(session->table, id);
    if (!client->entry)
        return true;
    if (!job_table_read(&client->arena, session->table, client->entry, &client->job, error))
        return false;
    const Compiler *own_compiler = client->job.own_compiler;
    client->attempt = (Attempt){.kind = client->job.kind,
                                .compiler = own_compiler ? own_compiler : session->setup->compiler,
                                .has_header = *client->job.header_flags,
                                .is_unity = *client->job.apart_command,
                                .has_gnu_linker = job_has_gnu_linker(&client->job),
                                .is_at_most_o1 = is_a_compile_at_most_o1(&client->job)};
    return true;
}

static bool note_start(const Session *session, const Client *client, int bits, Error *error)
{
    Record record = {.event = RECORD_START, .job = client->job.name, .rescues = bits};
    if (client->entry)
        memcpy(record.id, client->entry->id, sizeof record.id);
    return journal_append(session->setup->journal, record, error);
}

/* After a stop the outputs of such a job are deleted, so it is only for one that has none to lose. */
static bool note_start_ahead(const Session *session, Client *client, Error *error)
{
    if (!client->entry || job_has_left_outputs(session->table, &client->job))
        return true;
    if (!note_start(session, client, ONLY_QUEUED, error))
        return false;
    client->queued_bytes = session->setup->journal->valid_bytes;
    return true;
}

bool attempt_enqueue(Session *session, size_t slot, const Message *question, Error *error)
{
    Client *client = &session->clients[slot];
    if (question->kind == WIRE_ANNOUNCE)
        read_announced_job(session, client, question->id);
    else if (!read_known_job(session, client, question->id, error))
        return false;
    if (!client->job.name)
        return true;
    if ((!client->entry && !note_redoing(session, client, error)) ||
        !note_start_ahead(session, client, error))
        return false;
    for (size_t other = 0; other < session->slots; other++)
        session->had_a_choice |= session->clients[other].state != CLAIM_NONE;
    recall_losses(session, client);
    const Helpers *helpers = session->setup->helpers;
    bool is_compile = client->job.kind == JOB_COMPILE;
    if (is_compile && !client->job.own_compiler && helpers->all.count)
        client->can_be_sent =
            helper_command(&client->arena, helpers, helpers->all.items, client->job.command);
    const Launcher launcher = {client->socket, client->pid, client->job.label, is_compile};
    ledger_arrive(session->governor, session->first_place + slot, launcher, !is_compile);
    attempt_wait_in_line(session, slot);
    return true;
}

static const char *command_for(Arena *arena, const Session *session, size_t slot)
{
    const Client *client = &session->clients[slot];
    const Helpers *helpers = session->setup->helpers;
    FOR_EACH (helper, &helpers->all)
        if (text_equal(helper->host, client->host))
            return helper_command(arena, helpers, helper, client->job.command);
    const char *report = attempt_report_path(arena, session, slot);
    Job job = client->job;
    if (*client->cached_command)
        job.command =
            arena_printf(arena, "CCACHE_STATSLOG=%s %s", shell_quote(arena, report), client->cached_command);
    const char *command = rescue_command(arena, &job, &client->attempt);
    return client->entry ? ccache_command(arena, session->setup->ccache, &job, command, report) : command;
}

static bool may_be_a_build(const Session *session, const Client *client)
{
    return session->setup->hooks_jobs && client->entry && client->job.kind == JOB_OTHER;
}

/* With larger pages than 4 KiB, a single huge page is 32 MiB or more. */
static const char *allocator_tunables(const Session *session, const Client *client)
{
    const Compiler *compiler = client->attempt.compiler;
    bool is_compile = client->job.kind == JOB_COMPILE || client->job.kind == JOB_HEADER;
    if (!compiler || !compiler->allocator_tunables || !is_compile || sysconf(_SC_PAGESIZE) != 4096)
        return NULL;
    Gauges gauges = ledger_gauges(session->governor);
    int64_t spare_kib = gauges.budget_kib - gauges.used_kib - wish_of(session, client).predicted_kib;
    return spare_kib >= AMPLE_SPARE_KIB ? compiler->allocator_tunables : NULL;
}

/* A shim's job runs where the shim is. */
static const char *script_for(Arena *arena, const Session *session, size_t slot)
{
    const Client *client = &session->clients[slot];
    Strings lines = {0};
    if (may_be_a_build(session, client))
        PUSH(arena, &lines, "unset CMAKE_BUILD_PARALLEL_LEVEL");
    if (client->entry)
        PUSH(arena, &lines,
             arena_printf(arena, "cd %s || exit", shell_quote(arena, session->table->directory)));
    const char *tunables = allocator_tunables(session, client);
    if (tunables)
        PUSH(arena, &lines, arena_printf(arena, "export GLIBC_TUNABLES=\"${GLIBC_TUNABLES-%s}\"", tunables));
    PUSH(arena, &lines, command_for(arena, session, slot));
    return arena_printf(arena, "%s\n", strings_join(arena, &lines, "\n"));
}

static bool write_files(const Session *session, size_t slot, Error *error)
{
    SCOPED_ARENA(scratch);
    const char *path = arena_printf(&scratch, WIRE_SCRIPT_FORMAT, session->setup->run_directory, (int)slot);
    const char *script = script_for(&scratch, session, slot);
    unlink(attempt_report_path(&scratch, session, slot));
    /* Over the last one: freeing its block and taking another costs more than many a job. */
    SCOPED_FD file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0 || !write_all(file, script, strlen(script)) || ftruncate(file, (off_t)strlen(script)) != 0)
        return fail_errno(error, "cannot write %s", path);
    return file_write(attempt_output_path(&scratch, session, slot), "", error);
}

static bool start(Session *session, size_t slot, const char *host, Error *error)
{
    Client *client = &session->clients[slot];
    client->host = host;
    Journal *journal = session->setup->journal;
    if (!write_files(session, slot, error) || !note_start(session, client, 0, error) ||
        !journal_sync(journal, client->queued_bytes ? client->queued_bytes : journal->valid_bytes, error))
        return false;
    client->queued_bytes = 0;
    client->state = CLAIM_RUNNING;
    client->has_nested = false;
    client->oom_kills_before = memory_oom_kills();
    wire_order(client->socket, may_be_a_build(session, client) ? WIRE_RUN_HOOKED : WIRE_RUN, (int)slot);
    return true;
}

bool attempt_admit(Session *session, Error *error)
{
    size_t place;
    const char *host;
    while (ledger_admit(session->governor, session->seat, &place, &host))
        if (!start(session, place - session->first_place, host, error))
            return false;
    return true;
}
