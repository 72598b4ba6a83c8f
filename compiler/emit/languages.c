/* Translated texts in C: an enum of the game's languages, and an accessor that takes one. */
#include "compiler/emit/parts.h"

static const char *accessor_name(Emitter *emitter, const Translation *translation) {
    const char *words = format(emitter->arena, "get_%.*s_in", STR_ARG(translation->name));
    return c_name(emitter, translation->table->name, str_of(words));
}

/* Columns are compiled even when they are omitted, which then only spares their own accessors. */
static bool is_compiled(const Translation *translation) {
    return translation->source && (translation->columns.count || !translation->source->omit);
}

static void claim_languages(Emitter *emitter, Span span) {
    const Program *program = emitter->program;
    Enum *languages = NEW(emitter->arena, Enum);
    languages->span = span;
    EACH (name, program->languages)
        PUSH(emitter->arena, languages->members, value_of_text(*name, span));
    emitter->languages = languages;
    bool is_taken = map_get(&program->names, STR("language"));
    claim_enum(emitter, languages, is_taken ? STR("language_enum") : STR("language"), STR(""));
}

void claim_translations(Emitter *emitter, const Table *table) {
    EACH (translation, table->translations) {
        if (!is_compiled(translation) || !emitter->program->languages.count)
            continue;
        if (!emitter->languages)
            claim_languages(emitter, translation->span);
        claim_c_name(emitter, accessor_name(emitter, translation), translation->span,
                     SAY(c_what_translation, table->name, translation->name));
    }
}

static void emit_translation(Emitter *emitter, const Translation *translation, size_t rows) {
    const Table *table = translation->table;
    size_t languages = emitter->program->languages.count;
    NamesLayout layout =
        layout_translation(&emitter->worker->scratch, translation, languages, rows);
    const char *word = format(emitter->arena, "%.*s_in", STR_ARG(translation->name));
    Buf *out = &emitter->source;
    buf_putc(out, '\n');
    const char *pool = emit_pool(emitter, table->name, word, &layout.pool);
    Stored offsets = emit_numbers(emitter, table->name, word, &layout.offsets);
    const Type type = {.kind = TYPE_ENUM, .enumeration = emitter->languages};
    const char *signature = format(emitter->arena, "const char *%s(%s id, %s language)",
                                   accessor_name(emitter, translation), c_id_type(emitter, table),
                                   c_type(emitter, &type));
    buf_printf(&emitter->header, "%s;\n", signature);
    buf_printf(out,
               "%s {\n    size_t at = (size_t)language < %zu ? (size_t)language : %zu;\n"
               "    if (id >= %s)\n        return %s;\n    at += (size_t)id * %zu;\n"
               "    (void)at;\n    return %s;\n}\n",
               signature, languages, translation->source_language, c_count(emitter, table),
               pool_text(emitter, pool, "0"), languages,
               pool_text(emitter, pool, stored_at(emitter, &offsets, "at")));
}

void emit_translations(Emitter *emitter, const Table *table, size_t rows) {
    EACH (translation, table->translations) {
        ArenaMark mark = arena_mark(&emitter->worker->scratch);
        if (emitter->languages && is_compiled(translation))
            emit_translation(emitter, translation, rows);
        arena_rewind(&emitter->worker->scratch, mark);
    }
}
