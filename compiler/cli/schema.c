/* rulec schema */
#include "compiler/assist/schema.h"

#include <stdio.h>

#include "compiler/cli/verdict.h"
#include "validators/base/files.h"
#include "validators/base/limits.h"
#include "validators/base/unicode.h"
#include "validators/report/report.h"

typedef VEC(const Table *) Tables;

static const Flag flags[] = {
    {.name = "output",
     .value = "DIR",
     .help = "write a TABLE.schema.json for each table into this folder",
     .letter = 'o'},
    {.name = "table", .value = "NAME", .help = "export this table alone"},
    {0},
};

/* Faults in rows do not matter, since a schema helps to mend them. Keys that were not read do. */
static bool is_readable(const Program *game) {
    bool readable = !game->broken;
    EACH (table, game->tables)
        readable &= !(*table)->broken;
    return readable;
}

static bool choose_tables(Worker *worker, const Args *args, const Program *game, Tables *chosen) {
    const char *wanted = args_value(args, "table", NULL);
    Strs names = {0};
    EACH (table, game->tables) {
        PUSH(&worker->arena, names, (*table)->name);
        if (!wanted || str_is((*table)->name, wanted))
            PUSH(&worker->arena, *chosen, *table);
    }
    if (chosen->count)
        return true;
    if (!wanted) {
        fail("%.*s has no table", STR_ARG(game->name));
        return false;
    }
    Suggestion near = closest_name(worker, str_of(wanted), names.items, names.count);
    fail("no table is named \"%s\"%s", wanted,
         near.found ? format(&worker->arena, "; did you mean \"%.*s\"?", STR_ARG(near.name)) : "");
    return false;
}

/* Returns NULL, or why it failed. */
static const char *replace_own(Arena *arena, const char *path, Str schema) {
    Str old;
    bool too_large = false;
    if (!file_read(arena, path, LIMIT_FILE_BYTES, &old, &too_large)) {
        if (too_large || str_find(old, STR(SCHEMA_MARK)) < 0)
            return "a file that rulec did not write is in the way";
        if (str_equal(old, schema))
            return NULL;
    }
    return file_write(path, schema);
}

static Status write_schemas(Worker *worker, const Tables *tables, const char *folder) {
    Arena *arena = &worker->arena;
    const char *path = folder, *failure = folder_create(folder);
    for (size_t i = 0; !failure && i < tables->count; i++) {
        Buf schema = {0};
        buf_add_schema(&schema, tables->items[i]);
        path =
            path_join(arena, str_of(folder),
                      str_of(format(arena, "%.*s.schema.json", STR_ARG(tables->items[i]->name))));
        failure = replace_own(arena, path, buf_str(&schema));
        buf_free(&schema);
    }
    if (failure) {
        report_io_error(worker, "write", path, failure);
        return STATUS_TROUBLE;
    }
    printf("Exported %s.\n", counted(arena, tables->count, "schema"));
    return STATUS_OK;
}

static Status run(Worker *worker, const Args *args) {
    const char *path = args->operands.count ? args->operands.items[0].ptr : ".";
    Program *game = project_open_one(worker, path, DEPTH_TABLES);
    if (!game)
        return STATUS_TROUBLE;
    if (!is_readable(game)) {
        Status status = verdict(worker, args, &(Games){.items = &game, .count = 1}, FOR_EVAL);
        return status == STATUS_OK ? STATUS_FAULTS : status;
    }
    Tables tables = {0};
    if (!choose_tables(worker, args, game, &tables))
        return STATUS_TROUBLE;
    if (args_has(args, "output"))
        return write_schemas(worker, &tables, args_value(args, "output", NULL));
    if (tables.count != 1)
        return fail_usage(args->command,
                          "there are %zu tables: choose one with --table, or a folder with -o",
                          tables.count);
    Buf schema = {0};
    buf_add_schema(&schema, tables.items[0]);
    fputs(buf_str(&schema).ptr, stdout);
    buf_free(&schema);
    return STATUS_OK;
}

const Command schema_command = {
    .name = "schema",
    .operands = "[PATH]",
    .summary = "export a JSON Schema for each table, for editors",
    .details = "A reference lists the keys that its target has now, so export again after adding "
               "rows. Without -o, prints the schema of one table.",
    .flags = {flags, project_flags},
    .run = run,
};
