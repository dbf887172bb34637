/* Directory trees. Symbolic links are never followed. */
#ifndef BASE_TREE_H
#define BASE_TREE_H

#include "base/digest.h"

#include <sys/types.h>

/* A directory, a file or a link. */
typedef struct {
    mode_t mode;         /* its kind and its permissions */
    const char *content; /* a file's digest, or a link's target */
    int64_t mtime_ns;
} TreeEntry;

bool tree_entry(Arena *arena, const char *path, TreeEntry *entry, Error *error);
/* All but its time. */
const char *tree_entry_text(Arena *arena, const TreeEntry *entry);
/* Whether that path has its kind and its content. */
bool tree_entry_is_at(const TreeEntry *entry, const char *path);
/* Replaces whatever is at `to` by the entry at `from`; a directory comes empty. */
bool tree_entry_copy(const TreeEntry *entry, const char *from, const char *to, Error *error);
/* A directory stays open to its owner. */
bool tree_entry_set_mode(const TreeEntry *entry, const char *path, Error *error);

/* The directories, files and links below `root`, relative to it, parents first. `skipped` may be NULL. */
bool tree_list(Arena *arena, const char *root, const Strings *skipped, Strings *names, Error *error);
/* For `skipped`: those of the paths that lie in `root`, relative to it. */
Strings tree_names_of(Arena *arena, const char *root, const Strings *paths);
/* Of the names, contents and permissions, and not of the times. */
bool tree_digest(const char *root, const Strings *names, Digest *digest, Error *error);
#define COMPILED_PYTHON ".pyc"
/* Of what any way of copying keeps: names, contents, links, and which files are programs. `ignored_ending`
 * may be NULL. */
bool tree_fingerprint(const char *root, const char *ignored_ending, Digest *digest, Error *error);
/* Makes those names under `to` equal to those under `from`, but writable. What is equal keeps its time. */
bool tree_sync(const char *from, const char *to, const Strings *names, Error *error);
bool tree_copy_times(const char *from, const char *to, const Strings *names, Error *error);
/* tree_sync for all that is under `from`. */
bool tree_copy(const char *from, const char *to, Error *error);
/* Puts into `to` a link for each name in `from`, which whoever follows them knows as `seen_as`. */
bool tree_link_children(const char *from, const char *seen_as, const char *to, const Strings *skipped,
                        Error *error);
bool tree_remove(const char *path, Error *error);
/* Leaves an empty directory there. */
bool tree_empty(const char *path, Error *error);

#endif
