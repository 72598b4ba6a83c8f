/* The mean of a `play` that may last any time. Each spot's mean is a sum over its moves, and
   these equations are solved from the last spot back, so that only loops leave unknowns. */
#include "compiler/odds/play.h"
#include "compiler/odds/play_chain.h"

typedef struct Unknown {
    Spot *of;
    mpq_ptr factor;
} Unknown;

/* A spot's mean is `constant`, plus each factor times another spot's mean. */
typedef struct Equation {
    size_t next_move; /* while the walk is below it */
    size_t order;     /* in which it was solved, from 1; 0 until then */
    mpq_ptr constant;
    VEC(Unknown) unknowns; /* each is solved later than this */
} Equation;

typedef struct Equations {
    Chain chain;
    size_t field, solved;
    mpq_ptr product;
} Equations;

static bool pay(Equations *all, mpq_srcptr number) {
    double bits = bits_in(mpq_denref(number));
    return budget_spend(all->chain.budget, STEPS_FOR_AN_OUTCOME + 4 * product_steps(bits, bits)) &&
           budget_holds(all->chain.budget, 1, bits);
}

/* Adds `factor` times the mean of `of`, as far as that is known. */
static bool add_mean(Equations *all, Equation *equation, Spot *of, mpq_srcptr factor) {
    const Equation *known = of->equation;
    if (known->order && !known->unknowns.count) {
        mpq_mul(all->product, factor, known->constant);
        mpq_add(equation->constant, equation->constant, all->product);
        return pay(all, equation->constant);
    }
    EACH (unknown, equation->unknowns) {
        if (unknown->of == of) {
            mpq_add(unknown->factor, unknown->factor, factor);
            return pay(all, unknown->factor);
        }
    }
    Unknown unknown = {of, fraction_new(&all->chain.store)};
    mpq_set(unknown.factor, factor);
    PUSH(&all->chain.store.arena, equation->unknowns, unknown);
    return budget_spend(all->chain.budget, (double)equation->unknowns.count);
}

/* Takes out the unknown that was solved first, or else `self`. Its `of` is NULL without either. */
static Unknown take_unknown(Equation *equation, const Spot *self) {
    Unknown *first = NULL, taken = {0};
    EACH (unknown, equation->unknowns) {
        size_t order = unknown->of->equation->order;
        if (order ? !first || first->of == self || order < first->of->equation->order
                  : !first && unknown->of == self)
            first = unknown;
    }
    if (first) {
        taken = *first;
        *first = equation->unknowns.items[--equation->unknowns.count];
    }
    return taken;
}

/* With x = rest + stay * x, x is rest / (1 - stay). */
static bool remove_loop(Equations *all, Equation *equation, mpq_ptr stay) {
    mpq_set_ui(all->product, 1, 1);
    mpq_sub(stay, all->product, stay);
    if (!mpq_sgn(stay)) {
        bool adds_nothing =
            !mpq_sgn(equation->constant) && (all->field < PLAY_TOTALS || all->field == PLAY_DEAD);
        if (!adds_nothing)
            eval_fail(all->chain.budget.eval, all->chain.budget.span, SAY(play_endless));
        return adds_nothing;
    }
    mpq_div(equation->constant, equation->constant, stay);
    EACH (unknown, equation->unknowns)
        mpq_div(unknown->factor, unknown->factor, stay);
    return true;
}

static bool solve_spot(Equations *all, Spot *spot) {
    Equation *equation = spot->equation;
    if (is_final(spot, 1U << all->field)) {
        if (all->field >= PLAY_TOTALS)
            integer_set(mpq_numref(equation->constant),
                        final_value(&all->chain, spot, all->field).as.integer);
        return true;
    }
    EACH (move, spot->moves) {
        mpq_set_ui(all->product, 0, 1);
        integer_set(mpq_numref(all->product),
                    all->field < PLAY_TOTALS ? move->totals[all->field] : 0);
        mpq_mul(all->product, all->product, move->chance);
        mpq_add(equation->constant, equation->constant, all->product);
        if (!add_mean(all, equation, move->to, move->chance))
            return false;
    }
    mpq_ptr factor = fraction_new(&all->chain.store);
    for (Unknown taken; (taken = take_unknown(equation, spot)).of;) {
        const Equation *other = taken.of->equation;
        if (taken.of == spot)
            return remove_loop(all, equation, taken.factor);
        mpq_mul(factor, taken.factor, other->constant);
        mpq_add(equation->constant, equation->constant, factor);
        EACH (unknown, other->unknowns) {
            mpq_mul(factor, taken.factor, unknown->factor);
            if (!add_mean(all, equation, unknown->of, factor))
                return false;
        }
    }
    return true;
}

/* Depth first, on a stack of its own, since a chain may be very long. */
static bool solve_all(Equations *all) {
    Arena *arena = &all->chain.store.arena;
    VEC(Spot *) path = {0};
    PUSH(arena, path, &all->chain.start);
    while (path.count) {
        Spot *spot = path.items[path.count - 1];
        if (!spot->equation) {
            spot->equation = NEW(arena, Equation);
            spot->equation->constant = fraction_new(&all->chain.store);
            if (!explore(&all->chain, spot))
                return false;
        }
        Equation *equation = spot->equation;
        if (equation->next_move < spot->moves.count) {
            Spot *next = spot->moves.items[equation->next_move++].to;
            if (!next->equation)
                PUSH(arena, path, next);
            continue;
        }
        if (!solve_spot(all, spot))
            return false;
        equation->order = ++all->solved;
        path.count--;
    }
    return true;
}

bool play_mean(Eval *eval, const Expr *field, Value *frame, Arena *arena, Value *mean) {
    const Expr *play = field->args.items[0];
    Value values[2] = {{0}};
    for (size_t i = 0; i < play->args.count; i++) {
        if (play->args.items[i]->rolls)
            return false;
        values[i] = eval_expr(eval, play->args.items[i], frame);
        if (!value_known(&values[i]))
            return false;
    }
    exact_setup();
    Equations all = {.chain = {.budget = {eval, play->span}}, .field = field->as.field->slot};
    const Question *question = &all.chain.question;
    *mean = value_at(VALUE_BAD, (Span){0});
    if (!read_question(all.chain.budget, play, values, &all.chain.question))
        return true;
    if (question->rounds != NOT_GIVEN ||
        (all.field == PLAY_HEALTH && question->health == NOT_GIVEN))
        return false;
    all.product = fraction_new(&all.chain.store);
    if (solve_all(&all))
        *mean = exact_value(arena, all.chain.start.equation->constant, (Span){0});
    chain_free(&all.chain);
    return true;
}
