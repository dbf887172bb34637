/* What to type once the results are in --out. */
#include "build/handover/handover.h"

#include "base/file.h"
#include "base/path.h"
#include "build/product/checks.h"
#include "build/product/product.h"
#include "machine/distro/names.h"

static bool is_for_elsewhere(const Build *build)
{
    return !build->unit->target->is_this_machine;
}

/* This machine's paths mean nothing on the board. */
const char *next_steps_place(const Build *build)
{
    const char *out = build->unit->paths.out;
    return is_for_elsewhere(build) ? path_base(out) : out;
}

const char *next_steps_to_install(const Build *build, const char *what, const Strings *packages,
                                  Strings commands)
{
    Arena *arena = build->arena;
    const Plan *plan = build->run->plan;
    const char *out = build->unit->paths.out, *nearby = path_below(out, plan->request.current_directory);
    Strings lines = STRINGS(
        arena, is_for_elsewhere(build)
                   ? arena_printf(arena, "to install %s, copy the folder %s to the board, and type there:",
                                  what, nearby && *nearby ? nearby : out)
                   : arena_printf(arena, "to install %s:", what));
    if (packages->count)
        PUSH(arena, &lines,
             arena_printf(arena, "sudo %s",
                          packages_install_line(arena, build->unit->target->system,
                                                &plan->facts->package_names, packages)));
    strings_extend(arena, &lines, commands);
    return strings_join(arena, &lines, "\n    ");
}

static const char *as_published(const Build *build, const char *packed)
{
    return path_join(build->arena, next_steps_place(build), path_base(packed));
}

static Strings pip_commands(const Handover *handover)
{
    const Build *build = handover->build;
    Arena *arena = build->arena;
    /* One that was compiled against a package goes where that is. */
    bool joins_its_base = build->unit->base.version;
    Strings pip = STRINGS(arena, joins_its_base ? "pip" : "venv/bin/pip", "install");
    if (plan_gathers_dependencies(build->run->plan) &&
        directory_exists(path_join(arena, build->unit->paths.out, DEPENDENCIES_DIRECTORY)))
        strings_extend(arena, &pip,
                       STRINGS(arena, dependencies_are_current(handover) ? "--no-index" : "--prefer-binary",
                               "--find-links", as_published(build, DEPENDENCIES_DIRECTORY)));
    FOR_EACH (wheel, &handover->wheels)
        PUSH(arena, &pip, as_published(build, *wheel));
    if (joins_its_base)
        return STRINGS(arena, shell_join(arena, &pip));
    return STRINGS(arena, "python3 -m venv --system-site-packages venv", shell_join(arena, &pip));
}

void next_steps_tell(const Handover *handover)
{
    const Build *build = handover->build;
    Arena *arena = build->arena;
    const Deliverable *archives = unit_product(build->unit, PRODUCT_ARCHIVE);
    Strings commands = handover->wheels.count ? pip_commands(handover) : (Strings){0}, packages = {0};
    Strings packed = archives ? product_of(archives)->packed(build) : (Strings){0};
    strings_merge(arena, &packages, handover->packages);
    FOR_EACH (archive, &packed) {
        strings_merge(arena, &packages, packages_in_manifest(arena, *archive));
        PUSH(arena, &commands,
             arena_printf(arena, "tar -xf %s", shell_quote(arena, as_published(build, *archive))));
    }
    if (commands.count)
        tell_next_step(&build->listener, next_steps_to_install(build, "it", &packages, commands));
}
