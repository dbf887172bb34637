#include "machine/distro/root.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

#define HOST_CERTIFICATES "/etc/ssl/certs/ca-certificates.crt"
#define SHOWN_CERTIFICATES "/certificates.crt" /* a root may have no place for them in its /etc */

Root root_with(Arena *arena, Root root, const Strings *packages, const char *cache)
{
    if (!root.system)
        return root;
    root.packages = *packages;
    Strings contents = STRINGS(arena, root.mirror ? root.mirror : "");
    strings_extend(arena, &contents, root.packages);
    /* Its programs and scripts hold the cache's path. */
    if (root.is_moved)
        PUSH(arena, &contents, cache);
    strings_sort(&contents);
    const char *sort = root.is_moved ? "moved" : root.port;
    const char *kind = sort ? arena_printf(arena, "%s-%s", root.suite, sort) : root.suite;
    root.path = arena_printf(arena, "%s/roots/%s-%.12s", cache, kind, digest_strings(contents).hex);
    return root;
}

bool root_has_packages_at_hand(const Root *root)
{
    SCOPED_ARENA(scratch);
    const char *roots = path_parent(&scratch, root->path), *name = path_base(root->path);
    Strings others = {0};
    directory_list(&scratch, roots, &others);
    FOR_EACH (other, &others)
        if (strlen(*other) == strlen(name) && strncmp(*other, name, (size_t)(strrchr(name, '-') - name)) == 0)
            return directory_exists(path_join(&scratch, roots, "../" ROOT_PACKAGES));
    return false;
}

bool root_is_missing(const Root *root)
{
    return root->path && !directory_exists(root->path);
}

Strings root_unpack_command(Arena *arena, const char *scripts, const Root *root, const char *keyrings)
{
    const System *system = root->system;
    const char *cache = path_parent(arena, path_parent(arena, root->path));
    Strings argv =
        STRINGS(arena, "sh", path_join(arena, scripts, "unpack-root.sh"), root->path,
                path_join(arena, cache, ROOT_PACKAGES), root->suite, root->port ? root->port : "native",
                root->is_moved ? "move" : "stay", keyrings,
                strings_join(arena, &system->archive.components, ","), root->mirror ? root->mirror : "");
    strings_extend(arena, &argv, root->packages);
    if (!root->port)
        strings_extend(arena, &argv, system->base_packages);
    if (root->is_moved)
        strings_extend(arena, &argv, system->moved_packages);
    return argv;
}

static Strings sandbox_words(Arena *arena)
{
    return STRINGS(arena, SANDBOX_PROGRAM, "--die-with-parent", "--unshare-pid", "--proc", "/proc", "--dev",
                   "/dev");
}

SandboxState sandbox_probe(Arena *arena)
{
    if (!program_find(arena, SANDBOX_PROGRAM))
        return SANDBOX_MISSING;
    Strings argv = sandbox_words(arena);
    strings_extend(arena, &argv, STRINGS(arena, "--ro-bind", "/", "/", "--", "/bin/sh", "-c", ":"));
    return process_capture(arena, (Command){.argv = argv}, NULL) ? SANDBOX_WORKS : SANDBOX_FORBIDDEN;
}

static void show_from_root(Arena *arena, Strings *argv, const char *root, const char *name)
{
    const char *outside = path_join(arena, root, name), *inside = path_join(arena, "/", name);
    char *target = arena_alloc(arena, PATH_MAX);
    if (readlink(outside, target, PATH_MAX - 1) > 0)
        strings_extend(arena, argv, STRINGS(arena, "--symlink", target, inside));
    else
        strings_extend(arena, argv, STRINGS(arena, "--ro-bind-try", outside, inside));
}

/* A root has no certificates, or only the public ones, which will not do behind a company's proxy. */
static void show_network(Arena *arena, Strings *argv)
{
    strings_extend(arena, argv, STRINGS(arena, "--ro-bind-try", "/etc/resolv.conf", "/etc/resolv.conf"));
    if (access(HOST_CERTIFICATES, R_OK) != 0)
        return;
    strings_extend(arena, argv, STRINGS(arena, "--ro-bind", HOST_CERTIFICATES, SHOWN_CERTIFICATES));
    strings_extend(arena, argv, STRINGS(arena, "--setenv", "PIP_CERT", SHOWN_CERTIFICATES));
    strings_extend(arena, argv, STRINGS(arena, "--setenv", "SSL_CERT_FILE", SHOWN_CERTIFICATES));
}

static Strings words_to_enter(Arena *arena, const Sandbox *sandbox, const char *directory)
{
    static const char *const from_root[] = {"usr", "etc", "bin", "sbin", "lib", "lib64", "var/lib/dpkg"};
    Strings argv = sandbox_words(arena);
    strings_extend(arena, &argv, STRINGS(arena, "--tmpfs", "/tmp", "--ro-bind", "/sys", "/sys"));
    for (size_t i = 0; i < COUNT(from_root); i++)
        show_from_root(arena, &argv, sandbox->root, from_root[i]);
    show_network(arena, &argv);
    if (sandbox->shows_host)
        strings_extend(arena, &argv, STRINGS(arena, "--ro-bind", "/", SANDBOX_HOST));
    FOR_EACH (shown, &sandbox->read_only)
        strings_extend(arena, &argv, STRINGS(arena, "--ro-bind", *shown, *shown));
    FOR_EACH (shown, &sandbox->shared)
        strings_extend(arena, &argv, STRINGS(arena, "--bind", *shown, *shown));
    strings_extend(arena, &argv, STRINGS(arena, "--chdir", directory ? directory : "/", "--"));
    return argv;
}

Command sandbox_command(Arena *arena, const Sandbox *sandbox, Command command)
{
    if (!sandbox->root)
        return command;
    /* env looks for the program along the command's own PATH, which leads into the root. */
    Strings argv = sandbox->is_moved
                       ? STRINGS(arena, path_join(arena, sandbox->root, "usr/bin/env"), "--",
                                 arena_printf(arena, "DPKG_ADMINDIR=%s/var/lib/dpkg", sandbox->root))
                       : words_to_enter(arena, sandbox, command.directory);
    strings_extend(arena, &argv, command.argv);
    command.argv = argv;
    return command;
}
