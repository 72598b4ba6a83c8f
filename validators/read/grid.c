#include "validators/read/grid.h"

#include "validators/base/map.h"
#include "validators/base/unicode.h"
#include "validators/read/cell.h"
#include "validators/read/format.h"
#include "validators/read/scan.h"

/* A field of the rows: one column, or with dotted headers a record of several. */
typedef struct Member {
    Value name;
    size_t column;
    VEC(struct Member *) members;
    Map records; /* those of the members that have members, by name */
} Member;

typedef struct Grid {
    Worker *worker;
    Line header;
    Lines body;
    size_t width;
    char separator;
    bool broken;
} Grid;

typedef struct Column {
    bool filled;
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
        Finding *finding = report_printf(
            grid->worker, RULE_SYNTAX_ERROR, value_span(&line->cells[i]),
            "this line has %zu cells, but the header has %zu", line->count, grid->header.count);
        add_help_printf(grid->worker, finding,
                        "put double quotes around a cell that holds the separator");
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

/* Sorting a sheet can leave its header among the rows; those above must not pass for a title. */
static void check_above_header(Grid *grid, const Line *first, const Line *header) {
    size_t width = filled_cells(header);
    for (const Line *line = first; line < header && width > 2; line++) {
        bool has_number = false;
        for (const Value *cell = line->cells; cell < line->cells + line->count; cell++)
            has_number |= cell->kind == VALUE_TEXT && cell_is_number(value_text(cell));
        if (!has_number || filled_cells(line) < width - width / 4)
            continue;
        Finding *finding = report_printf(grid->worker, RULE_AMBIGUOUS_VALUE, line->span,
                                         "this looks like a row, but stands above the header");
        add_note_printf(grid->worker, finding, header->span, "the header");
        grid->broken = true;
        return;
    }
}

static bool is_range(Str text) {
    size_t marks = 0;
    for (size_t i = 0; i < text.len; i++) {
        if (!is_digit(text.ptr[i]) && ((text.ptr[i] != '-' && text.ptr[i] != '/') || marks++))
            return false;
    }
    return marks && text.len <= 7 && is_digit(*text.ptr) && is_digit(text.ptr[text.len - 1]);
}

static Column *survey_columns(const Grid *grid) {
    Column *columns = NEW_ARRAY(&grid->worker->scratch, Column, grid->width);
    EACH (line, grid->body) {
        for (size_t i = 0; i < MIN(line->count, grid->width); i++) {
            const Value *cell = &line->cells[i];
            columns[i].filled |= cell->kind != VALUE_ABSENT;
            if (cell->kind != VALUE_TEXT)
                continue;
            columns[i].hints |= cell_decimal_hint(value_text(cell));
            columns[i].has_commas =
                columns[i].has_commas || memchr(value_text(cell).ptr, ',', cell->len);
            if (!columns[i].range && is_range(value_text(cell)))
                columns[i].range = cell;
        }
    }
    unsigned whole_file = 0;
    for (size_t i = 0; i < grid->width; i++)
        whole_file |= columns[i].hints;
    for (size_t i = 0; i < grid->width; i++) {
        columns[i].hints = columns[i].hints ? columns[i].hints : whole_file;
        /* Semicolons go with decimal commas, so 1,500 cannot be presumed to be in the thousands. */
        if (!columns[i].hints && columns[i].has_commas && grid->separator == ';')
            columns[i].hints = CELL_DECIMAL_POINT | CELL_DECIMAL_COMMA;
    }
    return columns;
}

static void vet_cell(Worker *worker, Value *cell, const Column *column) {
    Str text = value_text(cell);
    if (cell_is_error(text)) {
        Finding *finding =
            report_printf(worker, RULE_CELL_ERROR, value_span(cell),
                          "the cell holds the spreadsheet error %.*s", STR_ARG(text));
        add_help_printf(worker, finding, "%s",
                        text.ptr[1] == '#' ? "widen the column, and save the file again"
                                           : "repair the cell's formula, and save the file again");
    } else if (column->range && cell_is_date(text)) {
        Finding *finding = report_printf(worker, RULE_AMBIGUOUS_VALUE, value_span(cell),
                                         "%s is a date, in a column of ranges or fractions",
                                         text_quote(&worker->arena, text));
        add_note_printf(worker, finding, value_span(column->range), "this one is as it was typed");
        add_help_printf(worker, finding, DATE_HELP);
    } else {
        if (!(cell->flags & (CELL_DECIMAL_POINT | CELL_DECIMAL_COMMA)))
            cell->flags |= column->hints & 0x7F;
        return;
    }
    *cell = value_at(VALUE_BAD, value_span(cell));
}

static Value name_value(Str name, Span span) {
    Value value = value_of_text(name, span);
    value.flags |= unusual_flag(name) & VALUE_UNUSUAL;
    return value;
}

static Member *add_member(Arena *arena, Member *record, Value name, size_t column) {
    Member *member = NEW(arena, Member);
    *member = (Member){.name = name, .column = column};
    PUSH(arena, record->members, member);
    return member;
}

static void add_column(Arena *arena, Member *record, Naming naming, Span span, size_t column) {
    enum { DEEPEST = 16 };
    Str name = *naming.field, rest = naming.rest;
    for (int depth = 1; rest.len; depth++) {
        void **slot = map_slot(arena, &record->records, name);
        if (!*slot)
            *slot = add_member(arena, record, name_value(name, span), column);
        record = *slot;
        ptrdiff_t dot = depth < DEEPEST ? str_find(rest, STR(".")) : -1;
        name = str_trim(dot < 0 ? rest : str_slice(rest, 0, (size_t)dot));
        rest = str_slice(rest, dot < 0 ? rest.len : (size_t)dot + 1, rest.len);
    }
    add_member(arena, record, name_value(name, span), column);
}

/* A column without a header is an undeclared field like any other, which `...` allows. */
static Str unnamed_column(Arena *arena, size_t column) {
    return str_of(format(arena, "column %zu", column + 1));
}

static Member *lay_out(const Grid *grid, const Naming *namings, const Column *columns) {
    Arena *scratch = &grid->worker->scratch;
    Member *row = NEW(scratch, Member);
    for (size_t i = 0; i < grid->width; i++) {
        const Value *cell = &grid->header.cells[i];
        if (namings[i].field) {
            add_column(scratch, row, namings[i], value_span(cell), i);
        } else if (cell->kind == VALUE_TEXT || columns[i].filled) {
            Str name = cell->kind == VALUE_TEXT ? value_text(cell)
                                                : unnamed_column(&grid->worker->arena, i);
            add_member(scratch, row, name_value(name, value_span(cell)), i);
        }
    }
    return row;
}

static void drop_repeats(Worker *worker, Member *record) {
    Map seen = {0};
    size_t kept = 0;
    EACH (member, record->members) {
        const Value *name = &(*member)->name;
        void **first = map_slot(&worker->scratch, &seen, value_text(name));
        if (*first) {
            Finding *finding = report_printf(worker, RULE_DUPLICATE_FIELD, value_span(name),
                                             "two columns name the field %s",
                                             text_quote(&worker->arena, value_text(name)));
            add_note_printf(worker, finding, value_span(&((Member *)*first)->name), "first here");
            continue;
        }
        *first = record->members.items[kept++] = *member;
        drop_repeats(worker, *member);
    }
    record->members.count = kept;
}

static Value cell_at(const Line *line, size_t column) {
    if (column < line->count)
        return line->cells[column];
    return value_at(VALUE_ABSENT, (Span){line->span.source, line->span.end, line->span.end});
}

/* A nested record whose cells are all empty is absent. */
static Value fill(Arena *arena, const Member *record, const Line *line, bool is_row) {
    Value *items = arena_alloc(arena, 2 * record->members.count * sizeof *items), *item = items;
    bool filled = is_row;
    EACH (member, record->members) {
        *item++ = (*member)->name;
        *item = (*member)->members.count ? fill(arena, *member, line, false)
                                         : cell_at(line, (*member)->column);
        filled |= item++->kind != VALUE_ABSENT;
    }
    Span span = is_row ? line->span : value_span(&items[1]);
    return filled ? value_of_items(VALUE_OBJECT, items, record->members.count, span)
                  : value_at(VALUE_ABSENT, span);
}

static Rows make_rows(Grid *grid, Strs fields, Strs nested) {
    Worker *worker = grid->worker;
    const Naming *namings = name_columns(worker, &grid->header, fields, nested);
    const Column *columns = survey_columns(grid);
    Member *layout = lay_out(grid, namings, columns);
    drop_repeats(worker, layout);
    Rows rows = {NEW_ARRAY(&worker->arena, Value, grid->body.count), 0, grid->broken,
                 grid->header.span};
    EACH (line, grid->body) {
        for (size_t i = 0; i < MIN(line->count, grid->width); i++)
            if (line->cells[i].kind == VALUE_TEXT && (namings[i].field || !fields.count))
                vet_cell(worker, &line->cells[i], &columns[i]);
        rows.items[rows.count++] = fill(&worker->arena, layout, line, true);
    }
    return rows;
}

static Rows no_header(Worker *worker, Span span, Strs fields) {
    Buf names = {0};
    for (size_t i = 0; i < MIN(fields.count, 6U); i++)
        buf_printf(&names, "%s%.*s", i ? ", " : "", STR_ARG(fields.items[i]));
    Finding *finding = report_printf(worker, RULE_MISSING_FIELD, span,
                                     "no header: no line names any of the table's fields");
    add_help_printf(worker, finding, "start with a line that names the columns: %s%s", names.data,
                    fields.count > 6 ? "…" : "");
    buf_free(&names);
    return (Rows){.broken = true};
}

Rows grid_rows(Worker *worker, Span file, Lines lines, const ReadRequest *request, char separator) {
    Strs fields = request->fields;
    Header header = find_header(worker, lines, fields);
    if (fields.count && !header.matches)
        return no_header(worker, lines.count ? lines.items[0].span : file, fields);
    if (!lines.count)
        return (Rows){0};
    Line *names = &lines.items[header.line];
    Grid grid = {.worker = worker,
                 .header = *names,
                 .body = {names + 1, lines.count - header.line - 1, 0},
                 .width = names->count,
                 .separator = separator};
    if (grid.width > MOST_CELLS / lines.count) {
        report_too_many_cells(worker, file);
        return (Rows){.broken = true};
    }
    check_above_header(&grid, lines.items, names);
    keep_rows(&grid);
    return make_rows(&grid, fields, request->nested);
}
