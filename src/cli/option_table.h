/* Every option, and how its value is checked. */
#ifndef CLI_OPTION_TABLE_H
#define CLI_OPTION_TABLE_H

#include "cli/options.h"

#include <stddef.h>

typedef struct {
    Arena *arena;
    Options *options;
    Error *error;
    const char *name; /* of the option that is being read */
} Parser;

typedef struct {
    const char *name, *value_name;
    const char
        *help;    /* a line of up to 50 columns; sentences on a second are for --verbose and the man page */
    size_t field; /* in Options: a text, or for an option without a value a bool */
    bool (*read)(const Parser *parser, const char **value);
} Option;

#define AT(member) offsetof(Options, member)

/* What becomes of an option that is given again. */
typedef enum { REPEAT_REPLACES, REPEAT_ADDS, REPEAT_JOINS, REPEAT_IS_REFUSED } Repeat;

/* Also by a short name such as -r. NULL if there is none. */
const Option *option_named(const char *name);
/* NULL if it has none. */
const char *option_short_name(const Option *option);
Strings option_names(Arena *arena);
Repeat option_repeat(const Option *option);

extern const Option OPTIONS[];
extern const size_t OPTION_COUNT;

#endif
