/* The last lines of a report: how much was found, and what is not shown. */
#include "validators/base/files.h"
#include "validators/base/messages/base.h"
#include "validators/base/messages/report.h"
#include "validators/base/unicode.h"
#include "validators/report/report.h"

/* With fewer findings than this, a count by rule only repeats what is on the screen. */
enum { MANY_FINDINGS = 10 };

static const Message *errors_and_warnings(Arena *arena, size_t errors, size_t warnings) {
    const Message *first = KEEP(arena, summary_errors, GROUPED(errors));
    const Message *second = KEEP(arena, summary_warnings, GROUPED(warnings));
    if (errors && warnings)
        return KEEP(arena, summary_both, first, second);
    return errors ? first : warnings ? second : WORDS(summary_nothing);
}

static Str worded(const Report *report, Message message) {
    return str_of(report_words(report, &message));
}

const char *summary_headline(const Report *report) {
    Arena *arena = report->arena;
    const Message *found = errors_and_warnings(arena, report->errors, report->warnings);
    if (!report->tables)
        return worded(report, SAY(summary_alone, found)).ptr;
    const Message *tables = KEEP(arena, summary_tables, GROUPED(report->tables));
    const Message *rows = KEEP(arena, summary_rows, GROUPED(report->rows));
    return worded(report, SAY(summary_in_tables, found, tables, rows)).ptr;
}

static Str focus_remark(const Report *report) {
    Arena *arena = report->arena;
    const Message *found =
        errors_and_warnings(arena, report->focused_errors, report->focused_warnings);
    const Message *others = errors_and_warnings(arena, report->errors - report->focused_errors,
                                                report->warnings - report->focused_warnings);
    if (report->focus.count > 1)
        return worded(report, SAY(summary_named_files, found, others));
    Buf name = {0};
    buf_add_printable(&name, path_name(report->focus.items[0]));
    Str printable = buf_finish(&name, arena);
    return worded(report, SAY(summary_one_file, found, printable, others));
}

Strs summary_remarks(const Report *report) {
    Arena *arena = report->arena;
    Strs remarks = {0};
    if (report->focus.count &&
        report->errors + report->warnings > report->focused_errors + report->focused_warnings)
        PUSH(arena, remarks, focus_remark(report));
    if (report->omitted)
        PUSH(arena, remarks, worded(report, SAY(summary_omitted, GROUPED(report->omitted))));
    if (report->fixable)
        PUSH(arena, remarks, worded(report, SAY(summary_fixable, GROUPED(report->fixable))));
    if (report->baselined)
        PUSH(arena, remarks, worded(report, SAY(summary_baselined, GROUPED(report->baselined))));
    if (report->hidden_blocking)
        PUSH(arena, remarks,
             worded(report, SAY(summary_hidden_blocking, GROUPED(report->hidden_blocking))));
    return remarks;
}

void write_summary(Buf *out, const Report *report) {
    buf_printf(out, "%s\n", summary_headline(report));
    if (report->omitted || report->findings.count >= MANY_FINDINGS) {
        size_t width = 0;
        EACH (rule, report->rules) {
            Str total = worded(report, SAY(verbatim, GROUPED(rule->errors + rule->warnings)));
            width = MAX(width, utf8_count(total)); /* the first is the widest */
            buf_printf(out, "  %*s%s  %s\n", (int)(width - utf8_count(total)), "", total.ptr,
                       rule->rule);
        }
    }
    Strs remarks = summary_remarks(report);
    EACH (remark, remarks)
        buf_printf(out, "%s\n", remark->ptr);
}
