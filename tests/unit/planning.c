#include "planning.h"

#include "build/survey/gather.h"

static const char DEBIAN[] = "package-manager: apt\npython: /usr/bin/python3\narchive: {keyring: /keys}\n"
                             "suites: {bookworm: {}, trixie: {}}\n"
                             "packages: {root: [g++], sysroot: [g++]}\n"
                             "disk: {root: 1000M, sysroot: 200M, bare: 30M}\n"
                             "ports: {arm64: {isa: aarch64}, amd64: {isa: x86_64}, armhf: {isa: armv7},\n"
                             "        armel: {isa: [armv6, armv7], float-abi: soft}}\n";
static const char RASPIOS[] =
    "inherits: debian\n"
    "ports: {armv6hf: {isa: armv6, libraries-of: armhf, emulated-cpu: cortex-a9, cross-only: yes}}\n";

Request request;
Facts facts;
Plan plan;
const Unit *project;

void on_a_pc(void)
{
    request = (Request){
        .state_home = "/state", .cache_home = "/cache", .current_directory = "/here", .swap_kib = SWAP_AUTO};
    facts = (Facts){0};
    facts.host = (Host){
        .cpu = {.isa = "x86_64", .cores = 8},
        .usable_cores = 8,
        .cgroup = {.limit_kib = -1, .swap_limit_kib = -1},
        .memory = {.total_kib = MIB(16384), .room_kib = MIB(8192)},
        .software = {.os = "debian",
                     .codename = "trixie",
                     .has_clang_and_lld = true,
                     .python_path = "/usr/bin/python3"},
    };
    put("systems/debian.yaml", DEBIAN);
    put("systems/raspios.yaml", RASPIOS);
}

void on_a_pi_zero(void)
{
    on_a_pc();
    facts.host.compatible = STRINGS(arena, "pi,zero");
    facts.host.cpu = (Cpu){.isa = "armv6", .cores = 1};
    facts.host.usable_cores = 1;
    facts.host.memory = (Memory){.total_kib = MIB(430), .room_kib = MIB(400)};
}

Profile *profile_from(const char *name, const char *text)
{
    Profile *profile = arena_alloc(arena, sizeof *profile);
    assert_works(profile_load(arena, &(Catalog){"", ""}, put(name, text), profile, &error));
    return profile;
}

const char *put_recipe(const char *name, const char *text)
{
    put(arena_printf(arena, "recipes/%s/recipe.yaml", name), text);
    return name;
}

bool plan_recipe(const char *name, const Profile *profile)
{
    const Catalog catalog = {directory, ""};
    Recipe *recipe = arena_alloc(arena, sizeof *recipe);
    assert_works(recipe_load(arena, &catalog, name, recipe, &error));
    facts.recipe = recipe;
    facts.profile = profile;
    facts.recipes = facts.systems = (LoadedFiles){0};
    Strings with = STRINGS(arena, request.with);
    facts_load_files(arena, &catalog, &with, &facts);
    facts.own_system = facts_system(&facts, "debian", &error);
    bool is_made = plan_make(arena, &request, &facts, &plan, &error);
    facts_drop_cost_tables(&facts);
    project = plan.goals.count ? plan.goals.items[0] : NULL;
    return is_made;
}

const char *variable(const char *name)
{
    return settings_get(&project->settings.variables, name);
}
