#include "validators/base/source.h"

#include "validators/base/unicode.h"

/* Code points are counted once for each block, so that a column on one huge line costs little. */
enum { BLOCK = 256 };

typedef struct LineIndex {
    VEC(uint32_t) starts;
    uint32_t *points_before_block;
} LineIndex;

Source *sources_add(Sources *sources, const char *path) {
    Source *source = NEW(&sources->arena, Source);
    source->path = str_copy(&sources->arena, str_of(path));
    source->text = source->saved = STR("");
    PUSH(&sources->arena, sources->all, source);
    source->id = (uint32_t)sources->all.count;
    return source;
}

Source *sources_add_text(Sources *sources, const char *name, Str text) {
    Source *source = sources_add(sources, name);
    source_set_text(&sources->arena, source, text);
    source->saved = source->text;
    return source;
}

Source *sources_get(const Sources *sources, uint32_t id) {
    return id ? sources->all.items[id - 1] : NULL;
}

void source_set_text(Arena *arena, Source *source, Str text) {
    char *copy = arena_alloc(arena, text.len + SOURCE_PADDING);
    if (text.len)
        memcpy(copy, text.ptr, text.len);
    memset(copy + text.len, 0, SOURCE_PADDING);
    source->text = (Str){copy, text.len};
    source->lines = NULL;
}

uint32_t source_bom(const Source *source) {
    return str_starts_with(source->text, STR("\xEF\xBB\xBF")) ? 3 : 0;
}

static const char *next_byte(const char *from, const char *end, char byte) {
    const char *found = memchr(from, byte, (size_t)(end - from));
    return found ? found : end;
}

static void find_lines(Arena *arena, LineIndex *index, const Source *source) {
    const char *start = source->text.ptr, *end = start + source->text.len;
    const char *feed = next_byte(start, end, '\n'), *carriage = next_byte(start, end, '\r');
    PUSH(arena, index->starts, source_bom(source));
    while (feed < end || carriage < end) {
        bool lone_carriage = carriage < feed && (carriage + 1 != feed || feed == end);
        const char *next = (lone_carriage ? carriage : feed) + 1;
        PUSH(arena, index->starts, (uint32_t)(next - start));
        if (feed < next)
            feed = next_byte(next, end, '\n');
        if (carriage < next)
            carriage = next_byte(next, end, '\r');
    }
}

static LineIndex *line_index(Sources *sources, Source *source) {
    if (!source->lines) {
        source->lines = NEW(&sources->arena, LineIndex);
        find_lines(&sources->arena, source->lines, source);
    }
    return source->lines;
}

static uint32_t points_before(Sources *sources, Source *source, uint32_t offset) {
    uint32_t *before = source->lines->points_before_block;
    if (!before) {
        size_t blocks = source->text.len / BLOCK + 1;
        before = source->lines->points_before_block = NEW_ARRAY(&sources->arena, uint32_t, blocks);
        for (size_t i = 1; i < blocks; i++)
            before[i] = before[i - 1] +
                        (uint32_t)utf8_count(str_slice(source->text, (i - 1) * BLOCK, i * BLOCK));
    }
    return before[offset / BLOCK] +
           (uint32_t)utf8_count(str_slice(source->text, offset - offset % BLOCK, offset));
}

static uint32_t columns_between(Sources *sources, Source *source, uint32_t from, uint32_t to) {
    if (source->sheet) {
        uint32_t tabs = 0;
        for (uint32_t at = from; at < to; at++)
            tabs += source->text.ptr[at] == '\t';
        return tabs;
    }
    if (to - from <= 16 * BLOCK)
        return (uint32_t)utf8_count(str_slice(source->text, from, to));
    return points_before(sources, source, to) - points_before(sources, source, from);
}

Position source_position(Sources *sources, uint32_t id, uint32_t offset) {
    Source *source = sources_get(sources, id);
    if (!source)
        return (Position){1, 1};
    const LineIndex *index = line_index(sources, source);
    offset = MAX(MIN(offset, (uint32_t)source->text.len), index->starts.items[0]);
    size_t low = 0, high = index->starts.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (index->starts.items[middle] <= offset)
            low = middle;
        else
            high = middle;
    }
    return (Position){(uint32_t)low + 1,
                      columns_between(sources, source, index->starts.items[low], offset) + 1};
}

Span source_line(Sources *sources, uint32_t id, uint32_t line) {
    Source *source = sources_get(sources, id);
    if (!source)
        return (Span){0};
    const LineIndex *index = line_index(sources, source);
    uint32_t size = (uint32_t)source->text.len;
    uint32_t start = line <= index->starts.count ? index->starts.items[line - 1] : size;
    uint32_t end = line < index->starts.count ? index->starts.items[line] : size;
    while (end > start && (source->text.ptr[end - 1] == '\n' || source->text.ptr[end - 1] == '\r'))
        end--;
    return (Span){id, start, end};
}

Str span_text(const Sources *sources, Span span) {
    const Source *source = sources_get(sources, span.source);
    return source ? str_slice(source->text, span.start, span.end) : STR("");
}

Span span_join(Span first, Span last) {
    if (first.source == last.source && last.end > first.end)
        first.end = last.end;
    return first;
}
