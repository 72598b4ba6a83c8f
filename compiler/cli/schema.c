/* rulec schema */
#include "compiler/assist/schema.h"

#include <stdio.h>

#include "compiler/cli/one_game.h"
#include "validators/base/files.h"
#include "validators/base/limits.h"
#include "validators/base/messages/assist.h"

typedef VEC(const Table *) Tables;

static const Flag flags[] = {
    {.name = "output", .value = "DIR", .meaning = WORDS(schema_flag_output), .letter = 'o'},
    {.name = "table", .value = "NAME", .meaning = WORDS(schema_flag_table)},
    {0},
};

static bool choose_tables(Worker *worker, const Args *args, const Program *game, Tables *chosen) {
    const char *wanted = args_value(args, "table", NULL);
    const Table *named = wanted ? table_asked_for(worker, game, str_of(wanted)) : NULL;
    EACH (table, game->tables)
        if (!wanted || *table == named)
            PUSH(&worker->arena, *chosen, *table);
    if (!wanted && !chosen->count)
        report_trouble(worker, SAY(schema_no_table, game->name));
    return chosen->count;
}

/* Returns NULL, or why it failed. */
static const Message *replace_own(Arena *arena, const char *path, Str schema) {
    Str old;
    int error = file_load(arena, path, LIMIT_FILE_BYTES, &old);
    if (error == OS_TOO_LARGE || (!error && str_find(old, STR(SCHEMA_MARK)) < 0))
        return WORDS(schema_file_in_the_way);
    error = !error && str_equal(old, schema) ? 0 : file_save(path, schema);
    return error ? error_words(arena, error) : NULL;
}

static Status write_schemas(Worker *worker, const Tables *tables, const char *folder) {
    Arena *arena = &worker->arena;
    const char *path = folder;
    int error = folder_make(folder);
    const Message *failure = error ? error_words(arena, error) : NULL;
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
        report_trouble(worker, SAY(cannot_write, path, failure));
        return STATUS_TROUBLE;
    }
    puts(in_words(worker, SAY(schemas_exported, GROUPED(tables->count))));
    return STATUS_OK;
}

static Status run(Worker *worker, const Args *args) {
    Status status;
    const Program *game = open_readable(worker, args, 0, DEPTH_TABLES, &status);
    if (!game)
        return status;
    Tables tables = {0};
    if (!choose_tables(worker, args, game, &tables))
        return STATUS_TROUBLE;
    if (args_has(args, "output"))
        return write_schemas(worker, &tables, args_value(args, "output", NULL));
    if (tables.count != 1)
        return complain_of_usage(worker, args->command, SAY(schema_choose_table, tables.count));
    Buf schema = {0};
    buf_add_schema(&schema, tables.items[0]);
    fputs(buf_str(&schema).ptr, stdout);
    buf_free(&schema);
    return STATUS_OK;
}

const Command schema_command = {
    .name = "schema",
    .operands = "[PATH]",
    .purpose = WORDS(schema_command_summary),
    .description = WORDS(schema_command_details),
    .flags = {flags, project_flags},
    .run = run,
};
