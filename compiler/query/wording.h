/* Answers in a reader's words and numbers, for the terminal and the page. */
#ifndef QUERY_WORDING_H
#define QUERY_WORDING_H

#include "compiler/query/query.h"
#include "validators/base/messages/odds.h"

typedef struct Wording {
    Arena *arena;
    const Language *language;
    bool for_page; /* long numbers are then grouped, and expressions go by their own text */
} Wording;

Wording wording_for(const Query *query, bool for_page);
const char *worded(Wording wording, Message message);

/* A number that is written with digits and perhaps a point, as the language writes it. */
const char *figure_text(Wording wording, const char *number);
/* "12.50%". Only what is impossible shows as 0%, and only what is certain as 100%. */
const char *percent_text(Wording wording, mpz_srcptr weight, mpz_srcptr total);
/* Like value_show, but names the absent value and shows more of a fraction. With a `type`, which
   may be NULL, it names the fields of a formula's record. */
const char *outcome_text(Wording wording, const Type *type, const Value *value);
/* "A", "B"... or the text of one of the expressions that are compared. */
const char *series_name(Wording wording, const Query *query, size_t expression);

#endif
