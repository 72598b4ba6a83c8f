/* What is said of files, limits and suggestions. */
#ifndef MESSAGES_BASE_H
#define MESSAGES_BASE_H

#include "validators/base/message.h"

MESSAGE(verbatim, 1, "{text}");
MESSAGE(quotation, 1, "\"{text}\"");
MESSAGE(did_you_mean, 1, "did you mean {word}?");

#endif
