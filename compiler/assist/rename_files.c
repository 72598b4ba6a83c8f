/* The files that are named after a row, and so move when it is renamed. */
#include "compiler/assist/rename.h"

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
                if (!(*source)->sheet && is_named((*source)->path, self->old) &&
                    is_matched(*table, *source) && has_use(self, *source) &&
                    !rename_path(self, *source))
                    PUSH(&self->worker->arena, self->result->staying, str_of((*source)->path));
        }
}

static bool has_sought(const Session *session, const char *path) {
    for (size_t i = 0; i < session->run.jobs; i++)
        if (map_get(&session->run.workers[i].sightings[ASPECT_KIND], str_of(path)))
            return true;
    return false;
}

static bool follow_sighting(Renamer *self, const Session *trial, const char *path) {
    Worker *worker = self->worker;
    Str root = self->session->games.items[0]->folder;
    Str within =
        str_slice(str_of(path), str_starts_with(str_of(path), root) ? root.len : 0, strlen(path));
    if (str_find(within, self->old) < 0 || has_sought(trial, path))
        return false;
    EACH (source, worker->run->sources.all)
        if (strcmp((*source)->path, path) == 0)
            return false;
    return rename_path(self, sources_add(&worker->run->sources, path));
}

bool rename_sought_files(Renamer *self, const Session *trial) {
    const Run *run = &self->session->run;
    bool found = false;
    for (size_t i = 0; i < run->jobs; i++)
        for (const Sighting *each = run->workers[i].last_sighting; each; each = each->earlier)
            if (each->aspect == ASPECT_KIND && each->state == KIND_FILE)
                found |= follow_sighting(self, trial, each->path);
    return found;
}
