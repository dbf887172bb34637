/* armbuild costs: what a work directory has measured, as a cost table for a recipe. */
#include "cli/cli.h"

#include "base/path.h"
#include "governor/rescue.h"
#include "state/journal.h"

static void print_json(const CostTable *table)
{
    SCOPED_JSON *object = cJSON_CreateObject();
    cJSON *jobs = cJSON_AddArrayToObject(object, "jobs");
    FOR_EACH (row, &table->rows) {
        cJSON *job = json_append_object(jobs);
        json_add_text(job, "name", (*row)->name);
        json_add_size(job, "peak_bytes", (*row)->peak_kib);
        json_add_number(job, "cpu_ms", (*row)->ms);
    }
    json_print(object);
}

bool command_costs(const Cli *cli, Error *error)
{
    Planned planned;
    Journal journal;
    if (!cli_find_workdir(cli, &planned, error) ||
        !journal_read(cli->arena, path_join(cli->arena, planned.plan.paths.work, JOURNAL_NAME), &journal,
                      error))
        return false;
    CostTable table = {0};
    FOR_EACH (job, &journal.jobs) {
        const Record *done = &(*job)->done;
        /* A job that was squeezed, sent away or cached says nothing about what it usually takes. */
        if (done->job && !(done->rescues & (RESCUE_TIGHT_COLLECTOR | RESCUE_LOW_OPTIMISATION | NOT_MEASURED)))
            cost_table_put(cli->arena, &table, (Cost){done->job, done->peak_kib, done->cpu_ms});
    }
    if (!table.rows.count)
        return fail(error, STATUS_USAGE, "nothing has been built in %s; give the build's --workdir",
                    planned.plan.paths.work);
    if (cli->options.json)
        print_json(&table);
    else
        cost_table_print(stdout, &table);
    return true;
}
