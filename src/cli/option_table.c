#include "cli/option_table.h"

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/units.h"
#include "cli/given_file.h"
#include "fetch/unpack.h"
#include "machine/distro/names.h"
#include "plan/unit.h"

#include <ctype.h>
#include <string.h>

enum { MOST_JOBS = 512 };
#define LEAST_MEMORY_KIB (16 * MIB_IN_KIB)

static bool read_path(const Parser *parser, const char **value)
{
    *value = path_resolve(parser->arena, *value);
    return true;
}

static bool read_directory(const Parser *parser, const char **value)
{
    if (!directory_exists(*value))
        return fail(parser->error, STATUS_USAGE, "'%s' is not a directory", *value);
    return read_path(parser, value);
}

/* Not resolved: a venv's python is a link, and following it leaves the venv. */
static bool read_program(const Parser *parser, const char **value)
{
    const char *found = program_find(parser->arena, *value);
    if (!found)
        return fail(parser->error, STATUS_USAGE, "there is no program '%s'", *value);
    *value = path_join(parser->arena, path_resolve(parser->arena, path_parent(parser->arena, found)),
                       path_base(found));
    return true;
}

static bool read_source(const Parser *parser, const char **value)
{
    if (text_equal(*value, "debian") || text_equal(*value, "upstream") ||
        (strstr(*value, "://") && **value != '/'))
        return true;
    if (!file_exists(*value))
        return fail(parser->error, STATUS_USAGE,
                    "there is no '%s'; give a directory, an archive, a URL, 'debian' or 'upstream'", *value);
    if (!given_file_or_directory_check(*value, parser->error))
        return false;
    if (!given_zip_is_whole(*value))
        return fail(parser->error, STATUS_USAGE, "'%s' is cut short or damaged; get it again", *value);
    if (!directory_exists(*value) && !is_archive(*value))
        return fail(
            parser->error, STATUS_USAGE,
            "'%s' is no archive, or is damaged; give one project's directory, its tar or zip archive, "
            "or a URL",
            *value);
    return read_path(parser, value);
}

/* Also as sha256sum, Docker and PowerShell print it. */
static bool read_sha256(const Parser *parser, const char **value)
{
    char *digits = arena_strdup(parser->arena, strncasecmp(*value, "sha256:", 7) == 0 ? *value + 7 : *value);
    digits = text_trim(digits);
    digits[strcspn(digits, " \t")] = '\0';
    for (char *c = digits; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    if (strlen(digits) != 64 || digits[strspn(digits, "0123456789abcdef")])
        return fail(parser->error, STATUS_USAGE, "'%s' is not 64 hexadecimal digits", *value);
    *value = digits;
    return true;
}

static bool read_system(const Parser *parser, const char **value)
{
    bool is_named = text_equal(*value, "host") || (strchr(*value, ':') && !strchr(*value, '/'));
    return is_named || (!strchr(*value, '/') && !directory_exists(*value)) || read_directory(parser, value);
}

static bool read_toolchain(const Parser *parser, const char **value)
{
    if (text_ends(*value, ".cmake") && file_exists(*value))
        return given_file_check(*value, parser->error) && read_path(parser, value);
    if (!read_program(parser, value) || text_starts(path_base(*value), "environment-setup"))
        return fail(parser->error, STATUS_USAGE,
                    "'%s' is neither a compiler, such as an SDK's ...-g++, nor a CMake toolchain file",
                    *value);
    return !strchr(*value, ' ') ||
           fail(parser->error, STATUS_USAGE, "CMake would split '%s' at its space; make a link to the SDK",
                *value);
}

static bool read_checkpoint(const Parser *parser, const char **value)
{
    if (directory_exists(*value))
        return fail(parser->error, STATUS_USAGE, "'%s' is a directory; name a file", *value);
    return (!file_exists(*value) || given_file_check(*value, parser->error)) && read_path(parser, value);
}

static bool read_board(const Parser *parser, const char **value)
{
    static const Schema board = {
        .type = TYPE_TEXT,
        .name_pattern =
            "^([A-Za-z0-9_][A-Za-z0-9_.-]*@)?"
            "([A-Za-z0-9_][A-Za-z0-9_.-]*|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]+(%[a-z0-9]+)?)$"};
    return schema_accepts_name(&board, *value) ||
           fail(parser->error, STATUS_USAGE,
                "'%s' is not HOST or USER@HOST; for another port, give the board an entry in ~/.ssh/config",
                *value);
}

static bool read_file(const Parser *parser, const char **value)
{
    return given_file_check(*value, parser->error) && read_path(parser, value);
}

/* Not resolved: a link goes under its own name. */
static bool read_sent(const Parser *parser, const char **value)
{
    if (!given_file_or_directory_check(*value, parser->error))
        return false;
    PUSH(parser->arena, &parser->options->request.sent,
         path_join(parser->arena, path_resolve(parser->arena, "."), *value));
    return true;
}

static bool read_model(const Parser *parser, const char **value)
{
    if (!given_file_check(*value, parser->error))
        return false;
    /* A link keeps its name and its folder, which tell what it is and where its other files are. */
    *value = path_join(parser->arena, path_resolve(parser->arena, path_parent(parser->arena, *value)),
                       path_base(*value));
    if (!given_zip_is_whole(*value))
        return fail(parser->error, STATUS_USAGE,
                    "%s is cut short or damaged; copy it again, or save it again", *value);
    strings_add_new(parser->arena, &parser->options->request.models, *value);
    return true;
}

static bool read_time_limit(const Parser *parser, const char **value)
{
    return duration_parse(*value, &parser->options->time_limit_ms, parser->error);
}

static bool read_helpers(const Parser *parser, const char **value)
{
    static const Schema host = {
        .type = TYPE_TEXT,
        .name_pattern =
            "^([A-Za-z0-9_][A-Za-z0-9_.-]*@|@)?[A-Za-z0-9][A-Za-z0-9_.-]*(:[0-9]+)?(/[1-9][0-9]?)?$"};
    Strings hosts = text_split(parser->arena, *value, ", ");
    FOR_EACH (each, &hosts)
        if (!schema_accepts_name(&host, *each) || text_starts(*each, "localhost/") ||
            text_equal(*each, "localhost"))
            return fail(parser->error, STATUS_USAGE,
                        "'%s' is not another machine, such as pc, pc:3632/8, or me@pc for SSH", *each);
    return true;
}

static bool read_manylinux(const Parser *parser, const char **value)
{
    static const Schema policy = {.type = TYPE_TEXT, .name_pattern = "^manylinux(_2_[0-9]+|2014)$"};
    return schema_accepts_name(&policy, *value) ||
           fail(parser->error, STATUS_USAGE, "'%s' is not a policy such as manylinux_2_39", *value);
}

static bool read_bundle(const Parser *parser, const char **value)
{
    return text_equal(*value, "auto") || text_equal(*value, "on") || text_equal(*value, "off") ||
           fail(parser->error, STATUS_USAGE, "'%s' is not auto, on or off", *value);
}

static bool read_mirror(const Parser *parser, const char **value)
{
    if (!isalpha((unsigned char)**value) || !strchr(*value, ':') || strpbrk(*value, " \t\n[]#"))
        return fail(parser->error, STATUS_USAGE, "'%s' is not a URL", *value);
    return true;
}

static bool read_stage(const Parser *parser, const char **value)
{
    Strings stages = stage_names(parser->arena);
    return strings_contain(&stages, *value) || fail(parser->error, STATUS_USAGE, "there is no stage '%s'%s",
                                                    *value, text_suggest(parser->arena, *value, &stages));
}

static bool read_jobs(const Parser *parser, const char **value)
{
    return count_parse(*value, 1, MOST_JOBS, &parser->options->request.jobs, parser->error);
}

static bool read_memory(const Parser *parser, const char **value)
{
    int64_t *kib = &parser->options->request.memory_kib;
    return size_parse(*value, kib, parser->error) &&
           (*kib >= LEAST_MEMORY_KIB ||
            fail(parser->error, STATUS_USAGE, "'%s' is below the least, 16M", *value));
}

static bool read_swap(const Parser *parser, const char **value)
{
    int64_t *kib = &parser->options->request.swap_kib;
    *kib = text_equal(*value, "auto") ? SWAP_AUTO : 0;
    return text_equal(*value, "auto") || text_equal(*value, "off") || size_parse(*value, kib, parser->error);
}

static bool switch_features(const Parser *parser, const char *list, bool enabled)
{
    Strings names = text_split(parser->arena, list, ",");
    FOR_EACH (name, &names)
        PUSH(parser->arena, &parser->options->request.features, (FeatureSwitch){*name, enabled});
    return true;
}

static bool read_enable(const Parser *parser, const char **value)
{
    return switch_features(parser, *value, true);
}

static bool read_disable(const Parser *parser, const char **value)
{
    return switch_features(parser, *value, false);
}

static bool read_variable(const Parser *parser, const char **value)
{
    const char *equals = strchr(*value, '=');
    const char *name = equals ? arena_copy(parser->arena, *value, (size_t)(equals - *value)) : "";
    if (!equals || !schema_accepts_name(&SCHEMA_VARIABLES, name))
        return fail(parser->error, STATUS_USAGE, "'%s' is not NAME=VALUE", *value);
    PUSH(parser->arena, &parser->options->request.variables, (Setting){name, equals + 1});
    return true;
}

static bool read_packages(const Parser *parser, const char **value)
{
    Strings names = text_split(parser->arena, *value, ", \t\r\n");
    FOR_EACH (name, &names)
        if (!package_name_is_plain(*name) || text_ends(*name, "-"))
            return fail(parser->error, STATUS_USAGE,
                        "'%s' is not a package's plain name, such as libjpeg-dev", *name);
    strings_merge(parser->arena, &parser->options->request.packages, names);
    return true;
}

static bool read_requirements_file(const Parser *parser, const char **value)
{
    if (!strstr(*value, "://") && !given_file_check(*value, parser->error))
        return false;
    PUSH(parser->arena, &parser->options->request.application.files, *value);
    return true;
}

/* It is built like any other, since a board cannot follow this machine's folder. */
static bool read_editable(const Parser *parser, const char **value)
{
    const char *word =
        strstr(*value, "://") || strchr("./", **value) ? *value : path_join(parser->arena, ".", *value);
    PUSH(parser->arena, &parser->options->request.application.requirements, word);
    return true;
}

static bool read_for_pip(const Parser *parser, const char **value)
{
    PUSH(parser->arena, &parser->options->request.application.pip_options,
         *value ? arena_printf(parser->arena, "%s=%s", parser->name, *value) : parser->name);
    return true;
}

static bool read_constraints(const Parser *parser, const char **value)
{
    return (strstr(*value, "://") || given_file_check(*value, parser->error)) && read_for_pip(parser, value);
}

static bool read_venv(const Parser *parser, const char **value)
{
    char *path = arena_strdup(parser->arena, *value);
    for (size_t length = strlen(path); length && path[length - 1] == '/';)
        path[--length] = '\0';
    const char *name = path_base(path);
    *value = path;
    return (*name && *name != '-' && name[strspn(name, ".")]) ||
           fail(parser->error, STATUS_USAGE, "it has to end in the venv's own name, as in apps/camera");
}

const Option OPTIONS[] = {
    {"--profile", "NAME|FILE", "the board it is for (default: this machine)", AT(request.profile), NULL},
    {"--board", "[USER@]HOST",
     "build for this board, and install there over SSH\n"
     "The result is checked there, under ~/armbuild-installed. An install with files that are gone or "
     "changed is mended.",
     AT(request.board), read_board},
    {"--requirement", "FILE", "a requirements.txt or a pyproject.toml", 0, read_requirements_file},
    {"--constraint", "FILE", "limits on versions, as for pip", 0, read_constraints},
    {"--editable", "DIR|URL", "a project, which is built like any other", 0, read_editable},
    {"--index-url", "URL",
     "the package index, as for pip\n"
     "pip.conf and the PIP_ variables apply too.",
     0, read_for_pip},
    {"--extra-index-url", "URL", "a further package index", 0, read_for_pip},
    {"--find-links", "DIR|URL", "a folder or a page with packages", 0, read_for_pip},
    {"--no-index", NULL, "only --find-links, and armbuild's recipes", 0, read_for_pip},
    {"--no-binary", "NAMES|:all:", "take no ready wheel of these", 0, read_for_pip},
    {"--only-binary", "NAMES|:all:", "take nothing but a ready wheel of these", 0, read_for_pip},
    {"--upgrade", NULL, "the newest versions, not those of last time", AT(request.application.upgrades),
     NULL},
    {"--venv", "DIR",
     "where the venv is, on the board or here\n"
     "On a board, the default is under ~/armbuild-installed.",
     AT(request.application.venv), read_venv},
    {"--version", "X.Y.Z|latest",
     "the version to build; alone, armbuild's own\n"
     "2.9 means the last 2.9.",
     AT(request.version), NULL},
    {"--source", "WHERE",
     "the project's folder, archive or URL\n"
     "Or GIT_URL#REFERENCE; or debian or upstream, for the recipe's own.",
     AT(request.source), read_source},
    {"--sha256", "DIGEST", "what that archive's checksum has to be", AT(request.sha256), read_sha256},
    {"--mirror", "URL", "a mirror of Debian, or of upstream's host", AT(request.mirror), read_mirror},
    {"--system", "SYSTEM",
     "such as debian:13, raspios:12 or ubuntu:24.04\n"
     "A release may also go by its name, as in debian:trixie. Or host, or a sysroot's folder.",
     AT(request.system), read_system},
    {"--toolchain", "FILE", "a cross compiler, or a CMake toolchain file", AT(request.toolchain),
     read_toolchain},
    {"--python", "PROGRAM", "the interpreter that the wheel is for", AT(request.python), read_program},
    {"--packages", "A,B", "further system packages that the build needs", 0, read_packages},
    {"--product", "wheel|libtorch",
     "what to make; both, with a comma between\n"
     "The default is the wheel.",
     AT(request.products), NULL},
    {"--with", "RECIPES", "also these, such as torchvision,numpy,scipy", AT(request.with), NULL},
    {"--workdir", "DIR", "where the build keeps its state", AT(request.workdir), read_path},
    {"--out", "DIR", "the results (default: ./armbuild-out)", AT(request.out), read_path},
    {"--prefix", "DIR",
     "where an installed tree will live on the board\n"
     "Nothing is written there: it is staged under --out.",
     AT(request.prefix), NULL},
    {"--memory", "SIZE", "RAM for the whole build (default: what is free)", 0, read_memory},
    {"--jobs", "N", "the most jobs at once (default: the cores)", 0, read_jobs},
    {"--swap", "auto|off|SIZE", "swap to add for the build", 0, read_swap},
    {"--preset", "NAME",
     "a set of the recipe's features\n"
     "PyTorch's are minimal, inference, default and full.",
     AT(request.preset), NULL},
    {"--model", "FILE",
     "check this model, and keep only its operators\n"
     "TorchScript, .pt2, .onnx, a state dict or a pickled module. It may be given more than once. If all"
     " are TorchScript, the preset is inference, unless another is given. An .onnx file chooses the recipe"
     " onnxruntime.",
     0, read_model},
    {"--enable", "FEATURE", "turn on a feature of the recipe", 0, read_enable},
    {"--disable", "FEATURE", "turn off a feature of the recipe", 0, read_disable},
    {"--set", "NAME=VALUE", "a CMake variable, or a project's config setting", 0, read_variable},
    {"--until", "STAGE",
     "stop after that stage\n"
     "They are preflight, system, fetch, prepare, configure, compile, package and verify.",
     AT(request.until), read_stage},
    {"--target", "NAME",
     "compile only that CMake target\n"
     "Or several, with commas between.",
     AT(request.target), NULL},
    {"--helpers", "HOSTS",
     "compile on these machines too, through distcc\n"
     "Each is HOST[:PORT][/JOBS], or [USER]@HOST for SSH.",
     AT(request.helpers), read_helpers},
    {"--bundle", "auto|on|off",
     "put the wheel's shared libraries into it\n"
     "With auto, only a wheel for another system gets them.",
     AT(request.bundle), read_bundle},
    {"--manylinux", "POLICY",
     "have auditwheel bundle and tag the wheel\n"
     "A policy is such as manylinux_2_39.",
     AT(request.manylinux), read_manylinux},
    {"--install-deps", NULL, "install the packages that are missing", AT(install_deps), NULL},
    {"--time-limit", "5h30m", "be gone by then, with status 75", 0, read_time_limit},
    {"--checkpoint", "FILE",
     "restore the build from it, and save it there\n"
     "It is read if it exists, and written on stopping.",
     AT(request.checkpoint), read_checkpoint},
    {"--detach", NULL, "go on in the background, and outlive the terminal", AT(detach), NULL},
    {"--check", "[SCRIPT.py]",
     "run your script with the result\n"
     "It runs on the board or emulated, and its output, time and peak memory are reported. What it "
     "imports, and the files that its own strings name, go along; hidden files and keys do not. Alone, "
     "for plan: exit with the status that build would.",
     AT(request.check), read_file},
    {"--send", "PATH",
     "a further file or folder that the script needs\n"
     "Give it once for each. A hidden file or a key goes only if it is named here.",
     0, read_sent},
    {"--follow", NULL, "keep printing the log until the build ends", AT(follow), NULL},
    {"--trace", "FILE", "with the report, write a trace for Perfetto", AT(trace), NULL},
    {"--root", "DIR", "probe the proc/, sys/ and etc/ under DIR", AT(root), read_directory},
    {"--save", "FILE",
     "the file to write\n"
     "probe writes a profile, report a page, and tune the settings.",
     AT(save), NULL},
    {"--origins", NULL, "show where each value came from", AT(origins), NULL},
    {"--keep-work", NULL, "clean only the changes to the system", AT(keep_work), NULL},
    {"--verbose", NULL,
     "every stage, and every choice with its reason\n"
     "With help, every option.",
     AT(verbose), NULL},
    {"--json", NULL, "JSON on stdout; words for people go to stderr", AT(json), NULL},
    {"--help", NULL, "the options and examples of a command", AT(help), NULL},
};

const size_t OPTION_COUNT = COUNT(OPTIONS);

const char *option_short_name(const Option *option)
{
    static const Setting shorts[] = {{"-h", "--help"},     {"-r", "--requirement"}, {"-c", "--constraint"},
                                     {"-e", "--editable"}, {"-i", "--index-url"},   {"-f", "--find-links"},
                                     {"-U", "--upgrade"},  {"-v", "--verbose"}};
    for (size_t i = 0; i < COUNT(shorts); i++)
        if (text_equal(shorts[i].value, option->name))
            return shorts[i].name;
    return NULL;
}

const Option *option_named(const char *name)
{
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++)
        if (text_equal(option->name, name) || text_equal(option_short_name(option), name))
            return option;
    return NULL;
}

Strings option_names(Arena *arena)
{
    Strings names = {0};
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++)
        PUSH(arena, &names, option->name);
    return names;
}

Repeat option_repeat(const Option *option)
{
    if (option->read == read_for_pip) /* pip knows which of its own add up */
        return REPEAT_ADDS;
    static const struct {
        const char *name;
        Repeat repeat;
    } unusual[] = {
        /* Their readers collect the values. */
        {"--packages", REPEAT_ADDS},
        {"--enable", REPEAT_ADDS},
        {"--disable", REPEAT_ADDS},
        {"--set", REPEAT_ADDS},
        {"--send", REPEAT_ADDS},
        {"--requirement", REPEAT_ADDS},
        {"--constraint", REPEAT_ADDS},
        {"--editable", REPEAT_ADDS},
        {"--model", REPEAT_ADDS},
        /* Lists with commas. */
        {"--product", REPEAT_JOINS},
        {"--with", REPEAT_JOINS},
        {"--target", REPEAT_JOINS},
        {"--helpers", REPEAT_JOINS},
        /* Whoever names two means both, and a success for one would be taken for that. */
        {"--board", REPEAT_IS_REFUSED},
        {"--check", REPEAT_IS_REFUSED},
    };
    for (size_t i = 0; i < COUNT(unusual); i++)
        if (text_equal(unusual[i].name, option->name))
            return unusual[i].repeat;
    return REPEAT_REPLACES;
}
