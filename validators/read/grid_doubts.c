/* Lines that would pass for rows, though their author may not have meant them so. */
#include <stdlib.h>

#include "validators/base/messages/read.h"
#include "validators/base/number.h"
#include "validators/base/unicode.h"
#include "validators/read/cell.h"
#include "validators/read/grid.h"

enum { MOST_ALIKE = 10 }; /* warnings of one kind in a file */

/* Sorting a sheet can leave its header among the rows; those above must not pass for a title. */
void doubt_above_header(Grid *grid, const Line *first, const Line *header) {
    size_t width = filled_cells(header);
    for (const Line *line = first; line < header && width > 2; line++) {
        bool has_number = false;
        for (const Value *cell = line->cells; cell < line->cells + line->count; cell++)
            has_number |= cell->kind == VALUE_TEXT && cell_is_number(value_text(cell));
        if (!has_number || filled_cells(line) < width - width / 4)
            continue;
        Finding *finding =
            report(grid->worker, RULE_AMBIGUOUS_VALUE, line->span, SAY(row_above_header));
        add_note(grid->worker, finding, header->span, SAY(the_header));
        grid->broken = true;
        return;
    }
}

/* "#" or "//", or empty. A number, a colour or a spreadsheet's error is no comment. */
static Str comment_marker(const Value *cell) {
    Str text = cell->kind == VALUE_TEXT ? value_text(cell) : STR("");
    if (!text.len || (*text.ptr != '#' && *text.ptr != '/'))
        return STR("");
    size_t digits = 1;
    while (digits < text.len && text.ptr[digits] >= '0' && text.ptr[digits] <= '9')
        digits++;

    bool is_value =
        (digits == text.len && digits > 1) || cell_is_colour(text) || cell_is_error(text);
    return str_starts_with(text, STR("//")) ? STR("//")
           : *text.ptr == '#' && !is_value  ? STR("#")
                                            : STR("");
}

static void doubt_comments(const Grid *grid) {
    Worker *worker = grid->worker;
    for (size_t i = 0; i < grid->header.count; i++) {
        const Value *cell = &grid->header.cells[i];
        const Str *field = grid->namings[i].field;
        Str marker = comment_marker(cell);
        if (field && marker.len && !str_starts_with(*field, marker) &&
            !str_starts_with(value_text(cell), STR("# of ")))
            add_help(worker,
                     report(worker, RULE_SUSPECT_LINE, value_span(cell),
                            SAY(column_like_comment, QUOTED(*field))),
                     SAY(declare_comment_column, marker));
    }
    size_t count = 0, shown = 0;
    EACH (line, grid->body)
        count += comment_marker(line->cells).len > 0;
    /* Where every line starts so, that is how the values are written. */
    for (size_t i = 0; count && (count < grid->body.count || count < 3) && i < grid->body.count &&
                       shown < MOST_ALIKE;
         i++) {
        const Value *cell = grid->body.items[i].cells;
        Str marker = comment_marker(cell);
        if (!marker.len)
            continue;
        Finding *finding =
            report(worker, RULE_SUSPECT_LINE, value_span(cell), SAY(line_like_comment));
        add_help(worker, finding, SAY(declare_comments, marker));
        if (++shown == MOST_ALIKE && count > shown)
            add_note(worker, finding, (Span){0}, SAY(more_lines_alike, count - shown));
    }
}

void doubt_short_lines(Worker *worker, Lines lines, size_t width) {
    size_t count = 0;
    Finding *last = NULL;
    EACH (line, lines) {
        if (line->count >= width || comment_marker(line->cells).len || ++count > MOST_ALIKE)
            continue;
        last =
            report(worker, RULE_SUSPECT_LINE, line->span, SAY(line_too_short, line->count, width));
        last->help = WORDS(write_every_separator);
    }
    if (count > MOST_ALIKE)
        add_note(worker, last, (Span){0}, SAY(more_lines_alike, count - MOST_ALIKE));
}

static bool holds_numbers(const Grid *grid, size_t column) {
    const Naming *naming = &grid->namings[column];
    return naming->field && !naming->rest.len &&
           outline_of(grid->request->outline, *naming->field)->kind == OUTLINE_NUMBER;
}

/* Under the header, words stand in every column of numbers: in two or more, or in a way that no
   slip would. */
static bool is_legend(const Grid *grid, const Line *line) {
    size_t words = 0;
    bool is_plain = line->cells->kind == VALUE_ABSENT;
    for (size_t i = 0; i < MIN(line->count, grid->header.count); i++) {
        if (!holds_numbers(grid, i) || line->cells[i].kind != VALUE_TEXT)
            continue;
        Str text = value_text(&line->cells[i]);
        bool is_type = cell_names_type(text);
        for (size_t at = 0; at < text.len && !is_type; at++)
            if ((text.ptr[at] >= '0' && text.ptr[at] <= '9') || text.ptr[at] == '#')
                return false;
        is_plain |= is_type || cell_names_unit(text);
        words++;
    }
    return words > 1 || (words && is_plain);
}

static void doubt_legend(Grid *grid) {
    enum { MOST_LINES = 4 };
    size_t count = 0;
    while (count < MIN(grid->body.count, MOST_LINES + 1U) &&
           is_legend(grid, &grid->body.items[count]))
        count++;
    if (!count || count > MOST_LINES || count == grid->body.count)
        return;
    Finding *finding =
        report(grid->worker, RULE_WRONG_TYPE, grid->body.items->span, SAY(line_of_units));
    add_help(grid->worker, finding,
             SAY(declare_skip, grid->body.items[count - 1].number - grid->header.number));
    grid->body.items += count;
    grid->body.count -= count;
}

static bool plain_number(const Line *line, size_t column, int64_t *thousandths) {
    return column < line->count && line->cells[column].kind == VALUE_TEXT &&
           number_parse(value_text(&line->cells[column]), 3, thousandths) == NUMBER_OK;
}

static bool sums_column(const Grid *grid, size_t column) {
    int64_t total = 0, sum = 0, number = 0;
    size_t last = grid->body.count - 1;
    if (!plain_number(&grid->body.items[last], column, &total) || !total)
        return false;
    for (size_t i = 0; i < last; i++)
        if (plain_number(&grid->body.items[i], column, &number) &&
            __builtin_add_overflow(sum, number, &sum))
            return false;
    return sum == total;
}

static void doubt_totals(const Grid *grid) {
    static const char *const labels[] = {"total",         "totals", "totaux", "grand total",
                                         "total general", "sum",    "somme",  "summe",
                                         "gesamt",        "totale", "totaal"};
    const Line *line = &grid->body.items[grid->body.count - 1];
    const Value *first = line->cells;
    while (first->kind == VALUE_ABSENT)
        first++;
    Str label = first->kind == VALUE_TEXT && first->len < 20
                    ? text_fold(&grid->worker->scratch, value_text(first))
                    : STR("");
    label.len -= str_ends_with(label, STR(":"));
    bool is_labelled = false, has_number = false,
         adds_up = first > line->cells && grid->body.count > 3;
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        is_labelled |= str_is(str_trim(label), labels[i]);
    for (size_t i = 0; i < MIN(line->count, grid->header.count); i++) {
        const Value *cell = &line->cells[i];
        has_number |= cell->kind == VALUE_TEXT && cell_is_number(value_text(cell));
        adds_up = adds_up && (cell->kind == VALUE_ABSENT || sums_column(grid, i));
    }
    if ((is_labelled && has_number) || adds_up)
        report(grid->worker, RULE_SUSPECT_LINE, line->span, SAY(line_of_totals))->help =
            WORDS(comment_out_totals);
}

void doubt_lines(Grid *grid) {
    doubt_legend(grid);
    doubt_comments(grid);
    doubt_short_lines(grid->worker, grid->body, named_width(&grid->header));
    if (grid->body.count > 1)
        doubt_totals(grid);
}
