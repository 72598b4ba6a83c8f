/* What is said of expressions and dice. */
#ifndef MESSAGES_EXPRESSIONS_H
#define MESSAGES_EXPRESSIONS_H

#include "validators/base/message.h"

/* Why a text is not dice. */
MESSAGE(dice_lookalike, 0, "a letter stands where the digit 1 or 0 belongs");
MESSAGE(dice_space, 0, "a space may stand only around + or -");
MESSAGE(dice_drop_count, 0, "dl and dh need the number of dice to drop, as in 4d6dl1");
MESSAGE(dice_keep_none, 0, "at least 1 die must be kept");
MESSAGE(dice_drop_too_many, 0, "at most 100 dice can be rolled with dl or dh");
MESSAGE(dice_keep_count, 0, "kh and kl need the number of dice to keep, as in 4d6kh3");
MESSAGE(dice_keep_more, 0, "more dice are kept than rolled");
MESSAGE(dice_keep_too_many, 0, "at most 100 dice can be rolled with kh or kl");
MESSAGE(dice_faces_missing, 0, "the number of faces must follow the d, as in 2d6");
MESSAGE(dice_none, 0, "at least 1 die must be rolled");
MESSAGE(dice_too_many, 0, "at most 1000 dice can be rolled");
MESSAGE(dice_no_face, 0, "a die needs at least 1 face");
MESSAGE(dice_too_many_faces, 0, "a die has at most 1000 faces");
MESSAGE(dice_fudge_explodes, 0, "a Fudge die cannot explode");
MESSAGE(dice_mark_misplaced, 0, "one ! goes right after the faces, as in 10d10!kh5");
MESSAGE(dice_added_dice, 0, "only a number can be added to dice, not more dice");
MESSAGE(dice_signed_count, 0, "the number of dice takes no sign");
MESSAGE(dice_lone_sign, 0, "a number must follow the sign");
MESSAGE(dice_modifier_range, 0, "the modifier must be within -10000..10000");
MESSAGE(dice_trailing, 0, "nothing but one modifier, such as +3, may follow the dice");
MESSAGE(dice_form, 0, "dice are written like 2d6+3, d20, 4d6kh3 or 3");

#endif
