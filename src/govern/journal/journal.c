#include "govern/journal/journal.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/units.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum { CHECK_DIGITS = 8, FIELD_COUNT = 9 };

static const char *const EVENT_NAMES[] = {
    [RECORD_START] = "start", [RECORD_DONE] = "done", [RECORD_LOST] = "lost", [RECORD_CLEARED] = "cleared"};

const JobHistory *journal_history(const Journal *journal, const char *job)
{
    return INDEX_FIND(&journal->jobs, offsetof(JobHistory, name), job);
}

bool history_is_of_another_command(const JobHistory *history, const char *id)
{
    return history->id_hash && history->id_hash != text_hash(id);
}

static uint32_t within_32_bits(int64_t number)
{
    return (uint32_t)MAX(0, MIN(number, (int64_t)UINT32_MAX));
}

static Measurement measurement_of(const Record *record)
{
    return (Measurement){true, (uint16_t)record->rescues, within_32_bits(record->peak_kib),
                         within_32_bits(record->wall_ms), within_32_bits(record->room_kib)};
}

static void apply(Journal *journal, Record record)
{
    JobHistory *history = INDEX_FIND(&journal->jobs, offsetof(JobHistory, name), record.job);
    if (!history) {
        history = row_ending_in(journal->arena, offsetof(JobHistory, name), record.job);
        INDEX_ADD(journal->arena, &journal->jobs, offsetof(JobHistory, name), history);
    }
    record.job = history->name;
    journal->interrupted_jobs +=
        record.event == RECORD_CLEARED && history->unfinished && !history->is_only_queued;
    history->is_only_queued = record.event == RECORD_START && record.rescues & ONLY_QUEUED;
    history->unfinished = record.event == RECORD_START || record.event == RECORD_LOST;
    history->was_left_unfinished = history->unfinished && journal->descriptor < 0;
    if (record.event == RECORD_START || record.event == RECORD_CLEARED)
        history->id_hash = *record.id ? text_hash(record.id) : 0;
    if (record.event == RECORD_DONE) {
        history->done = (Success){true, (uint16_t)record.rescues, within_32_bits(record.wall_ms)};
        history->lost = NULL;
    }
    if (record.event == RECORD_DONE && !(record.rescues & NOT_MEASURED))
        history->measured = measurement_of(&record);
    if (record.event == RECORD_LOST) {
        history->lost = memcpy(arena_alloc(journal->arena, sizeof record), &record, sizeof record);
        journal->lost_attempts++;
        journal->lost_cpu_ms += record.cpu_ms;
    }
}

static bool parse_record(char *line, size_t length, Record *record)
{
    if (length <= CHECK_DIGITS + 1 || strlen(line) != length || line[length - 1] != '\n')
        return false;
    line[length - 1] = '\0';
    char *rest = line + CHECK_DIGITS + 1, *fields[FIELD_COUNT];
    if (strncmp(line, digest_text(rest).hex, CHECK_DIGITS) != 0)
        return false;
    for (size_t i = 0; i < FIELD_COUNT; i++)
        if (!(fields[i] = strsep(&rest, i + 1 < FIELD_COUNT ? "\t" : "")))
            return false;
    *record = (Record){
        .unix_ms = strtoll(fields[1], NULL, 10),
        .peak_kib = strtoll(fields[2], NULL, 10),
        .wall_ms = strtoll(fields[3], NULL, 10),
        .cpu_ms = strtoll(fields[4], NULL, 10),
        .room_kib = strtoll(fields[5], NULL, 10),
        .rescues = strtoll(fields[6], NULL, 10),
        .job = fields[8],
    };
    snprintf(record->id, sizeof record->id, "%s", fields[7]);
    for (size_t event = 0; event < COUNT(EVENT_NAMES); event++) {
        record->event = (RecordEvent)event;
        if (text_equal(fields[0], EVENT_NAMES[event]))
            return true;
    }
    return false;
}

bool journal_each(const char *path, void (*receive)(void *context, const Record *record, int64_t bytes),
                  void *context, Error *error)
{
    SCOPED_STREAM *file = fopen(path, "re");
    if (!file)
        return errno == ENOENT || fail_errno(error, "cannot read %s", path);
    char *line = NULL;
    size_t capacity = 0;
    Record record;
    for (ssize_t length;
         (length = getline(&line, &capacity, file)) > 0 && parse_record(line, (size_t)length, &record);)
        receive(context, &record, length);
    free(line);
    return !ferror(file) || fail_errno(error, "cannot read %s", path);
}

static void take_record(void *journal, const Record *record, int64_t bytes)
{
    apply(journal, *record);
    ((Journal *)journal)->valid_bytes += bytes;
}

bool journal_read(Arena *arena, const char *path, Journal *journal, Error *error)
{
    *journal = (Journal){.arena = arena, .path = path, .descriptor = -1};
    return journal_each(path, take_record, journal, error);
}

bool journal_open(Arena *arena, const char *path, Journal *journal, Error *error)
{
    if (!journal_read(arena, path, journal, error))
        return false;
    journal->descriptor = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (journal->descriptor < 0 || ftruncate(journal->descriptor, journal->valid_bytes) != 0)
        return fail_errno(error, "cannot write %s", path);
    return file_sync(path, error);
}

void journal_close(Journal *journal)
{
    close_descriptor(&journal->descriptor);
    journal->descriptor = -1;
}

bool journal_append(Journal *journal, Record record, Error *error)
{
    SCOPED_ARENA(scratch);

    const char *fields = arena_printf(
        &scratch, "%s\t%" PRId64 "\t%" PRId64 "\t%" PRId64 "\t%" PRId64 "\t%" PRId64 "\t%" PRId64 "\t%s\t%s",
        EVENT_NAMES[record.event], unix_ms(), record.peak_kib, record.wall_ms, record.cpu_ms, record.room_kib,
        record.rescues, record.id, record.job);
    const char *line = arena_printf(&scratch, "%.*s\t%s\n", CHECK_DIGITS, digest_text(fields).hex, fields);
    if (!write_all(journal->descriptor, line, strlen(line)))
        return fail_errno(error, "cannot write %s", journal->path);
    take_record(journal, &record, (int64_t)strlen(line));
    return true;
}

bool journal_sync(Journal *journal, int64_t bytes, Error *error)
{
    if (bytes <= journal->synced_bytes)
        return true;
    if (fdatasync(journal->descriptor) != 0)
        return fail_errno(error, "cannot write %s", journal->path);
    journal->synced_bytes = journal->valid_bytes;
    return true;
}
