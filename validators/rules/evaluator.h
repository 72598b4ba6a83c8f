/* What the parts of the evaluator share. */
#ifndef RULES_EVALUATOR_H
#define RULES_EVALUATOR_H

#include "validators/rules/eval.h"

static inline Value bad_value(void) {
    return value_at(VALUE_BAD, (Span){0});
}

/* eval.c */
/* Counts work; false, with the fault set, past the limit. */
bool eval_spend(Eval *eval, const Expr *expr, uint64_t steps);
/* Counts the items of lists and records that are made, likewise. */
bool eval_hold(Eval *eval, const Expr *expr, uint64_t items);
/* Adds to a list being made, within the limit on items. */
void eval_push(Eval *eval, const Expr *expr, Values *list, Value item);
/* eval_fail, with the place of the value that could not be used. */
Value eval_fail_on(Eval *eval, const Expr *expr, Span cause, Message reason);
/* The place of the first argument that has one. */
Span first_place(const Expr *expr, const Value *args);
/* For a node that a pass was handed though it takes no such. */
Value eval_misplaced(Eval *eval, const Expr *expr);

/* eval_loop.c */
Value eval_for(Eval *eval, const Expr *expr, Value *frame);
Value eval_fold(Eval *eval, const Expr *expr, Value *frame);
Value eval_first(Eval *eval, const Expr *expr, Value *frame);

/* Each applies the operations of one family or two. */
typedef Value Applier(Eval *eval, const Expr *expr, const Value *args);
/* eval_number.c */
Applier apply_arithmetic, apply_comparison, apply_dice;
/* eval_list.c and eval_reduce.c */
Applier apply_data, apply_reducer, apply_keep;
/* eval_text.c */
Applier apply_text, apply_int;

/* eval_list.c */
/* The keys of a table, or the items of any other list. */
Index *index_of(Eval *eval, const Expr *expr, const Value *list);
/* Tells the program's `on_key` that a text names the item or the row at this position of the same.
 */
void note_key(Eval *eval, const Value *text, const Expr *expr, const Value *list, size_t position);

/* eval_text.c */
/* A field's value as expressions see it: HTML as its plain text. */
Value as_read(Eval *eval, const Type *type, const Value *value);

#endif
