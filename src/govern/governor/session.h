/* One command under the governor, shared by the files of its parts. Only its own thread touches it. */
#ifndef GOVERN_GOVERNOR_SESSION_H
#define GOVERN_GOVERNOR_SESSION_H

#include "govern/governor/ledger.h"
#include "govern/governor/rescue.h"
#include "govern/protocol/wire.h"

/* A connected armbuild-job. */
typedef struct {
    int socket; /* -1: the slot is free */
    pid_t pid;
    ClaimState state; /* as its launcher knows it */
    Arena arena;
    JobEntry *entry;            /* NULL: a shim announced it */
    Job job;                    /* without a name until it has asked */
    const char *cached_command; /* of an announced job; "" if ccache cannot do it */
    Attempt attempt;
    bool can_be_sent, is_too_big; /* as in a claim */
    int64_t floor_kib;            /* what a lost attempt has shown that it needs at least */
    int swap_growths;
    int64_t queued_bytes; /* of the journal, up to the start that was written ahead; 0: none, or it is used */
    /* Of the latest attempt. */
    const char *host; /* its helper; NULL: it runs here */
    int64_t oom_kills_before;
    bool has_nested; /* it has started jobs of its own, and given up its place */
    /* Once it has ended. */
    Observed observed;
    int status;
    bool is_held; /* it has succeeded, and waits for a sync that it shares with others */
    Record success;
} Client;

typedef struct {
    Governor *governor;
    Seat *seat;
    const SessionSetup *setup;
    JobTable *table;
    bool is_measured;
    /* The client in slot N has the ledger's place `first_place + N`. */
    size_t slots, first_place;
    Client *clients;
    const Client *failed; /* the one whose output says why the build ends */
    int64_t release_ms;   /* when the jobs that are held get their sync; 0: there are none */
    /* Progress. */
    Progress progress;
    Arena running; /* holds the progress's running jobs */
    int announced_done;
    int64_t foreseen_ms, measured_ms; /* of those, as predicted before each and after it */
    bool had_a_choice;                /* a job has asked while another waited or ran */
    int64_t started_ms, busy_ms, next_report_ms, next_estimate_ms;
} Session;

/* admission.c. Here and below, false ends the build. */
/* A question that makes no sense leaves the job without a name. */
bool attempt_enqueue(Session *session, size_t slot, const Message *question, Error *error);
bool attempt_admit(Session *session, Error *error);
void attempt_wait_in_line(Session *session, size_t slot);
/* For the jobs that wait, once the predictor has learnt something. */
void attempt_revise_predictions(Session *session);
void attempt_raise_floor(Client *client, int64_t lost_at_kib);
const char *attempt_output_path(Arena *arena, const Session *session, size_t slot);
const char *attempt_report_path(Arena *arena, const Session *session, size_t slot);

/* attempt.c */
bool attempt_ended(Session *session, size_t slot, const Message *ended, Error *error);
void attempt_abandon(Session *session, size_t slot);

/* success.c */
bool success_take(Session *session, size_t slot, Record record, Error *error);
bool successes_are_due(const Session *session);
bool successes_release(Session *session, Error *error);

/* progress.c */
void progress_tick(Session *session);
/* Tells what the watcher has to say. */
void progress_tell_news(Session *session);

#endif
