/* The format for a terminal: each finding with its line, and a caret under the fault. */
#include "validators/base/messages/report.h"
#include "validators/base/unicode.h"
#include "validators/report/excerpt.h"
#include "validators/report/place.h"

typedef struct Palette {
    const char *error, *warning, *note, *gutter, *bold, *plain;
} Palette;

static const Palette coloured = {"\033[1;31m", "\033[1;33m", "\033[1;36m",
                                 "\033[1;34m", "\033[1m",    "\033[0m"};
static const Palette colourless = {"", "", "", "", "", ""};

typedef struct Page {
    Buf *out;
    const Report *report;
    const Palette *palette;
    int gutter; /* the width of the line numbers */
} Page;

static int line_digits(const Report *report, Span span) {
    int digits = 1;
    for (uint32_t line = source_position(report->sources, span.source, span.start).line; line > 9;
         line /= 10)
        digits++;
    return digits;
}

static void add_gutter(const Page *page, const char *number, const char *sign) {
    buf_printf(page->out, "%s%*s%s%s", page->palette->gutter, page->gutter, number, sign,
               page->palette->plain);
}

static void repeat(Buf *out, char c, size_t count) {
    while (count--)
        buf_putc(out, c);
}

static void add_source(const Page *page, Span span, char underline, const char *colour) {
    Buf *out = page->out;
    Place place = place_of(page->report, span);
    if (!place.source)
        return;
    add_gutter(page, "", "-->");
    buf_putc(out, ' ');
    buf_add_place(out, &place);
    buf_putc(out, '\n');
    if (!place.source->text.len)
        return;
    Excerpt excerpt =
        excerpt_of(page->report, span, page->report->width - (size_t)page->gutter - 3);
    add_gutter(page, "", " |");
    buf_putc(out, '\n');
    add_gutter(page, format(page->report->arena, "%u", place.start.line), " |");
    if (excerpt.before.len || excerpt.marked.len || excerpt.after.len)
        buf_printf(out, " %s%s%s", excerpt.before.ptr, excerpt.marked.ptr, excerpt.after.ptr);
    buf_putc(out, '\n');
    add_gutter(page, "", " |");
    repeat(out, ' ', excerpt.before_width + 1);
    buf_puts(out, colour);
    repeat(out, underline, MAX(excerpt.marked_width, 1));
    buf_printf(out, "%s\n", page->palette->plain);
}

static void add_label(const Page *page, const char *colour, const Message *label) {
    buf_printf(page->out, "%s%s%s%s", colour, report_words(page->report, label),
               page->palette->plain, report_words(page->report, WORDS(label_colon)));
}

static void add_remark(const Page *page, const Message *label, const char *text) {
    add_gutter(page, "", " =");
    buf_putc(page->out, ' ');
    add_label(page, page->palette->bold, label);
    buf_add_printable(page->out, str_of(text));
    buf_putc(page->out, '\n');
}

static void add_finding(Page *page, const Finding *finding) {
    const Palette *palette = page->palette;
    const char *colour = finding->severity == SEVERITY_ERROR ? palette->error : palette->warning;
    page->gutter = line_digits(page->report, finding->span);
    EACH (note, finding->notes)
        page->gutter = MAX(page->gutter, line_digits(page->report, note->span));

    buf_printf(page->out, "%s%s[%s]%s%s%s", colour,
               report_words(page->report, severity_label(finding->severity)), finding->rule,
               palette->plain, palette->bold, report_words(page->report, WORDS(label_colon)));
    buf_add_printable(page->out, str_of(report_words(page->report, finding->message)));
    buf_printf(page->out, "%s\n", palette->plain);
    add_source(page, finding->span, '^', colour);
    if (finding->help)
        add_remark(page, WORDS(label_help), report_words(page->report, finding->help));
    EACH (note, finding->notes)
        if (!note->span.source)
            add_remark(page, WORDS(label_note), report_words(page->report, note->message));
    EACH (note, finding->notes) {
        if (!note->span.source)
            continue;
        add_label(page, palette->note, WORDS(label_note));
        buf_add_printable(page->out, str_of(report_words(page->report, note->message)));
        buf_putc(page->out, '\n');
        add_source(page, note->span, '-', palette->note);
    }
    buf_putc(page->out, '\n');
}

void write_human(Buf *out, const Report *report) {
    Page page = {.out = out, .report = report, .palette = report->colour ? &coloured : &colourless};
    EACH (finding, report->findings) {
        ArenaMark mark = arena_mark(report->arena);
        add_finding(&page, *finding);
        arena_rewind(report->arena, mark);
    }
    write_summary(out, report);
}
