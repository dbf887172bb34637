/* A Python wheel. */
#include "build/product/checks.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "build/driver/driver.h"

static Strings packed(const Build *build)
{
    return files_ending_in(build->arena, build->unit->paths.package, ".whl");
}

/* By the list of bundle_libraries.py. An upgrade of one leaves all that was compiled as it is. */
static void input_bundled(const Build *build, Settings *inputs)
{
    Arena *arena = build->arena;
    Strings originals = file_read_lines(arena, path_join(arena, build->unit->paths.package, "bundled"));
    FOR_EACH (path, &originals)
        settings_set(arena, inputs, path_base(*path), arena_strdup(arena, digest_file_if_any(*path).hex));
}

static void packed_inputs(const Build *build, Settings *inputs)
{
    input_bundled(build, inputs);
    Strings files = packed(build);
    settings_set(build->arena, inputs, "the wheel",
                 files.count ? strings_join(build->arena, &files, "\n") : "missing");
}

static bool pack(Build *build, const Deliverable *product, Error *error)
{
    const Layout *paths = &build->unit->paths;
    if (!build_steps(build, paths->source, &product->package, error))
        return false;
    if (!packed(build).count)
        return fail(error, STATUS_FAILED, "the recipe's package steps left no wheel in %s", paths->package);
    return true;
}

static bool checked_inputs(const Build *build, const Deliverable *product, Settings *inputs, Error *error)
{
    Strings files = packed(build);
    input_published(build, inputs, "the results", &files);
    return input_steps(build, inputs, "the recipe's checks", &product->verify, error);
}

static bool inspect(Build *build, Error *error)
{
    const Driver *driver = driver_of(build->unit);
    Strings files = packed(build);
    if (driver->find_dependencies && !unit_is_from_sdist(build->unit) &&
        !driver->find_dependencies(build, error))
        return false;
    return find_run_packages(build, &files, true, error);
}

static bool check(Build *build, const Deliverable *product, Error *error)
{
    off_t log_start;
    return unit_is_from_sdist(build->unit) || try_wheel(build, &product->verify, &log_start, error);
}

static bool publish(Build *build, Error *error)
{
    const Unit *unit = build->unit;
    const Publication publication = {
        .noun = "wheel",
        .was_tried_afresh = unit->target->bare.system,
    };
    Strings files = packed(build);
    return publish_files(build, &publication, &files, error);
}

static Strings published(const Build *build)
{
    Strings files = packed(build);
    return published_files(build, &files);
}

const Product WHEEL_PRODUCT = {
    .packed_inputs = packed_inputs,
    .pack = pack,
    .packed = packed,
    .checked_inputs = checked_inputs,
    .inspect = inspect,
    .check = check,
    .publish = publish,
    .published = published,
};
