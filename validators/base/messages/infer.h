/* What is said of drafting rules from data. */
#ifndef MESSAGES_INFER_H
#define MESSAGES_INFER_H

#include "validators/base/message.h"

#endif
