#include "base/event.h"

#include "base/arena.h"
#include "base/units.h"

enum { ACTIVITY_INTERVAL_MS = 500 };

void tell(const Listener *listener, Event event)
{
    listener->receive(listener->context, &event);
}

void tell_text(const Listener *listener, EventKind kind, const char *format, ...)
{
    SCOPED_ARENA(scratch);
    va_list arguments;
    va_start(arguments, format);
    tell(listener, (Event){.kind = kind, .text = arena_vprintf(&scratch, format, arguments)});
    va_end(arguments);
}

void tell_detail(const Listener *listener, const char *format, ...)
{
    SCOPED_ARENA(scratch);
    va_list arguments;
    va_start(arguments, format);
    tell(
        listener,
        (Event){.kind = EVENT_NOTE, .text = arena_vprintf(&scratch, format, arguments), .rank = RANK_DETAIL});
    va_end(arguments);
}

void tell_next_step(const Listener *listener, const char *text)
{
    tell(listener, (Event){.kind = EVENT_NOTE, .text = text, .rank = RANK_NEXT_STEP});
}

void tell_activity(const Listener *listener, const char *label, double fraction, int64_t started_ms)
{
    static int64_t next_ms;
    int64_t now_ms = monotonic_ms(), elapsed_ms = now_ms - started_ms;
    if (now_ms < next_ms)
        return;
    next_ms = now_ms + ACTIVITY_INTERVAL_MS;
    RunningJob running = {label, -1, elapsed_ms};
    Progress progress = {.total = 1,
                         .fraction = fraction > 0 ? fraction : 0,
                         .remaining_ms = -1,
                         .memory_kib = -1,
                         .running = &running,
                         .running_count = 1};
    tell(listener, (Event){.kind = EVENT_PROGRESS, .progress = &progress});
}

const char *outcome_name(PackageOutcome outcome)
{
    static const char *const names[PACKAGE_COUNT] = {"installed", "ready",   "reused",
                                                     "built",     "skipped", "failed"};
    return names[outcome];
}
