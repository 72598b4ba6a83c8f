/* The last lines of a report: how much was found, and what is not shown. */
#include "validators/report/report.h"

/* With fewer findings than this, a count by rule only repeats what is on the screen. */
enum { MANY_FINDINGS = 10 };

static const char *grouped(Arena *arena, size_t count) {
    return count < 1000 ? format(arena, "%zu", count)
                        : format(arena, "%s,%03zu", grouped(arena, count / 1000), count % 1000);
}

const char *counted(Arena *arena, size_t count, const char *noun) {
    return format(arena, "%s %s%s", grouped(arena, count), noun, count == 1 ? "" : "s");
}

static const char *errors_and_warnings(Arena *arena, size_t errors, size_t warnings) {
    if (errors && warnings)
        return format(arena, "%s and %s", counted(arena, errors, "error"),
                      counted(arena, warnings, "warning"));
    return errors     ? counted(arena, errors, "error")
           : warnings ? counted(arena, warnings, "warning")
                      : "No findings";
}

const char *summary_headline(const Report *report) {
    Arena *arena = report->arena;
    const char *found = errors_and_warnings(arena, report->errors, report->warnings);
    if (!report->tables)
        return format(arena, "%s.", found);
    return format(arena, "%s in %s (%s).", found, counted(arena, report->tables, "table"),
                  counted(arena, report->rows, "row"));
}

Strs summary_remarks(const Report *report) {
    Arena *arena = report->arena;
    Strs remarks = {0};
    if (report->omitted)
        PUSH(arena, remarks,
             str_of(format(arena, "%s not shown.", counted(arena, report->omitted, "finding"))));
    if (report->fixable)
        PUSH(arena, remarks,
             str_of(format(arena, "`rulec check --fix` can repair %s.",
                           counted(arena, report->fixable, "finding"))));
    if (report->baselined)
        PUSH(arena, remarks,
             str_of(format(arena, "The baseline hides %s.",
                           counted(arena, report->baselined, "finding"))));
    if (report->hidden_blocking)
        PUSH(arena, remarks,
             str_of(format(arena, "%s will still stop `rulec build`, which shows %s.",
                           counted(arena, report->hidden_blocking, "hidden fault"),
                           report->hidden_blocking == 1 ? "it" : "them")));
    return remarks;
}

void write_summary(Buf *out, const Report *report) {
    buf_printf(out, "%s\n", summary_headline(report));
    if (report->omitted || report->findings.count >= MANY_FINDINGS) {
        int width = 0;
        EACH (rule, report->rules) {
            const char *total = grouped(report->arena, rule->errors + rule->warnings);
            width = MAX(width, (int)strlen(total)); /* the first is the widest */
            buf_printf(out, "  %*s  %s\n", width, total, rule->rule);
        }
    }
    Strs remarks = summary_remarks(report);
    EACH (remark, remarks)
        buf_printf(out, "%s\n", remark->ptr);
}
