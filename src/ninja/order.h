/* The order of the jobs in the governed manifest, which is the order in which Ninja offers them. */
#ifndef NINJA_ORDER_H
#define NINJA_ORDER_H

#include "base/arena.h"

#include <stdint.h>

/*
 * Returns the indices of `weights` with the heavy ones spread among the light, the heaviest first, and none
 * left for the end. The light ones keep their order, so neighbours share a cached precompiled header.
 */
size_t *order_interleave(Arena *arena, const int64_t *weights, size_t count);

#endif
