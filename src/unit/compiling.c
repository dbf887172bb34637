#include "unit/build.h"

#include "base/file.h"
#include "base/path.h"
#include "governor/rescue.h"
#include "origin/origin.h"

#define OLDEST_CCACHE "4.4"

static Ccache enlist_ccache(const Build *build, const char *c_compiler, const char *cxx_compiler)
{
    Arena *arena = build->arena;
    const char *version =
        version_in(arena, build_capture(arena, build, NULL, STRINGS(arena, "ccache", "--version"), NULL));
    if (!version || version_compare(version, OLDEST_CCACHE) < 0) {
        tell_text(&build->listener, EVENT_NOTE,
                  "ccache is left out: before " OLDEST_CCACHE " it cannot say what was a hit");
        return (Ccache){0};
    }
    Ccache ccache = {.directory = build->unit->paths.ccache};
    if (c_compiler)
        PUSH(arena, &ccache.compilers, c_compiler);
    if (cxx_compiler)
        PUSH(arena, &ccache.compilers, cxx_compiler);
    return ccache;
}

/* Another source may have a header that hides one of this one's. */
static bool allow_loose_caching(Build *build, Ccache *ccache, Error *error)
{
    Arena *arena = build->arena;
    const char *identity = origin_of(build)->identify(build, error);
    if (!identity)
        return false;
    ccache->base_directory = build->unit->paths.work;
    ccache->source_file = path_join(arena, build->run_directory, "source");
    return file_write(ccache->source_file, identity, error);
}

bool compiling_prepare(Build *build, const char *c_compiler, const char *cxx_compiler, Compiling *compiling,
                       Error *error)
{
    if (build->unit->uses_ccache)
        compiling->ccache = enlist_ccache(build, c_compiler, cxx_compiler);
    bool may_change = build->unit->source.kind == SOURCE_DIRECTORY;
    if (compiling->ccache.compilers.count && !may_change &&
        !allow_loose_caching(build, &compiling->ccache, error))
        return false;
    if (build->unit->helpers && !enlist_helpers(build, c_compiler, cxx_compiler, compiling, error))
        return false;
    compiling->save_shims = shims_for_nested_builds(build, &compiling->helpers);
    return true;
}

Strings jobs_at_low_optimisation(const Build *build)
{
    Strings names = {0};
    FOR_EACH (job, &build->journal.jobs)
        if ((*job)->done.rescues & RESCUES_FOR_SLOWER_CODE)
            PUSH(build->arena, &names, (*job)->name);
    return names;
}
