/* The distribution of a `play`: its chances are carried forward, a round at a time. */
#include "compiler/odds/play.h"

#include "compiler/odds/play_chain.h"

/* Histories that agree on all of this are one. Totals that nobody asks for stay 0. */
typedef struct Standing {
    Spot *at;
    int64_t totals[PLAY_TOTALS];
} Standing;

typedef struct History {
    Standing standing;
    mpq_ptr chance;
} History;

typedef struct Histories {
    Fractions store;
    Map by_standing;
    VEC(History *) all;
} Histories;

static void add_history(Histories *histories, const Standing *standing, mpq_srcptr chance) {
    Arena *arena = &histories->store.arena;
    History *history =
        map_get(&histories->by_standing, (Str){(const char *)standing, sizeof *standing});
    if (!history) {
        history = NEW(arena, History);
        memcpy(&history->standing, standing, sizeof *standing);
        history->chance = fraction_new(&histories->store);
        *map_slot(arena, &histories->by_standing,
                  (Str){(const char *)&history->standing, sizeof *standing}) = history;
        PUSH(arena, histories->all, history);
    }
    mpq_add(history->chance, history->chance, chance);
}

static bool follow_moves(Chain *chain, const History *history, unsigned totals, Histories *next) {
    Spot *from = history->standing.at;
    double bits = bits_in(mpq_denref(history->chance));
    if (!budget_spend(chain->budget, (double)from->moves.count *
                                         (STEPS_FOR_AN_OUTCOME + 4 * product_steps(bits, bits))) ||
        !budget_holds(chain->budget, (double)next->all.count, bits))
        return false;
    mpq_t chance;
    mpq_init(chance);
    EACH (move, from->moves) {
        Standing standing;
        memset(&standing, 0, sizeof standing); /* its bytes are a key */
        standing.at = move->to;
        for (size_t i = 0; i < PLAY_TOTALS; i++)
            standing.totals[i] =
                totals >> i & 1 ? history->standing.totals[i] + move->totals[i] : 0;
        mpq_mul(chance, history->chance, move->chance);
        add_history(next, &standing, chance);
    }
    mpq_clear(chance);
    return true;
}

/* Round 0 applies the states. */
static bool carry_forward(Chain *chain, unsigned totals, Histories *done) {
    Histories now = {0};
    Standing start = {.at = &chain->start};
    mpq_ptr one = fraction_new(&chain->store);
    mpq_set_ui(one, 1, 1);
    add_history(&now, &start, one);
    int64_t last = chain->question.rounds;
    bool sound = true;
    for (int64_t round = 0; sound && now.all.count; round++) {
        Histories next = {0};
        EACH (each, now.all) {
            const History *history = *each;
            bool is_over = last != NOT_GIVEN && round > last;
            sound = sound && (is_over || explore(chain, history->standing.at));
            if (sound && (is_over || is_final(history->standing.at, totals)))
                add_history(done, &history->standing, history->chance);
            else
                sound = sound && follow_moves(chain, history, totals, &next);
        }
        fractions_free(&now.store);
        now = next;
        /* A history longer than the spots are many has come back to one. */
        if (sound && last == NOT_GIVEN && now.all.count && (size_t)round > chain->spot_count) {
            eval_fail(chain->budget.eval, chain->budget.span, SAY(play_unbounded));
            sound = false;
        }
    }
    fractions_free(&now.store);
    return sound;
}

static Value field_value(const Chain *chain, const Standing *standing, size_t field) {
    return field < PLAY_TOTALS ? value_number(standing->totals[field], 0, (Span){0})
                               : final_value(chain, standing->at, field);
}

/* Of one field, or of the record for PLAY_FIELDS. */
static Distribution *distribution_from(const Chain *chain, Histories *done, size_t field) {
    mpz_t total, weight;
    mpz_init_set_ui(total, 1);
    mpz_init(weight);
    EACH (history, done->all)
        mpz_lcm(total, total, mpq_denref((*history)->chance));
    Mixer mixer;
    mixer_begin(&mixer, chain->budget, total);
    bool fits = true;
    for (size_t i = 0; fits && i < done->all.count; i++) {
        const History *history = done->all.items[i];
        Value value;
        if (field == PLAY_FIELDS) {
            Value *items = NEW_ARRAY(chain->budget.eval->arena, Value, PLAY_FIELDS);
            for (size_t k = 0; k < PLAY_FIELDS; k++)
                items[k] = field_value(chain, &history->standing, k);
            value = value_of_items(VALUE_RECORD, items, PLAY_FIELDS, (Span){0});
        } else {
            value = field_value(chain, &history->standing, field);
        }
        mpz_divexact(weight, total, mpq_denref(history->chance));
        mpz_mul(weight, weight, mpq_numref(history->chance));
        fits = mixer_add_value(&mixer, weight, &value);
    }
    mpz_clears(total, weight, NULL);
    return mixer_finish(&mixer, fits);
}

static Distribution *play_with(const Join *join, const Value *values, Value *certain) {
    const Expr *expr = join->node->expr, *play = join->context;
    size_t field = expr == play ? PLAY_FIELDS : expr->as.field->slot;
    Chain chain = {.budget = {join->scope->solver->eval, play->span}};
    for (size_t i = 0; i < play->args.count; i++) {
        if (!value_known(&values[i])) {
            *certain = values[i];
            return NULL;
        }
    }
    Histories done = {0};
    Distribution *result = NULL;
    if (read_question(chain.budget, play, values, &chain.question) &&
        carry_forward(&chain, field == PLAY_FIELDS ? ~0U : 1U << field, &done))
        result = distribution_from(&chain, &done, field);
    fractions_free(&done.store);
    chain_free(&chain);
    return result;
}

Distribution *solve_play(const OddsScope *scope, Node *node, const Node *play) {
    Distribution *parts[2];
    solve_each(scope, play->args.items, play->args.count, parts);
    return join_parts((Join){scope, node, .sequel = play_with, .context = play->expr}, parts,
                      play->args.count);
}
