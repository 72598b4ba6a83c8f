/* A row of a `keyed` object may spell out its key too. The checked row then has only that one, so
   the files are read again for the names. */
#include "compiler/assist/rename.h"

#include "validators/base/input.h"
#include "validators/base/limits.h"
#include "validators/base/rewrite.h"
#include "validators/load.h"

static bool is_old_name(Renamer *self, const Value *value) {
    if (!value || (value->kind != VALUE_TEXT && value->kind != VALUE_NUMERAL))
        return false;
    Value composed = text_nfc(&self->worker->arena, value);
    return str_equal(value_text(&composed), self->old);
}

static void add_names(Renamer *self, const Table *table, const Source *file) {
    Worker *worker = self->worker;
    ReadRequest *request = table_request(&worker->arena, table);
    Str key_field = request->key_field;
    request->key_field = STR("\1"); /* which no row has */
    request->from.filters.count = 0;
    Source *source = sources_add(&worker->run->sources, file->path);
    if (!source_load(worker, source, LIMIT_FILE_BYTES))
        return;
    Rows rows = read_rows(worker, source, request);
    for (const Value *row = rows.items; rows.count && row < rows.items + rows.count; row++) {
        const Value *name = value_member(row, request->key_field);
        const Value *own = value_member(row, key_field);
        if (is_old_name(self, name) && is_old_name(self, own))
            PUSH(&worker->arena, self->others,
                 (Use){USE_MENTION, .span = value_span(name), .copies = value_span(own)});
    }
}

void rename_find_keyed(Renamer *self) {
    size_t findings = self->worker->findings.count;
    EACH (table, self->session->games.items[0]->tables)
        EACH (file, (*table)->files)
            if ((*table)->from.keyed && !format_has_columns((*file)->format))
                add_names(self, *table, *file);
    self->worker->findings.count = findings;
}
