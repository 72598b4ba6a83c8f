/* A table in C: its row constants, an array for each column, and the accessors that read them. */
#include "compiler/emit/parts.h"
#include "compiler/emit/spelling.h"
#include "validators/base/unicode.h"
#include "validators/rules/eval.h"

enum { LEAST_INT_MAX = 32767 }; /* an enum's constants are ints, which may have 16 bits */

void emit_id_types(Emitter *emitter) {
    bool some_empty = false;
    buf_puts(&emitter->header, emitter->rows.count ? "\n" : "");
    EACH (it, emitter->program->tables) {
        const Table *table = *it;
        buf_printf(&emitter->header, "typedef %s %s;\n",
                   c_integer_type(0, (int64_t)table->row_count), c_id_type(emitter, table));
        some_empty |= !table->row_count;
    }
    if (some_empty)
        buf_puts(&emitter->header,
                 "\n/* A table is empty, and a loop up to its count must still compile. */\n"
                 "#ifdef __GNUC__\n#pragma GCC diagnostic ignored \"-Wtype-limits\"\n#endif\n");
}

int64_t stored_number(const Type *type, const Value *value) {
    if (type->kind == TYPE_ROW)
        return (int64_t)(value && value->kind == VALUE_ROW ? value->len
                                                           : type->ref.table->row_count);
    if (!value)
        return 0;
    return type->kind == TYPE_ENUM ? value->len : value->as.integer;
}

static bool has_values(const Column *column) {
    for (size_t n = 0; n < column->count; n++)
        if (column->values[n])
            return true;
    return false;
}

/* Returns the expression for the number at an accessor's position. */
static const char *store(Emitter *emitter, const Column *column, const char *role,
                         const int64_t *numbers) {
    size_t same = 1;
    while (same < column->count && numbers[same] == numbers[0])
        same++;
    if (same >= column->count)
        return c_integer(emitter, numbers[0]);
    const char *words = format(emitter->arena, "%s%s", role, column->path);
    const char *name = c_private(emitter, column->table->name, str_of(words));
    return emit_numbers(emitter, name, numbers, column->count, position_name(emitter, column));
}

static void emit_has(Emitter *emitter, const Column *column, int64_t *numbers) {
    for (size_t n = 0; n < column->count; n++)
        numbers[n] = column->values[n] != NULL;
    const char *result = has_values(column) ? store(emitter, column, "has_", numbers) : NULL;
    emit_accessor(emitter, column, (Accessor){"bool", column->has, "false", result});
}

static void emit_len(Emitter *emitter, Column *column, int64_t *numbers) {
    const char *result = NULL;
    if (column->item->count) {
        numbers[0] = 0;
        for (size_t n = 0; n < column->count; n++)
            numbers[n + 1] = numbers[n] + (column->values[n] ? column->values[n]->len : 0);
        const char *words = format(emitter->arena, "%s_starts", column->path);
        column->starts = c_private(emitter, column->table->name, str_of(words));
        emit_array(emitter, column->starts, numbers, column->count + 1);
        result = list_length(emitter, column);
    }
    emit_accessor(emitter, column, (Accessor){"size_t", column->len, "0", result});
}

/* Writes the column's different dice, the constant 0 first, and numbers each value by them. */
static const char *emit_dice(Emitter *emitter, const Column *column, int64_t *numbers) {
    static const rulec_dice zero = {0, 1, 0, 0};
    const char *words = format(emitter->arena, "%s_dice", column->path);
    const char *name = c_private(emitter, column->table->name, str_of(words));
    Buf *out = &emitter->source;
    buf_printf(out, "static const rulec_dice %s[] = {\n    {0, 1, 0, 0},\n", name);
    Map first_use = {0};
    int64_t none = 0;
    *map_slot(emitter->arena, &first_use, (Str){(const char *)&zero, sizeof zero}) = &none;
    for (size_t n = 0; n < column->count; n++) {
        const rulec_dice *dice = column->values[n] ? &column->values[n]->as.dice : &zero;
        void **first =
            map_slot(emitter->arena, &first_use, (Str){(const char *)dice, sizeof *dice});
        if (!*first) {
            *first = &numbers[n];
            numbers[n] = (int64_t)first_use.count - 1;
            buf_printf(out, "    {%d, %d, %d, %d},\n", dice->count, dice->faces, dice->keep,
                       dice->modifier);
        }
        numbers[n] = *(int64_t *)*first;
    }
    buf_puts(out, "};\n");
    return name;
}

/* Returns the expression for the value at the accessor's position. */
static const char *emit_get(Emitter *emitter, const Column *column, int64_t *numbers) {
    Arena *arena = emitter->arena;
    const Type *type = column->type;
    Accessor get = {.type = c_type(emitter, type), .name = column->get};
    /* Only an absent ref reads otherwise than a bad id does. */
    bool stores = type->kind == TYPE_ROW ? column->count > 0 : has_values(column);
    if (type->kind == TYPE_TEXT) {
        for (size_t n = 0; n < column->count; n++)
            numbers[n] = column->values[n] ? pool_add(emitter, value_text(column->values[n])) : 0;
        get.fallback = "\"\"";
        if (stores)
            get.result = pool_text(emitter, store(emitter, column, "", numbers));
    } else if (type->kind == TYPE_DICE) {
        get.fallback = emit_dice(emitter, column, numbers);
        if (stores)
            get.result =
                format(arena, "&%s[%s]", get.fallback, store(emitter, column, "", numbers));
    } else {
        for (size_t n = 0; n < column->count; n++)
            numbers[n] = stored_number(type, column->values[n]);
        get.fallback = type->kind == TYPE_BOOL ? "false" : "0";
        if (type->kind == TYPE_ENUM)
            get.fallback = c_enum_member(emitter, type->enumeration, 0);
        if (stores)
            get.result = format(arena, "(%s)%s", get.type, store(emitter, column, "", numbers));
    }
    emit_accessor(emitter, column, get);
    if (type->kind == TYPE_NUMBER && is_decimal(type))
        emit_scale(emitter, column_scale_name(emitter, column), scale_of(type));
    return get.result;
}

static void emit_column(Emitter *emitter, Column *column) {
    bool is_field = column->parent->item != column;
    bool gets = column->get && column->type->kind != TYPE_FORMULA;
    if (is_field && column->field->comment.len)
        emit_comment(emitter, &emitter->header, 0, column->field->comment, (Span){0});
    if (column->has || column->len || gets)
        buf_putc(&emitter->source, '\n');

    Arena *scratch = &emitter->worker->scratch;
    ArenaMark mark = arena_mark(scratch);
    int64_t *numbers = NEW_ARRAY(scratch, int64_t, column->count + 1);
    if (column->has)
        emit_has(emitter, column, numbers);
    if (column->len)
        emit_len(emitter, column, numbers);
    const char *stored = gets ? emit_get(emitter, column, numbers) : NULL;
    arena_rewind(scratch, mark);

    if (column->type->kind == TYPE_FORMULA && has_values(column))
        emit_locator(emitter, column);
    if (column == key_column(emitter, column->table))
        emit_find(emitter, column, stored);
    if (column->item)
        emit_column(emitter, column->item);
    EACH (inner, column->fields)
        emit_column(emitter, *inner);
}

static void emit_row_constants(Emitter *emitter, const Column *key) {
    Buf *out = &emitter->header;
    Arena *scratch = &emitter->worker->scratch;
    const char *stem = c_constant(emitter, key->table->name, STR(""));
    bool as_enum = key->count <= LEAST_INT_MAX;
    buf_puts(out, as_enum ? "enum {\n" : "");
    for (size_t id = 0; id < key->count; id++) {
        ArenaMark mark = arena_mark(scratch);
        Value value = row_key(key->table, id);
        const char *word = spelling(scratch, value_show(scratch, &value), true);
        if (as_enum)
            buf_printf(out, "    %s_%s%s\n", stem, word, id + 1 < key->count ? "," : "");
        else
            buf_printf(out, "#define %s_%s %zu\n", stem, word, id);
        arena_rewind(scratch, mark);
    }
    buf_puts(out, as_enum ? "};\n" : "");
}

/* The places stay out of the header, which then changes only when a program must be recompiled. */
static void emit_row_places(Emitter *emitter, const Table *table) {
    Arena *scratch = &emitter->worker->scratch;
    for (size_t id = 0; id < table->row_count; id++) {
        ArenaMark mark = arena_mark(scratch);
        Value row = row_value(table, id);
        const char *key = table->key ? text_brief(scratch, value_show(scratch, &row)) : "";
        emit_comment(emitter, &emitter->source, 0, str_of(format(scratch, "%zu %s", id, key)),
                     value_span(&row));
        arena_rewind(scratch, mark);
    }
}

void emit_table(Emitter *emitter, Column *row) {
    const Table *table = row->table;
    const char *title = format(emitter->arena, "table %.*s", STR_ARG(table->name));
    fill_columns(emitter, row);

    buf_putc(&emitter->header, '\n');
    emit_comment(emitter, &emitter->header, 0,
                 str_of(format(emitter->arena, "%s\n%.*s", title, STR_ARG(table->comment))),
                 (Span){0});
    buf_printf(&emitter->header, "#define %s %zu\n", c_count(emitter, table), table->row_count);
    const Column *key = key_column(emitter, table);
    if (key && key->count)
        emit_row_constants(emitter, key);

    buf_putc(&emitter->source, '\n');
    emit_comment(emitter, &emitter->source, 0, str_of(title), table->span);
    emit_row_places(emitter, table);
    EACH (column, row->fields)
        emit_column(emitter, *column);
}
