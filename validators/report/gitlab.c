/* GitLab's Code Quality report. */
#include "validators/base/messages/report.h"
#include "validators/report/identity.h"
#include "validators/report/json_out.h"
#include "validators/report/place.h"

void write_gitlab(Buf *out, const Report *report) {
    Map seen = {0}; /* GitLab shows one issue for each fingerprint */
    buf_putc(out, '[');
    EACH (item, report->findings) {
        const Finding *finding = *item;
        Place place = place_in_repository(report, finding->span, "CI_PROJECT_DIR");
        cJSON *issue = json_object();
        json_set_text(
            issue, "description",
            finding_in_full(report, finding, report_words(report, WORDS(label_semicolon))).ptr);
        json_set_text(issue, "check_name", finding->rule);
        json_set_text(issue, "fingerprint",
                      fingerprint_of(report->arena, &seen, finding, place.path));
        json_set_text(issue, "severity", finding->severity == SEVERITY_ERROR ? "major" : "minor");
        cJSON *location = cJSON_AddObjectToObject(issue, "location");
        json_set_text(location, "path", place.path);
        json_set_count(cJSON_AddObjectToObject(location, "lines"), "begin", place.start.line);
        buf_puts(out, item == report->findings.items ? "\n" : ",\n");
        json_print_line(out, issue);
    }
    buf_puts(out, report->findings.count ? "\n]\n" : "]\n");
}
