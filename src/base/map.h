/* A hash table from strings to pointers, in an arena. It keeps the caller's key. A copy of it is void once it
 * grows. */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include "base/arena.h"

typedef struct {
    struct MapSlot *slots;
    size_t count, capacity;
} Map;

void map_put(Arena *arena, Map *map, const char *key, void *value);
void *map_get(const Map *map, const char *key);

#endif
