/* What other units are built with. Its package directory has the files that it adds to a prefix. */
#include "build/product/checks.h"

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"

#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static Strings packed(const Build *build)
{
    return STRINGS(build->arena, build->unit->paths.package);
}

static void packed_inputs(const Build *build, Settings *inputs)
{
    Digest files = {"missing"};
    tree_fingerprint(build->unit->paths.package, NULL, &files, &(Error){0});
    settings_set(build->arena, inputs, "the installed files", arena_strdup(build->arena, files.hex));
}

static bool is_licence(const char *name)
{
    static const char *const starts[] = {"licence", "license", "copying", "copyright", "notice"};
    for (size_t i = 0; i < COUNT(starts); i++)
        if (strncasecmp(name, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

/* A wheel that it is linked into has to carry them, and the source does not go into the store. */
static bool add_licences(const Build *build, Error *error)
{
    Arena *arena = build->arena;
    const Layout *paths = &build->unit->paths;
    const char *folder =
        arena_printf(arena, "%s/" LICENCES_DIRECTORY "/%s", paths->package, build->unit->name);
    Strings names = {0};
    directory_list(arena, paths->source, &names);
    FOR_EACH (name, &names) {
        const char *path = path_join(arena, paths->source, *name);
        if (!is_licence(*name) || directory_exists(path) || !file_exists(path))
            continue;
        if (!directory_make(folder, error) || !file_copy(path, path_join(arena, folder, *name), error))
            return false;
    }
    return true;
}

static bool pack(Build *build, const Deliverable *product, Error *error)
{
    Strings names = {0};
    if (!library_install(build, &product->package, error))
        return false;
    directory_list(build->arena, build->unit->paths.package, &names);
    if (!names.count)
        return fail(error, STATUS_USAGE, "the library installs no file into %s; give it an install rule",
                    build->unit->paths.out);
    return add_licences(build, error);
}

static bool inspect(Build *build, Error *error)
{
    SCOPED_ARENA(scratch);
    const char *package = build->unit->paths.package;
    Strings names, files = {0};
    if (!tree_list(&scratch, package, NULL, &names, error))
        return false;
    /* A link may lead to one of this machine's tools. */
    FOR_EACH (name, &names) {
        const char *path = path_join(&scratch, package, *name);
        struct stat status;
        if (lstat(path, &status) == 0 && S_ISREG(status.st_mode))
            PUSH(&scratch, &files, path);
    }
    return check_installed_files(build, &files, error);
}

const Product LIBRARY_PRODUCT = {
    .packed_inputs = packed_inputs,
    .pack = pack,
    .packed = packed,
    .checked_inputs = tree_checked_inputs,
    .inspect = inspect,
    .check = tree_check,
    .published = packed,
};
