/* The files that are named after a row, and so move when it is renamed. */
#include "compiler/assist/rename.h"

#include "compiler/assist/trial.h"
#include "validators/base/path.h"

/* The last `from` in the path becomes `to`. NULL when there is none, or `to` is no file's name. */
static const char *replaced(Arena *arena, const char *path, Str from, Str to) {
    const char *last = NULL;
    for (Str rest = str_of(path); from.len && str_find(rest, from) >= 0;) {
        const char *found = rest.ptr + str_find(rest, from);
        rest = str_of(found + 1);
        /* A whole name counts for more than a part of one, or of the extension. */
        bool is_whole = (found == path || found[-1] == '/') && strchr("./", found[from.len]);
        bool had_whole = last && (last == path || last[-1] == '/') && strchr("./", last[from.len]);
        last = is_whole || !had_whole ? found : last;
    }
    if (!last || *to.ptr == '.' || memchr(to.ptr, '/', to.len) || memchr(to.ptr, '\\', to.len))
        return NULL;
    return format(arena, "%.*s%.*s%s", (int)(last - path), path, STR_ARG(to), last + from.len);
}

bool rename_path(Renamer *self, const Source *source) {
    const char *path = replaced(&self->worker->arena, source->path, self->old, self->new);
    if (path)
        repairs_move(self->worker, &self->result->repairs, source, path);
    return path != NULL;
}

static void note_staying(Renamer *self, const Source *source) {
    EACH (path, self->result->staying)
        if (str_is(*path, source->path))
            return;
    PUSH(&self->worker->arena, self->result->staying, str_of(source->path));
}

static bool is_named(const char *path, Str key) {
    Str name = path_name(str_of(path));
    return str_starts_with(name, key) &&
           (name.len == key.len || strrchr(name.ptr, '.') == name.ptr + key.len);
}

/* A file that the rules name outright must stay where they look for it. */
static bool is_matched(const Table *table, const Source *source) {
    EACH (path, table->from.paths)
        if (str_equal(path_name(value_text(path)), path_name(str_of(source->path))))
            return false;
    return true;
}

/* Whether the row spells out a key that its path gives too, so that the two must agree. */
static bool repeats_path(Arena *arena, const Table *table, const Source *source, Span key) {
    Str field = str_of(format(arena, "{%.*s}", STR_ARG(table->key->name)));
    bool is_in_path = false;
    EACH (path, table->from.paths)
        is_in_path |= str_find(value_text(path), field) >= 0;
    return is_in_path && key.source == source->id && key.start != key.end;
}

static bool has_use(const Renamer *self, const Source *source) {
    size_t at = uses_from(self->session, &self->uses, (Span){source->id, 0, 0});
    if (at == self->uses.count)
        return false;
    Span first = self->uses.items[at].span;
    return !compare_places(self->session, first, (Span){source->id, first.start, first.end});
}

void rename_row_files(Renamer *self) {
    EACH (game, self->session->games)
        EACH (table, (*game)->tables) {
            if (row_named(&self->worker->arena, *table, self->old) == NOT_FOUND)
                continue;
            Span key =
                symbol_of_row(*table, (size_t)row_named(&self->worker->arena, *table, self->old))
                    .definition;
            size_t at = uses_from(self->session, &self->uses, key);
            if (at == self->uses.count ||
                compare_places(self->session, self->uses.items[at].span, key))
                continue;
            EACH (source, (*table)->files)
                if (!(*source)->sheet &&
                    (repeats_path(&self->worker->arena, *table, *source, key) ||
                     (is_named((*source)->path, self->old) && is_matched(*table, *source) &&
                      has_use(self, *source))) &&
                    !rename_path(self, *source))
                    note_staying(self, *source);
        }
}

static bool has_sought(const Session *session, const char *path) {
    for (size_t i = 0; i < session->run.jobs; i++)
        if (map_get(&session->run.workers[i].sightings[ASPECT_KIND], str_of(path)))
            return true;
    return false;
}

/* Whether its path within the game has the old name, and it is no table's file or rules file. */
static bool may_follow(const Renamer *self, const char *path) {
    Str root = self->session->games.items[0]->folder;
    Str within =
        str_slice(str_of(path), str_starts_with(str_of(path), root) ? root.len : 0, strlen(path));
    if (str_find(within, self->old) < 0)
        return false;
    EACH (source, self->worker->run->sources.all)
        if (strcmp((*source)->path, path) == 0)
            return false;
    return true;
}

/* The trial has each file under both names. A check that missed the new one would come upon the old
   one in search of a suggestion. */
bool rename_sought_files(Renamer *self) {
    Worker *worker = self->worker;
    Strs paths = {0}, copies = {0};
    for (size_t i = 0; i < worker->run->jobs; i++) {
        for (const Sighting *each = worker->run->workers[i].last_sighting; each;
             each = each->earlier) {
            const char *copy = each->aspect == ASPECT_KIND && each->state == KIND_FILE &&
                                       may_follow(self, each->path)
                                   ? replaced(&worker->arena, each->path, self->old, self->new)
                                   : NULL;
            if (copy) {
                PUSH(&worker->arena, paths, str_of(each->path));
                PUSH(&worker->arena, copies, str_of(copy));
            }
        }
    }
    if (!paths.count)
        return true;
    repairs_settle(&self->result->repairs);
    Trial trial;
    bool read = trial_begin(&trial, self->session, &self->result->repairs, copies);
    EACH (path, paths)
        if (read && !has_sought(trial.after, path->ptr))
            rename_path(self, sources_add(&worker->run->sources, path->ptr));
    trial_end(&trial);
    return read;
}
