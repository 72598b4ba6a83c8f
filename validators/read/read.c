#include "validators/read/read.h"

#include "validators/base/limits.h"
#include "validators/base/messages/read.h"
#include "validators/read/format.h"

/* A format's first name is its usual one. Each is an extension too. */
static const struct {
    const char *name;
    DataFormat format;
} NAMES[] = {
    {"json", FORMAT_JSON},         {"jsonc", FORMAT_JSONC}, {"jsonl", FORMAT_JSON_LINES},
    {"ndjson", FORMAT_JSON_LINES}, {"csv", FORMAT_CSV},     {"tsv", FORMAT_TSV},
    {"tab", FORMAT_TSV},           {"xlsx", FORMAT_XLSX},   {"xlsm", FORMAT_XLSX},
    {"ods", FORMAT_ODS},           {"yaml", FORMAT_YAML},   {"yml", FORMAT_YAML},
    {"xml", FORMAT_XML},
};

static const struct {
    Reader *read;
    TreeParser *parse;
} READERS[] = {
    [FORMAT_JSON] = {read_tree, json_trees},
    [FORMAT_JSONC] = {read_tree, json_trees},
    [FORMAT_JSON_LINES] = {read_tree, json_trees},
    [FORMAT_YAML] = {read_tree, yaml_trees},
    [FORMAT_XML] = {read_tree, xml_trees},
    [FORMAT_CSV] = {read_csv, NULL},
    [FORMAT_TSV] = {read_csv, NULL},
    [FORMAT_XLSX] = {read_workbook, NULL},
    [FORMAT_ODS] = {read_workbook, NULL},
};

DataFormat format_named(Str name) {
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (str_is(name, NAMES[i].name))
            return NAMES[i].format;
    return FORMAT_NONE;
}

const char *format_name(DataFormat format) {
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (NAMES[i].format == format)
            return NAMES[i].name;
    return "";
}

/* In lower case; empty when it is too long to be one of ours. */
static Str extension_of(const char *path, char letters[8]) {
    const char *dot = strrchr(path, '.');
    size_t len = dot && strlen(dot) <= 8 ? strlen(dot + 1) : 0;
    for (size_t i = 0; i < len; i++)
        letters[i] = (char)(dot[i + 1] >= 'A' && dot[i + 1] <= 'Z' ? dot[i + 1] | ' ' : dot[i + 1]);
    return (Str){letters, len};
}

DataFormat format_of_path(const char *path) {
    return format_named(extension_of(path, (char[8]){0}));
}

DataFormat format_for(const char *path, const TableFrom *from) {
    Str extension = extension_of(path, (char[8]){0});
    DataFormat usual = format_named(extension);
    if (from->format != FORMAT_NONE && (from->format != FORMAT_CSV || usual != FORMAT_TSV))
        return from->format;
    /* Games give JSON files all kinds of names; these say that a file is something else. */
    if (usual != FORMAT_NONE || str_is(extension, "xls") || str_is(extension, "numbers") ||
        str_is(extension, "toml"))
        return usual;
    /* Excel saves its tab-separated "Unicode text" as .txt. */
    return str_is(extension, "txt") ? FORMAT_TSV : FORMAT_JSON;
}

bool format_is_workbook(DataFormat format) {
    return READERS[format].read == read_workbook;
}

bool format_has_columns(DataFormat format) {
    return format_is_workbook(format) || READERS[format].read == read_csv;
}

bool format_shares_work(DataFormat format) {
    return READERS[format].read == read_csv || READERS[format].parse == json_trees ||
           format == FORMAT_XML;
}

bool wants_several_sheets(const ReadRequest *request) {
    Strs sheets = request->from.sheets;
    return sheets.count > 1 ||
           (sheets.count &&
            glob_has_wildcard(*sheets.items, request->outline ? &request->outline->fields : NULL));
}

Document document_open(Worker *worker, Source *source, DataFormat format, bool is_shared) {
    source->format = format;
    return (Document){worker, source, is_shared, .mark = arena_mark(&worker->scratch)};
}

const Value *document_trees(Document *document) {
    if (!document->is_parsed)
        document->trees = READERS[document->source->format].parse(
            document->worker, document->source, &document->broken);
    document->is_parsed = true;
    return &document->trees;
}

Rows document_rows(Document *document, const ReadRequest *request) {
    Worker *worker = document->worker;
    Source *source = document->source;
    if (source->format != FORMAT_NONE)
        return READERS[source->format].read(document, request);
    source_set_text(&worker->arena, source, STR(""));
    Finding *finding = report(worker, RULE_SYNTAX_ERROR, (Span){source->id, 0, 0},
                              SAY(format_not_read, strrchr(source->path, '.')));
    finding->help = WORDS(save_in_known_format);
    return (Rows){.broken = true};
}

void document_close(Document *document) {
    if (document->book)
        workbook_close(document->book);
    arena_rewind(&document->worker->scratch, document->mark);
}

Rows read_rows(Worker *worker, Source *source, const ReadRequest *request) {
    Document document = document_open(worker, source, format_for(source->path, &request->from),
                                      wants_several_sheets(request));
    Rows rows = document_rows(&document, request);
    document_close(&document);
    return rows;
}

void report_too_many_faults(Worker *worker, Span span) {
    report(worker, RULE_LIMIT_EXCEEDED, span, SAY(too_many_syntax_errors, MOST_SYNTAX_ERRORS));
}

void report_too_many_cells(Worker *worker, Span span) {
    report(worker, RULE_LIMIT_EXCEEDED, span, SAY(too_many_cells, MOST_CELLS));
}

void report_too_many_columns(Worker *worker, Span span) {
    report(worker, RULE_LIMIT_EXCEEDED, span, SAY(too_many_columns, MOST_COLUMNS));
}

void report_too_many_items(Worker *worker, Span span) {
    report(worker, RULE_LIMIT_EXCEEDED, span, SAY(too_many_listed_rows, LIMIT_ROWS));
}

void report_too_deep(Worker *worker, Span span) {
    report(worker, RULE_LIMIT_EXCEEDED, span, SAY(data_nested_too_deep, LIMIT_NESTING));
}

bool refuse_conflict(Worker *worker, const Source *source) {
    const char *text = source->text.ptr, *end = text + source->text.len;
    for (const char *at = text + source_bom(source); at; at = at ? at + 1 : NULL) {
        bool is_marker = (*at == '<' || *at == '>') && strspn(at, *at == '<' ? "<" : ">") == 7;
        if (is_marker && strchr(" \r\n", at[7])) {
            Span span = {source->id, (uint32_t)(at - text), (uint32_t)(at - text) + 7};
            report(worker, RULE_SYNTAX_ERROR, span, SAY(conflict_marker))->help =
                WORDS(finish_the_merge);
            return true;
        }
        at = memchr(at, '\n', (size_t)(end - at));
    }
    return false;
}
