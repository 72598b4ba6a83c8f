#include "validators/report/json_out.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "validators/base/unicode.h"

static void *allocate(size_t size) {
    return heap_resize(NULL, size);
}

static void use_our_heap(void) {
    cJSON_InitHooks(&(cJSON_Hooks){allocate, free});
}

cJSON *json_object(void) {
    use_our_heap();
    return cJSON_CreateObject();
}

cJSON *json_array(void) {
    use_our_heap();
    return cJSON_CreateArray();
}

cJSON *json_text(Str text) {
    Buf valid = {0};
    buf_add_valid(&valid, text);
    cJSON *node = cJSON_CreateString(buf_str(&valid).ptr);
    buf_free(&valid);
    return node;
}

void json_set_text(cJSON *object, const char *name, const char *text) {
    if (text)
        cJSON_AddItemToObject(object, name, json_text(str_of(text)));
}

cJSON *json_integer(int64_t number) {
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRId64, number);
    return cJSON_CreateRaw(digits);
}

void json_set_count(cJSON *object, const char *name, size_t count) {
    cJSON_AddItemToObject(object, name, json_integer((int64_t)count));
}

cJSON *json_append_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

/* cJSON escapes C0 only. For the rest, a printable character's \uXXXX is JSON's too. */
static void add_printed(Buf *out, char *printed, cJSON *tree) {
    if (!printed)
        out_of_memory();
    for (const char *at = printed; *at;) {
        size_t length = strcspn(at, "\n\t");
        buf_add_printable(out, (Str){at, length});
        at += length;
        if (*at)
            buf_putc(out, *at++);
    }
    cJSON_free(printed);
    cJSON_Delete(tree);
}

void json_print_line(Buf *out, cJSON *tree) {
    add_printed(out, cJSON_PrintUnformatted(tree), tree);
}

void json_print_indented(Buf *out, cJSON *tree) {
    add_printed(out, cJSON_Print(tree), tree);
}
