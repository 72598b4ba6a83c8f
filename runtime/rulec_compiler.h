/* Hints to the compiler, for the runtime's own source. None changes a result. */
#ifndef RULEC_COMPILER_H
#define RULEC_COMPILER_H

/* For a small function with several callers: one copy when building for size, else inlined. */
#if defined(__GNUC__) && defined(__OPTIMIZE_SIZE__)
#define RULEC_SHARED static __attribute__((noinline))
#elif defined(__GNUC__)
#define RULEC_SHARED static inline
#else
#define RULEC_SHARED static
#endif

#endif
