/* What follows the last unit: the results together, made ready for the board and tried as the user asks. */
#ifndef BUILD_HANDOVER_HANDOVER_H
#define BUILD_HANDOVER_HANDOVER_H

#include "build/build.h"

typedef struct {
    Build *build;       /* the first goal's */
    Units units;        /* the goals, whose results the user gets */
    Strings wheels;     /* theirs, in the work directory */
    Strings packages;   /* that those need at run time */
    Strings sent_along; /* the wheels that were built as their dependencies */
} Handover;

bool handover_run(Build *first, Error *error);
/* Its parts are shown as stages. None is recorded, since a board or a script can change unseen. */
bool part_begin(Build *build, const char *name, const char *reason, int64_t *started_ms, Error *error);
/* Always true. */
bool part_end(const Build *build, int64_t started_ms);

/* dependencies.c: the wheels that the result's own ask for, so that a board needs no network. */
bool dependencies_are_current(const Handover *handover);
bool dependencies_gather(const Handover *handover, Error *error);

/* next_steps.c: what to type, for results that armbuild has not installed itself. */
void next_steps_tell(const Handover *handover);
/* --out, as those commands have to name it. */
const char *next_steps_place(const Build *build);
/* `what` is "it" or "them". The line that installs the system's packages comes before the commands. */
const char *next_steps_to_install(const Build *build, const char *what, const Strings *packages,
                                  Strings commands);

/* delivery.c */
bool deliver_to_board(const Handover *handover, Error *error);
bool check_on_board(const Handover *handover, Error *error);

/* script.c: --check. */
/* Copies the script, and what goes along with it, into a new directory. */
bool script_gather(const Handover *handover, const char **directory, Error *error);
/* Of what measure_script printed. A `limit_kib` of 0 is none. */
bool script_judge(const Build *build, const char *printed, int64_t limit_kib, Error *error);
/* Before and after measure_script runs on this machine, with those arguments. */
bool script_prepare_here(const Handover *handover, Strings *arguments, Error *error);
bool script_judge_here(const Build *build, Error *error);
bool check_here(const Handover *handover, Error *error);

#endif
