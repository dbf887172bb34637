#!/bin/sh
# Makes a private copy of a system, which appears under its name only once it is whole.
# Its files are hard links into STORE, where each package is unpacked once. So nothing may write to them.
# No package's script is run, so this needs no root, and works for any processor.
# usage: unpack-root.sh DIRECTORY STORE SUITE PORT|native stay|move KEYRINGS COMPONENTS|"" MIRROR|"" PACKAGE...
# Paths are absolute, and the roots that share a store lie in one directory.
set -eu
here=$(dirname "$(readlink -f "$0")")
root=$1 store=$2 suite=$3 port=$4 fate=$5 keyrings=$6 components=$7 mirror=$8
shift 8
roots=$(dirname "$root")
draft=$roots/root.draft scratch=$store/draft
DAYS_OF_LISTS=7

case $port in
native) architecture=$(dpkg --print-architecture) ;;
armv6hf)
    architecture=armhf
    set -- '?name(^libgcc-[0-9]+-dev-armel-cross$)' libc6-dev-armel-cross "$@"
    ;;
*) architecture=$port ;;
esac

digest() {
    sha256sum | cut -c -12
}

remove_drafts() {
    # A package may have a directory that cannot be written.
    [ ! -d "$scratch" ] || find "$scratch" -type d ! -perm -u+rwx -exec chmod u+rwx {} \;
    rm -rf "$draft" "$scratch"
}

# On a full disk, tar only says that it wrote too little.
name_full_disk() {
    df -Pk "$store" "$roots" | awk 'NR > 1 && $4 < 1024 { print "error: No space left on device: " $6; exit }' >&2
}

# A root without packages, for which mmdebstrap knows the sources of the suite.
begin_root() {
    # apt's own user could not read the keyrings.
    mmdebstrap --quiet --mode=chrootless --variant=extract --format=directory --arch="$architecture" \
        --skip=check/chrootless --skip=check/signed-by --skip=update ${components:+"--components=$components"} \
        --aptopt='APT::Sandbox::User "root"' --aptopt='Acquire::Retries "3"' "$suite" "$draft" ${mirror:+"$mirror"}
    rm -rf "${draft:?}/dev"
    sources=$draft/etc/apt/sources.list
    # What one key has vouched for is of no use to a system with another.
    key=$(printf %s "$keyrings" | xargs -d , cat "$sources" | digest)
    lists=$store/lists/$suite-$architecture-$key
    # mmdebstrap would pick this machine's keyring, which may be too old.
    sed -Ei "s|^deb (\[[^]]*\] )?|deb [signed-by=$keyrings] |" "$sources"
    export APT_CONFIG="$scratch/apt.conf"
    cat >"$APT_CONFIG" <<END
Dir "$draft";
APT { Architecture "$architecture"; Architectures "$architecture"; Install-Recommends "false"; };
Acquire::Languages "none";
pkgCacheGen::ForceEssential ",";
END
}

# usage: apt_in LISTS ARGUMENT...
apt_in() {
    state=$1
    shift
    apt-get -q -oDir::Etc::SourceList="$state/sources.list" -oDir::State::Lists="$state" \
        -oDir::State::Status="$state/status" -oDir::Cache::pkgcache="$state/pkgcache.bin" \
        -oDir::Cache::srcpkgcache= "$@"
}

refresh_lists() {
    mkdir -p lists/partial "$store/lists"
    cp "$sources" lists
    touch lists/status
    apt_in "$scratch/lists" update --error-on=any -oAPT::Get::List-Cleanup=false -opkgCacheFile::Generate=false
    sync -f lists
    [ ! -e "$lists" ] || mv "$lists" old-lists
    mv lists "$lists"
}

# Writes `entries`, the names in the store of all that the root needs, and `missing`, those that it has downloaded.
download() {
    apt_in "$lists" install -qq --print-uris -oAcquire::ForceHash=SHA256 -- "$@" >uris || return
    sed -En "s/^'.*' (\S+)\.deb [0-9]+ (SHA256:)?(\S{0,12})\S*$/\1_\3/p" uris | LC_ALL=C sort >entries || return
    shelf=$store/plain
    if [ "$fate" = move ]; then
        # A program holds the path of its loader, which has to be that of the root's own C library.
        key=$({ echo "$roots" && grep ^libc6_ entries; } | digest)
        shelf=$store/moved-$key loader=$roots/loaders/$key
    fi
    while read -r entry; do
        [ -d "$shelf/$entry" ] || echo "$entry" || return
    done <entries >missing || return
    # shellcheck disable=SC2046 # a list of NAME=VERSION
    [ ! -s missing ] || apt_in "$lists" download $(sed -E 's/_([^_]*)_.*/=\1/; s/%3a/:/g' missing)
}

# usage: add_files DIRECTORY TO. Where two packages have one name, the first keeps it.
add_files() {
    # tar does what cp cannot: it crosses file systems, and follows another package's link to a directory.
    cp -al "$1/." "$2" 2>/dev/null || {
        tar -C "$1" -cf copy.tar .
        tar -C "$2" -xpf copy.tar --skip-old-files --keep-directory-symlink
    }
}

# With the root's own patchelf, since this machine may have none.
move_missing() {
    grep -E '^(patchelf|libc6|libstdc\+\+6|libgcc-s1)_' entries | while read -r entry; do
        [ -d "new/$entry" ] && from=new || from=$shelf
        add_files "$from/$entry/files" tools
    done
    for entry in new/*; do
        sh "$here/move-package.sh" "$entry" "$scratch/tools" "$loader"
    done
}

store_missing() {
    mkdir new tools
    while read -r entry; do
        sh "$here/unpack-package.sh" "${entry%_*}.deb" "new/$entry"
        rm "${entry%_*}.deb"
    done <missing
    [ "$fate" = stay ] || move_missing
    sync -f new
    mv new/* "$shelf"
}

# Prints that file of each package.
gather() {
    sed "s|$|/$1|" entries | env -C "$shelf" xargs -r cat
}

# Another build may be making a root, even this one.
exec 9<"$roots"
flock 9
if [ -d "$root" ]; then
    exit 0
fi
remove_drafts
trap '[ -d "$root" ] || name_full_disk; remove_drafts' EXIT
mkdir -p "$scratch"
cd "$scratch"

begin_root
# Older lists may lack a name, or have a file that the mirror has dropped.
if [ -z "$(find "$lists/sources.list" -mtime "-$DAYS_OF_LISTS" 2>/dev/null)" ] || ! download "$@" 2>/dev/null; then
    refresh_lists
    download "$@"
fi
mkdir -p "$shelf"
[ ! -s missing ] || store_missing

while read -r entry; do
    add_files "$shelf/$entry/files" "$draft"
done <entries
gather status >"$draft/var/lib/dpkg/status"
sh "$here/finish-root.sh" "$draft" "$port"
if [ "$fate" = move ]; then
    gather scripts >to-move
    sh "$here/move-root.sh" "$draft" "$root" "$loader" <to-move
fi
sync -f "$draft"
mv "$draft" "$root"
