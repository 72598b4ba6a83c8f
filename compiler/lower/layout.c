#include "compiler/lower/layout.h"

CellKind cell_kind(const Type *type) {
    switch (type->kind) {
    case TYPE_TEXT: return is_extern(type) ? CELL_NAME : CELL_TEXT;
    case TYPE_DICE: return CELL_DICE;
    case TYPE_LIST: return is_flags(type) ? CELL_NUMBER : CELL_LIST;
    case TYPE_MAP: return CELL_LIST;
    case TYPE_RECORD:
    case TYPE_EITHER: return CELL_RECORD;
    case TYPE_FORMULA: return CELL_FORMULA;
    case TYPE_BOOL:
    case TYPE_NUMBER:
    case TYPE_ENUM:
    case TYPE_ROW:
    case TYPE_ERROR:
    case TYPE_PATTERN:
    case TYPE_EXACT:
    case TYPE_RANGE: break;
    }
    return CELL_NUMBER;
}

/* A ref that is absent, or leads into a table without files, is the first bad id. */
static int64_t number_of(const Type *type, const Value *value) {
    if (type->kind == TYPE_ROW)
        return (int64_t)(value->kind == VALUE_ROW ? value->len : type->ref.table->row_count);
    if (type->kind == TYPE_ENUM)
        return enum_value(type->enumeration, value_known(value) ? value->len : 0);
    if (!value_known(value))
        return 0;
    return is_flags(type) ? flags_mask(value) : value->as.integer;
}

static Str text_of(const Value *value) {
    return value_known(value) ? value_text(value) : STR("");
}

static TextPool pool_texts(Arena *arena, const Layout *layout, int64_t *offsets) {
    Str *texts = NEW_ARRAY(arena, Str, layout->count);
    for (size_t n = 0; n < layout->count; n++)
        texts[n] = text_of(&layout->values[n]);
    return layout_texts(arena, texts, layout->count, offsets);
}

static void number_dice(Arena *arena, Layout *layout, int64_t *numbers) {
    static const rulec_dice zero = {.faces = 1};
    PUSH(arena, layout->dice, zero);
    Map first_use = {0};
    for (size_t n = 0; n < layout->count; n++) {
        const Value *value = &layout->values[n];
        if (!value_known(value) || memcmp(&value->as.dice, &zero, sizeof zero) == 0)
            continue;
        void **first =
            map_slot(arena, &first_use, (Str){(const char *)&value->as.dice, sizeof zero});
        if (!*first) {
            *first = &numbers[n];
            numbers[n] = (int64_t)layout->dice.count;
            PUSH(arena, layout->dice, value->as.dice);
        }
        numbers[n] = *(int64_t *)*first;
    }
}

static void number_names(Arena *arena, Layout *layout, int64_t *numbers) {
    PUSH(arena, layout->names, STR(""));
    Map first_use = {0};
    for (size_t n = 0; n < layout->count; n++) {
        Str name = text_of(&layout->values[n]);
        if (!name.len)
            continue;
        void **first = map_slot(arena, &first_use, name);
        if (!*first) {
            *first = &numbers[n];
            numbers[n] = (int64_t)layout->names.count;
            PUSH(arena, layout->names, name);
        }
        numbers[n] = *(int64_t *)*first;
    }
}

static size_t length_of(const Value *list) {
    return value_known(list) ? list->len : 0;
}

static void number_cells(Arena *arena, Layout *layout) {
    size_t count = layout->count;
    int64_t *numbers = NEW_ARRAY(arena, int64_t, count + 1);
    switch (layout->kind) {
    case CELL_NUMBER:
        for (size_t n = 0; n < count; n++)
            numbers[n] = number_of(layout->type, &layout->values[n]);
        break;
    case CELL_TEXT: layout->pool = pool_texts(arena, layout, numbers); break;
    case CELL_DICE: number_dice(arena, layout, numbers); break;
    case CELL_NAME: number_names(arena, layout, numbers); break;
    case CELL_LIST:
        for (size_t n = 0; n < count; n++)
            numbers[n + 1] = numbers[n] + (int64_t)length_of(&layout->values[n]);
        count++;
        break;
    case CELL_RECORD:
    case CELL_FORMULA: break;
    }
    layout->numbers = layout_numbers(arena, numbers, count);
}

static Layout lay_out(Arena *arena, const Type *type, const Value *values, size_t count) {
    Layout layout = {.kind = cell_kind(type), .type = type, .values = values, .count = count};
    int64_t *present = NEW_ARRAY(arena, int64_t, count);
    for (size_t n = 0; n < count; n++)
        present[n] = value_known(&values[n]);
    layout.present = layout_numbers(arena, present, count);
    layout.has_values = layout.present.high > 0;
    number_cells(arena, &layout);
    return layout;
}

Layout layout_column(Arena *arena, const Table *table, const Field *field, size_t count) {
    Value *values = NEW_ARRAY(arena, Value, count);
    for (size_t id = 0; id < count; id++)
        values[id] = row_field(table, id, field);
    return lay_out(arena, field->type, values, count);
}

Layout layout_field(Arena *arena, const Layout *record, const Field *field) {
    Value *values = NEW_ARRAY(arena, Value, record->count);
    for (size_t n = 0; n < record->count; n++)
        if (value_known(&record->values[n]))
            values[n] = record->values[n].as.items[field->slot];
    return lay_out(arena, field->type, values, record->count);
}

Layout layout_items(Arena *arena, const Layout *list) {
    size_t total = (size_t)list->numbers.high;
    Value *values = NEW_ARRAY(arena, Value, total), *next = values;
    for (size_t n = 0; n < list->count; n++)
        for (size_t i = 0; i < length_of(&list->values[n]); i++)
            *next++ = list->values[n].as.items[i];
    return lay_out(arena, list->type->list.item, values, total);
}

static NamesLayout pool_names(Arena *arena, const Str *texts, size_t count) {
    int64_t *offsets = NEW_ARRAY(arena, int64_t, count);
    TextPool pool = layout_texts(arena, texts, count, offsets);
    return (NamesLayout){pool, layout_numbers(arena, offsets, count)};
}

NamesLayout layout_names(Arena *arena, const Enum *enumeration) {
    Str *texts = NEW_ARRAY(arena, Str, enumeration->members.count);
    for (size_t n = 0; n < enumeration->members.count; n++)
        texts[n] = value_text(&enumeration->members.items[n]);
    return pool_names(arena, texts, enumeration->members.count);
}

NamesLayout layout_translation(Arena *arena, const Translation *translation, size_t languages,
                               size_t rows) {
    Str *texts = NEW_ARRAY(arena, Str, rows * languages), *next = texts;
    for (size_t id = 0; id < rows; id++) {
        Value source = translated_text(translation, id, translation->source_language);
        for (size_t language = 0; language < languages; language++) {
            Value own = translated_text(translation, id, language);
            *next++ = text_of(text_of(&own).len ? &own : &source);
        }
    }
    return pool_names(arena, texts, rows * languages);
}

/* References into a table without files lead nowhere, so they cannot be told apart. */
static bool has_key(const Table *table, size_t id, Fields fields) {
    EACH (field, fields) {
        Value value = row_field(table, id, *field);
        if (!value_known(&value) || ((*field)->type->kind == TYPE_ROW && value.kind != VALUE_ROW))
            return false;
    }
    return true;
}

static KeyPart key_part(Arena *arena, const Table *table, const Field *field, Keys keys) {
    bool is_text = field->type->kind == TYPE_TEXT;
    Str *texts = is_text ? NEW_ARRAY(arena, Str, keys.count) : NULL;
    int64_t *numbers = is_text ? NULL : NEW_ARRAY(arena, int64_t, keys.count);
    for (size_t entry = 0; entry < keys.count; entry++) {
        Value value = row_field(table, (size_t)keys.ids[entry], field);
        if (is_text)
            texts[entry] = value_text(&value);
        else
            numbers[entry] = number_of(field->type, &value);
    }
    return (KeyPart){.texts = texts, .numbers = numbers};
}

Keys layout_keys(Arena *arena, const Table *table, Fields fields, size_t count) {
    int64_t *ids = NEW_ARRAY(arena, int64_t, count);
    Keys keys = {NEW_ARRAY(arena, KeyPart, fields.count), fields.count, ids, 0};
    for (size_t id = 0; id < count; id++)
        if (has_key(table, id, fields))
            ids[keys.count++] = (int64_t)id;
    for (size_t part = 0; part < fields.count; part++)
        keys.parts[part] = key_part(arena, table, fields.items[part], keys);
    return keys;
}
