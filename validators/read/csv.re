/* Reads CSV and TSV, whichever separator, encoding and line ending they were saved with. */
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
    bool broken, in_conflict;
    Values cells; /* of the line being read */
    size_t previous_width;
} Csv;

static Span span_of(const Csv *csv, const char *start, const char *end) {
    return (Span){csv->source, (uint32_t)(start - csv->text), (uint32_t)(end - csv->text)};
}

static void fault(Csv *csv, const char *start, size_t length, const char *message,
                  const char *help) {
    csv->faults++;
    if (!csv->trial)
        report_printf(csv->worker, RULE_SYNTAX_ERROR, span_of(csv, start, start + length), "%s",
                      message)
            ->help = message_legacy(help);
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
        fault(csv, quote, 1, "stray quote in a cell",
              "put quotes around the whole cell, and double each quote inside it");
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
    fault(csv, quote, 1,
          same_line ? "this quote opens a cell, but text follows the one that closes it"
                    : "this quote opens a cell that is never closed",
          "put quotes around the whole cell, and double each quote inside it");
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
    }
}

/* Skips a marker's line, and the second side of its conflict. */
static bool skip_conflict(Csv *csv) {
    const char *at = csv->at, *marker;
    /*!re2c
        "<"{7} [ \r\n] {
            fault(csv, csv->at, 7, "merge-conflict marker",
                  "finish the merge: keep one side, and remove the markers");
            csv->in_conflict = csv->broken = true;
            csv->at = line_end(csv, csv->at);
            return true;
        }
        ("="{7} | "|"{7}) [ \r\n] {
            if (!csv->in_conflict)
                return false;
            ptrdiff_t last = str_find((Str){csv->at, (size_t)(csv->end - csv->at)}, STR(">>>>>>>"));
            csv->at = line_end(csv, csv->at + MAX(last, 0));
            csv->in_conflict = false;
            return true;
        }
        * { return false; }
    */
}

static Lines read_lines(Csv *csv, size_t most) {
    Arena *scratch = &csv->worker->scratch;
    Lines lines = {0};
    while (lines.count < most && csv->faults < MOST_SYNTAX_ERRORS &&
           csv->cell_count <= MOST_CELLS) {
        csv->at += strspn(csv->at, "\r\n");
        const char *start = csv->at;
        if (start >= csv->end)
            break;
        if (skip_conflict(csv))
            continue;
        csv->cells.count = 0;
        csv->cell_count++;
        bool whole = read_cells(csv);
        Line line = {csv->cells.items, csv->cells.count, span_of(csv, start, csv->at)};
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
static size_t score_separator(Csv csv, Strs fields) {
    ArenaMark mark = arena_mark(&csv.worker->scratch);
    csv.trial = true;
    Lines lines = read_lines(&csv, HEADER_SEARCH_LINES);
    Header header = find_header(csv.worker, lines, fields);
    size_t width = lines.count ? lines.items[header.line].count : 0, alike = 0;
    EACH (line, lines)
        alike += width > 1 && line->count == width;
    arena_rewind(&csv.worker->scratch, mark);
    return header.matches << 16 | alike << 8 | MIN(width, 255U);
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
static Rows read_separated(Worker *worker, Source *source, const ReadRequest *request,
                           const char *separators) {
    Strs fields = request->fields;
    if (!decode_any(worker, source))
        return (Rows){.broken = true};
    Str text = source->text;
    Csv csv = {.worker = worker,
               .source = source->id,
               .text = text.ptr,
               .at = text.ptr + source_bom(source),
               .end = text.ptr + text.len};
    if (!take_stated_separator(&csv)) {
        size_t best = 0;
        for (Csv trial = csv; (trial.separator = *separators); separators++) {
            size_t score = 1 + score_separator(trial, fields);
            if (score > best)
                csv.separator = trial.separator;
            best = MAX(best, score);
        }
    }
    ArenaMark mark = arena_mark(&worker->scratch);
    Span start = span_of(&csv, csv.at, csv.at);
    Lines lines = read_lines(&csv, SIZE_MAX);
    Rows rows = {.broken = true};
    if (csv.cell_count > MOST_CELLS)
        report_too_many_cells(worker, start);
    else if (csv.faults >= MOST_SYNTAX_ERRORS)
        report_too_many_faults(worker, span_of(&csv, csv.at, csv.at));
    else if (!csv.broken || !fields.count || find_header(worker, lines, fields).matches)
        rows = grid_rows(worker, start, lines, request, csv.separator);
    arena_rewind(&worker->scratch, mark);
    rows.broken |= csv.broken;
    return rows;
}

Rows read_csv(Worker *worker, Source *source, const ReadRequest *request) {
    return read_separated(worker, source, request, ",;\t|");
}

Rows read_tsv(Worker *worker, Source *source, const ReadRequest *request) {
    return read_separated(worker, source, request, "\t,;");
}
