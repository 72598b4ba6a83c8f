/* Dice notation: 2d6+3, d20, 4d6kh3, 2d20kl1, 4d6dl1, 1d6!, 4dF, d%, 3. */
#ifndef NOTATION_DICE_H
#define NOTATION_DICE_H

#include "runtime/rulec_dice.h"
#include "validators/base/message.h"

/* Returns NULL, or why the text is not dice, as a clause such as "a die needs at least 1 face".
   Equal dice give equal fields: keeping every die is keep 0, dropping is keeping the others, and a
   constant is 0d1. */
const Message *dice_read(Str text, rulec_dice *dice);
/* Whether a text has the mark of exploding, Fudge, percentile or dropped dice. */
bool dice_are_special(Str text);
const char *dice_text(Arena *arena, rulec_dice dice);

#endif
