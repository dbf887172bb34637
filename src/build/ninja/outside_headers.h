/*
 * Ninja goes by times, so it misses a header that tar, rsync or a moved link has replaced with an older one.
 * The source's own are covered by its copy. For the others, a note beside Ninja's logs has their digests.
 */
#ifndef BUILD_NINJA_OUTSIDE_HEADERS_H
#define BUILD_NINJA_OUTSIDE_HEADERS_H

#include "base/text.h"

/* Notes what the compiles in `logs` have read, but for the system's files and those below `watched`. */
bool outside_headers_note(const char *logs, const Strings *watched, Error *error);
/* If Ninja would miss a change, has it compile everything again, and sets `changed` to that header. */
bool outside_headers_check(Arena *arena, const char *logs, const char **changed, Error *error);

#endif
