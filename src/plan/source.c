/* Where the source comes from, and which version it is. */
#include "plan/parts.h"

#include "base/path.h"
#include "base/url.h"

#include <string.h>

static const char *suite_of(const Planner *planner)
{
    const Plan *plan = planner->plan;
    if (plan->is_cross)
        return plan->cross.suite ? plan->cross.suite : planner->request->system_suite;
    return plan->root_suite ? plan->root_suite : planner->host->software.codename;
}

static bool suits_the_system(const Planner *planner, const Release *release)
{
    return !release->needs_suite || text_equal(suite_of(planner), release->suite);
}

static const Release *find_release(const Planner *planner, const char *wanted)
{
    const Recipe *recipe = planner->plan->recipe;
    FOR_EACH (release, &recipe->releases)
        if (wanted ? text_equal(wanted, release->version) : suits_the_system(planner, release))
            return release;
    return !wanted || text_equal(wanted, "latest") ? recipe->releases.items : NULL;
}

static void take_release(const Planner *planner, const Release *release)
{
    Arena *arena = planner->arena;
    Plan *plan = planner->plan;
    const Release *newest = plan->recipe->releases.items;
    plan->source = (Source){.kind = SOURCE_DEBIAN, .release = release, .is_debians = true};
    plan->version = release->version;
    plan_choose(
        arena, plan, "source",
        arena_printf(arena, "%s %s, from Debian %s", release->package, release->version, release->suite),
        planner->request->version ? plan->recipe->builds_on.recipe ? "it goes with the base" : "--version"
        : release == newest
            ? "the recipe's default"
            : arena_printf(arena, "this system's own; for the newest, give --version %s", newest->version));
    plan->is_on_other_suite = !suits_the_system(planner, release);
}

void plan_refuse_other_suite(const Planner *planner)
{
    Arena *arena = planner->arena;
    Plan *plan = planner->plan;
    const Release *release = plan->source.release;
    PUSH(arena, &plan->obstacles,
         arena_printf(arena,
                      "Debian's %s %s builds only against the libraries of %s, and this system is %s; "
                      "add --system debian:%s%s",
                      release->package, release->version, release->suite,
                      suite_of(planner) ? suite_of(planner) : "another", release->suite,
                      plan->recipe->upstream.archive ? ", or --source upstream" : ""));
}

/* A git URL ends in .git, starts with git: or git+, or has #REFERENCE after it. */
static bool take_url(const Planner *planner, const char *url)
{
    Source *source = &planner->plan->source;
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

static void show_location(const Planner *planner, const char *reason)
{
    const Source *source = &planner->plan->source;
    const char *shown = url_public(planner->arena, source->location);
    if (source->reference)
        shown = arena_printf(planner->arena, "%s#%s", shown, source->reference);
    plan_choose(planner->arena, planner->plan, "source", shown, reason);
}

static bool refuse_version(const Planner *planner, const char *wanted)
{
    const Recipe *recipe = planner->plan->recipe;
    Strings known = {0};
    if (!text_equal(planner->request->source, "debian"))
        strings_extend(planner->arena, &known, recipe->upstream.versions);
    if (!text_equal(planner->request->source, "upstream"))
        FOR_EACH (release, &recipe->releases)
            strings_add_new(planner->arena, &known, release->version);
    if (!known.count)
        return fail(planner->error, STATUS_USAGE,
                    "the recipe %s has no such source of its own; give --source DIR", recipe->name);
    return fail(planner->error, STATUS_USAGE,
                "%s %s cannot be fetched; give --source DIR, or one of these versions: %s", recipe->name,
                wanted, strings_join(planner->arena, &known, ", "));
}

static bool take_upstream(const Planner *planner)
{
    Arena *arena = planner->arena;
    Plan *plan = planner->plan;
    const Upstream *upstream = &plan->recipe->upstream;
    const char *wanted = planner->request->version;
    if (!upstream->versions.count)
        return refuse_version(planner, wanted);
    const char *newest = upstream->versions.items[0],
               *oldest = upstream->versions.items[upstream->versions.count - 1];
    if (!wanted && plan->pin)
        wanted = plan->pin->version;
    if (!wanted && plan->recipe->releases.count)
        wanted = plan->recipe->releases.items[0].version;
    plan->version = !wanted || text_equal(wanted, "latest") ? newest : wanted;
    if (!text_equal(version_in_name(arena, plan->version), plan->version) ||
        version_compare(plan->version, oldest) < 0)
        return refuse_version(planner, wanted);
    if (version_compare(plan->version, newest) > 0)
        PUSH(arena, &plan->warnings,
             arena_printf(arena, "the recipe knows versions up to %s, and goes by that one's rules", newest));

    bool has_archive =
        !upstream->git || version_within(plan->version, (VersionRange){.from = upstream->archives_from});
    const char *url = has_archive ? upstream->archive : upstream->git;
    if (!plan_expand(planner, &url) || !take_url(planner, url_mirror(arena, url, url, plan->mirror)))
        return false;
    plan->source.mirrored = url;
    plan->source.mirror = plan->mirror;
    plan->mirror = NULL;
    show_location(planner, plan->pin                  ? "the version that is pinned for this system"
                           : planner->request->source ? "--source upstream"
                                                      : "Debian has no such version");
    return true;
}

/* The recipe's rules go by the version, so somebody's own source needs one too. */
static void guess_version(const Planner *planner)
{
    Plan *plan = planner->plan;
    const Request *request = planner->request;
    const Source *source = &plan->source;
    if (!plan->recipe->releases.count && !plan->recipe->upstream.versions.count)
        return;
    const char *name = source->kind == SOURCE_DIRECTORY ? request->source_version
                       : source->kind == SOURCE_GIT     ? source->reference
                                                        : path_base(source->location);
    const char *given = request->version ? version_in_name(planner->arena, request->version) : NULL;
    const char *found = name ? version_in_name(planner->arena, name) : NULL;
    const char *usual = plan->recipe->releases.count ? plan->recipe->releases.items[0].version
                                                     : plan->recipe->upstream.versions.items[0];
    plan->version = given ? given : found ? found : usual;
    plan_choose(planner->arena, plan, "version", plan->version,
                given   ? "--version"
                : found ? "by the source"
                        : "a guess; give --version if it is another");
}

static bool take_users_source(const Planner *planner)
{
    const Request *request = planner->request;
    if (*request->source == '/')
        planner->plan->source = (Source){
            .kind = request->source_is_file ? SOURCE_FILE : SOURCE_DIRECTORY,
            .location = request->source,
            .is_debians = request->source_is_debians,
        };
    else if (!take_url(planner, request->source))
        return false;
    show_location(planner, planner->plan->source.kind == SOURCE_DIRECTORY
                               ? "--source; the build works on a copy"
                               : "--source");
    guess_version(planner);
    return true;
}

static bool choose(const Planner *planner)
{
    const char *asked = planner->request->source, *wanted = planner->request->version;
    const Upstream *upstream = &planner->plan->recipe->upstream;
    FOR_EACH (pin, &planner->plan->recipe->pins)
        if (!wanted && (!asked || text_equal(asked, "upstream")) &&
            plan_holds(planner->plan, planner->host, &pin->switches.when))
            planner->plan->pin = pin;
    if (text_equal(asked, "upstream") || planner->plan->pin)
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

bool plan_source(const Planner *planner)
{
    Source *source = &planner->plan->source;
    if (!choose(planner))
        return false;
    source->sha256 = planner->request->sha256;
    return !source->sha256 || source->kind == SOURCE_FILE || source->kind == SOURCE_URL ||
           fail(planner->error, STATUS_USAGE,
                "--sha256 checks an archive, and this source is none; leave it out");
}

void plan_submodules(const Planner *planner)
{
    Plan *plan = planner->plan;
    Strings needed = {0}, *skipped = &plan->source.skipped_submodules;
    FOR_EACH (feature, &plan->recipe->features)
        if (strings_contain(&plan->features, feature->name))
            strings_extend(planner->arena, &needed, feature->submodules);
    strings_extend(planner->arena, skipped, plan->recipe->unused_submodules);
    FOR_EACH (feature, &plan->recipe->features)
        FOR_EACH (pattern, &feature->submodules)
            if (!strings_contain(&needed, *pattern))
                strings_add_new(planner->arena, skipped, *pattern);
}
