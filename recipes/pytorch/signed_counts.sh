#!/bin/sh
# With a 32-bit size_t, 0 - 1 widens to four thousand million and not to -1. torch.jit.save then fails for
# most traced models. These lines differ between versions, so this is no patch.
set -eu
printer=torch/csrc/jit/serialization/python_print.cpp
[ ! -e $printer ] || sed -i \
    -e '/void scanLongInlines(/,/{/ s/size_t offset/int64_t offset/' \
    -e 's/\(scanLongInlines(u\.user, \)u\.offset - 1/\1static_cast<int64_t>(u.offset) - 1/' $printer
subgraphs=torch/csrc/jit/passes/utils/subgraph_utils.cpp
[ ! -e $subgraphs ] || sed -i 's/\(for (int64_t i = \)\([^ ]*size()\) - 1;/\1static_cast<int64_t>(\2) - 1;/' $subgraphs
