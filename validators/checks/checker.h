/* What the field checks share. They give each value of a row its declared type, in place, and leave
   it bad when it cannot have it. */
#ifndef CHECKS_CHECKER_H
#define CHECKS_CHECKER_H

#include "validators/rules/program.h"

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
    bool trying; /* an alternative, whose findings may be dropped: no time goes on suggestions */
} Checker;

/* attribute.c */
/* A finding about the current value. */
Finding *fault(Checker *checker, Rule rule, const Value *value, const char *message, ...)
    PRINTF(4, 5);
/* Marks findings from `first` on, which other modules made, as being about the current value. */
void claim_findings(Checker *checker, size_t first, const Value *value);
const char *path_text(Arena *arena, const Path *path);
/* The current field's name in backquotes, for a message. */
const char *subject(const Checker *checker);
/* A value in a message: text in quotes, and cut when long. */
const char *quoted(Arena *arena, const Value *value);
/* Adds "did you mean", and the repair when there is only one. */
void offer(Worker *worker, Finding *finding, const Value *word, Suggestion near);

/* fields.c */
void check_value(Checker *checker, const Type *type, Value *value);
bool spells_null(const Field *field, const Value *value);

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
/* Turns a key into its row. */
void resolve_key(Checker *checker, const Type *type, Value *key);
/* Reports a value that is a key in none of the tables of these refs. */
void report_unknown_ref(Checker *checker, const Type *const *refs, size_t count, const Value *key);

/* unique.c */
void check_distinct(Checker *checker, const Value *list);
void check_unique_items(Checker *checker, const Record *record, const Value *list);

#endif
