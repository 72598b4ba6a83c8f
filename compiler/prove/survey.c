/* Runs the evaluator on every combination of a few inputs. */
#include "compiler/prove/walk.h"
#include "validators/base/unicode.h"

/* A term may rest on a chain of `let`s far longer than any expression is deep. */
enum { DEEPEST_TERM = 1000 };

/* A survey whose cost so far foretells this many allowances stops, once it has spent enough to
 * tell. */
enum { HOPELESS_ALLOWANCES = 4, TELLING_STEPS = 1000000 };

/* How many values an input runs through, not counting absence. */
static uint64_t value_count(const Term *input, const Range *range) {
    return input->contents && !range_is_empty(range) ? input->contents->count : range_span(range);
}

static uint64_t domain_size(const Term *input, const Range *range) {
    uint64_t count = value_count(input, range);
    return count > UINT32_MAX ? UINT64_MAX : count + range->absent;
}

static bool is_input(const Term *term, Cut cut) {
    if (term->is_leaf || (term->contents && cut == CUT_ITEMS && !term->known.absent))
        return true;
    return term->holder && term->type->kind != TYPE_DICE && cut != CUT_LEAVES &&
           (cut != CUT_SOURCES || term->rolls);
}

static bool collect(ProofWalk *walk, Term *term, Cut cut, Terms *inputs, int depth) {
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

uint64_t find_inputs(ProofWalk *walk, Term *term, Cut cut, Terms *inputs) {
    walk->visit++;
    EACH (input, *inputs)
        (*input)->visit = walk->visit;
    if (!collect(walk, term, cut, inputs, 0))
        return UINT64_MAX;
    uint64_t count = 1;
    EACH (input, *inputs) {
        Range range = estimate(walk, *input);
        uint64_t size = domain_size(*input, &range);
        bool is_countable = (*input)->contents ||
                            (type_is_scalar((*input)->type) && (*input)->type->kind != TYPE_DICE);
        if (!is_countable || size == UINT64_MAX || __builtin_mul_overflow(count, size, &count))
            return UINT64_MAX;
    }
    return count;
}

typedef struct Trial {
    ProofWalk *walk;
    Eval eval;
    Value *frame;
    int64_t steps;
    int depth;
} Trial;

static Evaluation evaluate(Trial *trial, Term *term);

static Evaluation known(Value value) {
    return (Evaluation){.status = STATUS_KNOWN, .value = value};
}

static bool is_absent(const Evaluation *outcome) {
    return outcome->status == STATUS_KNOWN && outcome->value.kind == VALUE_ABSENT;
}

static bool is_truth(const Evaluation *outcome, bool truth) {
    return outcome->status == STATUS_KNOWN && outcome->value.kind == VALUE_BOOL &&
           outcome->value.as.integer == truth;
}

static Evaluation outcome_of(Trial *trial, Value value) {
    Fault fault = trial->eval.fault;
    trial->eval.fault = (Fault){0};
    if (value.kind != VALUE_BAD)
        return known(value);
    Status status = !fault.reason ? STATUS_BROKEN : fault.missing ? STATUS_MISSING : STATUS_FAULT;
    return (Evaluation){.status = status,
                        .fault = arena_copy(trial->eval.arena, &fault, sizeof fault)};
}

static Evaluation evaluate_choice(Trial *trial, Term *term) {
    Evaluation first = evaluate(trial, term->args[0]);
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
    Evaluation second = evaluate(trial, term->args[1]);
    return is_truth(&first, !deciding) || is_truth(&second, deciding) ? second : first;
}

static Value apply(Trial *trial, const Term *term, Value *args) {
    if (term->op == OP_LET) {
        for (size_t i = 0; i < term->count; i++)
            trial->frame[term->slots[i]] = args[i];
        return eval_expr(&trial->eval, term->expr, trial->frame);
    }
    if (term->expr)
        return eval_apply(&trial->eval, term->expr, args);
    /* Of the terms that the prover makes up, only records and differences are ever surveyed. */
    if (term->op == OP_RECORD)
        return value_of_items(VALUE_RECORD, args, term->count, (Span){0});
    if (!value_known(&args[0]) || !value_known(&args[1]))
        return args[value_known(&args[0])];
    return value_number(saturating_subtract(value_integer(&args[0]), value_integer(&args[1])), 0,
                        (Span){0});
}

static Evaluation evaluate_anew(Trial *trial, Term *term) {
    if (term->is_leaf || trial->depth > DEEPEST_TERM)
        return (Evaluation){.status = STATUS_UNKNOWN};
    if (is_blocked(trial->walk) && range_is_impossible(&term->known))
        return (Evaluation){.status = STATUS_BROKEN};
    if (term->op == OP_LITERAL)
        return outcome_of(trial, term->expr->as.value);
    /* The evaluator keeps such a value from one combination to the next. */
    if (term->expr && term->expr->closed)
        return outcome_of(trial, eval_expr(&trial->eval, term->expr, trial->frame));
    if (term->op != OP_LET && !op_is_strict(term->op))
        return evaluate_choice(trial, term);
    Value *args = arena_alloc(trial->eval.arena, (term->count + 1) * sizeof *args);
    for (size_t i = 0; i < term->count; i++) {
        Evaluation arg = evaluate(trial, term->args[i]);
        if (arg.status != STATUS_KNOWN)
            return arg;
        args[i] = arg.value;
    }
    return outcome_of(trial, apply(trial, term, args));
}

static Evaluation evaluate(Trial *trial, Term *term) {
    trial->steps++;
    if (term->visit != trial->walk->visit) {
        trial->depth++;
        term->outcome = evaluate_anew(trial, term);
        term->visit = trial->walk->visit;
        trial->depth--;
    }
    return term->outcome;
}

/* A look-up whose keys are all there is absent only when it finds nothing. */
static bool only_misses(ProofWalk *walk, const Term *term) {
    bool misses = term->op == OP_LOOKUP;
    for (size_t i = 0; misses && i < term->count; i++)
        misses = !estimate(walk, term->args[i]).absent;
    return misses;
}

/* Gives the inputs their values in one combination. Returns false if one cannot have its value. */
static bool assign(ProofWalk *walk, const Survey *survey, const Range *ranges,
                   uint64_t combination) {
    walk->visit++;
    for (size_t i = survey->inputs.count; i-- > 0;) {
        Term *input = survey->inputs.items[i];
        uint64_t size = domain_size(input, &ranges[i]), place = combination % size;
        combination /= size;
        input->visit = walk->visit;
        input->outcome = known((Value){.kind = VALUE_ABSENT});
        if (place == value_count(input, &ranges[i])) {
            if (survey->need == ALLOW_MISSING && only_misses(walk, input))
                input->outcome.status = STATUS_MISSING;
        } else if (input->contents) {
            input->outcome.value = input->contents->items[place];
        } else {
            int64_t integer = ranges[i].values.low + (int64_t)place;
            if (!range_has(&ranges[i], integer))
                return false;
            input->outcome.value = value_of_integer(input->type, integer);
        }
    }
    return true;
}

/* C cannot tell an operand that is absent from one that found nothing. The goal treats them alike,
   but a condition might not. */
static bool lacks_operand(const Survey *survey) {
    EACH (input, survey->inputs)
        if (is_absent(&(*input)->outcome) && (*input)->holder &&
            (*input)->holder->expr->op != OP_LOCAL)
            return survey->need == ALLOW_MISSING;
    return false;
}

static bool is_allowed(Trial *trial, Survey *survey, uint64_t leaves) {
    survey->certain = true;
    if (lacks_operand(survey))
        return true;
    EACH (condition, trial->walk->conditions) {
        if (!(condition->term->leaves & leaves))
            continue;
        Evaluation outcome = evaluate(trial, condition->term);
        if (is_truth(&outcome, !condition->truth) || outcome.status == STATUS_BROKEN)
            return false;
        survey->certain &= outcome.status == STATUS_KNOWN;
    }
    return true;
}

static const Message *input_example(ProofWalk *walk, const Term *input) {
    const Value *value = &input->outcome.value;
    const char *name = expr_text(walk, input->holder ? input->holder->expr : input->expr);
    if (!value_known(value))
        return KEEP(walk->arena, operand_is_absent, name);
    Str shown = value_show(walk->arena, value);
    const Table *table = value->kind == VALUE_ROW ? value->as.table : NULL;
    if (!table || !table->key)
        return KEEP(walk->arena, operand_is, name, text_brief(walk->arena, shown));
    const char *key =
        (table->key->type->kind == TYPE_NUMBER ? text_brief : text_quote)(walk->arena, shown);
    return KEEP(walk->arena, operand_is, name,
                format(walk->arena, "%.*s[%s]", STR_ARG(table->name), key));
}

/* NULL when the combination may be one that never occurs. */
static const Message *example_of(ProofWalk *walk, const Survey *survey) {
    const Message *all = NULL;
    EACH (input, survey->inputs) {
        if ((*input)->is_loose || (*input)->contents)
            return NULL;
        const Message *one = input_example(walk, *input);
        all = !all                     ? one
              : input + 1 == input_end ? KEEP(walk->arena, operands_and, all, one)
                                       : KEEP(walk->arena, operands_comma, all, one);
    }
    return all;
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
    ProofWalk *walk = trial->walk;
    Evaluation outcome = evaluate(trial, survey->goal);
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
        survey->example = example_of(walk, survey);
        if (is_absent(&outcome) && survey->goal->expr)
            survey->absent = absent_source(survey->goal);
        if (outcome.fault) {
            survey->fault = *outcome.fault;
            survey->fault.reason = message_copy(walk->arena, outcome.fault->reason);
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

bool survey_run(ProofWalk *walk, Survey *survey) {
    Prover *prover = walk->prover;
    Range *ranges = NEW_ARRAY(walk->arena, Range, survey->inputs.count + 1);
    uint64_t count = 1, leaves = 0;
    for (size_t i = 0; i < survey->inputs.count; i++) {
        ranges[i] = estimate(walk, survey->inputs.items[i]);
        count *= domain_size(survey->inputs.items[i], &ranges[i]);
        leaves |= survey->inputs.items[i]->leaves;
    }
    Gather gather = gather_begin(walk->arena, survey->goal->type);
    Value *frame = NEW_ARRAY(walk->arena, Value, walk->locals.count + 1);
    bool sound = true;
    int64_t allowed = *survey->steps;
    for (uint64_t combination = 0; sound && combination < count; combination++) {
        int64_t spent = allowed - *survey->steps;
        survey->too_costly = spent > allowed || (spent > TELLING_STEPS &&
                                                 spent / (int64_t)combination * (int64_t)count >
                                                     HOPELESS_ALLOWANCES * allowed);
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
static void add_related_inputs(ProofWalk *walk, Survey *survey, Cut cut) {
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

/* Trying each row or item once costs no more than reading them did. */
static bool is_few(const Survey *survey, uint64_t combinations) {
    if (combinations <= LIMIT_COMBINATIONS)
        return combinations > 0;
    const Term *only =
        survey->inputs.count == 1 && combinations != UINT64_MAX ? survey->inputs.items[0] : NULL;
    return only && (only->contents || only->type->kind == TYPE_ROW);
}

bool settle(ProofWalk *walk, Term *term, Need need, const Message **example) {
    static const Cut cuts[] = {CUT_LEAVES, CUT_HOLDERS, CUT_ITEMS};
    for (size_t i = 0; i < COUNT_OF(cuts); i++) {
        Survey survey = {.goal = term, .need = need, .steps = &walk->allowance.settling[cuts[i]]};
        if (!is_few(&survey, find_inputs(walk, term, cuts[i], &survey.inputs)))
            continue;
        add_related_inputs(walk, &survey, cuts[i]);
        if (survey_run(walk, &survey) && (!survey.met_bad_value || is_blocked(walk))) {
            learn(walk, term, survey.range);
            walk->epoch++;
            return true;
        }
        if (survey.too_costly)
            continue;
        if (example && cuts[i] == CUT_LEAVES && survey.certain)
            *example = survey.example;
        return false;
    }
    return false;
}
