/* What is known about a board. armbuild-profile(5) describes the file. */
#ifndef CONFIG_PROFILE_H
#define CONFIG_PROFILE_H

#include "config/catalog.h"
#include "config/schema.h"

enum { PROFILE_FORMAT = 3 };

/* The userland's `glibc` of a board that has musl. */
#define NO_GLIBC "none"

typedef struct {
    const char *name;
    bool enabled;
} FeatureSwitch;
typedef LIST(FeatureSwitch) FeatureSwitches;

typedef struct {
    const char *name, *description;
    const char *isa;          /* of the userland that the result is for */
    const char *system;       /* NULL: none is usual */
    bool system_is_a_guess;   /* from a generic profile, for a cross build that must have one */
    const char *emulated_cpu; /* QEMU's name for it; NULL: the plainest of its ISA */
    const char *gpu;          /* its compute capability; NULL: none, or unknown */
    const char *float_abi;    /* NULL: the system's usual one */
    bool has_musl;            /* in place of glibc */
    int slowness;             /* how many times longer than a PC one core takes; 0: unknown */
    int cores;                /* 0: any */
    int64_t memory_kib;       /* 0: any */
    int64_t swap_kib;         /* the most worth adding; -1: no limit */
    Strings compatible;       /* patterns for the device tree's `compatible` */
    bool is_detectable;       /* an heir under another name is a variation, to be asked for by name */
    Strings cpu_features, flags;
    FeatureSwitches features;
    Settings variables;
    Node document;
} Profile;

extern const Schema SCHEMA_ISA;

bool profile_load(Arena *arena, const Catalog *catalog, const char *name, Profile *profile, Error *error);

#endif
