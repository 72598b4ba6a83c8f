/* Long lists that are worked out once for the whole run, such as a table's rows or a column of
   them. Each remembers what has been made of it, wherever `let` and calls then take it, so that a
   check that searches or sums one for every row does so once. Any thread may use them. */
#ifndef RULES_LASTING_H
#define RULES_LASTING_H

#include "validators/rules/eval.h"

/* A list of `count` items, for the caller to fill. A short one is an ordinary list. */
Value lasting_new(Arena *arena, size_t count, Span span);
/* A lasting copy of a long list. Any other value is itself. */
Value lasting_copy(Arena *arena, Value value);
bool is_lasting(const Value *value);

/* What was kept under this key, or NULL; always NULL for an ordinary list. */
void *lasting_find(const Value *list, const void *key);
/* `made` must last as long as the run. Returns it. */
void *lasting_keep(Worker *worker, const Value *list, const void *key, void *made);

/* An evaluator whose results last, with an allowance of its own, so that no result depends on which
   row came first. */
Eval lasting_eval(const Eval *eval);

/* make(eval, expr, list), which for a lasting list is worked out once for each key. */
Value lasting_apply(Eval *eval, const Expr *expr, const Value *list, const void *key,
                    Value (*make)(Eval *, const Expr *, const Value *));

bool has_bad_item(const Value *list);

#endif
