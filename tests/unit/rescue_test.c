#include "support.h"

#include "govern/governor/ccache.h"
#include "govern/governor/rescue.h"

static Outcome outcome_with(int status, const char *output, Evidence rest)
{
    rest.status = status;
    rest.signs = signs_in(output);
    return outcome_of(&rest);
}

START_TEST(outcomes_are_told_from_status_and_output)
{
    static const struct {
        const char *output;
        int status;
        Outcome outcome;
    } cases[] = {
        {"warning: Killed signal terminated program", 0, OUTCOME_SUCCESS},
        {"a.c:1: error: 'Killed' undeclared", 1, OUTCOME_ERROR},
        {"g++: fatal error: Killed signal terminated program cc1plus", 1, OUTCOME_OUT_OF_MEMORY},
        {"c++: internal compiler error: Killed (program cc1plus)", 4, OUTCOME_OUT_OF_MEMORY},
        {"g++: fatal error: Terminated signal terminated program cc1plus", 1, OUTCOME_OUT_OF_MEMORY},
        {"clang: error: unable to execute command: Killed\nPLEASE submit a bug report", 254,
         OUTCOME_OUT_OF_MEMORY},
        {"collect2: fatal error: ld terminated with signal 9 [Killed]", 1, OUTCOME_OUT_OF_MEMORY},
        {"virtual memory exhausted: Cannot allocate memory", 1, OUTCOME_OUT_OF_MEMORY},
        {"", 137, OUTCOME_OUT_OF_MEMORY},
        {"a.cpp:9: internal compiler error: in expand_insn", 1, OUTCOME_CRASH},
        {"a.c:9: fatal error: error writing to a.s: No space left on device", 1, OUTCOME_DISK_FULL},
        {"a.c:1:10: fatal error: b.h: Cannot allocate memory", 1, OUTCOME_OUT_OF_MEMORY},
        {"collect2: error: ld terminated with signal 9 [Killed]", 1, OUTCOME_OUT_OF_MEMORY},
        {"/usr/bin/ld: final link failed: memory exhausted", 1, OUTCOME_OUT_OF_MEMORY},
        {"    x = [0] * n\n        ~~~~^~~\nMemoryError", 1, OUTCOME_OUT_OF_MEMORY},
        {"a.c:1:5: warning: unused\n    1 | int x;\n      |     ^\ncc1: out of memory allocating 8 bytes", 1,
         OUTCOME_OUT_OF_MEMORY},
        {"\033[01m\033[Kg++:\033[m\033[K fatal error: \033[m\033[KKilled signal terminated program cc1plus",
         1, OUTCOME_OUT_OF_MEMORY},
        {"a.h(189): catastrophic error: out of memory\n    if (n == 1)\n        ^", 1, OUTCOME_OUT_OF_MEMORY},
        {"ptxas fatal   : Memory allocation failure", 255, OUTCOME_OUT_OF_MEMORY},
        {"nvcc error   : 'cicc' died due to signal 9 (Kill signal)", 9, OUTCOME_OUT_OF_MEMORY},
        {"nvcc error   : 'ptxas' died due to signal 11 (Invalid memory reference)", 11, OUTCOME_CRASH},
    };
    const Evidence full_disk = {.is_disk_short = true};
    for (size_t i = 0; i < COUNT(cases); i++)
        ck_assert_msg(outcome_with(cases[i].status, cases[i].output, full_disk) == cases[i].outcome, "%s",
                      cases[i].output);
    ck_assert_int_eq(outcome_with(1, "a wrapper's own words", (Evidence){.was_killed = true}),
                     OUTCOME_OUT_OF_MEMORY);
}

START_TEST(words_from_the_source_are_no_signs)
{
    static const char *const quotations[][2] = {
        {"a.c:1:34: error: expected ';'\n    1 | int g(){ puts(\"", "\") }\n      |      ^"},
        {"123456 | // ", "\n       | ^"},
        {"a.c:1:34: error: expected ';'\nint x /* ", " */\n     ^\n     ;"},
        {"int x /* ", " */\n\033[0;1;32m   ~~^\n\033[0m"},
        {"a.cu(1): error: expected a \";\"\n  int x /* ", " */\n        ^\n"},
        {"a.c:1:2: error: #error ", ""},
        {"\033[1ma.c:1:2: \033[0m\033[0;1;31merror: \033[0m\033[1m", "\033[0m"},
        {"a.cpp:4:15: error: static assertion failed: ", ""},
        {"a.c:2:9: note: '#pragma message: ", "'"},
        {"a.cu(7): warning #1215-D: function was declared deprecated: ", ""},
        {"  File \"a.py\", line 2, in f\n    fail(\"", "\")\nValueError"},
    };
    static const char *const words[] = {"memory exhausted", "mmap: Cannot allocate memory",
                                        "internal compiler error", "Killed signal terminated program",
                                        "a.s: No space left on device"};
    for (size_t i = 0; i < COUNT(quotations) * COUNT(words); i++) {
        const char *const *around = quotations[i / COUNT(words)];
        const char *output = arena_printf(arena, "%s%s%s", around[0], words[i % COUNT(words)], around[1]);
        ck_assert_msg(outcome_with(1, output, (Evidence){.is_disk_short = true}) == OUTCOME_ERROR, "%s",
                      output);
    }
}

START_TEST(a_disk_with_room_is_not_full)
{
    ck_assert_int_eq(outcome_with(1, "/dev/full: No space left on device", (Evidence){0}), OUTCOME_ERROR);
}

START_TEST(a_lack_of_addresses_is_told_from_a_lack_of_memory)
{
    const char *refused = "virtual memory exhausted: Cannot allocate memory";
    const Evidence large = {.addresses = {MIB(2800), MIB(3072)}},
                   small = {.addresses = {MIB(900), MIB(3072)}};
    ck_assert_int_eq(outcome_with(1, refused, large), OUTCOME_OUT_OF_ADDRESSES);
    ck_assert_int_eq(outcome_with(1, refused, small), OUTCOME_OUT_OF_MEMORY);
    ck_assert_int_eq(outcome_with(1, refused, (Evidence){.addresses = {MIB(2800), 0}}),
                     OUTCOME_OUT_OF_MEMORY);
    Evidence halfway = {.addresses = {MIB(1400), MIB(3072)}, .room_kib = MIB(1000)};
    ck_assert_int_eq(outcome_with(1, refused, halfway), OUTCOME_OUT_OF_MEMORY);
    halfway.room_kib = MIB(4000);
    ck_assert_int_eq(outcome_with(1, refused, halfway), OUTCOME_OUT_OF_ADDRESSES);
    halfway.was_killed = true;
    ck_assert_int_eq(outcome_with(1, refused, halfway), OUTCOME_OUT_OF_ADDRESSES);
    ck_assert_int_eq(outcome_with(137, "", large), OUTCOME_OUT_OF_MEMORY);
    ck_assert_int_eq(outcome_with(1, "a.c:1: error: no", large), OUTCOME_ERROR);
    ck_assert_int_eq(
        outcome_with(1, "cc1: out of memory allocating 2147483648 bytes after a total of 9 bytes", small),
        OUTCOME_OUT_OF_ADDRESSES);
}

/* Every attempt ends the same way. Swap can grow once. */
static const char *ladder(Attempt attempt, Outcome outcome)
{
    Strings rungs = {0};
    for (NextStep next; rungs.count < 10 && (next = rescue_next(&attempt, outcome)) != NEXT_GIVE_UP;) {
        attempt.can_grow_swap &= next != NEXT_GROW_SWAP;
        const Job job = {
            .command = "cc", .apart_command = "apart", .header_flags = attempt.has_header ? " -pch" : ""};
        PUSH(arena, &rungs, next == NEXT_GROW_SWAP ? "swap" : rescue_command(arena, &job, &attempt));
    }
    return strings_join(arena, &rungs, "|");
}

#define HOST_GGC " -Xcompiler=--param=ggc-min-expand=20,--param=ggc-min-heapsize=65536"
#define GGC " --param ggc-min-expand=20 --param ggc-min-heapsize=65536"

START_TEST(the_ladder_for_memory_depends_on_the_job)
{
    ck_assert_str_eq(ladder((Attempt){.kind = JOB_COMPILE, .compiler = &COMPILER_GCC, .can_grow_swap = true},
                            OUTCOME_OUT_OF_MEMORY),
                     "cc|cc" GGC "|swap|cc" GGC " -O1");
    ck_assert_str_eq(ladder((Attempt){.kind = JOB_COMPILE, .has_header = true}, OUTCOME_OUT_OF_MEMORY),
                     "cc -pch|cc -pch -O1|cc -O1");
    ck_assert_str_eq(
        ladder((Attempt){.kind = JOB_COMPILE, .had_all_the_memory = true}, OUTCOME_OUT_OF_MEMORY), "cc -O1");
    ck_assert_str_eq(ladder((Attempt){.kind = JOB_LINK, .compiler = &COMPILER_GCC, .can_grow_swap = true},
                            OUTCOME_OUT_OF_MEMORY),
                     "cc|swap");
}

START_TEST(a_lack_of_addresses_gets_only_the_rescues_that_shrink_it)
{
    Attempt attempt = {.kind = JOB_COMPILE, .compiler = &COMPILER_GCC, .can_grow_swap = true};
    ck_assert_str_eq(ladder(attempt, OUTCOME_OUT_OF_ADDRESSES), "cc" GGC "|cc" GGC " -O1");
    ck_assert_str_eq(ladder((Attempt){.kind = JOB_LINK, .can_grow_swap = true}, OUTCOME_OUT_OF_ADDRESSES),
                     "");
    ck_assert_int_eq(rescue_next(&attempt, OUTCOME_OUT_OF_ADDRESSES), NEXT_RETRY);
    ck_assert_int_eq(rescue_next(&attempt, OUTCOME_ERROR), NEXT_RETRY);
    ck_assert_int_eq(attempt.rescues, RESCUE_LOW_OPTIMISATION);
}

START_TEST(each_of_nvccs_passes_has_its_own_ladder)
{
    const Compiler *nvcc = compiler_of_cuda_command("/opt/wrapper -O3 -x cu -c a.cu");
    ck_assert_ptr_eq(nvcc, &COMPILER_NVCC);
    ck_assert_ptr_eq(compiler_of_cuda_command("clang++ -x cuda -c a.cu"), &COMPILER_CLANG);
    static const struct {
        const char *largest, *rungs;
    } cases[] = {
        {"cc1plus", "cc" HOST_GGC "|swap|cc" HOST_GGC " -O1|cc" HOST_GGC " -O1 -Xcicc=-O1|"},
        {"cicc", "swap|cc -Xcicc=-O1|cc -O1 -Xcicc=-O1|"},
        {"ptxas", "swap|cc -Xptxas=-O1|cc -O1 -Xptxas=-O1|"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        Attempt attempt = {
            .kind = JOB_COMPILE, .compiler = nvcc, .can_grow_swap = true, .had_all_the_memory = true};
        attempt.pass = compiler_pass_of(nvcc, cases[i].largest);
        const char *rungs = ladder(attempt, OUTCOME_OUT_OF_MEMORY);
        ck_assert_msg(text_starts(rungs, cases[i].rungs) && text_ends(rungs, " -O1 -Xcicc=-O1 -Xptxas=-O1"),
                      "%s", rungs);
    }
    ck_assert_int_eq(compiler_pass_of(&COMPILER_GCC, "cicc"), PASS_CPU);
}

START_TEST(cuda_is_kept_from_ccache)
{
    const Ccache ccache = {.compilers = STRINGS(arena, "clang++")};
    Job job = {.kind = JOB_COMPILE, .header_flags = ""};
    assert_contains(ccache_command(arena, &ccache, &job, "clang++ -c", "report"), "ccache clang++");
    job.own_compiler = &COMPILER_CLANG;
    ck_assert_ptr_null(
        strstr(ccache_command(arena, &ccache, &job, "clang++ -c", "report"), "ccache clang++"));
}

START_TEST(an_error_is_retried_only_without_its_header)
{
    ck_assert_str_eq(ladder((Attempt){.kind = JOB_COMPILE}, OUTCOME_ERROR), "");
    ck_assert_str_eq(ladder((Attempt){.kind = JOB_COMPILE, .has_header = true}, OUTCOME_ERROR), "cc");
    ck_assert_str_eq(ladder((Attempt){.kind = JOB_COMPILE}, OUTCOME_CRASH), "cc -O1");
    ck_assert_str_eq(ladder((Attempt){.kind = JOB_COMPILE, .has_header = true}, OUTCOME_DISK_FULL), "");
}

START_TEST(a_unity_file_is_taken_apart_before_its_code_is_changed)
{
    Attempt attempt = {.kind = JOB_COMPILE, .is_unity = true, .has_header = true};
    ck_assert_str_eq(ladder(attempt, OUTCOME_ERROR), "apart -pch|apart");
    ck_assert_str_eq(ladder(attempt, OUTCOME_OUT_OF_MEMORY), "cc -pch|apart -pch|apart -pch -O1|apart -O1");

    attempt = (Attempt){.kind = JOB_COMPILE, .is_unity = true, .had_all_the_memory = true};
    ck_assert_int_eq(rescue_next(&attempt, OUTCOME_OUT_OF_MEMORY), NEXT_RETRY);
    ck_assert_str_eq(rescue_words(arena, attempt.rescues), "alone, one file at a time");
    ck_assert_str_eq(ladder(attempt, OUTCOME_ERROR), "cc -O1");
}

START_TEST(a_rung_that_causes_an_error_is_skipped)
{
    Attempt attempt = {
        .kind = JOB_COMPILE, .compiler = &COMPILER_GCC, .rescues = RESCUE_ALONE | RESCUE_TIGHT_COLLECTOR};
    ck_assert_str_eq(ladder(attempt, OUTCOME_ERROR), "cc -O1");
}

START_TEST(o1_is_no_rescue_for_a_file_that_asks_for_no_more)
{
    const Attempt attempt = {.kind = JOB_COMPILE, .compiler = &COMPILER_GCC, .is_at_most_o1 = true};
    ck_assert_str_eq(ladder(attempt, OUTCOME_OUT_OF_MEMORY), "cc|cc" GGC);
    ck_assert_str_eq(ladder(attempt, OUTCOME_CRASH), "");
}

#define THRIFTY " -Wl,--no-keep-memory,--reduce-memory-overheads"

START_TEST(gnu_ld_is_told_to_save_memory_before_swap_grows)
{
    Attempt attempt = {.kind = JOB_LINK, .has_gnu_linker = true, .can_grow_swap = true};
    ck_assert_str_eq(ladder(attempt, OUTCOME_OUT_OF_MEMORY), "cc|cc" THRIFTY "|swap");
    ck_assert_str_eq(ladder(attempt, OUTCOME_OUT_OF_ADDRESSES), "cc" THRIFTY);
    attempt.rescues = RESCUE_ALONE | RESCUE_THRIFTY_LINKER;
    ck_assert_str_eq(ladder(attempt, OUTCOME_ERROR), "cc");

    Job job = {
        .kind = JOB_LINK, .command = ": && cc a.o -o p -lm && strip -o q p", .outputs = STRINGS(arena, "p")};
    ck_assert(job_has_gnu_linker(&job));
    ck_assert_str_eq(rescue_command(arena, &job, &attempt),
                     ": && cc a.o" THRIFTY " -o p -lm && strip -o q p");
    job.command = "cc -fuse-ld=lld a.o -o p -lm";
    ck_assert(!job_has_gnu_linker(&job));
    job.command = "ar qc p a.o && ranlib p";
    ck_assert(!job_has_gnu_linker(&job));
}

void add_rescue_tests(Suite *suite)
{
    TCase *tests = new_case(suite, "rescue");
    tcase_add_test(tests, outcomes_are_told_from_status_and_output);
    tcase_add_test(tests, words_from_the_source_are_no_signs);
    tcase_add_test(tests, a_disk_with_room_is_not_full);
    tcase_add_test(tests, a_lack_of_addresses_is_told_from_a_lack_of_memory);
    tcase_add_test(tests, a_lack_of_addresses_gets_only_the_rescues_that_shrink_it);
    tcase_add_test(tests, each_of_nvccs_passes_has_its_own_ladder);
    tcase_add_test(tests, cuda_is_kept_from_ccache);
    tcase_add_test(tests, the_ladder_for_memory_depends_on_the_job);
    tcase_add_test(tests, an_error_is_retried_only_without_its_header);
    tcase_add_test(tests, a_unity_file_is_taken_apart_before_its_code_is_changed);
    tcase_add_test(tests, o1_is_no_rescue_for_a_file_that_asks_for_no_more);
    tcase_add_test(tests, gnu_ld_is_told_to_save_memory_before_swap_grows);
    tcase_add_test(tests, a_rung_that_causes_an_error_is_skipped);
}
