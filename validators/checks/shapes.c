/* Whether a value is the kind of thing that its type is written as, and the error when not. */
#include "validators/base/number.h"
#include "validators/checks/checker.h"

bool has_shape(const Type *type, const Value *value) {
    bool text = value->kind == VALUE_TEXT, cell = text && (value->flags & VALUE_CELL);
    switch (type->kind) {
    case TYPE_BOOL: return value->kind == VALUE_BOOL || cell;
    case TYPE_NUMBER: return value->kind == VALUE_NUMERAL || cell;
    case TYPE_DICE:
    case TYPE_FORMULA: return value->kind == VALUE_NUMERAL || text;
    case TYPE_ROW: return has_shape(key_type(type), value);
    case TYPE_LIST: return value->kind == VALUE_LIST || (text && type->list.separators.count);
    case TYPE_RECORD:
    case TYPE_MAP: return type->pattern ? text : value->kind == VALUE_OBJECT;
    case TYPE_EITHER:
        EACH (field, type->record->fields)
            if (has_shape((*field)->type, value))
                return true;
        return false;
    default: return text;
    }
}

static const char *written_as(Arena *arena, const Type *type) {
    if (type->kind == TYPE_ROW)
        return format(arena, "a key of %.*s (%s)", STR_ARG(type->ref.table->name),
                      written_as(arena, key_type(type)));
    if (type->kind == TYPE_LIST)
        return type->list.separators.count ? "a list, or a list typed as text" : "a list";
    if (type->kind == TYPE_RECORD || type->kind == TYPE_MAP || type->kind == TYPE_ENUM)
        return type->pattern || type->kind == TYPE_ENUM ? "text" : "an object";
    if (type->kind != TYPE_EITHER)
        return type_noun(arena, type);
    const char *all = "";
    EACH (field, type->record->fields) {
        const char *one = written_as(arena, (*field)->type);
        if (!strstr(all, one))
            all = format(arena, "%s%s%s", all, *all ? " or " : "", one);
    }
    return all;
}

static const char *found_as(Arena *arena, const Value *value) {
    if (value->kind == VALUE_LIST || value->kind == VALUE_OBJECT)
        return value->kind == VALUE_LIST ? "a list" : "an object";
    if (value->kind == VALUE_ABSENT)
        return "null";
    bool is_text = value->kind == VALUE_TEXT && !(value->flags & VALUE_CELL);
    return format(arena, "%s%s", is_text ? "the text " : "", quoted(arena, value));
}

/* "12" where a number is wanted, or "true" where a bool is: text that is right without its quotes.
 */
static bool is_quoted_literal(const Type *type, const Value *value) {
    if (value->kind != VALUE_TEXT || !(value->flags & VALUE_QUOTED) || (value->flags & VALUE_CELL))
        return false;
    Str text = value_text(value);
    if (type->kind == TYPE_BOOL)
        return str_is(text, "true") || str_is(text, "false");
    int64_t number;
    if (type->kind != TYPE_NUMBER || number_parse(text, scale_of(type), &number) != NUMBER_OK)
        return false;
    Str digits = str_slice(text, *text.ptr == '-', text.len);
    return *text.ptr != '+' && (*digits.ptr != '0' || digits.len == 1 || digits.ptr[1] == '.');
}

void refuse_shape(Checker *checker, const Type *type, Value *value) {
    Arena *arena = &checker->worker->arena;
    Finding *finding = fault(checker, RULE_WRONG_TYPE, value, "%s must be %s, but is %s",
                             subject(checker), written_as(arena, type), found_as(arena, value));
    if (is_quoted_literal(key_type(type), value)) {
        add_help_printf(checker->worker, finding, "remove the quotes: they make it text");
        add_fix(checker->worker, finding, value_outer_span(value), value_text(value));
    } else if (type->kind == TYPE_TEXT && value->kind == VALUE_NUMERAL) {
        add_help_printf(checker->worker, finding, "put it in quotes");
    } else if (type->kind == TYPE_LIST && (value->flags & VALUE_CELL)) {
        add_help_printf(checker->worker, finding,
                        "to read a list from one cell, add `split \",\"` to its type");
    }
    *value = value_at(VALUE_BAD, value_span(value));
}
