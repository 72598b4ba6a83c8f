#include "compiler/odds/budget.h"

#include "validators/base/limits.h"

bool budget_refuse(Budget budget, const char *message, ...) {
    if (budget.eval->fault.message)
        return false;
    va_list args;
    va_start(args, message);
    const char *text = format_list(budget.eval->arena, message, args);
    va_end(args);
    eval_fail(budget.eval, budget.span, "too large for exact odds: %s", text);
    budget.eval->fault.rule = RULE_LIMIT_EXCEEDED;
    return false;
}

static const char *amount(Budget budget, double number) {
    return format(budget.eval->arena, number < 1e15 ? "%.0f" : "%.1e", MIN(number, 1e300));
}

bool budget_allows(Budget budget, double steps) {
    steps += (double)budget.eval->steps;
    if (steps <= LIMIT_EVAL_STEPS)
        return true;
    /* A figure just over the limit would only say where the counting stopped. */
    const char *many = steps < 1.1 * LIMIT_EVAL_STEPS
                           ? "too many"
                           : format(budget.eval->arena, "at least %s", amount(budget, steps));
    return budget_refuse(budget, "this takes %s steps, and the limit is %d", many,
                         LIMIT_EVAL_STEPS);
}

bool budget_spend(Budget budget, double steps) {
    if (!budget_allows(budget, steps))
        return false;
    budget.eval->steps += (uint64_t)steps;
    return true;
}

bool budget_holds(Budget budget, double outcomes, double bits) {
    double mebibytes = outcomes * bits / 8 / (1 << 20);
    if (outcomes > LIMIT_OUTCOMES)
        return budget_refuse(budget, "at least %s outcomes matter here, and the limit is %d",
                             amount(budget, outcomes), LIMIT_OUTCOMES);
    if (bits > LIMIT_FRACTION_BITS)
        return budget_refuse(budget, "a probability here takes %s bits, and the limit is %d",
                             amount(budget, bits), LIMIT_FRACTION_BITS);
    return mebibytes <= LIMIT_WEIGHT_MIB ||
           budget_refuse(
               budget, "the probabilities of %s outcomes take %s MiB, and the limit is %d",
               amount(budget, outcomes), amount(budget, mebibytes + 0.5), LIMIT_WEIGHT_MIB);
}
