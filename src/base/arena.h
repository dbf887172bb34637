/* Memory that is released all at once. Allocation never fails: it ends the program. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/error.h"

#include <stdarg.h>
#include <stddef.h>

typedef struct {
    struct ArenaBlock *newest;
} Arena;

void arena_release(Arena *arena);
#define SCOPED_ARENA(name) __attribute__((cleanup(arena_release))) Arena name = {0}

/* Zeroed. */
void *arena_alloc(Arena *arena, size_t size) __attribute__((returns_nonnull));
/* Gives a large allocation back early. A small one stays until the arena is released. */
void arena_discard(Arena *arena, const void *allocation);
char *arena_copy(Arena *arena, const char *text, size_t length);
char *arena_strdup(Arena *arena, const char *text);
char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
char *arena_vprintf(Arena *arena, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* A growing array. A zeroed item always follows the last, so a list of strings is also an argv. */
#define LIST(type)                                                                                           \
    struct {                                                                                                 \
        type *items;                                                                                         \
        size_t count, capacity;                                                                              \
    }

void *arena_make_room(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size);

#define PUSH(arena, list, ...)                                                                               \
    do {                                                                                                     \
        (list)->items = arena_make_room(arena, (void *)(list)->items, (list)->count, &(list)->capacity,      \
                                        sizeof(__typeof__(*(list)->items)));                                 \
        (list)->items[(list)->count] = (__VA_ARGS__);                                                        \
        (list)->count++;                                                                                     \
    } while (0)

// NOLINTBEGIN(bugprone-macro-parentheses): `item` is being declared
#define FOR_EACH(item, list)                                                                                 \
    for (__typeof__(*(list)->items) *item = (list)->items; (item) && (item) < (list)->items + (list)->count; \
         (item)++)
// NOLINTEND(bugprone-macro-parentheses)

#define COUNT(array) (sizeof(array) / sizeof(__typeof__((array)[0])))

#endif
