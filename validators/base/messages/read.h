/* What is said of data files and their formats. */
#ifndef MESSAGES_READ_H
#define MESSAGES_READ_H

#include "validators/base/message.h"

#endif
