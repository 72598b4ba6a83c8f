/* What is said of fixes, baselines, schemas and renaming. */
#ifndef MESSAGES_ASSIST_H
#define MESSAGES_ASSIST_H

#include "validators/base/message.h"

#endif
