/*
 * What a project's own build script may expect around it, as under pip: the folders above its source, and the
 * user's variables.
 */
#ifndef BUILD_SOURCE_SURROUNDINGS_H
#define BUILD_SOURCE_SURROUNDINGS_H

#include "build/build.h"

/* Whether it sees nothing but what the stages record, so that a finished build stands. */
bool surroundings_are_known(const Build *build);

/*
 * Makes a place for a copy of the source below the empty directory `top`, from which `..` leads to what lies
 * around the original. NULL on failure.
 */
const char *surroundings_link(const Build *build, const char *top, Error *error);

/* The user's variables that are let into a private root. */
Settings surroundings_variables(const Build *build);
/* Lets them into a private root, by changing the build's sandbox and environment. */
void surroundings_let_in(Build *build);
/* The names of the user's variables that would have changed the build, and stay outside. */
Strings surroundings_kept_out(const Build *build);

#endif
