/* What follows an application's last unit: its packages are tried together, published and installed. */
#ifndef BUILD_APPLICATION_APPLICATION_H
#define BUILD_APPLICATION_APPLICATION_H

#include "build/handover/handover.h"

/* A package that the application wants. */
typedef struct {
    const Package *package;
    Wheel wheel; /* without a path if it has none */
    PackageRow row;
    bool is_usable; /* so far: it is there, with all that it imports, and no check of it has failed */
} Member;

typedef struct {
    Handover handover; /* with the usable wheels, and the system's packages that those need */
    LIST(Member) members;
    const char *next_steps; /* for the user; may be NULL */
} Ensemble;

bool application_run(Build *first, Error *error);

/* members.c */
/* From the units' fates. */
Ensemble ensemble_gather(Build *first);
/* After a member has failed: so is none usable that needs it. */
void ensemble_settle(Ensemble *ensemble);
Wheels ensemble_wheels(const Ensemble *ensemble);
/* Of a member's wheel, and those of all that it imports. */
Digest member_closure(const Ensemble *ensemble, const Member *member);
/* What try_packages.py takes. */
const char *member_to_try(Arena *arena, const Member *member, bool is_emulated);
/* Of the lines that it gives. `where` reads well after "imported". */
void ensemble_take_verdicts(Ensemble *ensemble, const Strings *lines, const char *where);
/* False, and names them, unless all are usable. */
bool ensemble_is_whole(const Ensemble *ensemble, Error *error);
/* Those that have failed come last, with anything else of the plan's that has. */
void ensemble_tell(const Ensemble *ensemble);

/* trial.c: in a venv that sees nothing of the builds. */
bool trial_is_due(const Ensemble *ensemble);
bool trial_import(Ensemble *ensemble, Error *error);
bool trial_run_script(Ensemble *ensemble, Error *error);
/* Removes the wheels that were laid out for earlier runs only. */
void trial_tidy(const Ensemble *ensemble);

/* on_board.c */
bool board_fill_venv(Ensemble *ensemble, Error *error);
bool board_run_script(Ensemble *ensemble, Error *error);
bool board_use_venv(Ensemble *ensemble, Error *error);
/* For the user to add packages there. Without a path if this system has none, or the application has. */
Wheel board_pip(const Ensemble *ensemble);

#endif
