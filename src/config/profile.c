#include "config/profile.h"

#include "base/path.h"
#include "config/load.h"

const Schema SCHEMA_ISA = {CHOICES("armv5", "armv6", "armv7", "aarch64", "x86", "x86_64")};

static const Schema GPU = {.type = TYPE_TEXT,
                           .name_pattern = "^[0-9]+\\.[0-9]$",
                           .name_advice = "a compute capability, such as 8.7"};
static const Schema FEATURES = {.type = TYPE_TABLE, .element = &SCHEMA_SWITCH};

/* What `probe --save` notes about the software on a board. */
static const Schema USERLAND = {FIELDS({"os", &SCHEMA_TEXT, false}, {"release", &SCHEMA_TEXT, false},
                                       {"glibc", &SCHEMA_TEXT, false}, {"python", &SCHEMA_TEXT, false},
                                       {"float-abi", &SCHEMA_TEXT, false}, {"cuda", &SCHEMA_TEXT, false},
                                       {"jetpack", &SCHEMA_TEXT, false})};

static const Schema PROFILE = {FIELDS(
    {"format", &SCHEMA_COUNT, false}, {"description", &SCHEMA_TEXT, false}, {"inherits", &SCHEMA_TEXT, false},
    {"compatible", &SCHEMA_WORDS, false}, {"isa", &SCHEMA_ISA, false}, {"cores", &SCHEMA_COUNT, false},
    {"memory", &SCHEMA_SIZE, false}, {"swap", &SCHEMA_SIZE, false}, {"page-size", &SCHEMA_SIZE, false},
    {"cpu-features", &SCHEMA_WORDS, false}, {"flags", &SCHEMA_WORDS, false}, {"system", &SCHEMA_TEXT, false},
    {"emulated-cpu", &SCHEMA_TEXT, false}, {"gpu", &GPU, false}, {"slowness", &SCHEMA_COUNT, false},
    {"userland", &USERLAND, false}, {"features", &FEATURES, false}, {"variables", &SCHEMA_VARIABLES, false})};

static bool load_with_ancestors(Arena *arena, const Catalog *catalog, const char *path, Strings *lineage,
                                Node *document, Error *error)
{
    PUSH(arena, lineage, path);
    if (!node_load(arena, path, document, error) ||
        !schema_check(arena, document, &PROFILE, PROFILE_FORMAT, error))
        return false;
    const Node *inherits = node_get(document, "inherits");
    if (!inherits)
        return true;
    const char *name = inherits->text, *parent_path;
    if (catalog_is_path(name))
        name = path_join(arena, path_parent(arena, path), name);
    if (!catalog_find(arena, catalog, ENTRY_PROFILE, name, path, &parent_path, error))
        return fail_in(error, "%s:%d", path, inherits->line);
    if (strings_contain(lineage, parent_path))
        return fail_at(error, inherits, "inheritance runs in a loop: %s -> %s",
                       strings_join(arena, lineage, " -> "), parent_path);
    if (lineage->count > PROFILE_MOST_ANCESTORS)
        return fail_at(error, inherits, "more than the limit of %d ancestors", PROFILE_MOST_ANCESTORS);
    Node parent;
    if (!load_with_ancestors(arena, catalog, parent_path, lineage, &parent, error))
        return false;
    node_inherit(arena, document, &parent);
    return true;
}

/* People paste several flags as one item. */
static Strings split_words(Arena *arena, const Node *document, const char *key)
{
    Strings items = node_strings(arena, document, key);
    return text_split(arena, strings_join(arena, &items, " "), " \t\n");
}

bool profile_load(Arena *arena, const Catalog *catalog, const char *name, Profile *profile, Error *error)
{
    const char *path;
    Strings lineage = {0};
    Node document;
    if (!catalog_find(arena, catalog, ENTRY_PROFILE, name, NULL, &path, error) ||
        !load_with_ancestors(arena, catalog, path, &lineage, &document, error))
        return false;
    if (!node_get(&document, "isa"))
        return fail_at(error, &document,
                       "the profile needs an 'isa', or a profile that it 'inherits' one from");
    *profile = (Profile){
        .name = catalog_name_of(arena, path),
        .description = node_text(&document, "description"),
        .isa = node_text(&document, "isa"),
        .system = node_text(&document, "system"),
        .emulated_cpu = node_text(&document, "emulated-cpu"),
        .gpu = node_text(&document, "gpu"),
        .float_abi = node_text(node_get(&document, "userland"), "float-abi"),
        .slowness = (int)node_number(&document, "slowness", 0),
        .cores = (int)node_number(&document, "cores", 0),
        .memory_kib = node_number(&document, "memory", 0),
        .swap_kib = node_number(&document, "swap", -1),
        .compatible = node_strings(arena, &document, "compatible"),
        .cpu_features = split_words(arena, &document, "cpu-features"),
        .flags = split_words(arena, &document, "flags"),
        .variables = node_settings(arena, &document, "variables"),
        .document = document,
    };
    const Node *compatible = node_get(&document, "compatible");
    profile->is_detectable =
        compatible && text_equal(catalog_name_of(arena, compatible->file), profile->name);
    FOR_EACH (feature, &node_children(&document, "features")->children)
        PUSH(arena, &profile->features, (FeatureSwitch){feature->key, feature->number != 0});
    return true;
}
