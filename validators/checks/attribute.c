/* Says which table, row, field and value a finding is about. */
#include "validators/base/messages/base.h"
#include "validators/base/unicode.h"
#include "validators/checks/checker.h"
#include "validators/read/cell.h"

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

Checker checker_at(Worker *worker, const Table *table, size_t id, const Field *field,
                   const Path *path) {
    return (Checker){.worker = worker,
                     .table = table,
                     .row = id,
                     .field = field,
                     .record = field->owner,
                     .path = path};
}

const Message *subject(const Checker *checker) {
    Arena *arena = &checker->worker->said;
    return checker->path && !checker->trying
               ? KEEP(arena, subject_field,
                      text_brief(arena, str_of(path_text(arena, checker->path))))
               : WORDS(subject_row);
}

const Message *quoted(Arena *arena, const Value *value) {
    Value plain = value->kind == VALUE_ROW ? row_key(value->as.table, value->len) : *value;
    ValueKind kind = plain.kind;
    bool bare =
        kind == VALUE_NUMBER || kind == VALUE_NUMERAL || kind == VALUE_BOOL || kind == VALUE_EXACT;
    const char *text = text_brief(arena, value_show(arena, value));
    return bare ? KEEP(arena, verbatim, text) : KEEP(arena, quotation, text);
}

static const Value *first_single(const Value *value, uint32_t source) {
    size_t step = value->kind == VALUE_OBJECT ? 2 : 1;
    if (value->kind != VALUE_OBJECT && value->kind != VALUE_RECORD && value->kind != VALUE_LIST)
        return value_known(value) && value->source == source && value->start < value->end ? value
                                                                                          : NULL;
    for (size_t i = step - 1; i < step * value->len; i += step) {
        const Value *single = first_single(&value->as.items[i], source);
        if (single)
            return single;
    }
    return NULL;
}

const Value *emblem_of(const Value *value) {
    const Value *single = first_single(value, value->source);
    return single ? single : value;
}

/* An overlay or a base may have given a record fields that stand far from it. */
bool holds_place(const Value *value, Span span) {
    if (value->kind == VALUE_ABSENT)
        return false;
    if (value->source == span.source && value->start <= span.start && span.end <= value->end)
        return true;
    for (size_t i = 0; value->kind == VALUE_RECORD && i < value->len; i++)
        if (holds_place(&value->as.items[i], span))
            return true;
    return false;
}

static const char *valid_text(Arena *arena, Str text) {
    Buf buf = {0};
    buf_add_valid(&buf, text);
    return buf_finish(&buf, arena).ptr;
}

void finding_set_row(Worker *worker, Finding *finding, const Table *table, size_t id,
                     const Field *field) {
    Arena *arena = &worker->said;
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

void finding_set_table(Worker *worker, Finding *finding, const Table *table) {
    finding->table = str_copy(&worker->said, table->name);
    finding->site = arena_copy(&worker->said, &(Site){table, .row = NOT_FOUND}, sizeof(Site));
}

Str label_of_row(Arena *arena, const Table *table, size_t id) {
    bool is_position = table->key ? table->key->dense : !table->key_parts.count;
    for (size_t i = 0; is_position && i < table->record->fields.count; i++) {
        const Field *field = table->record->fields.items[i];
        Value label = row_field(table, id, field);
        if (field->type->kind == TYPE_TEXT && !is_html(field->type) && label.kind == VALUE_TEXT &&
            label.len)
            return value_text(&label);
    }
    Value row = row_value(table, id);
    return value_show(arena, &row);
}

const char *finding_row_label(Arena *arena, const Finding *finding) {
    const Site *site = finding->site;
    if (!finding->row || !site || site->row == NOT_FOUND)
        return finding->row;
    Value row = row_value(site->table, (size_t)site->row);
    Str label = label_of_row(arena, site->table, row.len);
    return str_equal(label, value_show(arena, &row)) ? finding->row : text_brief(arena, label);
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
    Arena *arena = &checker->worker->said;
    finding->field = path_text(arena, checker->path);
    finding->value = value.ptr ? valid_text(arena, value) : NULL;
    finding->blocking = stops_build(finding) && (!checker->field || is_relied_on(checker->field));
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

Finding *fault(Checker *checker, Rule rule, const Value *value, Message message) {
    Arena *arena = &checker->worker->said;
    if (checker->trying && rule_severity(rule) == SEVERITY_ERROR)
        return report(checker->worker, rule, value_span(value), SAY(subject_row));
    bool is_group = value->kind == VALUE_OBJECT || value->kind == VALUE_LIST;
    bool with_quotes = rule == RULE_WRONG_TYPE || value->start == value->end;
    Span span = with_quotes ? value_outer_span(value) : value_span(value);
    Finding *finding = report(checker->worker, rule, span, message);
    if (value->kind == VALUE_TEXT && (value->flags & VALUE_CELL) && cell_is_date(value_text(value)))
        add_note(checker->worker, finding, (Span){0}, SAY(spreadsheet_made_a_date));
    claim(checker, finding, value_known(value) && !is_group ? value_show(arena, value) : (Str){0});
    return finding;
}

bool may_share_values(const Worker *worker, const Table *table, Span place) {
    const Source *source = sources_get(&worker->run->sources, place.source);
    return table->base || (source && source->format == FORMAT_YAML);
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
