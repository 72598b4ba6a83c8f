/* One page that needs no other file, with the findings grouped by table and row. */

#include "validators/report/excerpt.h"
#include "validators/report/html_assets.h"

#include "validators/base/messages/base.h"
#include "validators/base/messages/report.h"
#include "validators/checks/attribute.h"
#include "validators/report/html_text.h"
#include "validators/report/place.h"

enum { EXCERPT_WIDTH = 200 };

/* A table and its rows, or a row and its findings, in the order that they first appear. */
typedef struct Group {
    const char *name;
    Findings findings;
    VEC(struct Group *) parts;
    Map by_name;
} Group;

static Group *add_to_part(Arena *arena, Group *group, const char *name, Finding *finding) {
    void **slot = map_slot(arena, &group->by_name, str_of(name));
    if (!*slot) {
        *slot = arena_copy(arena, &(Group){.name = name}, sizeof(Group));
        PUSH(arena, group->parts, *slot);
    }
    Group *part = *slot;
    PUSH(arena, part->findings, finding);
    return part;
}

static Group grouped_findings(const Report *report) {
    Group all = {0};
    EACH (item, report->findings) {
        Finding *finding = *item;
        const char *name = finding->table ? finding->table : place_of(report, finding->span).path;
        Group *table =
            add_to_part(report->arena, &all,
                        *name ? name : report_words(report, WORDS(page_no_table)), finding);
        add_to_part(report->arena, table, finding->row ? finding->row : "", finding);
    }
    return all;
}

/* Every text goes through one of these three, between markup that is ours. */
static void add_text(Buf *out, const char *before, const char *text, const char *after) {
    buf_puts(out, before);
    html_add_text(out, text);
    buf_puts(out, after);
}

static void add_prose(Buf *out, const char *before, const char *text, const char *after) {
    buf_puts(out, before);
    html_add_prose(out, text);
    buf_puts(out, after);
}

static void add_words(Buf *out, const Report *report, const char *before, Message message,
                      const char *after) {
    add_text(out, before, report_words(report, &message), after);
}

static void add_excerpt(Buf *out, const Report *report, Span span) {
    const Source *source = sources_get(report->sources, span.source);
    if (!source || !source->text.len)
        return;
    Excerpt excerpt = excerpt_of(report, span, EXCERPT_WIDTH);
    add_text(out, "<pre>", excerpt.before.ptr + strspn(excerpt.before.ptr, " "), "");
    add_text(out, "<mark>", excerpt.marked.ptr, "</mark>");
    add_text(out, "", excerpt.after.ptr, "</pre>\n");
}

static void add_place(Buf *out, const Report *report, Span span) {
    Place place = place_of(report, span);
    if (!place.source)
        return;
    add_text(out, "<span class=\"file\">", place.path, "</span>, ");
    if (place.cell)
        html_add_text(out, place.cell);
    else
        add_words(out, report, "", SAY(place_line, place.start.line, place.start.column), "");
}

static void add_labelled(Buf *out, const Report *report, const Message *label,
                         const Message *message) {
    add_words(out, report, "<p><b class=\"label\">", *label, "");
    add_words(out, report, "", SAY(label_colon), "</b>");
    add_prose(out, "<span class=\"message\">", report_words(report, message), "</span>");
}

static void add_second_place(Buf *out, const Report *report, const Note *note) {
    buf_puts(out, "<div class=\"note\">");
    add_labelled(out, report, WORDS(label_note), note->message);
    buf_puts(out, " <small>");
    add_place(out, report, note->span);
    buf_puts(out, "</small></p>\n");
    add_excerpt(out, report, note->span);
    buf_puts(out, "</div>\n");
}

/* The place to edit comes before any other that a note names. */
static void add_finding(Buf *out, const Report *report, const Finding *finding) {
    const char *severity = severity_name(finding->severity);
    buf_printf(out, "<div class=\"finding %s\" data-severity=\"%s\"", severity, severity);
    add_text(out, " data-rule=\"", finding->rule, "\">\n");
    add_labelled(out, report, severity_label(finding->severity), finding->message);
    buf_puts(out, "</p>\n<p class=\"place\">");
    add_place(out, report, finding->span);
    if (finding->field)
        add_words(out, report, " · ", SAY(page_field, finding->field), "");
    add_text(out, finding->span.source ? " · " : "", finding->rule, "</p>\n");
    add_excerpt(out, report, finding->span);
    if (finding->help) {
        add_labelled(out, report, WORDS(label_help), finding->help);
        buf_puts(out, "</p>\n");
    }
    EACH (note, finding->notes)
        add_second_place(out, report, note);
    buf_puts(out, "</div>\n");
}

static void add_row(Buf *out, const Report *report, const Group *row) {
    ArenaMark mark = arena_mark(report->arena);
    const Finding *first = row->findings.items[0];
    const char *label = finding_row_label(report->arena, first);
    buf_puts(out, "<article>");
    if (label && *label && strcmp(label, row->name) != 0) {
        add_text(out, "<h3>", label, "");
        add_text(out, " <small>#", row->name, "</small></h3>\n");
    } else if (*row->name) {
        add_text(out, first->row_is_number ? "<h3>#" : "<h3>", row->name, "</h3>\n");
    }
    EACH (finding, row->findings)
        add_finding(out, report, *finding);
    buf_puts(out, "</article>\n");
    arena_rewind(report->arena, mark);
}

static void add_checkbox(Buf *out, const Report *report, const char *name, Message label) {
    buf_printf(out, "<label><input type=\"checkbox\" name=\"%s\" checked> ", name);
    add_words(out, report, "<span>", label, "</span> <small></small></label>\n");
}

/* Hidden until the script runs, since it can do nothing without. The script fills in the counts,
   and the placeholders of the two sentences that it is given. */
static void add_filters(Buf *out, const Report *report, const Group *by_rule) {
    add_words(out, report,
              "<form id=\"filters\" hidden>\n<input type=\"search\" name=\"words\" placeholder=\"",
              SAY(page_search), "\"");
    add_words(out, report, " aria-label=\"", SAY(page_search), "\">\n");
    add_words(out, report, "<select name=\"rule\" aria-label=\"", SAY(page_rule), "\">");
    add_words(out, report, "<option value=\"\">", SAY(page_all_rules), "</option>\n");
    EACH (rule, report->rules) {
        if (map_get(&by_rule->by_name, str_of(rule->rule))) {
            add_text(out, "<option value=\"", rule->rule, "\">");
            add_text(out, "", rule->rule, "</option>\n");
        }
    }
    buf_puts(out, "</select>\n");
    add_checkbox(out, report, "error", SAY(page_errors));
    add_checkbox(out, report, "warning", SAY(page_warnings));
    add_words(out, report, "<output name=\"shown\" data-words=\"", SAY(page_shown, "{0}", "{1}"),
              "\"></output>\n</form>\n");
    add_words(out, report, "<p id=\"filtered\" hidden data-words=\"",
              SAY(page_filtered, "{0}", "{1}", "{2}"), "\"");
    add_words(out, report, " data-quoted=\"", SAY(quotation, "{0}"), "\"></p>\n");
    add_words(out, report, "<p id=\"nothing\" hidden>", SAY(page_no_match), " ");
    add_words(out, report, "<button type=\"button\">", SAY(page_show_all), "</button></p>\n");
}

static void add_tables(Buf *out, const Report *report) {
    Group all = grouped_findings(report);
    add_words(out, report, "<nav aria-label=\"", SAY(page_tables), "\">\n");
    for (size_t i = 0; i < all.parts.count; i++) {
        buf_printf(out, "<a href=\"#table-%zu\">", i);
        add_text(out, "", all.parts.items[i]->name, "");
        buf_printf(out, " <small>%zu</small></a>\n", all.parts.items[i]->findings.count);
    }
    buf_puts(out, "</nav>\n<main>\n");
    for (size_t i = 0; i < all.parts.count; i++) {
        buf_printf(out, "<section id=\"table-%zu\">", i);
        add_text(out, "<h2>", all.parts.items[i]->name, "</h2>\n");
        EACH (row, all.parts.items[i]->parts)
            add_row(out, report, *row);
        buf_puts(out, "</section>\n");
    }
    buf_puts(out, "</main>\n");
}

static void add_reasons(Buf *out, const Report *report, const Group *by_rule) {
    bool any = false;
    EACH (rule, report->rules) {
        if (!rule->reason || !map_get(&by_rule->by_name, str_of(rule->rule)))
            continue;
        if (!any)
            add_words(out, report, "<footer><h2>", SAY(page_glossary), "</h2><dl>\n");
        any = true;
        add_text(out, "<div><dt>", rule->rule, "</dt>");
        add_prose(out, "<dd>", rule->reason, "</dd></div>\n");
    }
    buf_puts(out, any ? "</dl></footer>\n" : "");
}

void write_html(Buf *out, const Report *report) {
    const char *headline = summary_headline(report);
    const char *title =
        format(report->arena, "rulec%s%s", report_words(report, WORDS(label_colon)), headline);
    html_add_head(out, report->language, title, html_style);
    add_text(out, "<h1>", headline, "</h1>\n");
    Strs remarks = summary_remarks(report);
    EACH (remark, remarks)
        add_prose(out, "<p>", remark->ptr, "</p>\n");
    if (report->findings.count) {
        Group by_rule = {0};
        EACH (finding, report->findings)
            add_to_part(report->arena, &by_rule, (*finding)->rule, *finding);
        add_filters(out, report, &by_rule);
        add_tables(out, report);
        add_reasons(out, report, &by_rule);
        buf_printf(out, "<script>\n%s%s</script>\n", html_script_helpers, html_script);
    }
    buf_puts(out, "</body>\n</html>\n");
}
