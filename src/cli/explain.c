/* armbuild explain */
#include "cli/cli.h"

#include "base/file.h"
#include "base/json.h"
#include "base/path.h"
#include "diagnose/explain/saved_log.h"
#include "diagnose/explain/wording.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static void add_findings(cJSON *object, const char *name, const Findings *findings)
{
    cJSON *array = cJSON_AddArrayToObject(object, name);
    FOR_EACH (finding, findings) {
        cJSON *entry = json_append_object(array);
        json_add_text(entry, "kind", finding->kind->name);
        json_add_number(entry, "line_number", finding->line_number);
        json_add_text(entry, "line", finding->line);
        json_add_text(entry, "means", finding->advice.means);
        json_add_text(entry, "by_hand", finding->advice.by_hand);
        json_add_text(entry, "with_armbuild", finding->advice.with_armbuild);
    }
}

static void add_first_error(cJSON *object, const Quote *quote)
{
    if (!quote->text) {
        cJSON_AddNullToObject(object, "first_error");
        return;
    }
    cJSON *entry = cJSON_AddObjectToObject(object, "first_error");
    json_add_number(entry, "line_number", quote->line_number);
    json_add_text(entry, "line", quote->text);
    json_add_text(entry, "file", quote->file);
    json_add_text(entry, "command", quote->command);
}

static void print_json(const SavedLog *log)
{
    SCOPED_JSON *object = cJSON_CreateObject();
    add_findings(object, "findings", &log->explanation.findings);
    add_findings(object, "warnings", &log->explanation.warnings);
    add_first_error(object, &log->explanation.first_error);
    json_add_text(object, "member", log->member);
    json_print(object);
}

static void print_origin(const Quote *quote)
{
    if (quote->file)
        printf("  File: %s\n", quote->file);
    if (quote->command)
        printf("  Command: %s\n", quote->command);
}

static void print_finding(Arena *arena, const char *heading, const Finding *finding, const Quote *first_error)
{
    printf("%s: %s\n  line %" PRId64 ": %s\n", heading, finding->kind->name, finding->line_number,
           finding->line);
    if (finding->line_number == first_error->line_number)
        print_origin(first_error);
    puts(finding_advice(arena, finding));
}

static void print_unknown(const Quote *quote)
{
    if (!quote->text) {
        puts(
            "No known cause of failure was found, and no error. If the build did fail, the log may lack its\n"
            "error output: save it with `COMMAND 2>&1 | tee build.log`.");
        return;
    }
    printf("No known cause of failure was found. %s\n  line %" PRId64 ": %s\n",
           quote->severity == SEVERITY_ERROR ? "The first error is:"
                                             : "The log says that a command failed, but not why:",
           quote->line_number, quote->text);
    print_origin(quote);
}

/* A tool may announce an error some lines before it gives the cause. */
static void print_earlier_error(const Explanation *explanation)
{
    enum { ANNOUNCING_LINES = 8 };
    const Quote *quote = &explanation->first_error;
    if (quote->severity != SEVERITY_ERROR)
        return;
    FOR_EACH (finding, &explanation->findings)
        if (finding->line_number <= quote->line_number + ANNOUNCING_LINES)
            return;
    printf("\nAn earlier error is of no known kind:\n  line %" PRId64 ": %s\n", quote->line_number,
           quote->text);
    print_origin(quote);
}

static void print_words(Arena *arena, const SavedLog *log)
{
    const Explanation *explanation = &log->explanation;
    const Findings *findings = &explanation->findings;
    if (log->member)
        printf("In %s:\n", log->member);
    if (!findings->count)
        print_unknown(&explanation->first_error);
    FOR_EACH (finding, findings)
        print_finding(arena, finding == findings->items ? "Cause" : "\nAlso", finding,
                      &explanation->first_error);
    if (findings->count)
        print_earlier_error(explanation);
    FOR_EACH (warning, &explanation->warnings)
        printf("\nOnly a warning: %s\n  line %" PRId64 ": %s\n", warning->kind->name, warning->line_number,
               warning->line);
}

bool command_explain(const Cli *cli, Error *error)
{
    const char *path = cli->arguments.count ? cli->arguments.items[0] : "-";
    FailureRules rules;
    if (!failure_rules_load(cli->arena,
                            path_join(cli->arena, cli->installation.shared_scripts, FAILURE_RULES_NAME),
                            &rules, error))
        return false;
    if (text_equal(path, "-") && isatty(STDIN_FILENO))
        fputs("Paste the log, then press Ctrl-D.\n", stderr);
    SCOPED_FD input = text_equal(path, "-") ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (input < 0)
        return fail(error, STATUS_USAGE, "cannot read %s: %s", path, strerror(errno));
    SCOPED_ARENA(arena);
    SavedLog log = saved_log_explain(&arena, &rules, input);
    if (log.damage && !log.explanation.findings.count)
        return fail(error, STATUS_USAGE, "cannot read %s: %s", path, log.damage);
    if (log.damage)
        fprintf(stderr, "Only the start of %s could be read: %s\n", path, log.damage);
    if (cli->options.json)
        print_json(&log);
    else
        print_words(cli->arena, &log);
    return true;
}
