#include "ninja/order.h"

#include <stdlib.h>

enum { HEAVY_PERCENT_OF_MEDIAN = 175, SPREAD_OVER_PERCENT = 80 };

static int heaviest_first(const void *a, const void *b, void *context)
{
    const int64_t *weights = context;
    size_t left = *(const size_t *)a, right = *(const size_t *)b;
    if (weights[left] != weights[right])
        return weights[left] > weights[right] ? -1 : 1;
    return left < right ? -1 : 1;
}

size_t *order_interleave(Arena *arena, const int64_t *weights, size_t count)
{
    size_t *sorted = arena_alloc(arena, count * sizeof *sorted),
           *order = arena_alloc(arena, count * sizeof *order);
    if (!count)
        return order;
    for (size_t i = 0; i < count; i++)
        sorted[i] = i;
    qsort_r(sorted, count, sizeof *sorted, heaviest_first, (void *)weights);
    int64_t threshold = weights[sorted[count / 2]] * HEAVY_PERCENT_OF_MEDIAN / 100;
    size_t heavy_count = 0;
    while (weights[sorted[heavy_count]] > threshold)
        heavy_count++;
    uint64_t span = (uint64_t)count * SPREAD_OVER_PERCENT / 100;
    for (size_t place = 0, heavy = 0, light = 0; place < count; place++) {
        while (light < count && weights[light] > threshold)
            light++;
        bool heavy_is_due = heavy < heavy_count && (light == count || place >= heavy * span / heavy_count);
        order[place] = heavy_is_due ? sorted[heavy++] : light++;
    }
    return order;
}
