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

Expr *expr_made(ProofWalk *walk, Op op, const Type *type, Span span, const Expr *a, const Expr *b) {
    Expr *expr = NEW(walk->arena, Expr);
    *expr = (Expr){.op = op, .type = (Type *)type, .span = span};
    if (a)
        PUSH(walk->arena, expr->args, (Expr *)a);
    if (b)
        PUSH(walk->arena, expr->args, (Expr *)b);
    expr->rolls = (a && a->rolls) || (b && b->rolls);
    return expr;
}

static Term *term_new(ProofWalk *walk, Op op, const Type *type) {
    Term *term = NEW(walk->arena, Term);
    term->op = op;
    term->type = type;
    term->known = range_of_type(type);
    term->known.absent = true;
    return term;
}

Term *term_leaf(ProofWalk *walk, const Type *type, const Expr *expr, Range range) {
    Term *term = term_new(walk, OP_LOCAL, type);
    term->expr = expr;
    term->is_leaf = true;
    term->rolls = expr != NULL;
    term->leaves = (uint64_t)1 << (walk->leaf_count++ % 64);
    term->known = range_meet(walk->arena, &term->known, &range);
    return term;
}

static Term *intern(ProofWalk *walk, TermKey key, Str text, const Type *type, Term **args,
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

Term *term_leaves(ProofWalk *walk, const Type *type, const Range *parts, bool is_loose) {
    if (type->kind != TYPE_RECORD) {
        Term *leaf = term_leaf(walk, type, NULL, *parts);
        leaf->is_loose = is_loose;
        return leaf;
    }
    Terms fields = {0};
    EACH (field, type->record->fields) {
        Term *term = term_leaves(walk, (*field)->type, parts, is_loose);
        PUSH(walk->arena, fields, term);
        parts += part_count((*field)->type);
    }
    TermKey key = {.op = OP_RECORD, .subject = (uintptr_t)type, .kind = TYPE_RECORD};
    Term *term = intern(walk, key, (Str){0}, type, fields.items, fields.count);
    term->known.absent = false;
    return term;
}

static Term *constant_term(ProofWalk *walk, const Expr *expr, const Value *value) {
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

/* What an operation is about, besides its arguments. */
static uintptr_t subject_of(const Expr *expr) {
    if (expr->op == OP_CALL)
        return (uintptr_t)expr->as.fn;
    if (expr->op == OP_FIELD || expr->op == OP_PROJECT)
        return (uintptr_t)expr->as.field;
    return expr->op == OP_RECORD ? (uintptr_t)expr->type->record : (uintptr_t)expr_table(expr);
}

static Term *term_field(ProofWalk *walk, Term *record, size_t slot, Span span) {
    Field *field = record->type->record->fields.items[slot];
    Expr *expr = expr_made(walk, OP_FIELD, field->type, span, NULL, NULL);
    PUSH(walk->arena, expr->args, expr_made(walk, OP_LOCAL, record->type, span, NULL, NULL));
    expr->as.field = field;
    return term_of(walk, expr, &record, 1);
}

Term *term_part(ProofWalk *walk, Term *whole, const Part *part) {
    EACH (field, part->path)
        whole =
            term_field(walk, whole, (*field)->slot, whole->expr ? whole->expr->span : (Span){0});
    return whole;
}

Term *term_of(ProofWalk *walk, const Expr *expr, Term **args, size_t count) {
    if (expr_constant(expr))
        return constant_term(walk, expr, expr_constant(expr));
    if (expr->op == OP_FIELD && count && args[0]->type->kind == TYPE_RECORD) {
        const Field *field = expr->as.field;
        if (args[0]->op == OP_RECORD && !args[0]->expr)
            return args[0]->args[field->slot];
        /* Each use of a named type has fields of its own, and each such field its own values. */
        if (field != args[0]->type->record->fields.items[field->slot])
            return term_field(walk, args[0], field->slot, expr->span);
    }
    TermKey key = {.op = expr->op, .subject = subject_of(expr)};
    if (expr->op == OP_SCALE)
        key.scale = scale_of(expr->type);
    if (expr->op == OP_TEXT)
        key.kind = expr->type->kind;
    Term *term = intern(walk, key, (Str){0}, expr->type, args, count);
    /* What is written tells more in a message than what the prover made. */
    if (!term->expr || (!term->expr->depth && expr->depth)) {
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

static void capture_locals(ProofWalk *walk, const Expr *expr, Captures *captures) {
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

/* For a loop, a `let` or odds, which only the evaluator looks into. */
static Term *term_whole(ProofWalk *walk, const Expr *expr) {
    Captures captures = {.seen = NEW_ARRAY(walk->arena, bool, walk->locals.count + 1)};
    capture_locals(walk, expr, &captures);
    TermKey key = {.op = OP_LET, .subject = (uintptr_t)expr};
    Term *term =
        intern(walk, key, (Str){0}, expr->type, captures.terms.items, captures.terms.count);
    term->expr = expr;
    term->slots = captures.slots.items;
    return term;
}

Term *term_unchecked(ProofWalk *walk, const Expr *expr) {
    Op op = expr->op;
    if (expr_constant(expr))
        return term_of(walk, expr, NULL, 0);
    if (op == OP_LOCAL)
        return walk->locals.items[expr->as.slot].term;
    if (op_has(op, TRAIT_BINDS) || op == OP_MEAN || op == OP_CHANCE || op == OP_CONST)
        return term_whole(walk, expr);
    Terms args = {0};
    EACH (arg, expr->args) {
        Term *term = term_unchecked(walk, *arg);
        PUSH(walk->arena, args, term);
    }
    return term_of(walk, expr, args.items, args.count);
}

Term *term_opaque(ProofWalk *walk, const Expr *expr) {
    Range any = range_of_type(expr->type);
    any.absent = true;
    return expr->rolls ? term_leaf(walk, expr->type, expr, any) : term_unchecked(walk, expr);
}

Term *term_made(ProofWalk *walk, Op op, Term *a, Term *b) {
    Span nowhere = {0};
    Expr *first = expr_made(walk, OP_LOCAL, a->type, nowhere, NULL, NULL);
    Expr *expr = expr_made(walk, op, plain_type(b ? TYPE_BOOL : TYPE_NUMBER), nowhere, first,
                           b ? first : NULL);
    return term_of(walk, expr, (Term *[]){a, b}, b ? 2 : 1);
}

Term *term_difference(ProofWalk *walk, Term *a, Term *b) {
    return intern(walk, (TermKey){.op = OP_SUBTRACT}, (Str){0}, plain_type(TYPE_NUMBER),
                  (Term *[]){a, b}, 2);
}

Term *term_has(ProofWalk *walk, Term *a) {
    return intern(walk, (TermKey){.op = OP_HAS}, (Str){0}, plain_type(TYPE_BOOL), &a, 1);
}

Term *term_modifier(ProofWalk *walk, Term *dice) {
    return intern(walk, (TermKey){.op = OP_DICE_MODIFIER}, (Str){0}, plain_type(TYPE_NUMBER), &dice,
                  1);
}

Term *term_lookup(ProofWalk *walk, const Table *table, Term *key) {
    TermKey lookup = {.op = OP_LOOKUP, .subject = (uintptr_t)table};
    Term *term = intern(walk, lookup, (Str){0}, table->row_type, &key, 1);
    term->table = table;
    return term;
}
