/* Stable codes in C: from a row to its code, and from any code that it has had to the row. */
#include "compiler/emit/parts.h"
#include "validators/engines/engines.h"

static Stored store(Emitter *emitter, const Table *table, const char *word, const int64_t *items,
                    size_t count) {
    Numbers numbers = layout_numbers(&emitter->worker->scratch, items, count);
    return emit_numbers(emitter, table->name, word, &numbers);
}

static void emit_code(Emitter *emitter, const EngineData *data, const char *name, size_t rows) {
    const Table *table = data->table;
    int64_t *codes = NEW_ARRAY(&emitter->worker->scratch, int64_t, rows);
    for (size_t id = 0; id < rows; id++)
        codes[id] = data->codes[id];
    buf_putc(&emitter->source, '\n');
    Stored stored = store(emitter, table, "codes", codes, rows);
    const char *result = format(emitter->arena, "(uint32_t)%s", stored_at(emitter, &stored, "id"));
    buf_puts(&emitter->header,
             "/* For saves: it outlasts new and moved rows. 0 for a bad id. */\n");
    emit_accessor(emitter, &(Column){.table = table},
                  (Accessor){"uint32_t", name, "0", rows ? result : NULL});
}

static void emit_from_code(Emitter *emitter, const EngineData *data, const char *name,
                           size_t count) {
    const Table *table = data->table;
    int64_t *codes = NEW_ARRAY(&emitter->worker->scratch, int64_t, 2 * count), *ids = codes + count;
    for (size_t n = 0; n < count; n++) {
        codes[n] = data->known_codes.items[n].code;
        ids[n] = data->known_codes.items[n].row;
    }
    Buf *out = &emitter->source;
    buf_putc(out, '\n');
    Stored known = store(emitter, table, "known_codes", codes, count);
    Stored rows = store(emitter, table, "code_ids", ids, count);
    const char *type = c_id_type(emitter, table);
    buf_printf(&emitter->header, "bool %s(uint32_t code, %s *out);\n", name, type);
    buf_printf(out,
               "bool %s(uint32_t code, %s *out) {\n"
               "    for (size_t low = 0, high = %zu; low < high;) {\n"
               "        size_t middle = low + (high - low) / 2;\n"
               "        uint32_t known = (uint32_t)%s;\n"
               "        if (code == known && out)\n            *out = (%s)%s;\n"
               "        if (code == known)\n            return true;\n"
               "        if (code < known)\n            high = middle;\n"
               "        else\n            low = middle + 1;\n    }\n    return false;\n}\n",
               name, type, count, stored_at(emitter, &known, "middle"), type,
               stored_at(emitter, &rows, "middle"));
}

void emit_codes(Emitter *emitter, const Table *table, size_t rows) {
    EACH (binding, table->bindings) {
        const EngineData *data = binding->data;
        if (!data || data->engine->kind != ENGINE_SAVED_IDS || !data->codes)
            continue;
        ArenaMark mark = arena_mark(&emitter->worker->scratch);
        const char *name = c_name(emitter, table->name, STR("code"));
        if (claim_if_free(emitter, name))
            emit_code(emitter, data, name, rows);
        name = c_name(emitter, table->name, STR("from_code"));
        if (claim_if_free(emitter, name))
            emit_from_code(emitter, data, name, rows ? data->known_codes.count : 0);
        arena_rewind(&emitter->worker->scratch, mark);
    }
}
