/* The text that a reader of an HTML fragment sees. */
#include "validators/base/rewrite.h"
#include "validators/base/unicode.h"
#include "validators/notation/html.h"
#include "validators/notation/html_scan.h"

/* A block's line break is put in only between two texts, and only once. */
static void break_line(Rewrite *rewrite, bool *pending) {
    const Buf *text = &rewrite->text;
    if (*pending && text->len && text->data[text->len - 1] != '\n')
        rewrite_replace(rewrite, rewrite->done, rewrite->done, STR("\n"));
    *pending = false;
}

/* A comment or a script that never ends would swallow the prose, and fail every check on it. */
static bool is_left_open(const HtmlScanner *scanner, const Markup *markup) {
    if (markup->kind == MARKUP_COMMENT)
        return markup->flaw == FLAW_CUT_OFF;
    return scanner->at == scanner->text.len && scanner->at > markup->end;
}

Value html_plain_text(Arena *arena, const Value *text) {
    HtmlScanner scanner = html_scanner(value_text(text));
    Rewrite rewrite = rewrite_begin(text);
    bool pending = false;
    bool forgiven = false; /* only once, since each time scans to the end */
    for (Markup markup; html_next(&scanner, &markup);) {
        char bytes[8];
        Str with = STR("");
        if (markup.kind == MARKUP_REFERENCE && markup.point < 0)
            continue;
        if (markup.kind == MARKUP_REFERENCE) {
            with = utf8_encode(markup.point, bytes);
            with.len += markup.second ? utf8_encode(markup.second, bytes + with.len).len : 0;
        } else if (html_same_name(markup.name, STR("br"))) {
            with = STR("\n");
        }
        if (markup.start > rewrite.done || markup.kind == MARKUP_REFERENCE)
            break_line(&rewrite, &pending);
        if (markup.kind == MARKUP_START_TAG && markup.element.traits & ELEMENT_RAW && !forgiven)
            html_skip_raw(&scanner, markup.name);
        if (!forgiven && is_left_open(&scanner, &markup)) {
            scanner.at =
                markup.kind == MARKUP_COMMENT ? markup.start + STR("<!--").len : markup.end;
            forgiven = true;
        }
        rewrite_replace(&rewrite, markup.start, scanner.at, with);
        pending |= (markup.element.traits & ELEMENT_BLOCK) != 0;
    }
    if (rewrite.done < text->len)
        break_line(&rewrite, &pending);
    return rewrite_finish(&rewrite, arena);
}
