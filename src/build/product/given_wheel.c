/* Somebody's finished wheel, which is only checked. */
#include "build/product/checks.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"

static bool checked_inputs(const Build *build, const Deliverable *product, Settings *inputs, Error *error)
{
    const char *wheel = build->unit->source.location;
    settings_set(build->arena, inputs, "the wheel",
                 arena_strdup(build->arena, digest_file_if_any(wheel).hex));
    return input_steps(build, inputs, "the recipe's checks", &product->verify, error);
}

static bool take(Build *build, const char *copy, Error *error)
{
    const Unit *unit = build->unit;
    if (!tree_empty(unit->paths.package, error))
        return false;
    if (!file_copy(unit->source.location, copy, error))
        return false;
    return build_python(build, unit->paths.native_python, "wheel_check", STRINGS(build->arena, copy), error);
}

static bool inspect(Build *build, Error *error)
{
    const Unit *unit = build->unit;
    const Strings *known = &unit->target->bare.packages;
    const char *copy = path_join(build->arena, unit->paths.package, path_base(unit->source.location));
    if (!take(build, copy, error))
        return false;
    strings_extend(build->arena, &build->run_packages, *known);
    /* Its maker may count on pip for what the system lacks. As a requirement, it brings all of its own. */
    build->dependencies = STRINGS(build->arena, copy);
    /* It may be for any processor. Against a sysroot, finding its packages reads the files anyway. */
    if ((known->count || !unit->target->sysroot.path) && !check_elf_files(build, copy, NULL, error))
        return false;
    if (known->count)
        return true;
    return WHEEL_PRODUCT.inspect(build, error);
}

/* What the checks print is the result, since the work directory is not kept. */
static bool check(Build *build, const Deliverable *product, Error *error)
{
    off_t log_start;
    size_t length = 0;
    if (!try_wheel(build, &product->verify, &log_start, error))
        return false;
    const char *log = file_read(build->arena, build->log_path, &length);
    if (log && log_start >= 0 && (size_t)log_start < length)
        tell_text(&build->listener, EVENT_NOTE, "%s", log + log_start);
    return true;
}

static Strings published(const Build *build)
{
    (void)build;
    return (Strings){0};
}

const Product GIVEN_WHEEL_PRODUCT = {
    .checked_inputs = checked_inputs, .inspect = inspect, .check = check, .published = published};
