/* armbuild plan */
#include "cli/cli.h"

#include "base/units.h"
#include "base/url.h"

#include <sys/param.h>

static int64_t heaviest_job_kib(const Plan *plan)
{
    return plan->expected_peak_kib < 0 ? -1 : MAX(plan->expected_peak_kib, plan->parts_peak_kib);
}

static void print_expected(FILE *stream, const Plan *plan)
{
    SCOPED_ARENA(scratch);
    fprintf(stream, "  %-9s %s at the speed of the PC that measured it; the heaviest job takes %s",
            "expected", duration_text(plan->expected_ms).text, size_text(heaviest_job_kib(plan)).text);
    if (plan->unmeasured.count)
        fprintf(stream, "  (not counting %s)", strings_join(&scratch, &plan->unmeasured, ", "));
    fputc('\n', stream);
}

static void print_on_board(FILE *stream, const Plan *plan)
{
    const OnBoard *board = &plan->on_board;
    fprintf(stream, "  %-9s jobs %d, memory %s, swap %s of zram and a file of %s", "on board", board->jobs,
            size_text(board->budget_kib).text, size_text(board->swap.zram_kib).text,
            size_text(board->swap.file_kib).text);
    if (board->expected_ms >= 0)
        fprintf(stream, "; roughly %s", duration_text(board->expected_ms).text);
    if (plan->is_cross)
        fputs("  (if the same command were given there)\n", stream);
    else
        fprintf(stream,
                "  (a PC is faster: run `armbuild probe --save board.yaml` here, and `armbuild build %s "
                "--profile board.yaml` there)\n",
                plan->recipe->name);
}

static void add_swap(cJSON *object, const SwapPlan *plan)
{
    cJSON *swap = cJSON_AddObjectToObject(object, "swap");
    json_add_size(swap, "zram_bytes", plan->zram_kib);
    json_add_size(swap, "file_bytes", plan->file_kib);
    json_add_size(swap, "most_bytes", plan->most_kib);
}

static cJSON *on_board_to_json(const OnBoard *board)
{
    if (!board->jobs)
        return cJSON_CreateNull();
    cJSON *object = cJSON_CreateObject();
    json_add_number(object, "jobs", board->jobs);
    json_add_size(object, "memory_bytes", board->budget_kib);
    json_add_number(object, "expected_ms", board->expected_ms);
    add_swap(object, &board->swap);
    return object;
}

void plan_print(FILE *stream, const Plan *plan)
{
    fprintf(stream, "%s: %s\n", plan->recipe->name, plan->recipe->description);
    FOR_EACH (choice, &plan->choices)
        fprintf(stream, "  %-9s %s  (%s)\n", choice->topic, choice->value, choice->reason);
    if (plan->expected_ms >= 0)
        print_expected(stream, plan);
    if (plan->on_board.jobs)
        print_on_board(stream, plan);
    if (plan->disk_kib)
        fprintf(stream, "  %-9s %s in the work directory\n", "disk", size_text(plan->disk_kib).text);
    FOR_EACH (warning, &plan->warnings)
        fprintf(stream, "warning: %s\n", *warning);
}

cJSON *plan_to_json(const Plan *plan)
{
    SCOPED_ARENA(scratch);
    cJSON *object = cJSON_CreateObject();
    json_add_text(object, "recipe", plan->recipe->name);
    json_add_text(object, "version", plan->version);
    json_add_text(object, "source",
                  plan->source.location ? url_public(&scratch, plan->source.location) : "debian");
    json_add_text(object, "profile", plan->profile ? plan->profile->name : NULL);
    json_add_text(object, "isa", plan->isa);
    cJSON_AddBoolToObject(object, "cross", plan->is_cross);
    json_add_text(object, "system", plan->system);
    json_add_text(object, "python", plan->python);
    json_add_text(object, "compiler", plan->compiler);
    json_add_text(object, "workdir", plan->paths.work);
    json_add_text(object, "out", plan->paths.out);
    json_add_number(object, "jobs", plan->jobs);
    json_add_size(object, "memory_bytes", plan->budget_kib);
    add_swap(object, &plan->swap);
    cJSON_AddItemToObject(object, "on_board", on_board_to_json(&plan->on_board));
    cJSON_AddBoolToObject(object, "wheel", plan->makes_wheel);
    json_add_strings(object, "archives", &plan->archives);
    json_add_text(object, "preset", plan->preset ? plan->preset->name : NULL);
    json_add_strings(object, "features", &plan->features);
    json_add_settings(object, "variables", &plan->settings.variables);
    json_add_settings(object, "environment", &plan->settings.environment);
    json_add_strings(object, "build_packages", &plan->settings.build_packages);
    json_add_strings(object, "python_modules", &plan->settings.python_modules);
    Strings stages = build_stage_names(&scratch);
    json_add_strings(object, "stages", &stages);
    cJSON *expected = cJSON_AddObjectToObject(object, "expected");
    json_add_number(expected, "ms", plan->expected_ms);
    json_add_size(expected, "heaviest_job_bytes", heaviest_job_kib(plan));
    json_add_strings(expected, "not_counted", &plan->unmeasured);
    json_add_size(expected, "disk_bytes", plan->disk_kib ? plan->disk_kib : -1);
    cJSON *choices = cJSON_AddArrayToObject(object, "choices");
    FOR_EACH (choice, &plan->choices) {
        cJSON *entry = json_append_object(choices);
        json_add_text(entry, "topic", choice->topic);
        json_add_text(entry, "value", choice->value);
        json_add_text(entry, "reason", choice->reason);
    }
    json_add_strings(object, "warnings", &plan->warnings);
    json_add_strings(object, "advice", &plan->advice);
    json_add_strings(object, "obstacles", &plan->obstacles);
    return object;
}

bool command_plan(const Cli *cli, Error *error)
{
    Planned planned;
    if (!cli_plan(cli, &planned, error))
        return false;
    const BuildRequest request = cli_request(cli, &planned, (Listener){0});
    Plan plan;
    if (!build_survey(cli->arena, &request, &plan, error))
        return false;
    if (cli->options.json) {
        SCOPED_JSON *object = plan_to_json(&plan);
        json_print(object);
        return true;
    }
    plan_print(stdout, &plan);
    FOR_EACH (advice, &plan.advice)
        printf("note: %s\n", *advice);
    FOR_EACH (obstacle, &plan.obstacles)
        printf("cannot be built here: %s\n", *obstacle);
    return true;
}
