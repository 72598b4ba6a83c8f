/* What the parts of the prover share. It walks a formula in the order of evaluation, and keeps what
   it learns on terms, so that a condition narrows each later use of the same value. */
#ifndef PROVE_WALK_H
#define PROVE_WALK_H

#include "compiler/prove/arithmetic.h"
#include "compiler/prove/prove.h"
#include "validators/base/messages/prove.h"
#include "validators/rules/eval.h"

struct Prover {
    Worker *worker;
    const Program *program;
    bool keeps_nodes;
    bool blocked; /* an earlier finding stops the build, so faulty values can be passed over */
    /* A cell's proof first passes over what would cost a scan of a large table, since there may be
       a cell in each of its rows. This one, made when that is not enough, passes over nothing. */
    Prover *careful;
    bool is_careful;
    Arena arena;
    Arena walks;              /* rewound after each formula, unless nodes are kept */
    Arena evaluation;         /* rewound after each combination of a survey */
    Map proofs;               /* by Fn */
    Map cells;                /* sound proofs, by column and text */
    Map fields, cell_results; /* by Field, a Range over all rows */
    bool has_loose_cells;
};

typedef enum Status {
    STATUS_KNOWN,   /* or absent */
    STATUS_UNKNOWN, /* needs a value that is not among the survey's inputs */
    STATUS_MISSING, /* a look-up found nothing */
    STATUS_FAULT,
    STATUS_BROKEN, /* rests on a value already reported */
} Status;

typedef struct Evaluation {
    Status status;
    Value value;
    const Fault *fault;
} Evaluation;

/* A value, however often it is written: equal operations on equal terms are one term, and a name is
   the term that it stands for. Each parameter, roll and loop's item is a leaf, unlike any other. */
typedef struct Term {
    Op op;
    const Type *type;
    const Expr *expr; /* where it was first written; NULL for one that the prover made up */
    const Table *table;
    struct Term **args;
    size_t count;
    size_t *slots; /* of an expression taken whole: the locals that its arguments fill */
    bool is_leaf, rolls;
    bool is_loose;   /* a leaf whose range has values that never occur, so it makes no example */
    uint64_t leaves; /* a bit, not always its own, for each leaf that it depends on */
    /* These hold whenever the term is evaluated at this point of the walk: */
    Range known;
    const Values *contents; /* every value that a list's item or a constant can have, or NULL */
    Node *holder;           /* gives its value in C */

    Range estimate; /* these three spare estimate() from working twice */
    uint64_t estimate_epoch;
    int estimate_depth;
    struct Scanned *values, *cells; /* of a field: the last scan of its rows */
    uint64_t visit;                 /* the last search or combination that reached it */
    Evaluation outcome;
} Term;

typedef VEC(Term *) Terms;

typedef struct Fact {
    Term *term;
    Range range;
    const Values *contents;
} Fact;

typedef struct Condition {
    Term *term;
    bool truth;
} Condition;

typedef struct Local {
    Term *term; /* NULL outside its scope */
    /* For a value that no variable holds: what each use of the name works out again. */
    const Expr *definition;
    bool is_place;
    Items items;
    size_t variable;
    size_t held; /* how many terms had holders before its own got theirs */
} Local;

/* Where a search for a term's inputs stops. */
typedef enum Cut {
    CUT_LEAVES,  /* at parameters and rolls */
    CUT_SOURCES, /* at parameters, and at held terms that roll */
    CUT_HOLDERS, /* at every held term */
    CUT_ITEMS,   /* there, and at the items of lists that are data */
    CUT_COUNT
} Cut;

/* Evaluation steps left for each purpose. Each cut has its own, so that none starves another. */
typedef struct Allowance {
    int64_t tabulating, settling[CUT_COUNT];
} Allowance;

typedef struct ProofWalk {
    Prover *prover;
    Arena *arena;
    Proof *proof;
    VEC(Local) locals; /* by slot */
    Terms held;        /* those whose holders are names in scope */
    Map terms;
    Map computed; /* the Exprs for which code was better than a table when they were last walked */
    bool is_hasty;
    int folds; /* how many the walk is within */
    size_t leaf_count;
    VEC(Fact) trail;           /* what each term was known to be before it was narrowed */
    VEC(Condition) conditions; /* that hold at this point */
    uint64_t epoch;            /* changes whenever what is known does */
    uint64_t visit;
    int fuel; /* left for following one condition down to its operands */
    Allowance allowance;
    int64_t refunds;      /* steps that attempts may spend without taking from the allowance */
    int64_t longest_loop; /* the most turns of any that was walked */
    int retries;          /* how often an expression may still be walked again */
} ProofWalk;

/* What an expression's surroundings accept in place of a value. Each allows what the last does. */
typedef enum Need { NEED_VALUE, ALLOW_ABSENT, ALLOW_MISSING } Need;

/* prove.c */

const Proof *callee_proof(ProofWalk *walk, const Fn *fn);

/* term.c */

Expr *expr_made(ProofWalk *walk, Op op, const Type *type, Span span, const Expr *a, const Expr *b);
/* `expr` is the roll that gives it, or NULL. */
Term *term_leaf(ProofWalk *walk, const Type *type, const Expr *expr, Range range);
/* A leaf for each part of a held value. */
Term *term_leaves(ProofWalk *walk, const Type *type, const Range *parts, bool is_loose);
Term *term_of(ProofWalk *walk, const Expr *expr, Term **args, size_t count);
/* The term of an expression that does not roll. Nothing in it is checked. */
Term *term_unchecked(ProofWalk *walk, const Expr *expr);
/* The same, or a new leaf if it rolls. */
Term *term_opaque(ProofWalk *walk, const Expr *expr);
Term *term_part(ProofWalk *walk, Term *whole, const Part *part);
/* A comparison of two numbers, or the length of a list if `b` is NULL. */
Term *term_made(ProofWalk *walk, Op op, Term *a, Term *b);
Term *term_difference(ProofWalk *walk, Term *a, Term *b);
Term *term_has(ProofWalk *walk, Term *a);
Term *term_modifier(ProofWalk *walk, Term *dice);
Term *term_lookup(ProofWalk *walk, const Table *table, Term *key);
/* The value of a literal, else NULL. */
const Value *expr_constant(const Expr *expr);

/* estimate.c */

/* Whether the operation has a C form and rules of its own here, given scalar operands. */
bool op_is_modelled(const Expr *expr);
bool term_is_modelled(const Term *term);
Range estimate(ProofWalk *walk, Term *term);
/* Whether its operands' ranges let an operation on numbers exceed 64 bits. */
bool may_overflow(ProofWalk *walk, Term *term);

/* rows.c */

/* The row whose field, at any depth, the term is; NULL if it is no such compiled field. */
Term *field_row(const Term *term);
/* The same for a field of a list's item or of a constant. */
Term *field_item(const Term *term);
/* These two take the range of the field's row or item. */
Range field_range(ProofWalk *walk, Term *field, const Range *rows);
/* What the cells of a formula column give. */
Range cells_range(ProofWalk *walk, Term *cell, const Range *rows);
/* Every value that a term can have, if it is data. */
const Values *possible_values(ProofWalk *walk, Term *term);
/* Those of the rows whose field lies in `wanted`. */
Range rows_where(ProofWalk *walk, const Term *field, const Range *rows, const Range *wanted);
/* The rows with these keys, which are numbers; absent if a key may have none. */
Range rows_with_keys(ProofWalk *walk, const Table *table, const Range *keys);
Range keys_of_rows(const Table *table, const Range *rows);

/* narrow.c */

typedef struct Knowledge {
    size_t trail, conditions;
} Knowledge;

Knowledge knowledge_mark(const ProofWalk *walk);
/* Forgets what was learnt and assumed since. */
void forget_since(ProofWalk *walk, Knowledge mark);
void learn(ProofWalk *walk, Term *term, Range range);
void learn_contents(ProofWalk *walk, Term *term, const Values *contents);
/* Returns false when the condition cannot have this value. */
bool assume(ProofWalk *walk, Term *condition, bool truth);

/* survey.c */

/* Adds to `inputs`. Returns the number of their combinations, or UINT64_MAX if that is huge. */
uint64_t find_inputs(ProofWalk *walk, Term *term, Cut cut, Terms *inputs);

typedef struct Survey {
    Term *goal;
    Need need;
    Terms inputs;
    int64_t *steps; /* the allowance, which it spends */
    Value *results; /* filled if not NULL */

    Range range;
    bool too_costly, met_bad_value;
    /* Set when a combination fails, which ends the survey: */
    const Message *example; /* "x is 0 and y is 3" */
    Fault fault;            /* without a message when the result is absent */
    const Expr *absent;     /* then, the innermost operand that is */
    bool certain;           /* every condition on the inputs was taken into account */
} Survey;

/* Evaluates the goal on each combination that the conditions allow. Returns whether all went well.
 */
bool survey_run(ProofWalk *walk, Survey *survey);
/* Learns a term's exact range by a survey, if its inputs are few and none fails. Otherwise may set
 *example. */
bool settle(ProofWalk *walk, Term *term, Need need, const Message **example);

/* refuse.c */

/* A walk that can be taken back, with the findings that it made. */
typedef struct Attempt {
    Knowledge knowledge;
    size_t findings;
    Allowance allowance;
} Attempt;

Attempt attempt_begin(const ProofWalk *walk);
bool attempt_failed(const ProofWalk *walk, const Attempt *attempt);
/* Gives back the steps that it spent. */
void attempt_refund(ProofWalk *walk, const Attempt *attempt);
void attempt_undo(ProofWalk *walk, const Attempt *attempt);
/* Undoes it, and gives its findings. */
Findings attempt_findings(ProofWalk *walk, const Attempt *attempt);
/* For code that failed after a table had: keeps the findings of whichever says more. */
void attempt_explain(ProofWalk *walk, const Attempt *attempt, Findings of_table);
/* Takes one of the walk's retries, if any is left. */
bool may_retry(ProofWalk *walk);

/* Whether the formula is known not to reach C, so that faulty values can be passed over. */
bool is_blocked(const ProofWalk *walk);
/* The finding stays with the proof, until prove_fn reports it. */
Finding *refuse(ProofWalk *walk, Rule rule, const Expr *expr, Message message);
/* A node without values, for what was refused. */
Node *node_refused(ProofWalk *walk, const Expr *expr);
/* For an expression whose value C cannot hold, or that rolls where C cannot follow. */
Node *refuse_value(ProofWalk *walk, const Expr *expr);
void add_example(ProofWalk *walk, Finding *finding, const Message *example);
/* As written, on one line and cut when long. */
const char *expr_text(ProofWalk *walk, const Expr *expr);
/* "x is in -5..5" */
const Message *describe(ProofWalk *walk, const Node *node);
/* The fault, then ": a is in 0..5 and b is 3" for those operands that are not plain numbers. */
Message with_operands(ProofWalk *walk, const Message *fault, Node *const *operands, size_t count);

/* hazard.c */

/* Each reports what it cannot rule out, and then returns false. */
bool check_operation(ProofWalk *walk, Node *node);
bool check_present(ProofWalk *walk, Node *node);
/* For a look-up or an item that may not be there, where only an absent value is allowed. */
bool check_found(ProofWalk *walk, Node *node, Need need);
bool check_natural(ProofWalk *walk, Node *node, const Message *fault);
/* That each number of a fn's result lies within the bounds that were written for it. */
void check_result(ProofWalk *walk, Node *body, const Fn *fn);

/* tabulate.c */

/* Works out an expression for every combination of its inputs, if they are at most `most`. */
Node *tabulate(ProofWalk *walk, const Expr *expr, Need need, uint64_t most);

/* names.c */

/* Gives a name to a term, until unbind_local. `from` says how it is kept, if it is no scalar. */
size_t bind_local(ProofWalk *walk, size_t slot, Str name, Term *term, Local from);
void unbind_local(ProofWalk *walk, size_t slot);
/* A name of the prover's own, with a new slot. */
Expr *local_made(ProofWalk *walk, const Type *type, Span span, Str name);
/* Whether it is a compiled field, at any depth, of a row or of a value that variables hold. */
bool is_stored(const ProofWalk *walk, const Expr *expr);
/* Whether it is a record, a list or a cell that accessors reach by a row's id and some indexes. */
bool is_placed(const ProofWalk *walk, const Expr *expr);
Node *walk_local(ProofWalk *walk, const Expr *expr, Need need);
Node *walk_let(ProofWalk *walk, const Expr *expr, Need need);

/* lists.c */

/* Of a list that is data or flags. */
Items items_of(ProofWalk *walk, Term *list);
/* Has C work out a list whole, unless it can already reach any item. Refuses one that is long. */
bool keep_in_array(ProofWalk *walk, Node *list);
/* All the sums of so many items. */
Range range_of_sums(Interval count, const Range *item);
/* A node whose range says only whether its operands have values. */
Node *walk_operands(ProofWalk *walk, const Expr *expr, Need need);
/* Gives such a node its own values. */
Node *node_giving(Node *node, Range values);
/* Each of these is for the operations that its name says. */
Node *walk_range(ProofWalk *walk, const Expr *expr);
Node *walk_list(ProofWalk *walk, const Expr *expr);
Node *walk_best(ProofWalk *walk, const Expr *expr, Need need);
Node *walk_item(ProofWalk *walk, const Expr *expr, Need need);
Node *walk_reducer(ProofWalk *walk, const Expr *expr, Need need);

/* loops.c */

/* The expression, or an absent value in place of a pick from an optional table that has no file. */
const Expr *unless_fileless(ProofWalk *walk, const Expr *expr);
/* OP_FOR, OP_FIRST and OP_PICK. */
Node *walk_loop(ProofWalk *walk, const Expr *expr, Need need);
/* Sets a loop's first argument. Returns false if it was refused. */
bool walk_sequence(ProofWalk *walk, Node *loop, Need need);

typedef struct Turn {
    Term *item;
    bool is_sure; /* every turn gives a value */
} Turn;

/* Sets the condition and the body. What holds in the body is left for the caller to forget. */
Turn walk_turn(ProofWalk *walk, Node *loop);

/* fold.c */

Node *walk_fold(ProofWalk *walk, const Expr *expr, Need need);

/* search.c */

/* NULL unless a binary search can find the items that pass the loop's condition. */
const Search *find_search(ProofWalk *walk, const Node *loop);

/* compute.c */

/* For a list or a record that has one value. */
Node *walk_constant(ProofWalk *walk, const Expr *expr);
Node *compute_or_tabulate(ProofWalk *walk, const Expr *expr, Need need);

/* walk.c */

Node *node_new(ProofWalk *walk, const Expr *expr);
/* Adds the values of another node of its type. */
void node_join(ProofWalk *walk, Node *node, const Node *other);
/* The place of the last argument that rolls. Those before it must have values, so that whether a
   roll is made never hangs on an earlier operand being there. */
size_t last_roll(const Expr *expr);
/* For an operation whose range follows from its operands'. */
Node *walk_operation(ProofWalk *walk, const Expr *expr, Need need);
Node *walk_expr(ProofWalk *walk, const Expr *expr, Need need);

#endif
