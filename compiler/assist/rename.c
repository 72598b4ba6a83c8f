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
static void add_origins(Renamer *self, Span name) {
    EACH (use, self->uses)
        if (same_place(self, use->span, name))
            return;
    PUSH(&self->worker->arena, self->uses, (Use){USE_DEFINITION, self->symbol, name, name});
    EACH (use, self->others)
        if (use->kind == USE_REFERENCE && use->copies.source && same_place(self, use->span, name))
            add_origins(self, use->copies);
}

/* An overlay may delete a row and give its key to another, which the same references then find. */
static void add_definitions(Renamer *self) {
    add_origins(self, self->symbol.definition);
    if (self->symbol.kind != SYMBOL_ROW)
        return;
    EACH (game, self->session->games) {
        const Table *table = program_table(*game, self->symbol.row.table->name);
        int64_t id = table ? row_named(&self->worker->arena, table, self->old) : NOT_FOUND;
        if (id != NOT_FOUND)
            add_origins(self, symbol_of_row(table, (size_t)id).definition);
    }
}

static void file_by_original(Renamer *self, Map *repeating, Uses uses) {
    Arena *arena = &self->worker->arena;
    EACH (use, uses) {
        void **list = map_slot(arena, repeating, place_key(arena, self->session, use->copies));
        *list = *list ? *list : NEW(arena, Uses);
        PUSH(arena, *(Uses *)*list, *use);
    }
}

/* Moves to `uses` whatever repeats the name, and whatever repeats those in turn. */
static void gather_uses(Renamer *self, const Mentions *mentions) {
    Arena *arena = &self->worker->arena;
    Map repeating = {0};
    file_by_original(self, &repeating, self->others);
    file_by_original(self, &repeating, mentions_of(arena, mentions, self->old));
    add_definitions(self);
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
            (Surroundings){.span = self->uses.items[i].span, .scalar = self->uses.items[i].span};
    slots_visit(self->session, NULL, note_surroundings, &survey);
    for (size_t i = 0; i < self->uses.count; i++)
        if (!write_use(self, survey.around[i]))
            PUSH(&self->worker->arena, self->result->unwritten, survey.around[i].span);
}

static void add_fault(Renamer *self, Session *session, Span span, const Message *what) {
    Sources *sources = &session->run.sources;
    const Source *source = sources_get(sources, span.source);
    Position at = source_position(sources, span.source, span.start);
    Arena *arena = &self->worker->arena;
    if (self->result->faults.count == MOST_FAULTS_SHOWN)
        return;
    /* Several games may have it, and so may two alternatives of an either-or value. */
    void **seen = map_slot(arena, &self->faulted,
                           str_of(format(arena, "%p %s", (const void *)what->phrase,
                                         place_key(arena, session, span).ptr)));
    if (!*seen)
        PUSH(arena, self->result->faults,
             source ? KEEP(arena, rename_fault_at, source->path, at.line, at.column, what)
                    : message_copy(arena, what));
    *seen = self;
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
    EACH (difference, trial->differences)
        if (is_whole || !difference->is_lost_ref)
            add_fault(self, self->session, difference->value, WORDS(rename_value_changes));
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
    EACH (game, self->session->games) {
        const Table *own = program_table(*game, table->name);
        if (own && row_named(&self->worker->arena, own, self->old) != NOT_FOUND &&
            row_named(&self->worker->arena, own, self->new) != NOT_FOUND)
            return refuse(self, SAY(rename_key_taken, table->name, QUOTED(self->new)));
    }
    return true;
}

static bool plan(Renamer *self, const Mentions *mentions) {
    if (!name_is_fit(self))
        return false;
    symbols_visit(&(UseQuery){self->session, mentions, NULL, keep_namesake, self});
    if (self->symbol.kind == SYMBOL_ROW || self->symbol.kind == SYMBOL_MEMBER)
        rename_find_keyed(self);
    gather_uses(self, mentions);
    write_uses(self);
    if (self->symbol.kind != SYMBOL_ROW)
        return read_back(self);
    rename_row_files(self);
    rename_find_unproved(self);
    return rename_sought_files(self) && read_back(self);
}

bool rename_plan(Session *session, const Mentions *mentions, Symbol symbol, Str name,
                 Renaming *renaming) {
    Worker *worker = session->worker;
    *renaming = (Renaming){0};
    Renamer self = {
        session,    worker, renaming, symbol, .old = symbol_name(&worker->arena, session, &symbol),
        .new = name};
    size_t games = session->games.count, findings = worker->findings.count;
    bool is_planned = session_open_lower(session) && plan(&self, mentions);
    session->has_lower_games = false;
    session->games.count = MIN(session->games.count, games);
    worker->findings.count = MIN(worker->findings.count, findings);
    return is_planned;
}
