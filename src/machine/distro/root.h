/* Private copies of a system. They are shared between builds, and never change once they are made.
 * Their files are hard links into the cache's `packages`, so writing to one would change every root. */
#ifndef MACHINE_DISTRO_ROOT_H
#define MACHINE_DISTRO_ROOT_H

#include "base/process.h"
#include "config/system.h"

#define ROOT_BOOTSTRAP_PROGRAM "mmdebstrap"
#define ROOT_PACKAGES "packages" /* in the cache: what the roots share */
#define SANDBOX_HOST "/armbuild-host"
#define SANDBOX_PROGRAM "bwrap"

typedef struct {
    const char *path;     /* NULL: there is none */
    const System *system; /* NULL: armbuild does not make it; `path` is the user's own directory */
    const char *suite, *mirror;
    const char *port; /* of a sysroot; NULL for a root whose programs run */
    bool is_moved;    /* it cannot be entered, so its programs are made to run where they lie */
    Strings packages;
    int64_t disk_kib;
} Root;

#define ROOT_PYTHON_MODULES "usr/lib/python3/dist-packages"

/* In a root that is moved: its dynamic loader, and its directory of libraries. */
#define MOVED_LOADER "loader"
#define MOVED_LIBRARIES "libraries"

typedef enum { SANDBOX_WORKS, SANDBOX_MISSING, SANDBOX_FORBIDDEN } SandboxState;
/* Tries it. Ubuntu 24.04 forbids its namespaces, and so does Docker. */
SandboxState sandbox_probe(Arena *arena);

/* Where commands run. */
typedef struct {
    const char *root; /* NULL: on the host */
    bool is_moved;    /* see Root */
    bool shows_host;  /* all of it, read-only, below SANDBOX_HOST */
    Strings read_only;
    Strings shared; /* directories of the host that are seen, and can be written, at their own paths */
} Sandbox;

/* That root with those packages, and with the place in the cache that this gives it. */
Root root_with(Arena *arena, Root root, const Strings *packages, const char *cache);
bool root_is_missing(const Root *root);
/* Whether the cache has unpacked the packages for another root of that suite and kind. */
bool root_has_packages_at_hand(const Root *root);
/* Makes it, without privilege. `keyrings` are files, with commas between. */
Strings root_unpack_command(Arena *arena, const char *scripts, const Root *root, const char *keyrings);

/* The same command inside the sandbox. That needs no privilege, and leaves no mount behind. */
Command sandbox_command(Arena *arena, const Sandbox *sandbox, Command command);

#endif
