/* Says which table, row, field and value a finding is about. */
#include "validators/base/unicode.h"
#include "validators/checks/checker.h"
#include "validators/read/cell.h"
#include "validators/rules/eval.h"
#include "validators/validate.h"

static void add_path(Buf *buf, const Path *path) {
    if (!path)
        return;
    add_path(buf, path->outer);
    if (!path->name.ptr) {
        buf_printf(buf, "[%zu]", path->position);
        return;
    }
    buf_puts(buf, buf->len ? "." : "");
    buf_add_valid(buf, path->name);
}

const char *path_text(Arena *arena, const Path *path) {
    Buf buf = {0};
    add_path(&buf, path);
    return path ? buf_finish(&buf, arena).ptr : NULL;
}

const char *subject(const Checker *checker) {
    Arena *arena = &checker->worker->arena;
    return checker->path
               ? format(arena, "`%s`", text_brief(arena, str_of(path_text(arena, checker->path))))
               : "this row";
}

const char *quoted(Arena *arena, const Value *value) {
    Value plain = value->kind == VALUE_ROW ? row_key(value->as.table, value->len) : *value;
    bool bare = plain.kind == VALUE_NUMBER || plain.kind == VALUE_NUMERAL ||
                plain.kind == VALUE_BOOL || plain.kind == VALUE_EXACT;
    return (bare ? text_brief : text_quote)(arena, value_show(arena, value));
}

static const char *valid_text(Arena *arena, Str text) {
    Buf buf = {0};
    buf_add_valid(&buf, text);
    return buf_finish(&buf, arena).ptr;
}

void finding_set_row(Worker *worker, Finding *finding, const Table *table, size_t id,
                     const Field *field) {
    Arena *arena = &worker->arena;
    Site site = {table, (int64_t)id, field, field ? field->owner : table->record};
    finding->table = str_copy(arena, table->name);
    if (field && !finding->field)
        finding->field = valid_text(arena, field->name);
    const Source *source = sources_get(&worker->run->sources, finding->span.source);
    if (source && source->header.end > finding->span.start &&
        source->header.start <= finding->span.start) {
        site.row = NOT_FOUND; /* every row would say the same of a column */
    } else {
        Value key = row_key(table, id);
        finding->row_is_number = !value_known(&key);
        finding->row = finding->row_is_number ? format(arena, "%zu", id)
                                              : valid_text(arena, value_show(arena, &key));
    }
    finding->site = arena_copy(arena, &site, sizeof site);
}

/* The faults that the proofs and the generated tables could not live with. */
static bool stops_build(const Finding *finding) {
    static const Rule harmless[] = {RULE_UNKNOWN_FIELD, RULE_BAD_HTML, RULE_PATTERN_MISMATCH,
                                    RULE_DUPLICATE_ITEM, RULE_DUPLICATE_VALUE};
    for (size_t i = 0; i < COUNT_OF(harmless); i++)
        if (finding->rule == rule_name(harmless[i]))
            return false;
    return finding->blocking;
}

static void claim(Checker *checker, Finding *finding, Str value) {
    Arena *arena = &checker->worker->arena;
    finding->field = path_text(arena, checker->path);
    finding->value = value.ptr ? valid_text(arena, value) : NULL;
    finding->blocking = stops_build(finding) && !(checker->field && checker->field->omit);
    finding_set_row(checker->worker, finding, checker->table, checker->row, checker->field);
    ((Site *)finding->site)->record = checker->record;
}

void claim_findings(Checker *checker, size_t first, const Value *value) {
    const Worker *worker = checker->worker;
    for (size_t i = first; i < worker->findings.count; i++) {
        Finding *finding = worker->findings.items[i];
        bool whole = finding->span.start <= value->start && finding->span.end >= value->end;
        if (!finding->site)
            claim(checker, finding,
                  finding->value ? str_of(finding->value)
                  : whole        ? value_text(value)
                                 : span_text(&worker->run->sources, finding->span));
    }
}

Finding *fault(Checker *checker, Rule rule, const Value *value, const char *message, ...) {
    Arena *arena = &checker->worker->arena;
    va_list args;
    va_start(args, message);
    const char *text = format_list(arena, message, args);
    va_end(args);
    bool is_group = value->kind == VALUE_OBJECT || value->kind == VALUE_LIST;
    bool with_quotes = rule == RULE_WRONG_TYPE || value->start == value->end;
    Span span = with_quotes ? value_outer_span(value) : value_span(value);
    Finding *finding = report_printf(checker->worker, rule, span, "%s", text);
    if (value->kind == VALUE_TEXT && (value->flags & VALUE_CELL) && cell_is_date(value_text(value)))
        add_note_printf(checker->worker, finding, (Span){0}, "%s", DATE_HELP);
    claim(checker, finding, value_known(value) && !is_group ? value_show(arena, value) : (Str){0});
    return finding;
}

void offer(Worker *worker, Finding *finding, const Value *word, Suggestion near) {
    if (!near.found)
        return;
    add_suggestion(worker, finding, near.name);
    /* Across a tag or an escape that must stay, a plain replacement would change more. */
    Str saved = span_text(&worker->run->sources, value_span(word));
    bool plain = saved.len && !memchr(saved.ptr, '<', saved.len);
    for (size_t i = 0; i < near.name.len; i++)
        plain &= !strchr("\"\\<&", near.name.ptr[i]) && !is_control(near.name.ptr[i]);
    if (near.certain && plain)
        add_fix(worker, finding, value_span(word), near.name);
}
