/* YAML files to trees. libyaml does the decoding: UTF-8 or UTF-16, any line ending. */
#ifndef CONFIG_LOAD_H
#define CONFIG_LOAD_H

#include "config/node.h"

enum {
    YAML_MOST_BYTES = 256 * 1024,
    YAML_MOST_DEPTH = 16,
    YAML_MOST_ALIASES = 64,
    YAML_MOST_NODES = 10000, /* with aliases expanded */
};

bool node_load(Arena *arena, const char *path, Node *root, Error *error);

#endif
