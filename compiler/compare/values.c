/* Values of two versions, which share no type, table or source: comparing and showing them. */
#include "compiler/compare/comparer.h"
#include "validators/base/unicode.h"

static void add_shown(Buf *out, Comparer *comparer, Side side, const Type *type, const Value *value,
                      bool nested);

static void add_items(Buf *out, Comparer *comparer, Side side, const Type *type,
                      const Value *list) {
    bool is_map = type && type->kind == TYPE_MAP;
    const Type *item = type ? item_of(type) : NULL;
    for (size_t i = 0; i < list->len; i++) {
        const Value *value = &list->as.items[i];
        buf_puts(out, i ? ", " : "");
        if (!is_map || value->kind != VALUE_RECORD) {
            add_shown(out, comparer, side, item, value, true);
            continue;
        }
        for (size_t part = 0; part < 2; part++) {
            buf_puts(out, part ? ": " : "");
            add_shown(out, comparer, side, item->record->fields.items[part]->type,
                      &value->as.items[part], true);
        }
    }
}

static void add_fields(Buf *out, Comparer *comparer, Side side, const Type *type,
                       const Value *record, bool nested) {
    size_t start = out->len;
    EACH (it, type->record->fields) {
        const Value *value = &record->as.items[(*it)->slot];
        if (value->kind == VALUE_ABSENT)
            continue;
        if (type->kind == TYPE_RECORD)
            buf_printf(out, "%s%.*s: ", out->len > start ? ", " : "", STR_ARG((*it)->name));
        add_shown(out, comparer, side, (*it)->type, value, nested || type->kind == TYPE_RECORD);
    }
}

static void add_shown(Buf *out, Comparer *comparer, Side side, const Type *type, const Value *value,
                      bool nested) {
    if (value->kind == VALUE_BAD) {
        buf_add_written(out, &comparer->versions[side].worker->run->sources, value_span(value));
    } else if (value->kind == VALUE_LIST) {
        nested |= !value->len;
        buf_puts(out, nested ? "[" : "");
        add_items(out, comparer, side, type, value);
        buf_puts(out, nested ? "]" : "");
    } else if (value->kind == VALUE_RECORD && type && record_of(type)) {
        bool has_braces = nested && type->kind == TYPE_RECORD;
        buf_puts(out, has_braces ? "{" : "");
        add_fields(out, comparer, side, type, value, nested);
        buf_puts(out, has_braces ? "}" : "");
    } else if (value->kind == VALUE_ROW && type && type->kind == TYPE_ROW && type->ref.by &&
               !value->as.table->key) {
        Value written = row_field(value->as.table, value->len, type->ref.by);
        add_shown(out, comparer, side, NULL, &written, nested);
    } else if (value->kind != VALUE_ABSENT) {
        ArenaMark mark = arena_mark(comparer->scratch);
        buf_add(out, value_show(comparer->scratch, value));
        arena_rewind(comparer->scratch, mark);
    }
}

const char *shown_value(Comparer *comparer, Arena *arena, Side side, const Type *type,
                        const Value *value) {
    if (value->kind == VALUE_ABSENT)
        return NULL;
    Buf text = {0}, valid = {0};
    add_shown(&text, comparer, side, type, value, false);
    buf_add_valid(&valid, buf_str(&text));
    buf_free(&text);
    return buf_finish(&valid, arena).ptr;
}

const char *row_name(Comparer *comparer, Side side, const Table *table, size_t id) {
    Value key = row_key(table, id);
    if (!value_known(&key) && table->dense)
        key = row_field(table, id, table->dense);
    return value_known(&key) ? shown_value(comparer, comparer->arena, side, NULL, &key)
                             : format(comparer->arena, "%zu", id);
}

static bool same_shown(Comparer *comparer, const Pairing *pairing, const Value *before,
                       const Value *after) {
    ArenaMark mark = arena_mark(comparer->scratch);
    const char *one = shown_value(comparer, comparer->scratch, BEFORE,
                                  pairing ? pairing->types[BEFORE] : NULL, before);
    const char *other = shown_value(comparer, comparer->scratch, AFTER,
                                    pairing ? pairing->types[AFTER] : NULL, after);
    bool same = one && other ? strcmp(one, other) == 0 : one == other;
    arena_rewind(comparer->scratch, mark);
    return same;
}

/* Without the zeros at the end of its decimals. */
static Value reduced(Value number) {
    for (; number.len && number.as.integer % 10 == 0; number.len--)
        number.as.integer /= 10;
    return number;
}

static bool same_but_for_spaces(Str one, Str other) {
    for (size_t i = 0, k = 0;; i++, k++) {
        while (i < one.len && one.ptr[i] == ' ')
            i++;
        while (k < other.len && other.ptr[k] == ' ')
            k++;
        if (i == one.len || k == other.len)
            return i == one.len && k == other.len;
        if (one.ptr[i] != other.ptr[k])
            return false;
    }
}

bool same_plain(Comparer *comparer, const Value *before, const Value *after) {
    if (before->kind != after->kind)
        return same_shown(comparer, NULL, before, after);
    if (after->kind == VALUE_NUMBER && before->len != after->len) {
        Value one = reduced(*before), other = reduced(*after);
        return one.len == other.len && one.as.integer == other.as.integer;
    }
    if (after->kind == VALUE_NUMBER || after->kind == VALUE_BOOL)
        return before->as.integer == after->as.integer;
    if (after->kind == VALUE_TEXT)
        return str_equal(value_text(before), value_text(after));
    if (after->kind == VALUE_ENUM)
        return str_equal(value_show(NULL, before), value_show(NULL, after));
    if (after->kind == VALUE_FORMULA)
        return same_but_for_spaces(before->as.formula->text, after->as.formula->text);
    if (after->kind == VALUE_DICE)
        return memcmp(&before->as.dice, &after->as.dice, sizeof after->as.dice) == 0;
    if (after->kind != VALUE_LIST)
        return after->kind == VALUE_ABSENT || same_shown(comparer, NULL, before, after);
    for (size_t i = 0; before->len == after->len && i < after->len; i++)
        if (!same_plain(comparer, &before->as.items[i], &after->as.items[i]))
            return false;
    return before->len == after->len;
}

static bool same_row(const Comparer *comparer, const TablePair *target, uint32_t before,
                     uint32_t after) {
    uint32_t partner = target->partners[BEFORE][before];
    return partner == after || (comparer->pairs_loosely && partner == NO_ROW &&
                                target->partners[AFTER][after] == NO_ROW);
}

static bool same_list(Comparer *comparer, const Pairing *item, const Value *before,
                      const Value *after) {
    for (size_t i = 0; i < after->len; i++)
        if (!same_value(comparer, item, &before->as.items[i], &after->as.items[i]))
            return false;
    return true;
}

static bool same_flags(Comparer *comparer, const Value *before, const Value *after) {
    size_t shared = 0;
    for (size_t i = 0; i < before->len; i++)
        for (size_t k = 0; k < after->len; k++)
            shared += same_plain(comparer, &before->as.items[i], &after->as.items[k]);
    return shared >= after->len;
}

const Value *entry_like(Comparer *comparer, const Pairing *map, Side side, const Value *entry,
                        const Value *other, size_t near) {
    if (entry->kind != VALUE_RECORD || !map->item->parts.count)
        return NULL;
    const Pairing *key = map->item->parts.items[0];
    for (size_t step = 0; step < other->len; step++) {
        /* Outward from where it is likeliest to be. */
        size_t at = (step % 2 ? near + (step + 1) / 2 : near + other->len - step / 2) % other->len;
        const Value *candidate = &other->as.items[at];
        if (candidate->kind == VALUE_RECORD &&
            same_value(comparer, key, (side == BEFORE ? entry : candidate)->as.items,
                       (side == BEFORE ? candidate : entry)->as.items))
            return candidate;
    }
    return NULL;
}

static bool same_map(Comparer *comparer, const Pairing *map, const Value *before,
                     const Value *after) {
    if (same_list(comparer, map->item, before, after))
        return true;
    for (size_t i = 0; i < after->len; i++) {
        const Value *old = entry_like(comparer, map, AFTER, &after->as.items[i], before, i);
        if (!old || !same_value(comparer, map->item, old, &after->as.items[i]))
            return false;
    }
    return true;
}

static bool same_record(Comparer *comparer, const Pairing *record, const Value *before,
                        const Value *after) {
    EACH (it, record->parts) {
        const Pairing *part = *it;
        if (!same_value(comparer, part, &before->as.items[part->fields[BEFORE]->slot],
                        &after->as.items[part->fields[AFTER]->slot]))
            return false;
    }
    return true;
}

/* An alternative that only the old rules have is compared as it is shown. */
static bool same_either(Comparer *comparer, const Pairing *either, const Value *before,
                        const Value *after) {
    EACH (part, either->parts)
        if (before->as.items[(*part)->fields[BEFORE]->slot].kind != VALUE_ABSENT)
            return same_record(comparer, either, before, after);
    return same_shown(comparer, either, before, after);
}

bool same_value(Comparer *comparer, const Pairing *pairing, const Value *before,
                const Value *after) {
    if (before->kind != after->kind || after->kind == VALUE_BAD)
        return same_shown(comparer, pairing, before, after);
    if (after->kind == VALUE_ABSENT)
        return true;
    switch (pairing->kind) {
    case PAIRING_PLAIN: break;
    case PAIRING_REF:
        if (after->kind == VALUE_ROW)
            return same_row(comparer, pairing->target, before->len, after->len);
        break;
    case PAIRING_LIST:
        return before->len == after->len && same_list(comparer, pairing->item, before, after);
    case PAIRING_FLAGS: return before->len == after->len && same_flags(comparer, before, after);
    case PAIRING_MAP:
        return before->len == after->len && same_map(comparer, pairing, before, after);
    case PAIRING_RECORD: return same_record(comparer, pairing, before, after);
    case PAIRING_EITHER: return same_either(comparer, pairing, before, after);
    }
    return same_plain(comparer, before, after);
}

static uint64_t hash_of_plain(Comparer *comparer, Side side, const Value *value) {
    if (value->kind == VALUE_NUMBER)
        return hash_mix(1, (uint64_t)reduced(*value).as.integer);
    if (value->kind == VALUE_TEXT)
        return str_hash(value_text(value));
    ArenaMark mark = arena_mark(comparer->scratch);
    const char *text = shown_value(comparer, comparer->scratch, side, NULL, value);
    uint64_t hash = text ? str_hash(str_of(text)) : 0;
    arena_rewind(comparer->scratch, mark);
    return hash;
}

uint64_t hash_of_value(Comparer *comparer, const Pairing *pairing, Side side, const Value *value) {
    uint64_t hash = 0;
    if (pairing && pairing->target && value->kind == VALUE_ROW) {
        uint32_t partner = pairing->target->partners[side][value->len];
        return hash_mix(2, side == BEFORE || partner == NO_ROW ? partner : value->len);
    }
    if (pairing && pairing->item && value->kind == VALUE_LIST) {
        for (size_t i = 0; i < value->len; i++) /* a sum, since order may not count */
            hash += hash_of_value(comparer, pairing->item, side, &value->as.items[i]);
        return hash;
    }
    if (!pairing || !pairing->parts.count || value->kind != VALUE_RECORD)
        return hash_of_plain(comparer, side, value);
    EACH (part, pairing->parts)
        hash = hash_mix(hash, hash_of_value(comparer, *part, side,
                                            &value->as.items[(*part)->fields[side]->slot]));
    return hash;
}
