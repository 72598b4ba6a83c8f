/* Sends each file's findings to the editor, whenever they differ from those that it has. */
#include "compiler/lsp/state.h"

#include <stdlib.h>

#include "validators/report/place.h"

enum { MOST_IN_A_FILE = 1000, LSP_ERROR = 1, LSP_WARNING = 2 };

/* One file's findings, as a JSON array without its closing bracket. */
typedef struct Batch {
    const char *uri;
    Buf json;
    Map seen; /* games that share a file may find the same */
    uint64_t hash;
} Batch;

typedef struct Published {
    Arena arena;
    VEC(Batch *) batches;
    Map by_uri;
} Published;

static Report report_of(Server *server, Session *session) {
    return (Report){.sources = &session->run.sources,
                    .arena = &server->scratch,
                    .language = session->run.language};
}

static cJSON *new_diagnostic(cJSON *range, bool is_error, const char *text) {
    cJSON *diagnostic = json_object();
    cJSON_AddItemToObject(diagnostic, "range", range);
    json_set_count(diagnostic, "severity", is_error ? LSP_ERROR : LSP_WARNING);
    json_set_text(diagnostic, "source", "rulec");
    json_set_text(diagnostic, "message", text);
    return diagnostic;
}

cJSON *diagnostic_of(Server *server, Session *session, const Finding *finding) {
    Report report = report_of(server, session);
    Finding placeless = *finding;
    placeless.notes.items = NEW_ARRAY(&server->scratch, Note, finding->notes.count);
    placeless.notes.count = 0;
    cJSON *related = json_array();
    EACH (note, finding->notes) {
        if (!note->span.source) {
            placeless.notes.items[placeless.notes.count++] = *note;
            continue;
        }
        cJSON *information = json_append_object(related);
        cJSON_AddItemToObject(information, "location", location_of(server, session, note->span));
        json_set_text(information, "message", report_words(&report, note->message));
    }
    cJSON *diagnostic = new_diagnostic(range_of(server, session, finding->span),
                                       finding->severity == SEVERITY_ERROR,
                                       finding_in_full(&report, &placeless, "\n").ptr);
    json_set_text(diagnostic, "code", finding->rule);
    if (related->child)
        cJSON_AddItemToObject(diagnostic, "relatedInformation", related);
    else
        cJSON_Delete(related);
    return diagnostic;
}

static void keep(Diagnostics *diagnostics, const char *uri, cJSON *diagnostic) {
    Arena *arena = &diagnostics->arena;
    Buf json = {0};
    json_print_line(&json, diagnostic);
    PUSH(arena, diagnostics->all, (Diagnostic){uri, buf_finish(&json, arena).ptr});
}

void diagnostics_set(Server *server, Diagnostics *diagnostics, Session *session, const char *root) {
    Arena *arena = &diagnostics->arena;
    arena_free(arena);
    *diagnostics = (Diagnostics){0};
    Worker *worker = session->worker;
    const char *root_uri = str_copy(arena, str_of(uri_of(server, &(Source){.path = root})));
    if (worker->io_error) {
        const char *text = message_words(&server->scratch, session->run.language, worker->io_error);
        keep(diagnostics, root_uri,
             new_diagnostic(range_of(server, session, (Span){0}), true, text));
    }
    findings_sort(&worker->findings, &session->run.sources);
    const char *uri = root_uri;
    size_t in_file = 0;
    uint32_t last = 0;
    EACH (each, worker->findings) {
        const Finding *finding = *each;
        if (finding->span.source != last) {
            last = finding->span.source;
            in_file = 0;
            uri = last ? str_copy(arena,
                                  str_of(uri_of(server, sources_get(&session->run.sources, last))))
                       : root_uri;
        }
        if (finding->severity != SEVERITY_IGNORE && in_file++ < MOST_IN_A_FILE)
            keep(diagnostics, uri, diagnostic_of(server, session, finding));
    }
    server->last_column = (Column){0};
}

static Batch *batch_for(Published *published, const char *uri) {
    Arena *arena = &published->arena;
    Batch *batch = map_get(&published->by_uri, str_of(uri));
    if (!batch) {
        batch = arena_copy(arena, &(Batch){.uri = str_copy(arena, str_of(uri))}, sizeof *batch);
        *map_slot(arena, &published->by_uri, str_of(batch->uri)) = batch;
        PUSH(arena, published->batches, batch);
    }
    return batch;
}

static void gather(Server *server, Published *next) {
    for (const Game *game = server->games; game; game = game->next) {
        EACH (diagnostic, game->diagnostics.all) {
            Batch *batch = batch_for(next, diagnostic->uri);
            void **seen = map_slot(&server->scratch, &batch->seen, str_of(diagnostic->json));
            if (!*seen) {
                buf_puts(&batch->json, batch->json.len ? "," : "");
                buf_puts(&batch->json, diagnostic->json);
            }
            *seen = batch;
        }
    }
    /* An edit is always answered, even when it changes no finding. */
    for (const Document *document = server->documents; document; document = document->next)
        for (const Game *game = server->games; game && document->edited; game = game->next)
            if (game_source(server, game, document->path, document->real_path))
                batch_for(next, document->uri);
}

static void send_batch(Server *server, const Batch *batch, const Document *document) {
    cJSON *params = json_object();
    json_set_text(params, "uri", batch->uri);
    if (document && document->version >= 0)
        cJSON_AddItemToObject(params, "version", json_integer(document->version));
    cJSON_AddRawToObject(params, "diagnostics",
                         format(&server->scratch, "[%s]", buf_str(&batch->json).ptr));
    server_notify(server, "textDocument/publishDiagnostics", params);
}

static const Document *document_at(const Server *server, const char *uri) {
    const Document *document = server->documents;
    while (document && strcmp(document->uri, uri) != 0)
        document = document->next;
    return document;
}

void diagnostics_publish(Server *server) {
    static const Published nothing;
    const Published *before = server->published ? server->published : &nothing;
    Published next = {0};
    gather(server, &next);
    EACH (old, before->batches)
        if ((*old)->hash && !map_get(&next.by_uri, str_of((*old)->uri)))
            send_batch(server, &(Batch){.uri = (*old)->uri}, document_at(server, (*old)->uri));
    /* The edited files come last, so that their findings tell a client that all have arrived. */
    for (int edited = 0; edited < 2; edited++) {
        EACH (each, next.batches) {
            Batch *batch = *each;
            const Document *document = document_at(server, batch->uri);
            if ((document && document->edited) != edited)
                continue;
            const Batch *old = map_get(&before->by_uri, str_of(batch->uri));
            batch->hash = batch->json.len ? str_hash(buf_str(&batch->json)) | 1 : 0;
            if (edited || !old || old->hash != batch->hash)
                send_batch(server, batch, document);
            buf_free(&batch->json);
        }
    }
    for (Document *document = server->documents; document; document = document->next)
        document->edited = false;
    published_free(server);
    server->published = memcpy(heap_resize(NULL, sizeof next), &next, sizeof next);
}

void published_free(Server *server) {
    if (server->published)
        arena_free(&server->published->arena);
    free(server->published);
    server->published = NULL;
}
