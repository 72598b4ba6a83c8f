/* Follows which elements are open, as the HTML standard's parser does, and reports each place where
   that parser would have to mend their order. */
#include "validators/base/limits.h"
#include "validators/base/messages/html.h"
#include "validators/base/rewrite.h"
#include "validators/notation/html_checker.h"

static HtmlFamily family_at(const HtmlChecker *c, size_t depth) {
    return depth ? (HtmlFamily)c->open[depth - 1].element.family : FAMILY_NONE;
}

/* The depth of the innermost open element of a family, from 1; or 0. No search leaves a table. */
static size_t depth_of(const HtmlChecker *c, HtmlFamily family) {
    size_t depth = c->depth;
    while (depth && family_at(c, depth) != family && family_at(c, depth) != FAMILY_TABLE)
        depth--;
    return family_at(c, depth) == family ? depth : 0;
}

static bool needs_end_tag(const OpenTag *tag) {
    return !(tag->element.traits & ELEMENT_ENDS_ITSELF) && !tag->reported;
}

/* Ends the elements below `depth`, and sets aside those that needed an end tag. */
static void close_below(HtmlChecker *c, size_t depth, const Markup *by) {
    for (size_t i = depth; i < c->depth; i++)
        if (!(c->open[i].element.traits & ELEMENT_ENDS_ITSELF) &&
            c->overtaken_count < LIMIT_NESTING)
            c->overtaken[c->overtaken_count++] = (Overtaken){c->open[i], *by};
    c->depth = depth;
}

static void push(HtmlChecker *c, OpenTag tag) {
    if (c->depth < LIMIT_NESTING) {
        c->open[c->depth++] = tag;
    } else if (c->faults < MOST_HTML_FINDINGS) {
        report(c->worker, RULE_LIMIT_EXCEEDED, text_span(c->value, tag.start, tag.end),
               SAY(html_too_deep, LIMIT_NESTING));
        c->faults = MOST_HTML_FINDINGS;
    }
}

static void imply(HtmlChecker *c, const Markup *tag, Str name) {
    push(c, (OpenTag){tag->start, tag->end, name, html_element(name), false});
}

static void misplace(HtmlChecker *c, const Markup *tag, Str outer) {
    html_fault(c, tag->start, tag->end, SAY(html_needs_parent, html_brief(c, tag->name), outer));
}

static void open_table_part(HtmlChecker *c, const Markup *tag) {
    HtmlFamily family = tag->element.family;
    size_t table = depth_of(c, FAMILY_TABLE);
    HtmlFamily holder = family == FAMILY_CELL     ? FAMILY_ROW
                        : family == FAMILY_ROW    ? FAMILY_ROW_GROUP
                        : family == FAMILY_COLUMN ? FAMILY_COLUMN_GROUP
                                                  : FAMILY_TABLE;
    size_t depth = depth_of(c, holder);
    if (!table && !depth) {
        misplace(c, tag, STR("table"));
        return;
    }
    close_below(c, depth ? depth : table, tag);
    if (depth)
        return;
    imply(c, tag, family == FAMILY_COLUMN ? STR("colgroup") : STR("tbody"));
    if (family == FAMILY_CELL) {
        misplace(c, tag, STR("tr"));
        imply(c, tag, STR("tr"));
    }
}

static bool is_between_cells(const HtmlChecker *c) {
    HtmlFamily family = family_at(c, c->depth);
    return family == FAMILY_TABLE || family == FAMILY_ROW_GROUP || family == FAMILY_ROW ||
           family == FAMILY_COLUMN_GROUP;
}

static void report_outside_cells(HtmlChecker *c, size_t from, size_t to) {
    html_fault(c, from, to, SAY(html_outside_cells, html_brief(c, str_slice(c->text, from, to))))
        ->help = WORDS(html_moved_above);
}

void html_place_text(HtmlChecker *c, size_t from, size_t to) {
    Str text = is_between_cells(c) ? str_trim(str_slice(c->text, from, to)) : STR("");
    if (text.len)
        report_outside_cells(c, (size_t)(text.ptr - c->text.ptr),
                             (size_t)(text.ptr + text.len - c->text.ptr));
}

/* An item ends at the next one, unless a block other than <div> or <p> lies between. */
static void close_sibling(HtmlChecker *c, const Markup *tag) {
    for (size_t depth = c->depth; depth; depth--) {
        HtmlElement element = c->open[depth - 1].element;
        if (element.family == tag->element.family)
            close_below(c, depth - 1, tag);
        if (element.family == tag->element.family ||
            (element.traits & ELEMENT_BLOCK && element.family != FAMILY_DIVISION &&
             element.family != FAMILY_PARAGRAPH))
            return;
    }
}

static void refuse_within(HtmlChecker *c, const Markup *tag, size_t depth) {
    const OpenTag *outer = &c->open[depth - 1];
    const char *name = html_brief(c, outer->name);
    Finding *finding =
        html_fault(c, tag->start, tag->end, SAY(html_cannot_nest, html_brief(c, tag->name), name));
    add_note(c->worker, finding, text_span(c->value, outer->start, outer->end),
             SAY(html_opens_here, name));
    c->open[depth - 1].reported = true;
}

static void open_other(HtmlChecker *c, const Markup *tag) {
    HtmlFamily family = tag->element.family;
    if (is_between_cells(c) && !(tag->element.traits & ELEMENT_RAW)) {
        report_outside_cells(c, tag->start, tag->end);
        return;
    }
    if (tag->element.traits & ELEMENT_ENDS_ITSELF && family != FAMILY_PARAGRAPH &&
        (family != FAMILY_ANNOTATION || family_at(c, c->depth) == family))
        close_sibling(c, tag);
    size_t paragraph = tag->element.traits & ELEMENT_BLOCK ? depth_of(c, FAMILY_PARAGRAPH) : 0;
    if (paragraph) {
        close_below(c, paragraph - 1, tag);
        c->breaker_start = tag->start;
        c->breaker_end = tag->end;
    }
    if (family == FAMILY_ANNOTATION && family_at(c, c->depth) != FAMILY_RUBY)
        misplace(c, tag, STR("ruby"));
    else if (family == FAMILY_HEADING && family_at(c, c->depth) == family)
        refuse_within(c, tag, c->depth);
    else if (family == FAMILY_LINK && depth_of(c, family))
        refuse_within(c, tag, depth_of(c, family));
}

void html_open(HtmlChecker *c, const Markup *tag, bool reported) {
    size_t faults = c->faults;
    if (tag->element.traits & ELEMENT_IN_TABLE)
        open_table_part(c, tag);
    else if (c->depth || tag->element.family)
        open_other(c, tag);
    if (!(tag->element.traits & ELEMENT_VOID) && (!tag->self_closing || reported))
        push(c, (OpenTag){tag->start, tag->end, tag->name, tag->element,
                          reported || c->faults > faults});
}

static void report_overtaken(HtmlChecker *c, const OpenTag *tag, const Markup *by) {
    const char *name = html_brief(c, tag->name),
               *written = html_brief(c, str_slice(c->text, by->start, by->end));
    Finding *finding = html_fault(c, by->start, by->end, SAY(html_still_open, written, name));
    add_note(c->worker, finding, text_span(c->value, tag->start, tag->end),
             SAY(html_opens_here, name));
    add_help(c->worker, finding, SAY(html_move_end_tag, name, written));
}

static bool close_overtaken(HtmlChecker *c, const Markup *tag) {
    for (size_t i = c->overtaken_count; i-- > 0;) {
        Overtaken late = c->overtaken[i];
        if (!html_same_name(late.tag.name, tag->name))
            continue;
        c->overtaken[i] = c->overtaken[--c->overtaken_count];
        late.tag.name = tag->name;
        report_overtaken(c, &late.tag, &late.by);
        return true;
    }
    return false;
}

static void report_stray_end(HtmlChecker *c, const Markup *tag) {
    const char *name = html_brief(c, tag->name);
    if (tag->element.traits & ELEMENT_VOID) {
        add_help(c->worker, html_fault(c, tag->start, tag->end, SAY(html_void_end, name)),
                 SAY(html_write_alone, name));
        return;
    }
    Finding *finding = html_fault(c, tag->start, tag->end, SAY(html_nothing_to_close, name));
    OpenTag *inner = c->depth ? &c->open[c->depth - 1] : NULL;
    if (tag->element.family == FAMILY_PARAGRAPH && c->breaker_end) {
        add_note(c->worker, finding, text_span(c->value, c->breaker_start, c->breaker_end),
                 SAY(html_paragraph_ended));
    } else if (inner && needs_end_tag(inner)) {
        inner->reported = true; /* the end tag may have been meant for it */
        add_note(c->worker, finding, text_span(c->value, inner->start, inner->end),
                 SAY(html_open_element, html_brief(c, inner->name)));
    }
}

void html_close(HtmlChecker *c, const Markup *tag, bool reported) {
    size_t depth = c->depth;
    while (depth && !html_same_name(c->open[depth - 1].name, tag->name))
        depth--;
    if (!depth) {
        if (!reported && !close_overtaken(c, tag))
            report_stray_end(c, tag);
        return;
    }
    /* An optional end tag is understood before a block's, but not before that of <b>. */
    const OpenTag *inner = &c->open[c->depth - 1];
    if (depth < c->depth && inner->element.traits & ELEMENT_BLOCK &&
        inner->element.traits & ELEMENT_ENDS_ITSELF && !(tag->element.traits & ELEMENT_BLOCK) &&
        !reported)
        report_overtaken(c, inner, tag);
    close_below(c, depth, tag);
    c->depth--;
}

static void report_unclosed(HtmlChecker *c, const OpenTag *tag, const Markup *by) {
    const char *name = html_brief(c, tag->name);
    Finding *finding = html_fault(c, tag->start, tag->end, SAY(html_never_closed, name));
    add_help(c->worker, finding, SAY(html_add_end_tag, name));
    if (by)
        add_note(c->worker, finding, text_span(c->value, by->start, by->end), SAY(html_outer_ends));
}

void html_close_all(HtmlChecker *c) {
    for (size_t i = 0; i < c->overtaken_count && c->faults < MOST_HTML_FINDINGS; i++)
        if (needs_end_tag(&c->overtaken[i].tag))
            report_unclosed(c, &c->overtaken[i].tag, &c->overtaken[i].by);
    for (size_t i = 0; i < c->depth && c->faults < MOST_HTML_FINDINGS; i++)
        if (needs_end_tag(&c->open[i]))
            report_unclosed(c, &c->open[i], NULL);
}
