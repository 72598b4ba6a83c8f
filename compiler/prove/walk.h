/* What the parts of the prover share. It walks a formula once, in the order of evaluation, and
   keeps what it learns on terms, so that a condition narrows each later use of the same value. */
#ifndef PROVE_WALK_H
#define PROVE_WALK_H

#include "compiler/prove/arithmetic.h"
#include "compiler/prove/prove.h"
#include "validators/rules/eval.h"

struct Prover {
    Worker *worker;
    const Program *program;
    bool keeps_nodes;
    bool blocked; /* an earlier finding stops the build, so faulty values can be passed over */
    Arena arena;
    Arena walks;              /* rewound after each formula, unless nodes are kept */
    Arena evaluation;         /* rewound after each combination of a survey */
    Map proofs;               /* by Fn */
    Map cells;                /* sound proofs, by column and text */
    Map fields, cell_results; /* by Field, a Range over all rows */
};

typedef enum Status {
    STATUS_KNOWN,   /* or absent */
    STATUS_UNKNOWN, /* needs a value that is not among the survey's inputs */
    STATUS_MISSING, /* a look-up found nothing */
    STATUS_FAULT,
    STATUS_BROKEN, /* rests on a value already reported */
} Status;

typedef struct Outcome {
    Status status;
    Value value;
    const Fault *fault;
} Outcome;

/* A value, however often it is written: equal operations on equal terms are one term, and a name is
   the term that it stands for. Each parameter and each roll is a leaf, unlike any other. */
typedef struct Term {
    Op op;
    const Type *type;
    const Expr *expr; /* where it was first written; NULL for one that the prover made up */
    const Table *table;
    struct Term **args;
    size_t count;
    size_t *slots; /* of an expression taken whole: the locals that its arguments fill */
    bool is_leaf, rolls;
    uint64_t leaves; /* a bit, not always its own, for each leaf that it depends on */
    Range known;     /* holds whenever the term is evaluated at this point of the walk */
    Node *holder;    /* gives its value in C at this point */

    Range estimate; /* these three spare estimate() from working twice */
    uint64_t estimate_epoch;
    int estimate_depth;
    struct Scanned *values, *cells; /* of a field: the last scan of its rows */
    uint64_t visit;                 /* the last search or combination that reached it */
    Outcome outcome;
} Term;

typedef VEC(Term *) Terms;

typedef struct Fact {
    Term *term;
    Range range;
} Fact;

typedef struct Condition {
    Term *term;
    bool truth;
} Condition;

typedef struct Local {
    Term *term; /* NULL outside its scope */
    bool in_c;  /* it is a scalar or a field of a row, which a C variable can hold */
    size_t variable;
} Local;

typedef struct Walk {
    Prover *prover;
    Arena *arena;
    Proof *proof;
    VEC(Local) locals; /* by slot */
    Map terms;
    size_t leaf_count;
    VEC(Fact) trail;           /* what each term was known to be before it was narrowed */
    VEC(Condition) conditions; /* that hold at this point */
    uint64_t epoch;            /* changes whenever what is known does */
    uint64_t visit;
    int fuel;                     /* left for following one condition down to its operands */
    int64_t settling, tabulating; /* evaluation steps left for each purpose */
} Walk;

/* What an expression's surroundings accept in place of a value. */
typedef enum Need { NEED_VALUE, ALLOW_ABSENT, ALLOW_MISSING } Need;

/* term.c */

Term *term_leaf(Walk *walk, const Type *type, const Expr *expr, Range range);
Term *term_of(Walk *walk, const Expr *expr, Term **args, size_t count);
/* For a loop, a `let` or odds, which only the evaluator looks into. */
Term *term_whole(Walk *walk, const Expr *expr);
Term *term_difference(Walk *walk, Term *a, Term *b);
Term *term_has(Walk *walk, Term *a);
Term *term_modifier(Walk *walk, Term *dice);
Term *term_lookup(Walk *walk, const Table *table, Term *key);
/* The value of a literal, else NULL. */
const Value *expr_constant(const Expr *expr);

/* estimate.c */

/* Whether the operation has a C form and rules of its own here, given scalar operands. */
bool op_is_modelled(const Expr *expr);
bool term_is_modelled(const Term *term);
Range estimate(Walk *walk, Term *term);
/* Whether its operands' ranges let an operation on numbers exceed 64 bits. */
bool may_overflow(Walk *walk, Term *term);

/* rows.c */

/* The row whose field, at any depth, the term is; NULL if it is no such compiled field. */
Term *field_row(const Term *term);
Range field_range(Walk *walk, Term *field, const Range *rows);
/* What the cells of a formula column give. */
Range cells_range(Walk *walk, Term *field, const Range *rows);
/* Those of the rows whose field lies in `wanted`. */
Range rows_where(Walk *walk, const Term *field, const Range *rows, const Range *wanted);
/* The rows with these keys, which are numbers; absent if a key may have none. */
Range rows_with_keys(Walk *walk, const Table *table, const Range *keys);
Range keys_of_rows(const Table *table, const Range *rows);

/* narrow.c */

typedef struct Scope {
    size_t trail, conditions;
} Scope;

Scope scope_begin(const Walk *walk);
/* Forgets what was learnt and assumed since. */
void scope_end(Walk *walk, Scope scope);
void learn(Walk *walk, Term *term, Range range);
/* Returns false when the condition cannot have this value. */
bool assume(Walk *walk, Term *condition, bool truth);

/* survey.c */

/* Where a search for a term's inputs stops. */
typedef enum Cut {
    CUT_LEAVES,  /* at parameters and rolls */
    CUT_SOURCES, /* at parameters, and at held terms that roll */
    CUT_HOLDERS, /* at every held term */
} Cut;

/* Adds to `inputs`. Returns the number of their combinations, or UINT64_MAX if that is huge. */
uint64_t find_inputs(Walk *walk, Term *term, Cut cut, Terms *inputs);

typedef struct Survey {
    Term *goal;
    Need need;
    Terms inputs;
    int64_t *steps; /* the allowance, which it spends */
    Value *results; /* filled if not NULL */

    Range range;
    bool too_costly, met_bad_value;
    /* Set when a combination fails, which ends the survey: */
    const char *example; /* "x = 0 and y = 3" */
    Fault fault;         /* without a message when the result is absent */
    const Expr *absent;  /* then, the innermost operand that is */
    bool certain;        /* every condition on the inputs was taken into account */
} Survey;

/* Evaluates the goal on each combination that the conditions allow. Returns whether all went well.
 */
bool survey_run(Walk *walk, Survey *survey);
/* Learns a term's exact range by a survey, if its inputs are few and none fails. Otherwise may set
 *example. */
bool settle(Walk *walk, Term *term, Need need, const char **example);

/* hazard.c */

/* Each reports what it cannot rule out, and then returns false. */
bool check_operation(Walk *walk, Node *node);
bool check_present(Walk *walk, Node *node);
Finding *refuse(Walk *walk, Rule rule, const Expr *expr, const char *message, ...) PRINTF(4, 5);
/* As written, on one line and cut when long. */
const char *expr_text(Walk *walk, const Expr *expr);

/* tabulate.c */

/* The term of an expression that does not roll. Nothing in it is checked. */
Term *term_unchecked(Walk *walk, const Expr *expr);
/* For an expression that rolls where C cannot follow. */
Node *refuse_roll(Walk *walk, const Expr *expr);
Node *tabulate(Walk *walk, const Expr *expr, Need need);

/* walk.c */

Node *node_new(Walk *walk, const Expr *expr);
Node *walk_expr(Walk *walk, const Expr *expr, Need need);
/* Gives a name to a term, until the caller clears its slot. */
void bind_local(Walk *walk, size_t slot, Str name, Term *term, bool in_c);

#endif
