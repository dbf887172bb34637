/* What armbuild knows of each family of compilers: a file for each, and a line in compiler.c. */
#ifndef GOVERN_COMPILER_COMPILER_H
#define GOVERN_COMPILER_COMPILER_H

#include "base/text.h"
#include "govern/compiler/names.h"
#include "govern/compiler/signs.h"

/* The programs that a compiler runs, one after another. Most compilers have only the first. */
typedef enum { PASS_CPU, PASS_GPU_COMPILER, PASS_GPU_ASSEMBLER, PASS_KINDS } Pass;

typedef struct Compiler {
    const char *name;     /* in recipes, and of their cost tables */
    const char *cmake_id; /* CMAKE_<LANG>_COMPILER_ID */

    /* For C and C++. A family that is not for those has none of these. */
    const char *c_program, *cxx_program;
    const char *linker_program, *linker_flag; /* where armbuild picks the compiler; NULL: its own choice */
    const char *version_mark;                 /* in what `--version` prints, and no other family's does */
    const char *object_mark;                  /* what it signs its objects with, before its version */
    /* What points it at another machine's system. */
    Strings (*target_flags)(Arena *arena, const char *triplet, const char *sysroot);
    /* Shell words that start it on a machine of another kind, to compile for that triplet. */
    const char *(*remote_command)(Arena *arena, const char *triplet, bool is_cxx);

    /* Precompiled headers. Here and below, flags start with a space, and go at the end of a command. */
    const char *header_ending; /* of the precompiled file; NULL: it has none */
    const char *header_build_flags;
    const char *(*header_use_flags)(Arena *arena, const char *source, const char *precompiled);
    int most_bases; /* a header can be made with another, and then holds only what it adds: so deep at most */

    const char *allocator_tunables; /* GLIBC_TUNABLES for less time and a little more memory; may be NULL */

    /* Rescues. */
    const char *collector_flags;        /* less memory for more time, and the same code; NULL: it has none */
    const char *low_optimisation_flags; /* NULL: -O1 */
    struct {
        const char *program, *low_optimisation_flags;
    } passes[PASS_KINDS]; /* beyond PASS_CPU */

    const char *cuda_mark; /* in the command with which CMake has it compile CUDA; NULL: it cannot */
    /* Parts of its messages, as WORDS. A number of bytes may follow a sign of refused memory. */
    const char *const *signs[SIGN_KINDS];
} Compiler;

extern const Compiler COMPILER_GCC, COMPILER_CLANG, COMPILER_NVCC, COMPILER_RUSTC;
extern const Compiler *const COMPILERS[]; /* ended by NULL */

/* NULL if there is no such family. */
const Compiler *compiler_named(const char *name);
/* These three find compilers of C and C++. The first two are NULL for a family that armbuild does not know.
 */
const Compiler *compiler_with_cmake_id(const char *id);
const Compiler *compiler_that_printed(const char *version_output);
/* A guess from a command's name. One that names no family is taken for the system's, GCC. */
const Compiler *compiler_called(const char *command);
/* NULL if it is none that armbuild knows. */
const Compiler *compiler_of_cuda_command(const char *command);

/* `compiler` may be NULL, for an unknown one. */
const char *compiler_low_optimisation_flags(const Compiler *compiler);
/* The pass of that program; any other is taken for the CPU's. */
Pass compiler_pass_of(const Compiler *compiler, const char *program);
/* Of a preprocessed file that failed on another machine: whether the original would fail here too. */
bool compiler_fails_everywhere(const char *output);

#endif
