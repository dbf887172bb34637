/* The end of an attempt: what is kept, and what is tried next. */
#include "govern/governor/session.h"

#include "base/file.h"
#include "base/path.h"
#include "base/units.h"
#include "machine/probe/memory.h"

#include <fcntl.h>
#include <sys/param.h>
#include <unistd.h>

enum { OUTPUT_TAIL_BYTES = 16 * 1024, MOST_SWAP_GROWTHS = 3, HELPER_REST_MS = 60000 };

#define AMPLE_DISK_KIB (256 * MIB_IN_KIB)

/* Copies the attempt's output to the log, unless a shim passes it on, and returns its last part. */
static const char *log_output(Arena *arena, const Session *session, size_t slot, const char *ending)
{
    const Client *client = &session->clients[slot];
    int log = session->setup->log;
    dprintf(log, "%s: %s\n", ending, client->job.label);
    if (client->entry && text_equal(ending, "failed"))
        dprintf(log, "%s\n", rescue_command(arena, &client->job, &client->attempt));
    char *chunk = arena_alloc(arena, OUTPUT_TAIL_BYTES + 1);
    SCOPED_FD output = open(attempt_output_path(arena, session, slot), O_RDONLY | O_CLOEXEC);
    if (output < 0)
        return "";
    off_t size = 0;
    for (ssize_t got; (got = read(output, chunk, OUTPUT_TAIL_BYTES)) > 0; size += got)
        if (client->entry)
            write_all(log, chunk, (size_t)got);
    ssize_t kept = pread(output, chunk, OUTPUT_TAIL_BYTES, MAX(0, size - OUTPUT_TAIL_BYTES));
    chunk[MAX(0, kept)] = '\0';
    return chunk;
}

void attempt_abandon(Session *session, size_t slot)
{
    SCOPED_ARENA(scratch);
    log_output(&scratch, session, slot, "interrupted");
}

/* A front end may expect a compile to fail, so it is the judge of that. */
static bool return_status_to_front_end(Session *session, size_t slot, Record record, Error *error)
{
    const Client *client = &session->clients[slot];
    record.event = RECORD_DONE;
    record.rescues = ENDED_IN_AN_ERROR;
    wire_order(client->socket, WIRE_EXIT, client->status);
    return journal_append(session->setup->journal, record, error);
}

/* An empty header fails at once or is ignored, and either way its files are compiled without it. */
static bool do_without_header(Session *session, size_t slot, Record record, Error *error)
{
    SCOPED_ARENA(scratch);
    const Job *job = &session->clients[slot].job;
    tell_text(&session->setup->listener, EVENT_WARNING, "%s could not be precompiled; going on without it",
              job->label);
    return file_write(path_join(&scratch, session->table->directory, job->outputs.items[0]), "", error) &&
           success_take(session, slot, record, error);
}

static bool fail_for_addresses(const Client *client, Error *error)
{
    SCOPED_ARENA(scratch);
    const char *tried = rescue_words(&scratch, client->attempt.rescues & ~RESCUE_ALONE);
    return fail(error, STATUS_UNABLE,
                "%s needs more memory than a 32-bit program can address (%s here)%s%s. Neither swap nor more "
                "RAM can help: build without debug information, or cross-build on a 64-bit PC, as `armbuild "
                "wheel NAME --board USER@HOST` does",
                client->job.label, size_text(client->observed.addresses.limit_kib).text,
                *tried ? ", even " : "", tried);
}

static bool give_up(Session *session, size_t slot, Outcome outcome, Record record, Error *error)
{
    SCOPED_ARENA(scratch);
    const Client *client = &session->clients[slot];
    const char *label = client->job.label;
    if (outcome == OUTCOME_DISK_FULL)
        return fail(error, STATUS_STOPPED,
                    "the disk filled up during %s; make room, then give the same command to carry on", label);
    if (outcome == OUTCOME_OUT_OF_ADDRESSES)
        return fail_for_addresses(client, error);
    if (outcome != OUTCOME_OUT_OF_MEMORY) {
        session->failed = client;
        return fail(error, STATUS_FAILED, "%s failed", label);
    }
    const Cost *known = cost_table_get(session->setup->predictor->shipped, client->job.name);
    int64_t reached_kib = MAX(record.peak_kib, client->floor_kib / 3 * 2);
    int64_t room_kib = client->observed.room_kib;
    bool is_known = known && known->peak_kib > MAX(reached_kib, room_kib);
    const char *need = is_known ? arena_printf(&scratch, "about %s", size_text(known->peak_kib).text)
                                : "more; how much is not known";
    int64_t wanted_kib = is_known ? known->peak_kib : 2 * MAX(reached_kib, room_kib);
    int64_t cap_kib = session->governor->setup.cap_kib;
    bool is_capped = ledger_gauges(session->governor).budget_kib == cap_kib;
    return fail(error, STATUS_UNABLE,
                "%s does not fit in memory, even %s: it used up the %s that there is, and needs %s. "
                "To carry on, %s",
                label, rescue_words(&scratch, client->attempt.rescues), size_text(room_kib).text, need,
                memory_way_out(&scratch, wanted_kib, room_kib, is_capped ? cap_kib : 0));
}

static NextStep choose_next(Session *session, Client *client, Outcome outcome, int64_t peak_kib)
{
    Attempt *attempt = &client->attempt;
    attempt->had_all_the_memory =
        !client->observed.had_company && peak_kib > client->observed.room_kib / 10 * 7;
    attempt->can_grow_swap =
        client->observed.killed != KILLED_OVER_CAP && client->swap_growths < MOST_SWAP_GROWTHS;
    NextStep next = rescue_next(attempt, outcome);
    if (next != NEXT_GROW_SWAP)
        return next;
    client->swap_growths++;
    if (ledger_grow_swap(session->governor, peak_kib))
        return next;
    attempt->can_grow_swap = false;
    return rescue_next(attempt, outcome);
}

static bool recover(Session *session, size_t slot, Outcome outcome, Record record, Error *error)
{
    static const char *const causes[] = {[OUTCOME_ERROR] = "failed",
                                         [OUTCOME_CRASH] = "crashed the compiler",
                                         [OUTCOME_OUT_OF_MEMORY] = "ran out of memory",
                                         [OUTCOME_OUT_OF_ADDRESSES] = "ran out of 32-bit addresses"};
    SCOPED_ARENA(scratch);
    Client *client = &session->clients[slot];
    bool gave_way = client->observed.killed == KILLED_FOR_OTHERS;
    NextStep next = gave_way ? NEXT_RETRY : choose_next(session, client, outcome, record.peak_kib);
    if (next == NEXT_GIVE_UP && !client->entry && (outcome == OUTCOME_ERROR || outcome == OUTCOME_CRASH))
        return return_status_to_front_end(session, slot, record, error);
    if (outcome == OUTCOME_OUT_OF_MEMORY) {
        attempt_raise_floor(client, record.peak_kib);
        /* The latest measurement may be of the dying job, and the next attempt may end before another. */
        watch_refresh(session->governor);
    }
    if (outcome == OUTCOME_OUT_OF_ADDRESSES)
        client->floor_kib = MAX(client->floor_kib, record.peak_kib); /* it cannot have more */
    /* Unless memory was short, the user changes the source or the compiler, and the file deserves a fresh
     * start. */
    record.rescues = next == NEXT_GIVE_UP && outcome != OUTCOME_OUT_OF_MEMORY ? 0 : client->attempt.rescues;
    if (!job_remove_outputs(session->table, &client->job, error) ||
        !journal_append(session->setup->journal, record, error))
        return false;
    if (next == NEXT_GIVE_UP && client->job.kind == JOB_HEADER && outcome != OUTCOME_DISK_FULL)
        return do_without_header(session, slot, record, error);
    bool ran_out = outcome == OUTCOME_OUT_OF_MEMORY || outcome == OUTCOME_OUT_OF_ADDRESSES;
    client->is_too_big = next == NEXT_GIVE_UP && ran_out && client->can_be_sent;
    if (client->is_too_big)
        tell_text(&session->setup->listener, EVENT_WARNING, "%s does not fit here, and waits for a helper",
                  client->job.label);
    else if (next == NEXT_GIVE_UP)
        return give_up(session, slot, outcome, record, error);
    else if (gave_way)
        tell_detail(&session->setup->listener, "%s gave way at %s, and waits for more room",
                    client->job.label, size_text(record.peak_kib).text);
    else
        tell_text(&session->setup->listener, EVENT_NOTE, "%s %s at %s; trying again %s%s", client->job.label,
                  causes[outcome], size_text(record.peak_kib).text,
                  rescue_words(&scratch, client->attempt.rescues),
                  next == NEXT_GROW_SWAP ? ", with more swap" : "");
    attempt_wait_in_line(session, slot);
    return true;
}

/* Only an error in the source is the same everywhere; anything else is for this machine to try. */
static bool take_back(Session *session, size_t slot, const char *output, Record record, Error *error)
{
    const Listener *listener = &session->setup->listener;
    Client *client = &session->clients[slot];
    if (helper_has_vanished(output)) {
        if (ledger_lose_helper(session->governor, client->host, monotonic_ms() + HELPER_REST_MS))
            tell_text(listener, EVENT_WARNING,
                      "the helper %s has gone; its jobs go elsewhere, and it is tried again every %s",
                      client->host, duration_text(HELPER_REST_MS).text);
    } else if (client->observed.killed != KILLED_FOR_OTHERS) {
        client->can_be_sent = false;
        tell_text(listener, EVENT_NOTE, "%s failed on %s; trying again here", client->job.label,
                  client->host);
    }
    record.rescues = client->attempt.rescues;
    attempt_wait_in_line(session, slot);
    return job_remove_outputs(session->table, &client->job, error) &&
           journal_append(session->setup->journal, record, error);
}

static Outcome judge(const Session *session, const Client *client, const Message *ended, const char *output)
{
    if (ended->value == 0)
        return OUTCOME_SUCCESS;
    /* A kill among the jobs that it started has been made good. */
    bool saw_a_kill = !client->has_nested && memory_oom_kills() > client->oom_kills_before;
    Evidence evidence = {
        .status = ended->value,
        .signs = signs_in(output),
        .was_killed = client->observed.killed || saw_a_kill,
        .addresses = client->observed.addresses,
        .room_kib = client->observed.room_kib,
    };
    evidence.addresses.peak_kib = MAX(evidence.addresses.peak_kib, ended->largest_rss_kib);
    /* A tool deletes the file that did not fit, which is seldom larger than the tool was. */
    if (evidence.signs.shows[SIGN_DISK_FULL])
        evidence.is_disk_short =
            !job_table_has_room(session->table, MAX(AMPLE_DISK_KIB, ended->largest_rss_kib));
    return outcome_of(&evidence);
}

bool attempt_ended(Session *session, size_t slot, const Message *ended, Error *error)
{
    SCOPED_ARENA(scratch);
    Client *client = &session->clients[slot];
    client->state = CLAIM_NONE;
    client->status = ended->value;
    AddressUse earlier = client->observed.addresses;
    client->observed = ledger_end(session->governor, session->first_place + slot);
    if (!client->observed.addresses.limit_kib)
        client->observed.addresses = earlier; /* a short attempt can fall between two samples */
    /* The kernel's high-water mark catches what fell between two samples, but includes mapped files. */
    int64_t mapped_kib = client->observed.mapped_kib;
    if (!mapped_kib) {
        int64_t usual_kib = ledger_compiler_mapped_kib(session->governor, session->seat);
        mapped_kib = MIN(usual_kib, ended->largest_rss_kib / 2);
    }
    Record record = {
        .event = RECORD_LOST,
        .job = client->job.name,
        .peak_kib =
            MAX(client->observed.peak_kib, client->has_nested ? 0 : ended->largest_rss_kib - mapped_kib),
        .wall_ms = monotonic_ms() - client->observed.started_ms,
        .cpu_ms = ended->cpu_ms,
        .room_kib = client->observed.room_kib,
        .rescues = client->host ? RAN_ON_A_HELPER : client->attempt.rescues,
    };
    session->busy_ms += record.wall_ms;
    const char *output = log_output(&scratch, session, slot,
                                    !ended->value             ? "done"
                                    : client->observed.killed ? "killed"
                                                              : "failed");
    Outcome outcome = judge(session, client, ended, output);
    if (outcome == OUTCOME_SUCCESS) {
        const char *report = file_read(&scratch, attempt_report_path(&scratch, session, slot), NULL);
        if (report && ccache_reports_a_hit(report))
            record.rescues |= CAME_FROM_CCACHE;
        return success_take(session, slot, record, error);
    }
    client->attempt.pass = compiler_pass_of(client->attempt.compiler, client->observed.largest.name);
    if (!client->host)
        return recover(session, slot, outcome, record, error);
    bool is_final =
        outcome == OUTCOME_ERROR && compiler_fails_everywhere(output) && !client->attempt.is_unity;
    if (!is_final || helper_has_vanished(output))
        return take_back(session, slot, output, record, error);
    if (!client->entry)
        return return_status_to_front_end(session, slot, record, error);
    return give_up(session, slot, outcome, record, error);
}
