/* A table in C: its row constants, then its columns and look-ups in their order. */
#include "compiler/emit/parts.h"
#include "compiler/emit/spelling.h"
#include "validators/base/unicode.h"
#include "validators/rules/eval.h"

enum { LEAST_INT_MAX = 32767 }; /* an enum's constants are ints, which may have 16 bits */
enum { MOST_LISTED_ROWS = 1024, LISTING_STEP = 100 };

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

/* The formulas' part of the back end reads these after the layout is gone. */
static void keep_cells(Emitter *emitter, Column *column, const Layout *layout) {
    const Value *cells = arena_copy(emitter->arena, layout->values, layout->count * sizeof *cells);
    column->values = NEW_ARRAY(emitter->arena, const Value *, layout->count);
    for (size_t n = 0; n < layout->count; n++)
        column->values[n] = value_known(&cells[n]) ? &cells[n] : NULL;
    if (layout->has_values)
        emit_locator(emitter, column);
}

static void emit_column(Emitter *emitter, Column *column, Layout layout) {
    Arena *scratch = &emitter->worker->scratch;
    bool is_field = column->parent->item != column;
    /* A formula's function is declared later, and its comment with it. */
    bool is_declared_here = layout.kind != CELL_FORMULA || column->has;
    if (is_field && is_declared_here && column->field->comment.len)
        emit_comment(emitter, &emitter->header, 0, column->field->comment, (Span){0});
    column->count = layout.count;
    emit_cells(emitter, column, &layout);
    if (layout.kind == CELL_FORMULA)
        keep_cells(emitter, column, &layout);
    if (column->item)
        emit_column(emitter, column->item, layout_items(scratch, &layout));
    EACH (inner, column->fields) {
        ArenaMark mark = arena_mark(scratch);
        emit_column(emitter, *inner, layout_field(scratch, &layout, (*inner)->field));
        arena_rewind(scratch, mark);
    }
}

static void emit_row_constants(Emitter *emitter, const Table *table) {
    Buf *out = &emitter->header;
    Arena *scratch = &emitter->worker->scratch;
    const char *stem = c_constant(emitter, table->name, STR(""));
    bool as_enum = table->row_count <= LEAST_INT_MAX;
    buf_puts(out, as_enum ? "enum {\n" : "");
    for (size_t id = 0; id < table->row_count; id++) {
        ArenaMark mark = arena_mark(scratch);
        const char *word = spelling(scratch, key_word(scratch, row_key(table, id)), true);
        if (as_enum)
            buf_printf(out, "    %s_%s%s\n", stem, word, id + 1 < table->row_count ? "," : "");
        else
            buf_printf(out, "#define %s_%s %zu\n", stem, word, id);
        arena_rewind(scratch, mark);
    }
    buf_puts(out, as_enum ? "};\n" : "");
}

/* The places stay out of the header, which then changes only when a program must be recompiled. */
static void emit_row_places(Emitter *emitter, const Table *table) {
    Arena *scratch = &emitter->worker->scratch;
    size_t step = table->row_count > MOST_LISTED_ROWS ? LISTING_STEP : 1;
    for (size_t id = 0; id < table->row_count; id += step) {
        ArenaMark mark = arena_mark(scratch);
        Value row = row_value(table, id);
        const char *key = table->key ? text_brief(scratch, value_show(scratch, &row)) : "";
        emit_comment(emitter, &emitter->source, 0, str_of(format(scratch, "%zu %s", id, key)),
                     value_span(&row));
        arena_rewind(scratch, mark);
    }
}

/* The type of such a column's function depends on its cells. */
static bool has_formulas(const Column *column) {
    EACH (inner, column->fields)
        if (has_formulas(*inner))
            return true;
    return column->item ? has_formulas(column->item) : column->type->kind == TYPE_FORMULA;
}

void emit_table(Emitter *emitter, Column *row) {
    const Table *table = row->table;
    const char *title = format(emitter->arena, "table %.*s", STR_ARG(table->name));

    buf_putc(&emitter->header, '\n');
    emit_comment(emitter, &emitter->header, 0,
                 str_of(format(emitter->arena, "%s\n%.*s", title, STR_ARG(table->comment))),
                 (Span){0});
    buf_printf(&emitter->header, "#define %s %zu\n", c_count(emitter, table), table->row_count);
    const Column *key = key_column(emitter, table);
    size_t rows = emitter->declares_only ? 0 : table->row_count;
    if (key && rows)
        emit_row_constants(emitter, table);

    buf_putc(&emitter->source, '\n');
    emit_comment(emitter, &emitter->source, 0, str_of(title), table->span);
    if (rows)
        emit_row_places(emitter, table);
    Arena *scratch = &emitter->worker->scratch;
    EACH (column, row->fields) {
        ArenaMark mark = arena_mark(scratch);
        size_t count = !emitter->skips_formulas && has_formulas(*column) ? table->row_count : rows;
        emit_column(emitter, *column, layout_column(scratch, table, (*column)->field, count));
        arena_rewind(scratch, mark);
        emit_lookups(emitter, table, table->record->fields.items[(*column)->field->slot]);
    }
    emit_translations(emitter, table, rows);
    emit_codes(emitter, table, rows);
}
