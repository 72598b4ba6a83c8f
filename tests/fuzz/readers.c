/* The targets for data files. */
#include <cJSON.h>

#include "tests/fuzz/fuzz.h"
#include "tests/workbooks/pack.h"
#include "validators/base/number.h"
#include "validators/base/rewrite.h"
#include "validators/read/cell.h"
#include "validators/read/read.h"
#include "validators/read/scan.h"

static void promise_cell(Worker *worker, Value cell) {
    Value truth = cell;
    int scale = (int)(cell.start % 4);
    int64_t scaled = 0;
    cell_as_bool(worker, &truth);
    cell_as_number(worker, &cell, (NumberWanted){scale, -5000, cell.start % 3 ? 5000 : INT64_MAX});
    PROMISE(cell.kind != VALUE_NUMERAL ||
            number_parse(value_text(&cell), scale, &scaled) != NUMBER_MALFORMED);
}

static void promise_value(Worker *worker, const Value *value) {
    promise_span(worker, value_outer_span(value));
    PROMISE(value->kind != VALUE_BAD || worker->findings.count);
    if (value->kind == VALUE_LIST || value->kind == VALUE_OBJECT)
        for (size_t i = 0; i < (size_t)value->len * (value->kind == VALUE_OBJECT ? 2 : 1); i++)
            promise_value(worker, &value->as.items[i]);
    if (value->kind != VALUE_TEXT)
        return;
    Str text = value_text(value);
    promise_utf8(text);
    PROMISE(value->flags & VALUE_UNUSUAL || !unusual_flag(text));
    Span half = text_span(value, text.len / 2, text.len);
    PROMISE(value->start <= half.start && half.start <= half.end && half.end <= value->end);
    if (value->flags & VALUE_CELL)
        promise_cell(worker, *value);
}

/* Returns the source if it was read without a finding. */
static const Source *read_as(Worker *worker, const char *path, Str bytes, ReadRequest request) {
    size_t before = worker->findings.count;
    Source *source = sources_add_text(&worker->run->sources, path, bytes);
    Rows rows = read_rows(worker, source, &request);
    bool clean = worker->findings.count == before;
    PROMISE(!rows.broken || !clean);
    for (size_t i = 0; i < rows.count; i++)
        promise_value(worker, &rows.items[i]);
    return clean ? source : NULL;
}

void fuzz_json(Worker *worker, Str input) {
    const Source *clean = read_as(worker, "t.json", input, (ReadRequest){0});
    /* Older versions of cJSON refuse a number of more than 63 characters. */
    if (clean && clean->text.len < 64) {
        cJSON *second_opinion =
            cJSON_ParseWithOpts(clean->text.ptr + source_bom(clean), NULL, true);
        PROMISE(second_opinion);
        cJSON_Delete(second_opinion);
    }
    read_as(worker, "t.jsonl", input, (ReadRequest){0});
    read_as(worker, "t.jsonc", input,
            (ReadRequest){.from.under = input.len % 2 ? STR("a.b") : STR(""),
                          .from.keyed = true,
                          .key_field = STR("id")});
}

static Str FIELDS[] = {{"name", 4}, {"a", 1}, {"max_hp", 6}};

static ReadRequest with_or_without_fields(Str input) {
    return (ReadRequest){.fields = {FIELDS, input.len % 2 ? COUNT_OF(FIELDS) : 0, 0}};
}

/* Clauses that suit the seeds now and then, and a list, a record and HTML to shape them into. */
static ReadRequest with_clauses(Arena *arena, Str input) {
    static const Outline html = {.kind = OUTLINE_HTML}, record = {.kind = OUTLINE_RECORD},
                         list = {.kind = OUTLINE_LIST, .item = &record};
    static Str markers[] = {{"#", 1}, {"//", 2}};
    const Outline *const parts[] = {&html, &list, &record};
    Outline *outline = arena_copy(arena, &record, sizeof record);
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++)
        *map_slot(arena, &outline->fields, FIELDS[i]) = (void *)parts[i];
    return (ReadRequest){.fields = {FIELDS, COUNT_OF(FIELDS), 0},
                         .outline = outline,
                         .key_field = STR("id"),
                         .from = {.under = input.len % 3 ? STR("") : STR("*.{name}"),
                                  .keyed = input.len % 5 == 0,
                                  .transposed = input.len & 1,
                                  .skip = input.len % 3,
                                  .comments = {markers, input.len & 2, 0}}};
}

void fuzz_csv(Worker *worker, Str input) {
    read_as(worker, input.len & 2 ? "t.tsv" : "t.csv", input, with_or_without_fields(input));
    read_as(worker, "t.csv", input, with_clauses(&worker->arena, input));
}

void fuzz_yaml(Worker *worker, Str input) {
    read_as(worker, "t.yaml", input, (ReadRequest){0});
    read_as(worker, "t.yaml", input, with_clauses(&worker->arena, input));
}

void fuzz_xml(Worker *worker, Str input) {
    read_as(worker, "t.xml", input, (ReadRequest){0});
    read_as(worker, "t.xml", input, with_clauses(&worker->arena, input));
}

/* The input is the file's content.xml. */
void fuzz_ods(Worker *worker, Str input) {
    Buf bytes = zip_of((Part[]){{"content.xml", input}}, 1);
    read_as(worker, "t.ods", buf_str(&bytes), with_or_without_fields(input));
    buf_free(&bytes);
}

static Str take_part(Str *rest) {
    ptrdiff_t end = str_find(*rest, STR("\f"));
    Str part = end < 0 ? *rest : str_slice(*rest, 0, (size_t)end);
    *rest = str_slice(*rest, part.len + (end >= 0), rest->len);
    return part;
}

/* Checksums keep a fuzzer out of a zip file's parts. So an input is either a zip file, or the XML
   of a sheet, its strings and its styles with form feeds between them. */
void fuzz_sheet(Worker *worker, Str input) {
    if (str_starts_with(input, STR("PK"))) {
        read_as(worker, "t.xlsx", input, with_or_without_fields(input));
        return;
    }
    Str rest = input, sheet = take_part(&rest), strings = take_part(&rest);
    Buf bytes =
        workbook_of(sheet, strings.len ? strings : STR("<a/>"), rest.len ? rest : STR("<a/>"));
    read_as(worker, "t.xlsx", buf_str(&bytes), with_or_without_fields(input));
    buf_free(&bytes);
}
