#include "govern/journal/jobs.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "machine/probe/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool job_table_open(JobTable *table, const char *scratch_path, const char *directory, Error *error)
{
    *table = (JobTable){.file = fopen(scratch_path, "w+e"), .directory = directory};
    return (table->file && unlink(scratch_path) == 0) || fail_errno(error, "cannot write %s", scratch_path);
}

void job_table_close(JobTable *table)
{
    close_stream(&table->file);
    arena_release(&table->arena);
    *table = (JobTable){0};
}

/* On the disk a job is this, and then its texts, each ended by a NUL. Only this process reads the file. */
typedef struct {
    size_t text_bytes;
    const Compiler *own_compiler;
    JobKind kind;
    int has_declared_inputs;
} Stored;

JobEntry *job_table_add(JobTable *table, const Job *job, Error *error)
{
    SCOPED_ARENA(scratch);
    JobEntry *entry = row_ending_in(&table->arena, offsetof(JobEntry, name), job->name);
    const char *identity = job->identity ? job->identity : job->name;
    memcpy(entry->id, digest_strings(STRINGS(&scratch, identity, job->command)).hex, JOB_ID_DIGITS);
    entry->offset = ftello(table->file);
    Strings texts = STRINGS(&scratch, job->label, job->command, job->header_flags,
                            job->apart_command ? job->apart_command : "");
    strings_extend(&scratch, &texts, job->outputs);
    Stored stored = {0, job->own_compiler, job->kind, job->has_declared_inputs};
    FOR_EACH (text, &texts)
        stored.text_bytes += strlen(*text) + 1;
    fwrite(&stored, sizeof stored, 1, table->file);
    FOR_EACH (text, &texts)
        fwrite(*text, 1, strlen(*text) + 1, table->file);
    if (fflush(table->file) != 0 || ferror(table->file)) {
        error_set_errno(error, "cannot write the list of jobs");
        return NULL;
    }
    INDEX_ADD(&table->arena, &table->entries, offsetof(JobEntry, id), entry);
    return entry;
}

JobEntry *job_table_find(const JobTable *table, const char *id)
{
    return INDEX_FIND(&table->entries, offsetof(JobEntry, id), id);
}

static bool read_bytes(const JobTable *table, int64_t offset, void *bytes, size_t size, Error *error)
{
    return pread(fileno(table->file), bytes, size, offset) == (ssize_t)size ||
           fail_errno(error, "cannot read the list of jobs");
}

bool job_table_read(Arena *arena, const JobTable *table, const JobEntry *entry, Job *job, Error *error)
{
    Stored stored;
    if (!read_bytes(table, entry->offset, &stored, sizeof stored, error))
        return false;
    char *bytes = arena_alloc(arena, stored.text_bytes);
    if (!read_bytes(table, entry->offset + (int64_t)sizeof stored, bytes, stored.text_bytes, error))
        return false;
    *job = (Job){.kind = stored.kind, .name = entry->name, .label = bytes};
    job->has_declared_inputs = stored.has_declared_inputs;
    job->own_compiler = stored.own_compiler;
    job->command = strchr(job->label, '\0') + 1;
    job->header_flags = strchr(job->command, '\0') + 1;
    job->apart_command = strchr(job->header_flags, '\0') + 1;
    for (const char *at = strchr(job->apart_command, '\0') + 1; at < bytes + stored.text_bytes;
         at += strlen(at) + 1)
        PUSH(arena, &job->outputs, at);
    return true;
}

bool job_has_left_outputs(const JobTable *table, const Job *job)
{
    SCOPED_ARENA(scratch);
    FOR_EACH (output, &job->outputs)
        if (lstat(path_join(&scratch, table->directory, *output), &(struct stat){0}) == 0)
            return true;
    return false;
}

bool job_remove_outputs(const JobTable *table, const Job *job, Error *error)
{
    FOR_EACH (output, &job->outputs) {
        SCOPED_ARENA(scratch);
        const char *path = path_join(&scratch, table->directory, *output);
        if (unlink(path) != 0 && errno != ENOENT && errno != EISDIR)
            return fail_errno(error, "cannot remove %s", path);
    }
    return true;
}

bool job_sync_outputs(const JobTable *table, const Job *job, Error *error)
{
    if (job->kind == JOB_OTHER || job->kind == JOB_LINK) /* a link has post-build steps */
        return file_system_sync(table->directory, error);
    SCOPED_ARENA(scratch);
    FOR_EACH (output, &job->outputs)
        if (!file_sync(path_join(&scratch, table->directory, *output), error))
            return false;
    return true;
}

bool job_table_has_room(const JobTable *table, int64_t kib)
{
    SCOPED_ARENA(scratch);
    int64_t free_kib = disk_holding(&scratch, table->directory).free_kib;
    if (free_kib >= 0 && free_kib < kib)
        return false;
    /* A quota shows only to one who asks for room. Half, so that the running jobs keep some. */
    SCOPED_FD trial = open(table->directory, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600);
    if (trial >= 0 && fallocate(trial, 0, 0, kib / 2 * 1024) == 0)
        return true;
    return errno != ENOSPC && errno != EDQUOT;
}
