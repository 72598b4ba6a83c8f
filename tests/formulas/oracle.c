/* Usage: formula_oracle RULES TRIALS. Runs each compiled fn of a game in the evaluator, on the ends
   of its ranges, beyond them and in between. Prints a line for each trial:
       NAME RESULT ARGUMENT_COUNT ARGUMENT... ROLL_COUNT ROLL...
   Dice are printed as the integer that holds their bytes. Fails if a formula faults, or if any
   subexpression leaves the range that was proved for it. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "compiler/prove/prove.h"
#include "validators/rules/eval.h"
#include "validators/validate.h"

typedef struct Oracle {
    Arena *arena;
    Eval eval;
    rulec_rng chance; /* picks arguments and rolls */
    rulec_rng dealer; /* makes the formulas' rolls, and records them */
    VEC(int32_t) rolls;
    Map nodes; /* by Expr */
} Oracle;

static _Noreturn void fail(const Oracle *oracle, Span span, const char *what, int64_t value) {
    Sources *sources = &oracle->eval.worker->run->sources;
    (void)fprintf(stderr, "line %" PRIu32 ": %.*s: %s (%" PRId64 ")\n",
                  source_position(sources, span.source, span.start).line,
                  STR_ARG(span_text(sources, span)), what, value);
    exit(1);
}

static int32_t pick(Oracle *oracle, int32_t low, int32_t high) {
    return rulec_rng_range(&oracle->chance, low, high);
}

static int32_t deal(void *context, int32_t low, int32_t high) {
    Oracle *oracle = context;
    int32_t how = pick(oracle, 0, 3);
    int32_t roll = how == 0 ? low : how == 1 ? high : pick(oracle, low, high);
    PUSH(oracle->arena, oracle->rolls, roll);
    return roll;
}

static void index_nodes(Oracle *oracle, const Fn *fn, const Node *node) {
    if (!node)
        return;
    *map_slot(oracle->arena, &oracle->nodes, (Str){(const char *)&node->expr, sizeof(Expr *)}) =
        (void *)node;
    /* The prover spells `x in [...]` with a name of its own, and reads fewer of the items. */
    bool is_spelt = node->expr->op == OP_LET && node->expr->as.slot >= fn->slot_count;
    for (size_t i = 0; i < (is_spelt ? 1 : node->args.count); i++)
        index_nodes(oracle, fn, node->args.items[i]);
}

static Value run(Oracle *oracle, const Expr *expr, Value *frame);

static Value run_forgiving(Oracle *oracle, const Expr *expr, Value *frame) {
    Value value = run(oracle, expr, frame);
    if (!oracle->eval.fault.missing)
        return value;
    oracle->eval.fault = (Fault){0};
    return (Value){.kind = VALUE_ABSENT};
}

static Value run_operation(Oracle *oracle, const Expr *expr, Value *frame) {
    Value *args = NEW_ARRAY(oracle->eval.arena, Value, expr->args.count + 1);
    for (size_t i = 0; i < expr->args.count; i++) {
        args[i] = run(oracle, expr->args.items[i], frame);
        if (args[i].kind == VALUE_BAD)
            return args[i];
    }
    if (!op_rolls(expr))
        return eval_apply(&oracle->eval, expr, args);
    for (size_t i = 0; i < expr->args.count; i++)
        if (!value_known(&args[i]))
            return args[i];
    if (expr->op == OP_ROLL_DICE)
        return value_number(rulec_dice_roll(&oracle->dealer, &args[0].as.dice), 0, expr->span);
    if (expr->op == OP_ROLL_RANGE) {
        int64_t low = args[0].as.integer, high = args[1].as.integer;
        if (low > high || low < INT32_MIN || high > INT32_MAX)
            fail(oracle, expr->span, "cannot be rolled", low);
        return value_number(deal(oracle, (int32_t)low, (int32_t)high), 0, expr->span);
    }
    const Fn *fn = expr->op == OP_CALL ? expr->as.fn : args[0].as.formula;
    return run(oracle, fn->body, eval_frame(&oracle->eval, fn, args + (expr->op == OP_CALL_CELL)));
}

/* The evaluator never rolls and shows no steps, so the order of evaluation is repeated here. */
static Value step(Oracle *oracle, const Expr *expr, Value *frame) {
    Expr *const *args = expr->args.items;
    switch (expr->op) {
    case OP_LET:
        frame[expr->as.slot] = run(oracle, args[0], frame);
        return run(oracle, args[1], frame);
    case OP_IF: return run(oracle, args[run(oracle, args[0], frame).as.integer ? 1 : 2], frame);
    case OP_AND:
    case OP_OR: {
        Value first = run(oracle, args[0], frame);
        return first.as.integer == (expr->op == OP_OR) ? first : run(oracle, args[1], frame);
    }
    case OP_DEFAULT:
    case OP_HAS: {
        Value first = run_forgiving(oracle, args[0], frame);
        if (expr->op == OP_HAS)
            return value_bool(value_known(&first), expr->span);
        return value_known(&first) ? first : run(oracle, args[1], frame);
    }
    default:
        return op_is_strict(expr->op) || op_rolls(expr) ? run_operation(oracle, expr, frame)
                                                        : eval_expr(&oracle->eval, expr, frame);
    }
}

static Value run(Oracle *oracle, const Expr *expr, Value *frame) {
    Value value = step(oracle, expr, frame);
    const Node *node = map_get(&oracle->nodes, (Str){(const char *)&expr, sizeof expr});
    if (value.kind == VALUE_BAD && !oracle->eval.fault.missing)
        fail(oracle, expr->span, oracle->eval.fault.message, 0);
    if (node && !(value_known(&value) ? range_has(&node->range, value_integer(&value))
                                      : node->range.absent))
        fail(oracle, expr->span, "left its proved range", value_integer(&value));
    return value;
}

static int64_t pick_number(Oracle *oracle, Bounds bounds) {
    bool wide = bounds.low < INT32_MIN || bounds.high > INT32_MAX;
    int64_t least = wide ? INT64_MIN : INT32_MIN, most = wide ? INT64_MAX : INT32_MAX;
    uint64_t last = (uint64_t)bounds.high - (uint64_t)bounds.low;
    uint64_t bits =
        (uint64_t)pick(oracle, 0, INT32_MAX) << 32 | (uint64_t)pick(oracle, 0, INT32_MAX);
    switch (pick(oracle, 0, 11)) {
    case 0: return pick(oracle, 0, 1) ? least : bounds.low - (bounds.low > least);
    case 1: return pick(oracle, 0, 1) ? most : bounds.high + (bounds.high < most);
    case 2:
    case 3: return bounds.low;
    case 4:
    case 5: return bounds.high;
    case 6:
    case 7: return pick(oracle, -3, 3);
    default:
        return (int64_t)((uint64_t)bounds.low + (last == UINT64_MAX ? bits : bits % (last + 1)));
    }
}

/* Sets *raw to what C is given. Returns a bad value for a bad id. */
static Value pick_argument(Oracle *oracle, const Type *type, int64_t *raw) {
    if (type->kind == TYPE_DICE) {
        Value dice = {.kind = VALUE_DICE};
        dice.as.dice =
            (rulec_dice){(uint16_t)pick(oracle, 0, 3), (uint16_t)(pick(oracle, 0, 3) * 400),
                         (int16_t)pick(oracle, -2, 2), (int16_t)(pick(oracle, -3, 3) * 4001)};
        *raw = dice.as.integer;
        rulec_dice_clamp(&dice.as.dice, &dice.as.dice);
        return dice;
    }
    Range range = range_of_type(type);
    if (type->kind == TYPE_NUMBER)
        *raw = pick_number(oracle, type->bounds);
    else if (type->kind != TYPE_BOOL && !pick(oracle, 0, 19))
        *raw = range.values.high + 1;
    else
        *raw = pick(oracle, 0, (int32_t)range.values.high);
    return range_has(&range, *raw) ? value_of_integer(type, *raw) : (Value){.kind = VALUE_BAD};
}

static void trial(Oracle *oracle, const Fn *fn) {
    size_t count = fn->params.count;
    Value *args = NEW_ARRAY(oracle->eval.arena, Value, count + 1), result = {0};
    int64_t *raw = NEW_ARRAY(oracle->eval.arena, int64_t, count + 1);
    bool runs = true;
    for (size_t i = 0; i < count; i++) {
        args[i] = pick_argument(oracle, fn->params.items[i].type, &raw[i]);
        runs &= value_known(&args[i]);
    }
    oracle->rolls.count = 0;
    if (runs) {
        result = run(oracle, fn->body, eval_frame(&oracle->eval, fn, args));
        if (!fn->body->rolls)
            result = eval_call(&oracle->eval, fn, args);
        if (!value_known(&result) || oracle->eval.fault.message)
            fail(oracle, fn->span, "gave no value", 0);
    }
    printf("%.*s %" PRId64 " %zu", STR_ARG(fn->name),
           result.kind == VALUE_DICE ? result.as.integer : value_integer(&result), count);
    for (size_t i = 0; i < count; i++)
        printf(" %" PRId64, raw[i]);
    printf(" %zu", oracle->rolls.count);
    EACH (roll, oracle->rolls)
        printf(" %" PRId32, *roll);
    printf("\n");
}

int main(int argc, char **argv) {
    static Run whole;
    if (argc != 3)
        return 2;
    Worker *worker = run_begin(&whole, 1);
    Program *program = program_load(worker, argv[1]);
    validate(worker, program);
    Prover *prover = prover_new(worker, program, true);
    Oracle oracle = {.arena = &worker->arena, .dealer = {.roll = deal, .context = &oracle}};
    rulec_rng_seed(&oracle.chance, 1);
    EACH (fn, program->fns)
        if (fn_is_compiled(*fn))
            index_nodes(&oracle, *fn, prove_fn(prover, *fn)->body);
    EACH (fn, program->fns) {
        for (long left = strtol(argv[2], NULL, 10); left > 0 && fn_is_compiled(*fn); left--) {
            ArenaMark mark = arena_mark(&worker->scratch);
            oracle.eval = eval_begin(worker, program);
            trial(&oracle, *fn);
            arena_rewind(&worker->scratch, mark);
        }
    }
    int status = 0;
    EACH (finding, worker->findings)
        status |= (*finding)->blocking;
    prover_free(prover);
    run_end(&whole);
    return status;
}
