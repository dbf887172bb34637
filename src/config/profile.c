#include "config/profile.h"

#include "config/inherit.h"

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
    {"generic", &SCHEMA_SWITCH, false}, {"emulated-cpu", &SCHEMA_TEXT, false}, {"gpu", &GPU, false},
    {"slowness", &SCHEMA_COUNT, false}, {"userland", &USERLAND, false}, {"features", &FEATURES, false},
    {"variables", &SCHEMA_VARIABLES, false})};

/* People paste several flags as one item. */
static Strings split_words(Arena *arena, const Node *document, const char *key)
{
    Strings items = node_strings(arena, document, key);
    return text_split(arena, strings_join(arena, &items, " "), " \t\n");
}

bool profile_load(Arena *arena, const Catalog *catalog, const char *name, Profile *profile, Error *error)
{
    static const Heritable kind = {ENTRY_PROFILE, &PROFILE, PROFILE_FORMAT};
    Strings lineage;
    Node document;
    if (!load_with_ancestors(arena, catalog, &kind, name, &lineage, &document, error))
        return false;
    if (!node_get(&document, "isa"))
        return fail_at(error, &document,
                       "the profile needs an 'isa', or a profile that it 'inherits' one from");
    *profile = (Profile){
        .name = catalog_name_of(arena, lineage.items[0]),
        .description = node_text(&document, "description"),
        .isa = node_text(&document, "isa"),
        .system = node_text(&document, "system"),
        .emulated_cpu = node_text(&document, "emulated-cpu"),
        .gpu = node_text(&document, "gpu"),
        .float_abi = node_text(node_get(&document, "userland"), "float-abi"),
        .has_musl = text_equal(node_text(node_get(&document, "userland"), "glibc"), NO_GLIBC),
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
    const Node *generic = node_children(&document, "generic");
    profile->system_is_a_guess =
        generic->number && text_equal(generic->file, node_children(&document, "system")->file);
    FOR_EACH (feature, &node_children(&document, "features")->children)
        PUSH(arena, &profile->features, (FeatureSwitch){feature->key, feature->number != 0});
    return true;
}
