#!/bin/sh
# Writes to ANSWER the -dev package that has a header, library, .pc file or -config program, by the index of the archive
# that ROOT is from. Of several files that match the one with the shortest path counts, and of its packages
# the one with the shortest name.
# Where a mirror's index of the suite fails its check, that of an OTHER-SUITE will do: it only suggests a name.
# usage: find-package.sh ANSWER STORE ROOT KEYRINGS PATTERN [OTHER-SUITE...]
set -eu
answer=$1 store=$2 root=$3 keyrings=$4 pattern=$5
shift 5
DAYS_OF_INDEX=30

architecture=$(dpkg-query --admindir="$root/var/lib/dpkg" --show --showformat='${Architecture}' libc6)
# The first is the suite itself. Its updates bring no new headers.
own=$(sed -En '1s|^deb (\[[^]]*\] )?|deb |p' "$root/etc/apt/sources.list")
index=$store/contents-$architecture-$(echo "$own" | sha256sum | cut -c -12)

fetch_index() (
    scratch=$(mktemp -d)
    mkdir -p "$scratch/etc/apt/apt.conf.d" "$scratch/etc/apt/preferences.d" "$scratch/var/lib/apt/lists/partial" "$store"
    echo "$sources" | sed "s|^deb |deb [signed-by=$keyrings] |" >"$scratch/etc/apt/sources.list"
    # Debian has one for each component, and Ubuntu one for all.
    cat >"$scratch/apt.conf" <<END
Dir "$scratch";
APT { Architecture "$architecture"; Architectures "$architecture"; Sandbox::User "root"; };
Acquire { Languages "none"; Retries "3"; };
Acquire::IndexTargets::deb {
    Packages::DefaultEnabled "false";
    Contents { MetaKey "\$(COMPONENT)/Contents-\$(ARCHITECTURE)"; ShortDescription "Contents"; KeepCompressed "true"; };
    Contents-whole { MetaKey "Contents-\$(ARCHITECTURE)"; ShortDescription "Contents"; KeepCompressed "true"; };
};
END
    APT_CONFIG=$scratch/apt.conf apt-get -q update --error-on=any -opkgCacheFile::Generate=false || exit
    for file in "$scratch"/var/lib/apt/lists/*Contents-*; do
        /usr/lib/apt/apt-helper cat-file "$file" >"$scratch/whole" || exit
        LC_ALL=C grep -E '^usr/(include/|lib/|share/pkgconfig/|bin/).*-dev(,|$)' "$scratch/whole" || true
    done >"$index.$$" && sync "$index.$$" && mv "$index.$$" "$index" && rm -rf "$scratch"
)

# By the suite's list of packages, which unpack-root.sh has kept.
is_withdrawn() {
    name=$1
    set -- "$store/lists/$(echo "$own" | cut -d ' ' -f 3)-$architecture"-*/*_Packages*
    [ -e "$1" ] && ! /usr/lib/apt/apt-helper cat-file "$@" 2>/dev/null | grep -qxF "Package: $name"
}

fetch_any() {
    for suite; do
        sources=$(echo "$own" | awk -v suite="$suite" 'suite { $3 = suite } { print }')
        status=0
        fetch_index || status=$?
        [ "$status" != 0 ] || break
    done
    return "$status"
}

[ -n "$(find "$index" -mtime "-$DAYS_OF_INDEX" 2>/dev/null)" ] || fetch_any "" "$@"
LC_ALL=C grep -E "^($pattern)[[:space:]]" "$index" | awk '{
    for (count = split($NF, names, ","); count; count--) {
        sub(".*/", "", names[count])
        if (names[count] ~ /-dev$/)
            print length($1), length(names[count]), names[count]
    }
}' | sort -k 1,1n -k 2,2n -k 3 | while read -r _ _ name; do
    is_withdrawn "$name" || { echo "$name" && break; }
done >"$answer"
