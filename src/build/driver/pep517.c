/*
 * A Python project's own back end: setuptools, meson-python, scikit-build-core or any other. The scripts that
 * call it run on the target's Python, so a cross build's headers, tags and markers are right by themselves.
 */
#include "build/driver/driver.h"

#include "base/file.h"
#include "base/json.h"
#include "base/path.h"
#include "base/tree.h"
#include "build/source/surroundings.h"
#include "machine/distro/names.h"
#include "machine/probe/software.h"

#include <unistd.h>

/* In the build directory. The recipe's package steps find the wheel in the first. */
#define WHEELS "dist"
#define TREE "tree"
#define OBJECTS "objects"

/* A recipe's word that a wheel will do though a part of it failed, and the feature that sets it. */
#define PARTIAL_VARIABLE "ARMBUILD_PARTIAL"
#define PARTIAL_FEATURE "partial"

enum { LONGEST_PARTS = 300 };

/* What pep517_call.py and wheel_dependencies.py found. */
typedef struct {
    Strings requirements; /* as pip takes them */
    Strings asked;        /* that pip is still to find, for the build of an application's package */
    Strings packages;     /* of the system, for those that it has */
    Strings unpackaged;   /* the others */
    Strings optional;     /* -dev packages that the project is known to use, if they are there */
    Strings tools;        /* packages of programs that its build runs */
    Strings libraries;    /* that its [external] table names */
    Strings warnings;
    bool uses_pip; /* the Python is not the system's */
} Needs;

static void plan_needs(Arena *arena, Additions *settings)
{
    strings_add_new(arena, &settings->build_packages, PYTHON_HEADERS_PACKAGE);
    strings_add_new(arena, &settings->python_modules, "packaging");
}

/* No config setting for this is common to the back ends, so pep517_call.py tells each. */
static void plan_search(Arena *arena, Additions *settings, const char *prefix, bool is_beside_a_sysroot)
{
    (void)is_beside_a_sysroot;
    settings_set(arena, &settings->environment, "ARMBUILD_LIBRARIES", prefix);
}

static const char *build_path(const Build *build, const char *name)
{
    return path_join(build->arena, build->unit->paths.build, name);
}

/* See posing.py. It needs a Python of the board's very release, and to know all the modules of the build. */
static bool may_pose(const Build *build)
{
    const Unit *unit = build->unit;
    return unit->package && unit->package->is_isolated && unit->target->tools.system &&
           unit->target->sysroot.system && !build->takes_no_shortcut;
}

static bool has_taken_a_shortcut(const Build *build)
{
    return may_pose(build) && file_exists(path_join(build->arena, build->temporary, "posed"));
}

static Strings back_end_command(const Build *build, const char *hook, const char *report)
{
    Arena *arena = build->arena;
    const Unit *unit = build->unit;
    const char *version = unit->source.version ? unit->source.version : unit->given.version;
    /* An installed base is on Python's path already. */
    const char *modules = unit->base.unit ? path_parent(arena, unit->paths.base) : "";
    Strings argv = python_command(arena, may_pose(build) ? unit->paths.native_python : unit->paths.python,
                                  unit->paths.python_package, "pep517_call");
    strings_extend(arena, &argv,
                   STRINGS(arena, hook, report, build_path(build, WHEELS), build->log_path,
                           build_path(build, OBJECTS), unit->paths.native_python, version ? version : "",
                           modules));
    strings_extend(arena, &argv, settings_words(arena, &unit->settings.variables, ""));
    return argv;
}

/*
 * Always a fresh one, at the same path. setuptools would overlook a changed header, pack a module that has
 * been deleted, and trust an object that a power cut tore. ccache has what was compiled before.
 */
static const char *copy_project(const Build *build, Error *error)
{
    SCOPED_ARENA(scratch);
    const char *source = build->unit->paths.source, *inner = build->unit->recipe->cmake_directory;
    Strings names;
    if (!tree_empty(build_path(build, TREE), error) || !tree_empty(build_path(build, OBJECTS), error))
        return NULL;
    const char *copy = surroundings_link(build, build_path(build, TREE), error);
    if (!copy || !tree_list(&scratch, source, NULL, &names, error))
        return NULL;
    /* A setup.py goes by the times to see whether Cython's output is up to date. */
    if (!tree_sync(source, copy, &names, error) || !tree_copy_times(source, copy, &names, error))
        return NULL;
    return inner ? path_join(build->arena, copy, inner) : copy;
}

static bool call_back_end(Build *build, const char *hook, const char *report, GovernorResult *result,
                          Error *error)
{
    const char *project = copy_project(build, error);
    if (!project || !tree_remove(report, error))
        return false;
    Sandbox sandbox = build->sandbox;
    Strings environment = build->environment;
    surroundings_let_in(build);
    bool has_worked = build_shimmed(build, "the project's build", project,
                                    back_end_command(build, hook, report), result, error);
    build->sandbox = sandbox;
    build->environment = environment;
    return has_worked;
}

static bool read_needs(const Build *build, const char *path, Needs *needs, Error *error)
{
    Arena *arena = build->arena;
    SCOPED_JSON *json = cJSON_Parse(file_read(arena, path, NULL));
    if (!json)
        return fail(error, STATUS_FAILED,
                    "the project ended Python before its requirements were known; see %s", build->log_path);
    *needs = (Needs){
        .requirements = json_strings(arena, json, "requirements"),
        .asked = json_strings(arena, json, "asked"),
        .packages = json_strings(arena, json, "packages"),
        .unpackaged = json_strings(arena, json, "unpackaged"),
        .optional = json_strings(arena, json, "optional"),
        .tools = json_strings(arena, json, "tools"),
        .libraries = json_strings(arena, json, "libraries"),
        .warnings = json_strings(arena, json, "warnings"),
        .uses_pip = cJSON_IsTrue(cJSON_GetObjectItem(json, "uses_pip")),
    };
    /* They end up in a line that the user is told to run as root. */
    Strings names = {0};
    strings_extend(arena, &names, needs->packages);
    strings_extend(arena, &names, needs->optional);
    strings_extend(arena, &names, needs->tools);
    FOR_EACH (package, &names)
        if (!package_name_is_plain(*package))
            return fail(error, STATUS_FAILED, "the project asks for '%s', which is no package's name",
                        text_printable(arena, *package, 100));
    FOR_EACH (warning, &needs->warnings)
        tell_text(&build->listener, EVENT_WARNING, "%s", *warning);
    return true;
}

static const char *system_install_line(const Build *build, const Needs *needs)
{
    const char *line = packages_install_line(build->arena, build->unit->target->system,
                                             &build->run->plan->facts->package_names, &needs->packages);
    return arena_printf(build->arena, "%s%s", geteuid() ? "sudo " : "", line);
}

static const char *way_to_install(const Build *build, const Needs *needs)
{
    Arena *arena = build->arena;
    const Target *target = build->unit->target;
    if (needs->unpackaged.count)
        return arena_printf(arena,
                            "%s has no package of %s. Have pip install it in a venv, on the machine that the "
                            "wheel is for, and build there with that venv's --python",
                            target->system->description, strings_join(arena, &needs->unpackaged, ", "));
    if (target->sysroot.path && !target->sysroot.system)
        return arena_printf(arena, "run this on the board, and copy it to %s again:\n    %s", target->name,
                            system_install_line(build, needs));
    if (!target_is_host(target))
        return "this system's packages do not give it; build on the board, with a venv's --python";
    Strings pip = STRINGS(arena, target->python, "-m", "pip", "install");
    strings_extend(arena, &pip, needs->requirements);
    return arena_printf(arena, "install that with\n    %s",
                        needs->uses_pip ? shell_join(arena, &pip) : system_install_line(build, needs));
}

static void configure_inputs(const Build *build, Settings *inputs)
{
    Strings command = back_end_command(build, "", "");
    settings_set(build->arena, inputs, "the Python or the config settings",
                 shell_join(build->arena, &command));
    settings_set(build->arena, inputs, "armbuild itself", build->run->python_package.hex);
    input_presence(build, inputs, "the build directory", build_path(build, WHEELS));
}

static bool grow(Build *build, const Needs *missing)
{
    Strings packages = {0};
    if (!missing->unpackaged.count)
        strings_merge(build->arena, &packages, missing->packages);
    if (source_is_users(&build->unit->source)) {
        strings_merge(build->arena, &packages, missing->optional);
        FOR_EACH (library, &missing->libraries)
            strings_merge(build->arena, &packages,
                          STRINGS(build->arena, growth_package_of_library(build, *library)));
    }
    return growth_add(build, packages, missing->tools);
}

/* For learned.py. */
static bool ask_for_modules(Build *build, const Strings *asked, Error *error)
{
    Arena *arena = build->arena;
    if (!file_write(path_join(arena, build->temporary, "asked-for"), strings_join(arena, asked, "\n"), error))
        return false;
    build->lacks_modules = true;
    return fail(error, STATUS_UNABLE, "the project's build needs %s, which pip does not give it",
                strings_join(arena, asked, ", "));
}

static bool configure(Build *build, Error *error)
{
    const char *report = path_join(build->arena, build->temporary, "requirements.json");
    Needs missing;
    GovernorResult result;
    if (!call_back_end(build, "requirements", report, &result, error)) {
        if (error->status == STATUS_FAILED && read_needs(build, report, &missing, &(Error){0}))
            grow(build, &missing);
        return false;
    }
    if (!read_needs(build, report, &missing, error))
        return false;
    if (missing.asked.count)
        return ask_for_modules(build, &missing.asked, error);
    if (grow(build, &missing))
        return fail(error, STATUS_UNABLE, "the project's build needs further packages");
    if (missing.requirements.count)
        return fail(error, STATUS_UNABLE, "the project's build needs %s; %s",
                    strings_join(build->arena, &missing.requirements, ", "), way_to_install(build, &missing));
    return directory_make(build_path(build, WHEELS), error);
}

static bool refuse_partial_wheel(const Build *build, const char *parts, off_t log_offset, Error *error)
{
    Arena *arena = build->arena;
    const Unit *unit = build->unit;
    error_set(error, STATUS_FAILED, "the project could not build %s, and made its wheel without", parts);
    explain_failure(build, build->log_path, log_offset, error);
    const char *other = "set " PARTIAL_VARIABLE " in the recipe's environment";
    FOR_EACH (feature, &unit->recipe->features)
        if (text_equal(feature->name, PARTIAL_FEATURE))
            other = "give --enable " PARTIAL_FEATURE;
    return fail(error, error->status, "%s\nTo do without %s, %s", arena_strdup(arena, error->message), parts,
                other);
}

/* What pep517_call.py has seen of the wheel. */
static bool read_outcome(Build *build, const char *path, Error *error)
{
    Arena *arena = build->arena;
    SCOPED_JSON *json = cJSON_Parse(file_read(arena, path, NULL));
    const char *content = json_text(json, "content");
    if (!content)
        return fail(error, STATUS_FAILED, "the project's back end left no wheel; see %s", build->log_path);
    Strings left_out = json_strings(arena, json, "left_out");
    const char *parts = text_printable(arena, strings_join(arena, &left_out, ", "), LONGEST_PARTS);
    if (left_out.count && !settings_get(&build->unit->settings.environment, PARTIAL_VARIABLE))
        return refuse_partial_wheel(build, parts, (off_t)json_number(json, "log_offset"), error);
    if (left_out.count)
        tell_text(&build->listener, EVENT_WARNING, "the wheel lacks %s, which could not be built; see %s",
                  parts, build->log_path);
    /* With the same content the later stages stand, unless auditwheel adds libraries that nobody tracks. */
    if (!build->run->plan->request.manylinux)
        build->compiled = arena_strdup(arena, content);
    return true;
}

static bool compile(Build *build, GovernorResult *result, Error *error)
{
    Arena *arena = build->arena;
    const char *wheels = build_path(build, WHEELS),
               *report = path_join(arena, build->temporary, "wheel.json");
    /* A requirement may have gone, or be another version by now. */
    if (!build->has_configured && !surroundings_are_known(build) && !configure(build, error))
        return false;
    if (!build->unit->uses_ccache)
        tell_text(&build->listener, EVENT_NOTE,
                  "without ccache, this compile starts from its beginning each time; install ccache to have "
                  "it carry on");
    Strings kept_out = surroundings_kept_out(build);
    if (kept_out.count)
        tell_text(&build->listener, EVENT_WARNING,
                  "the build is for another system, and does not get what is set for this one: %s",
                  strings_join(arena, &kept_out, ", "));
    if (!tree_empty(wheels, error) || !call_back_end(build, "wheel", report, result, error))
        return false;
    return read_outcome(build, report, error) && file_system_sync(wheels, error);
}

static bool reads_unknown_inputs(const Build *build)
{
    return !surroundings_are_known(build);
}

static const char *compiler_used(const Build *build)
{
    const Compiler *family = compiler_that_printed(build->toolchain);
    const char *version = version_in(build->arena, build->toolchain);
    return family && version ? arena_printf(build->arena, "%s %s", family->cmake_id, version) : "unknown";
}

static bool find_dependencies(Build *build, Error *error)
{
    Arena *arena = build->arena;
    const Unit *unit = build->unit;
    const char *report = path_join(arena, build->temporary, "dependencies.json");
    Strings argv =
        python_command(arena, unit->paths.python, unit->paths.python_package, "wheel_dependencies");
    strings_extend(arena, &argv,
                   STRINGS(arena, wheel_in(arena, unit->paths.package), report, unit->paths.out,
                           unit->recipe->builds_on.module));
    Needs needs;
    if (!build_step(build, "dependencies", build->temporary, argv, error))
        return false;
    if (!read_needs(build, report, &needs, error))
        return false;
    build->dependencies = needs.requirements;
    /* Elsewhere nothing knows the packages for certain, and pip brings them all. */
    if (unit->target->bare.system)
        strings_merge(arena, &build->run_packages, needs.packages);
    return true;
}

const Driver DRIVER_PEP517 = {
    .system =
        {
            .name = "pep517",
            .title = "a Python project's back end",
            .project_files = (const char *const[]){"pyproject.toml", "setup.py", NULL},
            .programs = (const char *const[]){NULL},
            .flag_variables = "",
            .list_separator = "\n",
            .builds_in_a_copy = true,
            .plan_needs = plan_needs,
            .plan_search = plan_search,
        },
    .scratch = TREE,
    .configure_inputs = configure_inputs,
    .configure = configure,
    .compile = compile,
    .reads_unknown_inputs = reads_unknown_inputs,
    .has_taken_a_shortcut = has_taken_a_shortcut,
    .compiler_used = compiler_used,
    .find_dependencies = find_dependencies,
};
