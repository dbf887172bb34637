/* Setting up a private root. */
#include "build/build.h"

#include "base/file.h"
#include "base/path.h"

/* Copies, because apt cannot take a path with a space or a comma. */
const char *build_keyrings(const Build *build, const System *system, Error *error)
{
    Arena *arena = build->arena;
    Strings copies = {0};
    FOR_EACH (keyring, &system->archive.keyrings) {
        if (!file_exists(*keyring))
            continue;
        const char *copy = arena_printf(arena, "%s/keyring-%zu.%s", build->temporary, copies.count,
                                        text_ends(*keyring, ".asc") ? "asc" : "gpg");
        if (!file_copy(*keyring, copy, error))
            return NULL;
        PUSH(arena, &copies, copy);
    }
    return strings_join(arena, &copies, ",");
}

bool build_ensure_root(Build *build, const Root *root, Error *error)
{
    Arena *arena = build->arena;
    if (!root->system || !root_is_missing(root))
        return true;
    if (!directory_make(path_parent(arena, root->path), error))
        return false;
    const char *keyrings = build_keyrings(build, root->system, error);
    if (!keyrings)
        return false;
    const char *name = arena_printf(arena, "%s %s", root->system->description, root->suite);
    tell_detail(&build->listener, "setting up a %s %s in %s", root->port ? "sysroot of" : "private", name,
                root->path);
    Strings argv = root_unpack_command(arena, build->unit->paths.shared, root, keyrings);
    if (build_step_on_host(build, ROOT_BOOTSTRAP_PROGRAM, build->temporary, argv, error))
        return true;
    if (error->status != STATUS_FAILED)
        return false;
    error->status = STATUS_UNABLE;
    return fail_in(error, "%s could not be set up", name);
}
