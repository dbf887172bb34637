/*
 * What has become of an application's units. It outlives a plan: where a build shows that a package needs
 * more than its source had said, the requirements are resolved again, and the run goes on with a new plan.
 */
#ifndef BUILD_TALLY_H
#define BUILD_TALLY_H

#include "base/event.h"
#include "base/text.h"

typedef struct {
    const char *unit;
    PackageOutcome outcome; /* PACKAGE_SKIPPED: it waits for further modules */
    int64_t elapsed_ms;
    const char *message; /* may be NULL */
} Fate;

typedef struct {
    Arena *arena;
    LIST(Fate) fates;
    bool has_news; /* for another resolution */
} Tally;

/* NULL if that unit has not had its turn. */
const Fate *tally_find(const Tally *tally, const char *unit);
/* Keeps copies of its texts. What was built for an earlier plan stays built. */
void tally_note(Tally *tally, Fate fate);

#endif
