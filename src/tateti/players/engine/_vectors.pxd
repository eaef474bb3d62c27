# The network's two inner loops again, written with the AVX2 instructions of x86 processors.
#
# An ordinary instruction adds two numbers. An AVX2 one adds two vectors, each of sixteen 16-bit
# numbers. Read the plain versions in _network.pxd first: these give exactly the same results.
#
# Not every processor has AVX2, so only the two functions marked AVX2_CODE are compiled for it, and
# they are called only if `has_avx2` says so. Cython cannot mark a function, so they are in C.

from libc.stdint cimport uint64_t

from tateti.players.engine._processor cimport lowest_bit

# ---- Which compilers and processors can use it --------------------------------------------------

cdef extern from *:
    r"""
    #if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))  /* gcc, MinGW, Clang */
        #include <cpuid.h>
        #include <immintrin.h>
        #define AVX2_CODE __attribute__((target("avx2")))
        #define ask_processor(page, to) __cpuid_count(page, 0, to[0], to[1], to[2], to[3])
        static inline unsigned saved_registers(void) {
            unsigned low, high;
            __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
            return low;
        }
    #elif (defined(_M_X64) || defined(_M_IX86)) && !defined(_M_ARM64EC) && !defined(__clang__)
        #include <immintrin.h>
        #include <intrin.h>
        #define AVX2_CODE  /* Microsoft's compiler allows any instruction in any function */
        #define ask_processor(page, to) __cpuidex(to, page, 0)
        #define saved_registers() _xgetbv(0)
    #endif

    /* MinGW's gcc aligns the stack to 16 bytes, but may store a vector there with an instruction
       that needs 32, and crash (gcc bug 54412). So its assembler uses those that accept any. */
    #if defined(AVX2_CODE) && defined(__MINGW32__) && !defined(__clang__)
        __asm__(".macro vmovdqa operands:vararg\n vmovdqu \\operands\n .endm\n"
                ".macro vmovaps operands:vararg\n vmovups \\operands\n .endm\n");
    #endif

    static CYTHON_INLINE int has_avx2(void) {
    #ifdef AVX2_CODE
        enum { EAX, EBX, ECX, EDX };
        enum { SYSTEM_TELLS = 1 << 27, AVX = 1 << 28, AVX2 = 1 << 5, VECTOR_REGISTERS = 6 };
        int answer[4];
        ask_processor(0, answer);  /* how many pages of features does it have? */
        if (answer[EAX] < 7) return 0;
        ask_processor(1, answer);
        if (!(answer[ECX] & AVX) || !(answer[ECX] & SYSTEM_TELLS)) return 0;
        /* The operating system must save the vector registers when it switches threads. */
        if ((saved_registers() & VECTOR_REGISTERS) != VECTOR_REGISTERS) return 0;
        ask_processor(7, answer);
        return (answer[EBX] & AVX2) != 0;
    #else
        return 0;
    #endif
    }
    """
    # Can this processor, under this operating system, run the functions below? It is slow to ask.
    bint has_avx2() noexcept nogil


# ---- The two loops ------------------------------------------------------------------------------

cdef extern from *:
    """
    #ifdef AVX2_CODE
    enum {
        LANES = 16,  /* the numbers in a vector */
        HELD = 12    /* the vectors that are worked on at once: there are sixteen registers */
    };
    #define load(address) _mm256_loadu_si256((const __m256i *)(address))
    #define store(address, vector) _mm256_storeu_si256((__m256i *)(address), vector)

    static CYTHON_INLINE AVX2_CODE void update_sums_avx2(
        short *sums, const short *before, const short *rows, uint64_t was, uint64_t now, int units
    ) {
        /* A part of the sums stays in registers while every row is added to it or taken away. */
        for (int start = 0; start < units; start += HELD * LANES) {
            __m256i part[HELD];
            for (int i = 0; i < HELD; i++)
                part[i] = load(before + start + i * LANES);
            for (uint64_t gained = now & ~was; gained; gained &= gained - 1) {
                const short *row = rows + units * lowest_bit(gained) + start;
                for (int i = 0; i < HELD; i++)
                    part[i] = _mm256_add_epi16(part[i], load(row + i * LANES));
            }
            for (uint64_t lost = was & ~now; lost; lost &= lost - 1) {
                const short *row = rows + units * lowest_bit(lost) + start;
                for (int i = 0; i < HELD; i++)
                    part[i] = _mm256_sub_epi16(part[i], load(row + i * LANES));
            }
            for (int i = 0; i < HELD; i++)
                store(sums + start + i * LANES, part[i]);
        }
    }

    static CYTHON_INLINE AVX2_CODE int weigh_units_avx2(
        const short *sums, const short *worth, short most, int units
    ) {
        __m256i off = _mm256_setzero_si256(), full = _mm256_set1_epi16(most), totals = off;
        /* The inner loop is short enough for the compiler to unroll. */
        for (int start = 0; start < units; start += HELD * LANES) {
            for (int i = 0; i < HELD; i++) {
                int at = start + i * LANES;
                __m256i unit = _mm256_min_epi16(_mm256_max_epi16(load(sums + at), off), full);
                __m256i weighed = _mm256_mullo_epi16(unit, load(worth + at));
                totals = _mm256_add_epi32(totals, _mm256_madd_epi16(weighed, unit));
            }
        }
        /* There are eight totals. Fold them in half three times, which leaves their sum. */
        __m128i total = _mm256_castsi256_si128(totals);
        total = _mm_add_epi32(total, _mm256_extracti128_si256(totals, 1));
        total = _mm_add_epi32(total, _mm_srli_si128(total, 8));
        total = _mm_add_epi32(total, _mm_srli_si128(total, 4));
        return _mm_cvtsi128_si32(total);
    }

    #undef load
    #undef store
    #else  /* Here `has_avx2` is false, so these are never called. */
    #include <stdlib.h>
    #define update_sums_avx2(...) abort()
    #define weigh_units_avx2(...) (abort(), 0)
    #endif
    """
    # In both, `units` must be a multiple of HELD * LANES.
    void update_sums_avx2(
        short *sums, const short *before, const short *rows, uint64_t was, uint64_t now, int units
    ) noexcept nogil
    int weigh_units_avx2(
        const short *sums, const short *worth, short most, int units
    ) noexcept nogil
