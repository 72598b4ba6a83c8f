/* Times the compiled rules beside by_hand.c on the same seeded cases. Prints a line for each piece
   of work: its name, and the seconds that one call takes on each side. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "arena.h"
#include "dnd5e.h"
#include "psdk.h"
#include "tests/bench/runtime/by_hand.h"
#include "wfrp.h"

/* More cases than a processor can learn the branches of. */
enum { CASES = 1 << 15, RUNS = 151, UNITS = 1 << 10 };

typedef struct Damage {
    int32_t level, power, attack, defence, crit, r, same_type, first, second;
} Damage;

static CritCase crit_cases[CASES];
static rulec_crit crits[CASES];
static Damage damages[CASES];
static rulec_d20 attacks[CASES];
static Fighter fighters[CASES];
static rulec_rng rng;

static int32_t pick(int32_t low, int32_t high) {
    return rulec_rng_range(&rng, low, high);
}

static bool one_in(int32_t n) {
    return pick(1, n) == 1;
}

static void hold(rulec_crit *c, bool held, int effect, int side) {
    if (held)
        c->held[side] |= RULEC_FLAG(effect);
}

static void make_crit(CritCase *c, rulec_crit *out) {
    static const int abilities[] = {0,
                                    PSDK_CRIT_EFFECTS_SUPER_LUCK,
                                    PSDK_CRIT_EFFECTS_MERCILESS,
                                    PSDK_CRIT_EFFECTS_SNIPER,
                                    PSDK_CRIT_EFFECTS_BATTLE_ARMOR,
                                    PSDK_CRIT_EFFECTS_SHELL_ARMOR};
    static const int items[] = {0, PSDK_CRIT_EFFECTS_RAZOR_CLAW, PSDK_CRIT_EFFECTS_SCOPE_LENS,
                                PSDK_CRIT_EFFECTS_LANSAT_BERRY};
    static const int rules[] = {0, PSDK_CRIT_EFFECTS_ALWAYS_ON_POISONED,
                                PSDK_CRIT_EFFECTS_HALF_IN_RAIN};
    c->rate = (uint8_t)(one_in(8) ? pick(0, 3) : 1);
    c->own_rule = (uint8_t)(one_in(8) ? pick(1, 2) : 0);
    c->ability = (uint8_t)(one_in(4) ? pick(1, ABILITY_COUNT - 1) : 0);
    c->target_ability = (uint8_t)(one_in(4) ? pick(1, ABILITY_COUNT - 1) : 0);
    c->item = (uint8_t)(one_in(4) ? pick(1, ITEM_COUNT - 1) : 0);
    c->focused = one_in(8);
    c->lucky_chant = one_in(16);
    c->poisoned = one_in(4);
    c->rain = one_in(4);
    out->count = c->rate;
    out->situation = (c->poisoned ? RULEC_FLAG(PSDK_SITUATION_TARGET_POISONED) : 0) |
                     (c->rain ? RULEC_FLAG(PSDK_SITUATION_RAIN) : 0);
    hold(out, c->own_rule, rules[c->own_rule], PSDK_HOLDER_OWN_MOVE);
    hold(out, c->ability, abilities[c->ability], PSDK_HOLDER_ATTACKER);
    hold(out, c->item, items[c->item], PSDK_HOLDER_ATTACKER);
    hold(out, c->focused, PSDK_CRIT_EFFECTS_FOCUS_ENERGY, PSDK_HOLDER_ATTACKER);
    hold(out, c->target_ability, abilities[c->target_ability], PSDK_HOLDER_TARGET);
    hold(out, c->lucky_chant, PSDK_CRIT_EFFECTS_LUCKY_CHANT, PSDK_HOLDER_TARGET_SIDE);
}

static void make_fighter(Fighter *f) {
    wfrp_mecaniques_held states = {0};
    for (wfrp_mecaniques_id id = 0; id < wfrp_mecaniques_count; id++)
        if (one_in(4)) {
            wfrp_mecaniques_add(&states, id, pick(1, 3), NULL);
            states.of[id].rounds = (uint8_t)pick(0, 3);
        }
    *f = (Fighter){{{0}},      pick(0, 15), pick(30, 60), pick(30, 60),
                   pick(2, 5), pick(0, 3),  one_in(2),    one_in(8)};
    memcpy(f->states, states.of, sizeof f->states);
}

static void make_cases(void) {
    rulec_rng_seed(&rng, 1);
    for (size_t i = 0; i < CASES; i++) {
        make_crit(&crit_cases[i], &crits[i]);
        make_fighter(&fighters[i]);
        damages[i] = (Damage){pick(1, 100),  pick(20, 150),         pick(20, 400),
                              pick(20, 400), one_in(8) ? 150 : 100, pick(85, 100),
                              one_in(2),     50 << pick(0, 2),      50 << pick(0, 2)};
        attacks[i] = (rulec_d20){(int16_t)pick(2, 10),
                                 (int16_t)pick(10, 20),
                                 (uint8_t)pick(18, 20),
                                 (uint8_t)pick(0, 2),
                                 {(uint16_t)pick(1, 3), (uint16_t)(2 * pick(2, 6)), 0, 0},
                                 (int16_t)pick(-1, 5)};
    }
}

static int32_t crit_ours(size_t i) {
    rulec_ratio multiplier;
    psdk_crit_effects_roll(&rng, &crits[i], &multiplier);
    return multiplier.numerator << (2 - multiplier.denominator / 2); /* of 1, 2 or 4: in quarters */
}

static int32_t crit_theirs(size_t i) {
    return crit_by_hand(&rng, &crit_cases[i]);
}

static int32_t damage_ours(size_t i) {
    const Damage *d = &damages[i];
    return (int32_t)psdk_damage(d->level, d->power, d->attack, d->defence, d->crit, d->r,
                                d->same_type, d->first, d->second);
}

static int32_t damage_theirs(size_t i) {
    const Damage *d = &damages[i];
    return damage_by_hand(d->level, d->power, d->attack, d->defence, d->crit, d->r, d->same_type,
                          d->first, d->second);
}

static int32_t attack_formula(size_t i) {
    const rulec_d20 *a = &attacks[i];
    return dnd5e_attack(&rng, a->bonus, a->armour, a->crit_on, a->mode, &a->damage, a->modifier);
}

static int32_t attack_engine(size_t i) {
    int32_t damage;
    rulec_d20_attack(&rng, &attacks[i], &damage);
    return damage;
}

static int32_t attack_theirs(size_t i) {
    const rulec_d20 *a = &attacks[i];
    return attack_by_hand(&rng, a->bonus, a->armour, a->crit_on, a->mode, a->damage.count,
                          a->damage.faces, a->modifier);
}

static rulec_event events[32];
static size_t event_count;

static bool take_test(void *context, rulec_test *test) {
    const Fighter *f = context;
    int32_t skill = test->skill == WFRP_EPREUVE_CALME ? f->calm : f->resistance;
    return rulec_d100_test(&rng, skill + test->modifier, &test->degrees);
}

static int32_t tick_ours(size_t i) {
    Fighter *f = &fighters[i];
    wfrp_mecaniques_held states;
    rulec_log log = {events, sizeof events / sizeof *events, 0, false};
    rulec_round round = {f->wounds,
                         f->engaged * RULEC_FLAG(WFRP_CIRCONSTANCE_ENGAGE) |
                             f->hidden * RULEC_FLAG(WFRP_CIRCONSTANCE_ROUND_CACHE),
                         take_test, f};
    memcpy(states.of, f->states, sizeof f->states);
    bool alive = wfrp_mecaniques_end_round(&rng, &states, &round, &log, f->BE, f->PA);
    event_count = log.count;
    return round.health * 2 + alive;
}

static int32_t tick_theirs(size_t i) {
    Fighter f = fighters[i];
    bool alive = tick_by_hand(&rng, &f, events, &event_count);
    return f.wounds * 2 + alive;
}

/* The arena's units live on from tick to tick, and start each run afresh. */
typedef struct Arena {
    arena_effects_held held[UNITS];
    rulec_holder holders[UNITS];
    Unit units[UNITS];
} Arena;

static Arena arena_start, arena;
static EffectRule effect_rules[arena_effects_count];
static rulec_state_event wide_events[64];
static rulec_state_log wide_log = {wide_events, sizeof wide_events / sizeof *wide_events, 0, false};

static void make_arena(void) {
    for (arena_effects_id id = 0; id < arena_effects_count; id++)
        effect_rules[id] = (EffectRule){arena_effects_get_every(id), arena_effects_get_damage(id)};
    for (size_t i = 0; i < UNITS; i++) {
        arena_effects_held *held = &arena_start.held[i];
        rulec_holder *holder = &arena_start.holders[i];
        Unit *unit = &arena_start.units[i];
        for (int left = pick(0, 10); left; left--) {
            arena_effects_add(held, holder, (arena_effects_id)pick(0, arena_effects_count - 1), 1);
            arena_effects_advance(held, holder, pick(0, 300));
        }
        unit->health = holder->health = pick(10, 200);
        holder->log = &wide_log;
        for (const rulec_application *a = held->of; a != held->of + held->count; a++)
            unit->effects[unit->count++] =
                (Effect){a->left, a->beat, (uint8_t)a->state, a->strength};
    }
}

static int32_t arena_ours(size_t i) {
    wide_log.count = 0;
    arena_effects_advance(&arena.held[i % UNITS], &arena.holders[i % UNITS], 16);
    return arena.holders[i % UNITS].health;
}

static int32_t arena_theirs(size_t i) {
    Unit *unit = &arena.units[i % UNITS];
    wide_log.count = (size_t)(advance_by_hand(unit, effect_rules, 16, wide_events) - wide_events);
    return unit->health;
}

typedef int32_t Work(size_t i);

/* Of every result, every event and the generator's last state. */
static uint64_t digest(Work *work) {
    uint64_t sum = 0;
    rulec_rng_seed(&rng, 2);
    arena = arena_start;
    for (size_t i = 0; i < CASES; i++) {
        event_count = wide_log.count = 0;
        sum = sum * 31 + (uint64_t)work(i);
        for (size_t e = 0; e < event_count; e++)
            sum = sum * 31 +
                  (uint64_t)(events[e].amount * 256 + events[e].state * 8 + events[e].kind);
        for (const rulec_state_event *e = wide_events; e != wide_events + wide_log.count; e++)
            sum = sum * 31 + (uint64_t)(e->amount * 4096 + e->state * 16 + e->kind);
    }
    return sum * 31 + rng.state[0];
}

static double seconds_a_call(Work *work) {
    struct timespec start, end;
    arena = arena_start;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
    for (size_t i = 0; i < CASES; i++)
        work(i);
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
    return ((double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec) / 1e9) /
           CASES;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void race(const char *name, Work *volatile ours, Work *volatile theirs) {
    double times[2][RUNS];
    if (digest(ours) != digest(theirs)) {
        fprintf(stderr, "%s: the two sides' results differ\n", name);
        exit(1);
    }
    for (size_t run = 0; run < RUNS; run++) {
        times[0][run] = seconds_a_call(ours);
        times[1][run] = seconds_a_call(theirs);
    }
    qsort(times[0], RUNS, sizeof **times, compare);
    qsort(times[1], RUNS, sizeof **times, compare);
    printf("%s %.3e %.3e\n", name, times[0][RUNS / 2], times[1][RUNS / 2]);
}

int main(void) {
    make_cases();
    make_arena();
    race("crit", crit_ours, crit_theirs);
    race("damage", damage_ours, damage_theirs);
    race("attack-formula", attack_formula, attack_theirs);
    race("attack-engine", attack_engine, attack_theirs);
    race("tick", tick_ours, tick_theirs);
    race("arena", arena_ours, arena_theirs);
    return 0;
}
