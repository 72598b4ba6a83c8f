/* rulec export: checks a game, then writes each table's rows as JSON. */
#include "compiler/assist/export.h"

#include <stdio.h>

#include "compiler/cli/verdict.h"
#include "validators/base/files.h"
#include "validators/base/messages/emit.h"
#include "validators/base/os/process.h"

typedef VEC(FileDraft) FileDrafts;
#include "validators/load.h"

static const Flag flags[] = {
    {.name = "output",
     .value = "DIR",
     .meaning = WORDS(export_flag_output),
     .letter = 'o',
     .required = true},
    {0},
};

static Str identity_of_file(Arena *arena, const char *path) {
    FileInfo info;
    if (os_info(path, &info) || info.kind != KIND_FILE)
        return STR("");
    return (Str){arena_copy(arena, info.identity, sizeof info.identity), sizeof info.identity};
}

/* JSON has no place for a mark that rulec wrote it, so only what the run has read can be spared. */
static Map files_read(Worker *worker) {
    Map read = {0};
    EACH (source, worker->run->sources.all) {
        Str identity = identity_of_file(&worker->arena, (*source)->path);
        if (identity.len)
            *map_slot(&worker->arena, &read, identity) = *source;
    }
    return read;
}

static const char *path_for(Arena *arena, const char *folder, const Table *table) {
    return path_join(arena, str_of(folder),
                     str_of(format(arena, "%.*s.json", STR_ARG(table->name))));
}

static bool draft_table(Worker *worker, const Map *read, const char *folder, const Table *table,
                        FileDrafts *drafts) {
    Arena *arena = &worker->arena;
    const char *path = path_for(arena, folder, table);
    if (map_get(read, identity_of_file(arena, path))) {
        report_trouble(worker, SAY(export_over_input, path));
        return false;
    }
    Buf json = {0};
    buf_add_table_json(&json, &worker->scratch, table);
    Str bytes = buf_finish(&json, arena), old;
    if (!file_load(arena, path, bytes.len, &old) && str_equal(old, bytes))
        return true;
    FileDraft draft;
    int error = draft_write(arena, path, bytes, &draft);
    if (error)
        report_trouble(worker, SAY(cannot_write, path, error_words(arena, error)));
    else
        PUSH(arena, *drafts, draft);
    return !error;
}

/* Looks for the tables' files again as if the export were there. Returns one that a pattern would
   then take for data, or NULL. */
static const char *taken_for_data(Worker *worker, const Program *game, const char *folder) {
    static const char marker[] = "";
    FileSet exported = {0};
    EACH (table, game->tables)
        file_set_add(&exported, path_for(&worker->arena, folder, *table), (Str){marker, 0});
    const FileSet *files = worker->run->files;
    worker->run->files = &exported;
    const char *taken = NULL;
    EACH (table, game->tables) {
        const Value *missing = NULL;
        TableFiles found = table_files(worker, game, *table, &missing);
        EACH (file, found) {
            const SetEntry *entry =
                file_set_find(&exported, &worker->arena, file->found.path.ptr).entry;
            taken = !taken && entry && entry->bytes.ptr == marker ? file->found.path.ptr : taken;
        }
    }
    worker->run->files = files;
    file_set_free(&exported);
    return taken;
}

static bool write_tables(Worker *worker, const Program *game, const char *folder) {
    const char *taken = taken_for_data(worker, game, folder);
    if (taken) {
        report_trouble(worker, SAY(export_over_input, taken));
        return false;
    }
    int error = folder_make(folder);
    if (error) {
        report_trouble(worker, SAY(cannot_write, folder, error_words(&worker->arena, error)));
        return false;
    }
    Map read = files_read(worker);
    FileDrafts drafts = {0};
    bool sound = true;
    os_hold_interrupts();
    EACH (table, game->tables)
        sound = sound && draft_table(worker, &read, folder, *table, &drafts);
    EACH (draft, drafts) {
        if (sound && (error = draft_commit(draft))) {
            report_trouble(worker,
                           SAY(cannot_write, draft->path, error_words(&worker->arena, error)));
            sound = false;
        }
        draft_discard(draft);
    }
    os_release_interrupts();
    return sound;
}

static Status run(Worker *worker, const Args *args) {
    const char *folder = args_value(args, "output", NULL);
    if (!*folder)
        return complain_of_usage(worker, args->command, SAY(export_wants_folder));
    Program *game = project_open_one(
        worker, args->operands.count ? args->operands.items[0].ptr : ".", DEPTH_TABLES);
    if (!game)
        return STATUS_TROUBLE;
    Status status = verdict(worker, args, &(Games){&game, 1, 1}, FOR_BUILD);
    if (status != STATUS_OK)
        return status;
    if (!write_tables(worker, game, folder))
        return STATUS_TROUBLE;
    puts(in_words(worker, SAY(export_done, GROUPED(game->tables.count))));
    return STATUS_OK;
}

const Command export_command = {
    .name = "export",
    .operands = "[PATH]",
    .purpose = WORDS(export_purpose),
    .description = WORDS(export_description),
    .flags = {flags, verdict_flags, project_flags},
    .run = run,
};
