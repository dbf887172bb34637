/*
 * Runs commands whose jobs each ask, through armbuild-job, before they start. A run has one governor, and
 * each command is a session of it. Sessions may run at the same time, each in its own thread; they share the
 * job limit, the memory and the helpers.
 */
#ifndef GOVERN_GOVERNOR_GOVERNOR_H
#define GOVERN_GOVERNOR_GOVERNOR_H

#include "base/event.h"
#include "base/process.h"
#include "govern/compiler/compiler.h"
#include "govern/cost/predict.h"
#include "govern/governor/ccache.h"
#include "govern/governor/helpers.h"
#include "govern/journal/jobs.h"
#include "govern/journal/journal.h"
#include "machine/probe/cgroup.h"
#include "machine/probe/usage.h"
#include "machine/swap/swap.h"

#include <pthread.h>

/* How many jobs may wait beyond those that run, to give the policy a choice. */
enum { GOVERNOR_WINDOW = 32 };

typedef struct Governor Governor;

typedef struct {
    int jobs;
    int most_sessions; /* at the same time */
    int remote_slots;  /* of all --helpers together */
    int64_t cap_kib;   /* --memory; 0: whatever the machine leaves */
    const Cgroup *cgroup;
    Swap *swap;
} GovernorSetup;

/* NULL on failure. Call it before other threads are started. */
Governor *governor_open(Arena *arena, const GovernorSetup *setup, Error *error);
/* Once every session has returned. NULL is fine. */
void governor_close(Governor *governor);

/* What a whole run of a command came to, where shims announce the jobs. No jobs: unknown. */
typedef struct {
    int jobs;
    int64_t work_ms; /* of the jobs together, each as it was last measured */
    int64_t wall_ms; /* above 0 */
} Precedent;

typedef struct {
    const char *run_directory; /* private: holds the socket, and each attempt's script and output */
    const Compiler *compiler;  /* of its C and C++ jobs; NULL: unknown */
    Predictor *predictor;
    Journal *journal;
    Helpers *helpers;
    const Ccache *ccache;
    bool hooks_jobs;      /* those of the table that may be builds of their own */
    bool is_told_to_stop; /* by SIGTERM. Otherwise the command is expected to end when its jobs fail */
    Precedent earlier;
    Listener listener;
    int log;
    pthread_mutex_t *turn; /* the caller holds it, and it is let go while the command runs; may be NULL */
} SessionSetup;

typedef struct {
    int status;                /* the command's own */
    const char *failed_output; /* a file with the output of the job that failed, if one did */
    int64_t peak_kib;          /* of everything together */
    int serial_jobs;           /* those that shims announced, if no two ever asked at once; else 0 */
    Largest victim;            /* a program that was no job, and was killed for want of memory; 0 KiB: none */
    Precedent precedent;
} GovernorResult;

/*
 * False if one of the table's jobs failed, any job did not fit, or the build was stopped. The failure of a
 * job that a shim announced is for the command to judge. No job is left running. `arena` is used only in
 * turn.
 */
bool governor_run(Arena *arena, Governor *governor, const SessionSetup *setup, JobTable *table,
                  const Command *command, GovernorResult *result, Error *error);

/* Ninja's -j. */
int governor_window(int jobs, const Helpers *helpers);

#endif
