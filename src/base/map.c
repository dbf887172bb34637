#include "base/map.h"

#include "base/text.h"

#include <string.h>

typedef struct MapSlot {
    const char *key;
    void *value;
} MapSlot;

static MapSlot *slot_for(const Map *map, const char *key)
{
    for (size_t hash = (size_t)text_hash(key);; hash++) {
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
        arena_discard(arena, old.slots);
    }
    MapSlot *slot = slot_for(map, key);
    map->count += !slot->key;
    *slot = (MapSlot){key, value};
}

void *map_get(const Map *map, const char *key)
{
    return map->capacity ? slot_for(map, key)->value : NULL;
}
