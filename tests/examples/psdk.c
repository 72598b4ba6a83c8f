/* A seeded Pokémon battle: staged crits, the type chart, and ailments at the end of each turn. */
#include <stdio.h>

#include "psdk.h"

typedef struct Battler {
    const char *name;
    psdk_types_id type;
    psdk_moves_id move;
    psdk_crit_effects_id effect;
    int32_t attack, defence, max_hp, hp;
    psdk_ailments_held ailments;
} Battler;

enum { LEVEL = 30 };

static rulec_rng rng;

static bool roll_crit(const Battler *attacker, const Battler *target, rulec_ratio *multiplier) {
    rulec_crit crit = {0};
    crit.count = psdk_moves_get_movecriticalRate(attacker->move);
    crit.held[PSDK_HOLDER_ATTACKER] = RULEC_FLAG(attacker->effect);
    crit.held[PSDK_HOLDER_TARGET] = RULEC_FLAG(target->effect);
    if (psdk_ailments_stacks(&target->ailments, PSDK_AILMENTS_BAD_POISON))
        crit.situation = RULEC_FLAG(PSDK_SITUATION_TARGET_BADLY_POISONED);
    return psdk_crit_effects_roll(&rng, &crit, multiplier);
}

static void use_move(const Battler *attacker, Battler *target) {
    enum { CRIT, LUCK, SAME_TYPE, STEPS };
    rulec_ratio steps[STEPS] = {{1, 1}, {100, 100}, {1, PSDK_SAME_TYPE_MULTIPLIER_SCALE}};
    psdk_types_id type = psdk_moves_get_type(attacker->move);
    bool is_crit = roll_crit(attacker, target, &steps[CRIT]);
    steps[LUCK].numerator = (uint16_t)psdk_damage_roll(&rng);
    steps[SAME_TYPE].numerator = PSDK_SAME_TYPE_MULTIPLIER;

    int32_t damage = psdk_base_damage(LEVEL, psdk_moves_get_power(attacker->move), attacker->attack,
                                      target->defence);
    damage = rulec_damage_scale(damage, steps, type == attacker->type ? STEPS : SAME_TYPE);
    damage = psdk_types_scale(damage, type, target->type);
    target->hp = rulec_damage_reduce(target->hp, damage, 0);
    printf("  %s uses %s for %d%s; %s has %d HP\n", attacker->name,
           psdk_moves_get_dbSymbol(attacker->move), (int)damage, is_crit ? ", a critical hit" : "",
           target->name, (int)target->hp);
}

static void end_turn(Battler *battler) {
    static rulec_event events[psdk_ailments_count];
    rulec_log log = {events, psdk_ailments_count, 0, false};
    rulec_round turn = {0};
    turn.health = battler->hp;
    psdk_ailments_end_round(&rng, &battler->ailments, &turn, &log, battler->max_hp);
    battler->hp = turn.health;
    for (size_t i = 0; i < log.count; i++)
        printf("  %s takes %d from %s\n", battler->name, (int)events[i].amount,
               psdk_ailments_get_name(events[i].state));
}

int main(void) {
    static Battler cub = {
        "Cub", PSDK_TYPES_FIRE, PSDK_MOVES_EMBER, PSDK_CRIT_EFFECTS_SNIPER, 55, 70, 120,
        120,   {{{0, 0}}}};
    static Battler fern = {
        "Fern", PSDK_TYPES_GRASS, PSDK_MOVES_SLASH, PSDK_CRIT_EFFECTS_SCOPE_LENS, 50, 80, 150,
        150,    {{{0, 0}}}};
    rulec_rng_seed(&rng, 1);
    psdk_ailments_add(&cub.ailments, PSDK_AILMENTS_BAD_POISON, 1, NULL);
    psdk_ailments_add(&fern.ailments, PSDK_AILMENTS_BURN, 1, NULL);
    for (int turn = 1; cub.hp && fern.hp; turn++) {
        printf("Turn %d\n", turn);
        use_move(&cub, &fern);
        if (fern.hp)
            use_move(&fern, &cub);
        end_turn(&cub);
        end_turn(&fern);
    }
    printf("%s faints.\n", cub.hp ? fern.name : cub.name);
    return 0;
}
