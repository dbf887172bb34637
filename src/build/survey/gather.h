/* Reads all that a plan may need: this machine, the files of the catalog, and what the command line names. */
#ifndef BUILD_SURVEY_GATHER_H
#define BUILD_SURVEY_GATHER_H

#include "config/installation.h"
#include "plan/plan.h"

bool facts_gather(Arena *arena, const Installation *installation, const Request *request, Facts *facts,
                  Error *error);

/* Of the module that a recipe builds on, as that Python has it. */
ModuleFacts module_facts(Arena *arena, const char *package, const char *python, const BuildsOn *on);

/* resolve.c */
typedef enum {
    RESOLVE_TO_SHOW, /* nothing is kept of it */
    RESOLVE_TO_BUILD,
    RESOLVE_AGAIN, /* with what builds have shown, and as far as can be with the same versions */
    RESOLVE_NOT,
} Resolving;
/* `plan` is of the application without its packages. */
bool facts_resolve(Arena *arena, const Installation *installation, const Plan *plan, Resolving why,
                   Facts *facts, Error *error);

void facts_drop_cost_tables(Facts *facts);

/* files.c */
/* Also checks its features against every recipe, and against `recipe` unless that is NULL. */
bool facts_load_profile(Arena *arena, const Catalog *catalog, const char *name, const Recipe *recipe,
                        Profile *profile, Error *error);
bool facts_load_system(Arena *arena, const Catalog *catalog, const char *name, System *system, Error *error);
/* The systems, the build systems, and every recipe and cost table that `facts->recipe` or one of `with` might
 * bring in. */
void facts_load_files(Arena *arena, const Catalog *catalog, const Strings *with, Facts *facts);

/* misfits.c: each patch is tried alone, and nothing is changed. */
Strings source_misfits(Arena *arena, const Recipe *recipe, const char *directory);

/* given.c: what the command line points at. */
SourceFacts source_facts(Arena *arena, const Recipe *recipe, const char *path);
bool sysroot_facts(Arena *arena, const char *path, SysrootFacts *sysroot, Error *error);
WheelFacts wheel_facts(Arena *arena, const char *wheel);

#endif
