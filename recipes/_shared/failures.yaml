# What `armbuild explain` knows. A sign is text that a line holds, in any case; * stands for anything, and every
# kind of quotation mark is a '. README.md here describes the keys.
format: 3

contexts:
  armbuild: ["^armbuild: "]
  cross: ["cross build: true", "build type: cross build", "whether we are cross compiling... yes", " --sysroot=",
          "appears to be cross-compiling"]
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
    ways-out:
      say: Give more --swap, such as `--swap 4G`, or a higher --memory. Compilers are held back and tried again, but no other program can be.
      cross-build: which has more memory
    cases:
      - in: armbuild
        with-armbuild: It holds back compilers, but no other program. Give more --swap, or a higher --memory.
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
      - "error code -9"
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
    ways-out:
      say: If the amount in the message is far below 3 GiB, give more --swap, such as `--swap 4G`.
      environment: CXXFLAGS="-O1 -g0"
      cross-build: where a process may have more
    cases:
      - in: cargo
        by-hand: With a small total, add swap. On 32 bits, turn off LTO and debug information in Cargo's profile, or cross-build.
        ways-out:
          environment: CARGO_PROFILE_RELEASE_LTO=off
          cross-build: where a process may have more
          say: If the amount in the message is far below 3 GiB, give more --swap.
      - naming: ["java", "heap out of memory", "reserve enough space"]
        means: A Java or JavaScript tool ran out of the heap that it is allowed.
        by-hand: Raise the limit (-J-Xmx for javac, --host_jvm_args=-Xmx for Bazel, --max-old-space-size for Node), and add swap.
        with-armbuild: It does not set these limits, so raise them in the same way.
        ways-out:
          say: Raise that tool's limit (-J-Xmx for javac, --max-old-space-size for Node), and give more --swap.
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
      - "failed to mmap*cannot allocate memory"
    unless: ["static tls"]

  thrashing:
    searched-as:
      - "INFO: task cc1plus:2211 blocked for more than 120 seconds."
    means: The machine spends its time moving memory to and from swap, and next to none compiling.
    by-hand: Run fewer jobs, use zram, or put the swap on a faster disk than an SD card.
    with-armbuild: Put `armbuild run --` before the build command, and the running files are kept within the RAM.
    ways-out:
      say: Give a lower --jobs, or a lower --memory.
      cross-build: which has more memory
    cases:
      - in: armbuild
        with-armbuild: Give a lower --jobs, or a lower --memory.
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
    ways-out:
      say: Give the same command again, with --detach if the connection may drop.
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
    ways-out:
      say: Leave the swap to armbuild, which makes it by each file system's rules; `--swap 4G` sets its size.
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
    ways-out:
      environment: LDFLAGS=-fuse-ld=lld
      turn-off: features that you do not need
      version: another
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
    ways-out:
      environment: LDFLAGS="-Wl,--no-as-needed -latomic"
      cmake: CMAKE_CXX_STANDARD_LIBRARIES=-latomic
      version: another
    cases:
      - in: pytorch
        with-armbuild: The recipe adds it on 32-bit ARM.
    explains: [undefined-symbol]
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
    ways-out:
      turn-off: the feature that has this file
      version: another
    cases:
      - in: pytorch
        by-hand: Turn that feature off (often USE_XNNPACK, USE_QNNPACK or USE_NNPACK), or correct -march and -mfpu.
    explains: [broken-compiler]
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
      - "immediate expression requires a # prefix"
      - "cannot honor width suffix"
      - "thumb conditional instruction should be in it block"
      - "instruction not allowed in it block"
      - "r13 not allowed here"
      - "r15 not allowed here"
      - "cannot be used in 'asm' here"
      - "cannot be used in asm here"
      - "error: unknown register name 'q"
      - "error: unknown register name 'd"
      - "selected target lacks an fpu"
      - "target cpu does not support arm mode"
      - "target cpu does not support thumb"
      - "does not support arm opcodes"
      - "bad instruction 'vld"
      - "bad instruction 'vst"
      - "bad instruction 'vmov"
      - "bad instruction 'vpush"
      - "bad instruction 'yield"
      - "bad instruction 'dmb"

  assembler-dialect:
    searched-as:
      - "qnnpack/src/q8gemm/8x8-aarch64-neon.S:657: Error: operand mismatch -- `mov V8.4s,V9.4s'"
    means: QNNPACK's assembly is written for Clang, and the GNU assembler does not take it.
    by-hand: Build with Clang, or set USE_QNNPACK=0 and USE_PYTORCH_QNNPACK=0.
    with-armbuild: It uses Clang where that is installed. With GCC on 32-bit ARM, it takes kernels in plain C.
    ways-out:
      enable: clang
      turn-off: QNNPACK
      version: another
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
    ways-out:
      say: Take -mcpu out of CFLAGS and CXXFLAGS, or out of your profile, and use -mtune.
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
    ways-out:
      cmake: BUILD_IGNORE_SVE_UNAVAILABLE=1
      version: another
    signs: ["set build_ignore_sve_unavailable"]

  needs-64-bit:
    searched-as:
      - "oneDNN supports 64 bit platforms only"
    means: This library exists only for 64-bit systems.
    by-hand: Turn off the feature that needs it, or install a 64-bit system.
    with-armbuild: Give --set with the project's switch for that feature.
    ways-out:
      turn-off: the feature that needs it
      say: Put a 64-bit system on the board.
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
    ways-out:
      version: another
      patch: Change that line to use int64_t
      say: Put a 64-bit system on the board.
    cases:
      - in: pytorch
        with-armbuild: The recipe patches Debian's 2.6 for 32-bit systems.
    explains: [undefined-symbol]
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
    ways-out:
      say: Use a copy of that library or program that is for the board; `file` shows what each is for.
    cases:
      - naming: ["option '-m", "mmintrin.h", "cpuid.h", "x86-64'", "non-x86", "x86intrin.h", "_ia32_", "__m128",
                 "__m256", "register name", "mnemonic", "bad instruction", "constraint", "_mm_", "register expected",
                 "sys/io.h", "pseudo-op"]
        means: The build takes this for another processor, and uses its options or headers.
        by-hand: Turn off the project's SSE and AVX options, or take a version that supports ARM.
        with-armbuild: Give --set with the project's switch for SSE or AVX.
        ways-out:
          turn-off: SSE and AVX
          version: a newer
      - in: torch
        means: A library or program is for another processor. The libtorch that can be downloaded is for x86-64.
    explains: [missing-library, missing-header, compiler-too-old, compile-error, broken-compiler, undefined-symbol,
               truncated-file, compiler-too-new, unknown-option]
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
      # Assembly and options for one processor, given to the tools of another.
      - "error: arm register expected -- '*%e"
      - "error: bad instruction '*%e"
      - "error: bad instruction '*%r"
      - "error: unknown mnemonic '*%e"
      - "error: unknown mnemonic '*%r"
      - "must be an integer register -- '*%"
      - "error: no such instruction: 'ldr"
      - "error: no such instruction: 'stp"
      - "error: no such instruction: 'ldp"
      - "error: no such instruction: 'dmb"
      - "error: unknown pseudo-op: '.syntax'"
      - "error: unknown pseudo-op: '.thumb"
      - "error: unknown pseudo-op: '.fpu'"
      - "error: unknown pseudo-op: '.arm'"
      - "error: unknown pseudo-op: '.intel_syntax'"
      - "as: unrecognized option '--64'"
      - "as: unrecognized option '--32'"
      - "as: unrecognized option '-el'"
      - "as: unrecognized option '-meabi"
      - "as: unrecognized option '-mfloat-abi"
      - "unrecognised emulation mode"
      - "unrecognized argument in option '-mabi="
      - "unrecognized command*line option '-mlittle-endian"
      - "unrecognized command*line option '-mapcs"
      - "unrecognized command*line option '-mno-unaligned-access"
      - "unrecognized command*line option '-mhard-float"
      - "unrecognized command*line option '-mno-red-zone"
      - "unrecognized command*line option '-mrdrnd"
      - "unrecognized command*line option '-msha"
      - "unrecognized command*line option '-madx"
      - "unrecognized command*line option '-mxsave"
      - "unrecognized command*line option '-mstackrealign"
      - "unrecognized command*line option '-maccumulate"
      - "unrecognized command*line option '-mno-mmx"
      - "bad value *arm1176*for *-m"
      - "unknown value 'skylake"
      - "unknown value 'nehalem"
      - "unknown value 'westmere"
      - "unknown value 'sandybridge"
      - "unknown value 'i686"
      - "unknown architecture 'x86_64"
      - "unknown architecture 'i686"
      - "fatal error: intrin.h: no such file"
      - "gnu/stubs-soft.h: no such file"
      - "gnu/stubs-hard.h: no such file"
      - "sys/io.h: no such file"
      - "implicit declaration of function '_mm_"
      - "implicit declaration of function '__builtin_ia32_"
      - "error: '_mm_*' was not declared"
      - "error: *'__rdtsc'"
      - ".so: file not recognized: file format not recognized"
      - ".so.*: file not recognized: file format not recognized"
      - ".so: error adding symbols: file format not recognized"
      - ".a: error adding symbols: file format not recognized"
      - "unable to recognise the format of the input file"
      - "no matching manifest for linux/arm"
      - "no match for platform in manifest"
      - "error: impossible constraint in 'asm'"
      - "conflicting architecture profiles"
      - "conflicting cpu architectures"
      - "has eabi version *, but target"
    warnings: ["skipping incompatible *libtorch"]
    hints: ["skipping incompatible"]
    confirmed-by: ["cannot find -l", "unable to find library -l"]

  compiler-too-old:
    searched-as:
      - "cc1: error: invalid feature modifier 'bf16' in '-march=armv8.2-a+bf16'"
    means: The compiler is older than this source needs.
    by-hand: Install a newer GCC or Clang and set CC and CXX, or take an older version of the project.
    with-armbuild: --system debian:trixie brings a new compiler.
    ways-out:
      version: an older
      system: newer
      on-host: Install a newer GCC or Clang, and name it in CC and CXX.
    cases:
      - naming: ["reference to 'std::filesystem"]
        by-hand: Add -lstdc++fs to the end of the link line, or use GCC 9 or newer.
        ways-out:
          environment: LDFLAGS="-Wl,--no-as-needed -lstdc++fs"
          system: newer
          version: an older
      - in: pytorch
        means: The compiler is older than this version of PyTorch needs.
        by-hand: Install a newer GCC or Clang and set CC and CXX, or take an older PyTorch.
        with-armbuild: Preflight names the newest version that fits; --system debian:trixie brings a new compiler.
      - naming: ["rust", "cargo", "lock file", "edition20", "e0658"]
        by-hand: Install a newer Rust with rustup; the system's package is often too old.
        ways-out:
          on-host: Install a newer Rust with rustup, and put it first on the PATH.
          version: an older
          system: newer
      - naming: ["requires go", "go version"]
        by-hand: Install a newer Go; the system's package is often too old.
        ways-out:
          on-host: Install a newer Go.
          version: an older
          system: newer
      - naming: ["only available", "only allowed", "'std'", "'std::", "'nullptr'", "'constexpr'", "library support", "less than c++"]
        means: The source needs a newer language standard than the compiler has, or than it was told to use.
        by-hand: Ask for that standard (such as -std=c++17, or CMAKE_CXX_STANDARD=17). If it is refused, install a newer compiler.
        ways-out:
          environment: CXXFLAGS=-std=c++17
          cmake: CMAKE_CXX_STANDARD=17
          version: an older
          system: newer
    explains: [unsupported-instruction, compile-error, missing-header, broken-compiler, undefined-symbol,
               unknown-option]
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
      - "requires a nightly version of cargo"
      - "requires the cargo feature called"
      - "version * requires cargo 1."
      - "requires a cargo version that supports"
      - "consider trying a newer version of cargo"
      - "supported edition values are"
      - "failed to parse the 'edition' key"
      - "unknown unstable option"
      - "error[e0554]"
      - "is not yet stable as a const fn"
      - "namespaced features with the 'dep:' prefix"
      - "'resolver' setting '*' is not valid"
      - "feature 'resolver' is required"
      - "requires at least rust"
      - "error: *minimum supported rust version"
      - "error: *rust version * is too old"
      - "error: none of values [*] are supported by the * compiler"
      - "error: *compiler does not support -std"
      - "error: *requires a c11"
      - "error: *requires clang >="
      - "arm assembler must define __arm_arch"
      - "error: *no option -w"
      - "error: *'-werror=*': no option"
      - "error: *gcc*version*not supported"
      - "error: *requires gcc"
      - "error: *gcc * or later"
      - "error: *gcc * or newer"
      - "error: *gcc * or higher"
      - "error: *upgrade *compiler"
      - "error: *newer compiler"
      - "error: *newer version of gcc"
      - "unrecognized relocation (0x"
      - "unrecognized relocation type 0x"
      - "unknown type [0x13] section"
      - "rustc * is not supported by"
      - "requires rust version"
      - "error: *requires a newer version of rust"
      - "use of unstable library feature"
      - "undefined reference to '__aarch64_ldadd"
      - "undefined reference to '__aarch64_cas"
      - "undefined reference to '__aarch64_swp"
    unless: ["\n-- ", "'-wl,", "'-weverything", "'-wshorten-", "'-wdocumentation", "'-wthread-safety", "'aarch64'",
             "'arm64'", "'armv7l'", "'armv6l'"]

  compiler-too-new:
    searched-as:
      - "#error -- unsupported GNU version! gcc versions later than 8 are not supported!"
    means: The compiler is newer than this source, or than the CUDA toolkit, was written for.
    by-hand: Take a newer version of the project, or install an older GCC and set CC and CXX (and CUDAHOSTCXX).
    with-armbuild: Set CC and CXX, or give --system with an older Debian.
    ways-out:
      version: a newer
      system: older
      on-host: Install an older GCC, and name it in CC and CXX.
    cases:
      - naming: ["actual argument"]
        by-hand: Add -fallow-argument-mismatch to FFLAGS, or take a newer version.
        ways-out:
          version: a newer
          on-host: Put `FFLAGS=-fallow-argument-mismatch` before armbuild.
      - naming: ["multiple definition"]
        by-hand: Add -fcommon to CFLAGS, which was the default before GCC 10, or take a newer version.
        ways-out:
          environment: CFLAGS=-fcommon
          version: a newer
      - naming: ["pointer-types]", "[-wint-conversion]", "[-wimplicit-int]", "[-wreturn-mismatch]",
                 "[-wimplicit-function-declaration]"]
        by-hand: GCC 14 and Clang 16 made this warning an error. Add -Wno-error=NAME to CFLAGS, or take a newer version.
        ways-out:
          environment: CFLAGS="-Wno-error=incompatible-pointer-types -Wno-error=int-conversion -Wno-error=implicit-int
            -Wno-error=implicit-function-declaration"
          version: a newer
      - naming: ["int8_t", "int16_t", "int32_t", "int64_t", "<cstdint>"]
        by-hand: "Add #include <cstdint> to that file, or set CXXFLAGS=\"-include cstdint\", or take a newer version."
        ways-out:
          environment: CXXFLAGS="-include cstdint"
          version: a newer
      - in: pytorch
        by-hand: Install an older GCC and set CC, CXX and CUDAHOSTCXX, or take a newer PyTorch.
        with-armbuild: Preflight refuses the pairs that are known to fail.
    explains: [compile-error, compiler-too-old, missing-header]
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
      - "error: implicit declaration of function*[-wimplicit-function-declaration]"
      - "do not support implicit function declarations"
      - "error[e0282]: type annotations needed for 'box<_>'"
      - "linux/compiler-gcc*.h: no such file"
      - "multiple definition of 'yylloc'"
      - "error: *'sigstksz'"
      - "error: *lvalue required*pthread_stack_min"
      - "error: *[-wdeclaration-missing-parameter-type]"
      - "error: *[-wmissing-template-arg-list-after-template-kw]"
      - ".h:*: multiple definition of '"
    unless: ["<coroutine", "<concepts", "<compare", "<charconv", "'vld1", "'vst1", "'vdotq", ")';"]

  miscompile:
    means: GCC 7.5 and 8.4 make wrong code for PyTorch's NEON kernels, without a word.
    by-hand: Build with Clang, or with GCC 9 or newer.
    with-armbuild: Preflight refuses them on aarch64, and verify checks the numbers.
    ways-out:
      enable: clang
      on-host: Install Clang, or GCC 9 or newer, and name it in CC and CXX.
      version: another
    hints: ["gcc 7.5", "gcc 8.4", "gnu 7.5.", "gnu 8.4.", "gcc version: * 7.5.", "gcc version: * 8.4."]
    confirmed-by: ["are not close!", "failed to compare as equal", "not equal to tolerance", "is wrong: value"]

  compiler-crash:
    searched-as:
      - "internal compiler error: Segmentation fault"
    means: The compiler itself crashed. In the same place each time, that is a bug in it.
    by-hand: Compile that file with a lower -O, or use another compiler.
    with-armbuild: It tries that file again at -O1, and names it in the manifest.
    ways-out:
      enable: clang
      on-host: Name another compiler in CC and CXX.
      version: another
      system: newer
    cases:
      - naming: ["segmentation fault"]
        means: The compiler crashed. In the same place each time, that is a bug in it. On a small board, memory may have run out.
        by-hand: Add swap and run one job at a time. If it stays, compile that file with a lower -O, or use another compiler.
    explains: [broken-compiler]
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
    ways-out:
      say: Check this machine's power supply, cooling and disk. Then give the same command again.
      cross-build: so that the board does no work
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
    ways-out:
      on-host: Run `pipx install cmake`, and put it first on the PATH.
      system: newer
      version: an older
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
      - "of type object_library may not be linked"
      - "object library target '*' may not link to anything"
    hints: ["'version_greater_equal'", "'version_less_equal'", "'greater_equal'", "^fetchcontent$"]
    confirmed-by: ["unknown arguments specified", "include could not find load file"]
    unless: ["\n-- "]

  cmake-too-new:
    searched-as:
      - "Compatibility with CMake < 3.5 has been removed from CMake."
    means: CMake 4 refuses third-party code that asks for a CMake older than 3.5.
    by-hand: Set CMAKE_POLICY_VERSION_MINIMUM=3.5, or pip install "cmake<4".
    with-armbuild: Give --set CMAKE_POLICY_VERSION_MINIMUM=3.5.
    ways-out:
      cmake: CMAKE_POLICY_VERSION_MINIMUM=3.5
      version: a newer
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
    ways-out:
      patch: Run `git submodule update --init --recursive`
      for-project: Give the project's git URL as --source, and armbuild fetches the submodules.
      version: another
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
      - "subproject exists but has no"
      - "git submodule failed to init"
      - "error: *submodule*is not present"
      - "error: *submodules*not present"
      - "error: *submodule*does not exist"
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
    ways-out:
      module: NAME
    cases:
      - naming: ["._"]
        means: A package is there, but not its compiled part. That is for another Python or processor, or was never built.
        by-hand: Compare the names of its .so files with your Python, and install it again. Do not run from its source folder.
        ways-out:
          version: another
      - naming: ["'numpy'", "named numpy", "numpy is", "numpy must", "install numpy"]
        ways-out:
          module: numpy
      - naming: ["ensurepip"]
        by-hand: Install python3-venv.
        ways-out:
          library: python3-venv
      - in: pytorch
        with-armbuild: Preflight prints the line for what the build needs, and --install-deps runs it.
      - naming: ["'yaml'", "named yaml"]
        by-hand: "Install it for that very interpreter: PYTHON -m pip install pyyaml."
        ways-out:
          module: yaml
      - naming: ["bdist_wheel"]
        by-hand: "Install wheel for that very interpreter: PYTHON -m pip install wheel."
        ways-out:
          module: wheel
      - naming: ["distutils", "pkg_resources"]
        by-hand: "Install setuptools for that very interpreter: PYTHON -m pip install \"setuptools<81\"."
        ways-out:
          module: setuptools
          version: a newer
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
      - "^no module named"
      - "error: *requires the * python module"
      - "error: *python package * is required"
      - "error: *you must install cython"
      - "error: *cython not found"
      - "error: *cython is not installed"
      - "error: *numpy is not installed"
      - "error: *numpy not found"
      - "error: *pybind11 not found"
      - "pip._vendor.*backendunavailable"
      - "'setuptools' is not available in the build"
      - "setuptools is not available in the build"
      - "error: *backend '*' is not available"
      - "error: *python*module* not found"
      - "error: *failed to import *module"
      - "error: *could not import *module"
      - "error: *not import setuptools"
      - "error: *is not installed*pip install"
      - "error: *please *pip install"
      - "you must install setuptools"
      - "pip: no module named"
      - "python2*: no module named"
    unless: ["warning", "torch._c._distributed"]

  missing-library:
    searched-as:
      - "libopenblas.so.0: cannot open shared object file: No such file or directory"
    means: A library is not installed, or not where the build or the loader looks. A build needs its -dev package.
    by-hand: Install PACKAGE.
    with-armbuild: For another board, give --packages PACKAGE. On the board itself, install it first. For a wheel that
      armbuild made, the manifest's `install` line has all that it needs.
    ways-out:
      library: PACKAGE
    cases:
      - naming: ["libcud", "libcub", "libcura", "libcuf", "libcus", "libnv"]
        by-hand: Install that part of CUDA (on a Jetson, nvidia-jetpack), in the version named. In Docker, use --runtime nvidia.
        ways-out:
          say: Give the system that the build is for that part of CUDA, in the version named. A Jetson has it in nvidia-jetpack.
      - in: cross
        by-hand: Put the board's PACKAGE, and not this machine's, into the copy of its system that you build against.
    packages:
      libopenblas0: ["libopenblas.so.0"]
      libatlas3-base: ["libcblas.so.3", "libf77blas.so.3"]
      libgfortran5: ["libgfortran.so.5"]
      libgomp1: ["libgomp.so.1"]
      libatomic1: ["libatomic.so.1"]
      libgl1: ["libgl.so.1"]
      libglib2.0-0: ["libglib-2.0.so.0", "libgthread-2.0.so.0"]
      libopenjp2-7: ["libopenjp2.so.7"]
      libsndfile1: ["libsndfile.so", "libsndfile.so.1"]
      libportaudio2: ["libportaudio.so.2", "portaudio library"]
      libopenblas-dev: ["openblas", "blas", "lapack", "-lopenblas", "-lblas", "-llapack", "lapack/blas", "blas/lapack"]
      libssl-dev: ["openssl", "libssl", "libcrypto", "-lssl", "-lcrypto"]
      libffi-dev: ["libffi", "-lffi"]
      zlib1g-dev: ["zlib", "-lz"]
      libjpeg-dev: ["jpeg", "libjpeg", "-ljpeg"]
      libpng-dev: ["png", "libpng", "-lpng"]
      libfreetype-dev: ["freetype", "freetype2"]
      libxslt1-dev: ["libxslt"]
      libxml2-dev: ["libxml2", "libxml-2.0"]
      libcairo2-dev: ["cairo"]
      libgirepository1.0-dev: ["gobject-introspection-1.0"]
      libgirepository-2.0-dev: ["girepository-2.0"]
      libglib2.0-dev: ["glib-2.0", "gobject-2.0", "gio-2.0"]
      libdbus-1-dev: ["dbus-1"]
      libsystemd-dev: ["libsystemd"]
      libudev-dev: ["libudev"]
      libasound2-dev: ["alsa", "-lasound"]
      libavdevice-dev: ["libavformat", "libavcodec", "libavdevice"]
      libhdf5-dev: ["hdf5", "libhdf5.so", "-lhdf5"]
      libmariadb-dev: ["mysqlclient", "mariadb", "libmariadb"]
      libpq-dev: ["libpq", "-lpq"]
      libsqlite3-dev: ["sqlite3", "-lsqlite3"]
      libcurl4-openssl-dev: ["libcurl", "curl", "-lcurl"]
      libusb-1.0-0-dev: ["libusb-1.0"]
      libsdl2-dev: ["sdl2"]
      libclang-dev: ["libclang"]
      libeigen3-dev: ["eigen3"]
      libboost-all-dev: ["boost"]
      libprotobuf-dev: ["protobuf"]
      python3-dev: ["python dependency", "python3_include_dirs", "python_include_dirs"]
    explains: [broken-compiler, undefined-symbol]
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
      - "^could not find openssl, try to set"
      - "error: *can not find valid pkg-config name"
      - "error: unknown module(s) in qt"
      - "error: *development package not found"
      - "could not find module find*.cmake"
      - "^could not find the following*boost libraries"
      - "^could not find boost"
      - "^the following *libraries * not found"
      # pkg-config, Meson and Rust.
      - "error: *pkg-config could not find"
      - "error: *package '*', required by"
      - "error: *no package '*' found"
      - "error: command '*pkg-config* returned non-zero"
      - "pkg-config exited with status code"
      - "'pkg-config' *did not exit successfully"
      - "could not find openssl via pkg-config"
      - "pkgconfig.packagenotfounderror"
      - "^pkg-config could not find libraries"
      - "error: *dependency * is required but not found"
      - "error: *dependency * not found"
      - "error: could not generate cargs for"
      - "error: could not generate cflags for"
      - "error: could not generate libs for"
      - "error: *libraries * not found in"
      - "no blas library detected"
      - "unable to load dependency hdf5"
      - "requireddependencyexception"
      - "the following required packages can not be built"
      - "error: *dependencies * not found"
      - "error: *missing required dependenc"
      - "error: *required dependency * not"
      - "error: *unable to find lib"
      - "error: *could not find lib"
      - "error: *cannot find lib"
      - "error: *can't find lib"
      - "error: *failed to find lib"
      - "error: *could not load *library"
      - "error: *cannot load library"
      - "error: *unable to load *library"
      - "error: *unable to find *shared library"
      - "error: no library called '"
      - "error: *library could not be found"
      - "error: *library was not found"
      - "error: could not find * (missing:"
      - "error: *could not find a package configuration file"
      - "error: by not providing 'find"
      - "error: *please install lib"
      - "error: *install the * development"
      - "error: *development package"
      - "error: *development libraries"
      - "error: *development headers"
      - "ld: library '*' not found"
      - "cannot find crt1.o"
      - "cannot find crti.o"
      - "cannot find scrt1.o"
      - "cannot open crt1.o"
      - "no se puede abrir el archivo del objeto compartido"
      - "kann die shared-object-datei nicht öffnen"
      - "ne peut ouvrir le fichier d'objet partagé"
      - "无法打开共享对象文件"
      - "error: *.a: no such file or directory"
      - "error: *.so: no such file or directory"
      - "error: no library '*' found"
      - "^none of the required '*' found"
      - "error: *not found via pkg-config"
      - "error: *none of the required '"
      - "error: *imported target*references the file"
      - "imported target '*' includes non-existent path"
      - "error: *lib*is missing"
      - "error: *lib* is not installed"
      - "error: *library*is not installed"
      - "error: *failed to locate *lib"
      - "error: *couldn't find *lib"
      - "error: *did not find *library"
      - "configure: error: *failed to find"
      - "configure: error: *no usable"
      - "configure: error: *could not link"
      - "configure: error: *cannot link"
      - "configure: error: *could not locate"
      - "ld: 找不到 -l"
      - "ld: -l*kann nicht gefunden"
      - "ld : ne peut trouver -l"
      - "ld: no se puede encontrar -l"
      - "ld: невозможно найти -l"
      - "ld: -l*が見つかりません"
    warnings: ["was not found in the pkg-config search path", "imported targets not available for boost version$",
               "lapack/) libraries not found", "blas/) libraries not found"]
    hints: ["not found (try using -rpath", "was not found in the pkg-config search path",
            "could not find a package configuration file provided by", "no package '*' found", "^openssl not found",
            "^boost not found", "^eigen not found", "^zlib not found", "^opencv not found", "^protobuf not found",
            "^blas not found", "^lapack not found", "^curl not found", "^qt5 not found", "^sdl2 not found",
            "^cudnn not found", "^tensorrt not found", "^ffmpeg not found", "^hdf5 not found", "^lib* not found",
            "^eigen3 not found", "^opencv * not found", "^could not find * library", "^unable to find * library",
            "^cannot find * library", "^could not find lib", "^please install lib",
            "package '*', required by '*', not found", "package '*' not found"]
    confirmed-by: ["undefined reference to", "cmake error at", "error: subprocess-exited-with-error",
                   "configure: error:", "] error 1", "--- stderr", "failed building wheel",
                   "metadata-generation-failed", "command errored out", "failed with error code",
                   "failed to run custom build"]
    unless: ["warning: failed to", "userwarning", "from ld_preload cannot be preloaded",
             "could not load dynamic library", "could not dlopen", "header not found", "headers not found",
             "header file", ".h not found", ".h is required", ".h is missing", "python header",
             "turning the option off", "disabling", ", skipping", "will not be built", "falling back", "install-sh",
             "auxiliary files", "cannot find sources", "source file", "requested file", "load file", "cmake_root",
             "in cache", "locate package", "cmake_generator"]
    weak-signs:
      - "cmake error:* not found"
      - "cmake error:*could not find"
      - "cmake error:*couldn't find"
      - "cmake error:*cannot find"
      - "cmake error:*can't find"
      - "cmake error:*unable to find"
      - "cmake error:*failed to find"
      - "cmake error:*could not be found"
      - "cmake error:*please install"
      - "error: failed to locate"
      - "error: could not locate"
      - "error: unable to locate"
      - "error: *could not find * installation"
      - "configure: error: *not available"
      - "configure: error: *must be installed"
      - "configure: error: *no suitable"
      - "configure: error: *requires"
      - "configure: error: * required$"
      - "configure: error: * needed"
      - "configure: error: *install the"

  unusable-workdir:
    means: Programs cannot run from the build's directory, or it cannot hold links, as on FAT or a noexec mount.
    by-hand: Build on an ext4 disk that is mounted without noexec.
    with-armbuild: Preflight checks --workdir for both.
    ways-out:
      under-run: Build in a directory on an ext4 disk that is mounted without noexec, and point TMPDIR at one.
      unless-run: Give a --workdir on an ext4 disk that is mounted without noexec.
    explains: [missing-library, broken-compiler]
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
    unless: ["--sysroot", "-linux-gnu"]

  stale-configure:
    searched-as:
      - "Does not match the generator used previously: Unix Makefiles"
    means: The build directory holds a CMake cache from other settings or another place.
    by-hand: Delete build/CMakeCache.txt and build/CMakeFiles, and configure again.
    with-armbuild: It configures from an empty cache whenever a setting changes.
    ways-out:
      patch: Delete what an earlier configure has left, such as CMakeCache.txt,
      version: another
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
      - "build directory has been generated with meson"
      - "references functions or classes that don't exist"
      - "found crate '*' compiled by an incompatible version of rustc"
    hints: ["no rule to make target 'install'", "ninja: error: loading 'build.ninja'"]
    confirmed-by: ["cmake --build . --target install"]

  removed-entry-point:
    means: This version is no longer built by running setup.py.
    by-hand: python -m build --wheel --no-isolation
    with-armbuild: It builds its own recipes without setup.py; `armbuild list` names them.
    ways-out:
      under-run: Give `python3 -m pip install .` as the command.
      version: another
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
    ways-out:
      say: Build that program for this machine first, and name it to the project in its own variable.
      turn-off: the part that needs it
    cases:
      - naming: ["cross compiling", "cross-compiling", "cross environment", "exe_wrapper", "not runnable"]
        means: The build wants to run a test program, which in a cross build is for the other processor.
        by-hand: Name QEMU to it (CMAKE_CROSSCOMPILING_EMULATOR, or exe_wrapper in Meson's cross file), or preset the answer.
      - naming: ["required file not found"]
        means: The program is there, but its loader or interpreter is not. It is for another system, or a script with CRLF line ends.
      - in: pytorch
        means: The build ran a code generator that had been compiled for the board.
        by-hand: Build it for the build machine, and set CAFFE2_CUSTOM_PROTOC_EXECUTABLE or NATIVE_BUILD_DIR.
        with-armbuild: Its cross builds use native generators that match the sysroot.
    explains: [wrong-architecture, missing-tool, broken-compiler]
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
      - "cannot execute: required file not found"
      - "compiler *--sysroot* are not runnable"
      - "compiler *-linux-gnu* are not runnable"
      - "cannot run test program while cross compiling"
      - "cannot check for file existence when cross compiling"
      - "try_run() invoked in cross-compiling mode"
      - "can not run test applications in this cross"
      - "an exe_wrapper is needed but was not found"
      - "failed to update binfmts"

  cuda-mismatch:
    searched-as:
      - "AssertionError: Torch not compiled with CUDA enabled"
    means: This PyTorch and this CUDA toolkit do not go together, or the wheel was built without CUDA.
    by-hand: Take a version that fits the toolkit, and build with USE_CUDA=1. pip's aarch64 wheel is for the CPU.
    with-armbuild: With --enable cuda, preflight names the newest version that fits.
    ways-out:
      enable: cuda
      version: another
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
    ways-out:
      cmake: CMAKE_CUDA_ARCHITECTURES=NN
      version: another
    cases:
      - in: torch
        by-hand: "Set TORCH_CUDA_ARCH_LIST to the GPU's: 5.3 Nano, 6.2 TX2, 7.2 Xavier, 8.7 Orin."
        with-armbuild: Give --set TORCH_CUDA_ARCH_LIST=N.N.
        ways-out:
          cmake: TORCH_CUDA_ARCH_LIST=N.N
          version: another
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
    ways-out:
      turn-off: torch.distributed
      version: another
    explains: [missing-header, missing-library, undefined-symbol]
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
    ways-out:
      patch: Lower the threads per block from 1024 to 512
      version: another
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
    ways-out:
      under-run: Make room, or point TMPDIR at a larger disk. Then give the same command again.
      unless-run: Make room and give the same command again, or give a --workdir on a larger disk.
    cases:
      - in: pip
        by-hand: "pip unpacks and builds in /tmp: make room, or run it with TMPDIR=/var/tmp and --no-cache-dir."
    explains: [truncated-file, compiler-crash, swap-setup, missing-submodule, bad-download, broken-compiler]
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
      - "can't write pch file"
      - "cannot write pch file"
    unless: ["file watchers"]

  clock-skew:
    searched-as:
      - "ninja: error: manifest 'build.ninja' still dirty after 100 tries"
    means: "The clock is behind: files or certificates are dated later than it."
    by-hand: Set the clock (a Pi has none of its own), or touch every file.
    with-armbuild: It dates its files back to match the clock.
    ways-out:
      say: Set this machine's clock. Then give the same command again.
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
    ways-out:
      say: Delete that file, or install its package again. Then give the same command again.
    cases:
      - naming: ["format not recognized", "invalid elf header"]
        means: The file is not what it should be. It was cut short, is for another processor, or is only a Git LFS pointer.
        by-hand: Run `file` on it. Then delete it and build again, or fetch the one for this machine.
    explains: [undefined-symbol]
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
    ways-out:
      say: Take any -march or -mcpu out of CFLAGS and CXXFLAGS.
      turn-off: code for newer processors
      version: another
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
      - "exit status -4"
      - "exit code: -4"
      - "error code -4"
    unless: ["internal compiler error", "warning"]

  static-tls:
    searched-as:
      - "libgomp.so.1: cannot allocate memory in static TLS block"
    means: A library, often libgomp, was loaded too late for its thread-local storage to fit.
    by-hand: Set LD_PRELOAD to the library that the message names, or import its module first.
    with-armbuild: This happens when the program runs, so it is the same with armbuild.
    ways-out:
      say: Import that library's module first, or set LD_PRELOAD to the library when your program runs.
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
    ways-out:
      environment: LDFLAGS=-Wl,-z,max-page-size=65536
      version: a newer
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
    ways-out:
      environment: LDFLAGS=-Wl,-z,noexecstack
      version: a newer
    cases:
      - in: torch
        with-armbuild: The recipe links with it.
    signs: ["cannot enable executable"]

  no-package-index:
    means: The package index or another server cannot be reached, so nothing can be fetched from it.
    by-hand: Mend the network or the proxy, or install the requirements from the system's packages.
    with-armbuild: Its checks use what --python already has. Install the rest there, and give the same command.
    ways-out:
      say: Mend the network, or set https_proxy. Then give the same command again.
    explains: [wheel-tag, bad-download, dependency-conflict]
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
      - "failed to update registry"
      - "unable to update registry"
      - "failed to fetch 'https://github.com/rust-lang"
      - "error sending request for url"
      - "[6] couldn't resolve host"
      - "[28] timeout was reached"
      - "[60] ssl peer certificate"
      - "there was a problem confirming the ssl certificate"
      - "the read operation timed out"
      - "connectionerror("
      - "newconnectionerror("
      - "connecttimeouterror("
      - "could not get https://*is the internet available"
      - "[ssl: tlsv1_alert_protocol_version]"
      - "error: *ssl: no alternative certificate"
      - "failed to establish a new connection"
      - "error: *couldn't connect to server"
      - "error: *could not connect to server"
      - "err:*could not resolve '"
      - "failed to fetch *could not resolve"
      - "temporary error (try again later)"
      - "failed to fetch from registry"
    hints: ["spurious network error"]
    confirmed-by: ["error: failed to get '", "error: failed to download", "error: failed to fetch"]
    unless: ["sudo: unable", "localhost", "127.0.0.1", "value too large"]
    warnings: ["network is unreachable", "connecting to *... failed: connection", "couldn't resolve host",
               "couldn't connect to server", "timeout was reached", "ssl connect error"]

  wheel-tag:
    searched-as:
      - "ERROR: Could not find a version that satisfies the requirement torch"
      - "ERROR: torch-2.6.0-cp313-cp313-linux_aarch64.whl is not a supported wheel on this platform."
    means: The wheel is for another Python, processor or word size, or there is none for this one.
    by-hand: Compare its name with `pip debug --verbose`. A 64-bit kernel can have a 32-bit Python.
    with-armbuild: "`armbuild wheel NAME --board USER@HOST` on a PC builds wheels for exactly that board, where there is a source."
    ways-out:
      version: another
      under-run: Check the name, and compare the index's wheels with `pip debug --verbose`.
    cases:
      - naming: ["satisfies the requirement", "no matching distribution"]
        means: The index has nothing of that name and version that fits this Python and processor.
        by-hand: Check the name and the pin. Then compare the index's files with `pip debug --verbose`.
    explains: [dependency-conflict]
    signs:
      - "no matching distribution found for"
      - "could not find a version that satisfies the requirement"
      - "doesn't have a source distribution or wheel for"
      - "has no wheels with a matching"
      - "unable to find installation candidates for"
      - "wheel * is incompatible with the current platform"
      - "has an incompatible * tag"
      - "wheel with a matching"
      - "not a supported wheel"
      - "would build wheel with unsupported tag"
      - "could not find suitable distribution for"
      - "error: *does not *build wheels for"
      - "no wheel*available for*platform"
      - "doesn't have a wheel for"
      - "packagesnotfounderror:"
      - "no matching distributions found"
      - "no distributions at all found for"
      - "could not find any downloads that satisfy"
      - "there is no version of"
      - "was not found in the package registry"
      - "has no usable wheels"
      - "only has wheels for the following platform"
      - "is only available as a wheel"
      - "are not available from current channels"
      - "no compatible wheel"
      - "has no matching distribution"
      - "error: *no prebuilt *wheel"
      - "is incompatible with the target platform"
      - "can't be installed because it doesn't have a source"

  numpy-mismatch:
    searched-as:
      - "A module that was compiled using NumPy 1.x cannot be run in NumPy 2"
    means: The package was written or built for another NumPy than the one that is installed, or for none.
    by-hand: Install the NumPy that it was built for (often pip install "numpy<2"), or build it again with this one.
    with-armbuild: Build it with --python naming the interpreter that has this NumPy.
    ways-out:
      on-host: Install the NumPy that it was built for, often with `pip install "numpy<2"`.
      version: a newer
    cases:
      - in: torch
        by-hand: Before PyTorch 2.3, pip install "numpy<2". Otherwise build again with NumPy installed.
        with-armbuild: Preflight checks NumPy's version, and verify runs the bridge.
    explains: [missing-python-module, compile-error, cython-error]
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
      - "module 'numpy' has no attribute 'float'"
      - "module 'numpy' has no attribute 'int'"
      - "module 'numpy' has no attribute 'bool"
      - "module 'numpy' has no attribute 'object'"
      - "module 'numpy' has no attribute 'complex'"
      - "module 'numpy' has no attribute 'typedict'"
      - "cannot import name '*' from 'numpy' ("
      - "_multiarray_umath failed to import"
      - "error: *pyarray_descr*has no member named"
      - "error: no member named '*' in *pyarray_descr"
      - "'int_t' is not a type identifier"
      - "no module named 'numpy.distutils'"
      - "compiled against numpy c-api version"
      - "error: *'npy_array_*' undeclared"
      - "cannot import name '*' from 'numpy."

  companion-mismatch:
    searched-as:
      - "RuntimeError: operator torchvision::nms does not exist"
    means: torchvision, torchaudio or another extension was built against another torch than the one that is installed.
    by-hand: Build the matching version from source against this torch, with --no-build-isolation.
    with-armbuild: "`armbuild build torchvision --python P` builds the one that goes with the torch that P has."
    ways-out:
      under-run: Build the version that goes with your torch, and give pip --no-build-isolation.
      unless-run: Build the two together, as in `armbuild wheel torch torchvision`.
    explains: [undefined-symbol, dependency-conflict]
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
    by-hand: Install PACKAGE.
    with-armbuild: For another board, give --packages PACKAGE. On the board itself, install it first.
    ways-out:
      library: PACKAGE
    cases:
      - in: cross
        by-hand: Put the board's PACKAGE, and not this machine's, into the copy of its system that you build against.
      - naming: [" python.h", "'python.h"]
        by-hand: Install python3-dev (for another Python than the system's, such as python3.12-dev).
    packages:
      python3-dev: ["python.h", "pyconfig.h"]
      libssl-dev: ["openssl/"]
      libffi-dev: ["ffi.h"]
      zlib1g-dev: ["zlib.h"]
      libomp-dev: ["omp.h"]
      libhdf5-dev: ["hdf5.h", "h5public.h"]
      libjpeg-dev: ["jpeglib.h"]
      libpng-dev: ["png.h"]
      libfreetype-dev: ["ft2build.h"]
      libyaml-dev: ["yaml.h"]
      libxml2-dev: ["libxml/"]
      libxslt1-dev: ["libxslt/"]
      libpq-dev: ["libpq-fe.h", "pg_config.h"]
      libmariadb-dev: ["mysql.h"]
      libsqlite3-dev: ["sqlite3.h"]
      unixodbc-dev: ["sql.h"]
      portaudio19-dev: ["portaudio.h"]
      libasound2-dev: ["alsa/"]
      libbluetooth-dev: ["bluetooth/"]
      libcurl4-openssl-dev: ["curl/"]
      libsodium-dev: ["sodium.h"]
      libzmq3-dev: ["zmq.h"]
      libgmp-dev: ["gmp.h"]
      libbz2-dev: ["bzlib.h"]
      liblzma-dev: ["lzma.h"]
      libcap-dev: ["sys/capability.h"]
      libudev-dev: ["libudev.h"]
      libusb-1.0-0-dev: ["libusb.h", "libusb-1.0/"]
      libgpiod-dev: ["gpiod.h"]
      liblgpio-dev: ["lgpio.h"]
      libldap-dev: ["lber.h", "ldap.h"]
      libsasl2-dev: ["sasl/"]
      libx11-dev: ["x11/xlib.h"]
      libgl-dev: ["gl/gl.h"]
      libopenblas-dev: ["cblas.h"]
      libeigen3-dev: ["eigen/"]
      libboost-dev: ["boost/"]
      libgraphviz-dev: ["graphviz/"]
      libgeos-dev: ["geos_c.h"]
      libncurses-dev: ["curses.h", "ncurses.h"]
      libreadline-dev: ["readline/"]
    explains: [broken-compiler]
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
      - "kernel headers *not found"
      - "kernel headers *cannot be found"
      - "unable to find the kernel source"
      - "/build: no such file or directory. stop"
      - "header files are missing"
      - "error: *'linux/input.h'*missing"
      - "error: *headers not found"
      - "error: *headers are missing"
      - "error: *header not found"
      - "error: *missing *header file"
      - "error: *could not find *headers"
      - "error: *cannot find *headers"
      - "error: *unable to find *header"
      - "error: *.h not found"
      - "error: *.h could not be found"
      - "fatal error: *.h no such file"
      - "fatal error: *.hpp no such file"
      - ".h: nie ma takiego pliku"
      - ".h: bestand of map bestaat niet"
      - ".h: ficheiro ou pasta inexistente"
      - ".h: 그런 파일이나"
      - ".h：沒有此一檔案"
      - "error: *.h is required"
      - "error: *.h is missing"
      - "error: *can't find*.h$"
      - "error: *unable to find*.h$"
      - "error: *could not find *.h in"
      - "error: *install *kernel headers"
      - "failed to open for reading*.h$"
      - "error: file strings file *.h' cannot be read"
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
    by-hand: Install PACKAGE.
    with-armbuild: For another board, give --packages PACKAGE. For its own recipes, --install-deps installs what is missing.
    ways-out:
      tool: PACKAGE
    cases:
      - naming: ["curl-config"]
        by-hand: Install libcurl4-openssl-dev.
        ways-out:
          library: libcurl4-openssl-dev
      - naming: ["undefined macro", "libtool", "pkg_check_modules", "unexpected token"]
        by-hand: Install autoconf, automake, libtool, autoconf-archive and pkg-config, and run autoreconf -fi.
        ways-out:
          tool: autoconf,automake,libtool,autoconf-archive,pkg-config
      - naming: ["nvcc", "cuda"]
        by-hand: Install the CUDA toolkit, and put /usr/local/cuda/bin on the PATH.
        ways-out:
          on-host: Install the CUDA toolkit, and put /usr/local/cuda/bin on the PATH.
          turn-off: CUDA
          version: another
      - naming: ["rustup default", "default toolchain", "no default is configured"]
        by-hand: Run rustup default stable.
        ways-out:
          on-host: Run `rustup default stable`.
          tool: cargo
      - naming: ["pg_config"]
        by-hand: Install libpq-dev.
        ways-out:
          library: libpq-dev
      - naming: ["mysql_config", "mariadb_config"]
        by-hand: Install libmariadb-dev-compat.
        ways-out:
          library: libmariadb-dev-compat
      - naming: ["rust compiler", "rustc", "cargo,", "'cargo'", " cargo:", "rust not", "cargo in", "requires rust"]
        by-hand: Install Rust with rustup, or the package cargo if that is new enough.
    packages:
      gfortran: ["gfortran", "fortran", "cmake_fortran_compiler"]
      pkg-config: ["pkg-config", "pkgconfig", "pkg_config_executable", "pkgconf"]
      ninja-build: ["ninja"]
      cargo: ["cargo", "rustc", "rust"]
      protobuf-compiler: ["protoc"]
      swig: ["swig"]
      bison: ["bison", "yacc"]
      flex: ["flex"]
      nasm: ["nasm"]
      m4: ["m4"]
      git: ["git"]
      patchelf: ["patchelf"]
      autoconf: ["autoconf", "autoreconf"]
      automake: ["automake", "aclocal"]
      cython3: ["cython"]
      meson: ["meson"]
      build-essential: ["gcc", "g++", "c++", "cc", "cc1plus", "c compiler", "cmake_c_compiler", "cmake_cxx_compiler",
                        "cmake_make_program", "'make'", "make not", "make: command", "make: not"]
      cmake: ["cmake must", "cmake:", "'cmake'", "cmake is", "cmake executable", "cmake not", "find cmake"]
    explains: [missing-library, broken-compiler]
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
      # Rust and Meson.
      - "do you have cargo in your path"
      - "are you sure you have python installed"
      - "couldn't find any python interpreters"
      - "no python 3.x interpreter found"
      - "unable to execute 'cargo'"
      - "requires rust to be installed"
      - "requires rust and cargo"
      - "^rust not found"
      - "error: *rust*is not installed"
      - "error: *rust not found"
      - "no default toolchain configured"
      - "no override and no default toolchain"
      - "could not choose a version of * to run"
      - "toolchain '*' is not installed"
      - "could not execute process 'rustc"
      - "no such file or directory: 'rustc'"
      - "no such file or directory: 'maturin'"
      - "no such file or directory: 'meson'"
      - "no such file or directory: 'patchelf'"
      - "no such file or directory: 'autoreconf'"
      - "no such file or directory: 'gfortran'"
      - "no such file or directory: 'cc'"
      - "no such file or directory: '*_config'"
      - "failed to execute 'patchelf'"
      - "error: no such command: '"
      - "error: no such subcommand: '"
      - "is '*' installed?"
      - "is '*' not installed?"
      - "error occurred*toolnotfound"
      - "could not run '*pkg-config"
      - "meson executable '*' not found"
      - "pkg-config for machine * not found"
      - "did not find pkg-config by name"
      - "could not find suitable cuda compiler"
      - "pkg-config probably not installed"
      - "pkg-config is not installed"
      - "error: *pkg-config*must be installed"
      - "command '*' not found, but can be installed"
      - "command '*' not found, did you mean"
      - "zsh: command not found"
      - "armbuild: error: cannot run *no such file"
      - "error: *_config not found"
      - "error: *_config: not found"
      - "a gdal api version must be specified"
      - "proj executable not found"
      - "microsoft visual c++ * is required"
      - "xcrun: error: invalid active developer path"
      - "error: *llvm-config*not found"
      - "could not find a 'llvm-config' binary"
      - "error: *you need *compiler"
      - "error: *need to install *cmake"
      - "error: *please install cmake"
      - "error: *cmake is required"
      - "error: *make sure cmake"
      - "error: *must install cmake"
      - "specify a working qmake"
      - "pyprojectoptionexception: ('qmake'"
      - "error: *autoreconf*not found"
      - "error: *libtoolize*not found"
      - "error: *must have * installed to compile"
      - "command 'perl' not found"
      - "error: command '*' failed no such file"
      - "compiler: cmake_*_compiler-notfound"
      - "configure: line *: syntax error near unexpected token '*,'"
      - "error: *program not found, cannot download"
      - "could not execute * compiler:"
      - "missing 'patch' or 'git' commands"
      - "error: *no such file or directory: 'perl'"
      - "error: *no such file or directory: 'bazel'"
      - "error: *install *build-essential"
      - "error: *could not run curl-config"
      - "error: *go is not installed"
      - "error: *rust*must be installed"
      - "error: *please install rust"
      - "error: could not exec the linker"
      - "error: *ninja is required"
      - "error: *cmake*not available"
      - "error: *cuda*nvcc*not available"
      - "error: unable to find cmake"
      - "error: unable to find ninja"
      - "error: unable to find git"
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
             "will not be built", "falling back", "cmake_project_name", "in cache", "[[: not found",
             "source: not found", "pushd: not found", "popd: not found", "function: not found", "cmake_root",
             "cmakelists", ".cmake"]
    weak-signs:
      - "/sh: *: not found$"
      - ": befehl nicht gefunden"
      - ": commande introuvable"
      - ": orden no encontrada"
      - ": 未找到命令"
      - ": 找不到命令"
      - " command not found$"
      - "line *: /*bin/*: no such file or directory"

  bad-download:
    searched-as:
      - "ERROR: THESE PACKAGES DO NOT MATCH THE HASHES FROM THE REQUIREMENTS FILE."
    means: A download is not what was expected. It was cut short, or the archive was packed again upstream.
    by-hand: Delete it and fetch it again. If the hash is the same wrong one each time, take a newer version of the project.
    with-armbuild: It tries its own downloads again, and checks them. A project's own download is the same with armbuild.
    ways-out:
      say: Give the same command again.
      version: another
    cases:
      - naming: ["404"]
        means: The server no longer has a file that the build fetches, or never had one for this processor.
        by-hand: Take a newer version of the project.
        ways-out:
          version: a newer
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
      - "http error 404"
      - "404 client error: not found"
      - "requested url returned error: 404"
      - "error 404: not found"
      - "get returned 404"
      - "incomplete-download"
      - "incompleteread("
    hints: ["tar: error is not recoverable"]
    confirmed-by: ["^xz: ", "^bzip2: ", "^tar: *archiv"]
    unless: ["/simple/"]

  managed-python:
    searched-as:
      - "error: externally-managed-environment"
    means: The system's Python belongs to apt, so pip refuses to install into it.
    by-hand: "Use a venv: python3 -m venv --system-site-packages ~/venv, then ~/venv/bin/pip install NAME."
    with-armbuild: "`armbuild install NAME --venv ~/venv` makes the venv, and installs there."
    ways-out:
      under-run: Run `python3 -m venv --system-site-packages ~/venv`, and give `~/venv/bin/pip` as the command.
      unless-run: The build runs pip for the system's Python. Keep it from that, by installing beforehand what it asks for.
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
    ways-out:
      version: an older
      system: newer
    cases:
      - naming: ["glibcxx_", "cxxabi_"]
        by-hand: Use a build that is for this system. If the libstdc++ in the message is conda's, update libstdcxx-ng there.
    explains: [missing-library, undefined-symbol]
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
    ways-out:
      say: Use a PyTorch that has the feature; `armbuild show recipe pytorch` lists those that can be built in.
    cases:
      - naming: ["distributed", "c10d"]
        by-hand: Use a wheel that was built with USE_DISTRIBUTED=1, or a version of the program that can do without.
        with-armbuild: Give --enable distributed.
        ways-out:
          enable: distributed
          say: Use a PyTorch that was built with the feature distributed.
      - naming: ["qengine", "quantized engine"]
        by-hand: Set torch.backends.quantized.engine = 'qnnpack'. If that is refused, build with USE_PYTORCH_QNNPACK=1.
        with-armbuild: Its default wheel for ARM has that engine. For any other, give --enable qnnpack.
        ways-out:
          enable: qnnpack
          say: Use a PyTorch that was built with the feature qnnpack.
      - naming: ["lapack"]
        by-hand: Install libopenblas-dev, and build PyTorch again.
        with-armbuild: Give --enable openblas.
        ways-out:
          enable: openblas
          say: Use a PyTorch that was built with the feature openblas.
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
    ways-out:
      say: Use the CUDA toolkit that goes with this machine's driver.
      version: an older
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
    ways-out:
      say: Give the same command again, since such a crash often does not come twice.
      system: newer
      on-host: Install a newer QEMU.
    cases:
      - naming: ["value too large"]
        means: A 32-bit program cannot list a folder. Under QEMU on a 64-bit machine, ext4 gives it offsets that are too large.
        by-hand: Put that folder on a tmpfs (in a Dockerfile, RUN --mount=type=tmpfs,target=FOLDER), or cross-compile.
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
      - "error: *value too large for defined data type"
      - "could not read directory *value too large for defined"
    warnings: ["qemu: unsupported syscall"]

  no-namespaces:
    searched-as:
      - "bwrap: setting up uid map: Permission denied"
    means: This system does not let an ordinary user make namespaces, which the build's sandbox needs.
    by-hand: Run it as root or outside the container, or allow user namespaces (on Ubuntu, with an AppArmor profile).
    with-armbuild: It needs none. Where they are forbidden, it runs the compilers from its cache.
    ways-out:
      say: Allow user namespaces, or build outside the container.
      turn-off: the build's own sandbox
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

  dependency-conflict:
    searched-as:
      - "ERROR: ResolutionImpossible"
      - "ERROR: Cannot install a and b because these package versions have conflicting dependencies."
    means: Two requirements ask for versions of one package that do not go together.
    by-hand: The lines around it name both. Loosen or drop one of those pins, or use a venv for each.
    with-armbuild: "`armbuild plan -r requirements.txt --profile BOARD` shows a conflict before anything is built."
    ways-out:
      say: Loosen or drop one of the two pins that the log names.
      version: another
    cases:
      - naming: ["does not currently take", "which is incompatible", "but you have", "but you'll have"]
        means: pip has installed what you asked for, but another package that is there needs other versions.
        by-hand: Install both in one pip command, so that pip picks versions for both, or use a new venv.
      - naming: ["too deep", "too-deep", "toodeep", "maximum depth"]
        means: pip gave up, since there were too many versions to try.
        by-hand: Give the packages that it kept trying a lowest version, as in NAME>=2.0.
      - naming: ["failed to select a version"]
        means: Cargo finds no version of a crate that fits all that is asked of it.
        by-hand: Run cargo update, or take another version of the project. An old cargo does not see the newest crates.
        ways-out:
          version: another
          system: newer
    signs:
      # pip and setuptools.
      - "have conflicting dependencies"
      - "resolutionimpossible"
      - "the conflict is caused by:"
      - "resolution-too-deep"
      - "resolutiontoodeep"
      - "resolution exceeded maximum depth"
      - "double requirement given"
      - "could not satisfy constraints for"
      - "versionconflict: ("
      - "is installed but * is required by"
      - "conflict with the backend dependencies"
      - "conflict with pep 517/518 supported requirements"
      # uv, Poetry, Pipenv, PDM and pip-tools.
      - "requirements are unsatisfiable"
      - "conflicting urls for package"
      - "version solving failed"
      - "solverproblemerror"
      - "incompatible versions in the resolved dependencies"
      - "dependencies could not be resolved"
      - "could not find a version that matches"
      - "unable to find a resolution"
      # conda, Cargo, apt and npm.
      - "unsatisfiableerror"
      - "found to be incompatible with each other"
      - "the following packages are incompatible"
      - "failed to select a version for"
      - "have unmet dependencies"
      - "you have held broken packages"
      - "eresolve unable to resolve"
      - "eresolve could not resolve"
      - "dependency problems - leaving unconfigured"
      - "dependency problems prevent configuration"
      - "e: unmet dependencies"
      - "are incompatible, we can conclude"
      - "could not solve for environment specs"
      - "contextualversionconflict"
    warnings: ["dependency resolver does not currently", "requires *, but you have * which is incompatible",
               "has requirement *, but you'll have", "requires *, but you'll have", "has requirement *, but you have"]
    weak-signs:
      - "error: * has requirement *, but you'll have"

  python-version:
    searched-as:
      - "ERROR: Package 'numpy' requires a different Python: 3.9.2 not in '>=3.10'"
      - "AttributeError: module 'pkgutil' has no attribute 'ImpImporter'"
      - "error: the configured Python interpreter version (3.13) is newer than PyO3's maximum supported version (3.12)"
      - "fatal error: longintrepr.h: No such file or directory"
    means: This version of the package is older than your Python, which no longer has something that it uses.
    by-hand: Take a newer version of the package (drop its pin), or use an older Python.
    with-armbuild: With --system it builds for the Python of another release.
    ways-out:
      version: a newer
      system: older
    cases:
      - naming: ["future feature", "not subscriptable", "for |", "'typing'", "importlib.", "tomllib", "zoneinfo", "'remove",
                 "keyword argument", "invalid syntax"]
        means: This code is written for a newer Python than the one that ran it.
        by-hand: Check that pip is Python 3's (python3 -m pip). Then take an older version of the package, or a newer Python.
        ways-out:
          version: an older
          system: newer
      - naming: ["requires", "require a", "required", "lower than", "minimum", "or later", "or newer", "or higher", "or above",
                 "python version", "your python", "current python", "supports python", "support python"]
        means: This version of the package is not for your version of Python.
        by-hand: Take a version of the package that is for your Python, or use the Python that the message names.
        ways-out:
          version: another
      - naming: ["call to 'print'", "call to 'exec'"]
        means: This package was written for Python 2.
    explains: [compile-error, missing-header, missing-python-module, compiler-too-new, dependency-conflict, cython-error,
               undefined-symbol]
    signs:
      # Its own check, or the installer's.
      - "requires a different python"
      - "require a different python"
      - "requires python '*but the running python is"
      - "cannot install on python version"
      - "error: python version >= * required"
      - "error: *requires python 3"
      - "error: *requires python >"
      - "error: *requires python version"
      - "error: *requires at least python"
      - "error: python 3* is required"
      - "error: python 3* or later"
      - "error: python 3* or newer"
      - "error: python 3* or higher"
      - "error: *does not support python"
      - "error: *only supports python"
      - "error: *unsupported python version"
      - "error: python * is not supported"
      - "is not allowed by the project"
      - "current python version (*) does not satisfy"
      - "requested python version (*) does not satisfy"
      - "is not compatible with the locked python requirement"
      - "incompatible with the project's python requirement"
      - "than pyo3's maximum supported version"
      - "than pyo3's minimum supported version"
      # What later Pythons have dropped.
      - "has no attribute 'impimporter'"
      - "has no attribute 'safeconfigparser'"
      - "cannot import name 'safeconfigparser'"
      - "no module named 'imp'"
      - "'inspect' has no attribute 'getargspec'"
      - "'inspect' has no attribute 'formatargspec'"
      - "cannot import name 'getargspec'"
      - "cannot import name 'formatargspec'"
      - "module 'collections' has no attribute"
      - "cannot import name '*' from 'collections' ("
      - "'platform' has no attribute 'linux_distribution'"
      - "'platform' has no attribute 'dist'"
      - "'time' has no attribute 'clock'"
      - "'htmlparser' object has no attribute 'unescape'"
      - "'filefinder' object has no attribute 'find_module'"
      - "'asyncio' has no attribute 'coroutine'"
      - "'ssl' has no attribute 'wrap_socket'"
      - "'ast' has no attribute 'str'"
      - "valueerror: invalid mode: 'ru'"
      - "missing parentheses in call to '"
      - "no module named 'configparser'"
      - "name 'execfile' is not defined"
      - "longintrepr.h: no such file"
      - "'longintrepr.h' file not found"
      - "error: *no member named 'ob_digit'"
      - "error: *no member named 'tp_print'"
      - "error: *no member named 'exc_type'"
      - "error: *no member named 'exc_traceback'"
      - "error: *no member named 'curexc_"
      - "error: *no member named 'use_tracing'"
      - "error: *no member named 'recursion_depth'"
      - "error: *no member named 'cframe'"
      - "error: *incomplete typedef 'pyframeobject'"
      - "error: *incomplete type 'pyframeobject'"
      - "error: *incomplete type 'struct _frame'"
      - "error: incomplete definition of type 'struct _frame'"
      - "too few arguments to function '_pylong_asbytearray'"
      - "too few arguments to function 'int _pylong_asbytearray"
      - "error: *'_pygen_send'"
      - "error: *'pyunicode_get_size'"
      - "error: *'pyunicode_as_unicode'"
      - "error: *'pyunicode_asunicode'"
      - "error: *'pyunicode_fromunicode'"
      - "error: *'pyeval_callobject"
      - "error: *'_pyinterpreterstate_getconfig'"
      - "error: *'_pygc_finalized'"
      - "error: *'pystring_"
      - "error: *'pyint_"
      # What earlier Pythons lack.
      - "future feature annotations is not defined"
      - "typeerror: 'type' object is not subscriptable"
      - "unsupported operand type(s) for |: 'type' and"
      - "cannot import name '*' from 'typing' ("
      - "no module named 'importlib.metadata'"
      - "no module named 'importlib.resources'"
      - "no module named 'tomllib'"
      - "no module named 'zoneinfo'"
      - "object has no attribute 'removeprefix'"
      - "object has no attribute 'removesuffix'"
      - "'encoding' is an invalid keyword argument"
      - "unexpected keyword argument 'capture_output'"
      - "error: *python 2* no longer supported"
      - "error: *python 2* is not supported"
      - "error: *python*is too old"
      - "error: *requires python3"
      - "error: *minimum *python*version"
      - "error: *'_pyunicode_*' was not declared"
      - "error: *implicit declaration of function '_py"
      - "error: *implicit declaration of function 'pyeval_"
      - "error: *has no member named 'f_lineno'"
      - "error: *has no member named 'wstr"
      - "error: *has no member named 'ma_version_tag'"
      - "no module named 'cgi'"
      - "no module named 'audioop'"
      - "no module named 'imghdr'"
      - "no module named 'pipes'"
      - "no module named 'asyncore'"
      - "'ast' has no attribute 'num'"
      - "cannot import name '*' from 'ast' ("
    hints: ["py_type(*) = ", "py_size(*) = "]
    confirmed-by: ["lvalue required as left operand", "expression is not assignable"]
    unless: ["ignored the following", "deprecat", "\n-- "]
    weak-signs:
      - "^syntaxerror: invalid syntax"

  build-tool-too-old:
    searched-as:
      - "meson.build:1:0: ERROR: Meson version is 1.0.1 but project requires >= 1.2.1"
      - "ERROR: File \"setup.py\" not found. Directory cannot be installed in editable mode"
    means: A build tool, such as pip, setuptools, Meson or Ninja, is older than this source needs.
    by-hand: In a venv, run pip install --upgrade with pip, setuptools, wheel, packaging and the tool that the line names.
    with-armbuild: "`armbuild wheel NAME` builds each package with the versions of the Python tools that it asks for."
    ways-out:
      on-host: In a venv, run `pip install --upgrade` with pip, setuptools, packaging and the tool that the line names.
      system: newer
      version: an older
    explains: [missing-tool, missing-python-module, removed-entry-point, bad-requirement, compiler-too-old, missing-library]
    signs:
      - "meson version is * but project requires"
      - "could not find meson version"
      - "requires meson version"
      - "is incompatible with build file ninja_required_version"
      - "error: *ninja* is too old"
      - "error: *requires cython>="
      - "error: *requires cython >="
      - "error: *requires pythran >="
      - "error: *cython * or later"
      - "error: *cython * or newer"
      - "error: *cython version * required"
      - "error: *cython*is too old"
      - "error: *setuptools * or later"
      - "error: *setuptools * or newer"
      - "error: *setuptools*is too old"
      - "error: *requires setuptools"
      - "your setuptools is too old"
      - "error: *pip*is too old"
      - "directory cannot be installed in editable mode"
      - "backend is missing the 'build_editable' hook"
      - "'project.license' must be valid exactly by one"
      - "invalid pyproject.toml config: 'project.license'"
      - "unexpected keyword argument 'strip_trailing_zero'"
      - "no module named 'packaging.licenses'"
      - "cannot import 'packaging.licenses'"
      - "no module named 'setuptools.command.build'"
      - "no module named 'setuptools.command.bdist_wheel'"
      - "cannot import name 'find_namespace_packages'"
      - "'setuptools.build_meta' has no attribute '__legacy__'"
      - "invalid environment marker"
      - "expected version spec in"
      - "autoconf version * or higher is required"
      - "require automake 1.*, but have"
      - "error: *bison*is too old"
      - "require bison *, but have"
      - "error: *swig*is too old"
      - "error: *swig version * required"
      - "requires patchelf >="
      - "requires at least bazel"
      - "please upgrade your bazel"
      - "error: *gnu make * or later"
      - "error: *gnu make * is required"
      # An old Meson, before it has checked its own version.
      - "meson.build:*error: unknown method '"
      - "meson.build:*error: unknown function '"
      - "meson.build:*error: expecting eol got"
      - "meson.build:*got unknown keyword arguments"
      - "not enough arguments to project()"
      - "error: *ninja* or newer is required"
      - "error: *please upgrade *pip"
      - "error: *upgrade *setuptools"
      - "pytoml.core.tomlerror"
      - "error: *requires pip >="
      - "invalid command 'egg_info'"

  build-tool-too-new:
    searched-as:
      - "AttributeError: cython_sources"
      - "error in demo setup command: use_2to3 is invalid."
    means: This version of the package is older than the setuptools, Cython or pip that builds it, which now refuses it.
    by-hand: Take a newer version of the package. Or install the older tool, and give pip --no-build-isolation.
    with-armbuild: It takes the same tools as pip, so ask for a newer version of the package.
    ways-out:
      version: a newer
      patch: Pin the older tool in `requires` of pyproject.toml
    cases:
      - naming: ["must be a string", "must be a dictionary"]
        means: setuptools cannot read this package's requirements. It is much newer than the package, or much older.
        by-hand: Upgrade setuptools and pip. If it stays, take a newer version of the package.
      - naming: ["cython", "noexcept", "exception values"]
        means: This version of the package was written for Cython 0.29, and Cython 3 refuses it.
        by-hand: Take a newer version of the package. Or run pip install "cython<3" wheel, and give pip --no-build-isolation.
    explains: [missing-python-module, cython-error, bad-requirement, wheel-tag, removed-entry-point]
    signs:
      - "attributeerror: cython_sources"
      - "has no attribute 'cython_sources'"
      - "exception values are incompatible"
      - "cannot assign type '*except * to '*noexcept"
      - "undeclared name not builtin: long"
      - "use_2to3 is invalid"
      - "cannot import name 'build_py_2to3'"
      - "cannot import name 'feature' from 'setuptools'"
      - "cannot import name 'convert_path' from 'setuptools'"
      - "no module named 'setuptools.command.test'"
      - "no module named 'setuptools.extern"
      - "no module named 'distutils.msvccompiler'"
      - "no module named 'distutils.command.bdist_"
      - "cannot import name 'packaging' from 'pkg_resources'"
      - "'extras_require' must be a dictionary whose values"
      - "'install_requires' must be a string or"
      - "'tests_require' must be a string or"
      - "'python_requires' must be a string containing"
      - "invalid dash-separated key"
      - "invalid uppercase key"
      - "invalidversion: invalid version:"
      - "multiple top-level packages discovered"
      - "multiple top-level modules discovered"
      - "no module named 'pip.req'"
      - "no module named pip.req"
      - "'pip' has no attribute 'main'"
      - "please use pip<24.1"
      - "attributeerror: install_layout"
      - "use build.verbose instead of cmake.verbose"
      - "use build.targets instead of cmake.targets"
      - "use cmake.version instead of cmake.minimum-version"
      - "missing value for mandatory attribute 'toolchain_config'"
      - "error: *please downgrade"
      - "please downgrade your bazel"
      - "no module named 'pip.download'"
      - "cannot import name '*' from 'pip._internal"
      - "cannot import name '*' from 'wheel."
      - "cannot import name '*' from 'setuptools.command"
      - "no module named 'wheel.pep425tags'"
      - "function does not take positional arguments"

  library-version:
    searched-as:
      - "Package 'libavcodec' has version '58.134.100', required version is '>= 60'"
    means: A library is installed, but not in a version that this source takes.
    by-hand: Take a version of the project that fits your system's library, or a release of the system that has the other.
    with-armbuild: With --system it builds against the libraries of another release.
    ways-out:
      version: an older
      system: newer
    explains: [missing-library, compile-error, undefined-symbol]
    signs:
      - "has version '*', required version is"
      - "package dependency requirement '*' could not be satisfied"
      - "requested '*' but version of"
      - "invalid version, need '"
      - "invalid version of dependency, need"
      - "found unsuitable version"
      - "^found unsuitable qt version"
      - "that is compatible with requested version"
      - "that exactly matches requested version"
      - "were considered but not accepted"
      - "this crate is only compatible with openssl"
      - "only supports openssl 1.1.1+"
      - "error: *openssl * or later"
      - "error: *openssl * or newer"
      - "error: *openssl * or higher"
      - "error: *lib* is too old"
      - "error: *library * too old"
      - "error: *lib* version * or later"
      - "error: *lib* version * or higher"
      - "error: *lib* version * or newer"
      - "error: *minimum required version of"
      - "error: *minimum supported version of"
      - "error: *unsupported * version *lib"
      - "generated by a newer version of protoc"
      - "generated by an older version of protoc"
      - "protobuf c++ gencode is built with an incompatible"
      - "detected version of boost is too old"
      - "error: *lib*version*is not supported"
      - "error: *library version*required"
      - "error: *lib* or later is required"
      - "error: *lib* or newer is required"
      - "error: *lib* or higher is required"
      - "error: *opencv*version*required"
      - "error: *found * but need"
      - "error: *unsupported *opencv version"
    unless: ["\n-- ", "compiler", "cmake version", "gcc"]

  missing-rust-target:
    searched-as:
      - "error[E0463]: can't find crate for `core`"
    means: Rust has no standard library for the processor that it is to compile for.
    by-hand: Run rustup target add with the target that the log names.
    with-armbuild: "`armbuild wheel NAME --profile BOARD` sets Rust up for that board."
    ways-out:
      on-host: Run `rustup target add` with the target that the log names.
      tool: rust-src
    explains: [compile-error]
    signs:
      - "can't find crate for 'core'"
      - "can't find crate for 'std'"
      - "target may not be installed"
      - "target might not be installed"
      - "has no standard library for"
      - "component 'rust-std' for target * is unavailable"

  unknown-platform:
    searched-as:
      - "configure: error: cannot guess build type; you must specify one"
    means: The project does not know this processor or system.
    by-hand: Take a newer version of the project, and look in its documents for whether it runs on ARM.
    with-armbuild: It would stop at the same check.
    ways-out:
      version: a newer
      patch: Teach that check this processor
    cases:
      - naming: ["raspberry"]
        means: The package runs only on a Raspberry Pi, and does not take this board for one. Older versions do not know newer Pis.
        by-hand: Take a newer version, or another package that knows this board, such as rpi-lgpio or gpiod.
      - naming: ["guess", "config.sub", "not recognized"]
        means: The project's config.guess and config.sub are older than this processor.
        by-hand: Install autotools-dev, and copy both files from /usr/share/misc over the project's.
        ways-out:
          version: a newer
          patch: Replace both files with those of autotools-dev
    explains: [compile-error]
    signs:
      - "cannot guess build type"
      - "unable to guess system type"
      - "invalid configuration 'aarch64*not recognized"
      - "invalid configuration 'arm*not recognized"
      - "error: *unsupported architecture"
      - "error: *unsupported platform"
      - "error: *unsupported cpu"
      - "error: *unsupported processor"
      - "error: *unsupported machine"
      - "error: *unsupported target"
      - "error: *unsupported operating system"
      - "error: *unknown platform"
      - "error: *unknown processor"
      - "error: *unrecognized cmake_system_processor"
      - "error: *unrecognized platform"
      - "error: *architecture * is not supported"
      - "error: *architecture is not supported"
      - "error: *architecture not supported"
      - "error: *platform * is not supported"
      - "error: *platform is not supported"
      - "error: *platform not supported"
      - "error: *architecture was not detected"
      - "error: *please add support for your architecture"
      - "error: *unrecognized architecture"
      - "#error 'unknown architecture"
      - "#error unknown architecture"
      - "#error unsupported"
      - "#error 'unsupported"
      - "target triple not supported by rustup"
      - "could not find specification for target"
      - "unrecognized target architecture"
      - "unsupported target_cpu"
      - "does not contain a toolchain for cpu"
      - "^unsupported architecture"
      - "^unsupported platform"
      - "^unknown architecture"
      - "^unsupported cpu"
      - "^unsupported machine"
      - "error: *unknown machine"
      - "error: *unknown cpu architecture"
      - "error: *unknown target cpu"
      - "error: *unsupported arch"
      - "error: *unsupported system"
      - "error: *unsupported host"
      - "error: *unrecognized processor"
      - "error: *unrecognized cpu"
      - "error: *unhandled architecture"
      - "error: *processor*not supported"
      - "error: *not supported on this architecture"
      - "error: *not supported on this platform"
      - "error: *not supported on arm"
      - "error: *not supported on aarch64"
      - "error: *aarch64 is not supported"
      - "error: *armv7l is not supported"
      - "error: *armv6l is not supported"
      - "error: *only works on x86"
      - "error: *only supports x86"
      - "error: *only *x86* supported"
      - "error: *only supports windows"
      - "error: *only supported on windows"
      - "^keyerror: 'aarch64'"
      - "^keyerror: 'armv7l'"
      - "^keyerror: 'armv6l'"
      - "#error*platform not supported"
      - "#error*architecture not supported"
      - "#error*unknown platform"
      - "#error*unknown cpu"
      - "#error*port *to your"
      - "code ebadplatform"
      - "#error*detect*processor"
      - "#error*detect*architecture"
      - "#error*determine*architecture"
      - "#error*unknown processor"
      - "#error*unrecognized*architecture"
      - "#error*not supported on"
      - "only be run on a raspberry pi"
      - "only on a raspberry pi"
      - "could not detect if running on the raspberry"
    unless: ["cuda", "gpu", "gnu version", "clang version", "supported compiler", "or compiler", "compiler is not",
             "wheel", "32-bit", "32 bit"]

  no-version:
    searched-as:
      - "LookupError: setuptools-scm was unable to detect version"
    means: The project takes its version from git, and this copy has no .git.
    by-hand: Use the package's sdist or a git clone, or set SETUPTOOLS_SCM_PRETEND_VERSION=X.Y.Z.
    with-armbuild: Give `armbuild build wheel --source DIR --version X.Y.Z`.
    ways-out:
      for-project: Add `--version X.Y.Z` to the command, or give an sdist as --source.
      environment: SETUPTOOLS_SCM_PRETEND_VERSION=X.Y.Z
      version: a released
    signs:
      - "scm was unable to detect version"
      - "the project takes its version from git"
      - "versioning for this project requires either an sdist"
      - "error: *git describe*non-zero exit status"
      - "error: *'git', 'describe'*non-zero exit status"
      - "error: *'git', 'rev-parse'*non-zero exit status"
      - "invalidgitrepositoryerror"

  bad-requirement:
    searched-as:
      - "ERROR: Invalid requirement"
    means: pip cannot make sense of what it was asked for, or that is no Python project.
    by-hand: Check the spelling of that line or path. A folder needs a pyproject.toml or a setup.py.
    with-armbuild: It takes requirements as pip does.
    ways-out:
      say: Check the spelling of that requirement or path.
    cases:
      - naming: ["requirement requirements."]
        means: pip took the file's name for a package's.
        by-hand: Put -r before the file's name.
      - naming: ["sklearn"]
        means: The package's name is scikit-learn.
        by-hand: Ask for scikit-learn in place of sklearn.
    explains: [wheel-tag]
    signs:
      - "error: invalid requirement"
      - "could not open requirements file"
      - "is not installable. neither 'setup.py'"
      - "is not installable. file 'setup.py'"
      - "does not appear to be a python project"
      - "is not a valid editable requirement"
      - "is not a valid wheel filename"
      - "invalid wheel filename"
      - "could not detect requirement name for"
      - "package literally named 'requirements.txt'"
      - "'sklearn' pypi package is deprecated"
      - "satisfies the requirement requirements."
      - "satisfies the requirement install ("
      - "404 client error: not found for url: */simple/"
      - "you must give at least one requirement"

  no-permission:
    searched-as:
      - "ERROR: Could not install packages due to an OSError: [Errno 13] Permission denied"
    means: You may not write there. It is the system's folder, or an earlier sudo has left root's files in yours.
    by-hand: Install into a venv or a prefix of your own. If the folder is yours, take it back with sudo chown -R "$USER".
    with-armbuild: "`armbuild install NAME --venv ~/venv` needs no root."
    ways-out:
      under-run: Install into a venv or a prefix of your own, or take the folder back with `sudo chown -R "$USER"`.
      unless-run: The build writes outside its own folder. Give the project a place of its own for that file.
    signs:
      - "[errno 13] permission denied"
      - "could not create '*': permission denied"
      - "cannot create *: permission denied"
      - "can't create *: permission denied"
      - "cannot remove *: permission denied"
      - "cannot open output file *: permission denied"
      - "cannot touch *: permission denied"
      - "failed to create *permission denied"
      - "failed to open *permission denied"
      - "eacces: permission denied"
      - "[errno 30] read-only file system"
      - "maybe need administrative privileges"
      - "file install cannot *permission denied"
      - "could not open lock file *permission denied"
      - "error: *error creating *permission denied"
      - "cannot make directory *permission denied"
      - "error: *could not write*permission denied"
      - "fatal error: *permission denied"
      - "are you root?"
      - "error: can't create or remove files in install directory"
      - "does not have permission to access"
      - "cmake error*unable to (re)create the private pkgredirects"
      - "could not open file for write in copy operation"
    unless: ["uid_map", "/dev/"]

  needs-pic:
    searched-as:
      - "relocation R_AARCH64_ADR_PREL_PG_HI21 against symbol can not be used when making a shared object; recompile with -fPIC"
    means: Code that was compiled without -fPIC is being linked into a shared library. Often it is in a static library.
    by-hand: Build the file or library that the line names again with -fPIC, or link its .so in place of its .a.
    with-armbuild: Give --set CMAKE_POSITION_INDEPENDENT_CODE=ON, or put -fPIC into CFLAGS and CXXFLAGS.
    ways-out:
      environment: CFLAGS=-fPIC CXXFLAGS=-fPIC
      cmake: CMAKE_POSITION_INDEPENDENT_CODE=ON
      version: another
    explains: [relocation-overflow, undefined-symbol]
    signs:
      - "recompile with -fpic"
      - "recompile with -fpie"
      - "can not be used when making a shared object"
      - "unresolvable r_aarch64_adr_prel_pg_hi21 relocation"

  no-system-package:
    searched-as:
      - "E: Unable to locate package libatlas-base-dev"
    means: The system's package manager has no such package, or cannot use its list of them.
    by-hand: Run sudo apt-get update. If that does not help, the package has another name in this release; try apt-cache search.
    with-armbuild: With --system it takes its packages from another release.
    ways-out:
      say: Check the package's name for this release of the system.
      system: newer
    cases:
      - naming: ["release", "signature", "signed", "pubkey"]
        means: apt cannot use a repository. Its release has been moved to an archive, or its key is missing or too old.
        by-hand: Point /etc/apt/sources.list at a release that is still served, or install the repository's current key.
    explains: [bad-download]
    signs:
      - "unable to locate package "
      - "has no installation candidate"
      - "couldn't find any package by"
      - "e: version '*' for '*' was not found"
      - "does not have a release file"
      - "no longer has a release file"
      - "e: the repository '*' is not signed"
      - "e: invalid release signature"
      - "e: release signed by unknown key"
      - "error: unable to select packages"
      - "error: unsatisfiable constraints"
      - "error: unable to find a match:"
      - "error: target not found:"

  old-docker:
    searched-as:
      - "Fatal Python error: pyinit_main: can't initialize time"
    means: This machine's Docker or libseccomp is older than the container's system, and forbids calls that it needs.
    by-hand: Upgrade Docker and libseccomp2 on the machine itself, or take an image of an older release.
    with-armbuild: With --profile on a PC it cross-builds, and needs no container.
    ways-out:
      say: Upgrade Docker and libseccomp2 outside the container, or build without one.
    explains: [no-system-package]
    signs:
      - "can't initialize time"
      - "_pytime_init: operation not permitted"
      - "sleep: cannot read realtime clock: operation not permitted"
      - "clock_gettime(clock_monotonic) failed"

  unknown-option:
    searched-as:
      - "error: unrecognized command-line option"
    means: The compiler or linker was given an option that it does not know. That is for another one, or for a newer version.
    by-hand: Take the option out of CFLAGS, LDFLAGS or the project's flags, or build with the compiler that the project names.
    with-armbuild: It honours CC, CFLAGS and LDFLAGS, so change them in the same way.
    ways-out:
      say: If the option is from your CFLAGS, CXXFLAGS or LDFLAGS, take it out.
      patch: Take the option out of the flags
      version: another
    general: yes
    signs:
      - "error: unrecognized command*line option"
      - "error: unrecognized argument in option"
      - "error: unknown argument: '-"
      - "error: unknown argument '-"
      - "error: unsupported option '-"
      - "ld: unrecognized option '"
      - "ld: unrecognised option"
      - "as: unrecognized option"
      - "nvcc fatal : unknown option"
      - "error: unknown value '*' for *-march"
      - "error: unrecognized -march target"
      - "error: unrecognized debug output level"
      - "error: unrecognized option -m"
      - "error: unknown warning option"
      - "error: missing argument to '-"

  missing-file:
    searched-as:
      - "make: *** No rule to make target"
    means: A file that the build needs is not there. The source lacks it, an earlier step has failed, or this is the wrong folder.
    by-hand: Check the folder, and the step before. If the package's archive lacks the file, take another version or a git clone.
    with-armbuild: It would stop at the same file. --source also takes a git URL.
    ways-out:
      version: another
      patch: Add that file
    weak-signs:
      - "no rule to make target"
      - "no targets specified and no makefile found"
      - "missing and no known rule to make it"
      - "cannot find source file"
      - "include could not find requested file"
      - "include could not find load file"
      - "error: [errno 2] no such file or directory: '*."
      - "error: [errno 2] no such file or directory: '*/"
      - "doesn't exist or not a regular file"
      - "error: package directory '*' does not exist"
      - "error: file * does not exist"
      - "cc: error: *: no such file or directory"
      - "++: error: *: no such file or directory"
      - "clang: error: no such file or directory"
      - "neither directory contains a build file"
      - "could not find 'cargo.toml' in"
      - ".sh: no such file or directory"
      - "configure: no such file or directory"
      - "cannot stat '*': no such file"
      - "error: loading 'build.ninja': no such file"
      - "can't open file '*.py': [errno 2]"
      - "error: failed to read '*cargo.toml"

  package-mismatch:
    searched-as:
      - "ImportError: cannot import name"
    means: One Python package uses a name that another does not have. Their versions do not go together.
    by-hand: Install both in one pip command into a new venv. If it stays, take an older version of the one that lacks the name.
    with-armbuild: "`armbuild install -r requirements.txt` picks versions for all of them together, in a new venv."
    ways-out:
      version: another
    cases:
      - naming: ["cannot import name"]
        means: A module lacks a name that is asked of it. Often two packages' versions differ, or a folder of that name is in the way.
    signs:
      - "descriptors cannot be created directly"
      - "descriptors cannot not be created directly"
      - "incompatible protobuf gencode/runtime versions"
    weak-signs:
      - "importerror: cannot import name"
    unless: ["partially initialized"]

  broken-compiler:
    searched-as:
      - "configure: error: C compiler cannot create executables"
    means: The compiler cannot build even a tiny program. A part of it is missing, or it refuses one of the flags.
    by-hand: Install build-essential, and check CC, CFLAGS and LDFLAGS. config.log or meson-log.txt has the compiler's words.
    with-armbuild: For another board, it brings a compiler of its own.
    ways-out:
      say: Check CC, CXX, CFLAGS, CXXFLAGS and LDFLAGS, or unset them.
      on-host: Install the C library's headers and the rest of the compiler; Debian has them in build-essential.
    signs:
      - "compiler cannot create executables"
      - "error: compiler * cannot compile programs"
      - "error: compiler * can not compile programs"
      - "is not able to compile a simple test program"
      - "preprocessor '*' fails sanity check"
      - "broken toolchain: cannot link a simple c"
      - "could not get a working generator"
      - "error: unable to detect linker for compiler"
      - "unable to detect gnu compiler type"
      - "is unable to create an executable file"
      - "c compiler test failed"
      - "cannot compute suffix of object files"
      - "error: *compiler does not work"
      - "error: *no working c compiler"
      - "compiler * is not able to compile a"

  cython-error:
    searched-as:
      - "Cython.Compiler.Errors.CompileError"
    means: Cython refused the source. Most often the package was written for an older Cython or NumPy.
    by-hand: Take a newer version of the package. Or run pip install "cython<3" wheel, and give pip --no-build-isolation.
    with-armbuild: It takes the same Cython as pip, so ask for a newer version of the package.
    ways-out:
      version: a newer
      patch: Pin the older Cython in `requires` of pyproject.toml
    signs:
      - "error compiling cython file"
      - "cython.compiler.errors.compileerror"
      - "compiler crash in analyse"

  undefined-symbol:
    searched-as:
      - "undefined reference to `name'"
    means: A function is in none of the libraries that were linked. One is left out, or is not the version of its headers.
    by-hand: Find the library that has it, and add its -l after the objects. If two versions are installed, remove one.
    with-armbuild: It would stop at the same error. With --system it builds against one release's libraries alone.
    ways-out:
      version: another
      environment: LDFLAGS="-Wl,--no-as-needed -lNAME"
    general: yes
    signs:
      - "undefined reference to '"
      - "undefined reference to symbol"
      - "undefined symbol:"
      - "undefined symbols for architecture"
      - "dso missing from command line"
      - "error relocating *symbol not found"
      - "nicht definierter verweis auf"
      - "référence indéfinie vers"
      - "未定义的引用"

  compile-error:
    means: The compiler refused the source. Memory is not the cause, so fewer jobs or more swap will not help.
    by-hand: Look this error up in the project's bug reports. Often the source and a library or the compiler differ in age.
    with-armbuild: It would stop at the same error. With --system it builds with another release's compiler and libraries.
    ways-out:
      version: another
      patch: Mend that line
    cases:
      - naming: ["-werror"]
        by-hand: The project turns a warning into an error. Take -Werror out of its flags, or add -Wno-error=NAME.
        ways-out:
          patch: Take -Werror out of the flags
          version: a newer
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
      - ".s:*: error: "
      - ".c++:*: error: "
      - ".f90:*: error: "
    unless: ["ld: error", "lld: error", "undefined reference", "multiple definition"]
