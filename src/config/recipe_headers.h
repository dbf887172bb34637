/* A recipe's groups of precompiled headers. */
#ifndef CONFIG_RECIPE_HEADERS_H
#define CONFIG_RECIPE_HEADERS_H

#include "config/recipe.h"

bool headers_read(Arena *arena, const Node *document, Recipe *recipe, Error *error);

#endif
