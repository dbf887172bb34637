/*
 * What a job is expected to cost: what it cost here before, else the recipe's table scaled by what has been
 * seen here, else what similar jobs cost, else a careful guess.
 */
#ifndef COST_PREDICT_H
#define COST_PREDICT_H

#include "cost/table.h"

typedef struct {
    Arena *arena;
    const CostTable *shipped;
    CostTable seen;
    Map families;
    Cost seen_sum, shipped_sum; /* over the jobs that are in both tables */
} Predictor;

Predictor predictor_make(Arena *arena, const CostTable *shipped);
void predictor_learn(Predictor *predictor, Cost measured);
Cost predict(const Predictor *predictor, const char *name);

#endif
