#include "plan/spec.h"

#include "base/process.h"

bool unit_has_spec(const Unit *unit)
{
    FOR_EACH (product, &unit->products)
        if (!product->is_portable)
            return false;
    return unit->source.kind != SOURCE_DIRECTORY && unit->stages[STAGE_FETCH];
}

typedef struct {
    Arena *arena;
    const char *work;
    Settings parts;
} Spec;

/* The directory goes first, or a word would be quoted for what is in its path. */
static void add(Spec *spec, const char *name, Strings words)
{
    Strings placeless = {0};
    FOR_EACH (word, &words)
        PUSH(spec->arena, &placeless, text_replace(spec->arena, *word, spec->work, SPEC_WORKDIR));
    PUSH(spec->arena, &spec->parts, (Setting){name, shell_join(spec->arena, &placeless)});
}

static void add_text(Spec *spec, const char *name, const char *text)
{
    add(spec, name, STRINGS(spec->arena, text));
}

static void add_steps(Spec *spec, const char *name, const Steps *steps)
{
    FOR_EACH (step, steps)
        add(spec, name, *step);
}

static void add_root(Spec *spec, const char *name, const Root *root)
{
    Strings packages = {0};
    strings_extend(spec->arena, &packages, root->packages);
    strings_sort(&packages);
    add(spec, name, root->system ? packages : STRINGS(spec->arena, root->path));
}

static void add_target(Spec *spec, const Target *target)
{
    add(spec, "target",
        STRINGS(spec->arena, target->isa, target->float_abi, target->name, target->emulated_cpu));
    add_text(spec, "page", arena_printf(spec->arena, "%d", (int)target->page_kib));
    add_root(spec, "root", &target->tools);
    add_root(spec, "sysroot", &target->sysroot);
    add_root(spec, "modules", &target->modules);
}

Settings unit_spec(Arena *arena, const Unit *unit)
{
    const Additions *settings = &unit->settings;
    Spec spec = {.arena = arena, .work = arena_printf(arena, "%s/", unit->paths.work)};
    add(&spec, "recipe", STRINGS(arena, unit->recipe->name, unit->build_system->name));
    add_text(&spec, "version", unit->source.version ? unit->source.version : unit->given.version);
    add(&spec, "places", STRINGS(arena, unit->paths.project, unit->paths.build, unit->paths.libraries));
    add(&spec, SPEC_PYTHON, STRINGS(arena, unit->paths.python, unit->paths.base));
    add_target(&spec, unit->target);
    add_text(&spec, "preset", unit->features.preset ? unit->features.preset->name : NULL);
    add(&spec, "features", unit->features.enabled);
    add(&spec, "patches", settings->patches);
    add_steps(&spec, "prepare", &settings->prepare);
    add(&spec, "variables", settings_words(arena, &settings->variables, ""));
    add(&spec, "environment", settings_words(arena, &settings->environment, ""));
    FOR_EACH (group, &unit->features.headers) {
        add(&spec, "precompiled for", group->objects);
        add(&spec, "precompiled", group->includes);
    }
    add(&spec, "run-packages", settings->run_packages);
    FOR_EACH (product, &unit->products) {
        add(&spec, "product", product->names);
        add_steps(&spec, "package", &product->package);
        add_steps(&spec, "verify", &product->verify);
    }
    return spec.parts;
}
