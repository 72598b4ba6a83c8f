#include "compiler/prove/arithmetic.h"

#include "validators/base/number.h"

/* One operation on two numbers, stopping at the ends of 64 bits. */
static int64_t saturating(Op op, int64_t a, int64_t b, bool *overflows) {
    int64_t result = 0;
    bool over = false, negative = a < 0;
    if (op == OP_ADD) {
        over = __builtin_add_overflow(a, b, &result);
    } else if (op == OP_SUBTRACT) {
        over = __builtin_sub_overflow(a, b, &result);
    } else if (op == OP_MULTIPLY) {
        over = __builtin_mul_overflow(a, b, &result);
        negative = (a < 0) != (b < 0);
    } else {
        over = a == INT64_MIN && b == -1;
        negative = false;
        result = over ? 0 : op == OP_QUOT ? a / b : floor_divide(a, b);
    }
    *overflows |= over;
    return !over ? result : negative ? INT64_MIN : INT64_MAX;
}

int64_t saturating_add(int64_t a, int64_t b) {
    bool overflows = false;
    return saturating(OP_ADD, a, b, &overflows);
}

int64_t saturating_subtract(int64_t a, int64_t b) {
    bool overflows = false;
    return saturating(OP_SUBTRACT, a, b, &overflows);
}

int64_t saturating_multiply(int64_t a, int64_t b) {
    bool overflows = false;
    return saturating(OP_MULTIPLY, a, b, &overflows);
}

/* For an operation that is monotonic in each operand, whose extremes are at the corners. */
static void add_corners(Range *range, Op op, Interval a, Interval b, bool *overflows) {
    for (int i = 0; i < 4 && b.low <= b.high; i++) {
        int64_t corner = saturating(op, i & 1 ? a.high : a.low, i & 2 ? b.high : b.low, overflows);
        range->values.low = MIN(range->values.low, corner);
        range->values.high = MAX(range->values.high, corner);
    }
}

static Interval powers_of_two(Interval count) {
    int64_t low = MAX(count.low, 0), high = MIN(count.high, LONGEST_SHIFT);
    if (low > high)
        return (Interval){1, 0};
    return (Interval){(int64_t)1 << low, (int64_t)1 << high};
}

static Range remainder_of(const Range *a, const Range *b) {
    Interval x = a->values, y = b->values;
    if (range_is_single(b) && !y.low)
        return range_none();
    if (range_is_single(b) && y.low != -1 &&
        floor_divide(x.low, y.low) == floor_divide(x.high, y.low))
        return range_between(floor_modulo(x.low, y.low), floor_modulo(x.high, y.low));
    int64_t low = y.low < 0 ? y.low + 1 : 0, high = y.high > 0 ? y.high - 1 : 0;
    if (x.low >= 0)
        return range_between(y.low > x.high ? x.low : low, MIN(high, x.high));
    return range_between(x.high <= 0 ? MAX(low, x.low) : low, high);
}

/* The least 2^n - 1 for which -2^n..2^n - 1 holds the interval. */
static int64_t mask_over(Interval interval) {
    int64_t mask = 0;
    while (mask < interval.high || ~mask > interval.low)
        mask = mask * 2 + 1;
    return mask;
}

static Range bitwise(Op op, const Range *a, const Range *b) {
    Interval x = a->values, y = b->values;
    if (range_is_single(a) && range_is_single(b)) {
        int64_t bits = op == OP_BIT_AND  ? x.low & y.low
                       : op == OP_BIT_OR ? x.low | y.low
                                         : x.low ^ y.low;
        return range_between(bits, bits);
    }
    int64_t mask = mask_over(x) | mask_over(y);
    bool natural = x.low >= 0 && y.low >= 0;
    if (op == OP_BIT_XOR)
        return range_between(natural ? 0 : ~mask, mask);
    if (op == OP_BIT_OR) {
        Range range = range_between(natural ? MAX(x.low, y.low) : MIN(x.low, y.low),
                                    x.high < 0 || y.high < 0 ? -1 : mask);
        range.nonzero = !range_has(a, 0) || !range_has(b, 0);
        return range;
    }
    if (x.low < 0 && y.low < 0)
        return range_between(~mask, MAX(x.high, y.high));
    return range_between(0, natural ? MIN(x.high, y.high) : x.low >= 0 ? x.high : y.high);
}

/* It has the sign of the dividend, and is nearer to zero than either operand. */
static Range truncated_remainder(const Range *a, const Range *b) {
    Interval x = a->values, y = b->values;
    int64_t most = MAX(y.high > 0 ? y.high - 1 : -1, y.low < 0 ? -1 - y.low : -1);
    if (most < 0)
        return range_none();
    return range_between(MAX(MIN(x.low, 0), -most), MIN(MAX(x.high, 0), most));
}

static int64_t root_of(int64_t number) {
    int64_t root = 0;
    for (int64_t bit = (int64_t)1 << 31; bit; bit /= 2)
        if (root + bit <= number / (root + bit))
            root += bit;
    return root;
}

static Range magnitude(const Range *a, bool *overflows) {
    Interval x = a->values;
    int64_t least = x.low > 0 ? x.low : x.high < 0 ? saturating_subtract(0, x.high) : a->nonzero;
    int64_t opposite = saturating(OP_SUBTRACT, 0, x.low, overflows);
    return range_between(least, MAX(x.high, opposite));
}

static Range wrapped(const Range *a, int64_t size) {
    Range modulus = range_between(size, size);
    return remainder_of(a, &modulus);
}

Range range_arithmetic(Op op, const Range *a, const Range *b, bool *overflows) {
    Interval x = a->values, y = b->values;
    Range range = range_none();
    bool neither_zero = !range_has(a, 0) && !range_has(b, 0);
    switch (op) {
    case OP_NEGATE:
        add_corners(&range, OP_SUBTRACT, (Interval){0, 0}, x, overflows);
        range.nonzero = a->nonzero;
        break;
    case OP_ADD:
    case OP_SUBTRACT: add_corners(&range, op, x, y, overflows); break;
    case OP_MULTIPLY:
    case OP_SCALE:
        add_corners(&range, OP_MULTIPLY, x, y, overflows);
        range.nonzero = neither_zero;
        break;
    case OP_DIVIDE:
    case OP_QUOT:
    case OP_FLOOR:
        add_corners(&range, op, x, (Interval){y.low, MIN(y.high, -1)}, overflows);
        add_corners(&range, op, x, (Interval){MAX(y.low, 1), y.high}, overflows);
        break;
    case OP_MODULO: return remainder_of(a, b);
    case OP_REM: return truncated_remainder(a, b);
    case OP_SQRT: return x.high < 0 ? range : range_between(root_of(x.low), root_of(x.high));
    case OP_SHIFT_LEFT:
        add_corners(&range, OP_MULTIPLY, x, powers_of_two(y), overflows);
        range.nonzero = !range_has(a, 0);
        break;
    case OP_SHIFT_RIGHT: add_corners(&range, OP_DIVIDE, x, powers_of_two(y), overflows); break;
    case OP_BIT_AND:
    case OP_BIT_XOR:
    case OP_BIT_OR: return bitwise(op, a, b);
    case OP_MIN:
        range.values = (Interval){MIN(x.low, y.low), MIN(x.high, y.high)};
        range.nonzero = neither_zero;
        break;
    case OP_MAX:
    case OP_CLAMP:
        range.values = (Interval){MAX(x.low, y.low), MAX(x.high, y.high)};
        range.nonzero = neither_zero;
        break;
    case OP_ABS: return magnitude(a, overflows);
    case OP_U8: return wrapped(a, UINT8_MAX + 1);
    case OP_U16: return wrapped(a, UINT16_MAX + 1);
    case OPS_BESIDES_ARITHMETIC: break;
    }
    return range;
}
