/* Between offsets in a source and the editor's lines and characters. */
#include "compiler/lsp/state.h"

#include "compiler/lsp/uri.h"
#include "validators/base/path.h"

/* What a byte of UTF-8 adds to a count of characters. */
static unsigned weight_of(char byte, Units units) {
    unsigned char bits = (unsigned char)byte;
    if (units == UNITS_UTF8)
        return 1;
    return (bits & 0xC0) == 0x80 ? 0 : 1 + (units == UNITS_UTF16 && bits >= 0xF0);
}

static bool ends_line(char byte) {
    return byte == '\n' || byte == '\r';
}

size_t offset_of(Str text, Units units, const cJSON *position) {
    size_t at = 0;
    for (int64_t lines = wire_count(position, "line"); lines > 0 && at < text.len; at++)
        lines -= text.ptr[at] == '\n' ||
                 (text.ptr[at] == '\r' && (at + 1 == text.len || text.ptr[at + 1] != '\n'));
    for (int64_t left = wire_count(position, "character");
         at < text.len && !ends_line(text.ptr[at]); at++) {
        unsigned weight = weight_of(text.ptr[at], units);
        if (weight && left <= 0)
            break;
        left -= weight;
    }
    return at;
}

/* Goes on from the last offset when it can, since a file may be one huge line. */
static size_t column_of(Server *server, const Source *source, uint32_t line_start,
                        uint32_t offset) {
    Column *last = &server->last_column;
    if (last->source != source || last->line_start != line_start)
        *last = (Column){source, line_start, line_start, 0};
    for (; last->offset < offset; last->offset++)
        last->column += weight_of(source->text.ptr[last->offset], server->units);
    while (last->offset > offset)
        last->column -= weight_of(source->text.ptr[--last->offset], server->units);
    return last->column;
}

static cJSON *position_of(Server *server, Session *session, uint32_t id, uint32_t offset) {
    Sources *sources = &session->run.sources;
    const Source *source = sources_get(sources, id);
    size_t line = 0, column = 0;
    if (source && !source->sheet) {
        line = source_position(sources, id, offset).line - 1;
        uint32_t start = source_line(sources, id, (uint32_t)line + 1).start;
        /* An editor hides a byte-order mark, unless it has sent one itself. */
        if (!line && start && document_of(server, source))
            start = 0;
        column =
            column_of(server, source, start, MAX(start, MIN(offset, (uint32_t)source->text.len)));
    }
    cJSON *position = json_object();
    json_set_count(position, "line", line);
    json_set_count(position, "character", column);
    return position;
}

cJSON *range_of(Server *server, Session *session, Span span) {
    cJSON *range = json_object();
    cJSON_AddItemToObject(range, "start", position_of(server, session, span.source, span.start));
    cJSON_AddItemToObject(range, "end", position_of(server, session, span.source, span.end));
    return range;
}

const char *uri_of(Server *server, const Source *source) {
    const Document *document = document_of(server, source);
    if (document)
        return document->uri;
    Arena *arena = &server->scratch;
    const char *path = source->path;
    if (!path_root_length(str_of(path))) /* in an overlay that was named from the working folder */
        path = path_join(arena, str_of(real_path_of(arena, ".")), str_of(path));
    return uri_of_path(arena, strstr(path, "/../") ? real_path_of(arena, path) : path);
}

cJSON *location_of(Server *server, Session *session, Span span) {
    cJSON *location = json_object();
    json_set_text(location, "uri", uri_of(server, sources_get(&session->run.sources, span.source)));
    cJSON_AddItemToObject(location, "range", range_of(server, session, span));
    return location;
}
