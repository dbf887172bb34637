#include "config/system.h"

#include "base/path.h"
#include "config/inherit.h"
#include "config/profile.h"

/* These end up among the arguments of other programs. */
#define NAME_PATTERN "^[a-z0-9][a-z0-9.+-]*$"
#define NAME_ADVICE "a name made of small letters, digits and . + -"

static const Schema NAME = {.type = TYPE_TEXT, .name_pattern = NAME_PATTERN, .name_advice = NAME_ADVICE};
static const Schema NAMES = {.type = TYPE_LIST, .element = &NAME};
static const Schema CHOICE = {
    .type = TYPE_TEXT, .name_pattern = "^[?a-z0-9][a-z0-9.+-]*$", .name_advice = NAME_ADVICE};
static const Schema CHOICES_OF_APT = {.type = TYPE_LIST, .element = &CHOICE};
static const Schema NAME_TABLE = {.type = TYPE_TABLE, .element = &NAME};
static const Schema PATH = {.type = TYPE_TEXT,
                            .name_pattern = "^/[^][:space:],]*$",
                            .name_advice = "an absolute path without spaces"};
static const Schema URL = {
    .type = TYPE_TEXT, .name_pattern = "^[a-z][a-z+]*:[^][[:space:]#]+$", .name_advice = "a URL"};
static const Schema FLAGS = {.type = TYPE_TEXT,
                             .name_pattern = "^-[A-Za-z0-9 ,=._+-]*$",
                             .name_advice = "a row of plain compiler flags"};
static const Schema ISAS = {.type = TYPE_LIST, .element = &SCHEMA_ISA};
static const Schema FLOAT_ABI = {CHOICES("hard", "soft")};

static const Schema ARCHIVE = {FIELDS({"url", &URL, false}, {"keyring", &SCHEMA_WORDS, false},
                                      {"components", &NAMES, false}, {"mirrors", &SCHEMA_WORDS, false},
                                      {"not-mirrors", &SCHEMA_WORDS, false})};
static const Schema SUITES = {.type = TYPE_TABLE,
                              .element = &NAME_TABLE,
                              .name_pattern = "^[a-z]+$",
                              .name_advice = "a suite's name, made of small letters"};
static const Schema PORT = {FIELDS({"isa", &ISAS, false}, {"float-abi", &FLOAT_ABI, false},
                                   {"libraries-of", &NAME, false}, {"emulated-cpu", &NAME, false},
                                   {"link-flags", &FLAGS, false}, {"cross-gcc", &NAME, false},
                                   {"cross-only", &SCHEMA_SWITCH, false}, {"not-in", &NAMES, false},
                                   {"shared-ptr-mutex", &SCHEMA_SWITCH, false})};
static const Schema PORTS = {
    .type = TYPE_TABLE, .element = &PORT, .name_pattern = NAME_PATTERN, .name_advice = NAME_ADVICE};
static const Schema NAME_LISTS = {.type = TYPE_TABLE, .element = &NAMES};
static const Schema VERSION_TABLES = {.type = TYPE_TABLE, .element = &SCHEMA_VARIABLES};
static const Schema PACKAGES = {FIELDS({"host", &NAMES, false}, {"base", &CHOICES_OF_APT, false},
                                       {"moved", &NAMES, false}, {"root", &NAMES, false},
                                       {"cross-root", &NAMES, false}, {"sysroot", &NAMES, false},
                                       {"libc", &NAMES, false}, {"drivers", &NAME_LISTS, false},
                                       {"not-in", &NAME_LISTS, false}, {"versions", &VERSION_TABLES, false})};
static const Schema DISK = {
    FIELDS({"root", &SCHEMA_SIZE, false}, {"sysroot", &SCHEMA_SIZE, false}, {"bare", &SCHEMA_SIZE, false})};

static const Schema SYSTEM = {FIELDS(
    {"format", &SCHEMA_COUNT, false}, {"description", &SCHEMA_TEXT, false}, {"inherits", &SCHEMA_TEXT, false},
    {"package-manager", &NAME, false}, {"python", &PATH, false}, {"host-only", &SCHEMA_SWITCH, false},
    {"archive", &ARCHIVE, false}, {"suites", &SUITES, false}, {"ports", &PORTS, false},
    {"packages", &PACKAGES, false}, {"disk", &DISK, false}, {"programs", &NAME_TABLE, false},
    {"names", &SCHEMA_VARIABLES, false}, {"headers-suffix", &SCHEMA_TEXT, false})};

static const char *text_or(const Node *mapping, const char *key, const char *otherwise)
{
    const char *text = node_text(mapping, key);
    return text ? text : otherwise;
}

static Port read_port(Arena *arena, const Node *node)
{
    return (Port){
        .name = node->key,
        .isas = node_strings(arena, node, "isa"),
        .float_abi = text_or(node, "float-abi", "hard"),
        .libraries_of = text_or(node, "libraries-of", node->key),
        .emulated_cpu = node_text(node, "emulated-cpu"),
        .link_flags = node_text(node, "link-flags"),
        .cross_gcc = node_text(node, "cross-gcc"),
        .not_in = node_strings(arena, node, "not-in"),
        .is_cross_only = node_number(node, "cross-only", 0) != 0,
        .has_mutex_abi = node_number(node, "shared-ptr-mutex", 0) != 0,
    };
}

static Strings read_keyrings(Arena *arena, const Node *archive)
{
    Strings paths = node_strings(arena, archive, "keyring");
    FOR_EACH (path, &paths)
        *path = path_join(arena, path_parent(arena, node_get(archive, "keyring")->file), *path);
    return paths;
}

static SystemArchive read_archive(Arena *arena, const Node *node)
{
    return (SystemArchive){
        .url = node_text(node, "url"),
        .keyrings = read_keyrings(arena, node),
        .components = node_strings(arena, node, "components"),
        .mirrors = node_strings(arena, node, "mirrors"),
        .not_mirrors = node_strings(arena, node, "not-mirrors"),
    };
}

static bool check_whole(const System *system, Error *error)
{
    const Setting required[] = {{"package-manager", system->package_manager},
                                {"python", system->python},
                                {"archive: keyring", system->archive.keyrings.count ? "" : NULL}};
    for (size_t i = 0; i < COUNT(required); i++)
        if (!required[i].value)
            return fail_at(error, &system->document,
                           "the system needs '%s', or a system that it 'inherits' that from",
                           required[i].name);
    return true;
}

static SystemSuite read_suite(Arena *arena, const Node *suites, const Node *node)
{
    SystemSuite suite = {.name = node->key, .number = node_text(node, "number")};
    Settings all = node_settings(arena, suites, node->key);
    FOR_EACH (each, &all)
        if (!text_equal(each->name, "number"))
            PUSH(arena, &suite.tools, *each);
    return suite;
}

/* A system with keys and suites of its own has another archive than its ancestors, and so none of their
 * suites. */
static void read_suites(Arena *arena, const Strings *lineage, System *system)
{
    const Node *suites = node_children(&system->document, "suites");
    const Node *keyring = node_get(node_get(&system->document, "archive"), "keyring");
    FOR_EACH (file, lineage) {
        FOR_EACH (node, &suites->children)
            if (text_equal(node->file, *file))
                PUSH(arena, &system->suites, read_suite(arena, suites, node));
        if (keyring && text_equal(keyring->file, *file) && system->suites.count)
            return;
    }
}

bool system_load(Arena *arena, const Catalog *catalog, const char *name, System *system, Error *error)
{
    static const Heritable kind = {ENTRY_SYSTEM, &SYSTEM, SYSTEM_FORMAT};
    Strings lineage;
    Node document;
    if (!load_with_ancestors(arena, catalog, &kind, name, &lineage, &document, error))
        return false;
    const Node *packages = node_get(&document, "packages"), *disk = node_get(&document, "disk");
    name = catalog_name_of(arena, lineage.items[0]);
    *system = (System){
        .name = name,
        .description = text_or(&document, "description", name),
        .family = catalog_name_of(arena, lineage.items[lineage.count - 1]),
        .package_manager = node_text(&document, "package-manager"),
        .python = node_text(&document, "python"),
        .is_host_only = node_number(&document, "host-only", 0) != 0,
        .archive = read_archive(arena, node_get(&document, "archive")),
        .host_packages = node_strings(arena, packages, "host"),
        .base_packages = node_strings(arena, packages, "base"),
        .moved_packages = node_strings(arena, packages, "moved"),
        .root_packages = node_strings(arena, packages, "root"),
        .cross_root_packages = node_strings(arena, packages, "cross-root"),
        .sysroot_packages = node_strings(arena, packages, "sysroot"),
        .libc_packages = node_strings(arena, packages, "libc"),
        .root_kib = node_number(disk, "root", 0),
        .sysroot_kib = node_number(disk, "sysroot", 0),
        .bare_kib = node_number(disk, "bare", 0),
        .programs = node_settings(arena, &document, "programs"),
        .names = node_settings(arena, &document, "names"),
        .headers_suffix = node_text(&document, "headers-suffix"),
        .document = document,
    };
    read_suites(arena, &lineage, system);
    FOR_EACH (node, &node_children(&document, "ports")->children)
        PUSH(arena, &system->ports, read_port(arena, node));
    return check_whole(system, error);
}

const SystemSuite *system_suite(const System *system, const char *name)
{
    FOR_EACH (suite, &system->suites)
        if (text_equal(suite->name, name))
            return suite;
    return NULL;
}

Strings system_spellings(Arena *arena, const System *system)
{
    Strings all = {0};
    FOR_EACH (suite, &system->suites) {
        if (suite->number)
            PUSH(arena, &all, arena_printf(arena, "%s:%s", system->name, suite->number));
        PUSH(arena, &all, arena_printf(arena, "%s:%s", system->name, suite->name));
    }
    return all;
}

const char *system_package_version(const System *system, const char *suite, const char *package)
{
    const Node *versions = node_get(node_get(&system->document, "packages"), "versions");
    return suite ? node_text(node_get(versions, suite), package) : NULL;
}

Strings system_driver_packages(Arena *arena, const System *system, const char *suite, const char *driver)
{
    const Node *packages = node_get(&system->document, "packages");
    Strings usual = node_strings(arena, node_get(packages, "drivers"), driver);
    Strings absent = suite ? node_strings(arena, node_get(packages, "not-in"), suite) : (Strings){0};
    return strings_without(arena, &usual, &absent);
}

const Port *system_port(const System *system, const char *isa, const char *float_abi)
{
    FOR_EACH (port, &system->ports)
        if (strings_contain(&port->isas, isa) && (!float_abi || text_equal(port->float_abi, float_abi)))
            return port;
    return NULL;
}
