/* A session: it starts the command, and hears the launchers until that has ended. */
#include "govern/governor/session.h"

#include "base/file.h"
#include "base/socket.h"
#include "base/stop.h"
#include "base/units.h"

#include <malloc.h>
#include <poll.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <sys/param.h>
#include <sys/socket.h>
#include <unistd.h>

enum { TICK_MS = 50, DISMISSAL_MS = 5000 };

static Client *free_slot(const Session *session)
{
    for (size_t slot = 0; slot < session->slots; slot++)
        if (session->clients[slot].socket < 0)
            return &session->clients[slot];
    return NULL;
}

static void accept_clients(Session *session, int listener)
{
    for (Client *client; (client = free_slot(session));) {
        client->socket = accept4(listener, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
        if (client->socket < 0)
            return;
        /* The kernel gives the pid as it is here, whatever it is inside a private root. */
        struct ucred peer = {0};
        getsockopt(client->socket, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer});
        client->pid = peer.pid;
    }
}

static void drop_client(Session *session, size_t slot)
{
    Client *client = &session->clients[slot];
    if (client->socket < 0)
        return;
    ledger_depart(session->governor, session->first_place + slot);
    /* Closing is not enough while another thread's child has a copy of the descriptor. */
    shutdown(client->socket, SHUT_RDWR);
    close(client->socket);
    if (client->state == CLAIM_RUNNING)
        attempt_abandon(session, slot);
    arena_release(&client->arena);
    *client = (Client){.socket = -1};
}

/* It has gone, or talks nonsense. If it was one of Ninja's, it cannot end its own job any more. */
static bool lose_client(Session *session, size_t slot, Error *error)
{
    const Client *client = &session->clients[slot];
    if (client->state == CLAIM_RUNNING) {
        pid_t job = ledger_end(session->governor, session->first_place + slot).job_pid;
        if (job > 0)
            kill(-job, SIGKILL);
    }
    /* What becomes of a shim is its front end's business. */
    bool is_harmless = client->state == CLAIM_NONE || !client->entry;
    if (!is_harmless)
        error_set(error, STATUS_STOPPED, "the launcher of %s was killed; give the same command to carry on",
                  client->job.label);
    drop_client(session, slot);
    return is_harmless;
}

static bool hear_client(Session *session, size_t slot, Error *error)
{
    Client *client = &session->clients[slot];
    Message message = {0};
    bool is_whole =
        wire_is_sound(&message, (size_t)recv(client->socket, &message, sizeof message, MSG_TRUNC));
    if (is_whole && message.kind == WIRE_ENDED && client->state == CLAIM_RUNNING)
        return attempt_ended(session, slot, &message, error);
    if (is_whole && message.kind == WIRE_NESTS && client->state == CLAIM_RUNNING) {
        /* From here on its own memory counts as the build system's does. */
        ledger_end(session->governor, session->first_place + slot);
        client->has_nested = true;
        return true;
    }
    if (is_whole && (message.kind == WIRE_ASK || message.kind == WIRE_ANNOUNCE) && !client->job.name) {
        if (!attempt_enqueue(session, slot, &message, error))
            return false;
        if (client->job.name)
            return true;
    }
    return lose_client(session, slot, error);
}

/* While it has a job, nothing happens before the next report that a socket or the wakeup would not tell of.
 */
static int pause_ms(const Session *session)
{
    if (session->release_ms)
        return (int)MAX(1, session->release_ms - monotonic_ms());
    for (size_t slot = 0; slot < session->slots; slot++)
        if (session->clients[slot].state != CLAIM_NONE)
            return (int)MAX(1, session->next_report_ms - monotonic_ms());
    return TICK_MS;
}

/* `polled` has an item for each slot, then the listener's and the wakeup's. */
static void await_something(const Session *session, int listener, struct pollfd *polled)
{
    for (size_t slot = 0; slot < session->slots; slot++)
        polled[slot] = (struct pollfd){.fd = session->clients[slot].socket, .events = POLLIN};
    polled[session->slots] = (struct pollfd){.fd = free_slot(session) ? listener : -1, .events = POLLIN};
    polled[session->slots + 1] = (struct pollfd){.fd = session->seat->wakeup, .events = POLLIN};
    poll(polled, session->slots + 2, pause_ms(session));
    eventfd_t wakeups;
    if (polled[session->slots + 1].revents)
        eventfd_read(session->seat->wakeup, &wakeups);
}

static bool serve_once(Session *session, int listener, struct pollfd *polled, Error *error)
{
    await_something(session, listener, polled);
    /* Not sooner, so that the command's own memory is counted. */
    if (!session->is_measured)
        watch_refresh(session->governor);
    session->is_measured = true;
    heat_check(session->governor, &session->setup->listener);
    progress_tell_news(session);
    for (size_t slot = 0; slot < session->slots; slot++)
        if (polled[slot].revents && !hear_client(session, slot, error))
            return false;
    if (polled[session->slots].revents)
        accept_clients(session, listener);
    if (!stop_check(error) || !attempt_admit(session, error))
        return false;
    if (successes_are_due(session) && !successes_release(session, error))
        return false;
    progress_tick(session);
    return true;
}

/* With their sockets closed the launchers end their jobs and fail, and Ninja writes down what did finish. */
static void wait_for_launchers_to_end(pid_t child, int *status)
{
    for (int64_t deadline_ms = monotonic_ms() + DISMISSAL_MS; !process_reap(child, status);
         poll(NULL, 0, 10)) {
        if (monotonic_ms() > deadline_ms) {
            kill(child, SIGKILL);
            *status = process_wait(child);
            return;
        }
    }
}

/* Closes the listener. */
static bool serve(Session *session, int listener, pid_t child, int *status, Error *error)
{
    SCOPED_ARENA(scratch);
    struct pollfd *polled = arena_alloc(&scratch, (session->slots + 2) * sizeof *polled);
    malloc_trim(0); /* what reading the manifest took */
    bool healthy;
    while ((healthy = serve_once(session, listener, polled, error)) && !process_reap(child, status))
        continue;
    bool is_running = !healthy;
    /* Ctrl-C reaches a command in the foreground as well, which may then be the first to end. */
    if (healthy && *status != 0)
        healthy = stop_check(error);
    /* First, or it would take its compilers' end for their answer, and go on with no governor. */
    if (is_running && session->setup->is_told_to_stop)
        kill(child, SIGTERM);
    close(listener);
    successes_release(session, &(Error){0}); /* if that fails too, they are only done again */
    for (size_t slot = 0; slot < session->slots; slot++)
        drop_client(session, slot);
    if (is_running)
        wait_for_launchers_to_end(child, status);
    arena_release(&session->running);
    return healthy;
}

static Session new_session(Arena *scratch, Governor *governor, Seat *seat)
{
    size_t slots = governor->places_per_seat;
    Session session = {
        .governor = governor,
        .seat = seat,
        .slots = slots,
        .first_place = (size_t)(seat - governor->seats) * slots,
        .clients = arena_alloc(scratch, slots * sizeof(Client)),
        .started_ms = monotonic_ms(),
    };
    for (size_t slot = 0; slot < slots; slot++)
        session.clients[slot].socket = -1;
    return session;
}

/* Returns the socket that its launchers will call, or -1. */
static int start_command(const char *run_directory, const Command *command, pid_t *child, Error *error)
{
    int listener = socket_listen(run_directory, WIRE_SOCKET_NAME);
    if (listener < 0) {
        error_set_errno(error, "cannot make a socket in %s", run_directory);
        return -1;
    }
    if (process_start(command, child, error))
        return listener;
    close(listener);
    return -1;
}

bool governor_run(Arena *arena, Governor *governor, const SessionSetup *setup, JobTable *table,
                  const Command *command, GovernorResult *result, Error *error)
{
    SCOPED_ARENA(scratch);
    *result = (GovernorResult){0};
    Seat *seat = ledger_join(governor, setup->helpers, error);
    if (!seat)
        return false;
    pid_t child;
    int listener = start_command(setup->run_directory, command, &child, error);
    if (listener < 0) {
        ledger_leave(governor, seat);
        return false;
    }
    Session session = new_session(&scratch, governor, seat);
    session.setup = setup;
    session.table = table;
    if (setup->turn)
        pthread_mutex_unlock(setup->turn);
    bool healthy = serve(&session, listener, child, &result->status, error);
    result->serial_jobs = session.had_a_choice ? 0 : session.announced_done;
    result->precedent =
        (Precedent){session.announced_done, session.measured_ms, monotonic_ms() - session.started_ms + 1};
    if (result->status != 0) {
        watch_refresh(governor); /* the kill may have come after the last measurement */
        result->victim = ledger_take_victim(governor);
    }
    result->peak_kib = ledger_leave(governor, seat);
    if (setup->turn)
        pthread_mutex_lock(setup->turn);
    if (session.failed)
        result->failed_output =
            attempt_output_path(arena, &session, (size_t)(session.failed - session.clients));
    return healthy;
}
