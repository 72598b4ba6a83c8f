/* A workbook as lines of text, for tools that compare lines. It needs no rules. */
#ifndef COMPARE_WORKBOOK_TEXT_H
#define COMPARE_WORKBOOK_TEXT_H

#include "validators/base/run.h"

/* Returns false after setting the worker's io_error. */
bool buf_add_workbook_text(Buf *out, Worker *worker, const char *path);

#endif
