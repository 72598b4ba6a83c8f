/* One game: its rules files, and once they are checked, its tables' rows. */
#ifndef RULES_PROGRAM_H
#define RULES_PROGRAM_H

#include "validators/rules/table.h"

typedef struct RulesFile {
    Source *source;
    const char *real_path;
    bool open; /* its imports are being read */
} RulesFile;

/* A key written in the rules, as in `move == "slash"`. */
typedef struct KeyLiteral {
    const Table *table;
    Value key;
} KeyLiteral;

struct Eval;
/* Works out OP_MEAN or OP_CHANCE. */
typedef Value OddsHook(struct Eval *eval, const Expr *expr, Value *frame);

/* Each list is in the order of declaration, imports read where they stand. */
typedef struct Program {
    Str name;     /* the root file's, without .rules */
    Str folder;   /* the root file's */
    Str language; /* of its messages, if the rules name one */
    Span language_span;
    Strs overlays; /* folders; set by the caller before the tables are read */
    VEC(RulesFile *) files;
    VEC(Table *) tables;
    VEC(Enum *) enums; /* the named ones */
    VEC(Fn *) fns, consts, expects;
    VEC(Fn *) watches;       /* the cases that `diff` compares; nothing can call them */
    VEC(Check *) checks;     /* outside any table */
    VEC(Check *) all_checks; /* those of records too */
    Policies policies;
    Strs languages; /* of its translations; complete once the tables are checked */
    Map language_numbers;
    VEC(KeyLiteral) key_literals;
    bool typed; /* from then on, reading a cell or an expression leaves it as it is */
    Map patterns, inline_enums; /* shared by every use of a named type */
    size_t type_count;
    VEC(struct Declaration *) declarations;
    Map names; /* to a Declaration */
    /* The rules have an error. What is sound in them is still checked, but nothing is compiled. */
    bool broken;
    bool cut_short; /* a file of rules is lost, or a limit passed, so nothing can be checked */
    Map lost_names; /* the words of the text that syntax errors made the parser skip */
    OddsHook *odds; /* supplied by the compiler, before the tables are checked */
    struct FileTests *file_tests;
    _Atomic(const Speller *) spellers[2]; /* the typer's: of all declarations, and of the fns */
    const Speller *type_speller, *table_speller, *rule_speller; /* each made at its first miss */
    Map check_names;
    /* Unless NULL, told of each text that is found to name a key without becoming a row. Any thread
           may call it. */
    void (*on_key)(Worker *worker, const Value *text, const Value *key, void *context);
    void *on_key_context;
} Program;

typedef struct Declaration {
    Str name;
    Span span;
    Table *table; /* one of these four */
    Enum *enumeration;
    Fn *fn;
    struct NamedType *type;
} Declaration;

/* What a finding is about. */
typedef struct Site {
    const Table *table;
    int64_t row; /* its id, or NOT_FOUND */
    const Field *field;
    const Record *record;
} Site;

/* Reads a rules file with its imports and checks their types; reads no table. With a NULL path,
   gives a game without declarations. */
Program *program_load(Worker *worker, const char *path);

/* Drops the findings, from `first` on, of unknown names that a syntax error may have cost. */
void forgive_lost_names(Worker *worker, const Program *program, size_t first);

/* The real paths of the files that one imports directly. Reports nothing. */
Strs rules_imports(Worker *worker, const char *path);

/* Reads `text` as an expression over the game's names and `params`. Dice stand for their roll
   wherever a number is wanted, the result included. Returns NULL after reporting a fault. */
Fn *program_expression(Worker *worker, Program *program, const Value *text, Params params);

/* The same for a cell of a formula column. Any thread may call it. */
Fn *program_cell(Worker *worker, Program *program, const Value *text, const Type *type);

/* A language's position among the program's. One that is new is added. */
size_t program_language(Arena *arena, Program *program, Str name);

/* NULL when no table has this name. */
Table *program_table(const Program *program, Str name);

#endif
