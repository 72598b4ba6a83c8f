#include "validators/load.h"

#include "validators/base/input.h"
#include "validators/base/limits.h"
#include "validators/base/messages/base.h"
#include "validators/base/messages/read.h"

/* Small files are read some at a time, or handing them out would cost more than reading them. */
enum { FILES_A_TASK = 32 };

/* What one table takes from one file. */
typedef struct Reading {
    Table *table;
    const ReadRequest *request; /* the table's */
    TableFile file;
    bool is_whole; /* no other file adds to the table */
    Source *source;
    Rows rows;
    struct Reading *next; /* of the same file */
} Reading;

typedef VEC(Reading *) Readings;

typedef struct DataFile {
    Source *source;
    DataFormat format;
    Reading *first, *last;
    bool is_shared; /* see Document */
    bool is_read;
} DataFile;

typedef struct Loading {
    const Program *program;
    VEC(DataFile *) files;
    Map by_path;
    size_t a_task;
} Loading;

static void set_table(Worker *worker, Finding *finding, const Table *table) {
    Site site = {.table = table, .row = NOT_FOUND};
    finding->table = str_copy(&worker->arena, table->name);
    finding->site = arena_copy(&worker->arena, &site, sizeof site);
}

static Finding *refuse_table(Worker *worker, Table *table, Rule rule, Span span, Message message) {
    Finding *finding = report(worker, rule, span, message);
    set_table(worker, finding, table);
    table->broken = true;
    return finding;
}

/* Reports each path of the table that names a folder, and says whether there was one. */
static bool refuse_folders(Worker *worker, Table *table) {
    size_t before = worker->findings.count;
    EACH (path, table->from.paths) {
        Str text = value_text(path);
        if (input_is_folder(worker, path_join(&worker->arena, table->from.folder, text)))
            add_help(worker,
                     refuse_table(worker, table, RULE_MISSING_FILE, value_span(path),
                                  SAY(table_from_folder)),
                     SAY(write_this_pattern, path_join(&worker->arena, text, STR("*.json"))));
    }
    return worker->findings.count > before;
}

static void add_reading(Worker *worker, Loading *loading, Reading *reading) {
    Arena *arena = &worker->arena;
    const char *path = reading->file.found.path.ptr;
    DataFormat read_as = format_for(path, &reading->request->from);
    void **slot = map_slot(arena, &loading->by_path, reading->file.found.path);
    DataFile *file = *slot;
    if (file && file->format == read_as && file->source->layer == reading->file.layer) {
        file->last = file->last->next = reading;
        file->is_shared = true;
    } else {
        *slot = file = NEW(arena, DataFile);
        *file = (DataFile){sources_add(&worker->run->sources, path), read_as, reading, reading,
                           .is_shared = format_is_workbook(read_as) &&
                                        wants_several_sheets(reading->request)};
        file->source->layer = reading->file.layer;
        PUSH(arena, loading->files, file);
    }
    reading->source = file->source;
}

static void doubt_braces(Worker *worker, Finding *finding, const Table *table, Str path) {
    for (ptrdiff_t open, close;
         (open = str_find(path, STR("{"))) >= 0 && (close = str_find(path, STR("}"))) > open;
         path = str_slice(path, (size_t)close + 1, path.len)) {
        Str name = str_slice(path, (size_t)open + 1, (size_t)close);
        if (!record_field(table->record, name))
            add_help(worker, finding, SAY(braces_name_no_field, name));
    }
}

static Readings plan_table(Worker *worker, Loading *loading, Table *table) {
    Arena *arena = &worker->arena;
    Readings readings = {0};
    table->broken |= table->faulty;
    if (table->faulty || refuse_folders(worker, table))
        return readings;
    const Value *missing = NULL;
    TableFiles files = table_files(worker, loading->program, table, &missing);
    table->absent = table->optional && !files.count;
    if (missing && !table->optional) {
        const char *path = path_join(arena, table->from.folder, value_text(missing));
        Finding *finding = report_missing_file(worker, value_span(missing), path);
        doubt_braces(worker, finding, table, value_text(missing));
        set_table(worker, finding, table);
        table->broken = true;
    }
    if (worker->run->sources.all.count + files.count > LIMIT_FILES) {
        refuse_table(worker, table, RULE_LIMIT_EXCEEDED, table->span,
                     SAY(too_many_files, LIMIT_FILES));
        return readings;
    }
    const ReadRequest *request = table_request(arena, table);
    bool has_columns = !files.count || !table->from.grid_clause.source;
    EACH (file, files) {
        Reading *reading = NEW(arena, Reading);
        *reading =
            (Reading){table, request, *file, files.count == 1 && !file->layer, .rows.broken = true};
        add_reading(worker, loading, reading);
        PUSH(arena, readings, reading);
        has_columns =
            has_columns || format_has_columns(format_for(file->found.path.ptr, &table->from));
    }
    if (!has_columns)
        refuse_table(worker, table, RULE_BAD_DECLARATION, table->from.grid_clause,
                     SAY(clause_needs_columns));
    return readings;
}

static void read_file(Worker *worker, DataFile *file) {
    size_t claimed = worker->findings.count;
    bool is_loaded = source_load(worker, file->source, LIMIT_FILE_BYTES);
    Document document = document_open(worker, file->source, file->format, file->is_shared);
    for (Reading *reading = file->first; reading; reading = reading->next) {
        ReadRequest request = *reading->request;
        request.filled = reading->file.found.filled;
        request.is_overlay = reading->file.layer;
        if (request.is_overlay && !record_field(reading->table->record, STR("delete"))) {
            request.fields.capacity = request.fields.count; /* so that the table's own list stays */
            PUSH(&worker->arena, request.fields, STR("delete"));
        }
        request.may_lack_rows = request.is_overlay || !reading->file.is_named;
        if (is_loaded && reading->is_whole)
            reading->rows = packed_rows(&document, reading->table, &request);
        if (is_loaded && !reading->rows.packed)
            reading->rows = document_rows(&document, &request);
        if (reading->rows.header.source == file->source->id)
            file->source->header = reading->rows.header;
        for (; claimed < worker->findings.count; claimed++)
            set_table(worker, worker->findings.items[claimed], reading->table);
    }
    document_close(&document);
    file->is_read = true;
}

static void read_some(Worker *worker, size_t index, void *context) {
    const Loading *loading = context;
    size_t end = MIN((index + 1) * loading->a_task, loading->files.count);
    for (size_t i = index * loading->a_task; i < end; i++)
        if (!loading->files.items[i]->is_read)
            read_file(worker, loading->files.items[i]);
}

/* A large file is read alone if its reader can use all the threads. Many files keep the threads
   busy as they are. */
static bool is_read_alone(Worker *worker, const Loading *loading, const DataFile *file) {
    FileInfo info;
    if (format_is_workbook(file->format) && file->is_shared)
        return true;
    return loading->a_task == 1 && run_can_share(worker->run) && format_shares_work(file->format) &&
           !input_info(worker, file->source->path, &info) && info.size >= LARGE_FILE_BYTES;
}

/* Empty for a row without a plain key. */
static Str key_as_written(const Table *table, const Value *row) {
    const Field *field = table_key_fields(table).items[0];
    const Value *key = value_member(row, field->name);
    key = key && key->kind != VALUE_ABSENT ? key : value_member(row, STR("delete"));
    return key && (key->kind == VALUE_TEXT || key->kind == VALUE_NUMERAL) ? value_text(key)
                                                                          : STR("");
}

/* An overlay's row that does not repeat the field of a `where` is for the table that has its key.
 */
static void drop_strangers(Worker *worker, const Table *table, Readings readings) {
    Map keys = {0};
    bool has_key = table_key_fields(table).count;
    EACH (reading, readings) {
        Rows *rows = &(*reading)->rows;
        size_t kept = 0, next = 0;
        for (size_t i = 0; i < rows->count; i++) {
            bool is_unsure = next < rows->unsure.count && rows->unsure.items[next] == i;
            Str key = has_key ? key_as_written(table, &rows->items[i]) : STR("");
            next += is_unsure;
            if (is_unsure && !map_get(&keys, key))
                continue;
            if (key.len)
                *map_slot(&worker->arena, &keys, key) = worker;
            rows->items[kept++] = rows->items[i];
        }
        rows->count = kept;
    }
}

/* A slip in `where` would otherwise leave the table empty, and pass. */
static void require_filtered_rows(Worker *worker, Table *table, Readings readings) {
    const RowFilter *filter = table->from.filters.items;
    Rows all = {0};
    EACH (reading, readings) {
        const Rows *rows = &(*reading)->rows;
        all.tested += rows->tested;
        all.kept += rows->kept;
        all.has_filter_fields |= rows->has_filter_fields;
        all.near_literal = all.near_literal.len ? all.near_literal : rows->near_literal;
    }
    if (all.tested && !all.has_filter_fields) {
        refuse_table(worker, table, RULE_MISSING_FIELD, value_span(&filter->field),
                     SAY(no_row_to_filter));
    } else if (all.tested && !all.kept && !table->optional) {
        Finding *finding = report(worker, RULE_UNKNOWN_VALUE, value_span(&filter->literal),
                                  SAY(filter_keeps_nothing));
        finding->severity = SEVERITY_WARNING;
        finding->blocking = false;
        set_table(worker, finding, table);
        if (all.near_literal.len)
            add_suggestion(worker, finding, all.near_literal);
    }
}

/* A pattern may match files that hold other things, but some file must hold the table. */
static void require_rows(Worker *worker, Table *table, Readings readings) {
    Finding *lacking = NULL;
    size_t holders = 0;
    EACH (reading, readings) {
        const Rows *rows = &(*reading)->rows;
        lacking = lacking || (*reading)->file.layer ? lacking : rows->lacking;
        holders += !rows->lacking;
    }
    if (!holders && table->optional) {
        table->absent = true;
    } else if (!holders && lacking) {
        if (readings.count > 1)
            add_note(worker, lacking, value_span(table->from.paths.items), SAY(no_file_holds_rows));
        PUSH(&worker->arena, worker->findings, lacking);
        set_table(worker, lacking, table);
        table->broken = true;
    } else if (table->from.filters.count && !table->broken) {
        require_filtered_rows(worker, table, readings);
    }
}

static void gather_rows(Worker *worker, Table *table, Readings readings, bool has_overlays) {
    Arena *arena = &worker->arena;
    if (has_overlays && table->from.filters.count)
        drop_strangers(worker, table, readings);
    size_t count = 0;
    EACH (reading, readings) {
        const Rows *rows = &(*reading)->rows;
        count += rows->count;
        table->broken |= rows->broken;
        EACH (sheet, rows->sheets)
            PUSH(arena, table->files, *sheet);
        if (!rows->sheets.count)
            PUSH(arena, table->files, (*reading)->source);
    }
    require_rows(worker, table, readings);
    if (count > LIMIT_ROWS) {
        refuse_table(worker, table, RULE_LIMIT_EXCEEDED, table->span,
                     SAY(too_many_table_rows, count, LIMIT_ROWS));
    } else if (readings.count == 1) {
        table->store.rows = readings.items[0]->rows.items;
        table->store.packed = readings.items[0]->rows.packed;
        table->row_count = count;
    } else {
        table->store.rows = arena_alloc(arena, count * sizeof(Value));
        EACH (reading, readings)
            for (size_t i = 0; i < (*reading)->rows.count; i++)
                table->store.rows[table->row_count++] = (*reading)->rows.items[i];
    }
}

/* For an overlay of which nothing is read: a later one may have replaced its files, or their table
   may have a fault. */
static bool has_table_files(Worker *worker, const Program *program, uint32_t layer) {
    Program so_far = {.folder = program->folder, .overlays = program->overlays};
    so_far.overlays.count = layer;
    EACH (table, program->tables) {
        TableFiles files = table_files(worker, &so_far, *table, NULL);
        EACH (file, files)
            if (file->layer == layer)
                return true;
    }
    return false;
}

/* A misspelt or misplaced overlay would otherwise pass, having changed nothing. */
static void require_overlays(Worker *worker, const Loading *loading) {
    const Program *program = loading->program;
    for (uint32_t layer = 1; layer <= program->overlays.count; layer++) {
        const char *folder = str_copy(&worker->arena, program->overlays.items[layer - 1]);
        FileInfo info;
        int error = input_info(worker, folder, &info);
        bool is_used = false;
        EACH (file, loading->files)
            is_used |= (*file)->source->layer == layer;
        if (info.kind != KIND_FOLDER) {
            report_trouble(worker, SAY(cannot_read, folder,
                                       error ? error_words(&worker->arena, error)
                                             : WORDS(error_not_directory)));
        } else if (!is_used && program->tables.count && !has_table_files(worker, program, layer)) {
            Finding *finding =
                report(worker, RULE_MISSING_FILE, (Span){program->files.items[0]->source->id, 0, 0},
                       SAY(overlay_unused, folder));
            finding->severity = SEVERITY_WARNING;
            finding->blocking = false;
            finding->help = WORDS(overlay_mirrors);
        }
    }
}

void load_tables(Worker *worker, const Program *program) {
    Loading loading = {.program = program};
    Readings *readings = NEW_ARRAY(&worker->arena, Readings, program->tables.count);
    for (size_t i = 0; i < program->tables.count; i++)
        readings[i] = plan_table(worker, &loading, program->tables.items[i]);
    require_overlays(worker, &loading);
    loading.a_task = loading.files.count > 8 * FILES_A_TASK ? FILES_A_TASK : 1;
    EACH (file, loading.files)
        if (is_read_alone(worker, &loading, *file))
            read_file(worker, *file);
    run_tasks(worker->run, WORDS(stage_reading),
              (loading.files.count + loading.a_task - 1) / loading.a_task, read_some, &loading);
    for (size_t i = 0; i < program->tables.count; i++)
        if (readings[i].count)
            gather_rows(worker, program->tables.items[i], readings[i], program->overlays.count);
}
