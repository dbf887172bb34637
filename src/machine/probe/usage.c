#include "machine/probe/usage.h"

#include "base/file.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MOST_PROCESSES = 16384, DEEPEST_TREE = 64 };
enum { STAT_PARENT = 4, STAT_MAJOR_FAULTS = 12, STAT_CHILDRENS_USER_TIME = 16, STAT_START_TIME = 22 };
enum { STAT_CHILDRENS_MAJOR_FAULTS = 13, STAT_USER_TIME = 14, STAT_STACK_START = 28 };

typedef struct {
    pid_t pid, parent;
    uint32_t address_limit_kib;       /* 0 unless it is a 32-bit one */
    const char *compiler_name;        /* NULL unless it is named like one */
    int64_t major_faults, user_ticks; /* with those of its children that have ended */
} Process;

/* Static, so that watching needs no memory when there is none left. Untouched pages cost nothing. */
static Process processes[MOST_PROCESSES];

static const char *compiler_name(const char *process_name)
{
    static const char *const names[] = {"cc1", "cc1plus", "f951", "clang", "flang", "rustc"};
    for (size_t i = 0; i < COUNT(names); i++) {
        const char *rest = text_after(process_name, names[i]);
        rest = rest ? rest + strspn(rest, "+-0123456789") : "";
        if (*rest == ')')
            return names[i];
    }
    return NULL;
}

static bool read_stat(pid_t pid, Process *process, int64_t *start_ticks)
{
    char path[32], text[512];
    snprintf(path, sizeof path, "/proc/%d/stat", (int)pid);
    *process = (Process){.pid = pid};
    /* The name, in brackets, may hold anything. */
    const char *at = file_read_into(path, text, sizeof text) ? strrchr(text, ')') : NULL;
    if (at)
        process->compiler_name = compiler_name(strchr(text, '(') + 1);
    for (int field = 3; at && (at = strchr(at + 1, ' ')); field++) {
        if (field == STAT_PARENT)
            process->parent = (pid_t)strtol(at, NULL, 10);
        if (field == STAT_MAJOR_FAULTS || field == STAT_CHILDRENS_MAJOR_FAULTS)
            process->major_faults += strtoll(at, NULL, 10);
        if (field == STAT_USER_TIME || field == STAT_CHILDRENS_USER_TIME)
            process->user_ticks += strtoll(at, NULL, 10);
        if (field == STAT_START_TIME)
            *start_ticks = strtoll(at, NULL, 10);
        if (field == STAT_STACK_START) {
            /* The stack starts at the top of the addresses: 2, 3 or 4 GiB, as the kernel has it. */
            unsigned long long top = strtoull(at, NULL, 10);
            process->address_limit_kib = top <= UINT32_MAX ? (uint32_t)(top / 1024) : 0;
            return true;
        }
    }
    return false;
}

static int compare_pids(const void *a, const void *b)
{
    return ((const Process *)a)->pid - ((const Process *)b)->pid;
}

/* The kernel lists them in order, so as a rule nothing moves. qsort would allocate. */
static void insert(Process process, size_t count)
{
    for (; count > 0 && processes[count - 1].pid > process.pid; count--)
        processes[count] = processes[count - 1];
    processes[count] = process;
}

/* Only a process that is no older than this one can descend from it. opendir would allocate. */
static size_t list_younger_processes(void)
{
    Process process;
    int64_t own_start = 0, start;
    read_stat(getpid(), &process, &own_start);
    size_t count = 0;
    SCOPED_FD directory = open("/proc", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    alignas(struct dirent64) char entries[4096];
    for (long length; (length = syscall(SYS_getdents64, directory, entries, sizeof entries)) > 0;) {
        for (long at = 0; at < length && count < MOST_PROCESSES;) {
            const struct dirent64 *entry = (const struct dirent64 *)&entries[at];
            at += entry->d_reclen;
            pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
            if (pid > 0 && read_stat(pid, &process, &start) && start >= own_start)
                insert(process, count++);
        }
    }
    return count;
}

/* Returns what it holds itself. */
static int64_t add_process(const Process *process, TreeUsage *tree)
{
    char path[32], status[2048];
    snprintf(path, sizeof path, "/proc/%d/status", (int)process->pid);
    file_read_into(path, status, sizeof status);
    int64_t anonymous = keyed_number(status, "RssAnon");
    if (anonymous < 0)
        anonymous = keyed_number(status, "VmRSS"); /* before Linux 4.5 */
    tree->resident_kib +=
        MAX(0, anonymous) + MAX(0, keyed_number(status, "RssShmem")) + MAX(0, keyed_number(status, "VmPTE"));
    int64_t swapped_kib = MAX(0, keyed_number(status, "VmSwap"));
    tree->swapped_kib += swapped_kib;
    Largest own = {.pid = process->pid, .kib = anonymous + swapped_kib};
    if (own.pid != tree->top && own.kib > tree->largest.kib && sscanf(status, "Name: %15s", own.name) == 1)
        tree->largest = own;
    tree->mapped_kib = MAX(tree->mapped_kib, keyed_number(status, "RssFile"));
    int64_t addresses_kib = keyed_number(status, "VmPeak");
    if (process->address_limit_kib && addresses_kib > tree->addresses.peak_kib)
        tree->addresses = (AddressUse){addresses_kib, process->address_limit_kib};
    return own.kib;
}

static TreeUsage *owner_of(const Process *process, size_t process_count, TreeUsage *trees, size_t count,
                           TreeUsage *rest)
{
    for (int depth = 0; process && depth < DEEPEST_TREE; depth++) {
        if (process->pid == rest->top)
            return rest;
        for (size_t i = 0; i < count; i++)
            if (trees[i].top == process->parent)
                return &trees[i];
        process = bsearch(&(Process){.pid = process->parent}, processes, process_count, sizeof *processes,
                          compare_pids);
    }
    return NULL;
}

OtherUsage usage_sample(TreeUsage *trees, size_t count)
{
    TreeUsage rest = {.top = getpid()};
    for (size_t i = 0; i < count; i++)
        trees[i] = (TreeUsage){.top = trees[i].top};
    OtherUsage other = {0};
    size_t process_count = list_younger_processes();
    for (const Process *process = processes; process < processes + process_count; process++) {
        TreeUsage *owner = owner_of(process, process_count, trees, count, &rest);
        if (!owner)
            continue;
        int64_t kib = add_process(process, owner);
        if (owner == &rest && !other.compiler.pid && process->compiler_name)
            other.compiler = (struct Stray){process->pid, process->compiler_name, kib};
        owner->major_faults += process->major_faults;
        owner->user_ms += process->user_ticks * 1000 / sysconf(_SC_CLK_TCK);
        if (process->parent == owner->top && !owner->first_child)
            owner->first_child = process->pid;
    }
    other.resident_kib = rest.resident_kib;
    other.largest = rest.largest;
    return other;
}
