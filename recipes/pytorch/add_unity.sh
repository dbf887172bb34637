#!/bin/sh
# usage: add_unity.sh FILE...
set -eu
mkdir -p cmake
cp "$@" cmake/
unguarded=torch/csrc/jit/runtime/graph_iterator.h
[ ! -e $unguarded ] || sed -i '1i #pragma once' $unguarded
echo 'include(cmake/unity.cmake)' >>CMakeLists.txt
