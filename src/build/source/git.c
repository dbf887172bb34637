/* A git repository. A build that is stopped or killed keeps its commit, and any other follows the branch. */
#include "build/source/origin.h"

#include "base/url.h"
#include "fetch/git_tree.h"

#define ENDED_FACT "the build of that commit has ended"

static GitSource git_source(const Build *build)
{
    const Source *source = &build->unit->source;
    return (GitSource){source->location,           source->mirrored,         source->mirror,
                       source->skipped_submodules, build->unit->paths.cache, &build->listener};
}

static const char *commit_fact(const Build *build)
{
    const Source *source = &build->unit->source;
    return arena_printf(build->arena, "commit of %s#%s", url_public(build->arena, source->location),
                        source->reference ? source->reference : "");
}

static const char *identify(Build *build, Error *error)
{
    (void)error;
    GitSource source = git_source(build);
    const char *commit = workdir_fact(&build->workdir, commit_fact(build));
    if (!commit || !git_tree_is_cached(&source, commit))
        return "missing";
    return arena_printf(build->arena, "%s without %s", commit,
                        strings_join(build->arena, &source.skipped, " "));
}

static bool may_have_moved(const Build *build)
{
    return text_equal(workdir_fact(&build->workdir, ENDED_FACT), "yes");
}

/* A recipe's own source is a release's tag. */
static bool end(Build *build, Error *error)
{
    return !source_is_users(&build->unit->source) ||
           workdir_set_fact(&build->workdir, ENDED_FACT, "yes", error);
}

static bool fetch(Build *build, Error *error)
{
    GitSource source = git_source(build);
    const char *earlier = workdir_fact(&build->workdir, commit_fact(build)), *commit;
    const char *reference = earlier && !may_have_moved(build) ? earlier : build->unit->source.reference;
    if (!git_tree_fetch(build->arena, &source, reference, &commit, error))
        return false;
    return workdir_set_fact(&build->workdir, commit_fact(build), commit, error) &&
           workdir_set_fact(&build->workdir, ENDED_FACT, "no", error);
}

static bool export(Build *build, const char *directory, Error *error)
{
    GitSource source = git_source(build);
    return git_tree_export(&source, workdir_fact(&build->workdir, commit_fact(build)), directory, error);
}

static void describe(const Build *build, cJSON *source)
{
    json_add_text(source, "repository", url_public(build->arena, build->unit->source.location));
    json_add_text(source, "reference", build->unit->source.reference);
    json_add_text(source, "commit", workdir_fact(&build->workdir, commit_fact(build)));
}

const Origin ORIGIN_GIT = {
    .kind = "git",
    .identify = identify,
    .fetch = fetch,
    .unpack = export,
    .describe = describe,
    .may_have_moved = may_have_moved,
    .end = end,
};
