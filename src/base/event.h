/* What a running build tells whoever is watching. */
#ifndef BASE_EVENT_H
#define BASE_EVENT_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *label;
    int64_t memory_kib, elapsed_ms;
} RunningJob;

typedef struct {
    int done, total;
    double fraction;      /* of the predicted cost, not of the count */
    int64_t remaining_ms; /* -1: unknown */
    double side_by_side;  /* how many jobs at once that time counts on */
    int64_t memory_kib, budget_kib, swapped_kib;
    const RunningJob *running;
    size_t running_count;
} Progress;

/* A unit that is being worked on. */
typedef struct {
    const char *name; /* NULL: the run as a whole */
    const char *stage;
    int done, total; /* of its jobs; a total of 0 is unknown */
} Activity;

enum { MOST_ACTIVITIES = 4 };

/* How far the whole run is. */
typedef struct {
    int done, total; /* of the units that build something */
    double fraction;
    int64_t remaining_ms; /* -1: unknown */
    Activity activities[MOST_ACTIVITIES];
    size_t activity_count;
} Outlook;

typedef enum {
    PACKAGE_INSTALLED,
    PACKAGE_READY,
    PACKAGE_REUSED,
    PACKAGE_BUILT,
    PACKAGE_SKIPPED,
    PACKAGE_FAILED,
    PACKAGE_COUNT
} PackageOutcome;

const char *outcome_name(PackageOutcome outcome);

/* What has become of a package, or of any other unit. */
typedef struct {
    const char *name, *version; /* a library has no version */
    PackageOutcome outcome;
    int64_t elapsed_ms;  /* -1: nothing was built */
    const char *message; /* the cause and the way out; may be NULL */
} PackageRow;

typedef enum {
    EVENT_STAGE_STARTED, /* text: why it has to run */
    EVENT_STAGE_SKIPPED,
    EVENT_STAGE_FINISHED,
    EVENT_JOB_FINISHED, /* text: its label */
    EVENT_PROGRESS,
    EVENT_NOTE,
    EVENT_WARNING,
    EVENT_RESULT,     /* text: a path */
    EVENT_CHECKED,    /* text: what the script of --check printed */
    EVENT_PACKAGE,    /* one for each, at the end of an application's run */
    EVENT_UNIT_ENDED, /* for people only; text: the packages that its system has gained, or NULL */
} EventKind;

/* Where people get to see an event. JSON and the log have all alike. */
typedef enum {
    RANK_USUAL,
    RANK_DETAIL,    /* only with --verbose */
    RANK_NEXT_STEP, /* after all else */
} Rank;

typedef struct {
    EventKind kind;
    const char *stage, *text;
    int64_t elapsed_ms, peak_kib;
    const Progress *progress;
    const PackageRow *package;
    const Outlook *outlook; /* NULL outside the executor */
    Rank rank;
} Event;

typedef struct {
    void (*receive)(void *context, const Event *event);
    void *context;
} Listener;

void tell(const Listener *listener, Event event);
void tell_text(const Listener *listener, EventKind kind, const char *format, ...) PRINTF_LIKE(3);
/* Notes of those ranks. */
void tell_detail(const Listener *listener, const char *format, ...) PRINTF_LIKE(2);
void tell_next_step(const Listener *listener, const char *text);

/* The progress of work that no governor sees, as often as is worth drawing. A fraction below 0 is unknown. */
void tell_activity(const Listener *listener, const char *label, double fraction, int64_t started_ms);

#endif
