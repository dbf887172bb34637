/* A log, held against the rules. */
#ifndef DIAGNOSE_EXPLAIN_FINDINGS_H
#define DIAGNOSE_EXPLAIN_FINDINGS_H

#include "diagnose/explain/quote.h"
#include "diagnose/explain/rules.h"

#include <stdint.h>
#include <stdio.h>

typedef struct {
    const FailureKind *kind;
    const char *line; /* the first that shows it, cut down to the part around the sign */
    int64_t line_number;
    Advice advice;       /* for this line, and for the project and the front end that the log shows */
    const char *package; /* that is missing; NULL: unknown */
} Finding;
typedef LIST(Finding) Findings;

typedef struct {
    Findings findings; /* the root cause first; none if it is unknown */
    Findings warnings; /* of known kinds, but outranked by an error */
    Quote first_error;
    bool has_failed_command; /* make, pip, a CI runner or the like says so */
} Explanation;

/* The memory that they take does not depend on the log. */
Explanation explanation_of(Arena *arena, const FailureRules *rules, FILE *log);
Findings findings_in(Arena *arena, const FailureRules *rules, FILE *log);

#endif
