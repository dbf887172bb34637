#!/bin/sh
# With a 32-bit size_t, 0 - 1 widens to four thousand million and not to -1. torch.jit.save then fails for
# most traced models. These lines differ between versions, so this is no patch.
# usage: signed_counts.sh EDIT_SH
set -eu
printer=torch/csrc/jit/serialization/python_print.cpp
sh "$1" --if 'size_t offset,' $printer '/void scanLongInlines(/,/{/ s/size_t offset/int64_t offset/'
sh "$1" --if 'u\.offset *- *1' $printer \
    's/\(scanLongInlines(u\.user, \)u\.offset - 1/\1static_cast<int64_t>(u.offset) - 1/'
sh "$1" --if 'int64_t i = .*size() *- *1;' torch/csrc/jit/passes/utils/subgraph_utils.cpp \
    's/\(for (int64_t i = \)\([^ ]*size()\) - 1;/\1static_cast<int64_t>(\2) - 1;/'
