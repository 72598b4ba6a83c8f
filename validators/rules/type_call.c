/* Types calls: of a `fn`, of a formula cell, and of the built-in functions. */
#include "validators/base/number.h"
#include "validators/rules/typer.h"

static void type_args(Typer *typer, Expr *expr) {
    EACH (arg, expr->args)
        *arg = type_expr(typer, *arg, NULL);
}

static void type_numbers(Typer *typer, Expr *expr) {
    EACH (arg, expr->args)
        *arg = as_number(typer, (*arg)->type ? *arg : type_expr(typer, *arg, NULL));
    expr->type = unify_args(typer, expr, 0, true);
}

static void type_floor(Typer *typer, Expr *expr) {
    type_numbers(typer, expr);
    expr->type = plain_type(TYPE_NUMBER);
}

static void type_wrapped(Typer *typer, Expr *expr) {
    expr->type = plain_type(TYPE_NUMBER);
    expr->args.items[0] = type_as(typer, expr->args.items[0], expr->type);
}

/* A list of numbers, or of truths. */
static void type_reduction(Typer *typer, Expr *expr) {
    Expr **list = &expr->args.items[0];
    *list = as_list(typer, (*list)->type ? *list : type_expr(typer, *list, NULL));
    if (any_poisoned(expr))
        return;
    const Type *item = (*list)->type->list.item;
    expr->type = expr->op == OP_ANY || expr->op == OP_ALL ? plain_type(TYPE_BOOL)
                 : item->kind == TYPE_EXACT               ? plain_type(TYPE_EXACT)
                                            : number_type(typer->arena, scale_of(item));
    *list = convert(typer, *list, list_type(typer->arena, expr->type));
}

static void type_extreme(Typer *typer, Expr *expr) {
    bool is_min = expr->op == OP_MIN;
    type_args(typer, expr);
    if (expr->args.count > 1) {
        type_numbers(typer, expr);
    } else if (is_a(expr->args.items[0], TYPE_DICE)) {
        expr->op = is_min ? OP_DICE_MIN : OP_DICE_MAX;
        expr->type = plain_type(TYPE_NUMBER);
    } else {
        expr->op = is_min ? OP_LIST_MIN : OP_LIST_MAX;
        type_reduction(typer, expr);
    }
}

/* What 1d6 + 1d4 has become. */
static bool is_sum_of_rolls(const Expr *expr) {
    if (!is_a(expr, TYPE_NUMBER) || scale_of(expr->type))
        return false;
    if (expr->op != OP_ADD && expr->op != OP_SUBTRACT)
        return expr->op == OP_ROLL_DICE;
    return is_sum_of_rolls(expr->args.items[0]) || is_sum_of_rolls(expr->args.items[1]);
}

static void type_roll(Typer *typer, Expr *expr) {
    Expr *source = expr->args.items[0];
    expr->type = plain_type(TYPE_NUMBER);
    if (source->op == OP_RANGE) {
        expr->op = OP_ROLL_RANGE;
        expr->args.count = 0;
        EACH (end, source->args)
            PUSH(typer->arena, expr->args, type_as(typer, *end, expr->type));
        if (expr->args.count < 2)
            mismatch(typer, expr, "a roll needs both ends of its range");
        return;
    }
    bool dice_roll = typer->dice_roll;
    typer->dice_roll = true;
    source = expr->args.items[0] = type_expr(typer, source, plain_type(TYPE_DICE));
    typer->dice_roll = dice_roll;
    if (!is_a(source, TYPE_DICE) && !is_sum_of_rolls(source)) {
        wrong_type(typer, source, "dice such as 1d20, or a range such as 0..63");
        return;
    }
    const Expr *rolled = is_a(source, TYPE_DICE) ? as_roll(typer, source) : source;
    expr->op = rolled->op;
    expr->args = rolled->args;
}

static void type_has(Typer *typer, Expr *expr) {
    type_args(typer, expr);
    expr->type = plain_type(TYPE_BOOL);
}

static void type_len(Typer *typer, Expr *expr) {
    type_args(typer, expr);
    Expr **arg = &expr->args.items[0];
    if (!is_a(*arg, TYPE_LIST) && !is_a(*arg, TYPE_MAP))
        *arg = convert(typer, *arg, plain_type(TYPE_TEXT));
    expr->type = plain_type(TYPE_NUMBER);
}

/* int(...), dice(...) and lower(...) */
static void type_conversion(Typer *typer, Expr *expr) {
    type_args(typer, expr);
    Expr **arg = &expr->args.items[0];
    expr->type = plain_type(expr->op == OP_INT    ? TYPE_NUMBER
                            : expr->op == OP_DICE ? TYPE_DICE
                                                  : TYPE_TEXT);
    if (expr->op != OP_LOWER && is_a(*arg, TYPE_NUMBER)) {
        *arg = convert(typer, *arg, plain_type(TYPE_NUMBER));
        expr->op = expr->op == OP_INT ? OP_FLOOR : OP_DICE;
    } else if (expr->op != OP_INT || !(is_a(*arg, TYPE_BOOL) || is_a(*arg, TYPE_ENUM))) {
        *arg = convert(typer, *arg, plain_type(TYPE_TEXT));
    }
}

static Expr *type_prose(Typer *typer, Expr *expr) {
    expr = type_expr(typer, expr, NULL);
    Type *text = plain_type(TYPE_TEXT);
    /* An either-or of text and paragraphs is searched as whichever it holds. */
    if (is_a(expr, TYPE_EITHER))
        return expr;
    return convert(typer, expr, is_a(expr, TYPE_LIST) ? list_type(typer->arena, text) : text);
}

static Expr *type_pattern(Typer *typer, Expr *expr) {
    expr = type_as(typer, expr, plain_type(TYPE_PATTERN));
    if (!is_a(expr, TYPE_ERROR) && expr->op != OP_LITERAL)
        mismatch(typer, expr, "this pattern must be written here, or be a const");
    return expr;
}

static Type *type_of_groups(Typer *typer, const Expr *pattern) {
    Type *type = arena_copy(typer->arena, plain_type(TYPE_NUMBER), sizeof *type);
    type->kind = TYPE_RECORD;
    type->span = pattern->span;
    Record *record = type->record = NEW(typer->arena, Record);
    EACH (group, pattern->as.value.as.pattern->named) {
        Field *field = NEW(typer->arena, Field);
        *field = (Field){group->name,
                         pattern->span,
                         .type = plain_type(TYPE_TEXT),
                         .owner = record,
                         .slot = record->fields.count,
                         .optional = true};
        PUSH(typer->arena, record->fields, field);
        *map_slot(typer->arena, &record->by_name, field->name) = field;
    }
    return type;
}

static void type_find(Typer *typer, Expr *expr) {
    Expr **args = expr->args.items;
    args[0] = type_prose(typer, args[0]);
    args[1] = type_pattern(typer, args[1]);
    if (!any_poisoned(expr))
        expr->type = list_type(typer->arena, args[1]->as.value.as.pattern->named.count
                                                 ? type_of_groups(typer, args[1])
                                                 : plain_type(TYPE_TEXT));
}

/* A table with text keys stays as it is, since it has an index. */
static Expr *type_names(Typer *typer, Expr *expr) {
    expr = type_expr(typer, expr, NULL);
    if (expr->op == OP_TABLE && expr->as.table->key &&
        key_type(expr->as.table->key->type)->kind == TYPE_TEXT)
        return expr;
    return convert(typer, expr, list_type(typer->arena, plain_type(TYPE_TEXT)));
}

static void type_mentions(Typer *typer, Expr *expr) {
    Expr **args = expr->args.items;
    args[0] = type_prose(typer, args[0]);
    args[1] = type_pattern(typer, args[1]);
    for (size_t i = 2; i < expr->args.count; i++)
        args[i] = type_names(typer, args[i]);
    expr->type = list_type(typer->arena, plain_type(TYPE_TEXT));
}

static void type_closest(Typer *typer, Expr *expr) {
    Expr **args = expr->args.items;
    expr->type = plain_type(TYPE_TEXT);
    args[0] = type_as(typer, args[0], expr->type);
    args[1] = type_names(typer, args[1]);
}

static void type_odds(Typer *typer, Expr *expr) {
    Expr **arg = &expr->args.items[0];
    bool dice_roll = typer->dice_roll;
    typer->dice_roll = true;
    *arg = type_expr(typer, *arg, NULL);
    if (expr->op == OP_CHANCE)
        *arg = convert(typer, *arg, plain_type(TYPE_BOOL));
    else if (is_a(*arg, TYPE_DICE))
        *arg = as_roll(typer, *arg);
    else if (!is_a(*arg, TYPE_NUMBER))
        wrong_type(typer, *arg, "a number or dice");
    typer->dice_roll = dice_roll;
    expr->type = plain_type(TYPE_EXACT);
}

static const struct Builtin {
    const char *name;
    Op op;
    size_t least, most;
    void (*type)(Typer *, Expr *);
} builtins[] = {
    {"min", OP_MIN, 1, SIZE_MAX, type_extreme},
    {"max", OP_MAX, 1, SIZE_MAX, type_extreme},
    {"clamp", OP_CLAMP, 3, 3, type_numbers},
    {"abs", OP_ABS, 1, 1, type_numbers},
    {"floor", OP_FLOOR, 1, 1, type_floor},
    {"u8", OP_U8, 1, 1, type_wrapped},
    {"u16", OP_U16, 1, 1, type_wrapped},
    {"roll", OP_ROLL_DICE, 1, 1, type_roll},
    {"has", OP_HAS, 1, 1, type_has},
    {"len", OP_LEN, 1, 1, type_len},
    {"sum", OP_SUM, 1, 1, type_reduction},
    {"any", OP_ANY, 1, 1, type_reduction},
    {"all", OP_ALL, 1, 1, type_reduction},
    {"int", OP_INT, 1, 1, type_conversion},
    {"dice", OP_DICE, 1, 1, type_conversion},
    {"lower", OP_LOWER, 1, 1, type_conversion},
    {"find", OP_FIND, 2, 2, type_find},
    {"mentions", OP_MENTIONS, 3, SIZE_MAX, type_mentions},
    {"closest", OP_CLOSEST, 2, 2, type_closest},
    {"mean", OP_MEAN, 1, 1, type_odds},
    {"chance", OP_CHANCE, 1, 1, type_odds},
};

static Finding *wrong_count(Typer *typer, Expr *expr, size_t given, size_t least, size_t most) {
    if (given >= least && given <= most)
        return NULL;
    return mismatch(typer, expr, "`%.*s` takes %s%zu argument%s, not %zu", STR_ARG(expr->name),
                    most > least ? "at least " : "", least, least == 1 ? "" : "s", given);
}

/* An expect or a query may well be trying what happens beyond the range. */
static void warn_if_clamped(Typer *typer, const Expr *arg, const Param *param) {
    const Type *type = param->type;
    if (arg->op != OP_LITERAL || !is_a(arg, TYPE_NUMBER) || typer->is_trial ||
        (arg->as.value.as.integer >= type->bounds.low &&
         arg->as.value.as.integer <= type->bounds.high))
        return;
    Finding *finding =
        report_printf(typer->worker, RULE_CLAMPED_ARGUMENT, arg->span,
                      "`%.*s` must be %s, so this is taken as %s", STR_ARG(param->name),
                      bounds_phrase(typer->arena, type->bounds, scale_of(type)),
                      number_text(typer->arena,
                                  arg->as.value.as.integer < type->bounds.low ? type->bounds.low
                                                                              : type->bounds.high,
                                  scale_of(type)));
    add_note_printf(typer->worker, finding, param->span, "declared here");
}

static Expr *type_arguments(Typer *typer, Expr *expr, size_t first, const Params *params,
                            Span declared) {
    Finding *finding =
        wrong_count(typer, expr, expr->args.count - first, params->count, params->count);
    if (finding) {
        add_note_printf(typer->worker, finding, declared, "declared here");
        return expr;
    }
    for (size_t i = 0; i < params->count; i++) {
        Expr **arg = &expr->args.items[first + i];
        *arg = type_as(typer, *arg, params->items[i].type);
        warn_if_clamped(typer, *arg, &params->items[i]);
    }
    return any_poisoned(expr) ? poisoned(typer, expr) : expr;
}

static Expr *type_cell_call(Typer *typer, Expr *expr) {
    Expr *cell = expr->args.items[0] = type_expr(typer, expr->args.items[0], NULL);
    if (!is_a(cell, TYPE_FORMULA)) {
        wrong_type(typer, cell, "a fn or a formula to call");
        return poisoned(typer, expr);
    }
    expr->op = OP_CALL_CELL;
    expr->name = cell->name;
    expr->type = plain_type(TYPE_NUMBER);
    return type_arguments(typer, expr, 1, &cell->type->formula.params, cell->type->span);
}

static Expr *unknown_function(Typer *typer, Expr *expr) {
    Strs names = {0};
    EACH (fn, typer->program->fns)
        PUSH(typer->arena, names, (*fn)->name);
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        PUSH(typer->arena, names, str_of(builtins[i].name));
    report_unknown_name(typer, expr, "there is no function", names);
    return poisoned(typer, expr);
}

static const struct Builtin *builtin_named(Str name) {
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (str_is(name, builtins[i].name))
            return &builtins[i];
    return NULL;
}

/* A game's own fn comes first, so that a built-in added later breaks no rules file. */
Expr *type_call(Typer *typer, Expr *expr) {
    const Expr *callee = expr->args.items[0];
    const Declaration *declared = map_get(&typer->program->names, callee->name);
    Fn *fn = declared && declared->fn && !declared->fn->is_const ? declared->fn : NULL;
    const struct Builtin *builtin = builtin_named(callee->name);
    const Type *in_reach = type_in_reach(typer, callee->name);
    if (callee->op != OP_NAME ||
        (in_reach && (in_reach->kind == TYPE_FORMULA || (!fn && !builtin))))
        return type_cell_call(typer, expr);
    expr->name = callee->name;
    expr->name_span = callee->name_span;
    memmove(expr->args.items, expr->args.items + 1, --expr->args.count * sizeof(Expr *));
    if (fn) {
        if (!type_declared_fn(typer, fn, expr->name_span))
            return poisoned(typer, expr);
        expr->op = OP_CALL;
        expr->as.fn = fn;
        expr->type = fn->body->type;
        return type_arguments(typer, expr, 0, &fn->params, fn->span);
    }
    if (!builtin)
        return unknown_function(typer, expr);
    Finding *finding = wrong_count(typer, expr, expr->args.count, builtin->least, builtin->most);
    if (finding && builtin->op == OP_ROLL_DICE)
        finding->help = message_legacy("write roll(1..6), or roll(1d6)");
    if (finding)
        return expr;
    expr->op = builtin->op;
    builtin->type(typer, expr);
    return any_poisoned(expr) ? poisoned(typer, expr) : expr;
}
