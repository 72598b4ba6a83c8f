#include "validators/base/rewrite.h"

#include <stdlib.h>
#include <utf8proc.h>

#include "validators/base/unicode.h"

/* From `at` up to the next anchor, the new text is a copy of the parent's. Text removed right at
   `at` lies between `as_end` and `as_start`, so that neither end of a span takes it in. */
typedef struct Anchor {
    uint32_t at, as_start, as_end;
} Anchor;

typedef struct Origin {
    Value parent;
    const char *text; /* the whole, of which a value may be a slice */
    size_t count;
    Anchor anchors[];
} Origin;

Rewrite rewrite_begin(const Value *text) {
    return (Rewrite){.parent = *text};
}

void rewrite_replace(Rewrite *rewrite, size_t from, size_t to, Str with) {
    buf_add(&rewrite->text, str_slice(value_text(&rewrite->parent), rewrite->done, from));
    buf_add(&rewrite->text, with);
    rewrite->done = to;
    Anchor anchor = {(uint32_t)rewrite->text.len, (uint32_t)to, (uint32_t)(with.len ? to : from)};
    Anchor *anchors = (void *)rewrite->anchors.data;
    size_t count = rewrite->anchors.len / sizeof anchor;
    if (count && anchors[count - 1].at == anchor.at)
        anchors[count - 1].as_start = anchor.as_start;
    else
        buf_add(&rewrite->anchors, (Str){(const char *)&anchor, sizeof anchor});
}

static Value derived_value(Arena *arena, Value value, const Origin *origin, Str text) {
    Derived derived = {text.ptr, origin};
    value.flags |= VALUE_DERIVED;
    value.as.derived = arena_copy(arena, &derived, sizeof derived);
    value.len = (uint32_t)text.len;
    return value;
}

Value rewrite_finish(Rewrite *rewrite, Arena *arena) {
    if (!rewrite->anchors.len)
        return rewrite->parent;
    Str old = value_text(&rewrite->parent);
    buf_add(&rewrite->text, str_slice(old, rewrite->done, old.len));
    Origin *origin = arena_alloc(arena, sizeof *origin + rewrite->anchors.len);
    Str text = buf_finish(&rewrite->text, arena);
    origin->parent = rewrite->parent;
    origin->text = text.ptr;
    origin->count = rewrite->anchors.len / sizeof(Anchor);
    memcpy(origin->anchors, rewrite->anchors.data, rewrite->anchors.len);
    buf_free(&rewrite->anchors);
    return derived_value(arena, rewrite->parent, origin, text);
}

void rewrite_abandon(Rewrite *rewrite) {
    buf_free(&rewrite->text);
    buf_free(&rewrite->anchors);
}

static size_t parent_offset(const Origin *origin, size_t at, bool is_end) {
    size_t low = 0, high = origin->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (origin->anchors[middle].at <= at)
            low = middle + 1;
        else
            high = middle;
    }
    Anchor before = low ? origin->anchors[low - 1] : (Anchor){0};
    if (is_end && before.at == at)
        return before.as_end;
    /* A replacement may be longer than what it replaced. */
    size_t limit = low < origin->count ? origin->anchors[low].as_end : origin->parent.len;
    return MIN(before.as_start + (at - before.at), limit);
}

Span text_span(const Value *text, size_t from, size_t to) {
    while (text->flags & VALUE_DERIVED) {
        const Origin *origin = text->as.derived->origin;
        size_t skipped = (size_t)(text->as.derived->text - origin->text);
        from = parent_offset(origin, skipped + from, false);
        to = parent_offset(origin, skipped + to, true);
        to = MAX(from, to);
        text = &origin->parent;
    }
    if (text->len != text->end - text->start)
        return value_span(text);
    return (Span){text->source, text->start + (uint32_t)from, text->start + (uint32_t)to};
}

Value text_slice(Arena *arena, const Value *text, size_t from, size_t to) {
    Str part = str_slice(value_text(text), from, to);
    Value slice = value_of_text(part, text_span(text, from, to));
    if (text->flags & VALUE_DERIVED)
        return derived_value(arena, slice, text->as.derived->origin, part);
    return slice;
}

/* Whether a character could join or be reordered with the one before it. */
static bool may_combine(int32_t point) {
    if (point < 0x300)
        return false;
    const utf8proc_property_t *property = utf8proc_get_property(point);
    return property->combining_class || property->category == UTF8PROC_CATEGORY_MN ||
           property->category == UTF8PROC_CATEGORY_MC || (point >= 0x1161 && point <= 0x11C2);
}

/* Whether a character that stands alone could have another composed form. */
static bool may_decompose(int32_t point) {
    if (point < 0x300)
        return false;
    const utf8proc_property_t *property = utf8proc_get_property(point);
    return property->decomp_seqindex != UINT16_MAX && !property->decomp_type;
}

static void compose(Rewrite *rewrite, size_t from, size_t to) {
    Str cluster = str_slice(value_text(&rewrite->parent), from, to);
    uint8_t *composed = NULL;
    utf8proc_ssize_t len = utf8proc_map((const uint8_t *)cluster.ptr, (utf8proc_ssize_t)cluster.len,
                                        &composed, UTF8PROC_STABLE | UTF8PROC_COMPOSE);
    if (len == UTF8PROC_ERROR_NOMEM)
        out_of_memory();
    Str with = {(const char *)composed, (size_t)len};
    if (len >= 0 && !str_equal(with, cluster))
        rewrite_replace(rewrite, from, to, with);
    free(composed);
}

/* Whether all is below U+0300, whose first byte is 0xCC. Eight bytes at a time: with the top bit of
   each set aside, adding 0x34 carries into it from 0xCC up. */
static bool is_below_marks(Str text) {
    const uint64_t ones = UINT64_MAX / 0xFF;
    uint64_t high = 0, word;
    size_t at = 0;
    for (; at + sizeof word <= text.len; at += sizeof word) {
        memcpy(&word, text.ptr + at, sizeof word);
        high |= word & ((word & ones * 0x7F) + ones * 0x34) & ones * 0x80;
    }
    for (; at < text.len; at++)
        high |= (uint8_t)text.ptr[at] >= 0xCC;
    return !high;
}

Value text_nfc(Arena *arena, const Value *text) {
    /* Sorting marks takes quadratic time, and no language stacks this many. */
    enum { LONGEST_CLUSTER = 256 };
    Str bytes = value_text(text);
    if (is_below_marks(bytes))
        return *text;
    Rewrite rewrite = rewrite_begin(text);
    size_t cluster = 0;
    bool may_change = false;
    for (size_t at = 0; at < bytes.len;) {
        size_t start = at;
        int32_t point = bytes.ptr[at] & 0x80 ? utf8_next(bytes, &at) : bytes.ptr[at++];
        if (may_combine(point) && start - cluster < LONGEST_CLUSTER) {
            may_change = true;
            continue;
        }
        if (may_change)
            compose(&rewrite, cluster, start);
        cluster = start;
        may_change = may_decompose(point);
    }
    if (may_change)
        compose(&rewrite, cluster, bytes.len);
    return rewrite_finish(&rewrite, arena);
}
