#!/bin/sh
# usage: add_unity.sh UNITY_CMAKE GROUPS
set -eu
cp "$1" cmake/unity.cmake
cp "$2" cmake/unity-groups.txt
echo 'include(cmake/unity.cmake)' >>CMakeLists.txt
