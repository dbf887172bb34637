/* What a recipe's file may hold, in any format. */
#include "config/recipe.h"

#include "config/profile.h"

#define NAME_PATTERN "^[a-z0-9][a-z0-9.+-]*$"
#define NAME_ADVICE "a name made of small letters, digits and . + -"
#define VERSION_PATTERN "^[0-9]+(\\.[0-9]+)*$"
#define VERSION_ADVICE "a version, made of numbers and dots"

static const Schema NAME = {.type = TYPE_TEXT, .name_pattern = NAME_PATTERN, .name_advice = NAME_ADVICE};
static const Schema INNER_PATH = {
    .type = TYPE_TEXT,
    .name_pattern = "^\\.?[A-Za-z0-9_][A-Za-z0-9_.+-]*(/[A-Za-z0-9_][A-Za-z0-9_.+-]*)*$",
    .name_advice = "a plain relative path",
};
static const Schema NAMES = {.type = TYPE_LIST, .element = &NAME};
static const Schema INNER_PATHS = {.type = TYPE_LIST, .element = &INNER_PATH};
static const Schema ISAS = {.type = TYPE_LIST, .element = &SCHEMA_ISA};
static const Schema STEPS = {.type = TYPE_LIST, .element = &SCHEMA_WORDS};
static const Schema PRODUCT = {CHOICES("wheel", "tree")};
static const Schema COMPILER = {CHOICES("gcc", "clang")};

static const Schema FLOAT_ABI = {CHOICES("hard", "soft")};
static const Schema TREE = {CHOICES("debian", "upstream")};
static const Schema VERSION = {
    .type = TYPE_TEXT, .name_pattern = VERSION_PATTERN, .name_advice = VERSION_ADVICE};
static const Schema VERSIONS = {.type = TYPE_LIST, .element = &VERSION};
static const Schema TOOL_VERSIONS = {.type = TYPE_TABLE, .element = &VERSION};
static const Schema MODULE = {
    .type = TYPE_TEXT,
    .name_pattern = "^[A-Za-z_][A-Za-z0-9_]*$",
    .name_advice = "the name of a top-level Python module",
};
static const Schema MODULES = {.type = TYPE_LIST, .element = &MODULE};
static const Schema PIP_REQUIREMENT = {
    .type = TYPE_TEXT,
    .name_pattern = "^[A-Za-z0-9][A-Za-z0-9._-]*([][<>=!~; ].*)?$",
    .name_advice = "a requirement as pip takes it, such as numpy>=2",
};
static const Schema PIP_REQUIREMENTS = {.type = TYPE_LIST, .element = &PIP_REQUIREMENT};
static const Schema COSTS = {FIELDS({"gcc", &INNER_PATH, false}, {"clang", &INNER_PATH, false})};

// clang-format off
#define REQUIREMENT_FIELDS {"at-least", &TOOL_VERSIONS, false}, {"below", &TOOL_VERSIONS, false}
#define ADDITION_FIELDS                                                                         \
    {"variables", &SCHEMA_VARIABLES, false}, {"environment", &SCHEMA_VARIABLES, false},         \
    {"build-packages", &NAMES, false}, {"run-packages", &NAMES, false},                         \
    {"python-modules", &MODULES, false}, {"patches", &INNER_PATHS, false}, {"prepare", &STEPS, false}, \
    {"needs", &NAMES, false}, {"newer-packages", &NAMES, false}, {"costs", &COSTS, false},            \
    {"sends-along", &NAMES, false}, {"runs", &NAMES, false}, {"requires", &PIP_REQUIREMENTS, false}, \
    REQUIREMENT_FIELDS
// clang-format on

static const Schema CONDITION = {
    FIELDS({"isa", &ISAS, false}, {"compiler", &COMPILER, false}, {"cpu-lacks", &NAME, false},
           {"float-abi", &FLOAT_ABI, false}, {"feature", &NAME, false}, {"with", &NAMES, false},
           {"without", &NAMES, false}, {"from", &VERSION, false}, {"before", &VERSION, false},
           {"tree", &TREE, false}, {"cross", &SCHEMA_SWITCH, false}, {"wheel", &SCHEMA_SWITCH, false},
           {"jetpack", &VERSIONS, false}, {"other-suite", &SCHEMA_SWITCH, false},
           {"own-libraries", &SCHEMA_SWITCH, false}, {"sysroot-lacks", &SCHEMA_TEXT, false},
           {"on-suite", &NAMES, false}, {"cpu-has", &NAME, false}, {"gpu", &SCHEMA_SWITCH, false},
           {"undecided", &NAMES, false}, {"base-with", &NAMES, false}, {"bundled", &SCHEMA_SWITCH, false},
           {"private-system", &SCHEMA_SWITCH, false}, {"only-models", &SCHEMA_SWITCH, false},
           {"helpers", &SCHEMA_SWITCH, false})};
static const Schema RESULT = {FIELDS({"wheel", &SCHEMA_SIZE, true}, {"import", &SCHEMA_SIZE, true})};
static const Schema RULE = {FIELDS({"when", &CONDITION, true}, {"reason", &SCHEMA_TEXT, true},
                                   {"refuse", &SCHEMA_SWITCH, false}, {"warn", &SCHEMA_SWITCH, false},
                                   {"guess", &SCHEMA_SWITCH, false}, {"skips-jobs", &SCHEMA_WORDS, false},
                                   {"cost-percent", &SCHEMA_COUNT, false}, {"result", &RESULT, false},
                                   {"checks", &STEPS, false}, {"advisory", &SCHEMA_TEXT, false},
                                   {"driver", &NAME, false}, {"package", &STEPS, false}, ADDITION_FIELDS)};
static const Schema RULES = {.type = TYPE_LIST, .element = &RULE};
static const Schema OTHERWISE = {
    FIELDS({"when", &CONDITION, false}, {"reason", &SCHEMA_TEXT, false}, ADDITION_FIELDS)};
static const Schema FEATURE = {FIELDS(
    {"description", &SCHEMA_TEXT, false}, {"default", &SCHEMA_SWITCH, false}, {"only", &CONDITION, false},
    {"switches", &SCHEMA_WORDS, false}, {"submodules", &SCHEMA_WORDS, false},
    {"unmeasured", &SCHEMA_SWITCH, false}, {"rules", &RULES, false}, {"otherwise", &OTHERWISE, false},
    {"per-release", &SCHEMA_SWITCH, false}, ADDITION_FIELDS)};
static const Schema PRESET_SWITCH = {
    FIELDS({"when", &CONDITION, true}, {"enable", &NAMES, false}, {"disable", &NAMES, false})};
static const Schema PRESET_SWITCHES = {.type = TYPE_LIST, .element = &PRESET_SWITCH};
static const Schema PRESET = {FIELDS({"lacks", &SCHEMA_TEXT, true}, {"switches", &PRESET_SWITCHES, false})};
static const Schema PRESETS = {.type = TYPE_TABLE, .element = &PRESET};
static const Schema PIN = {FIELDS({"when", &CONDITION, true}, {"version", &VERSION, true},
                                  {"enable", &NAMES, false}, {"disable", &NAMES, false})};
static const Schema PINS = {.type = TYPE_LIST, .element = &PIN};
static const Schema PACKAGE_VERSIONS = {
    .type = TYPE_TABLE, .element = &SCHEMA_TEXT, .name_pattern = NAME_PATTERN, .name_advice = NAME_ADVICE};
static const Schema LIBRARY = {FIELDS({"when", &CONDITION, true}, {"instead-of", &PACKAGE_VERSIONS, false},
                                      {"has-tools", &SCHEMA_SWITCH, false})};
static const Schema LIBRARIES = {
    .type = TYPE_TABLE, .element = &LIBRARY, .name_pattern = NAME_PATTERN, .name_advice = NAME_ADVICE};
static const Schema READY_WHEEL = {FIELDS(
    {"when", &CONDITION, true}, {"name", &SCHEMA_TEXT, true}, {"supplier", &NAME, false},
    {"flaw", &SCHEMA_TEXT, false}, {"has", &NAMES, false}, {"has-not", &NAMES, false}, REQUIREMENT_FIELDS)};
static const Schema READY_WHEELS = {.type = TYPE_LIST, .element = &READY_WHEEL};
static const Schema UPSTREAM = {FIELDS({"archive", &SCHEMA_TEXT, true}, {"git", &SCHEMA_TEXT, false},
                                       {"archives-from", &VERSION, false}, {"versions", &VERSIONS, false})};
static const Schema HEADER = {FIELDS({"name", &NAME, true}, {"objects", &SCHEMA_WORDS, false},
                                     {"extends", &NAME, false}, {"include", &INNER_PATHS, false})};
static const Schema DEBIAN = {FIELDS({"package", &NAME, true}, {"suite", &NAME, true},
                                     {"component", &NAME, false}, {"needs-suite", &SCHEMA_SWITCH, false},
                                     {"skip", &SCHEMA_WORDS, false})};
static const Schema RELEASE = {FIELDS({"debian", &DEBIAN, true}, {"default", &SCHEMA_SWITCH, false})};

static const Schema SHA256 = {
    .type = TYPE_TEXT,
    .name_pattern = "^[0-9a-f]{64}$",
    .name_advice = "a SHA-256, made of 64 digits and small letters",
};
static const Schema SERIES_PATCH = {FIELDS({"patch", &INNER_PATH, true}, {"feature", &NAME, false},
                                           {"when", &CONDITION, false}, {"optional", &SCHEMA_SWITCH, false},
                                           {"mends", &SCHEMA_WORDS, false})};
static const Schema SERIES = {.type = TYPE_LIST, .element = &SERIES_PATCH};
static const Schema RELEASE_FOLDER = {FIELDS({"sha256", &SHA256, false}, {"series", &SERIES, false})};
static const Schema RELEASE_FOLDERS = {.type = TYPE_TABLE,
                                       .element = &RELEASE_FOLDER,
                                       .name_pattern = VERSION_PATTERN,
                                       .name_advice = VERSION_ADVICE};

static const Schema ARCHIVE = {FIELDS({"package", &STEPS, true}, {"verify", &STEPS, false})};
static const Schema ARCHIVES = {.type = TYPE_TABLE, .element = &ARCHIVE};
static const Schema MODELS = {
    FIELDS({"endings", &SCHEMA_WORDS, false}, {"read", &INNER_PATH, true}, {"verify", &STEPS, false})};
static const Schema SIGNS = {.type = TYPE_TABLE, .element = &INNER_PATH};
static const Schema BUILDS_ON = {FIELDS({"recipe", &NAME, true}, {"module", &MODULE, true},
                                        {"versions", &TOOL_VERSIONS, false}, {"signs", &SIGNS, false})};
static const Schema FEATURES = {.type = TYPE_TABLE, .element = &FEATURE};
static const Schema RELEASES = {.type = TYPE_TABLE, .element = &RELEASE};
static const Schema HEADERS = {.type = TYPE_LIST, .element = &HEADER};

const Schema SCHEMA_RECIPE = {FIELDS(
    {"format", &SCHEMA_COUNT, false}, {"description", &SCHEMA_TEXT, true}, {"product", &PRODUCT, true},
    {"versions", &RELEASES, false}, {"cmake-directory", &INNER_PATH, false},
    {"build-directory", &INNER_PATH, false}, {"ignore", &INNER_PATHS, false}, {"disk", &SCHEMA_SIZE, false},
    {"upstream", &UPSTREAM, false}, {"version-file", &INNER_PATH, false},
    {"unused-submodules", &SCHEMA_WORDS, false}, {"ready-wheels", &READY_WHEELS, false},
    {"features", &FEATURES, false}, {"presets", &PRESETS, false}, {"pins", &PINS, false},
    {"libraries", &LIBRARIES, false}, {"rules", &RULES, false}, {"headers", &HEADERS, false},
    {"package", &STEPS, true}, {"verify", &STEPS, false}, {"archives", &ARCHIVES, false},
    {"builds-on", &BUILDS_ON, false}, {"distribution", &SCHEMA_TEXT, false}, {"tune", &INNER_PATH, false},
    {"include", &INNER_PATHS, false}, {"driver", &NAME, false}, {"instead-of", &PACKAGE_VERSIONS, false},
    {"has-tools", &SCHEMA_SWITCH, false}, {"shares-source", &SCHEMA_SWITCH, false},
    {"releases", &RELEASE_FOLDERS, false}, {"models", &MODELS, false}, {"stands-for", &NAMES, false},
    ADDITION_FIELDS)};
