/* Whole and fixed-point numbers: reading, printing, and arithmetic that rounds down. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include "validators/base/str.h"

typedef enum NumberStatus {
    NUMBER_OK,
    NUMBER_MALFORMED,
    NUMBER_TOO_PRECISE,
    NUMBER_TOO_LARGE,
} NumberStatus;

/* Reads [+-]digits[.digits][e[+-]digits] exactly, as a count of units of 10^-scale. */
NumberStatus number_parse(Str text, int scale, int64_t *scaled);
/* At most nine digits and nothing else, or -1. */
long small_number(Str digits);
/* With exactly `scale` digits after the point. */
const char *number_text(Arena *arena, int64_t scaled, int scale);

/* For 0..18. */
int64_t power_of_ten(int exponent);
/* The divisor is not zero, and the quotient fits. */
int64_t floor_divide(int64_t a, int64_t b);
int64_t floor_modulo(int64_t a, int64_t b);

#endif
