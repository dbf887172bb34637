#include "support.h"

#include "base/path.h"
#include "base/tree.h"

#include <stdlib.h>

enum { PATIENCE_SECONDS = 600 }; /* emulated boards run these too */

static Arena own_arena;
Arena *arena = &own_arena;
Error error;
const char *directory;

static void set_up(void)
{
    /* Tests that cut a file at every byte sync thousands of times, which is free in RAM. */
    directory = mkdtemp(arena_strdup(arena, "/dev/shm/armbuild-unit-XXXXXX"));
    ck_assert_ptr_nonnull(directory);
}

static void tear_down(void)
{
    assert_works(tree_remove(directory, &error));
    arena_release(arena);
}

TCase *new_case(Suite *suite, const char *name)
{
    TCase *tests = tcase_create(name);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_set_timeout(tests, PATIENCE_SECONDS);
    suite_add_tcase(suite, tests);
    return tests;
}

const char *here(const char *name)
{
    return path_join(arena, directory, name);
}

const char *put_bytes(const char *name, const char *bytes, size_t length)
{
    const char *path = here(name);
    assert_works(directory_make(path_parent(arena, path), &error));
    assert_works(file_replace_bytes(path, bytes, length, &error));
    return path;
}

const char *put(const char *name, const char *text)
{
    return put_bytes(name, text, strlen(text));
}

const char *joined(Strings list)
{
    return strings_join(arena, &list, " ");
}

uint32_t random_below(uint64_t *seed, uint32_t limit)
{
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)(*seed >> 33) % limit;
}
