/* What is known about an operating system. armbuild-system(5) describes the file. */
#ifndef CONFIG_SYSTEM_H
#define CONFIG_SYSTEM_H

#include "config/catalog.h"
#include "config/schema.h"

enum { SYSTEM_FORMAT = 2 };

/* The system as it is built for one kind of processor. */
typedef struct {
    const char *name; /* the archive's */
    Strings isas;
    const char *float_abi;
    const char *libraries_of; /* the port whose libraries its programs run with: usually its own name */
    const char *emulated_cpu; /* that those need; NULL: the board's own will do */
    const char *link_flags;   /* may be NULL */
    const char *cross_gcc;    /* the package; NULL: there is none */
    Strings not_in;           /* the suites that lack it */
    bool is_cross_only;       /* it cannot be set up as a root to build in */
    bool has_mutex_abi;       /* its libstdc++ locks a shared_ptr with a mutex, whatever the archive's does */
} Port;

typedef struct {
    const char *name;
    const char *number; /* as in debian:13; may be NULL */
    Settings tools;     /* their versions, as far as they are known beforehand */
} SystemSuite;

typedef struct {
    const char *url;  /* NULL: the bootstrapper knows it, or for sources this machine's own settings do */
    Strings keyrings; /* any one of them will do, and they need not all exist */
    Strings components;
    Strings mirrors, not_mirrors; /* patterns that tell its mirrors among this machine's sources */
} SystemArchive;

typedef struct {
    const char *name; /* as os-release has it */
    const char *description;
    const char *family; /* the name of its first ancestor */
    const char *package_manager, *python;
    bool is_host_only;
    SystemArchive archive;
    LIST(SystemSuite) suites;
    LIST(Port) ports;
    Strings host_packages, base_packages, moved_packages;
    Strings root_packages, cross_root_packages, sysroot_packages, libc_packages;
    int64_t root_kib, sysroot_kib, bare_kib; /* on the disk */
    Settings programs;                       /* patterns, each with its package */
    Settings names;                          /* of packages, by the names that recipes use */
    const char *headers_suffix;              /* NULL: as in recipes */
    Node document;
} System;

bool system_load(Arena *arena, const Catalog *catalog, const char *name, System *system, Error *error);

/* Both are NULL if it has none. A NULL `float_abi` means the usual one. */
const SystemSuite *system_suite(const System *system, const char *name);
/* What --system takes for it, such as debian:13 and debian:trixie. */
Strings system_spellings(Arena *arena, const System *system);
const Port *system_port(const System *system, const char *isa, const char *float_abi);
/* NULL unless its file gives one for that suite, which may be NULL. */
const char *system_package_version(const System *system, const char *suite, const char *package);
/* What a root and a sysroot of that suite, which may be NULL, get for that build system. */
Strings system_driver_packages(Arena *arena, const System *system, const char *suite, const char *driver);

#endif
