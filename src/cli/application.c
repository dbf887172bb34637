/* `wheel` and `install`, also as the arguments of another command: from the words to a request. */
#include "cli/cli.h"

#include "base/file.h"
#include "base/path.h"
#include "base/url.h"

#include <string.h>

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-"

bool is_application_command(const char *word)
{
    return text_equal(word, WHEEL_COMMAND) || text_equal(word, INSTALL_COMMAND);
}

/* After the folder of its first file, or else after its first requirement. */
static void name_application(Arena *arena, Application *application)
{
    const char *first =
        application->files.count ? application->files.items[0] : application->requirements.items[0];
    size_t name_length = strspn(first, NAME_CHARACTERS);
    bool is_file = application->files.count || text_ends(first, ".toml");
    bool is_path = is_file || *first == '.' || (first[name_length] && strchr("/:+", first[name_length]));
    const char *place = strstr(first, "://") ? url_public(arena, first) : path_resolve(arena, first);
    if (is_path)
        place = arena_copy(arena, place, strcspn(place, is_file ? "?" : "?#["));
    application->identity = is_path ? place : arena_copy(arena, first, name_length);
    application->name = path_base(is_file ? path_parent(arena, place) : application->identity);
}

static bool check_options(const Cli *cli, Error *error)
{
    static const Setting others[] = {
        {"--source", "name the source as a requirement"},
        {"--version", "pin it in the requirement, as in torch==2.6.0"},
        {"--sha256", "give --hash on the requirement's line in a file"},
        {"--with", "name those as requirements"},
        {"--set", "give --config-settings on the requirement's line in a file"},
        {"--product", NULL},
        {"--target", NULL},
        {"--prefix", NULL},
        {"--manylinux", NULL},
    };
    for (const Setting *other = others; other < others + COUNT(others); other++)
        if (strings_contain(&cli->options.named, other->name))
            return fail(error, STATUS_USAGE, "%s is for one project, and does not go with requirements; %s",
                        other->name, other->value ? other->value : "leave it out");
    const char *until = cli->options.request.until;
    return !until || text_equal(until, "preflight") ||
           fail(error, STATUS_USAGE,
                "packages are built with each other's wheels, so --until takes only preflight here");
}

static bool check_requirements(const Application *application, Error *error)
{
    FOR_EACH (word, &application->requirements)
        if (text_ends(*word, ".txt") && file_exists(*word))
            return fail(error, STATUS_USAGE, "%s is a file of requirements; give -r in front of it", *word);
    return true;
}

static bool place_venv(Arena *arena, Request *request, Error *error)
{
    Application *application = &request->application;
    if (!application->venv || request->board)
        return true;
    application->venv = path_resolve(arena, application->venv);
    const char *python = path_join(arena, application->venv, "bin/python");
    Strings names = {0};
    directory_list(arena, application->venv, &names);
    if (file_exists(path_join(arena, application->venv, "pyvenv.cfg")) && file_exists(python))
        request->python = python;
    else if (names.count || (file_exists(application->venv) && !directory_exists(application->venv)))
        return fail(error, STATUS_USAGE, "%s is no venv; give a --venv that is one, or that is not there yet",
                    application->venv);
    return true;
}

bool cli_read_application(const Cli *cli, Request *request, Error *error)
{
    Arena *arena = cli->arena;
    Application *application = &request->application;
    const char *first = cli->arguments.count ? cli->arguments.items[0] : NULL;
    bool is_named = first && is_application_command(first);
    Strings words = is_named ? strings_of(arena, cli->arguments.items + 1) : cli->arguments;
    if (!application->files.count && !application->requirements.count && !(is_named && words.count)) {
        if (text_equal(first, INSTALL_COMMAND) || (is_named && !request->source))
            return fail(error, STATUS_USAGE, "say what to %s: names such as pillow, or -r requirements.txt%s",
                        text_equal(first, INSTALL_COMMAND) ? "install" : "build",
                        text_equal(first, INSTALL_COMMAND) ? "" : ", or --source DIR");
        return !(application->pip_options.count || application->venv || application->upgrades) ||
               fail(error, STATUS_USAGE,
                    "pip's options and --venv go with requirements, as in `armbuild install NAME`");
    }
    strings_extend(arena, &words, application->requirements);
    application->requirements = words;
    application->installs =
        is_named ? text_equal(first, INSTALL_COMMAND) : request->board || application->venv;
    name_application(arena, application);
    request->recipe = path_join(arena, cli->installation.shared_scripts, "application.yaml");
    return check_options(cli, error) && check_requirements(application, error) &&
           place_venv(arena, request, error);
}
