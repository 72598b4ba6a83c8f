/* The built-in `play`: the fields of the record that it gives, and its type. */
#ifndef RULES_PLAY_H
#define RULES_PLAY_H

#include "validators/rules/expr.h"

struct Typer;
Expr *type_play(struct Typer *typer, Expr *expr);

/* The first three add up over the rounds; the others are read at the end. */
enum {
    PLAY_DAMAGE,
    PLAY_HEALING,
    PLAY_ROUNDS,
    PLAY_TOTALS,
    PLAY_HEALTH = PLAY_TOTALS,
    PLAY_STACKS,
    PLAY_DEAD,
    PLAY_FIELDS
};

#endif
