#include "validators/report/report.h"

#include <stdlib.h>

#include "validators/base/files.h"
#include "validators/base/map.h"
#include "validators/base/messages/report.h"

static const Format formats[] = {
    {.name = "human", .write = write_human, .has_summary = true},
    {.name = "json", .write = write_json, .has_summary = true},
    {.name = "short", .write = write_short},
    {.name = "github", .write = write_github, .has_summary = true},
    {.name = "sarif", .write = write_sarif, .cap = 25000}, /* GitHub rejects a larger run */
    {.name = "gitlab", .write = write_gitlab},
    {.name = "junit", .write = write_junit},
    {.name = "html", .write = write_html, .has_summary = true},
};

const Format *report_format(size_t index) {
    return index < COUNT_OF(formats) ? &formats[index] : NULL;
}

const char *severity_name(Severity severity) {
    return severity == SEVERITY_ERROR ? "error" : "warning";
}

const Message *severity_label(Severity severity) {
    return severity == SEVERITY_ERROR ? WORDS(label_error) : WORDS(label_warning);
}

static int most_frequent_first(const void *left, const void *right) {
    const RuleCount *a = left, *b = right;
    size_t a_total = a->errors + a->warnings, b_total = b->errors + b->warnings;
    return a_total == b_total ? strcmp(a->rule, b->rule) : a_total > b_total ? -1 : 1;
}

static void count_findings(Report *report, const Findings *findings) {
    Map by_rule = {0};
    VEC(RuleCount *) counts = {0};
    EACH (item, *findings) {
        const Finding *finding = *item;
        size_t weight = 1 + finding->others;
        if (finding->severity == SEVERITY_IGNORE) {
            report->hidden_blocking += finding->blocking ? weight : 0;
            continue;
        }
        const Source *fixed =
            finding->fix ? sources_get(report->sources, finding->fix->span.source) : NULL;
        report->fixable += fixed && !fixed->sheet ? weight : 0;
        void **slot = map_slot(report->arena, &by_rule, str_of(finding->rule));
        if (!*slot) {
            *slot =
                arena_copy(report->arena, &(RuleCount){.rule = finding->rule}, sizeof(RuleCount));
            PUSH(report->arena, counts, *slot);
        }
        RuleCount *count = *slot;
        count->errors += finding->severity == SEVERITY_ERROR ? weight : 0;
        count->warnings += finding->severity == SEVERITY_WARNING ? weight : 0;
    }
    EACH (count, counts) {
        PUSH(report->arena, report->rules, **count);
        report->errors += (*count)->errors;
        report->warnings += (*count)->warnings;
    }
    if (report->rules.count)
        qsort(report->rules.items, report->rules.count, sizeof(RuleCount), most_frequent_first);
}

static bool in_focus(const Report *report, Map *by_path, Span span) {
    const Source *source = sources_get(report->sources, span.source);
    if (!source)
        return false;
    void **slot = map_slot(report->arena, by_path, str_of(source->path));
    if (!*slot) {
        const char *real = path_real(report->arena, source->path);
        bool *named = *slot = NEW(report->arena, bool);
        EACH (path, report->focus)
            *named |= real && str_is(*path, real);
    }
    return *(bool *)*slot;
}

static Findings focus_first(Report *report, const Findings *sorted) {
    Findings ordered = {0}, others = {0};
    Map by_path = {0};
    EACH (finding, *sorted) {
        if (!in_focus(report, &by_path, (*finding)->span)) {
            PUSH(report->arena, others, *finding);
            continue;
        }
        PUSH(report->arena, ordered, *finding);
        size_t weight = 1 + (*finding)->others;
        report->focused_errors += (*finding)->severity == SEVERITY_ERROR ? weight : 0;
        report->focused_warnings += (*finding)->severity == SEVERITY_WARNING ? weight : 0;
    }
    EACH (finding, others)
        PUSH(report->arena, ordered, *finding);
    return ordered;
}

void report_fill(Report *report, const Findings *sorted, size_t cap) {
    count_findings(report, sorted);
    size_t room[] = {[SEVERITY_ERROR] = cap,
                     [SEVERITY_WARNING] = cap - MIN(cap, report->errors),
                     [SEVERITY_IGNORE] = 0};
    Findings ordered = report->focus.count ? focus_first(report, sorted) : *sorted;
    EACH (finding, ordered) {
        if (room[(*finding)->severity]) {
            room[(*finding)->severity]--;
            PUSH(report->arena, report->findings, *finding);
        }
    }
    report->omitted = report->errors + report->warnings - report->findings.count;
}
