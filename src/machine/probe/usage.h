/* The memory of this process's descendants, from /proc alone: a stock Pi has no PSI or memory cgroup. */
#ifndef MACHINE_PROBE_USAGE_H
#define MACHINE_PROBE_USAGE_H

#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

/* Of the 32-bit process that has taken the most addresses. Zero if there is none. */
typedef struct {
    int64_t peak_kib, limit_kib;
} AddressUse;

typedef struct {
    pid_t pid;
    char name[16];
    int64_t kib;
} Largest;

/* Of all the processes below `top`. */
typedef struct {
    pid_t top;
    pid_t first_child;
    int64_t resident_kib; /* anonymous and shared memory, and page tables */
    int64_t swapped_kib;
    int64_t mapped_kib; /* the most of any one process: compilers map the same files */
    int64_t major_faults, user_ms;
    AddressUse addresses;
    Largest largest;
} TreeUsage;

/* Of this process and its descendants outside the trees. */
typedef struct {
    int64_t resident_kib;
    Largest largest; /* of the descendants */
    struct Stray {
        pid_t pid; /* of the oldest among them that is named like a compiler; 0: there is none */
        const char *name;
        int64_t kib;
    } compiler;
} OtherUsage;

/*
 * Fills in each tree.
 * Allocates nothing, and is for one thread only.
 */
OtherUsage usage_sample(TreeUsage *trees, size_t count);

#endif
