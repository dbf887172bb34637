#include "fetch/unpack.h"

#include "base/file.h"
#include "base/path.h"
#include "base/stop.h"
#include "base/tree.h"
#include "base/units.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK_BYTES = 64 * 1024, LONGEST_QUOTE = 300 };

typedef struct {
    const char *path, *directory;
    struct archive *reader, *writer;
    Error *error;
} Unpacking;

static struct archive *new_reader(void)
{
    struct archive *reader = archive_read_new();
    archive_read_support_filter_all(reader);
    archive_read_support_format_tar(reader);
    archive_read_support_format_zip(reader);
    return reader;
}

bool is_archive(const char *path)
{
    struct archive *reader = new_reader();
    struct archive_entry *entry;
    bool readable = archive_read_open_filename(reader, path, BLOCK_BYTES) == ARCHIVE_OK;
    int status = readable ? archive_read_next_header(reader, &entry) : ARCHIVE_FATAL;
    archive_read_free(reader);
    return status == ARCHIVE_OK || status == ARCHIVE_WARN;
}

static bool report(const Unpacking *unpacking, struct archive *culprit)
{
    SCOPED_ARENA(scratch);
    const char *cause = archive_error_string(culprit);
    errno = archive_errno(culprit);
    if (culprit == unpacking->writer && (errno == ENOSPC || errno == EDQUOT))
        return fail_errno(unpacking->error, "cannot unpack %s", unpacking->path);
    return fail(unpacking->error, STATUS_FAILED, "%s %s: %s", unpacking->path,
                culprit == unpacking->reader ? "is damaged" : "is refused",
                text_printable(&scratch, cause ? cause : "it ends too early", LONGEST_QUOTE));
}

static bool refuse(const char *path, const char *name, const char *why, Error *error)
{
    SCOPED_ARENA(scratch);
    return fail(error, STATUS_FAILED, "%s is refused: its entry '%s' %s", path,
                text_printable(&scratch, name, LONGEST_QUOTE), why);
}

static bool leaves_the_tree(Arena *arena, const char *name)
{
    Strings parts = text_split(arena, name, "/");
    return *name == '/' || strings_contain(&parts, "..");
}

static bool copy_content(const Unpacking *unpacking)
{
    const void *bytes;
    size_t length;
    la_int64_t offset;
    int status;
    while ((status = archive_read_data_block(unpacking->reader, &bytes, &length, &offset)) == ARCHIVE_OK) {
        if (archive_write_data_block(unpacking->writer, bytes, length, offset) < 0)
            return report(unpacking, unpacking->writer);
        if (!stop_check(unpacking->error))
            return false;
    }
    return status == ARCHIVE_EOF || report(unpacking, unpacking->reader);
}

static bool unpack_entry(const Unpacking *unpacking, struct archive_entry *entry)
{
    SCOPED_ARENA(scratch);
    const char *name = archive_entry_pathname(entry), *twin = archive_entry_hardlink(entry);
    mode_t type = archive_entry_filetype(entry);
    if (!name)
        return report(unpacking, unpacking->reader);
    if (leaves_the_tree(&scratch, name) || (twin && leaves_the_tree(&scratch, twin)))
        return refuse(unpacking->path, name, "leaves the tree", unpacking->error);
    if (!twin && type != AE_IFREG && type != AE_IFDIR && type != AE_IFLNK)
        return refuse(unpacking->path, name, "is a device or a pipe", unpacking->error);
    archive_entry_set_perm(entry, (archive_entry_perm(entry) & 0777) | (type == AE_IFDIR ? 0700 : 0600));
    if (twin)
        archive_entry_copy_hardlink(entry, path_join(&scratch, unpacking->directory, twin));
    archive_entry_copy_pathname(entry, path_join(&scratch, unpacking->directory, name));
    if (archive_write_header(unpacking->writer, entry) != ARCHIVE_OK)
        return report(unpacking, unpacking->writer);
    return copy_content(unpacking) && (archive_write_finish_entry(unpacking->writer) == ARCHIVE_OK ||
                                       report(unpacking, unpacking->writer));
}

static bool unpack_entries(const Unpacking *unpacking, const Listener *listener)
{
    int64_t started_ms = monotonic_ms(), size = file_size(unpacking->path);
    if (archive_read_open_filename(unpacking->reader, unpacking->path, BLOCK_BYTES) != ARCHIVE_OK)
        return report(unpacking, unpacking->reader);
    struct archive_entry *entry;
    int status;
    while ((status = archive_read_next_header(unpacking->reader, &entry)) == ARCHIVE_OK ||
           status == ARCHIVE_WARN) {
        if (!unpack_entry(unpacking, entry))
            return false;
        tell_activity(listener, path_base(unpacking->path),
                      (double)archive_filter_bytes(unpacking->reader, -1) / (double)size, started_ms);
    }
    return status == ARCHIVE_EOF || report(unpacking, unpacking->reader);
}

static bool unpack_with(int options, const char *path, const char *directory, const Listener *listener,
                        Error *error)
{
    const Unpacking unpacking = {path, directory, new_reader(), archive_write_disk_new(), error};
    archive_write_disk_set_options(unpacking.writer,
                                   options | ARCHIVE_EXTRACT_TIME | ARCHIVE_EXTRACT_SECURE_SYMLINKS);
    bool unpacked = directory_make(directory, error) && unpack_entries(&unpacking, listener);
    archive_read_free(unpacking.reader);
    archive_write_free(unpacking.writer);
    return unpacked;
}

bool unpack(const char *path, const char *directory, const Listener *listener, Error *error)
{
    return unpack_with(0, path, directory, listener, error);
}

bool unpack_with_permissions(const char *path, const char *directory, const Listener *listener, Error *error)
{
    return unpack_with(ARCHIVE_EXTRACT_PERM, path, directory, listener, error);
}

/* A .. after a name is refused too: that name could be a link itself. */
static bool link_stays_inside(Arena *arena, const char *name, const char *target)
{
    size_t ways_up = text_split(arena, name, "/").count - 1;
    Strings parts = text_split(arena, target, "/");
    FOR_EACH (part, &parts) {
        if (text_equal(*part, "..") && ways_up-- == 0)
            return false;
        if (!text_equal(*part, "..") && !text_equal(*part, "."))
            ways_up = 0;
    }
    return *target != '/';
}

static bool check_links(const char *path, const char *top, Error *error)
{
    SCOPED_ARENA(arena);
    Strings names;
    if (!tree_list(&arena, top, NULL, &names, error))
        return false;
    FOR_EACH (name, &names) {
        SCOPED_ARENA(scratch);
        char target[PATH_MAX] = "";
        if (readlink(path_join(&scratch, top, *name), target, sizeof target - 1) > 0 &&
            !link_stays_inside(&scratch, *name, target))
            return refuse(path, *name, "is a link that leaves the tree", error);
    }
    return true;
}

bool unpack_source(const char *path, const char *directory, const Listener *listener, Error *error)
{
    SCOPED_ARENA(scratch);
    const char *draft = arena_printf(&scratch, "%s.unpacking", directory), *top = draft;
    if (!tree_remove(draft, error) || !unpack(path, draft, listener, error))
        return false;
    Strings names, folders = {0};
    directory_list(&scratch, draft, &names);
    FOR_EACH (name, &names)
        if (!text_starts(*name, "._") && !text_equal(*name, "__MACOSX")) /* what a Mac adds */
            PUSH(&scratch, &folders, path_join(&scratch, draft, *name));
    struct stat status;
    if (folders.count == 1 && lstat(folders.items[0], &status) == 0 && S_ISDIR(status.st_mode))
        top = folders.items[0];
    return check_links(path, top, error) &&
           (rename(top, directory) == 0 || fail_errno(error, "cannot make %s", directory)) &&
           tree_remove(draft, error);
}
