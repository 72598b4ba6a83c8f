/* Types `play`, which asks what becomes of someone who is given some states. */
#include "validators/base/messages/engines.h"
#include "validators/rules/play.h"
#include "validators/rules/typer.h"

static bool is_state(const Type *type) {
    if (type->kind != TYPE_ROW)
        return false;
    EACH (binding, type->ref.table->bindings)
        if (str_is(binding->name, "states"))
            return true;
    return false;
}

static void check_setting(Typer *typer, Expr *settings, const Field *field) {
    const Type *type = field->type;
    if (!str_is(field->name, "situation")) {
        if (type->kind != TYPE_NUMBER || scale_of(type))
            mismatch(typer, settings, SAY(play_wants_whole, field->name));
    } else if (!enum_of(item_of(type) ? item_of(type) : type)) {
        mismatch(typer, settings, SAY(play_wants_members));
    }
}

Expr *type_play(Typer *typer, Expr *expr) {
    static const char *const names[PLAY_FIELDS] = {
        [PLAY_DAMAGE] = "damage", [PLAY_HEALING] = "healing", [PLAY_ROUNDS] = "rounds",
        [PLAY_HEALTH] = "health", [PLAY_STACKS] = "stacks",   [PLAY_DEAD] = "dead"};
    EACH (arg, expr->args)
        *arg = type_expr(typer, *arg, NULL);
    if (any_poisoned(expr))
        return poisoned(typer, expr);
    Expr *states = expr->args.items[0];
    if (!is_state(is_a(states, TYPE_LIST) ? item_of(states->type) : states->type))
        wrong_type(typer, states, WORDS(play_wants_state));
    Expr *settings = expr->args.count > 1 ? expr->args.items[1] : NULL;
    if (settings && !is_a(settings, TYPE_RECORD))
        wrong_type(typer, settings, WORDS(play_wants_record));
    else if (settings)
        EACH (field, settings->type->record->fields)
            check_setting(typer, settings, *field);
    Type *result = record_type(typer, expr->span);
    for (size_t i = 0; i < PLAY_FIELDS; i++)
        add_record_field(typer, result, str_of(names[i]), expr->span,
                         plain_type(i == PLAY_DEAD ? TYPE_BOOL : TYPE_NUMBER))
            ->optional = i == PLAY_HEALTH;
    return typed(typer, expr, result);
}
