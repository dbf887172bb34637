/* The name of a unit's result: the digest of its spec, and of what the names in that stand for. */
#ifndef BUILD_STORE_KEY_H
#define BUILD_STORE_KEY_H

#include "build/build.h"

/*
 * Once its roots and its source are there. `others` has the keys of what it needs, and its outside_stamp.
 * False if the result could change while the key stays.
 */
bool key_of(Build *build, Strings others, Digest *key);

#endif
