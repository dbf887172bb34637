#include "cli/display.h"

#include "base/path.h"
#include "build/records/history.h"
#include "cli/terminal.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum { LONGEST_SILENCE_S = 60, MOST_JOBS_LISTED = 8, VERB_COLUMNS = 10 };

#define BOLD "\033[1m"
#define RED "\033[1;31m"
#define GREEN "\033[1;32m"
#define YELLOW "\033[1;33m"
#define PLAIN "\033[0m"

/* On a slow card, copying or hashing a source tree takes minutes and makes no event. */
static void break_the_silence(int signal_number)
{
    (void)signal_number;
    static const char line[] = "still working\n";
    if (write(STDERR_FILENO, line, sizeof line - 1) > 0)
        alarm(LONGEST_SILENCE_S);
}

static void begin_line(Display *display)
{
    gauge_erase(&display->gauge);
    display->next_line_ms = monotonic_ms() + SIGN_OF_LIFE_MS;
    if (!display->is_terminal)
        alarm(LONGEST_SILENCE_S);
}

Display display_make(const Options *options)
{
    const char *no_colour = getenv("NO_COLOR");
    bool is_terminal = terminal_is_live(STDERR_FILENO);
    Display display = {
        .json = options->json,
        .is_terminal =
            is_terminal && !options->has_plain_progress && !(options->json && isatty(STDOUT_FILENO)),
        .has_colour = is_terminal && !(no_colour && *no_colour),
        .shows_stages = options->verbose || options->shows_stages,
        .started_ms = monotonic_ms(),
    };
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = break_the_silence, .sa_flags = SA_RESTART}, NULL);
    begin_line(&display);
    return display;
}

/* `head` is coloured, and then filled up to `columns`. */
static void print_line(Display *display, const char *colour, const char *head, int columns, const char *rest)
{
    begin_line(display);
    fprintf(stderr, "%s%s%s%*s%s\n", display->has_colour ? colour : "", head,
            display->has_colour ? PLAIN : "", MAX(0, columns - (int)strlen(head)), "", rest);
}

static void print_verb(Display *display, const char *colour, const char *verb, const char *rest)
{
    print_line(display, colour, verb, VERB_COLUMNS + 1, rest);
}

static void print_text(Display *display, const char *indent, const char *text)
{
    begin_line(display);
    fprintf(stderr, "%s%s\n", indent, text);
}

static void print_sign_of_life(Display *display)
{
    SCOPED_ARENA(scratch);
    Strings parts = STRINGS(&scratch, gauge_line(&scratch, &display->gauge));
    FOR_EACH (job, &display->gauge.jobs)
        if (display->shows_stages && parts.count <= MOST_JOBS_LISTED)
            PUSH(&scratch, &parts,
                 arena_printf(&scratch, "%s (%s, %s)", job->label,
                              job->memory_kib < 0 ? "-" : size_text(job->memory_kib).text,
                              duration_text(job->elapsed_ms).text));
    print_verb(display, BOLD, "working", strings_join(&scratch, &parts, "; "));
}

static void print_check(Display *display, const Event *event)
{
    SCOPED_ARENA(scratch);
    if (*event->text)
        print_text(display, "", text_last_lines(&scratch, event->text, "  | ", SIZE_MAX));
    print_text(display, "  ",
               arena_printf(&scratch, "it took %s, and at most %s of memory",
                            duration_text(event->elapsed_ms).text, size_text(event->peak_kib).text));
}

/* `gained` may be NULL. */
static void print_package(Display *display, const PackageRow *row, const char *gained)
{
    SCOPED_ARENA(scratch);
    const char *text = arena_printf(&scratch, "%s%s%s", row->name, row->version ? " " : "",
                                    row->version ? row->version : "");
    if (row->elapsed_ms >= 0 && row->outcome != PACKAGE_REUSED)
        text = arena_printf(&scratch, "%-24s %s", text, duration_text(row->elapsed_ms).text);
    if (gained)
        text = arena_printf(&scratch, "%s, with %s", text, gained);
    print_verb(display, row->outcome >= PACKAGE_SKIPPED ? RED : GREEN, outcome_name(row->outcome), text);
    if (row->message)
        print_text(display, "", text_last_lines(&scratch, row->message, "    ", SIZE_MAX));
}

/* Without the stages' lines, nothing else says which unit speaks. Many packages may say the same. */
static const char *with_speaker(Arena *arena, Display *display, const Event *event)
{
    const char *space = event->stage ? strrchr(event->stage, ' ') : NULL;
    if (!space || display->shows_stages)
        return event->text;
    const char *label = arena_copy(arena, event->stage, (size_t)(space - event->stage));
    const char *first = summary_first_to_say(&display->summary, event->text, label);
    if (!text_equal(first, label))
        return arena_printf(arena, "%s: the same as for %s, above", label, first);
    return text_starts(event->text, label) ? event->text : arena_printf(arena, "%s: %s", label, event->text);
}

static void print_remark(Display *display, const Event *event)
{
    SCOPED_ARENA(scratch);
    const char *head = event->kind == EVENT_WARNING ? "warning:" : " ";
    const char *text = arena_printf(&scratch, "%s %s", head, with_speaker(&scratch, display, event));
    if (display->is_terminal && !strchr(text, '\n'))
        text = terminal_wrap(&scratch, text, terminal_window(STDERR_FILENO).columns, REMARK_INDENT);
    print_line(display, YELLOW, head, 0, text + strlen(head));
}

static void print_event(Display *display, const Event *event)
{
    SCOPED_ARENA(scratch);
    if (event->kind == EVENT_STAGE_STARTED && !display->shows_stages)
        print_verb(display, BOLD, "running", path_base(event->text));
    else if (event->kind == EVENT_STAGE_STARTED)
        print_line(display, BOLD, event->stage, 0, arena_printf(&scratch, ": starting (%s)", event->text));
    else if (event->kind == EVENT_STAGE_SKIPPED)
        print_text(display, event->stage, ": up to date");
    else if (event->kind == EVENT_STAGE_FINISHED)
        print_text(display, event->stage,
                   arena_printf(&scratch, ": done in %s", duration_text(event->elapsed_ms).text));
    else if (event->kind == EVENT_CHECKED)
        print_check(display, event);
    else if (event->package)
        print_package(display, event->package, event->text);
    else if (event->kind == EVENT_RESULT)
        print_line(display, BOLD, "result:", 0, arena_printf(&scratch, " %s", event->text));
    else
        print_remark(display, event);
}

static bool gets_a_line(const Display *display, const Event *event)
{
    if (event->kind == EVENT_PROGRESS || event->kind == EVENT_JOB_FINISHED || event->rank == RANK_NEXT_STEP)
        return false;
    if (display->shows_stages)
        return event->kind != EVENT_UNIT_ENDED;
    if (event->kind == EVENT_UNIT_ENDED) /* one that was up to date is only counted */
        return event->package->elapsed_ms >= 0;
    if (event->kind == EVENT_STAGE_STARTED) /* as a heading for what the script prints */
        return text_equal(event->stage, "check");
    if (event->kind == EVENT_PACKAGE)
        return event->package->outcome >= PACKAGE_SKIPPED;
    return event->rank == RANK_USUAL &&
           (event->kind == EVENT_NOTE || event->kind == EVENT_WARNING || event->kind == EVENT_CHECKED);
}

void display_receive(void *context, const Event *event)
{
    Display *display = context;
    if (display->json)
        event_print_json(event, &display->next_json_ms);
    gauge_note(&display->gauge, event);
    bool is_news = summary_note(&display->summary, event);
    bool is_annotated = event->rank == RANK_USUAL && github_is_watching() &&
                        github_receive(&display->github, event, display->shows_stages);
    if (is_news && !is_annotated && gets_a_line(display, event))
        print_event(display, event);
    /* Not after a note, which may announce a program that is about to have the terminal. */
    bool has_moved = event->kind == EVENT_PROGRESS || event->kind == EVENT_STAGE_STARTED ||
                     event->kind == EVENT_UNIT_ENDED || event->kind == EVENT_WARNING;
    if (!has_moved || !event->outlook)
        return;
    if (display->is_terminal)
        gauge_draw(&display->gauge);
    else if (monotonic_ms() >= display->next_line_ms)
        print_sign_of_life(display);
}

void display_sum_up(Display *display, const char *title, const char *otherwise, const Error *error)
{
    SCOPED_ARENA(scratch);
    const Summary *summary = &display->summary;
    /* The stages have shown how far it came. */
    if (!summary->has_begun || (error && display->shows_stages))
        return;
    bool is_stop = error && error->status == STATUS_STOPPED;
    print_verb(display,
               is_stop ? YELLOW
               : error ? RED
                       : GREEN,
               is_stop ? "stopped"
               : error ? "gave up"
                       : "finished",
               arena_printf(&scratch, "%s %s %s%s", title, error ? "after" : "in",
                            duration_text(monotonic_ms() - display->started_ms).text,
                            summary_counts(&scratch, summary)));
    FOR_EACH (path, &summary->results)
        if (!display->shows_stages)
            print_event(display, &(Event){.kind = EVENT_RESULT, .text = *path});
    FOR_EACH (step, &summary->next_steps)
        print_text(display, "", *step);
    if (!error && !summary->next_steps.count && otherwise)
        print_text(display, "", otherwise);
}

void display_finish(Display *display, bool succeeded)
{
    alarm(0);
    gauge_erase(&display->gauge);
    arena_release(&display->github.arena);
    arena_release(&display->gauge.arena);
    arena_release(&display->summary.arena);
    if (display->json && succeeded)
        outcome_print_json(NULL);
}

void event_print_json(const Event *event, int64_t *next_ms)
{
    if (event->kind == EVENT_UNIT_ENDED || (event->kind == EVENT_PROGRESS && monotonic_ms() < *next_ms))
        return;
    if (event->kind == EVENT_PROGRESS)
        *next_ms = monotonic_ms() + JSON_INTERVAL_MS;
    SCOPED_JSON *object = event_to_json(event);
    json_print(object);
}

void outcome_print_json(const Error *error)
{
    SCOPED_JSON *object = outcome_to_json(error);
    json_print(object);
}
