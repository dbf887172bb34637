#include "plan/unit.h"

#include "base/path.h"

bool source_is_users(const Source *source)
{
    return !source->release && !source->mirrored;
}

bool unit_is_from_sdist(const Unit *unit)
{
    return unit->package && unit->package->way != WAY_RECIPE;
}

const char *stage_name(StageId stage)
{
    static const char *const names[STAGE_COUNT] = {"system",  "fetch",   "prepare", "configure",
                                                   "compile", "package", "verify"};
    return names[stage];
}

Strings stage_names(Arena *arena)
{
    Strings names = STRINGS(arena, "preflight");
    for (StageId stage = 0; stage < STAGE_COUNT; stage++)
        PUSH(arena, &names, stage_name(stage));
    return names;
}

Strings unit_names(Arena *arena, const Units *units)
{
    Strings names = {0};
    FOR_EACH (unit, units)
        PUSH(arena, &names, (*unit)->name);
    return names;
}

Units unit_awaited(Arena *arena, const Unit *unit)
{
    Units awaited = {0};
    FOR_EACH (need, &unit->needs)
        if (need->kind != NEED_IMPORTS)
            PUSH(arena, &awaited, need->unit);
    return awaited;
}

static void add_libraries(Arena *arena, const Unit *unit, bool with_tools, Units *found)
{
    FOR_EACH (need, &unit->needs) {
        Strings names = unit_names(arena, found);
        bool is_wanted =
            need->kind == NEED_RUNS ? with_tools : need->kind == NEED_LINKS && need->unit != unit->base.unit;
        if (!is_wanted || strings_contain(&names, need->unit->name))
            continue;
        add_libraries(arena, need->unit, with_tools, found);
        PUSH(arena, found, need->unit);
    }
}

Units unit_libraries(Arena *arena, const Unit *unit)
{
    Units found = {0};
    add_libraries(arena, unit, true, &found);
    return found;
}

Units unit_linked_libraries(Arena *arena, const Unit *unit)
{
    Units found = {0};
    add_libraries(arena, unit, false, &found);
    return found;
}

bool unit_has_libraries(const Unit *unit)
{
    SCOPED_ARENA(scratch);
    return unit_libraries(&scratch, unit).count;
}

const Deliverable *unit_product(const Unit *unit, ProductKind kind)
{
    FOR_EACH (product, &unit->products)
        if (product->kind == kind)
            return product;
    return NULL;
}

Strings unit_elf_target(Arena *arena, const Unit *unit)
{
    const Target *target = unit->target;
    const char *top =
        target->sysroot.path || target->sysroot.system ? path_join(arena, unit->paths.cross, "sysroot") : "/";
    const char *page_bytes = arena_printf(arena, "%d", (int)target->page_kib * 1024);
    return STRINGS(arena, target->machine, target->float_abi, top, page_bytes);
}

const char *unit_system_python(Arena *arena, const Unit *unit)
{
    return arena_printf(arena, "%s%s", unit->paths.root, unit->target->system->python);
}
