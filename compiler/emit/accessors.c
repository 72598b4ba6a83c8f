/* The functions that read a column: from an id and indexes, each checked, to a position. */
#include "compiler/emit/parts.h"

/* At depth 0, the id. */
static const char *index_name(Emitter *emitter, size_t depth) {
    static const char *const names[] = {"id", "i", "j", "k"};
    return depth < COUNT_OF(names) ? names[depth] : format(emitter->arena, "i%zu", depth);
}

const char *position_name(Emitter *emitter, const Column *column) {
    return index_name(emitter, column->depth);
}

static const char *with_indexes(Emitter *emitter, const Column *column, const char *start,
                                const char *separator) {
    Buf text = {0};
    buf_puts(&text, start);
    for (size_t depth = 1; depth <= column->depth; depth++)
        buf_printf(&text, "%s%s", separator, index_name(emitter, depth));
    return buf_finish(&text, emitter->arena).ptr;
}

const char *column_parameters(Emitter *emitter, const Column *column) {
    const char *id = c_declaration(emitter, c_id_type(emitter, column->table), "id");
    return with_indexes(emitter, column, id, ", size_t ");
}

/* The innermost list that holds the column's values; NULL when there is none. */
static Column *enclosing_list(const Column *column) {
    while (column->parent && column->parent->item != column)
        column = column->parent;
    return column->parent;
}

const char *emit_position(Emitter *emitter, const Column *column, const char *fallback) {
    Buf *out = &emitter->source;
    const Column *list = enclosing_list(column);
    const char *at = position_name(emitter, column);
    if (list)
        buf_printf(out, "    %s = %s(%s);\n    if (%s >= %zu)\n", at, list->locator,
                   with_indexes(emitter, column, "id", ", "), at, column->count);
    else
        buf_printf(out, "    if (id >= %s)\n", c_count(emitter, column->table));
    buf_printf(out, "        return %s;\n", fallback);
    return at;
}

static const char *list_start(Emitter *emitter, const Column *list, const char *at) {
    return format(emitter->arena, "(size_t)%s", stored_at(emitter, list->starts, at));
}

const char *list_length(Emitter *emitter, const Column *list) {
    const char *at = position_name(emitter, list), *next = format(emitter->arena, "(%s + 1U)", at);
    return format(emitter->arena, "%s - %s", list_start(emitter, list, next),
                  list_start(emitter, list, at));
}

void emit_locator(Emitter *emitter, const Column *column) {
    Column *list = enclosing_list(column);
    if (!list || list->locator)
        return;
    emit_locator(emitter, list);
    const char *words = format(emitter->arena, "%s_at", list->path);
    list->locator = c_private(emitter, list->table->name, str_of(words));
    const char *index = position_name(emitter, column);
    Buf *out = &emitter->source;
    buf_printf(out, "static size_t %s(%s) {\n", list->locator, column_parameters(emitter, column));
    const char *at = emit_position(emitter, list, "SIZE_MAX");
    buf_printf(out, "    if (%s >= %s)\n        return SIZE_MAX;\n    return %s + %s;\n}\n", index,
               list_length(emitter, list), list_start(emitter, list, at), index);
}

void emit_accessor(Emitter *emitter, const Column *column, Accessor accessor) {
    Buf *out = &emitter->source;
    const char *signature =
        format(emitter->arena, "%s(%s)", c_declaration(emitter, accessor.type, accessor.name),
               column_parameters(emitter, column));
    buf_printf(&emitter->header, "%s;\n", signature);
    if (!accessor.result) {
        buf_printf(out, "%s {\n    %s;\n    return %s;\n}\n", signature,
                   with_indexes(emitter, column, "(void)id", "; (void)"), accessor.fallback);
        return;
    }
    emit_locator(emitter, column);
    buf_printf(out, "%s {\n", signature);
    emit_position(emitter, column, accessor.fallback);
    buf_printf(out, "    return %s;\n}\n", accessor.result);
}
