/* Answers for a terminal: figures, and histograms drawn with block characters. */
#include "compiler/query/sheet.h"
#include "validators/base/messages/report.h"
#include "validators/base/unicode.h"

enum { MOST_ROWS = 40, LONGEST_BAR = 40, SHORTEST_BAR = 4, GAP = 2 };

static size_t width_of(Str text) {
    size_t width = 0;
    for (size_t at = 0; at < text.len;)
        width += (size_t)character_width(utf8_next(text, &at));
    return width;
}

static size_t cell_width(const Cell *cell) {
    Buf shown = {0};
    buf_add_printable(&shown, str_of(cell->text));
    size_t width = width_of(buf_str(&shown));
    buf_free(&shown);
    return width;
}

static void add_bar(Buf *out, double cells) {
    static const char *const eighths[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    size_t size = cells > 0 ? (size_t)(cells * 16 + 1) / 2 : 0;
    for (; size >= 8; size -= 8)
        buf_puts(out, "█");
    buf_puts(out, eighths[size]);
}

static void print_sheet(Buf *out, Arena *arena, Sheet sheet, size_t width) {
    size_t columns = sheet.rows.items[0].cells.count, used = 0;
    size_t *widths = NEW_ARRAY(arena, size_t, columns);
    double longest = 0;
    EACH (row, sheet.rows) {
        for (size_t i = 0; i < columns; i++) {
            Cell *cell = &row->cells.items[i];
            if (cell->series)
                cell->text =
                    format(arena, "%s%s%s", cell->text, *cell->text ? " " : "", cell->series);
            size_t needed = cell_width(cell);
            widths[i] = MAX(widths[i], needed);
        }
        longest = MAX(longest, row->bar);
        sheet.has_bars &= row->bar >= 0;
    }
    for (size_t i = 0; i < columns; i++)
        used += widths[i] + GAP;
    bool draws = sheet.has_bars && longest > 0 && longest < 1e300 && used + SHORTEST_BAR <= width;
    EACH (row, sheet.rows) {
        for (size_t i = 0; i < columns; i++) {
            const Cell *cell = &row->cells.items[i];
            int padding = (int)(widths[i] - cell_width(cell));
            buf_printf(out, "%*s", cell->is_word ? 0 : padding, "");
            buf_add_printable(out, str_of(cell->text));
            buf_printf(out, "%*s", GAP + (cell->is_word ? padding : 0), "");
        }
        if (draws)
            add_bar(out, row->bar / longest * (double)MIN(width - used, (size_t)LONGEST_BAR));
        while (out->len && out->data[out->len - 1] == ' ')
            out->len--;
        buf_putc(out, '\n');
    }
    if (sheet.remark)
        buf_printf(out, "\n%s\n", sheet.remark);
}

static void print_histogram(Buf *out, Wording wording, const Query *query, size_t width) {
    Histogram histogram =
        histogram_of(wording, query->answers.items, query->answers.count, MOST_ROWS);
    print_sheet(out, wording.arena, sheet_of_histogram(wording, query, &histogram), width);
}

static void print_one(Buf *out, Wording wording, const Query *query, size_t width) {
    const Answer *answer = query->answers.items;
    if (answer->distribution->count == 1) {
        const Value *value = &answer->distribution->outcomes[0].value;
        buf_add_printable(out, str_of(outcome_text(wording, answer->type, value)));
        buf_putc(out, '\n');
        return;
    }
    if (value_known(&answer->mean)) {
        print_sheet(out, wording.arena, sheet_of_figures(wording, answer), width);
        buf_putc(out, '\n');
    }
    print_histogram(out, wording, query, width);
}

void print_human(Buf *out, const Query *query, size_t width) {
    Wording wording = wording_for(query, false);
    size_t count = query->expressions.count;
    for (size_t i = 0; count > 1 && i < count; i++) {
        buf_printf(out, "%s%s", series_name(wording, query, i), worded(wording, SAY(label_colon)));
        buf_add_printable(out, query->texts.items[i]);
        buf_puts(out, i + 1 < count ? "\n" : "\n\n");
    }
    if (query->sweeps.count) {
        print_sheet(out, wording.arena, sheet_of_cases(wording, query, NULL), width);
    } else if (count == 1) {
        print_one(out, wording, query, width);
    } else {
        print_sheet(out, wording.arena, sheet_of_expressions(wording, query), width);
        if (answers_are_comparable(query->answers.items, count)) {
            buf_putc(out, '\n');
            print_histogram(out, wording, query, width);
        }
    }
}
