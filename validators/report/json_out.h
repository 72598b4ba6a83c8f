/* Building and printing JSON with cJSON, so that no step can fail or let a stray byte through. */
#ifndef REPORT_JSON_OUT_H
#define REPORT_JSON_OUT_H

#include <cJSON.h>

#include "validators/base/str.h"

/* Start each document with one of these: cJSON then exits when memory runs out, where it would
   otherwise leave parts out. */
cJSON *json_object(void);
cJSON *json_array(void);

/* U+FFFD stands for each NUL and each byte that is not UTF-8. */
cJSON *json_text(Str text);
/* Adds nothing when `text` is NULL. */
void json_set_text(cJSON *object, const char *name, const char *text);
/* Exact, where cJSON would round. */
cJSON *json_integer(int64_t number);
void json_set_count(cJSON *object, const char *name, size_t count);
/* Returns the new last item of `array`. */
cJSON *json_append_object(cJSON *array);

/* Both delete the tree, and escape every character that could steer a terminal. */
void json_print_line(Buf *out, cJSON *tree);
void json_print_indented(Buf *out, cJSON *tree);

#endif
