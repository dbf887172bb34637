/*
 * One static program with four uses, since all of them also run inside private roots:
 *
 *     armbuild-job ID                      a job that the governor knows (main.c)
 *     armbuild-job --with-shims ...        a front end such as make, with shims in its way (front_end.c)
 *     armbuild-job --save-shims ...        the same shims, for jobs that may be builds of their own
 * (front_end.c) armbuild-shim COMPILER ARGUMENTS     a job that it announces to the governor (shim.c)
 */
#ifndef JOB_JOB_H
#define JOB_JOB_H

#include "compiler/invocation.h"
#include "governor/wire.h"

#include <sys/resource.h>

#define SHIM_PROGRAM "armbuild-shim"
/* Among the shims: for GCC's own programs, which it finds through COMPILER_PATH. */
#define SHIMS_FOR_GCC "for-gcc"

/* What a front end hands down to its shims, beside WIRE_SHIMS_VARIABLE. */
#define TOP_VARIABLE "ARMBUILD_SHIMS_TOP"       /* the directory that it was started in */
#define WIDTH_VARIABLE "ARMBUILD_SHIMS_WIDTH"   /* how many jobs it may start at once */
#define CCACHE_VARIABLE "ARMBUILD_SHIMS_CCACHE" /* the cache's directory, if there is to be one */
#define PARENT_VARIABLE "ARMBUILD_PARENT"       /* the pid of the launcher whose job it is part of */

/* attempt.c */
typedef struct {
    const char *directory; /* the run directory */
    int governor, slot;
    int output;        /* for the job's stdout; 0: with its stderr */
    Strings arguments; /* for its script */
} Launch;
/* Returns the job's status, or -1 if the governor has gone or this process has been told to end. */
int attempt_run(const Launch *launch);
/* False once the governor has gone. */
bool attempt_await_order(int governor, Message *order);

/* children.c */
typedef LIST(pid_t) Pids;
Pids children_list(Arena *arena);
/* Kills and reaps every descendant; this process has to be their subreaper. `ended` may be NULL. */
void children_kill(Message *ended);
void account_for(Message *ended, const struct rusage *usage);
/* Blocks SIGCHLD, SIGURG and the signals that end a program, and returns a descriptor that gives them. */
int signals_take(void);
void signals_give_back(void);
/* 0 if there is none. */
int signals_next(int signals);

/* front_end.c and shim.c: these return the exit status. */
int front_end_main(char **arguments);
int save_shims_main(char **arguments);
int shim_main(char **argv);

/* shim_files.c: makes the shims in that directory, and leads this process's environment to them. */
bool shims_install(const char *shims, const char *launcher, Error *error);

/* copying.c: passes on what a child prints, and keeps a copy of it. */
typedef struct {
    int from[2], for_child[2]; /* stdout's and stderr's; -1: there is none */
    int copy;
} Copying;
bool copying_open(const char *path, Copying *copying, Error *error);
void copying_begin(Copying *copying, bool in_child);
/* What is there now. */
void copying_pass_on(Copying *copying);

/* outputs.c: a mark lies on the disk for as long as a job's outputs may be half-written. */
typedef struct {
    int file; /* locked */
    const char *path;
    Strings outputs;
} Mark;
bool mark_make(Arena *arena, const char *run_directory, Strings outputs, Mark *mark, Error *error);
void mark_remove_outputs(const Mark *mark);
/* Puts the outputs on the disk, and removes the mark. */
bool mark_clear(const Mark *mark, Error *error);
/* Removes the outputs of the marks that no process holds. */
void marks_sweep(const char *run_directory);

/* temporary.c: front ends build in directories that have another name each time. */
typedef struct {
    const char *top; /* see TOP_VARIABLE */
    const char *work;
    const char *temporary; /* the build's TMPDIR */
    const char *current;
    const char *links; /* a directory that lasts as long as the run */
} Places;
/* For people, and as a key: the same in every run. */
const char *path_as_name(Arena *arena, const Places *places, const char *path);
bool is_in_a_temporary_directory(const Places *places);
/* Another path to the same file that is the same in every run, if that is needed and can be had. */
const char *path_made_steady(Arena *arena, const Places *places, const char *path);
const char *short_hash(Arena *arena, const char *text);

/* cached.c: a shell command that makes that call through ccache, or "". */
const char *cached_command(Arena *arena, const Places *places, const Strings *argv, const char *source);

#endif
