#!/bin/sh
# The guest's init: mount, serve the host's commands, then leave the disks clean.
set -e
export PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin

# BusyBox is static, so it starts much faster under emulation.
busybox mount -t proc proc /proc
busybox mount -t sysfs sysfs /sys
busybox mount -t cgroup2 cgroup2 /sys/fs/cgroup
busybox mount -t tmpfs -o mode=755 tmpfs /run
busybox mkdir -m 1777 /dev/pts /dev/shm /run/lock
busybox mount -t devpts -o gid=5,mode=620 devpts /dev/pts
busybox mount -t tmpfs tmpfs /dev/shm
busybox mount -a
busybox ln -s /proc/self/fd /dev/fd
busybox ln -s fd/0 /dev/stdin
busybox ln -s fd/1 /dev/stdout
busybox ln -s fd/2 /dev/stderr
echo guest >/proc/sys/kernel/hostname
echo +memory >/sys/fs/cgroup/cgroup.subtree_control

# While it waits here, the shell also reaps orphans.
guest-agent

kill -s KILL -- -1 2>/dev/null || true
swapoff -a
# Killed processes take a moment to close their files.
until umount -a -t btrfs && mount -o remount,ro /; do
    sleep 0.2
done
echo "@halted"
exec sleep infinity
