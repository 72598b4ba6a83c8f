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
    case TYPE_ENUM: return text || (value->kind == VALUE_NUMERAL && type->enumeration->values);
    case TYPE_ROW:
        return type->ref.table->faulty ||
               (type->ref.by ? has_shape(key_type(type), value)
                             : value->kind == VALUE_LIST || value->kind == VALUE_OBJECT);
    case TYPE_LIST:
        return value->kind == VALUE_LIST || (text && (is_split(type) || is_flags(type)));
    case TYPE_RECORD:
    case TYPE_MAP: return type->pattern ? text : value->kind == VALUE_OBJECT;
    case TYPE_EITHER:
        EACH (field, type->record->fields)
            if (has_shape((*field)->type, value))
                return true;
        return false;
    case TYPE_TEXT: return text;
    case TYPE_ERROR:
    case TYPE_PATTERN:
    case TYPE_EXACT:
    case TYPE_RANGE: break;
    }
    return false;
}

static const Message *written_as(Arena *arena, const Type *type) {
    if (type->kind == TYPE_ROW)
        return KEEP(arena, shape_key_of, type->ref.table->name,
                    type->ref.by ? written_as(arena, key_type(type))
                                 : KEEP(arena, shape_key_parts,
                                        field_names(arena, type->ref.table->key_parts)));
    if (type->kind == TYPE_LIST)
        return is_split(type) ? WORDS(shape_split_list) : WORDS(shape_list);
    if (type->kind == TYPE_RECORD || type->kind == TYPE_MAP || type->kind == TYPE_ENUM)
        return type->pattern || type->kind == TYPE_ENUM ? WORDS(noun_text) : WORDS(shape_object);
    if (type->kind != TYPE_EITHER)
        return type_in_words(arena, type);
    const Message *all = NULL;
    EACH (field, type->record->fields) {
        const Message *one = written_as(arena, (*field)->type);
        if (!all)
            all = one;
        else if (!strstr(message_words(arena, NULL, all), message_words(arena, NULL, one)))
            all = KEEP(arena, this_or_that, all, one);
    }
    return all;
}

static const Message *found_as(Arena *arena, const Value *value) {
    if (value->kind == VALUE_LIST || value->kind == VALUE_OBJECT)
        return value->kind == VALUE_LIST ? WORDS(shape_list) : WORDS(shape_object);
    if (value->kind == VALUE_ABSENT)
        return WORDS(shape_null);
    bool is_text = value->kind == VALUE_TEXT && !(value->flags & VALUE_CELL);
    return is_text ? KEEP(arena, shape_the_text, quoted(arena, value)) : quoted(arena, value);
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
    Arena *arena = &checker->worker->said;
    if (checker->trying) {
        fault(checker, RULE_WRONG_TYPE, value, SAY(subject_row));
        *value = value_at(VALUE_BAD, value_span(value));
        return;
    }
    Finding *finding = fault(
        checker, RULE_WRONG_TYPE, value,
        SAY(has_wrong_shape, subject(checker), written_as(arena, type), found_as(arena, value)));
    if (is_quoted_literal(key_type(type), value)) {
        add_help(checker->worker, finding, SAY(remove_the_quotes));
        add_fix(checker->worker, finding, value_outer_span(value), value_text(value));
    } else if (type->kind == TYPE_TEXT && value->kind == VALUE_NUMERAL) {
        add_help(checker->worker, finding, SAY(put_it_in_quotes));
    } else if (type->kind == TYPE_ROW && has_shape(type, value)) {
        finding->help = WORDS(give_each_part);
    } else if (type->kind == TYPE_LIST && (value->flags & VALUE_CELL)) {
        add_help(checker->worker, finding, SAY(add_split));
    }
    *value = value_at(VALUE_BAD, value_span(value));
}
