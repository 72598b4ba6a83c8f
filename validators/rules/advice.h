/* What someone who is used to another language, or to a spreadsheet, is likely to have meant. Each
   function returns NULL when it has nothing to say. */
#ifndef RULES_ADVICE_H
#define RULES_ADVICE_H

#include "validators/base/message.h"

/* For the token `found`, after the token `previous`, where the parser expected `wanted`. */
const Message *token_advice(Str previous, Str found, const char *wanted);
/* For a value or a function that does not exist. */
const Message *name_advice(Str name);

#endif
