#!/bin/sh
# Finishes a root of packages that move-package.sh has been through: does all that needs the root's own path.
# Leaves the links `loader` and `libraries` at its top, for programs that are compiled against it.
# Other roots share the files, so each is replaced and none is written to.
# usage: move-root.sh DIRECTORY FINAL_PLACE LOADER <SCRIPTS
set -eu
cd "$1"
place=$2 shared_loader=$3

# Both have another name on each processor.
loader=$(echo usr/lib/*-linux-*/ld-linux*.so.?)
ln -s "$loader" loader
ln -s "${loader%/*}" libraries

# A power cut may have torn it.
if ! cmp -s loader "$shared_loader"; then
    install -D -p loader "$shared_loader.draft"
    mv "$shared_loader.draft" "$shared_loader"
fi

xargs -r -d '\n' sed -i "1s|/usr/bin/|$place/usr/bin/|"

# A cross GCC's linker scripts name its own C library by its path.
for file in usr/*-linux-*/lib/lib[cm].so usr/*-linux-*/lib/libm.a; do
    if grep -qsI GROUP "$file"; then
        sed -i "s| /usr/| $place/usr/|g" "$file"
    fi
done

# Perl alone has the paths of its modules built in.
if [ -e usr/bin/perl ]; then
    mv usr/bin/perl usr/bin/perl-itself
    # shellcheck disable=SC2016 # for Perl
    modules=$(./loader --library-path libraries usr/bin/perl-itself -e 'print " -I$ARGV[0]$_" for @INC' "$place")
    printf '#!/bin/sh\nexec %s%s "$@"\n' "$place/usr/bin/perl-itself" "$modules" >usr/bin/perl
    chmod 755 usr/bin/perl
fi
