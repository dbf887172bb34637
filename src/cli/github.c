#include "cli/github.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/units.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool github_is_watching(void)
{
    return text_equal(getenv("GITHUB_ACTIONS"), "true");
}

static void command(const char *name, const char *text)
{
    fprintf(stderr, "::%s::", name);
    for (; *text; text++)
        fprintf(stderr, strchr("%\r\n", *text) ? "%%%02X" : "%c", *text);
    fputc('\n', stderr);
}

static void end_group(Github *github)
{
    if (github->is_in_group)
        command("endgroup", "");
    github->is_in_group = false;
}

/* An event's texts last only for the call. */
static void set_row(Github *github, const char *stage, const char *value)
{
    const char *name = settings_get(&github->rows, stage) ? stage : arena_strdup(&github->arena, stage);
    settings_set(&github->arena, &github->rows, name, value);
}

bool github_receive(Github *github, const Event *event, bool groups_stages)
{
    Arena *arena = &github->arena;
    if (event->kind == EVENT_STAGE_STARTED && groups_stages) {
        end_group(github); /* another unit's, since groups do not nest */
        command("group", event->stage);
        github->is_in_group = true;
    } else if (event->kind == EVENT_STAGE_FINISHED) {
        end_group(github);
        set_row(github, event->stage,
                arena_printf(arena, "done in %s", duration_text(event->elapsed_ms).text));
    } else if (event->kind == EVENT_STAGE_SKIPPED) {
        set_row(github, event->stage, "up to date");
    } else if (event->kind == EVENT_JOB_FINISHED && event->progress->total > 1) {
        set_row(github, event->stage,
                arena_printf(arena, "%d of %d jobs", event->progress->done, event->progress->total));
    } else if (event->kind == EVENT_RESULT) {
        PUSH(arena, &github->rows, (Setting){"result", arena_strdup(arena, event->text)});
    } else if (event->kind == EVENT_WARNING) {
        command("warning", event->text);
    }
    return event->kind == EVENT_WARNING;
}

/* As numeric references, which neither Markdown nor HTML acts on. */
static void put_text(FILE *summary, const char *text)
{
    for (; *text; text++)
        fprintf(summary, strchr("&<>`*_[]|\\~$@:\n", *text) ? "&#%d;" : "%c", *text);
}

void github_summarise(const char *recipe, Github *github, const Error *error)
{
    end_group(github);
    const char *path = getenv("GITHUB_STEP_SUMMARY");
    SCOPED_STREAM *summary = path ? fopen(path, "ae") : NULL;
    if (summary) {
        fputs("### armbuild: ", summary);
        put_text(summary, recipe);
        fprintf(summary, " %s\n\n| | |\n|---|---|\n",
                !error                            ? "is built"
                : error->status == STATUS_STOPPED ? "has stopped, and can carry on"
                                                  : "failed");
        FOR_EACH (row, &github->rows) {
            fputs("| ", summary);
            put_text(summary, row->name);
            fputs(" | ", summary);
            put_text(summary, row->value);
            fputs(" |\n", summary);
        }
        fputs(error ? "\n<pre>" : "", summary);
        put_text(summary, error ? error->message : "");
        fputs(error ? "</pre>\n" : "\n", summary);
    }
}

void github_print_error(const Error *error)
{
    /* No text can hold its own digest. */
    Digest token = digest_text(error->message);
    command(error->status == STATUS_STOPPED ? "notice" : "error", error->message);
    fprintf(stderr, "::stop-commands::%s\narmbuild: %s\n::%s::\n", token.hex, error->message, token.hex);
}
