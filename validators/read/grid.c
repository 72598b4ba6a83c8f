#include "validators/read/grid.h"

#include "validators/base/messages/read.h"
#include "validators/read/cell.h"
#include "validators/read/format.h"

typedef struct Column {
    const Value *range; /* a cell such as 1-10, which a spreadsheet could have made a date of */
    bool has_commas;
    unsigned hints;
} Column;

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool repeats_header(const Grid *grid, const Line *line) {
    if (line->count < 2 || line->count != grid->header.count)
        return false;
    for (size_t i = 0; i < line->count; i++) {
        const Value *cell = &line->cells[i], *name = &grid->header.cells[i];
        if (cell->kind != name->kind ||
            (cell->kind == VALUE_TEXT && !str_equal(value_text(cell), value_text(name))))
            return false;
    }
    return filled_cells(line) > 1;
}

/* An unquoted separator has moved the line's cells, so the row is left out. */
static bool overflows(Grid *grid, const Line *line) {
    for (size_t i = grid->header.count; i < line->count; i++) {
        if (line->cells[i].kind == VALUE_ABSENT)
            continue;
        report(grid->worker, RULE_SYNTAX_ERROR, value_span(&line->cells[i]),
               SAY(line_too_long, line->count, grid->header.count))
            ->help = WORDS(quote_the_separator);
        grid->broken = true;
        return true;
    }
    return false;
}

static void keep_rows(Grid *grid) {
    size_t kept = 0, faults = 0;
    EACH (line, grid->body) {
        if (overflows(grid, line)) {
            if (++faults < MOST_SYNTAX_ERRORS)
                continue;
            report_too_many_faults(grid->worker, line->span);
            break;
        }
        if (!repeats_header(grid, line))
            grid->body.items[kept++] = *line;
    }
    grid->body.count = kept;
}

bool cell_is_range(Str text) {
    size_t marks = 0;
    for (size_t i = 0; i < text.len; i++) {
        if (!is_digit(text.ptr[i]) && ((text.ptr[i] != '-' && text.ptr[i] != '/') || marks++))
            return false;
    }
    return marks && text.len <= 7 && is_digit(*text.ptr) && is_digit(text.ptr[text.len - 1]);
}

static Column *survey_columns(const Grid *grid, bool *filled) {
    size_t width = grid->header.count;
    Column *columns = NEW_ARRAY(&grid->worker->scratch, Column, width);
    EACH (line, grid->body) {
        for (size_t i = 0; i < MIN(line->count, width); i++) {
            const Value *cell = &line->cells[i];
            filled[i] |= cell->kind != VALUE_ABSENT;
            if (cell->kind != VALUE_TEXT)
                continue;
            Str text = value_text(cell);
            if (grid->separator == ';' && !columns[i].has_commas)
                columns[i].has_commas = memchr(text.ptr, ',', text.len);
            size_t digits = 0;
            while (digits < text.len && is_digit(text.ptr[digits]))
                digits++;
            if (digits == text.len || (*text.ptr > '9' && *text.ptr <= '~'))
                continue;
            columns[i].hints |= cell_decimal_hint(text);
            if (!columns[i].range && cell_is_range(text))
                columns[i].range = cell;
        }
    }
    unsigned whole_file = 0;
    for (size_t i = 0; i < width; i++)
        whole_file |= columns[i].hints;
    for (size_t i = 0; i < width; i++) {
        columns[i].hints = columns[i].hints ? columns[i].hints : whole_file;
        /* Semicolons go with decimal commas, so 1,500 cannot be presumed to be in the thousands. */
        if (!columns[i].hints && columns[i].has_commas)
            columns[i].hints = CELL_DECIMAL_POINT | CELL_DECIMAL_COMMA;
    }
    return columns;
}

static void vet_cell(Worker *worker, Value *cell, const Column *column) {
    Str text = value_text(cell);
    if (cell_is_error(text)) {
        report(worker, RULE_CELL_ERROR, value_span(cell), SAY(cell_holds_error, text))->help =
            text.ptr[1] == '#' ? WORDS(widen_the_column) : WORDS(repair_the_formula);
    } else if (column->range && cell_is_date(text)) {
        Finding *finding = report(worker, RULE_AMBIGUOUS_VALUE, value_span(cell),
                                  SAY(date_among_ranges, QUOTED(text)));
        add_note(worker, finding, value_span(column->range), SAY(range_as_typed));
        finding->help = WORDS(dates_from_ranges);
    } else {
        if (!(cell->flags & (CELL_DECIMAL_POINT | CELL_DECIMAL_COMMA)))
            cell->flags |= column->hints & 0x7F;
        return;
    }
    *cell = value_at(VALUE_BAD, value_span(cell));
}

static bool is_wanted(const Grid *grid, const ColumnLayout *layout, const Line *line, Rows *rows) {
    Arena *scratch = &grid->worker->scratch;
    ArenaMark mark = arena_mark(scratch);
    Value row = fill_row(scratch, layout, line);
    bool wanted = row_is_wanted(grid->worker, grid->request, &row, rows);
    arena_rewind(scratch, mark);
    return wanted;
}

static Rows make_rows(Grid *grid) {
    Worker *worker = grid->worker;
    const ReadRequest *request = grid->request;
    size_t width = grid->header.count;
    bool *filled = NEW_ARRAY(&worker->scratch, bool, width);
    const Column *columns = survey_columns(grid, filled);
    const ColumnLayout *layout = lay_out_columns(grid, filled);
    Rows rows = {.broken = grid->broken, .header = grid->header.span};
    rows.blank = fill_row(&worker->arena, layout, &(Line){.span = grid->header.span});
    size_t kept = 0;
    EACH (line, grid->body)
        if (!request->from.filters.count || is_wanted(grid, layout, line, &rows))
            grid->body.items[kept++] = *line;
    grid->body.count = kept;
    rows.items = arena_alloc(&worker->arena, kept * sizeof(Value));
    Value *cells = NEW_ARRAY(&worker->scratch, Value, width);
    EACH (line, grid->body) {
        Line vetted = {cells, MIN(line->count, width), line->span, line->number};
        for (size_t i = 0; i < vetted.count; i++) {
            cells[i] = line->cells[i];
            if (cells[i].kind == VALUE_TEXT && (grid->namings[i].field || !request->fields.count))
                vet_cell(worker, &cells[i], &columns[i]);
        }
        rows.items[rows.count] = fill_row(&worker->arena, layout, &vetted);
        finish_row(worker, request, &rows.items[rows.count++]);
    }
    return rows;
}

static Rows no_header(Worker *worker, Span span, Lines lines, const ReadRequest *request) {
    Strs fields = request->fields;
    Buf names = {0};
    for (size_t i = 0; i < MIN(fields.count, 6U); i++)
        buf_printf(&names, "%s%.*s", i ? ", " : "", STR_ARG(fields.items[i]));
    buf_puts(&names, fields.count > 6 ? "…" : "");
    Finding *finding = report(worker, RULE_MISSING_FIELD, span,
                              request->from.transposed ? SAY(no_side_header) : SAY(no_header));
    if (!request->from.transposed)
        add_help(worker, finding,
                 grid_fields_named(worker, lines,
                                   &(ReadRequest){.from.transposed = true, .fields = fields})
                     ? SAY(declare_transposed)
                     : SAY(start_with_header, buf_str(&names)));
    buf_free(&names);
    return (Rows){.broken = true};
}

/* The header's own line is no comment, though its first column may be one. */
static Header header_among_comments(Worker *worker, Lines *lines, const ReadRequest *request) {
    Header header = find_header(worker, *lines, request->fields);
    if (!request->from.comments.count || request->from.transposed)
        return header;
    Lines plain = without_comment_lines(&worker->scratch, *lines, request->from.comments);
    Header other = find_header(worker, plain, request->fields);
    if (other.matches || !header.matches) {
        *lines = plain;
        return other;
    }
    Line names = lines->items[header.line];
    *lines = (Lines){0};
    PUSH(&worker->scratch, *lines, names);
    EACH (line, plain)
        if (line->span.start > names.span.start)
            PUSH(&worker->scratch, *lines, *line);
    lines->items->number = lines->count > 1 ? lines->items[1].number - 1 : 0;
    return (Header){0, header.matches};
}

Rows grid_rows(Worker *worker, Span file, Lines lines, const ReadRequest *request, char separator) {
    const TableFrom *from = &request->from;
    if (from->transposed && !(lines = transpose(worker, file, lines, request)).count)
        return (Rows){.broken = true};
    Lines candidates = {lines.items, from->transposed ? 1 : lines.count, 0};
    Header header = header_among_comments(worker, &candidates, request);
    lines = from->transposed ? lines : candidates;
    if (request->fields.count && !header.matches)
        return no_header(worker, lines.count ? lines.items[0].span : file, lines, request);
    if (!lines.count)
        return (Rows){0};
    const Line *names = &lines.items[header.line], *first = names + 1,
               *end = lines.items + lines.count;
    if (names->count > MOST_CELLS / lines.count) {
        report_too_many_cells(worker, file);
        return (Rows){.broken = true};
    }
    while (first < end && first->number - names->number <= from->skip)
        first++;
    size_t count = (size_t)(end - first);
    Grid grid = {worker,
                 request,
                 *names,
                 {arena_copy(&worker->scratch, first, count * sizeof *first), count, count},
                 .separator = separator};
    doubt_above_header(&grid, lines.items, names);
    if (from->comments.count && !from->transposed)
        drop_comment_cells(&grid);
    keep_rows(&grid);
    grid.namings = name_columns(worker, &grid.header, request);
    doubt_lines(&grid);
    return make_rows(&grid);
}
