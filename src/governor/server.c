#include "governor/session.h"

#include "base/file.h"
#include "base/socket.h"
#include "base/stop.h"
#include "base/units.h"

#include <malloc.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/param.h>
#include <sys/socket.h>
#include <unistd.h>

enum { TICK_MS = 50, LONGEST_PAUSE_MS = 500, DISMISSAL_MS = 5000, SPARE_SLOTS = 8 };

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
    if (session->claims[slot].state == CLAIM_RUNNING)
        attempt_abandon(session, slot);
    close_descriptor(&client->socket);
    arena_release(&client->arena);
    *client = (Client){.socket = -1};
    session->claims[slot].state = CLAIM_NONE;
}

static bool hear_client(Session *session, size_t slot, Error *error)
{
    Client *client = &session->clients[slot];
    ClaimState state = session->claims[slot].state;
    Message message = {0};
    bool is_whole =
        wire_is_sound(&message, (size_t)recv(client->socket, &message, sizeof message, MSG_TRUNC));
    if (is_whole && message.kind == WIRE_ENDED && state == CLAIM_RUNNING)
        return attempt_ended(session, slot, &message, error);
    if (is_whole && message.kind == WIRE_ASK && !client->entry) {
        if (!attempt_enqueue(session, slot, message.id, error))
            return false;
        if (client->entry)
            return true;
    }
    /* It has gone, or talks nonsense. If it was one of Ninja's, it cannot end its own job any more. */
    if (state == CLAIM_RUNNING && client->job_pid > 0)
        kill(-client->job_pid, SIGKILL);
    bool kept_going =
        state == CLAIM_NONE ||
        fail(error, STATUS_STOPPED, "the launcher of %s was killed; give the same command to carry on",
             client->job.label);
    drop_client(session, slot);
    return kept_going;
}

/* While a job runs, nothing happens before the next measurement that a socket would not tell of. */
static int pause_ms(const Session *session)
{
    for (size_t slot = 0; slot < session->slots; slot++)
        if (session->claims[slot].state == CLAIM_RUNNING)
            return (int)MAX(1, MIN(LONGEST_PAUSE_MS, session->next_sample_ms - monotonic_ms()));
    return TICK_MS;
}

static bool serve_once(Session *session, int listener, struct pollfd *polled, Error *error)
{
    polled[session->slots] = (struct pollfd){.fd = free_slot(session) ? listener : -1, .events = POLLIN};
    for (size_t slot = 0; slot < session->slots; slot++)
        polled[slot] = (struct pollfd){.fd = session->clients[slot].socket, .events = POLLIN};
    poll(polled, session->slots + 1, pause_ms(session));
    watch_tick(session);
    for (size_t slot = 0; slot < session->slots; slot++)
        if (polled[slot].revents && !hear_client(session, slot, error))
            return false;
    if (polled[session->slots].revents)
        accept_clients(session, listener);
    if (!stop_check(error) || !attempt_admit(session, error))
        return false;
    progress_tick(session);
    return true;
}

/* With their sockets closed the launchers end their jobs and fail, and Ninja writes down what did finish. */
static void await_dismissed(pid_t child, int *status)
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

int governor_window(int jobs, const Helpers *helpers)
{
    FOR_EACH (helper, &helpers->all)
        jobs += helper->slots;
    return jobs + GOVERNOR_WINDOW;
}

static Session new_session(Arena *scratch, const GovernorSetup *setup)
{
    size_t slots = (size_t)governor_window(setup->jobs, setup->helpers) + SPARE_SLOTS;
    Session session = {
        .setup = setup,
        .slots = slots,
        .clients = arena_alloc(scratch, slots * sizeof(Client)),
        .claims = arena_alloc(scratch, slots * sizeof(Claim)),
        .trees = arena_alloc(scratch, slots * sizeof(TreeUsage)),
        .running = arena_alloc(scratch, slots * sizeof(RunningJob)),
        .limits = {.jobs = setup->jobs},
        .started_ms = monotonic_ms(),
    };
    for (size_t slot = 0; slot < slots; slot++)
        session.clients[slot].socket = -1;
    return session;
}

bool governor_run(Arena *arena, const GovernorSetup *setup, JobTable *table, const Command *command,
                  GovernorResult *result, Error *error)
{
    SCOPED_ARENA(scratch);
    *result = (GovernorResult){0};
    Session session = new_session(&scratch, setup);
    session.arena = arena;
    session.table = table;
    session.result = result;
    struct pollfd *polled = arena_alloc(&scratch, (session.slots + 1) * sizeof *polled);
    pid_t child;
    int listener = socket_listen(setup->run_directory, WIRE_SOCKET_NAME);
    if (listener < 0)
        return fail_errno(error, "cannot make a socket in %s", setup->run_directory);
    if (!process_start(command, &child, error)) {
        close(listener);
        return false;
    }
    malloc_trim(0); /* what reading the manifest took */
    bool healthy;
    while ((healthy = serve_once(&session, listener, polled, error)) && !process_reap(child, &result->status))
        continue;
    close(listener);
    for (size_t slot = 0; slot < session.slots; slot++)
        drop_client(&session, slot);
    if (!healthy)
        await_dismissed(child, &result->status);
    return healthy;
}
