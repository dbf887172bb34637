/*
 * Each unit has a prefix of its own, with copies of just the libraries that it needs. In a library's package
 * directory, a mark stands for the path of whichever work directory the files are copied to.
 */
#include "build/build.h"

#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "base/tree.h"
#include "build/records/digests.h"

#include <string.h>
#include <sys/stat.h>

#define WORKDIR_MARK "@ARMBUILD_WORKDIR@/"
/* In its work directory, if one of its programs holds that path. */
#define BOUND_NAME "bound"

static const char *prefix_of(Arena *arena, const Unit *unit)
{
    return path_join(arena, unit->paths.work, LIBRARIES_DIRECTORY);
}

/* By their names in the prefix, parents first. Of two with one name, the later library's counts. */
static Settings needed_files(Arena *arena, const Unit *unit, Map *by_name)
{
    Units libraries = unit_libraries(arena, unit);
    Settings files = {0};
    FOR_EACH (library, &libraries) {
        Strings names = {0};
        tree_list(arena, (*library)->paths.package, NULL, &names, &(Error){0});
        FOR_EACH (name, &names) {
            if (!map_get(by_name, *name))
                PUSH(arena, &files, (Setting){.name = *name});
            map_put(arena, by_name, *name, (void *)path_join(arena, (*library)->paths.package, *name));
        }
    }
    FOR_EACH (file, &files)
        file->value = map_get(by_name, file->name);
    return files;
}

static bool is_binary(const char *path)
{
    return file_contains(path, "", 1);
}

/* A file that comes out as it was keeps its time, so that nothing that uses it is compiled again. */
static bool copy_replacing(const char *from, const char *to, const char *old, const char *with, Error *error)
{
    SCOPED_ARENA(scratch);
    TreeEntry entry;
    const char *text = NULL;
    if (!tree_entry(&scratch, from, &entry, error) || !directory_make(path_parent(&scratch, to), error))
        return false;
    if (S_ISLNK(entry.mode))
        entry.content = text_replace(&scratch, entry.content, old, with);
    if (S_ISREG(entry.mode) && !is_binary(from) && file_contains(from, old, strlen(old))) {
        text = file_read(&scratch, from, NULL);
        if (!text)
            return fail_errno(error, "cannot read %s", from);
        text = text_replace(&scratch, text, old, with);
        entry.content = arena_strdup(&scratch, digest_text(text).hex);
    }
    if (!tree_entry_is_at(&entry, to) && !(text ? tree_remove(to, error) && file_write(to, text, error)
                                                : tree_entry_copy(&entry, from, to, error)))
        return false;
    return tree_entry_set_mode(&entry, to, error);
}

bool libraries_lay(const Build *build, Error *error)
{
    SCOPED_ARENA(scratch);
    const Unit *unit = build->unit;
    const char *prefix = prefix_of(&scratch, unit), *work = arena_printf(&scratch, "%s/", unit->paths.work);
    Map by_name = {0};
    Settings files = needed_files(&scratch, unit, &by_name);
    Strings there;
    if (!directory_make(prefix, error) || !tree_list(&scratch, prefix, NULL, &there, error))
        return false;
    FOR_EACH (name, &there)
        if (!map_get(&by_name, *name) && !tree_remove(path_join(&scratch, prefix, *name), error))
            return false;
    FOR_EACH (file, &files)
        if (!copy_replacing(file->value, path_join(&scratch, prefix, file->name), WORKDIR_MARK, work, error))
            return false;
    return directory_make(unit->paths.libraries, error);
}

Digest libraries_digest(const Build *build)
{
    SCOPED_ARENA(scratch);
    Settings files = needed_files(&scratch, build->unit, &(Map){0});
    const char *prefix = prefix_of(&scratch, build->unit);
    Strings parts = {0};
    FOR_EACH (file, &files)
        strings_extend(&scratch, &parts,
                       STRINGS(&scratch, file->name, digests_describe(&scratch, file->value),
                               digests_describe(&scratch, path_join(&scratch, prefix, file->name))));
    return digest_strings(parts);
}

/* Of a program, the path cannot be changed. In an object it is only the name of a header. */
static bool is_bound(Arena *arena, const Unit *unit, const char *path)
{
    const char *prefix = prefix_of(arena, unit),
               *loader = path_join(arena, unit->paths.cross, "root/" MOVED_LOADER);
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode) || !(status.st_mode & S_IXUSR) ||
        !is_binary(path))
        return false;
    return file_contains(path, prefix, strlen(prefix)) || file_contains(path, loader, strlen(loader));
}

bool library_install(Build *build, const Steps *steps, Error *error)
{
    SCOPED_ARENA(scratch);
    const Unit *unit = build->unit;
    const char *prefix = prefix_of(&scratch, unit), *work = arena_printf(&scratch, "%s/", unit->paths.work);
    const char *bound = work_path(build, BOUND_NAME);
    Strings names;
    Map before = {0};
    if (!tree_remove(bound, error) || !libraries_lay(build, error) ||
        !tree_list(&scratch, prefix, NULL, &names, error))
        return false;
    FOR_EACH (name, &names)
        map_put(&scratch, &before, *name,
                (void *)digests_describe(&scratch, path_join(&scratch, prefix, *name)));
    if (!build_steps(build, unit->paths.source, steps, error) ||
        !tree_list(&scratch, prefix, NULL, &names, error))
        return false;
    FOR_EACH (name, &names) {
        const char *path = path_join(&scratch, prefix, *name);
        if (text_equal(map_get(&before, *name), digests_describe(&scratch, path)))
            continue;
        if (!copy_replacing(path, path_join(&scratch, unit->paths.package, *name), work, WORKDIR_MARK, error))
            return false;
        if (is_bound(&scratch, unit, path) && !file_write(bound, *name, error))
            return false;
    }
    return true;
}

bool library_is_bound(const Unit *unit)
{
    SCOPED_ARENA(scratch);
    return file_exists(path_join(&scratch, unit->paths.work, BOUND_NAME));
}

void libraries_show_bound(Build *build)
{
    Units libraries = unit_libraries(build->arena, build->unit);
    FOR_EACH (library, &libraries)
        if (library_is_bound(*library))
            PUSH(build->arena, &build->sandbox.read_only, (*library)->paths.libraries);
}
