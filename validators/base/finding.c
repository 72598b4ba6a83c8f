#include "validators/base/finding.h"

#include <stdlib.h>

static const struct {
    const char *name;
    Severity severity;
} rules[] = {
#define RULE(constant, name, severity) {name, SEVERITY_##severity},
#include "validators/base/rules.def"
#undef RULE
};

const char *rule_name(Rule rule) {
    return rules[rule].name;
}

Severity rule_severity(Rule rule) {
    return rules[rule].severity;
}

Rule rule_named(Str name) {
    Rule rule = 0;
    while (rule < RULE_COUNT && !str_is(name, rules[rule].name))
        rule++;
    return rule;
}

typedef struct Entry {
    const Source *source;
    uint32_t start;
    Finding *finding;
} Entry;

static int compare_optional(const char *a, const char *b) {
    return strcmp(a ? a : "", b ? b : "");
}

static int compare_sources(const Source *a, const Source *b) {
    if (a == b)
        return 0;
    int order = compare_optional(a ? a->path : NULL, b ? b->path : NULL);
    return order || !a || !b ? order : compare_optional(a->sheet, b->sheet);
}

/* Zero for findings that an author could not tell apart. */
static int compare_shown(const Entry *a, const Entry *b) {
    int order = compare_sources(a->source, b->source);
    if (order || a->start != b->start)
        return order ? order : a->start < b->start ? -1 : 1;
    const Finding *x = a->finding, *y = b->finding;
    if (x->span.end != y->span.end)
        return x->span.end < y->span.end ? -1 : 1;
    order = strcmp(x->rule, y->rule);
    order = order ? order : message_compare(x->message, y->message);
    return order ? order
                 : compare_optional(x->is_rows_own ? x->row : NULL, y->is_rows_own ? y->row : NULL);
}

/* Threads deliver findings in any order, so ties must be broken by content. */
static int compare_entries(const void *left, const void *right) {
    const Finding *x = ((const Entry *)left)->finding, *y = ((const Entry *)right)->finding;
    int order = compare_shown(left, right);
    if (!order)
        order = (int)x->severity - (int)y->severity;
    if (!order)
        order = compare_optional(x->table, y->table);
    if (!order)
        order = compare_optional(x->row, y->row);
    if (!order)
        order = compare_optional(x->field, y->field);
    return order ? order : message_compare(x->help, y->help);
}

static void absorb(Finding *kept, const Finding *repeat) {
    kept->blocking |= repeat->blocking;
    kept->others += repeat->others;
}

void findings_sort(Findings *findings, const Sources *sources) {
    size_t count = findings->count;
    Entry *entries = heap_resize(NULL, count * sizeof *entries);
    for (size_t i = 0; i < count; i++) {
        Finding *finding = findings->items[i];
        entries[i] =
            (Entry){sources_get(sources, finding->span.source), finding->span.start, finding};
    }
    qsort(entries, count, sizeof *entries, compare_entries);
    findings->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || compare_shown(&entries[i - 1], &entries[i]) != 0)
            findings->items[findings->count++] = entries[i].finding;
        else
            absorb(findings->items[findings->count - 1], entries[i].finding);
    }
    free(entries);
}
