/* What HTML's names mean: its elements, its entities, and which of them are allowed by default. */
#ifndef NOTATION_HTML_NAMES_H
#define NOTATION_HTML_NAMES_H

#include "validators/base/str.h"

/* Elements that the standard's parser treats in a way of their own. */
typedef enum HtmlFamily {
    FAMILY_NONE,
    FAMILY_PARAGRAPH,
    FAMILY_ITEM,
    FAMILY_DEFINITION,
    FAMILY_ANNOTATION,
    FAMILY_OPTION,
    FAMILY_TABLE,
    FAMILY_CAPTION,
    FAMILY_COLUMN_GROUP,
    FAMILY_COLUMN,
    FAMILY_ROW_GROUP,
    FAMILY_ROW,
    FAMILY_CELL,
    FAMILY_RUBY,
    FAMILY_DIVISION,
    FAMILY_HEADING,
    FAMILY_LINK,
} HtmlFamily;

enum {
    ELEMENT_KNOWN = 1,
    ELEMENT_HARMLESS = 2, /* on the allow-list */
    ELEMENT_VOID = 4,
    ELEMENT_BLOCK = 8,
    ELEMENT_RAW = 16,         /* holds code, not markup */
    ELEMENT_ENDS_ITSELF = 32, /* its end tag is optional */
    ELEMENT_IN_TABLE = 64,    /* a part of one */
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

typedef struct HtmlEntity {
    char name[32];
    int32_t point;
    uint16_t second; /* a further code point, or 0 */
    bool is_old;     /* so it is read even without its semicolon */
} HtmlEntity;

/* NULL for a name that HTML lacks. */
const HtmlEntity *html_entity(Str name);

#endif
