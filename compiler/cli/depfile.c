#include "compiler/cli/depfile.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "validators/base/files.h"
#include "validators/base/limits.h"

/* No such file exists, so a target that needs it is never up to date. */
#define ALWAYS "rulec-always-rebuild"

typedef struct Writer {
    Worker *worker;
    Buf text;
    Map in_rule, seen;
    Strs inputs; /* of all the rules, each once */
} Writer;

/* Make has no escape for these that Ninja also reads. */
static bool can_be_spelt(Str path) {
    for (size_t at = 0; at < path.len; at++)
        if ((unsigned char)path.ptr[at] < ' ' || strchr(";=|\\", path.ptr[at]))
            return false;
    return !str_starts_with(path, STR("~")) && !str_ends_with(path, STR(")")) &&
           !str_ends_with(path, STR(":")) && !str_ends_with(path, STR("&"));
}

static void add_path(Buf *text, Str path, bool is_target) {
    for (size_t at = 0; at < path.len; at++) {
        char c = path.ptr[at];
        if (c == '$')
            buf_putc(text, '$');
        else if (c == ' ' || c == '#' || c == ':' || (c == '%' && is_target))
            buf_putc(text, '\\');
        buf_putc(text, c);
    }
}

static bool is_new(Arena *arena, Map *set, Str path) {
    void **slot = map_slot(arena, set, path);
    bool was_absent = !*slot;
    *slot = set;
    return was_absent;
}

static void add_input(Writer *writer, const char *name) {
    Arena *arena = &writer->worker->arena;
    Str path = str_of(path_join(arena, STR(""), str_of(name)));
    path = !path.len ? STR(".") : can_be_spelt(path) ? path : STR(ALWAYS);
    if (!is_new(arena, &writer->in_rule, path))
        return;
    buf_puts(&writer->text, " \\\n  ");
    add_path(&writer->text, path, false);
    if (!is_new(arena, &writer->seen, path))
        return;
    PUSH(arena, writer->inputs, path);
    if (str_is(path, ALWAYS))
        fail("warning: a depfile cannot spell the path %s, so every build will run rulec", name);
}

static void add_game(Writer *writer, const Program *game) {
    EACH (file, game->files)
        add_input(writer, (*file)->source->path);
    EACH (table, game->tables)
        EACH (source, (*table)->files)
            add_input(writer, (*source)->path);
}

static bool add_rule(Writer *writer, const Depfile *depfile, const char *target, Games games) {
    if (!can_be_spelt(str_of(target))) {
        report_io_error(
            writer->worker, "write", depfile->path,
            format(&writer->worker->arena, "a depfile cannot spell the path %s", target));
        return false;
    }
    writer->in_rule = (Map){0};
    add_path(&writer->text, str_of(target), true);
    buf_putc(&writer->text, ':');
    EACH (game, games)
        add_game(writer, *game);
    if (depfile->baseline)
        add_input(writer, depfile->baseline);
    /* A folder's time changes when a file joins it or leaves it. */
    EACH (folder, writer->worker->run->folders)
        add_input(writer, str_copy(&writer->worker->arena, *folder));
    buf_putc(&writer->text, '\n');
    return true;
}

/* A depfile has no room for a mark, so its first line's shape must do: TARGET: \ */
static const char *replace_depfile(Arena *arena, const char *path, Str text) {
    Str old;
    bool too_large;
    if (!file_read(arena, path, LIMIT_FILE_BYTES, &old, &too_large) && (old.len || too_large)) {
        ptrdiff_t end = str_find(old, STR("\n"));
        if (str_equal(old, text))
            return NULL;
        if (end < 0 || !str_ends_with(str_slice(old, 0, (size_t)end), STR(": \\")))
            return "rulec did not generate it; move it away, or choose another name";
    }
    const char *failure = folder_create(str_copy(arena, path_folder(str_of(path))));
    return failure ? failure : file_write(path, text);
}

bool depfile_write(Worker *worker, const Depfile *depfile, const Games *games) {
    Arena *arena = &worker->arena;
    Writer writer = {.worker = worker};
    bool fine = !depfile->stamp || add_rule(&writer, depfile, depfile->stamp, *games);
    for (size_t i = 0; fine && !depfile->stamp && i < games->count; i++) {
        const char *name = format(arena, "%.*s.c", STR_ARG(games->items[i]->name));
        fine = add_rule(&writer, depfile, path_join(arena, str_of(depfile->folder), str_of(name)),
                        (Games){.items = &games->items[i], .count = 1});
    }
    /* With a rule of its own, an input that is deleted starts a build rather than stopping Make. */
    EACH (input, writer.inputs) {
        add_path(&writer.text, *input, true);
        buf_puts(&writer.text, ":\n");
    }
    Str text = buf_finish(&writer.text, arena);
    const char *failure = fine ? replace_depfile(arena, depfile->path, text) : NULL;
    if (failure)
        report_io_error(worker, "write", depfile->path, failure);
    return fine && !failure;
}

bool stamp_touch(Worker *worker, const char *path) {
    const char *failure = folder_create(str_copy(&worker->arena, path_folder(str_of(path))));
    if (!failure) {
        int file = open(path, O_WRONLY | O_CREAT | O_NONBLOCK | O_CLOEXEC, 0666);
        if (file < 0 || futimens(file, NULL) != 0)
            failure = strerror(errno);
        if (file >= 0)
            close(file);
    }
    if (failure)
        report_io_error(worker, "write", path, failure);
    return !failure;
}
