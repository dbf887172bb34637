#include "diagnose/explain/evidence.h"

#include "diagnose/explain/message.h"
#include "diagnose/explain/signs.h"

#include <string.h>
#include <sys/param.h>

enum { NEARBY_BYTES = 160, PLACES_THAT_MOVE = 3, PROBE_LINES = 4, TRIAL_LINES = 80 };

static const char *const PROBES[] = {"conftest.c", "cmTC_", "_configtest.", "testfile.c", "flagcheck.c"};
static const char *const DIAGNOSTICS[] = {": error: ", ": warning: ", ": note: ", "In file included from "};

typedef struct {
    Arena *arena;
    const FailureRules *rules;
    SignIndex index;
    Quoter *quoter;
    MessageReader *messages;
    bool *has_context;
    int probe_lines_left, trial_lines_left;
    Evidence evidence;
} Search;

/* Such as a.cpp:12:3 in "a.cpp:12:3: internal compiler error". */
static bool has_moved_enough(Arena *arena, KindEvidence *evidence, const Sighting *seen)
{
    SCOPED_ARENA(scratch);
    size_t start = seen->start;
    while (start > 0 && !strchr(" \n", seen->line->shown[start - 1]))
        start--;
    const char *place = arena_copy(&scratch, seen->line->shown + start, seen->start - start);
    if (!strings_contain(&evidence->places, place))
        PUSH(arena, &evidence->places, arena_strdup(arena, place));
    return evidence->places.count >= PLACES_THAT_MOVE;
}

static bool is_cancelled(const FailureKind *kind, const LogLine *line, size_t from, size_t to)
{
    FOR_EACH (veto, &kind->unless)
        if (line_find(line, from, to, *veto))
            return true;
    return false;
}

/* In lines that were run together, an error can follow a warning. */
static bool is_in_a_warning(const Sighting *seen, size_t from)
{
    const char *warning = line_find(seen->line, from, seen->end, "warning:");
    return warning && !line_find(seen->line, (size_t)(warning - seen->line->lower), seen->end, " error: ");
}

static Finding *place_for(KindEvidence *evidence, const Sighting *seen, size_t from)
{
    SignRole role = seen->sign->role;
    if (role == SIGN_HINT)
        return &evidence->hint;
    if (role == SIGN_WARNING || is_in_a_warning(seen, from))
        return &evidence->warning;
    return role == SIGN_WEAK ? &evidence->weak : &evidence->error;
}

static const char *with_plain_quotes(char *text)
{
    for (char *quote = text; (quote = strpbrk(quote, "`\""));)
        *quote = '\'';
    return text;
}

static void note(void *context, const Sighting *seen)
{
    Search *search = context;
    const Sign *sign = seen->sign;
    if (sign->role == SIGN_CONTEXT) {
        search->has_context[sign->owner] = true;
        return;
    }
    const LogLine *line = seen->line;
    const FailureKind *kind = &search->rules->kinds.items[sign->owner];
    KindEvidence *evidence = &search->evidence.kinds[sign->owner];
    size_t from = seen->start - MIN(seen->start, NEARBY_BYTES),
           to = MIN(line->length, seen->end + NEARBY_BYTES);
    if (is_cancelled(kind, line, from, to))
        return;
    if (sign->role == SIGN_CONFIRMS) {
        evidence->is_confirmed = true;
        return;
    }
    Finding *finding =
        message_is_warning(search->messages) ? &evidence->warning : place_for(evidence, seen, from);
    if (finding->kind || (sign->role == SIGN_WEAK && finding != &evidence->weak))
        return;
    if (sign->role == SIGN_MOVING && !has_moved_enough(search->arena, evidence, seen))
        return;
    const char *excerpt = with_plain_quotes(line_excerpt(search->arena, line, from, to));
    *finding = (Finding){kind, excerpt, line->number, kind->advice, NULL};
}

/*
 * A configure step's test programs may fail without harm, and their messages follow the line that names them.
 * Once CMake itself has reported an error, they are its explanation.
 */
static bool is_in_a_probe(Search *search, const LogLine *line)
{
    if (quoter_result(search->quoter).severity == SEVERITY_ERROR || !line->body)
        return false;
    const char *body = line->shown + line->body;
    if (text_starts(body, "CMake Error") || text_starts(body, "configure: error"))
        return false;
    if (holds_any(body, PROBES, COUNT(PROBES))) {
        search->probe_lines_left = PROBE_LINES;
        return true;
    }
    if (!search->probe_lines_left)
        return false;
    bool is_diagnostic = holds_any(body, DIAGNOSTICS, COUNT(DIAGNOSTICS));
    search->probe_lines_left = is_diagnostic ? PROBE_LINES : search->probe_lines_left - 1;
    return true;
}

/* scikit-build runs CMake with one generator after another, and says so itself if none works. */
static bool is_in_a_trial(Search *search, const LogLine *line)
{
    const char *body = line->shown + line->body;
    if (text_starts(body, "-- Trying ") && strstr(body, " generator"))
        search->trial_lines_left = text_ends(body, " generator\n") ? TRIAL_LINES : 0;
    else if (search->trial_lines_left)
        search->trial_lines_left--;
    return search->trial_lines_left > 0;
}

static void search_line(void *context, const LogLine *line)
{
    Search *search = context;
    if (is_in_a_trial(search, line) || is_in_a_probe(search, line))
        return;
    const LogLine *restated = message_read(search->messages, line);
    signs_find(&search->index, line, note, search);
    if (restated)
        signs_find(&search->index, restated, note, search);
    Severity severity = line->repeated ? SEVERITY_NONE : severity_of(line->shown + line->body);
    if (severity == SEVERITY_ECHO)
        search->evidence.has_failed_command = true;
    quoter_read(search->quoter, line, severity);
}

Evidence evidence_in(Arena *arena, const FailureRules *rules, FILE *log)
{
    SCOPED_ARENA(scratch);
    Search search = {
        .arena = arena,
        .rules = rules,
        .index = signs_index(&scratch, rules),
        .quoter = quoter_new(arena),
        .messages = arena_alloc(&scratch, sizeof(MessageReader)),
        .has_context = arena_alloc(&scratch, rules->contexts.count * sizeof(bool)),
        .evidence.kinds = arena_alloc(arena, rules->kinds.count * sizeof(KindEvidence)),
    };
    lines_read(log, search_line, &search);
    for (size_t i = 0; i < rules->contexts.count; i++)
        if (search.has_context[i])
            PUSH(arena, &search.evidence.contexts, rules->contexts.items[i]);
    search.evidence.first_error = quoter_result(search.quoter);
    return search.evidence;
}
