#ifndef BUILD_SURVEY_MODELS_H
#define BUILD_SURVEY_MODELS_H

#include "plan/plan.h"

/*
 * Adds to the plan's remarks whether its result can load the files of --model. `why_whole` gets a reason for
 * each that it cannot be cut down to.
 */
bool models_read(Arena *arena, Plan *plan, Strings *why_whole, Error *error);

#endif
