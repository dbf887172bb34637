/* A recipe's files as one checked tree: with what it includes, and with what its format gives it. */
#ifndef CONFIG_RECIPE_DOCUMENT_H
#define CONFIG_RECIPE_DOCUMENT_H

#include "config/node.h"

bool recipe_document_load(Arena *arena, const char *path, Node *document, Error *error);
/* Whether it is of format 1, 2 or 3, which keep the meaning that they had. */
bool recipe_document_is_old(const Node *document);
/* From format 5 on. */
bool recipe_document_has_releases(const Node *document);

#endif
