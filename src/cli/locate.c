#include "cli/cli.h"

#include "base/file.h"
#include "base/path.h"
#include "base/units.h"
#include "govern/hook/hook.h"

#include <pwd.h>
#include <stdlib.h>
#include <unistd.h>

#define USUAL_STORE_SIZE "2G"

static const char *user_directory(Arena *arena, const char *variable, const char *in_home)
{
    const char *base = getenv(variable), *home = getenv("HOME");
    if (!home || *home != '/') {
        const struct passwd *user = getpwuid(getuid());
        home = user ? user->pw_dir : "/";
    }
    if (!base || *base != '/')
        base = path_join(arena, home, in_home);
    return path_resolve(arena, path_join(arena, base, "armbuild"));
}

bool cli_store_size(const char *text, int64_t *kib, Error *error)
{
    *kib = 0;
    return text_equal(text, "0") || size_parse(text, kib, error);
}

static bool read_progress(Cli *cli, Error *error)
{
    const char *word = getenv(PROGRESS_VARIABLE);
    Strings known = STRINGS(cli->arena, "auto", "plain", "stages");
    cli->options.has_plain_progress = text_equal(word, "plain");
    cli->options.shows_stages = text_equal(word, "stages");
    return !word || !*word || strings_contain(&known, word) ||
           fail(error, STATUS_USAGE, PROGRESS_VARIABLE " cannot be '%s'%s", word,
                text_suggest(cli->arena, word, &known));
}

bool cli_locate(Cli *cli, Error *error)
{
    Arena *arena = cli->arena;
    /* In the self-contained archive, the process is the bundled loader, and a script says where it all is. */
    const char *wrapper = getenv("ARMBUILD_WRAPPER");
    const char *program = path_resolve(arena, wrapper ? wrapper : "/proc/self/exe"),
               *beside = path_parent(arena, program);
    unsetenv("ARMBUILD_WRAPPER");
    /* In a checkout, `make` leaves a link called data beside the program. */
    bool is_installed = !directory_exists(path_join(arena, beside, "data/recipes"));
    const char *data =
        path_resolve(arena, path_join(arena, beside, is_installed ? "../share/armbuild" : "data"));
    cli->installation.program = program;
    const char *helpers = is_installed ? path_join(arena, beside, "../libexec/armbuild") : beside;
    cli->installation.launcher = path_join(arena, helpers, LAUNCHER_NAME);
    cli->installation.hook = path_join(arena, helpers, HOOK_NAME);
    cli->installation.shared_scripts = path_join(arena, data, "recipes/_shared");
    cli->installation.python_package = path_join(arena, data, "src/python");
    cli->installation.catalog = (Catalog){user_directory(arena, "XDG_CONFIG_HOME", ".config"), data};

    Request *request = &cli->options.request;
    request->state_home = user_directory(arena, "XDG_STATE_HOME", ".local/state");
    request->cache_home = user_directory(arena, "XDG_CACHE_HOME", ".cache");
    request->current_directory = path_resolve(arena, ".");
    if (!directory_exists(cli->installation.shared_scripts) || !file_exists(cli->installation.launcher) ||
        !file_exists(cli->installation.hook))
        return fail(error, STATUS_UNABLE, "%s has been parted from its files; install it with `make install`",
                    program);
    if (!read_progress(cli, error))
        return false;
    const char *size = getenv(STORE_SIZE_VARIABLE);
    return cli_store_size(size && *size ? size : USUAL_STORE_SIZE, &request->store_kib, error) ||
           fail_in(error, STORE_SIZE_VARIABLE);
}
