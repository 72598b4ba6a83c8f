/* What `rulec eval` is asked: expressions, the names that they are swept over, and the answers. */
#ifndef QUERY_QUERY_H
#define QUERY_QUERY_H

#include "compiler/odds/distribution.h"

enum {
    LIMIT_ANSWERS = 100000, /* cases times expressions */
    LIMIT_ANSWERS_MIB = 512,
};

/* --over NAME=VALUES */
typedef struct Sweep {
    Str name;
    Values values;
} Sweep;

typedef struct Answer {
    Distribution *distribution;
    const Type *type;
    Value mean, deviation; /* fractions; absent unless the distribution is numeric */
} Answer;

/* A case is one value of each sweep; the last sweep changes fastest. */
typedef struct Query {
    Worker *worker;
    Program *program;
    VEC(Sweep) sweeps;
    Params params; /* one for each sweep */
    VEC(Fn *) expressions;
    Strs texts; /* of the expressions, as typed */
    size_t case_count;
    VEC(Answer) answers; /* for each case, one for each expression */
} Query;

/* These three return false after reporting a fault. Sweeps come before expressions. `values` is a
   range, a table, an enum, or an expression that gives a list. */
bool query_add_sweep(Query *query, Str name, Str values);
bool query_add_expression(Query *query, Str text);
bool query_answer(Query *query);
void query_free(Query *query);

static inline const Answer *query_result(const Query *query, size_t at_case, size_t expression) {
    return &query->answers.items[at_case * query->expressions.count + expression];
}
static inline const Record *outermost(const Record *record) {
    return record->within ? outermost(record->within->owner) : record;
}
/* Whether a value is a record of a formula's, not of a table's. `type` may be NULL. */
static inline bool shows_fields(const Type *type, const Value *value) {
    return value->kind == VALUE_RECORD && type && type->kind == TYPE_RECORD &&
           type->record->fields.count && !outermost(type->record)->table;
}
/* Whether every expression is absent in this case, as for a row that lacks a field. */
bool query_is_blank(const Query *query, size_t at_case);
const Value *query_swept(const Query *query, size_t at_case, size_t sweep);
/* "ac = 12, weapon = club", for the sweeps from `first` on. */
const char *query_case_text(const Query *query, size_t at_case, size_t first);

/* One file each. */
void print_human(Buf *out, const Query *query, size_t width);
void print_json(Buf *out, const Query *query);
void print_csv(Buf *out, const Query *query);
void print_html(Buf *out, const Query *query);

#endif
