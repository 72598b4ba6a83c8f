/* Usage: formula_oracle RULES TRIALS. Runs each compiled fn of a game on the ends of its ranges,
   beyond them and in between, and prints a line for each trial:
       NAME, then three lists, each after its length: the result, the arguments, the rolls
   A record is its parts, with a 0 or 1 before one that is optional. Dice are the integer that holds
   their bytes. The last lines say what the formulas were made of:
       # odds N         how many distributions were compared
       # NAME N M       how often an operation was written, and how often C computes it
   It fails if a formula faults, if a subexpression leaves its proved range, or if the evaluator or
   the exact odds say otherwise. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "compiler/odds/odds.h"
#include "tests/formulas/reference.h"
#include "validators/validate.h"

/* The odds of one trial in so many are compared, if there are few enough ways to roll. */
enum { ODDS_EVERY = 10, MOST_PATHS = 300 };

#define NAME_OF_OP(name, ...) [OP_##name] = #name,
#define OP_NAMES(family, strict) OPS_##family(NAME_OF_OP, NAME_OF_OP)
static const char *const op_names[] = {FAMILIES(OP_NAMES)};

typedef struct Roll {
    int32_t value, low, high;
} Roll;

typedef VEC(int64_t) Words;

typedef struct Oracle {
    Reference reference;
    Arena *scratch;
    rulec_rng chance; /* picks arguments and rolls */
    VEC(Roll) rolls;
    size_t rolled;     /* how many of them this run has made */
    bool takes_lowest; /* for a new roll */
    size_t odds, written[COUNT_OF(op_names)], computed[COUNT_OF(op_names)];
} Oracle;

static int32_t pick(Oracle *oracle, int32_t low, int32_t high) {
    return rulec_rng_range(&oracle->chance, low, high);
}

static int32_t deal(void *context, int32_t low, int32_t high) {
    Oracle *oracle = context;
    if (oracle->rolled == oracle->rolls.count) {
        int32_t how = oracle->takes_lowest ? 0 : pick(oracle, 0, 3);
        Roll roll = {how == 0 ? low : how == 1 ? high : pick(oracle, low, high), low, high};
        PUSH(oracle->reference.arena, oracle->rolls, roll);
    }
    return oracle->rolls.items[oracle->rolled++].value;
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

static Value pick_dice(Oracle *oracle, int64_t *raw) {
    static const int kinds[] = {RULEC_DICE_PLAIN, RULEC_DICE_PLAIN, RULEC_DICE_EXPLODING,
                                RULEC_DICE_FUDGE};
    Value dice = {.kind = VALUE_DICE};
    dice.as.dice.count = (uint16_t)pick(oracle, 0, 3);
    dice.as.dice.faces = (uint16_t)(pick(oracle, 0, 3) * (pick(oracle, 0, 1) ? 400 : 2));
    dice.as.dice.keep = (int16_t)kinds[pick(oracle, 0, 3)];
    dice.as.dice.keep = (int16_t)(dice.as.dice.keep + pick(oracle, -2, 2));
    dice.as.dice.modifier = (int16_t)(pick(oracle, -3, 3) * 4001);
    *raw = dice.as.integer;
    rulec_dice_clamp(&dice.as.dice, &dice.as.dice);
    return dice;
}

/* Some of its bits are no member's. */
static Value pick_flags(Oracle *oracle, const Type *member, int64_t *raw) {
    Values members = {0};
    *raw = (uint32_t)pick(oracle, INT32_MIN, INT32_MAX);
    for (size_t i = 0; i < member->enumeration->members.count; i++)
        if (*raw >> enum_value(member->enumeration, i) & 1)
            PUSH(oracle->scratch, members, value_of_integer(member, (int64_t)i));
    return value_of_items(VALUE_LIST, members.items, members.count, (Span){0});
}

/* Sets *raw to what C is given. Returns a bad value for a bad id. */
static Value pick_scalar(Oracle *oracle, const Type *type, int64_t *raw) {
    if (type->kind == TYPE_DICE)
        return pick_dice(oracle, raw);
    if (is_flags(type))
        return pick_flags(oracle, item_of(type), raw);
    if (type->kind == TYPE_NUMBER)
        return value_of_integer(type, *raw = pick_number(oracle, type->bounds));
    int64_t last = range_of_type(type).values.high,
            position = *raw = pick(oracle, 0, (int32_t)last);
    if (type->kind == TYPE_ENUM)
        *raw = enum_value(type->enumeration, (size_t)position);
    if (type->kind == TYPE_BOOL || pick(oracle, 0, 29))
        return value_of_integer(type, position);
    *raw = type->kind == TYPE_ENUM && type->enumeration->values ? 99 : last + 1;
    return (Value){.kind = VALUE_BAD};
}

static Value pick_argument(Oracle *oracle, const Type *type, Words *raw) {
    if (type->kind != TYPE_RECORD) {
        int64_t word = 0;
        Value value = pick_scalar(oracle, type, &word);
        PUSH(oracle->scratch, *raw, word);
        return value;
    }
    const Fields *fields = &type->record->fields;
    Value record = value_of_items(VALUE_RECORD, NEW_ARRAY(oracle->scratch, Value, fields->count),
                                  fields->count, (Span){0});
    EACH (field, *fields) {
        bool is_present = !(*field)->optional || pick(oracle, 0, 2);
        if ((*field)->optional)
            PUSH(oracle->scratch, *raw, is_present);
        Value value = pick_argument(oracle, (*field)->type, raw);
        record.as.items[(*field)->slot] = is_present ? value : (Value){.kind = VALUE_ABSENT};
        if (is_present && value.kind == VALUE_BAD)
            record.kind = VALUE_BAD;
    }
    return record;
}

static Words words_of(Oracle *oracle, const Type *type, Value whole) {
    Parts parts = parts_of(oracle->scratch, type);
    Words words = {0};
    EACH (part, parts) {
        Value value = part_value(whole, part);
        if (part->optional)
            PUSH(oracle->scratch, words, value_known(&value));
        PUSH(oracle->scratch, words,
             value.kind == VALUE_DICE   ? value.as.integer
             : value.kind == VALUE_LIST ? flags_mask(&value)
             : value.kind == VALUE_ENUM ? enum_value(value.as.enumeration, value.len)
                                        : value_integer(&value));
    }
    return words;
}

static bool same_result(Oracle *oracle, const Fn *fn, Value a, Value b) {
    Words x = words_of(oracle, fn_result(fn), a), y = words_of(oracle, fn_result(fn), b);
    bool same = value_known(&a) && value_known(&b);
    for (size_t i = 0; i < MIN(x.count, y.count); i++)
        same &= x.items[i] == y.items[i];
    return same;
}

typedef struct Path {
    Value result;
    VEC(int64_t) sizes; /* of each roll on the way */
} Path;

/* Follows every way to roll. Returns how many there are, or 0 if too many. */
static size_t follow_paths(Oracle *oracle, const Fn *fn, const Value *args, Path *paths) {
    oracle->rolls.count = 0;
    for (size_t count = 0; count < MOST_PATHS; count++) {
        oracle->rolled = 0;
        paths[count].result = reference_call(&oracle->reference, fn, args);
        int64_t ways = 1;
        EACH (roll, oracle->rolls) {
            PUSH(oracle->scratch, paths[count].sizes, (int64_t)roll->high - roll->low + 1);
            ways = MIN(ways * ((int64_t)roll->high - roll->low + 1), INT32_MAX / 2);
        }
        if (!count && ways > MOST_PATHS)
            return 0;
        while (oracle->rolls.count && oracle->rolls.items[oracle->rolls.count - 1].value ==
                                          oracle->rolls.items[oracle->rolls.count - 1].high)
            oracle->rolls.count--;
        if (!oracle->rolls.count)
            return count + 1;
        oracle->rolls.items[oracle->rolls.count - 1].value++;
    }
    return 0;
}

/* Whether the paths and the distribution give this result the same chance. */
static bool same_chance(Oracle *oracle, const Fn *fn, Value result, const Path *paths, size_t count,
                        const Distribution *odds) {
    mpq_t difference, share;
    mpq_inits(difference, share, NULL);
    for (size_t i = 0; i < count; i++) {
        mpq_set_ui(share, same_result(oracle, fn, result, paths[i].result), 1);
        EACH (size, paths[i].sizes)
            mpz_mul_ui(mpq_denref(share), mpq_denref(share), (unsigned long)*size);
        mpq_canonicalize(share);
        mpq_add(difference, difference, share);
    }
    for (size_t i = 0; i < odds->count; i++) {
        distribution_chance(share, odds, odds->outcomes[i].weight);
        if (same_result(oracle, fn, result, odds->outcomes[i].value))
            mpq_sub(difference, difference, share);
    }
    bool same = mpq_sgn(difference) == 0;
    mpq_clears(difference, share, NULL);
    return same;
}

static void compare_odds(Oracle *oracle, const Fn *fn, const Value *args) {
    Eval *eval = &oracle->reference.eval;
    Path *paths = NEW_ARRAY(oracle->scratch, Path, MOST_PATHS);
    oracle->takes_lowest = true;
    size_t count = follow_paths(oracle, fn, args, paths);
    oracle->takes_lowest = false;
    if (!count)
        return;
    Distribution *odds = odds_of(eval, fn->body, eval_frame(eval, fn, args));
    if (!odds)
        reference_fail(&oracle->reference, fn->span,
                       eval->fault.reason ? message_words(oracle->scratch, NULL, eval->fault.reason)
                                          : "has no odds",
                       0);
    for (size_t i = 0; i < odds->count; i++)
        if (!value_known(&odds->outcomes[i].value) ||
            !same_chance(oracle, fn, odds->outcomes[i].value, paths, count, odds))
            reference_fail(&oracle->reference, fn->span, "has other odds",
                           value_integer(&odds->outcomes[i].value));
    distribution_release(odds);
    oracle->odds += count > 1;
}

static void print_words(Words words) {
    printf(" %zu", words.count);
    EACH (word, words)
        printf(" %" PRId64, *word);
}

static void trial(Oracle *oracle, const Fn *fn, bool with_odds) {
    Value *args = NEW_ARRAY(oracle->scratch, Value, fn->params.count + 1), result = {0};
    Words raw = {0}, rolls = {0};
    bool runs = true;
    for (size_t i = 0; i < fn->params.count; i++) {
        args[i] = pick_argument(oracle, fn->params.items[i].type, &raw);
        runs &= value_known(&args[i]);
    }
    oracle->rolls.count = oracle->rolled = 0;
    if (runs)
        result = reference_call(&oracle->reference, fn, args);
    if (runs && !fn->body->rolls &&
        !same_result(oracle, fn, result, eval_call(&oracle->reference.eval, fn, args)))
        reference_fail(&oracle->reference, fn->span, "is evaluated otherwise",
                       value_integer(&result));
    EACH (roll, oracle->rolls)
        PUSH(oracle->scratch, rolls, roll->value);
    printf("%.*s", STR_ARG(fn->name));
    print_words(words_of(oracle, fn_result(fn), result));
    print_words(raw);
    print_words(rolls);
    printf("\n");
    if (runs && with_odds)
        compare_odds(oracle, fn, args);
}

static void count_written(Oracle *oracle, const Expr *expr) {
    oracle->written[expr->op]++;
    EACH (arg, expr->args)
        count_written(oracle, *arg);
}

static void count_computed(Oracle *oracle, const Node *node) {
    oracle->computed[node->expr->op] += !node->tabulation;
    EACH (arg, node->args)
        if (*arg)
            count_computed(oracle, *arg);
}

static void run_trials(Oracle *oracle, Worker *worker, Program *program, long trials) {
    Prover *prover = prover_new(worker, program, true);
    VEC(const Fn *) fns = {0};
    EACH (fn, program->fns) {
        const Proof *proof = prove_fn(prover, *fn);
        if (!proof->body || proof->findings.count)
            continue;
        PUSH(&worker->arena, fns, *fn);
        reference_watch(&oracle->reference, proof);
        count_written(oracle, (*fn)->body);
        count_computed(oracle, proof->body);
    }
    EACH (fn, fns) {
        for (long n = 0; n < trials; n++) {
            ArenaMark mark = arena_mark(oracle->scratch);
            oracle->reference.eval = eval_begin(worker, program);
            trial(oracle, *fn, n % ODDS_EVERY == 0);
            arena_rewind(oracle->scratch, mark);
        }
    }
    prover_free(prover);
}

int main(int argc, char **argv) {
    static Run whole;
    static Oracle oracle;
    if (argc != 3)
        return 2;
    Worker *worker = run_begin(&whole, 1);
    Program *program = program_load(worker, argv[1]);
    program->odds = odds_eval;
    validate(worker, program);
    oracle.reference =
        (Reference){.arena = &worker->arena, .dealer = {.roll = deal, .context = &oracle}};
    oracle.scratch = &worker->scratch;
    rulec_rng_seed(&oracle.chance, 1);
    run_trials(&oracle, worker, program, strtol(argv[2], NULL, 10));
    printf("# odds %zu\n", oracle.odds);
    for (size_t op = 0; op < COUNT_OF(op_names); op++)
        if (op_family((Op)op) != FAMILY_SYNTAX)
            printf("# %s %zu %zu\n", op_names[op], oracle.written[op], oracle.computed[op]);
    int status = 0;
    EACH (finding, worker->findings)
        status |= (*finding)->blocking;
    run_end(&whole);
    return status;
}
