/* The command line. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "config/request.h"

#include <stdio.h>

/* The one command whose arguments end with another command. */
#define RUN_COMMAND "run"

typedef struct {
    Strings words;    /* the command, the recipe and so on */
    Strings given;    /* all of them, as they were typed */
    Strings named;    /* the options among them */
    Strings warnings; /* of values that later ones replace */
    Request request;
    const char *root, *save;
    int64_t time_limit_ms;
    const char *trace;
    bool check, json, detach, follow, install_deps, origins, keep_work, verbose, help, version;
    bool shows_stages, has_plain_progress; /* by PROGRESS_VARIABLE */
} Options;

bool options_parse(Arena *arena, int argc, char **argv, Options *options, Error *error);

#endif
