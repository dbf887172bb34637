/* What a build ends with: how it went, its results, and what to type next. */
#ifndef CLI_SUMMARY_H
#define CLI_SUMMARY_H

#include "base/event.h"
#include "base/text.h"

typedef struct {
    Arena arena;
    bool has_begun; /* it has got past preflight */
    bool has_table; /* of an application's packages, which is then all that is counted */
    LIST(PackageRow) rows;
    int warnings;
    Settings speakers; /* by what they have said */
    Strings results, next_steps;
} Summary;

/* False for a unit that an earlier plan has already told of. */
bool summary_note(Summary *summary, const Event *event);
const char *summary_first_to_say(Summary *summary, const char *text, const char *speaker);
/* Such as ": 3 built, 1 reused; 2 warnings above". May be "". */
const char *summary_counts(Arena *arena, const Summary *summary);

#endif
