#include "support.h"

#include "fetch/git_tree.h"
#include "machine/distro/source_package.h"

START_TEST(only_the_needed_archives_are_taken_with_the_packaging_last)
{
    Strings skipped = STRINGS(arena, "*-models.tar.*");
    Archives archives =
        debian_parse_archives(arena,
                              "Need to get 217 MB of source archives.\n"
                              "'http://mirror.example/x_1-1.dsc' x_1-1.dsc 1 SHA256:aa\n"
                              "'http://mirror.example/x_1-1.debian.tar.xz' x_1-1.debian.tar.xz 1 SHA256:bb\n"
                              "'http://mirror.example/m' x_1.orig-models.tar.bz2 1 SHA256:cc\n"
                              "'http://mirror.example/x_1%2b.orig.tar.gz' x_1+.orig.tar.gz 1 SHA256:dd\n"
                              "'http://mirror.example/s' x_1.orig.tar.gz.asc 1 SHA256:ee\n",
                              &skipped);
    ck_assert_uint_eq(archives.count, 2);
    ck_assert_str_eq(archives.items[0].url, "http://mirror.example/x_1%2b.orig.tar.gz");
    ck_assert_str_eq(archives.items[0].sha256, "dd");
    ck_assert_str_eq(archives.items[1].name, "x_1-1.debian.tar.xz");
}

START_TEST(the_main_archive_comes_before_its_components)
{
    Archives archives = debian_parse_archives(arena,
                                              "'http://mirror.example/p' x_1.orig-parts.tar.gz 1 SHA256:aa\n"
                                              "'http://mirror.example/x' x_1.orig.tar.gz 1 SHA256:bb\n",
                                              &(Strings){0});
    ck_assert_uint_eq(archives.count, 2);
    ck_assert_str_eq(archives.items[0].name, "x_1.orig.tar.gz");
}

START_TEST(the_mirror_is_the_one_with_debian_itself)
{
    const SystemArchive archive = {.mirrors = STRINGS(arena, "*/debian/"),
                                   .not_mirrors = STRINGS(arena, "*raspberrypi*")};
    Strings mirrors = STRINGS(arena, "http://a.example/debian-security/",
                              "http://raspberrypi.example/debian/", "http://a.example/ubuntu/");
    ck_assert_ptr_null(debian_pick_mirror(&archive, &mirrors));
    PUSH(arena, &mirrors, "http://b.example/debian/");
    ck_assert_pstr_eq(debian_pick_mirror(&archive, &mirrors), "http://b.example/debian/");
}

START_TEST(a_submodule_is_found_from_its_parent)
{
    const char *parent = "https://a.example/team/top.git";
    ck_assert_pstr_eq(git_submodule_address(arena, parent, "../../other/x"), "https://a.example/other/x");
    ck_assert_pstr_eq(git_submodule_address(arena, parent, "../../../../x"), "https://a.example/x");
    ck_assert_pstr_eq(git_submodule_address(arena, parent, "git@b.example:y/x.git"),
                      "https://b.example/y/x.git");
    ck_assert_ptr_null(git_submodule_address(arena, parent, "file:///home/x"));
    ck_assert_pstr_eq(git_submodule_address(arena, "file:///srv/top", "/srv/x"), "file:///srv/x");
}

void add_source_tests(Suite *suite)
{
    TCase *tests = new_case(suite, "source");
    tcase_add_test(tests, only_the_needed_archives_are_taken_with_the_packaging_last);
    tcase_add_test(tests, the_main_archive_comes_before_its_components);
    tcase_add_test(tests, the_mirror_is_the_one_with_debian_itself);
    tcase_add_test(tests, a_submodule_is_found_from_its_parent);
}
