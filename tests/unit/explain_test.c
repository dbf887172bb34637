#include "support.h"

#include "diagnose/explain/findings.h"
#include "diagnose/explain/first_error.h"
#include "diagnose/explain/wording.h"
#include "diagnose/report/page.h"

static const char *excerpt_of(const char *output)
{
    SCOPED_STREAM *file = fopen(put("output", output), "r");
    return first_error(arena, file);
}

START_TEST(the_first_error_is_shown_without_colours)
{
    ck_assert_str_eq(excerpt_of("error_report.c:1:1: warning: unused\n"
                                "\033[1ma.c:2:3: \033[0m\033[0;1;31merror: \033[0mno\r\n  2 | x\n"),
                     "a.c:2:3: error: no\n  2 | x");
}

START_TEST(an_uncaught_exception_is_shown_and_not_the_end_of_its_stack)
{
    assert_contains(
        excerpt_of("terminate called after throwing\n  what():  why\n0\n1\n2\n3\n4\n5\n6\n7\nAborted\n"),
        "what():  why");
}

START_TEST(a_traceback_is_cut_down_to_its_exception)
{
    ck_assert_str_eq(
        excerpt_of("Traceback (most recent call last):\n  File \"gen.py\", line 1\n    import yaml\n"
                   "ModuleNotFoundError: No module named 'yaml'\nmore\n"),
        "ModuleNotFoundError: No module named 'yaml'");
}

START_TEST(without_an_error_the_end_is_shown)
{
    ck_assert_str_eq(excerpt_of("1\n2\n3\n4\n5\n6\n7\n8\n9\n10"), "3\n4\n5\n6\n7\n8\n9\n10");
    ck_assert_str_eq(excerpt_of(""), "");
}

START_TEST(a_tool_that_only_passes_on_a_failure_is_not_the_first_error)
{
    ck_assert_str_eq(excerpt_of("error: subprocess-exited-with-error\n  a.c:1:1: error: no\n"),
                     "  a.c:1:1: error: no");
    ck_assert_str_eq(excerpt_of("fatal: not a git repository: .git\na.c:1:1: error: no\n"),
                     "a.c:1:1: error: no");
}

START_TEST(rules_of_format_1_still_work)
{
    FailureRules rules;
    const char *path =
        put("rules", "format: 1\n"
                     "kinds:\n"
                     "  late: {means: m, by-hand: h, with-armbuild: a, explains: [early],\n"
                     "         hints: [maybe], confirmed-by: [surely]}\n"
                     "  early: {means: m, by-hand: h, with-armbuild: a, signs: ['^first*sign$'],\n"
                     "          unless: [not], moving: [': crash']}\n");
    assert_works(failure_rules_load(arena, path, &rules, &error));
    SCOPED_STREAM *log = fopen(put("log", "first not sign\nfirst true sign\nmaybe\nsurely\n"), "r");
    Findings findings = findings_in(arena, &rules, log);
    ck_assert_uint_eq(findings.count, 2);
    ck_assert_str_eq(findings.items[0].kind->name, "late");
    ck_assert_int_eq(findings.items[1].line_number, 2);
    ck_assert_str_eq(finding_advice(arena, findings.items), "  m\n  By hand: h\n  With armbuild: a");
}

START_TEST(rules_that_cannot_be_followed_are_refused)
{
    FailureRules rules;
    const char *path =
        put("rules", "kinds: {k: {means: m, by-hand: h, with-armbuild: a, cases: [{in: mars}]}}");
    ck_assert(!failure_rules_load(arena, path, &rules, &error));
    assert_contains(error.message, "there is no context 'mars'");
    ck_assert(!failure_rules_load(arena, put("rules", "format: 4"), &rules, &error));
    assert_contains(error.message, "needs a newer armbuild");
}

START_TEST(a_report_can_be_made_before_any_job_has_finished)
{
    Timeline timeline;
    SCOPED_STREAM *page = fopen(here("page"), "w");
    assert_works(timeline_load(arena, directory, &timeline, &error));
    page_write(page, "<work>", &timeline);
    fflush(page);
    assert_contains(file_read(arena, here("page"), NULL), "&#60;work&#62;</h1>\n<p>0 jobs finished");
}

void add_explain_tests(Suite *suite)
{
    TCase *tests = new_case(suite, "explain");
    tcase_add_test(tests, the_first_error_is_shown_without_colours);
    tcase_add_test(tests, an_uncaught_exception_is_shown_and_not_the_end_of_its_stack);
    tcase_add_test(tests, a_traceback_is_cut_down_to_its_exception);
    tcase_add_test(tests, without_an_error_the_end_is_shown);
    tcase_add_test(tests, a_tool_that_only_passes_on_a_failure_is_not_the_first_error);
    tcase_add_test(tests, rules_of_format_1_still_work);
    tcase_add_test(tests, rules_that_cannot_be_followed_are_refused);
    tcase_add_test(tests, a_report_can_be_made_before_any_job_has_finished);
}
