/* A combatant with states, as a Markov chain: a spot is all that the engine keeps between two
   rounds, and a move is one way that a round can go. Moves are found by running the runtime's own
   engine once for each combination of rolls. */
#ifndef ODDS_PLAY_CHAIN_H
#define ODDS_PLAY_CHAIN_H

#include "compiler/odds/budget.h"
#include "compiler/odds/distribution.h"
#include "runtime/rulec_states.h"
#include "validators/base/messages/engines.h"
#include "validators/engines/states.h"
#include "validators/rules/play.h"

enum { NOT_GIVEN = -1 };

/* The arguments of `play`. */
typedef struct Question {
    const States *states;
    Values given; /* the rows to apply */
    int64_t stacks, duration, strength, milliseconds;
    int64_t rounds, health, max_health; /* each may be NOT_GIVEN */
    uint32_t situation;
    Value *inputs; /* one for each of the table's; absent where not given */
} Question;

typedef struct Move {
    struct Spot *to;
    int64_t totals[PLAY_TOTALS];
    mpq_ptr chance;
} Move;

typedef struct Spot {
    int32_t health;
    bool dead;
    uint8_t count;
    rulec_application *list; /* places are kept here too */
    int64_t stacks;          /* of the given states */
    bool holds_given;
    bool is_explored;
    VEC(Move) moves;
    struct Equation *equation; /* for play_mean */
} Spot;

/* Fractions that are cleared together. */
typedef struct Fractions {
    Arena arena;
    VEC(mpq_ptr) all;
} Fractions;

mpq_ptr fraction_new(Fractions *fractions);
void fractions_free(Fractions *fractions);

typedef struct Chain {
    Budget budget;
    Question question;
    Fractions store; /* its arena holds the rest too */
    Spot start;      /* before the states are applied, which is its move */
    Map spots, amounts;
    size_t spot_count;
    VEC(Distribution *) distributions;
} Chain;

/* play_question.c. `values` are those of the arguments. False where the result would be bad. */
bool read_question(Budget budget, const Expr *play, const Value *values, Question *question);

/* play_chain.c. False after setting a fault. */
bool explore(Chain *chain, Spot *spot);
void chain_free(Chain *chain);
/* Whether an explored spot can add nothing more to the totals in this set of bits. */
bool is_final(const Spot *spot, unsigned totals);
/* A field that is read at the end. */
Value final_value(const Chain *chain, const Spot *spot, size_t field);

#endif
