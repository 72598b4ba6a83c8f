/* Does to the runtime's engine what the C of compiler/emit/engine_states_steps.c does. */
#include "compiler/odds/play_run.h"

#include "compiler/odds/odds.h"
#define RULEC_KEEP_LOOPS
#include "runtime/rulec_states_engine.h"

/* Stands for a health that is not given, and is restored each round. */
enum { PLENTY = 1000000000, STEPS_FOR_A_ROUND = 16 };

typedef struct Playing {
    rulec_states view; /* first, so that the engine's callback finds the rest */
    rulec_holder holder;
    rulec_state places[MOST_PLACES];
    Chain *chain;
    const States *states;
    Played *played;
    Forks *forks;
    size_t next_fork;
    bool failed;
} Playing;

/* What a formula is told of the application that it works on. */
typedef struct Facts {
    unsigned id;
    int64_t stacks, rounds, strength, rolled, modifier;
} Facts;

static Facts facts_at(const Playing *run, unsigned at, int64_t rolled) {
    const rulec_states *view = &run->view;
    return (Facts){rulec_states_id_at(view, at),
                   rulec_states_stacks_at(view, at),
                   rulec_states_rounds_at(view, at),
                   view->places ? 0 : view->list[at].strength,
                   rolled,
                   0};
}

static Str state_name(const Playing *run, unsigned id) {
    Value row = row_value(run->states->data->table, id);
    return value_show(run->chain->budget.eval->arena, &row);
}

static void fail(Playing *run, Message message) {
    eval_fail(run->chain->budget.eval, run->chain->budget.span, message);
    run->failed = true;
}

static int64_t stacks_of(const Playing *run, size_t id) {
    return run->view.places ? run->places[id].stacks
                            : rulec_states_stacks(run->view.list, *run->view.count, (unsigned)id);
}

/* Absent for what the question leaves out. */
static Value supplied(const Playing *run, Facts facts, StateArgument argument) {
    const Question *question = &run->chain->question;
    int64_t number = 0;
    switch (argument.supply) {
    case SUPPLY_ROW: return row_value(run->states->data->table, facts.id);
    case SUPPLY_INPUT: return question->inputs[argument.index];
    case SUPPLY_STACKS: number = facts.stacks; break;
    case SUPPLY_ROUNDS: number = facts.rounds; break;
    case SUPPLY_STRENGTH: number = facts.strength; break;
    case SUPPLY_ROLLED: number = facts.rolled; break;
    case SUPPLY_MODIFIER: number = facts.modifier; break;
    case SUPPLY_STACKS_OF: number = stacks_of(run, argument.index); break;
    case SUPPLY_HEALTH:
    case SUPPLY_MAX_HEALTH:
        if (question->health == NOT_GIVEN)
            return (Value){.kind = VALUE_ABSENT};
        number = argument.supply == SUPPLY_HEALTH ? run->holder.health : run->holder.max_health;
        break;
    }
    return value_number(number, 0, (Span){0});
}

static bool reads_slot(const Expr *expr, size_t slot) {
    if (expr->op == OP_LOCAL)
        return expr->as.slot == slot;
    EACH (arg, expr->args)
        if (reads_slot(*arg, slot))
            return true;
    return false;
}

/* Worked out once for each formula and its arguments. NULL after a fault. */
static const Distribution *outcomes_of(Playing *run, Facts facts, const Amount *amount) {
    Chain *chain = run->chain;
    Eval *eval = chain->budget.eval;
    const Fn *fn = amount->fn;
    ArenaMark mark = arena_mark(eval->arena);
    Value *args = NEW_ARRAY(eval->arena, Value, fn->params.count + 1);
    int64_t *key = NEW_ARRAY(eval->arena, int64_t, fn->params.count + 1);
    key[0] = (int64_t)(intptr_t)fn;
    for (size_t i = 0; i < fn->params.count; i++) {
        args[i] = supplied(run, facts, amount->arguments[i]);
        if (!value_known(&args[i]) && reads_slot(fn->body, i)) {
            fail(run,
                 SAY(play_setting_missing, state_name(run, facts.id), fn->params.items[i].name));
            return NULL;
        }
        key[i + 1] = value_known(&args[i]) ? item_int(&args[i]) : 0;
    }
    Str bytes = {(const char *)key, (fn->params.count + 1) * sizeof *key};
    Distribution *outcomes = map_get(&chain->amounts, bytes);
    if (outcomes) {
        arena_rewind(eval->arena, mark);
        return outcomes;
    }
    bytes.ptr = arena_copy(&chain->store.arena, bytes.ptr, bytes.len);
    outcomes = fn->broken ? NULL : odds_of(eval, fn->body, eval_frame(eval, fn, args));
    if (!outcomes)
        return NULL;
    PUSH(&chain->store.arena, chain->distributions, outcomes);
    *map_slot(&chain->store.arena, &chain->amounts, bytes) = outcomes;
    return outcomes;
}

static int32_t amount_of(Playing *run, Facts facts, const Amount *amount) {
    if (!amount->fn || run->failed)
        return (int32_t)amount->number;
    const Distribution *outcomes = outcomes_of(run, facts, amount);
    if (!outcomes || !budget_spend(run->chain->budget, STEPS_FOR_A_NODE)) {
        run->failed = true;
        return 0;
    }
    size_t taken = 0;
    if (outcomes->count > 1) {
        if (run->next_fork == run->forks->count)
            PUSH(&run->chain->store.arena, *run->forks, (Fork){outcomes, 0});
        taken = run->forks->items[run->next_fork++].taken;
    }
    const Value *value = &outcomes->outcomes[taken].value;
    if (!value_known(value))
        fail(run, SAY(play_formula_absent, state_name(run, facts.id)));
    return run->failed ? 0 : rulec_states_limit(value->as.integer);
}

static void give_defaults(const rulec_states *view, rulec_application *fresh) {
    Playing *run = (Playing *)view;
    const State *state = &run->states->of[fresh->state];
    Facts facts = {.id = fresh->state, .stacks = fresh->stacks};
    if (!fresh->left && state->duration.given)
        fresh->left = rulec_states_at_least_one(amount_of(run, facts, &state->duration));
    if (!fresh->strength && state->strength.given)
        fresh->strength = rulec_states_narrow(amount_of(run, facts, &state->strength));
}

static unsigned positions(const Playing *run) {
    return run->view.places ? (unsigned)run->states->count : *run->view.count;
}

/* `value` after the penalties for a test of no particular kind. */
static int32_t with_penalty(Playing *run, int32_t value) {
    int32_t best = INT32_MIN, worst = INT32_MAX;
    for (int products = 0; products < 2; products++) {
        for (unsigned at = 0; at < positions(run); at++) {
            Facts facts = facts_at(run, at, 0);
            EACH (modifier, run->states->of[facts.id].modifiers) {
                if (!facts.stacks || modifier->quantity != run->states->named_quantities[0] ||
                    modifier->on.count || (modifier->combine == COMBINE_PRODUCT) != products)
                    continue;
                int32_t amount = amount_of(run, facts, &modifier->amount) *
                                 (modifier->per_stack ? (int32_t)facts.stacks : 1);
                switch (modifier->combine) {
                case COMBINE_SUM: value = rulec_states_plus(value, amount); break;
                case COMBINE_BEST: best = MAX(best, amount); break;
                case COMBINE_WORST: worst = MIN(worst, amount); break;
                case COMBINE_PRODUCT:
                    value = rulec_states_times(value, amount, (int32_t)modifier->out_of);
                    break;
                }
            }
        }
        value = rulec_states_plus(value, products || best == INT32_MIN ? 0 : best);
        value = rulec_states_plus(value, products || worst == INT32_MAX ? 0 : worst);
    }
    return value;
}

static bool is_met(Playing *run, unsigned at, const StateAction *action) {
    uint32_t situation = run->chain->question.situation;
    Facts facts = facts_at(run, at, 0);
    unsigned other = action->with ? rulec_states_find(&run->view, action->with->len) : at;
    return (!action->if_any.count || (situation & set_of(action->if_any))) &&
           !(situation & set_of(action->unless)) && (!action->down || run->holder.health <= 0) &&
           (!action->delay || facts.rounds > action->delay) && other != RULEC_NOWHERE &&
           (!action->at_round.given ||
            rulec_states_is_due(&run->view, at, other, amount_of(run, facts, &action->at_round))) &&
           (!action->when.fn || amount_of(run, facts, &action->when));
}

static void take_test(Playing *run, unsigned at, unsigned id, const StateAction *action) {
    const Amount *assumed = &run->states->of[id].assumed_test;
    Facts facts = facts_at(run, at, 0);
    if (!assumed->given)
        fail(run, SAY(play_test_missing, state_name(run, id)));
    facts.modifier = with_penalty(run, (int32_t)action->test_modifier);
    int32_t stacks = amount_of(run, facts, assumed);
    if (action->for_life)
        run->holder.dead |= stacks <= 0;
    else
        rulec_states_take(&run->view, at, stacks);
}

/* Each formula sees what the effects before it have done. */
static int32_t effect(Playing *run, unsigned at, unsigned id, int64_t rolled,
                      const Amount *amount) {
    Facts facts = facts_at(run, at, rolled);
    facts.id = id;
    return amount->given ? amount_of(run, facts, amount) : 0;
}

/* False when the step kills. */
static bool act(Playing *run, unsigned at, unsigned id, const StateAction *action) {
    rulec_states *view = &run->view;
    int32_t *health = &run->holder.health;
    if (!is_met(run, at, action))
        return true;
    EACH (state, action->gives)
        rulec_states_give(view, state->len);
    int32_t rolled = effect(run, at, id, 0, &action->roll), before = *health;
    rulec_states_hurt(view, id, health, effect(run, at, id, rolled, &action->damage));
    run->played->totals[PLAY_DAMAGE] += before - *health;
    before = *health;
    rulec_states_heal(view, id, effect(run, at, id, rolled, &action->heals));
    run->played->totals[PLAY_HEALING] += *health - before;
    if (effect(run, at, id, rolled, &action->kills)) {
        run->holder.dead = true;
        return false;
    }
    rulec_states_take(view, at, effect(run, at, id, rolled, &action->loses));
    if (effect(run, at, id, rolled, &action->ends))
        rulec_states_take(view, at, RULEC_ALL_STACKS);
    if (action->test)
        take_test(run, at, id, action);
    return !action->for_life || !run->holder.dead;
}

static bool take_steps(Playing *run, unsigned clock) {
    const StateStep *first = run->states->steps.items, *last = first + run->states->steps.count;
    for (const StateStep *end; first != last; first = end) {
        for (end = first + 1; end != last && end->joins_previous;)
            end++;
        for (unsigned at = 0, count = positions(run); at < count; at++) {
            unsigned id = rulec_states_id_at(&run->view, at);
            if (clock == RULEC_REAL_TIME && !(run->view.list[at].flags & RULEC_IS_BEATING))
                continue;
            for (const StateStep *step = first; step != end; step++)
                if (step->of[id] && step->of[id]->clock == clock &&
                    rulec_states_stacks_at(&run->view, at) && !act(run, at, id, step->of[id]))
                    return false;
        }
    }
    return true;
}

static bool goes_on(Playing *run) {
    run->failed |= !budget_spend(run->chain->budget, STEPS_FOR_A_ROUND + positions(run));
    return !run->failed && !run->holder.dead;
}

static void play_phase(Playing *run, unsigned clock) {
    if (!goes_on(run))
        return;
    rulec_states_count_phase(&run->view, clock);
    take_steps(run, clock);
    rulec_states_settle_list(&run->view);
}

static void play_list_round(Playing *run) {
    const States *states = run->states;
    rulec_states *view = &run->view;
    Values round = role_items(states->data, 0, STATE_ROUND);
    EACH (phase, round)
        play_phase(run, (unsigned)item_int(phase));
    for (size_t i = 0;
         !states->data->fns[STATE_ROUND] && states->phases && i < states->phases->members.count;
         i++)
        play_phase(run, (unsigned)enum_value(states->phases, i));
    play_phase(run, RULEC_ROUND_END);
    int32_t left = (int32_t)run->chain->question.milliseconds, due;
    while (goes_on(run) && (due = rulec_states_pass_quietly(view->list, *view->count, left))) {
        left -= due;
        rulec_states_reach(view, due);
        take_steps(run, RULEC_REAL_TIME);
        rulec_states_settle_list(view);
    }
}

static void play_places_round(Playing *run) {
    for (size_t id = 0; id < run->states->count; id++)
        if (run->states->rules[id].traits & RULEC_COUNTS_ROUNDS)
            rulec_states_count_round(&run->places[id]);
    if (goes_on(run) && take_steps(run, RULEC_ROUND_END))
        rulec_states_settle_places(&run->view);
}

static void apply_given(Playing *run) {
    const Question *question = &run->chain->question;
    EACH (row, question->given) {
        if (run->view.places) {
            rulec_states_change(&run->view, row->len, (int32_t)question->stacks);
            continue;
        }
        rulec_states_apply(&run->view, row->len, (int32_t)question->stacks,
                           (int32_t)question->duration, (int32_t)question->strength);
        rulec_states_settle_list(&run->view);
    }
}

static void open_run(Playing *run, const Spot *from) {
    const Question *question = &run->chain->question;
    const States *states = run->states;
    Played *played = run->played;
    bool has_health = question->health != NOT_GIVEN, is_start = from == &run->chain->start;
    run->holder.health = !has_health ? PLENTY : is_start ? (int32_t)question->health : from->health;
    run->holder.max_health = has_health ? (int32_t)question->max_health : 2 * PLENTY;
    run->view = (rulec_states){.rules = states->rules, .links = states->links.items};
    rulec_states_open_list(&run->view, played->list, &played->count, states->capacity,
                           &run->holder);
    rulec_states_use_defaults(&run->view, give_defaults, NULL);
    memset(played->totals, 0, sizeof played->totals);
    played->count = from->count;
    for (unsigned at = 0; at < from->count; at++) {
        played->list[at] = from->list[at];
        if (!states->capacity)
            run->places[from->list[at].state] =
                (rulec_state){(uint8_t)from->list[at].stacks, from->list[at].rounds};
    }
    if (!states->capacity)
        rulec_states_open_places(&run->view, run->places, NULL);
}

bool play_once(Chain *chain, const Spot *from, Forks *forks, Played *played) {
    Playing run = {
        .chain = chain, .states = chain->question.states, .played = played, .forks = forks};
    open_run(&run, from);
    if (from == &chain->start)
        apply_given(&run);
    else if (run.view.places)
        play_places_round(&run);
    else
        play_list_round(&run);
    played->totals[PLAY_ROUNDS] = from->holds_given;
    played->health = chain->question.health == NOT_GIVEN ? PLENTY : run.holder.health;
    played->dead = run.holder.dead;
    if (run.view.places)
        played->count = 0;
    for (uint16_t id = 0; run.view.places && id < run.states->count; id++)
        if (run.places[id].stacks)
            played->list[played->count++] = (rulec_application){
                .state = id, .stacks = run.places[id].stacks, .rounds = run.places[id].rounds};
    return !run.failed;
}
