/* The C back end: what its parts share, and the two ways in. */
#ifndef EMIT_EMIT_H
#define EMIT_EMIT_H

#include "validators/rules/program.h"

/* One place in a table's type: a field at any depth, or the items of a list. Its accessors take the
   row's id, then a size_t for each of `depth` enclosing lists. Each gives zero, false, "" or the
   dice 0 for a bad id or index. An absent value reads the same, but an absent ref as a bad id. */
typedef struct Column {
    const Table *table;
    const Field *field; /* for items, the list's own field */
    const Type *type;
    struct Column *parent;       /* NULL for the row itself */
    struct Column *item;         /* of a list or a map */
    VEC(struct Column *) fields; /* of a record or an either-or, without the omitted ones */
    size_t depth;
    const char *path; /* as names spell it: "inflicts_chance" */
    /* Its accessors, already claimed; NULL for those that it lacks. A formula's get is _eval_. */
    const char *get, *has, *len;
    /* The rest is set once its table has been emitted. */
    size_t count;         /* of its values, in the order of the rows, then of each list's items */
    const Value **values; /* of a formula column: its cells, NULL for an absent one */
    const char *stored;   /* the expression for the value at a position that has been checked */
    /* Of a list that has items: the numbers by which value n has items starts[n]..starts[n + 1],
       and the function that gives an item's position. */
    struct Stored *starts;
    const char *locator;
} Column;

/* Says, for each fn or const that has no C, why. */
typedef VEC(const Message *) LeftOut;

typedef struct Emitter {
    Worker *worker;
    Arena *arena; /* the worker's lasting one; every text below lives in it */
    Program *program;
    const char *prefix; /* "game" */
    /* Append to these. The header is within its guard and extern "C"; both see <stdbool.h>,
       <stddef.h>, <stdint.h> and each header given to emit_include. */
    Buf header, source;
    LeftOut left_out;
    struct Formulas *formulas; /* what the compiled formulas share */
    /* The rest is private to the back end. */
    VEC(Column *) rows; /* one for each table */
    VEC(struct EnumName) enums;
    VEC(struct Claim *) claims;
    Map claimed, privates, columns;
    Strs includes;
    Strs own_headers; /* the game's, which declare its externs */
    Enum *languages;  /* NULL unless a translation is compiled */
    bool uses_find;
    bool declares_only, skips_formulas;
    VEC(struct Emitter) neighbours; /* games in the same folder whose names could meet ours */
    const char **paths;             /* by source id */
} Emitter;

/* Reports what would stop `build` in a validated game: name collisions, then unsafe formulas.
   Bears broken programs and bad values. */
void compile_check(Worker *worker, Program *program);

/* Reports the names that games would share if they were built into one folder. */
void compile_check_together(Worker *worker, Program *const *programs, size_t count);

typedef struct GameFiles {
    Str header, source; /* NAME.h and NAME.c */
    LeftOut left_out;
} GameFiles;

/* For a game on which validate and compile_check found nothing that blocks. */
GameFiles compile_game(Worker *worker, Program *program);
/* The same for one of several games that go into one folder, whose names it then leaves free. */
GameFiles compile_game_among(Worker *worker, Program *program, Program *const *programs,
                             size_t count);

/* Names. Each word may be any text: accents are folded, and what C cannot spell is replaced. Empty
   words are skipped. No public name ends with `_`. */

/* c_name(e, "moves", "crit") is game_moves_crit. */
const char *c_name(Emitter *emitter, Str first, Str second);
/* c_constant(e, "hit", "scale") is GAME_HIT_SCALE. */
const char *c_constant(Emitter *emitter, Str first, Str second);
/* Every name that the header declares must be claimed once, when names are claimed. Reports a
   name-collision if it is taken or reserved. `what` reads like: the formula "hit". */
void claim_c_name(Emitter *emitter, const char *name, Span span, Message what);
/* For a name that the first release did not give, and that must not make its games fail. Call it
   while emitting, once every other name is claimed. If the name is taken, it says so in a comment
   of the header and returns false. */
bool claim_if_free(Emitter *emitter, const char *name);
/* A new name for something static in the source, unlike any other: game_first_second_. */
const char *c_private(Emitter *emitter, Str first, Str second);
/* A name for a parameter or a variable that is no keyword and hides no name of the game, the
   runtime or the standard headers. Keeping two locals apart is the caller's job. */
const char *c_local(Emitter *emitter, Str name);

const char *c_id_type(Emitter *emitter, const Table *table);
/* game_moves_count, which is also the first bad id. */
const char *c_count(Emitter *emitter, const Table *table);
const char *c_enum_member(Emitter *emitter, const Enum *enumeration, size_t member);
/* The narrowest of uint8_t, int8_t, ... uint32_t, int32_t and int64_t that holds the range. */
const char *c_integer_type(int64_t low, int64_t high);
/* What an accessor returns for a bool, number, text, extern, dice, enum, flags or row: "uint8_t",
   "const char *". An enum that has no name in C is a uint32_t. */
const char *c_type(Emitter *emitter, const Type *type);
/* What an argument arrives as: the same, but int32_t or int64_t for a number. */
const char *c_parameter_type(Emitter *emitter, const Type *type);
/* A type and a name, spaced as C is: "const char *name", "int32_t name". */
const char *c_declaration(Emitter *emitter, const char *type, const char *name);
/* A constant of a signed type, INT64_MIN too. */
const char *c_integer(Emitter *emitter, int64_t value);

/* NULL for an omitted field, or one that is in no table. */
const Column *column_of(const Emitter *emitter, const Field *field);
/* An accessor's first parameters: "game_moves_id id, size_t i". The indexes are i, j, k, i4... */
const char *column_parameters(Emitter *emitter, const Column *column);
/* Writes an accessor's opening statements into the source. They return `fallback` for a bad id or
   index; after them, the expression returned is the position among the column's values.
   Only for a column in which some value is present. */
const char *emit_position(Emitter *emitter, const Column *column, const char *fallback);

/* Writes a static array of the narrowest type that holds the numbers, of which there are some. */
void emit_array(Emitter *emitter, const char *name, const int64_t *numbers, size_t count);

/* A comment on lines of its own, after `indent` spaces: any text, then its place unless the span is
   empty. Line breaks are kept; nothing in the text can end the comment or raise a warning. */
void emit_comment(Emitter *emitter, Buf *out, int indent, Str text, Span span);
/* Has the header include one of the runtime's, such as "rulec_dice.h". */
void emit_include(Emitter *emitter, const char *name);

#endif
