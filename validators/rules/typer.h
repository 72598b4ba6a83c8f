/* What the parts of the type checker share. A faulty expression gets TYPE_ERROR, which silences
   everything built on it. */
#ifndef RULES_TYPER_H
#define RULES_TYPER_H

#include "validators/rules/program.h"

/* A name in reach. When `record` is set, that record's fields are in reach too. */
typedef struct NameScope {
    Str name;
    size_t slot;
    Type *type;
    const Record *record;
    const struct NameScope *outer;
} NameScope;

typedef struct Typer {
    Worker *worker;
    Arena *arena;
    Program *program;
    Fn *fn;
    const NameScope *scope;
    bool dice_roll;           /* dice stand for their roll where a number is wanted */
    const Message *dice_hint; /* the help when a roll is refused, if not the usual one */
    bool is_trial;            /* an expect, or an expression on the command line */
    bool failed;
    const Expr *first_field;
    int depth; /* counting the declarations that wait for this one */
} Typer;

/* type_expr.c. `hint` may be NULL; it lets a bare word be a member of the hinted enum. */
Expr *type_expr(Typer *typer, Expr *expr, const Type *hint);
Expr *type_as(Typer *typer, Expr *expr, Type *type);
/* Types a node whose operation is known, by its row of the table. */
Expr *type_by_rule(Typer *typer, Expr *expr, const Type *hint);
/* Gives a node its type, or poisons it if an argument is. */
Expr *typed(Typer *typer, Expr *expr, Type *type);

/* type_loop.c */
Expr *type_binder(Typer *typer, Expr *expr, const Type *hint);
Expr *type_fold(Typer *typer, Expr *expr, const Type *hint);
Expr *type_pick(Typer *typer, Expr *expr);
Expr *type_first(Typer *typer, Expr *expr);
/* A typed name for a slot, and `for item in list: item` with a slot of its own. */
Expr *local_at(Typer *typer, size_t slot, Type *type, Span span);
Expr *loop_over(Typer *typer, Expr *list);

/* type_record.c */
Expr *type_record_literal(Typer *typer, Expr *expr, const Type *hint);
/* A record type without fields, and a new last field for it. */
Type *record_type(Typer *typer, Span span);
Field *add_record_field(Typer *typer, Type *record, Str name, Span span, Type *type);
/* Takes the fields of `type` from a record or a row, by name. */
Expr *to_record(Typer *typer, Expr *expr, Type *type);
/* A field that one record needs and the other lacks, or NULL. */
const Field *unshared_field(const Type *a, const Type *b);
Type *common_record(Typer *typer, Type *a, Type *b, bool comparing);
/* What a computed value of this type is known to be: without bounds, and plain text for HTML. */
Type *computed_type(Typer *typer, Type *type);

/* type_name.c */
Expr *type_name(Typer *typer, Expr *expr, const Type *hint);
Expr *type_member(Typer *typer, Expr *expr);
/* Brings a name in reach, in a new slot. */
void bind_name(Typer *typer, Str name, Type *type, const Record *record);
/* The scope in which the body of a typed `let` or `for` was typed. */
void rebind(Typer *typer, const Expr *binder);
/* Of a local or a field; NULL when none has this name. */
const Type *type_in_reach(const Typer *typer, Str name);
/* Reports expr's name, and suggests the nearest of `names`. */
Finding *refuse_name(Typer *typer, const Expr *expr, Message message, Strs names);
/* The same, suggesting the game's fns too or, without `called`, any of its declarations. */
Finding *refuse_undeclared(Typer *typer, const Expr *expr, Message message, Strs names,
                           bool called);

/* type_convert.c */
Finding *mismatch(Typer *typer, Expr *expr, Message message);
Expr *wrong_type(Typer *typer, Expr *expr, const Message *wanted);
/* The same, with advice on how to get something `like` this. */
Expr *wrong_kind(Typer *typer, Expr *expr, const Message *wanted, const Type *like);
const Message *noun_of(Typer *typer, const Type *type);
Expr *poisoned(Typer *typer, Expr *expr);
static inline bool is_a(const Expr *expr, TypeKind kind) {
    return expr->type->kind == kind;
}
bool any_poisoned(const Expr *expr);
/* A typed node around one argument. */
Expr *wrap(Typer *typer, Op op, Expr *arg, Type *type);
/* Makes a literal of a strict operation on literals. */
Expr *fold(Typer *typer, Expr *expr);
Expr *convert(Typer *typer, Expr *expr, Type *type);
Expr *as_roll(Typer *typer, Expr *dice);
/* A number or a fraction. */
Expr *as_number(Typer *typer, Expr *expr);
Expr *as_scale(Typer *typer, Expr *number, int scale);
Expr *as_list(Typer *typer, Expr *expr);
/* The type that two values meet in, or NULL. */
Type *common_type(Typer *typer, Type *a, Type *b, bool comparing);
/* Remembers the keys that a row is compared with, to look them up once the tables are read. */
void note_key_literals(Typer *typer, const Type *row, const Expr *expr);
/* Converts the arguments from `first` on to their common type, and returns it. */
Type *unify_args(Typer *typer, Expr *expr, size_t first, bool comparing);

/* type_operator.c */
Expr *type_all_as(Typer *typer, Expr *expr, TypeKind kind);
Expr *type_sign(Typer *typer, Expr *expr);
Expr *type_arithmetic(Typer *typer, Expr *expr);
Expr *type_comparison(Typer *typer, Expr *expr);
Expr *type_membership(Typer *typer, Expr *expr);
Expr *type_matches(Typer *typer, Expr *expr);

/* type_builtin.c: each takes a call with the right number of arguments. */
typedef Expr *BuiltinTyper(Typer *typer, Expr *expr);
BuiltinTyper type_numbers, type_extreme, type_floor, type_roll, type_has, type_len, type_reduction,
    type_keep, type_conversion, type_find, type_mentions, type_closest, type_exists, type_odds;

/* type_call.c */
Expr *type_call(Typer *typer, Expr *expr);

/* type_fn.c */
/* With the function's parameters in reach. */
Typer typer_begin(Worker *worker, Program *program, Fn *fn);
/* Works out what each node depends on. Unless it is NULL, `refusal` is the error for a roll. */
void finish_typing(Typer *typer, Expr *expr, const Message *refusal);
/* Types a `fn` or a `const` if it is not yet. False if it is broken, or depends on itself. */
bool type_declared_fn(Typer *caller, Fn *fn, Span use);
void type_expect(Worker *worker, Program *program, Fn *fn);
/* The value of an expression that must not depend on any table; bad after a fault. */
Value constant_value(Typer *typer, Expr *expr);

/* type_check.c */
void type_program(Worker *worker, Program *program);

/* type_table.c */
void settle_tables(Typer *typer);
void settle_params(Typer *typer, const Params *params);

#endif
