/* Scripted rolls for tests, which must use every one and no more. */
#ifndef TESTS_UNIT_ROLLS_H
#define TESTS_UNIT_ROLLS_H

#include "runtime/rulec_rng.h"
#include "tests/unit/unit.h"
#include "validators/base/vec.h"

typedef struct Rolls {
    rulec_rng rng;
    rulec_script script;
    int32_t values[32];
} Rolls;

static inline rulec_rng *script_rolls(Rolls *rolls, const int32_t *values, size_t count) {
    CU_ASSERT_FATAL(count <= COUNT_OF(rolls->values));
    for (size_t i = 0; i < count; i++)
        rolls->values[i] = values[i];
    rulec_rng_script(&rolls->rng, &rolls->script, rolls->values, count);
    return &rolls->rng;
}

/* Each gives the generator. */
#define SCRIPT(rolls, ...)                                                                         \
    script_rolls(rolls, (const int32_t[]){__VA_ARGS__}, COUNT_OF(((const int32_t[]){__VA_ARGS__})))
#define NO_ROLLS(rolls) script_rolls(rolls, NULL, 0)

#define ASSERT_ALL_USED(rolls) CU_ASSERT_EQUAL((rolls)->script.status, RULEC_SCRIPT_DONE)

/* Asserts that `call`, which is given a script of `rolls`, gives `expected` and uses it up. */
#define ASSERT_ROLLED(rolls, call, expected)                                                       \
    do {                                                                                           \
        CU_ASSERT_EQUAL(call, expected);                                                           \
        ASSERT_ALL_USED(rolls);                                                                    \
    } while (0)

#endif
