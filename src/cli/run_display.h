/* The events of `armbuild run`. The terminal is the command's, so armbuild keeps to one line below its
 * output. */
#ifndef CLI_RUN_DISPLAY_H
#define CLI_RUN_DISPLAY_H

#include "base/event.h"
#include "cli/options.h"

typedef struct {
    const char *run_directory;
    bool json, is_live;
    int pipe;          /* see govern/protocol/aside.h */
    bool is_passed_on; /* the command has started, and its launcher reads the pipe */
    bool has_compiled;
    int64_t next_json_ms, next_sign_ms;
} RunDisplay;

RunDisplay run_display_make(const Options *options, const char *run_directory);
void run_display_receive(RunDisplay *display, const Event *event);
/* Prints what the launcher was no longer there for. */
void run_display_finish(RunDisplay *display);

#endif
