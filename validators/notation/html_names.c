#include "validators/notation/html_names.h"

#include <libxml/HTMLparser.h>

#include "validators/base/library.h"

/* libxml2 2.14 deprecates its tables, but keeps them. */
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

enum {
    OTHER = ELEMENT_KNOWN,
    INLINE = ELEMENT_KNOWN | ELEMENT_HARMLESS,
    BLOCK = INLINE | ELEMENT_BLOCK,
    LONGEST_NAME = 15,
};

typedef struct NamedElement {
    char name[LONGEST_NAME + 1];
    HtmlElement element;
} NamedElement;

typedef struct NamedEntity {
    const char *name;
    int32_t point;
} NamedEntity;

/* The allow-list, commonest first. Then the elements that libxml2 lacks or says too little of. */
// clang-format off
static const NamedElement elements[] = {
    {"br", {INLINE | ELEMENT_VOID, 0}}, {"b", {INLINE, 0}}, {"i", {INLINE, 0}},
    {"p", {BLOCK, FAMILY_PARAGRAPH}}, {"li", {BLOCK, FAMILY_ITEM}}, {"td", {BLOCK, FAMILY_CELL}},
    {"em", {INLINE, 0}}, {"strong", {INLINE, 0}}, {"span", {INLINE, 0}}, {"a", {INLINE, 0}},
    {"div", {BLOCK, 0}}, {"ul", {BLOCK, 0}}, {"ol", {BLOCK, 0}}, {"tr", {BLOCK, FAMILY_ROW}},
    {"th", {BLOCK, FAMILY_CELL}}, {"table", {BLOCK, 0}}, {"h1", {BLOCK, 0}}, {"h2", {BLOCK, 0}},
    {"h3", {BLOCK, 0}}, {"h4", {BLOCK, 0}}, {"h5", {BLOCK, 0}}, {"h6", {BLOCK, 0}},
    {"hr", {BLOCK | ELEMENT_VOID, 0}}, {"wbr", {INLINE | ELEMENT_VOID, 0}},
    {"u", {INLINE, 0}}, {"s", {INLINE, 0}}, {"sub", {INLINE, 0}}, {"sup", {INLINE, 0}},
    {"small", {INLINE, 0}}, {"big", {INLINE, 0}}, {"mark", {INLINE, 0}}, {"abbr", {INLINE, 0}},
    {"cite", {INLINE, 0}}, {"q", {INLINE, 0}}, {"dfn", {INLINE, 0}}, {"code", {INLINE, 0}},
    {"kbd", {INLINE, 0}}, {"samp", {INLINE, 0}}, {"var", {INLINE, 0}}, {"tt", {INLINE, 0}},
    {"del", {INLINE, 0}}, {"ins", {INLINE, 0}}, {"strike", {INLINE, 0}}, {"font", {INLINE, 0}},
    {"time", {INLINE, 0}}, {"bdi", {INLINE, 0}}, {"bdo", {INLINE, 0}}, {"ruby", {INLINE, 0}},
    {"rt", {INLINE, FAMILY_RUBY}}, {"rp", {INLINE, FAMILY_RUBY}},
    {"dl", {BLOCK, 0}}, {"dt", {BLOCK, FAMILY_ITEM}}, {"dd", {BLOCK, FAMILY_ITEM}},
    {"thead", {BLOCK, FAMILY_TABLE_PART}}, {"tbody", {BLOCK, FAMILY_TABLE_PART}},
    {"tfoot", {BLOCK, FAMILY_TABLE_PART}}, {"caption", {BLOCK, FAMILY_TABLE_PART}},
    {"colgroup", {BLOCK, FAMILY_TABLE_PART}}, {"col", {BLOCK | ELEMENT_VOID, 0}},
    {"blockquote", {BLOCK, 0}}, {"pre", {BLOCK, 0}}, {"center", {BLOCK, 0}},
    {"section", {BLOCK, 0}}, {"article", {BLOCK, 0}}, {"aside", {BLOCK, 0}},
    {"header", {BLOCK, 0}}, {"footer", {BLOCK, 0}}, {"figure", {BLOCK, 0}},
    {"figcaption", {BLOCK, 0}}, {"details", {BLOCK, 0}}, {"summary", {BLOCK, 0}},

    {"script", {OTHER | ELEMENT_RAW, 0}}, {"style", {OTHER | ELEMENT_RAW, 0}},
    {"option", {OTHER, FAMILY_OPTION}}, {"source", {OTHER | ELEMENT_VOID, 0}},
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

/* Those that most text keeps to, which thus does without libxml2. */
static const NamedEntity common_entities[] = {
    {"amp", '&'}, {"lt", '<'}, {"gt", '>'}, {"quot", '"'}, {"apos", '\''}, {"nbsp", 0xA0},
};

/* HTML5's names for ASCII and for symbols that games use. libxml2 has only HTML 4's. */
static const NamedEntity entities[] = {
    {"Tab", '\t'}, {"NewLine", '\n'}, {"excl", '!'}, {"QUOT", '"'}, {"num", '#'}, {"dollar", '$'},
    {"percnt", '%'}, {"AMP", '&'}, {"lpar", '('}, {"rpar", ')'}, {"ast", '*'}, {"plus", '+'},
    {"comma", ','}, {"period", '.'}, {"sol", '/'}, {"colon", ':'}, {"semi", ';'}, {"LT", '<'},
    {"equals", '='}, {"GT", '>'}, {"quest", '?'}, {"commat", '@'}, {"lsqb", '['}, {"lbrack", '['},
    {"bsol", '\\'}, {"rsqb", ']'}, {"rbrack", ']'}, {"Hat", '^'}, {"lowbar", '_'}, {"grave", '`'},
    {"lcub", '{'}, {"lbrace", '{'}, {"verbar", '|'}, {"vert", '|'}, {"rcub", '}'}, {"rbrace", '}'},
    {"pm", 0xB1}, {"half", 0xBD}, {"div", 0xF7}, {"numsp", 0x2007}, {"hairsp", 0x200A},
    {"hyphen", 0x2010}, {"dash", 0x2010}, {"bullet", 0x2022}, {"numero", 0x2116},
    {"frac13", 0x2153}, {"frac23", 0x2154}, {"frac15", 0x2155}, {"frac16", 0x2159},
    {"frac18", 0x215B}, {"leftarrow", 0x2190}, {"uparrow", 0x2191}, {"rightarrow", 0x2192},
    {"downarrow", 0x2193}, {"approx", 0x2248}, {"leq", 0x2264}, {"geq", 0x2265},
    {"square", 0x25A1}, {"starf", 0x2605}, {"star", 0x2606}, {"female", 0x2640}, {"male", 0x2642},
    {"check", 0x2713}, {"checkmark", 0x2713}, {"cross", 0x2717},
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

static int32_t entity_among(const char *name, const NamedEntity *list, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(list[i].name, name) == 0)
            return list[i].point;
    return -1;
}

int32_t html_entity(Str name) {
    char key[LONGEST_NAME + 1] = {0};
    if (name.len > LONGEST_NAME)
        return -1;
    memcpy(key, name.ptr, name.len);
    int32_t common = entity_among(key, common_entities, COUNT_OF(common_entities));
    if (common >= 0)
        return common;
    const htmlEntityDesc *known = LIBXML(htmlEntityLookup)((const xmlChar *)key);
    return known ? (int32_t)known->value : entity_among(key, entities, COUNT_OF(entities));
}
