#include "build/records/history.h"

#include "base/file.h"
#include "base/units.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum { PROGRESS_INTERVAL_MS = 10000 };

static void add_progress(cJSON *object, const Progress *progress)
{
    json_add_number(object, "done", progress->done);
    json_add_number(object, "total", progress->total);
    cJSON_AddNumberToObject(object, "fraction", progress->fraction);
    json_add_number(object, "remaining_ms", progress->remaining_ms);
    json_add_size(object, "memory_bytes", progress->memory_kib);
    json_add_size(object, "budget_bytes", progress->memory_kib < 0 ? -1 : progress->budget_kib);
    json_add_size(object, "swapped_bytes", progress->memory_kib < 0 ? -1 : progress->swapped_kib);
    cJSON *running = cJSON_AddArrayToObject(object, "running");
    for (size_t i = 0; i < progress->running_count; i++) {
        cJSON *job = json_append_object(running);
        json_add_text(job, "job", progress->running[i].label);
        json_add_size(job, "memory_bytes", progress->running[i].memory_kib);
        json_add_number(job, "elapsed_ms", progress->running[i].elapsed_ms);
    }
}

static void add_package(cJSON *object, const PackageRow *row)
{
    json_add_text(object, "name", row->name);
    json_add_text(object, "version", row->version);
    json_add_text(object, "outcome", outcome_name(row->outcome));
    json_add_number(object, "elapsed_ms", row->elapsed_ms);
    json_add_text(object, "message", row->message);
}

cJSON *event_to_json(const Event *event)
{
    static const struct {
        const char *name, *text_field;
    } kinds[] = {
        [EVENT_STAGE_STARTED] = {"stage-started", "reason"},
        [EVENT_STAGE_SKIPPED] = {"stage-skipped", NULL},
        [EVENT_STAGE_FINISHED] = {"stage-finished", NULL},
        [EVENT_JOB_FINISHED] = {"job-finished", "job"},
        [EVENT_PROGRESS] = {"progress", NULL},
        [EVENT_NOTE] = {"note", "message"},
        [EVENT_WARNING] = {"warning", "message"},
        [EVENT_RESULT] = {"result", "path"},
        [EVENT_CHECKED] = {"checked", "output"},
        [EVENT_PACKAGE] = {"package", NULL},
    };
    cJSON *object = cJSON_CreateObject();
    json_add_text(object, "event", kinds[event->kind].name);
    json_add_text(object, "stage", event->stage);
    if (kinds[event->kind].text_field)
        json_add_text(object, kinds[event->kind].text_field, event->text);
    bool is_measured = event->kind == EVENT_JOB_FINISHED || event->kind == EVENT_CHECKED;
    if (is_measured || event->kind == EVENT_STAGE_FINISHED)
        json_add_number(object, "elapsed_ms", event->elapsed_ms);
    if (is_measured)
        json_add_size(object, "peak_bytes", event->peak_kib);
    if (event->kind == EVENT_PROGRESS)
        add_progress(object, event->progress);
    if (event->kind == EVENT_PACKAGE)
        add_package(object, event->package);
    return object;
}

cJSON *outcome_to_json(const Error *error)
{
    cJSON *object = cJSON_CreateObject();
    json_add_text(object, "event", error ? "error" : "done");
    json_add_number(object, "status", error ? error->status : STATUS_DONE);
    if (error)
        json_add_text(object, "message", error->message);
    return object;
}

static void append(const History *history, const char *prefix, cJSON *event)
{
    json_add_number(event, "unix_ms", unix_ms());
    char *line = cJSON_PrintUnformatted(event);
    if (history->descriptor >= 0)
        dprintf(history->descriptor, "%s%s\n", prefix, line);
    cJSON_free(line);
    cJSON_Delete(event);
}

void history_open(History *history, const char *path)
{
    *history = (History){.descriptor = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)};
    cJSON *event = cJSON_CreateObject();
    json_add_text(event, "event", "run");
    json_add_number(event, "format", HISTORY_FORMAT);
    append(history, "\n", event); /* the last line may be torn */
}

void history_add(History *history, const Event *event)
{
    if (event->kind == EVENT_JOB_FINISHED || event->kind == EVENT_UNIT_ENDED ||
        (event->kind == EVENT_PROGRESS && monotonic_ms() < history->next_progress_ms))
        return;
    history->next_progress_ms = event->kind == EVENT_PROGRESS ? monotonic_ms() + PROGRESS_INTERVAL_MS : 0;
    append(history, "", event_to_json(event));
}

void history_close(History *history, const Error *outcome)
{
    append(history, "", outcome_to_json(outcome));
    close_descriptor(&history->descriptor);
    history->descriptor = -1;
}

void history_read(const char *path, void (*receive)(void *context, const cJSON *event), void *context)
{
    SCOPED_STREAM *file = fopen(path, "re");
    char *line = NULL;
    for (size_t capacity = 0; file && getline(&line, &capacity, file) > 0;) {
        SCOPED_JSON *event = cJSON_Parse(line);
        if (json_text(event, "event"))
            receive(context, event);
    }
    free(line);
}
