/* What the short plan and the whole one say alike. */
#ifndef CLI_PLAN_WORDS_H
#define CLI_PLAN_WORDS_H

#include "cli/cli.h"

const char *plan_row(Arena *arena, const char *topic, const char *text);
const char *plan_title(Arena *arena, const Plan *plan);
/* In steps as coarse as the estimate is. */
const char *rough_time(Arena *arena, int64_t ms, bool rounds_up);
const char *range_text(Arena *arena, const Duration *time);
const char *expected_text(Arena *arena, const Plan *plan);
/* For a plan that is made on the board. */
const char *pc_is_faster(Arena *arena, const Plan *plan);
/* NULL if that is not known. */
const char *disk_text(Arena *arena, const Plan *plan);
const char *result_text(Arena *arena, const Plan *plan);

/* plan_whole.c: every choice with its reason. */
Strings plan_whole_rows(Arena *arena, const Plan *plan);

/* plan_short.c. A row that is not `is_needed` gives way when the screen is full. */
typedef struct {
    const char *text;
    bool is_needed;
} PlanRow;
typedef LIST(PlanRow) PlanRows;
PlanRows plan_short_rows(Arena *arena, const Plan *plan);

#endif
