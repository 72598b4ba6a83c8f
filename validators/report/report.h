/* A run's findings, and the formats that they can be written in. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "validators/base/finding.h"

typedef struct RuleCount {
    const char *rule;
    size_t errors, warnings;
    const char *reason; /* why the rule exists, in a sentence or two; may be NULL */
} RuleCount;

typedef struct Report {
    Sources *sources;
    Arena *arena;
    const Language *language;
    /* Real paths of the data files that the user asked about. Their findings come first. */
    Strs focus;
    Findings findings; /* those to show, in order */

    /* These count every finding that is not hidden, shown or not. */
    size_t errors, warnings, fixable;
    VEC(RuleCount) rules;                    /* the most frequent first */
    size_t focused_errors, focused_warnings; /* those of them that lie in the focus */

    size_t omitted;         /* by a cap */
    size_t baselined;       /* hidden by a baseline */
    size_t hidden_blocking; /* hidden in any way, though they stop `build` */
    size_t tables, rows;    /* that were read */

    size_t width; /* of a terminal, in cells */
    bool colour;
} Report;

/* In the report's language; NULL for NULL. */
static inline const char *report_words(const Report *report, const Message *message) {
    return message_words(report->arena, report->language, message);
}

/* Takes the findings that are not hidden and counts them. Past `cap`, errors are kept first, and
 * among them those in the focus. */
void report_fill(Report *report, const Findings *sorted, size_t cap);

typedef void ReportWriter(Buf *out, const Report *report);

typedef struct Format {
    const char *name;
    ReportWriter *write;
    bool has_summary; /* says by itself what it leaves out */
    size_t cap;       /* the most findings that its consumer accepts; 0 for any number */
} Format;

/* The first is the default. NULL past the last. */
const Format *report_format(size_t index);

/* Each is in the file of its name. */
ReportWriter write_human, write_json, write_short, write_github, write_sarif, write_gitlab,
    write_junit, write_html, write_summary;

/* "error" or "warning", for programs; and the same for people. */
const char *severity_name(Severity severity);
const Message *severity_label(Severity severity);
/* The summary's first sentence: "2 errors in 1 table (12 rows)." */
const char *summary_headline(const Report *report);
/* The sentences after it, on what is hidden or left out. */
Strs summary_remarks(const Report *report);

#endif
