/* armbuild plan */
#include "cli/cli.h"

static void print(const Cli *cli, const Plan *plan, const Remarks *remarks)
{
    if (cli->options.json) {
        SCOPED_JSON *object = plan_to_json(plan, remarks);
        json_print(object);
        return;
    }
    plan_print(plan, remarks, &cli->options);
}

bool command_plan(const Cli *cli, Error *error)
{
    Plan plan;
    if (!cli_meet_board(cli, error) || !cli_plan(cli, &plan, error) ||
        !cli_list_sent(cli, &plan.request, &plan.remarks, error))
        return false;
    const ExecutorSetup setup = {
        .plan = &plan, .installation = &cli->installation, .installs_packages = cli->options.install_deps};
    Remarks remarks = executor_survey(cli->arena, &setup);
    print(cli, &plan, &remarks);
    if (!cli->options.check)
        return true;
    fflush(stdout);
    return executor_would_start(&plan, &remarks, error);
}
