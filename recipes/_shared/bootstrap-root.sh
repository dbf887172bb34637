#!/bin/sh
# Makes a private Debian root, which appears under its name only once it is whole. Runs as root.
# usage: bootstrap-root.sh DIRECTORY OWNER SUITE PACKAGES [MIRROR]
set -eu
root=$1 owner=$2 suite=$3 packages=$4
shift 4

# Another build may be making the same root.
exec 9>"$root.lock"
flock 9
if [ -d "$root" ]; then
    exit 0
fi

rm -rf --one-file-system "$root.partial"
mmdebstrap --mode=root --format=directory --variant=apt --include="$packages" \
    --dpkgopt=force-unsafe-io \
    --dpkgopt='path-exclude=/usr/share/man/*' \
    --dpkgopt='path-exclude=/usr/share/locale/*' \
    -- "$suite" "$root.partial" "$@"

# The user gets plain files that they can delete: no devices, and nothing that runs as root.
rm -rf --one-file-system "${root:?}.partial/dev"
chown -hR "$owner" "$root.partial" "$root.lock"
find "$root.partial" -type f -perm /6000 -exec chmod ug-s {} +
sync -f "$root.partial"
mv "$root.partial" "$root"
