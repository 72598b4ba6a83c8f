/* One column in C: the arrays of its layout, and the accessors that read them. */
#include "compiler/emit/parts.h"

/* Returns the expression for the number at an accessor's position. */
static const char *store(Emitter *emitter, const Column *column, const char *role,
                         const Numbers *numbers) {
    const char *words = format(emitter->arena, "%s%s", role, column->path);
    Stored stored = emit_numbers(emitter, column->table->name, words, numbers);
    return stored_at(emitter, &stored, position_name(emitter, column));
}

static void emit_has(Emitter *emitter, const Column *column, const Layout *layout) {
    const char *result = NULL;
    if (layout->has_values)
        result =
            format(emitter->arena, "(bool)%s", store(emitter, column, "has_", &layout->present));
    emit_accessor(emitter, column, (Accessor){"bool", column->has, "false", result});
}

static void emit_len(Emitter *emitter, Column *column, const Layout *layout) {
    const char *result = NULL;
    if (layout->numbers.high) {
        const char *words = format(emitter->arena, "%s_starts", column->path);
        column->starts = NEW(emitter->arena, Stored);
        *column->starts = emit_numbers(emitter, column->table->name, words, &layout->numbers);
        result = list_length(emitter, column);
    }
    emit_accessor(emitter, column, (Accessor){"size_t", column->len, "0", result});
}

static Accessor number_getter(Emitter *emitter, const Column *column, const Layout *layout) {
    const Type *type = column->type;
    Accessor get = {.type = c_type(emitter, type), .fallback = "0"};
    if (type->kind == TYPE_BOOL)
        get.fallback = "false";
    if (type->kind == TYPE_ENUM)
        get.fallback = c_enum_member(emitter, type->enumeration, 0);
    /* Only an absent ref reads otherwise than a bad id does. */
    if (type->kind == TYPE_ROW ? layout->count > 0 : layout->has_values)
        get.result = format(emitter->arena, "(%s)%s", get.type,
                            store(emitter, column, "", &layout->numbers));
    return get;
}

static Accessor text_getter(Emitter *emitter, const Column *column, const Layout *layout) {
    const char *pool = emit_pool(emitter, column->table->name, column->path, &layout->pool);
    Accessor get = {.type = "const char *", .fallback = pool_text(emitter, pool, "0")};
    if (layout->has_values)
        get.result = pool_text(emitter, pool, store(emitter, column, "", &layout->numbers));
    return get;
}

static Accessor dice_getter(Emitter *emitter, const Column *column, const Layout *layout) {
    const char *words = format(emitter->arena, "%s_dice", column->path);
    const char *name = c_private(emitter, column->table->name, str_of(words));
    Buf *out = &emitter->source;
    buf_printf(out, "static RULEC_SHARED rulec_dice %s[] = {\n", name);
    EACH (dice, layout->dice)
        buf_printf(out, "    {%d, %d, %d, %d},\n", dice->count, dice->faces, dice->keep,
                   dice->modifier);
    buf_puts(out, "};\n");
    Accessor get = {.type = c_type(emitter, column->type), .fallback = name};
    if (layout->has_values)
        get.result =
            format(emitter->arena, "&%s[%s]", name, store(emitter, column, "", &layout->numbers));
    return get;
}

/* A switch takes what an array cannot: a macro that is no constant, or a variable. Its own names
   are private ones, so that no cell can stand for them. */
static Accessor name_getter(Emitter *emitter, const Column *column, const Layout *layout) {
    Arena *arena = emitter->arena;
    Str table = column->table->name;
    const char *type = c_type(emitter, column->type);
    const char *name = c_private(emitter, table, str_of(format(arena, "%s_named", column->path)));
    const char *which = c_private(emitter, STR("which"), STR(""));
    const char *none = c_private(emitter, STR("none"), STR(""));
    Buf *out = &emitter->source;
    buf_printf(out, "static %s(size_t %s) {\n    %s = RULEC_ZERO;\n    switch (%s) {\n",
               c_declaration(emitter, type, name), which, c_declaration(emitter, type, none),
               which);
    for (size_t n = 1; n < layout->names.count; n++)
        buf_printf(out, "    case %zu: return %.*s;\n", n, STR_ARG(layout->names.items[n]));
    buf_printf(out, "    default: return %s;\n    }\n}\n", none);
    Accessor get = {.type = type, .fallback = format(arena, "%s(0)", name)};
    if (layout->has_values)
        get.result =
            format(arena, "%s((size_t)%s)", name, store(emitter, column, "", &layout->numbers));
    return get;
}

static void emit_get(Emitter *emitter, Column *column, Accessor get) {
    get.name = column->get;
    column->stored = get.result;
    emit_accessor(emitter, column, get);
    if (is_decimal(column->type))
        emit_scale(emitter, column_scale_name(emitter, column), scale_of(column->type));
}

void emit_cells(Emitter *emitter, Column *column, const Layout *layout) {
    if (column->has || (layout->kind != CELL_RECORD && layout->kind != CELL_FORMULA))
        buf_putc(&emitter->source, '\n');
    if (column->has)
        emit_has(emitter, column, layout);
    switch (layout->kind) {
    case CELL_NUMBER: emit_get(emitter, column, number_getter(emitter, column, layout)); break;
    case CELL_TEXT: emit_get(emitter, column, text_getter(emitter, column, layout)); break;
    case CELL_DICE: emit_get(emitter, column, dice_getter(emitter, column, layout)); break;
    case CELL_NAME: emit_get(emitter, column, name_getter(emitter, column, layout)); break;
    case CELL_LIST: emit_len(emitter, column, layout); break;
    case CELL_RECORD:
    case CELL_FORMULA: break;
    }
}
