"""A file that needs more than the board's RAM, and everything that swap can go through."""

import json
import re
import time

from guest import Guest
from scenario import PATIENCE, board, expect, swap_state

HEAVY = "armbuild build cmake --source heavy --workdir work --out out --verbose"
LIGHT = "armbuild build cmake --source sums --workdir light --out light-out --verbose"
LEAVE_SUDO = "mv /usr/bin/sudo /usr/bin/sudo-away"


def build_heavy(guest: Guest, options: str = "", prefix: str = "") -> str:
    before, began = swap_state(guest), time.monotonic()
    status, output = guest.run(f"{prefix}{HEAVY} {options}", PATIENCE, user="pi")
    print(output)
    expect(status == 0 and guest.check("out/bin/heavy", user="pi").strip() == "1234",
           f"the heavy project is built, in {time.monotonic() - began:.0f} s")
    expect(swap_state(guest) == before, "swap is as it was found", swap_state(guest))
    return output


def start_light(guest: Guest, options: str = "") -> str:
    """Leaves a build running with its swap on, and returns its pid."""
    job = guest.start(f"rm -rf light; echo $$; exec {LIGHT} {options}", user="pi")
    guest.wait_for(job, "configure: starting", PATIENCE)
    return job.output.split()[0]


def await_state(guest: Guest, state: str) -> bool:
    for _ in range(60):
        if swap_state(guest) == state:
            return True
        guest.sleep(1)
    return False


def survive_kills(guest: Guest) -> None:
    before = swap_state(guest)
    driver = start_light(guest)
    during = guest.check("cat /proc/swaps; stat -c 'mode %a' /armbuild-*; cat /proc/sys/vm/swappiness")
    expect(all(sign in during for sign in ("/dev/zram", "mode 600", "\n100")),
           "zram, a private file and swappiness are set for the build", during)
    guest.check(f"kill -KILL {driver}")
    expect(await_state(guest, before), "the keeper undoes it all when the driver is killed", swap_state(guest))

    driver = start_light(guest)
    keeper = guest.check("ls /var/lib/armbuild").strip().rsplit("-", 1)[1]
    guest.check(f"kill -KILL {keeper} {driver}")
    expect(swap_state(guest) != before, "with the keeper killed too, the swap stays")
    guest.check("armbuild clean --keep-work", PATIENCE, user="pi")
    expect(swap_state(guest) == before, "`clean` removes it", swap_state(guest))


def pi_zero() -> None:
    with board("rpi-zero", "heavy", "sums") as guest:
        probe = json.loads(guest.check("armbuild probe --json", PATIENCE, user="pi"))
        expect((probe["board"]["profile"], probe["cpu"]["isa"], probe["cpu"]["cores"]) == ("rpi-zero", "armv6", 1),
               "the board is recognised", str(probe))
        status, output = guest.run("cmake -G Ninja -S heavy -B plain && ninja -C plain", PATIENCE, user="pi")
        expect(status and "Killed signal terminated program cc1plus" in output, "plain Ninja dies", output)
        output = build_heavy(guest)
        expect("rpi-zero (armv6)" in output and output.count("asking sudo") == 1, "it took one sudo, and no option")
        expect(guest.check("stat -c %U out/bin/heavy work/journal", user="pi").split() == ["pi", "pi"],
               "the results are the user's")
        print(guest.check("armbuild costs --workdir work | grep heavy.cpp", user="pi"))
        survive_kills(guest)
        guest.check(LEAVE_SUDO)
        status, output = guest.run(LIGHT, PATIENCE, user="pi")
        expect(status == 0 and "mkswap" in output, "without root it prints the commands, and a build that fits goes on",
               output)


def aarch64() -> None:
    with board("aarch64", "heavy", "sums") as guest:
        guest.check("fallocate -l 16M /theirs && chmod 600 /theirs && mkswap /theirs && swapon /theirs")
        limited = ("mkdir /sys/fs/cgroup/small && cd /sys/fs/cgroup/small && echo 200M >memory.max && "
                   "echo 0 >memory.swap.max && echo $$ >cgroup.procs && cd /home/pi && ")
        status, output = guest.run(f"{limited} armbuild probe --json && "
                                   "armbuild build cmake --source heavy --workdir /root/w --out /root/o", PATIENCE)
        cgroup = json.loads(output.splitlines()[0])["cgroup"]
        expect(cgroup == {"version": 2, "limit_bytes": 200 << 20, "swap_limit_bytes": 0}, "cgroup v2 is read", output)
        expect(status == 3 and re.search(r"heavy.cpp does not fit.* more than \d+ MiB", output),
               "under that limit the build names the file that cannot fit", output)
        print(output.splitlines()[-1])

        # A recipe whose cost table is far too hopeful, so that the swap has to grow.
        guest.check("r=.config/armbuild/recipes/cmake; mkdir -p $r && "
                    "cp /usr/local/share/armbuild/recipes/cmake/* $r && "
                    "echo 'costs: {gcc: costs.tsv}' >>$r/recipe.yaml && "
                    "printf '# armbuild cost table, format 1\\n360000\\t1\\tx\\n' >$r/costs.tsv", user="pi")
        guest.check("mount -o remount,ro /mnt/btrfs")
        output = build_heavy(guest)
        expect("of zram swap" in output and "(ext4)" in output, "it used zram and a swap file on ext4")

        guest.check("mount -o remount,rw /mnt/btrfs && "
                    "fallocate -l $(($(df -k --output=avail / | tail -n 1) - 150000))K /filler")
        guest.check("rm -r work out && sed -i s/360000/1000/ .config/armbuild/recipes/cmake/costs.tsv", user="pi")
        output = build_heavy(guest)
        expect("none added" in output and "with more swap" in output and "(btrfs)" in output,
               "with ext4 full, the swap grew on btrfs after the file was killed alone")
