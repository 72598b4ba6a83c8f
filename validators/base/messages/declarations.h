/* What is said of the declarations of a rules file. */
#ifndef MESSAGES_DECLARATIONS_H
#define MESSAGES_DECLARATIONS_H

#include "validators/base/message.h"

#endif
