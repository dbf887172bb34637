/* A unit's value: all that the plan has decided, and that can change its result. */
#ifndef PLAN_SPEC_H
#define PLAN_SPEC_H

#include "plan/unit.h"

/* Stands for the unit's work directory, wherever that lies. */
#define SPEC_WORKDIR "\1/"
/* The part with the places of its Python, and of a base that is installed there. */
#define SPEC_PYTHON "python"

/* False if it is made from a directory or for one. */
bool unit_has_spec(const Unit *unit);
Settings unit_spec(Arena *arena, const Unit *unit);

#endif
