#!/bin/sh
# Unpacks a package for the store: DIRECTORY/files is its part of a root, and DIRECTORY/status its part of dpkg's list.
# usage: unpack-package.sh FILE.deb DIRECTORY
set -eu
name=${1%%_*}
mkdir "$2"
dpkg-deb --vextract "$1" "$2/files" >"$2/list"
dpkg-deb --field "$1" Package Version Architecture Multi-Arch Maintainer Description >"$2/status"
printf 'Status: install ok installed\n\n' >>"$2/status"
cd "$2/files"

# Plain files that the user can delete: no devices, and nothing that runs as its owner.
chmod -R u+rwX,a-st,go-w .
rm -rf dev usr/share/man usr/share/locale

# In dpkg's own place: which package has which library, from which verify makes the install line.
case $name in
*-dev) ;;
lib* | zlib*)
    mkdir -p var/lib/dpkg/info
    sed '/\/$/d; s/^.//' ../list >"var/lib/dpkg/info/$name.list"
    ;;
esac
rm ../list

for name in bin sbin lib lib64; do
    if [ -d "$name" ] && [ ! -L "$name" ]; then
        mkdir -p "usr/$name"
        cp -alf "$name/." "usr/$name"
        rm -rf "$name"
    fi
done

# An absolute link would lead to the build machine's own files.
[ ! -d usr ] || find usr -type l -lname '/*' -printf '%d %p\n' | while read -r depth link; do
    ln -sfn "$(printf "%${depth}s" "" | sed 's| |../|g')$(readlink "$link" | cut -c 2-)" "$link"
done
