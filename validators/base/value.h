/* The one value tree. Readers make it, the field checks give it types in place, and expressions
   compute with it. Every value keeps its span. */
#ifndef BASE_VALUE_H
#define BASE_VALUE_H

#include "runtime/rulec_dice.h"
#include "validators/base/source.h"

typedef enum ValueKind {
    VALUE_ABSENT, /* null, an empty cell, a field left out */
    VALUE_BAD,    /* already reported: whatever depends on it stays silent */
    VALUE_BOOL,   /* as.integer is 0 or 1 */
    VALUE_TEXT,   /* valid UTF-8; the span leaves out any quotes */
    VALUE_LIST,   /* len items */
    /* Only before the field checks: */
    VALUE_NUMERAL, /* a number as JSON writes it, still as text */
    VALUE_OBJECT,  /* len pairs of items: a name, then its value */
    /* Only after them: */
    VALUE_NUMBER,  /* as.integer, with len digits after the point */
    VALUE_DICE,    /* as.dice */
    VALUE_ENUM,    /* member len of as.enumeration */
    VALUE_ROW,     /* row len of as.table */
    VALUE_RECORD,  /* len items, one for each declared field */
    VALUE_FORMULA, /* as.formula: a cell of a formula column */
    VALUE_PATTERN, /* as.pattern */
    VALUE_EXACT,   /* as.exact: a fraction */
} ValueKind;

enum {
    VALUE_DERIVED = 1, /* the text differs from the source's, and is at as.derived */
    /* The text may need NFC or hold a control, replacement or double-encoded character. A reader
       may leave this out only for text made of printable ASCII, tabs, line breaks and characters
       that scan.h calls usual. */
    VALUE_UNUSUAL = 2,
    VALUE_CELL = 4,   /* text with no type of its own, which may stand for a number or a bool */
    VALUE_QUOTED = 8, /* a quote stands on each side of the span */
    VALUE_HINT = 16,  /* these two bits are the readers', to tell cell.h what a file settles */
    VALUE_HINT_2 = 32,
    VALUE_FAULTY = 64, /* text in which its reader has reported a fault */
};

typedef struct Value {
    unsigned kind : 5, flags : 7, source : 20;
    uint32_t len;
    uint32_t start, end;
    union {
        int64_t integer;
        const char *text;
        const struct Derived *derived;
        struct Value *items;
        rulec_dice dice;
        const struct Enum *enumeration;
        const struct Table *table;
        const struct Fn *formula;
        const struct Pattern *pattern;
        const struct Exact *exact;
    } as;
} Value;

typedef VEC(Value) Values;

/* Text made from other text, which can still say where each part came from: see rewrite.h. */
typedef struct Derived {
    const char *text;
    const struct Origin *origin;
} Derived;

static inline Span value_span(const Value *value) {
    return (Span){value->source, value->start, value->end};
}

static inline Value value_at(ValueKind kind, Span span) {
    return (Value){
        .kind = kind & 31U, .source = span.source & 0xFFFFFU, .start = span.start, .end = span.end};
}

/* Of a text or a numeral. */
static inline Str value_text(const Value *value) {
    return (Str){value->flags & VALUE_DERIVED ? value->as.derived->text : value->as.text,
                 value->len};
}

/* Neither absent nor bad. */
static inline bool value_known(const Value *value) {
    return value->kind > VALUE_BAD;
}

/* The span with its quotes, if it has any. */
static inline Span value_outer_span(const Value *value) {
    uint32_t quote = value->flags & VALUE_QUOTED ? 1 : 0;
    return (Span){value->source, value->start - quote, value->end + quote};
}

static inline Value value_moved(Value value, Span span) {
    Value moved = value_at(value.kind, span);
    moved.len = value.len;
    moved.as = value.as;
    if (value.flags & VALUE_DERIVED)
        moved.as.text = value.as.derived->text;
    return moved;
}

static inline Value value_bool(bool truth, Span span) {
    Value value = value_at(VALUE_BOOL, span);
    value.as.integer = truth;
    return value;
}

static inline Value value_number(int64_t scaled, int scale, Span span) {
    Value value = value_at(VALUE_NUMBER, span);
    value.as.integer = scaled;
    value.len = (uint32_t)scale;
    return value;
}

/* Places inside the text are exact when it is as long as its span. It is not copied. */
static inline Value value_of_text(Str text, Span span) {
    Value value = value_at(VALUE_TEXT, span);
    value.as.text = text.ptr ? text.ptr : "";
    value.len = (uint32_t)text.len;
    return value;
}

/* A list or a record. The items are not copied. */
static inline Value value_of_items(ValueKind kind, Value *items, size_t count, Span span) {
    Value value = value_at(kind, span);
    value.as.items = items;
    value.len = (uint32_t)count;
    return value;
}

/* The value of an object's first pair of that name, or NULL. */
Value *value_member(const Value *object, Str name);

/* For known values of one type. Spans play no part. */
bool value_equal(const Value *a, const Value *b);
uint64_t value_hash(const Value *value);
/* Of a value as it was read: its lists and objects are copied, and its text is shared. */
Value value_deep_copy(Arena *arena, const Value *value);

#endif
