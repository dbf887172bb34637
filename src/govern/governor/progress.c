#include "govern/governor/session.h"

#include "base/units.h"

#include <sys/param.h>

enum { REPORT_INTERVAL_MS = 500, ESTIMATE_INTERVAL_MS = 3000, ENOUGH_TO_JUDGE_MS = 120000 };

/* The earlier run's pace counts as this much evidence. */
enum { PRECEDENT_WEIGHT_MS = 20000 };

/* `running_ms` is the part of the running jobs that is done. Beyond the earlier run, nothing is known. */
static void go_by_precedent(Session *session, int64_t running_ms, int64_t elapsed_ms)
{
    const Precedent *earlier = &session->setup->earlier;
    Progress *progress = &session->progress;
    if (session->announced_done >= earlier->jobs)
        return;
    double whole = (double)MAX(1, earlier->work_ms),
           weight = (double)MIN(PRECEDENT_WEIGHT_MS, earlier->wall_ms);
    double done = MIN(whole, (double)(session->foreseen_ms + running_ms)) / whole;
    double whole_ms = ((double)elapsed_ms + weight) / (done + weight / (double)earlier->wall_ms);
    progress->total = earlier->jobs;
    progress->fraction = done;
    progress->remaining_ms = (int64_t)((1 - done) * whole_ms);
}

static void estimate(Session *session, const RunningList *running, int jobs, int64_t now_ms)
{
    const Predictor *predictor = session->setup->predictor;
    Progress *progress = &session->progress;
    int64_t done_ms = 0, left_ms = 0, under_way_ms = 0;
    progress->done = session->announced_done;
    progress->total = session->table->entries.count ? progress->done : 0;
    FOR_EACH (entry, &session->table->entries) {
        const JobHistory *history = journal_history(session->setup->journal, (*entry)->name);
        const Success *seen = history && history->done.exists ? &history->done : NULL;
        progress->total += (*entry)->pending || seen;
        if ((*entry)->pending) {
            left_ms += predict_likely_ms(predictor, (*entry)->name);
        } else if (seen) {
            progress->done++;
            done_ms += seen->wall_ms;
        }
    }
    FOR_EACH (each, running) {
        if (seat_of(session->governor, each->place) != session->seat)
            continue;
        size_t slot = each->place - session->first_place;
        int64_t ran_ms = each->job.elapsed_ms;
        int64_t expected_ms = predict_likely_ms(predictor, session->clients[slot].job.name);
        under_way_ms += ran_ms;
        done_ms += MIN(ran_ms, expected_ms);
        left_ms -= MIN(ran_ms, expected_ms);
    }
    left_ms = MAX(0, left_ms);
    /* Memory, not the cores, often decides how many run side by side. */
    int64_t elapsed_ms = now_ms - session->started_ms;
    double side_by_side = elapsed_ms < ENOUGH_TO_JUDGE_MS
                              ? jobs
                              : (double)(session->busy_ms + under_way_ms) / (double)elapsed_ms;
    progress->fraction = (double)done_ms / (double)MAX(1, done_ms + left_ms);
    bool has_grounds = progress->total > 1 && (progress->done > 0 || predictor->shipped->rows.count > 0);
    progress->side_by_side = MAX(1.0, side_by_side);
    progress->remaining_ms = has_grounds ? (int64_t)((double)left_ms / progress->side_by_side) : -1;
    if (session->setup->earlier.jobs)
        go_by_precedent(session, done_ms, elapsed_ms);
}

void progress_tick(Session *session)
{
    int64_t now_ms = monotonic_ms();
    if (now_ms < session->next_report_ms)
        return;
    session->next_report_ms = now_ms + REPORT_INTERVAL_MS;
    arena_release(&session->running);
    RunningList running = ledger_running(&session->running, session->governor);
    Gauges gauges = ledger_gauges(session->governor);
    if (now_ms >= session->next_estimate_ms) {
        estimate(session, &running, gauges.jobs, now_ms);
        /* It looks at every job, so with more of them it is made less often. */
        session->next_estimate_ms =
            now_ms + MAX(ESTIMATE_INTERVAL_MS, 2 * (int64_t)session->table->entries.count);
    }
    Progress *progress = &session->progress;
    /* Of a command's own jobs, only an earlier run tells how many are to come. */
    if (session->table->entries.count || progress->total)
        progress->total = MAX(progress->total, progress->done);
    progress->memory_kib = gauges.used_kib;
    progress->budget_kib = gauges.budget_kib;
    progress->swapped_kib = gauges.swapped_kib;
    RunningJob *jobs = arena_alloc(&session->running, running.count * sizeof *jobs);
    for (size_t i = 0; i < running.count; i++)
        jobs[i] = running.items[i].job;
    progress->running = jobs;
    progress->running_count = running.count;
    tell(&session->setup->listener, (Event){.kind = EVENT_PROGRESS, .progress = progress});
}

static void tell_news(const Listener *listener, const char *label, News news)
{
    if (news.kind == THRASHES_IN_COMPANY)
        tell_text(listener, EVENT_NOTE, "%s is thrashing, so it goes on alone", label);
    if (news.kind == THRASHES_WITHOUT_SWAP)
        tell_text(listener, EVENT_NOTE, "%s is thrashing with no swap to go to", label);
    if (news.kind == THRASHES_ALONE)
        tell_text(listener, EVENT_WARNING,
                  "%s is thrashing, alone: it computes %d%% of the time, with %s in swap. Closing other "
                  "programs, a faster disk for the swap, or a cross build on a PC would help",
                  label, news.cpu_percent, size_text(news.swapped_kib).text);
}

void progress_tell_news(Session *session)
{
    const char *stray = ledger_take_stray(session->governor);
    if (stray)
        tell_text(
            &session->setup->listener, EVENT_WARNING,
            "%s was started by a program that hides its calls, such as a static one, so armbuild cannot hold "
            "it back, and only counts its memory. If it is killed, build with -j1",
            stray);
    for (size_t slot = 0; slot < session->slots; slot++) {
        const Client *client = &session->clients[slot];
        if (client->state == CLAIM_RUNNING)
            tell_news(&session->setup->listener, client->job.label,
                      ledger_take_news(session->governor, session->first_place + slot));
    }
}
