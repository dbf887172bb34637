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
    const char *name, *value_name, *help;
    size_t field; /* in Options: a text, or for an option without a value a bool */
    bool (*read)(const Parser *parser, const char **value);
} Option;

#define AT(member) offsetof(Options, member)

/* What becomes of an option that is given again. */
typedef enum { REPEAT_REPLACES, REPEAT_ADDS, REPEAT_JOINS, REPEAT_IS_REFUSED } Repeat;

/* The long name for a short one such as -r; any other is its own. */
const char *option_long_name(const char *name);
Repeat option_repeat(const Option *option);

extern const Option OPTIONS[];
extern const size_t OPTION_COUNT;

#endif
