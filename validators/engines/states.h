/* A table of states as one model, whichever roles described it. The compiler prints it as C, and
   the exact odds play it. */
#ifndef ENGINES_STATES_H
#define ENGINES_STATES_H

#include "runtime/rulec_flags.h"
#include "runtime/rulec_states_rules.h"
#include "validators/engines/engines.h"

enum {
    MOST_STATES = 1000,
    MOST_PLACES = RULEC_FLAGS_MAX, /* states of a table without a capacity */
};

/* The roles of `states`, in the order of its list. */
enum {
    STATE_MAX_STACKS,
    STATE_PENALTY, /* then the same four for the bonus, and for the edge */
    STATE_PENALTY_PER_STACK,
    STATE_PENALTY_ON,
    STATE_PENALTY_EXCEPT,
    STATE_MODIFIER_ROLES = 4,
    STATE_NAMED_QUANTITIES = 3,
    STATE_LIMITS = STATE_PENALTY + STATE_NAMED_QUANTITIES * STATE_MODIFIER_ROLES,
    STATE_DOWN_LIMITS,
    STATE_DAMAGE,
    STATE_FADE,
    STATE_FADE_DELAY,
    STATE_EASED_BY,
    STATE_ROUND_TEST,
    STATE_ROUND_TEST_MODIFIER,
    STATE_ROUND_TEST_EXCEPT,
    STATE_TESTS,
    STATE_HOLDS,
    STATE_FOLLOWERS,
    STATE_FOLLOWERS_IF_ABSENT,
    STATE_DOWN_GIVES,
    STATE_DEATH_CHANCE,
    STATE_DEATH_CHANCE_PER_STACK,
    STATE_DEATH_DOUBLE_REMOVES,
    STATE_FATAL_WITH,
    STATE_FATAL_AFTER,
    STATE_MEANING,
    STATE_FORMERLY,
    STATE_ASSUMED_TEST,
    STATE_CAPACITY, /* which every role after it needs */
    STATE_MIN_STACKS,
    STATE_FATAL_STACKS,
    STATE_DURATION,
    STATE_STRENGTH,
    STATE_AGAIN,
    STATE_CLOCK,
    STATE_REAL_TIME,
    STATE_BEAT,
    STATE_ROUND,
    STATE_IMPLIES,
    STATE_EXCLUDES,
    STATE_BLOCKS,
    STATE_WARDS,
    STATE_REMOVES,
    STATE_ROLE_COUNT
};

/* Where a formula's argument comes from. */
typedef enum Supply {
    SUPPLY_ROW,
    SUPPLY_STACKS,
    SUPPLY_ROUNDS,
    SUPPLY_STRENGTH,
    SUPPLY_HEALTH,
    SUPPLY_MAX_HEALTH,
    SUPPLY_ROLLED,
    SUPPLY_MODIFIER,
    SUPPLY_STACKS_OF, /* the state `index` */
    SUPPLY_INPUT,     /* the caller's input `index` */
} Supply;

typedef struct StateArgument {
    Supply supply;
    size_t index;
} StateArgument;

/* A number, or a formula with one argument for each parameter. A condition is 0 or not. */
typedef struct Amount {
    bool given;
    int64_t number;
    const Fn *fn;
    const Field *column; /* of which `fn` is the row's cell, or NULL */
    const StateArgument *arguments;
} Amount;

/* Which formulas read an input, and so which functions take it. */
enum { INPUT_OF_STEP = 1, INPUT_OF_DEFAULT = 2, INPUT_OF_MODIFIER = 4, INPUT_OF_ODDS = 8 };

typedef struct StateInput {
    Str name;
    unsigned uses;
} StateInput;

/* What one step does for one state: its conditions, then its effects, each in this order. */
typedef struct StateAction {
    unsigned clock;
    const Value *phase; /* the member that the clock is, or NULL */
    const Value *with;  /* a row, or NULL */
    Values if_any, unless;
    bool down;
    int64_t delay; /* rounds that must have passed */
    Amount at_round, when;

    Values gives; /* ascending */
    Amount roll, damage, heals, kills, loses, ends;
    const Value *test; /* a skill, or NULL */
    int64_t test_modifier;
    bool for_life;
} StateAction;

typedef struct StateStep {
    const StateAction **of; /* for each state; NULL where it does nothing */
    bool joins_previous;    /* each state takes both before the next state takes either */
    Span span;
} StateStep;

typedef enum Combine { COMBINE_SUM, COMBINE_PRODUCT, COMBINE_BEST, COMBINE_WORST } Combine;

typedef struct StateModifier {
    int64_t quantity;
    Combine combine;
    Amount amount;
    bool per_stack;
    int64_t out_of; /* of a product */
    Values on, except;
} StateModifier;

typedef struct State {
    Amount duration, strength, assumed_test;
    VEC(StateModifier) modifiers;
} State;

typedef struct States {
    const EngineData *data;
    size_t count;
    unsigned capacity; /* 0 when each state has a place */
    unsigned uses;     /* the runtime's RULEC_USES_ bits */
    State *of;
    rulec_state_rule *rules;
    VEC(uint16_t) links;
    VEC(StateStep) steps;
    VEC(StateInput) inputs;
    const Enum *phases, *quantities, *circumstances; /* each may be NULL */
    /* The quantities behind _penalty, _bonus and _edge. The first modifies the steps' tests. */
    int64_t named_quantities[STATE_NAMED_QUANTITIES];
} States;

/* NULL unless the table is soundly bound to `states`. */
const States *states_of(const Table *table);
/* For one that is bound but has no model: whether that is final, and so has been reported. */
bool states_were_refused(const Table *table);
bool is_bound_to_states(const Table *table);

#endif
