/* Reads CSV and TSV, whichever separator, encoding and line ending they were saved with. */
#include "validators/base/messages/read.h"
#include "validators/base/rewrite.h"
#include "validators/read/encoding.h"
#include "validators/read/format.h"
#include "validators/read/grid.h"
#include "validators/read/scan.h"

/*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = at;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;

    newline = "\r"* "\n" | "\r";
*/

typedef struct Csv {
    Worker *worker;
    uint32_t source;
    const char *text, *at, *end;
    char separator;
    bool trial; /* of a separator: nothing is reported or kept */
    size_t faults, cell_count;
    bool broken, in_conflict, too_wide;
    Strs comments;
    Spans withheld; /* those not yet reached */
    Values cells;   /* of the line being read */
    size_t previous_width;
} Csv;

/* A file's lines, kept for the next table that reads it in the same way. */
typedef struct CsvLines {
    Csv csv;
    Lines lines;
} CsvLines;

static Span span_of(const Csv *csv, const char *start, const char *end) {
    return (Span){csv->source, (uint32_t)(start - csv->text), (uint32_t)(end - csv->text)};
}

static void fault(Csv *csv, const char *start, size_t length, const Message *message) {
    csv->faults++;
    if (!csv->trial)
        report(csv->worker, RULE_SYNTAX_ERROR, span_of(csv, start, start + length), *message)
            ->help = message == WORDS(conflict_marker) ? WORDS(finish_the_merge)
                                                       : WORDS(quote_the_whole_cell);
}

static bool ends_line(const Csv *csv, const char *at) {
    return at >= csv->end || *at == '\n' || *at == '\r';
}

static const char *line_end(const Csv *csv, const char *at) {
    while (!ends_line(csv, at))
        at++;
    return at;
}

static const char *skip_spaces(const char *at) {
    while (*at == ' ')
        at++;
    return at;
}

static Value cell_of(const Csv *csv, const char *start, const char *end) {
    if (start == end)
        return value_at(VALUE_ABSENT, span_of(csv, start, end));
    return value_of_text((Str){start, (size_t)(end - start)}, span_of(csv, start, end));
}

/* Tab-separated files are often written with no quoting at all, so a quote in them is only text. */
static Value plain_cell(Csv *csv) {
    const char *start = csv->at, *at = start, *quote = NULL;
    unsigned flags = VALUE_CELL;
    for (;; at++) {
        at = skip_usual(at, csv->separator, '"');
        if (*at == csv->separator || ends_line(csv, at))
            break;
        if (*at != '"')
            flags |= VALUE_UNUSUAL;
        else if (!quote && csv->separator != '\t')
            quote = at;
    }
    csv->at = MIN(at, csv->end);
    if (quote) {
        flags |= VALUE_FAULTY;
        fault(csv, quote, 1, WORDS(stray_quote_in_cell));
    }
    size_t from = 0, to = 0;
    trim_cell((Str){start, (size_t)(csv->at - start)}, &from, &to);
    Value cell = cell_of(csv, start + from, start + to);
    cell.flags = from < to ? flags & 0x7F : 0;
    return cell;
}

/* Finds the closing quote, or returns NULL. Doubled quotes and line endings are rewritten. */
static const char *quoted_body(const Csv *csv, const char *body, Rewrite *rewrite,
                               unsigned *flags) {
    for (const char *at = body, *marker; at < csv->end;) {
        const char *piece = at = skip_usual(at, '"', '"');
        size_t from = (size_t)(piece - body);
        /*!re2c
            ["] { return piece; }
            ["]["] { rewrite_replace(rewrite, from, from + 2, STR("\"")); continue; }
            [\t\n] { continue; }
            "\r"{1,2} "\n" | "\r" {
                rewrite_replace(rewrite, from, (size_t)(at - body), STR("\n"));
                continue;
            }
            * { *flags |= VALUE_UNUSUAL; continue; }
        */
    }
    return NULL;
}

/* Two stray quotes can pair up into a valid cell. Each line that it spans is then a whole row, with
   none of the spaces that follow a comma in prose. */
static bool swallows_rows(const Csv *csv, const char *body, const char *close) {
    size_t width = csv->cells.count + 1, lines = 0;
    if (csv->previous_width < 3 || !memchr(body, '\n', (size_t)(close - body)))
        return false;
    for (const char *at = body; at < close || !ends_line(csv, at); at++) {
        if (*at == csv->separator && (at[1] == ' ' || ++width > csv->previous_width))
            return false;
        if (*at == '\n' && width != csv->previous_width)
            return false;
        lines += *at == '\n';
        width = *at == '\n' ? 1 : width;
    }
    return lines && width == csv->previous_width;
}

/* Returns false if the quote opens no cell. */
static bool quoted_cell(Csv *csv, const char *quote, Value *cell) {
    const char *body = quote + 1;
    Rewrite rewrite = {.parent.as.text = body};
    unsigned flags = VALUE_CELL | VALUE_QUOTED;
    const char *close = quoted_body(csv, body, &rewrite, &flags);
    const char *after = close ? skip_spaces(close + 1) : NULL;
    if (close && (*after == csv->separator || ends_line(csv, after)) &&
        !swallows_rows(csv, body, close)) {
        rewrite.parent = cell_of(csv, body, close);
        *cell = rewrite_finish(&rewrite, csv->trial ? &csv->worker->scratch : &csv->worker->arena);
        cell->flags |= body < close ? flags & 0x7F : 0;
        csv->at = after;
        return true;
    }
    rewrite_abandon(&rewrite);
    bool same_line = close && !memchr(body, '\n', (size_t)(close - body)) &&
                     !memchr(body, '\r', (size_t)(close - body));
    if (same_line && csv->separator == '\t') {
        *cell = plain_cell(csv);
        return true;
    }
    fault(csv, quote, 1, same_line ? WORDS(text_after_quoted_cell) : WORDS(cell_never_closed));
    return false;
}

/* Returns false, at the end of the line, for one that cannot be read. */
static bool read_cells(Csv *csv) {
    for (;; csv->at++) {
        const char *first = skip_spaces(csv->at);
        Value cell;
        if (*first != '"') {
            cell = plain_cell(csv);
        } else if (!quoted_cell(csv, first, &cell)) {
            csv->at = line_end(csv, first);
            return false;
        }
        PUSH(&csv->worker->scratch, csv->cells, cell);
        if (csv->at >= csv->end || *csv->at != csv->separator || ++csv->cell_count > MOST_CELLS)
            return true;
        if ((csv->too_wide = csv->cells.count == MOST_COLUMNS))
            return true;
    }
}

/* Seven of one sign. A spreadsheet that saved the file again has put separators after them. */
static bool at_marker(const Csv *csv) {
    const char *at = csv->at;
    if (*at != '<' && *at != '=' && *at != '>' && *at != '|')
        return false;
    const char *after = at + strspn(at, (char[]){*at, 0});
    return after == at + 7 &&
           (*after == ' ' || *after == csv->separator || ends_line(csv, after)) &&
           (*at != csv->separator || csv->in_conflict);
}

/* Skips a marker's line, and the second side of its conflict. */
static void skip_conflict(Csv *csv) {
    bool opened = csv->in_conflict;
    if (!opened || *csv->at == '<')
        fault(csv, csv->at, 7, WORDS(conflict_marker));
    csv->broken = true;
    csv->in_conflict = *csv->at == '<';
    if (opened && *csv->at != '<')
        csv->at += MAX(str_find((Str){csv->at, (size_t)(csv->end - csv->at)}, STR(">>>>>>>")), 0);
    csv->at = line_end(csv, csv->at);
}

/* A comment is free text, so one that is no line of cells is passed over in silence. */
static bool skip_rough_comment(Csv *csv) {
    const char *first = skip_spaces(csv->at);
    if (!starts_as_comment((Str){first, (size_t)(csv->end - first)}, csv->comments))
        return false;
    Csv trial = *csv;
    trial.trial = true;
    trial.cells = (Values){0};
    if (read_cells(&trial) && trial.faults == csv->faults)
        return false;
    csv->at = line_end(csv, first);
    return true;
}

static void skip_to_line(Csv *csv) {
    while (*csv->at == '\n' || *csv->at == '\r')
        csv->at++;
    if (csv->trial || !csv->withheld.count || csv->at < csv->text + csv->withheld.items->start)
        return;
    csv->at = MAX(csv->at, csv->text + csv->withheld.items->end);
    csv->withheld = (Spans){csv->withheld.items + 1, csv->withheld.count - 1, 0};
    skip_to_line(csv);
}

static Lines read_lines(Csv *csv, size_t most) {
    Arena *scratch = &csv->worker->scratch;
    Lines lines = {0};
    for (uint32_t number = 0; lines.count < most && csv->faults < MOST_SYNTAX_ERRORS &&
                              csv->cell_count <= MOST_CELLS && !csv->too_wide;
         number++) {
        skip_to_line(csv);
        const char *start = csv->at;
        if (start >= csv->end)
            break;
        if (at_marker(csv)) {
            skip_conflict(csv);
            continue;
        }
        if (csv->comments.count && skip_rough_comment(csv)) {
            number--;
            continue;
        }
        csv->cells.count = 0;
        csv->cell_count++;
        bool whole = read_cells(csv);
        Line line = {csv->cells.items, csv->cells.count, span_of(csv, start, csv->at), number};
        csv->broken |= !whole;
        if (!whole || !filled_cells(&line))
            continue;
        csv->previous_width = line.count;
        line.cells = arena_copy(scratch, line.cells, line.count * sizeof(Value));
        PUSH(scratch, lines, line);
    }
    return lines;
}

/* Most of all by the fields that the header then names, next by how many lines are as wide as it.
 */
static size_t score_separator(Csv csv, const ReadRequest *request) {
    ArenaMark mark = arena_mark(&csv.worker->scratch);
    csv.trial = true;
    Lines lines = read_lines(&csv, HEADER_SEARCH_LINES);
    Header header =
        find_header(csv.worker, lines, request->from.transposed ? (Strs){0} : request->fields);
    if (request->from.transposed)
        header.matches = grid_fields_named(csv.worker, lines, request);
    size_t width = lines.count ? lines.items[header.line].count : 0, alike = 0;
    EACH (line, lines)
        alike += width > 1 && line->count == width;
    arena_rewind(&csv.worker->scratch, mark);
    return csv.too_wide && !header.matches ? 255
                                           : header.matches << 16 | alike << 8 | MIN(width, 255U);
}

/* Excel's way to state the separator, on a first line that this skips. */
static bool take_stated_separator(Csv *csv) {
    const char *at = csv->at, *marker;
    /*!re2c
        separator = [\t!-~] \ ["a-zA-Z0-9];
        'sep=' separator+ newline | ["] 'sep=' separator ["] separator* newline {
            csv->separator = csv->at[4 + (*csv->at == '"')];
            csv->at = at;
            return true;
        }
        * { return false; }
    */
}

/* Of separators that do equally well, the first wins. */
static void choose_separator(Csv *csv, const char *separators, const ReadRequest *request) {
    size_t best = 0;
    for (Csv trial = *csv; (trial.separator = *separators); separators++) {
        size_t score = 1 + score_separator(trial, request);
        if (score > best)
            csv->separator = trial.separator;
        best = MAX(best, score);
    }
}

static bool reads_alike(const Csv *a, const Csv *b) {
    bool alike = a->separator == b->separator && a->comments.count == b->comments.count;
    for (size_t i = 0; alike && i < a->comments.count; i++)
        alike = str_equal(a->comments.items[i], b->comments.items[i]);
    return alike;
}

bool csv_decode(Document *document) {
    if (!document->is_parsed)
        document->broken = !decode_any(document->worker, document->source);
    document->is_parsed = true;
    return !document->broken;
}

Rows read_csv(Document *document, const ReadRequest *request) {
    Worker *worker = document->worker;
    Source *source = document->source;
    if (!csv_decode(document))
        return (Rows){.broken = true};
    Csv csv = {.worker = worker,
               .source = source->id,
               .text = source->text.ptr,
               .at = source->text.ptr + source_bom(source),
               .end = source->text.ptr + source->text.len,
               .comments = request->from.comments,
               .withheld = document->withheld};
    if (!take_stated_separator(&csv))
        choose_separator(&csv, source->format == FORMAT_TSV ? "\t,;" : ",;\t|", request);
    Span start = span_of(&csv, csv.at, csv.at);
    if (!document->lines || !reads_alike(&document->lines->csv, &csv)) {
        Lines lines = read_lines(&csv, SIZE_MAX);
        document->lines = arena_copy(&worker->scratch, &(CsvLines){csv, lines}, sizeof(CsvLines));
        source->separator = csv.separator;
    }
    csv = document->lines->csv;
    Lines lines = document->lines->lines;
    ArenaMark mark = arena_mark(&worker->scratch);
    Rows rows = {.broken = true};
    if (csv.too_wide)
        report_too_many_columns(worker, span_of(&csv, csv.at, csv.at));
    else if (csv.cell_count > MOST_CELLS)
        report_too_many_cells(worker, start);
    else if (csv.faults >= MOST_SYNTAX_ERRORS)
        report_too_many_faults(worker, span_of(&csv, csv.at, csv.at));
    else if (!csv.broken || !request->fields.count || grid_fields_named(worker, lines, request))
        rows = grid_rows(worker, start, lines, request, csv.separator);
    arena_rewind(&worker->scratch, mark);
    rows.broken |= csv.broken;
    return rows;
}
