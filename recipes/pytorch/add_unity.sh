#!/bin/sh
# usage: add_unity.sh UNITY_CMAKE GROUPS
set -eu
cp "$1" cmake/unity.cmake
cp "$2" cmake/unity-groups.txt
sed -i '1i #pragma once' torch/csrc/jit/runtime/graph_iterator.h
echo 'include(cmake/unity.cmake)' >>CMakeLists.txt
