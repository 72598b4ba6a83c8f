/* Runs the evaluator on every combination of a few inputs. */
#include "compiler/prove/walk.h"
#include "validators/base/unicode.h"

/* A term may rest on a chain of `let`s far longer than any expression is deep. */
enum { DEEPEST_TERM = 1000 };

static uint64_t domain_size(const Range *range) {
    uint64_t span = range_span(range);
    return span > UINT32_MAX ? UINT64_MAX : span + range->absent;
}

static bool is_input(const Term *term, Cut cut) {
    if (term->is_leaf)
        return true;
    return term->holder && term->type->kind != TYPE_DICE &&
           (cut == CUT_HOLDERS || (cut == CUT_SOURCES && term->rolls));
}

static bool collect(Walk *walk, Term *term, Cut cut, Terms *inputs, int depth) {
    if (!term->leaves || term->visit == walk->visit)
        return true;
    term->visit = walk->visit;
    if (is_input(term, cut)) {
        PUSH(walk->arena, *inputs, term);
        return true;
    }
    for (size_t i = 0; i < term->count; i++)
        if (depth == DEEPEST_TERM || !collect(walk, term->args[i], cut, inputs, depth + 1))
            return false;
    return true;
}

uint64_t find_inputs(Walk *walk, Term *term, Cut cut, Terms *inputs) {
    walk->visit++;
    EACH (input, *inputs)
        (*input)->visit = walk->visit;
    if (!collect(walk, term, cut, inputs, 0))
        return UINT64_MAX;
    uint64_t count = 1;
    EACH (input, *inputs) {
        Range range = estimate(walk, *input);
        uint64_t size = domain_size(&range);
        if (!type_is_scalar((*input)->type) || (*input)->type->kind == TYPE_DICE ||
            size == UINT64_MAX || __builtin_mul_overflow(count, size, &count))
            return UINT64_MAX;
    }
    return count;
}

typedef struct Trial {
    Walk *walk;
    Eval eval;
    Value *frame;
    int64_t steps;
    int depth;
} Trial;

static Outcome evaluate(Trial *trial, Term *term);

static Outcome known(Value value) {
    return (Outcome){.status = STATUS_KNOWN, .value = value};
}

static bool is_absent(const Outcome *outcome) {
    return outcome->status == STATUS_KNOWN && outcome->value.kind == VALUE_ABSENT;
}

static bool is_truth(const Outcome *outcome, bool truth) {
    return outcome->status == STATUS_KNOWN && outcome->value.kind == VALUE_BOOL &&
           outcome->value.as.integer == truth;
}

static Outcome outcome_of(Trial *trial, Value value) {
    Fault fault = trial->eval.fault;
    trial->eval.fault = (Fault){0};
    if (value.kind != VALUE_BAD)
        return known(value);
    Status status = !fault.message ? STATUS_BROKEN : fault.missing ? STATUS_MISSING : STATUS_FAULT;
    return (Outcome){.status = status,
                     .fault = arena_copy(trial->eval.arena, &fault, sizeof fault)};
}

static Outcome evaluate_choice(Trial *trial, Term *term) {
    Outcome first = evaluate(trial, term->args[0]);
    bool lacking = is_absent(&first) || first.status == STATUS_MISSING;
    if (term->op == OP_DEFAULT)
        return lacking ? evaluate(trial, term->args[1]) : first;
    if (term->op == OP_HAS)
        return lacking || first.status == STATUS_KNOWN ? known(value_bool(!lacking, (Span){0}))
                                                       : first;
    if (term->op == OP_IF)
        return is_truth(&first, true)    ? evaluate(trial, term->args[1])
               : is_truth(&first, false) ? evaluate(trial, term->args[2])
                                         : first;
    bool deciding = term->op == OP_OR;
    if (first.status != STATUS_UNKNOWN && !is_absent(&first) && !is_truth(&first, !deciding))
        return first;
    Outcome second = evaluate(trial, term->args[1]);
    return is_truth(&first, !deciding) || is_truth(&second, deciding) ? second : first;
}

static Value apply(Trial *trial, const Term *term, const Value *args) {
    if (term->op == OP_LET) {
        for (size_t i = 0; i < term->count; i++)
            trial->frame[term->slots[i]] = args[i];
        return eval_expr(&trial->eval, term->expr, trial->frame);
    }
    if (term->expr)
        return eval_apply(&trial->eval, term->expr, args);
    /* Of the terms that the prover makes up, only a difference is ever surveyed. */
    return value_number(saturating_subtract(value_integer(&args[0]), value_integer(&args[1])), 0,
                        (Span){0});
}

static Outcome evaluate_anew(Trial *trial, Term *term) {
    if (term->is_leaf || trial->depth > DEEPEST_TERM)
        return (Outcome){.status = STATUS_UNKNOWN};
    if (trial->walk->prover->blocked && range_is_impossible(&term->known))
        return (Outcome){.status = STATUS_BROKEN};
    if (term->op == OP_LITERAL)
        return outcome_of(trial, term->expr->as.value);
    /* The evaluator keeps such a value from one combination to the next. */
    if (term->expr && term->expr->closed)
        return outcome_of(trial, eval_expr(&trial->eval, term->expr, trial->frame));
    if (term->op != OP_LET && !op_is_strict(term->op))
        return evaluate_choice(trial, term);
    Value *args = arena_alloc(trial->eval.arena, (term->count + 1) * sizeof *args);
    for (size_t i = 0; i < term->count; i++) {
        Outcome arg = evaluate(trial, term->args[i]);
        if (arg.status != STATUS_KNOWN)
            return arg;
        args[i] = arg.value;
    }
    return outcome_of(trial, apply(trial, term, args));
}

static Outcome evaluate(Trial *trial, Term *term) {
    trial->steps++;
    if (term->visit != trial->walk->visit) {
        trial->depth++;
        term->outcome = evaluate_anew(trial, term);
        term->visit = trial->walk->visit;
        trial->depth--;
    }
    return term->outcome;
}

/* Gives the inputs their values in one combination. Returns false if one cannot have its value. */
static bool assign(Walk *walk, const Survey *survey, const Range *ranges, uint64_t combination) {
    walk->visit++;
    for (size_t i = survey->inputs.count; i-- > 0;) {
        Term *input = survey->inputs.items[i];
        uint64_t size = domain_size(&ranges[i]), place = combination % size;
        combination /= size;
        input->visit = walk->visit;
        input->outcome = known((Value){.kind = VALUE_ABSENT});
        if (place == range_span(&ranges[i]))
            continue;
        int64_t integer = ranges[i].values.low + (int64_t)place;
        if (!range_has(&ranges[i], integer))
            return false;
        input->outcome = known(value_of_integer(input->type, integer));
    }
    return true;
}

static bool is_allowed(Trial *trial, Survey *survey, uint64_t leaves) {
    survey->certain = true;
    EACH (condition, trial->walk->conditions) {
        if (!(condition->term->leaves & leaves))
            continue;
        Outcome outcome = evaluate(trial, condition->term);
        if (is_truth(&outcome, !condition->truth) || outcome.status == STATUS_BROKEN)
            return false;
        survey->certain &= outcome.status == STATUS_KNOWN;
    }
    return true;
}

static const char *example_text(Walk *walk, const Survey *survey) {
    Buf text = {0};
    EACH (input, survey->inputs) {
        const Term *term = *input;
        const Value *value = &term->outcome.value;
        if (text.len)
            buf_puts(&text, input + 1 == input_end ? " and " : ", ");
        buf_puts(&text, expr_text(walk, term->holder ? term->holder->expr : term->expr));
        Str shown = value_known(value) ? value_show(walk->arena, value) : STR("absent");
        if (value->kind != VALUE_ROW || !value->as.table->key)
            buf_printf(&text, " is %s", text_brief(walk->arena, shown));
        else
            buf_printf(&text, " is %.*s[%s]", STR_ARG(value->as.table->name),
                       (value->as.table->key->type->kind == TYPE_NUMBER ? text_brief : text_quote)(
                           walk->arena, shown));
    }
    return buf_finish(&text, walk->arena).ptr;
}

/* For a term that has just been found absent. */
static const Expr *absent_source(const Term *term) {
    bool passes_on = op_is_strict(term->op) && !term->expr->closed;
    for (size_t i = 0; passes_on && i < term->count; i++)
        if (term->args[i]->expr && is_absent(&term->args[i]->outcome))
            return absent_source(term->args[i]);
    return term->expr;
}

/* Returns false when the combination fails. */
static bool record(Trial *trial, Survey *survey, Gather *gather, uint64_t combination) {
    Walk *walk = trial->walk;
    Outcome outcome = evaluate(trial, survey->goal);
    if (outcome.status == STATUS_MISSING && survey->need == ALLOW_MISSING)
        outcome = known((Value){.kind = VALUE_ABSENT});
    survey->met_bad_value |= outcome.status == STATUS_BROKEN;
    if (outcome.status == STATUS_BROKEN)
        return true;
    if (outcome.status == STATUS_UNKNOWN) {
        survey->too_costly = true;
        return false;
    }
    if (outcome.status != STATUS_KNOWN || (is_absent(&outcome) && survey->need == NEED_VALUE)) {
        survey->example = example_text(walk, survey);
        if (is_absent(&outcome) && survey->goal->expr)
            survey->absent = absent_source(survey->goal);
        if (outcome.fault) {
            survey->fault = *outcome.fault;
            survey->fault.message = str_copy(walk->arena, str_of(outcome.fault->message));
            Str *word = &survey->fault.suggestion;
            word->ptr = str_copy(walk->arena, *word);
        }
        return false;
    }
    gather_add(gather, &outcome.value);
    if (survey->results)
        survey->results[combination] = outcome.value;
    return true;
}

bool survey_run(Walk *walk, Survey *survey) {
    Prover *prover = walk->prover;
    Range *ranges = NEW_ARRAY(walk->arena, Range, survey->inputs.count + 1);
    uint64_t count = 1, leaves = 0;
    for (size_t i = 0; i < survey->inputs.count; i++) {
        ranges[i] = estimate(walk, survey->inputs.items[i]);
        count *= domain_size(&ranges[i]);
        leaves |= survey->inputs.items[i]->leaves;
    }
    Gather gather = gather_begin(walk->arena, survey->goal->type);
    Value *frame = NEW_ARRAY(walk->arena, Value, walk->locals.count + 1);
    bool sound = true;
    for (uint64_t combination = 0; sound && combination < count; combination++) {
        survey->too_costly = *survey->steps < 0;
        if (survey->too_costly)
            return false;
        ArenaMark mark = arena_mark(&prover->evaluation);
        Trial trial = {
            .walk = walk, .frame = frame, .eval = eval_begin(prover->worker, prover->program)};
        trial.eval.arena = &prover->evaluation;
        if (survey->results)
            survey->results[combination] = (Value){.kind = VALUE_BAD};
        if (assign(walk, survey, ranges, combination) && is_allowed(&trial, survey, leaves))
            sound = record(&trial, survey, &gather, combination);
        *survey->steps -= 1 + trial.steps + (int64_t)(trial.eval.steps + trial.eval.items);
        arena_rewind(&prover->evaluation, mark);
    }
    survey->range = gather.range;
    return sound;
}

/* Takes in the other inputs of each condition on the goal's, for as long as they stay few. */
static void add_related_inputs(Walk *walk, Survey *survey, Cut cut) {
    for (size_t i = walk->conditions.count; i-- > 0;) {
        Term *condition = walk->conditions.items[i].term;
        size_t count = survey->inputs.count;
        if (!(condition->leaves & survey->goal->leaves))
            continue;
        uint64_t combinations = find_inputs(walk, condition, cut, &survey->inputs);
        if (!combinations || combinations > LIMIT_COMBINATIONS)
            survey->inputs.count = count;
    }
}

bool settle(Walk *walk, Term *term, Need need, const char **example) {
    static const Cut cuts[] = {CUT_LEAVES, CUT_HOLDERS};
    for (size_t i = 0; i < COUNT_OF(cuts) && walk->settling >= 0; i++) {
        Survey survey = {.goal = term, .need = need, .steps = &walk->settling};
        uint64_t combinations = find_inputs(walk, term, cuts[i], &survey.inputs);
        if (!combinations || combinations > LIMIT_COMBINATIONS)
            continue;
        add_related_inputs(walk, &survey, cuts[i]);
        if (survey_run(walk, &survey) && (!survey.met_bad_value || walk->prover->blocked)) {
            learn(walk, term, survey.range);
            walk->epoch++;
            return true;
        }
        if (example && cuts[i] == CUT_LEAVES && survey.certain && survey.inputs.count)
            *example = survey.example;
        return false;
    }
    return false;
}
