/* What the earlier formats of recipes said in other ways. Nothing outside config knows of them. */
#ifndef CONFIG_RECIPE_OLD_H
#define CONFIG_RECIPE_OLD_H

#include "config/recipe.h"

/* Refuses the keys that its format has given up. */
bool old_keys_refuse(const Node *document, Error *error);
/* Puts what those keys say into today's terms. */
bool old_keys_convert(Arena *arena, Recipe *recipe, Error *error);
/* Up to format 3, a library's user said how it is used. */
void old_library_convert(Arena *arena, const Recipe *user, Recipe *library);

#endif
