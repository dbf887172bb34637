#!/bin/sh
# Writes in place and slowly, so that a cut leaves a header that compiles and is wrong.
set -eu
echo "#define GENERATED 0" >generated.h
echo "int generated(void) { return $(cat "$1"); }" >generated.c
sleep 1
printf '#undef GENERATED\n#define GENERATED %s\n' "$(cat "$1")" >>generated.h
