/* The format for programs. Each finding is printed by itself, on a line, to keep the tree small. */
#include "validators/report/json_out.h"
#include "validators/report/place.h"

static void set_place(cJSON *object, const Place *place) {
    json_set_text(object, "file", place->path);
    json_set_count(object, "line", place->start.line);
    json_set_count(object, "column", place->start.column);
    json_set_count(object, "end_line", place->end.line);
    json_set_count(object, "end_column", place->end.column);
    json_set_text(object, "sheet", place->source ? place->source->sheet : NULL);
}

static cJSON *finding_object(const Report *report, const Finding *finding) {
    cJSON *object = json_object();
    Place place = place_of(report, finding->span);
    json_set_text(object, "rule", finding->rule);
    json_set_text(object, "severity", severity_name(finding->severity));
    json_set_text(object, "message", report_words(report, finding->message));
    set_place(object, &place);
    json_set_text(object, "table", finding->table);
    json_set_text(object, "row", finding->row);
    json_set_text(object, "field", finding->field);
    json_set_text(object, "help", report_words(report, finding->help));
    cJSON *notes = finding->notes.count ? cJSON_AddArrayToObject(object, "notes") : NULL;
    EACH (note, finding->notes) {
        cJSON *item = json_append_object(notes);
        json_set_text(item, "message", report_words(report, note->message));
        place = place_of(report, note->span);
        if (place.source)
            set_place(item, &place);
    }
    return object;
}

static cJSON *summary_object(const Report *report) {
    cJSON *summary = json_object();
    json_set_count(summary, "errors", report->errors);
    json_set_count(summary, "warnings", report->warnings);
    json_set_count(summary, "omitted", report->omitted);
    json_set_count(summary, "baselined", report->baselined);
    json_set_count(summary, "hidden_blocking", report->hidden_blocking);
    cJSON *rules = cJSON_AddObjectToObject(summary, "rules");
    EACH (rule, report->rules)
        json_set_count(rules, rule->rule, rule->errors + rule->warnings);
    return summary;
}

void write_json(Buf *out, const Report *report) {
    buf_puts(out, "{\"version\":1,\"findings\":[");
    EACH (finding, report->findings) {
        buf_puts(out, finding == report->findings.items ? "\n" : ",\n");
        json_print_line(out, finding_object(report, *finding));
    }
    buf_puts(out, report->findings.count ? "\n]" : "]");
    if (report->omitted || report->baselined || report->hidden_blocking) {
        buf_puts(out, ",\"summary\":");
        json_print_line(out, summary_object(report));
    }
    buf_puts(out, "}\n");
}
