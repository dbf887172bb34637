/*
 * What to type to bring something about. That depends on what is being built and where, so advice says only
 * what is wanted, and gets its words here.
 */
#ifndef PLAN_ADVICE_H
#define PLAN_ADVICE_H

#include "plan/plan.h"

/* It decides which options reach the unit. */
typedef enum {
    PART_COMMAND,     /* of `armbuild run`: none */
    PART_PROJECT,     /* what the command line names: all */
    PART_REQUIREMENT, /* a package of `wheel` or `install` */
    PART_NEEDED,      /* a library, tool or companion: only its recipe does */
    PART_APPLICATION, /* its finished wheels are tried together, and nothing is compiled */
    PART_GIVEN_WHEEL, /* likewise, by `armbuild verify` */
    PART_COUNT
} UnitPart;

typedef struct {
    UnitPart part;
    const char *name;
    const Recipe *recipe; /* that has named the source; NULL if the user or an index has */
    bool is_cross;
    bool has_own_tools;  /* the compilers are in armbuild's copy of a system, and not this machine's */
    const char *sysroot; /* the user's copy of a board; else NULL */
    const System *system;
    const char *suite;  /* may be NULL */
    const char *python; /* that pip may install into; else NULL */
    const Node *package_names;
    bool needs_sudo;
} Situation;

Situation situation_of(const Plan *plan, const Unit *unit);

/* A sentence, or NULL where there is no such way. */
typedef const char *Remedy(Arena *arena, const Situation *situation, const char *what);
/* NULL if there is none of that name. recipes/_shared/README.md has them. */
Remedy *remedy_named(const char *name);
Remedy remedy_library;

/* Such as ", or --source DIR", to end a list of ways with; "" unless the unit takes --source. */
const char *or_other_source(Arena *arena, const Situation *situation, const char *source);

#endif
