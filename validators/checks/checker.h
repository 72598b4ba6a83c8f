/* What the field checks share. They give each value of a row its declared type, in place, and leave
   it bad when it cannot have it. */
#ifndef CHECKS_CHECKER_H
#define CHECKS_CHECKER_H

#include "validators/base/messages/checks.h"
#include "validators/base/messages/declarations.h"
#include "validators/checks/attribute.h"
#include "validators/rules/eval.h"

/* One step of the way from a row down to a value: a name, or with none an item's position. */
typedef struct Path {
    const struct Path *outer;
    Str name;
    size_t position;
} Path;

typedef struct Checker {
    Worker *worker;
    Program *program;
    const Table *table;
    size_t row;
    const Field *field;
    const Record *record;
    const Path *path;
    bool trying;   /* an alternative, whose errors are dropped: no time goes on wording them */
    bool inherits; /* the record's absent fields will be filled from the row's base */
    Map *verdicts; /* of the either-or values within the one that is being tried */
} Checker;

/* attribute.c */
Checker checker_at(Worker *worker, const Table *table, size_t id, const Field *field,
                   const Path *path);
/* A finding about the current value. */
Finding *fault(Checker *checker, Rule rule, const Value *value, Message message);
/* Whether a fault in this field leaves the generated C without something that it needs. */
static inline bool is_relied_on(const Field *field) {
    return !field->omit || field->needed;
}
/* Marks findings from `first` on, which other modules made, as being about the current value. */
void claim_findings(Checker *checker, size_t first, const Value *value);
const char *path_text(Arena *arena, const Path *path);
/* The current field's name in backquotes, for a message. */
const Message *subject(const Checker *checker);
/* A value in a message: text in quotes, and cut when long. */
const Message *quoted(Arena *arena, const Value *value);
/* The first single value that the file gives within a record or an object, by which a reader knows
   it. The value itself when there is none. */
const Value *emblem_of(const Value *value);
/* Whether the value, or a field of it, stands around a span. */
bool holds_place(const Value *value, Span span);
/* Whether several rows may hold the value at this place, through `inherit` or a YAML alias. */
bool may_share_values(const Worker *worker, const Table *table, Span place);
/* Adds "did you mean", and the repair when there is only one. */
void offer(Worker *worker, Finding *finding, const Value *word, Suggestion near);

/* fields.c */
void check_value(Checker *checker, const Type *type, Value *value);
/* `given` is NULL for a field that is left out. */
Value field_value(Checker *checker, const Field *field, const Value *object, const Value *given,
                  bool inherits);
bool spells_null(const Field *field, const Value *value);
bool is_empty_cell(const Worker *worker, const Value *value);
/* What a field holds when it is given no value. `given` is its null, or NULL. */
Value left_out(Checker *checker, const Field *field, const Value *object, const Value *given);
/* A hole waits for the value of the row's base. */
enum { HOLE_MARK = 2 };
static inline bool is_hole(const Value *value) {
    return value->kind == VALUE_ABSENT && value->len == HOLE_MARK;
}
static inline bool takes_holes(const Type *type) {
    return type->kind == TYPE_RECORD && !type->pattern;
}

/* packed.c */
void prepare_packed_columns(const Table *table);
void check_packed_fields(Checker *checker);
/* Indexes a key of distinct, small numbers. False for any other, with nothing done. */
bool index_packed_key(Worker *worker, Table *table);
/* True only if no two rows share a value. False leaves the question open. */
bool is_plainly_unique(Worker *worker, const Table *table, const Field *field);

/* shapes.c */
bool has_shape(const Type *type, const Value *value);
void refuse_shape(Checker *checker, const Type *type, Value *value);

/* names.c */
/* The name that fills a field, with its value right after it; or NULL. */
typedef const Value *Given;
/* Fills `given`, which has an entry for each field. */
void match_names(Checker *checker, const Record *record, const Value *object, Given *given);
/* `empty` is the field's null, or NULL when the object lacks its name. */
void report_missing(Checker *checker, const Value *object, const Value *empty);
/* Shows which record is meant, where its first line holds nothing but a brace. */
void name_record(Worker *worker, Finding *finding, const Value *object);
void check_repeated_names(Checker *checker, const Value *value, bool deep);

/* scalars.c: booleans, numbers, text, dice, enums and formulas */
void check_scalar(Checker *checker, const Type *type, Value *value);
/* Composes accents. The value is text. */
void compose(Worker *worker, Value *value);
void check_hygiene(Checker *checker, const Value *text);
/* False after reporting that the pattern took too much work, or did not match. */
bool check_match(Checker *checker, const Pattern *pattern, const Value *text, Match *match);

/* lists.c */
void check_list(Checker *checker, const Type *type, Value *value);
void check_map(Checker *checker, const Type *type, Value *value);

/* either.c */
void check_either(Checker *checker, const Type *type, Value *value);

/* keys.c */
/* A field of an untyped row, as a key. Bad where it cannot be read; the field checks say why. */
Value read_row_key(Worker *worker, const Value *row, const Field *field);
Value *read_keys(Worker *worker, const Table *table);
/* A key of several fields, placed where they are. The parts are not copied. */
Value parts_as_key(Value *parts, size_t count);
void report_repeated_key(Worker *worker, const Table *table, size_t id, const Value *first);

/* refs.c */
/* Reads a value as a key of this type, whatever its bounds. Reports nothing. */
bool read_key(Worker *worker, const Type *type, const Value *raw, Value *key);
void check_ref(Checker *checker, const Type *type, Value *value);
Value row_at(const Table *table, size_t id, Span place);
/* Turns a key into its row. */
void resolve_key(Checker *checker, const Type *type, Value *key);
/* Reports a value that is a key in none of the tables of these refs. */
void report_unknown_ref(Checker *checker, const Type *const *refs, size_t count, const Value *key);

/* parts.c */
/* A key for a message: "ann", or ["ann", 3]. */
const Message *key_in_words(Arena *arena, const Value *key);
/* Of a list or an object that gives a key of several fields; NULL when it has another shape. */
const Value *written_part(const Table *table, const Value *written, size_t part);
void check_ref_in_parts(Checker *checker, const Type *type, Value *value);
/* Works out the references that are made of a record's other fields, which are checked. */
void fill_made_fields(Checker *checker, const Record *record, Value *values, Span own);
/* Calls the program's `on_key` for each part of a key that is written somewhere else. */
void tell_of_key(Worker *worker, const Program *program, Fields fields, const Value *written,
                 const Value *key);

/* merge.c */
/* Says whether an overlay deleted this key, and where. */
bool note_deletion(Worker *worker, Finding *finding, const Table *table, const Value *key);

/* cycles.c */
/* Adds each row of `target` that a checked value holds. */
void collect_refs(Arena *arena, const Value *value, const Table *target, Values *refs);

/* blame.c */
/* Leaves no fault behind. */
Value eval_quietly(Eval *eval, const Expr *expr, Value *frame);
/* The comparison that a false condition comes down to, with its two values; or NULL. */
const Message *false_comparison(Eval *eval, const Expr *expr, Value *frame);
/* Leaves in `eval` the suggestion of a failed search that kept a condition from being as wanted. */
void seek_suggestion(Eval *eval, const Expr *expr, Value *frame, bool wanted);

/* unique.c */
void check_distinct(Checker *checker, const Value *list);
void check_unique_items(Checker *checker, const Record *record, const Value *list);

#endif
