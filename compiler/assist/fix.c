#include "compiler/assist/fix.h"

#include <stdlib.h>

#include "validators/base/files.h"
#include "validators/base/limits.h"
#include "validators/base/map.h"
#include "validators/base/unicode.h"
#include "validators/read/encoding.h"

static void add_utf16_unit(Buf *out, int32_t unit, Encoding order) {
    char high = (char)(unit >> 8), low = (char)(unit & 0xFF);
    buf_add(out, (Str){order == ENCODING_UTF16LE ? (char[]){low, high} : (char[]){high, low}, 2});
}

static bool add_encoded_point(Buf *out, int32_t point, Encoding encoding) {
    if (encoding == ENCODING_WINDOWS_1252) {
        int32_t byte = point < 0x80 ? point : 0x80;
        while (byte <= 0xFF && windows_1252((char)byte) != point)
            byte++;
        buf_putc(out, (char)byte);
        return byte <= 0xFF;
    }
    if (point >= 0x10000) {
        add_utf16_unit(out, 0xD800 + ((point - 0x10000) >> 10), encoding);
        point = 0xDC00 + (point & 0x3FF);
    }
    add_utf16_unit(out, point, encoding);
    return true;
}

/* False when the encoding has no way to write the text. */
static bool add_encoded(Buf *out, Str text, Encoding encoding) {
    if (encoding == ENCODING_UTF8) {
        buf_add(out, text);
        return true;
    }
    for (size_t at = 0; at < text.len;) {
        int32_t point = utf8_next(text, &at);
        if (point < 0 || !add_encoded_point(out, point, encoding))
            return false;
    }
    return true;
}

static bool can_write(const Source *source, const Fix *fix) {
    Buf trial = {0};
    bool can = add_encoded(&trial, str_of(fix->text), source->encoding);
    buf_free(&trial);
    return can;
}

/* Only then is every byte outside the fixes sure to stay. A workbook never is. */
static bool text_is_the_file(const Source *source) {
    Buf again = {0};
    bool same = !source->sheet && add_encoded(&again, source->text, source->encoding) &&
                str_equal(buf_str(&again), source->saved);
    buf_free(&again);
    return same;
}

static int by_place(const void *left, const void *right) {
    const Fix *a = left, *b = right;
    if (a->span.start != b->span.start)
        return a->span.start < b->span.start ? -1 : 1;
    if (a->span.end != b->span.end)
        return a->span.end < b->span.end ? -1 : 1;
    return strcmp(a->text, b->text);
}

static void drop_clashes(Repair *repair) {
    Fix *fixes = repair->fixes.items;
    size_t count = repair->fixes.count, kept = 0;
    qsort(fixes, count, sizeof *fixes, by_place);
    for (size_t first = 0, end = 0; first < count; first = end) {
        Fix fix = fixes[first];
        while (end < count && fixes[end].span.start == fix.span.start &&
               fixes[end].span.end == fix.span.end)
            end++;
        bool agreed = strcmp(fix.text, fixes[end - 1].text) == 0;
        if (agreed && (!kept || fixes[kept - 1].span.end <= fix.span.start))
            fixes[kept++] = fix;
    }
    repair->fixes.count = kept;
}

/* Several tables may read one file, each as a source of its own. NULL for a file to leave alone. */
static Repair *repair_of(Worker *worker, Map *by_path, Repairs *all, const Source *source) {
    Arena *arena = &worker->arena;
    const char *real = path_real(arena, source->path);
    if (!real || !text_is_the_file(source))
        return NULL;
    void **slot = map_slot(arena, by_path, str_of(real));
    if (!*slot) {
        *slot = arena_copy(arena, &(Repair){.source = source}, sizeof(Repair));
        PUSH(arena, *all, *slot);
    }
    Repair *repair = *slot;
    return str_equal(repair->source->text, source->text) ? repair : NULL;
}

Repairs repairs_gather(Worker *worker) {
    Sources *sources = &worker->run->sources;
    struct Known {
        bool looked;
        Repair *repair;
    } *known = NEW_ARRAY(&worker->arena, struct Known, sources->all.count + 1);
    Map by_path = {0};
    Repairs all = {0}, repairs = {0};
    EACH (finding, worker->findings) {
        const Fix *fix = (*finding)->fix;
        const Source *source = fix ? sources_get(sources, fix->span.source) : NULL;
        if (!source || (*finding)->severity == SEVERITY_IGNORE || !can_write(source, fix) ||
            str_is(span_text(sources, fix->span), fix->text))
            continue;
        if (!known[source->id].looked)
            known[source->id] = (struct Known){true, repair_of(worker, &by_path, &all, source)};
        if (known[source->id].repair)
            PUSH(&worker->arena, known[source->id].repair->fixes, *fix);
    }
    EACH (repair, all) {
        drop_clashes(*repair);
        if ((*repair)->fixes.count)
            PUSH(&worker->arena, repairs, *repair);
    }
    return repairs;
}

void buf_add_fixed(Buf *out, Str text, size_t from, size_t to, const Fix *fixes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        buf_add(out, str_slice(text, from, fixes[i].span.start));
        buf_puts(out, fixes[i].text);
        from = fixes[i].span.end;
    }
    buf_add(out, str_slice(text, from, to));
}

static const char *why_not_as_read(const Source *source) {
    Arena arena = {0};
    Str now;
    bool too_large = false;
    const char *failure = file_read(&arena, source->path, LIMIT_FILE_BYTES, &now, &too_large);
    if (too_large || (!failure && !str_equal(now, source->saved)))
        failure = "it changed while it was being checked";
    arena_free(&arena);
    return failure;
}

bool repair_write(Worker *worker, const Repair *repair) {
    const Source *source = repair->source;
    Buf text = {0}, bytes = {0};
    buf_add_fixed(&text, source->text, 0, source->text.len, repair->fixes.items,
                  repair->fixes.count);
    const char *failure = add_encoded(&bytes, buf_str(&text), source->encoding)
                              ? why_not_as_read(source)
                              : "its encoding cannot hold the repair";
    failure = failure ? failure : file_write(source->path, buf_str(&bytes));
    buf_free(&text);
    buf_free(&bytes);
    if (failure)
        report_io_error(worker, "repair", source->path, failure);
    return !failure;
}
