#include "validators/report/html_text.h"

#include "validators/base/language.h"
#include "validators/base/unicode.h"

static void add_escaped(Buf *out, Str text) {
    Buf printable = {0};
    buf_add_printable(&printable, text);
    for (size_t i = 0; i < printable.len; i++) {
        switch (printable.data[i]) {
        case '<': buf_puts(out, "&lt;"); break;
        case '>': buf_puts(out, "&gt;"); break;
        case '&': buf_puts(out, "&amp;"); break;
        case '"': buf_puts(out, "&quot;"); break;
        default: buf_putc(out, printable.data[i]);
        }
    }
    buf_free(&printable);
}

void html_add_text(Buf *out, const char *text) {
    add_escaped(out, str_of(text));
}

void html_add_prose(Buf *out, const char *text) {
    for (const char *open, *close; (open = strchr(text, '`')) && (close = strchr(open + 1, '`'));
         text = close + 1) {
        add_escaped(out, (Str){text, (size_t)(open - text)});
        buf_puts(out, "<code>");
        add_escaped(out, (Str){open + 1, (size_t)(close - open - 1)});
        buf_puts(out, "</code>");
    }
    html_add_text(out, text);
}

void html_add_head(Buf *out, const Language *language, const char *title, const char *style) {
    buf_puts(out, "<!DOCTYPE html>\n<html lang=\"");
    for (const char *code = language_code(language); *code; code++)
        buf_add(out, *code == '_' ? STR("-") : (Str){code, 1});
    buf_puts(out, "\">\n<head>\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                  "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                  "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n<title>");
    html_add_text(out, title);
    buf_printf(out, "</title>\n<style>\n%s</style>\n</head>\n<body>\n", style);
}
