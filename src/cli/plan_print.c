/* A plan, for people. Unless it is verbose, it is fitted into one screen. */
#include "cli/plan_words.h"

#include "cli/terminal.h"

#include <string.h>
#include <unistd.h>

/* The last row is the shell's. */
enum { MOST_ROWS = USUAL_ROWS - 1, TOPIC_COLUMNS = 12 };

typedef enum { STAYS, CAN_GO, CAN_BE_CUT, GOES_FOR_OBSTACLES } Yield;

typedef struct {
    const char *text; /* NULL: it has gone */
    Yield yield;
} Paragraph;

typedef LIST(Paragraph) Page;

static const char *wrapped(Arena *arena, const Paragraph *paragraph, size_t columns)
{
    return terminal_wrap(arena, paragraph->text, columns,
                         *paragraph->text == ' ' ? TOPIC_COLUMNS : REMARK_INDENT);
}

static size_t rows_of(const Paragraph *paragraph)
{
    SCOPED_ARENA(scratch);
    return paragraph->text ? terminal_rows(wrapped(&scratch, paragraph, USUAL_COLUMNS), USUAL_COLUMNS) : 0;
}

static void cut_a_word(Arena *arena, Paragraph *paragraph)
{
    const char *end = paragraph->text + strlen(paragraph->text);
    end -= text_ends(paragraph->text, " ...") ? strlen(" ...") : 0;
    const char *space = memrchr(paragraph->text, ' ', (size_t)(end - paragraph->text));
    paragraph->text =
        arena_printf(arena, "%.*s ...", space ? (int)(space - paragraph->text) : 0, paragraph->text);
}

/* What can go goes first; then the longest remarks lose their ends. The costs of what cannot be built are
 * last. */
static void fit(Arena *arena, Page *page, size_t most_rows, bool has_obstacles)
{
    for (;;) {
        size_t rows = 0;
        Paragraph *spare = NULL, *longest = NULL, *last = NULL;
        FOR_EACH (each, page) {
            rows += rows_of(each);
            if (each->text && each->yield == CAN_GO)
                spare = each;
            if (each->text && each->yield == GOES_FOR_OBSTACLES && has_obstacles)
                last = each;
            if (each->yield == CAN_BE_CUT && rows_of(each) > (longest ? rows_of(longest) : 1))
                longest = each;
        }
        spare = spare || longest ? spare : last;
        if (rows <= most_rows || !(spare || longest))
            return;
        if (spare)
            spare->text = NULL;
        else
            cut_a_word(arena, longest);
    }
}

static void add_remarks(Arena *arena, Page *page, const char *head, Strings remarks, Yield yield)
{
    FOR_EACH (remark, &remarks)
        PUSH(arena, page, (Paragraph){arena_printf(arena, "%s: %s", head, *remark), yield});
}

static Page page_of(Arena *arena, const Plan *plan, bool is_verbose, Yield of_warnings)
{
    const Strings *earliest = &plan->facts->resolution.warnings;
    Page page = {0};
    add_remarks(arena, &page, "warning", *earliest, of_warnings);
    PUSH(arena, &page, (Paragraph){plan_title(arena, plan), STAYS});
    Strings whole = is_verbose ? plan_whole_rows(arena, plan) : (Strings){0};
    PlanRows main_ones = is_verbose ? (PlanRows){0} : plan_short_rows(arena, plan);
    FOR_EACH (row, &whole)
        PUSH(arena, &page, (Paragraph){*row, STAYS});
    FOR_EACH (row, &main_ones)
        PUSH(arena, &page, (Paragraph){row->text, row->is_needed ? GOES_FOR_OBSTACLES : CAN_GO});
    add_remarks(arena, &page, "warning", strings_without(arena, &plan->remarks.warnings, earliest),
                of_warnings);
    return page;
}

/* For grep's sake, only a terminal has its lines broken. */
static void print_page(FILE *stream, const Page *page)
{
    SCOPED_ARENA(scratch);
    size_t columns = isatty(fileno(stream)) ? terminal_window(fileno(stream)).columns : 0;
    FOR_EACH (each, page)
        if (each->text)
            fprintf(stream, "%s\n", columns ? wrapped(&scratch, each, columns) : each->text);
}

void plan_announce(const Plan *plan, bool is_verbose)
{
    SCOPED_ARENA(scratch);
    Page page = page_of(&scratch, plan, is_verbose, STAYS);
    print_page(stderr, &page);
}

static bool lacks_a_ready_wheel(const Plan *plan)
{
    const Unit *first = plan->goals.items[0];
    return plan->target->profile && first->recipe->ready_wheels.count && !first->ready_wheels.count &&
           !plan->request.source && !plan->request.products;
}

void plan_print(const Plan *plan, const Remarks *surveyed, const Options *options)
{
    SCOPED_ARENA(scratch);
    Page page = page_of(&scratch, plan, options->verbose, CAN_BE_CUT);
    if (lacks_a_ready_wheel(plan))
        add_remarks(&scratch, &page, "note",
                    STRINGS(&scratch, "no ready-made wheel of this version is known for this board"), STAYS);
    add_remarks(&scratch, &page, "note", surveyed->advice, CAN_BE_CUT);
    /* --check ends with them, as its error. */
    if (!options->check)
        add_remarks(&scratch, &page, "cannot be built here", surveyed->obstacles, STAYS);
    const char *verdict = surveyed->obstacles.count ? "" : "Nothing is in the way. ";
    if (!options->verbose) {
        PUSH(
            &scratch, &page,
            (Paragraph){arena_printf(&scratch, "%s--verbose has all of the plan, with the reasons.", verdict),
                        STAYS});
        /* A line has said that pip is being asked. */
        fit(&scratch, &page, MOST_ROWS - (size_t)plan_is_application(plan), surveyed->obstacles.count);
    }
    print_page(stdout, &page);
}
