#include "host/host.h"

#include "base/file.h"
#include "base/path.h"

#include <sched.h>
#include <string.h>
#include <sys/param.h>

/* A device-tree property is a row of NUL-terminated strings. */
static Strings tree_property(Arena *arena, const char *root, const char *name)
{
    size_t length = 0;
    const char *bytes =
        file_read(arena, path_join(arena, root, arena_printf(arena, "proc/device-tree/%s", name)), &length);
    if (!bytes)
        bytes = file_read(
            arena, path_join(arena, root, arena_printf(arena, "sys/firmware/devicetree/base/%s", name)),
            &length);
    Strings values = {0};
    for (size_t at = 0; bytes && at < length; at += strlen(bytes + at) + 1)
        PUSH(arena, &values, bytes + at);
    return values;
}

static void read_board(Arena *arena, const char *root, Host *host)
{
    Strings model = tree_property(arena, root, "model");
    host->model = model.count ? model.items[0] : NULL;
    host->compatible = tree_property(arena, root, "compatible");
    char *vendor = file_read(arena, path_join(arena, root, "sys/class/dmi/id/sys_vendor"), NULL);
    char *product = file_read(arena, path_join(arena, root, "sys/class/dmi/id/product_name"), NULL);
    if (!vendor || !product)
        return;
    PUSH(arena, &host->compatible, arena_printf(arena, "dmi:%s,%s", text_trim(vendor), text_trim(product)));
    if (!host->model)
        host->model = arena_printf(arena, "%s %s", text_trim(vendor), text_trim(product));
}

static int usable_cores(const Host *host, bool is_running)
{
    int cores = host->cpu.cores;
    cpu_set_t allowed;
    if (is_running && sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        cores = CPU_COUNT(&allowed);
    if (host->cgroup.cpu_percent > 0)
        cores = (int)MIN(cores, (host->cgroup.cpu_percent + 99) / 100);
    return cores;
}

Host host_probe(Arena *arena, const char *root)
{
    bool is_running = text_equal(root, "/");
    Host host = {
        .cpu = cpu_probe(arena, root),
        .cgroup = cgroup_probe(arena, root),
        .health = health_probe(root),
        .software = software_probe(arena, root),
    };
    host.memory = memory_probe(arena, root, &host.cgroup);
    host.usable_cores = usable_cores(&host, is_running);
    read_board(arena, root, &host);
    if (is_running)
        host.disks = disks_probe(arena);
    return host;
}
