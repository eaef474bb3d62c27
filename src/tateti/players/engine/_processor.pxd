# Three things that any processor can do, but that each C compiler asks for in its own words.

from libc.stdint cimport uint64_t


cdef extern from *:
    """
    #ifdef __GNUC__  /* gcc, MinGW and Clang */
        #define lowest_bit(bits) __builtin_ctzll(bits)
        #define prefetch(address) __builtin_prefetch(address)
        typedef struct { char unused; } __attribute__((aligned(64))) CacheLine;
    #else  /* Microsoft's compiler */
        #include <intrin.h>
        static __inline int lowest_bit(unsigned long long bits) {
            unsigned long place;
        #ifdef _WIN64
            _BitScanForward64(&place, bits);
        #else
            if (_BitScanForward(&place, (unsigned long)bits)) return (int)place;
            _BitScanForward(&place, (unsigned long)(bits >> 32));
            place += 32;
        #endif
            return (int)place;
        }
        #if defined(_M_X64) || defined(_M_IX86)
            #define prefetch(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
        #else
            #define prefetch(address) __prefetch(address)
        #endif
        typedef struct { __declspec(align(64)) char unused; } CacheLine;
    #endif
    """
    # Return the place of the lowest bit that is set, counting from 0. `bits` must not be 0.
    int lowest_bit(uint64_t bits) noexcept nogil

    # Start to bring that memory into the cache. This is only a hint, and changes no result.
    void prefetch(const void *address) noexcept nogil

    # The processor reads memory in lines of 64 bytes, and is slower with a vector that lies across
    # two. A struct that holds one of these fills a whole number of lines.
    ctypedef struct CacheLine:
        pass
