#include "validators/base/number.h"

#include <inttypes.h>

typedef struct Numeral {
    bool negative;
    Str whole, fraction;
    int64_t exponent;
} Numeral;

static bool take(Str *text, char c) {
    if (!text->len || *text->ptr != c)
        return false;
    *text = str_slice(*text, 1, text->len);
    return true;
}

static bool take_minus(Str *text) {
    return !take(text, '+') && take(text, '-');
}

static Str take_digits(Str *text) {
    size_t count = 0;
    while (count < text->len && text->ptr[count] >= '0' && text->ptr[count] <= '9')
        count++;
    Str digits = {text->ptr, count};
    if (count)
        *text = str_slice(*text, count, text->len);
    return digits;
}

static bool split_numeral(Str text, Numeral *numeral) {
    numeral->negative = take_minus(&text);
    numeral->whole = take_digits(&text);
    if (take(&text, '.') && !(numeral->fraction = take_digits(&text)).len)
        return false;
    if (take(&text, 'e') || take(&text, 'E')) {
        bool negative = take_minus(&text);
        Str digits = take_digits(&text);
        if (!digits.len)
            return false;
        for (size_t i = 0; i < digits.len && numeral->exponent < INT32_MAX; i++)
            numeral->exponent = numeral->exponent * 10 + (digits.ptr[i] - '0');
        if (negative)
            numeral->exponent = -numeral->exponent;
    }
    return numeral->whole.len && !text.len;
}

NumberStatus number_parse(Str text, int scale, int64_t *scaled) {
    Numeral n = {0};
    if (!split_numeral(text, &n))
        return NUMBER_MALFORMED;
    /* Counting down from zero reaches INT64_MIN, which has no opposite. */
    int64_t total = 0, count = (int64_t)(n.whole.len + n.fraction.len);
    int64_t kept = (int64_t)n.whole.len + n.exponent + scale;
    for (int64_t i = 0; i < count || (i < kept && total); i++) {
        size_t at = (size_t)i;
        int digit = i >= count         ? 0
                    : at < n.whole.len ? n.whole.ptr[at] - '0'
                                       : n.fraction.ptr[at - n.whole.len] - '0';
        if (i >= kept && digit)
            return NUMBER_TOO_PRECISE;
        if (i < kept && (__builtin_mul_overflow(total, 10, &total) ||
                         __builtin_sub_overflow(total, digit, &total)))
            return NUMBER_TOO_LARGE;
    }
    if (!n.negative && total == INT64_MIN)
        return NUMBER_TOO_LARGE;
    *scaled = n.negative ? total : -total;
    return NUMBER_OK;
}

const char *number_text(Arena *arena, int64_t scaled, int scale) {
    if (!scale)
        return format(arena, "%" PRId64, scaled);
    uint64_t size = scaled < 0 ? 0 - (uint64_t)scaled : (uint64_t)scaled;
    uint64_t unit = (uint64_t)power_of_ten(scale);
    return format(arena, "%s%" PRIu64 ".%0*" PRIu64, scaled < 0 ? "-" : "", size / unit, scale,
                  size % unit);
}

int64_t power_of_ten(int exponent) {
    int64_t power = 1;
    while (exponent-- > 0)
        power *= 10;
    return power;
}

int64_t floor_divide(int64_t a, int64_t b) {
    return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

int64_t floor_modulo(int64_t a, int64_t b) {
    int64_t rest = b == -1 ? 0 : a % b;
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

long small_number(Str digits) {
    long number = 0;
    if (!digits.len || digits.len > 9)
        return -1;
    for (size_t i = 0; i < digits.len; i++) {
        if (digits.ptr[i] < '0' || digits.ptr[i] > '9')
            return -1;
        number = number * 10 + (digits.ptr[i] - '0');
    }
    return number;
}
