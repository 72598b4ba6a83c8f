/* The steps of the back end, for its own files. */
#ifndef EMIT_PARTS_H
#define EMIT_PARTS_H

#include "compiler/emit/emit.h"

typedef struct Claim {
    const char *name, *what;
    Span span;
} Claim;

typedef struct EnumName {
    const Enum *enumeration;
    const char *type; /* game_category */
} EnumName;

/* names.c */
/* Sets the prefix. Returns false after reporting that the root file's name cannot name C files. */
bool name_game(Emitter *emitter);
Finding *report_collision(Worker *worker, const Claim *claim, const Claim *first);

/* row_names.c */
/* The column of the table's key; NULL when it has none, or omits it. */
const Column *key_column(const Emitter *emitter, const Table *table);
/* Reports the row constants that meet each other or a claimed name, in games that share a folder.
   With several, it reports only what is between two of them. */
void check_row_names(Emitter *games, size_t count);

/* constants.c */
/* Gives an enum that is written in place the C type game_first_second. */
void claim_enum(Emitter *emitter, const Enum *enumeration, Str first, Str second);
void claim_constants(Emitter *emitter);
void emit_constants(Emitter *emitter);
void emit_scale(Emitter *emitter, const char *name, int scale);

/* columns.c */
void claim_tables(Emitter *emitter);
/* Sets the values of a table's columns. */
void fill_columns(Emitter *emitter, Column *row);
const char *column_scale_name(Emitter *emitter, const Column *column);

/* accessors.c */
typedef struct Accessor {
    const char *type, *name;
    const char *fallback; /* for a bad id or index */
    const char *result;   /* for a good one; NULL when it is always the fallback */
} Accessor;

void emit_accessor(Emitter *emitter, const Column *column, Accessor accessor);
/* Writes the functions that emit_position calls for this column, unless they are there. */
void emit_locator(Emitter *emitter, const Column *column);
/* The variable that holds the position after emit_position. */
const char *position_name(Emitter *emitter, const Column *column);
/* The expression for the length of the list at that position. */
const char *list_length(Emitter *emitter, const Column *list);

/* arrays.c */
/* Writes a static array of the narrowest type that holds the numbers, of which there are some. */
void emit_array(Emitter *emitter, const char *name, const int64_t *numbers, size_t count);
/* The same, but a long array takes a form that compiles faster. Returns the expression for its
   number at `index`, which is a variable. */
const char *emit_numbers(Emitter *emitter, const char *name, const int64_t *numbers, size_t count,
                         const char *index);

/* tables.c */
void emit_id_types(Emitter *emitter);
void emit_table(Emitter *emitter, Column *row);
/* What C holds for a bool, a number, an enum or a ref; `value` may be NULL. */
int64_t stored_number(const Type *type, const Value *value);

/* find.c */
/* `stored` is the expression for the key of the row `id`. */
void emit_find(Emitter *emitter, const Column *key, const char *stored);

/* pool.c */
/* The text's offset in the string pool. */
int64_t pool_add(Emitter *emitter, Str text);
/* The expression for the text at an offset. */
const char *pool_text(Emitter *emitter, const char *offset);
void emit_pool(Emitter *emitter, Buf *out);

#endif
