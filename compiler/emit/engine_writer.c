#include "compiler/emit/engine_writer.h"

#include <inttypes.h>

#include "validators/rules/eval.h"

static const char *private_name(EngineWriter *writer, Str word) {
    Emitter *emitter = writer->emitter;
    const char *name = map_get(&writer->privates, word);
    if (!name) {
        name = c_private(emitter, writer->data->table->name, word);
        *map_slot(emitter->arena, &writer->privates, str_of(str_copy(emitter->arena, word))) =
            (void *)name;
    }
    return name;
}

const char *engine_name(Emitter *emitter, const Table *table, Str word) {
    bool is_constant = word.len && word.ptr[0] >= 'A' && word.ptr[0] <= 'Z';
    return (is_constant ? c_constant : c_name)(emitter, table->name, word);
}

void engine_write(EngineWriter *writer, Buf *out, const char *template) {
    const Table *table = writer->data->table;
    for (const char *at = template; *at;) {
        char mark = *at++;
        if (mark != '$' && mark != '@') {
            buf_putc(out, mark);
            continue;
        }
        Str word = {at, strspn(at, "abcdefghijklmnopqrstuvwxyz_ABCDEFGHIJKLMNOPQRSTUVWXYZ")};
        at += word.len;
        buf_puts(out, mark == '@' ? private_name(writer, word)
                                  : engine_name(writer->emitter, table, word));
    }
}

void engine_function(EngineWriter *writer, const char *comment, const char *signature,
                     const char *body) {
    Buf *header = &writer->emitter->header, *source = &writer->emitter->source;
    emit_comment(writer->emitter, header, 0, str_of(comment), (Span){0});
    engine_write(writer, header, signature);
    buf_puts(header, ";\n");
    buf_putc(source, '\n');
    engine_write(writer, source, signature);
    buf_puts(source, " {\n");
    engine_write(writer, source, body);
    buf_puts(source, "}\n");
}

void engine_row_comment(EngineWriter *writer, size_t row) {
    const Table *table = writer->data->table;
    Emitter *emitter = writer->emitter;
    Value value = row_value(table, row);
    emit_comment(emitter, &emitter->source, 4, value_show(emitter->arena, &value),
                 row_span(table, row));
}

const char *engine_set(EngineWriter *writer, Values members) {
    Buf set = {0};
    EACH (member, members)
        buf_printf(&set, "%sRULEC_FLAG(%s)", set.len ? " | " : "",
                   c_enum_member(writer->emitter, member->as.enumeration, member->len));
    return set.len ? buf_finish(&set, writer->emitter->arena).ptr : "0";
}

const char *engine_ratio(EngineWriter *writer, rulec_ratio ratio) {
    return format(writer->emitter->arena, "{%d, %d}", ratio.numerator, ratio.denominator);
}

void engine_fingerprint(EngineWriter *writer, size_t meaning, const char *comment) {
    Emitter *emitter = writer->emitter;
    uint32_t fingerprint = LASTING_HASH_START;
    for (size_t row = 0; row < writer->data->table->row_count; row++) {
        Value value = meaning == BY_KEY ? row_value(writer->data->table, row)
                                        : *role_value(writer->data, row, meaning);
        fingerprint = lasting_hash(fingerprint, value_show(emitter->arena, &value));
        fingerprint = lasting_hash(fingerprint, STR("\xFF")); /* in no UTF-8 text */
    }
    emit_comment(emitter, &emitter->header, 0, str_of(comment), (Span){0});
    engine_write(writer, &emitter->header, "#define $FINGERPRINT ");
    buf_printf(&emitter->header, "UINT32_C(0x%08" PRIX32 ")\n", fingerprint);
}
