/* Quick fixes and renaming: the edits that the editor is asked to make. */
#include "compiler/lsp/state.h"

#include "compiler/assist/fix.h"
#include "compiler/assist/rename.h"
#include "compiler/assist/respell.h"
#include "validators/base/messages/assist.h"
#include "validators/base/path.h"
#include "validators/base/suggest.h"
#include "validators/report/place.h"

enum { MOST_FIXES_OFFERED = 10, MOST_PLACES_TOLD = 10, SHOW_WARNING = 2, SHOW_INFORMATION = 3 };

static cJSON *text_edits(Request *request, const Repair *repair) {
    cJSON *edits = json_array();
    EACH (fix, repair->fixes) {
        cJSON *edit = json_append_object(edits);
        cJSON_AddItemToObject(edit, "range",
                              range_of(request->server, request->session, fix->span));
        json_set_text(edit, "newText", fix->text);
    }
    return edits;
}

static void add_document_change(Request *request, cJSON *changes, const Repair *repair) {
    Server *server = request->server;
    const char *uri = uri_of(server, repair->source);
    if (repair->fixes.count) {
        const Document *open = document_of(server, repair->source);
        cJSON *change = json_append_object(changes);
        cJSON *document = cJSON_AddObjectToObject(change, "textDocument");
        json_set_text(document, "uri", uri);
        cJSON_AddItemToObject(document, "version",
                              open && open->version >= 0 ? json_integer(open->version)
                                                         : cJSON_CreateNull());
        cJSON_AddItemToObject(change, "edits", text_edits(request, repair));
    }
    if (repair->moved_to) {
        cJSON *move = json_append_object(changes);
        json_set_text(move, "kind", "rename");
        json_set_text(move, "oldUri", uri);
        json_set_text(move, "newUri", uri_of(server, &(Source){.path = repair->moved_to}));
    }
}

static cJSON *workspace_edit(Request *request, const Repairs *repairs) {
    Server *server = request->server;
    bool as_list = server->takes_versioned_edits;
    EACH (repair, repairs->files)
        as_list |= (*repair)->moved_to != NULL;
    cJSON *edit = json_object();
    cJSON *changes = as_list ? cJSON_AddArrayToObject(edit, "documentChanges")
                             : cJSON_AddObjectToObject(edit, "changes");
    EACH (repair, repairs->files) {
        if (as_list)
            add_document_change(request, changes, *repair);
        else
            cJSON_AddItemToObject(changes, uri_of(server, (*repair)->source),
                                  text_edits(request, *repair));
    }
    return edit;
}

static cJSON *add_action(Request *request, cJSON *actions, const char *kind, Message title,
                         const Repairs *repairs) {
    cJSON *action = json_append_object(actions);
    json_set_text(action, "title", request_words(request, title));
    json_set_text(action, "kind", kind);
    cJSON_AddItemToObject(action, "edit", workspace_edit(request, repairs));
    return action;
}

/* The repair that --fix would make. */
static bool find_fix(Request *request, Finding *finding, Repairs *repairs) {
    Fixes fixes = {0};
    fixes_choose(request->session, (Findings){&finding, 1, 1}, &fixes);
    *repairs = fixes.repairs;
    return repairs->files.count;
}

/* The name that the finding suggests, if it is a guess at just the text that is marked. */
static bool find_guess(Request *request, const Finding *finding, Repairs *repairs, Str *guess) {
    Worker *worker = request->session->worker;
    if (!finding->help || finding->help->phrase != &phrase_did_you_mean)
        return false;
    *guess = (Str){finding->help->args[0].as.text, finding->help->args[0].len};
    Str written = span_text(&worker->run->sources, finding->span);
    if (!closest_name(worker, written, guess, 1).found)
        return false;
    Slot slot;
    bool is_value = slot_at(request->session, request->source->path, finding->span.start, &slot) &&
                    slot.scalar.source;
    Surroundings where = {finding->span, is_value ? slot.scalar : finding->span,
                          .in_html = is_value && is_html(slot.type)};
    Respelling spelt = respell(&worker->arena, request->source, where, *guess);
    for (size_t i = 0; i < spelt.count; i++)
        repairs_add(worker, repairs, spelt.edits[i]);
    repairs_settle(repairs);
    return repairs->files.count;
}

static void offer_fix(Request *request, cJSON *actions, Finding *finding) {
    Repairs repairs = {0};
    Str guess = {0};
    bool is_sure = find_fix(request, finding, &repairs);
    if (!is_sure) {
        repairs = (Repairs){0};
        if (finding->fix || !find_guess(request, finding, &repairs, &guess))
            return;
    }
    Str text = is_sure ? str_of(finding->fix->text) : guess;
    Str old = is_sure ? span_text(&request->session->run.sources, finding->fix->span) : text;
    Message title = !text.len  ? SAY(action_remove, QUOTED(old))
                    : !old.len ? SAY(action_insert, QUOTED(text))
                               : SAY(action_write, QUOTED(text));
    cJSON *action = add_action(request, actions, "quickfix", title, &repairs);
    cJSON_AddBoolToObject(action, "isPreferred", true);
    cJSON_AddItemToArray(cJSON_AddArrayToObject(action, "diagnostics"),
                         diagnostic_of(request->server, request->session, finding));
}

static bool is_in_file(const Request *request, const Finding *finding) {
    const Source *source = sources_get(&request->session->run.sources, finding->span.source);
    return finding->severity != SEVERITY_IGNORE && source &&
           strcmp(source->path, request->source->path) == 0;
}

cJSON *on_code_action(Request *request) {
    const cJSON *context = wire_get(request->params, "context");
    bool wants_all = wire_lists(context, "only", "source") ||
                     wire_lists(context, "only", "source.fixAll") ||
                     wire_lists(context, "only", "source.fixAll.rulec");
    bool wants_each = !wire_items(context, "only") || wire_lists(context, "only", "quickfix");
    cJSON *actions = json_array();
    Findings in_file = {0};
    size_t asked = 0;
    EACH (each, request->session->worker->findings) {
        Finding *finding = *each;
        if (!is_in_file(request, finding))
            continue;
        PUSH(&request->server->scratch, in_file, finding);
        if (wants_each && finding->span.start <= request->span.end &&
            finding->span.end >= request->span.start && asked++ < MOST_FIXES_OFFERED)
            offer_fix(request, actions, finding);
    }
    Fixes all;
    if (wants_all && fixes_choose(request->session, in_file, &all) && all.repairs.files.count)
        add_action(request, actions, "source.fixAll.rulec", SAY(action_fix_all), &all.repairs);
    request->session->worker->io_error = NULL;
    return actions;
}

cJSON *on_prepare_rename(Request *request) {
    Use use;
    if (!symbols_at(request->session, &request->game->mentions, request->source->path,
                    request->span.start, &use))
        return NULL;
    cJSON *result = json_object();
    cJSON_AddItemToObject(result, "range", range_of(request->server, request->session, use.span));
    cJSON_AddItemToObject(
        result, "placeholder",
        json_text(symbol_name(&request->server->scratch, request->session, &use.symbol)));
    return result;
}

static void tell_places(Request *request, size_t level, Message heading, SpanList places) {
    Session *session = request->session;
    Report report = {.sources = &session->run.sources,
                     .arena = &request->server->scratch,
                     .language = session->run.language};
    if (!places.count)
        return;
    Buf text = {0};
    buf_puts(&text, request_words(request, heading));
    for (size_t i = 0; i < MIN(places.count, (size_t)MOST_PLACES_TOLD); i++) {
        Place place = place_of(&report, places.items[i]);
        place.path = path_name(str_of(place.path)).ptr;
        buf_puts(&text, i ? ", " : " ");
        buf_add_place(&text, &place);
    }
    buf_puts(&text, places.count > MOST_PLACES_TOLD ? ", …" : "");
    cJSON *params = json_object();
    json_set_count(params, "type", level);
    cJSON_AddItemToObject(params, "message", json_text(buf_str(&text)));
    server_notify(request->server, "window/showMessage", params);
    buf_free(&text);
}

static cJSON *refuse_renaming(Request *request, const Renaming *renaming) {
    Worker *worker = request->session->worker;
    request_fail(request, ERROR_FAILED, *worker->io_error);
    worker->io_error = NULL;
    EACH (fault, renaming->faults)
        request->error_text = format(&request->server->scratch, "%s\n%s", request->error_text,
                                     request_words(request, **fault));
    return NULL;
}

cJSON *on_rename(Request *request) {
    Session *session = request->session;
    const char *name = wire_string(request->params, "newName");
    Use use;
    Renaming renaming;
    if (!name)
        return request_fail(request, ERROR_INVALID_PARAMS, SAY(lsp_bad_params));
    if (!symbols_at(session, &request->game->mentions, request->source->path, request->span.start,
                    &use))
        return request_fail(request, ERROR_FAILED, SAY(lsp_nothing_to_rename));
    if (!session->games.count || !game_is_read(session->games.items[0]))
        return request_fail(request, ERROR_FAILED, SAY(lsp_mend_before_renaming));
    if (!rename_plan(session, &request->game->mentions, use.symbol, str_of(name), &renaming))
        return refuse_renaming(request, &renaming);
    EACH (repair, renaming.repairs.files)
        if ((*repair)->moved_to && !request->server->moves_files)
            return request_fail(request, ERROR_FAILED,
                                SAY(lsp_cannot_move, (*repair)->source->path));
    Str old = symbol_name(&request->server->scratch, session, &use.symbol);
    tell_places(request, SHOW_WARNING, SAY(rename_unwritten, GROUPED(renaming.unwritten.count)),
                renaming.unwritten);
    tell_places(request, SHOW_INFORMATION,
                SAY(rename_unproved, QUOTED(old), GROUPED(renaming.unproved.count)),
                renaming.unproved);
    return workspace_edit(request, &renaming.repairs);
}
