#include "support.h"

#include "config/recipe.h"
#include "config/render.h"

#include <stdlib.h>

#define BASICS "description: d\nproduct: tree\npackage: []\n"
#define FEATURE_F "features: {f: {description: d, default: no}}\n"

static Recipe recipe;

static bool load_as(int format, const char *text)
{
    Catalog catalog = {here("user"), here("shipped")};
    put("shipped/recipes/one/recipe.yaml", BASICS);
    put("user/recipes/two/recipe.yaml", BASICS);
    put("user/recipes/mine/recipe.yaml", arena_printf(arena, "format: %d\n" BASICS "%s\n", format, text));
    return recipe_load(arena, &catalog, "mine", &recipe, &error);
}

/* The text starts on line 5. */
static bool load(const char *text)
{
    return load_as(RECIPE_FORMAT, text);
}

static const char *put_part(const char *name, const char *text)
{
    return put(arena_printf(arena, "user/recipes/mine/%s", name), text);
}

static const char *shown(bool with_origins)
{
    char *bytes;
    size_t length;
    FILE *stream = open_memstream(&bytes, &length);
    node_print(stream, &recipe.document, with_origins);
    fclose(stream);
    const char *text = arena_strdup(arena, bytes);
    free(bytes);
    return text;
}

START_TEST(the_recipe_a_feature_and_a_rule_each_have_needs)
{
    assert_works(load("needs: one\n"
                      "features: {f: {description: d, default: no, needs: [two, one]}}\n"
                      "rules: [{when: {}, reason: r, needs: [two]}]"));
    ck_assert_str_eq(joined(recipe.always.libraries), "one");
    ck_assert_str_eq(joined(recipe.features.items[1].when_enabled.libraries), "two one");
    ck_assert_str_eq(joined(recipe.rules.items[0].additions.libraries), "two");
    ck_assert(!recipe.instead_of.count && !recipe.always.tools.count);
    ck_assert_str_eq(recipe.driver, "cmake");

    assert_works(load_as(4, "instead-of: {liba-dev: 1.0~rc1}\nhas-tools: yes\ndriver: pep517"));
    ck_assert_pstr_eq(settings_get(&recipe.instead_of, "liba-dev"), "1.0~rc1");
    ck_assert(recipe.rules.items[0].when.cross == 1);
    ck_assert_str_eq(joined(recipe.rules.items[0].additions.tools), "mine");
    ck_assert_str_eq(recipe.driver, "pep517");
}

START_TEST(mistakes_name_the_line_and_the_way_out)
{
    static const Setting cases[] = {
        {"needs: [onee]", "recipe.yaml:5: there is no recipe 'onee'; did you mean 'one'?"},
        {"rules:\n- when: {isa: x86}\n  reason: r\n  needs: one.yaml", "recipe.yaml:8: there is no recipe"},
        {"features: {f: {description: d, default: no, needs: [ghost]}}", "no recipe 'ghost'"},
        {"needs: [mine]", "cannot need itself"},
        {"libraries: {a: {when: {}}}", "recipe.yaml:5: format 5 has no 'libraries'"},
        {"features: {f: {description: d}}", "recipe.yaml:5: 'f' lacks the key 'default'"},
        {"features: {clang: {only: {isa: x86}}}", "off in a preset"},
        {"archives: {a: {package: []}}", "recipe.yaml:5: `archives` go with"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_fails(load(cases[i].name), STATUS_USAGE, cases[i].value);
}

START_TEST(a_features_rules_follow_the_recipes_and_name_the_feature)
{
    assert_works(load("features:\n"
                      "  f:\n"
                      "    description: d\n"
                      "    default: no\n"
                      "    otherwise: {when: {from: '2'}, variables: {A: off}}\n"
                      "    rules: [{when: {feature: clang, tree: debian}, reason: on, refuse: yes}]\n"
                      "rules: [{when: {}, reason: own}]"));
    ck_assert_uint_eq(recipe.rules.count, 3);
    const Rule *own = recipe.rules.items, *on = own + 1, *off = own + 2;
    ck_assert_str_eq(own->reason, "own");
    ck_assert_str_eq(joined(on->when.with), "clang f");
    ck_assert(on->refuses && !on->when.without.count && text_equal(on->when.tree, "debian"));
    ck_assert_str_eq(off->reason, "f is off");
    ck_assert_str_eq(joined(off->when.without), "f");
    ck_assert(!off->when.with.count && text_equal(off->when.versions.from, "2"));
    ck_assert_pstr_eq(settings_get(&off->additions.variables, "A"), "off");
}

START_TEST(clang_comes_first_whether_or_not_it_is_declared)
{
    static const struct {
        const char *text, *packages;
        bool by_default;
    } cases[] = {
        {"", "clang lld", true},
        {"features:", "clang lld", true},
        {"features:\n  clang:", "clang lld", true},
        {FEATURE_F "rules: [{when: {feature: clang}, reason: r}]", "clang lld", true},
        {"features: {f: {description: d, default: no}, clang: {default: no}}", "clang lld", false},
        {"features: {clang: {build-packages: libomp-dev}}", "clang lld libomp-dev", true},
        {"features: {clang: {description: d, default: yes, build-packages: [clang, lld]}}", "clang lld",
         true},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_works(load(cases[i].text));
        const Feature *first = recipe.features.items;
        ck_assert_uint_eq(recipe.features.count, strstr(cases[i].text, "{f:") ? 2 : 1);
        ck_assert_str_eq(first->name, "clang");
        ck_assert_str_eq(joined(first->when_enabled.build_packages), cases[i].packages);
        ck_assert(first->by_default == cases[i].by_default);
    }
}

START_TEST(a_condition_asks_only_for_what_is_known)
{
    /* Both in the planner's order; `known` is how many of the parts that place may ask for. */
    static const char *const parts[] = {
        "isa: x86",         "jetpack: '4'",  "float-abi: soft",  "cpu-lacks: sve",
        "sysroot-lacks: a", "cross: yes",    "wheel: no",        "from: '1'",
        "before: '1'",      "tree: debian",  "other-suite: no",  "compiler: gcc",
        "feature: clang",   "with: [clang]", "without: [clang]", "own-libraries: no",
    };
    static const struct {
        const char *before, *after;
        size_t known;
    } places[] = {
        {"pins: [{version: '1', when: {", "}}]", 7},
        {"presets: {p: {lacks: l, switches: [{disable: [clang], when: {", "}}]}}", 11},
        {"presets: {p: {lacks: l, switches: [{enable: [f], when: {", "}}]}}\n" FEATURE_F, 12},
        {"features: {f: {description: d, default: no, only: {", "}}}", 15},
        {"rules: [{reason: r, needs: one, when: {", "}}]", 15},
        {"features: {clang: {otherwise: {needs: one, when: {", "}}}}", 15},
        {"rules: [{reason: r, when: {", "}}]", 16},
        {"ready-wheels: [{name: n, when: {", "}}]", 16},
    };
    for (size_t place = 0; place < COUNT(places); place++)
        for (size_t part = 0; part < COUNT(parts); part++) {
            const char *text =
                arena_printf(arena, "%s%s%s", places[place].before, parts[part], places[place].after);
            const char *complaint = arena_printf(arena, "recipe.yaml:5: '%.*s' is not known yet",
                                                 (int)strcspn(parts[part], ":"), parts[part]);
            if (part < places[place].known)
                assert_works(load(text));
            else
                assert_fails(load(text), STATUS_USAGE, complaint);
        }
}

START_TEST(older_formats_keep_their_meaning)
{
    for (int format = 1; format <= 3; format++) {
        assert_works(load_as(format, FEATURE_F
                             "pins: [{version: '1', when: {from: '2'}}]\n"
                             "libraries: {b: {when: {own-libraries: no}}, a: {when: {}, has-tools: yes}}"));
        ck_assert(recipe.features.count == 1 && recipe.pins.count == 1 && recipe.rules.count == 2);
        ck_assert(text_ends(recipe.rules.items[1].additions.libraries.items[0], "/libraries/a.yaml"));
        ck_assert_str_eq(recipe.driver, "cmake");
        assert_fails(load_as(format, "features: {clang: {default: no}}"), STATUS_USAGE, "lacks the key");
    }
    assert_fails(load_as(5, "has-tools: yes"), STATUS_USAGE, "name the recipe itself in 'runs'");
    assert_fails(load_as(5, "features: {f: {description: d, default: no, unmeasured: yes}}"), STATUS_USAGE,
                 "format 5 has no 'unmeasured'");
}

START_TEST(included_files_add_to_lists_and_tables_in_order)
{
    const char *first = put_part("a.yaml", "patches: a\nvariables: {A: $x}\n" FEATURE_F);
    const char *second =
        put_part("more/b.yaml", "disk: 1M\npatches: [b]\nrules: [{when: {feature: f}, reason: r}]");
    assert_works(load("include: [a.yaml, more/b.yaml]\npatches: [own]\nvariables: {OWN: 1}"));
    ck_assert_str_eq(joined(recipe.always.patches), "own a b");
    ck_assert_str_eq(joined(settings_words(arena, &recipe.always.variables, "")), "OWN=1 A=$x");
    ck_assert(recipe.disk_kib == MIB(1) && recipe.rules.count == 1 && recipe.features.count == 2);
    ck_assert_str_eq(node_holding(&recipe.document, settings_get(&recipe.always.variables, "A"))->file,
                     first);

    SCOPED_JSON *origins = node_origins(&recipe.document);
    ck_assert_pstr_eq(json_text(origins, "variables.A"), arena_printf(arena, "%s:2", first));
    ck_assert_pstr_eq(json_text(origins, "patches.2"), arena_printf(arena, "%s:2", second));
    assert_contains(shown(true), arena_printf(arena, "- a  # %s:1\n", first));

    const char *whole = shown(false);
    Catalog catalog = {here("user"), here("shipped")};
    assert_works(recipe_load(arena, &catalog, put("whole.yaml", whole), &recipe, &error));
    ck_assert_str_eq(shown(false), whole);
}

START_TEST(a_required_key_may_be_in_any_file)
{
    Catalog catalog = {here("user"), here("shipped")};
    const char *path = put("r.yaml", "format: 4\ninclude: rest.yaml\n");
    put("rest.yaml", BASICS);
    assert_works(recipe_load(arena, &catalog, path, &recipe, &error));
    put("rest.yaml", "description: d\nproduct: tree\n");
    assert_fails(recipe_load(arena, &catalog, path, &recipe, &error), STATUS_USAGE,
                 "lacks the key 'package'");
}

START_TEST(mistakes_in_an_included_file_name_that_file)
{
    static const Setting cases[] = {
        {"\ndescription: again", "a.yaml:2: 'description' is given twice, first at "},
        {"package: [[b]]", "a.yaml:1: 'package' is given twice"},
        {"variables:\n  B: 1\n  A: 2", "a.yaml:3: 'A' is given twice"},
        {FEATURE_F, "a.yaml:1: 'f' is given twice"},
        {"include: b.yaml", "a.yaml:1: an included file cannot include others"},
        {"libraries: {a: {when: {}}}", "a.yaml:1: format 5 has no 'libraries'"},
        {"\n\nrulez: []", "a.yaml:3: unknown key 'rulez'"},
        {"- when: {}", "a.yaml:1: 'the file' takes 'key: value' lines"},
        {"rules: [{when: {feature: ghost}, reason: r}]", "a.yaml:1: the recipe has no feature 'ghost'"},
        {"needs: ghost", "a.yaml:1: there is no recipe 'ghost'"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        put_part("a.yaml", cases[i].name);
        assert_fails(load("include: a.yaml\nvariables: {A: 1}\n" FEATURE_F), STATUS_USAGE, cases[i].value);
    }
    put_part("a.yaml", "patches: a");
    assert_fails(load("include: [a.yaml, a.yaml]"), STATUS_USAGE, "included twice");
    assert_fails(load("include: recipe.yaml"), STATUS_USAGE, "cannot include others");
    assert_fails(load("include: ../two/recipe.yaml"), STATUS_USAGE, "plain relative path");
    assert_fails(load("include: absent.yaml"), STATUS_USAGE, "recipe.yaml:5: include: cannot read");
}

void add_recipe_tests(Suite *suite)
{
    TCase *tests = new_case(suite, "recipe");
    tcase_add_test(tests, the_recipe_a_feature_and_a_rule_each_have_needs);
    tcase_add_test(tests, mistakes_name_the_line_and_the_way_out);
    tcase_add_test(tests, a_features_rules_follow_the_recipes_and_name_the_feature);
    tcase_add_test(tests, clang_comes_first_whether_or_not_it_is_declared);
    tcase_add_test(tests, a_condition_asks_only_for_what_is_known);
    tcase_add_test(tests, older_formats_keep_their_meaning);
    tcase_add_test(tests, included_files_add_to_lists_and_tables_in_order);
    tcase_add_test(tests, a_required_key_may_be_in_any_file);
    tcase_add_test(tests, mistakes_in_an_included_file_name_that_file);
}
