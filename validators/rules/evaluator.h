/* What the parts of the evaluator share. */
#ifndef RULES_EVALUATOR_H
#define RULES_EVALUATOR_H

#include "validators/rules/eval.h"

/* The value of a closed expression, worked out once. */
typedef struct Cached {
    Value value;
    bool has_bad_item;
    _Atomic(Index *) index;
} Cached;

/* eval.c */
/* Counts work; false, with the fault set, past the limit. */
bool eval_spend(Eval *eval, const Expr *expr, uint64_t steps);
/* Adds to a list being made, within the limit on items. */
void eval_push(Eval *eval, const Expr *expr, Values *list, Value item);
/* The place of the first argument that has one. */
Span first_place(const Expr *expr, const Value *args);

/* eval_number.c */
Value apply_number(Eval *eval, const Expr *expr, const Value *args);
Value apply_dice(Eval *eval, const Expr *expr, const Value *args);

/* eval_list.c */
Value apply_list(Eval *eval, const Expr *expr, const Value *args);
bool has_bad_item(const Value *list);
/* The keys of a table, or the items of any other list. */
Index *index_of(Eval *eval, const Expr *expr, const Value *list);

/* eval_text.c */
Value apply_text(Eval *eval, const Expr *expr, const Value *args);
/* A field's value as expressions see it: HTML as its plain text. */
Value as_read(Eval *eval, const Type *type, const Value *value);

#endif
