/*
 * What happened to each job, appended as it happens. One record a line, with tabs between the fields:
 *
 *     CHECK  EVENT  UNIX_MS  PEAK_KIB  WALL_MS  CPU_MS  ROOM_KIB  RESCUES  ID  JOB
 *
 * CHECK is the first 8 digits of the SHA-256 of the rest of the line. Reading ends at the first record that
 * is torn or fails its check, and writing carries on from there. The work directory's format covers this
 * file.
 */
#ifndef GOVERN_JOURNAL_JOURNAL_H
#define GOVERN_JOURNAL_JOURNAL_H

#include "govern/journal/jobs.h"

#include <stdint.h>

typedef enum {
    RECORD_START,   /* its outputs cannot be trusted from here on */
    RECORD_DONE,    /* its outputs are on the disk */
    RECORD_LOST,    /* the attempt ran out of memory, was put back, crashed or failed */
    RECORD_CLEARED, /* what an unfinished attempt left has been deleted */
} RecordEvent;

/* Beside the bits of govern/governor/rescue.h: these say that the peak and the time are not the compiler's.
 */
enum {
    RAN_ON_A_HELPER = 16,
    CAME_FROM_CCACHE = 32,
    ENDED_IN_AN_ERROR = 64, /* which its front end may have expected, as of a check for a feature */
    NOT_MEASURED = RAN_ON_A_HELPER | CAME_FROM_CCACHE | ENDED_IN_AN_ERROR,
};

/* In the same field, of a start that is written ahead, so that one sync serves many. The real one follows. */
enum { ONLY_QUEUED = 1024 };

typedef struct {
    RecordEvent event;
    const char *job;
    char id[JOB_ID_DIGITS + 1]; /* of a start: which command it was */
    int64_t unix_ms;            /* of one that has been read */
    int64_t peak_kib, wall_ms, cpu_ms;
    int64_t room_kib; /* the memory and swap that it had */
    int64_t rescues;  /* bits of govern/governor/rescue.h: those in force, or for a lost attempt those to try
                         next */
} Record;

typedef struct {
    bool exists;
    uint16_t rescues;
    uint32_t wall_ms;
} Success;

typedef struct {
    bool exists;
    uint16_t rescues;
    uint32_t peak_kib, wall_ms, room_kib;
} Measurement;

/* What is kept in memory of a job. There may be tens of thousands, so it is small. */
typedef struct {
    uint64_t id_hash;     /* of the command that its outputs came from; 0 if there are none */
    const Record *lost;   /* the latest since `done`; NULL if there is none */
    Success done;         /* the latest */
    Measurement measured; /* the latest success that says what the job costs */
    bool unfinished;
    bool is_only_queued;      /* as far as the journal got: a power cut may have kept its start out */
    bool was_left_unfinished; /* by an earlier run, and nothing has been heard of it since */
    char name[];
} JobHistory;

typedef struct {
    Arena *arena;
    const char *path;
    int descriptor;
    INDEX(JobHistory) jobs;
    int64_t valid_bytes, synced_bytes;
    int64_t lost_attempts, lost_cpu_ms, interrupted_jobs;
} Journal;

/* A record's text lasts only for the call. */
bool journal_each(const char *path, void (*receive)(void *context, const Record *record, int64_t bytes),
                  void *context, Error *error);

/* For reading only; safe beside a running build. */
bool journal_read(Arena *arena, const char *path, Journal *journal, Error *error);
bool journal_open(Arena *arena, const char *path, Journal *journal, Error *error);
void journal_close(Journal *journal);
bool journal_append(Journal *journal, Record record, Error *error);
/* So many of its bytes are on the disk when this returns. Only a start needs it: other losses repeat work. */
bool journal_sync(Journal *journal, int64_t bytes, Error *error);
const JobHistory *journal_history(const Journal *journal, const char *job);
/* Whether it has outputs, which came from a command with another id. */
bool history_is_of_another_command(const JobHistory *history, const char *id);

#endif
