/* The steps of the back end, for its own files. */
#ifndef EMIT_PARTS_H
#define EMIT_PARTS_H

#include "compiler/emit/emit.h"
#include "compiler/lower/layout.h"
#include "validators/base/messages/emit.h"

typedef struct Claim {
    const char *name;
    const Message *what;
    Span span;
} Claim;

typedef struct EnumName {
    const Enum *enumeration;
    const char *type; /* game_category */
} EnumName;

/* emit.c */
void add_once(Arena *arena, Strs *names, Str name);

/* Only the header's body, without row constants, and without the formulas and engines of a game
   that does not build. It reads no more of the tables than that takes. */
Str declare_game(Emitter *emitter, Worker *worker, Program *program, bool builds);

/* names.c */
const char *game_prefix(Arena *arena, Str name);
/* Sets the prefix. Returns false after reporting that the root file's name cannot name C files. */
bool name_game(Emitter *emitter);
Finding *report_collision(Worker *worker, const Claim *claim, const Claim *first);

/* row_names.c */
/* The column of the table's key; NULL when it has none, or it gives the rows no constants. */
const Column *key_column(const Emitter *emitter, const Table *table);
/* What a row's constant spells. A decimal drops its last zeros, so that more digits rename no row.
 */
Str key_word(Arena *arena, Value key);
/* Reports the row constants that meet each other or a claimed name, in games that share a folder.
   With several, it reports only what is between two of them. */
void check_row_names(Emitter *games, size_t count);
bool names_a_row(Emitter *emitter, const char *name);

/* enums.c */
/* Gives an enum that is written in place the C type game_first_second. */
void claim_enum(Emitter *emitter, const Enum *enumeration, Str first, Str second);
void emit_enums(Emitter *emitter);

/* constants.c */
void claim_constants(Emitter *emitter);
void emit_constants(Emitter *emitter);
void emit_scale(Emitter *emitter, const char *name, int scale);

/* columns.c */
void claim_tables(Emitter *emitter);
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

/* clang takes an initialiser of just two literals for a missing comma. */
#define THIRD_LITERAL " \"\""

/* arrays.c */
typedef struct Stored {
    Numbers numbers;  /* without their items */
    const char *name; /* of their array, if they need one */
    const struct Stored *bases;
} Stored;

/* Writes the array that the numbers need, if any, under a private name made of these words. */
Stored emit_numbers(Emitter *emitter, Str first, const char *second, const Numbers *numbers);
/* The expression, of some integer type, for the number at `index`: a name, or in parentheses. */
const char *stored_at(Emitter *emitter, const Stored *stored, const char *index);

/* pool.c */
/* Writes the texts under a private name made of these words, and returns it. */
const char *emit_pool(Emitter *emitter, Str first, const char *second, const TextPool *pool);
/* The expression for the text at an offset. */
const char *pool_text(Emitter *emitter, const char *pool, const char *offset);

/* tables.c */
void emit_id_types(Emitter *emitter);
void emit_table(Emitter *emitter, Column *row);

/* cells.c */
/* Writes a column's arrays and its own accessors. */
void emit_cells(Emitter *emitter, Column *column, const Layout *layout);

/* lookups.c */
void claim_lookups(Emitter *emitter, const Table *table);
/* Writes those that need this field's column, and no later one. */
void emit_lookups(Emitter *emitter, const Table *table, Field *field);

/* languages.c */
void claim_translations(Emitter *emitter, const Table *table);
void emit_translations(Emitter *emitter, const Table *table, size_t rows);

/* codes.c */
void emit_codes(Emitter *emitter, const Table *table, size_t rows);

/* find.c. These follow the columns of the fields that they take. */
/* The function `name`, which finds the one row that has some values in these fields. */
void emit_find(Emitter *emitter, const Table *table, Fields fields, const char *name);
/* The functions that count, and go through, the rows that have one value in a field. */
void emit_groups(Emitter *emitter, const Table *table, Field *field, const char *count_name,
                 const char *item_name);

#endif
