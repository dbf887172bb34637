#!/bin/sh
# Runs on the board. Each install has a folder of its own, and a link names the one that has passed its checks.
# usage: on_board.sh TOP NAME VERSION ACTION [ARGUMENT...]
set -eu
top=$1 name=$2 version=$3 action=$4
shift 4
export LC_ALL=C.UTF-8
case $top in /*) ;; *) top=$HOME/$top ;; esac
own=.versions/$name/$version
mkdir -p "$top"
cd "$top"

# Few programs name a full disk as such.
tell_if_full() {
    [ $? = 0 ] || [ "$(stat -f -c %a "$top")" -gt 16 ] || echo "No space left on device" >&2
}
trap tell_if_full EXIT

is_linked() {
    [ "$1" = "$(readlink "$name")" ] || [ "$1" = "$(readlink "$name.previous")" ]
}

# Keeps the install in use and the one before it, to which the user may have added packages, and the one named.
clear_others() {
    for folder in ".versions/$name"/*; do
        [ "$folder" = "${1-}" ] || is_linked "$folder" || rm -rf "$folder"
    done
}

# Whether NAME is free, or is that owner's. An install with no word of its owner is known by having these files.
may_have_name() {
    case $name in *.previous | *.new) return 1 ;; esac
    if [ -s ".versions/$name/.owner" ]; then
        [ "$(cat ".versions/$name/.owner")" = "$owner" ]
        return
    fi
    [ -L "$name" ] && [ -d "$name" ] || return 0
    found=0
    for file; do
        [ ! -e "$name/$file" ] || found=$((found + 1))
    done
    [ $((found * 2)) -ge $# ]
}

# What of the venv's own files is gone, or no longer makes it one. Users add to the scripts that activate it.
venv_frame_damage() {
    grep -qs '^include-system-site-packages = true' pyvenv.cfg || echo pyvenv.cfg
    for file in bin/python bin/python3; do
        [ "$(readlink -f "$file")" = "$(readlink -f /usr/bin/python3)" ] || echo "$file"
    done
    for file in bin/activate bin/activate.csh bin/activate.fish; do
        grep -qs VIRTUAL_ENV "$file" || echo "$file"
    done
}

# Makes those files, and leaves the sound ones as they are.
make_venv() {
    [ -n "$(venv_frame_damage)" ] || return 0
    for file in bin/activate bin/activate.csh bin/activate.fish; do
        ! grep -qs VIRTUAL_ENV "$file" || cp -p "$file" "$file.kept"
    done
    rm -f pyvenv.cfg bin/python bin/python3 bin/python3.[0-9] bin/python3.[0-9][0-9]
    # Debian's Python has no pip of its own, so one has come along.
    /usr/bin/python3 -m venv --without-pip --system-site-packages "$PWD"
    for file in bin/activate*.kept; do
        [ ! -e "$file" ] || mv "$file" "${file%.kept}"
    done
}

case $action in
claim)
    # OWNER SECOND-NAME FILE...: prints the project's name here, and the login shell.
    owner=$1 second=$2
    shift 2
    if [ -d ".versions/$second" ] || ! may_have_name "$@"; then
        name=$second
    fi
    if [ -e "$name" ] && [ ! -L "$name" ]; then
        echo "$top/$name is not armbuild's; move it away" >&2
        exit 1
    fi
    mkdir -p ".versions/$name"
    [ -s ".versions/$name/.owner" ] || echo "$owner" >".versions/$name/.owner"
    printf '%s\n' "$name" "${SHELL:-sh}"
    ;;
state)
    # What was cut off before it was ever in use is begun afresh.
    if [ ! -d "$own" ] || { [ -e "$own/.unchecked" ] && ! is_linked "$own"; }; then
        rm -rf "$own"
        echo absent
    elif [ ! -e "$own/.unchecked" ] && is_linked "$own"; then
        echo checked
    fi
    ;;
frame)
    # An empty venv, unless there is one. What was sent to it before stays, since laid.py can tell if that is whole.
    # Prints its state, whether it lacks a pip, and last its Python's version.
    [ -d "$own" ] || { mkdir -p "$own" && : >"$own/.unchecked"; }
    ! is_linked "$own" || { echo linked && [ -e "$own/.unchecked" ]; } || echo checked
    cd "$own"
    make_venv
    [ -e bin/pip ] || echo "no pip"
    bin/python -I -S -c 'import sys; print("%d.%d" % sys.version_info[:2])'
    ;;
unpack)
    tar -xzof - -C "$own"
    ;;
files-damage)
    # Its input has three lines for each file: its kind, its SHA-256 or its target, and its name.
    cd "$own"
    command -v sha256sum >/dev/null || { echo "there is no sha256sum" >&2 && exit 1; }
    exec 3>&1
    while read -r kind && IFS= read -r content && IFS= read -r file; do
        if [ "$kind" = link ]; then
            [ "$(readlink "./$file")" = "$content" ] || printf '%s\n' "$file" >&3
        elif [ -f "$file" ] && [ -r "$file" ] && { [ "$kind" = file ] || [ -x "$file" ]; }; then
            printf '%s  ./%s\n' "$content" "$file"
        else
            printf '%s\n' "$file" >&3
        fi
    done | LANGUAGE=C sha256sum -c 2>/dev/null | sed -n '/^\\/s/\\\(.\)/\1/g; s|^\./\(.*\): FAILED.*|\1|p'
    ;;
venv)
    # SCRIPT list|prune|record WHEEL... -- DEPENDENCY..., where the script is venv_damage.py.
    cd "$own"
    if [ "$2" = list ]; then
        venv_frame_damage | grep . || bin/python -I -B -c "$@" || echo "the venv"
    else
        make_venv
        bin/python -I -B -c "$@"
    fi
    ;;
begin)
    clear_others "$own"
    mkdir -p "$own"
    : >"$own/.unchecked"
    ;;
clear)
    clear_others
    ;;
receive)
    [ "$1" = . ] || rm -rf "${own:?}/$1"
    mkdir -p "$own/$1"
    # What goes along with a script may be private.
    [ "$1" = . ] || chmod 700 "$own/$1"
    tar -xmof - -C "$own/$1"
    ;;
install)
    # NAME...: what those packages depend on, unless the system has it. They are there already.
    cd "$own"
    # /tmp may be RAM.
    export TMPDIR="$PWD/.armbuild"
    # Debian's pip does not start without the system's certificates, though it asks no index here.
    without_certificates='import contextlib, runpy, sys
with contextlib.suppress(ImportError):
    import ssl
    ssl.SSLContext.load_verify_locations = lambda *given, **named: None
runpy.run_module("pip", run_name="__main__", alter_sys=True)'
    # Also those that no wheel asks for, such as NumPy beside PyTorch.
    for wheel in .armbuild/dependencies/*.whl; do
        wheel=${wheel##*/}
        set -- "$@" "${wheel%%-*}"
    done
    bin/python -I -c "$without_certificates" --isolated --disable-pip-version-check \
        install --no-cache-dir --no-compile --no-index --find-links .armbuild/dependencies "$@"
    ;;
run)
    cd "$own"
    PATH=$PWD/bin:$PATH
    exec "$@"
    ;;
switch)
    if [ -e "$own/.unchecked" ]; then
        find "$own/.armbuild" -name '*.whl' -exec rm {} +
        find "$own/.armbuild" -path '*/package/*.tar.gz' -exec mv {} "$own" \;
        sync
        rm "$own/.unchecked"
    fi
    [ "$(readlink "$name")" != "$own" ] || exit 0
    if [ -d "$name" ]; then
        ln -sfn "$(readlink "$name")" "$name.previous"
    elif [ "$(readlink "$name.previous")" = "$own" ]; then
        rm "$name.previous"
    fi
    ln -sfn "$own" "$name.new"
    mv -T "$name.new" "$name"
    sync
    clear_others
    ;;
esac
