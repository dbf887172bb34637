#include "cli/display.h"

#include "base/json.h"

static void add_progress(cJSON *object, const Progress *progress)
{
    json_add_number(object, "done", progress->done);
    json_add_number(object, "total", progress->total);
    cJSON_AddNumberToObject(object, "fraction", progress->fraction);
    json_add_number(object, "remaining_ms", progress->remaining_ms);
    json_add_size(object, "memory_bytes", progress->memory_kib);
    json_add_size(object, "budget_bytes", progress->memory_kib < 0 ? -1 : progress->budget_kib);
    cJSON *running = cJSON_AddArrayToObject(object, "running");
    for (size_t i = 0; i < progress->running_count; i++) {
        cJSON *job = json_append_object(running);
        json_add_text(job, "job", progress->running[i].label);
        json_add_size(job, "memory_bytes", progress->running[i].memory_kib);
        json_add_number(job, "elapsed_ms", progress->running[i].elapsed_ms);
    }
}

void event_print_json(const Event *event)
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
    };
    SCOPED_JSON *object = cJSON_CreateObject();
    json_add_text(object, "event", kinds[event->kind].name);
    json_add_text(object, "stage", event->stage);
    if (kinds[event->kind].text_field)
        json_add_text(object, kinds[event->kind].text_field, event->text);
    if (event->kind == EVENT_STAGE_FINISHED || event->kind == EVENT_JOB_FINISHED)
        json_add_number(object, "elapsed_ms", event->elapsed_ms);
    if (event->kind == EVENT_JOB_FINISHED)
        json_add_size(object, "peak_bytes", event->peak_kib);
    if (event->kind == EVENT_PROGRESS)
        add_progress(object, event->progress);
    json_print(object);
}

void outcome_print_json(const Error *error)
{
    SCOPED_JSON *object = cJSON_CreateObject();
    json_add_text(object, "event", error ? "error" : "done");
    json_add_number(object, "status", error ? error->status : STATUS_DONE);
    if (error)
        json_add_text(object, "message", error->message);
    json_print(object);
}
