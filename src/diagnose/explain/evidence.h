/* What one pass over a log shows, before any of it is weighed against the rest. */
#ifndef DIAGNOSE_EXPLAIN_EVIDENCE_H
#define DIAGNOSE_EXPLAIN_EVIDENCE_H

#include "diagnose/explain/findings.h"

/* Each is the first of its sort, and has no kind if there was none. */
typedef struct {
    Finding error, warning, hint, weak;
    bool is_confirmed;
    Strings places; /* of a sign that has to move */
} KindEvidence;

typedef struct {
    KindEvidence *kinds; /* in the rules' order */
    Strings contexts;
    Quote first_error;
    bool has_failed_command;
} Evidence;

Evidence evidence_in(Arena *arena, const FailureRules *rules, FILE *log);

#endif
