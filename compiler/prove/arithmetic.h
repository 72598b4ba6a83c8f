/* The range of each operation on numbers, from the ranges of its operands. */
#ifndef PROVE_ARITHMETIC_H
#define PROVE_ARITHMETIC_H

#include "compiler/prove/range.h"

enum { LONGEST_SHIFT = 62 };

/* The labels that complete a switch over the arithmetic family. */
// clang-format off
#define OPS_BESIDES_ARITHMETIC                                                                     \
    OPS(CONTROL): case OPS(LOOP): case OPS(ROLL): case OPS(CALL): case OPS(DATA):                  \
    case OPS(REDUCER): case OPS(LOGIC): case OPS(CONVERSION): case OPS(COMPARISON):                \
    case OPS(DICE): case OPS(TEXT): case OPS(SYNTAX)
// clang-format on

/* Of an operation of the arithmetic family, on operands that have values. The result covers every
   evaluation that does not fail; *overflows is set when one might exceed 64 bits. An operation of
   one operand ignores `b`, but OP_FLOOR and OP_SCALE take their power of ten there. OP_CLAMP takes
   only its lower end. */
Range range_arithmetic(Op op, const Range *a, const Range *b, bool *overflows);

/* These stop at the ends of 64 bits. */
int64_t saturating_add(int64_t a, int64_t b);
int64_t saturating_subtract(int64_t a, int64_t b);
int64_t saturating_multiply(int64_t a, int64_t b);

#endif
