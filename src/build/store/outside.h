/* What a build can see that its spec does not say. */
#ifndef BUILD_STORE_OUTSIDE_H
#define BUILD_STORE_OUTSIDE_H

#include "build/build.h"

/*
 * Changes with the user's variables that it sees, and on this machine's own system with what is installed
 * there.
 * "" if it sees none of that; NULL if it is too much to tell.
 */
const char *outside_stamp(const Build *build);
/* Whether that text names a file of this machine's that no package has, and that may change unseen. */
bool outside_is_named(const char *text);

#endif
