#include "validators/report/excerpt.h"

#include "validators/base/unicode.h"

/* Combining marks take no room, so a walk needs a bound in bytes too. */
enum { BYTES_PER_CELL = 16 };

typedef struct Line {
    Str text;
    const char *tab; /* what a tab is drawn as, since tab stops move when a line is cut */
    Buf scratch;
} Line;

/* Where a walk stopped, and the cells that it crossed. */
typedef struct Reach {
    size_t at, width;
} Reach;

static void draw(const Line *line, Buf *out, size_t from, size_t to) {
    while (from < to) {
        const char *tab = memchr(line->text.ptr + from, '\t', to - from);
        size_t stop = tab ? (size_t)(tab - line->text.ptr) : to;
        buf_add_printable(out, str_slice(line->text, from, stop));
        buf_puts(out, tab ? line->tab : "");
        from = stop + 1;
    }
}

/* Of the one character in from..to, as it is drawn. */
static size_t width_between(Line *line, size_t from, size_t to) {
    if (line->text.ptr[from] >= ' ' && line->text.ptr[from] <= '~')
        return 1;
    line->scratch.len = 0;
    draw(line, &line->scratch, from, to);
    size_t width = 0;
    for (size_t at = 0; at < line->scratch.len;)
        width += (size_t)character_width(utf8_next(buf_str(&line->scratch), &at));
    return width;
}

static Reach walk_right(Line *line, size_t from, size_t limit, size_t room) {
    Reach reach = {from, 0};
    while (reach.at < limit && reach.at - from <= room * BYTES_PER_CELL) {
        size_t next = reach.at;
        utf8_next(line->text, &next);
        size_t width = width_between(line, reach.at, next);
        if (reach.width + width > room)
            break;
        reach = (Reach){next, reach.width + width};
    }
    return reach;
}

/* A stray byte counts as a character. */
static size_t previous_character(Str text, size_t at) {
    size_t start = at - 1;
    while (start > 0 && at - start < 4 && (text.ptr[start] & 0xC0) == 0x80)
        start--;
    size_t end = start;
    utf8_next(text, &end);
    return end == at ? start : at - 1;
}

/* Never stops between a character and the marks that combine with it. */
static Reach walk_left(Line *line, size_t from, size_t room) {
    Reach reach = {from, 0};
    for (size_t at = from; at > 0 && from - at <= room * BYTES_PER_CELL;) {
        size_t previous = previous_character(line->text, at);
        size_t width = width_between(line, previous, at);
        if (reach.width + width > room)
            break;
        at = previous;
        if (width || at == 0)
            reach = (Reach){at, reach.width + width};
    }
    return reach;
}

static Str drawn(const Report *report, const Line *line, size_t from, size_t to, const char *head,
                 const char *tail) {
    Buf out = {0};
    buf_puts(&out, head);
    draw(line, &out, from, to);
    buf_puts(&out, tail);
    return buf_finish(&out, report->arena);
}

/* What leads up to a fault says more than what follows, so it gets the larger share. */
static size_t room_before(Line *line, size_t start, size_t end, size_t width) {
    size_t marked = walk_right(line, start, end, width * 2 / 3).width;
    Reach rest = walk_right(line, start, line->text.len, width);
    size_t wanted = rest.at == line->text.len ? rest.width : width;
    size_t kept = MIN(wanted, marked + 1 + (width - marked) / 3);
    return width - MAX(kept, 1); /* a caret past the line's end needs a cell too */
}

Excerpt excerpt_of(const Report *report, Span span, size_t width) {
    Sources *sources = report->sources;
    Span whole =
        source_line(sources, span.source, source_position(sources, span.source, span.start).line);
    const Source *source = sources_get(sources, span.source);
    Line line = {.text = span_text(sources, whole),
                 .tab = source && source->sheet ? " | " : "    "};
    size_t start = MIN(MAX(span.start, whole.start), whole.end) - whole.start;
    size_t end = MIN(MAX(span.end, whole.start + start), whole.end) - whole.start;

    Reach left = walk_left(&line, start, width - 1);
    Reach right = walk_right(&line, start, line.text.len, width - left.width);
    if (left.at > 0 || right.at < line.text.len) {
        size_t room = room_before(&line, start, end, width);
        left = walk_left(&line, start, room);
        if (left.at > 0) {
            left = walk_left(&line, start, room - 1);
            left.width++;
        }
        right = walk_right(&line, start, line.text.len, width - left.width);
        if (right.at < line.text.len)
            right = walk_right(&line, start, line.text.len, width - left.width - 1);
    }
    Reach marked = walk_right(&line, start, MIN(end, right.at), width);
    Excerpt excerpt = {
        .before = drawn(report, &line, left.at, start, left.at > 0 ? "…" : "", ""),
        .marked = drawn(report, &line, start, marked.at, "", ""),
        .after = drawn(report, &line, marked.at, right.at, "", right.at < line.text.len ? "…" : ""),
        .before_width = left.width,
        .marked_width = marked.width};
    buf_free(&line.scratch);
    return excerpt;
}
