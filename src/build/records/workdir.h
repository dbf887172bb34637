/*
 * A work directory: its lock, and state.json, which says what each finished stage was made from:
 *
 *     {"format": 1, "recipe": "pytorch", "runs": 7,
 *      "stages": {"configure": {"run": 4, "inputs": {"the build variables": "<SHA-256>"}}},
 *      "facts": {"<name>": "<text that outlives a stage's run>"}}
 */
#ifndef BUILD_RECORDS_WORKDIR_H
#define BUILD_RECORDS_WORKDIR_H

#include "base/json.h"

#include <sys/types.h>

#define WORKDIR_STATE_NAME "state.json"
#define WORKDIR_LOCK_NAME "armbuild.lock"
#define DEPENDENCIES_DIRECTORY "dependencies" /* also in --out */
#define JOURNAL_NAME "journal"
#define INSTALLED_NAME "installed" /* the digests of what a tree has installed */
#define RUN_DIRECTORY "run"        /* what the commands of this run need */
#define LOG_NAME "build.log"
#define DETACHED_OUTPUT_NAME "output"

enum { WORKDIR_FORMAT = 1 };

typedef struct {
    const char *path, *state_path;
    int lock;
    cJSON *state;
} Workdir;

/* Makes it if need be, and refuses one that is in use or holds something else. A NULL recipe suits any. */
bool workdir_open(Arena *arena, const char *path, const char *recipe, Workdir *workdir, Error *error);
/* The same refusals, with nothing made or locked. */
bool workdir_would_open(const char *path, const char *recipe, Error *error);
void workdir_close(Workdir *workdir);
bool workdir_exists(const char *path);
/* The process that is building there: 0 if there is none, -1 for one in another container. */
pid_t workdir_builder(const char *path);
/* After its files have been replaced. */
bool workdir_reload(Workdir *workdir, const char *recipe, Error *error);
/* No stage has finished. */
bool workdir_is_fresh(const Workdir *workdir);

/* Why the stage has to run, or NULL if it finished with these same inputs. */
const char *workdir_why_stale(Arena *arena, const Workdir *workdir, const char *stage,
                              const Settings *inputs);
/* Before a stage runs, so that an interrupted one is never taken for finished. */
bool workdir_begin_stage(Workdir *workdir, const char *stage, Error *error);
bool workdir_finish_stage(Workdir *workdir, const char *stage, const Settings *inputs, Error *error);
/* Differs after every run of the stage: an input for the stages that depend on it. */
const char *workdir_stage_stamp(Arena *arena, const Workdir *workdir, const char *stage);

const char *workdir_fact(const Workdir *workdir, const char *name);
/* Split at its spaces; none if there is no such fact. */
Strings workdir_fact_words(Arena *arena, const Workdir *workdir, const char *name);
bool workdir_set_fact(Workdir *workdir, const char *name, const char *value, Error *error);

#endif
