/* Each piece of work as a careful programmer would write it for that one game. It trusts its
   arguments, and rolls through the same generator as the compiled rules. */
#ifndef BENCH_BY_HAND_H
#define BENCH_BY_HAND_H

#include "runtime/rulec_states.h"

enum { NO_ABILITY, SUPER_LUCK, MERCILESS, SNIPER, BATTLE_ARMOR, SHELL_ARMOR, ABILITY_COUNT };
enum { NO_ITEM, RAZOR_CLAW, SCOPE_LENS, LANSAT_BERRY, ITEM_COUNT };
enum { AS_USUAL, ALWAYS_ON_POISONED, HALF_IN_RAIN };

typedef struct CritCase {
    uint8_t rate, own_rule, ability, item, target_ability;
    bool focused, lucky_chant, poisoned, rain;
} CritCase;

/* The multiplier in quarters: 4 without a crit. */
int crit_by_hand(rulec_rng *rng, const CritCase *c);

/* The three multipliers are in hundredths. */
int32_t damage_by_hand(int32_t level, int32_t power, int32_t attack, int32_t defence, int32_t crit,
                       int32_t r, bool same_type, int32_t first, int32_t second);

int32_t attack_by_hand(rulec_rng *rng, int32_t bonus, int32_t ac, int32_t crit_on, int mode,
                       int32_t dice, int32_t faces, int32_t modifier);

typedef struct Fighter {
    rulec_state states[12];
    int32_t wounds, calm, resistance, BE, PA;
    bool engaged, hidden;
} Fighter;

/* `events` has room for all. False when the fighter dies. */
bool tick_by_hand(rulec_rng *rng, Fighter *f, rulec_event *events, size_t *count);

typedef struct Effect {
    int32_t left, beat; /* the second is 0 for one that never hurts */
    uint8_t kind;
    int16_t strength;
} Effect;

typedef struct Unit {
    Effect effects[16]; /* by kind */
    int32_t count, health;
} Unit;

typedef struct EffectRule {
    uint16_t every, damage;
} EffectRule;

/* Gives the end of the events, which come in the order of time. There is room for all. */
rulec_state_event *advance_by_hand(Unit *unit, const EffectRule *rules, int32_t milliseconds,
                                   rulec_state_event *events);

#endif
