/* Hints to the compiler, for the runtime's own source. None changes a result.

   The engines are headers so that a compiler that optimises for speed sees them together with a
   game's const rules. It unrolls their loops over the rules and drops what no row asks for, which
   leaves much what one would write for that game alone. Any other build keeps the loops.

   No unrolled loop may hold another: with a sanitizer the rules no longer look constant, and the
   copies would multiply until compiling took minutes. */
#ifndef RULEC_COMPILER_H
#define RULEC_COMPILER_H

#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__) && (__GNUC__ >= 8 || __clang_major__ >= 13)
#define RULEC_HELPER static inline __attribute__((always_inline))
#ifdef __clang__
#pragma clang diagnostic ignored "-Wpass-failed" /* a loop that stays a loop is no fault */
#define RULEC_UNROLL _Pragma("unroll")
#else
#define RULEC_UNROLL _Pragma("GCC unroll 32")
#endif
#elif defined(__GNUC__)
#define RULEC_HELPER static __attribute__((noinline, unused))
#define RULEC_UNROLL
#else
#define RULEC_HELPER static
#define RULEC_UNROLL
#endif

/* An engine's entry points. Defined as nothing, it makes the header a file to compile alone. */
#ifndef RULEC_ENGINE
#define RULEC_ENGINE RULEC_HELPER
#endif

#endif
