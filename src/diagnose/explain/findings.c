#include "diagnose/explain/findings.h"

#include "diagnose/explain/evidence.h"
#include "diagnose/explain/wording.h"

#include <stdlib.h>

/* A compiler's notes on an error stand this near below it. */
enum { NOTE_LINES = 4 };

static bool explains(const Finding *cause, const Finding *effect)
{
    return strings_contain(&cause->kind->explains, effect->kind->name);
}

static bool is_explained(const Finding *finding, const Findings *others)
{
    FOR_EACH (other, others)
        if (explains(other, finding))
            return true;
    return false;
}

static bool explains_any(const Finding *finding, const Findings *others)
{
    FOR_EACH (other, others)
        if (explains(finding, other))
            return true;
    return false;
}

static bool is_said_better(const Finding *finding, const Findings *others)
{
    if (!finding->kind->is_general)
        return false;
    FOR_EACH (other, others) {
        int64_t below = other->line_number - finding->line_number;
        if (explains(other, finding))
            return true;
        if (!other->kind->is_general && below >= 0 && below <= NOTE_LINES)
            return true;
    }
    return false;
}

/* Again and again, the earliest that nothing else which is left explains. */
static Findings causes_first(Arena *arena, const Findings *found)
{
    Findings left = {0}, ordered = {0};
    FOR_EACH (finding, found)
        if (!is_said_better(finding, found))
            PUSH(arena, &left, *finding);
    while (left.count) {
        Finding *next = left.items;
        FOR_EACH (finding, &left) {
            int lead = is_explained(next, &left) - is_explained(finding, &left);
            if (lead > 0 || (lead == 0 && finding->line_number < next->line_number))
                next = finding;
        }
        PUSH(arena, &ordered, *next);
        *next = left.items[--left.count];
    }
    return ordered;
}

/* A weak sign fits much that is harmless, so it counts only at the first error, if there is one. */
static const Finding *first_weak(const FailureRules *rules, const Evidence *evidence)
{
    const Finding *first = NULL;
    for (size_t i = 0; i < rules->kinds.count; i++) {
        const Finding *weak = &evidence->kinds[i].weak;
        if (weak->kind && (!first || weak->line_number < first->line_number))
            first = weak;
    }
    const Quote *error = &evidence->first_error;
    if (!first || error->severity != SEVERITY_ERROR)
        return first;
    return llabs(first->line_number - error->line_number) <= NOTE_LINES ? first : NULL;
}

Explanation explanation_of(Arena *arena, const FailureRules *rules, FILE *log)
{
    Evidence evidence = evidence_in(arena, rules, log);
    Findings errors = {0}, warnings = {0}, outranked = {0};
    for (size_t i = 0; i < rules->kinds.count; i++) {
        const KindEvidence *kind = &evidence.kinds[i];
        if (kind->error.kind)
            PUSH(arena, &errors, finding_with_advice(arena, kind->error, &evidence.contexts));
        else if (kind->hint.kind && kind->is_confirmed)
            PUSH(arena, &errors, finding_with_advice(arena, kind->hint, &evidence.contexts));
        else if (kind->warning.kind && !kind->warning.kind->is_general)
            PUSH(arena, &warnings, finding_with_advice(arena, kind->warning, &evidence.contexts));
    }
    const Finding *weak = errors.count ? NULL : first_weak(rules, &evidence);
    if (weak)
        PUSH(arena, &errors, finding_with_advice(arena, *weak, &evidence.contexts));
    /* A warning is a cause only where nothing failed, or where it is known to lead to what did. */
    bool has_failed = errors.count || evidence.first_error.severity != SEVERITY_NONE;
    FOR_EACH (warning, &warnings) {
        if (weak && weak->kind == warning->kind)
            continue;
        Findings *list = !has_failed || explains_any(warning, &errors) ? &errors : &outranked;
        PUSH(arena, list, *warning);
    }
    return (Explanation){causes_first(arena, &errors), causes_first(arena, &outranked), evidence.first_error,
                         evidence.has_failed_command};
}

Findings findings_in(Arena *arena, const FailureRules *rules, FILE *log)
{
    return explanation_of(arena, rules, log).findings;
}
