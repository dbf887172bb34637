#include "base/tree.h"

#include "base/file.h"
#include "base/path.h"
#include "base/stop.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

static bool list_below(Arena *arena, const char *root, const char *directory, const Strings *skipped,
                       Strings *names, Error *error)
{
    SCOPED_ARENA(scratch);
    Strings children;
    if (!directory_list(&scratch, path_join(&scratch, root, directory), &children))
        return fail_errno(error, "cannot read %s/%s", root, directory);
    FOR_EACH (child, &children) {
        const char *name = arena_printf(arena, "%s%s%s", directory, *directory ? "/" : "", *child);
        struct stat status;
        if (skipped && strings_contain(skipped, name))
            continue;
        if (lstat(path_join(&scratch, root, name), &status) != 0)
            return fail_errno(error, "cannot read %s/%s", root, name);
        if (S_ISREG(status.st_mode) || S_ISLNK(status.st_mode) || S_ISDIR(status.st_mode))
            PUSH(arena, names, name);
        if (S_ISDIR(status.st_mode) && !list_below(arena, root, name, skipped, names, error))
            return false;
    }
    return true;
}

bool tree_list(Arena *arena, const char *root, const Strings *skipped, Strings *names, Error *error)
{
    *names = (Strings){0};
    return list_below(arena, root, "", skipped, names, error);
}

Strings tree_names_of(Arena *arena, const char *root, const Strings *paths)
{
    Strings names = {0};
    FOR_EACH (path, paths)
        if (path_below(*path, root))
            PUSH(arena, &names, path_below(*path, root));
    return names;
}

bool tree_entry(Arena *arena, const char *path, TreeEntry *entry, Error *error)
{
    struct stat status;
    char target[PATH_MAX] = "";
    Digest content = {""};
    if (lstat(path, &status) != 0 || (S_ISLNK(status.st_mode) && readlink(path, target, PATH_MAX - 1) < 0))
        return fail_errno(error, "cannot read %s", path);
    if (S_ISREG(status.st_mode) && !digest_file(path, &content, error))
        return false;
    *entry = (TreeEntry){
        .mode = status.st_mode & (S_IFMT | ACCESSPERMS),
        .content = arena_strdup(arena, S_ISLNK(status.st_mode) ? target : content.hex),
        .mtime_ns = (int64_t)status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec,
    };
    return true;
}

const char *tree_entry_text(Arena *arena, const TreeEntry *entry)
{
    return arena_printf(arena, "%o %s", (unsigned)entry->mode, entry->content);
}

bool tree_entry_is_at(const TreeEntry *entry, const char *path)
{
    SCOPED_ARENA(scratch);
    TreeEntry there;
    Error absent;
    if (!tree_entry(&scratch, path, &there, &absent))
        return false;
    return (there.mode & S_IFMT) == (entry->mode & S_IFMT) && text_equal(there.content, entry->content);
}

bool tree_entry_copy(const TreeEntry *entry, const char *from, const char *to, Error *error)
{
    if (!tree_remove(to, error))
        return false;
    if (S_ISDIR(entry->mode))
        return directory_make(to, error);
    if (!S_ISLNK(entry->mode))
        return file_copy(from, to, error);
    if (symlink(entry->content, to) != 0)
        return fail_errno(error, "cannot make the link %s", to);
    return true;
}

bool tree_entry_set_mode(const TreeEntry *entry, const char *path, Error *error)
{
    mode_t mode = (entry->mode & ACCESSPERMS) | (S_ISDIR(entry->mode) ? S_IRWXU : 0);
    if (!S_ISLNK(entry->mode) && chmod(path, mode) != 0)
        return fail_errno(error, "cannot set the permissions of %s", path);
    return true;
}

bool tree_digest(const char *root, const Strings *names, Digest *digest, Error *error)
{
    *digest = digest_text("");
    FOR_EACH (name, names) {
        SCOPED_ARENA(scratch);
        TreeEntry entry;
        if (!tree_entry(&scratch, path_join(&scratch, root, *name), &entry, error) || !stop_check(error))
            return false;
        *digest = digest_strings(STRINGS(&scratch, digest->hex, *name, tree_entry_text(&scratch, &entry)));
    }
    return true;
}

bool tree_fingerprint(const char *root, const char *ignored_ending, Digest *digest, Error *error)
{
    SCOPED_ARENA(scratch);
    Strings names, parts = {0};
    if (!tree_list(&scratch, root, NULL, &names, error))
        return false;
    FOR_EACH (name, &names) {
        TreeEntry entry;
        if (ignored_ending && text_ends(*name, ignored_ending))
            continue;
        if (!tree_entry(&scratch, path_join(&scratch, root, *name), &entry, error))
            return false;
        entry.mode &= S_IFMT | S_IXUSR;
        if (!S_ISDIR(entry.mode))
            strings_extend(&scratch, &parts, STRINGS(&scratch, *name, tree_entry_text(&scratch, &entry)));
    }
    *digest = digest_strings(parts);
    return true;
}

static bool sync_entry(Arena *arena, const char *from, const char *to, Error *error)
{
    struct stat status;
    TreeEntry entry;
    /* With no copy to compare it with, a file need not be hashed. */
    if (lstat(to, &status) != 0 && lstat(from, &status) == 0 && S_ISREG(status.st_mode))
        entry = (TreeEntry){.mode = status.st_mode, .content = ""};
    else if (!tree_entry(arena, from, &entry, error))
        return false;
    if (!tree_entry_is_at(&entry, to) && !tree_entry_copy(&entry, from, to, error))
        return false;
    entry.mode |= S_IRUSR | S_IWUSR;
    return tree_entry_set_mode(&entry, to, error);
}

bool tree_copy_times(const char *from, const char *to, const Strings *names, Error *error)
{
    FOR_EACH (name, names) {
        SCOPED_ARENA(scratch);
        struct stat status;
        const char *copy = path_join(&scratch, to, *name);
        if (lstat(path_join(&scratch, from, *name), &status) != 0 ||
            utimensat(AT_FDCWD, copy, (struct timespec[]){status.st_atim, status.st_mtim},
                      AT_SYMLINK_NOFOLLOW) != 0)
            return fail_errno(error, "cannot set the time of %s", copy);
    }
    return true;
}

bool tree_sync(const char *from, const char *to, const Strings *names, Error *error)
{
    if (!directory_make(to, error))
        return false;
    FOR_EACH (name, names) {
        SCOPED_ARENA(scratch);
        if (!stop_check(error) ||
            !sync_entry(&scratch, path_join(&scratch, from, *name), path_join(&scratch, to, *name), error))
            return false;
    }
    return true;
}

bool tree_copy(const char *from, const char *to, Error *error)
{
    SCOPED_ARENA(scratch);
    Strings names;
    if (!tree_list(&scratch, from, NULL, &names, error))
        return false;
    return tree_sync(from, to, &names, error);
}

bool tree_link_children(const char *from, const char *seen_as, const char *to, const Strings *skipped,
                        Error *error)
{
    SCOPED_ARENA(scratch);
    Strings names = {0};
    directory_list(&scratch, from, &names);
    FOR_EACH (name, &names) {
        const char *link = path_join(&scratch, to, *name);
        if (!strings_contain(skipped, *name) && symlink(path_join(&scratch, seen_as, *name), link) != 0)
            return fail_errno(error, "cannot make the link %s", link);
    }
    return true;
}

bool tree_remove(const char *path, Error *error)
{
    if (unlink(path) == 0 || errno == ENOENT)
        return true;
    SCOPED_ARENA(scratch);
    Strings children;
    if (errno != EISDIR || !directory_list(&scratch, path, &children))
        return fail_errno(error, "cannot remove %s", path);
    FOR_EACH (child, &children)
        if (!tree_remove(path_join(&scratch, path, *child), error))
            return false;
    return rmdir(path) == 0 || fail_errno(error, "cannot remove %s", path);
}

bool tree_empty(const char *path, Error *error)
{
    return tree_remove(path, error) && directory_make(path, error);
}
