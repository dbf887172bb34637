/* A .tar.gz beside the wheel, or in its place. It is checked where the compiler is. */
#include "build/product/checks.h"

static Strings packed(const Build *build)
{
    return files_ending_in(build->arena, build->unit->paths.package, ".tar.gz");
}

static void packed_inputs(const Build *build, Settings *inputs)
{
    Strings files = packed(build);
    settings_set(build->arena, inputs, "the archives", strings_join(build->arena, &files, "\n"));
}

static bool pack(Build *build, const Deliverable *product, Error *error)
{
    const Layout *paths = &build->unit->paths;
    if (!build_steps(build, paths->source, &product->package, error))
        return false;
    if (packed(build).count < product->names.count)
        return fail(error, STATUS_FAILED, "the recipe's package steps left no .tar.gz for each archive in %s",
                    paths->package);
    return true;
}

static bool checked_inputs(const Build *build, const Deliverable *product, Settings *inputs, Error *error)
{
    Strings files = packed(build);
    input_published(build, inputs, "the published archives", &files);
    return input_steps(build, inputs, "the archives' checks", &product->verify, error);
}

static bool inspect(Build *build, Error *error)
{
    Strings files = packed(build);
    return find_run_packages(build, &files, false, error);
}

static bool check(Build *build, const Deliverable *product, Error *error)
{
    return build_steps(build, build->temporary, &product->verify, error);
}

static bool publish(Build *build, Error *error)
{
    Strings files = packed(build);
    return publish_files(build, &(Publication){.noun = "archive"}, &files, error);
}

static Strings published(const Build *build)
{
    Strings files = packed(build);
    return published_files(build, &files);
}

const Product ARCHIVE_PRODUCT = {
    .packed_inputs = packed_inputs,
    .pack = pack,
    .packed = packed,
    .checked_inputs = checked_inputs,
    .inspect = inspect,
    .check = check,
    .publish = publish,
    .published = published,
    .checks_need_compiler = true,
};
