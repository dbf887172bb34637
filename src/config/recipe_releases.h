/* A recipe's releases: a folder for each, with its checksum and its series of patches. */
#ifndef CONFIG_RECIPE_RELEASES_H
#define CONFIG_RECIPE_RELEASES_H

#include "config/recipe.h"

/* Makes the key `releases` from the folders beside the recipe, and lists their versions as upstream's. */
bool releases_include(Arena *arena, Node *document, Error *error);
/* Once the recipe's features have been read. */
bool releases_read(Arena *arena, const Node *document, Recipe *recipe, Error *error);

#endif
