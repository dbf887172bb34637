#!/bin/sh
# usage: pack_library.sh BUILD_DIRECTORY ARCHIVE
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cmake --install "$1" --strip --prefix "$scratch/onnxruntime" >/dev/null
cp LICENSE ThirdPartyNotices.txt "$scratch/onnxruntime"
[ ! -e kept.txt ] || cp kept.txt "$scratch/onnxruntime"
tar -C "$scratch" --owner=0 --group=0 --numeric-owner --sort=name -czf "$2" onnxruntime
