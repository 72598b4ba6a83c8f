/* What is said of reports and their summaries. */
#ifndef MESSAGES_REPORT_H
#define MESSAGES_REPORT_H

#include "validators/base/message.h"

#endif
