/*
 * Has this machine's pip resolve the requirements, so that the user's pip.conf, passwords and certificates
 * apply, and none of them goes into a private system. src/python/armbuild/resolve.py is the other half.
 */
#include "build/survey/gather.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/json.h"
#include "base/path.h"
#include "base/process.h"
#include "base/stop.h"
#include "build/store/store.h"

#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define INDEX_NAME "index" /* in the cache */

enum { POLL_US = 10000, LINES_SHOWN = 12 };

/* By the system's file or, for a suite that still changes, by what the board has said of itself. */
static const char *version_there(const Target *target, const char *tool)
{
    const SystemSuite *suite = target->suite ? system_suite(target->system, target->suite) : NULL;
    const char *usual = suite ? settings_get(&suite->tools, tool) : NULL;
    if (usual || !target->profile)
        return usual;
    return node_text(node_get(&target->profile->document, "userland"), tool);
}

static void add_board(cJSON *question, const Target *target)
{
    cJSON *board = cJSON_AddObjectToObject(question, "board");
    json_add_text(board, "machine", target->machine);
    json_add_text(board, "float_abi", target->float_abi);
    json_add_size(board, "page_bytes", target->page_kib);
    json_add_text(board, "python", version_there(target, "python"));
    json_add_text(board, "glibc", version_there(target, "glibc"));
    json_add_text(board, "interpreter", target_is_host(target) ? target->python : NULL);
    json_add_text(board, "sysroot", *target->name == '/' ? target->name : NULL);
    cJSON *builder = cJSON_AddObjectToObject(question, "builder");
    json_add_text(builder, "machine", target->builder->machine);
    json_add_size(builder, "page_bytes", target->builder->page_kib);
}

static void add_offers(cJSON *array, const Offers *offers)
{
    FOR_EACH (offer, offers) {
        cJSON *entry = json_append_object(array);
        json_add_text(entry, "recipe", offer->recipe);
        json_add_text(entry, "name", offer->name);
        json_add_text(entry, "version", offer->version);
        json_add_text(entry, "base", offer->base);
        json_add_strings(entry, "stands_for", &offer->stands_for);
        json_add_strings(entry, "requires", &offer->requires);
        json_add_strings(entry, "build", &offer->modules);
        cJSON_AddBoolToObject(entry, "is_proven", offer->is_proven);
        cJSON_AddBoolToObject(entry, "is_default", offer->is_default);
        cJSON_AddBoolToObject(entry, "is_asked_for", offer->is_asked_for);
    }
}

static const char *make_question(Arena *arena, const Plan *plan, const char *kept, Resolving why)
{
    const Request *request = &plan->request;
    const Application *application = &request->application;
    const Offers offers = plan_offers(arena, plan);
    SCOPED_JSON *question = cJSON_CreateObject();
    json_add_strings(question, "names", &application->requirements);
    json_add_strings(question, "files", &application->files);
    json_add_strings(question, "pip_options", &application->pip_options);
    cJSON_AddBoolToObject(question, "upgrades", application->upgrades && why != RESOLVE_AGAIN);
    cJSON_AddBoolToObject(question, "keeps_versions", application->installs || why == RESOLVE_AGAIN);
    cJSON_AddBoolToObject(question, "is_to_be_kept", why != RESOLVE_TO_SHOW);
    cJSON_AddBoolToObject(question, "keeps_installed", plan_installs_into_its_python(plan));
    json_add_text(question, "cache", path_join(arena, request->cache_home, INDEX_NAME));
    json_add_text(question, "kept", kept);
    add_board(question, plan->target);
    add_offers(cJSON_AddArrayToObject(question, "recipes"), &offers);
    return json_format(arena, question);
}

static const char *content_of(Arena *arena, int descriptor)
{
    const char *text = file_read(arena, arena_printf(arena, "/proc/self/fd/%d", descriptor), NULL);
    return text ? text : "";
}

/* The question is in no file, since it may hold a password. NULL on failure. */
static const char *ask(Arena *arena, Strings argv, const char *question, Error *error)
{
    SCOPED_FD input = memfd_create("question", MFD_CLOEXEC);
    SCOPED_FD output = memfd_create("answer", MFD_CLOEXEC);
    SCOPED_FD errors = memfd_create("errors", MFD_CLOEXEC);
    pid_t pid;
    int status;
    if (output < 0 || errors < 0 || !write_all(input, question, strlen(question)) ||
        lseek(input, 0, SEEK_SET)) {
        error_set_errno(error, "cannot start Python");
        return NULL;
    }
    if (!process_start(&(Command){.argv = argv, .input = input, .output = output, .errors = errors}, &pid,
                       error))
        return NULL;
    for (; !process_reap(pid, &status); usleep(POLL_US))
        if (!stop_check(error)) {
            kill(-pid, SIGINT);
            process_wait(pid);
            return NULL;
        }
    if (status)
        error_set(error, STATUS_UNABLE, "%s could not resolve the requirements:\n%s", argv.items[0],
                  text_last_lines(arena, content_of(arena, errors), "    ", LINES_SHOWN));
    return status ? NULL : content_of(arena, output);
}

static const char *text_in(Arena *arena, const cJSON *object, const char *name)
{
    const char *text = json_text(object, name);
    return text ? arena_strdup(arena, text) : NULL;
}

static Settings settings_in(Arena *arena, const cJSON *object, const char *name)
{
    Settings settings = {0};
    const cJSON *table = cJSON_GetObjectItem(object, name), *each;
    cJSON_ArrayForEach (each, table)
        settings_set(arena, &settings, arena_strdup(arena, each->string),
                     text_in(arena, table, each->string));
    return settings;
}

static bool holds(const cJSON *object, const char *name)
{
    return cJSON_IsTrue(cJSON_GetObjectItem(object, name));
}

static Package read_package(Arena *arena, const cJSON *entry)
{
    Package package = {
        .id = text_in(arena, entry, "id"),
        .name = text_in(arena, entry, "name"),
        .version = text_in(arena, entry, "version"),
        .is_wanted = holds(entry, "is_wanted"),
        .needs = json_strings(arena, entry, "needs"),
        .path = text_in(arena, entry, "path"),
        .sha256 = text_in(arena, entry, "sha256"),
        .subdirectory = text_in(arena, entry, "subdirectory"),
        .is_listed = holds(entry, "is_listed"),
        .recipe = text_in(arena, entry, "recipe"),
        .is_recipes_default = holds(entry, "is_default"),
        .built_with = json_strings(arena, entry, "built_with"),
        .looked_for = json_strings(arena, entry, "looked_for"),
        .is_isolated = holds(entry, "is_isolated"),
        .settings = settings_in(arena, entry, "settings"),
        .environment = settings_in(arena, entry, "environment"),
        .guess_ms = json_number(entry, "guess_ms"),
    };
    for (Way way = 0; way < WAY_COUNT; way++)
        if (text_equal(json_text(entry, "way"), way_name(way)))
            package.way = way;
    return package;
}

static void look_at_packages(Arena *arena, const Installation *installation, const Plan *plan, Facts *facts)
{
    const Request *request = &plan->request;
    StoreEntries stored = store_list(arena, path_join(arena, request->cache_home, STORE_NAME));
    const char *target = store_target(arena, plan->target->isa, plan->target->name);
    FOR_EACH (package, &facts->resolution.packages) {
        const Recipe *recipe =
            facts_recipe(facts, package->recipe ? package->recipe : SOURCE_RECIPE, &(Error){0});
        FOR_EACH (entry, &stored)
            package->is_stored |= request->store_kib && text_equal(entry->name, package->id) &&
                                  text_equal(entry->target, target) &&
                                  (!entry->version || text_equal(entry->version, package->version));
        if (recipe && recipe->builds_on.module && target_is_host(plan->target))
            facts->base =
                module_facts(arena, installation->python_package, plan->target->python, &recipe->builds_on);
        if (!recipe || (package->way != WAY_ARCHIVE && package->way != WAY_DIRECTORY))
            continue;
        Recipe inner = *recipe;
        SourceFacts *source = arena_alloc(arena, sizeof *source);
        inner.cmake_directory = package->subdirectory;
        *source = source_facts(arena, &inner, package->path);
        package->source = source;
    }
}

/* pip knows nothing of a recipe that cannot be built, so it says only that there is no such package. */
static bool refuse(const Plan *plan, const cJSON *answer, Error *error)
{
    SCOPED_ARENA(scratch);
    const char *complaint = text_last_lines(&scratch, json_text(answer, "complaint"), "", SIZE_MAX);
    Strings words = text_split(&scratch, complaint, " \n<>=!~[(,;"), lines = STRINGS(&scratch, complaint);
    strings_extend(&scratch, &lines, plan_why_not_offered(&scratch, plan, &words));
    return fail(error, (Status)json_number(answer, "status"), "%s", strings_join(&scratch, &lines, "\n"));
}

bool facts_resolve(Arena *arena, const Installation *installation, const Plan *plan, Resolving why,
                   Facts *facts, Error *error)
{
    SCOPED_ARENA(scratch);
    Resolution *resolution = &facts->resolution;
    resolution->kept = arena_printf(
        arena, "%s/" INDEX_NAME "/resolved/%s-%.16s.json", plan->request.cache_home,
        plan->request.application.installs ? "install" : "wheel", digest_text(plan->paths->work).hex);
    Strings argv =
        python_command(&scratch, facts->own_system->python, installation->python_package, "resolve");
    const char *said = ask(&scratch, argv, make_question(&scratch, plan, resolution->kept, why), error);
    if (!said)
        return false;
    SCOPED_JSON *answer = cJSON_Parse(said);
    if (json_number(answer, "status") > 0)
        return refuse(plan, answer, error);
    if (!json_text(answer, "python"))
        return fail(error, STATUS_UNABLE, "%s gave no answer to the requirements", argv.items[0]);
    resolution->python = text_in(arena, answer, "python");
    resolution->complaint = text_in(arena, answer, "complaint");
    resolution->warnings = json_strings(arena, answer, "warnings");
    FOR_EACH (warning, &resolution->warnings)
        *warning = text_printable(arena, *warning, sizeof error->message);
    const cJSON *entry;
    cJSON_ArrayForEach (entry, cJSON_GetObjectItem(answer, "packages"))
        PUSH(arena, &resolution->packages, read_package(arena, entry));
    look_at_packages(arena, installation, plan, facts);
    return true;
}
