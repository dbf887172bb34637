/* An attempt that has succeeded: its outputs go to the disk, and only then does its front end hear of it. */
#include "govern/governor/session.h"

#include "base/file.h"
#include "base/units.h"

enum { QUICK_JOB_MS = 1000, LONGEST_HOLD_MS = 100 };

/* Its outputs are on the disk. */
static bool finish(Session *session, Client *client, Error *error)
{
    const SessionSetup *setup = session->setup;
    Record record = client->success;
    session->foreseen_ms += predict(setup->predictor, record.job).ms;
    if (!journal_append(setup->journal, record, error))
        return false;
    session->measured_ms += predict(setup->predictor, record.job).ms;
    if (!(record.rescues & NOT_MEASURED))
        predictor_learn(setup->predictor, (Cost){record.job, record.peak_kib, record.wall_ms});
    if (client->job.kind == JOB_COMPILE)
        predictor_count_compile(setup->predictor, record.rescues & CAME_FROM_CCACHE, record.wall_ms);
    if (client->host)
        ledger_regain_helper(session->governor, client->host);
    if (client->entry)
        client->entry->pending = false;
    else
        session->announced_done++;
    session->progress.done++;
    wire_order(client->socket, WIRE_EXIT, 0);
    tell(&setup->listener, (Event){.kind = EVENT_JOB_FINISHED,
                                   .text = client->job.label,
                                   .elapsed_ms = record.wall_ms,
                                   .peak_kib = record.peak_kib,
                                   .progress = &session->progress});
    return true;
}

bool success_take(Session *session, size_t slot, Record record, Error *error)
{
    Client *client = &session->clients[slot];
    client->success = record;
    client->success.event = RECORD_DONE;
    /* Such a job may have written anywhere, and a sync of the whole disk can take longer than it did. */
    client->is_held = client->entry && client->job.kind == JOB_OTHER && record.wall_ms < QUICK_JOB_MS;
    if (client->is_held) {
        if (!session->release_ms)
            session->release_ms = monotonic_ms() + LONGEST_HOLD_MS;
        return true;
    }
    if ((client->entry && !job_sync_outputs(session->table, &client->job, error)) ||
        !finish(session, client, error))
        return false;
    attempt_revise_predictions(session);
    return true;
}

/* Ninja offers further jobs only as it hears of these, so none is held while the queue is empty. */
bool successes_are_due(const Session *session)
{
    if (!session->release_ms)
        return false;
    for (size_t slot = 0; slot < session->slots; slot++)
        if (session->clients[slot].state == CLAIM_WAITING)
            return monotonic_ms() >= session->release_ms;
    return true;
}

bool successes_release(Session *session, Error *error)
{
    if (!session->release_ms)
        return true;
    session->release_ms = 0;
    if (!file_system_sync(session->table->directory, error))
        return false;
    for (size_t slot = 0; slot < session->slots; slot++) {
        Client *client = &session->clients[slot];
        if (client->is_held && !finish(session, client, error))
            return false;
        client->is_held = false;
    }
    attempt_revise_predictions(session);
    return true;
}
