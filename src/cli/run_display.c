#include "cli/run_display.h"

#include "base/file.h"
#include "base/path.h"
#include "cli/display.h"
#include "cli/terminal.h"
#include "govern/protocol/aside.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define PREFIX "armbuild: "

/* What goes into a pipe, as to tee, may come out on the same terminal at any moment. */
static bool has_terminal_to_itself(const Options *options)
{
    struct stat output;
    if (options->json)
        return !isatty(STDOUT_FILENO);
    return fstat(STDOUT_FILENO, &output) == 0 && !S_ISFIFO(output.st_mode) && !S_ISSOCK(output.st_mode);
}

RunDisplay run_display_make(const Options *options, const char *run_directory)
{
    return (RunDisplay){
        .run_directory = run_directory,
        .json = options->json,
        .is_live = terminal_is_live(STDERR_FILENO) && !options->has_plain_progress &&
                   has_terminal_to_itself(options),
        .pipe = -1,
        .next_sign_ms = monotonic_ms() + SIGN_OF_LIFE_MS,
    };
}

static void make_pipe(RunDisplay *display)
{
    SCOPED_ARENA(scratch);
    const char *path = path_join(&scratch, display->run_directory, ASIDE_NAME);
    if (display->pipe < 0 && mkfifo(path, S_IRUSR | S_IWUSR) == 0)
        display->pipe = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
}

static bool pass_on(const RunDisplay *display, AsideKind kind, const char *text)
{
    Aside aside = {.kind = kind};
    if (!display->is_passed_on || strlen(text) >= sizeof aside.text)
        return false;
    memcpy(aside.text, text, strlen(text));
    return write(display->pipe, &aside, sizeof aside) == sizeof aside;
}

/* A make that has less to do than it had then is done sooner. */
static const char *status_text(Arena *arena, const Progress *progress, size_t columns)
{
    Strings parts = STRINGS(arena, arena_printf(arena, "%d compiled", progress->done),
                            arena_printf(arena, "%zu running", progress->running_count));
    if (progress->remaining_ms >= 0)
        PUSH(arena, &parts,
             arena_printf(arena, "up to %s left", time_left_text(progress->remaining_ms).text));
    PUSH(arena, &parts,
         arena_printf(arena, "%s of %s", size_text(progress->memory_kib).text,
                      size_text(progress->budget_kib).text));
    /* On a narrow terminal, the figures matter more than whose they are. */
    const char *figures = terminal_fit(arena, &parts, columns);
    return strlen(PREFIX) + strlen(figures) > columns ? figures : arena_printf(arena, PREFIX "%s", figures);
}

static void show_progress(RunDisplay *display, const Progress *progress)
{
    SCOPED_ARENA(scratch);
    if (progress->memory_kib < 0) /* of a checkpoint */
        return;
    display->is_passed_on = display->pipe >= 0;
    display->has_compiled |= progress->done || progress->running_count;
    if (display->is_live && display->has_compiled) {
        pass_on(display, ASIDE_STATUS,
                status_text(&scratch, progress, terminal_window(STDERR_FILENO).columns - 1));
    } else if (!display->is_live && monotonic_ms() >= display->next_sign_ms) {
        display->next_sign_ms = monotonic_ms() + SIGN_OF_LIFE_MS;
        pass_on(display, ASIDE_SIGN,
                arena_printf(&scratch, "%s\n", status_text(&scratch, progress, SIZE_MAX)));
    }
}

void run_display_receive(RunDisplay *display, const Event *event)
{
    SCOPED_ARENA(scratch);
    if (event->kind == EVENT_STAGE_STARTED)
        make_pipe(display);
    if (event->kind == EVENT_PROGRESS)
        show_progress(display, event->progress);
    if (event->kind == EVENT_NOTE || event->kind == EVENT_WARNING) {
        const char *line = arena_printf(&scratch, PREFIX "%s%s\n",
                                        event->kind == EVENT_WARNING ? "warning: " : "", event->text);
        if (!pass_on(display, ASIDE_NOTE, line))
            fputs(line, stderr);
    }
    if (display->json && event->kind != EVENT_RESULT)
        event_print_json(event, &display->next_json_ms);
}

void run_display_finish(RunDisplay *display)
{
    SCOPED_ARENA(scratch);
    if (display->pipe < 0)
        return;
    for (Aside aside; read(display->pipe, &aside, sizeof aside) == sizeof aside;)
        if (aside.kind == ASIDE_NOTE)
            fprintf(stderr, "%.*s", (int)sizeof aside.text, aside.text);
    close_descriptor(&display->pipe);
    unlink(path_join(&scratch, display->run_directory, ASIDE_NAME));
}
