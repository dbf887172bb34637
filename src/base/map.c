#include "base/map.h"

#include <stdint.h>
#include <string.h>

typedef struct MapSlot {
    const char *key;
    void *value;
} MapSlot;

static MapSlot *slot_for(const Map *map, const char *key)
{
    uint32_t hash = 2166136261U; /* FNV-1a */
    for (const char *c = key; *c; c++)
        hash = (hash ^ (unsigned char)*c) * 16777619U;
    for (;; hash++) {
        MapSlot *slot = &map->slots[hash & (map->capacity - 1)];
        if (!slot->key || strcmp(slot->key, key) == 0)
            return slot;
    }
}

void map_put(Arena *arena, Map *map, const char *key, void *value)
{
    if (map->count >= map->capacity / 4 * 3) {
        Map old = *map;
        map->capacity = old.capacity ? old.capacity * 2 : 16;
        map->slots = arena_alloc(arena, map->capacity * sizeof *map->slots);
        for (size_t i = 0; i < old.capacity; i++)
            if (old.slots[i].key)
                *slot_for(map, old.slots[i].key) = old.slots[i];
    }
    MapSlot *slot = slot_for(map, key);
    map->count += !slot->key;
    *slot = (MapSlot){key, value};
}

void *map_get(const Map *map, const char *key)
{
    return map->capacity ? slot_for(map, key)->value : NULL;
}
