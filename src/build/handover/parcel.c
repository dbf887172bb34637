#include "build/handover/parcel.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "base/url.h"
#include "build/records/digests.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { LONGEST_NAME = 60, VERSION_DIGITS = 12, OWNER_DIGITS = 8 };

#define USUAL_TOP "armbuild-installed"

static const char *version_of(Arena *arena, Strings digests)
{
    return arena_copy(arena, digest_strings(digests).hex, VERSION_DIGITS);
}

Parcel parcel_named(Arena *arena, const char *name, Strings identity, Strings digests)
{
    name += strspn(name, ".-");
    Parcel parcel = {.owner = arena_strdup(arena, digest_strings(identity).hex),
                     .top = USUAL_TOP,
                     .name = text_as_file_name(arena, *name ? name : "project", LONGEST_NAME),
                     .version = version_of(arena, digests)};
    parcel.second_name = arena_printf(arena, "%s-%.*s", parcel.name, OWNER_DIGITS, parcel.owner);
    return parcel;
}

/* A wheel's name says what it is, and so does a shipped recipe's. A folder's may be just "src". */
static Parcel named_for(const Handover *handover)
{
    Arena *arena = handover->build->arena;
    const Unit *unit = handover->build->unit;
    const char *name = unit->name, *recipe = handover->build->run->plan->request.recipe;
    Strings identity = STRINGS(arena, "tree", catalog_is_path(recipe) ? unit->recipe->document.file : name);
    if (handover->wheels.count) {
        name = path_base(handover->wheels.items[0]);
        name = arena_copy(arena, name, strcspn(name, "-"));
        identity = STRINGS(arena, "wheel", name);
    } else if (unit->source.location && !unit->source.version) {
        name = path_base(unit->source.location);
        identity = STRINGS(arena, "source", url_public(arena, unit->source.location));
    }
    return parcel_named(arena, name, identity, (Strings){0});
}

static Strings add_folder(const Build *build, const char *folder, Parcel *parcel)
{
    if (directory_exists(folder))
        PUSH(build->arena, &parcel->of_work, path_below(folder, build->unit->paths.work));
    return files_ending_in(build->arena, folder, "");
}

static bool is_named_by_a_check(const Handover *handover, const char *folder)
{
    FOR_EACH (unit, &handover->units)
        FOR_EACH (product, &(*unit)->products)
            FOR_EACH (step, &product->verify)
                FOR_EACH (word, step)
                    if (path_below(*word, folder))
                        return true;
    return false;
}

/* A wheel is sent unpacked, so only a check has a use for its file. */
static Strings add_results(const Handover *handover, const char *folder, Parcel *parcel)
{
    const Build *build = handover->build;
    if (is_named_by_a_check(handover, folder))
        return add_folder(build, folder, parcel);
    Strings files = files_ending_in(build->arena, folder, "");
    FOR_EACH (file, &files)
        if (!text_ends(*file, ".whl"))
            PUSH(build->arena, &parcel->of_work, path_below(*file, build->unit->paths.work));
    return files;
}

static void add_digests(Arena *arena, Strings files, Strings *digests, Buffer *contents)
{
    FOR_EACH (file, &files) {
        const char *digest = arena_strdup(arena, digest_file_if_any(*file).hex);
        PUSH(arena, digests, digest);
        if (text_ends(*file, ".tar.gz"))
            buffer_puts(arena, contents, arena_printf(arena, "file\n%s\n%s\n", digest, path_base(*file)));
    }
}

/* `description` is as digests_describe gives it. */
static void add_content(Arena *arena, const char *name, const char *description, Buffer *contents)
{
    char *content;
    mode_t mode = (mode_t)strtoul(description, &content, 8);
    const char *kind = S_ISLNK(mode) ? "link" : mode & S_IXUSR ? "program" : "file";
    if (S_ISLNK(mode) || S_ISREG(mode))
        buffer_puts(arena, contents, arena_printf(arena, "%s\n%s\n%s\n", kind, content + 1, name));
}

Parcel parcel_of(const Handover *handover)
{
    const Build *build = handover->build;
    Arena *arena = build->arena;
    Parcel parcel = named_for(handover);
    Strings digests = {0};
    Buffer contents = {0};
    parcel.is_venv = handover->wheels.count;
    parcel.dependencies = add_folder(build, work_path(build, DEPENDENCIES_DIRECTORY), &parcel);
    add_digests(arena, parcel.dependencies, &digests, &contents);
    FOR_EACH (unit, &handover->units) {
        add_digests(arena, add_results(handover, (*unit)->paths.package, &parcel), &digests, &contents);
        add_folder(build, (*unit)->paths.recipe, &parcel);
        add_folder(build, (*unit)->paths.shared, &parcel);
        strings_extend(arena, &digests, models_digests(arena, *unit));
        FOR_EACH (file, &(*unit)->paths.model_files)
            PUSH(arena, &parcel.of_work, path_below(file->name, build->unit->paths.work));
    }
    Settings installed;
    if (digests_read(arena, work_path(build, INSTALLED_NAME), &installed)) {
        strings_extend(arena, &digests, settings_words(arena, &installed, ""));
        FOR_EACH (file, &installed) {
            const char *name = path_below(file->name, build->unit->paths.out);
            if (!name)
                continue;
            PUSH(arena, &parcel.of_tree, name);
            add_content(arena, name, file->value, &contents);
        }
    }
    parcel.version = version_of(arena, digests);
    parcel.contents = buffer_text(&contents);
    return parcel;
}
