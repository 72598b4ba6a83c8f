/* A seeded Warhammer duel: states change the rolls, and tick at the end of each round. */
#include <stdio.h>

#include "rulec_damage.h"
#include "wfrp.h"

typedef struct Fighter {
    const char *name;
    int32_t melee, willpower, endurance, strength_bonus, armour;
    wfrp_trappings_id weapon;
    wfrp_mecaniques_id inflicts; /* on a hit by 2 degrees or more */
    int32_t wounds;
    wfrp_mecaniques_held states;
} Fighter;

static rulec_rng rng;
static rulec_event events[32];
static rulec_log journal = {events, 32, 0, false};

static void print_journal(const Fighter *fighter) {
    static const char *const verbs[] = {
        "gagne", "perd", "test réussi, DR", "test raté, DR", "inflige", "jet de mort", "meurt"};
    for (size_t i = 0; i < journal.count; i++) {
        const char *state = wfrp_etats_get_label(wfrp_mecaniques_get_label(events[i].state));
        printf("    %s, %s : %s", fighter->name, state, verbs[events[i].kind]);
        if (events[i].kind != RULEC_EVENT_DIED)
            printf(" %d", (int)events[i].amount);
        printf("\n");
    }
    journal.count = 0;
}

static bool take_test(void *context, rulec_test *test) {
    const Fighter *fighter = context;
    int32_t skill = test->skill == WFRP_EPREUVE_CALME ? fighter->willpower : fighter->endurance;
    return rulec_d100_test(&rng, skill + test->modifier, &test->degrees);
}

static void attack(const Fighter *attacker, Fighter *target) {
    uint32_t limits = wfrp_mecaniques_limits(&attacker->states, attacker->wounds);
    if (attacker->wounds == 0 || (limits & RULEC_FLAG(WFRP_LIMITE_SANS_ACTION))) {
        printf("  %s ne peut pas agir\n", attacker->name);
        return;
    }
    int32_t degrees;
    int32_t skill = attacker->melee +
                    wfrp_mecaniques_penalty(&attacker->states, RULEC_FLAG(WFRP_GENRE_DE_TEST_VUE)) +
                    wfrp_mecaniques_bonus(&target->states, RULEC_FLAG(WFRP_GENRE_D_ATTAQUE_MELEE));
    if (rulec_d100_test(&rng, skill, &degrees)) {
        int32_t damage = wfrp_trappings_eval_damage(attacker->weapon, attacker->strength_bonus);
        int32_t lost = wfrp_blessures(damage, degrees, target->endurance / 10, target->armour);
        const char *where = wfrp_localisations_get_label(wfrp_localisations_roll(&rng, 0));
        target->wounds = rulec_damage_reduce(target->wounds, lost, 0);
        printf("  %s touche sous %d (%s, %s) : %s encaisse %d, reste à %d Blessure(s)\n",
               attacker->name, (int)skill, wfrp_trappings_get_label(attacker->weapon), where,
               target->name, (int)lost, (int)target->wounds);
        if (degrees >= 2)
            wfrp_mecaniques_add(&target->states, attacker->inflicts, degrees / 2, &journal);
    } else {
        printf("  %s rate sous %d\n", attacker->name, (int)skill);
    }
    wfrp_mecaniques_ease(&target->states, RULEC_FLAG(WFRP_CIRCONSTANCE_ATTAQUE_SUBIE), 1, &journal);
    print_journal(target);
}

/* Whether the fighter can go on. */
static bool end_round(Fighter *fighter) {
    rulec_round round = {0, RULEC_FLAG(WFRP_CIRCONSTANCE_ENGAGE), take_test, NULL};
    round.health = fighter->wounds;
    round.context = fighter;
    bool alive = wfrp_mecaniques_end_round(&rng, &fighter->states, &round, &journal,
                                           fighter->endurance / 10, fighter->armour);
    fighter->wounds = round.health;
    print_journal(fighter);
    return alive && fighter->wounds > 0;
}

int main(void) {
    static Fighter guard = {"La garde", 48,        35, 40, 3, 2, 0, WFRP_MECANIQUES_HEMORRAGIQUE,
                            16,         {{{0, 0}}}};
    static Fighter thug = {"Le brigand",          42, 28,        45, 4, 1, 1,
                           WFRP_MECANIQUES_SONNE, 18, {{{0, 0}}}};
    rulec_rng_seed(&rng, 2);
    wfrp_mecaniques_add(&guard.states, WFRP_MECANIQUES_SURPRIS, 1, &journal);
    printf("Embuscade\n");
    print_journal(&guard);
    bool fighting = true;
    for (int round = 1; fighting; round++) {
        printf("Round %d\n", round);
        attack(&thug, &guard);
        attack(&guard, &thug);
        fighting = end_round(&guard);
        fighting = end_round(&thug) && fighting;
    }
    printf("%s tombe.\n", guard.wounds ? thug.name : guard.name);
    return 0;
}
