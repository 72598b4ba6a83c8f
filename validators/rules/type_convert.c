/* Conversions between types, each written as a node, and the errors when there is none. */
#include "validators/base/limits.h"
#include "validators/base/messages/expressions.h"
#include "validators/base/number.h"
#include "validators/rules/eval.h"
#include "validators/rules/typer.h"

Expr *poisoned(Typer *typer, Expr *expr) {
    typer->failed = true;
    expr->type = plain_type(TYPE_ERROR);
    return expr;
}

bool any_poisoned(const Expr *expr) {
    EACH (arg, expr->args)
        if (is_a(*arg, TYPE_ERROR))
            return true;
    return false;
}

Finding *mismatch(Typer *typer, Expr *expr, Message message) {
    poisoned(typer, expr);
    return report(typer->worker, RULE_TYPE_MISMATCH, expr->span, message);
}

const Message *noun_of(Typer *typer, const Type *type) {
    return type_in_words(typer->arena, type);
}

static const Message *way_to_convert(Typer *typer, const Type *type, const Type *like) {
    bool wants_number = like && (like->kind == TYPE_NUMBER || like->kind == TYPE_EXACT);
    if (like && like->kind == type->kind &&
        (type->kind == TYPE_EITHER || type->kind == TYPE_FORMULA))
        return WORDS(help_share_type);
    if (type->kind == TYPE_DICE)
        return WORDS(help_roll_dice);
    if (type->kind == TYPE_EITHER)
        return KEEP(typer->arena, help_name_alternative, type->record->fields.items[0]->name);
    if (scale_of(type) && like && like->kind == TYPE_NUMBER && !scale_of(like))
        return WORDS(help_floor);
    if (wants_number && (type->kind == TYPE_BOOL || type->kind == TYPE_LIST))
        return type->kind == TYPE_BOOL ? WORDS(help_int_of_bool) : WORDS(help_reduce_list);
    if (like && like->kind == TYPE_BOOL && type->kind != TYPE_LIST)
        return WORDS(help_compare);
    return type->kind == TYPE_FORMULA ? WORDS(help_call_formula) : NULL;
}

Expr *wrong_kind(Typer *typer, Expr *expr, const Message *wanted, const Type *like) {
    const Type *type = expr->type;
    if (type->kind == TYPE_ERROR)
        return poisoned(typer, expr);
    mismatch(typer, expr, SAY(expression_mismatch, wanted, noun_of(typer, type)))->help =
        way_to_convert(typer, type, like);
    return expr;
}

Expr *wrong_type(Typer *typer, Expr *expr, const Message *wanted) {
    return wrong_kind(typer, expr, wanted, NULL);
}

static Expr *not_of_type(Typer *typer, Expr *expr, const Type *type) {
    return wrong_kind(typer, expr, noun_of(typer, type), type);
}

Expr *wrap(Typer *typer, Op op, Expr *arg, Type *type) {
    Expr *expr = NEW(typer->arena, Expr);
    expr->op = op;
    expr->span = arg->span;
    expr->type = type;
    PUSH(typer->arena, expr->args, arg);
    return expr;
}

Expr *fold(Typer *typer, Expr *expr) {
    if (is_a(expr, TYPE_ERROR))
        return expr;
    EACH (arg, expr->args)
        if ((*arg)->op != OP_LITERAL || is_a(*arg, TYPE_ERROR))
            return expr;
    expr->as.value = constant_value(typer, expr);
    expr->op = OP_LITERAL;
    expr->args.count = 0;
    return value_known(&expr->as.value) ? expr : poisoned(typer, expr);
}

/* roll(1d6 + x) is roll(1d6) + x, which leaves x free of the bounds on a modifier. */
Expr *as_roll(Typer *typer, Expr *dice) {
    if (dice->op != OP_DICE_ADD)
        return wrap(typer, OP_ROLL_DICE, dice, plain_type(TYPE_NUMBER));
    dice->op = OP_ADD;
    dice->type = plain_type(TYPE_NUMBER);
    dice->args.items[0] = as_roll(typer, dice->args.items[0]);
    return dice;
}

/* Named dice would be rolled anew at each use, which a reader would not expect. */
static bool may_roll(const Typer *typer, const Expr *dice) {
    while (dice->op == OP_DICE_ADD)
        dice = dice->args.items[0];
    return typer->dice_roll && (dice->op != OP_LOCAL || dice->as.slot < typer->fn->params.count);
}

Expr *as_number(Typer *typer, Expr *expr) {
    if (is_a(expr, TYPE_DICE) && may_roll(typer, expr))
        return as_roll(typer, expr);
    if (is_a(expr, TYPE_NUMBER) || is_a(expr, TYPE_EXACT))
        return expr;
    return wrong_kind(typer, expr, WORDS(wanted_number), plain_type(TYPE_EXACT));
}

Expr *as_scale(Typer *typer, Expr *number, int scale) {
    if (is_a(number, TYPE_ERROR) || scale_of(number->type) == scale)
        return number;
    if (scale > LIMIT_DECIMAL_DIGITS) {
        mismatch(typer, number, SAY(too_many_decimals, LIMIT_DECIMAL_DIGITS));
        return number;
    }
    return fold(typer, wrap(typer, OP_SCALE, number, number_type(typer->arena, scale)));
}

static bool is_written_out(const Expr *expr) {
    EACH (arg, expr->args)
        if (!is_written_out(*arg))
            return false;
    return expr->op == OP_LITERAL || op_has(expr->op, TRAIT_FRACTIONS);
}

/* Reaches down through arithmetic, so that 22/5 beside a mean is a fraction. A division of whole
   numbers that are not written out still rounds down, as it does everywhere. */
static Expr *as_exact(Typer *typer, Expr *expr) {
    if (!is_a(expr, TYPE_NUMBER))
        return expr;
    if (expr->op == OP_SCALE)
        return as_exact(typer, expr->args.items[0]);
    bool rounds = expr->op == OP_DIVIDE && !scale_of(expr->type) && !is_written_out(expr);
    if (rounds || (expr->op != OP_IF && !op_has(expr->op, TRAIT_FRACTIONS)))
        return wrap(typer, OP_EXACT, expr, plain_type(TYPE_EXACT));
    size_t first = expr->op == OP_IF;
    for (size_t i = first; i < expr->args.count; i++)
        expr->args.items[i] = as_exact(typer, expr->args.items[i]);
    expr->type = plain_type(TYPE_EXACT);
    return expr;
}

Expr *as_list(Typer *typer, Expr *expr) {
    return is_a(expr, TYPE_LIST) || is_a(expr, TYPE_MAP)
               ? expr
               : wrong_type(typer, expr, WORDS(wanted_list));
}

/* Two uses of one named type are the same type. */
static bool same_type(const Type *a, const Type *b) {
    if (a->kind != b->kind)
        return false;
    switch (a->kind) {
    case TYPE_NUMBER: return scale_of(a) == scale_of(b);
    case TYPE_ENUM: return a->enumeration == b->enumeration;
    case TYPE_ROW: return a->ref.table == b->ref.table;
    case TYPE_LIST:
    case TYPE_MAP: return a->list.item->kind == TYPE_ERROR || same_type(a->list.item, b->list.item);
    case TYPE_RECORD:
    case TYPE_EITHER:
    case TYPE_FORMULA:
        return a == b || (a->span.source && a->span.source == b->span.source &&
                          a->span.start == b->span.start && a->span.end == b->span.end);
    case TYPE_ERROR:
    case TYPE_BOOL:
    case TYPE_TEXT:
    case TYPE_DICE:
    case TYPE_PATTERN:
    case TYPE_EXACT:
    case TYPE_RANGE: break;
    }
    return true;
}

static bool reads_as_text(const Type *type) {
    return type->kind == TYPE_TEXT || type->kind == TYPE_ENUM || type->kind == TYPE_EITHER ||
           type->kind == TYPE_FORMULA;
}

static Type *type_of_key(const Type *row) {
    return row->ref.table->key ? row->ref.table->key->type : NULL;
}

static Type *common_number(Typer *typer, Type *a, Type *b) {
    if (a->kind == TYPE_EXACT || b->kind == TYPE_EXACT)
        return plain_type(TYPE_EXACT);
    if ((a->kind == TYPE_DICE || b->kind == TYPE_DICE) && !typer->dice_roll)
        return plain_type(TYPE_DICE);
    return number_type(typer->arena, MAX(scale_of(a), scale_of(b)));
}

static bool is_numeric(const Type *type) {
    return type->kind == TYPE_NUMBER || type->kind == TYPE_EXACT || type->kind == TYPE_DICE;
}

Type *common_type(Typer *typer, Type *a, Type *b, bool comparing) {
    if (is_numeric(a) && is_numeric(b))
        return a->kind == TYPE_DICE && b->kind == TYPE_DICE && !comparing
                   ? a
                   : common_number(typer, a, b);
    if (same_type(a, b) || same_type(b, a))
        return same_type(a, b) ? b : a;
    if (a->kind == TYPE_ROW || b->kind == TYPE_ROW) {
        /* Down the longer chain of keys first, so that two that meet do so as early as they can. */
        Type *by_a = a->kind == TYPE_ROW ? type_of_key(a) : NULL;
        Type *by_b = b->kind == TYPE_ROW ? type_of_key(b) : NULL;
        if (by_b && (!by_a || (by_a->kind != TYPE_ROW && by_b->kind == TYPE_ROW)))
            return common_type(typer, a, by_b, comparing);
        return by_a ? common_type(typer, by_a, b, comparing) : NULL;
    }
    if (a->kind == TYPE_LIST && b->kind == TYPE_LIST) {
        Type *item = common_type(typer, a->list.item, b->list.item, comparing);
        return item ? list_type(typer->arena, item) : NULL;
    }
    if (a->kind == TYPE_RECORD && b->kind == TYPE_RECORD)
        return common_record(typer, a, b, comparing);
    return reads_as_text(a) && reads_as_text(b) ? plain_type(TYPE_TEXT) : NULL;
}

static Expr *to_member(Typer *typer, Expr *literal, Type *type) {
    const Enum *enumeration = type->enumeration;
    int64_t position = index_find(enumeration->index, &literal->as.value);
    Str word = value_text(&literal->as.value);
    if (position == NOT_FOUND) {
        Finding *finding = report(typer->worker, RULE_UNKNOWN_NAME, literal->span,
                                  SAY(word_is_no_member, word, noun_of(typer, type)));
        Suggestion near = index_closest(enumeration->index, typer->worker, word);
        if (near.found)
            add_suggestion(typer->worker, finding, near.name);
        return poisoned(typer, literal);
    }
    literal->as.value = value_at(VALUE_ENUM, (Span){0});
    literal->as.value.as.enumeration = enumeration;
    literal->as.value.len = (uint32_t)position;
    literal->type = type;
    return literal;
}

static Expr *to_number(Typer *typer, Expr *expr, Type *type) {
    expr = as_number(typer, expr);
    if (type->kind == TYPE_EXACT)
        return as_exact(typer, expr);
    int extra = scale_of(expr->type) - scale_of(type);
    if (is_a(expr, TYPE_NUMBER) && extra <= 0)
        return as_scale(typer, expr, scale_of(type));
    if (expr->op == OP_LITERAL && is_a(expr, TYPE_NUMBER) &&
        expr->as.value.as.integer % power_of_ten(extra) == 0) {
        expr->as.value = value_number(expr->as.value.as.integer / power_of_ten(extra),
                                      scale_of(type), (Span){0});
        expr->type = number_type(typer->arena, scale_of(type));
        return expr;
    }
    return scale_of(type)
               ? wrong_type(typer, expr, KEEP(typer->arena, wanted_digits, scale_of(type)))
               : not_of_type(typer, expr, plain_type(TYPE_NUMBER));
}

static Expr *to_list(Typer *typer, Expr *expr, Type *type) {
    if (expr->op == OP_LIST) {
        EACH (item, expr->args)
            *item = convert(typer, *item, type->list.item);
        expr->type = type;
        return any_poisoned(expr) ? poisoned(typer, expr) : expr;
    }
    Expr *loop = loop_over(typer, expr);
    loop->args.items[2] = convert(typer, loop->args.items[2], type->list.item);
    return typed(typer, loop, type);
}

static bool is_keyed_by(const Type *row, const Table *table) {
    for (const Type *key = type_of_key(row); key && key->kind == TYPE_ROW; key = type_of_key(key))
        if (key->ref.table == table)
            return true;
    return false;
}

static Expr *to_row(Typer *typer, Expr *expr, Type *type) {
    Type *key = type->ref.table->key ? key_type(type->ref.table->key->type) : NULL;
    if (!key || !common_type(typer, expr->type, key, true))
        return not_of_type(typer, expr, type);
    Expr *row = wrap(typer, OP_LOOKUP, convert(typer, expr, key), type->ref.table->row_type);
    row->as.table = type->ref.table;
    return any_poisoned(row) ? poisoned(typer, row) : row;
}

Expr *convert(Typer *typer, Expr *expr, Type *type) {
    const Type *from = expr->type;
    if (from->kind == TYPE_ERROR || type->kind == TYPE_ERROR)
        return poisoned(typer, expr);
    if (same_type(from, type))
        return expr;
    if (type->kind == TYPE_ROW && !(from->kind == TYPE_ROW && is_keyed_by(from, type->ref.table)))
        return from->kind == TYPE_ROW && !is_keyed_by(type, from->ref.table)
                   ? not_of_type(typer, expr, type)
                   : to_row(typer, expr, type);
    if (from->kind == TYPE_ROW && type_of_key(from) && common_type(typer, expr->type, type, true))
        return convert(typer, wrap(typer, OP_KEY, expr, type_of_key(from)), type);
    if (type->kind == TYPE_RECORD && (from->kind == TYPE_RECORD || from->kind == TYPE_ROW))
        return to_record(typer, expr, type);
    if (type->kind == TYPE_NUMBER || type->kind == TYPE_EXACT)
        return to_number(typer, expr, type);
    if (type->kind == TYPE_DICE && from->kind == TYPE_NUMBER && !scale_of(from))
        return fold(typer, wrap(typer, OP_DICE, expr, type));
    if (type->kind == TYPE_ENUM && from->kind == TYPE_TEXT && expr->op == OP_LITERAL)
        return to_member(typer, expr, type);
    if (type->kind == TYPE_TEXT && reads_as_text(from))
        return wrap(typer, OP_TEXT, expr, plain_type(TYPE_TEXT));
    if (type->kind == TYPE_LIST && from->kind == TYPE_LIST)
        return to_list(typer, expr, type);
    return not_of_type(typer, expr, type);
}

void note_key_literals(Typer *typer, const Type *row, const Expr *expr) {
    if (row->kind != TYPE_ROW || !row->ref.table->key || typer->program->typed)
        return;
    if (expr->op == OP_LIST)
        EACH (item, expr->args)
            note_key_literals(typer, row, *item);
    if (expr->op == OP_LITERAL && expr->type->kind == key_type(row->ref.table->key->type)->kind)
        PUSH(typer->arena, typer->program->key_literals,
             (KeyLiteral){row->ref.table, value_moved(expr->as.value, expr->span)});
}

/* Quoted text beside an enum must be a member, so that a slip in it is caught. */
static bool takes_type(const Expr *expr, const Type *other, bool comparing) {
    return expr->op == OP_LITERAL && is_a(expr, TYPE_TEXT) &&
           (other->kind == TYPE_ENUM || (other->kind == TYPE_ROW && !comparing));
}

/* `type` is what the arguments from `first` up to `odd` have in common. */
static void refuse_pair(Typer *typer, const Expr *first, Expr *odd, const Type *type) {
    bool records = is_a(odd, TYPE_RECORD) && type->kind == TYPE_RECORD;
    const Field *lone = records ? unshared_field(type, odd->type) : NULL;
    Finding *finding =
        mismatch(typer, odd,
                 lone ? SAY(records_differ, lone->name)
                      : SAY(does_not_go_with, noun_of(typer, odd->type), noun_of(typer, type)));
    add_note(typer->worker, finding, first->span, *noun_of(typer, first->type));
    if (records && !lone)
        add_help(typer->worker, finding,
                 SAY(help_same_fields, field_names(typer->arena, type->record->fields)));
}

Type *unify_args(Typer *typer, Expr *expr, size_t first, bool comparing) {
    if (any_poisoned(expr))
        return poisoned(typer, expr)->type;
    Expr **args = expr->args.items;
    Type *type = args[first]->type;
    bool only_literals = args[first]->op == OP_LITERAL;
    for (size_t i = first + 1; i < expr->args.count; i++) {
        Type *common = takes_type(args[i], type, comparing) ? type
                       : only_literals && takes_type(args[first], args[i]->type, comparing)
                           ? args[i]->type
                           : common_type(typer, type, args[i]->type, comparing);
        if (!common) {
            refuse_pair(typer, args[first], args[i], type);
            return poisoned(typer, expr)->type;
        }
        only_literals &= args[i]->op == OP_LITERAL;
        type = common;
    }
    for (size_t i = first; i < expr->args.count; i++)
        args[i] = convert(typer, args[i], type);
    return any_poisoned(expr) ? poisoned(typer, expr)->type : type;
}
