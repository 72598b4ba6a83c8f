/* Reads the editor's messages and hands each to its handler. */
#include "compiler/lsp/state.h"

#include <stdlib.h>

#include "compiler/lsp/uri.h"
#include "validators/base/language.h"

/* What must be found before a handler can run. */
typedef enum Need { NEEDS_NOTHING, NEEDS_GAMES, NEEDS_FILE, NEEDS_POSITION, NEEDS_RANGE } Need;

typedef struct Method {
    const char *name;
    Handler *handle;
    Need need;
} Method;

static const Method methods[] = {
    {"initialize", on_initialize, NEEDS_NOTHING},
    {"shutdown", on_shutdown, NEEDS_NOTHING},
    {"exit", on_exit_asked, NEEDS_NOTHING},
    {"textDocument/didOpen", on_open, NEEDS_NOTHING},
    {"textDocument/didChange", on_change, NEEDS_NOTHING},
    {"textDocument/didClose", on_close, NEEDS_NOTHING},
    {"textDocument/codeAction", on_code_action, NEEDS_RANGE},
    {"textDocument/completion", on_completion, NEEDS_POSITION},
    {"textDocument/definition", on_definition, NEEDS_POSITION},
    {"textDocument/documentSymbol", on_outline, NEEDS_FILE},
    {"textDocument/hover", on_hover, NEEDS_POSITION},
    {"textDocument/prepareRename", on_prepare_rename, NEEDS_POSITION},
    {"textDocument/references", on_references, NEEDS_POSITION},
    {"textDocument/rename", on_rename, NEEDS_POSITION},
    {"workspace/didChangeWatchedFiles", on_files_changed, NEEDS_NOTHING},
    {"workspace/didChangeWorkspaceFolders", on_folders_changed, NEEDS_NOTHING},
    {"workspace/symbol", on_search, NEEDS_GAMES},
};

Server *server_new(const SessionOptions *options) {
    Server *server = heap_resize(NULL, sizeof *server);
    *server = (Server){.options = *options};
    server->options.files = &server->files;
    server->options.watched = true;
    return server;
}

void server_free(Server *server) {
    games_free(server);
    documents_free(server);
    published_free(server);
    file_set_free(&server->files);
    buf_free(&server->inflow.bytes);
    buf_free(&server->output);
    arena_free(&server->scratch);
    arena_free(&server->arena);
    free(server);
}

Buf *server_output(Server *server) {
    return &server->output;
}

Phase server_phase(const Server *server) {
    return server->phase;
}

void server_notify(Server *server, const char *method, cJSON *params) {
    cJSON *message = json_object();
    json_set_text(message, "method", method);
    cJSON_AddItemToObject(message, "params", params);
    wire_send(&server->output, message);
}

const char *request_words(const Request *request, Message message) {
    Server *server = request->server;
    Str wish = str_of(server->options.language ? server->options.language : "");
    return message_words(
        &server->scratch,
        request->session ? request->session->run.language : language_choose(&wish, 1), &message);
}

cJSON *request_fail(Request *request, RequestError error, Message message) {
    request->error = error;
    request->error_text = request_words(request, message);
    return NULL;
}

static bool is_position(const cJSON *position) {
    return wire_count(position, "line") >= 0 && wire_count(position, "character") >= 0;
}

/* False when there is nothing to answer: the request is malformed, or no game reads the file. */
static bool find_place(Request *request, Need need) {
    Server *server = request->server;
    const char *uri = wire_string(request->params, "textDocument.uri");
    const cJSON *start =
        wire_get(request->params, need == NEEDS_RANGE ? "range.start" : "position");
    const cJSON *end = need == NEEDS_RANGE ? wire_get(request->params, "range.end") : start;
    if (!uri || (need != NEEDS_FILE && !(is_position(start) && is_position(end))))
        return request_fail(request, ERROR_INVALID_PARAMS, SAY(lsp_bad_params));
    const char *path = path_of_uri(&server->scratch, uri, os_has_drives);
    if (!path)
        return false;
    const char *real = real_path_of(&server->scratch, path);
    games_refresh(server, true);
    for (Game *game = server->games; game && !request->source; game = game->next) {
        request->game = game;
        request->source = game_source(server, game, path, real);
    }
    const Source *source = request->source;
    if (!source || source->sheet)
        return false;
    request->session = request->game->session;
    uint32_t skipped = document_of(server, source) ? 0 : source_bom(source);
    Str text = str_slice(source->text, skipped, source->text.len);
    request->span = (Span){source->id, skipped + (uint32_t)offset_of(text, server->units, start),
                           skipped + (uint32_t)offset_of(text, server->units, end)};
    return true;
}

typedef struct Call {
    Request request;
    const char *method;
    cJSON *result;
} Call;

static void call_handler(void *argument) {
    Call *call = argument;
    Request *request = &call->request;
    Phase phase = request->server->phase;
    const Method *method = methods;
    while (method < methods + COUNT_OF(methods) && strcmp(method->name, call->method) != 0)
        method++;
    bool starts = strcmp(call->method, "initialize") == 0, ends = strcmp(call->method, "exit") == 0;
    if (phase == PHASE_NEW && !starts && !ends) {
        request_fail(request, ERROR_NOT_INITIALIZED, SAY(lsp_not_initialized));
    } else if (phase != PHASE_NEW && !ends && (starts || phase != PHASE_RUNNING)) {
        request_fail(request, ERROR_INVALID_REQUEST, SAY(lsp_too_late, call->method));
    } else if (method == methods + COUNT_OF(methods)) {
        request_fail(request, ERROR_NO_METHOD, SAY(lsp_no_method, call->method));
    } else {
        if (method->handle == on_rename) /* it writes to files that are not open, too */
            games_poll(request->server);
        if (method->need == NEEDS_GAMES)
            games_refresh(request->server, true);
        if (method->need == NEEDS_NOTHING || method->need == NEEDS_GAMES ||
            find_place(request, method->need))
            call->result = method->handle(request);
    }
}

static void answer(Server *server, const cJSON *id, const Call *call) {
    cJSON *reply = json_object();
    cJSON_AddItemToObject(reply, "id",
                          cJSON_IsString(id)   ? json_text(str_of(id->valuestring))
                          : cJSON_IsNumber(id) ? cJSON_CreateNumber(id->valuedouble)
                                               : cJSON_CreateNull());
    if (call->request.error) {
        cJSON *error = cJSON_AddObjectToObject(reply, "error");
        cJSON_AddItemToObject(error, "code", json_integer(call->request.error));
        json_set_text(error, "message", call->request.error_text);
    } else {
        cJSON_AddItemToObject(reply, "result", call->result ? call->result : cJSON_CreateNull());
    }
    wire_send(&server->output, reply);
}

static void handle(Server *server, Str body) {
    cJSON *message = wire_parse(body);
    const cJSON *id = wire_get(message, "id");
    Call call = {{.server = server, .params = wire_get(message, "params")},
                 wire_string(message, "method"),
                 NULL};
    bool is_reply = !call.method && (wire_get(message, "result") || wire_get(message, "error"));
    Stop stop;
    if (!call.method)
        request_fail(&call.request, message ? ERROR_INVALID_REQUEST : ERROR_PARSE,
                     SAY(lsp_bad_message));
    else if (!guard(call_handler, &call, &stop))
        request_fail(&call.request, ERROR_INTERNAL, SAY(memory_ran_out));
    if (call.method ? id != NULL : !is_reply)
        answer(server, id, &call);
    else
        cJSON_Delete(call.result);
    cJSON_Delete(message);
    arena_free(&server->scratch);
}

void server_receive(Server *server, Str bytes) {
    inflow_add(&server->inflow, bytes);
    Str body;
    while (server->phase != PHASE_EXITED && server->phase != PHASE_ABANDONED &&
           inflow_next(&server->inflow, &body))
        handle(server, body);
}

void server_catch_up(Server *server) {
    if (server->phase == PHASE_RUNNING)
        games_refresh(server, false);
    arena_free(&server->scratch);
}

unsigned server_idle(Server *server) {
    enum { LONG_WAIT_MS = 1000 };
    unsigned pause = server->phase == PHASE_RUNNING ? games_poll(server) : LONG_WAIT_MS;
    arena_free(&server->scratch);
    return pause;
}
