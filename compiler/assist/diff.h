/* A file's repairs as a unified diff. */
#ifndef ASSIST_DIFF_H
#define ASSIST_DIFF_H

#include "compiler/assist/repair.h"

/* The lines are as the file has them, for `patch -p0`, unless `printable` asks for control
   characters to be escaped. */
void buf_add_diff(Buf *out, const Repair *repair, bool printable);

#endif
