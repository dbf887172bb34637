#include "base/file.h"

#include "base/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK_BYTES = 32 * 1024 };

void close_descriptor(const int *descriptor)
{
    int cause = errno;
    if (*descriptor >= 0)
        close(*descriptor);
    errno = cause;
}

void close_stream(FILE **stream)
{
    if (*stream)
        fclose(*stream);
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

int64_t file_size(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? status.st_size : -1;
}

bool directory_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool directory_list(Arena *arena, const char *path, Strings *names)
{
    *names = (Strings){0};
    DIR *directory = opendir(path);
    if (!directory)
        return false;
    for (const struct dirent *entry; (entry = readdir(directory));)
        if (!text_equal(entry->d_name, ".") && !text_equal(entry->d_name, ".."))
            PUSH(arena, names, arena_strdup(arena, entry->d_name));
    closedir(directory);
    strings_sort(names);
    return true;
}

bool directory_make(const char *path, Error *error)
{
    if (directory_exists(path))
        return true;
    SCOPED_ARENA(scratch);
    const char *parent = path_parent(&scratch, path);
    if (!text_equal(parent, path) && !directory_make(parent, error))
        return false;
    if (mkdir(path, 0777) == 0 || (errno == EEXIST && directory_exists(path)))
        return true;
    return fail_errno(error, "cannot make the directory %s", path);
}

char *file_read(Arena *arena, const char *path, size_t *length)
{
    SCOPED_FD descriptor = open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0)
        return NULL;
    /* The size is only a hint: files in /proc give none. */
    Buffer content = {.capacity = (size_t)status.st_size + 1};
    content.bytes = arena_alloc(arena, content.capacity);
    char chunk[CHUNK_BYTES];
    ssize_t got;
    while ((got = read(descriptor, chunk, sizeof chunk)) > 0)
        buffer_add(arena, &content, chunk, (size_t)got);
    if (length)
        *length = content.length;
    return got < 0 ? NULL : content.bytes;
}

Strings file_read_lines(Arena *arena, const char *path)
{
    const char *text = file_read(arena, path, NULL);
    return text_split(arena, text ? text : "", "\n");
}

Strings file_read_strings(Arena *arena, const char *path)
{
    size_t length = 0;
    const char *bytes = file_read(arena, path, &length);
    Strings strings = {0};
    for (size_t at = 0; bytes && at < length; at += strlen(bytes + at) + 1)
        PUSH(arena, &strings, bytes + at);
    return strings;
}

bool file_contains(const char *path, const char *bytes, size_t length)
{
    SCOPED_FD file = open(path, O_RDONLY | O_CLOEXEC);
    size_t size = (size_t)file_size(path);
    void *content = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    if (content == MAP_FAILED)
        return false;
    bool is_found = memmem(content, size, bytes, length);
    munmap(content, size);
    return is_found;
}

bool file_read_into(const char *path, char *text, size_t size)
{
    SCOPED_FD descriptor = open(path, O_RDONLY | O_CLOEXEC);
    size_t length = 0;
    for (ssize_t got; descriptor >= 0 && (got = read(descriptor, text + length, size - 1 - length)) > 0;)
        length += (size_t)got;
    text[length] = '\0';
    return length > 0;
}

static int64_t leading_number(const char *text)
{
    char *end;
    int64_t number = strtoll(text, &end, 10);
    return end == text ? -1 : number;
}

int64_t file_read_number(const char *path)
{
    char text[64];
    return file_read_into(path, text, sizeof text) ? leading_number(text) : -1;
}

int64_t keyed_number(const char *text, const char *key)
{
    for (const char *at = text; (at = strstr(at, key)); at++) {
        const char *after = at + strlen(key);
        if ((at == text || at[-1] == '\n') && (*after == ':' || *after == ' '))
            return leading_number(after + 1);
    }
    return -1;
}

bool write_all(int descriptor, const void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t written = write(descriptor, (const char *)bytes + done, length - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno == EAGAIN) /* whoever shares the descriptor may have made it so */
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        else
            return false;
    }
    return true;
}

static bool write_bytes(const char *path, const char *bytes, size_t length, Error *error)
{
    SCOPED_FD descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0 || !write_all(descriptor, bytes, length))
        return fail_errno(error, "cannot write %s", path);
    return true;
}

bool file_write(const char *path, const char *text, Error *error)
{
    return write_bytes(path, text, strlen(text), error);
}

bool file_write_strings(const char *path, Strings strings, Error *error)
{
    SCOPED_ARENA(scratch);
    Buffer row = {0};
    FOR_EACH (text, &strings)
        buffer_add(&scratch, &row, *text, strlen(*text) + 1);
    return write_bytes(path, row.bytes, row.length, error);
}

static bool sync_one(const char *path, Error *error)
{
    SCOPED_FD descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0 ? errno == ENOENT : fsync(descriptor) == 0 || errno == EINVAL)
        return true;
    return fail_errno(error, "cannot write %s to the disk", path);
}

bool file_sync(const char *path, Error *error)
{
    SCOPED_ARENA(scratch);
    return sync_one(path, error) && sync_one(path_parent(&scratch, path), error);
}

bool file_replace(const char *path, const char *text, Error *error)
{
    return file_replace_bytes(path, text, strlen(text), error);
}

bool file_replace_bytes(const char *path, const char *bytes, size_t length, Error *error)
{
    SCOPED_ARENA(scratch);
    const char *draft = arena_printf(&scratch, "%s.new", path);
    return write_bytes(draft, bytes, length, error) && file_publish(draft, path, error);
}

bool file_publish(const char *draft, const char *path, Error *error)
{
    SCOPED_ARENA(scratch);
    if (!sync_one(draft, error))
        return false;
    if (rename(draft, path) != 0)
        return fail_errno(error, "cannot replace %s", path);
    return sync_one(path_parent(&scratch, path), error);
}

bool file_copy(const char *from, const char *to, Error *error)
{
    SCOPED_FD input = open(from, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (input < 0 || fstat(input, &status) != 0)
        return fail_errno(error, "cannot read %s", from);
    /* A new file, since the old one may be a running program or a link to somewhere else. */
    unlink(to);
    SCOPED_FD output = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, (status.st_mode & 0777) | 0600);
    if (output < 0)
        return fail_errno(error, "cannot write %s", to);
    char chunk[CHUNK_BYTES];
    ssize_t got;
    while ((got = read(input, chunk, sizeof chunk)) > 0)
        if (!write_all(output, chunk, (size_t)got))
            return fail_errno(error, "cannot write %s", to);
    return got == 0 || fail_errno(error, "cannot read %s", from);
}

bool file_system_sync(const char *path, Error *error)
{
    SCOPED_FD descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0 || syncfs(descriptor) != 0)
        return fail_errno(error, "cannot write %s to the disk", path);
    return true;
}
