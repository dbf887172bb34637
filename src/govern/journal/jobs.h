/*
 * The jobs that the governor may be asked for. PyTorch's commands come to megabytes, so they wait in a
 * nameless file, and only a small index stays in memory.
 */
#ifndef GOVERN_JOURNAL_JOBS_H
#define GOVERN_JOURNAL_JOBS_H

#include "base/index.h"
#include "base/text.h"
#include "govern/compiler/compiler.h"

#include <stdint.h>
#include <stdio.h>

enum { JOB_ID_DIGITS = 24 };

typedef enum {
    JOB_COMPILE, /* one C, C++ or CUDA file: flags can be added to the end of its command */
    JOB_HEADER,  /* a precompiled header: the build can do without it */
    JOB_LINK,
    JOB_OTHER, /* may write files that it does not declare */
} JobKind;

typedef struct {
    JobKind kind;
    const char *name;          /* the same in every work directory: the key to costs and to the journal */
    const char *identity;      /* what its id is made of, with the command; NULL: its name */
    const char *label;         /* for people */
    const char *command;       /* for the shell */
    const char *header_flags;  /* added to the command to use a precompiled header; "" if there is none */
    const char *apart_command; /* of a unity file: compiles its sources one by one. NULL or "": it is none */
    bool has_declared_inputs;  /* beyond its source, so it may read files that no preprocessor sees */
    Strings outputs;
    const Compiler *own_compiler; /* of a compile that is not of C or C++, so not for ccache or a helper */
} Job;

typedef struct {
    int64_t offset;
    bool pending;
    char id[JOB_ID_DIGITS + 1]; /* changes with the command, and with nothing else */
    char name[];
} JobEntry;

typedef struct {
    Arena arena;
    FILE *file;
    const char *directory; /* where the jobs run, and what their outputs are relative to */
    INDEX(JobEntry) entries;
} JobTable;

bool job_table_open(JobTable *table, const char *scratch_path, const char *directory, Error *error);
void job_table_close(JobTable *table);
#define SCOPED_JOB_TABLE(name) __attribute__((cleanup(job_table_close))) JobTable name = {0}

JobEntry *job_table_add(JobTable *table, const Job *job, Error *error);
JobEntry *job_table_find(const JobTable *table, const char *id);
bool job_table_read(Arena *arena, const JobTable *table, const JobEntry *entry, Job *job, Error *error);

bool job_has_left_outputs(const JobTable *table, const Job *job);
bool job_remove_outputs(const JobTable *table, const Job *job, Error *error);
bool job_sync_outputs(const JobTable *table, const Job *job, Error *error);

/* Whether their disk could take that much more, as far as can be seen: space, inodes and quota. */
bool job_table_has_room(const JobTable *table, int64_t kib);

#endif
