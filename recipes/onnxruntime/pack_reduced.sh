#!/bin/sh
# Packs the runtime without its tools for the PC, which would bring SymPy and Protobuf to the board.
# usage: pack_reduced.sh PYTHON SHARED_DIRECTORY VERSION BUILD_DIRECTORY PACKAGE_DIRECTORY
set -eu
python=$1 shared=$2 version=$3 built=$4/onnxruntime package=$5
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tree=$scratch/onnxruntime
mkdir -p "$tree/capi"
cp "$built/__init__.py" ThirdPartyNotices.txt kept.txt "$tree"
cp "$built"/capi/*.py "$built"/capi/onnxruntime_pybind11_state.so "$built"/capi/libonnxruntime_providers_shared.so \
    "$tree/capi"
printf "package_name = 'onnxruntime'\n__version__ = '%s'\n" "$version" >"$tree/capi/build_and_package_info.py"
for module in backend datasets quantization tools transformers; do
    echo "raise ImportError(f\"{__name__} is left out of a wheel for a model; build with armbuild's --disable selective\")" \
        >"$tree/$module.py"
done
"$python" "$shared/pack_wheel.py" onnxruntime "$version" LICENSE "$package" "$scratch" --requires 'numpy>=1.21.6'
