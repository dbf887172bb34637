#include "build/store/outside.h"

#include "base/file.h"
#include "base/path.h"
#include "build/driver/driver.h"
#include "build/source/surroundings.h"
#include "machine/distro/manager.h"
#include "plan/spec.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* These differ from one login or CI job to the next, and say nothing to a build. */
#define OF_THE_SESSION                                                                                       \
    "_ PWD OLDPWD SHLVL SHELL HOME USER LOGNAME HOSTNAME MAIL MOTD_SHOWN EDITOR VISUAL PAGER LESS* TERM* "   \
    "COLOR* LS_COLORS LINES COLUMNS LANG LANGUAGE LC_* TMPDIR TMP TEMP SSH_* SUDO_* XDG_* DBUS_* DISPLAY "   \
    "WAYLAND_* WINDOW* XAUTHORITY STY TMUX* GPG_* INVOCATION_ID JOURNAL_STREAM SYSTEMD_* MANAGERPID "        \
    "*_PID *_SOCK* *SESSION* *_WINDOW_ID *_TERMINAL_* PS1 PROMPT_COMMAND DESKTOP_* GNOME_* GIO_* KDE_* "     \
    "KONSOLE_* "                                                                                             \
    "KITTY_* ALACRITTY_* WEZTERM_* TILIX_* VTE_* VSCODE_* WT_* WSL_* *_proxy *_PROXY GITHUB_* RUNNER_* "     \
    "ACTIONS_* "                                                                                             \
    "CI_JOB_* CI_PIPELINE_* CCACHE_* " STORE_SIZE_VARIABLE " " PROGRESS_VARIABLE

/* So that a variable which names a whole disk does not hold up every build. */
enum { MOST_FILES = 100000 };

typedef struct {
    Digest digest;
    int files;
    Strings seen;
} Stamp;

static bool is_the_systems(const char *path)
{
    static const char *const tops[] = {"/usr", "/bin", "/sbin", "/lib", "/lib64",
                                       "/etc", "/dev", "/proc", "/sys"};
    for (size_t i = 0; i < COUNT(tops); i++)
        if (path_below(path, tops[i]))
            return !path_below(path, "/usr/local");
    return !path[strspn(path, "/")];
}

bool outside_is_named(const char *text)
{
    SCOPED_ARENA(scratch);
    Strings words = text_split(&scratch, text, " \t\n=:;,'\"");
    FOR_EACH (word, &words) {
        const char *path =
            **word == '-' ? *word + strcspn(*word, SPEC_WORKDIR) : *word; /* as in -I/opt/include */
        if (*path == '/' && !is_the_systems(path) && file_exists(path))
            return true;
    }
    return false;
}

static void add_text(Stamp *stamp, const char *text)
{
    SCOPED_ARENA(scratch);
    stamp->digest = digest_strings(STRINGS(&scratch, stamp->digest.hex, text));
}

/* By their sizes and times. Links are followed, and the limit ends a circle of them. */
static void add_files(Stamp *stamp, const char *path)
{
    SCOPED_ARENA(scratch);
    struct stat status;
    Strings names = {0};
    if (++stamp->files > MOST_FILES || stat(path, &status) != 0 || text_ends(path, "/__pycache__"))
        return;
    if (S_ISREG(status.st_mode))
        add_text(stamp,
                 arena_printf(&scratch, "%s %" PRId64 " %" PRId64 ".%ld", path, (int64_t)status.st_size,
                              (int64_t)status.st_mtim.tv_sec, (long)status.st_mtim.tv_nsec));
    else
        directory_list(&scratch, path, &names);
    FOR_EACH (name, &names)
        add_files(stamp, path_join(&scratch, path, *name));
}

static void add_place(Arena *arena, Stamp *stamp, const char *path)
{
    if (*path != '/' || is_the_systems(path) || strings_contain(&stamp->seen, path))
        return;
    PUSH(arena, &stamp->seen, path);
    add_files(stamp, path);
}

static void add_variables(Arena *arena, Stamp *stamp, Strings entries)
{
    Strings ignored = text_split(arena, OF_THE_SESSION, " ");
    strings_sort(&entries);
    FOR_EACH (entry, &entries) {
        size_t length = strcspn(*entry, "=");
        if (strings_match(&ignored, arena_copy(arena, *entry, length)))
            continue;
        add_text(stamp, *entry);
        Strings paths = text_split(arena, *entry + length, "=:");
        FOR_EACH (path, &paths)
            add_place(arena, stamp, *path);
    }
}

/* The packages, and where compilers, CMake and Python look for what was installed without one. */
static bool add_installed(Arena *arena, Stamp *stamp, const Build *build)
{
    const char *const *describe = manager_of(build->run->plan->facts->own_system)->describe;
    const char *packages =
        describe ? process_capture(arena, (Command){.argv = strings_of(arena, describe)}, NULL) : NULL;
    if (!packages)
        return false;
    add_text(stamp, packages);
    Strings places = text_split(arena, getenv("PATH") ? getenv("PATH") : "", ":"), optional = {0};
    strings_extend(arena, &places,
                   STRINGS(arena, "/usr/local/bin", path_parent(arena, build->unit->paths.python)));
    if (getenv("HOME"))
        PUSH(arena, &places, path_join(arena, getenv("HOME"), ".local/bin"));
    FOR_EACH (place, &places)
        for (const char *const *part = WORDS("bin", "include", "lib"); *part; part++)
            if (!path_below(*place, build->unit->paths.work))
                add_place(arena, stamp, path_join(arena, path_parent(arena, *place), *part));
    directory_list(arena, "/opt", &optional);
    add_text(stamp, digest_strings(optional).hex);
    return true;
}

const char *outside_stamp(const Build *build)
{
    SCOPED_ARENA(scratch);
    Stamp stamp = {0};
    const Driver *driver = driver_of(build->unit);
    if (!build->unit->target->tools.system) {
        add_variables(&scratch, &stamp, strings_of(&scratch, (const char *const *)environ));
        if (!add_installed(&scratch, &stamp, build))
            return NULL;
    } else if (driver->reads_unknown_inputs) {
        Settings let_in = surroundings_variables(build);
        add_variables(&scratch, &stamp, settings_words(&scratch, &let_in, ""));
    }
    return stamp.files > MOST_FILES ? NULL : arena_strdup(build->arena, stamp.digest.hex);
}
