/* Archives, through libarchive: tar with any usual compression, and zip. */
#ifndef FETCH_UNPACK_H
#define FETCH_UNPACK_H

#include "base/error.h"
#include "base/event.h"

bool is_archive(const char *path);

/* With the entries' own times. Nothing is written outside `directory`, whose own path must hold no link. */
bool unpack(const char *path, const char *directory, const Listener *listener, Error *error);
/* Likewise, but the umask takes nothing from their permissions. */
bool unpack_with_permissions(const char *path, const char *directory, const Listener *listener, Error *error);

/*
 * A source tree, into a `directory` that is missing or empty: without the one folder that holds it all, if
 * there is one. A link that leads out of the tree is refused, since a patch or the build could write through
 * it.
 */
bool unpack_source(const char *path, const char *directory, const Listener *listener, Error *error);

#endif
