/* One page that needs no other file, with the findings grouped by table and row. */
#include "validators/base/unicode.h"
#include "validators/report/excerpt.h"
#include "validators/report/html_assets.h"
#include "validators/report/identity.h"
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
        Group *table = add_to_part(report->arena, &all, *name ? name : "rules", finding);
        add_to_part(report->arena, table, finding->row ? finding->row : "", finding);
    }
    return all;
}

/* Every text that is not ours goes through here, between markup that is. */
static void add_text(Buf *out, const char *before, const char *text, const char *after) {
    Buf printable = {0};
    buf_add_printable(&printable, str_of(text));
    buf_puts(out, before);
    for (size_t i = 0; i < printable.len; i++) {
        switch (printable.data[i]) {
        case '<': buf_puts(out, "&lt;"); break;
        case '>': buf_puts(out, "&gt;"); break;
        case '&': buf_puts(out, "&amp;"); break;
        case '"': buf_puts(out, "&quot;"); break;
        default: buf_putc(out, printable.data[i]);
        }
    }
    buf_puts(out, after);
    buf_free(&printable);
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
    add_text(out, "", place.path, ", ");
    if (place.cell)
        add_text(out, "", place.cell, "");
    else
        buf_printf(out, "line %u, column %u", place.start.line, place.start.column);
}

static void add_second_place(Buf *out, const Report *report, const Note *note) {
    add_text(out, "<div class=\"note\"><p><b>Note:</b> ", report_words(report, note->message),
             " <small>");
    add_place(out, report, note->span);
    buf_puts(out, "</small></p>\n");
    add_excerpt(out, report, note->span);
    buf_puts(out, "</div>\n");
}

static void add_finding(Buf *out, const Report *report, const Finding *finding) {
    const char *severity = severity_name(finding->severity);
    buf_printf(out, "<div class=\"finding %s\" data-severity=\"%s\"", severity, severity);
    add_text(out, " data-rule=\"", finding->rule, "\">\n");
    buf_printf(out, "<p><b class=\"severity\">%s:</b> ", severity);
    add_text(out, "<span class=\"message\">", report_words(report, finding->message),
             "</span></p>\n");
    add_excerpt(out, report, finding->span);
    if (finding->help)
        add_text(out, "<p><b>Help:</b> ", report_words(report, finding->help), "</p>\n");
    EACH (note, finding->notes)
        add_second_place(out, report, note);
    add_text(out, "<p class=\"place\">", finding->rule, " · ");
    if (finding->field)
        add_text(out, "field ", finding->field, " · ");
    add_place(out, report, finding->span);
    buf_puts(out, "</p>\n</div>\n");
}

static void add_row(Buf *out, const Report *report, const Group *row) {
    ArenaMark mark = arena_mark(report->arena);
    const char *label = identity_of(report->arena, row->findings.items[0]).parts[IDENTITY_ROW];
    buf_puts(out, "<article>");
    if (*label && strcmp(label, row->name) != 0) {
        add_text(out, "<h3>", label, "");
        add_text(out, " <small>#", row->name, "</small></h3>\n");
    } else if (*row->name) {
        add_text(out, *label ? "<h3>" : "<h3>#", row->name, "</h3>\n");
    }
    EACH (finding, row->findings)
        add_finding(out, report, *finding);
    buf_puts(out, "</article>\n");
    arena_rewind(report->arena, mark);
}

/* The summary's own sentences, which put commands in backticks. */
static void add_remark(Buf *out, Str remark) {
    bool in_code = false;
    buf_puts(out, "<p>");
    for (size_t i = 0; i < remark.len; i++) {
        if (remark.ptr[i] == '`') {
            buf_puts(out, in_code ? "</code>" : "<code>");
            in_code = !in_code;
        } else {
            buf_putc(out, remark.ptr[i]);
        }
    }
    buf_puts(out, "</p>\n");
}

/* Hidden until the script runs, since it can do nothing without. */
static void add_filters(Buf *out, const Report *report) {
    buf_puts(out,
             "<form hidden>\n"
             "<label><input type=\"checkbox\" name=\"error\" checked> Errors</label>\n"
             "<label><input type=\"checkbox\" name=\"warning\" checked> Warnings</label>\n"
             "<select name=\"rule\" aria-label=\"Rule\"><option value=\"\">All rules</option>\n");
    EACH (rule, report->rules) {
        add_text(out, "<option value=\"", rule->rule, "\">");
        add_text(out, "", rule->rule, "");
        buf_printf(out, " (%zu)</option>\n", rule->errors + rule->warnings);
    }
    buf_puts(out,
             "</select>\n"
             "<input type=\"search\" name=\"words\" placeholder=\"Search\" aria-label=\"Search\">\n"
             "<output name=\"shown\"></output>\n</form>\n");
}

static void add_tables(Buf *out, const Report *report) {
    Group all = grouped_findings(report);
    buf_puts(out, "<nav aria-label=\"Tables\">\n");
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

static void add_reasons(Buf *out, const Report *report) {
    bool any = false;
    EACH (rule, report->rules) {
        if (!rule->reason)
            continue;
        buf_puts(out, any ? "" : "<footer><h2>What the rules mean</h2><dl>\n");
        any = true;
        add_text(out, "<dt>", rule->rule, "</dt>");
        add_text(out, "<dd>", rule->reason, "</dd>\n");
    }
    buf_puts(out, any ? "</dl></footer>\n" : "");
}

void write_html(Buf *out, const Report *report) {
    const char *headline = summary_headline(report);
    buf_printf(out,
               "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
               "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
               "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
               "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
               "<title>rulec: %s</title>\n<style>\n%s</style>\n</head>\n<body>\n<h1>%s</h1>\n",
               headline, html_style, headline);
    Strs remarks = summary_remarks(report);
    EACH (remark, remarks)
        add_remark(out, *remark);
    if (report->findings.count) {
        add_filters(out, report);
        add_tables(out, report);
        add_reasons(out, report);
        buf_printf(out, "<script>\n%s</script>\n", html_script);
    }
    buf_puts(out, "</body>\n</html>\n");
}
