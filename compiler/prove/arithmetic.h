/* The range of each operation on numbers, from the ranges of its operands. */
#ifndef PROVE_ARITHMETIC_H
#define PROVE_ARITHMETIC_H

#include "compiler/prove/range.h"

enum { LONGEST_SHIFT = 62 };

/* For OP_ADD..OP_MAX, of operands that have values. The result covers every evaluation that does
   not fail; *overflows is set when one might exceed 64 bits. */
Range range_binary(Op op, const Range *a, const Range *b, bool *overflows);
Range range_abs(const Range *a, bool *overflows);
/* Modulo `size`, a power of two. */
Range range_wrapped(const Range *a, int64_t size);

/* These stop at the ends of 64 bits. */
int64_t saturating_add(int64_t a, int64_t b);
int64_t saturating_subtract(int64_t a, int64_t b);

#endif
