/* Plans of several units, and whose system a plan is for. */
#include "planning.h"

#include "plan/planner.h"
#include "plan/spec.h"

#define TREE "format: 4\ndescription: d\nproduct: tree\npackage: []\n"
#define WHEEL "format: 4\ndescription: d\nproduct: wheel\npackage: []\n"
#define FETCHED "versions: {1.0.0: {debian: {package: x, suite: trixie}}}\n"

static const char PI4[] = "isa: aarch64\nmemory: 1G\nsystem: raspios:trixie\ncompatible: 'pi,4'\n";

/* "name:needed,needed" for each unit. */
static const char *graph(void)
{
    Strings units = {0};
    FOR_EACH (unit, &plan.units) {
        Units awaited = unit_awaited(arena, *unit);
        Strings needed = unit_names(arena, &awaited);
        PUSH(arena, &units, arena_printf(arena, "%s:%s", (*unit)->name, strings_join(arena, &needed, ",")));
    }
    return joined(units);
}

static const Unit *unit_named(const char *name)
{
    const Unit *found = plan_find(&plan, name);
    ck_assert_ptr_nonnull(found);
    return found;
}

static void put_diamond(void)
{
    on_a_pc();
    request.workdir = "/w";
    put_recipe("top", WHEEL FETCHED "needs: [left, right]\nbuild-packages: [libbase-dev, libtop-dev]\n");
    put_recipe("left", TREE FETCHED "needs: [base]\nbuild-packages: [libleft-extra-dev]\n");
    put_recipe("right", TREE FETCHED "needs: [base]\ncosts: {gcc: costs}\n");
    put("recipes/right/costs", "# armbuild cost table, format 1\n9000000\t1000\tgiant.o\n");
    put_recipe("base", TREE FETCHED "has-tools: yes\ninstead-of: {libbase-dev: '2'}\n");
    put_recipe("extra", WHEEL FETCHED
               "builds-on: {recipe: top, module: top}\nneeds: [left]\nbuild-packages: [libextra-dev]\n");
}

START_TEST(a_library_that_several_units_need_is_built_once)
{
    put_diamond();
    request.with = "extra";
    assert_works(plan_recipe("top", NULL));
    ck_assert_str_eq(graph(), "base: left:base right:base top:left,right extra:top,left");
    ck_assert_str_eq(joined(project->settings.build_packages), "libtop-dev clang lld");
    ck_assert_str_eq(variable("CMAKE_PREFIX_PATH"), "/w/libraries");
    ck_assert_str_eq(plan.units.items[1]->paths.work, "/w/with/left");
    ck_assert_str_eq(plan.units.items[1]->paths.out, "/w/with/left/libraries");

    PUSH(arena, &facts.new_enough, "libbase-dev 2");
    assert_works(plan_recipe("top", NULL));
    ck_assert_str_eq(graph(), "left: right: top:left,right extra:top,left");
}

START_TEST(asked_headers_are_only_the_targets_and_other_packages_both_sides)
{
    put_diamond();
    request.packages = STRINGS(arena, "swig", "libasked-dev");
    assert_works(plan_recipe("top", profile_from("pi4.yaml", PI4)));
    const Strings *root = &project->target->tools.packages, *sysroot = &project->target->sysroot.packages;
    ck_assert(strings_contain(root, "swig") && strings_contain(sysroot, "swig"));
    ck_assert(!strings_contain(root, "libasked-dev") && strings_contain(sysroot, "libasked-dev"));

    request.system = "debian:trixie";
    assert_works(plan_recipe("top", NULL));
    ck_assert(strings_contain(&project->target->tools.packages, "libasked-dev"));
    ck_assert(!project->prerequisites.packages.count);
}

START_TEST(a_root_has_those_back_ends_that_its_suite_has)
{
    on_a_pc();
    put_recipe("any", WHEEL FETCHED "driver: pep517\n");
    put("systems/mine.yaml", "inherits: debian\nsuites: {old: {}}\n"
                             "packages:\n  drivers: {pep517: [python3-mesonpy, python3-scikit-build-core]}\n"
                             "  not-in: {old: [python3-scikit-build-core]}\n");
    request.system = "mine:old";
    assert_works(
        plan_recipe("any", profile_from("pi4.yaml", "isa: aarch64\nmemory: 1G\nvariables: {A: b}\n")));
    const Strings *sysroot = &project->target->sysroot.packages;
    ck_assert(strings_contain(sysroot, "python3-mesonpy") && strings_contain(sysroot, "python3-dev"));
    ck_assert(!strings_contain(sysroot, "python3-scikit-build-core"));
    ck_assert(strings_contain(&project->target->tools.packages, "python3-mesonpy"));
    ck_assert_ptr_null(variable("A"));
}

START_TEST(a_cross_build_has_native_tools_and_each_unit_its_own_packages)
{
    put_diamond();
    request.with = "extra";
    assert_works(plan_recipe("top", profile_from("pi4.yaml", PI4)));
    ck_assert_str_eq(graph(),
                     "base-native: base:base-native left:base right:base top:left,right extra:top,left");
    const Unit *tool = unit_named("base-native");
    ck_assert(!tool->target->is_cross && text_equal(tool->target->isa, "x86_64"));
    ck_assert_str_eq(tool->paths.out, "/w/with/base-native/libraries/native");
    ck_assert_ptr_null(tool->target->sysroot.path);
    ck_assert_str_eq(joined(unit_named("right")->target->sysroot.packages), "g++");
    ck_assert_str_eq(joined(project->target->sysroot.packages), "g++ python3 libtop-dev libleft-extra-dev");
    ck_assert_str_eq(joined(unit_named("extra")->target->sysroot.packages),
                     "g++ python3 libextra-dev libtop-dev libleft-extra-dev");
    ck_assert_int_eq(plan.estimate.roots_kib, MIB(1230));
}

START_TEST(a_unit_sees_only_the_libraries_that_it_names)
{
    put_diamond();
    request.with = "extra";
    assert_works(plan_recipe("top", profile_from("pi4.yaml", PI4)));
    Units seen = unit_libraries(arena, unit_named("extra")), linked = unit_linked_libraries(arena, project);
    ck_assert_str_eq(joined(unit_names(arena, &seen)), "base-native base left");
    ck_assert_str_eq(joined(unit_names(arena, &linked)), "base left right");
}

START_TEST(what_is_needed_only_at_run_time_is_not_waited_for)
{
    on_a_pc();
    put_recipe("top", WHEEL FETCHED "sends-along: [beside]\n");
    put_recipe("beside", WHEEL FETCHED);
    assert_works(plan_recipe("top", profile_from("pi4.yaml", PI4)));
    ck_assert_str_eq(graph(), "top: beside:");
    ck_assert(project->needs.items[0].kind == NEED_IMPORTS && plan.goals.count == 1);
    request.with = "beside,beside";
    assert_works(plan_recipe("top", profile_from("pi4.yaml", PI4)));
    ck_assert_str_eq(graph(), "top: beside:");
    ck_assert(!project->needs.count && plan.goals.count == 2);
}

static const char *spec_of(const char *name, const char *profile)
{
    assert_works(plan_recipe("top", profile_from("board.yaml", profile)));
    ck_assert(unit_has_spec(unit_named(name)));
    Settings spec = unit_spec(arena, unit_named(name));
    return joined(settings_words(arena, &spec, ""));
}

START_TEST(a_spec_has_what_changes_the_result_and_no_place)
{
    put_diamond();
    const char *top = spec_of("top", PI4), *left = spec_of("left", PI4);
    request.workdir = "/elsewhere/w\xc3\xa9";
    request.out = "/other";
    request.cache_home = "/moved";
    request.with = "extra";
    request.jobs = 3;
    ck_assert_str_eq(spec_of("top", PI4), top);
    ck_assert_str_eq(spec_of("left", PI4), left);

    PUSH(arena, &request.variables, (Setting){"A", "b"});
    ck_assert_str_ne(spec_of("top", PI4), top);
    request.variables.count = 0;
    request.packages = STRINGS(arena, "libasked-dev");
    ck_assert_str_ne(spec_of("top", PI4), top);
    ck_assert_str_eq(spec_of("left", PI4), left);

    ck_assert_str_ne(spec_of("left", arena_printf(arena, "%sflags: [-mcpu=cortex-a72]\n", PI4)), left);
    request.system = "debian:bookworm";
    ck_assert_str_ne(spec_of("left", PI4), left);
}

START_TEST(a_directory_and_an_installed_tree_have_no_spec)
{
    put_diamond();
    assert_works(plan_recipe("left", NULL));
    ck_assert(!unit_has_spec(project) && unit_has_spec(unit_named("base")));
    request.source = "/mine";
    facts.source.project_files = STRINGS(arena, "CMakeLists.txt");
    assert_works(plan_recipe("top", NULL));
    ck_assert(!unit_has_spec(project) && unit_has_spec(unit_named("left")));
}

START_TEST(a_feature_goes_with_one_that_it_is_only_for)
{
    on_a_pc();
    put_recipe("top", TREE FETCHED "features:\n  c: {description: d, default: yes, only: {with: [b]}}\n"
                                   "  b: {description: d, default: yes, only: {with: [a]}}\n"
                                   "  a: {description: d, default: yes, only: {isa: aarch64}}\n");
    assert_works(plan_recipe("top", NULL));
    ck_assert_str_eq(joined(project->features.enabled), "clang");
    assert_works(plan_recipe("top", profile_from("pi4.yaml", PI4)));
    ck_assert_str_eq(joined(project->features.enabled), "clang c b a");
}

START_TEST(the_swap_is_for_the_heaviest_job_of_any_unit)
{
    put_diamond();
    assert_works(plan_recipe("top", NULL));
    ck_assert_int_gt(plan.here.swap.zram_kib + plan.here.swap.file_kib, MIB(2048));
}

static int64_t heaviest_mib(const char *mark, const Profile *profile)
{
    put_recipe("top", TREE FETCHED "costs: {gcc: costs}\n");
    put("recipes/top/costs",
        arena_printf(arena, "# armbuild cost table, format 1\n%s\n1228800\t1000\tgiant.o\n", mark));
    assert_works(plan_recipe("top", profile));
    return plan.estimate.heaviest_job_kib / 1024;
}

START_TEST(a_peak_goes_by_the_word_size_of_the_compiler_and_not_of_the_target)
{
    const char *mark = "# measured with a 32-bit compiler";
    on_a_pi_zero();
    ck_assert_int_eq(heaviest_mib(mark, NULL), 1200);
    on_a_pi_zero();
    ck_assert_int_eq(heaviest_mib("", NULL), 900);
    on_a_pc();
    ck_assert_int_eq(heaviest_mib(mark, NULL), 1600);
    on_a_pc();
    ck_assert_int_eq(heaviest_mib("", profile_from("wide.yaml", PI4)), 1200);
    int64_t wide_file_kib = plan.on_board.swap.file_kib;
    on_a_pc();
    const char *narrow = "isa: armv7\nmemory: 1G\nsystem: raspios:trixie\n";
    ck_assert_int_eq(heaviest_mib("", profile_from("narrow.yaml", narrow)), 1200);
    ck_assert_int_lt(plan.on_board.swap.file_kib, wide_file_kib - MIB(300));
}

START_TEST(until_leaves_out_the_units_that_it_does_not_reach)
{
    static const Setting cases[] = {
        {"fetch", "top"}, {"prepare", "base left right top"}, {"verify", "base left right top extra"}};
    put_diamond();
    request.with = "extra";
    for (size_t i = 0; i < COUNT(cases); i++) {
        request.until = cases[i].name;
        assert_works(plan_recipe("top", NULL));
        Strings running = {0};
        FOR_EACH (unit, &plan.units)
            if ((*unit)->stages[STAGE_SYSTEM])
                PUSH(arena, &running, (*unit)->name);
        ck_assert_str_eq(joined(running), cases[i].value);
    }
}

START_TEST(a_graph_that_cannot_be_built_is_refused_with_its_cause)
{
    put_diamond();
    put_recipe("base", TREE FETCHED "needs: [left]\n");
    assert_fails(plan_recipe("top", NULL), STATUS_USAGE, "runs in a loop: left -> base -> left");
    put_recipe("base", TREE FETCHED "needs: [rigth]\n");
    assert_fails(plan_recipe("top", NULL), STATUS_USAGE, "did you mean 'right'");
    put_recipe("base", WHEEL FETCHED);
    assert_fails(plan_recipe("top", NULL), STATUS_USAGE, "a library has to be a `tree`");
    put_recipe("base", TREE FETCHED "driver: cmaek\n");
    assert_fails(plan_recipe("top", NULL), STATUS_USAGE, "did you mean 'cmake'");
    put_recipe("base", TREE FETCHED "rules: [{when: {}, reason: never, refuse: yes}]\n");
    assert_works(plan_recipe("top", NULL));
    ck_assert_str_eq(joined(plan.remarks.obstacles), "base: never");
}

START_TEST(a_profile_keeps_its_system_unless_this_machine_is_the_board)
{
    static const struct {
        const char *profile, *os, *compatible, *python, *system;
    } cases[] = {
        {PI4, "ubuntu", "dmi:a runner", NULL, "raspios:trixie"},
        {"isa: aarch64\nsystem: debian:bookworm\n", "debian", "", NULL, "debian:bookworm"},
        {PI4, "ubuntu", "pi,4", NULL, "host"},
        {PI4, "debian", "dmi:a runner", NULL, "host"}, /* the same system already */
        {PI4, "ubuntu", "dmi:a runner", "/venv/bin/python", "host"},
        {"inherits: ./generic.yaml\n", "ubuntu", "dmi:a runner", NULL, "host"},
        {"inherits: ./generic.yaml\nsystem: debian:trixie\n", "ubuntu", "", NULL, "debian:trixie"},
    };
    put("generic.yaml", "isa: aarch64\ngeneric: yes\nsystem: debian:trixie\n");
    for (size_t i = 0; i < COUNT(cases); i++) {
        on_a_pc();
        facts.host.cpu.isa = "aarch64";
        facts.host.software.os = cases[i].os;
        facts.host.software.python_path = "/opt/python3";
        facts.host.compatible = STRINGS(arena, cases[i].compatible);
        request.python = cases[i].python;
        assert_works(
            plan_recipe(put_recipe("top", WHEEL FETCHED), profile_from("board.yaml", cases[i].profile)));
        ck_assert_str_eq(project->target->name, cases[i].system);
        ck_assert(!project->target->is_cross);
        ck_assert_int_eq(text_equal(project->target->python, "/usr/bin/python3"),
                         !text_equal(cases[i].system, "host"));
    }
}

START_TEST(a_private_system_keeps_the_libraries_that_its_file_calls_new_enough)
{
    put_diamond();
    const Profile *pi = profile_from("pi4.yaml", PI4);
    put("systems/mine.yaml",
        "inherits: debian\n"
        "packages: {versions: {trixie: {libbase-dev: 2.1}, bookworm: {libbase-dev: 1.9}}}\n");
    request.system = "mine:trixie";
    assert_works(plan_recipe("top", pi));
    ck_assert_str_eq(graph(), "left: right: top:left,right");
    ck_assert(strings_contain(&project->target->sysroot.packages, "libbase-dev"));
    request.system = "mine:bookworm";
    assert_works(plan_recipe("top", pi));
    assert_contains(graph(), "base:base-native");
}

START_TEST(a_rule_can_ask_whether_the_wheel_is_bundled)
{
    put_diamond();
    put_recipe("top", WHEEL FETCHED "rules: [{when: {bundled: yes}, reason: r, needs: [base]}]\n");
    assert_works(plan_recipe("top", NULL));
    ck_assert_str_eq(graph(), "top:");
    request.system = "debian:trixie";
    assert_works(plan_recipe("top", NULL));
    ck_assert_str_eq(graph(), "base: top:base");
    request.bundle = "off";
    assert_works(plan_recipe("top", NULL));
    ck_assert_str_eq(graph(), "top:");
}

START_TEST(newer_modules_come_from_the_sources_suite_and_are_not_in_the_install_line)
{
    on_a_pc();
    put_recipe("top",
               WHEEL FETCHED "run-packages: [python3-old, python3-fine]\nnewer-packages: [python3-old]\n"
                             "upstream: {archive: 'http://mine.example/a.tar.gz', versions: [1.0.0]}\n");
    assert_works(plan_recipe("top", NULL));
    ck_assert_ptr_null(project->target->modules.path);
    request.system = "debian:bookworm";
    assert_works(plan_recipe("top", NULL));
    ck_assert_str_eq(joined(project->settings.run_packages), "python3-fine");
    ck_assert_str_eq(joined(project->target->modules.packages), "python3-old");
    assert_contains(project->target->modules.path, "/roots/trixie-");
    request.source = "upstream";
    assert_works(plan_recipe("top", NULL));
    assert_contains(project->target->modules.path, "/roots/trixie-");
}

START_TEST(a_system_is_one_file)
{
    on_a_pc();
    put("systems/mine.yaml",
        "inherits: debian\narchive: {url: 'http://mine.example/apt'}\nsuites: {first: {}}\n"
        "ports: {arm64: {link-flags: -lmine}}\n");
    put_recipe("top", WHEEL FETCHED);
    const Profile *pi = profile_from("pi4.yaml", PI4);
    request.system = "mine:first";
    assert_works(plan_recipe("top", pi));
    ck_assert_str_eq(project->target->sysroot.mirror, "http://mine.example/apt");
    assert_contains(settings_get(&project->settings.environment, "LDFLAGS"), "-lmine");
    request.system = "mine:frist";
    assert_works(plan_recipe("top", pi));
    assert_contains(joined(plan.remarks.obstacles), "did you mean 'first'");
    put("systems/mine.yaml", "inherits: debian\npackage-manager: atp\n");
    assert_fails(plan_recipe("top", pi), STATUS_USAGE, "mine.yaml:2: there is no package manager 'atp'");
    request.system = NULL;
    assert_works(plan_recipe("top", pi));
}

void add_graph_tests(Suite *suite)
{
    TCase *tests = new_case(suite, "graph");
    tcase_add_test(tests, a_library_that_several_units_need_is_built_once);
    tcase_add_test(tests, asked_headers_are_only_the_targets_and_other_packages_both_sides);
    tcase_add_test(tests, a_root_has_those_back_ends_that_its_suite_has);
    tcase_add_test(tests, a_cross_build_has_native_tools_and_each_unit_its_own_packages);
    tcase_add_test(tests, a_unit_sees_only_the_libraries_that_it_names);
    tcase_add_test(tests, what_is_needed_only_at_run_time_is_not_waited_for);
    tcase_add_test(tests, a_spec_has_what_changes_the_result_and_no_place);
    tcase_add_test(tests, a_directory_and_an_installed_tree_have_no_spec);
    tcase_add_test(tests, a_feature_goes_with_one_that_it_is_only_for);
    tcase_add_test(tests, the_swap_is_for_the_heaviest_job_of_any_unit);
    tcase_add_test(tests, a_peak_goes_by_the_word_size_of_the_compiler_and_not_of_the_target);
    tcase_add_test(tests, until_leaves_out_the_units_that_it_does_not_reach);
    tcase_add_test(tests, a_graph_that_cannot_be_built_is_refused_with_its_cause);
    tcase_add_test(tests, a_profile_keeps_its_system_unless_this_machine_is_the_board);
    tcase_add_test(tests, a_private_system_keeps_the_libraries_that_its_file_calls_new_enough);
    tcase_add_test(tests, a_rule_can_ask_whether_the_wheel_is_bundled);
    tcase_add_test(tests, newer_modules_come_from_the_sources_suite_and_are_not_in_the_install_line);
    tcase_add_test(tests, a_system_is_one_file);
}
