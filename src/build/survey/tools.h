/* The versions of the very tools that a build would use. */
#ifndef BUILD_SURVEY_TOOLS_H
#define BUILD_SURVEY_TOOLS_H

#include "base/text.h"

typedef struct {
    const char *compiler; /* a command line */
    const char *python;   /* NULL: the build has no use for one */
    const char *package;  /* armbuild's own Python */
    Strings modules;
    const char *nvcc; /* NULL: the build has no use for one, or there is none */
    /* Runs a command where the build would, and returns its output or NULL. */
    char *(*capture)(void *context, Arena *arena, Strings argv);
    void *context;
} ToolQuery;

/*
 * By name: gcc or clang, cmake, glibc, cuda, and what the script prints. What is missing is left out; what
 * has no known version has "".
 */
Settings tools_probe(Arena *arena, const ToolQuery *query);
/* Reads what python_facts.py printed, which may be NULL. */
Settings python_facts(Arena *arena, const char *output);

#endif
