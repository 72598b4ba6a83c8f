/* What is said of proofs of formulas. */
#ifndef MESSAGES_PROVE_H
#define MESSAGES_PROVE_H

#include "validators/base/message.h"

#endif
