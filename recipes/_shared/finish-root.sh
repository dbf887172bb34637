#!/bin/sh
# Does what the packages' scripts would have done, as far as a build needs it.
# Other roots share the files, so each is replaced and none is written to.
# usage: finish-root.sh DIRECTORY PORT|native
set -eu
cd "$1"

for name in bin sbin lib lib64; do
    [ -L "$name" ] || ln -s "usr/$name" "$name"
done

[ -e etc/resolv.conf ] || touch etc/resolv.conf
for name in passwd group; do
    [ ! -e "usr/share/base-passwd/$name.master" ] || ln -f "usr/share/base-passwd/$name.master" "etc/$name"
done

# pip does not start without them.
if [ -d usr/share/ca-certificates/mozilla ]; then
    rm -f etc/ssl/certs/ca-certificates.crt
    cat usr/share/ca-certificates/mozilla/*.crt >etc/ssl/certs/ca-certificates.crt
fi

# Debian's alternatives: for programs, and for BLAS and LAPACK with the fastest last.
for choice in cc=gcc c++=g++ f77=gfortran f95=gfortran awk=mawk yacc=bison.yacc which=which.debianutils \
    'automake=automake-[0-9]*' 'aclocal=aclocal-[0-9]*'; do
    for file in usr/bin/${choice#*=}; do
        [ ! -e "$file" ] || ln -sfn "${file##*/}" "usr/bin/${choice%=*}"
    done
done
for choice in blas lapack openblas-pthread; do
    for file in usr/lib/*/"$choice"/lib* usr/include/*/"$choice"/*.h; do
        [ ! -e "$file" ] || ln -sfnr "$file" "${file%/*/*}/${file##*/}"
    done
    for file in usr/lib/*/"$choice"/pkgconfig/*.pc; do
        [ ! -e "$file" ] || install -D -p -m 644 "$file" "${file%/*/*/*}/pkgconfig/${file##*/}"
    done
done

# Prints an archive with one member of another. This machine may have no ar.
only_member() {
    start=$(LC_ALL=C grep -abo -m 1 "$2/  " "$1" | cut -d : -f 1)
    size=$(tail -c "+$((start + 49))" "$1" | head -c 10)
    printf '!<arch>\n'
    tail -c "+$((start + 1))" "$1" | head -c "$((60 + size + size % 2))"
}

# armhf's shared libraries stay on the board, but its start files and libgcc.a would put ARMv7 code into the result.
# armel's start files are ARMv5 and pass no floating-point values; libgcc's functions come from libgcc_s.so.
# That lacks the conversions of __fp16, which take their values in integer registers on every ARM.
if [ "$2" = armv6hf ]; then
    for name in crt1.o Scrt1.o crti.o crtn.o libc_nonshared.a; do
        ln -fL "usr/arm-linux-gnueabi/lib/$name" usr/lib/arm-linux-gnueabihf/
    done
    for directory in usr/lib/gcc/arm-linux-gnueabihf/*; do
        armel=usr/lib/gcc-cross/arm-linux-gnueabi/${directory##*/}
        ln -fL "$armel"/crt*.o "$directory"
        rm -f "$directory/libgcc.a"
        only_member "$armel/libgcc.a" fp16.o >"$directory/libgcc.a"
        touch --reference="$armel/libgcc.a" "$directory/libgcc.a"
    done
    rm -rf usr/arm-linux-gnueabi usr/lib/gcc-cross var/lib/dpkg/info/*-armel-cross.list
fi
