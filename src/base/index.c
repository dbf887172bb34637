#include "base/index.h"

#include "base/text.h"

#include <string.h>

/* The list is of another type of pointer, so it is read as bytes. */
static char *row_at(const void *items, size_t number)
{
    char *row;
    memcpy((void *)&row, (const char *)items + (number - 1) * sizeof row, sizeof row);
    return row;
}

static uint32_t *slot_for(const IndexSlots *slots, const void *items, size_t key_offset, const char *key)
{
    for (size_t hash = (size_t)text_hash(key);; hash++) {
        uint32_t *slot = &slots->numbers[hash & (slots->capacity - 1)];
        if (!*slot || strcmp(row_at(items, *slot) + key_offset, key) == 0)
            return slot;
    }
}

void index_note(Arena *arena, IndexSlots *slots, const void *items, size_t count, size_t key_offset)
{
    size_t first = count;
    if (count > slots->capacity / 4 * 3) {
        arena_discard(arena, slots->numbers);
        slots->capacity = slots->capacity ? slots->capacity * 2 : 16;
        slots->numbers = arena_alloc(arena, slots->capacity * sizeof *slots->numbers);
        first = 1;
    }
    for (size_t number = first; number <= count; number++)
        *slot_for(slots, items, key_offset, row_at(items, number) + key_offset) = (uint32_t)number;
}

void *index_look_up(const IndexSlots *slots, const void *items, size_t key_offset, const char *key)
{
    uint32_t number = slots->capacity ? *slot_for(slots, items, key_offset, key) : 0;
    return number ? row_at(items, number) : NULL;
}

void *row_ending_in(Arena *arena, size_t offset, const char *text)
{
    size_t size = strlen(text) + 1;
    char *row = arena_alloc(arena, offset + size);
    memcpy(row + offset, text, size);
    return row;
}
