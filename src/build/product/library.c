/* What other units are built with. Its package directory has the files that it adds to a prefix. */
#include "build/product/checks.h"

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"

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

static bool pack(Build *build, const Deliverable *product, Error *error)
{
    Strings names = {0};
    if (!library_install(build, &product->package, error))
        return false;
    directory_list(build->arena, build->unit->paths.package, &names);
    return names.count ||
           fail(error, STATUS_USAGE, "the library installs no file into %s; give it an install rule",
                build->unit->paths.out);
}

static bool inspect(Build *build, Error *error)
{
    SCOPED_ARENA(scratch);
    const char *package = build->unit->paths.package;
    Strings files;
    if (!tree_list(&scratch, package, NULL, &files, error))
        return false;
    FOR_EACH (file, &files)
        *file = path_join(&scratch, package, *file);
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
