#include "compiler/session/shared_fields.h"

typedef struct Readers {
    const Table *table;
    bool *shared;
} Readers;

/* `has_row` says that the first slot holds the row which is being checked. */
static void note_expr(const Readers *self, const Expr *expr, bool has_row) {
    if (!expr)
        return;
    if ((expr->op == OP_FIELD || expr->op == OP_PROJECT) &&
        expr->as.field->owner == self->table->record) {
        const Expr *owner = expr->args.items[0];
        self->shared[expr->as.field->slot] |=
            !(has_row && owner->op == OP_LOCAL && !owner->as.slot);
    }
    EACH (arg, expr->args)
        note_expr(self, *arg, has_row);
}

static void note_check(const Readers *self, const Check *check, bool has_row) {
    note_expr(self, check->fn.body, has_row);
    note_expr(self, check->at, has_row);
    note_expr(self, check->message, has_row);
    note_expr(self, check->help, has_row);
    EACH (note, check->notes) {
        note_expr(self, note->place, has_row);
        note_expr(self, note->message, has_row);
    }
}

static void note_policies(const Readers *self, const Policies *policies) {
    EACH (policy, *policies)
        if (policy->message)
            note_expr(self, policy->message->body, true);
}

static bool note_record(const Readers *self, const Record *record);

/* Returns whether it holds a formula. */
static bool note_type(const Readers *self, const Type *type) {
    while (item_of(type))
        type = item_of(type);
    return record_of(type) ? note_record(self, record_of(type)) : type->kind == TYPE_FORMULA;
}

static bool note_record(const Readers *self, const Record *record) {
    bool has_formulas = false;
    EACH (check, record->checks)
        note_check(self, *check, true);
    note_policies(self, &record->policies);
    EACH (field, record->fields) {
        note_policies(self, &(*field)->policies);
        bool is_proved = note_type(self, (*field)->type);
        if (record == self->table->record)
            self->shared[(*field)->slot] |= is_proved;
        has_formulas |= is_proved;
    }
    return has_formulas;
}

static void note_cells(const Readers *self, const Value *value) {
    if (value->kind == VALUE_FORMULA)
        note_expr(self, value->as.formula->body, false);
    for (size_t i = 0; (value->kind == VALUE_LIST || value->kind == VALUE_RECORD) && i < value->len;
         i++)
        note_cells(self, &value->as.items[i]);
}

static void note_table(const Readers *self, Arena *arena, const Table *table) {
    bool has_formulas = note_record(self, table->record);
    for (size_t id = 0; has_formulas && id < table->row_count; id++) {
        Value row = row_record(arena, table, id);
        note_cells(self, &row);
    }
    EACH (binding, table->bindings)
        EACH (role, binding->roles)
            note_expr(self, (*role)->body, false);
}

/* What is compared among rows, or makes a text used. */
static void note_declared(const Readers *self, const Program *game) {
    const Table *table = self->table;
    bool has_translations = false;
    EACH (other, game->tables)
        has_translations |= (*other)->translations.count > 0;
    EACH (each, table->record->fields) {
        const Field *field = *each;
        self->shared[field->slot] |= field->is_key || field->unique || field->dense ||
                                     field->indexed || field->referenced || field->acyclic ||
                                     is_extern(field->type) || has_translations;
    }
    EACH (part, table->key_parts)
        self->shared[(*part)->slot] = true;
    EACH (unique, table->record->uniques)
        EACH (field, unique->fields)
            self->shared[(*field)->slot] = true;
}

const bool *shared_fields(Arena *arena, const Program *game, const Table *table) {
    Readers self = {table, NEW_ARRAY(arena, bool, table->record->fields.count + 1)};
    note_declared(&self, game);
    EACH (each, game->tables)
        note_table(&self, arena, *each);
    EACH (declared, game->declarations)
        if ((*declared)->fn)
            note_expr(&self, (*declared)->fn->body, false);
    EACH (expect, game->expects)
        note_expr(&self, (*expect)->body, false);
    EACH (check, game->checks)
        note_check(&self, *check, false);
    note_policies(&self, &game->policies);
    return self.shared;
}
