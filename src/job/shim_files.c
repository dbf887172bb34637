/*
 * A shim is a small script, and SHIMS/usr/bin/gcc stands for /usr/bin/gcc. CMake and Meson store its path, so
 * it has to mean the same compiler for ever, whatever PATH is by then, and with armbuild gone.
 */
#include "job/job.h"

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "compiler/compiler.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    Arena *arena;
    const char *shims, *program;
    Error *error;
} Maker;

/* Other runs may be using the old one, or making the same one. */
static bool publish(const Maker *maker, const char *path, const char *bytes, size_t length,
                    const struct stat *like)
{
    const char *draft = arena_printf(maker->arena, "%s/.draft-%d", maker->shims, (int)getpid());
    if (!directory_make(path_parent(maker->arena, path), maker->error))
        return false;
    int file = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0777);
    bool is_written = file >= 0 && write_all(file, bytes, length);
    if (is_written && like)
        futimens(file, (const struct timespec[]){like->st_mtim, like->st_mtim});
    close_descriptor(&file);
    if (!is_written)
        return fail_errno(maker->error, "cannot write %s", path);
    return file_publish(draft, path, maker->error);
}

/* The launcher is copied for each run, so its time says nothing. */
static bool install_program(const Maker *maker, const char *launcher)
{
    SCOPED_ARENA(scratch);
    size_t length = 0, old_length = 0;
    const char *bytes = file_read(&scratch, launcher, &length);
    const char *old = file_read(&scratch, maker->program, &old_length);
    if (!bytes)
        return fail_errno(maker->error, "cannot read %s", launcher);
    if (old && old_length == length && memcmp(old, bytes, length) == 0)
        return true;
    return publish(maker, maker->program, bytes, length, NULL);
}

/* It has the compiler's time, by which a ccache in front of it sees an upgrade. */
static bool write_script(const Maker *maker, const char *path, const char *script, const struct stat *like)
{
    struct stat old;
    bool is_dated = stat(path, &old) == 0 && (!like || old.st_mtime == like->st_mtime);
    if (is_dated && text_equal(file_read(maker->arena, path, NULL), script))
        return true;
    return publish(maker, path, script, strlen(script), like);
}

static const char *shim_path(const Maker *maker, const char *real)
{
    return arena_printf(maker->arena, "%s%s", maker->shims, real);
}

/* A link to ccache or distcc looks along PATH for the compiler, and finds that one's shim. */
static bool deserves_a_shim(const Maker *maker, const char *real, struct stat *status)
{
    const char *name = path_base(real);
    if (!is_a_compilers_name(name) && !text_equal(name, "make") && !text_equal(name, "gmake"))
        return false;
    if (stat(real, status) != 0 || !S_ISREG(status->st_mode) || access(real, X_OK) != 0)
        return false;
    Strings wrappers = STRINGS(maker->arena, "ccache", "sccache", "distcc", "icecc");
    return !strings_contain(&wrappers, path_base(path_resolve(maker->arena, real)));
}

static bool write_shim(const Maker *maker, const char *real, const struct stat *status)
{
    Arena *arena = maker->arena;
    const char *quoted = shell_quote(arena, real);
    const char *script = arena_printf(arena,
                                      "#!/bin/sh\n[ -z \"$" WIRE_SHIMS_VARIABLE "\" ] || exec %s %s \"$@\"\n"
                                      "exec %s \"$@\"\n",
                                      shell_quote(arena, maker->program), quoted, quoted);
    /* Projects take the directory above nvcc's for the toolkit. */
    if (text_equal(path_base(real), "nvcc") && !getenv("CUDA_HOME") && !getenv("CUDA_PATH")) {
        const char *toolkit = path_parent(arena, path_parent(arena, real));
        setenv("CUDA_HOME", toolkit, 1);
        setenv("CUDA_PATH", toolkit, 1);
    }
    return write_script(maker, shim_path(maker, real), script, status);
}

static bool is_a_binary_tool(const char *name)
{
    const char *dash = strrchr(name, '-'), *last = dash ? dash + 1 : name;
    const char *const *tool = WORDS("ar", "ranlib", "nm", "strip", "ld", "objcopy", "objdump", "readelf");
    while (*tool && !text_equal(*tool, last))
        tool++;
    return *tool != NULL;
}

/* Those of programs that have been uninstalled. */
static void remove_dead_shims(const Maker *maker, const char *directory)
{
    Strings names;
    directory_list(maker->arena, shim_path(maker, directory), &names);
    FOR_EACH (name, &names) {
        const char *real = path_join(maker->arena, directory, *name);
        if (is_a_compilers_name(*name) && !file_exists(real))
            unlink(shim_path(maker, real));
    }
}

/* CMake looks for the archiver and the like beside the compiler, and else takes this machine's own. */
static void link_tools(const Maker *maker, const char *directory, const Strings *names)
{
    FOR_EACH (name, names) {
        const char *real = is_a_binary_tool(*name) ? path_join(maker->arena, directory, *name) : NULL;
        if (real && symlink(real, shim_path(maker, real)) != 0)
            continue; /* it is there already */
    }
}

static bool shim_directory(const Maker *maker, const char *directory, bool *has_any)
{
    Strings names = {0};
    *has_any = false;
    if (*directory == '/' && !path_below(directory, maker->shims) && !strstr(directory, "/.."))
        directory_list(maker->arena, directory, &names);
    FOR_EACH (name, &names) {
        struct stat status;
        const char *real = path_join(maker->arena, directory, *name);
        if (!deserves_a_shim(maker, real, &status))
            continue;
        if (!write_shim(maker, real, &status))
            return false;
        *has_any = true;
    }
    if (*has_any)
        remove_dead_shims(maker, directory);
    return true;
}

/* Each directory of shims comes just before the one that it stands for. */
static bool shim_the_path(const Maker *maker)
{
    Arena *arena = maker->arena;
    char *rest = arena_strdup(arena, getenv("PATH") ? getenv("PATH") : "/usr/bin:/bin");
    Strings directories = {0};
    for (const char *directory; (directory = strsep(&rest, ":"));) {
        bool has_any;
        if (!shim_directory(maker, directory, &has_any))
            return false;
        if (has_any)
            strings_add_new(arena, &directories, shim_path(maker, directory));
        PUSH(arena, &directories, directory);
    }
    setenv("PATH", strings_join(arena, &directories, ":"), 1);
    return true;
}

/* As in CC="ccache /opt/bin/gcc -m32". A bare name is found along PATH. */
static bool shim_variable(const Maker *maker, const char *name)
{
    Arena *arena = maker->arena;
    const char *value = getenv(name), *at = value ? strchr(value, '/') : NULL;
    if (!at || (at > value && at[-1] != ' '))
        return true;
    const char *real = arena_copy(arena, at, strcspn(at, " \t")), *directory = path_parent(arena, real);
    bool has_any;
    struct stat status;
    if (!shim_directory(maker, directory, &has_any))
        return false;
    if (!has_any || !deserves_a_shim(maker, real, &status))
        return true;
    Strings names;
    directory_list(arena, directory, &names);
    link_tools(maker, directory, &names);
    setenv(name, arena_printf(arena, "%.*s%s", (int)(at - value), value, shim_path(maker, at)), 1);
    return true;
}

/* For a GCC that is called by its own path. After the user's directories, which it should find first. */
static bool shim_gccs_programs(const Maker *maker)
{
    Arena *arena = maker->arena;
    const char *directory = path_join(arena, maker->shims, SHIMS_FOR_GCC), *before = getenv("COMPILER_PATH");
    for (const char *const *name = WORDS("cc1", "cc1plus", "f951", "collect2"); *name; name++) {
        const char *script =
            arena_printf(arena, "#!/bin/sh\nexec %s %s \"$@\"\n", shell_quote(arena, maker->program), *name);
        if (!write_script(maker, path_join(arena, directory, *name), script, NULL))
            return false;
    }
    setenv("COMPILER_PATH", before && *before ? arena_printf(arena, "%s:%s", before, directory) : directory,
           1);
    return true;
}

/* PyTorch's extensions call nvcc by its path in the toolkit, unless this variable names another. */
static void name_pytorchs_nvcc(Arena *arena)
{
    const char *nvcc = nvcc_find(arena);
    if (nvcc)
        setenv("PYTORCH_NVCC", nvcc, 0);
}

bool shims_install(const char *shims, const char *launcher, Error *error)
{
    static const char *const compilers[] = {"CC", "CXX", "FC", "F77", "CUDACXX", "PYTORCH_NVCC"};
    static const char *const launchers[] = {"RUSTC_WRAPPER", "CMAKE_C_COMPILER_LAUNCHER",
                                            "CMAKE_CXX_COMPILER_LAUNCHER", "CMAKE_CUDA_COMPILER_LAUNCHER",
                                            "CMAKE_Fortran_COMPILER_LAUNCHER"};
    SCOPED_ARENA(arena);
    const Maker maker = {&arena, shims, path_join(&arena, shims, SHIM_PROGRAM), error};
    if (!install_program(&maker, launcher))
        return false;
    name_pytorchs_nvcc(&arena);
    if (!shim_the_path(&maker))
        return false;
    for (size_t i = 0; i < COUNT(compilers); i++)
        if (!shim_variable(&maker, compilers[i]))
            return false;
    for (size_t i = 0; i < COUNT(launchers); i++)
        setenv(launchers[i], maker.program, 0);
    return shim_gccs_programs(&maker);
}
