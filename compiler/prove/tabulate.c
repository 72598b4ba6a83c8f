/* Works out at build time what C cannot compute, for every combination of its inputs. */
#include <inttypes.h>

#include "compiler/prove/walk.h"

static bool is_taken_whole(Op op) {
    return op == OP_LET || op == OP_FOR || op == OP_MEAN || op == OP_CHANCE || op == OP_CONST;
}

Term *term_unchecked(Walk *walk, const Expr *expr) {
    if (expr_constant(expr))
        return term_of(walk, expr, NULL, 0);
    if (expr->op == OP_LOCAL)
        return walk->locals.items[expr->as.slot].term;
    if (is_taken_whole(expr->op))
        return term_whole(walk, expr);
    Terms args = {0};
    EACH (arg, expr->args) {
        Term *term = term_unchecked(walk, *arg);
        PUSH(walk->arena, args, term);
    }
    return term_of(walk, expr, args.items, args.count);
}

/* Walks the scalar operands that are always evaluated, and adds them to the node: C can compute
   them, so they may serve as inputs. Returns NULL for a roll anywhere else. */
static Term *lift(Walk *walk, Node *node, const Expr *expr, Need need) {
    if (expr != node->expr && type_is_scalar(expr->type)) {
        Node *operand = walk_expr(walk, expr, need);
        PUSH(walk->arena, node->args, operand);
        return operand->term;
    }
    if (!op_is_strict(expr->op) || expr_constant(expr))
        return expr->rolls ? NULL : term_unchecked(walk, expr);
    Terms args = {0};
    EACH (arg, expr->args) {
        Term *term = lift(walk, node, *arg, need);
        if (!term)
            return NULL;
        PUSH(walk->arena, args, term);
    }
    return op_rolls(expr) ? NULL : term_of(walk, expr, args.items, args.count);
}

typedef struct Plan {
    Terms inputs;
    uint64_t count; /* UINT64_MAX when it cannot be carried out */
} Plan;

static Plan plan_at(Walk *walk, Term *goal, Cut cut) {
    Plan plan = {0};
    plan.count = find_inputs(walk, goal, cut, &plan.inputs);
    EACH (input, plan.inputs)
        if (!(*input)->holder)
            plan.count = UINT64_MAX;
    return plan;
}

static void refuse_inputs(Walk *walk, const Node *node, const Plan *plan) {
    Worker *worker = walk->prover->worker;
    const char *help = "narrow its inputs' ranges, or compute it with arithmetic or a field";
    Buf inputs = {0};
    EACH (input, plan->inputs) {
        const Term *term = *input;
        Range range = estimate(walk, *input);
        buf_printf(&inputs, "%s%s", inputs.len ? ", " : "",
                   expr_text(walk, term->holder ? term->holder->expr : term->expr));
        if (term->type->kind == TYPE_DICE)
            buf_puts(&inputs, " (any dice)");
        else if (term->type->kind == TYPE_NUMBER)
            buf_printf(&inputs, " (%s)", range_text(walk->arena, &range, scale_of(term->type)));
        else
            buf_printf(&inputs, " (%" PRIu64 " values)", range_span(&range));
        if (!term->holder)
            help = "name the roll's result with let, and use that name";
    }
    Finding *finding =
        refuse(walk, RULE_NOT_COMPILABLE, node->expr,
               "C cannot compute this, and its inputs are too many to tabulate: %.*s",
               STR_ARG(buf_str(&inputs)));
    buf_free(&inputs);
    add_note_printf(
        worker, finding, (Span){0},
        "text, lists, odds and omitted fields are worked out at build time, for at most 65,536 "
        "combinations of inputs");
    add_help_printf(worker, finding, "%s", help);
}

static void refuse_survey(Walk *walk, const Node *node, const Survey *survey) {
    Worker *worker = walk->prover->worker;
    const Expr *expr = node->expr;
    const Fault *fault = &survey->fault;
    if (survey->too_costly || (fault->message && fault->rule == RULE_LIMIT_EXCEEDED)) {
        Finding *finding = refuse(walk, RULE_NOT_COMPILABLE, expr,
                                  "C cannot compute this, and tabulating it takes too many steps");
        add_help_printf(worker, finding,
                        "narrow its inputs' ranges, or keep the result in a field");
        if (fault->message)
            add_note_printf(worker, finding, (Span){0}, "%s", fault->message);
        return;
    }
    const char *text = expr_text(walk, survey->absent ? survey->absent : expr);
    Span place = survey->absent ? survey->absent->span : fault->span;
    Finding *finding =
        refuse(walk, RULE_UNSAFE_FORMULA, expr, "%s",
               fault->message ? fault->message : format(walk->arena, "%s may be absent", text));
    if (place.source == expr->span.source && place.start >= expr->span.start &&
        place.end <= expr->span.end)
        finding->span = place;
    else if (fault->span.source)
        add_note_printf(worker, finding, fault->span, "it fails here");
    if (survey->inputs.count)
        add_note_printf(worker, finding, (Span){0}, "for example when %s", survey->example);
    if (!survey->inputs.count && fault->message) {
        if (fault->suggestion.len)
            add_suggestion(worker, finding, fault->suggestion);
        return;
    }
    if (!fault->message || fault->missing)
        add_help_printf(worker, finding, "give a fallback with ??, or test first that has(%s)",
                        text);
    else
        add_help_printf(worker, finding,
                        "rule such inputs out with a condition or a narrower range");
}

static void keep_results(Walk *walk, Node *node, const Survey *survey, uint64_t count) {
    Tabulation *tabulation = NEW(walk->arena, Tabulation);
    tabulation->results = survey->results;
    tabulation->count = (size_t)count;
    EACH (input, survey->inputs) {
        Node *holder = (*input)->holder;
        size_t place = 0;
        while (place < node->args.count && node->args.items[place] != holder)
            place++;
        if (place == node->args.count) {
            Node *variable = arena_copy(walk->arena, holder, sizeof *holder);
            PUSH(walk->arena, node->args, variable);
        }
        node->args.items[place]->range = estimate(walk, *input);
        PUSH(walk->arena, tabulation->inputs, place);
    }
    node->tabulation = tabulation;
    node->range = survey->range;
    if (survey->met_bad_value && !walk->prover->blocked)
        refuse(walk, RULE_NOT_COMPILABLE, node->expr,
               "this cannot be compiled while a value that it reads is faulty");
}

static bool same_inputs(const Plan *a, const Plan *b) {
    return a->inputs.count == b->inputs.count &&
           (!a->inputs.count ||
            memcmp(a->inputs.items, b->inputs.items, a->inputs.count * sizeof(Term *)) == 0);
}

static Plan *smallest_plan(Plan *plans, size_t count) {
    Plan *best = plans;
    for (size_t i = 1; i < count; i++)
        best = plans[i].count < best->count ? &plans[i] : best;
    return best->count <= LIMIT_COMBINATIONS ? best : NULL;
}

/* The smallest table is tried first. A larger one may succeed where it fails, because inputs that
   depend on each other give it combinations that cannot arise. */
static void carry_out(Walk *walk, Node *node, Need need, Plan *plans, size_t count) {
    Survey survey = {0};
    for (Plan *plan; (plan = smallest_plan(plans, count));) {
        survey = (Survey){
            .goal = node->term, .need = need, .inputs = plan->inputs, .steps = &walk->tabulating};
        if (walk->prover->keeps_nodes)
            survey.results = NEW_ARRAY(walk->arena, Value, plan->count + 1);
        if (survey_run(walk, &survey)) {
            keep_results(walk, node, &survey, plan->count);
            return;
        }
        for (size_t i = 0; i < count; i++)
            if (same_inputs(&plans[i], plan))
                plans[i].count = UINT64_MAX;
    }
    if (survey.goal)
        refuse_survey(walk, node, &survey);
    else
        refuse_inputs(walk, node, &plans[count - 1]);
}

Node *refuse_roll(Walk *walk, const Expr *expr) {
    Finding *finding =
        refuse(walk, RULE_NOT_COMPILABLE, expr,
               "this rolls within a loop, or among text, lists or records, which C lacks");
    add_help_printf(
        walk->prover->worker, finding,
        "roll first and name the result with let; for n dice, write roll(dice(\"{n}d6\"))");
    Node *node = node_new(walk, expr);
    node->term = term_leaf(walk, expr->type, expr, range_none());
    return node;
}

Node *tabulate(Walk *walk, const Expr *expr, Need need) {
    Node *node = node_new(walk, expr);
    node->term = lift(walk, node, expr, expr->rolls ? NEED_VALUE : MAX(need, ALLOW_ABSENT));
    if (!node->term)
        return refuse_roll(walk, expr);
    if (range_is_impossible(&node->term->known))
        return node;
    EACH (operand, node->args)
        if (range_is_impossible(&(*operand)->range))
            return node;
    Plan plans[3] = {plan_at(walk, node->term, CUT_SOURCES),
                     plan_at(walk, node->term, CUT_HOLDERS)};
    size_t operands = node->args.count;
    EACH (operand, node->args)
        if (!(*operand)->term->holder)
            (*operand)->term->holder = *operand;
    plans[2] = plan_at(walk, node->term, CUT_HOLDERS);
    carry_out(walk, node, need, plans, COUNT_OF(plans));
    for (size_t i = 0; i < operands; i++)
        if (node->args.items[i]->term->holder == node->args.items[i])
            node->args.items[i]->term->holder = NULL;
    return node;
}
