/* All that the probe finds out about a machine. */
#ifndef HOST_HOST_H
#define HOST_HOST_H

#include "host/cpu.h"
#include "host/disk.h"
#include "host/health.h"
#include "host/memory.h"
#include "host/software.h"

typedef struct {
    const char *model;
    Strings compatible; /* the device tree's names, the most exact first; or "dmi:VENDOR,PRODUCT" */
    Cpu cpu;
    int usable_cores; /* within the affinity mask and the CPU quota */
    Cgroup cgroup;
    Memory memory;
    Disks disks;
    Health health;
    Software software;
} Host;

/* `root` is "/" for the running machine. */
Host host_probe(Arena *arena, const char *root);

#endif
