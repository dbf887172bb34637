/* The operating system and the tools on it. */
#ifndef HOST_SOFTWARE_H
#define HOST_SOFTWARE_H

#include "base/text.h"

typedef struct {
    const char *os, *release, *codename; /* os-release's ID (or "raspios"), VERSION_ID and VERSION_CODENAME */
    const char *cuda, *l4t, *jetpack;
    /* Versions that take running a program, and so are known of the running machine only. */
    const char *glibc, *gcc, *clang, *lld, *cmake, *ninja, *python;
    const char *python_path;
} Software;

Software software_probe(Arena *arena, const char *root);
/* The first dotted number that stands outside brackets, as in the first line of `--version`. */
const char *version_in(Arena *arena, const char *text);

#endif
