#include "state/jobs.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "facts/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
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

/* On the disk a job is its kind's digit, another for its declared inputs, then its texts, each ended by a
 * NUL. */
JobEntry *job_table_add(JobTable *table, const Job *job, Error *error)
{
    SCOPED_ARENA(scratch);
    JobEntry *entry = arena_alloc(&table->arena, sizeof *entry);
    const char *identity = job->identity ? job->identity : job->name;
    memcpy(entry->id, digest_strings(STRINGS(&scratch, identity, job->command)).hex, JOB_ID_DIGITS);
    entry->name = arena_strdup(&table->arena, job->name);
    entry->own_compiler = job->own_compiler;
    entry->offset = ftello(table->file);
    fputc('0' + (int)job->kind, table->file);
    fputc('0' + job->has_declared_inputs, table->file);
    Strings texts = STRINGS(&scratch, job->label, job->command, job->header_flags,
                            job->apart_command ? job->apart_command : "");
    strings_extend(&scratch, &texts, job->outputs);
    FOR_EACH (text, &texts)
        fwrite(*text, 1, strlen(*text) + 1, table->file);
    if (fflush(table->file) != 0 || ferror(table->file)) {
        error_set_errno(error, "cannot write the list of jobs");
        return NULL;
    }
    entry->length = (size_t)(ftello(table->file) - entry->offset);
    PUSH(&table->arena, &table->entries, entry);
    map_put(&table->arena, &table->by_id, entry->id, entry);
    return entry;
}

JobEntry *job_table_find(const JobTable *table, const char *id)
{
    return map_get(&table->by_id, id);
}

bool job_table_read(Arena *arena, const JobTable *table, const JobEntry *entry, Job *job, Error *error)
{
    char *bytes = arena_alloc(arena, entry->length);
    if (pread(fileno(table->file), bytes, entry->length, entry->offset) != (ssize_t)entry->length)
        return fail_errno(error, "cannot read the list of jobs");
    *job = (Job){.kind = (JobKind)(bytes[0] - '0'), .name = entry->name, .label = bytes + 2};
    job->has_declared_inputs = bytes[1] == '1';
    job->own_compiler = entry->own_compiler;
    job->command = strchr(job->label, '\0') + 1;
    job->header_flags = strchr(job->command, '\0') + 1;
    job->apart_command = strchr(job->header_flags, '\0') + 1;
    for (const char *at = strchr(job->apart_command, '\0') + 1; at < bytes + entry->length;
         at += strlen(at) + 1)
        PUSH(arena, &job->outputs, at);
    return true;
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
