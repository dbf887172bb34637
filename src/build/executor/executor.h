/* Carries out a plan, from wherever its work directories have got to. */
#ifndef BUILD_EXECUTOR_EXECUTOR_H
#define BUILD_EXECUTOR_EXECUTOR_H

#include "base/event.h"
#include "build/diagnosis.h"
#include "build/tally.h"
#include "config/installation.h"
#include "plan/plan.h"

typedef struct {
    const Plan *plan;
    const Installation *installation;
    Diagnose *diagnose; /* not needed for a survey */
    Tally *tally;       /* is filled in for an application, which needs one */
    Listener listener;
    /* Called once, with the listener's context, when sudo has been asked and the real work begins. May be
     * NULL. */
    void (*on_work_begins)(void *context, const char *stage);
    const char *latest_link; /* is pointed at the work directory; may be NULL */
    bool installs_packages;
    int64_t deadline_ms; /* by monotonic_ms; 0: none */
} ExecutorSetup;

bool executor_run(const ExecutorSetup *setup, Error *error);

/* The plan's remarks, with advice and everything else that stands in its way on this machine. */
Remarks executor_survey(Arena *arena, const ExecutorSetup *setup);
/* Fails as executor_run would before its first stage, and changes nothing. */
bool executor_would_start(const Plan *plan, const Remarks *surveyed, Error *error);

/* Undoes what a crash left on the system, and deletes that work directory unless it is NULL. */
bool executor_clean(const Installation *installation, const char *workdir, Listener listener, Error *error);

#endif
