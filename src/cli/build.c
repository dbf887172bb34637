/* armbuild build */
#include "cli/cli.h"

#include "base/stop.h"
#include "cli/display.h"

bool command_build(const Cli *cli, Error *error)
{
    stop_on_signals();
    Planned planned;
    if (!cli_plan(cli, &planned, error))
        return false;
    if (!planned.plan.obstacles.count)
        plan_print(stderr, &planned.plan);
    if (cli->options.json) {
        SCOPED_JSON *event = cJSON_CreateObject();
        json_add_text(event, "event", "plan");
        cJSON_AddItemToObject(event, "plan", plan_to_json(&planned.plan));
        json_print(event);
    }
    Display display = display_make(cli->options.json);
    const BuildRequest request = {
        .plan = &planned.plan,
        .host = &planned.host,
        .costs = &planned.costs,
        .installation = &cli->installation,
        .last_stage = cli->options.until,
        .listener = {display_receive, &display},
    };
    bool built = build_run(&request, error);
    display_finish(&display, built);
    return built;
}
