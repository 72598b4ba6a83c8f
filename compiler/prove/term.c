/* Makes terms, so that each value has exactly one. */
#include "compiler/prove/walk.h"

/* With the arguments and any text, what tells one term from another. It has no padding. */
typedef struct TermKey {
    int64_t op, scale, kind, integer;
    uint64_t subject;
} TermKey;

const Value *expr_constant(const Expr *expr) {
    return expr->op == OP_LITERAL ? &expr->as.value : NULL;
}

static Term *term_new(Walk *walk, Op op, const Type *type) {
    Term *term = NEW(walk->arena, Term);
    term->op = op;
    term->type = type;
    term->known = range_of_type(type);
    term->known.absent = true;
    return term;
}

Term *term_leaf(Walk *walk, const Type *type, const Expr *expr, Range range) {
    Term *term = term_new(walk, OP_LOCAL, type);
    term->expr = expr;
    term->is_leaf = true;
    term->rolls = expr != NULL;
    term->leaves = (uint64_t)1 << (walk->leaf_count++ % 64);
    term->known = range_meet(walk->arena, &term->known, &range);
    return term;
}

static Term *intern(Walk *walk, TermKey key, Str text, const Type *type, Term **args,
                    size_t count) {
    size_t args_size = count * sizeof *args, size = sizeof key + args_size + text.len;
    ArenaMark mark = arena_mark(walk->arena);
    char *bytes = arena_alloc(walk->arena, size);
    memcpy(bytes, &key, sizeof key);
    if (count)
        memcpy(bytes + sizeof key, args, args_size);
    if (text.len)
        memcpy(bytes + sizeof key + args_size, text.ptr, text.len);
    Term *term = map_get(&walk->terms, (Str){bytes, size});
    if (term) {
        arena_rewind(walk->arena, mark);
        return term;
    }
    term = term_new(walk, (Op)key.op, type);
    term->args = (Term **)(bytes + sizeof key);
    term->count = count;
    for (size_t i = 0; i < count; i++) {
        term->leaves |= args[i]->leaves;
        term->rolls |= args[i]->rolls;
    }
    *map_slot(walk->arena, &walk->terms, (Str){bytes, size}) = term;
    return term;
}

static Term *constant_term(Walk *walk, const Expr *expr, const Value *value) {
    TermKey key = {.op = OP_LITERAL, .scale = value->len, .kind = value->kind};
    Str text = {0};
    if (value->kind == VALUE_TEXT)
        text = value_text(value);
    else if (value->kind == VALUE_NUMBER || value->kind == VALUE_BOOL || value->kind == VALUE_DICE)
        key.integer = value->as.integer;
    else
        key.subject = (uintptr_t)value->as.items;
    Term *term = intern(walk, key, text, expr->type, NULL, 0);
    if (!term->expr) {
        term->expr = expr;
        term->known = range_of_value(expr->type, value);
    }
    return term;
}

static uintptr_t subject_of(const Expr *expr) {
    switch (expr->op) {
    case OP_CONST:
    case OP_CALL: return (uintptr_t)expr->as.fn;
    case OP_FIELD:
    case OP_PROJECT: return (uintptr_t)expr->as.field;
    case OP_TABLE:
    case OP_LOOKUP:
    case OP_IN_TABLE: return (uintptr_t)expr->as.table;
    default: return 0;
    }
}

Term *term_of(Walk *walk, const Expr *expr, Term **args, size_t count) {
    if (expr_constant(expr))
        return constant_term(walk, expr, expr_constant(expr));
    TermKey key = {.op = expr->op, .subject = subject_of(expr)};
    if (expr->op == OP_SCALE)
        key.scale = scale_of(expr->type);
    if (expr->op == OP_TEXT)
        key.kind = expr->type->kind;
    Term *term = intern(walk, key, (Str){0}, expr->type, args, count);
    if (!term->expr) {
        term->expr = expr;
        term->type = expr->type;
        term->table = expr_table(expr);
    }
    return term;
}

typedef struct Captures {
    Terms terms;
    VEC(size_t) slots;
    bool *seen; /* by slot */
} Captures;

static void capture_locals(Walk *walk, const Expr *expr, Captures *captures) {
    if (!expr)
        return;
    if (expr->op == OP_LOCAL && walk->locals.items[expr->as.slot].term &&
        !captures->seen[expr->as.slot]) {
        captures->seen[expr->as.slot] = true;
        PUSH(walk->arena, captures->terms, walk->locals.items[expr->as.slot].term);
        PUSH(walk->arena, captures->slots, expr->as.slot);
    }
    EACH (arg, expr->args)
        capture_locals(walk, *arg, captures);
}

Term *term_whole(Walk *walk, const Expr *expr) {
    Captures captures = {.seen = NEW_ARRAY(walk->arena, bool, walk->locals.count + 1)};
    capture_locals(walk, expr, &captures);
    TermKey key = {.op = OP_LET, .subject = (uintptr_t)expr};
    Term *term =
        intern(walk, key, (Str){0}, expr->type, captures.terms.items, captures.terms.count);
    term->expr = expr;
    term->slots = captures.slots.items;
    return term;
}

Term *term_difference(Walk *walk, Term *a, Term *b) {
    return intern(walk, (TermKey){.op = OP_SUBTRACT}, (Str){0}, plain_type(TYPE_NUMBER),
                  (Term *[]){a, b}, 2);
}

Term *term_has(Walk *walk, Term *a) {
    return intern(walk, (TermKey){.op = OP_HAS}, (Str){0}, plain_type(TYPE_BOOL), &a, 1);
}

Term *term_modifier(Walk *walk, Term *dice) {
    return intern(walk, (TermKey){.op = OP_DICE_MODIFIER}, (Str){0}, plain_type(TYPE_NUMBER), &dice,
                  1);
}

Term *term_lookup(Walk *walk, const Table *table, Term *key) {
    TermKey lookup = {.op = OP_LOOKUP, .subject = (uintptr_t)table};
    Term *term = intern(walk, lookup, (Str){0}, table->row_type, &key, 1);
    term->table = table;
    return term;
}
