/* Prints a save and how the game goes on from it. Given another platform's save as the macro
   SAVED, it goes on from that one instead. */
#include <stdio.h>

#include "rulec_damage.h"
#include "wfrp.h"

static rulec_rng rng;
static wfrp_mecaniques_held states;

static void print_game(void) {
    static const rulec_ratio factors[] = {{65535U, 65534U}, {2, 3}};
    static const rulec_dice best_three = {4, 6, 3, -2};
    rulec_round round = {0};
    round.health = 100000L;
    wfrp_mecaniques_end_round(&rng, &states, &round, NULL, 3, 1);
    for (wfrp_mecaniques_id id = 0; id < wfrp_mecaniques_count; id++)
        printf("%d ", wfrp_mecaniques_stacks(&states, id));
    /* Numbers that need more than 16 bits, and ranges that take each path of the generator. */
    printf("%ld %ld", (long)round.health, (long)wfrp_mecaniques_penalty(&states, 0));
    printf(" %ld", (long)rulec_rng_range(&rng, INT32_MIN, INT32_MAX));
    printf(" %ld", (long)rulec_rng_range(&rng, -20000, 20000));
    printf(" %ld", (long)rulec_damage_scale(rulec_rng_range(&rng, 0, 1500000000L), factors, 2));
    printf(" %ld\n", (long)rulec_dice_roll_crit(&rng, &best_three));
}

int main(void) {
#ifdef SAVED
    static const uint8_t save[] = {SAVED};
    if (wfrp_mecaniques_load(&rng, &states, save, sizeof save) != RULEC_LOAD_OK)
        printf("refused\n");
#else
    static uint8_t save[WFRP_MECANIQUES_SAVE_SIZE];
    rulec_rng_seed(&rng, 0xDEADBEEFUL);
    for (wfrp_mecaniques_id id = 0; id < wfrp_mecaniques_count; id++)
        wfrp_mecaniques_add(&states, id, rulec_rng_range(&rng, 0, 300), NULL);
    print_game();
    size_t size = wfrp_mecaniques_save(&rng, &states, save, sizeof save);
    for (size_t i = 0; i < size; i++)
        printf("%d,", save[i]);
    printf("\n");
#endif
    for (int round = 0; round < 8; round++)
        print_game();
    return 0;
}
