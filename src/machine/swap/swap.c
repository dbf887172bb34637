#include "machine/swap/swap.h"

#include "base/process.h"
#include "base/socket.h"
#include "base/units.h"
#include "machine/probe/memory.h"
#include "machine/swap/swap_keeper.h"
#include "machine/swap/swap_record.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <sys/socket.h>
#include <unistd.h>

#define LEAST_GROWTH_KIB (256 * MIB_IN_KIB)
#define SPARE_DISK_KIB (128 * MIB_IN_KIB)

/* An SD card is slow, and swapping wears it out. */
static int speed_rank(const Disk *disk)
{
    return text_starts(disk->device, "/dev/nvme")                                              ? 2
           : text_starts(disk->device, "/dev/mmcblk") || text_equal(disk->device, "/dev/root") ? 0
                                                                                               : 1;
}

const Disk *swap_best_disk(const Disks *disks, int64_t needed_kib)
{
    SCOPED_ARENA(scratch);
    Strings suitable = STRINGS(&scratch, "ext4", "ext3", "ext2", "xfs", "btrfs", "f2fs");
    const Disk *best = NULL;
    FOR_EACH (disk, disks) {
        bool is_real = !text_starts(disk->device, "/dev/loop") && !text_starts(disk->device, "/dev/zram");
        if (!is_real || !disk->writable || disk->free_kib < needed_kib ||
            !strings_contain(&suitable, disk->file_system))
            continue;
        if (!best || speed_rank(disk) > speed_rank(best) ||
            (speed_rank(disk) == speed_rank(best) && disk->free_kib > best->free_kib))
            best = disk;
    }
    return best;
}

/* The keeper detaches itself once it is connected, so sudo is done with when this returns. */
static bool start_keeper(Swap *swap, bool may_ask)
{
    if (swap->keeper || swap->has_no_rights)
        return swap->keeper;
    SCOPED_ARENA(scratch);
    Command command =
        command_as_root(&scratch, STRINGS(&scratch, swap->program, SWAP_KEEPER_COMMAND, swap->run_directory));
    if (command.uses_terminal && may_ask)
        tell_text(&swap->listener, EVENT_NOTE,
                  "swap needs root: asking sudo, this once, for a small process that adds and removes it");
    if (command.uses_terminal && !may_ask)
        command.argv.items[1] = "--non-interactive";
    int listener = socket_listen(swap->run_directory, SWAP_KEEPER_SOCKET);
    pid_t pid;
    Error ignored;
    if (listener >= 0 && process_start(&command, &pid, &ignored) && process_wait(pid) == 0)
        swap->keeper = accept4(listener, NULL, NULL, SOCK_CLOEXEC);
    close(listener);
    swap->keeper = MAX(0, swap->keeper);
    swap->has_no_rights = !swap->keeper;
    return swap->keeper;
}

/* NULL if the keeper did it; otherwise why not. */
static const char *ask(Arena *arena, Swap *swap, bool may_ask, SwapOrder order)
{
    if (!start_keeper(swap, may_ask))
        return "it needs root, and sudo did not give it";
    char *answer = arena_alloc(arena, sizeof(Error));
    if (send(swap->keeper, &order, sizeof order, MSG_NOSIGNAL) < 0 ||
        recv(swap->keeper, answer, sizeof(Error) - 1, 0) <= 0)
        return "the swap keeper has gone";
    return *answer ? answer : NULL;
}

static bool add_zram(Swap *swap, int64_t kib)
{
    SCOPED_ARENA(scratch);
    const char *refusal = ask(&scratch, swap, true, (SwapOrder){.action = SWAP_ADD_ZRAM, .kib = kib});
    if (refusal && !swap->has_no_rights)
        tell_detail(&swap->listener, "no zram (%s); a larger swap file takes its place", refusal);
    if (refusal)
        return false;
    tell_text(&swap->listener, EVENT_NOTE, "added %s of zram swap", size_text(kib).text);
    swap->added_kib += kib / ZRAM_SIZE_PER_GAIN;
    return true;
}

static void advise(Arena *arena, const Swap *swap, const Disk *disk, int64_t kib, const char *refusal)
{
    const char *path = "/path/on/an/ext4/disk/swapfile";
    if (disk)
        path = shell_quote(arena, arena_printf(arena, "%s/swapfile-for-armbuild",
                                               disk->mount_point[1] ? disk->mount_point : ""));
    bool is_btrfs = disk && text_equal(disk->file_system, "btrfs");
    tell_text(&swap->listener, EVENT_WARNING,
              "cannot add %s of swap: %s. To add it by hand, as root:\n"
              "    f=%s; install -m 600 /dev/null \"$f\"%s\n"
              "    fallocate -l %" PRId64 "M \"$f\" && mkswap \"$f\" && swapon \"$f\"",
              size_text(kib).text, refusal, path, is_btrfs ? " && chattr +C \"$f\"" : "",
              howmany(kib, MIB_IN_KIB));
}

static bool add_file(Swap *swap, int64_t kib, bool may_ask)
{
    SCOPED_ARENA(scratch);
    Disks disks = disks_probe(&scratch);
    const Disk *disk = swap_best_disk(&disks, kib + swap->keep_free_kib + SPARE_DISK_KIB);
    const char *refusal = "no ext4, XFS, btrfs or F2FS disk has room for it";
    if (disk) {
        SwapOrder order = {.action = SWAP_ADD_FILE, .kib = kib};
        snprintf(order.directory, sizeof order.directory, "%s", disk->mount_point);
        refusal = ask(&scratch, swap, may_ask, order);
    }
    if (refusal) {
        advise(&scratch, swap, disk, kib, refusal);
        return false;
    }
    tell_text(&swap->listener, EVENT_NOTE, "added a swap file of %s on %s (%s)", size_text(kib).text,
              disk->mount_point, disk->file_system);
    swap->added_kib += kib;
    return true;
}

static void measure(Swap *swap)
{
    SCOPED_ARENA(scratch);
    SwapDevices devices = swap_devices(&scratch, "/");
    swap->usable_kib = swap_gain_kib(&devices, swap->cgroup);
}

static bool undo(Swap *swap, SwapAction action)
{
    SCOPED_ARENA(scratch);
    const char *refusal = ask(&scratch, swap, true, (SwapOrder){.action = action});
    if (refusal)
        tell_text(&swap->listener, EVENT_WARNING,
                  "armbuild's swap is still there: %s. `armbuild clean --keep-work` tries again", refusal);
    else
        tell_text(&swap->listener, EVENT_NOTE, "removed the swap that %s added",
                  action == SWAP_UNDO ? "this build" : "an interrupted build");
    return !refusal;
}

void swap_begin(Swap *swap, int64_t zram_kib, int64_t file_kib)
{
    SCOPED_ARENA(scratch);
    if (swap_records_abandoned(&scratch, SWAP_RECORD_DIRECTORY).count)
        swap->has_leftovers = !undo(swap, SWAP_UNDO_ABANDONED);
    if ((zram_kib || file_kib) && swap->cgroup->swap_limit_kib == 0) {
        tell_text(&swap->listener, EVENT_WARNING,
                  "cannot add swap: this cgroup may use none; raise its memory.swap.max");
        swap->most_kib = zram_kib = file_kib = 0;
    }
    if (zram_kib && !add_zram(swap, zram_kib))
        file_kib += zram_kib / ZRAM_SIZE_PER_GAIN;
    if (file_kib)
        add_file(swap, file_kib, true);
    measure(swap);
}

bool swap_grow(Swap *swap, int64_t reached_kib)
{
    int64_t kib = MIN(swap->most_kib - swap->added_kib, MAX(LEAST_GROWTH_KIB, reached_kib));
    if (kib < MIB_IN_KIB || swap->cgroup->swap_limit_kib == 0 || !add_file(swap, kib, false))
        return false;
    measure(swap);
    return true;
}

bool swap_end(Swap *swap)
{
    bool undone = !swap->added_kib || undo(swap, SWAP_UNDO);
    if (swap->keeper)
        close(swap->keeper);
    swap->keeper = 0;
    return undone && !swap->has_leftovers;
}

int64_t swap_usable_kib(const Swap *swap)
{
    return swap->usable_kib;
}
