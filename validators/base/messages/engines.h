/* What is said of the engines' tables. */
#ifndef MESSAGES_ENGINES_H
#define MESSAGES_ENGINES_H

#include "validators/base/message.h"

#endif
