/* Applies `on` and `waive` to findings. */
#include "validators/base/messages/checks.h"
#include "validators/base/unicode.h"
#include "validators/checks/checks.h"
#include "validators/validate.h"

typedef struct Chosen {
    const Policy *severity, *message; /* the innermost that sets each */
} Chosen;

static void consult(Chosen *chosen, const Policies *policies, const char *rule) {
    /* Backwards, so that a table's own line overrides one that it includes above. */
    for (size_t i = policies->count; i-- > 0;) {
        const Policy *policy = &policies->items[i];
        if (!str_is(policy->rule, rule))
            continue;
        if (policy->sets_severity && !chosen->severity)
            chosen->severity = policy;
        if (policy->message && !chosen->message)
            chosen->message = policy;
    }
}

static Chosen find_policies(const Program *program, const Finding *finding) {
    Chosen chosen = {0};
    const Site *site = finding->site;
    const Field *field = site ? site->field : NULL;
    /* A finding about a record's own names is within that record, and within the field above. */
    if (site && site->record && (!field || site->record->within == field))
        consult(&chosen, &site->record->policies, finding->rule);
    for (; field; field = field->owner->within) {
        consult(&chosen, &field->policies, finding->rule);
        consult(&chosen, &field->owner->policies, finding->rule);
    }
    if (site)
        consult(&chosen, &site->table->record->policies, finding->rule);
    consult(&chosen, &program->policies, finding->rule);
    return chosen;
}

static Value text_or_absent(const char *text) {
    return text ? value_of_text(str_of(text), (Span){0}) : value_at(VALUE_ABSENT, (Span){0});
}

/* A finding about a whole file or a column has no row to fill a message from. */
static bool can_fill(Eval *eval, const Expr *message, Value *frame) {
    EACH (part, message->args) {
        Value value = eval_expr(eval, *part, frame);
        if (value.kind == VALUE_ABSENT)
            return false;
    }
    return true;
}

static void keep_as_first_note(Worker *worker, Finding *finding, const Message *message) {
    add_note(worker, finding, (Span){0}, *message);
    Note *notes = finding->notes.items, added = notes[finding->notes.count - 1];
    memmove(notes + 1, notes, (finding->notes.count - 1) * sizeof added);
    notes[0] = added;
}

static void reword(Worker *worker, const Program *program, Finding *finding, const Fn *message) {
    Arena *scratch = &worker->scratch;
    ArenaMark mark = arena_mark(scratch);
    const Site *site = finding->site;
    bool has_row = site && site->row != NOT_FOUND;
    const Message *cause = finding->message;
    const char *cause_text = message_words(scratch, NULL, cause);
    Value args[] = {
        has_row ? row_value(site->table, (size_t)site->row) : (Value){0},
        text_or_absent(finding_row_label(scratch, finding)), text_or_absent(finding->field),
        text_or_absent(finding->value ? text_brief(scratch, str_of(finding->value)) : NULL),
        text_or_absent(cause_text)};
    Eval eval = eval_begin(worker, program);
    Value *frame = eval_frame(&eval, message, args);
    if (has_row || can_fill(&eval, message->body, frame))
        finding->message = authors_message(&eval, message, message->body, frame, cause);
    if (!strstr(message_words(scratch, NULL, finding->message), cause_text))
        keep_as_first_note(worker, finding, cause);
    arena_rewind(scratch, mark);
}

static void waive(Finding *finding) {
    if (!finding->site || !finding->row)
        return;
    EACH (waiver, finding->site->table->waivers) {
        if (str_is(waiver->rule, finding->rule) && str_is(waiver->key, finding->row)) {
            waiver->used = finding->waived = true;
            finding->severity = SEVERITY_IGNORE;
        }
    }
}

static void apply(Worker *worker, const Program *program, Finding *finding) {
    Chosen chosen = find_policies(program, finding);
    if (chosen.severity)
        finding->severity = chosen.severity->severity;
    if (chosen.message && !chosen.message->message->broken)
        reword(worker, program, finding, chosen.message->message);
    waive(finding);
}

void apply_policies(Worker *worker, Program *program, size_t first) {
    if (program->cut_short)
        return;
    /* An error in the rules is never hidden, and may be why a waiver finds nothing to hide. */
    for (size_t i = first; i < worker->findings.count; i++)
        if (!program->broken || worker->findings.items[i]->site)
            apply(worker, program, worker->findings.items[i]);
    if (program->broken)
        return;
    EACH (table, program->tables) {
        EACH (waiver, (*table)->waivers) {
            if (waiver->used || (*table)->broken || (*table)->absent || !(*table)->store.file_order)
                continue;
            Finding *finding = report(worker, RULE_UNUSED_WAIVER, waiver->span,
                                      SAY(waiver_hides_nothing, waiver->key, waiver->rule));
            finding->help = WORDS(just_remove_it);
            apply(worker, program, finding);
        }
    }
}
