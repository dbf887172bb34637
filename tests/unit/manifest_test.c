#include "support.h"

#include "build/ninja/governed.h"
#include "build/ninja/manifest.h"
#include "build/ninja/order.h"

START_TEST(variables_expand_as_in_ninja)
{
    put("rules.ninja",
        "rule cc\n  command = $tool ${FLAGS}x $$HOME $in -o $out $missing\n  depfile = $out.d\n");
    put("build.ninja",
        "# comment\ntool = gcc\nFLAGS = outer\ninclude rules.ninja\npool links\n  depth = 1\n"
        "build a$ b.o | side: cc $\n    src/c$:d.c | header || order\n  FLAGS = $FLAGS inner\n\n"
        "build all: phony || a$ b.o\ndefault all\n");
    Manifest manifest;
    assert_works(manifest_load(arena, directory, CMAKE_MANIFEST, &manifest, &error));
    const Edge *edge = &manifest.edges.items[0];
    ck_assert_str_eq(edge_value(arena, &manifest, edge, "command"),
                     "gcc outer innerx $HOME 'src/c:d.c' -o 'a b.o' ");
    ck_assert_str_eq(edge_value(arena, &manifest, edge, "depfile"), "a b.o.d");
    ck_assert_str_eq(joined(edge->implicit_outputs), "side");
    ck_assert_str_eq(joined(edge->implicit_inputs), "header");
    ck_assert_str_eq(joined(edge->order_inputs), "order");
    ck_assert(!edge[1].rule && !edge[1].implicit_inputs.count && edge[1].order_inputs.count == 1);
    ck_assert_str_eq(settings_get(&manifest.pools, "links"), "1");
}

START_TEST(a_broken_manifest_is_refused_by_line)
{
    Manifest manifest;
    put("build.ninja", "x = 1\nbuild a: unheard-of b\n");
    assert_fails(manifest_load(arena, directory, CMAKE_MANIFEST, &manifest, &error), STATUS_FAILED,
                 "build.ninja:2: there is no rule");
    put("build.ninja", "include build.ninja\n");
    assert_fails(manifest_load(arena, directory, CMAKE_MANIFEST, &manifest, &error), STATUS_FAILED,
                 "includes itself");
}

static Job job_named(const JobTable *jobs, const char *name)
{
    Job job = {0};
    FOR_EACH (entry, &jobs->entries)
        if (text_equal((*entry)->name, name))
            assert_works(job_table_read(arena, jobs, *entry, &job, &error));
    ck_assert_msg(job.name, "no job %s", name);
    return job;
}

START_TEST(files_with_the_same_flags_share_a_header)
{
    Buffer text = {0};
    buffer_puts(arena, &text,
                "rule CXX_COMPILER__lib\n  command = c++ $FLAGS -MF $DEP_FILE -o $out -c $in\n"
                "rule RERUN_CMAKE\n  command = cmake\nbuild build.ninja: RERUN_CMAKE\n");
    for (int i = 0; i < 6; i++)
        buffer_puts(
            arena, &text,
            arena_printf(arena,
                         "build lib/%d.o: CXX_COMPILER__lib /src/%d.cpp\n  DEP_FILE = %d.d\n  FLAGS = %s\n",
                         i, i, i, i < 5 ? "-O3" : "-Os"));
    put("build.ninja", text.bytes);
    HeaderGroups groups = {0};
    PUSH(arena, &groups, (HeaderGroup){.name = "none", .objects = STRINGS(arena, "*/0.o")});
    PUSH(arena, &groups,
         (HeaderGroup){"lib", STRINGS(arena, "lib/*"), STRINGS(arena, "vector", "map"), NULL});
    CostTable no_costs = {0};
    Predictor predictor = predictor_make(arena, &no_costs);
    SCOPED_JOB_TABLE(jobs);
    assert_works(job_table_open(&jobs, here("jobs"), directory, &error));
    assert_works(governed_manifest_write(
        &(GovernedSetup){directory, "/src", &groups, &COMPILER_GCC, &predictor, NULL}, &jobs, &error));

    ck_assert_uint_eq(jobs.entries.count, 7);
    ck_assert_str_eq(job_named(&jobs, "armbuild-headers/lib-1.hpp.gch").command,
                     "c++ -O3 -MF armbuild-headers/lib-1.hpp.gch.d -o armbuild-headers/lib-1.hpp.gch -c "
                     "armbuild-headers/lib-1.hpp");
    ck_assert_str_eq(file_read(arena, here("armbuild-headers/lib-1.hpp"), NULL),
                     "#include <vector>\n#include <map>\n");
    ck_assert_str_eq(job_named(&jobs, "lib/1.o").header_flags, " -include armbuild-headers/lib-1.hpp");
    ck_assert_str_eq(job_named(&jobs, "lib/1.o").label, "1.cpp");
    ck_assert_str_eq(job_named(&jobs, "lib/0.o").header_flags, "");
    ck_assert_str_eq(job_named(&jobs, "lib/5.o").header_flags, "");
}

START_TEST(heavy_files_are_spread_among_light_ones)
{
    const Cost small = {"", 100, 10}, heavy = {"", 800, 10}, long_one = {"", 100, 200};
    const Cost costs[] = {small, small, small, small, small, small, small, small, long_one, heavy};
    const size_t expected[] = {9, 0, 1, 2, 8, 3, 4, 5, 6, 7};
    ck_assert_mem_eq(order_interleave(arena, costs, COUNT(costs)), expected, sizeof expected);
}

START_TEST(every_order_holds_every_job_once)
{
    for (uint64_t round = 0; round < 200; round++) {
        uint64_t seed = round;
        Cost costs[50];
        int times_placed[COUNT(costs)] = {0};
        size_t count = random_below(&seed, COUNT(costs));
        for (size_t i = 0; i < count; i++)
            costs[i] =
                (Cost){"", random_below(&seed, 2) ? random_below(&seed, 1000) : 0, random_below(&seed, 9)};
        const size_t *order = order_interleave(arena, costs, count);
        for (size_t i = 0; i < count; i++)
            ck_assert(order[i] < count && ++times_placed[order[i]] == 1);
    }
}

void add_manifest_tests(Suite *suite)
{
    TCase *tests = new_case(suite, "manifest");
    tcase_add_test(tests, variables_expand_as_in_ninja);
    tcase_add_test(tests, a_broken_manifest_is_refused_by_line);
    tcase_add_test(tests, files_with_the_same_flags_share_a_header);
    tcase_add_test(tests, heavy_files_are_spread_among_light_ones);
    tcase_add_test(tests, every_order_holds_every_job_once);
}
