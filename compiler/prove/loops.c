/* Loops that C runs: one turn is walked, with an item that stands for them all. */
#include "compiler/prove/walk.h"

const Expr *unless_fileless(ProofWalk *walk, const Expr *expr) {
    const Expr *rows = expr->op == OP_PICK ? expr->args.items[0] : NULL;
    if (!rows || rows->op != OP_TABLE || !rows->as.table->absent)
        return expr;
    return expr_made(walk, OP_LITERAL, expr->type, expr->span, NULL, NULL);
}

bool walk_sequence(ProofWalk *walk, Node *loop, Need need) {
    Node *sequence = walk_expr(walk, loop->expr->args.items[0], need);
    while (loop->args.count < loop->expr->args.count)
        PUSH(walk->arena, loop->args, NULL);
    loop->args.items[0] = sequence;
    walk->longest_loop = MAX(walk->longest_loop, sequence->items.count.high);
    /* Its rolls all come before the loop's own, and a pick goes through it twice. */
    bool is_whole =
        loop->expr->op == OP_PICK ||
        (sequence->expr->rolls && (loop->expr->op == OP_FIRST || loop->expr->args.items[1]->rolls ||
                                   loop->expr->args.items[2]->rolls));
    return !range_is_impossible(&sequence->range) && (!is_whole || keep_in_array(walk, sequence));
}

/* An item that stays in its table, as `list[index]`: what C cannot compute of it, such as a test of
   its text, can then be tabulated by row and index. */
static Term *indexed_item(ProofWalk *walk, Node *loop, const Expr *index) {
    const Node *list = loop->args.items[0];
    Term *terms[] = {list->term, term_leaf(walk, index->type, NULL,
                                           range_between(0, list->items.count.high - 1))};
    terms[1]->is_loose = true;
    loop->is_indexed = true;
    loop->index = bind_local(walk, index->as.slot, index->name, terms[1], (Local){0});
    assume(walk, term_made(walk, OP_LESS, terms[1], term_made(walk, OP_LEN, list->term, NULL)),
           true);
    Term *item = term_of(
        walk,
        expr_made(walk, OP_ITEM, item_of(list->expr->type), list->expr->span, list->expr, index),
        terms, 2);
    learn(walk, item, list->items.range);
    return item;
}

static Term *bind_item(ProofWalk *walk, Node *loop, const Expr *index) {
    const Node *sequence = loop->args.items[0];
    const Type *list = sequence->expr->type;
    const Type *type = list->kind == TYPE_RANGE ? plain_type(TYPE_NUMBER) : item_of(list);
    Term *item = index ? indexed_item(walk, loop, index)
                       : term_leaf(walk, type, NULL, sequence->items.range);
    item->is_loose = list->kind != TYPE_RANGE && sequence->expr->op != OP_TABLE;
    learn_contents(walk, item, sequence->items.contents);
    Local from = {.is_place =
                      sequence->items.are_places && !type_is_scalar(type) && !is_flags(type)};
    loop->variable = bind_local(walk, loop->expr->as.slot, loop->expr->name, item, from);
    return item;
}

static bool lies_between_ends(ProofWalk *walk, const Node *range, Term *item) {
    Term *low = range->args.items[0]->term, *high = range->args.items[1]->term;
    /* As in 0..len(list) - 1, where it is the length that matters. */
    bool is_short = high->op == OP_SUBTRACT && estimate(walk, high->args[1]).values.low > 0;
    return assume(walk, term_made(walk, OP_LESS_EQUAL, low, item), true) &&
           assume(walk, term_made(walk, OP_LESS_EQUAL, item, high), true) &&
           (!is_short || assume(walk, term_made(walk, OP_LESS, item, high->args[0]), true));
}

Turn walk_turn(ProofWalk *walk, Node *loop) {
    const Node *sequence = loop->args.items[0];
    Node **args = loop->args.items;
    args[1] = args[2] = NULL;
    if (range_is_empty(&sequence->range) || !sequence->items.count.high ||
        range_is_empty(&sequence->items.range))
        return (Turn){0};
    const Type *item = sequence->is_place ? item_of(sequence->expr->type) : NULL;
    const Expr *index =
        item && !type_is_scalar(item) && !is_flags(item)
            ? local_made(walk, plain_type(TYPE_NUMBER), sequence->expr->span, loop->expr->name)
            : NULL;
    Turn turn = {.item = bind_item(walk, loop, index)};
    if (sequence->expr->op != OP_RANGE || lies_between_ends(walk, sequence, turn.item)) {
        Node *test = args[1] = walk_expr(walk, loop->expr->args.items[1], ALLOW_ABSENT);
        Knowledge before = knowledge_mark(walk);
        bool may_fail = assume(walk, test->term, false);
        forget_since(walk, before);
        bool may_hold = assume(walk, test->term, true);
        test->range.values = (Interval){!may_fail, may_hold};
        if (may_hold)
            args[2] = walk_expr(walk, loop->expr->args.items[2], ALLOW_ABSENT);
        turn.is_sure = may_hold && !may_fail && !test->range.absent && !args[2]->range.absent;
    }
    unbind_local(walk, loop->expr->as.slot);
    if (index)
        unbind_local(walk, index->as.slot);
    if (args[2] && walk->prover->keeps_nodes)
        loop->search = find_search(walk, loop);
    return turn;
}

/* How many turns give a value. */
static Interval giving_turns(const Node *loop, Turn turn) {
    Interval count = loop->args.items[0]->items.count;
    const Node *body = loop->args.items[2];
    return (Interval){turn.is_sure ? count.low : 0,
                      body && !range_is_empty(&body->range) ? count.high : 0};
}

static void finish_for(Node *loop, Interval turns) {
    const Node *body = loop->args.items[2];
    loop->range = range_between(0, 0);
    loop->items = (Items){.range = turns.high ? body->range : range_none(), .count = turns};
    loop->items.range.absent = false;
    if (!turns.high || !type_is_list(body->expr->type))
        return;
    loop->items = body->items;
    loop->items.count = (Interval){saturating_multiply(turns.low, body->items.count.low),
                                   saturating_multiply(turns.high, body->items.count.high)};
}

static void finish_first(ProofWalk *walk, Node *loop, Interval turns) {
    if (turns.high)
        node_join(walk, loop, loop->args.items[2]);
    loop->range.absent = !turns.low;
}

/* The items that can be picked, within the turn. */
static void weigh_items(ProofWalk *walk, Node *pick, Turn turn) {
    Node *weight = pick->args.items[2];
    if (!weight || !check_natural(walk, weight, WORDS(weight_may_be_negative)))
        return;
    Expr *zero = expr_made(walk, OP_LITERAL, weight->expr->type, (Span){0}, NULL, NULL);
    zero->as.value = value_number(0, 0, (Span){0});
    if (assume(walk, term_made(walk, OP_GREATER, weight->term, term_of(walk, zero, NULL, 0)), true))
        pick->range = estimate(walk, turn.item);
}

/* The sum of the weights, as if it had been written. */
static Term *total_weight(ProofWalk *walk, const Expr *pick) {
    Type *number = plain_type(TYPE_NUMBER);
    Expr *weights = expr_made(walk, OP_FOR, list_type(walk->arena, number), pick->span, NULL, NULL);
    EACH (arg, pick->args)
        PUSH(walk->arena, weights->args, *arg);
    weights->as.slot = pick->as.slot;
    return term_unchecked(walk, expr_made(walk, OP_SUM, number, pick->span, weights, NULL));
}

static bool finish_pick(ProofWalk *walk, Node *pick, Interval turns, Need need) {
    const Node *sequence = pick->args.items[0];
    Range *total = NEW(walk->arena, Range);
    *total = turns.high ? range_of_sums(turns, &pick->args.items[2]->range) : range_between(0, 0);
    Term *sum = sequence->expr->rolls ? NULL : total_weight(walk, pick->expr);
    bool is_vague =
        total->values.high > INT32_MAX || (total->values.low <= 0 && need != ALLOW_MISSING);
    if (sum && (is_vague || !sum->leaves) && settle(walk, sum, ALLOW_MISSING, NULL) &&
        !range_is_empty(&sum->known))
        total->values = sum->known.values;
    pick->running = total;
    pick->range.absent = total->values.low <= 0;
    if (total->values.high <= INT32_MAX)
        return true;
    refuse(walk, RULE_UNSAFE_FORMULA, pick->expr, SAY(weights_may_overflow, total->values.high))
        ->help = WORDS(overflow_help);
    return false;
}

Node *walk_loop(ProofWalk *walk, const Expr *expr, Need need) {
    const Type *body = expr->args.items[2]->type;
    if (expr->op == OP_FOR ? !type_is_scalar(body) && body->kind != TYPE_LIST : !type_is_held(body))
        return refuse_value(walk, expr);
    Node *loop = node_new(walk, expr);
    size_t findings = walk->proof->findings.count;
    if (!walk_sequence(walk, loop, need))
        return node_refused(walk, expr);
    Knowledge before = knowledge_mark(walk);
    Turn turn = walk_turn(walk, loop);
    if (expr->op == OP_PICK)
        weigh_items(walk, loop, turn);
    forget_since(walk, before);
    bool is_sound = walk->proof->findings.count == findings;
    for (size_t i = 1; i < loop->args.count; i++)
        is_sound &= !loop->args.items[i] || !range_is_impossible(&loop->args.items[i]->range) ||
                    !is_blocked(walk);
    if (!is_sound ||
        (expr->op == OP_PICK && !finish_pick(walk, loop, giving_turns(loop, turn), need)))
        return node_refused(walk, expr);
    if (expr->op == OP_FOR)
        finish_for(loop, giving_turns(loop, turn));
    else if (expr->op == OP_FIRST)
        finish_first(walk, loop, giving_turns(loop, turn));
    const Node *sequence = loop->args.items[0];
    loop->range.absent |= sequence->range.absent;
    loop->term = expr->op == OP_PICK ? term_leaf(walk, expr->type, expr, loop->range)
                                     : term_opaque(walk, expr);
    if (expr->op == OP_PICK)
        loop->term->contents = sequence->items.contents;
    return loop;
}
