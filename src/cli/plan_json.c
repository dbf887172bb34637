/* A plan, for scripts. docs/json.md describes the fields. */
#include "cli/cli.h"

#include "base/url.h"

static void add_resources(cJSON *object, const Resources *resources)
{
    json_add_number(object, "jobs", resources->jobs);
    json_add_size(object, "memory_bytes", resources->budget_kib);
    cJSON *swap = cJSON_AddObjectToObject(object, "swap");
    json_add_size(swap, "zram_bytes", resources->swap.zram_kib);
    json_add_size(swap, "file_bytes", resources->swap.file_kib);
    json_add_size(swap, "most_bytes", resources->swap.most_kib);
}

static cJSON *on_board_to_json(const Resources *board)
{
    if (!board->jobs)
        return cJSON_CreateNull();
    cJSON *object = cJSON_CreateObject();
    add_resources(object, board);
    json_add_number(object, "expected_ms", board->expected.ms);
    json_add_number(object, "least_ms", board->expected.least_ms);
    json_add_number(object, "most_ms", board->expected.most_ms);
    return object;
}

/* What is said alike of the first goal and of each unit. */
static void add_identity(Arena *arena, cJSON *object, const Unit *unit)
{
    const Source *source = &unit->source;
    json_add_text(object, "recipe", unit->recipe->name);
    json_add_text(object, "version", source->version);
    json_add_text(object, "source",
                  source->location ? url_public(arena, source->location)
                  : source->system ? source->system->name
                                   : NULL);
    json_add_text(object, "isa", unit->target->isa);
    json_add_text(object, "compiler", unit->compiler->name);
    json_add_text(object, "workdir", unit->paths.work);
    json_add_text(object, "out", unit->paths.out);
    json_add_strings(object, "features", &unit->features.enabled);
    json_add_settings(object, "variables", &unit->settings.variables);
    json_add_settings(object, "environment", &unit->settings.environment);
}

static void add_first_goal(cJSON *object, const Unit *goal)
{
    const Target *target = goal->target;
    const Deliverable *archives = unit_product(goal, PRODUCT_ARCHIVE);
    const Preset *preset = goal->features.preset;
    json_add_text(object, "profile", target->profile ? target->profile->name : NULL);
    cJSON_AddBoolToObject(object, "cross", target->is_cross);
    json_add_text(object, "system", target->name);
    json_add_text(object, "python", target->python);
    cJSON_AddBoolToObject(object, "wheel", unit_product(goal, PRODUCT_WHEEL) != NULL);
    json_add_strings(object, "archives", archives ? &archives->names : &(Strings){0});
    json_add_text(object, "preset", preset ? preset->name : NULL);
    json_add_strings(object, "build_packages", &goal->settings.build_packages);
    json_add_strings(object, "python_modules", &goal->settings.python_modules);
}

const char *unit_purpose(const Plan *plan, const Unit *unit)
{
    if (plan_has_goal(plan, unit))
        return unit->package ? "package" : unit->label ? "companion" : "project";
    bool is_for_target = false;
    FOR_EACH (user, &plan->units)
        FOR_EACH (need, &(*user)->needs) {
            if (need->unit == unit && need->kind != NEED_LINKS)
                return need->kind == NEED_RUNS ? "tool" : "dependency";
            is_for_target |= need->unit == unit && !text_equal(unit_purpose(plan, *user), "tool");
        }
    return is_for_target ? "library" : "tool";
}

static void add_units(Arena *arena, cJSON *array, const Plan *plan)
{
    FOR_EACH (unit, &plan->units) {
        cJSON *entry = json_append_object(array);
        Units awaited = unit_awaited(arena, *unit);
        Strings needed = unit_names(arena, &awaited);
        json_add_text(entry, "name", (*unit)->name);
        json_add_text(entry, "role", unit_purpose(plan, *unit));
        json_add_strings(entry, "needs", &needed);
        add_identity(arena, entry, *unit);
    }
}

const char *package_way(const Plan *plan, const Package *package, int64_t *ms)
{
    const Unit *unit = plan_find(plan, package->id);
    *ms = unit && !package->is_stored ? plan_time_of_package(plan, unit) : 0;
    return unit && package->is_stored ? "store" : way_name(package->way);
}

static void add_packages(cJSON *array, const Plan *plan)
{
    FOR_EACH (package, &plan->facts->resolution.packages) {
        cJSON *entry = json_append_object(array);
        int64_t ms;
        json_add_text(entry, "name", package->name);
        json_add_text(entry, "version", package->version);
        json_add_text(entry, "way", package_way(plan, package, &ms));
        json_add_number(entry, "expected_ms", ms);
        cJSON_AddBoolToObject(entry, "only_for_builds", !package->is_wanted);
    }
}

static void add_expected(cJSON *expected, const Plan *plan)
{
    const Estimate *estimate = &plan->estimate;
    json_add_number(expected, "ms", plan->here.expected.ms);
    json_add_number(expected, "least_ms", plan->here.expected.least_ms);
    json_add_number(expected, "most_ms", plan->here.expected.most_ms);
    json_add_strings(expected, "not_measured", &estimate->guesses);
    json_add_size(expected, "heaviest_job_bytes", estimate->heaviest_job_kib);
    json_add_strings(expected, "not_counted", &estimate->uncounted);
    json_add_size(expected, "disk_bytes", estimate->disk_kib ? estimate->disk_kib : -1);
    json_add_size(expected, "cache_bytes", estimate->roots_kib);
    const ResultSize *result = &plan->goals.items[0]->result;
    json_add_size(expected, "wheel_bytes", result->wheel_kib ? result->wheel_kib : -1);
    json_add_size(expected, "import_bytes", result->import_kib ? result->import_kib : -1);
}

static void add_remarks(cJSON *object, const Remarks *remarks)
{
    cJSON *choices = cJSON_AddArrayToObject(object, "choices");
    FOR_EACH (choice, &remarks->choices) {
        cJSON *entry = json_append_object(choices);
        json_add_text(entry, "topic", choice->topic);
        json_add_text(entry, "value", choice->value);
        json_add_text(entry, "reason", choice->reason);
    }
    json_add_strings(object, "warnings", &remarks->warnings);
    json_add_strings(object, "advice", &remarks->advice);
    json_add_strings(object, "obstacles", &remarks->obstacles);
}

cJSON *plan_to_json(const Plan *plan, const Remarks *remarks)
{
    SCOPED_ARENA(scratch);
    cJSON *object = cJSON_CreateObject();
    Strings stages = stage_names(&scratch);
    add_identity(&scratch, object, plan->goals.items[0]);
    add_first_goal(object, plan->goals.items[0]);
    add_resources(object, &plan->here);
    cJSON_AddItemToObject(object, "on_board", on_board_to_json(&plan->on_board));
    json_add_strings(object, "stages", &stages);
    add_units(&scratch, cJSON_AddArrayToObject(object, "units"), plan);
    add_packages(cJSON_AddArrayToObject(object, "packages"), plan);
    add_expected(cJSON_AddObjectToObject(object, "expected"), plan);
    add_remarks(object, remarks);
    return object;
}
