/* Characters that an author never means: NULs, controls, and the traces of a bad conversion. */
#ifndef CHECKS_HYGIENE_H
#define CHECKS_HYGIENE_H

#include "validators/base/run.h"
#include "validators/base/value.h"

/* Reports nul-character, control-character, replacement-character and double-encoding, each at its
   own span and at most three times. */
void hygiene_check(Worker *worker, const Value *text);

#endif
