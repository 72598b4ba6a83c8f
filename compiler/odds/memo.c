/* Remembers distributions, so that a part is worked out once for each value of its inputs. */
#include "compiler/odds/solver.h"

enum { MEMO_BYTES = 128 << 20, BYTES_A_KEY = 64 }; /* past this, work is repeated instead */

/* The names that an input reads, as a record, which tells them from a value that it could have. */
static Value names_used(const OddsScope *scope, const Node *input) {
    Arena *arena = scope->solver->eval->arena;
    Values values = {0};
    PUSH(arena, values, (Value){.kind = VALUE_BAD});
    for (size_t slot = 0; slot < scope->plan->words * 64; slot++)
        if (node_uses(input, slot))
            PUSH(arena, values, scope->frame[slot]);
    return value_of_items(VALUE_RECORD, values.items, values.count, (Span){0});
}

Value node_key(const OddsScope *scope, Node *node) {
    Eval *eval = scope->solver->eval;
    Nodes inputs = node_inputs(scope->plan, node);
    Value *items = arena_alloc(eval->arena, (inputs.count + 1) * sizeof *items);
    for (size_t i = 0; i < inputs.count; i++) {
        /* An input may lie in a branch that is not taken, so its fault does not count here. */
        Fault before = eval->fault;
        items[i] = eval_expr(eval, inputs.items[i]->expr, scope->frame);
        eval->fault = before;
        if (items[i].kind == VALUE_BAD)
            items[i] = names_used(scope, inputs.items[i]);
    }
    items[inputs.count] = value_bool(scope->solver->forgiving, (Span){0});
    return value_of_items(VALUE_LIST, items, inputs.count + 1, (Span){0});
}

Memo *memo_new(Solver *solver) {
    Memo *memo = NEW(&solver->arena, Memo);
    memo->next = solver->memos;
    return solver->memos = memo;
}

int64_t memo_place(Solver *solver, Memo *memo, const Value *key) {
    if (solver->memo_bytes > MEMO_BYTES)
        return value_set_find(&memo->keys, solver->eval, key);
    size_t place = value_set_add(&memo->keys, solver->eval, key);
    if (place == memo->results.count) {
        PUSH(&solver->arena, memo->results, NULL);
        solver->memo_bytes += BYTES_A_KEY + key->len * sizeof(Value);
    }
    return (int64_t)place;
}

void memo_keep(Solver *solver, Memo *memo, int64_t place, Distribution *result) {
    if (place == NOT_FOUND || !result || solver->memo_bytes > MEMO_BYTES)
        return;
    solver->memo_bytes += result->users == 1 ? distribution_bytes(result) : 1;
    memo->results.items[place] = distribution_share(result);
}

void memos_free(Solver *solver) {
    for (Memo *memo = solver->memos; memo; memo = memo->next) {
        release_each(memo->results.items, memo->results.count);
        value_set_free(&memo->keys);
    }
}
