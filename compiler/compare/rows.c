/* The changes to one table's rows, field by field. */
#include "compiler/compare/comparer.h"
#include "compiler/emit/interface.h"

enum { MOST_HINTS = 12, SUMMARY_BYTES = 400 };

/* A changed value or key, with what tells whether it is inherited. */
typedef struct Edit {
    Change change;
    size_t id;
    Span old_span;
    struct Edit *origin;
} Edit;

typedef struct RowComparer {
    Comparer *comparer;
    TablePair *pair;
    size_t ids[2];
    VEC(Edit *) edits;
} RowComparer;

static bool same_text(const char *one, const char *other) {
    return one && other ? strcmp(one, other) == 0 : one == other;
}

static void add_hint(Comparer *comparer, Value value) {
    if (value.kind == VALUE_NUMBER && comparer->hints.count < MOST_HINTS)
        PUSH(comparer->arena, comparer->hints, value);
}

static void touch(RowComparer *rows, Pairing *pairing) {
    for (; pairing; pairing = pairing->parent)
        pairing->changed = true;
    TablePair *pair = rows->pair;
    if (pair->touches[rows->ids[AFTER]] != TOUCHED)
        add_hint(rows->comparer, row_key(pair->tables[AFTER], rows->ids[AFTER]));
    pair->touches[rows->ids[AFTER]] = TOUCHED;
    pair->is_touched = true;
}

static void mark_within(Pairing *pairing) {
    pairing->changed = true;
    if (pairing->item)
        mark_within(pairing->item);
    EACH (part, pairing->parts)
        mark_within(*part);
}

static void add_edit(RowComparer *rows, Pairing *pairing, const char *path, const Value values[2]) {
    Comparer *comparer = rows->comparer;
    Edit *edit = NEW(comparer->arena, Edit);
    *edit = (Edit){{.kind = CHANGE_CHANGED,
                    .table = rows->pair->name,
                    .field = path,
                    .span = value_span(&values[AFTER])},
                   .id = rows->ids[AFTER],
                   .old_span = value_span(&values[BEFORE])};
    for (Side side = BEFORE; side <= AFTER; side++) {
        edit->change.values[side] =
            shown_value(comparer, comparer->arena, side, pairing->types[side], &values[side]);
        add_hint(comparer, values[side]);
    }
    touch(rows, pairing);
    mark_within(pairing);
    /* A value that reads the same has changed only in what it leads to. */
    if (same_text(edit->change.values[BEFORE], edit->change.values[AFTER]))
        return;
    remark_on(comparer, &edit->change, pairing, values);
    PUSH(comparer->arena, rows->edits, edit);
}

static void compare_values(RowComparer *rows, Pairing *pairing, const char *path, Value before,
                           Value after);

static void compare_parts(RowComparer *rows, const Pairing *record, const char *path, Value before,
                          Value after) {
    EACH (it, record->parts) {
        Pairing *part = *it;
        const char *inner = record->kind == PAIRING_EITHER
                                ? path
                                : format(rows->comparer->arena, "%s.%.*s", path,
                                         STR_ARG(part->fields[AFTER]->name));
        compare_values(rows, part, inner, before.as.items[part->fields[BEFORE]->slot],
                       after.as.items[part->fields[AFTER]->slot]);
    }
}

static bool same_alternative(const Pairing *either, Value before, Value after) {
    EACH (part, either->parts)
        if (before.as.items[(*part)->fields[BEFORE]->slot].kind != VALUE_ABSENT)
            return after.as.items[(*part)->fields[AFTER]->slot].kind != VALUE_ABSENT;
    return false;
}

/* How many of the items from `from` on come before the one that equals `item`; else all. */
static size_t distance_to(RowComparer *rows, const Pairing *items, Side side, const Value *item,
                          Value list, size_t from) {
    for (size_t at = from; at < list.len && at < from + 64; at++)
        if (same_value(rows->comparer, items, side == BEFORE ? item : &list.as.items[at],
                       side == BEFORE ? &list.as.items[at] : item))
            return at - from;
    return SIZE_MAX;
}

/* An item is taken for added or removed only where that brings the lists back in step. */
static void compare_items(RowComparer *rows, const Pairing *list, const char *path, Value before,
                          Value after) {
    for (size_t i = 0, k = 0; i < before.len || k < after.len;) {
        Value old = i < before.len ? before.as.items[i] : (Value){0};
        Value new = k < after.len ? after.as.items[k] : (Value){0};
        if (i < before.len && k < after.len && before.len - i != after.len - k) {
            size_t added = distance_to(rows, list->item, BEFORE, &old, after, k);
            size_t removed = distance_to(rows, list->item, AFTER, &new, before, i);
            if (added < removed)
                old = (Value){0};
            else if (removed < added)
                new = (Value){0};
        }
        bool is_removal = new.kind == VALUE_ABSENT &&old.kind != VALUE_ABSENT;
        bool is_addition = old.kind == VALUE_ABSENT && new.kind != VALUE_ABSENT;
        compare_values(rows, list->item,
                       format(rows->comparer->arena, "%s[%zu]", path, is_removal ? i : k), old,
                       new);
        i += !is_addition && i < before.len;
        k += !is_removal && k < after.len;
    }
}

static void compare_entries(RowComparer *rows, const Pairing *map, const char *path,
                            const Value maps[2]) {
    Comparer *comparer = rows->comparer;
    for (Side side = BEFORE; side <= AFTER; side++) {
        for (size_t i = 0; i < maps[side].len; i++) {
            const Value *entry = &maps[side].as.items[i];
            const Value *other = entry_like(comparer, map, side, entry, &maps[!side], i);
            if (entry->kind != VALUE_RECORD || (other && side == BEFORE))
                continue;
            Value values[2] = {0};
            values[side] = entry->as.items[1];
            values[!side] = other ? other->as.items[1] : (Value){0};
            const char *key = shown_value(comparer, comparer->arena, side, NULL, entry->as.items);
            compare_values(rows, map->item->parts.items[1],
                           format(comparer->arena, "%s[%s]", path, key ? key : ""), values[BEFORE],
                           values[AFTER]);
        }
    }
}

static void compare_values(RowComparer *rows, Pairing *pairing, const char *path, Value before,
                           Value after) {
    if (same_value(rows->comparer, pairing, &before, &after))
        return;
    const Value values[] = {before, after};

    bool are_lists = before.kind == VALUE_LIST && after.kind == VALUE_LIST;
    bool are_records = before.kind == VALUE_RECORD && after.kind == VALUE_RECORD;
    if (are_records &&
        (pairing->kind == PAIRING_RECORD || same_alternative(pairing, before, after)))
        compare_parts(rows, pairing, path, before, after);
    else if (are_lists && pairing->kind == PAIRING_MAP && pairing->item->parts.count == 2)
        compare_entries(rows, pairing, path, values);
    else if (are_lists && pairing->kind == PAIRING_LIST && pairing->item->parts.count)
        compare_items(rows, pairing, path, before, after);
    else
        add_edit(rows, pairing, path, values);
}

static const Translation *translation_like(const Table *table, const Translation *other) {
    EACH (translation, table->translations)
        if (str_equal(translation->name, other->name) && !translation->columns.count)
            return translation;
    return NULL;
}

static Value text_in(const RowComparer *rows, Side side, const Translation *translation,
                     Str language) {
    const Strs *languages = &rows->comparer->versions[side].game->languages;
    for (size_t i = 0; i < languages->count; i++)
        if (str_equal(languages->items[i], language) && i != translation->source_language)
            return translated_value(translation, rows->ids[side], i);
    return (Value){0};
}

/* Those that have a row for each language, which are in none of the table's own fields. */
static void compare_translations(RowComparer *rows, Strs languages) {
    Comparer *comparer = rows->comparer;
    EACH (after, rows->pair->tables[AFTER]->translations) {
        const Translation *before = translation_like(rows->pair->tables[BEFORE], after);
        Pairing *part = map_get(&comparer->pairings, address_key(&after->source));
        if (!before || !part || after->columns.count)
            continue;
        EACH (language, languages) {
            Value old = text_in(rows, BEFORE, before, *language),
                  new = text_in(rows, AFTER, after, *language);
            if (!same_value(comparer, part, &old, &new))
                compare_values(
                    rows, part,
                    format(comparer->arena, "%.*s[%.*s]", STR_ARG(after->name), STR_ARG(*language)),
                    old, new);
        }
    }
}

static void compare_fields(RowComparer *rows) {
    const TablePair *pair = rows->pair;
    EACH (it, pair->row->parts) {
        Pairing *part = *it;
        if (part->is_key)
            continue;
        Value before = row_field(pair->tables[BEFORE], rows->ids[BEFORE], part->fields[BEFORE]);
        Value after = row_field(pair->tables[AFTER], rows->ids[AFTER], part->fields[AFTER]);
        if (same_value(rows->comparer, part, &before, &after))
            continue;
        if (part->fields[AFTER]->made_of.count) /* it follows the fields that it is made of */
            touch(rows, part);
        else
            compare_values(rows, part, kept_text(rows->comparer, part->fields[AFTER]->name), before,
                           after);
    }
}

/* Spares most rows of a large table from being unpacked. Cells that are packed alike hold equal
   numbers, members and ids, and text at the same places. */
static bool is_written_alike(const RowComparer *rows) {
    const PackedRows *before = rows->pair->tables[BEFORE]->store.packed,
                     *after = rows->pair->tables[AFTER]->store.packed;
    size_t old = rows->ids[BEFORE], new = rows->ids[AFTER];
    if (rows->comparer->rules_differ || !before || !after || old >= before->count ||
        new >= after->count || before->source->format != after->source->format)
        return false;
    for (size_t slot = 0; slot < after->width; slot++)
        if (packed_get(before, old, slot) != packed_get(after, new, slot))
            return false;
    return str_equal(
        str_slice(before->source->text, before->lines[old].start, before->lines[old].end),
        str_slice(after->source->text, after->lines[new].start, after->lines[new].end));
}

static Strs languages_of_both(Comparer *comparer) {
    Strs all = {0};
    Map seen = {0};
    for (Side side = BEFORE; side <= AFTER; side++) {
        EACH (language, comparer->versions[side].game->languages) {
            void **slot = map_slot(comparer->arena, &seen, *language);
            if (!*slot)
                PUSH(comparer->arena, all, *language);
            *slot = comparer;
        }
    }
    return all;
}

static bool same_place(Span a, Span b) {
    return a.source && a.source == b.source && a.start == b.start;
}

/* An inherited value keeps the place where it is written. */
static bool is_inherited_from(const Edit *edit, const Edit *base) {
    return edit->change.kind == CHANGE_CHANGED &&
           same_text(edit->change.values[BEFORE], base->change.values[BEFORE]) &&
           same_text(edit->change.values[AFTER], base->change.values[AFTER]) &&
           (same_place(edit->change.span, base->change.span) ||
            same_place(edit->old_span, base->old_span));
}

static Str edit_key(Arena *arena, size_t id, const char *path) {
    return str_of(format(arena, "%zu %s", id, path ? path : ""));
}

static void find_origins(RowComparer *rows) {
    const Table *table = rows->pair->tables[AFTER];
    Arena arena = {0};
    Map edits = {0};
    EACH (edit, rows->edits)
        *map_slot(&arena, &edits, edit_key(&arena, (*edit)->id, (*edit)->change.field)) = *edit;
    EACH (it, rows->edits) {
        Value base = row_field(table, (*it)->id, table->base);
        Edit *origin = base.kind == VALUE_ROW
                           ? map_get(&edits, edit_key(&arena, base.len, (*it)->change.field))
                           : NULL;
        if (!origin || !is_inherited_from(*it, origin))
            continue;
        while (origin->origin) /* which also keeps a loop of bases from closing */
            origin = origin->origin;
        (*it)->origin = origin == *it ? NULL : origin;
    }
    EACH (it, rows->edits) {
        Edit *origin = (*it)->origin;
        while (origin && origin->origin)
            origin = origin->origin;
        if (!origin)
            continue;
        if (!origin->change.heirs)
            origin->change.heirs = NEW(rows->comparer->arena, RowList);
        add_to_rows(rows->comparer, origin->change.heirs, AFTER, table, (*it)->id);
    }
    arena_free(&arena);
}

static Change row_change(const RowComparer *rows, ChangeKind kind, Side side, size_t id) {
    const Table *table = rows->pair->tables[side];
    return (Change){
        .kind = kind,
        .table = rows->pair->name,
        .row = row_name(rows->comparer, side, table, id),
        .span = row_span(table, id),
        .note = kind == CHANGE_ID_MOVED ? NULL : note_on(rows->comparer, rows->pair, side, id)};
}

static const char *constant_of(const RowComparer *rows, Side side, size_t id) {
    const Version *version = &rows->comparer->versions[AFTER];
    return c_row_constant(version->worker, version->game, rows->pair->tables[side], id);
}

/* The fields that say something: not the key, nor those that are absent, empty or the default. */
static const char *summary_of(const RowComparer *rows, size_t id) {
    const Table *table = rows->pair->tables[AFTER];
    Buf text = {0};
    EACH (it, table->record->fields) {
        const Field *field = *it;
        const Pairing *part = map_get(&rows->comparer->pairings, address_key(it));
        Value value = row_field(table, id, field);
        bool is_empty = (value.kind == VALUE_LIST || value.kind == VALUE_TEXT) && !value.len;
        if ((part && part->is_key) || field->is_key || !value_known(&value) || is_empty ||
            text.len > SUMMARY_BYTES ||
            (value.kind == field->default_value.kind && value_equal(&value, &field->default_value)))
            continue;
        bool is_list = value.kind == VALUE_LIST && value.len > 1,
             is_record = field->type->kind == TYPE_RECORD;
        buf_printf(&text, is_list || is_record ? "%s%.*s (%s)" : "%s%.*s %s", text.len ? ", " : "",
                   STR_ARG(field->name),
                   shown_value(rows->comparer, rows->comparer->arena, AFTER, field->type, &value));
    }
    return buf_finish(&text, rows->comparer->arena).ptr;
}

static void add_lone_rows(RowComparer *rows, Side side) {
    TablePair *pair = rows->pair;
    for (size_t id = 0; id < pair->tables[side]->row_count; id++) {
        if (pair->partners[side][id] != NO_ROW)
            continue;
        pair->is_rearranged = true;
        if (pair->tables[!side]->broken)
            continue;
        Change change = row_change(rows, side == BEFORE ? CHANGE_REMOVED : CHANGE_ADDED, side, id);
        if (side == BEFORE)
            change.name = constant_of(rows, BEFORE, id);
        else
            change.note->summary = summary_of(rows, id);
        change.breaking = side == BEFORE;
        add_change(rows->comparer, change);
    }
}

static void compare_keys(RowComparer *rows) {
    Comparer *comparer = rows->comparer;
    const Table *const *tables = rows->pair->tables;
    Value keys[2];
    for (Side side = BEFORE; side <= AFTER; side++)
        keys[side] = table_key_fields(tables[side]).count
                         ? row_key(tables[side], rows->ids[side])
                         : row_field(tables[side], rows->ids[side], tables[side]->dense);
    if (same_plain(comparer, &keys[BEFORE], &keys[AFTER]))
        return;
    Change change = row_change(rows, CHANGE_RENAMED, AFTER, rows->ids[AFTER]);
    change.values[BEFORE] = row_name(comparer, BEFORE, tables[BEFORE], rows->ids[BEFORE]);
    change.values[AFTER] = change.row;
    const char *constant = constant_of(rows, BEFORE, rows->ids[BEFORE]);
    change.breaking = constant && !same_text(constant, constant_of(rows, AFTER, rows->ids[AFTER]));
    change.name = change.breaking ? constant : NULL;
    Edit *edit = arena_copy(comparer->arena, &(Edit){change, .id = rows->ids[AFTER]}, sizeof *edit);
    PUSH(comparer->arena, rows->edits, edit);
    rows->pair->is_rearranged = true;
    EACH (part, rows->pair->row->parts)
        if ((*part)->is_key)
            touch(rows, *part);
}

static void add_moves(RowComparer *rows) {
    TablePair *pair = rows->pair;
    for (size_t id = 0; id < pair->tables[AFTER]->row_count; id++) {
        uint32_t old = pair->partners[AFTER][id];
        if (old == NO_ROW || old == id)
            continue;
        Change change = row_change(rows, CHANGE_ID_MOVED, AFTER, id);
        change.breaking = pair->is_rearranged = true;
        change.values[BEFORE] = format(rows->comparer->arena, "%zu", (size_t)old);
        change.values[AFTER] = format(rows->comparer->arena, "%zu", id);
        add_change(rows->comparer, change);
    }
}

void compare_rows(Comparer *comparer, TablePair *pair) {
    RowComparer rows = {.comparer = comparer, .pair = pair};
    const Table *table = pair->tables[AFTER];
    Strs languages = table->language ? languages_of_both(comparer) : (Strs){0};
    add_lone_rows(&rows, BEFORE);
    add_lone_rows(&rows, AFTER);
    for (size_t id = 0; id < table->row_count; id++) {
        rows.ids[BEFORE] = pair->partners[AFTER][id];
        rows.ids[AFTER] = id;
        if (rows.ids[BEFORE] == NO_ROW)
            continue;
        if (pair->may_be_renamed)
            compare_keys(&rows);
        if (!pair->is_same[id] && !is_written_alike(&rows))
            compare_fields(&rows);
        if (languages.count)
            compare_translations(&rows, languages);
    }
    if (table->base)
        find_origins(&rows);
    EACH (it, rows.edits) {
        if ((*it)->origin)
            continue;
        Change *change = add_change(comparer, (*it)->change);
        change->row = row_name(comparer, AFTER, table, (*it)->id);
        if (!change->span.source) /* a value that is absent, or the default, is written nowhere */
            change->span = row_span(table, (*it)->id);
        change->note = note_on(comparer, pair, AFTER, (*it)->id);
    }
    if (pair->is_partial)
        leave_out(comparer, SAY(diff_table_partial, pair->name));
    else
        add_moves(&rows);
}
