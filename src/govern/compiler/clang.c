#include "govern/compiler/compiler.h"

#include "base/process.h"

static Strings target_flags(Arena *arena, const char *triplet, const char *sysroot)
{
    return STRINGS(arena, arena_printf(arena, "--sysroot=%s", sysroot),
                   arena_printf(arena, "--target=%s", triplet),
                   arena_printf(arena, "--gcc-toolchain=%s/usr", sysroot));
}

static const char *remote_command(Arena *arena, const char *triplet, bool is_cxx)
{
    return arena_printf(arena, "%s --target=%s", is_cxx ? "clang++" : "clang", shell_quote(arena, triplet));
}

static const char *header_use_flags(Arena *arena, const char *source, const char *precompiled)
{
    (void)source;
    return arena_printf(arena, " -include-pch %s", precompiled);
}

const Compiler COMPILER_CLANG = {
    .name = "clang",
    .cmake_id = "Clang",
    .c_program = "clang",
    .cxx_program = "clang++",
    .linker_program = "ld.lld",
    .linker_flag = "-fuse-ld=lld",
    .version_mark = "clang version",
    .object_mark = "clang version",
    .target_flags = target_flags,
    .remote_command = remote_command,
    .header_ending = "pch",
    /* Without a timestamp in it, the header survives a copy and a clock that jumps. */
    .header_build_flags = " -fpch-instantiate-templates -Xclang -fno-pch-timestamp",
    .header_use_flags = header_use_flags,
    /* With more, it merges their tables of names, and writes a header that crashes it. */
    .most_bases = 4,
    .allocator_tunables = "glibc.malloc.hugetlb=1:glibc.malloc.tcache_count=1000",
    .cuda_mark = " -x cuda ",
    .signs =
        {
            [SIGN_KILLED] =
                WORDS("unable to execute command: Killed", "unable to execute command: Terminated"),
            [SIGN_REFUSED_MEMORY] = WORDS("LLVM ERROR: out of memory"),
            [SIGN_CRASHED] = WORDS("PLEASE submit a bug report"),
        },
};
