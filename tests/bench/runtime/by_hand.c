#include "tests/bench/runtime/by_hand.h"

int crit_by_hand(rulec_rng *rng, const CritCase *c) {
    static const uint8_t item_bonus[ITEM_COUNT] = {0, 1, 1, 2}, one_in[] = {0, 16, 8, 2};
    int hit = c->ability == SNIPER ? 9 : 6;
    if (c->target_ability == BATTLE_ARMOR || c->target_ability == SHELL_ARMOR || c->lucky_chant)
        return 4;
    if (c->own_rule == HALF_IN_RAIN && c->rain)
        return rulec_rng_range(rng, 1, 2) == 1 ? hit : 4;
    if (c->poisoned && (c->own_rule == ALWAYS_ON_POISONED || c->ability == MERCILESS))
        return hit;
    int count = c->rate + 2 * c->focused + (c->ability == SUPER_LUCK) + item_bonus[c->item];
    if (count >= 4)
        return hit;
    return count > 0 && rulec_rng_range(rng, 1, one_in[count]) == 1 ? hit : 4;
}

int32_t damage_by_hand(int32_t level, int32_t power, int32_t attack, int32_t defence, int32_t crit,
                       int32_t r, bool same_type, int32_t first, int32_t second) {
    uint32_t damage = ((uint32_t)level * 2 / 5 + 2) * (uint32_t)(power * attack) / 50;
    damage = (damage / (uint32_t)defence + 2) * (uint32_t)crit / 100 * (uint32_t)r / 100;
    if (same_type)
        damage = damage * 3 / 2;
    return (int32_t)((uint64_t)(damage * (uint32_t)first / 100) * (uint32_t)second / 100);
}

int32_t attack_by_hand(rulec_rng *rng, int32_t bonus, int32_t ac, int32_t crit_on, int mode,
                       int32_t dice, int32_t faces, int32_t modifier) {
    int32_t natural = rulec_rng_range(rng, 1, 20);
    if (mode) {
        int32_t other = rulec_rng_range(rng, 1, 20);
        int32_t better = other > natural ? other : natural;
        natural = mode == 1 ? better : natural + other - better;
    }
    if (natural == 1 || (natural < crit_on && natural + bonus < ac))
        return 0;
    for (int32_t left = natural >= crit_on ? 2 * dice : dice; left; left--)
        modifier += rulec_rng_range(rng, 1, faces);
    return modifier < 0 ? 0 : modifier;
}

enum {
    DEAF,
    PRONE,
    BLIND,
    BROKEN,
    TANGLED,
    POISONED,
    ABLAZE,
    TIRED,
    BLEEDING,
    OUT,
    STUNNED,
    SURPRISED
};

typedef struct Tick {
    rulec_rng *rng;
    Fighter *f;
    rulec_event *next;
    unsigned ended;
} Tick;

static inline int larger(int a, int b) {
    return a > b ? a : b;
}

static inline void say(Tick *t, int state, int kind, int32_t amount) {
    *t->next++ = (rulec_event){(uint8_t)state, (uint8_t)kind, amount};
}

static inline void gain(Tick *t, int state) {
    t->f->states[state].stacks++;
    say(t, state, RULEC_EVENT_GAINED, 1);
}

static inline void lose(Tick *t, int state, int stacks) {
    rulec_state *s = &t->f->states[state];
    if (stacks >= s->stacks) {
        stacks = s->stacks;
        s->rounds = 0;
        t->ended |= 1U << state;
    }
    s->stacks = (uint8_t)(s->stacks - stacks);
    say(t, state, RULEC_EVENT_LOST, stacks);
}

/* The stacks that the test removes. */
static inline int test(Tick *t, int state, int32_t skill) {
    const rulec_state *s = t->f->states;
    skill -= 10 * larger(larger(s[BROKEN].stacks, s[POISONED].stacks),
                         larger(s[TIRED].stacks, s[STUNNED].stacks));
    int32_t roll = rulec_rng_range(t->rng, 1, 100), degrees = larger(skill, 0) / 10 - roll / 10;
    say(t, state, roll <= skill ? RULEC_EVENT_PASSED : RULEC_EVENT_FAILED, degrees);
    return roll <= skill ? 1 + degrees : 0;
}

static inline void recover(Tick *t, int state, int32_t skill) {
    int stacks = t->f->states[state].stacks ? test(t, state, skill) : 0;
    if (stacks)
        lose(t, state, stacks);
}

static inline void hurt(Tick *t, int state, int32_t wounds) {
    wounds = wounds < t->f->wounds ? wounds : t->f->wounds;
    if (!wounds)
        return;
    t->f->wounds -= wounds;
    say(t, state, RULEC_EVENT_DAMAGE, wounds);
}

/* The state that kills, or -1. */
static inline int killer(Tick *t) {
    const rulec_state *s = t->f->states;
    if (s[POISONED].stacks && s[OUT].stacks &&
        -larger(-s[POISONED].rounds, -s[OUT].rounds) == larger(t->f->BE, 1) &&
        !test(t, POISONED, t->f->resistance))
        return POISONED;
    if (t->f->wounds || !s[BLEEDING].stacks)
        return -1;
    if (!s[OUT].stacks)
        gain(t, OUT);
    int32_t roll = rulec_rng_range(t->rng, 1, 100);
    say(t, BLEEDING, RULEC_EVENT_DEATH_ROLL, roll);
    if (roll <= 10 * s[BLEEDING].stacks)
        return BLEEDING;
    if (roll % 11 == 0 || roll == 100)
        lose(t, BLEEDING, 1);
    return -1;
}

bool tick_by_hand(rulec_rng *rng, Fighter *f, rulec_event *events, size_t *count) {
    static const int timed[] = {DEAF, BLIND, POISONED, OUT},
                     tiring[] = {BROKEN, POISONED, BLEEDING};
    Tick t = {rng, f, events, 0};
    rulec_state *s = f->states;
    for (int i = 0; i < 4; i++)
        s[timed[i]].rounds += (s[timed[i]].stacks != 0) & (s[timed[i]].rounds < 255);
    if (s[DEAF].rounds > 1)
        lose(&t, DEAF, 1);
    if (s[BLIND].rounds > 1)
        lose(&t, BLIND, 1);
    if (s[SURPRISED].stacks)
        lose(&t, SURPRISED, 1);
    if (f->hidden && s[BROKEN].stacks)
        lose(&t, BROKEN, 1);
    if (!f->engaged)
        recover(&t, BROKEN, f->calm);
    recover(&t, POISONED, f->resistance);
    recover(&t, STUNNED, f->resistance);
    hurt(&t, POISONED, s[POISONED].stacks);
    if (s[ABLAZE].stacks)
        hurt(&t, ABLAZE,
             larger(1, rulec_rng_range(rng, 1, 10) + s[ABLAZE].stacks - 1 - f->BE - f->PA));
    hurt(&t, BLEEDING, s[BLEEDING].stacks);
    int cause = killer(&t);
    if (cause >= 0) {
        say(&t, cause, RULEC_EVENT_DIED, 0);
    } else if (t.ended) {
        for (int i = 0; i < 3; i++)
            if (t.ended & 1U << tiring[i] && s[TIRED].stacks < 255)
                gain(&t, TIRED);
        if (t.ended & 1U << STUNNED && !s[TIRED].stacks)
            gain(&t, TIRED);
    }
    *count = (size_t)(t.next - events);
    return cause < 0;
}

static inline rulec_state_event *drop_expired(Unit *unit, rulec_state_event *events) {
    int kept = 0;
    for (int i = 0; i < unit->count; i++) {
        if (unit->effects[i].left)
            unit->effects[kept++] = unit->effects[i];
        else
            *events++ = (rulec_state_event){unit->effects[i].kind, RULEC_EVENT_LOST, 1};
    }
    unit->count = kept;
    return events;
}

rulec_state_event *advance_by_hand(Unit *unit, const EffectRule *rules, int32_t milliseconds,
                                   rulec_state_event *events) {
    Effect *end = unit->effects + unit->count;
    while (milliseconds > 0) {
        uint32_t quiet = (uint32_t)milliseconds - 1;
        for (const Effect *e = unit->effects; e != end; e++) {
            quiet = (uint32_t)e->left - 1 < quiet ? (uint32_t)e->left - 1 : quiet;
            quiet = (uint32_t)e->beat - 1 < quiet ? (uint32_t)e->beat - 1 : quiet;
        }
        int32_t step = (int32_t)quiet + 1;
        bool expired = false;
        milliseconds -= step;
        for (Effect *e = unit->effects; e != end; e++) {
            expired |= (e->left -= step) == 0;
            if (e->beat != step) {
                e->beat = larger(e->beat - step, 0);
                continue;
            }
            int32_t damage = -larger(-rules[e->kind].damage, -unit->health);
            e->beat = rules[e->kind].every;
            unit->health -= damage;
            if (damage)
                *events++ = (rulec_state_event){e->kind, RULEC_EVENT_DAMAGE, damage};
        }
        if (expired) {
            events = drop_expired(unit, events);
            end = unit->effects + unit->count;
        }
    }
    return events;
}
