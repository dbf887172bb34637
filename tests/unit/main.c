#include "support.h"

int main(void)
{
    Suite *suite = suite_create("armbuild");
    add_advice_tests(suite);
    add_base_tests(suite);
    add_compiler_tests(suite);
    add_config_tests(suite);
    add_cost_tests(suite);
    add_explain_tests(suite);
    add_governor_tests(suite);
    add_graph_tests(suite);
    add_host_tests(suite);
    add_manifest_tests(suite);
    add_ninja_log_tests(suite);
    add_plan_tests(suite);
    add_policy_tests(suite);
    add_recipe_tests(suite);
    add_rescue_tests(suite);
    add_source_tests(suite);
    add_state_tests(suite);
    add_swap_tests(suite);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed != 0;
}
