/* What is said of the generated C. */
#ifndef MESSAGES_EMIT_H
#define MESSAGES_EMIT_H

#include "validators/base/message.h"

#endif
