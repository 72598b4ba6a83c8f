/* Hints to the compiler, for the runtime's own source. None changes a result.

   The engines are headers so that a compiler that optimises for speed sees them together with a
   game's const rules. It unrolls their loops over the rules and drops what no row asks for, which
   leaves much what one would write for that game alone. Any other build keeps the loops.

   RULEC_KEEP_LOOPS turns that off. It must be off where the rules do not look constant, as under a
   sanitizer, or the copies make compiling slow. For the same reason no unrolled loop holds another.
 */
#ifndef RULEC_COMPILER_H
#define RULEC_COMPILER_H

#ifdef __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer) ||                         \
    __has_feature(memory_sanitizer) || __has_feature(undefined_behavior_sanitizer)
#define RULEC_SANITIZED
#endif
#elif defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define RULEC_SANITIZED
#endif

#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__) && !defined(RULEC_KEEP_LOOPS) &&          \
    !defined(RULEC_SANITIZED) && (__GNUC__ >= 8 || __clang_major__ >= 13)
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

/* A helper that is smaller inlined too, most often because it has one caller. */
#if defined(__GNUC__) && defined(__OPTIMIZE_SIZE__)
#define RULEC_STEP static inline __attribute__((always_inline))
#else
#define RULEC_STEP RULEC_HELPER
#endif

/* An engine's entry points. Defined as nothing, it makes the header a file to compile alone. */
#ifndef RULEC_ENGINE
#define RULEC_ENGINE RULEC_HELPER
#else
#define RULEC_ENGINE_ALONE
#endif

#endif
