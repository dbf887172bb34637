/* The kinds of failure, and the signs that show them. recipes/_shared/README.md describes the file. */
#ifndef DIAGNOSE_EXPLAIN_RULES_H
#define DIAGNOSE_EXPLAIN_RULES_H

#include "base/error.h"
#include "plan/advice.h"

#define FAILURE_RULES_NAME "failures.yaml"

/* Signs are looked up by this many bytes of their longest piece. */
enum { SIGN_KEY_BYTES = 4 };

/* Stands in advice for the package that the line shows to be missing. */
#define PACKAGE_WORD "PACKAGE"

typedef struct {
    Remedy *remedy;
    const char *what;
} WayOut;

/* Any of the four may be empty in a special case, which then leaves it to the next. */
typedef struct {
    const char *means;
    const char *by_hand, *with_armbuild; /* for a log, of which little is known */
    LIST(WayOut) ways_out;               /* for a build of armbuild's own */
} Advice;

typedef struct {
    const char *context; /* that the log has to show, or NULL */
    Strings naming;      /* one of which the line has to hold, unless there are none */
    Advice advice;
} SpecialCase;

typedef struct {
    const char *name;
    Advice advice;
    LIST(SpecialCase) cases;
    Settings packages; /* words, each with the package that has what it names */
    Strings explains, unless;
    bool is_general; /* stands back for any kind that says more about the same error */
} FailureKind;

typedef enum {
    SIGN_SURE,
    SIGN_WEAK,
    SIGN_WARNING,
    SIGN_HINT,
    SIGN_CONFIRMS,
    SIGN_MOVING,
    SIGN_CONTEXT
} SignRole;

typedef struct {
    size_t owner; /* among the kinds or, for SIGN_CONTEXT, the contexts */
    SignRole role;
    Strings pieces; /* in lower case and in order, with a newline for either end of the line */
    size_t anchor;  /* the longest piece */
} Sign;

typedef struct {
    LIST(FailureKind) kinds;
    Strings contexts; /* projects and front ends that a log can show */
    LIST(Sign) signs;
} FailureRules;

bool failure_rules_load(Arena *arena, const char *path, FailureRules *rules, Error *error);

#endif
