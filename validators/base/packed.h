/* Flat rows at eight bytes a cell, for large tables. A cell keeps its place as an offset from its
   row's, and its text stays in the file. What does not fit is a pointer to an ordinary Value, so
   packing changes what a table costs and nothing else. */
#ifndef BASE_PACKED_H
#define BASE_PACKED_H

#include <stdatomic.h>

#include "validators/base/value.h"

/* 0 for a field that the row leaves out; an odd number for a packed cell; else a Value's address.
 */
typedef uint64_t Packed;

typedef enum PackedKind {
    PACKED_ABSENT,
    PACKED_BAD,
    PACKED_BOOL,
    PACKED_TEXT,    /* the payload is its flags */
    PACKED_ESCAPED, /* the same, for a JSON string that is decoded only if something reads it */
    PACKED_NUMERAL,
    PACKED_DIGITS, /* a whole number in its shortest spelling, not yet given a type */
    PACKED_TYPED,  /* a number, a member or a row, as the column's `typed` value says */
} PackedKind;

enum { PACKED_PLACE_BITS = 14, PACKED_PLACE_LIMIT = 1 << PACKED_PLACE_BITS };

typedef struct PackedColumn {
    Value digits; /* the kind and flags that PACKED_DIGITS was read with; its hints are all the
                     column's */
    Value typed;  /* what PACKED_TYPED has besides its payload and its place */
} PackedColumn;

typedef struct PackedLine {
    uint32_t start, end;
} PackedLine;

typedef struct PackedRows {
    const Source *source;
    size_t count, width; /* a row has one cell for each declared field */
    PackedLine *lines;
    _Atomic(Packed) *cells;
    PackedColumn *columns;
    Arena decoded; /* for escaped text, under `decoding` */
    atomic_flag decoding;
} PackedRows;

/* `start` is from the row's start. It and `len` are below PACKED_PLACE_LIMIT. */
static inline Packed packed_make(PackedKind kind, size_t start, size_t len, int32_t payload) {
    return (Packed)(uint32_t)payload << 32 | len << (4 + PACKED_PLACE_BITS) | start << 4 |
           (unsigned)kind << 1 | 1;
}
static inline bool packed_is(Packed cell, PackedKind kind) {
    return (cell & 15) == ((unsigned)kind << 1 | 1);
}
static inline int32_t packed_payload(Packed cell) {
    return (int32_t)(cell >> 32);
}
static inline uint32_t packed_start(Packed cell) {
    return (uint32_t)(cell >> 4) % PACKED_PLACE_LIMIT;
}
static inline uint32_t packed_len(Packed cell) {
    return (uint32_t)cell >> (4 + PACKED_PLACE_BITS);
}
/* The same place, with a typed payload. */
static inline Packed packed_typed(Packed cell, int32_t payload) {
    return packed_make(PACKED_TYPED, packed_start(cell), packed_len(cell), payload);
}
static inline Packed packed_pointer(const Value *value) {
    return (uintptr_t)value;
}

static inline Packed packed_get(const PackedRows *rows, size_t row, size_t slot) {
    return atomic_load_explicit(&rows->cells[row * rows->width + slot], memory_order_acquire);
}
static inline void packed_set(PackedRows *rows, size_t row, size_t slot, Packed cell) {
    atomic_store_explicit(&rows->cells[row * rows->width + slot], cell, memory_order_release);
}
static inline Span packed_span(const PackedRows *rows, size_t row) {
    return (Span){rows->source->id, rows->lines[row].start, rows->lines[row].end};
}

/* A cell of that row and column as a value. Escaped text is given as the file spells it. */
Value packed_unpack(const PackedRows *rows, size_t row, size_t slot, Packed cell);
/* The value that the row now holds there. Any thread may call it. */
Value packed_value(PackedRows *rows, size_t row, size_t slot);
/* The cell that gives this value back. The arena holds one that does not fit. */
Packed packed_from(Arena *arena, const PackedRows *rows, size_t row, size_t slot, Value value);
/* Moves each row to ids[row]. */
void packed_reorder(Arena *arena, PackedRows *rows, const uint32_t *ids);

#endif
