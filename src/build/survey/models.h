#ifndef BUILD_SURVEY_MODELS_H
#define BUILD_SURVEY_MODELS_H

#include "plan/plan.h"

/* `owner` becomes the recipe whose `endings` claim the files of --model, or NULL if none does. */
bool models_find_owner(Arena *arena, const Catalog *catalog, const Strings *models, const char **owner,
                       Error *error);

typedef struct {
    Strings why_whole; /* a reason for each that the result cannot be cut down to */
    ModelParts parts;
} ModelFindings;

/* Adds to the plan's remarks whether its result can load the files of --model. */
bool models_read(Arena *arena, Plan *plan, ModelFindings *findings, Error *error);

#endif
