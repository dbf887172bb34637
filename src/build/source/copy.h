/*
 * The build's own copy of the source. `source.index` in the work directory says what each of its files was
 * copied from: strings that each end in a NUL, first "armbuild source index, format 1", then every name and
 * its description, which is empty while that is not known. An earlier `source.list` has only the names.
 */
#ifndef BUILD_SOURCE_COPY_H
#define BUILD_SOURCE_COPY_H

#include "build/build.h"

#define SOURCE_INDEX_NAME "source.index"
#define SOURCE_LIST_NAME "source.list"

/*
 * Passes on what has changed among those names under `from` since the last time, so that the build system
 * sees it. What the build has done to the other files stays.
 */
bool source_copy_refresh(Build *build, const char *from, const Strings *names, Error *error);
/* A file of the copy that no longer has what it was given; NULL if there is none. */
const char *source_copy_first_edit(const Build *build);

#endif
