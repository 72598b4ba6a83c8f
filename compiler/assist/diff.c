#include "compiler/assist/diff.h"

#include "validators/base/unicode.h"

enum { CONTEXT_LINES = 3 };

/* The fixes say where the texts differ, so nothing is searched for. As for `patch`, only LF ends a
   line. */
typedef struct Diff {
    Str text;
    bool printable;
    const Fix *next, *end;
    size_t done;               /* bytes of the text before the next hunk's */
    size_t old_line, new_line; /* lines within those */
} Diff;

static size_t line_start(Str text, size_t at, int lines_back) {
    while (at > 0 && (text.ptr[at - 1] != '\n' || lines_back-- > 0))
        at--;
    return at;
}

/* Just past that many line feeds. */
static size_t past_lines(Str text, size_t at, int lines) {
    while (at < text.len && lines > 0)
        lines -= text.ptr[at++] == '\n';
    return at;
}

static void add_shown(Buf *out, Str line, bool printable) {
    if (!printable) {
        buf_add(out, line);
        return;
    }
    line.len -= str_ends_with(line, STR("\r"));
    for (ptrdiff_t tab; (tab = str_find(line, STR("\t"))) >= 0;) {
        buf_add_printable(out, str_slice(line, 0, (size_t)tab));
        buf_putc(out, '\t');
        line = str_slice(line, (size_t)tab + 1, line.len);
    }
    buf_add_printable(out, line);
}

/* Returns how many lines there were. With a NULL `out`, only counts. */
static size_t add_lines(const Diff *diff, Buf *out, char sign, Str lines) {
    size_t count = 0;
    for (size_t at = 0, end; at < lines.len; at = end, count++) {
        end = past_lines(lines, at, 1);
        if (!out)
            continue;
        bool ended = lines.ptr[end - 1] == '\n';
        buf_putc(out, sign);
        add_shown(out, str_slice(lines, at, end - ended), diff->printable);
        buf_puts(out, ended ? "\n" : "\n\\ No newline at end of file\n");
    }
    return count;
}

static void add_unchanged(Diff *diff, Buf *out, size_t to) {
    size_t count = add_lines(diff, out, ' ', str_slice(diff->text, diff->done, to));
    diff->old_line += count;
    diff->new_line += count;
    diff->done = to;
}

/* The next fix's lines, with every fix that shares one of them. */
static void add_change(Diff *diff, Buf *out) {
    add_unchanged(diff, out, line_start(diff->text, diff->next->span.start, 0));
    const Fix *first = diff->next;
    size_t end = diff->done;
    do {
        if (diff->next->span.end >= end)
            end = past_lines(diff->text, diff->next->span.end, 1);
        diff->next++;
    } while (diff->next < diff->end && (diff->next->span.start < end || end == diff->text.len));
    Buf fixed = {0};
    buf_add_fixed(&fixed, diff->text, diff->done, end, first, (size_t)(diff->next - first));
    diff->old_line += add_lines(diff, out, '-', str_slice(diff->text, diff->done, end));
    diff->new_line += add_lines(diff, out, '+', buf_str(&fixed));
    diff->done = end;
    buf_free(&fixed);
}

static void add_hunk(Diff *diff, Buf *out) {
    add_unchanged(diff, NULL, line_start(diff->text, diff->next->span.start, CONTEXT_LINES));
    size_t old_first = diff->old_line, new_first = diff->new_line;
    Buf body = {0};
    do
        add_change(diff, &body);
    while (diff->next < diff->end &&
           diff->next->span.start <= past_lines(diff->text, diff->done, 2 * CONTEXT_LINES + 1));
    add_unchanged(diff, &body, past_lines(diff->text, diff->done, CONTEXT_LINES));
    buf_printf(out, "@@ -%zu,%zu +%zu,%zu @@\n", old_first + 1, diff->old_line - old_first,
               new_first + 1, diff->new_line - new_first);
    buf_add(out, buf_str(&body));
    buf_free(&body);
}

static void add_header(Buf *out, const char *signs, const char *path) {
    buf_puts(out, signs);
    buf_add_printable(out, str_of(path));
    buf_puts(out, strchr(path, ' ') ? "\t\n" : "\n"); /* or `patch` would stop at the space */
}

void buf_add_diff(Buf *out, const Repair *repair, bool printable) {
    if (!repair->fixes.count)
        return;
    Diff diff = {.text = repair->source->text,
                 .printable = printable,
                 .next = repair->fixes.items,
                 .end = repair->fixes.items + repair->fixes.count};
    add_header(out, "--- ", repair->source->path);
    add_header(out, "+++ ", repair->source->path);
    while (diff.next < diff.end)
        add_hunk(&diff, out);
}
