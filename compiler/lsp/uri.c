#include "compiler/lsp/uri.h"

#include <ctype.h>
#include <stdlib.h>

/* NULL when it holds a NUL. */
static char *unescaped(Arena *arena, const char *text) {
    char *plain = str_copy(arena, str_of(text)), *end = plain;
    for (; *text; text++, end++) {
        *end = *text;
        if (*text == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2])) {
            *end = (char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16);
            text += 2;
        }
        if (!*end)
            return NULL;
    }
    *end = '\0';
    return plain;
}

const char *path_of_uri(Arena *arena, const char *uri, bool drives) {
    if (!uri || !str_starts_with(str_of(uri), STR("file:/")))
        return NULL;
    char *path = unescaped(arena, uri + strlen("file:"));
    if (!path)
        return NULL;
    if (str_starts_with(str_of(path), STR("//localhost/")))
        path += strlen("//localhost");
    else if (str_starts_with(str_of(path), STR("///")))
        path += strlen("//");
    else if (path[1] == '/')
        return drives ? path : NULL;
    if (drives && isalpha((unsigned char)path[1]) && path[2] == ':') {
        path++;
        *path = (char)toupper((unsigned char)*path);
    }
    return path;
}

const char *uri_of_path(Arena *arena, const char *path) {
    Buf uri = {0};
    buf_puts(&uri, *path != '/' ? "file:///" : path[1] == '/' ? "file:" : "file://");
    for (const char *at = path; *at; at++) {
        unsigned char byte = (unsigned char)*at;
        bool plain = (byte < 0x80 && isalnum(byte)) || strchr("/-._~", byte) ||
                     (byte == ':' && at == path + 1);
        buf_printf(&uri, plain ? "%c" : "%%%02X", byte);
    }
    return buf_finish(&uri, arena).ptr;
}
