/* Every test gets an arena, an error and an empty directory of its own. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include "base/file.h"
#include "base/units.h"

#include <check.h>
#include <string.h>

#define MIB(count) ((count)*MIB_IN_KIB)

extern Arena *arena;
extern Error error;
extern const char *directory;

#define assert_works(call) ck_assert_msg(call, "%s: %s", #call, error.message)
#define assert_contains(text, part) ck_assert_msg(strstr(text, part), "'%s' is not in '%s'", part, text)
#define assert_fails(call, wanted_status, part)                                                              \
    do {                                                                                                     \
        ck_assert_msg(!(call), "%s did not fail", #call);                                                    \
        assert_contains(error.message, part);                                                                \
        ck_assert_int_eq(error.status, wanted_status);                                                       \
    } while (0)

/* Paths are relative to the test's directory. They return the absolute one. */
const char *here(const char *name);
const char *put(const char *name, const char *text);
const char *put_bytes(const char *name, const char *bytes, size_t length);
const char *joined(Strings list);

/* A repeatable number below `limit`. */
uint32_t random_below(uint64_t *seed, uint32_t limit);

TCase *new_case(Suite *suite, const char *name);

void add_advice_tests(Suite *suite);
void add_base_tests(Suite *suite);
void add_compiler_tests(Suite *suite);
void add_config_tests(Suite *suite);
void add_cost_tests(Suite *suite);
void add_explain_tests(Suite *suite);
void add_governor_tests(Suite *suite);
void add_graph_tests(Suite *suite);
void add_host_tests(Suite *suite);
void add_manifest_tests(Suite *suite);
void add_ninja_log_tests(Suite *suite);
void add_plan_tests(Suite *suite);
void add_policy_tests(Suite *suite);
void add_recipe_tests(Suite *suite);
void add_rescue_tests(Suite *suite);
void add_source_tests(Suite *suite);
void add_state_tests(Suite *suite);
void add_swap_tests(Suite *suite);

#endif
