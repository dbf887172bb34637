#include "diagnose/explain/failed_step.h"

#include "base/path.h"
#include "diagnose/explain/first_error.h"
#include "diagnose/explain/wording.h"

static const char *known_cause(Arena *arena, const char *scripts, const Situation *situation, FILE *output,
                               off_t offset)
{
    FailureRules rules;
    Error unreadable;
    if (fseeko(output, offset, SEEK_SET) != 0 ||
        !failure_rules_load(arena, path_join(arena, scripts, FAILURE_RULES_NAME), &rules, &unreadable))
        return "";
    Findings findings = findings_in(arena, &rules, output);
    if (!findings.count)
        return "";
    const Finding *cause = findings.items;
    return arena_printf(arena, "\nCause: %s\n%s", cause->kind->name,
                        finding_ways_out(arena, cause, situation));
}

Diagnosis diagnose_failed_step(Arena *arena, const char *scripts, const Situation *situation, FILE *output,
                               off_t offset)
{
    const char *excerpt = fseeko(output, offset, SEEK_SET) == 0 ? first_error(arena, output) : "";
    return (Diagnosis){excerpt, known_cause(arena, scripts, situation, output, offset)};
}
