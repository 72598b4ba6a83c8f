/* A comparison for a terminal. Without colour, changed words are marked as git marks them. */
#include "compiler/compare/outline.h"

static const struct {
    const char *colour, *opening, *closing;
} inks[] = {
    [INK_PROSE] = {NULL, "", ""},   [INK_NAME] = {"1", "", ""},    [INK_VALUE] = {NULL, "", ""},
    [INK_OLD] = {"31", "", ""},     [INK_NEW] = {"32", "", ""},    [INK_CUT] = {"31", "[-", "-]"},
    [INK_PUT] = {"32", "{+", "+}"}, [INK_PLACE] = {"2", "(", ")"},
};

static void add_text(Buf *out, const char *text, bool colour) {
    while (*text) {
        Ink ink;
        Str stretch = take_stretch(&text, &ink);
        bool tinted = colour && inks[ink].colour;
        if (tinted)
            buf_printf(out, "\033[%sm", inks[ink].colour);
        buf_printf(out, "%s%.*s%s%s", inks[ink].opening, STR_ARG(stretch), inks[ink].closing,
                   tinted ? "\033[0m" : "");
    }
}

static void add_mark(Buf *out, char mark, bool colour) {
    const char *tint = mark == '+' ? "32" : mark == '~' ? "33" : "31";
    if (mark && colour)
        buf_printf(out, "\033[1;%sm%c\033[0m ", tint, mark);
    else if (mark)
        buf_printf(out, "%c ", mark);
}

void print_changes_human(Buf *out, const Comparison *comparison, const ComparisonStyle *style) {
    Outline outline = outline_of(comparison);
    EACH (section, outline.sections) {
        buf_puts(out, style->colour ? "\033[1;4m" : "");
        add_text(out, section->title, false);
        buf_puts(out, style->colour ? "\033[0m\n" : "\n");
        EACH (line, section->lines) {
            buf_printf(out, "%*s", line->depth ? 4 + 2 * line->depth : 2, "");
            add_mark(out, line->mark, style->colour);
            add_text(out, line->text, style->colour);
            buf_putc(out, '\n');
        }
        buf_putc(out, '\n');
    }
    buf_printf(out, "%s\n", outline.headline);
}
