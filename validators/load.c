#include "validators/load.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "validators/base/files.h"
#include "validators/base/glob.h"
#include "validators/base/limits.h"
#include "validators/read/format.h"
#include "validators/validate.h"

/* Small files are read some at a time, or handing them out would cost more than reading them. */
enum { FILES_A_TASK = 32 };

typedef struct Reading {
    Table *table;
    const ReadRequest *request;
    Source *source;
    Rows rows;
    bool large; /* and so read alone, by all the threads */
} Reading;

typedef struct Readings {
    VEC(Reading) all;
    size_t a_task;
} Readings;

static int compare_paths(const void *a, const void *b) {
    return str_compare(*(const Str *)a, *(const Str *)b);
}

/* With `missing`, also gives the first path that matches nothing. */
static Strs match_paths(Worker *worker, const Table *table, const Value **missing) {
    Strs all = {0};
    EACH (path, table->from.paths) {
        Strs found = files_matching(worker, table->from.folder, value_text(path));
        if (missing && !*missing && !found.count)
            *missing = path;
        EACH (each, found)
            PUSH(&worker->arena, all, *each);
    }
    if (table->from.paths.count > 1 && all.count)
        qsort(all.items, all.count, sizeof(Str), compare_paths);
    size_t kept = 0;
    for (size_t i = 0; i < all.count; i++)
        if (!kept || !str_equal(all.items[kept - 1], all.items[i]))
            all.items[kept++] = all.items[i];
    all.count = kept;
    return all;
}

Strs table_paths(Worker *worker, const Table *table) {
    return match_paths(worker, table, NULL);
}

static void set_table(Worker *worker, Finding *finding, const Table *table) {
    Site site = {.table = table, .row = NOT_FOUND};
    finding->table = str_copy(&worker->arena, table->name);
    finding->site = arena_copy(&worker->arena, &site, sizeof site);
}

static void add_nested(Arena *arena, Strs *paths, const Field *field, Str path) {
    if (field->type->kind != TYPE_RECORD)
        return;
    EACH (inner, field->type->record->fields) {
        Str longer = str_of(format(arena, "%.*s.%.*s", STR_ARG(path), STR_ARG((*inner)->name)));
        PUSH(arena, *paths, longer);
        add_nested(arena, paths, *inner, longer);
    }
}

static const ReadRequest *request_for(Arena *arena, const Table *table) {
    ReadRequest *request = NEW(arena, ReadRequest);
    *request = (ReadRequest){
        .under = table->from.under, .keyed = table->from.keyed, .sheet = table->from.sheet};
    if (table->key)
        request->key_field = table->key->name;
    EACH (field, table->record->fields) {
        PUSH(arena, request->fields, (*field)->name);
        add_nested(arena, &request->nested, *field, (*field)->name);
    }
    return request;
}

/* Reports each path of the table that names a folder, and says whether there was one. */
static bool refuse_folders(Worker *worker, const Table *table) {
    size_t before = worker->findings.count;
    EACH (path, table->from.paths) {
        Str text = value_text(path);
        if (!is_folder(path_join(&worker->arena, table->from.folder, text)))
            continue;
        Finding *finding = report_printf(worker, RULE_MISSING_FILE, value_span(path),
                                         "this is a folder, and a table is read from files");
        add_help_printf(worker, finding, "write \"%s\"",
                        path_join(&worker->arena, text, STR("*.json")));
        set_table(worker, finding, table);
    }
    return worker->findings.count > before;
}

static void plan_table(Worker *worker, Table *table, Readings *readings) {
    Sources *sources = &worker->run->sources;
    if (refuse_folders(worker, table)) {
        table->broken = true;
        return;
    }
    const Value *missing = NULL;
    Strs paths = match_paths(worker, table, &missing);
    table->absent = table->optional && !paths.count;
    if (missing && !table->optional) {
        const char *path = path_join(&worker->arena, table->from.folder, value_text(missing));
        set_table(worker, report_missing_file(worker, value_span(missing), path), table);
        table->broken = true;
    }
    if (sources->all.count + paths.count > LIMIT_FILES) {
        report_printf(worker, RULE_LIMIT_EXCEEDED, table->span,
                      "this makes too many files: the limit is %d", LIMIT_FILES);
        table->broken = true;
        return;
    }
    const ReadRequest *request = request_for(&worker->arena, table);
    EACH (path, paths) {
        Source *source = sources_add(sources, path->ptr);
        PUSH(&worker->arena, table->files, source);
        PUSH(&worker->arena, readings->all, (Reading){table, request, source, .rows.broken = true});
    }
}

static void read_one(Worker *worker, Reading *reading) {
    size_t first = worker->findings.count;
    if (source_load(worker, reading->source, LIMIT_FILE_BYTES))
        reading->rows = read_rows(worker, reading->source, reading->request);
    reading->source->header = reading->rows.header;
    for (; first < worker->findings.count; first++)
        set_table(worker, worker->findings.items[first], reading->table);
}

static void read_some(Worker *worker, size_t index, void *context) {
    const Readings *readings = context;
    size_t end = MIN((index + 1) * readings->a_task, readings->all.count);
    for (size_t i = index * readings->a_task; i < end; i++)
        if (!readings->all.items[i].large)
            read_one(worker, &readings->all.items[i]);
}

/* Only JSON can be parsed in pieces. Many files keep the threads busy as they are. */
static void read_large_files(Worker *worker, Readings *readings) {
    if (readings->a_task > 1 || !run_can_share(worker->run))
        return;
    EACH (reading, readings->all) {
        struct stat status;
        reading->large = reader_for(reading->source->path) == read_json &&
                         stat(reading->source->path, &status) == 0 &&
                         status.st_size >= LARGE_FILE_BYTES;
        if (reading->large)
            read_one(worker, reading);
    }
}

static void gather_rows(Worker *worker, Table *table, const Reading *readings) {
    size_t count = 0;
    for (size_t i = 0; i < table->files.count; i++) {
        count += readings[i].rows.count;
        table->broken |= readings[i].rows.broken;
    }
    if (count > LIMIT_ROWS) {
        report_printf(worker, RULE_LIMIT_EXCEEDED, table->span,
                      "this table has %zu rows: the limit is %d", count, LIMIT_ROWS);
        table->broken = true;
    } else if (table->files.count == 1) {
        table->store.rows = readings->rows.items;
        table->row_count = count;
    } else {
        table->store.rows = arena_alloc(&worker->arena, count * sizeof(Value));
        for (size_t i = 0; i < table->files.count; i++)
            for (size_t j = 0; j < readings[i].rows.count; j++)
                table->store.rows[table->row_count++] = readings[i].rows.items[j];
    }
}

void load_tables(Worker *worker, const Program *program) {
    Readings readings = {0};
    EACH (table, program->tables)
        plan_table(worker, *table, &readings);
    readings.a_task = readings.all.count > 8 * FILES_A_TASK ? FILES_A_TASK : 1;
    read_large_files(worker, &readings);
    run_tasks(worker->run, "reading", (readings.all.count + readings.a_task - 1) / readings.a_task,
              read_some, &readings);
    size_t done = 0;
    EACH (table, program->tables) {
        if ((*table)->files.count)
            gather_rows(worker, *table, &readings.all.items[done]);
        done += (*table)->files.count;
    }
}
