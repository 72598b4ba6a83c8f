/* What a table's states do, as C: their steps, modifiers, durations and strengths. */
#include <inttypes.h>

#include "compiler/emit/engine_states.h"

static void add_term(Buf *condition, const char *term) {
    buf_printf(condition, "%s%s", condition->len ? " && " : "", term);
}

static const char *finish(const StatesWriter *writer, Buf *text) {
    return buf_finish(text, writer->arena).ptr;
}

/* That `flags` has one of a set, unless that is empty, and none of another. */
static void add_sets(const StatesWriter *writer, Buf *condition, const char *flags, Values any,
                     Values none) {
    Values possible = {0}; /* gcc warns of a bit that is tested both ways */
    EACH (member, any)
        if (!(set_of(none) & RULEC_FLAG(item_int(member))))
            PUSH(writer->arena, possible, *member);
    if (any.count)
        add_term(condition,
                 format(writer->arena, "(%s & (%s))", flags, engine_set(writer->engine, possible)));
    if (none.count)
        add_term(condition,
                 format(writer->arena, "!(%s & (%s))", flags, engine_set(writer->engine, none)));
}

static const char *member_name(const StatesWriter *writer, const Value *member) {
    return c_enum_member(writer->engine->emitter, member->as.enumeration, member->len);
}

/* The conditions that are cheap and seldom change, which are best tested first. */
static const char *guard_text(const StatesWriter *writer, size_t row, const StateAction *action) {
    Arena *arena = writer->arena;
    StateTerms terms = terms_for(writer, row);
    Buf out = {0};
    add_sets(writer, &out, format(arena, "%ssituation", terms.holder), action->if_any,
             action->unless);
    if (action->down)
        add_term(&out, format(arena, "%shealth <= 0", terms.holder));
    if (action->delay)
        add_term(&out, format(arena, "%srounds > %" PRId64, terms.held, action->delay));
    return finish(writer, &out);
}

static const char *condition_text(const StatesWriter *writer, StateTerms terms,
                                  const StateAction *action) {
    Arena *arena = writer->arena;
    Buf out = {0};
    const char *other = terms.at;
    if (action->with) {
        other = format(arena, "rulec_states_find(view, %" PRIu32 ")", action->with->len);
        add_term(&out, format(arena, "%s != RULEC_NOWHERE", other));
    }
    if (action->at_round.given)
        add_term(&out, format(arena, "rulec_states_is_due(view, %s, %s, %s)", terms.at, other,
                              amount_text(writer, terms, &action->at_round)));
    if (action->when.fn)
        add_term(&out, amount_text(writer, terms, &action->when));
    return finish(writer, &out);
}

static bool has_quantity(const States *states, int64_t quantity) {
    for (size_t row = 0; row < states->count; row++)
        EACH (modifier, states->of[row].modifiers)
            if (modifier->quantity == quantity)
                return true;
    return false;
}

static void add_test(const StatesWriter *writer, StateTerms terms, const StateAction *action,
                     Buf *out) {
    const States *states = writer->states;
    Arena *arena = writer->arena;
    const char *modifier = format(arena, "%" PRId64, action->test_modifier);
    if (has_quantity(states, states->named_quantities[0]))
        modifier = format(arena, "@modify(states, %" PRId64 ", %s, 0, given)",
                          states->named_quantities[0], modifier);
    const char *test =
        format(arena, "rulec_states_test_%s(view, %s, %s%s, %s,\n        %s)",
               states->capacity ? "listed" : "place", terms.at, states->capacity ? "" : "round, ",
               member_name(writer, action->test), action->for_life ? "true" : "false", modifier);
    if (action->for_life)
        buf_printf(out, "if (!%s)\n    return rulec_states_kill(view, %s);\n", test, terms.id);
    else
        buf_printf(out, "rulec_states_take(view, %s, %s);\n", terms.at, test);
}

static const char *only_if(const StatesWriter *writer, StateTerms terms, const Amount *condition,
                           const char *statement) {
    return code_if(writer, condition->fn ? amount_text(writer, terms, condition) : "", statement);
}

static const char *action_text(const StatesWriter *writer, size_t row, const StateAction *action) {
    Arena *arena = writer->arena;
    StateTerms terms = terms_for(writer, row);
    Buf out = {0};
    EACH (state, action->gives)
        buf_printf(&out, "rulec_states_give(view, %" PRIu32 ");\n", state->len);
    if (action->roll.given)
        buf_printf(&out,
                   "rolled = %s;\nrulec_states_report(view, %s, RULEC_EVENT_ROLLED, rolled);\n",
                   amount_text(writer, terms, &action->roll), terms.id);
    if (action->damage.given)
        buf_printf(&out, "rulec_states_hurt(view, %s, &%shealth, %s);\n", terms.id, terms.holder,
                   amount_text(writer, terms, &action->damage));
    if (action->heals.given)
        buf_printf(&out, "rulec_states_heal(view, %s, %s);\n", terms.id,
                   amount_text(writer, terms, &action->heals));
    if (action->kills.given)
        buf_puts(&out, only_if(writer, terms, &action->kills,
                               format(arena, "return rulec_states_kill(view, %s);\n", terms.id)));
    if (action->loses.given)
        buf_printf(&out, "rulec_states_take(view, %s, %s);\n", terms.at,
                   amount_text(writer, terms, &action->loses));
    if (action->ends.given)
        buf_puts(&out, only_if(writer, terms, &action->ends,
                               format(arena, "rulec_states_take(view, %s, RULEC_ALL_STACKS);\n",
                                      terms.at)));
    if (action->test)
        add_test(writer, terms, action, &out);
    return code_if(writer, condition_text(writer, terms, action), finish(writer, &out));
}

static const char *clock_name(const StatesWriter *writer, const StateAction *action) {
    if (action->phase && action->clock < RULEC_ROUND_END)
        return member_name(writer, action->phase);
    return action->clock == RULEC_REAL_TIME ? "RULEC_REAL_TIME" : "RULEC_ROUND_END";
}

/* The steps from `first` to `end`, which join one another. */
static void add_places_pass(const StatesWriter *writer, const StateStep *first,
                            const StateStep *end, Buf *out) {
    for (size_t row = 0; row < writer->states->count; row++)
        for (const StateStep *step = first; step != end; step++)
            if (step->of[row])
                buf_puts(out, code_for_place(writer, row, guard_text(writer, row, step->of[row]),
                                             action_text(writer, row, step->of[row])));
}

/* The same for a list, as far as they are on one clock. */
static void add_list_pass(const StatesWriter *writer, const StateStep *first, const StateStep *end,
                          unsigned clock, Buf *out) {
    const States *states = writer->states;
    const char **bodies = NULL, *name = NULL;
    for (const StateStep *step = first; step != end; step++) {
        for (size_t row = 0; row < states->count; row++) {
            const StateAction *action = step->of[row];
            if (!action || action->clock != clock)
                continue;
            bodies = bodies ? bodies : NEW_ARRAY(writer->arena, const char *, states->count);
            name = clock_name(writer, action);
            const char *text =
                code_if(writer, guard_text(writer, row, action), action_text(writer, row, action));
            bodies[row] = bodies[row] ? format(writer->arena, "%s%s", bodies[row],
                                               code_if(writer, "held->stacks", text))
                                      : text;
        }
    }
    if (!bodies)
        return;
    const char *pass = code_for_held(
        writer, bodies, clock == RULEC_REAL_TIME ? "(held->flags & RULEC_IS_BEATING)" : NULL);
    buf_puts(out, code_if(writer, format(writer->arena, "clock == %s", name), pass));
}

const char *steps_text(const StatesWriter *writer) {
    Buf out = {0};
    const StateStep *step = writer->states->steps.items, *last = step + writer->states->steps.count;
    while (step != last) {
        const StateStep *end = step + 1;
        while (end != last && end->joins_previous)
            end++;
        if (!writer->states->capacity)
            add_places_pass(writer, step, end, &out);
        for (unsigned clock = 0; writer->states->capacity && clock <= RULEC_REAL_TIME; clock++)
            add_list_pass(writer, step, end, clock, &out);
        step = end;
    }
    return finish(writer, &out);
}

/* Whether every amount of this kind lies on its own side of 0, so that 0 can stand for none. */
static bool zero_is_none(const States *states, Combine combine) {
    for (size_t row = 0; row < states->count; row++)
        EACH (modifier, states->of[row].modifiers)
            if (modifier->combine == combine &&
                (modifier->amount.fn || states->rules[row].min_stacks ||
                 (modifier->amount.number < 0) != (combine == COMBINE_WORST)))
                return false;
    return true;
}

/* A place that is not held then has the amount 0, which saves a branch that is hard to guess. */
static bool needs_no_test(const States *states) {
    for (size_t row = 0; row < states->count; row++)
        EACH (modifier, states->of[row].modifiers)
            if (modifier->combine != COMBINE_BEST && modifier->combine != COMBINE_WORST)
                return false;
    return !states->capacity && zero_is_none(states, COMBINE_BEST) &&
           zero_is_none(states, COMBINE_WORST);
}

static const char *modifier_text(const StatesWriter *writer, size_t row,
                                 const StateModifier *modifier, bool is_untested) {
    Arena *arena = writer->arena;
    StateTerms terms = terms_for(writer, row);
    const char *amount = amount_text(writer, terms, &modifier->amount), *statement = "";
    if (modifier->per_stack)
        amount = format(arena, "(int32_t)%sstacks * %s", terms.held, amount);
    else if (is_untested)
        amount = format(arena, "(int32_t)(%sstacks != 0) * %s", terms.held, amount);
    switch (modifier->combine) {
    case COMBINE_SUM:
        statement = format(arena, "value = rulec_states_plus(value, %s);\n", amount);
        break;
    case COMBINE_PRODUCT:
        statement = format(arena, "value = rulec_states_times(value, %s, %" PRId64 ");\n", amount,
                           modifier->out_of);
        break;
    case COMBINE_BEST:
        statement = format(arena, "amount = %s;\nbest = amount > best ? amount : best;\n", amount);
        break;
    case COMBINE_WORST:
        statement =
            format(arena, "amount = %s;\nworst = amount < worst ? amount : worst;\n", amount);
        break;
    }
    Buf condition = {0};
    buf_printf(&condition, "quantity == %" PRId64, modifier->quantity);
    add_sets(writer, &condition, "kinds", modifier->on, modifier->except);
    return code_if(writer, finish(writer, &condition), statement);
}

static const char *modifiers_text(const StatesWriter *writer, bool products, bool is_untested) {
    const States *states = writer->states;
    const char **bodies = NEW_ARRAY(writer->arena, const char *, states->count);
    for (size_t row = 0; row < states->count; row++) {
        Buf body = {0};
        EACH (modifier, states->of[row].modifiers)
            if ((modifier->combine == COMBINE_PRODUCT) == products)
                buf_puts(&body, modifier_text(writer, row, modifier, is_untested));
        bodies[row] = finish(writer, &body);
    }
    if (!is_untested)
        return code_for_held(writer, bodies, NULL);
    Buf out = {0};
    for (size_t row = 0; row < states->count; row++)
        buf_puts(&out, bodies[row]);
    return finish(writer, &out);
}

void write_modify(const StatesWriter *writer) {
    bool is_untested = needs_no_test(writer->states);
    const char *additions = modifiers_text(writer, false, is_untested);
    const char *products = modifiers_text(writer, true, is_untested);
    Buf out = {0};
    buf_printf(
        &out,
        "\nRULEC_PART int32_t @modify(const $held *states, unsigned quantity, int32_t value,\n"
        "    uint32_t kinds, const int32_t *given) {\n"
        "    int32_t best = %s, worst = %s, amount = 0;\n"
        "    (void)quantity, (void)kinds, (void)given, (void)amount;\n"
        "    if (!states)\n"
        "        return value;\n",
        is_untested ? "0" : "INT32_MIN", is_untested ? "0" : "INT32_MAX");
    add_indented(&out, additions);
    buf_puts(&out, is_untested
                       ? "    value = rulec_states_plus(value, best + worst);\n"
                       : "    value = rulec_states_plus(value, best == INT32_MIN ? 0 : best);\n"
                         "    value = rulec_states_plus(value, worst == INT32_MAX ? 0 : worst);\n");
    add_indented(&out, products);
    buf_puts(&out, "    return value;\n}\n");
    engine_write(writer->engine, &writer->engine->emitter->source, finish(writer, &out));
}

void write_defaults(const StatesWriter *writer) {
    const States *states = writer->states;
    const StateTerms terms = {"id",
                              NULL,
                              "fresh->",
                              "view->holder->",
                              "view->holder->rng",
                              "rulec_states_stacks(view->list, *view->count, "};
    const char **bodies = NEW_ARRAY(writer->arena, const char *, states->count);
    for (size_t row = 0; row < states->count; row++) {
        const State *state = &states->of[row];
        Buf body = {0};
        if (state->duration.given)
            buf_printf(&body, "if (!fresh->left)\n    fresh->left = %s(%s);\n",
                       state->duration.fn ? "rulec_states_at_least_one" : "",
                       amount_text(writer, terms, &state->duration));
        if (state->strength.given)
            buf_printf(&body, "if (!fresh->strength)\n    fresh->strength = %s(%s);\n",
                       state->strength.fn ? "rulec_states_narrow" : "",
                       amount_text(writer, terms, &state->strength));
        bodies[row] = finish(writer, &body);
    }
    Buf out = {0};
    buf_puts(&out, "\nstatic void @defaults(const rulec_states *view, rulec_application *fresh) {\n"
                   "    const int32_t *given = view->inputs;\n"
                   "    $id id = ($id)fresh->state;\n"
                   "    (void)given;\n");
    add_indented(&out, code_by_state(writer, "id", bodies));
    buf_puts(&out, "}\n");
    engine_write(writer->engine, &writer->engine->emitter->source, finish(writer, &out));
}
