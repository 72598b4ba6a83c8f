/* Recognises the rows and strings that spreadsheet programs write nearly all of a workbook as. They
   are well formed by their very shape, and take a fraction of libxml2's time to read. */
#ifndef READ_XLSX_PLAIN_H
#define READ_XLSX_PLAIN_H

#include <stddef.h>

/* Each takes NUL-terminated text, and gives the length of what it starts with, or 0. */

/* <row ...><c ...><v>12</v></c><c .../></row>, with one space before each attribute, whose value
   has no space or angle bracket. A cell's attributes are r, s and t. */
size_t xlsx_plain_row(const char *at);
/* <si><t>text</t></si>, without an entity or an escape. Sets the text's offset. */
size_t xlsx_plain_string(const char *at, size_t *text_start);

#endif
