/* Text on its way into one of our pages, for an element's content or a quoted attribute. */
#ifndef REPORT_HTML_TEXT_H
#define REPORT_HTML_TEXT_H

#include "validators/base/message.h"

void html_add_text(Buf *out, const char *text);
/* Only for content: what stands between two backticks becomes code. */
void html_add_prose(Buf *out, const char *text);
/* From the doctype to the opening of the body. The page can load nothing. */
void html_add_head(Buf *out, const Language *language, const char *title, const char *style);

#endif
