/* GitHub Actions' workflow commands, which become annotations on a pull request. */
#include "validators/base/unicode.h"
#include "validators/report/place.h"

/* The runner decodes these and no others. */
static const char in_message[] = "%\n", in_property[] = "%\n:,";

static void add_escaped(Buf *out, Str text, const char *special) {
    for (size_t i = 0; i < text.len; i++) {
        if (strchr(special, text.ptr[i]))
            buf_printf(out, "%%%02X", (unsigned)text.ptr[i]);
        else
            buf_putc(out, text.ptr[i]);
    }
}

static void add_location(Buf *out, const Place *place) {
    Buf path = {0};
    buf_add_printable(&path, str_of(place->path));
    buf_puts(out, "file=");
    add_escaped(out, buf_str(&path), in_property);
    buf_free(&path);
    if (!place->cell) /* a workbook has no lines to annotate */
        buf_printf(out, ",line=%u,endLine=%u", place->start.line, place->end.line);
    /* Columns are allowed only within one line. */
    if (!place->cell && place->start.line == place->end.line)
        buf_printf(out, ",col=%u,endColumn=%u", place->start.column, place->end.column);
    buf_putc(out, ',');
}

void write_github(Buf *out, const Report *report) {
    EACH (item, report->findings) {
        const Finding *finding = *item;
        ArenaMark mark = arena_mark(report->arena);
        Place place = place_in_repository(report, finding->span, "GITHUB_WORKSPACE");
        buf_printf(out, "::%s ", severity_name(finding->severity));
        Buf message = {0};
        if (place.source) {
            add_location(out, &place);
            /* Past ten annotations of a kind only the log is left, and it shows just the message.
             */
            place.cell = NULL;
            buf_add_place(&message, &place);
            buf_puts(&message, ": ");
        }
        buf_add(&message, finding_in_full(report, finding, "\n"));
        buf_printf(out, "title=%s::", finding->rule);
        add_escaped(out, buf_str(&message), in_message);
        buf_putc(out, '\n');
        buf_free(&message);
        arena_rewind(report->arena, mark);
    }
    write_summary(out, report);
}
