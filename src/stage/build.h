/* Carries out a plan, stage by stage, from wherever the work directory has got to. */
#ifndef STAGE_BUILD_H
#define STAGE_BUILD_H

#include "plan/plan.h"
#include "state/event.h"

#define JOURNAL_NAME "journal"

/* armbuild's own files. */
typedef struct {
    const char *program, *launcher;
    const char *shared_helpers;
    const char *version;
} Installation;

typedef struct {
    const Plan *plan;
    const Host *host;
    const CostTable *costs;
    const Installation *installation;
    const char *last_stage; /* NULL: all of them */
    Listener listener;
} BuildRequest;

bool build_run(const BuildRequest *request, Error *error);
/* Undoes what a crash left on the system and, unless `keep_work`, deletes the work directory. */
bool build_clean(const BuildRequest *request, bool keep_work, Error *error);
Strings build_stage_names(Arena *arena);

#endif
