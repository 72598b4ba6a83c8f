/* Agreeing with the editor on what each side can do, and ending. */
#include "compiler/lsp/state.h"

#include "compiler/lsp/uri.h"
#include "validators/base/language.h"

static void add_folder(Server *server, const char *uri) {
    const char *path = path_of_uri(&server->arena, uri, os_has_drives);
    if (path)
        PUSH(&server->arena, server->folders, str_of(path));
}

/* The editor lists the units in the order that it prefers. */
static const char *agree_on_units(Server *server, const cJSON *capabilities) {
    static const char *const names[] = {
        [UNITS_UTF16] = "utf-16", [UNITS_UTF8] = "utf-8", [UNITS_UTF32] = "utf-32"};
    for (const cJSON *wish = wire_items(capabilities, "general.positionEncodings"); wish;
         wish = wish->next) {
        for (size_t i = 0; cJSON_IsString(wish) && i < COUNT_OF(names); i++) {
            if (strcmp(wish->valuestring, names[i]) == 0) {
                server->units = (Units)i;
                return names[i];
            }
        }
    }
    return names[UNITS_UTF16];
}

static void learn_of_editor(Server *server, const cJSON *params) {
    const cJSON *can = wire_get(params, "capabilities");
    server->takes_markdown = wire_lists(can, "textDocument.hover.contentFormat", "markdown");
    server->takes_outline_tree = cJSON_IsTrue(
        wire_get(can, "textDocument.documentSymbol.hierarchicalDocumentSymbolSupport"));
    server->moves_files = wire_lists(can, "workspace.workspaceEdit.resourceOperations", "rename");
    server->takes_versioned_edits =
        cJSON_IsTrue(wire_get(can, "workspace.workspaceEdit.documentChanges"));
    const char *locale = wire_string(params, "locale");
    const Language *language;
    if (!server->options.language && locale && language_find(str_of(locale), &language))
        server->options.language = language_code(language);
    for (const cJSON *folder = wire_items(params, "workspaceFolders"); folder;
         folder = folder->next)
        add_folder(server, wire_string(folder, "uri"));
    if (!server->folders.count)
        add_folder(server, wire_string(params, "rootUri"));
}

cJSON *on_initialize(Request *request) {
    static const char capabilities[] =
        "{\"textDocumentSync\":{\"openClose\":true,\"change\":2},"
        "\"completionProvider\":{\"triggerCharacters\":[\"\\\"\",\".\",\",\"]},"
        "\"codeActionProvider\":{\"codeActionKinds\":[\"quickfix\",\"source.fixAll.rulec\"]},"
        "\"renameProvider\":{\"prepareProvider\":true},"
        "\"hoverProvider\":true,\"definitionProvider\":true,\"referencesProvider\":true,"
        "\"documentSymbolProvider\":true,\"workspaceSymbolProvider\":true,"
        "\"workspace\":{\"workspaceFolders\":{\"supported\":true,\"changeNotifications\":true}}}";
    Server *server = request->server;
    learn_of_editor(server, request->params);
    server->phase = PHASE_RUNNING;
    server->must_search = true;

    cJSON *result = json_object(), *offered = cJSON_Parse(capabilities);
    json_set_text(offered, "positionEncoding",
                  agree_on_units(server, wire_get(request->params, "capabilities")));
    cJSON_AddItemToObject(result, "capabilities", offered);
    cJSON *info = cJSON_AddObjectToObject(result, "serverInfo");
    json_set_text(info, "name", "rulec");
    json_set_text(info, "version", RULEC_VERSION);
    return result;
}

cJSON *on_folders_changed(Request *request) {
    Server *server = request->server;
    for (const cJSON *gone = wire_items(request->params, "event.removed"); gone;
         gone = gone->next) {
        const char *path = path_of_uri(&server->scratch, wire_string(gone, "uri"), os_has_drives);
        for (size_t i = server->folders.count; path && i-- > 0;)
            if (str_is(server->folders.items[i], path))
                server->folders.items[i] = server->folders.items[--server->folders.count];
    }
    for (const cJSON *added = wire_items(request->params, "event.added"); added;
         added = added->next)
        add_folder(server, wire_string(added, "uri"));
    server->must_search = true;
    return NULL;
}

cJSON *on_shutdown(Request *request) {
    games_refresh(request->server, false); /* for a client that sends all its messages at once */
    request->server->phase = PHASE_SHUT_DOWN;
    return NULL;
}

cJSON *on_exit_asked(Request *request) {
    Server *server = request->server;
    server->phase = server->phase == PHASE_SHUT_DOWN ? PHASE_EXITED : PHASE_ABANDONED;
    return NULL;
}
