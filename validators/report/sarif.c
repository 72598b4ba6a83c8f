/* SARIF 2.1.0, with the properties that GitHub's code scanning asks for. */
#include "validators/base/unicode.h"
#include "validators/report/identity.h"
#include "validators/report/json_out.h"
#include "validators/report/place.h"

/* Bytes, which keeps a description within GitHub's 1,024 characters. */
enum { LONGEST_DESCRIPTION = 1000 };

/* In a SARIF message, {0} is a placeholder and [a](b) is a link. */
static void set_message(cJSON *object, const char *name, Str text) {
    bool looks_linked = str_find(text, STR("](")) >= 0;
    Buf escaped = {0};
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (c == '{' || c == '}')
            buf_putc(&escaped, c);
        else if (looks_linked && (c == '[' || c == ']' || c == '\\'))
            buf_putc(&escaped, '\\');
        buf_putc(&escaped, c);
    }
    json_set_text(cJSON_AddObjectToObject(object, name), "text", buf_str(&escaped).ptr);
    buf_free(&escaped);
}

static const char *uri_of(Arena *arena, const char *path) {
    static const char unreserved[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/";
    Buf uri = {0};
    buf_puts(&uri, *path == '/' ? "file://" : "");
    for (; *path; path++)
        buf_printf(&uri, strchr(unreserved, *path) ? "%c" : "%%%02X", (unsigned char)*path);
    return buf_finish(&uri, arena).ptr;
}

static cJSON *add_location(const Report *report, cJSON *locations, const Place *place) {
    cJSON *location = json_append_object(locations);
    cJSON *physical = cJSON_AddObjectToObject(location, "physicalLocation");
    json_set_text(cJSON_AddObjectToObject(physical, "artifactLocation"), "uri",
                  uri_of(report->arena, place->path));
    cJSON *region = cJSON_AddObjectToObject(physical, "region");
    json_set_count(region, "startLine", place->start.line);
    json_set_count(region, "startColumn", place->start.column);
    json_set_count(region, "endLine", place->end.line);
    json_set_count(region, "endColumn", place->end.column);
    return location;
}

static void add_related(const Report *report, cJSON *result, const Finding *finding) {
    cJSON *related = NULL;
    EACH (note, finding->notes) {
        Place place = place_in_repository(report, note->span, "GITHUB_WORKSPACE");
        if (!place.source)
            continue;
        related = related ? related : cJSON_AddArrayToObject(result, "relatedLocations");
        cJSON *location = add_location(report, related, &place);
        json_set_count(location, "id", (size_t)(note - finding->notes.items));
        set_message(location, "message", str_of(report_words(report, note->message)));
    }
}

static void add_result(const Report *report, cJSON *results, Map *seen, const Finding *finding) {
    Place place = place_in_repository(report, finding->span, "GITHUB_WORKSPACE");
    cJSON *result = json_append_object(results);
    json_set_text(result, "ruleId", finding->rule);
    json_set_text(result, "level", severity_name(finding->severity));
    set_message(result, "message", finding_in_full(report, finding, "\n"));
    if (place.source)
        add_location(report, cJSON_AddArrayToObject(result, "locations"), &place);
    add_related(report, result, finding);
    const char *fingerprint = fingerprint_of(report->arena, seen, finding, place.path);
    cJSON *fingerprints = cJSON_AddObjectToObject(result, "partialFingerprints");
    json_set_text(fingerprints, "rulec/v1", fingerprint);
    /* The only one that GitHub reads. */
    json_set_text(fingerprints, "primaryLocationLineHash", fingerprint);
}

static void add_rule(cJSON *rules, const RuleCount *rule) {
    cJSON *descriptor = json_append_object(rules);
    Str reason = str_of(rule->reason ? rule->reason : rule->rule);
    Str brief = str_slice(reason, 0, MIN(reason.len, (size_t)LONGEST_DESCRIPTION));
    brief.len = utf8_valid_length(brief);
    ptrdiff_t stop = str_find(brief, STR(". "));
    json_set_text(descriptor, "id", rule->rule);
    set_message(descriptor, "shortDescription",
                stop < 0 ? brief : str_slice(brief, 0, (size_t)stop + 1));
    set_message(descriptor, "fullDescription", brief);
    set_message(descriptor, "help", reason);
}

void write_sarif(Buf *out, const Report *report) {
    cJSON *log = json_object();
    json_set_text(log, "$schema",
                  "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
                  "sarif-schema-2.1.0.json");
    json_set_text(log, "version", "2.1.0");
    cJSON *run = json_append_object(cJSON_AddArrayToObject(log, "runs"));
    cJSON *driver = cJSON_AddObjectToObject(cJSON_AddObjectToObject(run, "tool"), "driver");
    json_set_text(driver, "name", "rulec");
    json_set_text(driver, "version", RULEC_VERSION);
    cJSON *rules = cJSON_AddArrayToObject(driver, "rules");
    EACH (rule, report->rules)
        add_rule(rules, rule);
    json_set_text(run, "columnKind", "unicodeCodePoints");
    cJSON *results = cJSON_AddArrayToObject(run, "results");
    Map seen = {0};
    EACH (finding, report->findings)
        add_result(report, results, &seen, *finding);
    json_print_indented(out, log);
    buf_putc(out, '\n');
}
