#include "tests/unit/unit.h"
#include "validators/notation/dice.h"

static bool reads_as(const char *text, const char *expected) {
    Arena arena = {0};
    rulec_dice dice;
    bool same = !dice_read(str_of(text), &dice) && !strcmp(dice_text(&arena, dice), expected);
    arena_free(&arena);
    return same;
}

static bool refused(const char *text, const char *because) {
    rulec_dice dice;
    const Message *reason = dice_read(str_of(text), &dice);
    return reason && strstr(reason->phrase->text, because);
}

TEST(dice_notation, accepts_the_usual_spellings) {
    CU_ASSERT(reads_as("2d4 - 3", "2d4-3") && reads_as("2d4 − 3", "2d4-3"));
    CU_ASSERT(reads_as("d20", "1d20") && reads_as("2D6", "2d6") && reads_as(" 2d6+0 ", "2d6"));
    CU_ASSERT(reads_as("3", "3") && reads_as("-3", "-3") && reads_as("0", "0"));
    CU_ASSERT(reads_as("4d6kh3", "4d6kh3") && reads_as("2d20KL1+1", "2d20kl1+1"));
    CU_ASSERT(reads_as("4d6kh4", "4d6") && reads_as("1000d1000-10000", "1000d1000-10000"));
    rulec_dice dice;
    CU_ASSERT_PTR_NULL(dice_read((Str){"2d4 - 399", 7}, &dice));
    CU_ASSERT(rulec_dice_min(&dice) == -1 && rulec_dice_max(&dice) == 5);
}

TEST(dice_notation, says_why_it_refuses) {
    CU_ASSERT(refused("1d0", "at least 1 face") && refused("0d6", "at least 1 die"));
    CU_ASSERT(refused("2d6x", "may follow") && refused("2d6+1+1", "may follow"));
    CU_ASSERT(refused("4 d10", "a space") && refused("4d 10", "a space"));
    CU_ASSERT(refused("l6d8", "a letter") && refused("ld8", "a letter"));
    CU_ASSERT(refused("1Od6", "a letter") && refused("2d6 damage", "may follow"));
    CU_ASSERT(refused("", "written like") && refused("fire", "written like"));
    CU_ASSERT(refused("2d", "faces") && refused("2d6+", "follow the sign"));
    CU_ASSERT(refused("1d6+1d4", "not more dice") && refused("-1d6", "no sign"));
    CU_ASSERT(refused("1001d6", "1000 dice") && refused("1d99999999999999999999", "1000 faces"));
    CU_ASSERT(refused("101d6kh1", "100 dice") && refused("2d6kh3", "more dice are kept"));
    CU_ASSERT(refused("2d6kh0", "must be kept") && refused("2d6kh", "number of dice to keep"));
    CU_ASSERT(refused("1d6+10001", "modifier") && refused("10001", "modifier"));
}

TEST(dice_notation, exploding_fudge_percentile_and_dropped) {
    CU_ASSERT(reads_as("d6!", "1d6!") && reads_as("10d10!kh5+2", "10d10!kh5+2"));
    CU_ASSERT(reads_as("4dF", "4dF") && reads_as("4df - 1", "4dF-1") && reads_as("dF", "1dF"));
    CU_ASSERT(reads_as("d%", "1d100") && reads_as("2d%kl1", "2d100kl1"));
    CU_ASSERT(reads_as("4d6dl1", "4d6kh3") && reads_as("4d6dh1", "4d6kl3"));
    CU_ASSERT(reads_as("4d6dl0", "4d6") && reads_as("5dFdh2", "5dFkl3"));
    CU_ASSERT(reads_as("100d6!dh1", "100d6!kl99") && refused("101d6!", "100 dice"));
    CU_ASSERT(refused("4d6dl4", "must be kept") && refused("4d6dl", "to drop"));
    CU_ASSERT(refused("101d6dl1", "100 dice") && refused("4dF!", "cannot explode"));
    CU_ASSERT(refused("4d6kh3!", "right after") && refused("1d6!!", "right after"));
    CU_ASSERT(refused("2dl0", "a letter") && refused("4d6 dl1", "a space"));
}
