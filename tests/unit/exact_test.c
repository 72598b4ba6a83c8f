#include "tests/unit/unit.h"
#include "validators/rules/exact.h"

static Value apply(Eval *eval, Op op, Value a, Value b) {
    return exact_apply(eval, &(Expr){.op = op}, (Value[]){a, b});
}

static Value fraction(Eval *eval, int64_t scaled, int scale, int64_t denominator) {
    Value above = value_number(scaled, scale, (Span){0}),
          below = value_number(denominator, 0, (Span){0});
    return apply(eval, OP_DIVIDE, apply(eval, OP_EXACT, above, above),
                 apply(eval, OP_EXACT, below, below));
}

static bool shows(Eval *eval, Value value, const char *text) {
    return strcmp(exact_text(eval->arena, &value), text) == 0;
}

TEST(exact, arithmetic_loses_nothing) {
    Arena arena = {0};
    Eval eval = {.arena = &arena};
    Value third = fraction(&eval, 1, 0, 3), mean = fraction(&eval, 44, 1, 1);
    CU_ASSERT(shows(&eval, mean, "22/5 (4.4)") && shows(&eval, fraction(&eval, 0, 0, 7), "0"));
    CU_ASSERT(shows(&eval, apply(&eval, OP_SUBTRACT, third, mean), "-61/15 (-4.0667)"));
    CU_ASSERT(shows(&eval, fraction(&eval, 1, 0, 300000), "1/300000 (0.00000333)"));
    CU_ASSERT(exact_compare(&third, &mean) < 0 && exact_compare(&mean, &mean) == 0);
    CU_ASSERT_EQUAL(apply(&eval, OP_FLOOR, fraction(&eval, -7, 0, 2), third).as.integer, -4);
    Value tiny = fraction(&eval, 1, 0, INT64_MAX);
    CU_ASSERT(shows(&eval, apply(&eval, OP_ADD, mean, tiny), "about 4.4"));
    arena_free(&arena);
}
