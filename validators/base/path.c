#include "validators/base/path.h"

#include "validators/base/os/disk.h"

static bool is_slash(char c) {
    return c == '/' || (c == '\\' && os_has_drives);
}

static size_t end_of_part(Str path, size_t at) {
    while (at < path.len && !is_slash(path.ptr[at]))
        at++;
    return at;
}

size_t path_root_length(Str path) {
    if (os_has_drives && path.len >= 2 && path.ptr[1] == ':' && (*path.ptr | 32) >= 'a' &&
        (*path.ptr | 32) <= 'z')
        return 2 + (path.len > 2 && is_slash(path.ptr[2]));
    if (os_has_drives && path.len > 2 && is_slash(path.ptr[0]) && is_slash(path.ptr[1]) &&
        !is_slash(path.ptr[2]))
        return MIN(end_of_part(path, end_of_part(path, 2) + 1) + 1, path.len);
    return path.len && is_slash(*path.ptr);
}

Str path_take_part(Str *path) {
    Str part = {path->ptr, end_of_part(*path, 0)};
    *path = part.len == path->len ? STR("") : str_slice(*path, part.len + 1, path->len);
    return part;
}

static void add_parts(Buf *buf, Str path) {
    size_t root = path_root_length(path);
    for (size_t at = 0; at < root; at++)
        buf_add(buf, is_slash(path.ptr[at]) ? STR("/") : str_slice(path, at, at + 1));
    for (path = root ? str_slice(path, root, path.len) : path; path.len;) {
        Str part = path_take_part(&path);
        if (!part.len || str_is(part, "."))
            continue;
        bool after_drive = buf->len == 2 && path_root_length(buf_str(buf)) == 2;
        if (buf->len && buf->data[buf->len - 1] != '/' && !after_drive)
            buf_putc(buf, '/');
        buf_add(buf, part);
    }
}

char *path_join(Arena *arena, Str folder, Str name) {
    Buf buf = {0};
    if (!path_root_length(name))
        add_parts(&buf, folder);
    add_parts(&buf, name);
    return (char *)buf_finish(&buf, arena).ptr;
}

Str path_name(Str path) {
    size_t start = path.len, root = path_root_length(path);
    while (start > root && !is_slash(path.ptr[start - 1]))
        start--;
    return str_slice(path, start, path.len);
}

Str path_folder(Str path) {
    size_t end = path.len - path_name(path).len;
    return (Str){path.ptr, end > path_root_length(path) ? end - 1 : end};
}

char *path_relative(Arena *arena, Str folder, Str file) {
    if (!str_starts_with(file, str_slice(folder, 0, path_root_length(folder))))
        return str_copy(arena, file);
    for (Str rest = folder, file_rest = file;
         rest.len && str_equal(path_take_part(&rest), path_take_part(&file_rest));)
        folder = rest, file = file_rest;
    Buf buf = {0};
    while (folder.len)
        buf_puts(&buf, path_take_part(&folder).len ? "../" : "");
    buf_add(&buf, file);
    return (char *)buf_finish(&buf, arena).ptr;
}
