/* How far a build is: as a few lines that are drawn over on a terminal, or as one line for a log. */
#ifndef CLI_GAUGE_H
#define CLI_GAUGE_H

#include "base/event.h"
#include "base/text.h"

typedef struct {
    Outlook outlook;
    int64_t memory_kib, budget_kib; /* a budget of 0: not measured yet */
    Arena arena;                    /* holds the jobs */
    LIST(RunningJob) jobs;
    bool is_drawn;
} Gauge;

void gauge_note(Gauge *gauge, const Event *event);
/* On stderr, below the cursor, which stays where it is: a prompt of sudo's or ssh's then has a clean line. */
void gauge_draw(Gauge *gauge);
void gauge_erase(Gauge *gauge);
const char *gauge_line(Arena *arena, const Gauge *gauge);

#endif
