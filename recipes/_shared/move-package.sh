#!/bin/sh
# Makes a package's programs run where they lie, on the libraries of whichever root they lie in, for machines that
# forbid namespaces. Scripts have to name their interpreter in full, so DIRECTORY/scripts lists them for move-root.sh.
# usage: move-package.sh DIRECTORY ROOT_WITH_PATCHELF LOADER
set -eu
cd "$1/files"
tools=$2 loader=$3

# Both have another name on each processor.
set -- "$tools"/usr/lib/*-linux-*/ld-linux*.so.?
tools_loader=$1

patchelf() {
    "$tools_loader" --library-path "${tools_loader%/*}" "$tools/usr/bin/patchelf" "$@"
}

# The file's own search path, inside the root, and then the root's libraries. For a library that is opened through
# a link at another depth these lead nowhere, and the program's own path serves.
search_path() {
    top=\$ORIGIN$(printf '/%s' "${file%/*}" | sed 's|/[^/]*|/..|g')
    printf '%s\n' "$1" | tr : '\n' | while read -r entry; do
        case $entry in
        "") ;;
        /*) printf '%s:' "$top$entry" ;;
        *) printf '%s:' "$entry" ;;
        esac
    done
    printf '%s' "$top/libraries:$top/usr/lib"
}

# Into a new file, since patchelf is running on some of them.
patch_file() {
    patchelf --output "$file.new" "$@" "$file"
    chmod --reference="$file" "$file.new"
    touch --reference="$file" "$file.new"
    mv "$file.new" "$file"
}

# An RPATH also holds for all that a program loads, unless that has a search path of its own.
move_elf() {
    own=$(patchelf --print-rpath "$file" 2>/dev/null) || return 0
    interpreter=$(patchelf --print-interpreter "$file" 2>/dev/null) || true
    [ -z "$own$interpreter" ] || patch_file --force-rpath --set-rpath "$(search_path "$own")"
    # Last, and by itself: otherwise patchelf 0.18 breaks a program that is not position-independent, such as Python.
    [ -z "$interpreter" ] || patch_file --set-interpreter "$loader"
}

# A cross GCC's libraries are for the target, in usr/TRIPLET and gcc-cross.
find . -regextype egrep -regex './usr/(s?bin|lib|libexec|share)/.*' -type f \
    \( -perm -u+x -o -name '*.so' -o -name '*.so.*' \) \
    ! -name 'libc.so*' ! -name 'ld-linux*' ! -path '*/gconv/*' ! -path '*/gcc-cross/*.so*' -printf '%P\n' >../programs
while read -r file; do
    start=
    read -r start <"$file" || true
    case $start in
    '#!'*/usr/bin/python3* | '#!'*/usr/bin/perl*) printf '%s\n' "$file" ;;
    ?ELF*) move_elf ;;
    esac
done <../programs >../scripts
rm ../programs
