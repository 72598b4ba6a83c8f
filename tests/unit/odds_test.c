/* The odds of dice that no text spells, but that a C caller may pass. */
#include "compiler/odds/rolls.h"
#include "tests/unit/unit.h"

TEST(odds, no_dice_of_any_kind_leave_the_modifier) {
    static const int16_t kinds[] = {RULEC_DICE_PLAIN, RULEC_DICE_EXPLODING, RULEC_DICE_FUDGE};
    Run run;
    Eval eval = eval_begin(run_begin(&run, 1), NULL);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        Distribution *odds = roll_dice((Budget){.eval = &eval}, (rulec_dice){0, 800, kinds[i], 4});
        CU_ASSERT(odds && odds->count == 1 && odds->outcomes->value.as.integer == 4 &&
                  mpz_cmp(odds->outcomes->weight, odds->total) == 0);
        distribution_release(odds);
    }
    run_end(&run);
}
