#include "support.h"

#include "govern/governor/policy.h"

static Claim waiting(int64_t predicted_kib, int64_t arrival)
{
    return (Claim){.state = CLAIM_WAITING, .predicted_kib = predicted_kib, .arrival = arrival};
}

START_TEST(a_heavy_job_starts_first_with_a_light_one_beside_it)
{
    Claim claims[] = {waiting(100, 0), waiting(700, 1), waiting(700, 2), waiting(300, 3)};
    Limits limits = {1000, 4, 0, false};
    ck_assert_int_eq(policy_admit(claims, COUNT(claims), limits), 1);
    ck_assert_int_eq(policy_admit(claims, COUNT(claims), limits), 3);
    ck_assert_int_eq(policy_admit(claims, COUNT(claims), limits), POLICY_NOBODY);
}

START_TEST(a_job_past_its_prediction_is_counted_as_it_is)
{
    Claim claims[] = {{.state = CLAIM_RUNNING, .predicted_kib = 100, .current_kib = 700}, waiting(200, 1)};
    ck_assert_int_eq(policy_admit(claims, COUNT(claims), (Limits){1000, 2, 0, false}), POLICY_NOBODY);
}

START_TEST(the_youngest_job_gives_way_but_never_the_only_one)
{
    Claim claims[] = {{.state = CLAIM_RUNNING, .current_kib = 200, .started_ms = 9},
                      {.state = CLAIM_RUNNING, .current_kib = 1100, .started_ms = 5}};
    ck_assert_int_eq(policy_evict(claims, 2, (Limits){1300, 2, 0, false}), POLICY_NOBODY);
    ck_assert_int_eq(policy_evict(claims, 2, (Limits){1000, 2, 0, false}), 0);
    ck_assert_int_eq(policy_evict(claims + 1, 1, (Limits){1000, 2, 0, false}), POLICY_NOBODY);
}

START_TEST(a_job_on_a_helper_gives_way_last)
{
    Claim claims[] = {{.state = CLAIM_RUNNING, .current_kib = 990, .started_ms = 5},
                      {.state = CLAIM_RUNNING, .current_kib = 10, .started_ms = 9, .is_sent = true},
                      {.state = CLAIM_RUNNING, .current_kib = 10, .started_ms = 7, .is_sent = true}};
    ck_assert_int_eq(policy_evict(claims, 3, (Limits){1000, 1, 0, true}), 0);
    ck_assert_int_eq(policy_evict(claims + 1, 2, (Limits){15, 1, 0, true}), 0);
}

START_TEST(one_of_unknown_jobs_that_are_alike_goes_ahead)
{
    Claim claims[] = {waiting(300, 0), waiting(300, 1), waiting(200, 2)};
    claims[0].kin = claims[1].kin = 7;
    const Limits limits = {1000, 3, 0, false};
    ck_assert_int_eq(policy_admit(claims, COUNT(claims), limits), 0);
    ck_assert_int_eq(policy_admit(claims, COUNT(claims), limits), 2);
    claims[0].current_kib = 400;
    ck_assert_int_eq(policy_admit(claims, COUNT(claims), limits), POLICY_NOBODY);
    claims[0].current_kib = 100;
    ck_assert_int_eq(policy_admit(claims, COUNT(claims), limits), 1);
}

START_TEST(the_youngest_job_is_paused_until_the_other_has_stopped_growing)
{
    Claim claims[] = {{.state = CLAIM_RUNNING, .is_pausable = true, .predicted_kib = 100},
                      {.state = CLAIM_RUNNING, .is_pausable = true, .predicted_kib = 1000, .started_ms = 1},
                      waiting(1, 2)};
    const Limits limits = {10000, 3, 0, false};
    policy_observe(&claims[0], 5000, 1000);
    policy_observe(&claims[1], 1500, 1000);
    ck_assert_int_eq(policy_pause_or_resume(claims, COUNT(claims), limits), 1);
    ck_assert_int_eq(policy_admit(claims, COUNT(claims), limits), POLICY_NOBODY);
    ck_assert_int_eq(policy_pause_or_resume(claims, COUNT(claims), limits), POLICY_NOBODY);
    policy_observe(&claims[0], 5000, 9000);
    ck_assert_int_eq(policy_pause_or_resume(claims, COUNT(claims), limits), 1);
    ck_assert(!claims[1].is_paused);
}

START_TEST(a_job_that_is_left_alone_never_stays_paused)
{
    Claim claim = {.state = CLAIM_RUNNING, .is_paused = true, .current_kib = 2000};
    ck_assert_int_eq(policy_pause_or_resume(&claim, 1, (Limits){1000, 2, 0, false}), 0);
    ck_assert_int_eq(policy_pause_or_resume(&claim, 1, (Limits){1000, 2, 0, false}), POLICY_NOBODY);
}

START_TEST(heat_takes_jobs_away_until_the_board_has_cooled)
{
    ck_assert_int_eq(policy_jobs_for_heat(4, 4, 81000, 80000), 3);
    ck_assert_int_eq(policy_jobs_for_heat(1, 4, 90000, 80000), 1);
    ck_assert_int_eq(policy_jobs_for_heat(3, 4, 77000, 80000), 3);
    ck_assert_int_eq(policy_jobs_for_heat(3, 4, 70000, 80000), 4);
    ck_assert_int_eq(policy_jobs_for_heat(4, 4, -1, -1), 4);
}

enum { WINDOW = 12, JOBS = 150 };

static int check_running(const Claim *claims, Limits limits)
{
    int running = 0;
    int64_t held_kib = 0;
    bool wants_solitude = false;
    for (const Claim *claim = claims; claim < claims + WINDOW; claim++) {
        if (claim->state == CLAIM_RUNNING) {
            running++;
            held_kib += policy_held_kib(claim);
            wants_solitude |= claim->needs_solitude;
        }
        if (claim->overtaken > POLICY_PATIENCE + WINDOW)
            ck_abort_msg("a job starves");
    }
    if (running > limits.jobs || (running > 1 && (held_kib > limits.memory_kib || wants_solitude)))
        ck_abort_msg("%d jobs hold too much", running);
    return running;
}

START_TEST(admitted_jobs_fit_and_every_job_ends)
{
    for (uint64_t round = 0; round < 60; round++) {
        uint64_t seed = round;
        Limits limits = {500 + random_below(&seed, 2000), 1 + (int)random_below(&seed, 8), 0, false};
        Claim claims[WINDOW] = {0};
        for (int arrived = 0, ended = 0; ended < JOBS; ended++) {
            for (Claim *claim = claims; claim < claims + WINDOW && arrived < JOBS; claim++) {
                if (claim->state != CLAIM_NONE)
                    continue;
                *claim = waiting(random_below(&seed, random_below(&seed, 8) ? 300 : 3000), arrived++);
                claim->needs_solitude = random_below(&seed, 30) == 0;
            }
            while (policy_admit(claims, WINDOW, limits) != POLICY_NOBODY)
                continue;
            if (check_running(claims, limits) == 0)
                ck_abort_msg("nothing runs, with seed %d", (int)round);
            size_t slot = random_below(&seed, WINDOW);
            while (claims[slot].state != CLAIM_RUNNING)
                slot = (slot + 1) % WINDOW;
            claims[slot].state = CLAIM_NONE;
        }
    }
}

START_TEST(only_a_job_that_is_over_in_time_may_pass_a_starving_one)
{
    Claim claims[] = {{.state = CLAIM_RUNNING, .predicted_kib = 500, .predicted_ms = 60000},
                      {.state = CLAIM_WAITING, .predicted_kib = 800, .overtaken = POLICY_PATIENCE},
                      {.state = CLAIM_WAITING, .predicted_kib = 300, .predicted_ms = 55000, .arrival = 1},
                      {.state = CLAIM_WAITING, .predicted_kib = 100, .predicted_ms = 5000, .arrival = 2}};
    ck_assert_int_eq(policy_admit(claims, COUNT(claims), (Limits){1000, 4, 58000, false}), POLICY_NOBODY);
    ck_assert_int_eq(policy_admit(claims, COUNT(claims), (Limits){1000, 4, 10000, false}), 3);
    ck_assert_int_eq(policy_admit(claims, COUNT(claims), (Limits){1000, 4, 10000, false}), POLICY_NOBODY);
    claims[0].state = CLAIM_NONE;
    ck_assert_int_eq(policy_admit(claims, COUNT(claims), (Limits){1000, 4, 11000, false}), 1);
}

START_TEST(the_less_memory_there_is_the_more_of_the_compiler_is_kept_free)
{
    ck_assert_int_eq(policy_cache_kib(MIB(210), MIB(1000)), MIB(70));
    ck_assert_int_eq(policy_cache_kib(MIB(210), MIB(378)), MIB(168));
    ck_assert_int_eq(policy_cache_kib(MIB(210), MIB(100)), MIB(210));
    ck_assert_int_eq(policy_cache_kib(0, MIB(378)), 0);
}

START_TEST(thrashing_takes_both_faults_and_idleness)
{
    ck_assert(policy_is_thrashing(20000, 600, 4000));
    ck_assert(!policy_is_thrashing(20000, 600, 100));
    ck_assert(!policy_is_thrashing(20000, 9000, 4000));
}

START_TEST(a_helper_gets_the_heaviest_and_what_cannot_fit_waits_for_it)
{
    Claim claims[] = {waiting(MIB(100), 0), waiting(MIB(900), 1), waiting(MIB(800), 2)};
    for (size_t i = 0; i < COUNT(claims); i++)
        claims[i].can_be_sent = true;
    Limits limits = {MIB(300), 1, 0, true};
    ck_assert_int_eq(policy_send(claims, COUNT(claims), limits), 1);
    ck_assert_int_eq(policy_admit(claims, COUNT(claims), limits), 0);
    claims[0].state = claims[1].state = CLAIM_NONE;
    ck_assert_int_eq(policy_admit(claims, COUNT(claims), limits), POLICY_NOBODY);
    claims[2].predicted_kib = MIB(250);
    ck_assert_int_eq(policy_admit(claims, COUNT(claims), limits), POLICY_NOBODY);
    limits.has_helpers = false;
    claims[2].is_too_big = true;
    ck_assert_int_eq(policy_admit(claims, COUNT(claims), limits), POLICY_NOBODY);
    claims[2].can_be_sent = false;
    ck_assert_int_eq(policy_admit(claims, COUNT(claims), limits), 2);
}

void add_policy_tests(Suite *suite)
{
    TCase *tests = new_case(suite, "policy");
    tcase_add_test(tests, a_heavy_job_starts_first_with_a_light_one_beside_it);
    tcase_add_test(tests, a_job_past_its_prediction_is_counted_as_it_is);
    tcase_add_test(tests, the_youngest_job_gives_way_but_never_the_only_one);
    tcase_add_test(tests, a_job_on_a_helper_gives_way_last);
    tcase_add_test(tests, one_of_unknown_jobs_that_are_alike_goes_ahead);
    tcase_add_test(tests, the_youngest_job_is_paused_until_the_other_has_stopped_growing);
    tcase_add_test(tests, a_job_that_is_left_alone_never_stays_paused);
    tcase_add_test(tests, heat_takes_jobs_away_until_the_board_has_cooled);
    tcase_add_test(tests, admitted_jobs_fit_and_every_job_ends);
    tcase_add_test(tests, only_a_job_that_is_over_in_time_may_pass_a_starving_one);
    tcase_add_test(tests, the_less_memory_there_is_the_more_of_the_compiler_is_kept_free);
    tcase_add_test(tests, thrashing_takes_both_faults_and_idleness);
    tcase_add_test(tests, a_helper_gets_the_heaviest_and_what_cannot_fit_waits_for_it);
}
