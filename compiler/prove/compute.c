/* Expressions that C can compute and that the build can also tabulate: the two ways, and the choice
   between them. */
#include "compiler/prove/walk.h"

/* A table of this many results is always kept: it is about as small as code, and faster. */
enum { SMALL_TABLE = 256 };

static bool has_item(const Value *list, ValueKind kind) {
    bool found = false;
    for (size_t i = 0; list->kind == VALUE_LIST && i < list->len; i++)
        found |= list->as.items[i].kind == kind;
    return found;
}

Node *walk_constant(ProofWalk *walk, const Expr *expr) {
    Eval eval = eval_begin(walk->prover->worker, walk->prover->program);
    eval.arena = walk->arena;
    Value value = eval_expr(&eval, expr, NEW_ARRAY(walk->arena, Value, walk->locals.count + 1));
    bool is_list = value.kind == VALUE_LIST;
    if (is_blocked(walk) && !eval.fault.reason &&
        (value.kind == VALUE_BAD || has_item(&value, VALUE_BAD)))
        return node_refused(walk, expr); /* it rests on a fault already reported */
    if (!value_known(&value) || has_item(&value, VALUE_BAD) || has_item(&value, VALUE_ABSENT) ||
        !(is_list ? !value.len || type_is_held(item_of(expr->type)) : type_is_held(expr->type)))
        return refuse_value(walk, expr);
    Expr *literal = expr_made(walk, OP_LITERAL, expr->type, expr->span, NULL, NULL);
    literal->as.value = value;
    Node *node = node_new(walk, literal);
    node->range = range_between(0, 0);
    node->term = term_unchecked(walk, expr);
    Values *only = NEW(walk->arena, Values);
    PUSH(walk->arena, *only, value);
    learn_contents(walk, node->term, only);
    if (is_list)
        node->items = items_of(walk, node->term);
    return node;
}

static Node *walk_table(ProofWalk *walk, const Expr *expr) {
    const Table *table = expr->as.table;
    if (table->broken)
        return node_refused(walk, expr);
    Node *node = walk_operands(walk, expr, NEED_VALUE);
    node->items.range = range_of_type(table->row_type);
    node->items.count = (Interval){(int64_t)table->row_count, (int64_t)table->row_count};
    return node;
}

static Node *walk_record(ProofWalk *walk, const Expr *expr) {
    Node *node = node_new(walk, expr);
    VEC(Range) parts = {0};
    Terms terms = {0};
    node->range = range_between(0, 0);
    for (size_t i = 0; i < expr->args.count; i++) {
        const Field *field = expr->type->record->fields.items[i];
        Node *arg =
            walk_expr(walk, expr->args.items[i], field->optional ? ALLOW_ABSENT : NEED_VALUE);
        if (range_is_impossible(&arg->range))
            node->range = range_none();
        PUSH(walk->arena, node->args, arg);
        PUSH(walk->arena, terms, arg->term);
        for (size_t k = 0; k < part_count(field->type) && !range_is_empty(&node->range); k++)
            PUSH(walk->arena, parts, node_parts(arg)[k]);
    }
    node->parts = range_is_empty(&node->range) ? NULL : parts.items;
    node->term = term_of(walk, expr, terms.items, terms.count);
    return node;
}

/* `list.field` as `for item in list: item.field`. */
static Node *walk_projection(ProofWalk *walk, const Expr *expr, Need need) {
    const Expr *list = expr->args.items[0];
    if (type_is_list(item_of(list->type)) || expr->as.field->type->kind == TYPE_MAP)
        return refuse_value(walk, expr);
    Expr *item = local_made(walk, item_of(list->type), list->span, STR("item"));
    Expr *field = expr_made(walk, OP_FIELD, expr->as.field->type, expr->span, item, NULL);
    Expr *always = expr_made(walk, OP_LITERAL, plain_type(TYPE_BOOL), expr->span, NULL, NULL);
    Expr *loop = expr_made(walk, OP_FOR, expr->type, expr->span, list, always);
    field->as.field = expr->as.field;
    always->as.value = value_bool(true, expr->span);
    PUSH(walk->arena, loop->args, field);
    loop->as.slot = item->as.slot;
    loop->name = item->name;
    return walk_loop(walk, loop, need);
}

/* What C passes for one field of a key, or NULL. A reference is passed as its row. */
static const Expr *key_operand(ProofWalk *walk, const Field *field, const Expr *key) {
    if (field->omit || !type_is_scalar(field->type))
        return NULL;
    if (field->type->kind != TYPE_ROW)
        return key;
    const Table *table = field->type->ref.table;
    while (key->op == OP_KEY && !(key->type->kind == TYPE_ROW && key->type->ref.table == table))
        key = key->args.items[0];
    if (key->type->kind == TYPE_ROW)
        return key->type->ref.table == table ? key : NULL;
    int64_t id = expr_constant(key) && table->key
                     ? index_find(table->key->index, expr_constant(key))
                     : NOT_FOUND;
    if (id == NOT_FOUND)
        return NULL;
    Expr *row = expr_made(walk, OP_LITERAL, field->type, key->span, NULL, NULL);
    row->as.value = row_value(table, (size_t)id);
    return row;
}

/* A look-up by several fields. */
static Node *walk_keys(ProofWalk *walk, const Expr *expr, Need need) {
    const Table *table = expr->as.table;
    if (table->absent || table->key_parts.count != expr->args.count)
        return refuse_value(walk, expr);
    Expr *passed = expr_made(walk, expr->op, expr->type, expr->span, NULL, NULL);
    passed->as.table = expr->as.table;
    for (size_t i = 0; i < expr->args.count; i++) {
        const Expr *key = key_operand(walk, table->key_parts.items[i], expr->args.items[i]);
        if (!key)
            return refuse_value(walk, expr);
        PUSH(walk->arena, passed->args, (Expr *)key);
    }
    passed->rolls = expr->rolls;
    Node *node = walk_operands(walk, passed, need);
    if (table->broken || table->lost_keys || !check_found(walk, node, need))
        return node_refused(walk, expr);
    Range rows = range_of_type(expr->type);
    rows.absent = expr->op == OP_LOOKUP;
    return node_giving(node, rows);
}

static Node *walk_call(ProofWalk *walk, const Expr *expr, Need need) {
    const Fn *fn = expr->as.fn;
    if (!fn_is_compiled(fn))
        return refuse_value(walk, expr);
    const Proof *proof = callee_proof(walk, fn);
    if (proof->findings.count && fn_has_records(fn)) {
        const Finding *cause = proof->findings.items[0];
        Finding *finding =
            refuse(walk, RULE_NOT_COMPILABLE, expr, SAY(callee_serves_checks, fn->name));
        add_note(walk->prover->worker, finding, cause->span, *cause->message);
        return node_refused(walk, expr);
    }
    Node *node = node_giving(walk_operands(walk, expr, need), proof->result);
    node->parts = proof->parts;
    if (op_rolls(expr))
        node->term = term_leaf(walk, expr->type, expr, node->range);
    return node;
}

static Node *compute_data(ProofWalk *walk, const Expr *expr, Need need) {
    Op op = expr->op;
    if (op == OP_FIELD) {
        const Expr *owner = expr->args.items[0];
        bool is_reached =
            !expr->as.field->omit && (type_is_held(owner->type) || is_placed(walk, owner));
        return is_reached ? walk_operation(walk, expr, need) : refuse_value(walk, expr);
    }
    bool is_cell = op == OP_CALL_CELL && is_placed(walk, expr->args.items[0]) &&
                   !uncompiled_cell_param(&expr->args.items[0]->type->formula.params);
    if (is_cell || op == OP_HAS)
        return walk_operation(walk, expr, need);
    bool compares_flags = op != OP_CALL_CELL && is_flags(expr->args.items[0]->type) &&
                          is_flags(expr->args.items[1]->type);
    return compares_flags ? node_giving(walk_operands(walk, expr, need), range_between(0, 1))
                          : refuse_value(walk, expr);
}

static Node *compute(ProofWalk *walk, const Expr *expr, Need need) {
    switch (expr->op) {
    case OP_FOR:
    case OP_FIRST:
    case OP_PICK: return walk_loop(walk, expr, need);
    case OP_FOLD: return walk_fold(walk, expr, need);
    case OP_RANGE: return walk_range(walk, expr);
    case OP_TABLE: return walk_table(walk, expr);
    case OP_PROJECT: return walk_projection(walk, expr, need);
    case OP_LIST: return walk_list(walk, expr);
    case OP_RECORD: return walk_record(walk, expr);
    case OP_HIGHEST:
    case OP_LOWEST: return walk_best(walk, expr, need);
    case OP_ITEM: return walk_item(walk, expr, need);
    case OP_IN_LIST:
    case OPS(REDUCER): return walk_reducer(walk, expr, need);
    case OP_LOOKUP:
    case OP_IN_TABLE: return walk_keys(walk, expr, need);
    case OP_CALL: return walk_call(walk, expr, need);
    case OP_FIELD:
    case OP_CALL_CELL:
    case OP_HAS:
    case OP_EQUAL:
    case OP_NOT_EQUAL: return compute_data(walk, expr, need);
    /* C has no text and no fractions; walk_expr takes the rest itself, when they have neither. */
    case OP_LITERAL:
    case OP_LOCAL:
    case OP_CONST:
    case OP_LET:
    case OP_IF:
    case OP_AND:
    case OP_OR:
    case OP_DEFAULT:
    case OP_MEAN:
    case OP_CHANCE:
    case OP_KEY:
    case OP_MAP_GET:
    case OP_LESS:
    case OP_LESS_EQUAL:
    case OP_GREATER:
    case OP_GREATER_EQUAL:
    case OP_IN_RANGE:
    case OPS(ROLL):
    case OPS(LOGIC):
    case OPS(ARITHMETIC):
    case OPS(CONVERSION):
    case OPS(DICE):
    case OPS(TEXT):
    case OPS(SYNTAX): break;
    }
    return refuse_value(walk, expr);
}

/* NULL if it fails. */
static Node *try_computing(ProofWalk *walk, const Expr *expr, Need need, const Attempt *attempt) {
    Node *node = compute(walk, expr, need);
    learn(walk, node->term, node->range);
    return !attempt_failed(walk, attempt) && (need != NEED_VALUE || check_present(walk, node))
               ? node
               : NULL;
}

/* An operand is walked once for each way of compiling what it is in. Remembering its own way keeps
   that from doubling at each level. */
static Node *remember(ProofWalk *walk, const Expr *expr, Node *node) {
    Str key = {arena_copy(walk->arena, (const void *)&expr, sizeof expr), sizeof expr};
    *map_slot(walk->arena, &walk->computed, key) = node;
    return node;
}

/* A large table gives way to code, unless that would take more turns than the table has results.
   Its exact range is kept either way. */
static Node *shrink(ProofWalk *walk, Node *table, Need need) {
    if (!table->tabulation || table->tabulation->count <= SMALL_TABLE || !may_retry(walk))
        return table;
    Attempt attempt = attempt_begin(walk);
    int64_t outer = walk->longest_loop;
    walk->longest_loop = 0;
    Node *node = compute(walk, table->expr, need);
    bool is_better =
        !attempt_failed(walk, &attempt) && (uint64_t)walk->longest_loop < table->tabulation->count;
    walk->longest_loop = is_better ? MAX(outer, walk->longest_loop) : outer;
    if (!is_better) {
        attempt_undo(walk, &attempt);
        return table;
    }
    attempt_refund(walk, &attempt);
    node->range = range_meet(walk->arena, &node->range, &table->range);
    return remember(walk, table->expr, node);
}

Node *compute_or_tabulate(ProofWalk *walk, const Expr *expr, Need need) {
    if (!type_is_scalar(expr->type) || op_rolls(expr))
        return compute(walk, expr, need);
    /* A loop of its own is seldom worth the time that a large table takes to work out. */
    bool loops = op_family(expr->op) == FAMILY_LOOP;
    Attempt attempt = attempt_begin(walk);
    if (map_get(&walk->computed, (Str){(const char *)&expr, sizeof expr})) {
        Node *again = try_computing(walk, expr, need, &attempt);
        if (again || !may_retry(walk))
            return again ? again : node_refused(walk, expr);
        attempt_undo(walk, &attempt);
    }
    Node *table = tabulate(walk, expr, need, loops ? SMALL_TABLE : LIMIT_COMBINATIONS);
    if (!attempt_failed(walk, &attempt))
        return shrink(walk, table, need);
    if (!may_retry(walk))
        return table;
    Findings of_table = attempt_findings(walk, &attempt);
    Node *node = try_computing(walk, expr, need, &attempt);
    if (node)
        return remember(walk, expr, node);
    if (loops) {
        Findings of_code = attempt_findings(walk, &attempt);
        table = tabulate(walk, expr, need, LIMIT_COMBINATIONS);
        if (!attempt_failed(walk, &attempt))
            return table;
        of_table = attempt_findings(walk, &attempt);
        EACH (finding, of_code)
            PUSH(&walk->prover->arena, walk->proof->findings, *finding);
    }
    attempt_explain(walk, &attempt, of_table);
    table->range = range_none();
    return table;
}
