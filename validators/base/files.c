#include "validators/base/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "validators/base/suggest.h"

Str path_take_part(Str *path) {
    ptrdiff_t slash = str_find(*path, STR("/"));
    Str part = {path->ptr, slash < 0 ? path->len : (size_t)slash};
    *path = slash < 0 ? STR("") : str_slice(*path, part.len + 1, path->len);
    return part;
}

static void add_parts(Buf *buf, Str path) {
    while (path.len) {
        Str part = path_take_part(&path);
        if (!part.len || str_is(part, "."))
            continue;
        if (buf->len && buf->data[buf->len - 1] != '/')
            buf_putc(buf, '/');
        buf_add(buf, part);
    }
}

char *path_join(Arena *arena, Str folder, Str name) {
    Buf buf = {0};
    bool absolute = str_starts_with(name, STR("/"));
    if (absolute || str_starts_with(folder, STR("/")))
        buf_putc(&buf, '/');
    if (!absolute)
        add_parts(&buf, folder);
    add_parts(&buf, name);
    return (char *)buf_finish(&buf, arena).ptr;
}

Str path_name(Str path) {
    size_t start = path.len;
    while (start && path.ptr[start - 1] != '/')
        start--;
    return str_slice(path, start, path.len);
}

Str path_folder(Str path) {
    size_t end = path.len - path_name(path).len;
    return (Str){path.ptr, end > 1 ? end - 1 : end};
}

char *path_real(Arena *arena, const char *path) {
    char *real = realpath(*path ? path : ".", NULL);
    char *copy = real ? str_copy(arena, str_of(real)) : NULL;
    free(real);
    return copy;
}

char *path_relative(Arena *arena, Str folder, Str file) {
    for (Str rest = folder, file_rest = file;
         rest.len && str_equal(path_take_part(&rest), path_take_part(&file_rest));)
        folder = rest, file = file_rest;
    Buf buf = {0};
    while (folder.len)
        buf_puts(&buf, path_take_part(&folder).len ? "../" : "");
    buf_add(&buf, file);
    return (char *)buf_finish(&buf, arena).ptr;
}

bool is_folder(const char *path) {
    struct stat status;
    return stat(*path ? path : ".", &status) == 0 && S_ISDIR(status.st_mode);
}

typedef struct SharedRead {
    int file;
    char *data;
    size_t size;
    atomic_bool cut_short;
} SharedRead;

enum { BYTES_A_TASK = 4 << 20 };

static void read_piece(Worker *worker, size_t index, void *context) {
    (void)worker;
    SharedRead *shared = context;
    size_t from = index * BYTES_A_TASK, size = MIN(shared->size - from, (size_t)BYTES_A_TASK);
    if (pread(shared->file, shared->data + from, size, (off_t)from) != (ssize_t)size)
        shared->cut_short = true;
}

/* With a `run`, its threads share the copying and the page faults. */
static const char *read_open_file(Run *run, Arena *arena, int file, size_t limit, Str *bytes,
                                  bool *too_large) {
    struct stat status;
    if (fstat(file, &status) != 0)
        return strerror(errno);
    if (!S_ISREG(status.st_mode))
        return S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a regular file";
    if ((uintmax_t)status.st_size > limit) {
        *too_large = true;
        return NULL;
    }
    size_t size = (size_t)status.st_size, done = 0;
    char *data = arena_alloc(arena, size + SOURCE_PADDING);
    if (run && size > BYTES_A_TASK) {
        SharedRead shared = {file, data, size, false};
        run_tasks(run, "reading", (size + BYTES_A_TASK - 1) / BYTES_A_TASK, read_piece, &shared);
        done = shared.cut_short ? 0 : size;
    }
    while (done < size) {
        ssize_t count = read(file, data + done, size - done);
        if (count < 0 && errno != EINTR)
            return strerror(errno);
        if (count == 0)
            break;
        done += count > 0 ? (size_t)count : 0;
    }
    memset(data + done, 0, SOURCE_PADDING);
    *bytes = (Str){data, done};
    return NULL;
}

static const char *read_path(Run *run, Arena *arena, const char *path, size_t limit, Str *bytes,
                             bool *too_large) {
    *bytes = STR("");
    *too_large = false;
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return strerror(errno);
    const char *failure = read_open_file(run, arena, file, limit, bytes, too_large);
    close(file);
    return failure;
}

const char *file_read(Arena *arena, const char *path, size_t limit, Str *bytes, bool *too_large) {
    return read_path(NULL, arena, path, limit, bytes, too_large);
}

bool source_load(Worker *worker, Source *source, size_t limit) {
    bool too_large;
    const char *failure = read_path(run_can_share(worker->run) ? worker->run : NULL, &worker->arena,
                                    source->path, limit, &source->saved, &too_large);
    source->text = source->saved;
    if (failure)
        report_io_error(worker, "read", source->path, failure);
    else if (too_large)
        report_printf(worker, RULE_LIMIT_EXCEEDED, (Span){source->id, 0, 0},
                      "this file is larger than the limit of %zu MiB", limit >> 20);
    return !failure && !too_large;
}

int folder_list(Arena *arena, const char *folder, Strs *names) {
    DIR *stream = opendir(*folder ? folder : ".");
    if (!stream)
        return errno;
    for (const struct dirent *entry; (entry = readdir(stream));)
        if (entry->d_name[0] != '.')
            PUSH(arena, *names, str_of(str_copy(arena, str_of(entry->d_name))));
    closedir(stream);
    strs_sort(names);
    return 0;
}

Finding *report_missing_file(Worker *worker, Span span, const char *path) {
    bool is_pattern = strpbrk(path, "*?[") != NULL;
    Finding *finding = report_printf(worker, RULE_MISSING_FILE, span, "%s %s",
                                     is_pattern ? "no file matches" : "there is no file", path);
    Strs names = {0};
    folder_list(&worker->arena, str_copy(&worker->arena, path_folder(str_of(path))), &names);
    Suggestion near = closest_name(worker, path_name(str_of(path)), names.items, names.count);
    if (near.found && str_equal(near.name, path_name(str_of(path))))
        finding->help = message_legacy("it is a symbolic link that leads nowhere");
    else if (near.found && !is_pattern)
        add_suggestion(worker, finding, near.name);
    return finding;
}

const char *folder_create(const char *path) {
    if (is_folder(path))
        return NULL;
    Buf parent = {0};
    buf_add(&parent, path_folder(str_of(path)));
    const char *failure = parent.len < strlen(path) ? folder_create(parent.data) : NULL;
    buf_free(&parent);
    if (failure || mkdir(path, 0777) == 0)
        return failure;
    int error = errno;
    return is_folder(path) ? NULL : strerror(error == EEXIST ? ENOTDIR : error);
}

/* Returns 0 or an errno, and closes the file either way. */
static int fill(int file, Str bytes) {
    int error = 0;
    while (bytes.len && !error) {
        ssize_t count = write(file, bytes.ptr, bytes.len);
        if (count >= 0)
            bytes = str_slice(bytes, (size_t)count, bytes.len);
        else if (errno != EINTR)
            error = errno;
    }
    if (!error && fsync(file) != 0 && errno != EINVAL)
        error = errno;
    return close(file) != 0 && !error ? errno : error;
}

static int replace(Arena *arena, const char *path, Str bytes) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) { /* a device or a pipe takes bytes, not a new name */
        int file = open(path, O_WRONLY | O_CLOEXEC);
        return file < 0 ? errno : fill(file, bytes);
    }
    if (exists && access(path, W_OK) != 0)
        return errno;
    Str folder = path_folder(str_of(path));
    const char *draft = NULL;
    int file = -1;
    for (int attempt = 0; file < 0; attempt++) {
        draft = path_join(arena, folder,
                          str_of(format(arena, ".rulec-%ld-%d.tmp", (long)getpid(), attempt)));
        file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file < 0 && errno != EEXIST)
            return errno;
    }
    if (exists)
        fchmod(file, old.st_mode & 07777);
    int error = fill(file, bytes);
    if (!error && rename(draft, path) != 0)
        error = errno;
    if (error)
        unlink(draft);
    return error;
}

const char *file_write(const char *path, Str bytes) {
    Arena arena = {0};
    const char *real = path_real(&arena, path);
    int error = replace(&arena, real ? real : path, bytes);
    arena_free(&arena);
    return error ? strerror(error) : NULL;
}
