/* Reads what was packaged against the system that it is for, runs it, and only then publishes it. */
#include "stage/stage.h"

#include "base/file.h"
#include "base/json.h"
#include "base/path.h"
#include "base/tree.h"

static bool inputs(Build *build, Settings *inputs, Error *error)
{
    Strings published = published_files(build);
    FOR_EACH (path, &published) {
        Digest content = {"missing"};
        Error unreadable;
        if (!text_ends(*path, ".whl") ? file_exists(*path) : digest_file(*path, &content, &unreadable))
            *path = arena_printf(build->arena, "%s is there: %s", *path, content.hex);
    }
    input_stage(build, inputs, &STAGE_PACKAGE);
    settings_set(build->arena, inputs, "the results", strings_join(build->arena, &published, "\n"));
    settings_set(build->arena, inputs, "the run-time packages",
                 strings_join(build->arena, &build->plan->settings.run_packages, " "));
    return input_steps(build, inputs, "the recipe's checks", &build->plan->verify, error) &&
           (!build->plan->archives.count ||
            input_steps(build, inputs, "the archives' checks", &build->plan->verify_archives, error));
}

static bool run_helper(Build *build, const char *python, const char *name, Strings arguments, Error *error)
{
    Strings argv =
        STRINGS(build->arena, python, "-B", path_join(build->arena, build->plan->paths.shared, name));
    strings_extend(build->arena, &argv, arguments);
    return build_step(build, name, build->temporary, argv, error);
}

/* `package_list` may be NULL. */
static bool check_elf_files(Build *build, const char *files, const char *package_list, Error *error)
{
    Arena *arena = build->arena;
    const Plan *plan = build->plan;
    const Host *host = build->request->host;
    int64_t page_kib = plan->profile ? node_number(&plan->profile->document, "page-size", 4) : 4;
    if (!plan->is_cross && host->memory.page_kib > page_kib)
        page_kib = host->memory.page_kib;
    const char *machine = isa_machine(plan->isa),
               *float_abi = plan->is_cross ? plan->cross.float_abi : host->cpu.float_abi;
    return run_helper(build, "/usr/bin/python3", "elf_check.py",
                      STRINGS(arena, files, machine ? machine : plan->isa, float_abi ? float_abi : "hard",
                              plan->is_cross ? path_join(arena, plan->paths.cross, "sysroot") : "/",
                              arena_printf(arena, "%d", (int)page_kib * 1024), package_list),
                      error);
}

/* The recipe names the Python modules; the libraries are read from the files themselves. */
static bool add_library_packages(Build *build, const char *path, Strings *packages, Error *error)
{
    Arena *arena = build->arena;
    const Plan *plan = build->plan;
    const char *list = path_join(arena, build->temporary, "packages");
    if ((plan->is_cross || plan->request.given_wheel) &&
        !check_elf_files(build, path, plan->is_cross ? list : NULL, error))
        return false;
    if (!plan->is_cross && !run_helper(build, plan->python, "wheel_needs.py",
                                       STRINGS(arena, path, list, plan->paths.base), error))
        return false;
    const char *found = file_read(arena, list, NULL);
    if (!found)
        return fail_errno(error, "cannot read %s", list);
    Strings names = text_split(arena, found, "\n");
    FOR_EACH (name, &names)
        strings_add_new(arena, packages, *name);
    return true;
}

static bool find_run_packages(Build *build, Strings *packages, Error *error)
{
    Arena *arena = build->arena;
    const Plan *plan = build->plan;
    Strings files = packaged_files(arena, plan->paths.package);
    /* A private system has the libraries of the default features, and a given wheel may have had others. */
    const WheelManifest *given = &plan->request.manifest;
    if (given->suite && text_equal(given->suite, plan->is_cross ? plan->cross.suite : plan->root_suite)) {
        *packages = given->run_packages;
        return check_elf_files(build, wheel_in(arena, plan->paths.package), NULL, error);
    }
    *packages = STRINGS(arena, plan->makes_wheel ? "python3-venv" : NULL);
    FOR_EACH (path, &files)
        if (!add_library_packages(build, *path, packages, error))
            return false;
    /* The main build has read its own wheel, in the system that has its libraries. */
    const char *text =
        base_wheel(build)
            ? file_read(arena,
                        arena_printf(arena, "%s/%s.json", plan->paths.out, path_base(base_wheel(build))),
                        NULL)
            : NULL;
    SCOPED_JSON *manifest = cJSON_Parse(text);
    Strings of_base = json_strings(arena, manifest, "run_packages");
    FOR_EACH (package, &of_base)
        strings_add_new(arena, packages, *package);
    FOR_EACH (package, &plan->settings.run_packages)
        if (plan->makes_wheel || !text_starts(*package, "python3-"))
            strings_add_new(arena, packages, *package);
    strings_sort(packages);
    return true;
}

static bool take_given_wheel(Build *build, Error *error)
{
    const Plan *plan = build->plan;
    const char *copy = path_join(build->arena, plan->paths.package, path_base(plan->request.given_wheel));
    return tree_empty(plan->paths.package, error) && file_copy(plan->request.given_wheel, copy, error) &&
           run_helper(build, plan->python, "wheel_check.py", STRINGS(build->arena, copy), error);
}

static bool run(Build *build, Error *error)
{
    const Plan *plan = build->plan;
    if (!plan->recipe->makes_wheel)
        return (!plan->is_cross ||
                check_elf_files(build, path_join(build->arena, plan->paths.build, "install_manifest.txt"),
                                NULL, error)) &&
               build_steps(build, plan->paths.out, &plan->verify, error);
    Strings packages;
    return (!plan->request.given_wheel || take_given_wheel(build, error)) &&
           find_run_packages(build, &packages, error) &&
           build_steps(build, build->temporary, &plan->verify_archives, error) &&
           (!plan->makes_wheel || try_wheel(build, &packages, error)) &&
           (plan->request.given_wheel || publish(build, &packages, error));
}

const Stage STAGE_VERIFY = {.name = "verify", .inputs = inputs, .run = run};
