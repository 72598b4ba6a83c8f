/* Values as messages show them. */
#include <inttypes.h>

#include "validators/base/number.h"
#include "validators/notation/dice.h"
#include "validators/rules/eval.h"
#include "validators/rules/exact.h"

static Str show_items(Arena *arena, const Value *value) {
    Buf buf = {0};
    for (size_t i = 0; i < value->len; i++) {
        if (value->as.items[i].kind == VALUE_ABSENT)
            continue;
        buf_puts(&buf, buf.len ? ", " : "");
        buf_add(&buf, value_show(arena, &value->as.items[i]));
    }
    return buf_finish(&buf, arena);
}

static Str show_row(Arena *arena, const Value *row) {
    Value key = row_key(row->as.table, row->len);
    return value_known(&key) ? value_show(arena, &key)
                             : str_of(format(arena, "row %" PRIu32, row->len));
}

Str value_show(Arena *arena, const Value *value) {
    switch ((ValueKind)value->kind) {
    case VALUE_BOOL: return str_of(value->as.integer ? "true" : "false");
    case VALUE_TEXT:
    case VALUE_NUMERAL: return value_text(value);
    case VALUE_NUMBER: return str_of(number_text(arena, value->as.integer, (int)value->len));
    case VALUE_EXACT: return str_of(exact_text(arena, value));
    case VALUE_DICE: return str_of(dice_text(arena, value->as.dice));
    case VALUE_ENUM: return value_text(&value->as.enumeration->members.items[value->len]);
    case VALUE_ROW: return show_row(arena, value);
    case VALUE_FORMULA: return value->as.formula->text;
    case VALUE_PATTERN: return value->as.pattern->text;
    case VALUE_LIST:
    case VALUE_RECORD: return show_items(arena, value);
    case VALUE_ABSENT:
    case VALUE_BAD:
    case VALUE_OBJECT: break;
    }
    return STR("?");
}
