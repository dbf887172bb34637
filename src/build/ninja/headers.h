/* Precompiled headers: one for each of the recipe's groups and each set of flags within it. */
#ifndef BUILD_NINJA_HEADERS_H
#define BUILD_NINJA_HEADERS_H

#include "build/ninja/manifest.h"
#include "config/recipe.h"
#include "govern/compiler/compiler.h"

#define HEADER_DIRECTORY "armbuild-headers"

typedef struct Header {
    Edge edge; /* makes it */
    const char *build_flags, *use_flags;
    const HeaderGroup *group;
    struct Header *base; /* what it is compiled with, as an object is with its header; may be NULL */
    int users;
    bool is_made;
} Header;

typedef struct {
    LIST(Header *) all; /* each after its base */
    Map by_object;
} Headers;

/* Also writes each header's source under `directory`, unless it is there already. */
bool headers_plan(Arena *arena, const Manifest *manifest, const HeaderGroups *groups,
                  const Compiler *compiler, const char *directory, Headers *headers, Error *error);

#endif
