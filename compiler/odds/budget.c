#include "compiler/odds/budget.h"

#include "validators/base/limits.h"
#include "validators/base/messages/odds.h"

bool budget_refuse(Budget budget, Message reason) {
    const Message *why = &reason;
    eval_exceed(budget.eval, budget.span, SAY(odds_too_large, why));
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
    if (steps < 1.1 * LIMIT_EVAL_STEPS)
        return budget_refuse(budget, SAY(odds_too_many_steps, LIMIT_EVAL_STEPS));
    return budget_refuse(budget, SAY(odds_steps, amount(budget, steps), LIMIT_EVAL_STEPS));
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
        return budget_refuse(budget, SAY(odds_outcomes, amount(budget, outcomes), LIMIT_OUTCOMES));
    if (bits > LIMIT_FRACTION_BITS)
        return budget_refuse(budget, SAY(odds_bits, amount(budget, bits), LIMIT_FRACTION_BITS));
    return mebibytes <= LIMIT_WEIGHT_MIB ||
           budget_refuse(budget, SAY(odds_memory, amount(budget, outcomes),
                                     amount(budget, mebibytes + 0.5), LIMIT_WEIGHT_MIB));
}
