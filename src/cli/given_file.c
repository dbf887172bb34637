#include "cli/given_file.h"

#include "base/file.h"

#include <archive.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK_BYTES = 64 * 1024 };

bool given_file_check(const char *path, Error *error)
{
    struct stat status;
    if (stat(path, &status) != 0 ? errno != EACCES : S_ISDIR(status.st_mode))
        return fail(error, STATUS_USAGE, "there is no file '%s'", path);
    if (access(path, R_OK) != 0)
        return fail(error, STATUS_USAGE, "cannot read '%s': %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode))
        return fail(error, STATUS_USAGE, "'%s' is %s; name a regular file", path,
                    S_ISFIFO(status.st_mode) ? "a pipe" : "a device or a socket");
    return true;
}

bool given_file_or_directory_check(const char *path, Error *error)
{
    return directory_exists(path) || given_file_check(path, error);
}

/* Unlike libarchive's usual reader, the seekable one cannot do without the directory. */
static bool has_its_directory(const char *path)
{
    struct archive *reader = archive_read_new();
    struct archive_entry *entry;
    archive_read_support_format_zip_seekable(reader);
    int status = archive_read_open_filename(reader, path, BLOCK_BYTES);
    while (status == ARCHIVE_OK || status == ARCHIVE_WARN)
        status = archive_read_next_header(reader, &entry);
    archive_read_free(reader);
    return status == ARCHIVE_EOF;
}

bool given_zip_is_whole(const char *path)
{
    char start[sizeof "PK\3\4"];
    file_read_into(path, start, sizeof start);
    return !text_equal(start, "PK\3\4") || has_its_directory(path);
}
