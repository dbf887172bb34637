format: 1
description: An x86-64 machine without AVX, so that the kernels are compiled once, as for an ARM board
isa: x86_64
cpu-features: [sse2]
