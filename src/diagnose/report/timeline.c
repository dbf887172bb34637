#include "diagnose/report/timeline.h"

#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "build/records/history.h"
#include "build/records/workdir.h"
#include "govern/journal/journal.h"
#include "plan/unit.h"

#include <stdlib.h>
#include <sys/param.h>

/* With no job known to be running for this long, the build was not. */
enum { LONGEST_PAUSE_MS = 5000, MOST_CHECK_LINES = 200, LONGEST_CHECK_LINE = 300 };

/* A stretch of the wall clock in which jobs ran. */
typedef struct {
    int64_t from_unix_ms, to_unix_ms, from_ms;
} Stretch;

typedef struct {
    Arena *arena;
    Timeline *timeline;
    const char *unit; /* whose journal is being read; NULL: the first goal's */
    Map open_spans;   /* by job: its place in the list, plus one */
    LIST(Stretch) stretches;
} Loader;

static int64_t bounded(int64_t number)
{
    return MAX(0, MIN(number, INT64_C(1) << 44));
}

static void take_record(void *context, const Record *record, int64_t bytes)
{
    (void)bytes;
    Loader *loader = context;
    Timeline *timeline = loader->timeline;
    size_t *place = map_get(&loader->open_spans, record->job);
    int64_t at_ms = bounded(record->unix_ms);
    if (!place) {
        place = arena_alloc(loader->arena, sizeof *place);
        map_put(loader->arena, &loader->open_spans, arena_strdup(loader->arena, record->job), place);
    }
    if (*place && (record->event == RECORD_DONE || record->event == RECORD_LOST)) {
        Span *span = &timeline->spans.items[*place - 1];
        *span = (Span){span->job,
                       record->event == RECORD_DONE ? SPAN_DONE : SPAN_LOST,
                       span->start_ms,
                       span->start_ms + bounded(record->wall_ms),
                       bounded(record->peak_kib),
                       bounded(record->cpu_ms),
                       (int)record->rescues,
                       0};
    }
    *place = 0;
    if (record->event == RECORD_START && !(record->rescues & ONLY_QUEUED)) {
        PUSH(loader->arena, &timeline->spans,
             (Span){.job = loader->unit ? arena_printf(loader->arena, "%s: %s", loader->unit, record->job)
                                        : arena_strdup(loader->arena, record->job),
                    .end = SPAN_CUT_SHORT,
                    .start_ms = at_ms,
                    .end_ms = at_ms});
        *place = timeline->spans.count;
    }
}

/* The spans are in the order in which they started, even where a board's clock went back. */
static void close_the_gaps(Loader *loader)
{
    Timeline *timeline = loader->timeline;
    Stretch *last = NULL;
    FOR_EACH (span, &timeline->spans) {
        if (!last || span->start_ms > last->to_unix_ms + LONGEST_PAUSE_MS ||
            span->start_ms < last->from_unix_ms) {
            PUSH(loader->arena, &loader->stretches,
                 (Stretch){span->start_ms, span->end_ms, timeline->length_ms});
            last = &loader->stretches.items[loader->stretches.count - 1];
        }
        last->to_unix_ms = MAX(last->to_unix_ms, span->end_ms);
        span->start_ms += last->from_ms - last->from_unix_ms;
        span->end_ms += last->from_ms - last->from_unix_ms;
        timeline->length_ms = MAX(timeline->length_ms, span->end_ms);
    }
}

static void assign_lanes(Arena *arena, Timeline *timeline)
{
    enum { OVERLOOKED_MS = 20 };
    LIST(int64_t) free_from_ms = {0};
    FOR_EACH (span, &timeline->spans) {
        size_t lane = 0;
        while (lane < free_from_ms.count && free_from_ms.items[lane] > span->start_ms + OVERLOOKED_MS)
            lane++;
        if (lane == free_from_ms.count)
            PUSH(arena, &free_from_ms, 0);
        span->start_ms = MAX(span->start_ms, free_from_ms.items[lane]);
        free_from_ms.items[lane] = span->end_ms = MAX(span->end_ms, span->start_ms);
        span->lane = (int)lane;
    }
    timeline->lanes = (int)free_from_ms.count;
}

static void take_sample(Loader *loader, const cJSON *event)
{
    int64_t at_ms = json_number(event, "unix_ms");
    FOR_EACH (stretch, &loader->stretches) {
        if (at_ms >= stretch->from_unix_ms && at_ms <= stretch->to_unix_ms) {
            PUSH(loader->arena, &loader->timeline->samples,
                 (Sample){at_ms - stretch->from_unix_ms + stretch->from_ms,
                          json_number(event, "memory_bytes") / 1024,
                          json_number(event, "swapped_bytes") / 1024,
                          json_number(event, "budget_bytes") / 1024});
            return;
        }
    }
}

static void take_event(void *context, const cJSON *event)
{
    Loader *loader = context;
    Timeline *timeline = loader->timeline;
    const char *kind = json_text(event, "event"), *message = json_text(event, "message");
    if (text_equal(kind, "progress") && json_number(event, "memory_bytes") >= 0)
        take_sample(loader, event);
    else if (message && (text_equal(kind, "note") || text_equal(kind, "warning")))
        PUSH(loader->arena, &timeline->notes, arena_strdup(loader->arena, message));
    else if (text_equal(kind, "run") || text_equal(kind, "done") || text_equal(kind, "error"))
        timeline->outcome = message                    ? arena_strdup(loader->arena, message)
                            : text_equal(kind, "done") ? "finished"
                                                       : NULL;
}

static void read_checks(Arena *arena, const char *log_path, Timeline *timeline)
{
    SCOPED_STREAM *log = fopen(log_path, "re");
    char *line = NULL;
    bool in_verify = false;
    for (size_t capacity = 0; log && getline(&line, &capacity, log) > 0;) {
        if (text_starts(line, "armbuild: ")) {
            if (!in_verify && text_starts(line, "armbuild: verify: "))
                timeline->checks = (Strings){0};
            in_verify = text_starts(line, "armbuild: verify: ");
        } else if (in_verify && (text_starts(line, "done: pip") || text_starts(line, "done: venv"))) {
            timeline->checks = (Strings){0}; /* what came before was only the setting up */
        } else if (in_verify && timeline->checks.count < MOST_CHECK_LINES) {
            PUSH(arena, &timeline->checks, text_printable(arena, line, LONGEST_CHECK_LINE));
        }
    }
    free(line);
}

/* Each list keeps its own order, even where a board's clock went back. */
static Spans merge(Arena *arena, const Spans *first, const Spans *second)
{
    Spans merged = {0};
    for (size_t i = 0, j = 0; i < first->count || j < second->count;) {
        bool takes_first =
            j == second->count || (i < first->count && first->items[i].start_ms <= second->items[j].start_ms);
        PUSH(arena, &merged, takes_first ? first->items[i] : second->items[j]);
        i += takes_first;
        j += !takes_first;
    }
    return merged;
}

static bool add_journal(Loader *loader, const char *work, const char *unit, Error *error)
{
    Spans earlier = loader->timeline->spans;
    loader->timeline->spans = (Spans){0};
    loader->unit = unit;
    loader->open_spans = (Map){0};
    if (!journal_each(path_join(loader->arena, work, JOURNAL_NAME), take_record, loader, error))
        return false;
    loader->timeline->spans = merge(loader->arena, &earlier, &loader->timeline->spans);
    return true;
}

bool timeline_load(Arena *arena, const char *work, Timeline *timeline, Error *error)
{
    *timeline = (Timeline){0};
    Loader loader = {.arena = arena, .timeline = timeline};
    if (!add_journal(&loader, work, NULL, error))
        return false;
    const char *inner = path_join(arena, work, UNITS_DIRECTORY);
    Strings units;
    directory_list(arena, inner, &units);
    FOR_EACH (unit, &units)
        if (!add_journal(&loader, path_join(arena, inner, *unit), *unit, error))
            return false;
    close_the_gaps(&loader);
    assign_lanes(arena, timeline);
    history_read(path_join(arena, work, HISTORY_NAME), take_event, &loader);
    read_checks(arena, path_join(arena, work, LOG_NAME), timeline);
    return true;
}
