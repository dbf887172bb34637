#!/bin/sh
# Edits a file of the source with sed, and fails if that changes nothing.
# usage: edit.sh [--if PATTERN] FILE SED_ARGUMENT...
# --if is for a fault that only some versions have: a file without such a line is left alone, and none may remain.
set -eu
sign=
if [ "$1" = --if ]; then
    sign=$2
    shift 2
fi
file=$1
shift

refuse() {
    echo "error: the recipe has to edit $file, and $1. This source is not as the recipe expects" >&2
    exit 1
}

[ -f "$file" ] || refuse "there is no such file"
[ -z "$sign" ] || grep -q -e "$sign" "$file" || exit 0
before=$(cksum <"$file")
sed -i "$@" "$file"
[ "$(cksum <"$file")" != "$before" ] || refuse "\`sed $*\` changes nothing there"
[ -z "$sign" ] || ! grep -q -e "$sign" "$file" || refuse "after \`sed $*\` a line still matches '$sign'"
