/* What is said of a finding. */
#ifndef DIAGNOSE_EXPLAIN_WORDING_H
#define DIAGNOSE_EXPLAIN_WORDING_H

#include "diagnose/explain/findings.h"

/* With the advice that fits its line, and the contexts that the log shows. */
Finding finding_with_advice(Arena *arena, Finding finding, const Strings *contexts);

/* What it means and what to do, in indented lines: for somebody's log, and for a build of armbuild's own. */
const char *finding_advice(Arena *arena, const Finding *finding);
const char *finding_ways_out(Arena *arena, const Finding *finding, const Situation *situation);

#endif
