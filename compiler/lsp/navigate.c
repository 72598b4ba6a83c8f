/* Going to a definition, finding references, the outline of a file, and the search of rows. */
#include "compiler/lsp/state.h"

#include "validators/base/unicode.h"

enum { MOST_FOUND = 500, MOST_IN_OUTLINE = 20000 };

/* The protocol's numbers for kinds of symbol. */
enum {
    AS_CLASS = 5,
    AS_FIELD = 8,
    AS_ENUM = 10,
    AS_FUNCTION = 12,
    AS_CONSTANT = 14,
    AS_OBJECT = 19,
    AS_MEMBER = 22,
    AS_STRUCT = 23
};

static bool use_asked_about(Request *request, Use *use) {
    return symbols_at(request->session, &request->game->mentions, request->source->path,
                      request->span.start, use);
}

cJSON *on_definition(Request *request) {
    Use use;
    if (!use_asked_about(request, &use) || !use.symbol.definition.source)
        return NULL;
    cJSON *locations = json_array();
    cJSON_AddItemToArray(locations,
                         location_of(request->server, request->session, use.symbol.definition));
    return locations;
}

cJSON *on_references(Request *request) {
    Use asked;
    if (!use_asked_about(request, &asked))
        return NULL;
    bool with_definition = cJSON_IsTrue(wire_get(request->params, "context.includeDeclaration"));
    Uses uses = symbols_uses(request->session, &request->game->mentions, &asked.symbol);
    cJSON *locations = json_array();
    EACH (use, uses)
        if (with_definition || use->kind != USE_DEFINITION)
            cJSON_AddItemToArray(locations,
                                 location_of(request->server, request->session, use->span));
    return locations;
}

/* An entry of an outline, or a result of a search. */
typedef struct Entry {
    Str name, within;
    int kind;
    Span name_span, whole;
} Entry;

typedef struct Listing {
    Server *server;
    Session *session;
    cJSON *entries;
    bool as_tree;
    size_t room;
} Listing;

/* Returns the listing of its children. */
static Listing add_entry(Listing *listing, Entry entry) {
    Listing inner = *listing;
    if (!listing->room || !entry.name_span.source || !str_trim(entry.name).len)
        return inner;
    listing->room--;
    cJSON *item = json_append_object(listing->entries);
    cJSON_AddItemToObject(item, "name", json_text(entry.name));
    json_set_count(item, "kind", (size_t)entry.kind);
    if (!listing->as_tree) {
        cJSON_AddItemToObject(item, "containerName", json_text(entry.within));
        cJSON_AddItemToObject(item, "location",
                              location_of(listing->server, listing->session, entry.name_span));
        return inner;
    }
    Span whole = entry.whole.source == entry.name_span.source ? entry.whole : entry.name_span;
    whole.start = MIN(whole.start, entry.name_span.start);
    whole.end = MAX(whole.end, entry.name_span.end);
    cJSON_AddItemToObject(item, "range", range_of(listing->server, listing->session, whole));
    cJSON_AddItemToObject(item, "selectionRange",
                          range_of(listing->server, listing->session, entry.name_span));
    inner.entries = cJSON_AddArrayToObject(item, "children");
    return inner;
}

static Entry declared_entry(const Program *game, const Declaration *declared) {
    int kind = declared->table          ? AS_CLASS
               : declared->enumeration  ? AS_ENUM
               : !declared->fn          ? AS_STRUCT
               : declared->fn->is_const ? AS_CONSTANT
                                        : AS_FUNCTION;
    return (Entry){declared->name, game->name, kind, declared->span, declared->span};
}

static Entry row_entry(Arena *arena, const Table *table, size_t id) {
    Span key = symbol_of_row(table, id).definition;
    return (Entry){row_title(arena, table, id), table->name, AS_OBJECT, key, row_span(table, id)};
}

/* A declaration reaches to its last token before the next one. */
static Span extent_of(const Source *source, Span name) {
    Span whole = name;
    for (uint32_t at = name.end; at < source->text.len; at++) {
        char c = source->text.ptr[at];
        if (source->text.ptr[at - 1] == '\n' && !strchr(" \t\r\n}", c))
            break;
        whole.end = strchr(" \t\r\n", c) ? whole.end : at + 1;
    }
    return whole;
}

static void outline_declaration(Listing *listing, const Program *game, const Declaration *declared,
                                const Source *source) {
    Entry entry = declared_entry(game, declared);
    entry.whole = extent_of(source, declared->span);
    Listing inner = add_entry(listing, entry);
    if (declared->enumeration)
        EACH (member, declared->enumeration->members)
            add_entry(
                &inner,
                (Entry){value_text(member), declared->name, AS_MEMBER, value_span(member), {0}});
    if (!declared->table || !declared->table->record)
        return;
    EACH (field, declared->table->record->fields) {
        Span span = (*field)->span;
        if (span.source == source->id && span.start > entry.whole.start &&
            span.end <= entry.whole.end)
            add_entry(&inner, (Entry){(*field)->name, declared->name, AS_FIELD, span, {0}});
    }
}

static void outline_rows(Listing *listing, const Table *table, const char *path) {
    EACH (source, table->files) {
        for (size_t id = 0;
             strcmp((*source)->path, path) == 0 && listing->room && id < table->row_count; id++) {
            if (row_span(table, id).source != (*source)->id)
                continue;
            Entry entry = row_entry(&listing->server->scratch, table, id);
            entry.name_span =
                entry.name_span.source == entry.whole.source ? entry.name_span : entry.whole;
            add_entry(listing, entry);
        }
    }
}

cJSON *on_outline(Request *request) {
    Server *server = request->server;
    Listing listing = {server, request->session, json_array(), server->takes_outline_tree,
                       MOST_IN_OUTLINE};
    EACH (game, request->session->games) {
        EACH (declared, (*game)->declarations)
            if ((*declared)->span.source == request->source->id)
                outline_declaration(&listing, *game, *declared, request->source);
        EACH (table, (*game)->tables)
            outline_rows(&listing, *table, request->source->path);
    }
    return listing.entries;
}

/* Each word of the query must stand in the name, or in that of its table. */
static bool is_sought(Arena *arena, Str query, Entry entry) {
    ArenaMark mark = arena_mark(arena);
    Str text = text_fold(
        arena, str_of(format(arena, "%.*s %.*s", STR_ARG(entry.name), STR_ARG(entry.within))));
    bool found = true;
    while (found && (query = str_trim(query)).len) {
        ptrdiff_t space = str_find(query, STR(" "));
        size_t end = space < 0 ? query.len : (size_t)space;
        found = str_find(text, str_slice(query, 0, end)) >= 0;
        query = str_slice(query, end, query.len);
    }
    arena_rewind(arena, mark);
    return found;
}

static void search_game(Listing *listing, const Program *game, Str query) {
    Arena *arena = &listing->server->scratch;
    EACH (declared, game->declarations) {
        Entry entry = declared_entry(game, *declared);
        if (is_sought(arena, query, (Entry){.name = entry.name}))
            add_entry(listing, entry);
    }
    EACH (table, game->tables) {
        for (size_t id = 0; listing->room && id < (*table)->row_count; id++) {
            Entry entry = row_entry(arena, *table, id);
            if (is_sought(arena, query, entry))
                add_entry(listing, entry);
        }
    }
}

cJSON *on_search(Request *request) {
    Server *server = request->server;
    const char *typed = wire_string(request->params, "query");
    Str query = text_fold(&server->scratch, str_of(typed ? typed : ""));
    Listing listing = {server, NULL, json_array(), false, MOST_FOUND};
    for (const Game *each = server->games; each; each = each->next) {
        listing.session = each->session;
        if (each->session)
            EACH (game, each->session->games)
                search_game(&listing, *game, query);
    }
    return listing.entries;
}
