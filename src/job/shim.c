/* armbuild-shim PROGRAM ARGUMENTS: does just what the program would, but a compile first asks the governor.
 */
#include "job/job.h"

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/socket.h"
#include "state/announcement.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DEEPEST_RESPONSE_FILES = 8, LINGER_TICK_MS = 5, WAIT_FOR_THE_END_MS = 5000 };

typedef struct {
    Arena *arena;
    const char *shims, *run_directory;
    Strings argv; /* with the real program */
    const Compiler *compiler;
    bool is_part_of_gcc;
    Invocation call;
    Places places;
} Shim;

static _Noreturn void become(const char *program, const Strings *argv)
{
    execvp(program, (char *const *)argv->items);
    fprintf(stderr, "%s: %s\n", program, strerror(errno));
    _exit(127);
}

static _Noreturn void give_up(const Error *error)
{
    fprintf(stderr, "armbuild: %s\n", error->message);
    _exit(1);
}

/* A bare -j starts every job at once, and even a job that only waits takes some memory. */
static _Noreturn void become_make(const Shim *shim)
{
    Strings argv = shim->argv;
    const char *program = argv.items[0], *width = getenv(WIDTH_VARIABLE);
    /* $(MAKE) is then found along PATH, and so comes here too. */
    argv.items[0] = path_base(program);
    for (const char **word = argv.items + 1; width && *word; word++) {
        bool has_number = word[1] && isdigit((unsigned char)*word[1]);
        if (!has_number && (text_equal(*word, "-j") || text_equal(*word, "--jobs")))
            *word = arena_printf(shim->arena, "-j%s", width);
    }
    become(program, &argv);
}

/* So that what it starts does not come here again. */
static void leave_shims_behind(const Shim *shim)
{
    const char *path = getenv("COMPILER_PATH");
    Strings all = text_split(shim->arena, path ? path : "", ":"), kept = {0};
    FOR_EACH (directory, &all)
        if (!strstr(*directory, "/" SHIMS_FOR_GCC))
            PUSH(shim->arena, &kept, *directory);
    unsetenv("COMPILER_PATH");
    if (kept.count)
        setenv("COMPILER_PATH", strings_join(shim->arena, &kept, ":"), 1);
    unsetenv(WIRE_SHIMS_VARIABLE);
}

static const char *program_of_gcc(Arena *arena, const char *name)
{
    const char *driver = getenv("COLLECT_GCC") ? getenv("COLLECT_GCC") : "gcc";
    const Command question = {.argv =
                                  STRINGS(arena, driver, arena_printf(arena, "-print-prog-name=%s", name))};
    char *path = process_capture(arena, question, NULL);
    return path ? text_trim(path) : name;
}

/* As a launcher it may be given a bare name, or a shim. */
static const char *real_program(const Shim *shim, const char *given)
{
    if (shim->is_part_of_gcc)
        return program_of_gcc(shim->arena, given);
    const char *found = program_find(shim->arena, given);
    if (!found)
        return given;
    return path_below(found, shim->shims) ? found + strlen(shim->shims) : found;
}

/* One that is no plain file is left as it is: it could not be read again. */
static Strings with_response_files(Arena *arena, Strings words, int depth)
{
    Strings all = {0};
    FOR_EACH (word, &words) {
        struct stat status;
        bool is_a_file = **word == '@' && stat(*word + 1, &status) == 0 && S_ISREG(status.st_mode);
        const char *text =
            is_a_file && depth < DEEPEST_RESPONSE_FILES ? file_read(arena, *word + 1, NULL) : NULL;
        if (text)
            strings_extend(arena, &all, with_response_files(arena, invocation_words(arena, text), depth + 1));
        else
            PUSH(arena, &all, *word);
    }
    return all;
}

static void read_call(Shim *shim)
{
    Arena *arena = shim->arena;
    const char *name = path_base(shim->argv.items[0]);
    Strings arguments = with_response_files(arena, strings_of(arena, shim->argv.items + 1), 0);
    if (strstr(name, "rustc") || text_equal(name, "clippy-driver")) {
        shim->compiler = &COMPILER_RUSTC;
        shim->call = invocation_of_rustc(arena, &arguments);
        return;
    }
    const char *behind_links = path_base(path_resolve(arena, shim->argv.items[0]));
    shim->compiler = text_ends(name, "nvcc") ? &COMPILER_NVCC : compiler_called(behind_links);
    shim->call = invocation_like_gcc(arena, &arguments);
    shim->call.is_plain &= shim->compiler != &COMPILER_NVCC;
    if (!shim->is_part_of_gcc || shim->call.kind != CALL_COMPILE)
        return;
    /* It writes assembly. The object is named among the driver's options, where a quote is '\''. */
    const char *options = getenv("COLLECT_GCC_OPTIONS");
    Strings of_driver = invocation_words(arena, options && !strchr(options, '\\') ? options : "-c");
    PUSH(arena, &of_driver, shim->call.source);
    Invocation whole = invocation_like_gcc(arena, &of_driver);
    if (whole.kind == CALL_COMPILE)
        shim->call = whole;
    shim->call.is_plain = false;
}

/* There are hundreds of these, and each is small. */
static bool is_a_probe(const Shim *shim)
{
    Arena *arena = shim->arena;
    Strings patterns =
        STRINGS(arena, "*/conftest", "*/conftest.*", "*/CMakeFiles/CMakeTmp/*", "*/CMakeFiles/CMakeScratch/*",
                "*/CMakeFiles/*/CompilerId*/*", "*/meson-private/*");
    return strings_match(&patterns, path_join(arena, shim->places.current, shim->call.output));
}

static Announcement describe(const Shim *shim)
{
    Arena *arena = shim->arena;
    const Invocation *call = &shim->call;
    const char *name = path_as_name(arena, &shim->places, call->output);
    const char *command = shell_join(arena, &shim->argv);
    bool is_rust = shim->compiler == &COMPILER_RUSTC;
    Job job = {
        .kind = call->kind == CALL_LINK ? JOB_LINK : JOB_COMPILE,
        .name = name,
        .label = call->source ? path_as_name(arena, &shim->places, call->source) : name,
        /* See variables_that_sh_drops. */
        .command = is_rust ? arena_printf(arena, "env \"$@\" %s", command) : command,
        .own_compiler = call->is_plain ? NULL : shim->compiler,
    };
    const char *cached =
        call->is_plain ? cached_command(arena, &shim->places, &shim->argv, call->source) : "";
    return (Announcement){job, shim->compiler, cached};
}

/* Cargo has names such as CARGO_BIN_EXE_my-tool. */
static Strings variables_that_sh_drops(Arena *arena)
{
    Strings odd = {0};
    for (char **entry = environ; *entry; entry++)
        if (**entry != '-' && strchr(*entry, '=') && strcspn(*entry, "-.") < strcspn(*entry, "="))
            PUSH(arena, &odd, *entry);
    return odd;
}

static bool announce(const Shim *shim, int governor, Error *error)
{
    SCOPED_ARENA(scratch);
    Shim brief = *shim;
    brief.arena = &scratch;
    Announcement announcement = describe(&brief);
    char *path = arena_printf(&scratch, "%s/job-XXXXXX", shim->run_directory);
    SCOPED_FD file = mkostemp(path, O_CLOEXEC);
    if (file < 0 || !announcement_write(file, &announcement))
        return fail_errno(error, "cannot write %s", path);
    Message message = {.kind = WIRE_ANNOUNCE};
    snprintf(message.id, sizeof message.id, "%s", path_base(path));
    send(governor, &message, sizeof message, MSG_NOSIGNAL);
    return true;
}

static void replay(const char *path, int to)
{
    SCOPED_FD from = open(path, O_RDONLY | O_CLOEXEC);
    char chunk[4096];
    for (ssize_t got; from >= 0 && (got = read(from, chunk, sizeof chunk)) > 0;)
        if (!write_all(to, chunk, (size_t)got))
            return;
}

/* GCC has yet to run the assembler, so a copy of this process waits for that and then clears the mark. */
static void clear_mark_after_driver(const Mark *mark)
{
    pid_t driver = getppid();
    if (fork() != 0)
        return;
    /* Whoever reads the driver's output would wait for this process too. */
    for (int other = 0; other < mark->file; other++)
        close(other);
    while (kill(driver, 0) == 0)
        poll(NULL, 0, LINGER_TICK_MS);
    Error unsynced;
    mark_clear(mark, &unsynced);
    _exit(0);
}

static Strings absolute_outputs(const Shim *shim)
{
    Strings outputs = {0};
    FOR_EACH (output, &shim->call.outputs)
        PUSH(shim->arena, &outputs, path_join(shim->arena, shim->places.current, *output));
    return outputs;
}

/* Returns the status of the attempt that counts, or -1 if there is none. The others leave no trace. */
static int make_attempts(const Shim *shim, Launch *launch, Mark *mark)
{
    Error error;
    Message order;
    for (bool has_run = false; attempt_await_order(launch->governor, &order); has_run = true) {
        if (order.kind == WIRE_EXIT)
            return order.value;
        if (has_run)
            mark_remove_outputs(mark);
        else if (!mark_make(shim->arena, shim->run_directory, absolute_outputs(shim), mark, &error))
            give_up(&error);
        launch->slot = order.value;
        SCOPED_FD output =
            open(arena_printf(shim->arena, WIRE_STDOUT_FORMAT, shim->run_directory, launch->slot),
                 O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
        launch->output = output;
        if (attempt_run(launch) < 0)
            break;
    }
    return -1;
}

/* The front end is about to be ended too. Until then it must not hear of a failure, and take it for a no. */
static int be_dismissed(int governor)
{
    struct pollfd line = {.fd = governor};
    if (poll(&line, 1, 0) > 0 && (line.revents & POLLHUP))
        poll(NULL, 0, WAIT_FOR_THE_END_MS);
    return 128 + SIGTERM;
}

static int run_governed(const Shim *shim, int governor)
{
    Arena *arena = shim->arena;
    Error error;
    setenv("LANGUAGE", "en", 1); /* the governor reads the compiler's messages */
    if (!announce(shim, governor, &error))
        give_up(&error);
    Launch launch = {shim->run_directory, governor, .arguments = variables_that_sh_drops(arena)};
    Mark mark = {.path = ""};
    int status = make_attempts(shim, &launch, &mark);
    /* After an ordinary error, what lies there is as the compiler chose to leave it. */
    if (status < 0 || status > 128)
        mark_remove_outputs(&mark);
    bool awaits_assembler = status == 0 && shim->is_part_of_gcc && shim->call.stops_at_objects;
    if (!awaits_assembler && !mark_clear(&mark, &error))
        give_up(&error);
    if (status < 0)
        return be_dismissed(governor);
    replay(arena_printf(arena, WIRE_STDOUT_FORMAT, shim->run_directory, launch.slot), STDOUT_FILENO);
    replay(arena_printf(arena, WIRE_OUTPUT_FORMAT, shim->run_directory, launch.slot), STDERR_FILENO);
    close(governor);
    if (awaits_assembler)
        clear_mark_after_driver(&mark);
    return status;
}

static Places find_places(Arena *arena, const char *run_directory)
{
    const char *current = path_resolve(arena, "."), *top = getenv(TOP_VARIABLE);
    const char *work = path_parent(arena, run_directory);
    return (Places){
        .top = top ? top : current,
        .work = work,
        .temporary = path_join(arena, work, "tmp"),
        .current = current,
        .links = path_join(arena, run_directory, "links"),
    };
}

/* By a signal, since the governor may have no room to hear this shim before that job has given up its place.
 */
static void tell_parent_job(void)
{
    const char *parent = getenv(PARENT_VARIABLE);
    pid_t pid = parent ? (pid_t)strtol(parent, NULL, 10) : 0;
    if (pid > 0)
        kill(pid, SIGURG);
}

int shim_main(char **argv)
{
    SCOPED_ARENA(arena);
    Strings of_gcc = STRINGS(&arena, "cc1", "cc1plus", "f951", "collect2");
    Shim shim = {
        .arena = &arena,
        .shims = path_parent(&arena, argv[0]),
        .run_directory = getenv(WIRE_SHIMS_VARIABLE),
        .argv = strings_of(&arena, (const char *const *)argv + 1),
        .is_part_of_gcc = strings_contain(&of_gcc, argv[1]),
    };
    if (text_ends(argv[1], "/make") || text_ends(argv[1], "/gmake"))
        become_make(&shim);
    leave_shims_behind(&shim);
    shim.argv.items[0] = real_program(&shim, argv[1]);
    if (!shim.run_directory)
        become(shim.argv.items[0], &shim.argv);
    read_call(&shim);
    shim.places = find_places(&arena, shim.run_directory);
    if (shim.call.kind == CALL_QUERY || is_a_probe(&shim))
        become(shim.argv.items[0], &shim.argv);
    tell_parent_job();
    int governor = socket_connect(shim.run_directory, WIRE_SOCKET_NAME);
    if (governor < 0)
        become(shim.argv.items[0], &shim.argv);
    return run_governed(&shim, governor);
}
