/* Finds a table's files, in the base and in each overlay. */
#include "validators/base/input.h"
#include "validators/load.h"
#include "validators/validate.h"

static TableFiles find_in(Worker *worker, const Table *table, Str folder, uint32_t layer,
                          const Value **missing) {
    const Map *fields = &table->record->by_name;
    FoundFiles found = {0};
    Map named = {0};
    EACH (path, table->from.paths) {
        Str pattern = value_text(path);
        size_t before = found.count;
        if (layer && path_root_length(pattern))
            continue;
        glob_find(worker, folder, pattern, fields, &found);
        if (missing && !*missing && found.count == before)
            *missing = path;
        if (found.count > before && !glob_has_wildcard(pattern, fields))
            *map_slot(&worker->arena, &named, found.items[before].path) = worker;
    }
    found_files_sort(&found);
    TableFiles files = {0};
    EACH (file, found)
        PUSH(&worker->arena, files, (TableFile){*file, layer, map_get(&named, file->path)});
    return files;
}

Strs table_paths(Worker *worker, const Table *table) {
    TableFiles files = find_in(worker, table, table->from.folder, 0, NULL);
    Strs paths = {0};
    EACH (file, files)
        PUSH(&worker->arena, paths, file->found.path);
    return paths;
}

/* `path` without a folder that it starts with, or all of it. */
static Str below(Arena *arena, Str folder, Str path) {
    Str prefix = str_of(path_join(arena, folder, STR("")));
    if (!prefix.len || !str_starts_with(path, prefix))
        return path;
    return str_slice(path, prefix.len + (prefix.len < path.len && path.ptr[prefix.len] == '/'),
                     path.len);
}

static bool lies_in(Worker *worker, const char *folder, Str path) {
    const char *inner = input_real(worker, str_copy(&worker->arena, path_folder(path)));
    size_t len = strlen(folder);
    return inner && strncmp(inner, folder, len) == 0 && (!inner[len] || inner[len] == '/');
}

/* An overlay that is kept within the game's folder is no part of the base. */
static void drop_overlaid(Worker *worker, const Program *program, TableFiles *files) {
    const char *root = input_real(worker, str_copy(&worker->arena, program->folder));
    EACH (overlay, program->overlays) {
        const char *real = input_real(worker, str_copy(&worker->arena, *overlay));
        if (!real || !root || !str_starts_with(str_of(real), str_of(root)) ||
            strcmp(real, root) == 0)
            continue;
        size_t kept = 0;
        EACH (file, *files)
            if (file->is_named || !lies_in(worker, real, file->found.path))
                files->items[kept++] = *file;
        files->count = kept;
    }
}

TableFiles table_files(Worker *worker, const Program *program, const Table *table,
                       const Value **missing) {
    Arena *arena = &worker->arena;
    TableFiles files = find_in(worker, table, table->from.folder, 0, missing);
    if (!program->overlays.count)
        return files;
    drop_overlaid(worker, program, &files);
    Map places = {0}; /* from a file's name within its layer to its place among the files */
    bool replaces = !table_key_fields(table).count;
    for (size_t i = 0; replaces && i < files.count; i++)
        *map_slot(arena, &places, below(arena, program->folder, files.items[i].found.path)) =
            arena_copy(arena, &i, sizeof i);
    Str within = below(arena, program->folder, table->from.folder);
    for (uint32_t layer = 1; layer <= program->overlays.count && !path_root_length(within);
         layer++) {
        Str overlay = program->overlays.items[layer - 1];
        TableFiles more =
            find_in(worker, table, str_of(path_join(arena, overlay, within)), layer, NULL);
        EACH (file, more) {
            Str name = below(arena, overlay, file->found.path);
            if (str_starts_with(name, STR("../")))
                continue; /* it has left the overlay, perhaps for the base's own file */
            void **place = map_slot(arena, &places, name);
            if (replaces && *place) {
                files.items[*(size_t *)*place] = *file;
                continue;
            }
            *place = arena_copy(arena, &files.count, sizeof files.count);
            PUSH(arena, files, *file);
        }
    }
    return files;
}
