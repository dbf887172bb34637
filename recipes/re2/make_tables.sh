#!/bin/sh
# Debian's archive lacks the generated tables.
# usage: make_tables.sh SHARED_DIRECTORY PYTHON UNICODE_DIRECTORY
set -eu
sh "$1/edit.sh" re2/unicode.py "s|^_UNICODE_DIR = .*|_UNICODE_DIR = '$3'|; s/^from six.moves import urllib/import urllib.request/"
cd re2
perl make_perl_groups.pl >perl_groups.cc
for table in unicode_casefold unicode_groups; do
    "$2" -B "make_$table.py" >"$table.cc"
done
