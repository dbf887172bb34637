# What `armbuild explain` knows. A sign is text that a line holds, in any case; * stands for anything, and every
# kind of quotation mark is a '. docs/explain.md describes the keys.
format: 2

contexts:
  pytorch: ["aten/src/aten/", "caffe2/cmakefiles", "c10/cmakefiles", "building wheel torch-", "pytorch/third_party/",
            "pytorch/build", "pytorch/cmake/", "pytorch/setup.py", "pytorch/torch/csrc", "build_pytorch_libs",
            "tools/setup_helpers", "compile pytorch", "confu-deps/"]
  torch-extension: ["torch/utils/cpp_extension.py", "torch_extension_name", "torch_api_include_extension_h"]
  torch: ["-packages/torch/", "import torch", "libtorch", "torch._c", "pytorch", "torch/utils/", "aten/src/", "caffe2/",
          "torch_cuda_arch_list", "torch_extension_name", "cuda_launch_blocking"]
  bazel: ["bazel-out/", "bazel build", ".cache/bazel"]
  colcon: ["colcon build", "starting >>> ", "failed <<< "]
  bitbake: ["do_compile", "bitbake"]
  cargo: ["error: could not compile '", "cargo build", ".cargo/registry"]
  pip: ["building wheel for ", "building wheels for ", "subprocess-exited-with-error", "/pip-install-",
        "/pip-build-env-"]
  ninja: ["ninja: build stopped", "ninja: entering directory", "^failed: "]
  make: ["make: ", "make[1]: ", "make[2]: "]

kinds:
  oom-kill:
    searched-as:
      - "c++: fatal error: Killed signal terminated program cc1plus"
      - "c++: internal compiler error: Killed (program cc1plus)"
      - "clang: error: unable to execute command: Killed"
    means: The machine ran out of memory, and the kernel killed the compiler or another step. It is no bug in it.
    by-hand: Run one job at a time, add swap, and build again.
    with-armbuild: Put `armbuild run --` before the build command, and each file starts only when there is room.
    cases:
      - in: pytorch
        by-hand: Set MAX_JOBS=1, add swap, and build again; finished files are kept.
        with-armbuild: It starts each file only when there is room, adds swap, and runs a killed file again.
      - in: torch-extension
        by-hand: Set MAX_JOBS=1, add swap, and build again.
      - in: bazel
        by-hand: Give bazel --jobs=1, add swap, and build again; finished files are kept.
        with-armbuild: Its `run` command is untested with Bazel, which picks its own compilers.
      - in: colcon
        by-hand: Add swap, and run MAKEFLAGS=-j1 colcon build --executor sequential.
      - in: bitbake
        by-hand: Set BB_NUMBER_THREADS = "1" and PARALLEL_MAKE = "-j 1" in local.conf, and add swap.
        with-armbuild: Its `run` command is untested with BitBake, which picks its own compilers.
      - in: cargo
        by-hand: Set CARGO_BUILD_JOBS=1, add swap, and build again. If the last step is killed, turn LTO off.
        with-armbuild: Put `armbuild run --` before cargo or pip, and each crate starts only when there is room.
      - in: pip
        by-hand: Add swap, and run pip again with CMAKE_BUILD_PARALLEL_LEVEL=1 MAKEFLAGS=-j1 before it.
        with-armbuild: Run `armbuild run -- pip install PACKAGE`, and each file starts only when there is room.
      - in: ninja
        by-hand: Add swap, and run ninja -j1 (or cmake --build DIR -j1); finished files are kept.
        with-armbuild: Run `armbuild run -- ninja`, and each file starts only when there is room.
      - in: make
        by-hand: Add swap, and run make -j1; finished files are kept.
        with-armbuild: Run `armbuild run -- make -j4`, and each file starts only when there is room.
    explains: [killed-from-outside, compiler-crash, truncated-file]
    signs:
      - "killed signal terminated program"
      - "internal compiler error: killed"
      - "killed (program "
      - "unable to execute command: killed"
      - "terminated with signal 9"
      - "died due to signal 9"
      - "] error 137"
      - "[code=137]"
      - "exit code 137"
      - "exit code: 137"
      - "exit status 137"
      - "non-zero code: 137"
      - "died with <signals.sigkill"
      - "] killed$"
      - "^killed$"
      - "line *: * killed "
      - "subprocess killed"
      - "out of memory: kill"
      - "invoked oom-killer"
      - "oom-kill:constraint"
      - "oom_reaper: reaped process"
      - "reason: oomkilled"
      - "sending sigterm to process * badness"
      - "sending sigkill to process * badness"
      - "systemd-oomd killed"
      - "result 'oom-kill'"
      - "does not fit in memory, even"
      - "signal getötet hat programm"
      - "getötet (programm "
      - "processus arrêté a mis fin au programme"
      - "processus arrêté (programme "
      - "terminado (killed)"
      - "已杀死 signal"
      - "已杀死 (程序"
      - "強制終了 signal"
      - "убито прервал программу"
      - "signal: 9, sigkill"
      - "signal: killed"
      - "exited with signal: some(9)"
      - "failed with exit code -9"
      - "exit status -9"
      - "exited with code 137"
      - "exited with status 137"
      - "' terminated by signal 9"
      - "terminated by signal sigkill"
      - "killed by signal 9"
      - "signal 9 (sigkill)"
      - "oomkilled: true"
      - "'oomkilled': true"
      - "^已杀死"
      - "^getötet$"
      - "^processus arrêté$"
      - "failed: (killed)"
      - "fatal error:* signal terminated program"
      - "signal 9$"
      - "killed (signal 9)"
      - "died of signal 9"
      - "died with signal 9"
      - "exit code: -9"
      - "exit code -9"
      - "return code -9"
      - "sigkill: kill"
      - "out-of-memory handler"
      - "(exit 137)"
      - "error code 137"
      - "signal=sigkill"
      - "exit status: 137"
      - "server terminated abruptly (error code: 14"
      - "(killed):"
      - ": killed$"
      - "resourceexhausted: *cannot allocate memory"
      - "exit 137$"
      - "was killed with signal 9"
      - "terminated with signal sigkill"
      - "'cicc' died with status 0x00000009"
    unless: ["terminated signal term", "interrupt signal term", "quit signal term", "hangup signal term",
             "segmentation fault signal", "aborted signal", "bus error signal", "illegal instruction signal",
             "limit exceeded signal"]

  address-space:
    searched-as:
      - "virtual memory exhausted: Cannot allocate memory"
      - "cc1plus: out of memory allocating 65536 bytes after a total of 3021684736 bytes"
    means: One process asked for more memory than it can have. Near 3 GiB on a 32-bit system, swap cannot help.
    by-hand: With a small total, add swap. On 32 bits, compile that file with -O1 and without -g, or cross-build.
    with-armbuild: It adds swap if that can help, and lowers -O for that file; with --profile on a PC it cross-builds.
    cases:
      - in: cargo
        by-hand: With a small total, add swap. On 32 bits, turn off LTO and debug information in Cargo's profile, or cross-build.
      - naming: ["java", "heap out of memory", "reserve enough space"]
        means: A Java or JavaScript tool ran out of the heap that it is allowed.
        by-hand: Raise the limit (-J-Xmx for javac, --host_jvm_args=-Xmx for Bazel, --max-old-space-size for Node), and add swap.
        with-armbuild: It does not set these limits, so raise them in the same way.
    explains: [compiler-crash]
    signs:
      - "virtual memory exhausted"
      - "out of memory allocating"
      - "llvm error: out of memory"
      - ": memory exhausted"
      - "mmap: failed to allocate * bytes for output file"
      - "failed to open *: cannot allocate memory"
      - "instance of 'std::bad_alloc'"
      - "catastrophic error: out of memory"
      - "ptxas fatal : memory allocation failure"
      - "more memory than a 32-bit program can address"
      - "virtueller speicher erschöpft"
      - "memory allocation of * bytes failed"
      - "^memoryerror"
      - "failed to set dynamic section sizes: memory"
      - "mémoire virtuelle épuisée"
      - "memoria virtual agotada"
      - "虚拟内存耗尽"
      - "cannot allocate * bytes after allocating"
      - "fatal error: runtime: out of memory"
      - "can't create *: cannot allocate memory"
      - "ld: out of memory"
      - "ld.gold: out of memory"
      - "ld.bfd: out of memory"
      - "fatal error: out of memory"
      - "^error: outofmemory"
      - "fork: cannot allocate memory"
      - "execv: cannot allocate memory"
      - "[errno 12] cannot allocate memory"
      - "what(): std::bad_alloc"
      - "java.lang.outofmemoryerror"
      - "javascript heap out of memory"
      - "insufficient memory for the java runtime"
      - "could not reserve enough space for"
      - "fatal process out of memory"
      - "fatal process oom"
      - "ran out of memory compiling"
      - "failed to map*: cannot allocate memory"
      - "posix_spawn*: cannot allocate memory"
      - "vfork: cannot allocate memory"
      - "cannot allocate memory (os error 12)"
      - "error: std::bad_alloc"
      - "ld: *: cannot allocate memory"
      - "fork/exec *: cannot allocate memory"
      - "error: *: cannot allocate memory"
      - "failed: cannot allocate memory"
      - "make*: cannot allocate memory"
      - "cannot fork: cannot allocate"
    unless: ["static tls"]

  thrashing:
    searched-as:
      - "INFO: task cc1plus:2211 blocked for more than 120 seconds."
    means: The machine spends its time moving memory to and from swap, and next to none compiling.
    by-hand: Run fewer jobs, use zram, or put the swap on a faster disk than an SD card.
    with-armbuild: Put `armbuild run --` before the build command, and the running files are kept within the RAM.
    signs:
      - "task cc1plus:* blocked for more than"
      - "task clang*blocked for more than"
      - "page allocation stalls for"
      - "is thrashing"
      - "task cc1:* blocked for more than"
      - "task ld:* blocked for more than"
      - "task rustc:* blocked for more than"
      - "task kswapd*blocked for more than"
    hints: ["blocked for more than"]
    confirmed-by: ["swap_writepage+", "do_swap_page+", "try_to_free_pages+"]

  killed-from-outside:
    searched-as:
      - "c++: fatal error: Terminated signal terminated program cc1plus"
      - "The runner has received a shutdown signal."
    means: "Something outside the build ended it: a dropped SSH session, Ctrl-C, a time limit or a shutdown."
    by-hand: Run it under tmux or nohup. On a CI runner, split it into jobs that fit the limit.
    with-armbuild: Give --detach; on a runner, --time-limit and --checkpoint. The same command carries on.
    signs:
      - "] hangup"
      - "^hangup$"
      - "] terminated"
      - "^terminated$"
      - "] interrupt$"
      - "terminated signal terminated program"
      - "hangup signal terminated program"
      - "interrupted by user"
      - "^keyboardinterrupt"
      - "the runner has received a shutdown signal"
      - "has exceeded the maximum execution time"
      - "the operation was canceled"
      - "execution took longer than"
      - "too long with no output"
      - "exit code 143"
      - "client_loop: send disconnect"
      - "packet_write_wait: *broken pipe"
      - "connection to * closed by remote host"
      - "exceeded the maximum time limit"
      - "no output has been received in the last"
      - "] error 143"
      - "] error 130"
      - "exit code: 143"
      - "operation cancelled by user"
      - "lost communication with the server"
      - "signal: 15, sigterm"
      - "write failed: broken pipe"
      - "internal compiler error: terminated"
      - "internal compiler error: hangup"
      - "interrupt signal terminated program"
      - "build timed out (after"
      - "job failed: execution took"

  swap-setup:
    searched-as:
      - "swapon: /swapfile: skipping - it appears to have holes."
    means: The kernel refused the swap file, so the build had no more memory than before.
    by-hand: Write the file whole with dd, mode 0600, on ext4 or XFS; on btrfs make it NOCOW. Containers cannot.
    with-armbuild: It makes swap by each file system's rules, and removes it afterwards.
    explains: [oom-kill, address-space]
    signs:
      - "swapon failed: invalid argument"
      - "swapon failed: operation not permitted"
      - "swapon failed: function not implemented"
      - "it appears to have holes"
      - "swapfile has holes"
      - "swapfile must not be copy-on-write"
      - "read swap header failed"
      - "swapon: *: invalid argument"
      - "swapon: *: operation not permitted"
      - "swapfile must not be compressed"
      - "fallocate failed: text file busy"
      - "swapon failed: device or resource busy"
      - "swap area needs to be at least"
    warnings: ["contains holes or other unsupported"]

  relocation-overflow:
    searched-as:
      - "relocation truncated to fit: R_ARM_CALL against symbol"
    means: The library is so large that a call cannot reach across it.
    by-hand: Turn off features and debug information, or link with lld, which adds stepping stones.
    with-armbuild: Put -fuse-ld=lld into LDFLAGS; it honours them.
    cases:
      - in: pytorch
        with-armbuild: It links with lld, and leaves out the tests and unused back ends.
    signs:
      - "relocation truncated to fit"
      - "relocation r_* out of range"
      - "relocation overflow in r_"
      - "additional relocation overflows omitted"
      - "conditional branch out of range"
      - "error: branch out of range"
      - "program too large, call relocation"

  missing-libatomic:
    searched-as:
      - "undefined reference to `__atomic_fetch_add_8'"
    means: On 32-bit ARM, 64-bit atomics are calls into libatomic, and nothing linked it.
    by-hand: Add -latomic to the end of the link line. For a finished wheel, LD_PRELOAD=libatomic.so.1.
    with-armbuild: Give --set CMAKE_CXX_STANDARD_LIBRARIES=-latomic (CMAKE_C_STANDARD_LIBRARIES for C).
    cases:
      - in: pytorch
        with-armbuild: The recipe adds it on 32-bit ARM.
    signs:
      - "undefined reference to '__atomic_"
      - "undefined symbol: __atomic_"
      - "__atomic_*_8: symbol not found"
      - "undefined reference to symbol '__atomic_"
      - "appears to require libatomic"
      - "reference to '__sync_*_8'"
      - "undefined reference to *__atomic_*_8"
      - "libatomic.so.1: error adding symbols"
      - "must support std::atomic"
      - "undefined reference to '__sync_*_16'"

  unsupported-instruction:
    searched-as:
      - "Error: selected processor does not support `vsdot.s8 q0,q1,q2' in ARM mode"
    means: A file uses an instruction that the CPU which the flags name does not have.
    by-hand: Correct -march and -mfpu (NEON on 32 bits needs -mfpu=neon), or turn off the feature that has this file.
    with-armbuild: --profile sets flags and features that suit the board.
    cases:
      - in: pytorch
        by-hand: Turn that feature off (often USE_XNNPACK, USE_QNNPACK or USE_NNPACK), or correct -march and -mfpu.
    signs:
      - "selected processor does not support"
      - "selected fpu does not support"
      - "target specific option mismatch"
      - "error: instruction requires:"
      - "requires target feature '"
      - "you must enable neon instructions"
      - "neon support not enabled"
      - "selected architecture lacks an fpu"
      - "selected processor lacks an fpu"
      - "needs target feature"
      - "instruction requires a cpu feature"
      - "requires isa extension"
      - "thumb-1 hard-float vfp abi"
      - "thumb-1 'hard-float' vfp abi"
      - "error: assigning to '*x4_t'*from incompatible type 'int'"
      - "implicit declaration of function 'vdotq_"
      - "undeclared function 'vdotq_"
      - "selected architecture does not support"
      - "not supported in selected"
      - "thumb does not support conditional execution"
      - "instruction not supported in thumb16 mode"
      - "lo register required"
      - "needs isa option"
      - "error: *requires neon"
      - "neon intrinsics not available"
      - "neon is not supported by"
      - "error: unknown type name '__fp16'"
      - "'__fp16' does not name a type"
      - "'__fp16' was not declared"

  assembler-dialect:
    searched-as:
      - "qnnpack/src/q8gemm/8x8-aarch64-neon.S:657: Error: operand mismatch -- `mov V8.4s,V9.4s'"
    means: QNNPACK's assembly is written for Clang, and the GNU assembler does not take it.
    by-hand: Build with Clang, or set USE_QNNPACK=0 and USE_PYTORCH_QNNPACK=0.
    with-armbuild: It uses Clang where that is installed. With GCC on 32-bit ARM, it takes kernels in plain C.
    explains: [compiler-too-old]
    signs:
      - "error: operand mismatch"
      - "qnnpack*.s:*error: bad instruction"
      - "qnnpack*.s:*error: bad type in"
      - "error: unknown architecture 'armv7-a;'"
      - "qnnpack*.s:*error: unknown"

  mcpu-conflict:
    means: A global -mcpu overrides the -march that single files set, so their instructions are refused.
    by-hand: Take -mcpu out of CFLAGS and CXXFLAGS, and use -mtune.
    with-armbuild: Its profiles use only -march and -mtune.
    explains: [unsupported-instruction, assembler-dialect, compile-error]
    signs: ["error: switch *-mcpu=* conflicts with"]
    hints: ["-mcpu=* conflicts with *-march="]
    confirmed-by: ["selected processor does not support", "target specific option mismatch", "assembler messages:"]

  sve-check:
    searched-as:
      - "No SVE support on this machine.  Set BUILD_IGNORE_SVE_UNAVAILABLE"
    means: This version stops when the compiler cannot make SVE code, although the CPU need not have it.
    by-hand: Set BUILD_IGNORE_SVE_UNAVAILABLE=1 in the environment, or use a newer compiler.
    with-armbuild: The recipe sets it.
    signs: ["set build_ignore_sve_unavailable"]

  needs-64-bit:
    searched-as:
      - "oneDNN supports 64 bit platforms only"
    means: This library exists only for 64-bit systems.
    by-hand: Turn off the feature that needs it, or install a 64-bit system.
    with-armbuild: Give --set with the project's switch for that feature.
    cases:
      - in: pytorch
        means: oneDNN and Gloo exist only for 64-bit systems.
        by-hand: Set USE_MKLDNN=0 and USE_DISTRIBUTED=0, or install a 64-bit system.
        with-armbuild: Both are off unless asked for, and are refused on 32 bits before the build starts.
    explains: [compile-error]
    signs:
      - "supports 64 bit platforms only"
      - "supports 64-bit platforms only"
      - "can only be built on 64-bit systems"
      - "only supports 64-bit"
      - "only supports 64 bit"
      - "requires a 64-bit"
      - "only 64-bit * supported"
      - "only supported on 64-bit"
      - "32-bit platforms are not supported"
      - "32-bit systems are not supported"
      - "32-bit builds are not supported"
      - "requires 64-bit"
      - "requires a 64 bit"
      - "must be built * 64-bit"
      - "does not support 32-bit"
      - "does not support 32 bit"
      - "32-bit is not supported"
      - "32 bit is not supported"
      - "only supports 64bit"
      - "32-bit * no longer supported"
      - "error: *64-bit * is required"
      - "error: *64-bit only"
      - "only works on 64"
      - "only available on 64"
      - "only available for 64"
      - "can only be * on 64"
      - "only 64 bit * supported"
      - "cannot be built on 32"
      - "not supported on 32-bit"
      - "not supported on 32 bit"
      - "unsupported on 32-bit"
      - "requires a 64bit"
      - "error: *32-bit*not supported"
      - "error: *32 bit*not supported"
      - "error: *32bit*not supported"
      - "^32-bit * not supported"
      - "^32 bit * not supported"
      - "^32bit * not supported"
    unless: ["\n-- "]

  assumes-64-bit:
    searched-as:
      - "error: conversion from 'long int' to 'const c10::Scalar' is ambiguous"
    means: The source takes long or a pointer for 64 bits, and here it has 32.
    by-hand: Patch that line to use int64_t, or try another version.
    with-armbuild: Give the patched tree as --source DIR, or a --profile with a 64-bit system.
    cases:
      - in: pytorch
        with-armbuild: The recipe patches Debian's 2.6 for 32-bit systems.
    signs:
      - "error: conversion from 'long*' to '*scalar' is ambiguous"
      - "error: call of overloaded '*long*' is ambiguous"
      - "error: ambiguous conversion * from 'long'"
      - "error: conversion from 'long' to * is ambiguous"
      - "scalar(long long int)' cannot be overloaded"
      - "static assertion failed*is the same as long"
      - "static assertion failed*64-bit"
      - "error: format '%l*' expects argument of type 'long"
      - "error: format specifies type '*long' but"
      - "undefined reference to '*::data_ptr<long>"
      - "undefined reference to '*::item<long>"
      - "undefined symbol: *::data_ptr<long>"
      - "__int128' is not supported on this target"
      - "__int128 is not supported on this target"
      - "error: unknown type name '__uint128_t'"
      - "error: unknown type name '__int128"
      - "int128_t' does not name a type"
      - "int128_t' was not declared"
      - "error: expected * before '__int128'"
      - "static assertion failed*sizeof("
      - "static assertion failed*64_bit"
      - "static assertion failed*64 bit"
      - "static assertion failed*64bit"
      - "static_assert failed*sizeof("
      - "[-werror=shift-count-overflow]"
      - "[-werror,-wshift-count-overflow]"
      - "[-werror=pointer-to-int-cast]"
      - "[-werror=int-to-pointer-cast]"
      - "error: *from 'long long*' to *{aka *unsigned int*changes value"
      - "error: narrowing conversion of *'long long unsigned int' to *'unsigned int'"
      - "error: narrowing conversion of *'long long int' to *{aka 'int'}"
      - "error: literal out of range for 'usize'"
      - "error: literal out of range for 'isize'"
      - "overflows int$"
      - "overflows uint$"
      - "as int value in *(overflows)"
      - "error: no matching function for call to 'm*(*long long*unsigned int"
      - "error: '__int128' was not declared"
      - "error: *'__int128' does not name"
    hints: ["static_assert(sizeof(*== 8", "static_assert(sizeof(*==8", "static_assert(sizeof(void"]
    confirmed-by: ["error: static assertion failed", "error: static_assert failed"]

  wrong-architecture:
    searched-as:
      - "c++: error: unrecognized command-line option '-mavx2'"
      - "wrong ELF class: ELFCLASS64"
    means: A library, program or compiler option is for another processor.
    by-hand: Build that library for this machine; `file` shows what each one is for.
    with-armbuild: --profile builds for the board, and verify reads every ELF file against it.
    cases:
      - naming: ["option '-m", "mmintrin.h", "cpuid.h", "x86-64'", "non-x86", "x86intrin.h", "_ia32_", "__m128",
                 "__m256", "register name", "mnemonic", "bad instruction", "constraint"]
        means: The build takes this for another processor, and uses its options or headers.
        by-hand: Turn off the project's SSE and AVX options, or take a version that supports ARM.
        with-armbuild: Give --set with the project's switch for SSE or AVX.
      - in: torch
        means: A library or program is for another processor. The libtorch that can be downloaded is for x86-64.
    explains: [missing-library, missing-header, compiler-too-old, compile-error]
    signs:
      - "file in wrong format"
      - "wrong elf class"
      - "relocations in generic elf"
      - "error: * is incompatible with elf"
      - "error: * is incompatible with aarch64"
      - "error: * is incompatible with armelf"
      - "uses vfp register arguments"
      - "incompatible target"
      - "unrecognized command*line option '-msse"
      - "unrecognized command*line option '-mavx"
      - "unrecognized command*line option '-m64'"
      - "unrecognized command*line option '-mfpu="
      - "unrecognized command*line option '-mfloat-abi"
      - "mmintrin.h: no such file"
      - "mmintrin.h' file not found"
      - "cpuid.h: no such file"
      - "x86intrin.h: no such file"
      - "is incompatible with * output"
      - "unknown architecture of input file"
      - "elf file's phentsize not"
      - "incompatible architecture (have"
      - "architecture i386*unknown"
      - "unknown architecture 'x86-64"
      - "unknown value 'x86-64"
      - "unknown value 'core*' for"
      - "unknown value 'nocona"
      - "unknown value 'haswell"
      - "from a non-x86 target"
      - "only meant to be used on x86"
      - "unrecognized command*line option '-m32'"
      - "unrecognized command*line option '-mssse3"
      - "unrecognized command*line option '-mfma"
      - "unrecognized command*line option '-mf16c"
      - "unrecognized command*line option '-mcx16"
      - "unrecognized command*line option '-maes"
      - "unrecognized command*line option '-mpopcnt"
      - "unrecognized command*line option '-mfpmath"
      - "unsupported option '-msse*for target"
      - "unsupported option '-mavx*for target"
      - "unrecognized argument in option '-march=x86-64"
      - "unrecognized -march target: x86-64"
      - "unrecognized -march target: core"
      - "unrecognized command*line option '-mpclmul"
      - "unrecognized command*line option '-mbmi"
      - "unrecognized command*line option '-mmmx"
      - "unrecognized command*line option '-mno-sse"
      - "unrecognized command*line option '-mno-avx"
      - "unrecognized command*line option '-masm=intel"
      - "unrecognized command*line option '-mlzcnt"
      - "unrecognized command*line option '-marm'"
      - "unrecognized command*line option '-mthumb"
      - "unsupported option '-m*' for target"
      - "x86intrin.h' file not found"
      - "unknown register name '%e"
      - "unknown register name '%r"
      - "unknown register name 'r*x'"
      - "unknown register name 'xmm"
      - "unknown mnemonic 'pause'"
      - "unknown mnemonic 'cpuid'"
      - "unknown mnemonic 'rdtsc"
      - "bad instruction 'pause'"
      - "bad instruction 'cpuid'"
      - "bad instruction 'rdtsc"
      - "invalid output constraint '=a'"
      - "'__builtin_ia32_*' was not declared"
      - "undeclared identifier '__builtin_ia32_"
      - "'__m128*' does not name a type"
      - "unknown type name '__m128"
      - "unknown type name '__m256"
      - "does not match system (arm"
      - "is for architecture * ; the package cannot"
      - "file is for the wrong architecture"
      - "error: *: incompatible machine type"
      - "but attempting to link with file built for"
      - "bad value *cortex-*for *-mtune"
      - "bad value *armv6*for *-march"
      - "bad value *armv7*for *-march"
      - "bad value *armv8*for *-march"
      - "bad instruction 'xchg"
      - "unknown mnemonic 'xchg"
      - "bad instruction 'lock"
      - "unknown mnemonic 'lock"
      - "bad instruction 'movl"
      - "unknown mnemonic 'movl'"
      - "bad instruction 'movq"
      - "unknown mnemonic 'movq"
      - "bad instruction 'pushl"
      - "unknown mnemonic 'pushl"
      - "bad instruction 'pushq"
      - "unknown mnemonic 'pushq"
      - "bad instruction 'mfence"
      - "unknown mnemonic 'mfence"
    warnings: ["skipping incompatible *libtorch"]
    hints: ["skipping incompatible", "error: impossible constraint in 'asm'"]
    confirmed-by: ["cannot find -l", "unable to find library -l", "in function '*cpuid", "in function '*rdtsc"]

  compiler-too-old:
    searched-as:
      - "cc1: error: invalid feature modifier 'bf16' in '-march=armv8.2-a+bf16'"
    means: The compiler is older than this source needs.
    by-hand: Install a newer GCC or Clang and set CC and CXX, or take an older version of the project.
    with-armbuild: --system debian:trixie brings a new compiler.
    cases:
      - naming: ["reference to 'std::filesystem"]
        by-hand: Add -lstdc++fs to the end of the link line, or use GCC 9 or newer.
      - in: pytorch
        means: The compiler is older than this version of PyTorch needs.
        by-hand: Install a newer GCC or Clang and set CC and CXX, or take an older PyTorch.
        with-armbuild: Preflight names the newest version that fits; --system debian:trixie brings a new compiler.
      - naming: ["rust", "cargo", "lock file", "edition20", "e0658"]
        by-hand: Install a newer Rust with rustup; the system's package is often too old.
      - naming: ["requires go", "go version"]
        by-hand: Install a newer Go; the system's package is often too old.
      - naming: ["only available", "only allowed", "'std'", "'std::", "'nullptr'", "'constexpr'", "library support", "less than c++"]
        means: The source needs a newer language standard than the compiler has, or than it was told to use.
        by-hand: Ask for that standard (such as -std=c++17, or CMAKE_CXX_STANDARD=17). If it is refused, install a newer compiler.
    explains: [unsupported-instruction, compile-error, missing-header]
    signs:
      - "or newer is required to compile pytorch"
      - "with a too old version of"
      - "or later compatible compiler is required"
      - "error: unknown value '*' for *-march"
      - "error: unknown architecture"
      - "error: invalid feature modifier"
      - "error: unknown architectural extension"
      - "error: unrecognized -march target"
      - "error: bad value *for *-march"
      - "error: the clang compiler does not support '-march"
      - "error: unsupported argument '*' to option '-march"
      - "error: unrecognized command*line option '-std=*"
      - "error: 'vld1q_*' was not declared"
      - "error: 'vst1q_*' was not declared"
      - "error: 'vld1_*' was not declared"
      - "fatal error: filesystem: no such file"
      - "fatal error: arm_sve.h: no such file"
      - "requires gcc >="
      - "gcc * or newer is required"
      - "gcc * or higher is required"
      - "gcc * or later is required"
      - "gcc version must be at least"
      - "requires at least gcc"
      - "need gcc * or later"
      - "requires rustc 1."
      - "rustc * is not supported by the following"
      - "requires the language dialect 'cxx"
      - "error: invalid value 'c++*' in '-std="
      - "error: invalid value 'gnu++*' in '-std="
      - "a compiler with support for c++* is required"
      - "compiler does not support c++"
      - "compiler is too old"
      - "compiler too old"
      - "fatal error: charconv: no such file"
      - "fatal error: span: no such file"
      - "fatal error: format: no such file"
      - "fatal error: concepts: no such file"
      - "fatal error: optional: no such file"
      - "fatal error: string_view: no such file"
      - "fatal error: variant: no such file"
      - "fatal error: arm_bf16.h: no such file"
      - "implicit declaration of function 'vld1q_*_x"
      - "implicit declaration of function 'vst1q_*_x"
      - "error: unknown value '*' for *-mcpu"
      - "error: unknown value '*' for *-mtune"
      - "error: unknown cpu '"
      - "error: unrecognized argument in option '-march"
      - "gcc * or above is required"
      - "requires gcc * or"
      - "gcc version * is too old"
      - "requires at least clang"
      - "compiler must support c++"
      - "c++17 support is required"
      - "requires c++17 support"
      - "requires rust 1."
      - "cannot be built because it requires rustc"
      - "feature 'edition20*' is required"
      - "error: 'std::filesystem' has not been declared"
      - "error: 'filesystem' is not a namespace-name"
      - "fatal error: 'filesystem' file not found"
      - "the compiler feature 'cxx_std_*' is not known"
      - "fatal error: source_location: no such file"
      - "fatal error: bit: no such file"
      - "fatal error: ranges: no such file"
      - "fatal error: numbers: no such file"
      - "fatal error: compare: no such file"
      - "fatal error: coroutine: no such file"
      - "fatal error: version: no such file"
      - "fatal error: expected: no such file"
      - "fatal error: print: no such file"
      - "fatal error: any: no such file"
      - "fatal error: execution: no such file"
      - "fatal error: memory_resource: no such file"
      - "fatal error: barrier: no such file"
      - "fatal error: semaphore: no such file"
      - "fatal error: latch: no such file"
      - "fatal error: stop_token: no such file"
      - "gcc seems outdated"
      - "gcc * is too old"
      - "compiler * is too old"
      - "your compiler is outdated"
      # A project's own check.
      - "insufficient gcc version"
      - "insufficient clang version"
      - "insufficient compiler version"
      - "gcc version * must not be less"
      - "gcc * or higher required"
      - "gcc * or newer required"
      - "gcc * or later required"
      - "gcc * or greater is required"
      - "clang * or newer is required"
      - "clang * or higher is required"
      - "clang * or later is required"
      - "clang version must be at least"
      - "compiler version must be at least"
      - "g++ version must be at least"
      - "requires at least g++"
      - "requires g++ *>="
      - "requires g++ * or "
      - "requires gcc version"
      - "requires clang * or "
      - "requires clang >="
      - "gcc >= * required"
      - "g++ >= * required"
      - "error: *at least gcc"
      - "error: *needs gcc"
      - "please use gcc * or "
      - "please use clang version"
      - "please upgrade *gcc"
      - "please upgrade your compiler"
      - "please update your compiler"
      - "gcc is too old"
      - "g++ * is too old"
      - "clang * is too old"
      - "gcc too old"
      - "unsupported gcc version"
      - "minimum *gcc version * is "
      - "minimum supported *compiler"
      - "error: *needs support for c++"
      - "error: *c++1* compiler is required"
      - "error: *c++2* compiler is required"
      - "error: *requires c++1"
      - "error: *requires c++2"
      - "error: *requires a c++1"
      - "error: *requires at least c++"
      - "error: *c++1* or later"
      - "error: *does not support c++"
      - "error: *doesn't support c++"
      - "error: *does not support -std="
      - "compiler *has no c++1* support"
      - "c++ versions less than c++"
      - "requires compiler and library support for the iso c++"
      - "does not support any of the *standards"
      - "none of values ['c++"
      - "is not known to cxx compiler"
      - "no known features for cxx compiler"
      - "unsupported compiler -- at least"
      # Options, language and library that came later.
      - "error: unrecognized command*line option '-w"
      - "error: unrecognized command*line option '-fstack-"
      - "error: unrecognized command*line option '-ffile-prefix-map"
      - "error: unrecognized command*line option '-fmacro-prefix-map"
      - "error: unrecognized command*line option '-fcoroutines"
      - "error: unrecognized command*line option '-fconcepts"
      - "error: unrecognized command*line option '-fdiagnostics-color"
      - "error: unrecognized command*line option '-mbranch-protection"
      - "error: unrecognized command*line option '-m*outline-atomics"
      - "error: unrecognized command*line option '-ftrivial-auto"
      - "value 'c++*' is not defined for option 'std'"
      - "is only available from c++"
      - "error: *only available with *-std="
      - "error: *only allowed in c99"
      - "sorry, unimplemented: non-trivial designated"
      - "error: 'nullptr' was not declared"
      - "error: 'constexpr' does not name a type"
      - "error: 'concept' does not name a type"
      - "error: 'consteval' does not name a type"
      - "error: 'requires' does not name a type"
      - "error: expected '(' before 'constexpr'"
      - "error: expected unqualified-id before '[' token"
      - "'is_*_v' is not a member of 'std'"
      - "namespace 'std' has no member 'is_*_v'"
      - "no template named 'is_*_v' in namespace 'std'"
      - "'*_t' in namespace 'std' does not name a template"
      - "reference to 'std::filesystem::"
      - "error: 'std::ranges' has not been declared"
      - "error: 'std::numbers' has not been declared"
      - "error: 'std::string_view' has not been declared"
      - "basic_string*' has no member named 'starts_with'"
      - "basic_string*' has no member named 'ends_with'"
      - "'class std::*' has no member named 'contains'"
      - "'byte' is not a member of 'std'"
      - "'optional' is not a member of 'std'"
      - "'variant' is not a member of 'std'"
      - "'any' is not a member of 'std'"
      - "'string_view' is not a member of 'std'"
      - "'filesystem' is not a member of 'std'"
      - "'span' is not a member of 'std'"
      - "'make_unique' is not a member of 'std'"
      - "'clamp' is not a member of 'std'"
      - "'size' is not a member of 'std'"
      - "'invoke' is not a member of 'std'"
      - "'apply' is not a member of 'std'"
      - "'from_chars' is not a member of 'std'"
      - "'to_chars' is not a member of 'std'"
      - "'bit_cast' is not a member of 'std'"
      - "'format' is not a member of 'std'"
      - "'ranges' is not a member of 'std'"
      - "'jthread' is not a member of 'std'"
      - "'source_location' is not a member of 'std'"
      - "'scoped_lock' is not a member of 'std'"
      - "'numbers' is not a member of 'std'"
      - "'expected' is not a member of 'std'"
      - "'optional' in namespace 'std' does not name"
      - "'variant' in namespace 'std' does not name"
      - "'string_view' in namespace 'std' does not name"
      - "'span' in namespace 'std' does not name"
      - "'filesystem' in namespace 'std' does not name"
      - "fatal error: stdatomic.h: no such file"
      - "fatal error: 'format' file not found"
      - "fatal error: 'span' file not found"
      - "fatal error: 'concepts' file not found"
      - "fatal error: 'charconv' file not found"
      - "fatal error: 'optional' file not found"
      - "fatal error: 'source_location' file not found"
      - "implicit declaration of function 'vld1_*_x"
      # Rust and Go.
      - "lock file version * requires '-z"
      - "this version of cargo does not understand"
      - "this version of cargo is older than"
      - "error[e0658]"
      - "error: *rust * does not match extension requirement"
      - "error: rust 1.* is required"
      - "requires rustc version"
      - "requires go >="
      - "note: module requires go 1."
      - "invalid go version '"
    unless: ["\n-- ", "'-wl,", "'-weverything", "'-wshorten-", "'-wdocumentation", "'-wthread-safety"]

  compiler-too-new:
    searched-as:
      - "#error -- unsupported GNU version! gcc versions later than 8 are not supported!"
    means: The compiler is newer than this source, or than the CUDA toolkit, was written for.
    by-hand: Take a newer version of the project, or install an older GCC and set CC and CXX (and CUDAHOSTCXX).
    with-armbuild: Set CC and CXX, or give --system with an older Debian.
    cases:
      - naming: ["actual argument"]
        by-hand: Add -fallow-argument-mismatch to FFLAGS, or take a newer version.
      - naming: ["multiple definition"]
        by-hand: Add -fcommon to CFLAGS, which was the default before GCC 10, or take a newer version.
      - naming: ["pointer-types]", "[-wint-conversion]", "[-wimplicit-int]", "[-wreturn-mismatch]"]
        by-hand: GCC 14 and Clang 16 made this warning an error. Add -Wno-error=NAME to CFLAGS, or take a newer version.
      - naming: ["int8_t", "int16_t", "int32_t", "int64_t", "<cstdint>"]
        by-hand: "Add #include <cstdint> to that file, or set CXXFLAGS=\"-include cstdint\", or take a newer version."
      - in: pytorch
        by-hand: Install an older GCC and set CC, CXX and CUDAHOSTCXX, or take a newer PyTorch.
        with-armbuild: Preflight refuses the pairs that are known to fail.
    explains: [compile-error, compiler-too-old]
    signs:
      - "int8_t' does not name a type"
      - "int16_t' does not name a type"
      - "int32_t' does not name a type"
      - "int64_t' does not name a type"
      - "int*_t' in namespace 'std' does not name a type"
      - "is defined in header '<cstdint>'"
      - "'runtime_error' is not a member of 'std'"
      - "'numeric_limits' is not a member of 'std'"
      - "unsupported gnu version"
      - "unsupported clang version"
      - "int8_t' has not been declared"
      - "int16_t' has not been declared"
      - "int32_t' has not been declared"
      - "int64_t' has not been declared"
      - "is defined in header '<limits>'"
      - "error: 'bool' cannot be defined via 'typedef'"
      - "cannot use keyword 'false' as enumeration constant"
      - "parameter packs not expanded with '...'"
      - "error: number of arguments doesn't match prototype"
      - "int8_t' was not declared"
      - "int16_t' was not declared"
      - "int32_t' was not declared"
      - "int64_t' was not declared"
      - "is a keyword with '-std=c23'"
      - "is a keyword from '-std=c23'"
      - "error: *[-wincompatible-pointer-types]"
      - "error: *[-wincompatible-function-pointer-types]"
      - "error: *[-wint-conversion]"
      - "error: *[-wimplicit-int]"
      - "error: *[-wreturn-mismatch]"
      - "error: *[-wtemplate-body]"
      - "error: *[-wenum-constexpr-conversion]"
      - "error: iso c++17 does not allow"
      - "is probably fixable by adding '#include <"
      - "did you forget to '#include <c"
      - "did you forget to '#include <algorithm"
      - "did you forget to '#include <memory"
      - "did you forget to '#include <stdexcept"
      - "'function' is not a member of 'std'"
      - "'function' in namespace 'std' does not name"
      - "error: too many arguments to function *expected 0, have"
      - "(.bss+0x*): multiple definition of"
      - "error: type mismatch between actual argument"
      - "error: rank mismatch between actual argument"
      - "gcc versions later than"
      - "than the maximum required version by cuda"
    unless: ["<coroutine", "<concepts", "<compare", "<charconv"]

  miscompile:
    means: GCC 7.5 and 8.4 make wrong code for PyTorch's NEON kernels, without a word.
    by-hand: Build with Clang, or with GCC 9 or newer.
    with-armbuild: Preflight refuses them on aarch64, and verify checks the numbers.
    hints: ["gcc 7.5", "gcc 8.4", "gnu 7.5.", "gnu 8.4.", "gcc version: * 7.5.", "gcc version: * 8.4."]
    confirmed-by: ["are not close!", "failed to compare as equal", "not equal to tolerance", "is wrong: value"]

  compiler-crash:
    searched-as:
      - "internal compiler error: Segmentation fault"
    means: The compiler itself crashed. In the same place each time, that is a bug in it.
    by-hand: Compile that file with a lower -O, or use another compiler.
    with-armbuild: It tries that file again at -O1, and names it in the manifest.
    signs:
      - "internal compiler error"
      - "interner compiler-fehler"
      - "clang frontend command failed due to signal"
      - "clang frontend command failed with exit code 13"
      - "please submit a bug report to"
      - "died due to signal 11"
      - "fatal error: error in backend"
      - "segmentation fault signal terminated program"
      - "unable to execute command: segmentation fault"
      - "error: rustc interrupted by sigsegv"
      - "the compiler unexpectedly panicked"
      - "terminated with signal 11"
      - "编译器内部错误"
      - "erreur interne du compilateur"
      - "error interno del compilador"
      - "thread 'rustc' panicked"
      - "rustc*(signal: 11, sigsegv"
      - "unable to execute command: aborted"
      - "unable to execute command: bus error"
      - "died with status 0x*(access_violation)"
      - "internal error: assertion failed at"
      - "ld: bfd (* assertion fail"
      - "ld: bfd (* internal error"
      - "internal error in *, at ../../gold"
      - "ld returned 136 exit"
      - "ld returned 139 exit"
      - "ld terminated with signal 6"
      - "ld terminated with signal 8"
    unless: ["error: killed", "getötet", "processus arrêté", "(killed)", "已杀死", "強制終了", "убито", "exit code 137",
             "error: terminated", "error: hangup"]

  flaky-hardware:
    means: The board is failing under load, from a weak power supply, heat or a worn card.
    by-hand: Use the official power supply and a short cable, cool the board, undo any overclock, and test the card.
    with-armbuild: It warns of under-voltage and slows a hot board; with --profile on a PC the board does no work.
    explains: [compiler-crash, truncated-file, illegal-instruction]
    signs:
      - "under-voltage detected"
      - "undervoltage detected"
      - "likely a hardware or os problem"
      - ": input/output error"
      - "] input/output error"
      - "i/o error, dev "
      - "buffer i/o error on"
      - "ext4-fs error"
      - "timeout waiting for hardware interrupt"
      - "critical temperature reached"
      - "structure needs cleaning"
      - "mmc0: timeout waiting"
      - "mmcblk*: error -110"
      - "mmcblk*: error -84"
      - "remounting filesystem read-only"
      - "throttled=0x5"
      - "card stuck in programming state"
      - "mmc0: error -"
      - "mmc1: error -"
      - "card never left busy state"
      - "mmc0: *timeout"
      - "ext4-fs (*i/o error"
      - "aborting journal on device"
    moving: [": internal compiler error: segmentation fault", ": internal compiler error: illegal instruction",
             ": internal compiler error: bus error"]

  cmake-too-old:
    searched-as:
      - "CMake 3.27 or higher is required.  You are running version 3.25.1"
    means: CMake is older than this source needs.
    by-hand: Install a newer one (pipx install cmake), or take an older version of the project.
    with-armbuild: --system debian:trixie brings a new CMake.
    cases:
      - in: pytorch
        by-hand: pip install cmake, or take an older PyTorch.
        with-armbuild: Preflight says how to get a newer CMake; --system debian:trixie also brings one.
    explains: [missing-library]
    signs:
      - "cmake * or higher is required"
      - "no cmake or cmake3 with version >="
      - "cmake * or newer is required"
      - "cmake * or greater is required"
      - "cmake >= * is required"
      - "is not known to this version of cmake"
      - "cmake version * is too old"
      - "could not find cmake with version"
      - "requires cmake 3."
      - "requires cmake version"
      - "requires cmake >="
      - "requires at least cmake"
      - "install targets given no * destination"
      - "unknown cmake command 'add_compile_options'"
      - "unknown cmake command 'add_compile_definitions'"
      - "unknown cmake command 'add_link_options'"
      - "unknown cmake command 'target_link_options'"
      - "unknown cmake command 'target_link_directories'"
      - "unknown cmake command 'target_sources'"
      - "unknown cmake command 'target_precompile_headers'"
      - "unknown cmake command 'target_compile_features'"
      - "unknown cmake command 'fetchcontent_makeavailable'"
      - "unknown cmake command 'cmake_path'"
      - "unknown cmake command 'cmake_language'"
      - "unknown cmake command 'include_guard'"
      - "unknown cmake command 'block'"
      - "list does not recognize sub-command"
      - "string does not recognize sub-command"
      - "file does not recognize sub-command"
      - "cxx_standard is set to invalid value '"
      - "cuda_standard is set to invalid value '"
      - "by not providing 'findcudatoolkit.cmake'"
      - "by not providing 'findpython3.cmake'"
      - "by not providing 'findpython.cmake'"
      - "cuda_cublas_device_library (advanced)"
      - "unrecognized 'version' field"
      - "error: *cmake*is too old"
      - "error: *cmake version * required"
      - "error: *cmake * or later"
      - "cmake * or later is required"
      - "cmake * or above is required"
      - "please upgrade *cmake"
      - "needs cmake 3."
      - "cmake version must be at least"
    hints: ["'version_greater_equal'", "'version_less_equal'", "'greater_equal'", "^fetchcontent$"]
    confirmed-by: ["unknown arguments specified", "include could not find load file"]
    unless: ["\n-- "]

  cmake-too-new:
    searched-as:
      - "Compatibility with CMake < 3.5 has been removed from CMake."
    means: CMake 4 refuses third-party code that asks for a CMake older than 3.5.
    by-hand: Set CMAKE_POLICY_VERSION_MINIMUM=3.5, or pip install "cmake<4".
    with-armbuild: Give --set CMAKE_POLICY_VERSION_MINIMUM=3.5.
    cases:
      - in: pytorch
        with-armbuild: The recipe sets it.
    signs:
      - "compatibility with cmake < 3.5 has been removed"
      - "add -dcmake_policy_version_minimum=3.5 to try"
      - "may not be set to old behavior because this"

  missing-submodule:
    searched-as:
      - "Could not find any of CMakeLists.txt, Makefile, setup.py in third_party/gloo"
    means: A directory that another repository fills is empty. GitHub's automatic archives and a plain clone leave it so.
    by-hand: git submodule sync && git submodule update --init --recursive, or use the release's own archive.
    with-armbuild: Give the git URL as --source, and it fetches the submodules.
    cases:
      - naming: ["does not appear to contain"]
        means: CMake was given a directory without a CMakeLists.txt. It is an empty submodule, or the wrong directory.
        by-hand: Check the path that cmake is given. If it is an empty directory, run git submodule update --init --recursive.
      - in: pytorch
        means: A directory under third_party is empty. GitHub's automatic archives and a plain clone leave them so.
        with-armbuild: --source upstream, or a git URL, fetches those that the build needs.
    explains: [missing-header]
    signs:
      - "could not find any of cmakelists.txt"
      - "does not contain a cmakelists.txt file"
      - "submodule * appears incomplete"
      - "could not find *third_party/*cmakelists.txt"
      - "run *git submodule update"
      - "submodule * is missing"
      - "submodule * not initialized"
      - "submodules * not initialized"
      - "add_subdirectory given source '"
      - "no download info given for"
      - "does not appear to contain cmakelists.txt"
      - "error: *submodule*not found"
      - "error: *missing submodule"
      - "error: *submodules are missing"
      - "submodule*not checked out"
      - "submodules were not downloaded"
      - "submodule* not been initialized"
      - "submodule* is empty"
      - "did you forget to *submodule"
      - "did you *clone*--recurs"
      - "please *init* submodule"
      - "error: *git submodule"
      - "no rule to make target '*third_party/"
      - "no rule to make target '*submodules/"
      - "cannot find source file: *third*party/"
      - "cannot find source file: *3rdparty/"
      - "cannot find source file: *extern"
      - "cannot find source file: *submodules/"
      - "no rule to make target '*third-party/"
      - "no rule to make target '*thirdparty/"
      - "no rule to make target '*3rdparty/"
    hints: ["git submodule update", "git clone --recurs", "cannot find source file"]
    confirmed-by: ["^forget to", "not found. did you", "no sources given to target",
                   "can not determine linker language"]

  missing-python-module:
    searched-as:
      - "ModuleNotFoundError: No module named 'yaml'"
      - "error: invalid command 'bdist_wheel'"
    means: The interpreter that ran lacks a module.
    by-hand: "Install it for that very interpreter: PYTHON -m pip install NAME."
    with-armbuild: --python names the interpreter; install the module there first.
    cases:
      - in: pytorch
        with-armbuild: Preflight prints the line for what the build needs, and --install-deps runs it.
      - naming: ["'yaml'", "named yaml"]
        by-hand: "Install it for that very interpreter: PYTHON -m pip install pyyaml."
      - naming: ["bdist_wheel"]
        by-hand: "Install wheel for that very interpreter: PYTHON -m pip install wheel."
      - naming: ["distutils", "pkg_resources"]
        by-hand: "Install setuptools for that very interpreter: PYTHON -m pip install \"setuptools<81\"."
      - in: pip
        by-hand: Install it with PYTHON -m pip install NAME. If it is there already, give pip --no-build-isolation.
    signs:
      - "error: no module named"
      - "python3: no module named"
      - "missing build dependency: unable to"
      - "invalid command 'bdist_wheel'"
      - "python: no module named"
      - "python3.*: no module named"
      - "cannot import 'setuptools.build_meta'"
      - "ensurepip is not"
      - "error: *cython*is required"
      - "error: *cython needs to be installed"
      - "error: *cython*must be installed"
      - "error: *numpy is required"
      - "error: *numpy must be installed"
      - "error: *please install cython"
      - "error: *please install numpy"
      - "error: python module * not found"
      - "error: *python*module*is required"
      - "error: *is missing modules:"
      - "error: python*mako*required"
      - "error: missing dependencies:"
      - "distributionnotfound: the '"
      - "packagenotfounderror: no package metadata"
      - "could not find python module"
      - "cannot import 'mesonpy'"
      - "backendunavailable: cannot import"
    unless: ["warning", "torch._c._distributed"]

  missing-library:
    searched-as:
      - "libopenblas.so.0: cannot open shared object file: No such file or directory"
    means: A library is not installed, or not where the build or the loader looks.
    by-hand: "Install its package: apt-file search NAME finds it. A build needs the one that ends in -dev."
    with-armbuild: For another board, name its package in --packages; on the board itself, install it first. For a wheel
      that armbuild made, the manifest's `install` line has all that it needs.
    cases:
      - naming: ["libcud", "libcub", "libcur", "libcuf", "libcus", "libnv"]
        by-hand: Install that part of CUDA (on a Jetson, nvidia-jetpack), in the version named. In Docker, use --runtime nvidia.
    signs:
      - "cannot open shared object file"
      - "error loading shared library"
      - "cannot find -l"
      - "unable to find library -l"
      - "library not found for -l"
      - "^could not find * (missing:"
      - "error: package requirements (* were not met"
      - "a required package was not found"
      - "the following required packages were not found"
      - "the system library '*' required by crate"
      - "could not find directory of openssl installation"
      - "error: *library * not found"
      - "ld: cannot find"
      - "no lapack/blas resources found"
      - "no blas/lapack libraries found"
      - "the headers or library files could not be found"
      - "development packages are installed"
      - "unable to find the requested boost"
      - "but they are set to notfound"
      - "error: could not find *library"
      - "error: cannot find *library"
      - "error: unable to find *library"
      - "error: lib* not found"
      - "error: lib* is required"
      - "error: *dependency '*' not found"
      - "^native dependency * not found"
      - "error: dependency lookup for * failed"
      - "error: *not found using pkg-config"
      - "unable to find libclang"
      - "couldn't find any valid shared libraries"
      - "could not find system library '"
      - "could not find native static library"
      - "no rule to make target '/usr/lib*.so"
      - "no rule to make target '/usr/lib*.a'"
      - "no rule to make target '/usr/local/*.so"
      - "ninja: error: '/usr/*.so*missing and no known rule"
      - "configure: error: *not found"
      - "configure: error: *not find"
      - "configure: error: *can't find"
      - "configure: error: *unable to find"
      - "configure: error: *couldn't find"
      - "configure: error: *unable to locate"
      - "configure: error: *could not be found"
      - "configure: error: *missing"
      - "configure: error: *is required"
      - "configure: error: *please install"
      - "configure: error: *you need"
      - "configure: error: *not installed"
      - "error: *install *-dev"
      - "error: *development files"
      - "error: *library is required"
      - "error: *libraries are required"
      - "error: *could not locate*lib"
      - "error: *unable to locate*library"
      - "library not loaded:"
      - "^could not find *: found unsuitable version"
      - "^could not find openssl, try to set"
      - "^found unsuitable qt version"
      - "error: *can not find valid pkg-config name"
      - "error: unknown module(s) in qt"
      - "error: *development package not found"
      - "could not find module find*.cmake"
      - "^could not find the following*boost libraries"
      - "^could not find boost"
      - "^the following *libraries * not found"
    warnings: ["was not found in the pkg-config search path", "imported targets not available for boost version$",
               "lapack/) libraries not found", "blas/) libraries not found"]
    hints: ["not found (try using -rpath", "was not found in the pkg-config search path",
            "could not find a package configuration file provided by", "no package '*' found", "^openssl not found",
            "^boost not found", "^eigen not found", "^zlib not found", "^opencv not found", "^protobuf not found",
            "^blas not found", "^lapack not found", "^curl not found", "^qt5 not found", "^sdl2 not found",
            "^cudnn not found", "^tensorrt not found", "^ffmpeg not found", "^hdf5 not found", "^lib* not found",
            "^eigen3 not found", "^opencv * not found", "^could not find * library", "^unable to find * library",
            "^cannot find * library", "^could not find lib", "^please install lib"]
    confirmed-by: ["undefined reference to", "cmake error at", "error: subprocess-exited-with-error",
                   "configure: error:", "] error 1", "--- stderr"]
    unless: ["warning: failed to", "userwarning", "from ld_preload cannot be preloaded",
             "could not load dynamic library", "could not dlopen", "header not found", "headers not found",
             "header file", ".h not found", ".h is required", ".h is missing", "python header",
             "turning the option off", "disabling", ", skipping", "will not be built", "falling back", "install-sh",
             "auxiliary files", "cannot find sources"]

  unusable-workdir:
    means: Programs cannot run from the build's directory, or it cannot hold links, as on FAT or a noexec mount.
    by-hand: Build on an ext4 disk that is mounted without noexec.
    with-armbuild: Preflight checks --workdir for both.
    explains: [missing-library]
    signs:
      - "could not run a simple program built with your compiler"
      - "cannot run c compiled programs"
      - "symbolic link *: operation not permitted"
      - "cmake_symlink_library: system error"
      - "failed to map segment from shared object"
      - "cannot run c++ compiled programs"
      - "compiler * are not runnable"
      - "failed to create symbolic link *: operation not supported"
      - "failed to create symbolic link *: function not implemented"
      - "operation not permitted: 'lib' ->"
      - "./configure: permission denied"
      - "bad interpreter: permission denied"
      - "symbolic link *: protocol error"
    hints: ["sh: *: permission denied", "could not execute process '"]
    confirmed-by: ["] error 126", "[code=126]", "permission denied (os error 13)"]

  stale-configure:
    searched-as:
      - "Does not match the generator used previously: Unix Makefiles"
    means: The build directory holds a CMake cache from other settings or another place.
    by-hand: Delete build/CMakeCache.txt and build/CMakeFiles, and configure again.
    with-armbuild: It configures from an empty cache whenever a setting changes.
    cases:
      - naming: ["make distclean", "mrproper"]
        means: The source holds what an earlier configure left.
        by-hand: Run the clean-up that the message names, and configure again.
    signs:
      - "does not match the generator used previously"
      - "is different than the directory"
      - "does not match the source * used to generate cache"
      - "source directory already configured"
      - "has changed since the previous run"
      - "the source tree is not clean, please run"
      - "does not match the platform used previously"
      - "is different from the directory"
      - "does not match the toolset used previously"
      - "changes in the environment can compromise"
      - "has been generated with meson version"

  removed-entry-point:
    means: This version is no longer built by running setup.py.
    by-hand: python -m build --wheel --no-isolation
    with-armbuild: It builds its own recipes without setup.py; `armbuild list` names them.
    cases:
      - in: pytorch
        with-armbuild: It drives CMake itself, for either build back end.
    signs:
      - "setup.py * is no longer supported"
      - "setup.py * has been removed"
      - "setup.py is no longer"
      - "no longer supports *setup.py"
      - "can't open file '*setup.py'"
      - "error: *setup.py install is deprecated"
      - "error: invalid command 'test'"

  cross-host-tool:
    searched-as:
      - "protoc: 1: Syntax error: word unexpected (expecting \")\")"
    means: A program that was compiled for another processor was run, as happens to a code generator in a cross build.
    by-hand: Build that program for the machine that runs it. For a container of another processor, install qemu-user-static.
    with-armbuild: Give --set with the project's variable for a ready-made generator.
    cases:
      - in: pytorch
        means: The build ran a code generator that had been compiled for the board.
        by-hand: Build it for the build machine, and set CAFFE2_CUSTOM_PROTOC_EXECUTABLE or NATIVE_BUILD_DIR.
        with-armbuild: Its cross builds use native generators that match the sysroot.
    explains: [wrong-architecture, missing-tool]
    signs:
      - "exec format error"
      - "protoc*: syntax error: * unexpected"
      - "mkrename*: syntax error: * unexpected"
      - "mkalias*: syntax error: * unexpected"
      - "mkdisp*: syntax error: * unexpected"
      - "protoc: not found"
      - "mkrename: not found"
      - "bin/mkrename', needed by"
      - "bin/mkalias', needed by"
      - "bin/mkdisp', needed by"
      - "protoc', needed by"
      - "could not open '/lib/ld-linux"
      - "cannot execute binary file"
      - ": 1: syntax error: word unexpected (expecting ')')"
      - ": 1: syntax error: '(' unexpected"
      - "bad cpu type in executable"
      - "line 1: syntax error: unexpected word"
      - "line 1: syntax error: unexpected '('"
      - "could not open '/lib64/ld-linux"
      - "could not open '/lib/ld-musl"

  cuda-mismatch:
    searched-as:
      - "AssertionError: Torch not compiled with CUDA enabled"
    means: This PyTorch and this CUDA toolkit do not go together, or the wheel was built without CUDA.
    by-hand: Take a version that fits the toolkit, and build with USE_CUDA=1. pip's aarch64 wheel is for the CPU.
    with-armbuild: With --enable cuda, preflight names the newest version that fits.
    cases:
      - naming: ["or above is required"]
        means: This source needs a newer CUDA toolkit.
        by-hand: Take a version of the project that fits the toolkit, or a newer toolkit.
    signs:
      - "pytorch requires cuda * or above"
      - "torch not compiled with cuda enabled"
      - "the detected cuda version * mismatches"
      - "cuda * or above is required"
      - "compiled with a version of cuda that does not match"
      - "findcuda says cuda version is"
      - "cuda extensions are being compiled with a version"
      - "requires cuda * or higher"
      - "requires cuda * or newer"
      - "requires cuda * or later"
      - "is only supported on cuda 1"
      - "torch was not compiled with cuda"
      - "cuda * or higher is required"
      - "cuda * or newer is required"
      - "requires at least cuda"
      - "requires cuda >="
      - "error: *cuda version*must be at least"
      - "cuda compiler and cuda toolkit headers are incompatible"
      - "cuda version * does not match the version"
      - "error: *cuda version mismatch"
      - "error: *compiled without cuda"
      - "error: not compiled with cuda support"
      - "error: not compiled with gpu support"

  cuda-arch:
    searched-as:
      - "CUDA error: no kernel image is available for execution on the device"
      - "nvcc fatal   : Unsupported gpu architecture 'compute_87'"
    means: The code was not compiled for this GPU, or the toolkit does not know the one that was named.
    by-hand: "Set CMAKE_CUDA_ARCHITECTURES to the GPU's: 53 Nano, 62 TX2, 72 Xavier, 87 Orin."
    with-armbuild: Give --set CMAKE_CUDA_ARCHITECTURES=NN.
    cases:
      - in: torch
        by-hand: "Set TORCH_CUDA_ARCH_LIST to the GPU's: 5.3 Nano, 6.2 TX2, 7.2 Xavier, 8.7 Orin."
        with-armbuild: Give --set TORCH_CUDA_ARCH_LIST=N.N.
    signs:
      - "no kernel image is available"
      - "unsupported gpu architecture"
      - "unknown cuda arch"
      - "is not compatible with the current pytorch installation"
      - "is not defined for option 'gpu-"
      - "unsupported cuda arch"
      - "nokernelimagefordevice"
      - "invalid device function"
      - "invalid value for --gpu-architecture"
      - "no binary for gpu"
      - "cmake_cuda_architectures must be"
      - "cuda_architectures is empty for target"
      - "device kernel image is invalid"
      - "error: *for compute capability"
      - "error: *compute capability*not supported"
      - "error: *unsupported compute capability"
      - "cublas_status_arch_mismatch"
      - "cudnn_status_arch_mismatch"
      - "cuda_error_no_binary_for_gpu"
      - "requires .target sm_"
      - "not supported on .target 'sm_"
      - "unsupported gpu '"
      - "error: *only supports ampere"
      - "no longer supports this gpu"

  cuda-distributed:
    searched-as:
      - "get_target_property() called with non-existent target \"gloo_cuda\"."
    means: With CUDA, torch.distributed wants NCCL or a Gloo that has CUDA. A Jetson has neither.
    by-hand: Set USE_DISTRIBUTED=0, or USE_NCCL=0 with the bundled Gloo.
    with-armbuild: Distributed is off unless asked for, and preflight refuses the pair where it cannot work.
    explains: [missing-header, missing-library]
    signs:
      - "target 'gloo_cuda'"
      - "cannot find -lgloo_cuda"
      - "doesn't have nccl built in"
      - "fatal error: nccl.h"
      - "failed: *nccl_external"
      - "undefined reference to 'nccl"
      - "nvlink error*nccl"
      - "nccl.h' file not found"
      - "cannot find -lnccl"
      - "undefined symbol: nccl"

  cuda-launch:
    searched-as:
      - "RuntimeError: CUDA error: too many resources requested for launch"
    means: A kernel asks for more threads or registers in a block than a Nano or TX2 has.
    by-hand: Lower the kernel's threads per block, say from 1024 to 512, in the source, and build again.
    with-armbuild: Give that patched tree as --source DIR.
    cases:
      - in: torch
        by-hand: Lower CUDA_NUM_THREADS and the other block sizes from 1024 to 512 in the source, and build again.
    signs: ["too many resources requested for launch", "launchoutofresources", "launch_out_of_resources"]

  disk-full:
    searched-as:
      - "No space left on device"
    means: A disk is full. It may be a small /tmp, and not the build's own.
    by-hand: Make room, or point TMPDIR at a larger disk. Delete the files that were being written.
    with-armbuild: Preflight checks the room, temporary files stay in --workdir, and the same command carries on.
    cases:
      - in: pip
        by-hand: "pip unpacks and builds in /tmp: make room, or run it with TMPDIR=/var/tmp and --no-cache-dir."
    explains: [truncated-file, compiler-crash, swap-setup, missing-submodule, bad-download]
    signs:
      - "no space left on device"
      - "disk quota exceeded"
      - "auf dem gerät ist kein speicherplatz"
      - "aucun espace disponible sur le"
      - "设备上没有空间"
      - "you are running out of disk space"
      - "no queda espacio en el dispositivo"
      - "на устройстве не осталось свободного места"
      - "you don't have enough free space in"
      - "database or disk is full"
      - "デバイスに空き領域がありません"
      - "not enough free disk space"
      - "not enough disk space"
      - "enospc:"
      - "brak miejsca na urządzeniu"
      - "spazio esaurito sul device"
      - "não há espaço disponível"
    unless: ["file watchers"]

  clock-skew:
    searched-as:
      - "ninja: error: manifest 'build.ninja' still dirty after 100 tries"
    means: "The clock is behind: files or certificates are dated later than it."
    by-hand: Set the clock (a Pi has none of its own), or touch every file.
    with-armbuild: It dates its files back to match the clock.
    explains: [no-package-index]
    signs:
      - "still dirty after"
      - "error: clock skew detected"
      - "newly created file is older than distributed files"
      - "is not valid yet (invalid for another"
      - "certificate is not yet valid"
    warnings: ["modification time * in the future", "clock skew detected", "time stamp * in the future"]

  truncated-file:
    searched-as:
      - "file not recognized: file truncated"
    means: A file was cut short, usually by a power cut or a kill while it was being written.
    by-hand: Delete that file, and build again.
    with-armbuild: It never trusts what an unfinished job left.
    signs:
      - "file truncated"
      - "file format not recognized"
      - ": file too short"
      - "malformed archive"
      - "truncated or malformed archive"
      - "section header table goes past the end"
      - "error: *: unknown file type"
      - "invalid elf header"
      - "file is too short"
      - "file is too small to be"
      - "error: *: file is empty"
      - "object file * is empty"
      - "bad marshal data"
      - "eoferror: marshal data too short"
      - "memory map must have a non-zero length"
      - ": file not recognized:"
      - "corrupt input:"
      - "is truncated or corrupt"
      - "invalid string offset * for section"

  illegal-instruction:
    searched-as:
      - "Illegal instruction (core dumped)"
    means: The program has instructions that this CPU lacks.
    by-hand: Use a build that is for this CPU. If NumPy crashes at import, set OPENBLAS_CORETYPE=ARMV8.
    with-armbuild: --profile builds for exactly that CPU.
    cases:
      - in: torch
        means: The wheel has instructions that this CPU lacks. Several official aarch64 wheels do so on a Pi 4.
        with-armbuild: --profile builds for exactly that CPU, and runs the wheel on a model of it.
    explains: [emulator-crash]
    signs:
      - "illegal instruction"
      - "signals.sigill"
      - "ungültiger maschinenbefehl"
      - "instruction non permise"
      - "非法指令"
      - "exit code 132"
      - "exited with signal: some(4)"
      - "signal: 4, sigill"
      - "signal sigill"
      - "exit code: 132"
      - "exited with code 132"
      - "] error 132"
      - "status=4/ill"
      - "exit status 132"
      - "instrucción ilegal"
      - "недопустимая инструкция"
      - "istruzione non consentita"
      - "killed by signal 4"
      - "terminated by signal 4"
      - "exit code -4"
      - "signal: sigill"
      - "(sigill)"
      - "illegal hardware instruction"
    unless: ["internal compiler error", "warning"]

  static-tls:
    searched-as:
      - "libgomp.so.1: cannot allocate memory in static TLS block"
    means: A library, often libgomp, was loaded too late for its thread-local storage to fit.
    by-hand: Set LD_PRELOAD to the library that the message names, or import its module first.
    with-armbuild: This happens when the program runs, so it is the same with armbuild.
    cases:
      - in: torch
        means: libgomp was loaded too late for its thread-local storage to fit.
        by-hand: Import torch before everything else, or set LD_PRELOAD to the library that the message names.
        with-armbuild: With Clang, its wheels use LLVM's OpenMP library.
    explains: [missing-library]
    signs: ["cannot allocate memory in static tls block", "cannot load any more object with static tls"]

  page-size:
    searched-as:
      - "ELF load command address/offset not page-aligned"
    means: A library is aligned for smaller pages than this kernel's. A Pi 5 has 16 KiB, and some servers 64.
    by-hand: Link with -Wl,-z,max-page-size=65536. On a Pi 5, kernel=kernel8.img gives 4 KiB pages.
    with-armbuild: Put that option into LDFLAGS; it honours them.
    cases:
      - in: torch
        with-armbuild: The recipe aligns to 64 KiB.
    signs:
      - "elf load command * not page-aligned"
      - "elf load command * not properly aligned"
      - "unsupported system page size"
      - "unsupported page size"
      - "system page size * is not supported"

  exec-stack:
    searched-as:
      - "libtorch_cpu.so: cannot enable executable stack as shared object requires: Invalid argument"
    means: A library asks for an executable stack, which glibc 2.41 and later refuse.
    by-hand: patchelf --clear-execstack on that library, or link with -Wl,-z,noexecstack.
    with-armbuild: Put -Wl,-z,noexecstack into LDFLAGS; it honours them.
    cases:
      - in: torch
        with-armbuild: The recipe links with it.
    signs: ["cannot enable executable"]

  no-package-index:
    means: The package index or another server cannot be reached, so nothing can be fetched from it.
    by-hand: Mend the network or the proxy, or install the requirements from the system's packages.
    with-armbuild: Its checks use what --python already has. Install the rest there, and give the same command.
    explains: [wheel-tag, bad-download]
    signs:
      - "retrying (retry(*)) after connection broken by"
      - "could not fetch url *simple/"
      - "temporary failure resolving '"
      - "ssl module in python is not available"
      - "readtimeouterror:"
      - "connectionpool(*max retries exceeded with url"
      - "temporary failure in name resolution"
      - "could not resolve host"
      - "unable to resolve host address"
      - "could not resolve proxy"
      - "curl: (6)"
      - "curl: (7)"
      - "curl: (28)"
      - "curl: (35)"
      - "curl: (56)"
      - "curl: (60)"
      - "fatal: unable to access 'http"
      - "fatal: unable to connect to"
      - "error: rpc failed; curl"
      - "urlopen error"
      - "certificate_verify_failed"
      - "server certificate verification failed"
      - "java.net.sockettimeoutexception"
      - "java.net.unknownhostexception"
      - "java.net.connectexception"
      - "network failure seems to have happened"
      - "npm err! network"
      - "npm error network"
      - "getaddrinfo enotfound"
      - "getaddrinfo eai_again"
      - "connect etimedout"
      - "dial tcp*i/o timeout"
      - "dial tcp*no such host"
      - "tls handshake timeout"
      - "dns error: failed to lookup"
      - "failed to connect to * port 443"
      - "could not connect to *:80 ("
      - "condahttperror: http 000"
      - "cannot fetch index base url"
      - "download error on http"
      - "error: *network is unreachable"
      - "unable to establish ssl connection"
      - "failed: no route to host"
      - "error: *no route to host"
      - "unable to fetch url from any source"
      - "fetcher failure for url"
      - "error: *name or service not known"
      - "failed: name or service not known"
      - "no such host is known"
      - "error: *connection timed out"
      - "proxyerror("
      - "proxyconnect tcp"
      - "fatal: early eof"
      - "gnutls_handshake() failed"
      - "gnutls recv error"
      - "error: *connection reset by peer"
    hints: ["spurious network error"]
    confirmed-by: ["error: failed to get '", "error: failed to download", "error: failed to fetch"]
    unless: ["sudo: unable", "localhost", "127.0.0.1"]
    warnings: ["network is unreachable", "connecting to *... failed: connection", "couldn't resolve host",
               "couldn't connect to server", "timeout was reached", "ssl connect error"]

  wheel-tag:
    searched-as:
      - "ERROR: Could not find a version that satisfies the requirement torch"
      - "ERROR: torch-2.6.0-cp313-cp313-linux_aarch64.whl is not a supported wheel on this platform."
    means: The wheel is for another Python, processor or word size, or there is none for this one.
    by-hand: Compare its name with `pip debug --verbose`. A 64-bit kernel can have a 32-bit Python.
    with-armbuild: "`armbuild --board USER@HOST` on a PC builds a wheel for exactly that board and system."
    signs:
      - "no matching distribution found for"
      - "could not find a version that satisfies the requirement"
      - "doesn't have a source distribution or wheel for"
      - "has no wheels with a matching"
      - "unable to find installation candidates for"
      - "requires a different python"
      - "wheel * is incompatible with the current platform"
      - "has an incompatible * tag"
      - "wheel with a matching"
      - "requires python '*but the running python is"
      - "cannot install on python version"
      - "error: python version >= * required"
      - "not a supported wheel"
      - "would build wheel with unsupported tag"
      - "could not find suitable distribution for"
      - "error: *does not *build wheels for"
      - "no wheel*available for*platform"
      - "doesn't have a wheel for"
      - "packagesnotfounderror:"

  numpy-mismatch:
    searched-as:
      - "A module that was compiled using NumPy 1.x cannot be run in NumPy 2"
    means: The wheel was built against another NumPy than the one that is installed, or against none.
    by-hand: Install the NumPy that it was built for (often pip install "numpy<2"), or build it again with this one.
    with-armbuild: Build it with --python naming the interpreter that has this NumPy.
    cases:
      - in: torch
        by-hand: Before PyTorch 2.3, pip install "numpy<2". Otherwise build again with NumPy installed.
        with-armbuild: Preflight checks NumPy's version, and verify runs the bridge.
    explains: [missing-python-module]
    signs:
      - "compiled using numpy 1.x cannot be run in"
      - "numpy is not available"
      - "failed to initialize numpy"
      - "module compiled against api version"
      - "_array_api not found"
      - "compiled without numpy support"
      - "numpy.dtype size changed"
      - "numpy.ndarray size changed"
      - "numpy.ufunc size changed"
      - "numpy.core.multiarray failed to import"
      - "module compiled against abi version"
      - "numpy.dtype has the wrong size"
      - "numpy.ndarray has the wrong size"
      - "numpy.ufunc has the wrong size"
      - "was removed in the numpy 2.0 release"
      - "no module named 'numpy._core"

  companion-mismatch:
    searched-as:
      - "RuntimeError: operator torchvision::nms does not exist"
    means: torchvision, torchaudio or another extension was built against another torch than the one that is installed.
    by-hand: Build the matching version from source against this torch, with --no-build-isolation.
    with-armbuild: "`armbuild build torchvision --python P` builds the one that goes with the torch that P has."
    signs:
      - "operator torchvision::* does not exist"
      - "no such operator torchvision::"
      - "couldn't load custom c++ ops"
      - "torchaudio*undefined symbol: _z"
      - "torchvision*undefined symbol: _z"
      - "pytorch and torchvision were compiled with different"
      - "pytorch and torchaudio were compiled with different"
      - "could not run 'torchvision::"
      - "could not run 'torchaudio::"
      - "partially initialized module 'torchvision' has no attribute 'extension'"
      - "is incompatible with torch=="
      - "torchvision * requires torch=="
      - "torchaudio * requires torch=="
      - "torchtext*undefined symbol: _z"
      - "undefined symbol: _zn2at"
      - "undefined symbol: _zn3c10"
      - "undefined symbol: _znk3c10"
      - "undefined symbol: _zn5torch"
      - "undefined symbol: _zn6caffe2"
      - "undefined symbol: _znk2at"
      - "torchvision * has requirement torch=="
      - "torchaudio * has requirement torch=="
      - "symbol not found: __zn3c10"
      - "symbol not found: __zn2at"
      - "symbol not found: _torch_"
      - "undefined symbol: torch_"
      - "undefined symbol: aoti_torch_"
      - "could not load this library: *torchaudio"
      - "torchvision*is incompatible with torch"
      - "reinstall the torchvision that matches"
    hints: ["^attributeerror: module 'torch' has no attribute"]
    confirmed-by: ["torchaudio/__init__.py", "torchvision/__init__.py", "torchaudio/extension/"]
    warnings: ["failed to load image python extension"]

  missing-header:
    searched-as:
      - "fatal error: Python.h: No such file or directory"
    means: A header is not installed, or not where the compiler looks.
    by-hand: "Install the -dev package that has it: apt-file search NAME.h finds it."
    with-armbuild: For another board, name that package in --packages. On the board itself, install it first; for its own
      recipes, --install-deps does so.
    cases:
      - naming: [" python.h", "'python.h"]
        by-hand: Install python3-dev (for another Python than the system's, such as python3.12-dev).
      - naming: ["openssl/"]
        by-hand: Install libssl-dev.
      - naming: [" ffi.h", "'ffi.h"]
        by-hand: Install libffi-dev.
      - naming: [" zlib.h", "'zlib.h"]
        by-hand: Install zlib1g-dev.
      - naming: [" omp.h", "'omp.h"]
        by-hand: Install libomp-dev.
      - naming: [" hdf5.h", "'hdf5.h"]
        by-hand: Install libhdf5-dev.
    signs:
      - "fatal error: *: no such file or directory"
      - "fatal error: '*' file not found"
      - "error: *.h*: no such file"
      - ".h: no existe el"
      - ".hpp: no existe el"
      - ".h: datei oder verzeichnis nicht"
      - ".h : aucun fichier"
      - ".h: aucun fichier"
      - ".h：没有那个文件"
      - ".h: 没有那个文件"
      - ".h: нет такого файла"
      - ".h: file o directory non"
      - ".h: arquivo ou diretório"
      - ".h: そのようなファイル"
      - "cannot open source file '"
      - "cannot open include file"
      - ":*: error fatal: *.h:"
      - ":*: schwerwiegender fehler: *.h:"
      - ":*: erreur fatale*.h"
      - "fatal error: *.h:"
      - "fatal error: *.hpp:"
      - "configure: error: *header* not found"
      - "configure: error: *header file"
      - "configure: error: *.h not found"
      - "configure: error: *.h is required"
      - "configure: error: *.h is missing"
      - "error: *python header"
      - "error: *could not find*.h$"
      - "error: *cannot find*.h$"
      - "error: *header '*' not found"
      - "error: *header '*' not usable"
      - "python.h: no such file"
    hints: [":*:*: *: *.h: ", ":*:*: *: *.hpp: "]
    confirmed-by: ["#include <", "#include '"]
    unless: ["cc1: fatal", "cc1plus: fatal", "opening dependency file", "can't create", "cannot execute", ": note: ",
             "#warning", "#error", "cc: error", "++: error", "clang: error"]
    warnings: [".h: no such file or directory", ".hpp: no such file or directory"]

  missing-tool:
    searched-as:
      - "RuntimeError: CMake must be installed to build the following extensions"
      - "error: can't find Rust compiler"
    means: A program that the build runs is not installed, or not on the PATH.
    by-hand: "Install its package: apt-file search bin/NAME finds it."
    with-armbuild: For its own recipes, preflight names what is missing, and --install-deps installs it.
    cases:
      - naming: ["undefined macro", "libtool", "pkg_check_modules"]
        by-hand: Install autoconf, automake, libtool, autoconf-archive and pkg-config, and run autoreconf -fi.
      - naming: ["nvcc", "cuda"]
        by-hand: Install the CUDA toolkit, and put /usr/local/cuda/bin on the PATH.
      - naming: ["fortran"]
        by-hand: Install gfortran.
      - naming: ["rust", "cargo"]
        by-hand: Install Rust with rustup, or the package cargo if that is new enough.
      - naming: ["ninja"]
        by-hand: Install ninja-build.
      - naming: ["pkg-config", "pkgconfig", "pkg_config"]
        by-hand: Install pkg-config.
      - naming: ["gcc", "g++", "c++", "cc1plus", "'cc'", "c compiler", "_compiler", "make_program", " make:"]
        by-hand: Install build-essential.
      - naming: ["cmake must", "cmake:", "'cmake'", "cmake is", "cmake exec"]
        by-hand: Install cmake.
      - naming: ["protoc"]
        by-hand: Install protobuf-compiler.
    explains: [missing-library]
    signs:
      - "cmake must be installed"
      - "cmake is not installed"
      - "cannot find cmake"
      - "problem with the cmake installation"
      - "no such file or directory: 'cmake'"
      - "no such file or directory: 'ninja'"
      - "no such file or directory: 'make'"
      - "no such file or directory: 'git'"
      - "no such file or directory: 'pkg-config'"
      - "no such file or directory: 'cargo'"
      - "no such file or directory: '*nvcc'"
      - "unable to find a build program corresponding to"
      - "_compiler could be found"
      - "is not a full path and was not found in the path"
      - "is not a full path to an existing compiler"
      - "ninja is required to"
      - "could not detect ninja"
      - "can't find rust compiler"
      - "cargo, the rust package manager, is not installed"
      - "linker '*' not found"
      - "error: unknown compiler(s)"
      - "no acceptable c compiler found"
      - "could not find pkgconfig"
      - "pkg-config script could not be found"
      - "pkg-config command could not be found"
      - "pkg-config binary for * not found"
      - "pkg-config is required"
      - "no fortran compiler found"
      - "requires a fortran compiler"
      - "error: program '*' not found"
      - "error: command '*' failed: no such file"
      - "unable to execute '*': no such file"
      - "cannot execute '*': execvp: no such file"
      - "error trying to exec '*': execvp"
      - "executable file not found in"
      - "failed to find tool"
      - "can't exec '*': no such file"
      - "^could not find * (missing: *_executable"
      - "error: *pkg-config not found"
      - "error: *not find pkg-config"
      - "error: *cmake not found"
      - "error: *not find cmake"
      - "error: *ninja not found"
      - "error: *not find ninja"
      - "error: *bison not found"
      - "error: *not find bison"
      - "error: *flex not found"
      - "error: *not find flex"
      - "error: *swig not found"
      - "error: *not find swig"
      - "error: *autoconf not found"
      - "error: *not find autoconf"
      - "error: *gfortran not found"
      - "error: *not find gfortran"
      - "error: *nasm not found"
      - "error: *not find nasm"
      - "error: *yasm not found"
      - "error: *not find yasm"
      - "error: *nvcc not found"
      - "error: *not find nvcc"
      - "error: *cargo not found"
      - "error: *not find cargo"
      - "couldn't find required command"
      - "cmake executable is not found"
      - "could not find cmake executable"
      - "could not find compiler set in environment"
      - "nvcc was not found"
      - "cuda_home environment variable is not set"
      - "failed to find nvcc"
      - "error: *_config executable not found"
      - "error: *g++ not found"
      - "failed to execute command: no such file"
      - "^env: *: no such file or directory"
      - "/bin/env: *: no such file or directory"
      - "is 'cmake' not installed"
      - "error running link command: no such file"
      - "error: *not find *executable"
      - "error: *executable not found"
      # By the tool's name.
      - "error: *protoc not found"
      - "error: *not find protoc"
      - "error: *automake not found"
      - "error: *not find automake"
      - "error: *libtool not found"
      - "error: *not find libtool"
      - "error: *perl not found"
      - "error: *not find perl"
      - "error: *makeinfo not found"
      - "error: *not find makeinfo"
      - "error: *gperf not found"
      - "error: *not find gperf"
      - "error: *doxygen not found"
      - "error: *not find doxygen"
      - "error: *meson not found"
      - "error: *not find meson"
      - "error: *bazel not found"
      - "error: *not find bazel"
      - "error: *qmake not found"
      - "error: *not find qmake"
      - "error: *rustc not found"
      - "error: *not find rustc"
      - "error: *java not found"
      - "error: *not find java"
      - "error: *patchelf not found"
      - "error: *not find patchelf"
      - "error: *msgfmt not found"
      - "error: *not find msgfmt"
      - "error: *m4 not found"
      - "error: *not find m4"
      - "configure: error: *bison"
      - "configure: error: *yacc"
      - "configure: error: *swig"
      - "configure: error: *nasm"
      - "configure: error: *yasm"
      - "configure: error: *gawk"
      - "configure: error: *gperf"
      - "configure: error: *makeinfo"
      - "configure: error: *msgfmt"
      - "configure: error: *intltool"
      - "configure: error: *xsltproc"
      - "configure: error: *doxygen"
      - "configure: error: *protoc"
      - "configure: error: *autoconf"
      - "configure: error: *cmake"
      - "configure: error: *cargo"
      - "configure: error: *rustc"
      - "^bison not found"
      - "^could not find bison"
      - "bison is required"
      - "^flex not found"
      - "^could not find flex"
      - "flex is required"
      - "^swig not found"
      - "^could not find swig"
      - "swig is required"
      - "^nasm not found"
      - "^could not find nasm"
      - "nasm is required"
      - "^yasm not found"
      - "^could not find yasm"
      - "yasm is required"
      - "^protoc not found"
      - "^could not find protoc"
      - "protoc is required"
      - "configure: error: *flex "
      - "configure: error: * m4"
      - "configure: error: *pkg-config*is required"
      - "error: git not found"
      - "^git not found"
      - "error: python not found"
      - "error: *not find any python installation"
      - "error: *no suitable python interpreter"
      - "error: *can't find python executable"
      - "you need to install the latest version of python"
      - "^could not find python* (missing: *interpreter"
      - "^could not find perl"
      - "^could not find java"
      - "error: *clang not found"
      - "error: *gcc not found"
      - "error: *make not found"
      - "error: not found: make"
      - "error: not found: python"
      - "nasm/yasm not found"
      - "^found no assembler"
      # By the wording.
      - "error: *compiler not found"
      - "error: *no * compiler found"
      - "error: *not find *compiler"
      - "error: *compiler is required"
      - "error: *compiler could not be found"
      - "error: *program not found"
      - "error: *binary not found"
      - "error: *not find *binary"
      - "error: *not find *program"
      - "error: *tool not found"
      - "error: *command not found"
      - "error: *not found in path"
      - "error: *not found in $path"
      - "error: *not found in your path"
      - "error: *not found on path"
      - "error: *not found in the path"
      - "error: *is not in *path"
      - "error: *installed and *path"
      - "error: *executable*is required"
      - "error: *unable to find *executable"
      - "error: *can't find *executable"
      - "error: *failed to find *executable"
      - "error: program(s) * not found"
      - "^program(s) * not found"
      - "^could not find * executable"
      - "^cannot find * executable"
      - "^unable to find * executable"
      - "^could not find * program"
      - "^could not find *_executable using the following"
      - "^could not find required program"
      - "critical programs are missing"
      - "not-found external program"
      - "_compiler not set, after enablelanguage"
      - "no such file or directory: '*-config'"
      - "no such file or directory: 'swig'"
      - "no such file or directory: 'gcc'"
      - "no such file or directory: 'g++'"
      - "no such file or directory: 'protoc'"
      - "error: *-config failed executing"
      - "error: *-config not found"
      - "error: spawn * enoent"
      - "cannot run program '*error=2,"
      - "cannot execute '*': posix_spawn*no such file"
      - "error: possibly undefined macro: a"
      - "error: possibly undefined macro: lt_"
      - "error: possibly undefined macro: pkg_"
      - "libtool library used but 'libtool' is undefined"
      - "^specify cuda_toolkit_root_dir"
      - "^could not find nvcc"
      - "failed to find a working cuda"
      - "could not find 'protoc'"
      - "^cuda toolkit not found"
      - "configure: line *'pkg_check_modules("
      - "error: *not find *-config "
      - "error: *not find *-config$"
      - "error: *not find git "
      - "error: *not find git$"
      - "cannot find 'ld'"
      - "invalid linker name in argument"
      - "-notfound: not found"
      - "-notfound: command not found"
      - "-notfound: no such file"
      - "no working compiler found"
      - "cannot find command 'git'"
      - "bad git executable"
      - "^cannot find bison"
      - "^unable to find bison"
      - "^cannot find flex"
      - "^unable to find flex"
      - "^cannot find swig"
      - "^unable to find swig"
      - "^cannot find nasm"
      - "^unable to find nasm"
      - "^cannot find yasm"
      - "^unable to find yasm"
      - "^cannot find protoc"
      - "^unable to find protoc"
      - "^cannot find nvcc"
      - "^unable to find nvcc"
      - "error: *binaries are missing"
      - "error: *following programs*missing"
      - "error: *following tools*missing"
      - "configure: line *: 'ax_"
      - "configure: line *: 'lt_init"
    warnings: [": command not found", "sh: *: not found", "is missing on your system",
               "cuda_toolkit_root_dir not found or specified"]
    hints: [": command not found", ": not found$", "make: *: no such file or directory",
            "make[*: no such file or directory", "[errno 2] no such file or directory", "is missing on your system"]
    confirmed-by: ["] error 127", "exit code 127", "exit code: 127", "exit status 127", "[code=127]",
                   "non-zero code: 127", "error code 127", "exit status: 127", "exited with 127", "status 127",
                   "raise child_exception_type(", "^exit 127", "(exit 127)", "with code 127", "return code 127",
                   "npm err! code 127"]
    unless: ["(ignored)", "using pkg-config", "libclang", "with support for c++", "c++1", "c++2",
             "satisfies the requirement", "\n-- ", "turning the option off", "disabling", ", skipping",
             "will not be built", "falling back"]

  bad-download:
    searched-as:
      - "ERROR: THESE PACKAGES DO NOT MATCH THE HASHES FROM THE REQUIREMENTS FILE."
    means: A download is not what was expected. It was cut short, or the archive was packed again upstream.
    by-hand: Delete it and fetch it again. If the hash is the same wrong one each time, take a newer version of the project.
    with-armbuild: Give the same command again. If the hash stays wrong, give another --version or --source.
    cases:
      - naming: ["packages do not match the hashes"]
        by-hand: Run pip again with --no-cache-dir. If the hash is the same wrong one each time, the index or the pin is at fault.
    explains: [truncated-file]
    signs:
      - "does not match expected value"
      - "hash mismatch"
      - "hash sum mismatch"
      - "do not match the hashes"
      - "checksum mismatch"
      - "checksum was * but wanted"
      - "sha256 mismatch"
      - "computed checksum did not match"
      - "has wrong sha256 hash"
      - "incorrect hash for"
      - "did not pass the validity check"
      - "each download failed"
      - "gzip: *unexpected end of file"
      - "gzip: *not in gzip format"
      - "badzipfile:"
      - "failed to verify the checksum"
      - "checksum for '*' changed"
      - "checksum verification failed"
      - "checksum failed"
      - "checksum does not match"
      - "sha256 does not match"
      - "sha256sum*does not match"
      - "hash does not match"
      - "hashes do not match"
      - "unexpected eof in archive"
      - "end-of-central-directory signature not found"
      - "integrity check failed"
      - "invalid hash value"
      - "wheel '*' located at * is invalid"
      - "tar: *this does not look like a tar archive"
      - "bad sha* digest"
      - "bad md5 digest"
      - "checksum error"
      - "wrong checksum"
      - "sha256 checksum*mismatch"
      - "sha256sum mismatch"
      - "unexpected hash"
      - "does not have expected hash"
      - "does not have the expected hash"
      - "had an unexpected hash"
      - "problem with archive_read_"
      - "unrecognized archive format"
      - "tarfile.readerror"
      - "compressed file ended before the end-of-stream"
      - "xz: *unexpected end of input"
      - "xz: *file format not recognized"
      - "bzip2: *file ends unexpectedly"
      - "invalid compressed data--crc error"
      - "cannot find zipfile directory"
      - "md5 mismatch"
      - "md5sum mismatch"
      - "md5 sum mismatch"
      - "checksums did not match"
      - "code eintegrity"
      - "hash*doesn't match"
      - "checksum*doesn't match"
      - "file has unexpected size"
      - "zlib.error: error -3"
      - "hash of * does not match"
    hints: ["tar: error is not recoverable"]
    confirmed-by: ["^xz: ", "^bzip2: ", "^tar: *archiv"]

  managed-python:
    searched-as:
      - "error: externally-managed-environment"
    means: The system's Python belongs to apt, so pip refuses to install into it.
    by-hand: "Use a venv: python3 -m venv --system-site-packages ~/venv, then ~/venv/bin/pip install NAME."
    with-armbuild: Install its wheel into such a venv, and name that venv's interpreter with --python.
    signs:
      - "externally-managed-environment"
      - "environment is externally managed"
      - "interpreter at * is externally managed"
      - "the package was installed by debian"
      - "it is a distutils installed project"
      - "uninstall-no-record-file"
      - "python installation should be maintained using the system"

  library-too-old:
    searched-as:
      - "libstdc++.so.6: version `GLIBCXX_3.4.32' not found"
    means: The program was built on a newer system, and needs a newer C or C++ library than the one that was loaded.
    by-hand: Use a build that is for this system, or upgrade the whole system. Never replace glibc alone.
    with-armbuild: --system names the board's own release, and the result then needs nothing newer.
    cases:
      - naming: ["glibcxx_", "cxxabi_"]
        by-hand: Use a build that is for this system. If the libstdc++ in the message is conda's, update libstdcxx-ng there.
    explains: [missing-library]
    signs:
      - "glibc_2.*' not found"
      - "version 'cxxabi_*' not found"
      - "version 'gomp_*' not found"
      - "version 'gcc_*' not found"
      - "version glibc* not found"
      - "version glibc* not defined in file"
      - "undefined reference to '*@glibc"
      - "undefined reference to '*@cxxabi"
      - "version 'gfortran_*' not found"
      - "requires glibc >="
      - ".so.6: version 'glibc"
      - "glibcxx_3.*' not found"
      - "version 'openssl_*' not found"
      - "version 'zlib_*' not found"
      - ".so*: version '*' not found (required by"

  feature-left-out:
    searched-as:
      - "RuntimeError: Didn't find engine for operation quantized::conv2d_prepack NoQEngine"
      - "ModuleNotFoundError: No module named 'torch._C._distributed_c10d'"
    means: This PyTorch was built without the feature that the program uses.
    by-hand: Use a wheel that has the feature, or build one with it.
    with-armbuild: Give --enable with the feature; `armbuild show recipe pytorch` lists them.
    cases:
      - naming: ["distributed", "c10d"]
        by-hand: Use a wheel that was built with USE_DISTRIBUTED=1, or a version of the program that can do without.
        with-armbuild: Give --enable distributed.
      - naming: ["qengine", "quantized engine"]
        by-hand: Set torch.backends.quantized.engine = 'qnnpack'. If that is refused, build with USE_PYTORCH_QNNPACK=1.
        with-armbuild: Its default wheel for ARM has that engine. For any other, give --enable qnnpack.
      - naming: ["lapack"]
        by-hand: Install libopenblas-dev, and build PyTorch again.
        with-armbuild: Give --enable openblas.
    explains: [missing-python-module]
    signs:
      - "no module named 'torch._c._distributed"
      - "noqengine"
      - "quantized engine * is not supported"
      - "module 'torch.distributed' has no attribute"
      - "cannot import name '*' from 'torch.distributed'"
      - "torch._c' has no attribute '_c10d_init'"
      - "torch.distributed is not available"
      - "lapack library not found in compilation"
      - "requires compiling pytorch with"
      - "not compiled with mkl support"
      - "mkl-dnn build is disabled"
      - "doesn't have mpi built in"
      - "pytorch was compiled without"
      - "pytorch is not linked with support for"
      - "cannot import name '*' from 'torch._c._distributed"
      - "distributed package is not available"
      - "not built with xnnpack"
      - "xnnpack is not enabled"
      - "unknown qengine"
    unless: ["without numpy"]

  cuda-driver:
    searched-as:
      - "RuntimeError: The NVIDIA driver on your system is too old (found version 10020)."
    means: The program was built for a newer CUDA than this machine's driver can run.
    by-hand: Use a build for the driver's CUDA. A Jetson's driver comes with JetPack, and cannot be raised alone.
    with-armbuild: Build with --enable cuda and the toolkit of this JetPack.
    signs:
      - "driver on your system is too old"
      - "cuda driver version is insufficient"
      - "cudaerrorinsufficientdriver"
      - "ptx was compiled with an unsupported toolchain"
      - "unsatisfied condition: cuda>="
      - "forward compatibility was attempted on non supported"
      - "cuda_error_unsupported_ptx_version"
      - "unsupported .version *current version is"
      - "cuda_error_insufficient_driver"
      - "system has unsupported display driver"
    hints: ["driver on your system is too old"]
    confirmed-by: ["no cuda gpus are available", "torch.cuda.is_available() is false", "not able to use gpu"]

  emulator-crash:
    searched-as:
      - "qemu: uncaught target signal 11 (Segmentation fault) - core dumped"
    means: A program crashed under QEMU, which is most often a fault of the emulator.
    by-hand: Install a newer QEMU (qemu-user-static), cross-compile, or build on an ARM machine.
    with-armbuild: With --profile on a PC it cross-compiles, so the compiler does not run under QEMU.
    explains: [compiler-crash]
    signs:
      - "qemu: uncaught target signal"
      - "qemu: unhandled cpu exception"
      - "qemu:handle_cpu_signal received signal"
      - "qemu: fatal:"
      - "qemu-*: unable to reserve"
      - "tcg fatal error"
      - "qemu internal sig"
      - "error obtaining buildid for go tool*segmentation"
      - "libc-bin package post-installation script*exit status 139"
    warnings: ["qemu: unsupported syscall"]

  no-namespaces:
    searched-as:
      - "bwrap: setting up uid map: Permission denied"
    means: This system does not let an ordinary user make namespaces, which the build's sandbox needs.
    by-hand: Run it as root or outside the container, or allow user namespaces (on Ubuntu, with an AppArmor profile).
    with-armbuild: It needs none. Where they are forbidden, it runs the compilers from its cache.
    explains: [disk-full]
    signs:
      - "setting up uid map: permission denied"
      - "unshare failed"
      - "unshare: *operation not permitted"
      - "no permissions to creat* new namespace"
      - "creating new namespace failed"
      - "bwrap: loopback: failed rtm_new"
      - "user namespaces are not enabled"
      - "user namespaces are not usable"
      - "cannot clone: operation not permitted"
      - "failed to move to new namespace"
      - "unshare(*): operation not permitted"
      - "uid_map: operation not permitted"
      - "bwrap: failed to make / slave"
      - "failed to create user namespace"
      - "failed to unshare"
      - "unable to unshare"
      - "user namespaces are disabled"
      - "unprivileged user namespaces*disabled"
      - "could not create *namespace"
      - "uid_map: permission denied"
      - "no usable sandbox"

  compile-error:
    means: The compiler refused the source. Memory is not the cause, so fewer jobs or more swap will not help.
    by-hand: Look this error up in the project's bug reports. Often the source and a library or the compiler differ in age.
    with-armbuild: It would stop at the same error. Another --version or --system changes what meets what.
    cases:
      - naming: ["-werror"]
        by-hand: The project turns a warning into an error. Take -Werror out of its flags, or add -Wno-error=NAME.
    general: yes
    signs:
      - ".c:*: error: "
      - ".cc:*: error: "
      - ".cpp:*: error: "
      - ".cxx:*: error: "
      - ".h:*: error: "
      - ".hh:*: error: "
      - ".hpp:*: error: "
      - ".hxx:*: error: "
      - ".cu:*: error: "
      - ".cuh:*: error: "
      - ".inc:*: error: "
      - ".inl:*: error: "
      - ".ipp:*: error: "
      - ".tcc:*: error: "
      - "/c++/*: error: "
      - ".cu(*): error"
      - ".cuh(*): error"
      - ".h(*): error"
      - ".hpp(*): error"
      - "^error[e0"
      - ".c*: fehler: "
      - ".h*: fehler: "
      - ".c*: erreur: "
      - ".c*: errore: "
      - ".c*: 错误："
      - ".h*: 错误："
      - ".c*: ошибка: "
      - ".c*: エラー: "
      - "^error: * at (1)"
    unless: ["ld: error", "lld: error", "undefined reference", "multiple definition"]
