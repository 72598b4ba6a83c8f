#include "compiler/cli/depfile.h"

#include "validators/base/files.h"
#include "validators/base/limits.h"

/* No such file exists, so a target that needs it is never up to date. */
#define ALWAYS "rulec-always-rebuild"

typedef struct Listing {
    Worker *worker;
    Buf text;
    Map in_rule, seen;
    Strs inputs; /* of all the rules, each once */
} Listing;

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

static void add_input(Listing *listing, const char *name) {
    Arena *arena = &listing->worker->arena;
    Str path = str_of(path_join(arena, STR(""), str_of(name)));
    path = !path.len ? STR(".") : can_be_spelt(path) ? path : STR(ALWAYS);
    if (!is_new(arena, &listing->in_rule, path))
        return;
    buf_puts(&listing->text, " \\\n  ");
    add_path(&listing->text, path, false);
    if (!is_new(arena, &listing->seen, path))
        return;
    PUSH(arena, listing->inputs, path);
    if (str_is(path, ALWAYS))
        complain(listing->worker, SAY(depfile_bad_input, name));
}

static void add_game(Listing *listing, const Program *game) {
    EACH (file, game->files)
        add_input(listing, (*file)->source->path);
    EACH (table, game->tables)
        EACH (source, (*table)->files)
            add_input(listing, (*source)->path);
}

static bool add_rule(Listing *listing, const Depfile *depfile, const char *target, Games games) {
    if (!can_be_spelt(str_of(target))) {
        Message reason = SAY(depfile_bad_target, target);
        report_trouble(listing->worker, SAY(cannot_write, depfile->path, (const Message *)&reason));
        return false;
    }
    listing->in_rule = (Map){0};
    add_path(&listing->text, str_of(target), true);
    buf_putc(&listing->text, ':');
    EACH (game, games)
        add_game(listing, *game);
    if (depfile->baseline)
        add_input(listing, depfile->baseline);
    /* A folder's time changes when a file joins it or leaves it. */
    EACH (folder, listing->worker->run->folders)
        add_input(listing, str_copy(&listing->worker->arena, *folder));
    buf_putc(&listing->text, '\n');
    return true;
}

/* A depfile has no room for a mark, so its first line's shape must do: TARGET: \ */
static const Message *replace_depfile(Arena *arena, const char *path, Str text) {
    Str old;
    int error = file_load(arena, path, LIMIT_FILE_BYTES, &old);
    if (old.len || error == OS_TOO_LARGE) {
        ptrdiff_t end = str_find(old, STR("\n"));
        if (str_equal(old, text))
            return NULL;
        if (end < 0 || !str_ends_with(str_slice(old, 0, (size_t)end), STR(": \\")))
            return WORDS(depfile_in_the_way);
    }
    error = folder_make(str_copy(arena, path_folder(str_of(path))));
    error = error ? error : file_save(path, text);
    return error ? error_words(arena, error) : NULL;
}

bool depfile_write(Worker *worker, const Depfile *depfile, const Games *games) {
    Arena *arena = &worker->arena;
    Listing listing = {.worker = worker};
    bool fine = !depfile->stamp || add_rule(&listing, depfile, depfile->stamp, *games);
    for (size_t i = 0; fine && !depfile->stamp && i < games->count; i++) {
        const char *name = format(arena, "%.*s.c", STR_ARG(games->items[i]->name));
        fine = add_rule(&listing, depfile, path_join(arena, str_of(depfile->folder), str_of(name)),
                        (Games){.items = &games->items[i], .count = 1});
    }
    /* With a rule of its own, an input that is deleted starts a build rather than stopping Make. */
    EACH (input, listing.inputs) {
        add_path(&listing.text, *input, true);
        buf_puts(&listing.text, ":\n");
    }
    Str text = buf_finish(&listing.text, arena);
    const Message *failure = fine ? replace_depfile(arena, depfile->path, text) : NULL;
    if (failure)
        report_trouble(worker, SAY(cannot_write, depfile->path, failure));
    return fine && !failure;
}

bool stamp_touch(Worker *worker, const char *path) {
    int error = folder_make(str_copy(&worker->arena, path_folder(str_of(path))));
    error = error ? error : os_touch(path);
    if (error)
        report_trouble(worker, SAY(cannot_write, path, error_words(&worker->arena, error)));
    return !error;
}
