#include "validators/notation/html.h"

#include "validators/base/limits.h"
#include "validators/base/messages/html.h"
#include "validators/base/rewrite.h"
#include "validators/base/unicode.h"
#include "validators/notation/html_checker.h"

const char *html_brief(const HtmlChecker *c, Str text) {
    return text_brief(&c->worker->arena, text);
}

Finding *html_fault(HtmlChecker *c, size_t from, size_t to, Message message) {
    c->faults++;
    return report(c->worker, RULE_BAD_HTML, text_span(c->value, from, to), message);
}

static Finding *tag_fault(HtmlChecker *c, const Markup *tag, Message message) {
    return html_fault(c, tag->start, tag->end, message);
}

static bool is_allowed(const HtmlChecker *c, Str name) {
    if (c->allowed)
        EACH (allowed, *c->allowed)
            if (html_same_name(*allowed, name))
                return true;
    return false;
}

static void advise_allowing(const HtmlChecker *c, Finding *finding, Str name) {
    add_help(c->worker, finding, SAY(html_remove_or_allow, html_brief(c, name)));
}

/* `offset` is where the text that was scanned starts. */
static void check_reference(HtmlChecker *c, const Markup *reference, size_t offset) {
    size_t from = offset + reference->start, to = offset + reference->end;
    if (reference->point >= 0 && !reference->flaw)
        return;
    const char *written = html_brief(c, str_slice(c->text, from, to));
    html_fault(c, from, to,
               reference->point >= 0         ? SAY(html_no_semicolon, written)
               : *reference->name.ptr == '#' ? SAY(html_unprintable, written)
                                             : SAY(html_unknown_entity, written))
        ->help = WORDS(html_write_character);
}

static Str attribute_start(Str value, char *bytes, size_t size) {
    size_t len = 0;
    for (size_t at = 0; at < value.len && len < size;) {
        Markup reference = html_reference(value, at, true);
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

static void check_attribute_value(HtmlChecker *c, const Markup *tag,
                                  const HtmlAttribute *attribute) {
    Str value = attribute->value;
    size_t offset = (size_t)(value.ptr - c->text.ptr);
    if (html_is_link_attribute(attribute->name) && can_run_code(tag, attribute)) {
        tag_fault(c, tag,
                  SAY(html_runs_code, html_brief(c, attribute->name), html_brief(c, tag->name)))
            ->help = WORDS(html_no_code_links);
        return;
    }
    for (size_t at = 0; at < value.len && c->faults < MOST_HTML_FINDINGS; at++) {
        if (value.ptr[at] != '&')
            continue;
        Markup reference = html_reference(value, at, true);
        if (reference.kind)
            check_reference(c, &reference, offset);
    }
}

static void check_attributes(HtmlChecker *c, const Markup *tag) {
    size_t at = tag->start + 1 + tag->name.len;
    uint64_t seen = 0;
    HtmlAttribute attribute;
    while (html_next_attribute(c->text, &at, &attribute) && c->faults < MOST_HTML_FINDINGS) {
        int place = html_harmless_attribute(attribute.name);
        uint64_t bit = place < 0 ? 0 : UINT64_C(1) << place;
        if (!bit && !is_allowed(c, attribute.name)) {
            advise_allowing(c,
                            tag_fault(c, tag,
                                      SAY(html_attribute_refused, html_brief(c, attribute.name),
                                          html_brief(c, tag->name))),
                            attribute.name);
            return; /* in "a <b or c> d", every word would be one */
        }
        if (seen & bit)
            tag_fault(
                c, tag,
                SAY(html_attribute_twice, html_brief(c, tag->name), html_brief(c, attribute.name)));
        seen |= bit;
        check_attribute_value(c, tag, &attribute);
    }
}

static void report_flaw(HtmlChecker *c, const Markup *tag) {
    const char *name = format(&c->worker->arena, "%s%s", tag->kind == MARKUP_END_TAG ? "/" : "",
                              html_brief(c, tag->name));
    Finding *finding = tag_fault(c, tag,
                                 tag->flaw == FLAW_CUT_OFF      ? SAY(html_tag_cut_off, name)
                                 : tag->flaw == FLAW_OPEN_QUOTE ? SAY(html_open_quote, name)
                                                                : SAY(html_bad_attribute, name));
    if (tag->flaw != FLAW_OPEN_QUOTE && tag->kind == MARKUP_START_TAG)
        finding->help = WORDS(html_if_no_tag);
}

static void check_start_tag(HtmlChecker *c, const Markup *tag) {
    unsigned traits = tag->element.traits;
    if (tag->flaw) {
        report_flaw(c, tag);
    } else if (!(traits & ELEMENT_HARMLESS) && !is_allowed(c, tag->name)) {
        const char *name = html_brief(c, tag->name);
        if (traits & ELEMENT_KNOWN)
            advise_allowing(c, tag_fault(c, tag, SAY(html_element_refused, name)), tag->name);
        else
            add_help(c->worker, tag_fault(c, tag, SAY(html_unknown_element, name)),
                     SAY(html_escape_or_allow, name));
    } else if (tag->self_closing && traits & ELEMENT_HARMLESS && !(traits & ELEMENT_VOID)) {
        const char *name = html_brief(c, tag->name);
        add_help(c->worker, tag_fault(c, tag, SAY(html_not_self_closing, name)),
                 SAY(html_its_end_tag, name));
    } else if (tag->has_attributes) {
        check_attributes(c, tag);
    }
}

static void check_markup(HtmlChecker *c, HtmlScanner *scanner, const Markup *markup) {
    size_t faults = c->faults;
    switch (markup->kind) {
    case MARKUP_START_TAG:
        check_start_tag(c, markup);
        html_open(c, markup, c->faults > faults);
        if (markup->element.traits & ELEMENT_RAW && (!markup->self_closing || c->faults > faults))
            html_skip_raw(scanner, markup->name);
        break;
    case MARKUP_END_TAG:
        if (markup->flaw)
            report_flaw(c, markup);
        else if (markup->has_attributes || markup->self_closing)
            tag_fault(c, markup, SAY(html_end_tag_only_name, html_brief(c, markup->name)));
        html_close(c, markup, c->faults > faults);
        break;
    case MARKUP_REFERENCE: check_reference(c, markup, 0); break;
    case MARKUP_DECLARATION:
        tag_fault(
            c, markup,
            SAY(html_no_markup, html_brief(c, str_slice(c->text, markup->start, markup->end))))
            ->help = WORDS(html_write_lt);
        break;
    case MARKUP_COMMENT:
        if (markup->flaw) {
            html_fault(c, markup->start, markup->start + strlen("<!--"), SAY(html_open_comment));
            c->depth = 0; /* it may have swallowed their end tags */
        }
        break;
    case MARKUP_NONE: break;
    }
}

bool html_check(Worker *worker, const Value *text, const Strs *allowed) {
    OpenTag open[LIMIT_NESTING];
    Overtaken overtaken[LIMIT_NESTING];
    HtmlChecker c = {worker, text, value_text(text), allowed, .open = open, .overtaken = overtaken};
    HtmlScanner scanner = html_scanner(c.text);
    size_t prose = 0; /* where the text since the last tag starts */
    for (Markup markup; c.faults < MOST_HTML_FINDINGS && html_next(&scanner, &markup);) {
        if (markup.kind != MARKUP_REFERENCE && c.depth && prose < markup.start)
            html_place_text(&c, prose, markup.start);
        if (c.faults < MOST_HTML_FINDINGS)
            check_markup(&c, &scanner, &markup);
        prose = markup.kind == MARKUP_REFERENCE ? prose : scanner.at;
    }
    html_close_all(&c);
    return c.faults == 0;
}
