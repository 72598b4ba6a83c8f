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
    case ROLE_WORD: return type->kind == TYPE_TEXT || type->kind == TYPE_ENUM;
    case ROLE_AMOUNT:
    case ROLE_CONDITION:
        if (type->kind == TYPE_FORMULA)
            return type == expr->type && is_own_column(data, expr);
        return role->kind == ROLE_CONDITION ? type->kind == TYPE_BOOL
                                            : type->kind == TYPE_NUMBER && scale_of(type) == 0;
    }
    return false;
}

static const Message *wanted(Arena *arena, const EngineData *data, const Role *role) {
    const Message *one = NULL;
    switch (role->kind) {
    case ROLE_ANY: one = WORDS(role_takes_value); break;
    case ROLE_BOOL: one = WORDS(role_takes_bool); break;
    case ROLE_INT: one = WORDS(role_takes_int); break;
    case ROLE_NUMBER: one = WORDS(role_takes_number); break;
    case ROLE_DICE: one = WORDS(role_takes_dice); break;
    case ROLE_MEMBER:
    case ROLE_FLAG: one = WORDS(role_takes_member); break;
    case ROLE_WORD: one = WORDS(role_takes_word); break;
    case ROLE_ROW: one = KEEP(arena, role_takes_row, data->table->name); break;
    case ROLE_AMOUNT: one = WORDS(role_takes_amount); break;
    case ROLE_CONDITION: one = WORDS(role_takes_condition); break;
    }
    return role->many ? KEEP(arena, role_takes_many, one) : one;
}

static bool check_enum_size(Worker *worker, const Role *role, const Expr *expr) {
    const Enum *enumeration = enum_of(item_type(role, expr->type));
    size_t most = role->kind == ROLE_FLAG ? RULEC_FLAGS_MAX : (size_t)role->high + 1;
    if (enumeration->members.count > most) {
        report(worker, RULE_LIMIT_EXCEEDED, expr->span,
               SAY(role_enum_too_large, role->name, most, enumeration->members.count));
        return false;
    }
    for (size_t i = 0; i < enumeration->members.count; i++) {
        int64_t value = enum_value(enumeration, i);
        if (value >= 0 && value < (int64_t)most)
            continue;
        report(worker, RULE_LIMIT_EXCEEDED, expr->span,
               SAY(role_enum_values, role->name, most - 1, value));
        return false;
    }
    return true;
}

/* Against the roles given so far, in this binding and in those that it builds on. */
static bool check_vocabulary(Worker *worker, const EngineData *data, const Role *role,
                             const Expr *expr) {
    const Enum *enumeration = enum_of(item_type(role, expr->type));
    for (; data && role->vocabulary; data = data->earlier) {
        for (size_t i = 0; i < data->engine->role_count; i++) {
            const Role *other = &data->engine->roles[i];
            if (!data->fns[i] || other->vocabulary != role->vocabulary ||
                role_enum(data, i) == enumeration)
                continue;
            Finding *finding =
                report(worker, RULE_BAD_ENGINE, expr->span,
                       SAY(role_enums_differ, other->name, role->name, role->vocabulary));
            add_note(worker, finding, data->fns[i]->body->span, SAY(role_given_here, other->name));
            return false;
        }
    }
    return true;
}

static bool check_role(Worker *worker, const EngineData *data, const Role *role, const Fn *fn) {
    const Expr *expr = fn->body;
    bool may_run = role->kind == ROLE_AMOUNT || role->kind == ROLE_CONDITION;
    if (fn->broken)
        return false;
    if (role_is_formula(fn) && !may_run) {
        report(worker, RULE_BAD_ENGINE, fn->span, SAY(role_not_a_formula, role->name));
        return false;
    }
    bool is_plain = expr->type->kind == TYPE_NUMBER || expr->type->kind == TYPE_BOOL;
    if (!fits(data, role, expr) || (role_is_formula(fn) && !is_plain)) {
        Finding *finding =
            report(worker, RULE_BAD_ENGINE, expr->span,
                   SAY(role_wrong_type, role->name, wanted(&worker->arena, data, role),
                       type_in_words(&worker->arena, expr->type)));
        if (role->kind == ROLE_AMOUNT)
            add_help(worker, finding, SAY(role_formula_help));
        return false;
    }
    return (role->kind != ROLE_MEMBER && role->kind != ROLE_FLAG) ||
           (check_enum_size(worker, role, expr) && check_vocabulary(worker, data, role, expr));
}

static void report_unknown(Worker *worker, const Engine *engine, const Fn *fn) {
    Finding *finding =
        report(worker, RULE_BAD_ENGINE, fn->span, SAY(role_unknown, engine->name, fn->name));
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
        add_help(worker, finding, SAY(role_list, buf_str(&list)));
    buf_free(&list);
}

static bool bind_role(Worker *worker, EngineData *data, const Fn *fn) {
    const Engine *engine = data->engine;
    for (size_t i = 0; i < engine->role_count; i++) {
        if (!str_is(fn->name, engine->roles[i].name))
            continue;
        if (data->fns[i]) {
            Finding *finding = report(worker, RULE_BAD_ENGINE, fn->span,
                                      SAY(role_given_twice, engine->roles[i].name));
            add_note(worker, finding, data->fns[i]->span, SAY(role_first_given));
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
        report(worker, RULE_BAD_ENGINE, data->binding->span,
               SAY(role_missing, engine->name, engine->roles[i].name));
        complete = false;
    }
    return written_well && complete;
}
