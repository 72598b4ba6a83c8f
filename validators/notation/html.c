#include "validators/notation/html.h"

#include "validators/base/limits.h"
#include "validators/base/rewrite.h"
#include "validators/base/unicode.h"
#include "validators/notation/html_scan.h"

enum { MOST_FINDINGS = 5 }; /* for one text */

typedef struct OpenTag {
    size_t start, end;
    Str name;
    HtmlElement element;
    bool reported; /* so that it may stay open without a second finding */
} OpenTag;

/* An element still open when the one around it ended. Whether it is misnested or never closed
   shows only later. */
typedef struct Overtaken {
    OpenTag tag;
    Markup by;
} Overtaken;

typedef struct Checker {
    Worker *worker;
    const Value *value;
    Str text;
    const Strs *allowed;
    size_t faults, depth, overtaken_count;
    OpenTag *open;
    Overtaken *overtaken;
} Checker;

static const char *brief(const Checker *c, Str text) {
    return text_brief(&c->worker->arena, text);
}

static PRINTF(4, 5) Finding *fault(Checker *c, size_t from, size_t to, const char *message, ...) {
    va_list args;
    va_start(args, message);
    const char *text = format_list(&c->worker->arena, message, args);
    va_end(args);
    c->faults++;
    return report_printf(c->worker, RULE_BAD_HTML, text_span(c->value, from, to), "%s", text);
}

static bool is_allowed(const Checker *c, Str name) {
    if (c->allowed)
        EACH (allowed, *c->allowed)
            if (html_same_name(*allowed, name))
                return true;
    return false;
}

static void advise_allowing(const Checker *c, Finding *finding, Str name) {
    add_help_printf(c->worker, finding, "remove it, or declare the field as: html allow \"%s\"",
                    brief(c, name));
}

/* `offset` is where the text that was scanned starts. */
static void check_reference(Checker *c, const Markup *reference, size_t offset) {
    size_t from = offset + reference->start, to = offset + reference->end;
    if (reference->point >= 0 && !reference->flaw)
        return;
    const char *written = brief(c, str_slice(c->text, from, to));
    const char *why = reference->point >= 0         ? "lacks its semicolon"
                      : *reference->name.ptr == '#' ? "is not a printable character"
                                                    : "is not a known entity";
    add_help_printf(c->worker, fault(c, from, to, "%s %s", written, why),
                    "write the character itself, or &amp; for an ampersand");
}

static Str attribute_start(Str value, char *bytes, size_t size) {
    size_t len = 0;
    for (size_t at = 0; at < value.len && len < size;) {
        Markup reference = html_reference(value, at);
        int32_t point = reference.kind ? reference.point : (uint8_t)value.ptr[at];
        at = reference.kind ? reference.end : at + 1;
        if (point > ' ')
            bytes[len++] = (char)(point < 0x7F ? point : '?');
    }
    return (Str){bytes, len};
}

static bool has_prefix(Str text, Str prefix) {
    return text.len >= prefix.len && html_same_name(str_slice(text, 0, prefix.len), prefix);
}

/* Browsers decode references and drop white space before they read a link's scheme. */
static bool can_run_code(const Markup *tag, const HtmlAttribute *link) {
    char bytes[sizeof "javascript:"];
    Str start = attribute_start(link->value, bytes, sizeof bytes);
    return has_prefix(start, STR("javascript:")) || has_prefix(start, STR("vbscript:")) ||
           (has_prefix(start, STR("data:")) && !html_same_name(tag->name, STR("img")));
}

static void check_attribute_value(Checker *c, const Markup *tag, const HtmlAttribute *attribute) {
    Str value = attribute->value;
    size_t offset = (size_t)(value.ptr - c->text.ptr);
    if (html_is_link_attribute(attribute->name) && can_run_code(tag, attribute)) {
        add_help_printf(c->worker,
                        fault(c, tag->start, tag->end, "the %s of <%s> can run code",
                              brief(c, attribute->name), brief(c, tag->name)),
                        "javascript:, vbscript: and data: links are never allowed");
        return;
    }
    for (size_t at = 0; at < value.len && c->faults < MOST_FINDINGS; at++) {
        if (value.ptr[at] != '&')
            continue;
        Markup reference = html_reference(value, at);
        if (reference.kind)
            check_reference(c, &reference, offset);
    }
}

static void check_attributes(Checker *c, const Markup *tag) {
    size_t at = tag->start + 1 + tag->name.len;
    uint64_t seen = 0;
    HtmlAttribute attribute;
    while (html_next_attribute(c->text, &at, &attribute) && c->faults < MOST_FINDINGS) {
        int place = html_harmless_attribute(attribute.name);
        uint64_t bit = place < 0 ? 0 : UINT64_C(1) << place;
        if (!bit && !is_allowed(c, attribute.name)) {
            advise_allowing(c,
                            fault(c, tag->start, tag->end,
                                  "the attribute %s of <%s> is not allowed",
                                  brief(c, attribute.name), brief(c, tag->name)),
                            attribute.name);
            return; /* in "a <b or c> d", every word would be one */
        }
        if (seen & bit)
            fault(c, tag->start, tag->end, "<%s> has the attribute %s twice", brief(c, tag->name),
                  brief(c, attribute.name));
        seen |= bit;
        check_attribute_value(c, tag, &attribute);
    }
}

static void report_flaw(Checker *c, const Markup *tag) {
    const char *why = tag->flaw == FLAW_CUT_OFF      ? "is cut off before its >"
                      : tag->flaw == FLAW_OPEN_QUOTE ? "has a quote that is never closed"
                                                     : "has a malformed attribute";
    Finding *finding = fault(c, tag->start, tag->end, "the tag <%s%s> %s",
                             tag->kind == MARKUP_END_TAG ? "/" : "", brief(c, tag->name), why);
    if (tag->flaw != FLAW_OPEN_QUOTE && tag->kind == MARKUP_START_TAG)
        add_help_printf(c->worker, finding, "if this is no tag, write &lt; for the <");
}

static void check_start_tag(Checker *c, const Markup *tag) {
    unsigned traits = tag->element.traits;
    if (tag->flaw) {
        report_flaw(c, tag);
    } else if (!(traits & ELEMENT_HARMLESS) && !is_allowed(c, tag->name)) {
        const char *name = brief(c, tag->name);
        if (traits & ELEMENT_KNOWN)
            advise_allowing(c, fault(c, tag->start, tag->end, "<%s> is not allowed", name),
                            tag->name);
        else
            add_help_printf(
                c->worker, fault(c, tag->start, tag->end, "<%s> is not an HTML element", name),
                "write &lt; for a plain <, or declare the field as: html allow \"%s\"", name);
    } else if (tag->self_closing && traits & ELEMENT_HARMLESS && !(traits & ELEMENT_VOID)) {
        const char *name = brief(c, tag->name);
        add_help_printf(c->worker,
                        fault(c, tag->start, tag->end, "<%s/> does not close itself", name),
                        "its end tag is </%s>", name);
    } else if (tag->has_attributes) {
        check_attributes(c, tag);
    }
}

static bool needs_end_tag(const OpenTag *tag) {
    return !tag->element.family && !tag->reported;
}

static void report_unclosed(Checker *c, const OpenTag *tag, const Markup *by) {
    const char *name = brief(c, tag->name);
    Finding *finding = fault(c, tag->start, tag->end, "<%s> is never closed", name);
    add_help_printf(c->worker, finding, "add </%s>", name);
    if (by)
        add_note_printf(c->worker, finding, text_span(c->value, by->start, by->end),
                        "the element around it ends here");
}

/* Ends the element at `depth` and all within it. */
static void close_from(Checker *c, size_t depth, const Markup *by) {
    for (size_t i = depth + 1; i < c->depth; i++)
        if (!c->open[i].element.family && c->overtaken_count < LIMIT_NESTING)
            c->overtaken[c->overtaken_count++] = (Overtaken){c->open[i], *by};
    c->depth = depth;
}

static void close_sibling(Checker *c, const Markup *tag) {
    for (size_t i = c->depth; i-- > 0;) {
        HtmlElement element = c->open[i].element;
        if (element.family == tag->element.family) {
            close_from(c, i, tag);
            return;
        }
        if (!element.family && element.traits & ELEMENT_BLOCK)
            return;
    }
}

static void start_element(Checker *c, HtmlScanner *scanner, const Markup *tag) {
    size_t faults = c->faults;
    check_start_tag(c, tag);
    bool reported = c->faults > faults;
    if (tag->element.traits & ELEMENT_VOID || (tag->self_closing && !reported))
        return;
    if (tag->element.family)
        close_sibling(c, tag);
    if (c->depth == LIMIT_NESTING) {
        report_printf(c->worker, RULE_LIMIT_EXCEEDED, text_span(c->value, tag->start, tag->end),
                      "HTML elements nest more than %d deep", LIMIT_NESTING);
        c->faults = MOST_FINDINGS;
        return;
    }
    c->open[c->depth++] = (OpenTag){tag->start, tag->end, tag->name, tag->element, reported};
    if (tag->element.traits & ELEMENT_RAW)
        html_skip_raw(scanner, tag->name);
}

static bool close_overtaken(Checker *c, const Markup *tag) {
    for (size_t i = c->overtaken_count; i-- > 0;) {
        Overtaken late = c->overtaken[i];
        if (!html_same_name(late.tag.name, tag->name))
            continue;
        c->overtaken[i] = c->overtaken[--c->overtaken_count];
        const char *name = brief(c, tag->name);
        const char *by = brief(c, str_slice(c->text, late.by.start, late.by.end));
        Finding *finding =
            fault(c, late.by.start, late.by.end, "%s comes while <%s> is still open", by, name);
        add_note_printf(c->worker, finding, text_span(c->value, late.tag.start, late.tag.end),
                        "<%s> opens here", name);
        add_help_printf(c->worker, finding, "move </%s> before %s", name, by);
        return true;
    }
    return false;
}

static void report_stray_end(Checker *c, const Markup *tag) {
    const char *name = brief(c, tag->name);
    if (tag->element.traits & ELEMENT_VOID) {
        add_help_printf(
            c->worker,
            fault(c, tag->start, tag->end, "</%s> ends an element that has no end tag", name),
            "write <%s> alone", name);
        return;
    }
    Finding *finding = fault(c, tag->start, tag->end, "</%s> has no <%s> to close", name, name);
    OpenTag *inner = c->depth ? &c->open[c->depth - 1] : NULL;
    if (inner && needs_end_tag(inner)) {
        inner->reported = true; /* the end tag may have been meant for it */
        add_note_printf(c->worker, finding, text_span(c->value, inner->start, inner->end),
                        "the open element is <%s>", brief(c, inner->name));
    }
}

static void end_element(Checker *c, const Markup *tag) {
    bool malformed = tag->flaw || tag->has_attributes || tag->self_closing;
    if (tag->flaw)
        report_flaw(c, tag);
    else if (malformed)
        fault(c, tag->start, tag->end, "the end tag </%s> may hold only its name",
              brief(c, tag->name));
    for (size_t i = c->depth; i-- > 0;) {
        if (html_same_name(c->open[i].name, tag->name)) {
            close_from(c, i, tag);
            return;
        }
    }
    if (!malformed && !close_overtaken(c, tag))
        report_stray_end(c, tag);
}

static void check_markup(Checker *c, HtmlScanner *scanner, const Markup *markup) {
    switch (markup->kind) {
    case MARKUP_START_TAG: start_element(c, scanner, markup); break;
    case MARKUP_END_TAG: end_element(c, markup); break;
    case MARKUP_REFERENCE: check_reference(c, markup, 0); break;
    case MARKUP_DECLARATION:
        add_help_printf(c->worker,
                        fault(c, markup->start, markup->end, "%s is neither a tag nor a comment",
                              brief(c, str_slice(c->text, markup->start, markup->end))),
                        "write &lt; for a plain <");
        break;
    default:
        if (markup->flaw) {
            fault(c, markup->start, markup->start + strlen("<!--"), "the comment lacks its -->");
            c->depth = 0; /* it may have swallowed their end tags */
        }
    }
}

bool html_check(Worker *worker, const Value *text, const Strs *allowed) {
    OpenTag open[LIMIT_NESTING];
    Overtaken overtaken[LIMIT_NESTING];
    Checker c = {worker, text, value_text(text), allowed, .open = open, .overtaken = overtaken};
    HtmlScanner scanner = html_scanner(c.text);
    for (Markup markup; c.faults < MOST_FINDINGS && html_next(&scanner, &markup);)
        check_markup(&c, &scanner, &markup);
    for (size_t i = 0; i < c.overtaken_count && c.faults < MOST_FINDINGS; i++)
        if (needs_end_tag(&overtaken[i].tag))
            report_unclosed(&c, &overtaken[i].tag, &overtaken[i].by);
    for (size_t i = 0; i < c.depth && c.faults < MOST_FINDINGS; i++)
        if (needs_end_tag(&open[i]))
            report_unclosed(&c, &open[i], NULL);
    return c.faults == 0;
}
