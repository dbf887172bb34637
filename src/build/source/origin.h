/* The kinds of source, a file for each. The fetch and prepare stages and the manifest treat them alike. */
#ifndef BUILD_SOURCE_ORIGIN_H
#define BUILD_SOURCE_ORIGIN_H

#include "base/json.h"
#include "build/build.h"

typedef struct {
    const char *kind;
    /* Changes whenever the source does, or goes missing from the cache. NULL after a failure. */
    const char *(*identify)(Build *build, Error *error);
    bool (*fetch)(Build *build, Error *error);
    bool (*unpack)(Build *build, const char *empty_directory, Error *error);
    void (*describe)(const Build *build, cJSON *source);
    /* For a source whose files can be read where they are; otherwise NULL. */
    bool (*list)(Arena *arena, const Build *build, Strings *names, Error *error);
    /* Gives the build's copy what the source has around it. May be NULL. */
    bool (*surround)(Build *build, Error *error);
    /* For a source that can move on between builds; otherwise NULL. Only a fetch finds out whether it has. */
    bool (*may_have_moved)(const Build *build);
    bool (*end)(Build *build, Error *error); /* the build has passed or failed, and is not to be carried on */
} Origin;

extern const Origin ORIGIN_PACKAGE, ORIGIN_DIRECTORY, ORIGIN_ARCHIVE, ORIGIN_GIT;

const Origin *origin_of(const Build *build);

#endif
