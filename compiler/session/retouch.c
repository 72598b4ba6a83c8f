#include "compiler/session/retouch.h"

#include "compiler/session/shared_fields.h"
#include "validators/base/limits.h"
#include "validators/checks/checks.h"
#include "validators/load.h"

/* An edit costs its file's size, but never less than a fiftieth of the whole allowance. */
enum { MOST_SPENT = 8 << 20, LEAST_COST = MOST_SPENT / 50 };

/* In the current text. */
typedef struct RowPlace {
    size_t id;
    uint32_t start, end;
} RowPlace;

/* Bytes from..to of the current text give way to others. */
typedef struct Splice {
    uint32_t from, to, growth; /* the last wraps around when the text shrinks */
    RowPlace row;
    size_t position; /* of that row in its file */
    Source *edited;
} Splice;

/* Whether each row comes from one place in one file, and is checked by itself. */
static bool is_plain(const Table *table) {
    bool plain = !table->broken && table->store.rows && table->store.file_order && !table->base &&
                 !table->language && !table->waivers.count && !table->from.transposed;
    EACH (path, table->from.paths)
        plain &= str_find(value_text(path), STR("{")) < 0;
    return plain;
}

static bool begin(Session *session, Retouching *state, const Source *source) {
    Arena *arena = &session->worker->arena;
    const Program *game = session->games.items[0];
    size_t readers = 0;
    EACH (table, game->tables) {
        if ((*table)->lost_keys)
            return false;
        EACH (file, (*table)->files) {
            if (strcmp((*file)->path, source->path) == 0) {
                state->table = *table;
                readers++;
            }
        }
    }
    if (readers != 1 || game->broken || game->overlays.count || !is_plain(state->table) ||
        source->sheet || source->encoding != ENCODING_UTF8)
        return false;
    for (size_t position = 0; position < state->table->row_count; position++) {
        size_t id = state->table->store.file_order[position];
        Span span = row_span(state->table, id);
        if (span.source == source->id)
            PUSH(arena, state->rows, (RowPlace){id, span.start, span.end});
    }
    state->original = state->current = source;
    state->request = table_request(arena, state->table);
    state->shared = shared_fields(arena, game, state->table);
    return true;
}

static size_t common_start(const char *a, const char *b, size_t most) {
    enum { STRIDE = 256 };
    size_t at = 0;
    while (at + STRIDE <= most && memcmp(a + at, b + at, STRIDE) == 0)
        at += STRIDE;
    while (at < most && a[at] == b[at])
        at++;
    return at;
}

static bool find_splice(const Retouching *state, Str text, Splice *splice) {
    Str old = state->current->text;
    size_t from = common_start(old.ptr, text.ptr, MIN(old.len, text.len));
    *splice = (Splice){.from = (uint32_t)from, .growth = (uint32_t)(text.len - old.len)};
    while (splice->position < state->rows.count && state->rows.items[splice->position].end < from)
        splice->position++;
    if (splice->position == state->rows.count)
        return false;
    splice->row = state->rows.items[splice->position];
    size_t to = splice->row.end, rest = old.len - to;
    if (splice->row.start > from || text.len < from + rest ||
        memcmp(old.ptr + to, text.ptr + text.len - rest, rest) != 0)
        return false;
    while (to > from && to + text.len > from + old.len &&
           old.ptr[to - 1] == text.ptr[to - 1 + text.len - old.len])
        to--;
    splice->to = (uint32_t)to;
    return true;
}

static bool holds_any(Str text, const char *bytes) {
    for (size_t i = 0; i < text.len; i++)
        if (text.ptr[i] && strchr(bytes, text.ptr[i]))
            return true;
    return false;
}

static bool has_decimal_mark(Str row) {
    for (size_t i = 1; i + 1 < row.len; i++)
        if ((row.ptr[i] == '.' || row.ptr[i] == ',') &&
            holds_any(str_slice(row, i + 1, i + 2), "0123456789"))
            return true;
    return false;
}

/* A YAML anchor lends a row's values to others, and one cell of a CSV file may settle which mark
   its decimals have. */
static bool may_reach_other_rows(const Retouching *state, const Splice *splice, Str text) {
    enum { NEIGHBOURS = 20 };
    const Source *source = state->current;
    if (source->format == FORMAT_YAML)
        return holds_any(str_slice(source->text, splice->row.start, splice->row.end), "&") ||
               holds_any(str_slice(text, splice->row.start, splice->row.end + splice->growth), "&");
    size_t from = splice->from - MIN(splice->from - splice->row.start, (uint32_t)NEIGHBOURS);
    uint32_t to = MIN(splice->to + NEIGHBOURS, splice->row.end);
    return source->header.source && (has_decimal_mark(str_slice(source->text, from, to)) ||
                                     has_decimal_mark(str_slice(text, from, to + splice->growth)));
}

/* Only spares the reading: what has changed is known for sure afterwards. */
static bool seems_shared(const Retouching *state, const Splice *splice) {
    EACH (field, state->table->record->fields) {
        Value value = row_field(state->table, splice->row.id, *field);
        if (shared_part_holds(state->shared, *field, &value,
                              (Span){state->current->id, splice->from, splice->to}))
            return true;
    }
    return false;
}

/* False unless every other row is where the edit should leave it. */
static bool read_row(Worker *worker, Retouching *state, Splice *splice, Str text, Value *row) {
    size_t findings = worker->findings.count;
    splice->edited = sources_add_text(&worker->run->sources, state->current->path, text);
    Rows rows = read_rows(worker, splice->edited, state->request);
    splice->edited->header = rows.header;
    if (rows.broken || worker->findings.count > findings || rows.count != state->rows.count ||
        !rows.items || splice->edited->separator != state->current->separator)
        return false;
    for (size_t i = 0; i < rows.count; i++) {
        RowPlace *place = &state->rows.items[i];
        place->start += i > splice->position ? splice->growth : 0;
        place->end += i >= splice->position ? splice->growth : 0;
        if (rows.items[i].start != place->start || rows.items[i].end != place->end)
            return false;
    }
    *row = rows.items[splice->position];
    return true;
}

static bool is_of_row_checks(const Finding *finding) {
    /* Other passes give none of these. The last stands for the authors' own checks. */
    static const Rule rules[] = {RULE_MISSING_FIELD,
                                 RULE_UNKNOWN_FIELD,
                                 RULE_WRONG_TYPE,
                                 RULE_OUT_OF_RANGE,
                                 RULE_TOO_PRECISE,
                                 RULE_BAD_LENGTH,
                                 RULE_PATTERN_MISMATCH,
                                 RULE_EMPTY_ITEM,
                                 RULE_UNKNOWN_VALUE,
                                 RULE_BAD_DICE,
                                 RULE_BAD_HTML,
                                 RULE_DUPLICATE_ITEM,
                                 RULE_UNKNOWN_REF,
                                 RULE_REPLACEMENT_CHARACTER,
                                 RULE_DOUBLE_ENCODING,
                                 RULE_CONTROL_CHARACTER,
                                 RULE_COUNT};
    Rule rule = rule_named(str_of(finding->rule));
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (rule == rules[i])
            return true;
    return false;
}

/* False for a place in the edited row, or in an earlier text. */
static bool move_span(const Session *session, const Retouching *state, const Splice *splice,
                      Span *span) {
    if (span->source != state->current->id) {
        const Source *source = sources_get(&session->run.sources, span->source);
        return !source || source == splice->edited ||
               strcmp(source->path, state->current->path) != 0;
    }
    bool is_after = span->start >= splice->row.end;
    if (!is_after && span->end > splice->row.start)
        return false;
    uint32_t growth = is_after ? splice->growth : 0;
    *span = (Span){splice->edited->id, span->start + growth, span->end + growth};
    return true;
}

static bool move_finding(Session *session, const Retouching *state, const Splice *splice,
                         Finding *finding) {
    bool moved = move_span(session, state, splice, &finding->span);
    EACH (note, finding->notes)
        moved &= move_span(session, state, splice, &note->span);
    if (finding->fix && finding->fix->span.source == state->current->id) {
        Fix *fix = arena_copy(&session->worker->arena, finding->fix, sizeof *fix);
        moved &= move_span(session, state, splice, &fix->span);
        finding->fix = fix;
    }
    return moved;
}

/* Drops the row's own findings, and moves the others into the new text. */
static bool carry_findings(Session *session, const Retouching *state, const Splice *splice) {
    Findings *findings = &session->worker->findings;
    size_t kept = 0;
    EACH (each, *findings) {
        const Site *site = (*each)->site;
        bool is_own = site && site->table == state->table && site->row == (int64_t)splice->row.id;
        if (is_own && is_of_row_checks(*each))
            continue;
        if (is_own || !move_finding(session, state, splice, *each))
            return false;
        findings->items[kept++] = *each;
    }
    findings->count = kept;
    return true;
}

/* A reference into a table without files stays a key, and has that table warned of. */
static bool has_loose_key(const Type *type, const Value *value) {
    if (type->kind == TYPE_ROW)
        return value_known(value) && value->kind != VALUE_ROW;
    for (size_t i = 0; (value->kind == VALUE_LIST || value->kind == VALUE_RECORD) && i < value->len;
         i++)
        if (has_loose_key(item_of(type) ? item_of(type) : type->record->fields.items[i]->type,
                          &value->as.items[i]))
            return true;
    return false;
}

static bool check_row(Session *session, const Retouching *state, size_t id, Value row) {
    Worker *worker = session->worker;
    Program *game = session->games.items[0];
    const Table *table = state->table;
    Value old = table->store.rows[id];
    table->store.rows[id] = row;
    check_fields(worker, game, table, id);
    row = table->store.rows[id];
    if (old.kind != VALUE_RECORD || row.kind != VALUE_RECORD)
        return false;
    EACH (field, table->record->fields) {
        const Value *before = &old.as.items[(*field)->slot], *now = &row.as.items[(*field)->slot];
        if (!values_are_same(before, now) &&
            (shared_part_differs(state->shared, *field, before, now) ||
             has_loose_key((*field)->type, before) || has_loose_key((*field)->type, now)))
            return false;
    }
    check_conditions(worker, game, table, id);
    return true;
}

bool session_retouch(Session *session, Retouching *state, const Source *source, Str text) {
    Worker *worker = session->worker;
    if (worker->io_error || session->games.count != 1 || text.len > LIMIT_FILE_BYTES ||
        (state->original ? state->original != source : !begin(session, state, source)))
        return false;
    if (str_equal(text, state->current->text))
        return true;
    Splice splice;
    Value row;
    if (state->spent > MOST_SPENT || !find_splice(state, text, &splice) ||
        seems_shared(state, &splice) || may_reach_other_rows(state, &splice, text) ||
        !read_row(worker, state, &splice, text, &row) || !carry_findings(session, state, &splice))
        return false;
    size_t first = worker->findings.count;
    if (!check_row(session, state, splice.row.id, row))
        return false;
    for (size_t i = first; i < worker->findings.count; i++)
        if (!is_of_row_checks(worker->findings.items[i]) ||
            !move_finding(session, state, &splice, worker->findings.items[i]))
            return false;
    apply_policies(worker, session->games.items[0], first);
    state->current = splice.edited;
    state->spent += MAX(text.len, (size_t)LEAST_COST);
    return !worker->io_error;
}
