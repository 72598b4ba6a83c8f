#include "validators/base/input.h"

#include "validators/base/suggest.h"
#include "validators/base/watch.h"

static SetAnswer look_up(Worker *worker, const char *path) {
    return file_set_find(worker->run->files, &worker->arena, path);
}

int input_info(Worker *worker, const char *path, FileInfo *info) {
    SetAnswer answer = look_up(worker, path);
    const SetEntry *entry = answer.entry;
    *info = (FileInfo){.is_link = answer.is_link};
    if (answer.hidden)
        return ENOENT;
    bool on_disk = !entry || (entry->kind == KIND_FOLDER && !entry->sealed);
    int error = on_disk ? os_info(answer.disk_path, info) : ENOENT;
    if (on_disk)
        watch_note_kind(worker, answer.disk_path, info->kind);
    if (!entry || !error)
        return error;
    *info = (FileInfo){.kind = entry->kind,
                       .is_link = answer.is_link,
                       .size = entry->bytes.len,
                       .identity = {UINT64_MAX, (uintptr_t)entry},
                       .names = 1};
    return 0;
}

bool input_is_folder(Worker *worker, const char *path) {
    FileInfo info;
    input_info(worker, path, &info);
    return info.kind == KIND_FOLDER;
}

static const Map *names_in(Worker *worker, const char *folder) {
    Arena *arena = &worker->arena;
    Map *set = map_get(&worker->listings, str_of(folder));
    if (set)
        return set;
    Strs names = {0};
    set = input_list(worker, folder, &names) ? NULL : NEW(arena, Map);
    for (size_t i = 0; set && i < names.count; i++)
        *map_slot(arena, set, names.items[i]) = set;
    *map_slot(arena, &worker->listings, str_of(str_copy(arena, str_of(folder)))) = set;
    return set;
}

bool input_has(Worker *worker, const char *folder, Str name) {
    FileInfo info;
    if (input_info(worker, path_join(&worker->arena, str_of(folder), name), &info) && !info.is_link)
        return false;
    if (!os_ignores_case || !name.len || *name.ptr == '.') /* listings leave those out */
        return true;
    const Map *names = names_in(worker, folder);
    return !names || map_get(names, name);
}

bool input_has_path(Worker *worker, const char *folder, Str path) {
    size_t root = path_root_length(path);
    if (root)
        folder = str_copy(&worker->arena, str_slice(path, 0, root));
    for (path = str_slice(path, root, path.len); path.len;) {
        Str part = path_take_part(&path);
        if (!input_has(worker, folder, part))
            return false;
        folder = path_join(&worker->arena, str_of(folder), part);
    }
    return true;
}

char *input_real(Worker *worker, const char *path) {
    SetAnswer answer = look_up(worker, path);
    if (answer.entry)
        return str_copy(&worker->arena, str_of(answer.entry->path));
    char *real = answer.hidden ? NULL : path_real(&worker->arena, answer.disk_path);
    FileInfo info;
    if (!real)
        input_info(worker, path, &info); /* for a watch, which must see it appear */
    return real;
}

/* The names that the set adds, among those of the disk that it does not remove. */
static void merge_children(Worker *worker, const SetEntry *folder, Strs *names) {
    Arena *arena = &worker->arena;
    EACH (name, folder->children)
        if (*name->ptr != '.')
            PUSH(arena, *names, str_of(str_copy(arena, *name)));
    strs_sort(names);
    size_t kept = 0;
    EACH (name, *names) {
        const SetEntry *entry = map_get(&worker->run->files->entries,
                                        str_of(path_join(arena, str_of(folder->path), *name)));
        if ((!entry || entry->kind != KIND_NOTHING) &&
            (!kept || !str_equal(names->items[kept - 1], *name)))
            names->items[kept++] = *name;
    }
    names->count = kept;
}

int input_list(Worker *worker, const char *folder, Strs *names) {
    /* With the dot, a link to a folder of the set is followed whatever its name. */
    SetAnswer answer = look_up(worker, *folder ? format(&worker->arena, "%s/.", folder) : folder);
    const SetEntry *entry = answer.entry;
    if (answer.hidden || (entry && entry->kind != KIND_FOLDER))
        return answer.hidden ? ENOENT : ENOTDIR;
    int error = 0;
    if (!entry || !entry->sealed) {
        watch_note(worker, answer.disk_path, ASPECT_NAMES);
        error = folder_list(&worker->arena, answer.disk_path, names);
    }
    if (entry)
        merge_children(worker, entry, names);
    return entry && error == ENOENT ? 0 : error;
}

static int read_entry(Worker *worker, const SetEntry *entry, size_t limit, Str *bytes) {
    const FileSet *set = worker->run->files;
    if (entry->kind != KIND_FILE || entry->bytes.len > limit)
        return entry->kind != KIND_FILE ? OS_IS_FOLDER : OS_TOO_LARGE;
    Str text = entry->bytes;
    ArenaMark mark = arena_mark(&worker->scratch);
    int error = 0;
    if (entry->handle) {
        run_lock(worker);
        error = set->load(set->context, entry->handle, &worker->scratch, &text);
    }
    error = error ? error : text.len > limit ? OS_TOO_LARGE : 0;
    if (!error) {
        char *copy = arena_alloc(&worker->arena, text.len + SOURCE_PADDING);
        memcpy(copy, text.len ? text.ptr : "", text.len);
        memset(copy + text.len, 0, SOURCE_PADDING);
        *bytes = (Str){copy, text.len};
    }
    if (entry->handle)
        run_unlock(worker);
    arena_rewind(&worker->scratch, mark);
    return error;
}

int input_read(Worker *worker, const char *path, size_t limit, Str *bytes) {
    SetAnswer answer = look_up(worker, path);
    *bytes = STR("");
    if (answer.hidden)
        return ENOENT;
    if (answer.entry)
        return read_entry(worker, answer.entry, limit, bytes);
    watch_note(worker, answer.disk_path, ASPECT_BYTES);
    return file_load_shared(worker, answer.disk_path, limit, bytes);
}

void input_depends_on_folder(Worker *worker, const char *folder) {
    Str name = str_of(*folder ? folder : ".");
    if (map_get(&worker->folder_set, name))
        return;
    name.ptr = str_copy(&worker->arena, name);
    *map_slot(&worker->arena, &worker->folder_set, name) = worker;
    Strs *folders = worker == worker->run->workers ? &worker->run->folders : &worker->folders;
    PUSH(&worker->arena, *folders, name);
}

bool source_load(Worker *worker, Source *source, size_t limit) {
    int error = input_read(worker, source->path, limit, &source->saved);
    source->text = source->saved;
    if (error == OS_TOO_LARGE)
        report(worker, RULE_LIMIT_EXCEEDED, (Span){source->id, 0, 0},
               SAY(input_too_large, limit >> 20));
    else if (error)
        report_trouble(worker, SAY(cannot_read, source->path, error_words(&worker->arena, error)));
    return !error;
}

Finding *report_missing_file(Worker *worker, Span span, const char *path) {
    bool is_pattern = strpbrk(path, "*?[") != NULL;
    Finding *finding = report(worker, RULE_MISSING_FILE, span,
                              is_pattern ? SAY(input_unmatched, path) : SAY(input_missing, path));
    Strs names = {0};
    input_list(worker, str_copy(&worker->arena, path_folder(str_of(path))), &names);
    Suggestion near = closest_name(worker, path_name(str_of(path)), names.items, names.count);
    if (near.found && str_equal(near.name, path_name(str_of(path))))
        finding->help = WORDS(input_dangling);
    else if (near.found && !is_pattern)
        add_suggestion(worker, finding, near.name);
    return finding;
}

bool input_was_read(Worker *worker, const char *path) {
    const char *real = path_real(&worker->arena, path);
    for (size_t i = 0; real && i < worker->run->sources.all.count; i++) {
        const char *input = path_real(&worker->arena, worker->run->sources.all.items[i]->path);
        if (input && strcmp(input, real) == 0)
            return true;
    }
    return false;
}
