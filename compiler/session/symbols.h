/* Where a game's tables, types, fns, fields, members and rows are defined and used, in its rules
   and in its data. Nothing is stored: each question walks the checked game. */
#ifndef SESSION_SYMBOLS_H
#define SESSION_SYMBOLS_H

#include "compiler/session/session.h"

typedef enum SymbolKind {
    SYMBOL_DECLARED, /* a table, an enum, a type, a fn or a const */
    SYMBOL_FIELD,
    SYMBOL_MEMBER,
    SYMBOL_ROW,
    SYMBOL_LOCAL,
} SymbolKind;

typedef struct Symbol {
    SymbolKind kind;
    Span definition; /* its name; of a row, its key, or the row if it has none */
    union {
        const Declaration *declared;
        const Field *field;
        const Type *type; /* of a local; may be NULL */
        struct {
            const Enum *enumeration;
            size_t position;
        } member;
        struct {
            const Table *table;
            size_t id;
        } row;
    };
} Symbol;

typedef enum UseKind {
    USE_DEFINITION,
    USE_REFERENCE,
    USE_MENTION, /* text that a check has found to name a row */
} UseKind;

typedef struct Use {
    UseKind kind;
    Symbol symbol;
    Span span;   /* without any quotes */
    Span copies; /* the text that it must repeat: the definition, or the field that `by` names */
} Use;

/* What the checks have matched to keys. A zeroed one is empty. */
typedef struct Mentions {
    VEC(struct Mention) by_worker[MAX_JOBS];
} Mentions;

/* A session's `prepare`, with a Mentions as its context. They last as long as the session. */
void symbols_prepare(Worker *worker, Program *game, void *mentions);

typedef void UseVisitor(const Use *use, void *context);

typedef struct UseQuery {
    Session *session;
    const Mentions *mentions; /* may be NULL */
    const char *path;         /* only the uses in the sources with this path; NULL for all */
    UseVisitor *visit;
    void *context;
} UseQuery;

/* Whether its rules and all its files could be read, so that no use can be missed. */
bool game_is_read(const Program *game);

/* In no order, and some more than once. The game's rules may be broken. */
void symbols_visit(const UseQuery *query);

/* The narrowest use that holds the offset, or ends there. */
bool symbols_at(Session *session, const Mentions *mentions, const char *path, uint32_t offset,
                Use *use);

typedef VEC(Use) Uses;

/* Each place once, in the order of the files. */
Uses symbols_uses(Session *session, const Mentions *mentions, const Symbol *symbol);
/* All that was matched with a value of this name, even one that is no row's key, such as a part of
   a key or the key of a deleted row. Each `copies` that value, and has no symbol. */
Uses mentions_of(Arena *arena, const Mentions *mentions, Str name);
/* Sorts by place, and drops repeats. */
void uses_settle(const Session *session, Uses *uses);
/* Orders places by path, so that two sources of one file compare equal. */
int compare_places(const Session *session, Span a, Span b);

/* The same for a Map: equal for one place. */
Str place_key(Arena *arena, const Session *session, Span span);
/* The index of the first settled use that starts at this place or after it. */
size_t uses_from(const Session *session, const Uses *uses, Span place);

/* The last whole word that spells `name` within the span; source 0 when there is none. */
Span name_within(const Sources *sources, Span span, Str name);
/* Of a row, its key; empty if it has none. */
Str symbol_name(Arena *arena, const Session *session, const Symbol *symbol);
/* What an author knows a row by: its key, with its first text where the key is only a number. */
Str row_title(Arena *arena, const Table *table, size_t id);
Symbol symbol_of_row(const Table *table, size_t id);
/* NOT_FOUND when no row has this key, which is spelt as in a cell. */
int64_t row_named(Arena *arena, const Table *table, Str key);

/* The field that a column's title names, whatever its case, accents, spaces and unit; or NULL. */
const Field *field_of_column(Arena *arena, const Record *record, Str title);

/* A value of a table, and what it should be. */
typedef struct Slot {
    const Table *table;
    size_t row;
    const Field *field; /* the nearest declared one; NULL for the row itself */
    const Type *type;
    Value value;
    Span scalar; /* the one cell or string that it is, or is typed into; else source 0 */
} Slot;

typedef void SlotVisitor(const Slot *slot, void *context);

/* Every value of the tables that read the path, or of all for NULL; each before those inside it. */
void slots_visit(Session *session, const char *path, SlotVisitor *visit, void *context);
/* The innermost value that holds the offset, or ends there. */
bool slot_at(Session *session, const char *path, uint32_t offset, Slot *slot);

#endif
