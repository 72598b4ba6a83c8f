/* What is said of expressions and dice. */
#ifndef MESSAGES_EXPRESSIONS_H
#define MESSAGES_EXPRESSIONS_H

#include "validators/base/message.h"

#endif
