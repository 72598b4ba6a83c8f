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

static Str waiver_key(Arena *arena, const Table *table, Str rule, Str row) {
    return str_of(
        format(arena, "%.*s %.*s %.*s", STR_ARG(table->name), STR_ARG(rule), STR_ARG(row)));
}

/* Of waivers that say the same, the first stands for all. */
static Map index_waivers(Arena *arena, const Program *program) {
    Map waivers = {0};
    EACH (table, program->tables) {
        EACH (waiver, (*table)->waivers) {
            void **slot =
                map_slot(arena, &waivers, waiver_key(arena, *table, waiver->rule, waiver->key));
            *slot = *slot ? *slot : waiver;
        }
    }
    return waivers;
}

static Waiver *find_waiver(Worker *worker, const Map *waivers, const Table *table, Str rule,
                           Str row) {
    ArenaMark mark = arena_mark(&worker->scratch);
    Waiver *waiver = map_get(waivers, waiver_key(&worker->scratch, table, rule, row));
    arena_rewind(&worker->scratch, mark);
    return waiver;
}

static void waive(Worker *worker, const Map *waivers, Finding *finding) {
    if (!finding->site || !finding->row || !finding->site->table->waivers.count)
        return;
    Waiver *waiver = find_waiver(worker, waivers, finding->site->table, str_of(finding->rule),
                                 str_of(finding->row));
    if (waiver) {
        waiver->used = finding->waived = true;
        finding->severity = SEVERITY_IGNORE;
    }
}

static void apply(Worker *worker, const Program *program, const Map *waivers, Finding *finding) {
    Chosen chosen = find_policies(program, finding);
    if (chosen.severity)
        finding->severity = chosen.severity->severity;
    if (chosen.message && !chosen.message->message->broken)
        reword(worker, program, finding, chosen.message->message);
    waive(worker, waivers, finding);
}

void apply_policies(Worker *worker, Program *program, size_t first) {
    if (program->cut_short)
        return;
    Map waivers = index_waivers(&worker->arena, program);
    /* An error in the rules is never hidden, and may be why a waiver finds nothing to hide. */
    for (size_t i = first; i < worker->findings.count; i++)
        if (!program->broken || worker->findings.items[i]->site)
            apply(worker, program, &waivers, worker->findings.items[i]);
    if (program->broken)
        return;
    EACH (table, program->tables) {
        EACH (waiver, (*table)->waivers) {
            if (find_waiver(worker, &waivers, *table, waiver->rule, waiver->key)->used ||
                (*table)->broken || (*table)->absent || !(*table)->store.file_order)
                continue;
            Finding *finding = report(worker, RULE_UNUSED_WAIVER, waiver->span,
                                      SAY(waiver_hides_nothing, waiver->key, waiver->rule));
            finding->help = WORDS(just_remove_it);
            apply(worker, program, &waivers, finding);
        }
    }
}
