/*
 * One static program with four uses, since all of them also run inside private roots:
 *
 *     armbuild-job ID                       a job that the governor knows (main.c)
 *     armbuild-job --front-end COPY ARGV    a command such as pip or make, with the hook (front_end.c)
 *     armbuild-job --shim ...               a call that the hook has handed over; see its hook.h (shim.c)
 *     armbuild-preprocess ARGV              the preprocessor, when ccache asks for it (preprocess.c)
 */
#ifndef GOVERN_JOB_JOB_H
#define GOVERN_JOB_JOB_H

#include "govern/compiler/cacheable.h"
#include "govern/compiler/invocation.h"
#include "govern/hook/hook.h"
#include "govern/job/asides.h"
#include "govern/protocol/shim_setup.h"
#include "govern/protocol/wire.h"

#include <sys/resource.h>

#define PARENT_VARIABLE "ARMBUILD_PARENT" /* the pid of the launcher whose job it is part of */

/* These return the exit status. */
int front_end_main(const char *run_directory, char **arguments);
int shim_main(char **arguments);
int preprocess_main(const char *run_directory, char **argv);

/* marks.c: a mark lies on the disk for as long as some files may be half-written. */
enum { MARK_BEAT_MS = 100 };
typedef enum { MARK_OF_A_JOB, MARK_OF_A_RECIPE } MarkKind;
/* A new file for one mark, or a folder for a make's. It is locked, so that no sweep takes it. -1 on failure.
 */
int marks_claim(Arena *arena, const char *run_directory, MarkKind kind, const char **path, Error *error);
/* Whoever holds a claim says every MARK_BEAT_MS that it is alive: what is written later is not its work. */
void marks_beat(int claim);
/* Notes what those files are now. The paths are absolute. */
bool mark_write(const char *path, MarkKind kind, Strings outputs, Error *error);
/* Sees to it that none of them that has been written since is taken for finished. */
void mark_undo(const char *path);
/* From now on, undoing does not delete what has been written so far. */
void mark_spare_outputs(const char *path);
/* Puts those that have been written on the disk. */
bool mark_sync_outputs(const char *path, Error *error);
/* Undoes and removes the marks whose holders have died. */
void marks_sweep(const char *run_directory);

/* attempt.c */
typedef struct {
    const char *directory; /* the run directory */
    int governor, slot;
    bool is_hooked;
    int output;        /* for the job's stdout; 0: with its stderr */
    int claim;         /* of its mark; 0: it has none */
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

/* shim.c */
typedef struct {
    Arena *arena;
    const char *hook, *run_directory, *program;
    Strings argv;
    ShimSetup setup;
} Shim;
typedef enum { WITHOUT_HOOK, WITH_HOOK, AS_THE_HOOK_WOULD } Hooking;
_Noreturn void shim_become(const Shim *shim, Hooking hooking);
/* Called every MARK_BEAT_MS, and before a signal that would end the child is passed on. */
typedef void Tick(void *context, pid_t child, bool is_signalled);
/* Runs it as a child, and returns what waitpid says. `tick` may be NULL. */
int shim_stand_by(const Shim *shim, Hooking hooking, Tick *tick, void *context);
/* By the same status or signal. */
_Noreturn void shim_end_as(int wait_status);
_Noreturn void shim_give_up(const Error *error);
/* A Start that replaces this process. */
int start_by_exec(const Call *call, void *unused);

/* announced.c: a compiler or a generator. Returns the exit status. */
int announce_and_run(const Shim *shim);

/* recipes.c: a make, and each line of its recipes. */
_Noreturn void recipes_watch_make(const Shim *shim);
_Noreturn void recipes_watch_line(const Shim *shim);

/* width.c: how many jobs a make starts at once. */
void width_set_for_make(Shim *shim);
/* Of the make that has started this line. */
bool width_is_above_one(const Shim *shim);
/* May wait for the line's turn. `target` may be NULL. */
void width_set_for_line(const Shim *shim, const char *target);

/* copying.c: passes on what a child prints, and keeps a copy of it. */
typedef struct {
    int from[2], for_child[2]; /* stdout's and stderr's; -1: there is none */
    int of_errors;             /* the one of those that goes where stderr does */
    int copy;
    int failure; /* the errno of the first that could not be passed on; else 0 */
    Asides asides;
} Copying;
bool copying_open(const char *path, Copying *copying, Error *error);
void copying_begin(Copying *copying, bool in_child);
/* What is there now. */
void copying_pass_on(Copying *copying);
/* The status of a program whose output could not be written for that reason, which is told. */
int status_for_lost_output(int cause);

/* temporary.c: front ends build in directories that have another name each time. */
typedef struct {
    const char *top; /* as in ShimSetup */
    const char *work;
    const char *temporary; /* the build's TMPDIR */
    const char *current;
    const char *links; /* a directory that lasts as long as the run */
} Places;
Places places_find(Arena *arena, const char *run_directory, const ShimSetup *setup);
/* For people, and as a key: the same in every run. */
const char *path_as_name(Arena *arena, const Places *places, const char *path);
bool is_in_a_temporary_directory(const Places *places);
/* Another path to the same file that is the same in every run, if that is needed and can be had. */
const char *path_made_steady(Arena *arena, const Places *places, const char *path);
const char *short_hash(Arena *arena, const char *text);

/* cached.c */
#define MAP_OPTION "-ffile-prefix-map="
/* A shell command that makes that call through ccache, or "". */
const char *cached_command(const Shim *shim, const Places *places, const Strings *argv, const char *source);
/* As against a script. */
bool is_a_program(const char *path);

#endif
