#include "compiler/lsp/wire.h"

#include <ctype.h>

#include "validators/report/json_out.h"

enum { LONGEST_HEADER = 1024, LONGEST_BODY = 1 << 30, ESCAPE_BYTES = 6 };

/* cJSON's strings end at a NUL, so one travels through it in this form, which is not UTF-8. */
#define LONG_NUL "\xC0\x80"

void inflow_add(Inflow *inflow, Str bytes) {
    Buf *held = &inflow->bytes;
    if (inflow->taken) {
        held->len -= inflow->taken;
        memmove(held->data, held->data + inflow->taken, held->len);
        inflow->taken = 0;
    }
    buf_add(held, bytes);
}

/* Whether the text starts with this lower-case word in any case, or is cut short within it. */
static bool may_start_with(Str text, Str word) {
    for (size_t i = 0; i < MIN(text.len, word.len); i++)
        if (tolower((unsigned char)text.ptr[i]) != word.ptr[i])
            return false;
    return true;
}

/* -1 when the line does not hold one. */
static int64_t declared_length(Str rest) {
    ptrdiff_t end = str_find(rest, STR("\n"));
    Str digits = str_trim(str_slice(rest, 0, end < 0 ? rest.len : (size_t)end));
    int64_t length = digits.len ? 0 : -1;
    for (size_t i = 0; i < digits.len; i++) {
        length = length * 10 + (digits.ptr[i] - '0');
        if (!isdigit((unsigned char)digits.ptr[i]) || length > LONGEST_BODY)
            return -1;
    }
    return length;
}

/* Just past the first empty line; 0 when there is none. */
static size_t header_end(Str header) {
    for (size_t at = 2; at < header.len; at++)
        if (header.ptr[at] == '\n' && header.ptr[at - 1 - (header.ptr[at - 1] == '\r')] == '\n')
            return at + 1;
    return 0;
}

bool inflow_next(Inflow *inflow, Str *body) {
    const Str name = STR("content-length:");
    for (; inflow->taken < inflow->bytes.len; inflow->taken++) {
        Str rest = str_slice(buf_str(&inflow->bytes), inflow->taken, inflow->bytes.len);
        if (!may_start_with(rest, name))
            continue;
        size_t start = header_end(str_slice(rest, 0, MIN(rest.len, (size_t)LONGEST_HEADER)));
        if (!start && rest.len < LONGEST_HEADER)
            return false;
        int64_t length = start ? declared_length(str_slice(rest, name.len, start)) : -1;
        if (length < 0)
            continue;
        if (rest.len - start < (size_t)length)
            return false;
        *body = str_slice(rest, start, start + (size_t)length);
        inflow->taken += start + (size_t)length;
        return true;
    }
    return false;
}

/* The code unit of the \uXXXX at `at`, or -1. */
static int32_t escaped_unit(Str text, size_t at) {
    if (text.len - at < ESCAPE_BYTES || text.ptr[at] != '\\' || text.ptr[at + 1] != 'u')
        return -1;
    int32_t unit = 0;
    for (size_t i = 2; i < ESCAPE_BYTES; i++) {
        int digit = tolower((unsigned char)text.ptr[at + i]);
        if (!isxdigit(digit))
            return -1;
        unit = unit * 16 + (digit <= '9' ? digit - '0' : digit - 'a' + 10);
    }
    return unit;
}

/* An editor's text may hold a NUL, or half of a surrogate pair, which cJSON refuses. To lose that
   edit would leave the two sides with different texts. */
static void add_parsable(Buf *out, Str body) {
    size_t done = 0;
    for (size_t at = 0; at < body.len; at++) {
        if (body.ptr[at] != '\\')
            continue;
        int32_t unit = escaped_unit(body, at);
        if (unit >= 0 && unit >> 10 == 0xD800 >> 10 &&
            (escaped_unit(body, at + ESCAPE_BYTES) & ~0x3FF) == 0xDC00) {
            at += ESCAPE_BYTES;
        } else if (unit == 0 || (unit >= 0xD800 && unit <= 0xDFFF)) {
            buf_add(out, str_slice(body, done, at));
            buf_puts(out, unit ? "\\uFFFD" : LONG_NUL);
            done = at + ESCAPE_BYTES;
        }
        at++;
    }
    buf_add(out, str_slice(body, done, body.len));
}

cJSON *wire_parse(Str body) {
    Buf parsable = {0};
    add_parsable(&parsable, body);
    cJSON *message = cJSON_ParseWithOpts(buf_str(&parsable).ptr, NULL, true);
    buf_free(&parsable);
    return message;
}

void buf_add_wire_text(Buf *out, const char *string) {
    for (const char *nul; (nul = strstr(string, LONG_NUL)); string = nul + strlen(LONG_NUL)) {
        buf_add(out, (Str){string, (size_t)(nul - string)});
        buf_putc(out, '\0');
    }
    buf_puts(out, string);
}

void wire_send(Buf *out, cJSON *message) {
    Buf body = {0};
    json_set_text(message, "jsonrpc", "2.0");
    json_print_line(&body, message);
    buf_printf(out, "Content-Length: %zu\r\n\r\n", body.len);
    buf_add(out, buf_str(&body));
    buf_free(&body);
}

const cJSON *wire_get(const cJSON *object, const char *path) {
    while (object && *path) {
        Str name = {path, strcspn(path, ".")};
        object = cJSON_IsObject(object) ? object->child : NULL;
        while (object && !str_is(name, object->string))
            object = object->next;
        path += name.len + (path[name.len] == '.');
    }
    return object;
}

const char *wire_string(const cJSON *object, const char *path) {
    return cJSON_GetStringValue(wire_get(object, path));
}

int64_t wire_count(const cJSON *object, const char *path) {
    const cJSON *number = wire_get(object, path);
    return cJSON_IsNumber(number) && number->valueint >= 0 ? number->valueint : -1;
}

const cJSON *wire_items(const cJSON *object, const char *path) {
    const cJSON *array = wire_get(object, path);
    return cJSON_IsArray(array) ? array->child : NULL;
}

bool wire_lists(const cJSON *object, const char *path, const char *word) {
    for (const cJSON *item = wire_items(object, path); item; item = item->next)
        if (cJSON_IsString(item) && strcmp(item->valuestring, word) == 0)
            return true;
    return false;
}
