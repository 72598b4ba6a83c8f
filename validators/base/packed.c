#include "validators/base/packed.h"

#include "validators/base/escapes.h"

static Value placed(Value value, Span span) {
    value.source = span.source & 0xFFFFFU;
    value.start = span.start;
    value.end = span.end;
    return value;
}

static Value with_payload(Value value, int32_t payload) {
    if (value.kind == VALUE_NUMBER || value.kind == VALUE_BOOL)
        value.as.integer = payload;
    else
        value.len = (uint32_t)payload;
    return value;
}

static Value with_text(Value value, const Source *source, Span span) {
    value.as.text = source->text.ptr + span.start;
    value.len = span.end - span.start;
    return placed(value, span);
}

Value packed_unpack(const PackedRows *rows, size_t row, size_t slot, Packed cell) {
    if (!cell)
        return value_at(VALUE_ABSENT, packed_span(rows, row));
    if (!(cell & 1))
        return *(const Value *)(uintptr_t)cell; // NOLINT(performance-no-int-to-ptr)
    uint32_t start = rows->lines[row].start + packed_start(cell);
    Span span = {rows->source->id, start, start + packed_len(cell)};
    int32_t payload = packed_payload(cell);
    unsigned hints = rows->columns[slot].digits.flags & (VALUE_HINT | VALUE_HINT_2);
    Value text = {.kind = VALUE_TEXT, .flags = ((unsigned)payload | hints) & 0x7F};
    switch ((PackedKind)(cell >> 1 & 7)) {
    case PACKED_ABSENT: break;
    case PACKED_BAD: return value_at(VALUE_BAD, span);
    case PACKED_BOOL: return value_bool(payload, span);
    case PACKED_TEXT:
    case PACKED_ESCAPED: return with_text(text, rows->source, span);
    case PACKED_NUMERAL: return with_text((Value){.kind = VALUE_NUMERAL}, rows->source, span);
    case PACKED_DIGITS: return with_text(rows->columns[slot].digits, rows->source, span);
    case PACKED_TYPED: return placed(with_payload(rows->columns[slot].typed, payload), span);
    }
    return value_at(VALUE_ABSENT, span);
}

/* Decoding one string is too brief to be worth putting a thread to sleep. */
static Packed decode(PackedRows *rows, size_t row, size_t slot) {
    while (atomic_flag_test_and_set_explicit(&rows->decoding, memory_order_acquire))
        continue;
    Packed cell = packed_get(rows, row, slot);
    if (packed_is(cell, PACKED_ESCAPED)) {
        Value spelt = packed_unpack(rows, row, slot, cell);
        Value text = escapes_rewrite(&rows->decoded, &spelt);
        cell = packed_pointer(arena_copy(&rows->decoded, &text, sizeof text));
        packed_set(rows, row, slot, cell);
    }
    atomic_flag_clear_explicit(&rows->decoding, memory_order_release);
    return cell;
}

Value packed_value(PackedRows *rows, size_t row, size_t slot) {
    Packed cell = packed_get(rows, row, slot);
    return packed_unpack(rows, row, slot,
                         packed_is(cell, PACKED_ESCAPED) ? decode(rows, row, slot) : cell);
}

static bool identical(const Value *a, const Value *b) {
    return a->kind == b->kind && a->flags == b->flags && a->source == b->source &&
           a->start == b->start && a->end == b->end && a->len == b->len &&
           a->as.integer == b->as.integer;
}

/* The likeliest packing, which the caller holds against the value. */
static Packed guess(const Value *value, size_t start, size_t len) {
    if (!value_known(value))
        return packed_make(value->kind == VALUE_BAD ? PACKED_BAD : PACKED_ABSENT, start, len, 0);
    if (value->kind == VALUE_TEXT)
        return packed_make(PACKED_TEXT, start, len, (int32_t)value->flags);
    if (value->kind == VALUE_BOOL)
        return packed_make(PACKED_BOOL, start, len, value->as.integer != 0);
    return packed_make(PACKED_TYPED, start, len,
                       (int32_t)(value->kind == VALUE_NUMBER ? value->as.integer : value->len));
}

Packed packed_from(Arena *arena, const PackedRows *rows, size_t row, size_t slot, Value value) {
    size_t start = value.start - rows->lines[row].start, len = value.end - value.start;
    bool is_near =
        value.source == rows->source->id && start < PACKED_PLACE_LIMIT && len < PACKED_PLACE_LIMIT;
    Packed cell = is_near ? guess(&value, start, len) : 0;
    Value again = packed_unpack(rows, row, slot, cell);
    return identical(&again, &value) ? cell
                                     : packed_pointer(arena_copy(arena, &value, sizeof value));
}

void packed_reorder(Arena *arena, PackedRows *rows, const uint32_t *ids) {
    PackedRows old = {.width = rows->width, .lines = rows->lines, .cells = rows->cells};
    rows->lines = arena_alloc(arena, rows->count * sizeof *rows->lines);
    rows->cells = arena_alloc(arena, rows->count * rows->width * sizeof *rows->cells);
    for (size_t row = 0; row < rows->count; row++) {
        rows->lines[ids[row]] = old.lines[row];
        for (size_t slot = 0; slot < rows->width; slot++)
            packed_set(rows, ids[row], slot, packed_get(&old, row, slot));
    }
}
