/* JUnit XML: a suite for each file, and a case for each finding. An error fails its case, and a
   warning skips it, so that the report fails exactly when the command does. */
#include <libxml/xmlwriter.h>

#include "validators/base/library.h"
#include "validators/base/messages/report.h"
#include "validators/base/unicode.h"
#include "validators/report/place.h"

/* Writing to memory fails for one reason only. */
static void must(int result) {
    if (result < 0)
        out_of_memory();
}

/* XML has no way to write most control characters, nor U+FFFE and U+FFFF. */
static const xmlChar *xml_text(Arena *arena, Str text) {
    Buf safe = {0};
    for (size_t at = 0; at < text.len;) {
        size_t start = at;
        int32_t point = utf8_next(text, &at);
        if (point == '\n')
            buf_putc(&safe, '\n');
        else if (point == 0xFFFE || point == 0xFFFF)
            buf_printf(&safe, "\\u%04X", (unsigned)point);
        else
            buf_add_printable(&safe, str_slice(text, start, at));
    }
    return (const xmlChar *)buf_finish(&safe, arena).ptr;
}

typedef struct Xml {
    xmlTextWriter *writer;
    const Report *report;
} Xml;

static void open_element(const Xml *xml, const char *name) {
    must(LIBXML(xmlTextWriterStartElement)(xml->writer, (const xmlChar *)name));
}

static void close_element(const Xml *xml) {
    must(LIBXML(xmlTextWriterEndElement)(xml->writer));
}

static void attribute(const Xml *xml, const char *name, const char *value) {
    must(LIBXML(xmlTextWriterWriteAttribute)(xml->writer, (const xmlChar *)name,
                                             xml_text(xml->report->arena, str_of(value))));
}

static void open_group(const Xml *xml, const char *element, const char *name,
                       Finding *const *findings, size_t count) {
    size_t errors = 0;
    for (size_t i = 0; i < count; i++)
        errors += findings[i]->severity == SEVERITY_ERROR;
    Arena *arena = xml->report->arena;
    open_element(xml, element);
    attribute(xml, "name", name);
    attribute(xml, "tests", format(arena, "%zu", MAX(count, 1)));
    attribute(xml, "failures", format(arena, "%zu", errors));
    attribute(xml, "errors", "0");
    attribute(xml, "skipped", format(arena, "%zu", count - errors));
}

/* Consumers merge cases of one name, so `repeat` numbers those at one place. */
static void add_case(const Xml *xml, const Finding *finding, size_t repeat) {
    Arena *arena = xml->report->arena;
    ArenaMark mark = arena_mark(arena);
    Place place = place_in_repository(xml->report, finding->span, "CI_PROJECT_DIR");
    const char *where =
        place.cell ? place.cell : format(arena, "%u:%u", place.start.line, place.start.column);
    open_element(xml, "testcase");
    attribute(xml, "name",
              format(arena, "%s%s",
                     report_words(xml->report, KEEP(arena, junit_case, finding->rule, where)),
                     repeat ? format(arena, " (%zu)", repeat + 1) : ""));
    attribute(xml, "classname", place.path);
    attribute(xml, "file", place.path);
    attribute(xml, "line", format(arena, "%u", place.start.line));
    open_element(xml, finding->severity == SEVERITY_ERROR ? "failure" : "skipped");
    attribute(xml, "message", report_words(xml->report, finding->message));
    if (finding->severity == SEVERITY_ERROR)
        attribute(xml, "type", finding->rule);
    must(LIBXML(xmlTextWriterWriteString)(
        xml->writer, xml_text(arena, finding_in_full(xml->report, finding, "\n"))));
    close_element(xml);
    close_element(xml);
    arena_rewind(arena, mark);
}

static void add_suite(const Xml *xml, Finding *const *findings, size_t count) {
    Place place = place_in_repository(xml->report, findings[0]->span, "CI_PROJECT_DIR");
    open_group(xml, "testsuite", place.path, findings, count);
    for (size_t i = 0, repeat = 0; i < count; i++) {
        repeat = i && findings[i]->span.start == findings[i - 1]->span.start ? repeat + 1 : 0;
        add_case(xml, findings[i], repeat);
    }
    close_element(xml);
}

/* Some consumers take a report without a case for a failure. */
static void add_lone_case(const Xml *xml) {
    open_group(xml, "testsuite", "rulec", NULL, 0);
    open_element(xml, "testcase");
    attribute(xml, "name", "check");
    attribute(xml, "classname", "rulec");
    close_element(xml);
    close_element(xml);
}

static int append(void *out, const char *bytes, int length) {
    buf_add(out, (Str){bytes, (size_t)length});
    return length;
}

void write_junit(Buf *out, const Report *report) {
    xmlOutputBuffer *sink = LIBXML(xmlOutputBufferCreateIO)(append, NULL, out, NULL);
    Xml xml = {sink ? LIBXML(xmlNewTextWriter)(sink) : NULL, report};
    if (!xml.writer)
        out_of_memory();
    must(LIBXML(xmlTextWriterSetIndent)(xml.writer, 1));
    must(LIBXML(xmlTextWriterStartDocument)(xml.writer, NULL, "UTF-8", NULL));
    Finding *const *findings = report->findings.items;
    size_t count = report->findings.count;
    open_group(&xml, "testsuites", "rulec", findings, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && findings[end]->span.source == findings[first]->span.source)
            end++;
        add_suite(&xml, findings + first, end - first);
    }
    if (!count)
        add_lone_case(&xml);
    must(LIBXML(xmlTextWriterEndDocument)(xml.writer));
    LIBXML(xmlFreeTextWriter)(xml.writer);
}
