/* The values of the tables, and the rows, members and fields that they name. */
#include "compiler/session/symbol_walk.h"

#include "validators/base/unicode.h"

typedef struct SlotWalk {
    Arena *arena;
    SlotVisitor *visit;
    void *context;
} SlotWalk;

static bool is_one_string(const Slot *slot) {
    const Value *value = &slot->value;
    if (value->kind != VALUE_LIST && value->kind != VALUE_RECORD)
        return true;
    return (slot->type->kind == TYPE_RECORD && slot->type->pattern) || is_split(slot->type);
}

static void visit_slot(const SlotWalk *walk, Slot slot) {
    Value value = slot.value;
    if (!slot.scalar.source && is_one_string(&slot))
        slot.scalar = value_span(&value);
    walk->visit(&slot, walk->context);
    const Type *type = slot.type;
    const Record *record = record_of(type);
    for (size_t i = 0; value.kind == VALUE_LIST && item_of(type) && i < value.len; i++) {
        slot.type = item_of(type);
        slot.value = value.as.items[i];
        visit_slot(walk, slot);
    }
    const Field *outer = slot.field;
    bool are_declared = type->kind == TYPE_RECORD &&
                        !(outer && outer->type->kind == TYPE_MAP && outer->type->list.item == type);
    for (size_t i = 0;
         value.kind == VALUE_RECORD && record && i < MIN((size_t)value.len, record->fields.count);
         i++) {
        slot.field = are_declared ? record->fields.items[i] : outer;
        slot.type = record->fields.items[i]->type;
        slot.value = value.as.items[i];
        if (type->kind != TYPE_EITHER || slot.value.kind != VALUE_ABSENT)
            visit_slot(walk, slot);
    }
}

static bool reads(const Table *table, const char *path) {
    EACH (source, table->files)
        if (strcmp((*source)->path, path) == 0)
            return true;
    return false;
}

static void visit_table(const SlotWalk *walk, const Table *table) {
    Type row_type = {.kind = TYPE_RECORD, .record = table->record};
    const Type *type = arena_copy(walk->arena, &row_type, sizeof row_type);
    Arena scratch = {0};
    for (size_t id = 0; id < table->row_count; id++) {
        ArenaMark mark = arena_mark(&scratch);
        visit_slot(walk, (Slot){table, id, NULL, type, row_record(&scratch, table, id), {0}});
        arena_rewind(&scratch, mark);
    }
    arena_free(&scratch);
    if (table->foreign)
        visit_table(walk, table->foreign);
}

static void visit_game(const SlotWalk *walk, const Program *game, const char *path) {
    EACH (table, game->tables)
        if (!path || reads(*table, path))
            visit_table(walk, *table);
}

void slots_visit(Session *session, const char *path, SlotVisitor *visit, void *context) {
    EACH (game, session->games)
        visit_game(&(SlotWalk){&session->worker->arena, visit, context}, *game, path);
}

typedef struct Innermost {
    const Sources *sources;
    const char *path;
    uint32_t offset;
    Slot slot;
} Innermost;

static void keep_innermost(const Slot *slot, void *context) {
    Innermost *self = context;
    const Value *value = &slot->value, *best = &self->slot.value;
    /* A field that is left out has the place of its record, and one made of others has theirs. */
    bool is_empty = value->kind == VALUE_ABSENT || (value->kind == VALUE_LIST && !value->len);
    bool is_left_out = (is_empty && value->start == best->start && value->end == best->end) ||
                       (slot->field && slot->field->made_of.count);
    if (value->source && value->start <= self->offset && value->end >= self->offset &&
        !is_left_out &&
        (!self->slot.table || value->end - value->start <= best->end - best->start) &&
        strcmp(sources_get(self->sources, value->source)->path, self->path) == 0)
        self->slot = *slot;
}

bool slot_at(Session *session, const char *path, uint32_t offset, Slot *slot) {
    Innermost self = {&session->run.sources, path, offset, {0}};
    if (path)
        slots_visit(session, path, keep_innermost, &self);
    *slot = self.slot;
    return slot->table != NULL;
}

static bool is_among(char c, const char *set) {
    return c && strchr(set, c);
}

/* Checked rows keep no names, but every format writes one just before its value. */
static Span name_before(const Source *source, const Value *value, Str name) {
    uint32_t end = value->start;
    bool joined = false;
    while (end && is_among(source->text.ptr[end - 1], " \t\r\n\"':=>|-"))
        joined |= is_among(source->text.ptr[--end], ":=>");
    Str before = str_slice(source->text, 0, end);
    if (!joined || !str_ends_with(before, name))
        return (Span){0};
    uint32_t start = end - (uint32_t)name.len;
    bool whole = !start || !is_word_character(utf8_before(before, start));
    return whole ? (Span){source->id, start, end} : (Span){0};
}

/* An XML record is its element, name and all. */
static Span name_of_element(const Source *source, const Value *value, Str name) {
    Str rest = str_slice(source->text, MIN(value->start + 1, value->end), value->end);
    bool opens = source->format == FORMAT_XML && source->text.ptr[value->start] == '<' &&
                 str_starts_with(rest, name) && is_among(rest.ptr[name.len], " \t\r\n/>");
    return opens ? (Span){source->id, value->start + 1, value->start + 1 + (uint32_t)name.len}
                 : (Span){0};
}

static void walk_field_name(SymbolWalk *walk, const Field *field, const Value *value) {
    const Source *source = sources_get(walk->sources, value->source);
    Span name = name_of_element(source, value, field->name);
    name = name.source ? name : name_before(source, value, field->name);
    if (name.source && !source->header.source && source->format != FORMAT_NONE)
        walk_emit(walk, USE_REFERENCE, symbol_of_field(walk->sources, field), name);
}

static Str without_unit(Str title) {
    size_t end = 0;
    while (end < title.len && !is_among(title.ptr[end], "(["))
        end++;
    return str_trim(str_slice(title, 0, end ? end : title.len));
}

static Str letters_of(Arena *arena, Str name) {
    Str folded = text_fold(arena, name);
    Buf kept = {0};
    for (size_t at = 0, start = 0; at < folded.len; start = at) {
        int32_t point = utf8_next(folded, &at);
        if (point != '_' && is_word_character(point))
            buf_add(&kept, str_slice(folded, start, at));
    }
    return buf_finish(&kept, arena);
}

static const Field *field_spelt(Arena *arena, const Record *record, Str title) {
    const Field *exact = record_field(record, title);
    Str letters = letters_of(arena, title);
    EACH (field, record->fields)
        if (!exact && letters.len && str_equal(letters, letters_of(arena, (*field)->name)))
            return *field;
    return exact;
}

const Field *field_of_column(Arena *arena, const Record *record, Str title) {
    const Field *field = field_spelt(arena, record, title);
    return field ? field : field_spelt(arena, record, without_unit(title));
}

/* "attack.damage" names two fields. */
static void walk_column(SymbolWalk *walk, const Record *record, const Source *source, Str title) {
    ptrdiff_t dot = record_field(record, title) ? -1 : str_find(title, STR("."));
    Str name = dot < 0 ? title : str_slice(title, 0, (size_t)dot);
    const Field *field = field_of_column(walk->arena, record, name);
    if (!field) {
        if (dot >= 0 && *title.ptr >= '0' && *title.ptr <= '9')
            walk_column(walk, record, source, str_slice(title, (size_t)dot + 1, title.len));
        return;
    }
    name = field_spelt(walk->arena, record, name) ? name : without_unit(name);
    uint32_t start = (uint32_t)(name.ptr - source->text.ptr);
    walk_emit(walk, USE_REFERENCE, symbol_of_field(walk->sources, field),
              (Span){source->id, start, start + (uint32_t)name.len});
    const Type *type = item_of(field->type) ? item_of(field->type) : field->type;
    if (dot >= 0 && type->kind == TYPE_RECORD)
        walk_column(walk, type->record, source, str_slice(title, (size_t)dot + 1, title.len));
}

static void walk_columns(SymbolWalk *walk, const Record *record, const Source *source) {
    const char ends[] = {'"', '\t', '\r', '\n', source->separator, '\0'};
    uint32_t start = MAX(source->header.start, source_bom(source));
    for (uint32_t at = start; at <= source->header.end; at++) {
        if (at < source->header.end && !is_among(source->text.ptr[at], ends))
            continue;
        walk_column(walk, record, source, str_trim(str_slice(source->text, start, at)));
        start = at + 1;
    }
}

static void walk_reference(SymbolWalk *walk, const Type *type, const Value *value) {
    Use use = {USE_REFERENCE, symbol_of_row(value->as.table, value->len), value_span(value), {0}};
    if (type->kind == TYPE_ROW && type->ref.by) {
        Value copied = row_field(value->as.table, value->len, type->ref.by);
        use.copies = value_span(&copied);
    }
    walk_emit_use(walk, use);
}

static void walk_slot(const Slot *slot, void *context) {
    SymbolWalk *walk = context;
    const Value *value = &slot->value;
    if (!slot->field && slot->table->key && row_is_sound(slot->table, slot->row)) {
        Symbol row = symbol_of_row(slot->table, slot->row);
        walk_emit(walk, USE_DEFINITION, row, row.definition);
    }
    if (!slot->field || !walk_wants(walk, value->source))
        return;
    bool is_default = sources_get(walk->sources, value->source)->format == FORMAT_NONE;
    if (is_default && value->kind != VALUE_FORMULA)
        return;
    if (slot->type == slot->field->type ||
        (slot->field->type->kind == TYPE_LIST && slot->type == item_of(slot->field->type)))
        walk_field_name(walk, slot->field, value);
    if (value->kind == VALUE_ROW)
        walk_reference(walk, slot->type, value);
    else if (value->kind == VALUE_ENUM)
        walk_emit(walk, USE_REFERENCE,
                  symbol_of_member(walk->sources, value->as.enumeration, value->len),
                  value_span(value));
    else if (value->kind == VALUE_FORMULA)
        walk_fn(walk, value->as.formula);
}

void walk_rows(SymbolWalk *walk) {
    visit_game(&(SlotWalk){walk->arena, walk_slot, walk}, walk->game, walk->query->path);
    EACH (table, walk->game->tables)
        EACH (source, (*table)->files)
            if ((*source)->header.source && walk_wants(walk, (*source)->id))
                walk_columns(walk, (*table)->record, *source);
}
