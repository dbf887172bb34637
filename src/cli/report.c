/* armbuild report */
#include "cli/cli.h"

#include "base/file.h"
#include "base/path.h"
#include "diagnose/report/page.h"

bool command_report(const Cli *cli, Error *error)
{
    Arena *arena = cli->arena;
    const char *work, *trace = cli->options.trace;
    Timeline timeline;
    if (!cli_find_build(cli, &work, error))
        return false;
    if (!timeline_load(arena, work, &timeline, error))
        return false;
    const char *path = path_resolve(arena, cli->options.save ? cli->options.save : "armbuild-report.html");
    SCOPED_STREAM *page = fopen(path, "we");
    if (page)
        page_write(page, path_base(work), &timeline);
    if (!page || fflush(page) != 0 || ferror(page))
        return fail_errno(error, "cannot write %s", path);
    if (trace && !file_write(trace, trace_text(arena, &timeline), error))
        return false;

    SCOPED_JSON *object = cJSON_CreateObject();
    json_add_text(object, "page", path);
    json_add_text(object, "trace", trace ? path_resolve(arena, trace) : NULL);
    if (cli->options.json)
        json_print(object);
    else
        puts(path);
    return true;
}
