#include "compiler/session/shared_fields.h"

/* Each use of a named type has its own copy of a field, so fields go by where they are written. */
struct SharedFields {
    Arena *arena;
    const Table *table;
    Map read;  /* the fields that something outside the row names */
    Map whole; /* those of which every part matters, named or not */
};

static Str key_of(const Field *field) {
    return (Str){(const char *)&field->span, sizeof field->span};
}

static void share(SharedFields *self, const Field *field, bool wholly) {
    *map_slot(self->arena, &self->read, key_of(field)) = self;
    if (wholly)
        *map_slot(self->arena, &self->whole, key_of(field)) = self;
}

static const Record *record_within(const Type *type) {
    while (item_of(type))
        type = item_of(type);
    return record_of(type);
}

static void share_all_of(SharedFields *self, const Type *type) {
    if (type && record_within(type))
        EACH (field, record_within(type)->fields)
            share(self, *field, true);
}

/* Whether the operation passes a record on, or counts it, without looking inside. */
static bool only_carries(Op op) {
    return op == OP_FIELD || op == OP_PROJECT || op == OP_ITEM || op == OP_LIST || op == OP_LEN ||
           op == OP_HAS || op == OP_IF || op == OP_DEFAULT || op == OP_CALL ||
           op_has(op, TRAIT_BINDS);
}

/* The first `own` slots hold the row that is being checked, and records within it. */
static void note_expr(SharedFields *self, const Expr *expr, size_t own) {
    if (!expr)
        return;
    if (expr->op == OP_FIELD || expr->op == OP_PROJECT) {
        const Expr *owner = expr->args.items[0];
        if (owner->op != OP_LOCAL || owner->as.slot >= own)
            share(self, expr->as.field, false);
    }
    EACH (arg, expr->args) {
        if (!only_carries(expr->op))
            share_all_of(self, (*arg)->type);
        note_expr(self, *arg, own);
    }
}

static void note_check(SharedFields *self, const Check *check) {
    size_t own = check->fn.params.count;
    note_expr(self, check->fn.body, own);
    note_expr(self, check->at, own);
    note_expr(self, check->message, own);
    note_expr(self, check->help, own);
    EACH (note, check->notes) {
        note_expr(self, note->place, own);
        note_expr(self, note->message, own);
    }
}

/* A record that a fn gives may be proved or compiled field by field. */
static void note_fn(SharedFields *self, const Fn *fn) {
    note_expr(self, fn->body, 0);
    if (!item_of(fn->body->type))
        share_all_of(self, fn->body->type);
}

static void note_policies(SharedFields *self, const Policies *policies) {
    EACH (policy, *policies)
        if (policy->message)
            note_expr(self, policy->message->body, 1);
}

static bool note_record(SharedFields *self, const Record *record);

/* Returns whether it holds a formula. */
static bool note_type(SharedFields *self, const Type *type) {
    while (item_of(type))
        type = item_of(type);
    return record_of(type) ? note_record(self, record_of(type)) : type->kind == TYPE_FORMULA;
}

static bool note_record(SharedFields *self, const Record *record) {
    bool has_formulas = false;
    EACH (check, record->checks)
        note_check(self, *check);
    note_policies(self, &record->policies);
    EACH (field, record->fields) {
        note_policies(self, &(*field)->policies);
        bool is_proved = note_type(self, (*field)->type);
        if (is_proved)
            share(self, *field, true);
        has_formulas |= is_proved;
    }
    return has_formulas;
}

static void note_cells(SharedFields *self, const Value *value) {
    if (value->kind == VALUE_FORMULA)
        note_expr(self, value->as.formula->body, 0);
    for (size_t i = 0; (value->kind == VALUE_LIST || value->kind == VALUE_RECORD) && i < value->len;
         i++)
        note_cells(self, &value->as.items[i]);
}

static void note_table(SharedFields *self, Arena *arena, const Table *table) {
    bool has_formulas = note_record(self, table->record);
    for (size_t id = 0; has_formulas && id < table->row_count; id++) {
        Value row = row_record(arena, table, id);
        note_cells(self, &row);
    }
    EACH (binding, table->bindings)
        EACH (role, binding->roles)
            note_fn(self, *role);
}

/* What is compared among rows, or makes a text used. */
static void note_declared(SharedFields *self, const Program *game) {
    const Table *table = self->table;
    bool has_translations = false;
    EACH (other, game->tables)
        has_translations |= (*other)->translations.count > 0;
    EACH (each, table->record->fields) {
        const Field *field = *each;
        if (field->is_key || field->unique || field->dense || field->indexed || field->referenced ||
            field->acyclic || is_extern(field->type) || has_translations)
            share(self, field, true);
    }
    EACH (part, table->key_parts)
        share(self, *part, true);
    EACH (unique, table->record->uniques)
        EACH (field, unique->fields)
            share(self, *field, true);
}

const SharedFields *shared_fields(Arena *arena, const Program *game, const Table *table) {
    SharedFields *self =
        arena_copy(arena, &(SharedFields){.arena = arena, .table = table}, sizeof *self);
    note_declared(self, game);
    EACH (each, game->tables)
        note_table(self, arena, *each);
    EACH (declared, game->declarations)
        if ((*declared)->fn)
            note_fn(self, (*declared)->fn);
    EACH (expect, game->expects)
        note_fn(self, *expect);
    EACH (check, game->checks)
        note_check(self, *check);
    note_policies(self, &game->policies);
    return self;
}

bool values_are_same(const Value *a, const Value *b) {
    if (a->kind != b->kind || a->kind == VALUE_BAD)
        return false;
    if (a->kind == VALUE_FORMULA)
        return str_equal(a->as.formula->text, b->as.formula->text);
    if (a->kind != VALUE_LIST && a->kind != VALUE_RECORD)
        return a->kind == VALUE_ABSENT || value_equal(a, b);
    bool same = a->len == b->len;
    for (size_t i = 0; same && i < a->len; i++)
        same = values_are_same(&a->as.items[i], &b->as.items[i]);
    return same;
}

/* Maps and either-ors are read without naming their parts, so they count as one value. */
static bool has_parts(const Type *type, const Value *value) {
    return (type->kind == TYPE_LIST && value->kind == VALUE_LIST) ||
           (type->kind == TYPE_RECORD && value->kind == VALUE_RECORD);
}

static bool part_differs(const SharedFields *self, const Type *type, const Value *a,
                         const Value *b) {
    if (!has_parts(type, a) || a->kind != b->kind || a->len != b->len)
        return !values_are_same(a, b);
    for (size_t i = 0; i < a->len; i++)
        if (type->kind == TYPE_LIST
                ? part_differs(self, type->list.item, &a->as.items[i], &b->as.items[i])
                : shared_part_differs(self, type->record->fields.items[i], &a->as.items[i],
                                      &b->as.items[i]))
            return true;
    return false;
}

bool shared_part_differs(const SharedFields *shared, const Field *field, const Value *a,
                         const Value *b) {
    if (map_get(&shared->whole, key_of(field)))
        return !values_are_same(a, b);
    return map_get(&shared->read, key_of(field)) && part_differs(shared, field->type, a, b);
}

static bool part_holds(const SharedFields *self, const Type *type, const Value *value, Span span) {
    if (!value_known(value) || value->source != span.source || value->start > span.start ||
        value->end < span.end)
        return false;
    for (size_t i = 0; has_parts(type, value) && i < value->len; i++)
        if (type->kind == TYPE_LIST
                ? part_holds(self, type->list.item, &value->as.items[i], span)
                : shared_part_holds(self, type->record->fields.items[i], &value->as.items[i], span))
            return true;
    return !has_parts(type, value);
}

bool shared_part_holds(const SharedFields *shared, const Field *field, const Value *value,
                       Span span) {
    return map_get(&shared->read, key_of(field)) && part_holds(shared, field->type, value, span);
}
