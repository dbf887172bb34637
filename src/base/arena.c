#include "base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Nothing here needs more than a double's alignment, and max_align_t would pad every short text to 16. */
enum { BLOCK_BYTES = 16 * 1024, ALIGNMENT = 8 };

typedef struct ArenaBlock {
    struct ArenaBlock *older;
    size_t used, size;
    alignas(max_align_t) char bytes[];
} ArenaBlock;

void arena_release(Arena *arena)
{
    while (arena->newest) {
        ArenaBlock *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
}

void *arena_alloc(Arena *arena, size_t size)
{
    size_t padded = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    ArenaBlock *block = arena->newest;
    if (!block || block->size - block->used < padded) {
        size_t block_size = padded > BLOCK_BYTES ? padded : BLOCK_BYTES;
        block = size < SIZE_MAX / 2 ? calloc(1, sizeof *block + block_size) : NULL;
        if (!block) {
            fputs("armbuild: out of memory; the same command carries on\n", stderr);
            _Exit(STATUS_STOPPED);
        }
        block->size = block_size;
        block->older = arena->newest;
        arena->newest = block;
    }
    block->used += padded;
    return block->bytes + block->used - padded;
}

void arena_discard(Arena *arena, const void *allocation)
{
    for (ArenaBlock **link = &arena->newest; *link; link = &(*link)->older) {
        ArenaBlock *block = *link;
        if (block->bytes == allocation && block->size > BLOCK_BYTES) {
            *link = block->older;
            free(block);
            return;
        }
    }
}

char *arena_copy(Arena *arena, const char *text, size_t length)
{
    return memcpy(arena_alloc(arena, length + 1), text, length);
}

char *arena_strdup(Arena *arena, const char *text)
{
    return arena_copy(arena, text, strlen(text));
}

char *arena_vprintf(Arena *arena, const char *format, va_list arguments)
{
    va_list measured;
    va_copy(measured, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, measured) + 1;
    va_end(measured);
    char *text = arena_alloc(arena, size);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *arena_printf(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

void *arena_make_room(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size)
{
    if (count + 1 < *capacity)
        return items;
    *capacity = *capacity ? *capacity * 2 : 4;
    void *larger = arena_alloc(arena, *capacity * item_size);
    return count ? memcpy(larger, items, count * item_size) : larger;
}
