/* What is said of `rulec diff`. */
#ifndef MESSAGES_COMPARE_H
#define MESSAGES_COMPARE_H

#include "validators/base/message.h"

#endif
