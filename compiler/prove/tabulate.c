/* Works out at build time what C cannot compute, for every combination of its inputs. */
#include "compiler/prove/walk.h"

/* What an operand's surroundings accept. A look-up that finds nothing ends the whole expression,
   but a list or a record can hold an absent value. Within those, C must not confuse the two. */
typedef struct Lift {
    Need need;
    bool is_within;
} Lift;

/* NULL if C could not tell why the operand has no value. */
static Node *walk_operand(ProofWalk *walk, const Expr *expr, Lift lift) {
    if (!lift.is_within || lift.need != ALLOW_MISSING)
        return walk_expr(walk, expr, lift.need);
    Attempt attempt = attempt_begin(walk);
    Node *operand = walk_expr(walk, expr, ALLOW_ABSENT);
    if (!attempt_failed(walk, &attempt) || !may_retry(walk))
        return operand;
    attempt_undo(walk, &attempt);
    if (expr->op == OP_LOOKUP && op_is_modelled(expr)) {
        operand = walk_expr(walk, expr, ALLOW_MISSING);
        if (attempt_failed(walk, &attempt) || !operand->args.items[0]->range.absent)
            return operand;
        attempt_undo(walk, &attempt);
    }
    return NULL;
}

/* Walks the scalar operands that are always evaluated, and adds them to the node: C can compute
   them, so they may serve as inputs. Returns NULL for a roll anywhere else. */
static Term *lift_operands(ProofWalk *walk, Node *node, const Expr *expr, Lift lift) {
    expr = unless_fileless(walk, expr);
    Node *operand =
        expr != node->expr && type_is_scalar(expr->type) ? walk_operand(walk, expr, lift) : NULL;
    if (operand) {
        PUSH(walk->arena, node->args, operand);
        return operand->term;
    }
    if (!op_is_strict(expr->op) || expr_constant(expr))
        return expr->rolls ? NULL : term_unchecked(walk, expr);
    if (op_rolls(expr))
        return NULL;
    lift.is_within |= op_has(expr->op, TRAIT_HOLDS_ABSENT);
    Terms args = {0};
    for (size_t i = 0, last = last_roll(expr); i < expr->args.count; i++) {
        Term *term = lift_operands(walk, node, expr->args.items[i],
                                   i < last ? (Lift){.need = NEED_VALUE} : lift);
        if (!term)
            return NULL;
        PUSH(walk->arena, args, term);
    }
    return term_of(walk, expr, args.items, args.count);
}

typedef struct Plan {
    Terms inputs;
    uint64_t count; /* UINT64_MAX when it cannot be carried out */
} Plan;

static Plan plan_at(ProofWalk *walk, Term *goal, Cut cut) {
    Plan plan = {0};
    plan.count = find_inputs(walk, goal, cut, &plan.inputs);
    EACH (input, plan.inputs)
        if (!(*input)->holder)
            plan.count = UINT64_MAX;
    return plan;
}

static const Message *describe_input(ProofWalk *walk, Term *input) {
    const Expr *expr = input->holder ? input->holder->expr : input->expr;
    const char *text = expr_text(walk, expr);
    Range range = estimate(walk, input);
    if (input->type->kind == TYPE_DICE)
        return KEEP(walk->arena, input_any_dice, text);
    if (input->type->kind == TYPE_NUMBER)
        return KEEP(walk->arena, input_in_range, text,
                    range_text(walk->arena, &range, scale_of(input->type)));
    return type_is_scalar(input->type) ? KEEP(walk->arena, input_values, text, range_span(&range))
                                       : message_verbatim(walk->arena, str_of(text));
}

static void refuse_inputs(ProofWalk *walk, const Node *node, const Plan *plan) {
    const Message *inputs = NULL, *help = WORDS(many_inputs_help);
    EACH (input, plan->inputs) {
        const Message *one = describe_input(walk, *input);
        inputs = inputs ? KEEP(walk->arena, operands_comma, inputs, one) : one;
        if (!(*input)->holder && (*input)->rolls && type_is_scalar((*input)->type))
            help = WORDS(unnamed_roll_help);
    }
    Finding *finding = refuse(walk, RULE_NOT_COMPILABLE, node->expr, SAY(too_many_inputs, inputs));
    add_note(walk->prover->worker, finding, (Span){0}, SAY(tabulation_note));
    finding->help = help;
}

static void refuse_survey(ProofWalk *walk, const Node *node, const Survey *survey) {
    Worker *worker = walk->prover->worker;
    const Expr *expr = node->expr;
    const Fault *fault = &survey->fault;
    if (survey->too_costly || (fault->reason && fault->rule == RULE_LIMIT_EXCEEDED)) {
        Finding *finding = refuse(walk, RULE_NOT_COMPILABLE, expr, SAY(tabulation_too_long));
        finding->help = WORDS(long_tabulation_help);
        if (fault->reason)
            add_note(worker, finding, (Span){0}, *fault->reason);
        return;
    }
    const char *text = expr_text(walk, survey->absent ? survey->absent : expr);
    Span place = survey->absent ? survey->absent->span : fault->span;
    Finding *finding = refuse(walk, RULE_UNSAFE_FORMULA, expr,
                              fault->reason ? *fault->reason : SAY(value_may_be_absent, text));
    if (place.source == expr->span.source && place.start >= expr->span.start &&
        place.end <= expr->span.end)
        finding->span = place;
    else if (fault->span.source)
        add_note(worker, finding, fault->span, SAY(fault_lies_here));
    add_example(walk, finding, survey->example);
    if (!survey->inputs.count && fault->reason) {
        if (fault->suggestion.len)
            add_suggestion(worker, finding, fault->suggestion);
        return;
    }
    add_help(worker, finding,
             !fault->reason || fault->missing ? SAY(absent_value_help, text)
                                              : SAY(failing_inputs_help));
}

static void keep_results(ProofWalk *walk, Node *node, const Survey *survey, uint64_t count) {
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
    if (survey->met_bad_value && !is_blocked(walk))
        refuse(walk, RULE_NOT_COMPILABLE, node->expr, SAY(tabulation_meets_fault));
}

static bool same_inputs(const Plan *a, const Plan *b) {
    return a->inputs.count == b->inputs.count &&
           (!a->inputs.count ||
            memcmp(a->inputs.items, b->inputs.items, a->inputs.count * sizeof(Term *)) == 0);
}

static Plan *smallest_plan(Plan *plans, size_t count, uint64_t most) {
    Plan *best = plans;
    for (size_t i = 1; i < count; i++)
        best = plans[i].count < best->count ? &plans[i] : best;
    return best->count <= most ? best : NULL;
}

/* The smallest table is tried first. A larger one may succeed where it fails, because inputs that
   depend on each other give it combinations that cannot arise. For the same reason, the
   failure that is reported is that of the plan nearest to the sources. */
static void carry_out(ProofWalk *walk, Node *node, Need need, Plan *plans, size_t count,
                      uint64_t most) {
    Survey failed = {0};
    const Plan *nearest = NULL;
    for (Plan *plan; (plan = smallest_plan(plans, count, most));) {
        Survey survey = {.goal = node->term,
                         .need = need,
                         .inputs = plan->inputs,
                         .steps = &walk->allowance.tabulating};
        if (walk->prover->keeps_nodes)
            survey.results = NEW_ARRAY(walk->arena, Value, plan->count + 1);
        if (survey_run(walk, &survey)) {
            keep_results(walk, node, &survey, plan->count);
            return;
        }
        if (!nearest || plan < nearest) {
            nearest = plan;
            failed = survey;
        }
        for (size_t i = 0; i < count; i++)
            if (survey.too_costly || same_inputs(&plans[i], plan))
                plans[i].count = UINT64_MAX;
    }
    if (nearest)
        refuse_survey(walk, node, &failed);
    else
        refuse_inputs(walk, node, &plans[count - 1]);
}

Node *tabulate(ProofWalk *walk, const Expr *expr, Need need, uint64_t most) {
    Node *node = node_new(walk, expr);
    node->term = lift_operands(
        walk, node, expr, (Lift){.need = need == NEED_VALUE && !expr->rolls ? ALLOW_ABSENT : need});
    if (!node->term)
        return refuse_value(walk, expr);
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
    carry_out(walk, node, need, plans, COUNT_OF(plans), most);
    for (size_t i = 0; i < operands; i++)
        if (node->args.items[i]->term->holder == node->args.items[i])
            node->args.items[i]->term->holder = NULL;
    return node;
}
