/* The machine and the system that a unit's result is for. A native build is one whose target is this machine.
 */
#ifndef PLAN_TARGET_H
#define PLAN_TARGET_H

#include "config/profile.h"
#include "machine/distro/root.h"

typedef struct Target {
    const Profile *profile; /* NULL: the machine itself */
    const char *isa;
    const char *machine; /* as uname and a wheel's tag say it */
    const char *float_abi;
    bool has_musl; /* in place of glibc */
    int64_t page_kib;

    const char *name;     /* of the system, as --system has it */
    const System *system; /* or, for one that has no file, the nearest */
    const char *suite;    /* whose libraries the build gets; NULL: unknown */
    const Port *port;     /* NULL: the system has none for this processor */

    Root tools;   /* where the compilers run; without a path, on the host */
    Root sysroot; /* only a cross build has one */
    Root bare;    /* where a result is tried. Its packages are known beforehand only for a given wheel */
    Root
        modules; /* another suite, whose Python modules stand in for those that pip will fetch on the board */

    bool is_this_machine; /* and not one that only runs the same programs, or none of them */
    bool is_cross;
    const struct Method *method;
    const struct Target *builder; /* what the build's tools are made for: itself, or this machine */
    const char *prefix;           /* of its libraries, in a work directory */
    const char *triplet, *emulator, *emulated_cpu; /* of a cross build */
    const char *python;                            /* runs where the compilers do */
} Target;

#define HOST_SYSTEM "host"

/* Whether its libraries are those that are installed on this machine. */
bool target_is_host(const Target *target);
/* The -march that every processor with that instruction set runs. */
const char *plainest_flag_for(const char *isa);

#endif
