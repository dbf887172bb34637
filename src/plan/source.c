/* Where the source comes from, and which version it is. */
#include "plan/planner.h"

#include "base/path.h"
#include "base/url.h"
#include "machine/distro/source_package.h"
#include "plan/advice.h"

#include <string.h>

static bool suits_the_system(Planner *planner, const Release *release)
{
    return !release->needs_suite || text_equal(planner->unit->target->suite, release->suite);
}

static const Release *find_release(Planner *planner, const char *wanted)
{
    const Recipe *recipe = planner->unit->recipe;
    FOR_EACH (release, &recipe->releases)
        if (wanted ? text_equal(wanted, release->version)
                   : release->is_default && suits_the_system(planner, release))
            return release;
    return !wanted || text_equal(wanted, "latest") ? recipe->releases.items : NULL;
}

/* --mirror is of the target's archive first of all, and that may be another than the source's. */
const char *plan_mirror_of(const Target *target, const char *given, const System *system)
{
    bool is_copied = target->tools.system || target->sysroot.system;
    bool is_same = text_equal(target->system->archive.keyrings.items[0], system->archive.keyrings.items[0]);
    return given && (is_same || !is_copied) ? given : system->archive.url;
}

static void take_release(Planner *planner, const Release *release)
{
    Arena *arena = planner->arena;
    Unit *unit = planner->unit;
    const Release *newest = unit->recipe->releases.items;
    bool is_asked_for = unit->given.version;
    const System *system = facts_system(planner->facts, RECIPES_SYSTEM, planner->error);
    unit->source = (Source){
        .kind = SOURCE_PACKAGE,
        .version = release->version,
        .release = release,
        .system = system,
        .mirror = plan_mirror_of(unit->target, planner->request.mirror, system),
        .own_mirror = debian_pick_mirror(&system->archive, &planner->facts->mirrors),
        .is_debians = true,
        .is_on_other_suite = !suits_the_system(planner, release),
    };
    plan_choose(
        planner, "source",
        arena_printf(arena, "%s %s, from Debian %s", release->package, release->version, release->suite),
        planner->request.version ? is_asked_for ? "--version" : "it goes with the base"
        : release == newest
            ? "the recipe's default"
            : arena_printf(arena, "this system's own; for the newest, give --version %s", newest->version));
}

void plan_refuse_other_suite(Planner *planner)
{
    Arena *arena = planner->arena;
    Unit *unit = planner->unit;
    const Release *release = unit->source.release;
    const Target *target = unit->target;
    const Situation situation = situation_of(planner->plan, unit);
    /* Debian's port for a Pi Zero has soft float, so its wheel would not load on Raspberry Pi OS. */
    const char *system = system_suite(target->system, release->suite) ? target->system->name : "debian";
    PUSH(arena, &planner->remarks.obstacles,
         arena_printf(arena,
                      "Debian's %s %s builds only against the libraries of %s, and this system is %s; "
                      "add --system %s:%s%s%s",
                      release->package, release->version, release->suite,
                      target->suite ? target->suite : "another", system, release->suite,
                      target->profile ? " and put that on the board" : "",
                      unit->recipe->upstream.archive ? or_other_source(arena, &situation, "upstream") : ""));
}

/* A git URL ends in .git, starts with git: or git+, or has #REFERENCE after it. */
static bool take_url(Planner *planner, const char *url)
{
    Source *source = &planner->unit->source;
    const char *marked = text_after(url, "git+"), *hash = strchr(url, '#');
    url = marked ? marked : url;
    source->location = arena_copy(planner->arena, url, strcspn(url, "#"));
    source->reference = hash && hash[1] ? hash + 1 : NULL;
    bool is_git =
        marked || hash || text_starts(url, "git://") || text_ends(url, ".git") || text_ends(url, ".git/");
    source->kind = is_git ? SOURCE_GIT : SOURCE_URL;
    if (text_starts(url, "http://") || text_starts(url, "https://") ||
        (is_git && (text_starts(url, "git://") || text_starts(url, "file://"))))
        return true;
    return fail(planner->error, STATUS_USAGE,
                "cannot fetch %s; use http or https, or for git also git:// and file://",
                url_public(planner->arena, url));
}

static void show_location(Planner *planner, const char *reason)
{
    const Source *source = &planner->unit->source;
    const char *shown = url_public(planner->arena, source->location);
    if (source->reference)
        shown = arena_printf(planner->arena, "%s#%s", shown, source->reference);
    plan_choose(planner, "source", shown, reason);
}

/* Not by mistakes in its letters, since every version is one digit from another. */
static Strings versions_meant(Arena *arena, const char *wanted, const Strings *known)
{
    Strings numbers = text_split(arena, wanted + strcspn(wanted, "0123456789"), ".,-_+ "),
            latest = STRINGS(arena, "latest");
    if (numbers.count < 2)
        return text_near_misses(arena, wanted, &latest);
    const char *series = arena_printf(arena, "%s.%s.", numbers.items[0], numbers.items[1]);
    const char *tidied = strings_join(arena, &numbers, ".");
    if (strings_contain(known, tidied))
        return STRINGS(arena, tidied);
    /* 2.60 for 2.6.0 */
    const char *dotted = numbers.count == 2 && text_ends(series, "0.")
                             ? arena_printf(arena, "%.*s.0", (int)strlen(series) - 2, series)
                             : "";
    FOR_EACH (version, known)
        if (text_starts(*version, series) || text_equal(*version, dotted))
            return STRINGS(arena, *version);
    return (Strings){0};
}

static bool refuse_version(Planner *planner, const char *wanted)
{
    const Recipe *recipe = planner->unit->recipe;
    Strings known = {0};
    if (!text_equal(planner->request.source, "debian"))
        strings_extend(planner->arena, &known, recipe->upstream.versions);
    if (!text_equal(planner->request.source, "upstream"))
        FOR_EACH (release, &recipe->releases)
            strings_add_new(planner->arena, &known, release->version);
    if (!known.count)
        return fail(planner->error, STATUS_USAGE,
                    "the recipe %s has no such source of its own; give --source DIR", recipe->name);
    Strings meant = versions_meant(planner->arena, wanted ? wanted : "", &known);
    if (meant.count)
        return fail(planner->error, STATUS_USAGE, "%s has no version '%s'%s", recipe->name, wanted,
                    text_did_you_mean(planner->arena, &meant));
    return fail(planner->error, STATUS_USAGE,
                "%s %s cannot be fetched; give --source DIR, or one of these versions: %s", recipe->name,
                wanted, strings_join(planner->arena, &known, ", "));
}

/* A recipe may list versions of any form. One that it does not list has to have three numbers. */
static bool is_a_version(Arena *arena, const Upstream *upstream, const char *version)
{
    return strings_contain(&upstream->versions, version) ||
           text_equal(version_in_name(arena, version), version);
}

/* A mirror has to serve the same bytes, so the sum holds there too. */
static void pin_archive(Planner *planner)
{
    Source *source = &planner->unit->source;
    if (planner->request.sha256)
        return;
    source->sha256 = recipe_series(planner->unit->recipe, source->version)->sha256;
    if (source->sha256) {
        plan_choose(planner, "sha256", source->sha256, "the recipe's, for this release");
        return;
    }
    PUSH(planner->arena, &planner->remarks.warnings,
         arena_printf(planner->arena,
                      "no checksum is known for upstream's %s, so it is trusted on first use%s",
                      source->version,
                      source->kind == SOURCE_URL && !planner->unit->label ? "; --sha256 checks it" : ""));
}

static bool take_upstream(Planner *planner)
{
    Arena *arena = planner->arena;
    Unit *unit = planner->unit;
    const Upstream *upstream = &unit->recipe->upstream;
    const char *wanted = planner->request.version;
    if (!upstream->versions.count)
        return refuse_version(planner, wanted);
    const char *newest = upstream->versions.items[0],
               *oldest = upstream->versions.items[upstream->versions.count - 1];
    if (!wanted && planner->pin)
        wanted = planner->pin->version;
    if (!wanted && unit->recipe->releases.count)
        wanted = unit->recipe->releases.items[0].version;
    unit->source.version = !wanted || text_equal(wanted, "latest") ? newest : wanted;
    if (!is_a_version(arena, upstream, unit->source.version) ||
        version_compare(unit->source.version, oldest) < 0)
        return refuse_version(planner, unit->source.version);
    if (version_compare(unit->source.version, newest) > 0)
        PUSH(arena, &planner->remarks.warnings,
             arena_printf(arena, "the recipe knows versions up to %s, and goes by that one's rules", newest));
    /* It may have come out since the recipe was written. */
    Strings meant = versions_meant(arena, unit->source.version, &upstream->versions);
    if (planner->request.version && meant.count &&
        !strings_contain(&upstream->versions, unit->source.version) &&
        version_compare(unit->source.version, meant.items[0]) > 0)
        PUSH(arena, &planner->remarks.warnings,
             arena_printf(arena, "the recipe knows of no %s%s", unit->source.version,
                          text_did_you_mean(arena, &meant)));

    bool has_archive = !upstream->git ||
                       version_within(unit->source.version, (VersionRange){.from = upstream->archives_from});
    const char *url = has_archive ? upstream->archive : upstream->git;
    const char *mirror = planner->request.mirror;
    if (!plan_expand(planner, &url))
        return false;
    if (!take_url(planner, url_mirror(arena, url, url, mirror)))
        return false;
    unit->source.mirrored = url;
    unit->source.mirror = mirror;
    if (!planner->goal->asker)
        planner->mirror = NULL; /* it stands in for upstream's host, and is none of the system's */
    show_location(planner, planner->pin && !planner->request.version
                               ? "the version that is pinned for this system"
                           : planner->request.source ? "--source upstream"
                                                     : "Debian has no such version");
    pin_archive(planner);
    return true;
}

/* The recipe's rules go by the version, so somebody's own source needs one too. */
static void guess_version(Planner *planner)
{
    Unit *unit = planner->unit;
    const Request *request = &planner->request;
    const Source *source = &unit->source;
    if (!unit->recipe->releases.count && !unit->recipe->upstream.versions.count)
        return;
    const char *name = source->kind == SOURCE_DIRECTORY ? planner->goal->source->version_text
                       : source->kind == SOURCE_GIT     ? source->reference
                                                        : path_base(source->location);
    const char *given = request->version ? version_in_name(planner->arena, request->version) : NULL;
    const char *found = name ? version_in_name(planner->arena, name) : NULL;
    const char *usual = unit->recipe->releases.count ? unit->recipe->releases.items[0].version
                                                     : unit->recipe->upstream.versions.items[0];
    unit->source.version = given ? given : found ? found : usual;
    plan_choose(planner, "version", unit->source.version,
                given   ? "--version"
                : found ? "by the source"
                        : "a guess; give --version if it is another");
}

static bool take_users_source(Planner *planner)
{
    const Request *request = &planner->request;
    if (*request->source == '/')
        planner->unit->source = (Source){
            .kind = planner->goal->source->is_file ? SOURCE_FILE : SOURCE_DIRECTORY,
            .location = request->source,
            .is_debians = planner->goal->source->is_debians,
            .reach = planner->goal->source->reach,
            .git = planner->goal->source->git,
        };
    else if (!take_url(planner, request->source))
        return false;
    show_location(planner, planner->unit->source.kind == SOURCE_DIRECTORY
                               ? "--source; the build works on a copy"
                               : "--source");
    guess_version(planner);
    return true;
}

/* 2.9 is the proven release of that series, or else its newest. */
static void complete_version(Planner *planner)
{
    const Recipe *recipe = planner->unit->recipe;
    const char *given = planner->request.version;
    Strings known = {0};
    FOR_EACH (release, &recipe->releases)
        PUSH(planner->arena, &known, release->version);
    strings_extend(planner->arena, &known, recipe->upstream.versions);
    if (!given || !strchr(given, '.') || strings_contain(&known, given))
        return;
    FOR_EACH (version, &known)
        if (text_starts(*version, arena_printf(planner->arena, "%s.", given))) {
            planner->request.version = *version;
            return;
        }
}

static bool choose(Planner *planner)
{
    complete_version(planner);
    const char *asked = planner->request.source, *wanted = planner->request.version;
    const Upstream *upstream = &planner->unit->recipe->upstream;
    /* With --version, a pin still chooses the features, which are for this machine's own system. */
    bool can_be_pinned =
        (!asked || text_equal(asked, "upstream")) && !(wanted && planner->unit->target->tools.system);
    FOR_EACH (pin, &planner->unit->recipe->pins)
        if (can_be_pinned && plan_holds(planner, &pin->switches.when))
            planner->pin = pin;
    if (text_equal(asked, "upstream") || (planner->pin && !wanted))
        return take_upstream(planner);
    if (asked && !text_equal(asked, "debian"))
        return take_users_source(planner);
    if (!asked && text_equal(wanted, "latest") && upstream->versions.count)
        wanted = upstream->versions.items[0];
    const Release *release = find_release(planner, wanted);
    if (!release)
        return asked ? refuse_version(planner, wanted) : take_upstream(planner);
    take_release(planner, release);
    return true;
}

bool plan_source(Planner *planner)
{
    Source *source = &planner->unit->source;
    const Planner *asker = planner->goal->asker;
    if (asker && planner->unit->recipe->shares_source) {
        *source = asker->unit->source;
        source->skipped_submodules = (Strings){0};
        strings_extend(planner->arena, &source->skipped_submodules, asker->unit->source.skipped_submodules);
        return true;
    }
    if (!choose(planner))
        return false;
    if (planner->request.sha256)
        source->sha256 = planner->request.sha256;
    if (source->sha256 && source->kind != SOURCE_FILE && source->kind != SOURCE_URL)
        return fail(planner->error, STATUS_USAGE,
                    "--sha256 checks an archive, and this source is none; leave it out");
    return true;
}

static const char *other_way_to_build(const Strings *files)
{
    if (strings_contain(files, "setup.py") || strings_contain(files, "pyproject.toml"))
        return "it is a Python project: give `armbuild build wheel --source DIR`, or `armbuild run -- pip "
               "wheel .`";
    return "give --source the top of the project, or for another build system `armbuild run -- COMMAND`";
}

bool plan_check_project_file(Planner *planner)
{
    const Unit *unit = planner->unit;
    const char *name = build_system_project_files(planner->arena, unit->build_system);
    const char *inner = unit->recipe->cmake_directory;
    if (unit->prerequisites.asks_python && !unit->label &&
        strings_contain(&planner->goal->source->project_files, "Cargo.toml"))
        plan_choose(planner, "rust",
                    unit->target->tools.system
                        ? "that system's cargo, which is added when the project asks for it"
                        : "this machine's cargo",
                    "the project has a Cargo.toml");
    if (unit->source.kind != SOURCE_DIRECTORY ||
        build_system_sees_project(unit->build_system, &planner->goal->source->project_files))
        return true;
    return fail(planner->error, STATUS_USAGE, "there is no %s in %s; %s", name,
                path_join(planner->arena, unit->source.location, inner ? inner : ""),
                other_way_to_build(&planner->goal->source->project_files));
}

bool plan_submodules(Planner *planner)
{
    Unit *unit = planner->unit;
    Strings needed = {0}, *skipped = &unit->source.skipped_submodules;
    FOR_EACH (feature, &unit->recipe->features)
        if (strings_contain(&unit->features.enabled, feature->name))
            strings_extend(planner->arena, &needed, feature->submodules);
    strings_extend(planner->arena, skipped, unit->recipe->unused_submodules);
    FOR_EACH (feature, &unit->recipe->features)
        FOR_EACH (pattern, &feature->submodules)
            if (!strings_contain(&needed, *pattern))
                strings_add_new(planner->arena, skipped, *pattern);
    return true;
}
