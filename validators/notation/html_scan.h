/* Finds the tags, comments and character references of an HTML fragment, malformed ones too. */
#ifndef NOTATION_HTML_SCAN_H
#define NOTATION_HTML_SCAN_H

#include "validators/notation/html_names.h"

typedef enum MarkupKind {
    MARKUP_NONE, /* a < or & that stands for itself */
    MARKUP_START_TAG,
    MARKUP_END_TAG,
    MARKUP_COMMENT,
    MARKUP_DECLARATION, /* <!DOCTYPE, <?xml, or </ without a name */
    MARKUP_REFERENCE,
} MarkupKind;

typedef enum MarkupFlaw {
    FLAW_NONE,
    FLAW_CUT_OFF, /* lacks its >, --> or ; */
    FLAW_OPEN_QUOTE,
    FLAW_STRAY_CHARACTER,
} MarkupFlaw;

typedef struct Markup {
    MarkupKind kind;
    MarkupFlaw flaw;
    size_t start, end;
    Str name;
    HtmlElement element;
    bool has_attributes, self_closing;
    int32_t point;  /* of a reference; -1 when it names no character */
    int32_t second; /* of the few entities that stand for two; else 0 */
} Markup;

typedef struct HtmlScanner {
    Str text;
    size_t at;
    size_t next_angle, next_ampersand; /* remembered, so that no byte is searched twice */
} HtmlScanner;

typedef struct HtmlAttribute {
    Str name, value; /* slices of the text */
} HtmlAttribute;

HtmlScanner html_scanner(Str text);
/* Skips plain text. Returns false at the end. */
bool html_next(HtmlScanner *scanner, Markup *markup);
/* Moves to the end tag of a script or a style sheet, or to the end of the text. */
void html_skip_raw(HtmlScanner *scanner, Str name);

/* What the & at `at` begins. */
Markup html_reference(Str text, size_t at, bool in_attribute);
/* Reads the next attribute of a tag without a flaw. `*at` starts just after the tag's name. */
bool html_next_attribute(Str text, size_t *at, HtmlAttribute *attribute);

#endif
