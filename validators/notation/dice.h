/* Dice notation: 2d6+3, d20, 4d6kh3, 2d20kl1, 3. */
#ifndef NOTATION_DICE_H
#define NOTATION_DICE_H

#include "runtime/rulec_dice.h"
#include "validators/base/str.h"

/* Returns NULL, or why the text is not dice, as a clause such as "a die needs at least 1 face".
   Equal dice give equal fields: keeping every die is keep 0, and a constant is 0d1. */
const char *dice_parse(Str text, rulec_dice *dice);
const char *dice_text(Arena *arena, rulec_dice dice);

#endif
