/* A build's events, for people on stderr and as JSON on stdout. */
#ifndef CLI_DISPLAY_H
#define CLI_DISPLAY_H

#include "cli/gauge.h"
#include "cli/github.h"
#include "cli/options.h"
#include "cli/summary.h"

typedef struct {
    bool json, is_terminal, has_colour;
    bool shows_stages; /* and every note */
    int64_t started_ms, next_line_ms, next_json_ms;
    Gauge gauge;
    Summary summary;
    Github github;
} Display;

Display display_make(const Options *options);
void display_receive(void *display, const Event *event);
/* The summary. `error` is NULL if all went well; `otherwise` is the next step if the build has named none. */
void display_sum_up(Display *display, const char *title, const char *otherwise, const Error *error);
void display_finish(Display *display, bool succeeded);

/* Progress only every few seconds; `next_ms` starts at 0. */
void event_print_json(const Event *event, int64_t *next_ms);
/* One line on stdout. NULL: all went well. */
void outcome_print_json(const Error *error);

#endif
