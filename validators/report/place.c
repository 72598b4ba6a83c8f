#include "validators/report/place.h"

#include "validators/base/files.h"
#include "validators/base/messages/report.h"
#include "validators/base/os/process.h"
#include "validators/base/unicode.h"

/* A to Z, then AA. */
static const char *column_letters(Arena *arena, uint32_t column) {
    return column ? format(arena, "%s%c", column_letters(arena, (column - 1) / 26),
                           (char)('A' + (column - 1) % 26))
                  : "";
}

Place place_of(const Report *report, Span span) {
    const Source *source = sources_get(report->sources, span.source);
    Place place = {.source = source,
                   .path = source ? source->path : "",
                   .start = source_position(report->sources, span.source, span.start),
                   .end = source_position(report->sources, span.source, span.end)};
    if (source && source->sheet) {
        Message cell = SAY(place_cell, QUOTED(str_of(source->sheet)),
                           column_letters(report->arena, place.start.column), place.start.line);
        place.cell = report_words(report, &cell);
    }
    return place;
}

Place place_in_repository(const Report *report, Span span, const char *variable) {
    Place place = place_of(report, span);
    const char *setting = os_setting(report->arena, variable);
    const char *root = path_real(report->arena, setting && *setting ? setting : ".");
    const char *file = path_real(report->arena, place.path);
    if (root && file) {
        const char *path = path_relative(report->arena, str_of(root), str_of(file));
        if (!str_starts_with(str_of(path), STR("../")))
            place.path = path;
    }
    return place;
}

static void add_cell(Buf *out, const Place *place) {
    if (place->cell) {
        buf_puts(out, " (");
        buf_add_printable(out, str_of(place->cell));
        buf_putc(out, ')');
    }
}

void buf_add_place(Buf *out, const Place *place) {
    buf_add_printable(out, str_of(place->path));
    buf_printf(out, ":%u:%u", place->start.line, place->start.column);
    add_cell(out, place);
}

Str finding_in_full(const Report *report, const Finding *finding, const char *separator) {
    Buf text = {0};
    const char *colon = report_words(report, WORDS(label_colon));
    Place place = place_of(report, finding->span);
    buf_add_printable(&text, str_of(report_words(report, finding->message)));
    add_cell(&text, &place);
    if (finding->help) {
        buf_printf(&text, "%s%s%s", separator, report_words(report, WORDS(label_help)), colon);
        buf_add_printable(&text, str_of(report_words(report, finding->help)));
    }
    EACH (note, finding->notes) {
        buf_printf(&text, "%s%s%s", separator, report_words(report, WORDS(label_note)), colon);
        buf_add_printable(&text, str_of(report_words(report, note->message)));
        if (note->span.source) {
            place = place_of(report, note->span);
            buf_puts(&text, colon);
            buf_add_place(&text, &place);
        }
    }
    return buf_finish(&text, report->arena);
}
