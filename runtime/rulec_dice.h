/* Dice such as 2d6+3, 4d6kh3, 1d6! and 4dF: their bounds and their rolls. */
#ifndef RULEC_DICE_H
#define RULEC_DICE_H

#include "rulec_rng.h"

#ifdef __cplusplus
extern "C" {
#endif

#define RULEC_DICE_MAX_COUNT 1000
#define RULEC_DICE_MAX_KEEP_COUNT                                                                  \
    100 /* the most dice that explode, or of which only some are kept */
#define RULEC_DICE_MAX_FACES 1000
#define RULEC_DICE_MAX_MODIFIER 10000
#define RULEC_DICE_MAX_EXPLOSIONS 9

/* Kinds of dice. Adding one to `keep` chooses it: 10d10!kh5 is {10, 10, RULEC_DICE_EXPLODING + 5}.
 */
#define RULEC_DICE_PLAIN 0
#define RULEC_DICE_EXPLODING                                                                       \
    0x5A80                      /* a die that shows its top face is rolled again, and added to */
#define RULEC_DICE_FUDGE 0x5B80 /* a die shows -1, 0 or 1; it has three faces */

/* A constant has no dice and one face. */
typedef struct rulec_dice {
    uint16_t count, faces;
    int16_t keep; /* n keeps the n highest, -n the n lowest, 0 all */
    int16_t modifier;
} rulec_dice;

/* Copies `in` with each field brought within its bounds; NULL gives the constant 0. The functions
   below read their dice this way too. `out` may be `in`. */
void rulec_dice_clamp(rulec_dice *out, const rulec_dice *in);

/* The two parts of `keep`: one of the kinds above, and how many dice are kept. */
int rulec_dice_kind(const rulec_dice *dice);
int rulec_dice_keep(const rulec_dice *dice);

/* Makes one roll of 1..faces for each die and for each explosion, or of -1..1 for a Fudge die. */
int32_t rulec_dice_roll(rulec_rng *rng, const rulec_dice *dice);

/* Rolls the dice twice over, and adds the modifier once. */
int32_t rulec_dice_roll_crit(rulec_rng *rng, const rulec_dice *dice);

int32_t rulec_dice_min(const rulec_dice *dice);
int32_t rulec_dice_max(const rulec_dice *dice);

#ifdef __cplusplus
}
#endif

#endif
