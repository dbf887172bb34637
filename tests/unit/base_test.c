#include "support.h"

#include "base/index.h"
#include "base/path.h"
#include "base/process.h"
#include "base/tree.h"
#include "base/url.h"
#include "base/version.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

START_TEST(sizes_read_as_people_type_them)
{
    static const char *const same[] = {"512M", "512 MB", "512mb", "0.5GiB", ".5G", "512 MiB", "524288K"};
    int64_t kib;
    for (size_t i = 0; i < COUNT(same); i++) {
        assert_works(size_parse(same[i], &kib, &error));
        ck_assert_int_eq(kib, MIB(512));
    }
    assert_works(size_parse("8T", &kib, &error));
    ck_assert_int_eq(kib, INT64_C(8589934592));
    assert_works(size_parse("0", &kib, &error));
    ck_assert_int_eq(kib, 0);
}

START_TEST(doubtful_sizes_are_refused)
{
    static const Setting cases[] = {
        {"512", "did you mean 512M"}, {"2", "did you mean 2G"}, {"1,5G", "ambiguous"},
        {"-1G", "not a size"},        {"1e3M", "not a size"},   {"G", "not a size"},
        {"1.2.3G", "not a size"},     {"5 Mbit", "not a size"}, {"", "not a size"},
        {"inf", "not a size"},        {"9999999T", "limit"},
    };
    int64_t kib;
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_fails(size_parse(cases[i].name, &kib, &error), STATUS_USAGE, cases[i].value);
}

START_TEST(durations_and_sizes_are_short)
{
    ck_assert_str_eq(duration_text(59400).text, "59s");
    ck_assert_str_eq(duration_text(59600).text, "1m00s");
    ck_assert_str_eq(duration_text(3720000).text, "1h02m");
    ck_assert_str_eq(duration_text(INT64_C(14) * 86400000).text, "14d00h");
    ck_assert_str_eq(size_text(MIB(1500)).text, "1500 MiB");
    ck_assert_str_eq(size_text(MIB(5632)).text, "5.5 GiB");
}

START_TEST(any_word_comes_through_the_shell_unchanged)
{
    static const char alphabet[] = "ab '\"\\$`;&|<>()*?~#=!\n\t{}[]-\xc3\xa9";
    uint64_t seed = 1;
    Strings words = STRINGS(arena, "printf", "%s@", "");
    Buffer expected = {0};
    buffer_puts(arena, &expected, "@");
    for (int i = 0; i < 300; i++) {
        char *word = arena_alloc(arena, 8);
        for (uint32_t length = 1 + random_below(&seed, 7); length > 0; length--)
            word[length - 1] = alphabet[random_below(&seed, sizeof alphabet - 1)];
        PUSH(arena, &words, word);
        buffer_puts(arena, &expected, arena_printf(arena, "%s@", word));
    }
    Command shell = {.argv = STRINGS(arena, "sh", "-c", shell_join(arena, &words)), .directory = directory};
    ck_assert_pstr_eq(process_capture(arena, shell, NULL), expected.bytes);
}

START_TEST(paths_are_compared_by_whole_names)
{
    ck_assert_pstr_eq(path_below("/a/b/c", "/a/b"), "c");
    ck_assert_pstr_eq(path_below("/a/b", "/a/b"), "");
    ck_assert_pstr_eq(path_below("/a", "/"), "a");
    ck_assert_ptr_null(path_below("/a/bc", "/a/b"));
    ck_assert_str_eq(path_resolve(arena, here("new/../other/")),
                     path_join(arena, path_resolve(arena, directory), "other"));
}

START_TEST(a_full_disk_is_a_resumable_stop)
{
    assert_fails(file_write("/dev/full", "x", &error), STATUS_STOPPED, "make room");
}

static time_t mtime_of(const char *name)
{
    struct stat status;
    ck_assert_int_eq(lstat(here(name), &status), 0);
    return status.st_mtime;
}

START_TEST(syncing_a_tree_touches_only_what_differs)
{
    put("from/same", "1");
    put("from/deep/changed", "new");
    put("from/.git/config", "");
    ck_assert_int_eq(symlink("/nowhere", here("from/link")), 0);
    put("to/same", "1");
    put("to/deep/changed", "old");
    put("to/link/was-a-directory", "");
    const struct timespec long_ago[] = {{.tv_sec = 1}, {.tv_sec = 1}};
    utimensat(AT_FDCWD, here("to/same"), long_ago, 0);
    utimensat(AT_FDCWD, here("to/deep/changed"), long_ago, 0);

    Strings skipped = STRINGS(arena, ".git"), names;
    assert_works(tree_list(arena, here("from"), &skipped, &names, &error));
    ck_assert_str_eq(joined(names), "deep deep/changed link same");
    assert_works(tree_sync(here("from"), here("to"), &names, &error));
    ck_assert_int_eq(mtime_of("to/same"), 1);
    ck_assert_int_gt(mtime_of("to/deep/changed"), 1);

    Digest from, to;
    assert_works(tree_digest(here("from"), &names, &from, &error) &&
                 tree_digest(here("to"), &names, &to, &error));
    ck_assert_str_eq(from.hex, to.hex);
    chmod(here("to/same"), 0755);
    assert_works(tree_digest(here("to"), &names, &to, &error));
    ck_assert_str_ne(from.hex, to.hex);
}

START_TEST(removing_a_tree_follows_no_link)
{
    put("precious/file", "");
    put("doomed/file", "");
    ck_assert_int_eq(symlink(here("precious"), here("doomed/link")), 0);
    assert_works(tree_remove(here("doomed"), &error));
    ck_assert(!file_exists(here("doomed")) && file_exists(here("precious/file")));
}

START_TEST(digests_are_sha256)
{
    Digest digest;
    assert_works(digest_file(put("abc", "abc"), &digest, &error));
    ck_assert_str_eq(digest.hex, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

START_TEST(files_past_four_gibibytes_are_seen)
{
    ck_assert_int_eq(truncate(put("sparse", ""), INT64_C(5) << 30), 0);
    Strings names;
    assert_works(tree_list(arena, directory, NULL, &names, &error));
    ck_assert_str_eq(joined(names), "sparse");
}

START_TEST(durations_are_read_as_people_type_them)
{
    static const char *const same[] = {"5h30m", "5h 30min", "5.5H", "330 minutes", "19800s"};
    static const char *const wrong[] = {"330", "5:30", "5h30", "-1h",  "1e3s",
                                        "h",   "5x",   "0s",   "999d", "10ms"};
    int64_t ms;
    for (size_t i = 0; i < COUNT(same); i++) {
        assert_works(duration_parse(same[i], &ms, &error));
        ck_assert_int_eq(ms, 19800000);
    }
    for (size_t i = 0; i < COUNT(wrong); i++)
        assert_fails(duration_parse(wrong[i], &ms, &error), STATUS_USAGE, wrong[i]);
}

START_TEST(versions_compare_as_numbers)
{
    ck_assert_int_lt(version_compare("2.9.1", "2.10"), 0);
    ck_assert_int_eq(version_compare("2.6.0a0", "2.6"), 0);
    ck_assert(version_within("3.11.2", (VersionRange){"3.11", "3.12"}));
    ck_assert(!version_within("3.12.0", (VersionRange){NULL, "3.12"}));
    ck_assert_pstr_eq(version_in_name(arena, "x86_64-torch-v2.10.0.tar.gz"), "2.10.0");
}

START_TEST(urls_lose_their_password_and_gain_a_mirror)
{
    ck_assert_str_eq(url_public(arena, "https://me:p@ss@a.example/x@y"), "https://a.example/x@y");
    const char *top = "https://a.example/top", *mirror = "http://m.example/a/";
    ck_assert_str_eq(url_mirror(arena, "https://a.example/x", top, mirror), "http://m.example/a/x");
    ck_assert_str_eq(url_mirror(arena, "https://a.example.org/x", top, mirror), "https://a.example.org/x");
}

START_TEST(an_index_keeps_its_order_and_finds_each_row_as_it_grows)
{
    enum { ROWS = 10000 }; /* past the size at which what it outgrows is freed */
    typedef struct {
        int number;
        char name[];
    } Row;
    const size_t key = offsetof(Row, name);
    INDEX(Row) index = {0};
    ck_assert_ptr_null(INDEX_FIND(&index, key, "0"));
    for (int number = 0; number < ROWS; number++) {
        Row *row = row_ending_in(arena, key, arena_printf(arena, "%d", number % (ROWS - 1)));
        row->number = number;
        INDEX_ADD(arena, &index, key, row);
    }
    int in_place = 0;
    for (int number = 1; number < ROWS - 1; number++) {
        const Row *found = INDEX_FIND(&index, key, arena_printf(arena, "%d", number));
        in_place += found == index.items[number] && found->number == number;
    }
    ck_assert_int_eq(in_place, ROWS - 2);
    ck_assert_ptr_eq(INDEX_FIND(&index, key, "0"), index.items[ROWS - 1]);
    ck_assert_ptr_null(INDEX_FIND(&index, key, "none"));
}

void add_base_tests(Suite *suite)
{
    TCase *tests = new_case(suite, "base");
    tcase_add_test(tests, sizes_read_as_people_type_them);
    tcase_add_test(tests, doubtful_sizes_are_refused);
    tcase_add_test(tests, durations_and_sizes_are_short);
    tcase_add_test(tests, any_word_comes_through_the_shell_unchanged);
    tcase_add_test(tests, paths_are_compared_by_whole_names);
    tcase_add_test(tests, a_full_disk_is_a_resumable_stop);
    tcase_add_test(tests, syncing_a_tree_touches_only_what_differs);
    tcase_add_test(tests, removing_a_tree_follows_no_link);
    tcase_add_test(tests, an_index_keeps_its_order_and_finds_each_row_as_it_grows);
    tcase_add_test(tests, digests_are_sha256);
    tcase_add_test(tests, files_past_four_gibibytes_are_seen);
    tcase_add_test(tests, durations_are_read_as_people_type_them);
    tcase_add_test(tests, versions_compare_as_numbers);
    tcase_add_test(tests, urls_lose_their_password_and_gain_a_mirror);
}
