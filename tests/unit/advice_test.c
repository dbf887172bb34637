/* The shipped rules' ways out, in every situation. */
#include "planning.h"

#include "base/path.h"
#include "diagnose/explain/wording.h"

#define RECIPE "format: 4\ndescription: d\nproduct: tree\npackage: []\n"
#define FETCHED "versions: {1.0.0: {debian: {package: x, suite: trixie}}}\n"

typedef enum { ON_HOST, IN_A_COPY, CROSS, CROSS_WITH_SYSROOT, PLACE_COUNT } Place;

static FailureRules shipped_rules(void)
{
    FailureRules rules;
    const char *programs = path_parent(arena, path_resolve(arena, "/proc/self/exe"));
    const char *data = path_join(arena, programs, "data");
    if (!directory_exists(data)) /* installed, as in a guest */
        data = path_join(arena, programs, "../share/armbuild");
    assert_works(failure_rules_load(arena, path_join(arena, data, "recipes/_shared/" FAILURE_RULES_NAME),
                                    &rules, &error));
    return rules;
}

static Situation planned(Place place, const char *unit)
{
    on_a_pc();
    put("systems/debian.yaml",
        text_replace(arena, file_read(arena, here("systems/debian.yaml"), NULL), "{}", "{gcc: 14.2.0}"));
    put_recipe("top", RECIPE FETCHED "needs: [below]\n");
    put_recipe("below", RECIPE FETCHED);
    request.system = place == IN_A_COPY ? "debian:trixie" : place == CROSS_WITH_SYSROOT ? "/board" : NULL;
    const Profile *pi = profile_from("pi.yaml", "isa: aarch64\nmemory: 1G\nsystem: raspios:trixie\n");
    assert_works(plan_recipe("top", place >= CROSS ? pi : NULL));
    Situation situation = situation_of(&plan, plan_find(&plan, unit));
    situation.needs_sudo = true;
    return situation;
}

static const char *said_of(const char *log, const Situation *situation)
{
    FailureRules rules = shipped_rules();
    SCOPED_STREAM *stream = fopen(put("log", log), "r");
    Findings findings = findings_in(arena, &rules, stream);
    ck_assert_uint_gt(findings.count, 0);
    return finding_ways_out(arena, findings.items, situation);
}

START_TEST(a_missing_package_is_got_where_the_build_looks)
{
    const char *header = "a.c:1:10: fatal error: 'ffi.h' file not found", *tool = "error: swig not found";
    const struct {
        Place place;
        const char *unit, *log, *words;
    } cases[] = {
        {ON_HOST, "top", header, "To do: Run `sudo apt-get install libffi-dev`."},
        {ON_HOST, "below", tool, "To do: Run `sudo apt-get install swig`."},
        {IN_A_COPY, "top", header, "To do: Add `--packages libffi-dev` to the command."},
        {CROSS, "top", header, "To do: Add `--packages libffi-dev` to the command."},
        {CROSS, "top", tool, "To do: Add `--packages swig` to the command."},
        {CROSS, "top", "a.c:1:10: fatal error: 'my/ffi.h' file not found",
         "PACKAGE` to the command. `apt-file"},
        {CROSS, "below", header, "Add libffi-dev to `build-packages` in a copy of the recipe below"},
        {CROSS_WITH_SYSROOT, "top", header,
         "On the board, run `sudo apt-get install libffi-dev`, and copy it to /board"},
        {CROSS_WITH_SYSROOT, "top", tool, "Add `--packages swig --install-deps`"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        Situation situation = planned(cases[i].place, cases[i].unit);
        assert_contains(said_of(cases[i].log, &situation), cases[i].words);
    }
}

START_TEST(another_release_is_named_only_if_there_is_one)
{
    Situation situation = planned(CROSS, "top");
    assert_contains(said_of("#error -- unsupported GNU version!", &situation), "`--system raspios:bookworm`");
    ck_assert_ptr_null(strstr(said_of("CMake 9.0 or higher is required", &situation), "--system"));
    situation.suite = "bookworm";
    assert_contains(said_of("CMake 9.0 or higher is required", &situation), "`--system raspios:trixie`");
    ck_assert_ptr_null(strstr(said_of("#error -- unsupported GNU version!", &situation), "--system"));
}

/* What would be refused, or would not reach what has failed. */
static Strings misfits(const Situation *situation)
{
    UnitPart part = situation->part;
    Strings words = STRINGS(arena, "armbuild run", "By hand");
    if (situation->is_cross || situation->has_own_tools)
        strings_extend(arena, &words,
                       STRINGS(arena, "Run `sudo", "pip install", "pipx", "rustup", "Install "));
    else
        strings_extend(arena, &words, STRINGS(arena, "--packages", "--system "));
    if (situation->is_cross)
        strings_extend(arena, &words, STRINGS(arena, "on a PC", "--board", "--profile"));
    if (part != PART_PROJECT)
        strings_extend(arena, &words, STRINGS(arena, "--version", "--source", "--set "));
    if (part == PART_COMMAND)
        strings_extend(arena, &words, STRINGS(arena, "--workdir", "add `--board"));
    if (part == PART_COMMAND || part == PART_NEEDED || !situation->recipe)
        strings_extend(arena, &words, STRINGS(arena, "--enable", "--disable"));
    if (part == PART_GIVEN_WHEEL || (part != PART_PROJECT && situation->recipe))
        PUSH(arena, &words, "--packages");
    return words;
}

static void check_advice(const FailureKind *kind, const Advice *advice, const Situation *situation)
{
    Finding finding = {.kind = kind, .advice = kind->advice};
    if (advice->ways_out.count)
        finding.advice.ways_out = advice->ways_out;
    const char *said = finding_ways_out(arena, &finding, situation), *ways = strstr(said, "\n  To do: ");
    ck_assert_msg(ways, "%s has no way out for part %d: %s", kind->name, situation->part, said);
    Strings words = misfits(situation);
    FOR_EACH (word, &words)
        if (strstr(ways, *word))
            ck_abort_msg("%s says '%s' to part %d: %s", kind->name, *word, situation->part, said);
}

static bool can_be(const Situation *situation, Place place)
{
    if (situation->part == PART_COMMAND && place != ON_HOST)
        return false;
    if (situation->part == PART_PROJECT || situation->part == PART_REQUIREMENT)
        return true;
    return (situation->recipe != NULL) == (situation->part == PART_NEEDED);
}

START_TEST(every_rule_has_a_way_out_that_fits_every_situation)
{
    FailureRules rules = shipped_rules();
    for (Place place = 0; place < PLACE_COUNT; place++) {
        const Situation usual = planned(place, "top");
        for (int i = 0; i < 2 * PART_COUNT; i++) {
            Situation situation = usual;
            situation.part = (UnitPart)(i / 2);
            situation.recipe = i % 2 ? usual.recipe : NULL;
            if (!can_be(&situation, place))
                continue;
            FOR_EACH (kind, &rules.kinds) {
                check_advice(kind, &kind->advice, &situation);
                FOR_EACH (special, &kind->cases)
                    check_advice(kind, &special->advice, &situation);
            }
        }
    }
}

START_TEST(rules_without_ways_out_give_their_words_by_hand)
{
    FailureRules rules;
    const char *path = put("rules", "format: 2\nkinds: {k: {means: m, by-hand: PACKAGE, signs: [boom],\n"
                                    "                       with-armbuild: 'armbuild run'}}");
    assert_works(failure_rules_load(arena, path, &rules, &error));
    SCOPED_STREAM *log = fopen(put("log", "boom\n"), "r");
    Situation situation = planned(ON_HOST, "top");
    ck_assert_str_eq(finding_ways_out(arena, findings_in(arena, &rules, log).items, &situation),
                     "  m\n  By hand: PACKAGE");
    path = put("rules", "kinds: {k: {means: m, by-hand: h, with-armbuild: a, ways-out: {pray: hard}}}");
    ck_assert(!failure_rules_load(arena, path, &rules, &error));
    assert_contains(error.message, "there is no way out 'pray'");
}

void add_advice_tests(Suite *suite)
{
    TCase *tests = new_case(suite, "advice");
    tcase_add_test(tests, a_missing_package_is_got_where_the_build_looks);
    tcase_add_test(tests, another_release_is_named_only_if_there_is_one);
    tcase_add_test(tests, every_rule_has_a_way_out_that_fits_every_situation);
    tcase_add_test(tests, rules_without_ways_out_give_their_words_by_hand);
}
