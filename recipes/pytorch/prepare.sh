#!/bin/sh
# Debian's source leaves out this generated header, which has to match the system's FlatBuffers.
set -eu
cd torch/csrc/jit/serialization
if [ ! -e mobile_bytecode_generated.h ] || [ -d ../../../../debian ]; then
    flatc --cpp --gen-mutable --scoped-enums mobile_bytecode.fbs
fi
