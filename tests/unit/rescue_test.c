#include "support.h"

#include "governor/rescue.h"

START_TEST(outcomes_are_told_from_status_and_output)
{
    static const struct {
        const char *output;
        int status;
        Outcome outcome;
    } cases[] = {
        {"warning: Killed signal terminated program", 0, OUTCOME_SUCCESS},
        {"a.c:1: error: 'Killed' undeclared", 1, OUTCOME_ERROR},
        {"g++: fatal error: Killed signal terminated program cc1plus", 1, OUTCOME_OUT_OF_MEMORY},
        {"c++: internal compiler error: Killed (program cc1plus)", 4, OUTCOME_OUT_OF_MEMORY},
        {"g++: fatal error: Terminated signal terminated program cc1plus", 1, OUTCOME_OUT_OF_MEMORY},
        {"clang: error: unable to execute command: Killed\nPLEASE submit a bug report", 254,
         OUTCOME_OUT_OF_MEMORY},
        {"collect2: fatal error: ld terminated with signal 9 [Killed]", 1, OUTCOME_OUT_OF_MEMORY},
        {"virtual memory exhausted: Cannot allocate memory", 1, OUTCOME_OUT_OF_MEMORY},
        {"", 137, OUTCOME_OUT_OF_MEMORY},
        {"a.cpp:9: internal compiler error: in expand_insn", 1, OUTCOME_CRASH},
        {"a.c:9: fatal error: error writing to a.s: No space left on device", 1, OUTCOME_DISK_FULL},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        ck_assert_msg(outcome_of(cases[i].status, cases[i].output, false) == cases[i].outcome, "%s",
                      cases[i].output);
    ck_assert_int_eq(outcome_of(1, "a wrapper's own words", true), OUTCOME_OUT_OF_MEMORY);
}

/* Every attempt ends the same way. Swap can grow once. */
static const char *ladder(Attempt attempt, Outcome outcome)
{
    Strings rungs = {0};
    for (NextStep next; rungs.count < 10 && (next = rescue_next(&attempt, outcome)) != NEXT_GIVE_UP;) {
        attempt.can_grow_swap &= next != NEXT_GROW_SWAP;
        const Job job = {.command = "cc", .header_flags = attempt.has_header ? " -pch" : ""};
        PUSH(arena, &rungs, next == NEXT_GROW_SWAP ? "swap" : rescue_command(arena, &job, attempt.rescues));
    }
    return strings_join(arena, &rungs, "|");
}

#define GGC " --param ggc-min-expand=20 --param ggc-min-heapsize=65536"

START_TEST(the_ladder_for_memory_depends_on_the_job)
{
    ck_assert_str_eq(
        ladder((Attempt){.kind = JOB_COMPILE, .is_gcc = true, .can_grow_swap = true}, OUTCOME_OUT_OF_MEMORY),
        "cc|cc" GGC "|swap|cc" GGC " -O1");
    ck_assert_str_eq(ladder((Attempt){.kind = JOB_COMPILE, .has_header = true}, OUTCOME_OUT_OF_MEMORY),
                     "cc -pch|cc -O1");
    ck_assert_str_eq(
        ladder((Attempt){.kind = JOB_COMPILE, .had_all_the_memory = true}, OUTCOME_OUT_OF_MEMORY), "cc -O1");
    ck_assert_str_eq(
        ladder((Attempt){.kind = JOB_LINK, .is_gcc = true, .can_grow_swap = true}, OUTCOME_OUT_OF_MEMORY),
        "cc|swap");
}

START_TEST(an_error_is_retried_only_without_its_header)
{
    ck_assert_str_eq(ladder((Attempt){.kind = JOB_COMPILE}, OUTCOME_ERROR), "");
    ck_assert_str_eq(ladder((Attempt){.kind = JOB_COMPILE, .has_header = true}, OUTCOME_ERROR), "cc");
    ck_assert_str_eq(ladder((Attempt){.kind = JOB_COMPILE}, OUTCOME_CRASH), "cc -O1");
    ck_assert_str_eq(ladder((Attempt){.kind = JOB_COMPILE, .has_header = true}, OUTCOME_DISK_FULL), "");
}

START_TEST(a_rung_that_causes_an_error_is_skipped)
{
    Attempt attempt = {.kind = JOB_COMPILE, .is_gcc = true, .rescues = RESCUE_ALONE | RESCUE_TIGHT_COLLECTOR};
    ck_assert_str_eq(ladder(attempt, OUTCOME_ERROR), "cc -O1");
}

void add_rescue_tests(Suite *suite)
{
    TCase *tests = new_case(suite, "rescue");
    tcase_add_test(tests, outcomes_are_told_from_status_and_output);
    tcase_add_test(tests, the_ladder_for_memory_depends_on_the_job);
    tcase_add_test(tests, an_error_is_retried_only_without_its_header);
    tcase_add_test(tests, a_rung_that_causes_an_error_is_skipped);
}
