#include "validators/base/files.h"

#include "validators/base/os/process.h"
#include "validators/base/rewrite.h"
#include "validators/base/unicode.h"

char *path_real(Arena *arena, const char *path) {
    return os_real_path(arena, path);
}

bool is_folder(const char *path) {
    FileInfo info;
    os_info(path, &info);
    return info.kind == KIND_FOLDER;
}

/* So that a row's id, and a field filled from its path, are those of every other system. */
static Str composed(Arena *arena, Str name) {
    if (!os_decomposes_names || utf8_valid_length(name) < name.len)
        return name;
    Value text = value_of_text(name, (Span){0});
    Value whole = text_nfc(arena, &text);
    return str_of(str_copy(arena, value_text(&whole)));
}

int folder_list(Arena *arena, const char *folder, Strs *names) {
    Strs all = {0};
    int error = os_list(arena, folder, &all);
    EACH (name, all)
        if (*name->ptr != '.')
            PUSH(arena, *names, composed(arena, *name));
    strs_sort(names);
    return error;
}

typedef struct Loading {
    Run *run; /* whose threads share the copying and the page faults; or NULL */
    Arena *arena;
    OsFile file;
    char *data;
    size_t size;
    atomic_bool cut_short;
    int error;
} Loading;

enum { BYTES_A_TASK = 4 << 20 };

static void read_piece(Worker *worker, size_t index, void *context) {
    (void)worker;
    Loading *loading = context;
    size_t from = index * BYTES_A_TASK, size = MIN(loading->size - from, (size_t)BYTES_A_TASK);
    size_t done;
    if (os_read_at(loading->file, from, loading->data + from, size, &done) || done < size)
        loading->cut_short = true;
}

static void read_whole(void *argument) {
    Loading *loading = argument;
    loading->data = arena_alloc(loading->arena, loading->size + SOURCE_PADDING);
    bool shared = loading->run && loading->size > BYTES_A_TASK;
    if (shared)
        run_tasks(loading->run, WORDS(stage_reading),
                  (loading->size + BYTES_A_TASK - 1) / BYTES_A_TASK, read_piece, loading);
    if (!shared || loading->cut_short)
        loading->error = os_read_at(loading->file, 0, loading->data, loading->size, &loading->size);
    memset(loading->data + loading->size, 0, SOURCE_PADDING);
}

static int refusal(const FileInfo *info, size_t limit) {
    if (info->kind != KIND_FILE)
        return info->kind == KIND_FOLDER ? OS_IS_FOLDER : OS_NOT_REGULAR;
    return info->size > limit ? OS_TOO_LARGE : 0;
}

static int load(Run *run, Arena *arena, const char *path, size_t limit, Str *bytes) {
    *bytes = STR("");
    Loading loading = {.run = run, .arena = arena};
    int error = os_open(path, OPEN_TO_READ, &loading.file);
    if (error)
        return error;
    FileInfo info;
    error = os_file_info(loading.file, &info);
    loading.error = error ? error : refusal(&info, limit);
    loading.size = (size_t)info.size;
    Stop stop;
    bool stopped = !loading.error && !guard(read_whole, &loading, &stop);
    os_close(loading.file);
    if (stopped)
        unwind(&stop);
    if (!loading.error)
        *bytes = (Str){loading.data, loading.size};
    return loading.error;
}

int file_load(Arena *arena, const char *path, size_t limit, Str *bytes) {
    return load(NULL, arena, path, limit, bytes);
}

int file_load_shared(Worker *worker, const char *path, size_t limit, Str *bytes) {
    return load(run_can_share(worker->run) ? worker->run : NULL, &worker->arena, path, limit,
                bytes);
}

int folder_make(const char *path) {
    if (is_folder(path))
        return 0;
    Buf parent = {0};
    buf_add(&parent, path_folder(str_of(path)));
    int error = parent.len < strlen(path) ? folder_make(parent.data) : 0;
    buf_free(&parent);
    if (error)
        return error;
    error = os_make_folder(path);
    return !error || is_folder(path) ? 0 : error == EEXIST ? ENOTDIR : error;
}

int file_move(const char *from, const char *to) {
    FileInfo old, other;
    int error = os_info(from, &old);
    if (error)
        return error;
    /* Where case is ignored, a file that changes only its case is in its own way. */
    bool taken = os_info(to, &other) == 0 || other.is_link;
    bool itself = os_ignores_case && old.names == 1 && !other.is_link &&
                  memcmp(old.identity, other.identity, sizeof old.identity) == 0;
    return taken && !itself ? EEXIST : os_rename(from, to);
}

/* Closes the file either way. */
static int finish(OsFile file, int error) {
    error = error ? error : os_sync(file);
    int closing = os_close(file);
    return error ? error : closing;
}

int draft_write(Arena *arena, const char *path, Str bytes, FileDraft *draft) {
    return draft_write_as(arena, DRAFT_PREFIX, path, bytes, draft);
}

int draft_write_as(Arena *arena, const char *prefix, const char *path, Str bytes,
                   FileDraft *draft) {
    FileInfo old;
    bool exists = os_info(path, &old) == 0;
    const char *real = exists && old.is_link ? path_real(arena, path) : NULL;
    *draft = (FileDraft){.path = real ? real : path, .bytes = bytes};
    int error = old.kind == KIND_FOLDER ? EISDIR : exists ? os_may_write(path) : 0;
    draft->in_place = old.kind == KIND_OTHER;
    if (error || draft->in_place)
        return error;
    OsFile file;
    const char *name;
    /* The path's hash spares many drafts in one folder from trying each other's names. */
    uint32_t number = (uint32_t)str_hash(str_of(draft->path));
    do {
        name = path_join(arena, path_folder(str_of(draft->path)),
                         str_of(format(arena, "%s%lu-%x.tmp", prefix, os_process_id(), number++)));
        error = os_open(name, OPEN_NEW, &file);
    } while (error == EEXIST);
    if (error)
        return error;
    draft->name = name;
    draft->in_place = exists && (!os_imitate(file, draft->path) || old.names > 1);
    error = finish(file, os_write(file, bytes));
    if (error)
        draft_discard(draft);
    return error;
}

/* The file grows first, so that a full disk is met while the old text is still whole. */
static int overwrite(OsFile file, Str bytes, bool *spoilt) {
    FileInfo old;
    int error = os_file_info(file, &old);
    if (error || old.kind != KIND_FILE)
        return error ? error : os_write(file, bytes);
    size_t shared = (size_t)MIN(old.size, (uint64_t)bytes.len);
    error = os_seek(file, shared);
    error = error ? error : os_write(file, str_slice(bytes, shared, bytes.len));
    error = error ? error : os_seek(file, 0);
    if (error) {
        os_resize(file, old.size);
        return error;
    }
    *spoilt = true;
    error = os_write(file, str_slice(bytes, 0, shared));
    return error ? error : os_resize(file, bytes.len);
}

int draft_commit(FileDraft *draft) {
    OsFile file;
    bool spoilt = false;
    int error = draft->in_place ? os_open(draft->path, OPEN_TO_CHANGE, &file)
                                : os_rename(draft->name, draft->path);
    if (!error && draft->in_place)
        error = finish(file, overwrite(file, draft->bytes, &spoilt));
    /* After a write that failed halfway, the draft is the only whole copy, and stays. */
    if (error ? spoilt : !draft->in_place)
        draft->name = NULL;
    draft_discard(draft);
    return error;
}

void draft_discard(FileDraft *draft) {
    if (draft->name)
        os_remove(draft->name);
    draft->name = NULL;
}

int file_save(const char *path, Str bytes) {
    Arena arena = {0};
    FileDraft draft;
    int error = draft_write(&arena, path, bytes, &draft);
    bool held = !error && draft.name; /* a pipe may keep us waiting for ever */
    if (held)
        os_hold_interrupts();
    error = error ? error : draft_commit(&draft);
    if (held)
        os_release_interrupts();
    arena_free(&arena);
    return error;
}
