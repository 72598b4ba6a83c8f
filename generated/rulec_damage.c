#include "rulec_damage.h"

/* Exact in 32 bits, since small processors have no wider arithmetic to spare. */
static uint32_t scale(uint32_t amount, uint32_t numerator, uint32_t denominator) {
    uint32_t whole = amount / denominator;
    uint32_t rest = amount % denominator * numerator / denominator;
    if (numerator && whole > ((uint32_t)INT32_MAX - rest) / numerator)
        return INT32_MAX;
    return whole * numerator + rest;
}

int32_t rulec_damage_scale(int32_t amount, const rulec_ratio *factors, size_t count) {
    uint32_t scaled = amount < 0 ? 0 : (uint32_t)amount;
    for (size_t i = 0; factors && i < count; i++)
        if (factors[i].denominator)
            scaled = scale(scaled, factors[i].numerator, factors[i].denominator);
    return (int32_t)scaled;
}

int32_t rulec_damage_reduce(int32_t amount, int32_t reduction, int32_t minimum) {
    if (reduction < 0 && amount > INT32_MAX + reduction)
        return INT32_MAX;
    if (reduction > 0 && amount < INT32_MIN + reduction)
        return minimum;
    amount -= reduction;
    return amount < minimum ? minimum : amount;
}
