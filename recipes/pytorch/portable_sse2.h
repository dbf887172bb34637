/* SSE2 for QNNPACK on any processor, through SIMDe. */
#ifndef PORTABLE_SSE2_H
#define PORTABLE_SSE2_H

#define SIMDE_ENABLE_NATIVE_ALIASES
/* As a PC does, round a half to the even number. */
#define simde_math_roundf(value) __builtin_rintf(value)
#include <simde/x86/sse2.h>
#include <string.h>

/* SIMDe's pointer types promise an alignment that QNNPACK's rows lack, and 32-bit ARM would fault on them. */
static inline __m128i load_unaligned(const void *from, size_t bytes)
{
    __m128i value = _mm_setzero_si128();
    memcpy(&value, from, bytes);
    return value;
}

static inline void store_unaligned(void *to, __m128i value, size_t bytes)
{
    memcpy(to, &value, bytes);
}

#undef _mm_loadl_epi64
#undef _mm_loadu_si128
#undef _mm_storel_epi64
#undef _mm_storeu_si128
#define _mm_loadl_epi64(from) load_unaligned(from, 8)
#define _mm_loadu_si128(from) load_unaligned(from, 16)
#define _mm_storel_epi64(to, value) store_unaligned(to, value, 8)
#define _mm_storeu_si128(to, value) store_unaligned(to, value, 16)

#endif
