/* Tables with a row for each language: sets the rows of the other languages apart, and ties each to
   its row in the source language. */
#include "validators/checks/checker.h"
#include "validators/checks/checks.h"

enum { MOST_LANGUAGES = 256 };

/* Its text is NULL when the row gives none that can be read. */
static Str language_of(Worker *worker, const Table *table, const Value *row) {
    Value language = read_row_key(worker, row, table->language);
    return value_known(&language) ? value_show(&worker->arena, &language) : (Str){0};
}

static void report_no_source(Worker *worker, Table *table, Strs languages) {
    const Translation *translation = table->translations.items;
    Finding *finding =
        report(worker, RULE_UNKNOWN_VALUE, translation->by.span,
               SAY(no_row_in_source_language, table->name, QUOTED(translation->from)));
    Strs others = {0};
    EACH (language, languages)
        if (!str_equal(*language, translation->from))
            PUSH(&worker->arena, others, *language);
    Suggestion near = closest_name(worker, translation->from, others.items, others.count);
    if (near.found)
        add_suggestion(worker, finding, near.name);
    finding_set_table(worker, finding, table);
    table->broken = true;
}

/* So many come of naming the wrong field, and each would lack nearly every text. */
static size_t number_language(Worker *worker, Program *program, Table *table, Str name) {
    if (program->languages.count < MOST_LANGUAGES || map_get(&program->language_numbers, name))
        return program_language(&worker->arena, program, name);
    if (!table->broken)
        finding_set_table(worker,
                          report(worker, RULE_LIMIT_EXCEEDED, table->translations.items->by.span,
                                 SAY(too_many_languages, MOST_LANGUAGES)),
                          table);
    table->broken = true;
    return NO_LANGUAGE;
}

void part_languages(Worker *worker, Program *program, Table *table) {
    Arena *arena = &worker->arena;
    Table *foreign = arena_copy(arena, table, sizeof *table);
    size_t count = table->row_count, source = table->translations.items->source_language;
    foreign->dense = foreign->base = NULL;
    foreign->store = (RowStore){.rows = NEW_ARRAY(arena, Value, count),
                                .languages = NEW_ARRAY(arena, uint32_t, count)};
    foreign->row_count = table->row_count = 0;
    for (size_t i = 0; i < count; i++) {
        Value row = table->store.rows[i];
        Str name = language_of(worker, table, &row);
        size_t language = name.ptr ? number_language(worker, program, table, name) : NO_LANGUAGE;
        table->lost_keys += language == NO_LANGUAGE;
        if (language == source) {
            table->store.rows[table->row_count++] = row;
        } else {
            foreign->store.languages[foreign->row_count] = (uint32_t)language;
            foreign->store.rows[foreign->row_count++] = row;
        }
    }
    foreign->store.keys = read_keys(worker, foreign);
    table->foreign = foreign;
    if (count && !table->row_count && !table->broken && !table->lost_keys)
        report_no_source(worker, table, program->languages);
}

static void report_orphan(Worker *worker, const Table *table, size_t id) {
    const Value *key = &table->foreign->store.keys[id];
    const Field *field = table_key_fields(table).items[0];
    Checker checker = checker_at(worker, table->foreign, id, field, &(Path){.name = field->name});
    Finding *finding = fault(&checker, RULE_UNUSED_TEXT, key,
                             SAY(text_has_no_source, key_in_words(&worker->arena, key),
                                 table->translations.items->from));
    if (note_deletion(worker, finding, table, key) || !table->key || key->kind != VALUE_TEXT)
        return;
    Suggestion near = index_closest(table->key->index, worker, value_text(key));
    if (near.found)
        add_suggestion(worker, finding, near.name);
}

/* A reference to no language is reported as such, and does not make one that lacks every text. */
static bool has_language(Worker *worker, const Table *foreign, size_t id) {
    const Type *type = foreign->language->type;
    if (foreign->store.languages[id] == NO_LANGUAGE)
        return false;
    if (type->kind != TYPE_ROW || type->ref.table->absent || !type->ref.by || !type->ref.by->index)
        return true;
    Value language = read_row_key(worker, &foreign->store.rows[id], foreign->language);
    return index_find(type->ref.by->index, &language) != NOT_FOUND;
}

void tie_languages(Worker *worker, const Program *program, Table *table) {
    Table *foreign = table->foreign;
    table->store.foreign_ids = NEW_ARRAY(&worker->arena, uint32_t *, program->languages.count);
    for (size_t id = 0; id < foreign->row_count; id++) {
        const Value *key = &foreign->store.keys[id];
        if (!value_known(key) || !has_language(worker, foreign, id)) {
            foreign->lost_keys++;
            continue;
        }
        uint32_t **ids = &table->store.foreign_ids[foreign->store.languages[id]];
        *ids = *ids ? *ids : NEW_ARRAY(&worker->arena, uint32_t, table->row_count + 1);
        const Value *parts = table->key ? key : key->as.items;
        int64_t source = table_find(table, parts);
        if (source == NOT_FOUND) {
            if (!table->broken && !table->lost_keys)
                report_orphan(worker, table, id);
        } else if ((*ids)[source]) {
            report_repeated_key(worker, foreign, id, &foreign->store.keys[(*ids)[source] - 1]);
        } else {
            Value own = row_key(table, (size_t)source);
            (*ids)[source] = (uint32_t)id + 1;
            tell_of_key(worker, program, table_key_fields(table), parts,
                        table->key ? &own : own.as.items);
        }
    }
}
