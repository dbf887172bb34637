/*
 * Finished results, shared by all work directories. An entry is a folder named by its key, which appears by
 * one rename and never changes. It has `files`, and entry.json, whose time is that of the last use:
 *
 *     {"format": 1, "name": "fmt", "version": "10", "target": "armv6 raspios:trixie", "bytes": 1234,
 * "digest": "<SHA-256>"}
 */
#ifndef BUILD_STORE_STORE_H
#define BUILD_STORE_STORE_H

#include "base/text.h"

#define STORE_NAME "store" /* in the cache */

enum { STORE_FORMAT = 1 };

typedef struct {
    const char *key, *name, *version, *target;
    int64_t bytes, used_unix_ms;
} StoreEntry;
typedef LIST(StoreEntry) StoreEntries;

const char *store_target(Arena *arena, const char *isa, const char *system);

typedef enum { STORE_LACKS_IT, STORE_HAD_IT_DAMAGED, STORE_HAS_IT } StoreAnswer;

/* If it has that key, `directory` becomes a copy of the entry's files. A damaged entry is removed. */
bool store_take(const char *store, const char *key, const char *directory, StoreAnswer *answer, Error *error);
/* Then those that were used longest ago go, until the limit is kept. An entry that is there stays as it is.
 */
bool store_put(const char *store, const StoreEntry *entry, const char *directory, int64_t limit_kib,
               Error *error);
/* The latest used first. */
StoreEntries store_list(Arena *arena, const char *store);
/* Removes what is damaged, and then as store_put does. */
bool store_prune(const char *store, int64_t limit_kib, Error *error);

#endif
