/* What HTML's names mean: its elements, its entities, and which of them are allowed by default. */
#ifndef NOTATION_HTML_NAMES_H
#define NOTATION_HTML_NAMES_H

#include "validators/base/str.h"

/* Elements whose end tag is optional. One ends where the next of its family starts. */
typedef enum HtmlFamily {
    FAMILY_NONE,
    FAMILY_PARAGRAPH,
    FAMILY_ITEM,
    FAMILY_CELL,
    FAMILY_ROW,
    FAMILY_TABLE_PART,
    FAMILY_RUBY,
    FAMILY_OPTION,
} HtmlFamily;

enum {
    ELEMENT_KNOWN = 1,
    ELEMENT_HARMLESS = 2, /* on the allow-list */
    ELEMENT_VOID = 4,
    ELEMENT_BLOCK = 8,
    ELEMENT_RAW = 16, /* holds code, not markup */
};

typedef struct HtmlElement {
    uint8_t traits, family;
} HtmlElement;

/* Names of elements and attributes are compared without case. */
bool html_same_name(Str a, Str b);
/* All zero for a name that HTML lacks. */
HtmlElement html_element(Str name);
/* An allowed attribute's place on the allow-list, below 64; else -1. */
int html_harmless_attribute(Str name);
bool html_is_link_attribute(Str name);
/* The code point of &name; or -1. */
int32_t html_entity(Str name);

#endif
