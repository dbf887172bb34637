#include "build/store/key.h"

#include "base/path.h"
#include "base/tree.h"
#include "build/source/origin.h"
#include "build/store/outside.h"
#include "build/store/store.h"
#include "plan/spec.h"

static void add_digest(Arena *arena, Strings *parts, Digest digest)
{
    PUSH(arena, parts, arena_strdup(arena, digest.hex));
}

static bool add_folder(Arena *arena, Strings *parts, const char *path)
{
    Digest digest;
    if (!tree_fingerprint(path, COMPILED_PYTHON, &digest, &(Error){0}))
        return false;
    add_digest(arena, parts, digest);
    return true;
}

bool key_of(Build *build, Strings others, Digest *key)
{
    SCOPED_ARENA(scratch);
    const Unit *unit = build->unit;
    const Installation *own = build->run->installation;
    const char *source = origin_of(build)->identify(build, &(Error){0});
    Strings parts = STRINGS(&scratch, arena_printf(&scratch, "%d %s", STORE_FORMAT, own->version),
                            build->run->python_package.hex, source);
    Settings spec = unit_spec(&scratch, unit);
    FOR_EACH (part, &spec)
        if (!text_equal(part->name, SPEC_PYTHON) &&
            outside_is_named(text_replace(&scratch, part->value, unit->paths.python, "")))
            return false;
    strings_extend(&scratch, &parts, settings_words(&scratch, &spec, ""));
    strings_extend(&scratch, &parts, others);
    PUSH(&scratch, &parts, text_replace(&scratch, build->toolchain, unit->paths.work, SPEC_WORKDIR));
    const Root roots[] = {unit->target->tools, unit->target->sysroot, unit->target->modules};
    for (size_t i = 0; i < COUNT(roots); i++)
        if (roots[i].system)
            add_digest(&scratch, &parts,
                       digest_file_if_any(path_join(&scratch, roots[i].path, "var/lib/dpkg/status")));
    /* A project may ask the processor that it is compiled on, and the store may have come from another. */
    if (!unit->target->emulator)
        strings_extend(&scratch, &parts, build->run->plan->facts->host.cpu.features);
    strings_extend(&scratch, &parts, models_digests(&scratch, unit));
    if (!source || !add_folder(&scratch, &parts, own->shared_scripts) ||
        !add_folder(&scratch, &parts, unit->paths.recipe))
        return false;
    *key = digest_strings(parts);
    return true;
}
