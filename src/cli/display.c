#include "cli/display.h"

#include "base/text.h"
#include "base/units.h"
#include "build/records/history.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <unistd.h>

enum {
    LINE_INTERVAL_MS = 30000,
    JSON_INTERVAL_MS = 5000,
    BAR_WIDTH = 16,
    MOST_JOBS_SHOWN = 8,
    JOB_COLUMNS = 22
};

enum { LONGEST_SILENCE_S = 50 };

/* On a slow card, copying or hashing a source tree takes minutes and makes no event. */
static void break_the_silence(int signal_number)
{
    (void)signal_number;
    static const char line[] = "still working\n";
    if (write(STDERR_FILENO, line, sizeof line - 1) > 0)
        alarm(LONGEST_SILENCE_S);
}

static void note_line_printed(Display *display)
{
    display->next_line_ms = monotonic_ms() + LINE_INTERVAL_MS;
    if (!display->is_terminal)
        alarm(LONGEST_SILENCE_S);
}

Display display_make(bool json)
{
    const char *no_colour = getenv("NO_COLOR");
    bool is_terminal = isatty(STDERR_FILENO) && !text_equal(getenv("TERM"), "dumb");
    Display display = {
        .json = json,
        .is_terminal = is_terminal && !(json && isatty(STDOUT_FILENO)),
        .has_colour = is_terminal && !(no_colour && *no_colour),
    };
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = break_the_silence, .sa_flags = SA_RESTART}, NULL);
    note_line_printed(&display);
    return display;
}

static void erase_live_lines(Display *display)
{
    if (display->live_lines)
        fprintf(stderr, "\033[%dA\r\033[J", display->live_lines);
    display->live_lines = 0;
}

static const char *summary(Arena *arena, const Progress *progress, bool with_bar)
{
    Strings parts = {0};
    if (progress->total > 1) {
        int filled = (int)(progress->fraction * BAR_WIDTH);
        const char *bar = arena_printf(arena, "[%.*s%.*s] ", filled, "################", BAR_WIDTH - filled,
                                       "................");
        PUSH(arena, &parts,
             arena_printf(arena, "%s%d%%, %d/%d", with_bar ? bar : "", (int)(progress->fraction * 100),
                          progress->done, progress->total));
    }
    if (progress->remaining_ms >= 0)
        PUSH(arena, &parts, arena_printf(arena, "%s left", duration_text(progress->remaining_ms).text));
    if (progress->memory_kib >= 0)
        PUSH(arena, &parts,
             arena_printf(arena, "%s of %s", size_text(progress->memory_kib).text,
                          size_text(progress->budget_kib).text));
    return parts.count ? strings_join(arena, &parts, ", ") : "working";
}

static ShortText job_memory(const RunningJob *job)
{
    return job->memory_kib < 0 ? (ShortText){"-"} : size_text(job->memory_kib);
}

/* No line may wrap, or the next drawing would not cover it. */
static void draw_live_lines(Display *display, const Event *event)
{
    SCOPED_ARENA(scratch);
    const Progress *progress = event->progress;
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    int width = (window.ws_col ? window.ws_col : 80) - 1;
    erase_live_lines(display);
    fprintf(stderr, "%.*s\n", width,
            arena_printf(&scratch, "%s: %s", event->stage, summary(&scratch, progress, true)));
    size_t shown = MIN(progress->running_count, MOST_JOBS_SHOWN),
           label_width = (size_t)MAX(0, width - JOB_COLUMNS);
    for (const RunningJob *job = progress->running; job < progress->running + shown; job++) {
        size_t length = strlen(job->label);
        fprintf(stderr, "%.*s\n", width,
                arena_printf(&scratch, "  %9s %7s   %s", job_memory(job).text,
                             duration_text(job->elapsed_ms).text,
                             job->label + length - MIN(length, label_width)));
    }
    display->live_lines = 1 + (int)shown;
}

static void print_plain_line(Display *display, const Event *event)
{
    note_line_printed(display);
    SCOPED_ARENA(scratch);
    const Progress *progress = event->progress;
    fprintf(stderr, "%s: %s", event->stage, summary(&scratch, progress, false));
    for (size_t i = 0; i < MIN(progress->running_count, MOST_JOBS_SHOWN); i++)
        fprintf(stderr, "; %s (%s, %s)", progress->running[i].label, job_memory(&progress->running[i]).text,
                duration_text(progress->running[i].elapsed_ms).text);
    fputc('\n', stderr);
}

static bool is_due_as_json(Display *display, const Event *event)
{
    if (event->kind != EVENT_PROGRESS)
        return true;
    int64_t now_ms = monotonic_ms();
    if (now_ms < display->next_json_ms)
        return false;
    display->next_json_ms = now_ms + JSON_INTERVAL_MS;
    return true;
}

static void print_check(const Event *event)
{
    SCOPED_ARENA(scratch);
    if (*event->text)
        fprintf(stderr, "%s\n", text_last_lines(&scratch, event->text, "  | ", SIZE_MAX));
    fprintf(stderr, "  it took %s, and at most %s of memory\n", duration_text(event->elapsed_ms).text,
            size_text(event->peak_kib).text);
}

static void print_package(const PackageRow *row)
{
    SCOPED_ARENA(scratch);
    const char *title = arena_printf(&scratch, "%s %s", row->name, row->version ? row->version : "");
    if (row->elapsed_ms < 0)
        fprintf(stderr, "%-10s %s\n", outcome_name(row->outcome), title);
    else
        fprintf(stderr, "%-10s %-36s %s\n", outcome_name(row->outcome), title,
                duration_text(row->elapsed_ms).text);
    if (row->message)
        fprintf(stderr, "%s\n", text_last_lines(&scratch, row->message, "    ", SIZE_MAX));
}

static void print_message(Display *display, const Event *event)
{
    erase_live_lines(display);
    note_line_printed(display);
    const char *bold = display->has_colour ? "\033[1m" : "", *plain = display->has_colour ? "\033[0m" : "";
    if (event->kind == EVENT_STAGE_STARTED)
        fprintf(stderr, "%s%s%s: starting (%s)\n", bold, event->stage, plain, event->text);
    else if (event->kind == EVENT_STAGE_SKIPPED)
        fprintf(stderr, "%s: up to date\n", event->stage);
    else if (event->kind == EVENT_STAGE_FINISHED)
        fprintf(stderr, "%s: done in %s\n", event->stage, duration_text(event->elapsed_ms).text);
    else if (event->kind == EVENT_CHECKED)
        print_check(event);
    else if (event->kind == EVENT_PACKAGE)
        print_package(event->package);
    else if (event->kind == EVENT_NOTE)
        fprintf(stderr, "  %s\n", event->text);
    else
        fprintf(stderr, "%s%s%s: %s\n", bold, event->kind == EVENT_RESULT ? "result" : "warning", plain,
                event->text);
}

void display_receive(void *context, const Event *event)
{
    Display *display = context;
    if (display->json && is_due_as_json(display, event)) {
        SCOPED_JSON *object = event_to_json(event);
        json_print(object);
    }
    if (event->is_detail || (github_is_watching() && github_receive(&display->github, event)) ||
        event->kind == EVENT_JOB_FINISHED)
        return;
    if (event->kind != EVENT_PROGRESS)
        print_message(display, event);
    else if (display->is_terminal)
        draw_live_lines(display, event);
    else if (monotonic_ms() >= display->next_line_ms)
        print_plain_line(display, event);
}

void display_finish(Display *display, bool succeeded)
{
    alarm(0);
    arena_release(&display->github.arena);
    erase_live_lines(display);
    if (display->json && succeeded)
        outcome_print_json(NULL);
}

void outcome_print_json(const Error *error)
{
    SCOPED_JSON *object = outcome_to_json(error);
    json_print(object);
}
