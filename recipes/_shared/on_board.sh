#!/bin/sh
# Runs on the board. Each install has a folder of its own, and a link names the one that has passed its checks.
# usage: on_board.sh NAME VERSION ACTION [ARGUMENT...]
set -eu
name=$1 version=$2 action=$3
shift 3
export LC_ALL=C.UTF-8
top=$HOME/armbuild-installed
own=.versions/$name/$version
mkdir -p "$top"
cd "$top"

# Few programs name a full disk as such.
tell_if_full() {
    [ $? = 0 ] || [ "$(stat -f -c %a "$top")" -gt 16 ] || echo "No space left on device" >&2
}
trap tell_if_full EXIT

# Keeps the install in use and the one before it, to which the user may have added packages.
clear_others() {
    for folder in ".versions/$name"/*; do
        [ "$folder" = "$(readlink "$name")" ] || [ "$folder" = "$(readlink "$name.previous")" ] || rm -rf "$folder"
    done
}

case $action in
is-current)
    [ "$(readlink "$name")" = "$own" ] && [ -d "$own" ]
    ;;
clear)
    if [ -e "$name" ] && [ ! -L "$name" ]; then
        echo "$top/$name is not armbuild's; move it away" >&2
        exit 1
    fi
    [ "$(readlink "$name.previous")" != "$own" ] || rm "$name.previous"
    clear_others
    ;;
receive)
    [ "$1" = . ] || rm -rf "${own:?}/$1"
    mkdir -p "$own/$1"
    tar -xmof - -C "$own/$1"
    ;;
install)
    cd "$own"
    # /tmp may be RAM.
    export TMPDIR="$PWD/.armbuild"
    # Debian's Python has no pip of its own, so one has come along.
    /usr/bin/python3 -m venv --without-pip --system-site-packages "$PWD"
    pip=$(echo .armbuild/dependencies/pip-*.whl)
    install() {
        bin/python "$pip/pip" --isolated --disable-pip-version-check install --no-cache-dir --no-compile --no-index "$@"
    }
    # First alone, so that a copy on the system cannot stand in for them.
    install --ignore-installed --no-deps "$pip" "$@"
    # Also those that no wheel asks for, such as NumPy beside PyTorch.
    for wheel in .armbuild/dependencies/*.whl; do
        wheel=${wheel##*/}
        set -- "$@" "${wheel%%-*}"
    done
    install --find-links .armbuild/dependencies "$@"
    ;;
run)
    cd "$own"
    PATH=$PWD/bin:$PATH
    exec "$@"
    ;;
switch)
    find "$own/.armbuild" -name '*.whl' -exec rm {} +
    find "$own/.armbuild/package" -name '*.tar.gz' -exec mv {} "$own" \; 2>/dev/null || :
    sync
    [ ! -L "$name" ] || ln -sfn "$(readlink "$name")" "$name.previous"
    ln -sfn "$own" "$name.new"
    mv -T "$name.new" "$name"
    sync
    clear_others
    ;;
esac
