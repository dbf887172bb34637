#!/bin/sh
# usage: add_cold_code.sh FILE. After add_unity.sh, since it looks at the groups.
set -eu
mkdir -p cmake
cp "$1" cmake/
echo 'include(cmake/cold_code.cmake)' >>CMakeLists.txt
