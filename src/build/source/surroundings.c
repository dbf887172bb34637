#include "build/source/surroundings.h"

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

/* These name this machine's tools, headers and libraries, which do not suit another system. */
#define OF_THIS_TOOLCHAIN                                                                                    \
    "AR AS LD NM CPP FC F77 F90 RANLIB STRIP OBJCOPY LDSHARED LDCXXSHARED CPATH *_INCLUDE_PATH "             \
    "LIBRARY_PATH COMPILER_PATH GCC_EXEC_PREFIX PKG_CONFIG* PYTHONPATH PYTHONHOME _PYTHON_*"
/* These describe the user's session, or would lead the root's programs astray. */
#define OF_THIS_SESSION                                                                                      \
    "PATH HOME PWD OLDPWD SHELL ENV BASH_* TMP TEMP LANG LANGUAGE LC_* LOCPATH GCONV_PATH XDG_* LD_* "       \
    "PYTHON* PIP_* VIRTUAL_ENV CONDA* PERL* QEMU_* CCACHE_* SSL_CERT_* *_CA_BUNDLE DESTDIR MAKEFLAGS "       \
    "ARMBUILD_*"
/* A root has its own. */
#define SYSTEM_DIRECTORIES                                                                                   \
    "/usr* /etc* /bin* /sbin* /lib* /var /var/lib /var/lib/dpkg* /proc* /sys* /dev* /run*"

bool surroundings_are_known(const Build *build)
{
    const Unit *unit = build->unit;
    const Plan *plan = build->run->plan;
    bool has_users_sysroot = unit->target->sysroot.path && !unit->target->sysroot.system;
    /* A flag or a setting may name any file. */
    bool has_users_words =
        plan->facts->environment.count || plan->request.toolchain || unit->given.variables.count;
    return unit->target->tools.system && !source_is_users(&unit->source) && !has_users_sysroot &&
           !has_users_words;
}

static bool hides_the_host(const Build *build)
{
    return build->sandbox.root && !build->sandbox.is_moved;
}

/* Projects paste their path into shell commands, so an odd name is only a link to a plain one. */
static const char *make_inner(Arena *arena, const char *stand_in, const char *name, Error *error)
{
    const char *plain = text_as_file_name(arena, name, NAME_MAX);
    Strings neighbours;
    if (strpbrk(name, " \t\n!\"#$%&'()*,:;<=>?[\\]^`{|}~")) {
        directory_list(arena, stand_in, &neighbours);
        while (strings_contain(&neighbours, plain))
            plain = arena_printf(arena, "%s-", plain);
        if (symlink(plain, path_join(arena, stand_in, name)) != 0) {
            error_set_errno(error, "cannot make a link in %s", stand_in);
            return NULL;
        }
        name = plain;
    }
    const char *inner = path_join(arena, stand_in, name);
    return directory_make(inner, error) ? inner : NULL;
}

/* All the way up, since a script may put a path together in any way. */
const char *surroundings_link(const Build *build, const char *top, Error *error)
{
    Arena *arena = build->arena;
    const Source *source = &build->unit->source;
    if (source->kind != SOURCE_DIRECTORY)
        return top;
    Strings names = text_split(arena, path_resolve(arena, source->location), "/");
    const char *original = "/", *stand_in = top;
    FOR_EACH (name, &names) {
        const char *seen = arena_printf(arena, "%s%s", hides_the_host(build) ? SANDBOX_HOST : "", original);
        /* git writes to a repository even when it only looks. */
        Strings skipped = STRINGS(arena, *name, ".git");
        if (!tree_link_children(original, seen, stand_in, &skipped, error))
            return NULL;
        stand_in = make_inner(arena, stand_in, *name, error);
        if (!stand_in)
            return NULL;
        original = path_join(arena, original, *name);
    }
    return stand_in;
}

static Settings settings_in(Arena *arena, const Strings *words)
{
    Settings settings = {0};
    FOR_EACH (word, words) {
        const char *equals = strchr(*word, '=');
        if (equals)
            settings_set(arena, &settings, arena_copy(arena, *word, (size_t)(equals - *word)), equals + 1);
    }
    return settings;
}

/* The user's variables that a private root lacks. */
static Settings left_outside(const Build *build)
{
    Arena *arena = build->arena;
    Strings words = strings_of(arena, (const char *const *)environ);
    Settings users = settings_in(arena, &words), inside = settings_in(arena, &build->environment), rest = {0};
    FOR_EACH (variable, &users)
        if (!settings_get(&inside, variable->name))
            PUSH(arena, &rest, *variable);
    return rest;
}

/* As in JPEG_ROOT=/opt/jpeg and in -I/opt/jpeg/include. */
static void show_directories_in(Build *build, const char *value, Strings *shown)
{
    Arena *arena = build->arena;
    Strings words = text_split(arena, value, " \t\n:;,="), own = text_split(arena, SYSTEM_DIRECTORIES, " ");
    strings_extend(arena, &own, STRINGS(arena, "/", "/tmp"));
    FOR_EACH (word, &words) {
        const char *path = text_starts(*word, "-I") || text_starts(*word, "-L") ? *word + 2 : *word;
        if (*path != '/' || !directory_exists(path) || access(path, X_OK) != 0)
            continue;
        path = path_resolve(arena, path);
        if (!strings_match(&own, path) && !path_below(path, build->unit->paths.work))
            strings_add_new(arena, shown, path);
    }
}

Settings surroundings_variables(const Build *build)
{
    Strings kept_out = text_split(build->arena, OF_THIS_TOOLCHAIN " " OF_THIS_SESSION, " ");
    Settings outside = source_is_users(&build->unit->source) ? left_outside(build) : (Settings){0},
             let_in = {0};
    FOR_EACH (variable, &outside)
        if (!strings_match(&kept_out, variable->name))
            PUSH(build->arena, &let_in, *variable);
    return let_in;
}

void surroundings_let_in(Build *build)
{
    Arena *arena = build->arena;
    const Unit *unit = build->unit;
    if (!build->sandbox.root)
        return;
    Strings environment = {0}, shown = {0};
    Settings let_in = surroundings_variables(build);
    strings_extend(arena, &environment, build->environment);
    strings_extend(arena, &environment, settings_words(arena, &let_in, ""));
    build->environment = environment;

    settings_merge(arena, &let_in, &build->run->plan->facts->environment);
    FOR_EACH (variable, &let_in)
        show_directories_in(build, variable->value, &shown);
    FOR_EACH (setting, &unit->settings.variables)
        show_directories_in(build, setting->value, &shown);
    strings_merge(arena, &shown, build->sandbox.read_only);
    build->sandbox.read_only = shown;
    build->sandbox.shows_host = unit->source.kind == SOURCE_DIRECTORY;
}

Strings surroundings_kept_out(const Build *build)
{
    Strings patterns = text_split(build->arena, OF_THIS_TOOLCHAIN, " "), names = {0};
    Settings outside = build->sandbox.root ? left_outside(build) : (Settings){0};
    FOR_EACH (variable, &outside)
        if (*variable->value && strings_match(&patterns, variable->name))
            PUSH(build->arena, &names, variable->name);
    return names;
}
