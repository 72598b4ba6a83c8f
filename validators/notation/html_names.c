#include "validators/notation/html_names.h"

#include <libxml/HTMLparser.h>

#include "validators/base/library.h"

/* libxml2 2.14 deprecates its tables, but keeps them. */
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

enum {
    OTHER = ELEMENT_KNOWN,
    INLINE = ELEMENT_KNOWN | ELEMENT_HARMLESS,
    BLOCK = INLINE | ELEMENT_BLOCK,
    OPEN_BLOCK = BLOCK | ELEMENT_ENDS_ITSELF,
    PART = OPEN_BLOCK | ELEMENT_IN_TABLE,
    LONGEST_NAME = 15,
};

typedef struct NamedElement {
    char name[LONGEST_NAME + 1];
    HtmlElement element;
} NamedElement;

/* The allow-list, commonest first. Then the elements that libxml2 lacks or says too little of. */
// clang-format off
static const NamedElement elements[] = {
    {"br", {INLINE | ELEMENT_VOID, 0}}, {"b", {INLINE, 0}}, {"i", {INLINE, 0}},
    {"p", {OPEN_BLOCK, FAMILY_PARAGRAPH}}, {"li", {OPEN_BLOCK, FAMILY_ITEM}},
    {"td", {PART, FAMILY_CELL}}, {"em", {INLINE, 0}}, {"strong", {INLINE, 0}},
    {"span", {INLINE, 0}}, {"a", {INLINE, FAMILY_LINK}}, {"div", {BLOCK, FAMILY_DIVISION}},
    {"ul", {BLOCK, 0}}, {"ol", {BLOCK, 0}}, {"tr", {PART, FAMILY_ROW}}, {"th", {PART, FAMILY_CELL}},
    {"table", {BLOCK, FAMILY_TABLE}}, {"h1", {BLOCK, FAMILY_HEADING}},
    {"h2", {BLOCK, FAMILY_HEADING}}, {"h3", {BLOCK, FAMILY_HEADING}},
    {"h4", {BLOCK, FAMILY_HEADING}}, {"h5", {BLOCK, FAMILY_HEADING}},
    {"h6", {BLOCK, FAMILY_HEADING}}, {"hr", {BLOCK | ELEMENT_VOID, 0}},
    {"wbr", {INLINE | ELEMENT_VOID, 0}}, {"u", {INLINE, 0}}, {"s", {INLINE, 0}},
    {"sub", {INLINE, 0}}, {"sup", {INLINE, 0}}, {"small", {INLINE, 0}}, {"big", {INLINE, 0}},
    {"mark", {INLINE, 0}}, {"abbr", {INLINE, 0}}, {"cite", {INLINE, 0}}, {"q", {INLINE, 0}},
    {"dfn", {INLINE, 0}}, {"code", {INLINE, 0}}, {"kbd", {INLINE, 0}}, {"samp", {INLINE, 0}},
    {"var", {INLINE, 0}}, {"tt", {INLINE, 0}}, {"del", {INLINE, 0}}, {"ins", {INLINE, 0}},
    {"strike", {INLINE, 0}}, {"font", {INLINE, 0}}, {"time", {INLINE, 0}}, {"bdi", {INLINE, 0}},
    {"bdo", {INLINE, 0}}, {"ruby", {INLINE, FAMILY_RUBY}},
    {"rt", {INLINE | ELEMENT_ENDS_ITSELF, FAMILY_ANNOTATION}},
    {"rp", {INLINE | ELEMENT_ENDS_ITSELF, FAMILY_ANNOTATION}}, {"dl", {BLOCK, 0}},
    {"dt", {OPEN_BLOCK, FAMILY_DEFINITION}}, {"dd", {OPEN_BLOCK, FAMILY_DEFINITION}},
    {"thead", {PART, FAMILY_ROW_GROUP}}, {"tbody", {PART, FAMILY_ROW_GROUP}},
    {"tfoot", {PART, FAMILY_ROW_GROUP}}, {"caption", {PART, FAMILY_CAPTION}},
    {"colgroup", {PART, FAMILY_COLUMN_GROUP}}, {"col", {PART | ELEMENT_VOID, FAMILY_COLUMN}},
    {"blockquote", {BLOCK, 0}}, {"pre", {BLOCK, 0}}, {"center", {BLOCK, 0}},
    {"section", {BLOCK, 0}}, {"article", {BLOCK, 0}}, {"aside", {BLOCK, 0}}, {"header", {BLOCK, 0}},
    {"footer", {BLOCK, 0}}, {"figure", {BLOCK, 0}}, {"figcaption", {BLOCK, 0}},
    {"details", {BLOCK, 0}}, {"summary", {BLOCK, 0}},

    {"script", {OTHER | ELEMENT_RAW, 0}}, {"style", {OTHER | ELEMENT_RAW, 0}},
    {"option", {OTHER | ELEMENT_ENDS_ITSELF, FAMILY_OPTION}}, {"source", {OTHER | ELEMENT_VOID, 0}},
    {"track", {OTHER | ELEMENT_VOID, 0}}, {"embed", {OTHER | ELEMENT_VOID, 0}},
    {"main", {OTHER | ELEMENT_BLOCK, 0}}, {"nav", {OTHER | ELEMENT_BLOCK, 0}},
    {"dialog", {OTHER | ELEMENT_BLOCK, 0}}, {"hgroup", {OTHER | ELEMENT_BLOCK, 0}},
    {"search", {OTHER | ELEMENT_BLOCK, 0}}, {"audio", {OTHER, 0}}, {"video", {OTHER, 0}},
    {"picture", {OTHER, 0}}, {"canvas", {OTHER, 0}}, {"svg", {OTHER, 0}}, {"math", {OTHER, 0}},
    {"data", {OTHER, 0}}, {"datalist", {OTHER, 0}}, {"meter", {OTHER, 0}}, {"slot", {OTHER, 0}},
    {"progress", {OTHER, 0}}, {"output", {OTHER, 0}}, {"template", {OTHER, 0}},
};

static const char *const harmless_attributes[] = {
    "class", "href", "title", "id", "lang", "dir", "name", "rel", "target", "cite", "datetime",
    "colspan", "rowspan", "span", "scope", "headers", "align", "valign", "width", "height",
    "border", "cellpadding", "cellspacing", "start", "reversed", "type", "value", "open", "color",
    "face", "size", "src", "alt",
};

static const char *const link_attributes[] = {
    "href", "src", "cite", "action", "formaction", "data", "poster", "background", "xlink:href",
};

static const HtmlEntity entities[] = {
#define ONE(name, point) {#name, point, 0, false},
#define TWO(name, point, second) {#name, point, second, false},
#define OLD(name, point) {#name, point, 0, true},
#include "validators/notation/html_entities.def"
};
// clang-format on

_Static_assert(COUNT_OF(harmless_attributes) <= 64, "a tag's attributes are noted in 64 bits");

static char lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

bool html_same_name(Str a, Str b) {
    if (a.len != b.len)
        return false;
    for (size_t i = 0; i < a.len; i++)
        if (lower(a.ptr[i]) != lower(b.ptr[i]))
            return false;
    return true;
}

HtmlElement html_element(Str name) {
    char key[LONGEST_NAME + 1] = {0};
    if (name.len > LONGEST_NAME)
        return (HtmlElement){0};
    for (size_t i = 0; i < name.len; i++)
        key[i] = lower(name.ptr[i]);
    for (size_t i = 0; i < COUNT_OF(elements); i++)
        if (memcmp(elements[i].name, key, sizeof key) == 0)
            return elements[i].element;
    const htmlElemDesc *known = LIBXML(htmlTagLookup)((const xmlChar *)key);
    if (!known)
        return (HtmlElement){0};
    int traits = OTHER | (known->empty ? ELEMENT_VOID : 0) | (known->isinline ? 0 : ELEMENT_BLOCK);
    return (HtmlElement){(uint8_t)traits, FAMILY_NONE};
}

static int position(Str name, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (html_same_name(name, str_of(names[i])))
            return (int)i;
    return -1;
}

int html_harmless_attribute(Str name) {
    return position(name, harmless_attributes, COUNT_OF(harmless_attributes));
}

bool html_is_link_attribute(Str name) {
    return position(name, link_attributes, COUNT_OF(link_attributes)) >= 0;
}

const HtmlEntity *html_entity(Str name) {
    char key[sizeof entities->name] = {0};
    if (name.len >= sizeof key)
        return NULL;
    memcpy(key, name.ptr, name.len);
    for (size_t low = 0, high = COUNT_OF(entities); low < high;) {
        size_t middle = low + (high - low) / 2;
        const char *other = entities[middle].name;
        int order = *key != *other ? *key - *other : memcmp(key, other, sizeof key);
        if (!order)
            return &entities[middle];
        low = order > 0 ? middle + 1 : low;
        high = order < 0 ? middle : high;
    }
    return NULL;
}
