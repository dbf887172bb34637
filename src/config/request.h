/* What the user asked for. Paths are absolute; NULL and 0 leave the choice to the plan. */
#ifndef CONFIG_REQUEST_H
#define CONFIG_REQUEST_H

#include "config/profile.h"

#define PROGRESS_VARIABLE "ARMBUILD_PROGRESS"
#define STORE_SIZE_VARIABLE "ARMBUILD_STORE_SIZE"

enum { SWAP_AUTO = -1 };

/* Of `armbuild wheel` and `install`. */
typedef struct {
    const char *name;     /* NULL: the request is for a recipe */
    const char *identity; /* the same each time, and for no other application */
    Strings requirements, files;
    Strings pip_options; /* they may hold passwords */
    bool installs, upgrades;
    const char *venv; /* as it was given, if it is on the board */
} Application;

/* A further file of a model, such as its weights. */
typedef struct {
    size_t model;     /* which of the request's */
    const char *name; /* relative to that one's folder */
} ModelPart;
typedef LIST(ModelPart) ModelParts;

typedef struct {
    Application application;
    const char *recipe, *profile;
    const char *board;       /* [USER@]HOST; `profile` is then the one that was read from it */
    const char *check;       /* the user's script */
    Strings sent;            /* further files and folders that go along with it */
    Strings models;          /* the result has to run them, and is cut down to that */
    ModelParts model_parts;  /* as their reader has found them */
    const char *model_owner; /* the recipe that has claimed them by their ending; may be NULL */
    bool stays_whole;        /* though there are models */
    const char *given_wheel; /* nothing is built: this is checked */
    Strings command;         /* of `armbuild run`; it takes the place of a recipe's stages */
    bool keeps_stdout;       /* for JSON, so that command prints to stderr */

    const char *source; /* "debian", "upstream", a URL or a path */
    const char *version, *sha256, *mirror;

    const char *system, *python, *toolchain;
    Strings packages;

    const char *preset, *products, *with, *manylinux;
    const char *bundle; /* "auto", "on" or "off" */
    FeatureSwitches features;
    Settings variables; /* in the order given, so a name may come twice */
    const char *target, *until;

    int jobs;
    int64_t memory_kib;
    int64_t swap_kib; /* SWAP_AUTO, 0 for off, or a size */
    const char *helpers;

    const char *workdir, *out, *prefix, *checkpoint;
    const char *state_home, *cache_home, *current_directory;
    int64_t store_kib; /* its limit; 0: it is not used */
} Request;

/* The recipes of --with, each once. */
Strings request_further_goals(Arena *arena, const Request *request);

/* Where it lies, if the models lie at `models`. */
const char *model_part_path(Arena *arena, const Strings *models, const ModelPart *part);

#endif
