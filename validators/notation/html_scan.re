#include "validators/notation/html_scan.h"

#include "validators/base/unicode.h"

/*!re2c
    re2c:api = custom;
    re2c:api:style = free-form;
    re2c:yyfill:enable = 0;
    re2c:define:YYCTYPE = uint8_t;
    re2c:define:YYPEEK = "*at < text.len ? (uint8_t)text.ptr[*at] : 0";
    re2c:define:YYSKIP = "++*at;";
    re2c:define:YYBACKUP = "marker = *at;";
    re2c:define:YYRESTORE = "*at = marker;";

    space = [ \t\r\n\f];
    tag_name = [a-zA-Z] [a-zA-Z0-9:_-]*;
    attribute_name = [^ \t\r\n\f"'<>/=\x00]+;
    bare_value = [^ \t\r\n\f"'<>\x00]+;
    quoted_value = ["] [^"\x00]* ["] | ['] [^'\x00]* ['];
*/

typedef enum TagPart {
    PART_SPACE,
    PART_ATTRIBUTE,
    PART_OPEN_QUOTE,
    PART_CLOSE,
    PART_SELF_CLOSE,
    PART_OTHER,
} TagPart;

typedef enum ReferenceForm {
    REFERENCE_NONE,
    REFERENCE_NAMED,
    REFERENCE_DECIMAL,
    REFERENCE_HEXADECIMAL,
} ReferenceForm;

static MarkupKind scan_opening(Str text, size_t *at) {
    size_t marker = 0;
    /*!re2c
        "<" tag_name { return MARKUP_START_TAG; }
        "</" tag_name { return MARKUP_END_TAG; }
        "<!--" { return MARKUP_COMMENT; }
        "<" [!?] [a-zA-Z[]? | "</" { return MARKUP_DECLARATION; }
        * { return MARKUP_NONE; }
    */
}

static TagPart scan_tag_part(Str text, size_t *at) {
    size_t marker = 0;
    /*!re2c
        ">" { return PART_CLOSE; }
        "/>" { return PART_SELF_CLOSE; }
        space+ { return PART_SPACE; }
        attribute_name (space* "=" space* (bare_value | quoted_value))? { return PART_ATTRIBUTE; }
        attribute_name space* "=" space* ["'] { return PART_OPEN_QUOTE; }
        * { return PART_OTHER; }
    */
}

static ReferenceForm scan_reference(Str text, size_t *at) {
    size_t marker = 0;
    /*!re2c
        "&" [a-zA-Z] [a-zA-Z0-9]* { return REFERENCE_NAMED; }
        "&#" [0-9]+ { return REFERENCE_DECIMAL; }
        '&#x' [0-9a-fA-F]+ { return REFERENCE_HEXADECIMAL; }
        * { return REFERENCE_NONE; }
    */
}

static size_t find_byte(Str text, size_t from, char byte) {
    const char *found = from < text.len ? memchr(text.ptr + from, byte, text.len - from) : NULL;
    return found ? (size_t)(found - text.ptr) : text.len;
}

static int32_t numbered_character(Str digits, int base) {
    enum { LAST = 0x10FFFF };
    int32_t point = 0;
    for (size_t i = 0; i < digits.len && point <= LAST; i++) {
        char c = digits.ptr[i];
        point = point * base + (c <= '9' ? c - '0' : (c | 0x20) - 'a' + 10);
    }
    bool unprintable = (is_control(point) && point != '\t' && point != '\n') ||
                       (point >= 0xFDD0 && point <= 0xFDEF) || (point & 0xFFFE) == 0xFFFE;
    return point > LAST || (point >= 0xD800 && point <= 0xDFFF) || unprintable ? -1 : point;
}

/* Without a semicolon, browsers read the longest old name that the letters start with: "&times2"
   is "×2", and "R&D" only text. In an attribute they do so only where no letter, digit or =
   follows. */
static void read_old_entity(Str text, Markup *markup, bool in_attribute) {
    enum { LONGEST_OLD = 6 };
    for (size_t len = MIN(markup->name.len, (size_t)LONGEST_OLD); len > 1; len--) {
        const HtmlEntity *entity = html_entity(str_slice(markup->name, 0, len));
        if (!entity || !entity->is_old)
            continue;
        if (in_attribute &&
            (len < markup->name.len || (markup->end < text.len && text.ptr[markup->end] == '=')))
            return;
        *markup = (Markup){MARKUP_REFERENCE,
                           FLAW_CUT_OFF,
                           markup->start,
                           markup->start + 1 + len,
                           str_slice(markup->name, 0, len),
                           .point = entity->point};
        return;
    }
}

Markup html_reference(Str text, size_t at, bool in_attribute) {
    Markup markup = {.start = at, .end = at};
    ReferenceForm form = scan_reference(text, &markup.end);
    if (form == REFERENCE_NONE)
        return markup;
    markup.name = str_slice(text, at + 1, markup.end);
    bool is_ended = markup.end < text.len && text.ptr[markup.end] == ';';
    if (form == REFERENCE_NAMED && !is_ended) {
        read_old_entity(text, &markup, in_attribute);
        return markup;
    }
    if (form == REFERENCE_NAMED) {
        const HtmlEntity *entity = html_entity(markup.name);
        markup.point = entity ? entity->point : -1;
        markup.second = entity ? entity->second : 0;
    } else {
        bool is_decimal = form == REFERENCE_DECIMAL;
        markup.point = numbered_character(str_slice(text, at + 3 - is_decimal, markup.end),
                                          is_decimal ? 10 : 16);
    }
    markup.kind = MARKUP_REFERENCE;
    markup.flaw = is_ended ? FLAW_NONE : FLAW_CUT_OFF;
    markup.end += is_ended;
    return markup;
}

/* A flawed tag ends at its >, unless another tag or the end of the text comes first. */
static void end_flawed(Str text, size_t from, MarkupFlaw flaw, Markup *markup) {
    while (from < text.len && text.ptr[from] != '>' && text.ptr[from] != '<')
        from++;
    if (from < text.len && text.ptr[from] == '>') {
        markup->flaw = flaw;
        markup->end = from + 1;
    } else {
        markup->flaw = flaw == FLAW_OPEN_QUOTE ? flaw : FLAW_CUT_OFF;
    }
}

/* `markup->end` is just after the name, and stays there if the tag has no end. */
static void scan_tag_rest(Str text, Markup *markup) {
    size_t at = markup->end, previous = 0;
    for (bool spaced = false;;) {
        size_t start = at;
        TagPart part = scan_tag_part(text, &at);
        if (part == PART_CLOSE || part == PART_SELF_CLOSE) {
            markup->self_closing = part == PART_SELF_CLOSE;
            markup->end = at;
            return;
        }
        if (part == PART_SPACE || (part == PART_ATTRIBUTE && spaced)) {
            spaced = part == PART_SPACE;
            markup->has_attributes |= !spaced;
            previous = spaced ? 0 : start;
            continue;
        }
        /* A value that holds a > and runs into other text has taken the next tag's quote. */
        if (previous && memchr(text.ptr + previous, '>', start - previous))
            end_flawed(text, previous, FLAW_OPEN_QUOTE, markup);
        else
            end_flawed(text, start,
                       part == PART_OPEN_QUOTE ? FLAW_OPEN_QUOTE : FLAW_STRAY_CHARACTER, markup);
        return;
    }
}

static void scan_comment_rest(Str text, Markup *markup) {
    /* Browsers also end a comment at "<!-->" and at "--!>". */
    for (size_t at = markup->end; (at = find_byte(text, at, '>')) < text.len; at++) {
        Str before = str_slice(text, markup->start, at);
        if (str_ends_with(before, STR("--")) || str_ends_with(before, STR("--!"))) {
            markup->end = at + 1;
            return;
        }
    }
    markup->flaw = FLAW_CUT_OFF;
    markup->end = text.len;
}

static void scan_angle(Str text, size_t at, Markup *markup) {
    *markup = (Markup){.start = at, .end = at};
    markup->kind = scan_opening(text, &markup->end);
    if (markup->kind == MARKUP_START_TAG || markup->kind == MARKUP_END_TAG) {
        markup->name = str_slice(text, at + 1 + (markup->kind == MARKUP_END_TAG), markup->end);
        markup->element = html_element(markup->name);
        scan_tag_rest(text, markup);
    } else if (markup->kind == MARKUP_COMMENT) {
        scan_comment_rest(text, markup);
    } else if (markup->kind == MARKUP_DECLARATION) {
        end_flawed(text, markup->end, FLAW_NONE, markup);
    }
}

HtmlScanner html_scanner(Str text) {
    return (HtmlScanner){text, 0, find_byte(text, 0, '<'), find_byte(text, 0, '&')};
}

bool html_next(HtmlScanner *scanner, Markup *markup) {
    do {
        if (scanner->next_angle < scanner->at)
            scanner->next_angle = find_byte(scanner->text, scanner->at, '<');
        if (scanner->next_ampersand < scanner->at)
            scanner->next_ampersand = find_byte(scanner->text, scanner->at, '&');
        if (scanner->next_angle < scanner->next_ampersand)
            scan_angle(scanner->text, scanner->next_angle, markup);
        else if (scanner->next_ampersand < scanner->text.len)
            *markup = html_reference(scanner->text, scanner->next_ampersand, false);
        else
            return false;
        scanner->at = markup->end;
    } while (markup->kind == MARKUP_NONE);
    return true;
}

void html_skip_raw(HtmlScanner *scanner, Str name) {
    Str text = scanner->text;
    for (; (scanner->at = find_byte(text, scanner->at, '<')) < text.len; scanner->at++) {
        size_t end = scanner->at;
        if (scan_opening(text, &end) == MARKUP_END_TAG &&
            html_same_name(str_slice(text, scanner->at + 2, end), name))
            return;
    }
}

bool html_next_attribute(Str text, size_t *at, HtmlAttribute *attribute) {
    if (scan_tag_part(text, at) != PART_SPACE)
        return false;
    size_t start = *at;
    if (scan_tag_part(text, at) != PART_ATTRIBUTE)
        return false;
    Str whole = str_slice(text, start, *at);
    size_t equals = find_byte(whole, 0, '=');
    Str value = str_trim(str_slice(whole, MIN(equals + 1, whole.len), whole.len));
    if (value.len > 1 && (*value.ptr == '"' || *value.ptr == '\''))
        value = str_slice(value, 1, value.len - 1);
    *attribute = (HtmlAttribute){str_trim(str_slice(whole, 0, equals)), value};
    return true;
}
