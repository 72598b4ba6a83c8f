/* What is said of HTML in a table's text. */
#ifndef MESSAGES_HTML_H
#define MESSAGES_HTML_H

#include "validators/base/message.h"

#endif
