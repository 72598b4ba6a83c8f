/* What is said of the language server. */
#ifndef MESSAGES_EDITOR_H
#define MESSAGES_EDITOR_H

#include "validators/base/message.h"

#endif
