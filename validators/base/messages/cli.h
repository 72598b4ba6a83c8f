/* What is said of the command line. */
#ifndef MESSAGES_CLI_H
#define MESSAGES_CLI_H

#include "validators/base/message.h"

#endif
