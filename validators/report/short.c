/* One line a finding, as gcc writes them, for editors. */
#include "validators/base/unicode.h"
#include "validators/report/place.h"

void write_short(Buf *out, const Report *report) {
    EACH (item, report->findings) {
        const Finding *finding = *item;
        Place place = place_of(report, finding->span);
        if (place.source) {
            buf_add_printable(out, str_of(place.path));
            buf_printf(out, ":%u:%u", place.start.line, place.start.column);
        } else {
            buf_puts(out, "rulec");
        }
        buf_printf(out, ": %s: ", severity_name(finding->severity));
        buf_add_printable(out, str_of(report_words(report, finding->message)));
        const char *asides[] = {place.cell, report_words(report, finding->help)};
        for (size_t i = 0; i < COUNT_OF(asides); i++) {
            if (asides[i]) {
                buf_puts(out, " (");
                buf_add_printable(out, str_of(asides[i]));
                buf_putc(out, ')');
            }
        }
        buf_printf(out, " [%s]\n", finding->rule);
    }
}
