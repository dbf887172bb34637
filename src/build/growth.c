/* A private system gains the packages that a user's project turns out to need. This machine's own never does.
 */
#include "build/build.h"

#include "base/file.h"
#include "base/path.h"
#include "machine/distro/names.h"

#include <fcntl.h>
#include <regex.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#define PACKAGES_FACT "found packages"
#define TOOLS_FACT "found tools"
#define FILE_NAME "([A-Za-z0-9_][A-Za-z0-9_./+-]*)"
#define LIBRARIES "usr/lib/([^/]*-linux-[^/]*/)?"
#define HEADER "usr/include/([^/]*/)?@"
#define PC_FILE "(" LIBRARIES "|usr/share/)pkgconfig/@\\.pc"
#define PROGRAM "usr/bin/@"
#define CONFIG_PROGRAM "([A-Za-z0-9_.+-]+[-_]config)"
#define LIBRARY LIBRARIES "lib@\\.so"

enum { END_OF_LOG_BYTES = 8192 };

/* How tools say that a file is missing, and where a package would have it. An @ stands for its name. */
static const Setting COMPLAINTS[] = {
    {"fatal error: '?" FILE_NAME "('.? file not found|: No such file)", HEADER},
    {"Package '?" FILE_NAME "'?( was|, required by .*,)? not found", PC_FILE},
    {"No package '" FILE_NAME "' found", PC_FILE},
    {"ERROR: Dependency \"" FILE_NAME "\" not found", PC_FILE},
    {"required packages were not found:[[:space:]]*- " FILE_NAME, PC_FILE},
    {"unable to find library -l" FILE_NAME, LIBRARY},
    {"cannot find -l" FILE_NAME, LIBRARY},
    {"The system library `" FILE_NAME "` required by crate", PC_FILE},
    {CONFIG_PROGRAM "'?:?( executable| command)? not found", PROGRAM},
    {"No such file or directory: '" CONFIG_PROGRAM "'", PROGRAM},
    /* These are their packages' names. */
    {"(swig|bison|flex|m4|autoconf|automake|libtool)(' failed: No such file|: (command )?not found)", NULL},
};

/* Where the target's headers are; NULL if that is not armbuild's to change. */
static const Root *own_root(const Unit *unit)
{
    const Root *root = unit->target->sysroot.path ? &unit->target->sysroot : &unit->target->tools;
    return root->system ? root : NULL;
}

bool growth_add(Build *build, Strings packages, Strings tools)
{
    Arena *arena = build->arena;
    const Prerequisites *has = &build->unit->prerequisites;
    packages = own_root(build->unit) ? strings_without(arena, &packages, &has->asked) : (Strings){0};
    tools = build->unit->target->tools.system ? strings_without(arena, &tools, &has->in_root) : (Strings){0};
    if (!packages.count && !tools.count)
        return false;
    strings_merge(arena, &build->found.packages, packages);
    strings_merge(arena, &build->found.tools, tools);
    build->unit = unit_with_packages(arena, build->unit, packages, tools);
    build->toolchain = NULL;
    return true;
}

Strings growth_lacking(const Build *build, const Strings *packages)
{
    Arena *arena = build->arena;
    const Root *root = own_root(build->unit);
    const char *status =
        root ? file_read(arena, path_join(arena, root->path, "var/lib/dpkg/status"), NULL) : NULL;
    Strings lacking = {0};
    FOR_EACH (package, packages)
        if (status && !strstr(status, arena_printf(arena, "Package: %s\n", *package)))
            PUSH(arena, &lacking, *package);
    return lacking;
}

void growth_recall(Build *build)
{
    growth_add(build, workdir_fact_words(build->arena, &build->workdir, PACKAGES_FACT),
               workdir_fact_words(build->arena, &build->workdir, TOOLS_FACT));
}

bool growth_remember(Build *build, Error *error)
{
    Arena *arena = build->arena;
    if (!build->found.packages.count && !build->found.tools.count)
        return true;
    return workdir_set_fact(&build->workdir, PACKAGES_FACT, strings_join(arena, &build->found.packages, " "),
                            error) &&
           workdir_set_fact(&build->workdir, TOOLS_FACT, strings_join(arena, &build->found.tools, " "),
                            error);
}

/* NULL if no package has it, or the index cannot be had. */
static const char *package_with(Build *build, const char *pattern, const char *name)
{
    Arena *arena = build->arena;
    const Layout *paths = &build->unit->paths;
    const Root *root = own_root(build->unit);
    const char *answer = path_join(arena, build->temporary, "found-package");
    Error error;
    const char *keyrings = root ? build_keyrings(build, root->system, &error) : NULL;
    if (!keyrings)
        return NULL;
    name = text_replace(arena, text_replace(arena, name, ".", "\\."), "+", "\\+");
    Strings argv = STRINGS(arena, "sh", path_join(arena, paths->shared, "find-package.sh"), answer,
                           path_join(arena, paths->cache, ROOT_PACKAGES), root->path, keyrings,
                           text_replace(arena, pattern, "@", name));
    const SystemSuite *suite = system_suite(root->system, root->suite);
    if (suite && suite > root->system->suites.items && suite[-1].tools.count) /* the release before it */
        PUSH(arena, &argv, suite[-1].name);
    if (!build_step_on_host(build, "the index of files", build->temporary, argv, &error)) {
        tell_text(&build->listener, EVENT_WARNING, "%s", error.message);
        return NULL;
    }
    Strings lines = file_read_lines(arena, answer);
    return lines.count && package_name_is_plain(lines.items[0]) ? lines.items[0] : NULL;
}

const char *growth_package_of_library(Build *build, const char *name)
{
    return package_with(build, "(" LIBRARIES "|usr/share/)pkgconfig/(lib)?@\\.pc|" LIBRARY, name);
}

/* NULL unless it names one that has not been added yet. */
static const char *new_package_for(Build *build, const Setting *form, const char *complaint)
{
    regex_t expression;
    regmatch_t found[2];
    if (regcomp(&expression, form->name, REG_EXTENDED) != 0)
        return NULL;
    bool matches = regexec(&expression, complaint, COUNT(found), found, 0) == 0;
    regfree(&expression);
    if (!matches)
        return NULL;
    const char *name =
        arena_copy(build->arena, complaint + found[1].rm_so, (size_t)(found[1].rm_eo - found[1].rm_so));
    const char *package = form->value ? package_with(build, form->value, name) : name;
    return package && !strings_contain(&build->unit->prerequisites.asked, package) ? package : NULL;
}

static const char *end_of_log(const Build *build)
{
    char *text = arena_alloc(build->arena, END_OF_LOG_BYTES + 1);
    SCOPED_FD log = open(build->log_path, O_RDONLY | O_CLOEXEC);
    return pread(log, text, END_OF_LOG_BYTES, MAX(0, file_size(build->log_path) - END_OF_LOG_BYTES)) > 0
               ? text
               : "";
}

/* A build tool often puts its own words first, so the log is read too. */
const char *growth_package_for(Build *build, const char *complaint)
{
    const char *package = NULL;
    for (const char *const *text = WORDS(complaint, end_of_log(build)); *text; text++)
        for (const Setting *form = COMPLAINTS; !package && form < COMPLAINTS + COUNT(COMPLAINTS); form++)
            package = new_package_for(build, form, *text);
    return package;
}
