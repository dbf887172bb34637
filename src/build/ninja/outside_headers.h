/*
 * Ninja goes by times, so it misses a header that tar, rsync or a moved link has replaced with an older one,
 * and a new one that hides another. The source's own are covered by its copy. For the others, a note beside
 * Ninja's logs has the digests of those that were read, and of their namesakes.
 */
#ifndef BUILD_NINJA_OUTSIDE_HEADERS_H
#define BUILD_NINJA_OUTSIDE_HEADERS_H

#include "base/text.h"

typedef struct {
    const char *logs;
    Strings watched;  /* folders whose changes show in other ways */
    Strings searched; /* where the compilers look for headers */
} OutsideHeaders;

bool outside_headers_note(const OutsideHeaders *outside, Error *error);
/* If Ninja would miss a change, has it compile everything again, and sets `changed` to that header. */
bool outside_headers_check(Arena *arena, const OutsideHeaders *outside, const char **changed, Error *error);

#endif
