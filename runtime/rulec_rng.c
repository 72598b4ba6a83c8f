#include "rulec_rng.h"

#include "rulec_compiler.h"

/* Chris Doty-Humphrey's SFC32. It only adds and shifts, which suits processors that cannot
   multiply, and its counter leaves no state in which it sticks. */
RULEC_HELPER uint32_t next_bits(uint32_t *state) {
    uint32_t bits = state[0] + state[1] + state[3]++;
    state[0] = state[1] ^ (state[1] >> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >> 11)) + bits;
    return bits;
}

/* A number in 0..last. */
static uint32_t draw(uint32_t *state, uint32_t last) {
    uint32_t bits;
    if (last > 0xFFFFU) {
        uint32_t mask = 0xFFFFFFFFUL;
        while (mask >> 1 >= last)
            mask >>= 1;
        do
            bits = next_bits(state) & mask;
        while (bits > last);
        return bits;
    }
    /* Lemire's method on 16 bits: the product fits in 32, and the division is seldom reached. */
    do
        bits = (next_bits(state) >> 16) * (last + 1);
    while ((bits & 0xFFFFU) <= last && (bits & 0xFFFFU) < (uint32_t)0x10000 % (last + 1));
    return bits >> 16;
}

void rulec_rng_seed(rulec_rng *rng, uint32_t seed) {
    if (!rng)
        return;
    rng->state[0] = 0;
    rng->state[1] = seed;
    rng->state[2] = 0;
    rng->state[3] = 1;
    rng->roll = NULL;
    rng->context = NULL;
    /* Neighbouring seeds would otherwise begin with like rolls. */
    for (unsigned i = 0; i < 12; i++)
        next_bits(rng->state);
}

int32_t rulec_rng_range(rulec_rng *rng, int32_t low, int32_t high) {
    if (!rng || high < low)
        return low;
    if (rng->roll) {
        int32_t value = rng->roll(rng->context, low, high);
        return value < low ? low : value > high ? high : value;
    }
    uint32_t sum = (uint32_t)low + draw(rng->state, (uint32_t)high - (uint32_t)low);
    /* A plain cast of a sum above INT32_MAX would be the compiler's to define. */
    return sum <= INT32_MAX ? (int32_t)sum : -(int32_t)~sum - 1;
}

static int32_t scripted_roll(void *context, int32_t low, int32_t high) {
    rulec_script *script = (rulec_script *)context;
    if (script->status == RULEC_SCRIPT_DONE)
        script->status = RULEC_SCRIPT_RAN_OUT;
    if (script->status != RULEC_SCRIPT_UNUSED)
        return low;
    int32_t value = *script->next++;
    if (--script->left == 0)
        script->status = RULEC_SCRIPT_DONE;
    if (value < low || value > high)
        script->status = RULEC_SCRIPT_MISFIT;
    return value;
}

void rulec_rng_script(rulec_rng *rng, rulec_script *script, const int32_t *rolls, size_t count) {
    rulec_rng_seed(rng, 0);
    if (!rng || !script)
        return;
    script->next = rolls;
    script->left = rolls ? count : 0;
    script->status = script->left ? RULEC_SCRIPT_UNUSED : RULEC_SCRIPT_DONE;
    rng->roll = scripted_roll;
    rng->context = script;
}
