/* A seeded duel of two decks: states tick at the start and the end of their holder's turn. */
#include <stdio.h>

#include "deck.h"

typedef struct Player {
    const char *name;
    rulec_holder holder;
    deck_powers_held powers;
} Player;

typedef struct Card {
    const char *name;
    int32_t damage, stacks, turns;
    deck_powers_id power;
    bool on_self;
} Card;

static const Card cards[] = {
    {"Strike", 6, 0, 0, 0, false},
    {"Venom", 0, 3, 0, DECK_POWERS_POISON, false},
    {"Salve", 0, 4, 0, DECK_POWERS_MENDING, true},
    {"Bash", 8, 1, 2, DECK_POWERS_EXPOSED, false},
    {"Hex", 3, 1, 2, DECK_POWERS_FEEBLE, false},
    {"Flex", 0, 2, 0, DECK_POWERS_MIGHT, true},
    {"Sap", 0, -3, 0, DECK_POWERS_MIGHT, false},
    {"Charm", 0, 1, 0, DECK_POWERS_WARD, true},
};

static rulec_rng rng;
static rulec_state_event events[8];
static rulec_state_log journal = {events, 8, 0, false};

static void print_journal(const Player *player) {
    static const char *const verbs[] = {
        "gains", "loses", "", "", "deals", "", "", "heals", "lasts", "stops", "finds no room for"};
    for (size_t i = 0; i < journal.count; i++)
        printf("    %s: %s %s %d\n", player->name,
               deck_powers_get_name((deck_powers_id)events[i].state), verbs[events[i].kind],
               (int)events[i].amount);
    journal.count = 0;
}

static void play(Player *player, Player *rival) {
    const Card *card =
        &cards[rulec_rng_range(&rng, 0, (int32_t)(sizeof cards / sizeof *cards) - 1)];
    Player *target = card->on_self ? player : rival;
    printf("  %s plays %s", player->name, card->name);
    if (card->damage) {
        int32_t hit =
            deck_powers_modify(&player->powers, DECK_QUANTITY_DAMAGE_DEALT, card->damage, 0);
        hit = deck_powers_modify(&rival->powers, DECK_QUANTITY_DAMAGE_TAKEN, hit < 0 ? 0 : hit, 0);
        rival->holder.health -= hit < rival->holder.health ? hit : rival->holder.health;
        printf(" for %d", (int)hit);
    }
    printf("\n");
    deck_powers_apply(&target->powers, &target->holder, card->power, card->stacks, card->turns, 0);
    print_journal(target);
}

/* Between turns, the powers go through a save. */
static void take_turn(Player *player, Player *rival) {
    static uint8_t save[DECK_POWERS_SAVE_SIZE];
    deck_powers_tick(&player->powers, &player->holder, DECK_PHASE_TURN_START);
    print_journal(player);
    for (int card = 0; card < 2 && player->holder.health && rival->holder.health; card++)
        play(player, rival);
    if (player->holder.health)
        deck_powers_tick(&player->powers, &player->holder, DECK_PHASE_TURN_END);
    print_journal(player);
    size_t size = deck_powers_save(&rng, &player->powers, save, sizeof save);
    player->powers.count = 0;
    if (deck_powers_load(&rng, &player->powers, save, size) != RULEC_LOAD_OK)
        printf("the save is refused\n");
}

int main(void) {
    static Player players[2];
    for (int i = 0; i < 2; i++) {
        players[i].name = i ? "Witch" : "Knight";
        players[i].holder.health = players[i].holder.max_health = 30;
        players[i].holder.log = &journal;
    }
    rulec_rng_seed(&rng, 5);
    for (int turn = 0; players[0].holder.health && players[1].holder.health; turn++) {
        printf("Turn %d: %d against %d\n", turn + 1, (int)players[0].holder.health,
               (int)players[1].holder.health);
        take_turn(&players[turn % 2], &players[1 - turn % 2]);
    }
    printf("%s falls.\n", players[players[0].holder.health != 0].name);
    return 0;
}
