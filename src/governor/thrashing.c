/* A job that waits for the disk and hardly computes would take half a day. */
#include "governor/session.h"

#include "base/units.h"

enum { STRETCH_MS = 20000, WARNING_INTERVAL_MS = 600000 };

static void answer(Session *session, size_t slot, int percent, int64_t now_ms)
{
    const Listener *listener = &session->setup->listener;
    Client *client = &session->clients[slot];
    bool has_company = false;
    bool is_full =
        session->claims[slot].current_kib > session->alone_kib / 4 * 3; /* or else the disk is merely slow */
    for (size_t other = 0; other < session->slots; other++) {
        if (other != slot && session->claims[other].state == CLAIM_RUNNING) {
            has_company = true;
            attempt_kill(session, other, KILLED_FOR_OTHERS);
        }
    }
    session->claims[slot].needs_solitude = true;
    if (has_company) {
        tell_text(listener, EVENT_NOTE, "%s is thrashing, so it goes on alone", client->job.label);
    } else if (!session->trees[slot].swapped_kib && is_full) {
        /* The kernel is dropping the compiler's own code and reading it again, which can go on for ever. */
        tell_text(listener, EVENT_NOTE, "%s is thrashing with no swap to go to", client->job.label);
        attempt_kill(session, slot, KILLED_THRASHING);
    } else if (now_ms >= client->paging.next_warning_ms) {
        client->paging.next_warning_ms = now_ms + WARNING_INTERVAL_MS;
        tell_text(listener, EVENT_WARNING,
                  "%s is thrashing, alone: it computes %d%% of the time, with %s in swap. Closing other "
                  "programs, a faster disk for the swap, or a cross build on a PC would help",
                  client->job.label, percent, size_text(session->trees[slot].swapped_kib).text);
    }
}

void thrashing_tick(Session *session, int64_t now_ms)
{
    for (size_t slot = 0; slot < session->slots; slot++) {
        const TreeUsage *tree = &session->trees[slot];
        Paging *paging = &session->clients[slot].paging, before = *paging;
        int64_t elapsed_ms = now_ms - before.at_ms, user_ms = tree->user_ms - before.user_ms;
        if (session->claims[slot].state != CLAIM_RUNNING || session->clients[slot].killed ||
            elapsed_ms < STRETCH_MS)
            continue;
        *paging = (Paging){now_ms, tree->user_ms, tree->major_faults, before.next_warning_ms};
        if (policy_is_thrashing(elapsed_ms, user_ms, tree->major_faults - before.major_faults))
            answer(session, slot, (int)(user_ms * 100 / elapsed_ms), now_ms);
    }
}
