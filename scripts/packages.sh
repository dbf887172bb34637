# shellcheck shell=sh
# Sourced by the scripts that set a machine up.

USERS_PATH=/usr/local/bin:/usr/bin:/bin

# Installs those of the named Debian packages that are missing.
install_missing() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is no Debian system; make sure that it has the likes of: $*" >&2
        return 0
    fi
    missing=
    for package; do
        dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
            missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    sudo=
    [ "$(id -u)" = 0 ] || sudo="sudo --preserve-env=http_proxy,https_proxy,no_proxy"
    if [ -n "$sudo" ] && ! command -v sudo >/dev/null; then
        echo "There is no sudo to install these with:$missing" >&2
        return 1
    fi
    echo "Installing${sudo:+ with sudo}:$missing" >&2
    $sudo apt-get update -qq >&2 || echo "Some package lists could not be updated; going on" >&2
    # shellcheck disable=SC2086 # a list of names
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >&2
}

# Unpacks mmdebstrap, and what of Perl it lacks, below the named directory. It is then a program in its bin.
borrow_mmdebstrap() {
    [ ! -x "$1/bin/mmdebstrap" ] || return 0
    echo "Unpacking mmdebstrap into $1" >&2
    mkdir -p "$1/bin" "$1/lists/partial" "$1/archives/partial"
    printf '#clear APT::Update;\n#clear DPkg;\n' >"$1/apt.conf"
    for words in update "install -y --no-install-recommends --download-only mmdebstrap"; do
        # shellcheck disable=SC2086 # a list of words
        apt-get -qq -c "$1/apt.conf" -oDebug::NoLocking=1 -oDir::State::Lists="$1/lists" -oDir::Cache="$1" $words >&2 ||
            [ "$words" = update ]
    done
    for file in "$1"/archives/*.deb; do
        dpkg-deb --extract "$file" "$1"
    done
    cat >"$1/bin/mmdebstrap" <<'END'
#!/bin/sh
top=$(dirname "$0")/..
for modules in "$top"/usr/share/perl5 "$top"/usr/share/perl/5.* "$top"/usr/lib/*/perl/5.*; do
    PERL5LIB=$modules${PERL5LIB:+:$PERL5LIB}
done
export PERL5LIB
exec perl "$top/usr/bin/mmdebstrap" "$@"
END
    chmod 755 "$1/bin/mmdebstrap"
}

install_to_compile() {
    install_missing gcc libc6-dev make pkgconf libyaml-dev libcjson-dev nettle-dev libgit2-dev libarchive-dev
    # Any of libcurl's three flavours will do, and they exclude each other.
    pkgconf --exists libcurl || install_missing libcurl4-openssl-dev
}

# A cross build can do with mmdebstrap alone.
install_to_build() {
    install_missing g++ ca-certificates cmake ninja-build patch dpkg-dev mmdebstrap bubblewrap python3-venv python3-pyelftools
}

install_for_tests() {
    install_to_compile
    install_to_build
    install_missing check clang lld git python3 python3-dev python3-setuptools python3-wheel python3-yaml \
        python3-packaging python3-typing-extensions qemu-user distcc ccache sudo gpg gpg-agent gfortran \
        patchelf openssh-client openssh-server tcsh fish zsh meson autoconf automake cython3 swig protobuf-compiler \
        python3-pip python3-mesonpy python3-pytest tmux
    # Root's own may be in its home, out of reach of the user whom .ci/run makes.
    if [ "$(id -u)" = 0 ]; then
        env PATH="$USERS_PATH" sh -c 'command -v cargo' >/dev/null || install_missing cargo
    else
        command -v cargo >/dev/null || install_missing cargo
    fi
    [ "$(uname -m)" = aarch64 ] || install_missing gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    install_missing g++-arm-linux-gnueabihf
}
