#include "cli/gauge.h"

#include "cli/terminal.h"

#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum { WIDEST_BAR = 30, MOST_JOBS_SHOWN = 4, JOB_COLUMNS = 21, OTHER_ROWS = 5, LONGEST_LABEL = 200 };

/* A bar that goes back looks wrong. One that stands still at a figure that has turned out false is worse. */
#define LARGEST_HIDDEN_SETBACK 0.1

#define ERASE_BELOW "\r\033[J"

void gauge_note(Gauge *gauge, const Event *event)
{
    double before = gauge->outlook.fraction;
    if (event->outlook)
        gauge->outlook = *event->outlook;
    if (before - gauge->outlook.fraction < LARGEST_HIDDEN_SETBACK)
        gauge->outlook.fraction = MAX(before, gauge->outlook.fraction);
    bool is_last_over = event->kind == EVENT_STAGE_FINISHED && !gauge->outlook.activity_count;
    if (event->kind != EVENT_PROGRESS && !is_last_over)
        return;
    arena_release(&gauge->arena);
    gauge->jobs = (__typeof__(gauge->jobs)){0};
    if (is_last_over)
        return;
    const Progress *progress = event->progress;
    for (size_t i = 0; i < progress->running_count; i++) {
        RunningJob job = progress->running[i];
        job.label = text_printable(&gauge->arena, job.label, LONGEST_LABEL);
        PUSH(&gauge->arena, &gauge->jobs, job);
    }
    if (progress->memory_kib >= 0) {
        gauge->memory_kib = progress->memory_kib;
        gauge->budget_kib = progress->budget_kib;
    }
}

/* The most telling first. */
static Strings figures(Arena *arena, const Gauge *gauge)
{
    const Outlook *outlook = &gauge->outlook;
    Strings parts = STRINGS(arena, arena_printf(arena, "%d%%", MIN(99, (int)(outlook->fraction * 100))));
    if (outlook->remaining_ms >= 0)
        PUSH(arena, &parts, arena_printf(arena, "%s left", time_left_text(outlook->remaining_ms).text));
    if (outlook->total > 1)
        PUSH(arena, &parts, arena_printf(arena, "%d/%d packages", outlook->done, outlook->total));
    if (gauge->budget_kib)
        PUSH(arena, &parts,
             arena_printf(arena, "%s of %s", size_text(gauge->memory_kib).text,
                          size_text(gauge->budget_kib).text));
    return parts;
}

static Strings activities(Arena *arena, const Outlook *outlook)
{
    Strings parts = {0};
    for (const Activity *each = outlook->activities; each < outlook->activities + outlook->activity_count;
         each++) {
        const char *count = each->total > 1 ? arena_printf(arena, " %d/%d", each->done, each->total)
                            : each->done    ? arena_printf(arena, " %d done", each->done)
                                            : "";
        PUSH(arena, &parts,
             arena_printf(arena, "%s%s%s%s", each->name ? each->name : "", each->name ? ": " : "",
                          each->stage, count));
    }
    return parts;
}

static const char *activity_text(Arena *arena, const Gauge *gauge)
{
    Strings parts = activities(arena, &gauge->outlook);
    return strings_join(arena, &parts, ", ");
}

const char *gauge_line(Arena *arena, const Gauge *gauge)
{
    Strings parts = figures(arena, gauge);
    const char *doing = activity_text(arena, gauge);
    return arena_printf(arena, "%s%s%s", strings_join(arena, &parts, ", "), *doing ? "; " : "", doing);
}

static const char *bar_line(Arena *arena, const Gauge *gauge, size_t columns)
{
    size_t width = MIN(WIDEST_BAR, columns / 4), filled = (size_t)(gauge->outlook.fraction * (double)width);
    char *bar = memset(arena_alloc(arena, width + 1), '.', width);
    memset(bar, '#', MIN(filled, width));
    Strings parts = figures(arena, gauge);
    return arena_printf(arena, "[%s] %s", bar,
                        terminal_fit(arena, &parts, columns - MIN(columns, width + 3)));
}

/* Of a long name, the end says most. */
static const char *job_line(Arena *arena, const RunningJob *job, size_t columns)
{
    size_t length = strlen(job->label), room = columns - MIN(columns, JOB_COLUMNS);
    return arena_printf(arena, "  %9s %7s  %s", job->memory_kib < 0 ? "-" : size_text(job->memory_kib).text,
                        duration_text(job->elapsed_ms).text, job->label + length - MIN(length, room));
}

static Strings live_lines(Arena *arena, const Gauge *gauge, Window window)
{
    Strings lines = STRINGS(arena, bar_line(arena, gauge, window.columns));
    const char *doing = activity_text(arena, gauge);
    if (window.rows < OTHER_ROWS)
        return lines;
    if (*doing)
        PUSH(arena, &lines, arena_printf(arena, "  %s", doing));
    size_t shown = MIN(MIN(gauge->jobs.count, MOST_JOBS_SHOWN), window.rows - OTHER_ROWS);
    for (size_t i = 0; i < shown; i++)
        PUSH(arena, &lines, job_line(arena, &gauge->jobs.items[i], window.columns));
    if (shown && shown < gauge->jobs.count)
        PUSH(arena, &lines,
             arena_printf(arena, "%*sand %zu more", JOB_COLUMNS, "", gauge->jobs.count - shown));
    return lines;
}

/* After Ctrl-Z and `bg`, the terminal is the shell's. */
static bool is_in_background(void)
{
    pid_t foreground = tcgetpgrp(STDERR_FILENO);
    return foreground > 0 && foreground != getpgrp();
}

/* No line may wrap, or the cursor would not find its way back. One write, so that nothing flickers. */
void gauge_draw(Gauge *gauge)
{
    SCOPED_ARENA(scratch);
    Window window = terminal_window(STDERR_FILENO);
    window.columns--;
    gauge->is_drawn = !is_in_background();
    if (!gauge->is_drawn)
        return;
    Strings lines = live_lines(&scratch, gauge, window);
    FOR_EACH (line, &lines)
        *line = text_as_utf8(&scratch, arena_printf(&scratch, "%.*s", (int)window.columns, *line));
    fputs(arena_printf(&scratch, ERASE_BELOW "\n%s\r\033[%zuA", strings_join(&scratch, &lines, "\n"),
                       lines.count),
          stderr);
}

void gauge_erase(Gauge *gauge)
{
    if (gauge->is_drawn && !is_in_background())
        fputs(ERASE_BELOW, stderr);
    gauge->is_drawn = false;
}
