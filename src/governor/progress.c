#include "governor/session.h"

#include "base/units.h"

#include <sys/param.h>

enum { REPORT_INTERVAL_MS = 500, ESTIMATE_INTERVAL_MS = 3000, ENOUGH_TO_JUDGE_MS = 120000 };

static void estimate(Session *session, int64_t now_ms)
{
    const Predictor *predictor = session->setup->predictor;
    Progress *progress = &session->progress;
    int64_t done_ms = 0, left_ms = 0, under_way_ms = 0;
    progress->done = progress->total = 0;
    FOR_EACH (entry, &session->table->entries) {
        const JobHistory *history = journal_history(session->setup->journal, (*entry)->name);
        const Record *seen = history && history->done.job ? &history->done : NULL;
        progress->total += (*entry)->pending || seen;
        if ((*entry)->pending) {
            left_ms += predict(predictor, (*entry)->name).ms;
        } else if (seen) {
            progress->done++;
            done_ms += seen->wall_ms;
        }
    }
    for (size_t slot = 0; slot < session->slots; slot++) {
        if (session->claims[slot].state != CLAIM_RUNNING)
            continue;
        int64_t ran_ms = now_ms - session->claims[slot].started_ms;
        int64_t expected_ms = predict(predictor, session->clients[slot].job.name).ms;
        under_way_ms += ran_ms;
        done_ms += MIN(ran_ms, expected_ms);
        left_ms -= MIN(ran_ms, expected_ms);
    }
    left_ms = MAX(0, left_ms);
    /* Memory, not the cores, often decides how many run side by side. */
    int64_t elapsed_ms = now_ms - session->started_ms;
    double side_by_side = elapsed_ms < ENOUGH_TO_JUDGE_MS
                              ? session->limits.jobs
                              : (double)(session->busy_ms + under_way_ms) / (double)elapsed_ms;
    progress->fraction = (double)done_ms / (double)MAX(1, done_ms + left_ms);
    bool has_grounds = progress->total > 1 && (progress->done > 0 || predictor->shipped->rows.count > 0);
    progress->remaining_ms = has_grounds ? (int64_t)((double)left_ms / MAX(1.0, side_by_side)) : -1;
}

void progress_tick(Session *session)
{
    int64_t now_ms = monotonic_ms();
    if (now_ms < session->next_report_ms)
        return;
    session->next_report_ms = now_ms + REPORT_INTERVAL_MS;
    if (now_ms >= session->next_estimate_ms) {
        estimate(session, now_ms);
        /* It looks at every job, so with more of them it is made less often. */
        session->next_estimate_ms =
            now_ms + MAX(ESTIMATE_INTERVAL_MS, 2 * (int64_t)session->table->entries.count);
    }
    Progress *progress = &session->progress;
    progress->total = MAX(progress->total, progress->done);
    progress->memory_kib = session->used_kib;
    progress->budget_kib = session->budget_kib;
    progress->running = session->running;
    progress->running_count = 0;
    for (size_t slot = 0; slot < session->slots; slot++) {
        const Claim *claim = &session->claims[slot];
        if (claim->state == CLAIM_RUNNING)
            session->running[progress->running_count++] = (RunningJob){
                session->clients[slot].job.label, claim->current_kib, now_ms - claim->started_ms};
    }
    tell(&session->setup->listener, (Event){.kind = EVENT_PROGRESS, .progress = progress});
}
