/* Matches the roles written in a binding with those that its engine knows. */
#include "runtime/rulec_flags.h"
#include "validators/base/suggest.h"
#include "validators/engines/internal.h"

static const Type *item_type(const Role *role, const Type *type) {
    return role->many && type->kind == TYPE_LIST ? type->list.item : type;
}

static bool is_own_column(const EngineData *data, const Expr *expr) {
    return expr->op == OP_FIELD && expr->args.items[0]->op == OP_LOCAL &&
           expr->as.field->owner == data->table->record && !expr->as.field->omit;
}

static bool fits(const EngineData *data, const Role *role, const Expr *expr) {
    const Type *type = item_type(role, expr->type);
    switch (role->kind) {
    case ROLE_ANY: return true;
    case ROLE_BOOL: return type->kind == TYPE_BOOL;
    case ROLE_INT: return type->kind == TYPE_NUMBER && scale_of(type) == 0;
    case ROLE_NUMBER: return type->kind == TYPE_NUMBER;
    case ROLE_DICE: return type->kind == TYPE_DICE;
    case ROLE_MEMBER:
    case ROLE_FLAG: return type->kind == TYPE_ENUM;
    case ROLE_ROW:
        if (type->kind == TYPE_TEXT)
            return data->table->key && key_type(data->table->key->type)->kind == TYPE_TEXT;
        return type->kind == TYPE_ROW && type->ref.table == data->table;
    case ROLE_FORMULA: return type->kind == TYPE_FORMULA && is_own_column(data, expr);
    }
    return false;
}

static const char *wanted(Arena *arena, const EngineData *data, const Role *role) {
    static const char *const nouns[] = {
        [ROLE_BOOL] = "true or false",
        [ROLE_INT] = "a whole number",
        [ROLE_NUMBER] = "a number",
        [ROLE_DICE] = "dice",
        [ROLE_MEMBER] = "a member of an enum",
        [ROLE_FLAG] = "a member of an enum",
        [ROLE_FORMULA] = "the name of one of the table's compiled formula columns"};
    const char *noun = role->kind == ROLE_ROW
                           ? format(arena, "a row of %.*s", STR_ARG(data->table->name))
                           : nouns[role->kind];
    return role->many ? format(arena, "%s, or a list of them", noun) : noun;
}

static bool check_enum(Worker *worker, const EngineData *data, const Role *role, const Expr *expr) {
    const Enum *enumeration = item_type(role, expr->type)->enumeration;
    size_t most = role->kind == ROLE_FLAG ? RULEC_FLAGS_MAX : (size_t)role->high + 1;
    if (enumeration->members.count > most) {
        report_printf(worker, RULE_LIMIT_EXCEEDED, expr->span,
                      "the role %s takes an enum of at most %zu members, but this one has %zu",
                      role->name, most, enumeration->members.count);
        return false;
    }
    for (size_t i = 0; role->vocabulary && i < data->engine->role_count; i++) {
        const Role *other = &data->engine->roles[i];
        if (!data->fns[i] || !other->vocabulary ||
            strcmp(other->vocabulary, role->vocabulary) != 0 ||
            enum_of(item_type(other, data->fns[i]->body->type)) == enumeration)
            continue;
        Finding *finding = report_printf(worker, RULE_BAD_ENGINE, expr->span,
                                         "%s and %s both name %s, so they must use the same enum",
                                         other->name, role->name, role->vocabulary);
        add_note_printf(worker, finding, data->fns[i]->body->span, "%s is given here", other->name);
        return false;
    }
    return true;
}

static bool check_role(Worker *worker, const EngineData *data, const Role *role, const Fn *fn) {
    const Expr *expr = fn->body;
    if (fn->broken)
        return false;
    if (!fits(data, role, expr)) {
        Finding *finding = report_printf(
            worker, RULE_BAD_ENGINE, expr->span, "the role %s takes %s, but this is %s", role->name,
            wanted(&worker->arena, data, role), type_noun(&worker->arena, expr->type));
        if (role->kind == ROLE_FORMULA)
            add_help_printf(
                worker, finding,
                "give a column the type `formula() rolls`, with cells such as 2 or roll(1d6)");
        return false;
    }
    return (role->kind != ROLE_MEMBER && role->kind != ROLE_FLAG) ||
           check_enum(worker, data, role, expr);
}

static void report_unknown(Worker *worker, const Engine *engine, const Fn *fn) {
    Finding *finding =
        report_printf(worker, RULE_BAD_ENGINE, fn->span, "the engine %s has no role \"%.*s\"",
                      engine->name, STR_ARG(fn->name));
    Strs names = {0};
    Buf list = {0};
    for (size_t i = 0; i < engine->role_count; i++) {
        PUSH(&worker->arena, names, str_of(engine->roles[i].name));
        buf_printf(&list, "%s%s", i ? ", " : "", engine->roles[i].name);
    }
    Suggestion closest = closest_name(worker, fn->name, names.items, names.count);
    if (closest.found)
        add_suggestion(worker, finding, closest.name);
    else
        add_help_printf(worker, finding, "its roles are %s", list.data);
    buf_free(&list);
}

static bool bind_role(Worker *worker, EngineData *data, const Fn *fn) {
    const Engine *engine = data->engine;
    for (size_t i = 0; i < engine->role_count; i++) {
        if (!str_is(fn->name, engine->roles[i].name))
            continue;
        if (data->fns[i]) {
            Finding *finding = report_printf(worker, RULE_BAD_ENGINE, fn->span,
                                             "the role %s is given twice", engine->roles[i].name);
            add_note_printf(worker, finding, data->fns[i]->span, "first given here");
            return false;
        }
        if (!check_role(worker, data, &engine->roles[i], fn))
            return false;
        data->fns[i] = fn;
        return true;
    }
    report_unknown(worker, engine, fn);
    return false;
}

bool roles_bind(Worker *worker, EngineData *data) {
    const Engine *engine = data->engine;
    bool written_well = true, complete = true;
    data->fns = NEW_ARRAY(&worker->arena, const Fn *, engine->role_count);
    EACH (fn, data->binding->roles)
        written_well &= bind_role(worker, data, *fn);
    /* A misspelt role would be reported again as missing. */
    for (size_t i = 0; written_well && i < engine->role_count; i++) {
        if (!engine->roles[i].required || data->fns[i])
            continue;
        report_printf(worker, RULE_BAD_ENGINE, data->binding->span,
                      "the engine %s needs the role %s", engine->name, engine->roles[i].name);
        complete = false;
    }
    return written_well && complete;
}
