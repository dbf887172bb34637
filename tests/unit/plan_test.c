#include "planning.h"

#include "machine/probe/board_profile.h"

static const char RECIPE[] =
    "costs: {gcc: costs}\ndescription: test\nproduct: wheel\npackage: [[$python, $recipe/pack.py, "
    "$features]]\n"
    "versions: {1.0.0: {debian: {package: demo, suite: trixie, needs-suite: yes}}}\n"
    "upstream: {archive: 'https://a.example/v$version.tgz', git: 'https://a.example/x.git#v$version',\n"
    "           archives-from: 1.0, versions: [3.0.0, 2.0.0, 0.9.0]}\n"
    "ready-wheels: [{when: {isa: x86_64}, name: theirs $version, at-least: {glibc: 2.28}}]\n"
    "variables: {PREFIX: $source/x, RPATH: $ORIGIN}\nenvironment: {LDFLAGS: -z}\n"
    "features:\n"
    "  clang: {description: d, default: yes, build-packages: [clang]}\n"
    "  threads: {description: d, default: yes, switches: [USE_THREADS]}\n"
    "  lever: {description: d, default: no, only: {without: threads}}\n"
    "presets: {odd: {lacks: l, switches: [{when: {}, enable: lever}, {when: {isa: x86_64}, disable: "
    "threads},\n"
    "                                     {when: {isa: armv6}, disable: clang}]}}\n"
    "rules: [{when: {isa: x86_64, cpu-lacks: avx512f}, reason: r, variables: {AVX512: no}},\n"
    "        {when: {from: 2.0}, reason: old, at-least: {cmake: 3.18}},\n"
    "        {when: {from: 3.0}, reason: new, at-least: {cmake: 3.27}},\n"
    "        {when: {from: 3.0, without: threads}, reason: it needs threads, refuse: yes}]\n";
static const char ZERO[] =
    "isa: armv6\ncores: 1\nmemory: 512M\nswap: 2G\nflags: -marm\nsystem: raspios:trixie\n"
    "compatible: ['pi,zero']\nfeatures: {threads: no}\n";

static const char *costs = "1228800\t80000\theavy.o\n";

static bool make(const Profile *profile)
{
    put("recipes/demo/costs", arena_printf(arena, "# armbuild cost table, format 1\n%s", costs));
    return plan_recipe(put_recipe("demo", RECIPE), profile);
}

START_TEST(a_pc_builds_for_itself_with_clang)
{
    on_a_pc();
    assert_works(make(NULL));
    ck_assert(plan.here.jobs == 8 && !project->target->is_cross && !project->target->tools.path &&
              !plan.remarks.obstacles.count);
    ck_assert(!plan.here.swap.zram_kib && !plan.here.swap.file_kib);
    ck_assert_str_eq(joined(settings_words(arena, &project->settings.environment, "")),
                     "LDFLAGS=-z -fuse-ld=lld CC=clang CXX=clang++");
    ck_assert_str_eq(joined(settings_words(arena, &project->settings.variables, "")),
                     "PREFIX=/state/demo-1.0.0-native-host/source/x RPATH=$ORIGIN USE_THREADS=ON AVX512=no");
    ck_assert_str_eq(joined(project->products.items[0].package.items[0]),
                     "/usr/bin/python3 /state/demo-1.0.0-native-host/recipe/pack.py clang,threads");
    facts.host.cpu.features = STRINGS(arena, "avx512f");
    assert_works(make(NULL));
    ck_assert_ptr_null(variable("AVX512"));
}

START_TEST(gcc_is_used_when_it_is_asked_for_or_all_there_is)
{
    for (int way = 0; way < 3; way++) {
        on_a_pc();
        if (way == 0)
            facts.host.software.has_clang_and_lld = false;
        else if (way == 1)
            PUSH(arena, &request.features, (FeatureSwitch){"clang", false});
        else
            settings_set(arena, &facts.environment, "CXX", "g++-12");
        assert_works(make(NULL));
        ck_assert_str_eq(project->compiler->name, "gcc");
        ck_assert_str_eq(settings_get(&project->settings.environment, "LDFLAGS"), "-z");
        ck_assert_uint_eq(project->settings.build_packages.count, 0);
    }
}

START_TEST(another_board_is_planned_by_its_profile)
{
    on_a_pc();
    assert_works(make(profile_from("zero.yaml", ZERO)));
    ck_assert(project->target->is_cross && plan.here.jobs == 8 && plan.on_board.jobs == 1 &&
              !plan.remarks.obstacles.count);
    ck_assert_str_eq(project->target->name, "raspios:trixie");
    ck_assert(!plan.here.swap.zram_kib && !plan.here.swap.file_kib);
    ck_assert_int_eq(plan.on_board.swap.zram_kib, MIB(256));
    /* Three quarters of 1200 for 32 bits, and a quarter more, and 96, less 399 free and 128 from zram */
    ck_assert_int_eq(plan.on_board.swap.file_kib, MIB(704));
}

START_TEST(the_system_decides_the_float_abi_and_where_the_wheel_can_run)
{
    on_a_pc();
    const Profile *zero = profile_from("zero.yaml", ZERO);
    assert_works(make(zero));
    ck_assert(text_equal(project->target->bare.port, "armhf") &&
              text_equal(project->target->emulated_cpu, "cortex-a9"));
    ck_assert(
        text_ends(settings_get(&project->settings.environment, "CXXFLAGS"), "/usr -mfloat-abi=hard -marm"));
    request.system = "debian:trixie";
    assert_works(make(zero));
    ck_assert_str_eq(joined(STRINGS(arena, project->target->sysroot.port, project->target->emulated_cpu)),
                     "armel arm1176");
    request.system = "/sdk";
    request.toolchain = "/sdk-gcc/bin/arm-poky-linux-gnueabi-g++";
    assert_works(make(zero));
    ck_assert_str_eq(settings_get(&project->settings.environment, "CC"),
                     "/sdk-gcc/bin/arm-poky-linux-gnueabi-gcc");
    ck_assert(!project->target->tools.path &&
              !strstr(settings_get(&project->settings.environment, "CFLAGS"), "--target"));
    request.system = "host";
    assert_works(make(zero));
    assert_contains(joined(plan.remarks.obstacles), "needs the board's system");
}

START_TEST(options_outrank_the_profile_and_stay_text)
{
    on_a_pi_zero();
    const Profile *zero = profile_from("zero.yaml", ZERO);
    assert_works(make(zero));
    ck_assert_str_eq(project->target->name, "host");
    ck_assert_str_eq(variable("USE_THREADS"), "OFF");
    PUSH(arena, &request.features, (FeatureSwitch){"threads", true});
    settings_set(arena, &request.variables, "PREFIX", "$source; $(x)");
    request.jobs = 3;
    assert_works(make(zero));
    ck_assert_str_eq(variable("USE_THREADS"), "ON");
    ck_assert_str_eq(variable("PREFIX"), "$source; $(x)");
    ck_assert_int_eq(plan.here.jobs, 3);
}

START_TEST(swap_counts_what_is_there_and_stays_within_the_profile)
{
    on_a_pi_zero();
    const Profile *zero = profile_from("zero.yaml", ZERO);
    PUSH(arena, &facts.host.memory.swaps, (SwapDevice){"/dev/zram0", "zram", MIB(1024), 0});
    assert_works(make(zero));
    ck_assert(plan.here.swap.zram_kib == 0 && plan.here.swap.file_kib == MIB(384));
    costs = "9216000\t1\tgiant.o\n";
    assert_works(make(zero));
    ck_assert_int_eq(plan.here.swap.file_kib, MIB(2048));
    assert_contains(joined(plan.remarks.warnings), "giant.o is expected to take 6.6 GiB");
}

START_TEST(a_share_of_a_machine_adds_no_swap_unasked)
{
    for (int way = 0; way < 3; way++) {
        on_a_pi_zero();
        if (way == 0)
            facts.host.cgroup.limit_kib = MIB(300);
        else if (way == 1)
            request.memory_kib = MIB(300);
        else
            request.swap_kib = 0;
        assert_works(make(NULL));
        ck_assert(!plan.here.swap.zram_kib && !plan.here.swap.file_kib && !plan.here.swap.most_kib);
        request.swap_kib = MIB(700);
        assert_works(make(NULL));
        ck_assert_int_eq(plan.here.swap.file_kib, MIB(700));
    }
}

START_TEST(a_profile_is_never_trusted_for_more_than_there_is)
{
    on_a_pi_zero();
    request.memory_kib = MIB(4096);
    assert_works(make(profile_from("big.yaml", "isa: armv6\ncores: 4\nmemory: 8G\ncpu-features: neon\n")));
    ck_assert(plan.here.jobs == 1 && plan.here.budget_kib < MIB(400));
    ck_assert_uint_eq(plan.remarks.warnings.count, 4);
    assert_contains(joined(plan.remarks.warnings), "says 8.0 GiB of memory, but this machine has 430 MiB");
}

START_TEST(boards_are_matched_by_name_word_size_and_memory)
{
    const Profile profiles[] = {
        *profile_from("chip.yaml", "isa: aarch64\ncompatible: 'maker,chip'\n"),
        *profile_from("small.yaml", "isa: aarch64\nmemory: 1G\ncompatible: 'maker,board*'\n"),
        *profile_from("large.yaml", "isa: aarch64\nmemory: 8G\ncompatible: 'maker,board*'\n"),
        *profile_from("narrow.yaml", "isa: armv7\ncompatible: 'maker,board*'\n"),
    };
    facts.host = (Host){.compatible = STRINGS(arena, "maker,board-b", "maker,chip"),
                        .cpu.isa = "aarch64",
                        .memory.total_kib = MIB(7600)};
    ck_assert_str_eq(profile_matching(profiles, COUNT(profiles), &facts.host)->name, "large");
    facts.host.cpu.userland_isa = "armv7";
    ck_assert_str_eq(profile_matching(profiles, COUNT(profiles), &facts.host)->name, "narrow");
    facts.host.compatible = STRINGS(arena, "other,board");
    ck_assert_ptr_null(profile_matching(profiles, COUNT(profiles), &facts.host));
}

START_TEST(a_source_that_needs_another_system_is_an_obstacle)
{
    on_a_pc();
    facts.host.software.codename = "bookworm";
    assert_works(make(NULL));
    assert_contains(joined(plan.remarks.obstacles), "add --system debian:trixie");
    request.system = "debian:trixie";
    assert_works(make(NULL));
    ck_assert(!plan.remarks.obstacles.count && text_equal(project->target->tools.suite, "trixie"));
}

START_TEST(what_cannot_work_is_refused)
{
    on_a_pc();
    const Request usual = request;
    request.system = "debian:--hook";
    assert_fails(make(NULL), STATUS_USAGE, "unknown system");
    request = usual;
    request.version = "9";
    assert_fails(make(NULL), STATUS_USAGE, "one of these versions: 3.0.0, 2.0.0, 0.9.0, 1.0.0");
    request = usual;
    request.workdir = "/my work";
    assert_fails(make(NULL), STATUS_USAGE, "has ' ' in its path");
    request.workdir = "/work";
    request.source = "/work/source";
    assert_fails(make(NULL), STATUS_USAGE, "would be written to");
    request = usual;
    assert_fails(make(profile_from("evil.yaml", "isa: x86_64\nflags: ['-O2; touch x']\n")), STATUS_USAGE,
                 "a shell would act on");
    settings_set(arena, &request.variables, "CMAKE_C_FLAGS", "$(touch x)");
    assert_fails(make(NULL), STATUS_USAGE, "a shell would act on");
    request = usual;
    PUSH(arena, &request.features, (FeatureSwitch){"thread", true});
    assert_fails(make(NULL), STATUS_USAGE, "did you mean 'threads'?");
}

START_TEST(the_source_is_the_smallest_that_has_the_version)
{
    static const struct {
        const char *source, *version, *location;
        SourceKind kind;
    } cases[] = {
        {NULL, "1.0.0", NULL, SOURCE_PACKAGE},
        {"debian", "latest", NULL, SOURCE_PACKAGE},
        {NULL, "latest", "https://a.example/v3.0.0.tgz", SOURCE_URL},
        {NULL, "2.0.7", "https://a.example/v2.0.7.tgz", SOURCE_URL},
        {"upstream", NULL, "https://a.example/v1.0.0.tgz", SOURCE_URL},
        {"upstream", "0.9.0", "https://a.example/x.git", SOURCE_GIT},
        {"git+http://b.example/y", NULL, "http://b.example/y", SOURCE_GIT},
    };
    on_a_pc();
    for (size_t i = 0; i < COUNT(cases); i++) {
        request.source = cases[i].source;
        request.version = cases[i].version;
        assert_works(make(NULL));
        ck_assert_int_eq(project->source.kind, cases[i].kind);
        ck_assert_pstr_eq(project->source.location, cases[i].location);
    }
    request.source = "upstream";
    request.version = "2.0.0/../x";
    assert_fails(make(NULL), STATUS_USAGE, "did you mean '2.0.0'?");
    request.version = "../x";
    assert_fails(make(NULL), STATUS_USAGE, "3.0.0, 2.0.0, 0.9.0");
    request.source = "ftp://a.example/x.tgz";
    assert_fails(make(NULL), STATUS_USAGE, "use http or https");
}

START_TEST(tools_are_held_against_the_version)
{
    on_a_pc();
    request.version = "3.0.0";
    PUSH(arena, &request.features, (FeatureSwitch){"threads", false});
    Settings tools = {0};
    settings_set(arena, &tools, "cmake", "3.25.1");
    settings_set(arena, &tools, "glibc", "2.27");
    settings_set(arena, &tools, "python-bits", "32");
    assert_works(make(NULL));
    plan_check_tools(arena, &plan, project, &tools, &plan.remarks);
    ck_assert_uint_eq(plan.remarks.obstacles.count, 3);
    assert_contains(joined(plan.remarks.obstacles), "it needs threads /usr/bin/python3 is a 32-bit Python");
    assert_contains(joined(plan.remarks.obstacles),
                    "demo 3.0.0 needs cmake 3.27 or newer, and this system has 3.25.1 (new)");
    assert_contains(joined(plan.remarks.obstacles), "pipx install 'cmake>=3.27'");
    ck_assert_str_eq(joined(plan.remarks.advice),
                     "theirs 3.0.0 would not do: it needs glibc 2.28 or newer, and this system has 2.27");
}

START_TEST(a_preset_comes_between_the_recipe_and_the_command_line)
{
    on_a_pc();
    assert_works(make(NULL));
    ck_assert_str_eq(joined(project->features.enabled), "clang threads");
    request.preset = "odd";
    assert_works(make(NULL));
    ck_assert_str_eq(joined(project->features.enabled), "clang lever");
    PUSH(arena, &request.features, (FeatureSwitch){"threads", true});
    assert_works(make(NULL));
    ck_assert_str_eq(joined(project->features.enabled), "clang threads");
    request.preset = "odds";
    ck_assert(!make(NULL) && strstr(error.message, "did you mean 'odd'"));
}

START_TEST(a_companions_version_goes_with_its_base)
{
    static const char companion[] =
        "description: d\nproduct: wheel\npackage: []\n"
        "builds-on: {recipe: demo, module: demo, versions: {2.1.1: 0.6.1, 2.1: 0.6.0}}\n"
        "upstream: {archive: 'https://a.example/$version.tgz', versions: [0.9.0, 0.1.0]}\n";
    static const Setting pairs[] = {{"2.1.1", "0.6.1"}, {"2.1.7", "0.6.0"}, {"2.10.0", NULL}, {NULL, NULL}};
    for (const Setting *pair = pairs; pair < pairs + COUNT(pairs); pair++) {
        on_a_pc();
        facts.base = (ModuleFacts){.version = pair->name, .directory = "/site/demo"};
        bool made = plan_recipe(put_recipe("other", companion), NULL);
        ck_assert_pstr_eq(made ? project->source.version : NULL, pair->value);
    }
}

static const char PORTABLE[] =
    "description: d\nproduct: tree\npackage: [[true]]\nbuild-packages: [liba-dev, libb-dev, make]\n"
    "versions: {1.0.0: {debian: {package: demo, suite: trixie, needs-suite: yes}}}\n"
    "upstream: {archive: 'https://a.example/v$version.tgz', versions: [3.0.0, 0.9.0]}\n"
    "features: {cuda: {description: d, default: no, variables: {ARCH: $gpu}}}\n"
    "pins: [{when: {jetpack: 5}, version: 2.1.0, enable: cuda}]\n"
    "libraries: {a: {when: {other-suite: yes}, instead-of: {liba-dev: 1}},\n"
    "            b: {when: {other-suite: yes}, instead-of: {libb-dev: 1, b-tool: 1}}}\n"
    "rules: [{when: {own-libraries: yes}, reason: r, variables: {PREFIX: $libraries}}]\n";

static void make_portable(const Profile *profile)
{
    static const char library[] = "description: d\nproduct: tree\npackage: []\n"
                                  "versions: {1.0.0: {debian: {package: x, suite: trixie}}}\n";
    put("recipes/portable/libraries/a.yaml", library);
    put("recipes/portable/libraries/b/recipe.yaml", library);
    assert_works(plan_recipe(put_recipe("portable", PORTABLE), profile));
}

START_TEST(only_the_libraries_that_another_system_lacks_are_built)
{
    on_a_pc();
    request.workdir = "/w";
    make_portable(NULL);
    ck_assert(!project->needs.count && !variable("PREFIX"));

    facts.host.software.codename = "bookworm";
    facts.new_enough = STRINGS(arena, "liba-dev 1", "libb-dev 1");
    make_portable(NULL);
    ck_assert(project->needs.count == 1 && !plan.remarks.obstacles.count);
    ck_assert_str_eq(strings_join(arena, &project->settings.build_packages, " "), "liba-dev make");
    ck_assert_str_eq(variable("PREFIX"), "/w/libraries");
}

START_TEST(a_jetpack_gets_its_pinned_version_and_only_its_own_gpu)
{
    on_a_pc();
    facts.host.software.jetpack = "5";
    facts.host.software.gpu = "8.9";
    make_portable(NULL);
    ck_assert_str_eq(project->source.location, "https://a.example/v2.1.0.tgz");
    ck_assert_str_eq(variable("ARCH"), "8.9");
    make_portable(profile_from("xavier.yaml", "isa: x86_64\ngpu: 7.2\n"));
    ck_assert_str_eq(variable("ARCH"), "7.2");

    request.version = "3.0.0";
    make_portable(NULL);
    ck_assert_str_eq(project->source.version, "3.0.0");
    ck_assert_str_eq(variable("ARCH"), "8.9");
    request.system = "debian:trixie";
    make_portable(NULL);
    ck_assert_ptr_null(variable("ARCH"));
}

void add_plan_tests(Suite *suite)
{
    TCase *tests = new_case(suite, "plan");
    tcase_add_test(tests, a_pc_builds_for_itself_with_clang);
    tcase_add_test(tests, gcc_is_used_when_it_is_asked_for_or_all_there_is);
    tcase_add_test(tests, another_board_is_planned_by_its_profile);
    tcase_add_test(tests, the_system_decides_the_float_abi_and_where_the_wheel_can_run);
    tcase_add_test(tests, options_outrank_the_profile_and_stay_text);
    tcase_add_test(tests, swap_counts_what_is_there_and_stays_within_the_profile);
    tcase_add_test(tests, a_share_of_a_machine_adds_no_swap_unasked);
    tcase_add_test(tests, a_profile_is_never_trusted_for_more_than_there_is);
    tcase_add_test(tests, boards_are_matched_by_name_word_size_and_memory);
    tcase_add_test(tests, a_source_that_needs_another_system_is_an_obstacle);
    tcase_add_test(tests, what_cannot_work_is_refused);
    tcase_add_test(tests, the_source_is_the_smallest_that_has_the_version);
    tcase_add_test(tests, tools_are_held_against_the_version);
    tcase_add_test(tests, a_preset_comes_between_the_recipe_and_the_command_line);
    tcase_add_test(tests, a_companions_version_goes_with_its_base);
    tcase_add_test(tests, only_the_libraries_that_another_system_lacks_are_built);
    tcase_add_test(tests, a_jetpack_gets_its_pinned_version_and_only_its_own_gpu);
}
