#include "compiler/assist/rename.h"

#include "compiler/assist/respell.h"
#include "compiler/assist/trial.h"
#include "validators/base/input.h"
#include "validators/base/messages/assist.h"
#include "validators/base/unicode.h"

enum { MOST_FAULTS_SHOWN = 5 };

static bool refuse(Renamer *self, Message why) {
    report_trouble(self->worker, why);
    return false;
}

static void keep_namesake(const Use *use, void *context) {
    Renamer *self = context;
    ArenaMark mark = arena_mark(&self->worker->scratch);
    bool same =
        str_equal(symbol_name(&self->worker->scratch, self->session, &use->symbol), self->old);
    arena_rewind(&self->worker->scratch, mark);
    if (same)
        PUSH(&self->worker->arena, self->others, *use);
}

static bool same_place(const Renamer *self, Span a, Span b) {
    return a.start == b.start && a.end == b.end && !compare_places(self->session, a, b);
}

/* A key may itself be a reference or a member. Its name then comes from there. */
static Span origin_of(const Renamer *self, Span name) {
    for (size_t steps = 0; steps < self->others.count; steps++) {
        const Use *outer = NULL;
        EACH (use, self->others)
            if (use->kind == USE_REFERENCE && use->copies.source &&
                same_place(self, use->span, name))
                outer = use;
        if (!outer)
            break;
        name = outer->copies;
    }
    return name;
}

/* Moves to `uses` whatever repeats the name, and whatever repeats those in turn. */
static void gather_uses(Renamer *self) {
    Arena *arena = &self->worker->arena;
    Map repeating = {0};
    EACH (use, self->others) {
        void **list = map_slot(arena, &repeating, place_key(arena, self->session, use->copies));
        *list = *list ? *list : NEW(arena, Uses);
        PUSH(arena, *(Uses *)*list, *use);
    }
    Span origin = origin_of(self, self->symbol.definition);
    PUSH(arena, self->uses, (Use){USE_DEFINITION, self->symbol, origin, origin});
    for (size_t i = 0; i < self->uses.count; i++) {
        Uses *next = map_get(&repeating, place_key(arena, self->session, self->uses.items[i].span));
        for (; next && next->count; next->count--)
            PUSH(arena, self->uses, next->items[next->count - 1]);
    }
    uses_settle(self->session, &self->uses);
}

typedef struct Survey {
    const Renamer *renamer;
    Surroundings *around; /* each use */
} Survey;

static void note_surroundings(const Slot *slot, void *context) {
    const Survey *survey = context;
    const Renamer *self = survey->renamer;
    Span span = value_span(&slot->value);
    /* A field that is left out has the place of its record, and one made of others has theirs. */
    if (slot->value.kind == VALUE_ABSENT || (slot->value.kind == VALUE_LIST && !slot->value.len) ||
        (slot->field && slot->field->made_of.count))
        return;
    for (size_t at = uses_from(self->session, &self->uses, span);
         slot->scalar.source && at < self->uses.count; at++) {
        Span use = self->uses.items[at].span;
        if (use.end > span.end ||
            compare_places(self->session, use, (Span){span.source, use.start, use.end}))
            break;
        survey->around[at].scalar.start = slot->scalar.start;
        survey->around[at].scalar.end = slot->scalar.end;
        survey->around[at].in_html = is_html(slot->type);
    }
}

static bool is_word(Str name) {
    for (size_t at = 0; at < name.len;)
        if (!is_word_character(utf8_next(name, &at)))
            return false;
    return *name.ptr < '0' || *name.ptr > '9';
}

static bool write_use(Renamer *self, Surroundings where) {
    const Source *source = sources_get(&self->session->run.sources, where.span.source);
    if (where.span.start == where.span.end)
        return rename_path(self, source);
    Respelling spelt = respell(&self->worker->arena, source, where, self->new);
    if (self->symbol.kind == SYMBOL_MEMBER && source->format == FORMAT_NONE &&
        !is_word(self->new) && source->text.ptr[where.span.end] != '"')
        spelt.edits[0].text = format(&self->worker->arena, "\"%s\"", spelt.edits[0].text);
    bool written = spelt.count;
    for (size_t i = 0; written && i < spelt.count; i++)
        written = repairs_add(self->worker, &self->result->repairs, spelt.edits[i]);
    if (written && spelt.count == 2) /* an end tag, where the old name is not left */
        PUSH(&self->worker->arena, self->others, (Use){.span = spelt.edits[1].span});
    self->result->places += written;
    return written;
}

static void write_uses(Renamer *self) {
    Survey survey = {self, NEW_ARRAY(&self->worker->arena, Surroundings, self->uses.count)};
    for (size_t i = 0; i < self->uses.count; i++)
        survey.around[i] =
            (Surroundings){self->uses.items[i].span, self->uses.items[i].span, false};
    slots_visit(self->session, NULL, note_surroundings, &survey);
    for (size_t i = 0; i < self->uses.count; i++)
        if (!write_use(self, survey.around[i]))
            PUSH(&self->worker->arena, self->result->unwritten, survey.around[i].span);
}

static void add_fault(Renamer *self, Session *session, Span span, const Message *what) {
    Sources *sources = &session->run.sources;
    const Source *source = sources_get(sources, span.source);
    Position at = source_position(sources, span.source, span.start);
    if (self->result->faults.count < MOST_FAULTS_SHOWN)
        PUSH(&self->worker->arena, self->result->faults,
             source ? KEEP(&self->worker->arena, rename_fault_at, source->path, at.line, at.column,
                           what)
                    : message_copy(&self->worker->arena, what));
}

/* While some places are left to the user, the references between them and the rest must break. */
static void judge(Renamer *self, Trial *trial) {
    bool is_whole = !self->result->unwritten.count;
    Findings *findings = &trial->after->worker->findings;
    findings_sort(findings, &trial->after->run.sources);
    EACH (finding, *findings)
        if (is_whole && (*finding)->severity == SEVERITY_ERROR && !trial_had(trial, *finding))
            add_fault(self, trial->after, (*finding)->span, (*finding)->message);
    if (self->result->faults.count)
        return;
    const Span *last = NULL; /* an either-or value differs in two of its alternatives */
    EACH (difference, trial->differences) {
        if ((is_whole || !difference->is_lost_ref) &&
            !(last && same_place(self, *last, difference->value)))
            add_fault(self, self->session, difference->value, WORDS(rename_value_changes));
        last = &difference->value;
    }
    const Table *table =
        self->symbol.kind == SYMBOL_ROW ? trial_table(trial, self->symbol.row.table) : NULL;
    if (is_whole && table && row_named(&self->worker->arena, table, self->new) == NOT_FOUND)
        add_fault(self, self->session, self->symbol.definition, WORDS(rename_reads_otherwise));
}

static bool moves_are_free(Renamer *self) {
    EACH (each, self->result->repairs.files) {
        const Repair *repair = *each;
        FileInfo from, to;
        if (!repair->moved_to || input_info(self->worker, repair->moved_to, &to))
            continue;
        input_info(self->worker, repair->source->path, &from);
        if (memcmp(from.identity, to.identity, sizeof to.identity) != 0)
            return refuse(self,
                          SAY(rename_file_in_the_way, repair->source->path, repair->moved_to));
    }
    return true;
}

static bool read_back(Renamer *self) {
    repairs_settle(&self->result->repairs);
    if (!moves_are_free(self))
        return false;
    Trial trial;
    bool read = trial_begin(&trial, self->session, &self->result->repairs, (Strs){0});
    if (read)
        judge(self, &trial);
    trial_end(&trial);
    if (!read)
        return false;
    return !self->result->faults.count || refuse(self, SAY(rename_would_break, QUOTED(self->old)));
}

static bool name_is_fit(Renamer *self) {
    bool fit = self->new.len &&utf8_valid_length(self->new) == self->new.len;
    for (size_t at = 0; fit && at < self->new.len;)
        fit = !is_control(utf8_next(self->new, &at));
    if (!fit)
        return refuse(self, SAY(rename_bad_name));
    if (self->symbol.kind != SYMBOL_ROW)
        return true;
    const Table *table = self->symbol.row.table;
    if (!table->key)
        return refuse(self, SAY(rename_needs_key, table->name));
    return row_named(&self->worker->arena, table, self->new) == NOT_FOUND ||
           refuse(self, SAY(rename_key_taken, table->name, QUOTED(self->new)));
}

bool rename_plan(Session *session, const Mentions *mentions, Symbol symbol, Str name,
                 Renaming *renaming) {
    Worker *worker = session->worker;
    *renaming = (Renaming){0};
    Renamer self = {
        session, worker, renaming, symbol, symbol_name(&worker->arena, session, &symbol),
        name,    {0},    {0}};
    if (!name_is_fit(&self))
        return false;
    symbols_visit(&(UseQuery){session, mentions, NULL, keep_namesake, &self});
    gather_uses(&self);
    write_uses(&self);
    if (symbol.kind == SYMBOL_ROW) {
        rename_row_files(&self);
        rename_find_unproved(&self);
    }
    return (symbol.kind != SYMBOL_ROW || rename_sought_files(&self)) && read_back(&self);
}
