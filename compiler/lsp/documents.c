/* The files that are open in the editor, and their unsaved text. */
#include "compiler/lsp/state.h"

#include <stdlib.h>

#include "compiler/lsp/uri.h"
#include "validators/base/files.h"

const char *real_path_of(Arena *arena, const char *path) {
    const char *real = path_real(arena, path);
    if (real)
        return real;
    real = path_real(arena, str_copy(arena, path_folder(str_of(path))));
    return real ? path_join(arena, str_of(real), path_name(str_of(path))) : path;
}

Document *document_of(Server *server, const Source *source) {
    for (Document *document = server->documents; document; document = document->next)
        if (is_same_file(&server->scratch, source->path, document->path, document->real_path))
            return document;
    return NULL;
}

/* Most paths are told apart by their last parts, without a system call. */
bool is_same_file(Arena *arena, const char *other, const char *path, const char *real_path) {
    Str name = path_name(str_of(other));
    if (!str_equal(name, path_name(str_of(path))) && !str_equal(name, path_name(str_of(real_path))))
        return false;
    return strcmp(other, path) == 0 || strcmp(real_path_of(arena, other), real_path) == 0;
}

static Document **link_to(Server *server, const char *uri) {
    Document **link = &server->documents;
    while (*link && (!uri || strcmp((*link)->uri, uri) != 0))
        link = &(*link)->next;
    return link;
}

static void drop(Document **link) {
    Document *document = *link;
    *link = document->next;
    buf_free(&document->text);
    arena_free(&document->arena);
    free(document);
}

void documents_free(Server *server) {
    while (server->documents)
        drop(&server->documents);
}

cJSON *on_open(Request *request) {
    Server *server = request->server;
    const char *uri = wire_string(request->params, "textDocument.uri");
    const char *text = wire_string(request->params, "textDocument.text");
    const char *path = path_of_uri(&server->scratch, uri, os_has_drives);
    if (!path || !text)
        return NULL;
    Document **link = link_to(server, uri);
    if (!*link) {
        *link = heap_resize(NULL, sizeof **link);
        **link = (Document){0};
        Arena *arena = &(*link)->arena;
        (*link)->uri = str_copy(arena, str_of(uri));
        (*link)->path = str_copy(arena, str_of(path));
        (*link)->real_path = real_path_of(arena, (*link)->path);
    }
    Document *document = *link;
    buf_free(&document->text);
    buf_add_wire_text(&document->text, text);
    document->version = wire_count(request->params, "textDocument.version");
    document->edited = true;
    games_meet(server, document);
    return NULL;
}

static void apply_change(Server *server, Document *document, const cJSON *change) {
    const char *text = wire_string(change, "text");
    const cJSON *range = wire_get(change, "range");
    if (!text)
        return;
    Str old = buf_str(&document->text);
    bool is_part = cJSON_IsObject(range);
    size_t from = is_part ? offset_of(old, server->units, wire_get(range, "start")) : 0;
    size_t to = is_part ? offset_of(old, server->units, wire_get(range, "end")) : old.len;
    Buf changed = {0};
    buf_add(&changed, str_slice(old, 0, MIN(from, to)));
    buf_add_wire_text(&changed, text);
    buf_add(&changed, str_slice(old, MAX(from, to), old.len));
    buf_free(&document->text);
    document->text = changed;
}

cJSON *on_change(Request *request) {
    Server *server = request->server;
    Document *document = *link_to(server, wire_string(request->params, "textDocument.uri"));
    if (!document)
        return NULL;
    for (const cJSON *change = wire_items(request->params, "contentChanges"); change;
         change = change->next)
        apply_change(server, document, change);
    document->version = wire_count(request->params, "textDocument.version");
    document->edited = true;
    games_mark(server, document);
    return NULL;
}

cJSON *on_close(Request *request) {
    Server *server = request->server;
    Document **link = link_to(server, wire_string(request->params, "textDocument.uri"));
    if (*link) {
        games_meet(server, *link);
        drop(link);
        server->may_search = true;
    }
    return NULL;
}

/* The server looks at the disk by itself, so this only makes it look sooner. */
cJSON *on_files_changed(Request *request) {
    request->server->next_search_poll = 0;
    games_poll(request->server);
    return NULL;
}
