/* A comparison for a pull request's comment or a job's summary. Users' text is always in a code
   span, the one place where GitHub reads no markup, link, @name or #number. */
#include "compiler/compare/outline.h"
#include "validators/base/messages/compare.h"

/* A comment holds 65,536 characters. This leaves room for what a workflow adds. */
enum { MOST_BYTES = 60000, BYTES_FOR_A_CUT = 200 };

static void add_code(Buf *out, Str text) {
    size_t longest = 0;
    for (size_t at = 0, run = 0; at < text.len; at++) {
        run = text.ptr[at] == '`' ? run + 1 : 0;
        longest = MAX(longest, run);
    }
    /* One space at each end is dropped, unless there are only spaces. */
    bool padded = longest || (text.len && *text.ptr == ' ' && str_trim(text).len);
    for (size_t end = 0; end < 2; end++) {
        for (size_t i = 0; i <= longest; i++)
            buf_putc(out, '`');
        if (!end)
            buf_printf(out, padded ? " %.*s " : "%.*s", STR_ARG(text));
    }
}

static void add_prose(Buf *out, Str text) {
    for (size_t at = 0; at < text.len; at++) {
        buf_puts(out, strchr("\\`*_[]<>&~|$#@", text.ptr[at]) ? "\\" : "");
        buf_putc(out, text.ptr[at]);
    }
}

static void add_text(Buf *out, const char *text) {
    static const char *const tags[INK_PLACE + 1] = {
        [INK_NAME] = "b", [INK_CUT] = "del", [INK_PUT] = "ins", [INK_PLACE] = "sub"};
    while (*text) {
        Ink ink;
        Str stretch = take_stretch(&text, &ink);
        if (tags[ink])
            buf_printf(out, "<%s>", tags[ink]);
        (ink == INK_PROSE ? add_prose : add_code)(out, stretch);
        if (tags[ink])
            buf_printf(out, "</%s>", tags[ink]);
    }
}

static void add_line(Buf *out, const OutlineLine *line) {
    const char *mark = line->mark == '+'   ? "➕ "
                       : line->mark == '-' ? "➖ "
                       : line->mark == '!' ? "⚠️ "
                                           : "";
    buf_printf(out, "%*s- %s", 2 * line->depth, "", mark);
    add_text(out, line->text);
    buf_putc(out, '\n');
}

/* Whole lines, as many as fit in `room`. */
static void add_section(Buf *out, const Comparison *comparison, const Section *section,
                        size_t room) {
    size_t start = out->len, shown = 0;
    buf_puts(out, "\n### ");
    add_text(out, section->title);
    buf_puts(out, "\n\n");
    for (; shown < section->lines.count; shown++) {
        size_t before = out->len;
        add_line(out, &section->lines.items[shown]);
        if (out->len - start > room) {
            out->len = before;
            break;
        }
    }
    if (shown < section->lines.count)
        buf_printf(out, "- %s\n",
                   comparison_words(comparison, SAY(diff_lines_cut, section->lines.count - shown)));
}

/* Each section gets the same room, the most that lets all fit. */
static size_t fair_room(const size_t *sizes, size_t count) {
    size_t low = 0, high = MOST_BYTES;
    while (low < high) {
        size_t room = high - (high - low) / 2, total = 0;
        for (size_t i = 0; i < count; i++)
            total += sizes[i] <= room ? sizes[i] : room + BYTES_FOR_A_CUT;
        if (total <= MOST_BYTES)
            low = room;
        else
            high = room - 1;
    }
    return low;
}

void print_changes_markdown(Buf *out, const Comparison *comparison, const ComparisonStyle *style) {
    (void)style;
    Outline outline = outline_of(comparison);
    size_t count = outline.sections.count, *sizes = NEW_ARRAY(comparison->arena, size_t, count);
    for (size_t i = 0; i < count; i++) {
        Buf trial = {0};
        add_section(&trial, comparison, &outline.sections.items[i], MOST_BYTES);
        sizes[i] = trial.len;
        buf_free(&trial);
    }
    buf_puts(out, "**");
    add_prose(out, str_of(outline.headline));
    buf_puts(out, "**\n");
    size_t room = MAX(fair_room(sizes, count), (size_t)2 * BYTES_FOR_A_CUT), shown = 0;
    for (; shown < count && out->len + MIN(sizes[shown], room) <= MOST_BYTES + 1000; shown++)
        add_section(out, comparison, &outline.sections.items[shown], room);
    if (shown < count)
        buf_printf(out, "\n%s\n",
                   comparison_words(comparison, SAY(diff_sections_cut, count - shown)));
}
