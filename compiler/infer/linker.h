/* What the two halves of survey_link share: refs.c finds references, link.c the other meanings. */
#ifndef INFER_LINKER_H
#define INFER_LINKER_H

#include "compiler/infer/shape.h"

typedef struct Linker {
    Worker *worker;
    Arena *arena;
    const Survey *survey;
    /* To the fields that a reference could give: */
    Map by_last_stem; /* of their tables' names */
    Map by_text;      /* from each of their values, for the keys that are text */
} Linker;

/* Where a shape stands. */
typedef struct FieldPlace {
    const Draft *table;
    Member *member;
    Str name, outer_name; /* parted names of its field, and of the field around that */
    bool allows_nulls, is_key;
} FieldPlace;

/* How many values of a field pass a test. */
typedef struct Tally {
    size_t passed, total, words_passed;
    const Word *first_failure;
    Strs nulls;
} Tally;

typedef bool WordTest(Linker *linker, const Word *word, const void *context);

/* It stops early once too many have failed for a near miss. */
Tally tally(Linker *linker, const Shape *shape, FieldPlace place, WordTest *test,
            const void *context);
bool nearly_all(Tally tally);
const Message *near_miss(Linker *linker, const Shape *shape, Tally tally, const Message *what,
                         const char *type);

void index_targets(Linker *linker);
/* Whether it is a reference, or has a remark on being nearly one. */
bool try_ref(Linker *linker, Shape *shape, FieldPlace place);

#endif
