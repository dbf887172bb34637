#include "govern/cost/table.h"

#include "base/file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define HEADER "# armbuild cost table, format 1"
#define MARK_OF_32_BITS "# measured with a 32-bit compiler"

/* With its smaller pointers: for PyTorch's autograd header, i386's Clang 19 takes 433 MiB, amd64's 575. */
enum { PERCENT_ON_32_BITS = 75 };

void cost_table_put(Arena *arena, CostTable *table, Cost cost)
{
    Cost *row = INDEX_FIND(&table->rows, sizeof *row, cost.name);
    if (!row) {
        row = row_ending_in(arena, sizeof *row, cost.name);
        row->name = (const char *)(row + 1);
        INDEX_ADD(arena, &table->rows, sizeof *row, row);
    }
    row->peak_kib = cost.peak_kib;
    row->ms = cost.ms;
}

const Cost *cost_table_get(const CostTable *table, const char *name)
{
    return INDEX_FIND(&table->rows, sizeof(Cost), name);
}

const Cost *cost_table_heaviest(const CostTable *table)
{
    const Cost *heaviest = NULL;
    FOR_EACH (row, &table->rows)
        if (!heaviest || (*row)->peak_kib > heaviest->peak_kib)
            heaviest = *row;
    return heaviest;
}

int64_t cost_peak_with(const CostTable *table, int64_t peak_kib, bool is_32_bit)
{
    if (is_32_bit == table->is_32_bit)
        return peak_kib;
    return is_32_bit ? peak_kib * PERCENT_ON_32_BITS / 100 : peak_kib * 100 / PERCENT_ON_32_BITS;
}

static bool read_column(const char **at, int64_t *number)
{
    char *end;
    *number = strtoll(*at, &end, 10);
    bool valid = end != *at && *end == '\t' && *number >= 0 && *number <= INT32_MAX;
    *at = end + 1;
    return valid;
}

bool cost_table_load(Arena *arena, const char *path, CostTable *table, Error *error)
{
    SCOPED_ARENA(scratch);
    char *rest = file_read(&scratch, path, NULL);
    if (!rest)
        return fail_errno(error, "cannot read the cost table %s", path);
    if (!text_equal(text_trim(strsep(&rest, "\n")), HEADER))
        return fail(error, STATUS_USAGE, "%s:1: expected '" HEADER "'; `armbuild costs` makes a table", path);
    for (int number = 2; rest; number++) {
        Cost cost = {.name = text_trim(strsep(&rest, "\n"))};
        table->is_32_bit |= text_equal(cost.name, MARK_OF_32_BITS);
        if (!*cost.name || *cost.name == '#')
            continue;
        if (!read_column(&cost.name, &cost.peak_kib) || !read_column(&cost.name, &cost.ms))
            return fail(error, STATUS_USAGE,
                        "%s:%d: expected KiB, milliseconds and a name, with tabs between", path, number);
        cost_table_put(arena, table, cost);
    }
    return true;
}

void cost_table_print(FILE *stream, const CostTable *table)
{
    SCOPED_ARENA(scratch);
    Strings names = {0};
    FOR_EACH (row, &table->rows)
        PUSH(&scratch, &names, (*row)->name);
    strings_sort(&names);
    fprintf(stream, HEADER "\n%s# peak KiB, CPU ms, job\n", table->is_32_bit ? MARK_OF_32_BITS "\n" : "");
    FOR_EACH (name, &names) {
        const Cost *cost = cost_table_get(table, *name);
        fprintf(stream, "%" PRId64 "\t%" PRId64 "\t%s\n", cost->peak_kib, cost->ms, cost->name);
    }
}
