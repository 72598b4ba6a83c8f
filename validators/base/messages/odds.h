/* What is said of odds and `rulec eval`. */
#ifndef MESSAGES_ODDS_H
#define MESSAGES_ODDS_H

#include "validators/base/message.h"

#endif
