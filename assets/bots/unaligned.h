/* Goes before each file of a program that is built for speed.

   On 64-bit Windows, GCC keeps AVX values on a stack that it has not aligned for them (its bug
   54412), so a correct program may crash. These macros make the assembler write each move that
   needs an aligned address as the one that does not. */
#if defined(_WIN64) && !defined(__clang__)
#define TATETI_REPLACE(aligned, unaligned) \
    __asm__(".macro " #aligned " operands:vararg\n" #unaligned " \\operands\n.endm");
TATETI_REPLACE(vmovaps, vmovups)
TATETI_REPLACE(vmovapd, vmovupd)
TATETI_REPLACE(vmovdqa, vmovdqu)
TATETI_REPLACE(vmovdqa32, vmovdqu32)
TATETI_REPLACE(vmovdqa64, vmovdqu64)
#endif
