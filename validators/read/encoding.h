/* Tells how a text file was saved, and converts it to UTF-8. */
#ifndef READ_ENCODING_H
#define READ_ENCODING_H

#include "validators/base/run.h"

/* The character that a byte stands for in Windows-1252. */
int32_t windows_1252(char byte);

/* Converts the source's text if it is UTF-16. Returns false after reporting a file that is not
   text, or not in an encoding that rulec reads. */
bool decode_unicode(Worker *worker, Source *source);
/* The same, and takes a file with no UTF-8 in it for Windows-1252. The text is then valid. */
bool decode_any(Worker *worker, Source *source);

#endif
