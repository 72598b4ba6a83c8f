/* A comparison as one page that needs no other file and runs no script. */
#include "compiler/compare/outline.h"
#include "validators/base/language.h"
#include "validators/base/messages/compare.h"
#include "validators/report/html_text.h"

enum { MOST_LINES = 5000, MOST_CHARTS = 40, MOST_TICKS = 8 };

static const char style_sheet[] =
    ":root{color-scheme:light dark;--ink:#1f2328;--paper:#fff;--quiet:#59636e;--rule:#d1d9e0;"
    "--old:#b3261e;--new:#14692e;--cut:#ffdcd7;--put:#ccf5d4;--was:#8c959f;--is:#0969da;--warn:#"
    "8a5a00}\n"
    "@media(prefers-color-scheme:dark){:root{--ink:#e6edf3;--paper:#0d1117;--quiet:#9198a1;--rule:#"
    "3d444d;"
    "--old:#ff9189;--new:#6bdc84;--cut:#5c1e1b;--put:#14451f;--is:#58a6ff;--warn:#e3b341}}\n"
    "body{margin:0 auto;max-width:56rem;padding:1rem;font:1rem/1.5 system-ui,sans-serif;"
    "color:var(--ink);background:var(--paper);overflow-wrap:anywhere}\n"
    "h1{font-size:1.4rem;margin:.5rem 0}h1+p{font-size:1.1rem;margin:0 0 .75rem}\n"
    "h2{font-size:1.15rem;margin:1.5rem 0 .25rem;padding:.25rem 0;position:sticky;top:0;z-index:1;"
    "background:var(--paper);border-bottom:1px solid var(--rule)}\n"
    "h2 a{float:right;font-weight:400;text-decoration:none;padding:0 .5rem}\n"
    "nav{display:flex;flex-wrap:wrap;gap:.4rem}a{color:var(--is)}\n"
    "nav a{border:1px solid var(--rule);border-radius:1rem;padding:.15rem "
    ".7rem;text-decoration:none}\n"
    "ul{list-style:none;margin:0;padding:0}li{position:relative;padding-left:1.2rem}\n"
    ".d0{margin-top:.5rem}.d1{margin-left:.8rem}.d2{margin-left:2rem}.d1 b{font-weight:500}\n"
    "li>i{position:absolute;left:0;font-style:normal;font-weight:700;color:var(--warn)}\n"
    "li>i.new{color:var(--new)}li>i.old{color:var(--old)}\n"
    ".old{color:var(--old)}.new{color:var(--new);font-weight:600}small{color:var(--quiet)}\n"
    "del{background:var(--cut)}ins{background:var(--put);text-decoration:none}\n"
    "figure{margin:.25rem 0 1rem;max-width:36rem}svg{display:block;overflow:visible}\n"
    "svg "
    "text,figcaption{font-size:.75rem;fill:var(--quiet);color:var(--quiet)}line{stroke:var(--rule)}"
    "\n"
    "rect.was{fill:var(--was);fill-opacity:.55}rect.is{fill:var(--is);fill-opacity:.3;stroke:var(--"
    "is)}\n"
    "figcaption span::before{content:'';display:inline-block;width:.8em;height:.8em;margin:0 .3em "
    "0 0;"
    "background:var(--was);opacity:.6}figcaption span{margin-right:1em}"
    "figcaption .is::before{background:var(--is)}\n"
    "@media print{nav,h2 a{display:none}h2{position:static}figure{break-inside:avoid}}\n";

static void add_text(Buf *out, Arena *arena, const char *text) {
    static const char *const tags[][2] = {
        [INK_PROSE] = {"", ""},
        [INK_NAME] = {"<b>", "</b>"},
        [INK_VALUE] = {"", ""},
        [INK_OLD] = {"<span class=\"old\">", "</span>"},
        [INK_NEW] = {"<span class=\"new\">", "</span>"},
        [INK_CUT] = {"<del>", "</del>"},
        [INK_PUT] = {"<ins>", "</ins>"},
        [INK_PLACE] = {"<small>", "</small>"},
    };
    while (*text) {
        Ink ink;
        Str stretch = take_stretch(&text, &ink);
        buf_puts(out, tags[ink][0]);
        html_add_text(out, str_copy(arena, stretch));
        buf_puts(out, tags[ink][1]);
    }
}

static const char *bar_label(Arena *arena, const Result *result, size_t bar, bool whole) {
    double low = result->first_bar + (double)bar * result->bar_width;
    return whole && result->bar_width > result->unit
               ? format(arena, "%.15g..%.15g", low, low + result->bar_width - result->unit)
               : format(arena, "%.15g", low);
}

static const char *percent_of(const Comparison *comparison, double chance) {
    return language_figure(comparison->arena, comparison->versions[AFTER].worker->run->language,
                           format(comparison->arena, "%.3g%%", chance * 100));
}

/* Across, it is in percentages, so that it fits any width while its text keeps its size. */
static void add_chart(Buf *out, const Comparison *comparison, const Result *result) {
    enum { TOP = 16, BASE = 96 };
    double tallest = 0, width = 100 / (double)result->bar_count;
    for (size_t bar = 0; bar < result->bar_count; bar++)
        tallest =
            MAX(tallest, MAX(result->figures[BEFORE].bars[bar], result->figures[AFTER].bars[bar]));
    buf_puts(out, "<figure><svg width=\"100%\" height=\"114\" role=\"img\" aria-label=\"");
    html_add_text(out, comparison_words(comparison, SAY(diff_chart, result->call)));
    buf_printf(out, "\"><line x2=\"100%%\" y1=\"%d\" y2=\"%d\"/><text y=\"%d\">%s</text>\n", TOP,
               TOP, TOP - 4, percent_of(comparison, tallest));
    for (Side side = BEFORE; side <= AFTER; side++) {
        for (size_t bar = 0; bar < result->bar_count; bar++) {
            double chance = result->figures[side].bars[bar],
                   height = MAX(chance / tallest * (BASE - TOP), 0.5);
            if (chance > 0)
                buf_printf(out,
                           "<rect class=\"%s\" x=\"%.2f%%\" width=\"%.2f%%\" y=\"%.1f\" "
                           "height=\"%.1f\"><title>%s: %s → %s</title></rect>\n",
                           side == BEFORE ? "was" : "is", ((double)bar + 0.06) * width,
                           width * 0.88, BASE - height, height,
                           bar_label(comparison->arena, result, bar, true),
                           percent_of(comparison, result->figures[BEFORE].bars[bar]),
                           percent_of(comparison, result->figures[AFTER].bars[bar]));
        }
    }
    size_t ticks = strlen(bar_label(comparison->arena, result, result->bar_count - 1, false)) > 4
                       ? MOST_TICKS / 2
                       : MOST_TICKS;
    for (size_t bar = 0; bar < result->bar_count; bar += (result->bar_count + ticks - 1) / ticks)
        buf_printf(out, "<text x=\"%.2f%%\" y=\"%d\" text-anchor=\"middle\">%s</text>",
                   ((double)bar + 0.5) * width, BASE + 14,
                   bar_label(comparison->arena, result, bar, false));
    buf_printf(
        out, "</svg><figcaption><span>%s</span><span class=\"is\">%s</span></figcaption></figure>",
        comparison_words(comparison, SAY(diff_before)),
        comparison_words(comparison, SAY(diff_after)));
}

static void add_lines(Buf *out, const Comparison *comparison, const Section *section) {
    size_t charts = 0, shown = MIN(section->lines.count, MOST_LINES);
    buf_puts(out, "<ul>\n");
    for (const OutlineLine *line = section->lines.items; line < section->lines.items + shown;
         line++) {
        buf_printf(out, "<li class=\"d%d\">", line->depth);
        if (line->mark)
            buf_printf(out, "<i%s>%c</i> ",
                       line->mark == '+'   ? " class=\"new\""
                       : line->mark == '-' ? " class=\"old\""
                                           : "",
                       line->mark);
        add_text(out, comparison->arena, line->text);
        if (line->result && line->result->bar_count && charts++ < MOST_CHARTS)
            add_chart(out, comparison, line->result);
        buf_puts(out, "</li>\n");
    }
    if (shown < section->lines.count)
        buf_printf(out, "<li class=\"d0\">%s</li>\n",
                   comparison_words(comparison, SAY(diff_lines_cut, section->lines.count - shown)));
    buf_puts(out, "</ul></section>\n");
}

void print_changes_html(Buf *out, const Comparison *comparison, const ComparisonStyle *style) {
    Outline outline = outline_of(comparison);
    const char *title = comparison_words(
        comparison, SAY(diff_page_title, style->names[BEFORE], style->names[AFTER]));
    html_add_head(out, comparison->versions[AFTER].worker->run->language, title, style_sheet);
    buf_puts(out, "<h1 id=\"top\">");
    html_add_text(out, title);
    buf_puts(out, "</h1>\n<p>");
    html_add_text(out, outline.headline);
    buf_puts(out, "</p>\n<nav>");
    for (size_t i = 0; outline.sections.count > 1 && i < outline.sections.count; i++) {
        buf_printf(out, "<a href=\"#s%zu\">", i);
        add_text(out, comparison->arena, outline.sections.items[i].title);
        buf_puts(out, "</a>\n");
    }
    buf_puts(out, "</nav>\n");
    for (size_t i = 0; i < outline.sections.count; i++) {
        buf_printf(out, "<section id=\"s%zu\"><h2><a href=\"#top\" aria-label=\"%s\">↑</a>", i,
                   comparison_words(comparison, SAY(diff_to_top)));
        add_text(out, comparison->arena, outline.sections.items[i].title);
        buf_puts(out, "</h2>\n");
        add_lines(out, comparison, &outline.sections.items[i]);
    }
    buf_puts(out, "</body></html>\n");
}
