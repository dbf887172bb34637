/* Debian's source packages, fetched by apt with lists of its own: that needs no root, and checks the
 * signatures. */
#ifndef SOURCE_DEBIAN_H
#define SOURCE_DEBIAN_H

#include "base/text.h"

typedef struct {
    const char *url, *name, *sha256;
} Archive;
typedef LIST(Archive) Archives;

/* apt-get with these arguments, keeping its state in `directory`. */
Strings debian_apt(Arena *arena, const char *directory, Strings arguments);
/* Lists the mirrors that the system itself uses, for debian_pick_mirror. */
Strings debian_mirrors_command(Arena *arena, const char *directory);
const char *debian_pick_mirror(Arena *arena, const char *listing);
bool debian_write_sources(const char *directory, const char *mirror, const char *suite, const char *component,
                          Error *error);

/* Reads what `apt-get source --print-uris` says, leaving out the description and what matches `skipped`. */
Archives debian_parse_archives(Arena *arena, const char *listing, const Strings *skipped);
Strings debian_download_command(Arena *arena, const Archive *archive, const char *path);
bool debian_is_packaging(const char *name);
/* Where in the source tree that archive belongs: "" for the top. */
const char *debian_archive_folder(Arena *arena, const char *name);

/* Run in the source tree's directory. */
Strings debian_patch_command(Arena *arena);

#endif
