/* What is said of the checks of rows. */
#ifndef MESSAGES_CHECKS_H
#define MESSAGES_CHECKS_H

#include "validators/base/message.h"

#endif
