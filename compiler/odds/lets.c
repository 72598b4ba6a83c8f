/* A run of `let`s, worked through forwards. After each, the histories that the rest of the
   expression cannot tell apart merge into one state, and one of them stands for all. */
#include <stdlib.h>

#include "compiler/odds/solver.h"

typedef struct History {
    Value value;   /* of this stage's name */
    size_t before; /* the state of the stage before */
} History;

/* The histories of one `let`'s states, on the heap. */
typedef struct LetStage {
    size_t slot;
    Buf histories;
    struct LetStage *before;
} LetStage;

static void restore(const OddsScope *scope, const LetStage *stage, size_t state) {
    for (size_t count = 0; stage; stage = stage->before) {
        History history;
        memcpy(&history, buf_str(&stage->histories).ptr + state * sizeof history, sizeof history);
        scope->frame[stage->slot] = history.value;
        state = history.before;
        scope->solver->eval->steps += ++count % 8 == 0;
    }
}

static Distribution *solve_after(const OddsScope *scope, Node *node, const LetStage *stage,
                                 const Distribution *states, size_t state) {
    if (is_missed(&states->outcomes[state].value))
        return distribution_certain(missed_value());
    restore(scope, stage, state);
    return solve(scope, node);
}

static bool branch(const OddsScope *scope, Node *let, LetStage *stage, size_t state, Mixer *mixer,
                   const Distribution *values) {
    Eval *eval = scope->solver->eval;
    for (size_t i = 0; i < values->count; i++) {
        History history = {values->outcomes[i].value, state};
        scope->frame[stage->slot] = history.value;
        ArenaMark mark = arena_mark(eval->arena);
        uint64_t items = eval->items;
        size_t known = mixer->set.count;
        Value key = is_missed(&history.value) ? history.value : node_key(scope, let->args.items[1]);
        if (!budget_spend(mixer->budget, key.len) ||
            !mixer_add_outcome(mixer, values->outcomes[i].weight, &key))
            return false;
        if (mixer->set.count == known)
            drop_values(eval, mark, items);
        else
            buf_add(&stage->histories, (Str){(const char *)&history, sizeof history});
    }
    return true;
}

static Distribution *next_states(const OddsScope *scope, Node *let, LetStage *stage,
                                 const Distribution *states) {
    Mixer mixer;
    mixer_begin(&mixer, budget_at(scope, let->args.items[0]), states->total);
    bool fits = true;
    for (size_t state = 0; fits && state < states->count; state++) {
        Distribution *values = solve_after(scope, let->args.items[0], stage->before, states, state);
        fits = values && mixer_start_case(&mixer, states->outcomes[state].weight, values) &&
               branch(scope, let, stage, state, &mixer, values);
        distribution_release(values);
    }
    return mixer_finish_unsorted(&mixer, fits);
}

static Distribution *conclude(const OddsScope *scope, Node *body, const LetStage *stage,
                              const Distribution *states) {
    Mixer mixer;
    mixer_begin(&mixer, budget_at(scope, body), states->total);
    bool fits = true;
    for (size_t state = 0; fits && state < states->count; state++) {
        Distribution *values = solve_after(scope, body, stage, states, state);
        fits = values && mixer_add_distribution(&mixer, states->outcomes[state].weight, values);
        distribution_release(values);
    }
    return mixer_finish(&mixer, fits);
}

Distribution *solve_lets(const OddsScope *scope, Node *let) {
    Distribution *states = distribution_certain((Value){0});
    LetStage *stage = NULL;
    for (; states && let->rolls && let->expr->op == OP_LET; let = let->args.items[1]) {
        LetStage *next = heap_resize(NULL, sizeof *next);
        *next = (LetStage){.slot = let->expr->as.slot, .before = stage};
        stage = next;
        Distribution *before = states;
        states = next_states(scope, let, stage, before);
        distribution_release(before);
    }
    Distribution *result = states ? conclude(scope, let, stage, states) : NULL;
    distribution_release(states);
    while (stage) {
        LetStage *before = stage->before;
        buf_free(&stage->histories);
        free(stage);
        stage = before;
    }
    return result;
}
