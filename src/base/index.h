/*
 * A list of rows that can also be found by a text which each holds, `key_offset` bytes from its start. It is
 * for tens of thousands of rows: beside them it takes a third of what a LIST and a Map do. FOR_EACH goes
 * through it. A copy of it is void once it grows.
 */
#ifndef BASE_INDEX_H
#define BASE_INDEX_H

#include "base/arena.h"

#include <stdint.h>

#define INDEX(type)                                                                                          \
    struct {                                                                                                 \
        type **items;                                                                                        \
        size_t count, capacity;                                                                              \
        IndexSlots slots;                                                                                    \
    }

typedef struct {
    uint32_t *numbers; /* a row's place in the list, from 1; 0 is free */
    size_t capacity;
} IndexSlots;

void index_note(Arena *arena, IndexSlots *slots, const void *items, size_t count, size_t key_offset);
void *index_look_up(const IndexSlots *slots, const void *items, size_t key_offset, const char *key);

/* Of rows with one key, the last is found. */
#define INDEX_ADD(arena, index, key_offset, row)                                                             \
    do {                                                                                                     \
        const void *outgrown = (const void *)(index)->items;                                                 \
        PUSH(arena, index, row);                                                                             \
        if (outgrown != (const void *)(index)->items)                                                        \
            arena_discard(arena, outgrown);                                                                  \
        index_note(arena, &(index)->slots, (const void *)(index)->items, (index)->count, key_offset);        \
    } while (0)

#define INDEX_FIND(index, key_offset, key)                                                                   \
    index_look_up(&(index)->slots, (const void *)(index)->items, key_offset, key)

/* A zeroed row that ends in a copy of the text, `offset` bytes from its start. */
void *row_ending_in(Arena *arena, size_t offset, const char *text);

#endif
