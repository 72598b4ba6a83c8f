/* Runs the authors' checks and expects, and words their failures. */
#include "validators/base/limits.h"
#include "validators/base/unicode.h"
#include "validators/checks/checker.h"
#include "validators/checks/checks.h"

/* A row on its way through its checks. Without a table, the checks are the game's own. */
typedef struct Visit {
    Eval eval;
    const Table *table;
    size_t row;
    Value records[LIMIT_NESTING + 1]; /* the row, then each record down to the current one */
    size_t depth;
    const Record *record;
    const Check *check;
    Value *frame;
} Visit;

/* Text from the data is cut when long, and a broken value is shown as it is written. Outside any
   table, baselines know a finding by its words, so there a row keeps its number. */
static Str part_text(Eval *eval, const Fn *owner, const Expr *part, Value *frame) {
    Value value = eval_quietly(eval, part, frame);
    if (value.kind == VALUE_BAD && value.source)
        value = value_of_text(span_text(&eval->worker->run->sources, value_span(&value)),
                              value_span(&value));
    if (!value_known(&value) && part->op == OP_FIELD && part->as.field->is_key)
        value = eval_quietly(eval, part->args.items[0], frame);
    Str text = value.kind == VALUE_ROW && owner->params.count
                   ? label_of_row(eval->arena, value.as.table, value.len)
                   : value_show(eval->arena, &value);
    return value.source ? str_of(text_brief(eval->arena, text)) : text;
}

const Message *authors_message(Eval *eval, const Fn *owner, const Expr *message, Value *frame,
                               const Message *cause) {
    enum { MOST_CAUSES = 4 };
    Arena *arena = &eval->worker->said;
    if (message->op != OP_TEMPLATE)
        return message_verbatim(arena, value_text(&message->as.value));
    const Message *said = NULL;
    size_t causes = 0;
    Buf buf = {0};
    EACH (each, message->args) {
        const Expr *part = *each;
        if (cause && part->op == OP_LOCAL && part->as.slot + 1 == owner->params.count &&
            causes++ < MOST_CAUSES) {
            said = KEEP(arena, run_together, KEEP(eval->arena, run_together, said, buf_str(&buf)),
                        cause);
            buf.len = 0;
        } else {
            buf_add_valid(&buf, part_text(eval, owner, part, frame));
        }
    }
    said = KEEP(arena, run_together, said, buf_str(&buf));
    buf_free(&buf);
    return said;
}

static const Message *worded(Visit *visit, const Expr *message) {
    return authors_message(&visit->eval, &visit->check->fn, message, visit->frame, NULL);
}

static bool is_in_data(const Visit *visit, const Value *value) {
    EACH (file, visit->eval.program->files)
        if ((*file)->source->id == value->source)
            return false;
    return value->source != 0;
}

static bool contains(const Value *outer, Span span) {
    return outer->source == span.source && outer->start <= span.start && span.end <= outer->end;
}

/* Follows a span down a row to the declared field that holds it. */
static void name_field(Worker *worker, Finding *finding, const Type *type, const Value *value,
                       const Path *path) {
    const Record *record =
        type->kind == TYPE_ROW && !path ? type->ref.table->record : record_of(type);
    bool has_items = value->kind == VALUE_LIST || (value->kind == VALUE_RECORD && record);
    for (size_t i = 0; has_items && i < value->len; i++) {
        const Value *item = &value->as.items[i];
        if (!holds_place(item, finding->span) ||
            (value->kind == VALUE_RECORD && record->fields.items[i]->made_of.count))
            continue;
        Field *field = value->kind == VALUE_RECORD ? record->fields.items[i] : NULL;
        Path step = {path, field ? field->name : (Str){0}, i};
        if (field)
            ((Site *)finding->site)->field = field;
        name_field(worker, finding, field ? field->type : item_of(type), item,
                   type->kind == TYPE_EITHER ? path : &step);
        return;
    }
    finding->field = path_text(&worker->said, path);
}

/* A check outside any table is about the row that holds the place it points at. */
static void find_row(const Visit *visit, Finding *finding, const Value *place) {
    if (place->kind != VALUE_ROW)
        return;
    Value row = value_at(VALUE_ABSENT, row_span(place->as.table, place->len));
    if (contains(&row, finding->span))
        finding_set_row(visit->eval.worker, finding, place->as.table, place->len, NULL);
}

static void attribute(Visit *visit, Finding *finding, const Value *place) {
    Worker *worker = visit->eval.worker;
    finding->blocking = false;
    if (value_known(place) && place->kind != VALUE_LIST && place->kind != VALUE_RECORD)
        finding->value = text_brief(&worker->said, value_show(visit->eval.arena, place));
    if (!visit->table) {
        find_row(visit, finding, place);
        return;
    }
    finding_set_row(worker, finding, visit->table, visit->row, NULL);
    ((Site *)finding->site)->record = visit->record;
    finding->is_rows_own = may_share_values(worker, visit->table, finding->span);
    Value record = row_record(visit->eval.arena, visit->table, visit->row);
    name_field(worker, finding, visit->table->row_type, &record, NULL);
}

/* The innermost `for` value, else the `at` value, else the first field named, else the record. */
static Value place_of_failure(Visit *visit, const Value *turn) {
    const Expr *candidates[] = {visit->check->at, visit->check->first_field};
    if (turn)
        return *turn;
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        Value value =
            candidates[i] ? eval_quietly(&visit->eval, candidates[i], visit->frame) : (Value){0};
        if (is_in_data(visit, &value))
            return value;
    }
    return visit->depth ? visit->records[visit->depth - 1]
                        : value_at(VALUE_ABSENT, visit->check->fn.span);
}

static void add_details(Visit *visit, Finding *finding, const Expr *condition, const Value *place) {
    Eval *eval = &visit->eval;
    const Check *check = visit->check;

    eval->suggestion = (Suggestion){0};
    eval->missed_in = NULL;
    seek_suggestion(eval, condition, visit->frame, true);
    finding->missed_in = eval->suggestion.found ? NULL : eval->missed_in;
    if (eval->suggestion.found && eval->misspelt.kind == VALUE_ABSENT) {
        add_suggestion(eval->worker, finding, eval->suggestion.name);
    } else if (eval->suggestion.found && contains(place, value_span(&eval->misspelt))) {
        eval->suggestion.certain &=
            eval->misspelt.start == place->start && eval->misspelt.end == place->end &&
            value_equal(&eval->misspelt, place) && check->severity == SEVERITY_ERROR;
        offer(eval->worker, finding, &eval->misspelt, eval->suggestion);
    }
    if (check->help && finding->help)
        add_note(eval->worker, finding, (Span){0}, *worded(visit, check->help));
    else if (check->help)
        finding->help = worded(visit, check->help);
    EACH (note, check->notes) {
        Value there = eval_quietly(eval, note->place, visit->frame);
        if (there.source && there.kind != VALUE_ABSENT)
            add_note(eval->worker, finding, value_span(&there), *worded(visit, note->message));
    }
}

static void report_failure(Visit *visit, const Expr *condition, const Value *turn) {
    Eval *eval = &visit->eval;
    const Check *check = visit->check;
    Value place = place_of_failure(visit, turn);
    Span span = place.start == place.end ? value_outer_span(&place) : value_span(&place);
    Finding *finding =
        report(eval->worker, RULE_FAILED_EXPECT, span, SAY(fails_the_check, check->fn.name));
    finding->rule = str_copy(&eval->worker->said, check->fn.name);
    finding->severity = check->severity;
    if (check->message) {
        finding->message = worded(visit, check->message);
    } else {
        const Message *comparison = false_comparison(eval, condition, visit->frame);
        add_note(eval->worker, finding, condition->span,
                 comparison ? *comparison : SAY(this_is_false));
    }
    add_details(visit, finding, condition, &place);
    attribute(visit, finding, &place);
    if (place.kind == VALUE_RECORD)
        name_record(eval->worker, finding, &place);
}

/* Points at the data that the check could not use, with the expression as the second place. */
static void report_fault(Visit *visit, const Value *turn) {
    Eval *eval = &visit->eval;
    Fault fault = eval->fault;
    eval->fault = (Fault){0};
    Value cause = value_at(VALUE_ABSENT, fault.cause);
    Value place = is_in_data(visit, &cause) ? cause : place_of_failure(visit, turn);
    Finding *finding = report(eval->worker, fault.rule, value_span(&place),
                              SAY(check_cannot_run, visit->check->fn.name, fault.reason));
    add_note(eval->worker, finding, fault.span, SAY(in_this_expression));
    if (fault.suggestion.len)
        add_suggestion(eval->worker, finding, fault.suggestion);
    attribute(visit, finding, &place);
}

/* Leading `let` and `for` clauses are run here, so that each turn fails on its own. */
static bool run_clauses(Visit *visit, const Expr *expr, const Value *turn) {
    Eval *eval = &visit->eval;
    Value *frame = visit->frame;
    bool binds = expr->op == OP_LET || expr->op == OP_FOR;
    Value value = expr->op == OP_FOR
                      ? eval_candidates(eval, expr, frame)
                      : eval_sequence(eval, binds ? expr->args.items[0] : expr, frame);
    if (!eval->fault.reason && expr->op == OP_LET) {
        frame[expr->as.slot] = value;
        return run_clauses(visit, expr->args.items[1], turn);
    }
    for (size_t i = 0; binds && value.kind == VALUE_LIST && i < value.len && !eval->fault.reason;
         i++) {
        const Value *item = &value.as.items[i];
        frame[expr->as.slot] = *item;
        Value kept = value_known(item) ? eval_expr(eval, expr->args.items[1], frame) : *item;
        if (kept.kind == VALUE_BOOL && kept.as.integer &&
            !run_clauses(visit, expr->args.items[2], is_in_data(visit, item) ? item : turn))
            return false;
    }
    bool exhausted = eval->fault.reason && eval->fault.rule == RULE_LIMIT_EXCEEDED;
    if (eval->fault.reason)
        report_fault(visit, turn);
    else if (value.kind == VALUE_BOOL && !value.as.integer)
        report_failure(visit, expr, turn);
    return !exhausted;
}

static void run_check(Visit *visit, const Check *check) {
    if (check->fn.broken)
        return;
    visit->eval.steps = visit->eval.items = 0;
    visit->check = check;
    visit->frame = eval_frame(&visit->eval, &check->fn, visit->records);
    run_clauses(visit, check->fn.body, NULL);
}

static void visit_value(Visit *visit, const Type *type, const Value *value);

static void visit_fields(Visit *visit, const Record *record, const Value *value) {
    EACH (field, record->fields)
        if ((*field)->type->has_checks && !(*field)->faulty)
            visit_value(visit, (*field)->type, &value->as.items[(*field)->slot]);
}

static void visit_record(Visit *visit, const Record *record, Value self, const Value *value) {
    visit->records[visit->depth++] = self;
    visit->record = record;
    EACH (check, record->checks)
        run_check(visit, *check);
    visit_fields(visit, record, value);
    visit->depth--;
}

static void visit_value(Visit *visit, const Type *type, const Value *value) {
    if (!value_known(value))
        return;
    if (type->kind == TYPE_RECORD)
        visit_record(visit, type->record, *value, value);
    else if (type->kind == TYPE_EITHER)
        visit_fields(visit, type->record, value);
    for (size_t i = 0; item_of(type) && i < value->len; i++) {
        if (type->kind == TYPE_MAP)
            visit_fields(visit, type->list.item->record, &value->as.items[i]);
        else
            visit_value(visit, type->list.item, &value->as.items[i]);
    }
}

static void begin_visit(Visit *visit, Worker *worker, const Program *program, const Table *table) {
    visit->eval = eval_begin(worker, program);
    visit->table = table;
    visit->depth = 0;
}

void check_conditions(Worker *worker, Program *program, const Table *table, size_t row) {
    if (!table->row_type->has_checks || !row_is_sound(table, row))
        return;
    ArenaMark mark = arena_mark(&worker->scratch);
    Visit visit;
    begin_visit(&visit, worker, program, table);
    visit.row = row;
    Value record = row_record(&worker->scratch, table, row);
    visit_record(&visit, table->record, row_value(table, row), &record);
    arena_rewind(&worker->scratch, mark);
}

static void run_expect(Eval *eval, const Fn *expect) {
    if (expect->broken)
        return;
    Value *frame = NEW_ARRAY(eval->arena, Value, expect->slot_count);
    Value value = eval_expr(eval, expect->body, frame);
    Finding *finding = eval_report(eval);
    if (value.kind == VALUE_BOOL && !value.as.integer) {
        const Message *comparison = false_comparison(eval, expect->body, frame);
        finding = report(eval->worker, RULE_FAILED_EXPECT, expect->span,
                         comparison ? SAY(expect_fails_because, comparison) : SAY(expect_fails));
    }
    if (value.kind == VALUE_ABSENT && !lacks_table(&value)) {
        finding = report(eval->worker, RULE_FAILED_EXPECT, expect->span, SAY(expect_meets_absent));
        if (value.source)
            add_note(eval->worker, finding, value_span(&value), SAY(absent_here));
    }
    if (finding)
        finding->blocking = false;
}

void check_game(Worker *worker, Program *program, size_t index) {
    ArenaMark mark = arena_mark(&worker->scratch);
    Visit visit;
    begin_visit(&visit, worker, program, NULL);
    if (index < program->checks.count)
        run_check(&visit, program->checks.items[index]);
    else
        run_expect(&visit.eval, program->expects.items[index - program->checks.count]);
    arena_rewind(&worker->scratch, mark);
}
