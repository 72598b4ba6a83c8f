/* The list of completions, as the rules' and the tables' completers fill it. */
#ifndef LSP_OFFERS_H
#define LSP_OFFERS_H

#include "compiler/lsp/state.h"

/* The protocol's numbers. */
typedef enum OfferKind {
    OFFER_FUNCTION = 3,
    OFFER_FIELD = 5,
    OFFER_VARIABLE = 6,
    OFFER_TABLE = 7,
    OFFER_KEYWORD = 14,
    OFFER_ROW = 18,
    OFFER_MEMBER = 20,
    OFFER_CONSTANT = 21,
    OFFER_TYPE = 22,
} OfferKind;

typedef struct Offers {
    Request *request;
    const Program *game;
    Arena *arena;
    Span replaced;     /* by whichever is taken */
    Span scalar;       /* the cell or string around that */
    bool needs_quotes; /* for text, where none has been typed */
    bool is_unclosed;  /* the scalar has only its opening quote */
    bool closes;       /* so each offer adds the other */
    Str lead;          /* the rest of a separator that the cursor is in */
    cJSON *items;
    Map labels;
    bool cut_short;
} Offers;

void offer_word(Offers *offers, OfferKind kind, Str label, Str detail);
void offer_fields(Offers *offers, const Record *record);
/* The keys, members or truths that a value of this type can be, or start with. */
void offer_values(Offers *offers, const Type *type);

/* Each sets the places, and makes its offers. */
void complete_rules(Offers *offers);
void complete_data(Offers *offers);

#endif
