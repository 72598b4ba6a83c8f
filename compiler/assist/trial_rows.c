/* Compares every value before some edits with the one that stands in its place after them. */
#include <stdlib.h>

#include "compiler/assist/trial.h"

enum { LOST = -1 };

typedef struct Pairing {
    const Table *before, *after;
    int64_t *ids; /* in `after`, of each row of `before` */
} Pairing;

typedef struct Comparison {
    Trial *trial;
    Arena *arena;
    VEC(Pairing *) pairings;
    Map by_table;
} Comparison;

typedef struct PlacedRow {
    Spot spot;
    size_t id;
} PlacedRow;

static int compare_files(Spot a, Spot b) {
    int order = strcmp(a.path, b.path);
    return order ? order : strcmp(a.sheet, b.sheet);
}

static int by_spot(const void *left, const void *right) {
    const PlacedRow *a = left, *b = right;
    int order = compare_files(a->spot, b->spot);
    if (order || a->spot.start != b->spot.start)
        return order ? order : a->spot.start < b->spot.start ? -1 : 1;
    return a->id < b->id ? -1 : a->id > b->id;
}

static PlacedRow *placed_rows(Comparison *self, const Table *table, bool is_before) {
    PlacedRow *rows = NEW_ARRAY(self->arena, PlacedRow, table->row_count + 1);
    for (size_t id = 0; id < table->row_count; id++) {
        Span span = row_span(table, id);
        rows[id] = (PlacedRow){
            is_before ? trial_spot(self->trial, span) : spot_of(self->trial->after, span), id};
    }
    qsort(rows, table->row_count, sizeof *rows, by_spot);
    return rows;
}

static void differ(Comparison *self, Difference difference) {
    PUSH(&self->trial->before->worker->arena, self->trial->differences, difference);
}

/* Rows are paired by their places, since an edit may change a key, an id or a file's name. Only a
   file that had lost rows to a fault may gain some. */
static void pair_rows(Comparison *self, Pairing *pairing) {
    size_t count = pairing->before->row_count, new_count = pairing->after->row_count, next = 0;
    const PlacedRow *old = placed_rows(self, pairing->before, true);
    const PlacedRow *new = placed_rows(self, pairing->after, false);
    pairing->ids = NEW_ARRAY(self->arena, int64_t, count);
    for (size_t i = 0; i < count; i++) {
        int order = 1;
        for (; next < new_count; next++) {
            order = compare_files(new[next].spot, old[i].spot);
            if (order > 0 || (!order && new[next].spot.end >= old[i].spot.start))
                break;
        }
        bool found = next < new_count && !order && new[next].spot.start <= old[i].spot.end;
        pairing->ids[old[i].id] = found ? (int64_t) new[next++].id : LOST;
    }
    if (!pairing->before->broken && (new_count > count || pairing->after->broken))
        differ(self, (Difference){0});
}

static const Pairing *pairing_of(const Comparison *self, const Table *table) {
    return map_get(&self->by_table, (Str){(const char *)&table, sizeof(const Table *)});
}

/* An edit may put quotes around a value, or take them away. */
static bool same_edge(Str text, uint32_t a, uint32_t b) {
    uint32_t between = MIN(a, b);
    return a == b || (MAX(a, b) == between + 1 && between < text.len &&
                      (text.ptr[between] == '"' || text.ptr[between] == '\''));
}

static bool same_extent(Comparison *self, const Value *old, const Value *new) {
    Spot wanted = trial_spot(self->trial, value_span(old));
    Spot found = spot_of(self->trial->after, value_span(new));
    const Source *source = sources_get(&self->trial->after->run.sources, new->source);
    return source && !compare_files(wanted, found) &&
           same_edge(source->text, wanted.start, found.start) &&
           same_edge(source->text, wanted.end, found.end);
}

static bool same_row(Comparison *self, const Value *old, const Value *new) {
    const Pairing *target = pairing_of(self, old->as.table);
    return new->kind == VALUE_ROW &&target && target->after == new->as.table &&
           target->ids[old->len] == new->len;
}

static bool same_scalar(Comparison *self, const Value *old, const Value *new) {
    bool edited = trial_touches(self->trial, value_span(old));
    if (old->kind == VALUE_BAD)
        return !edited || same_extent(self, old, new);
    if (old->kind == VALUE_ROW)
        return same_row(self, old, new);
    if (old->kind != new->kind) /* a key stays as it is written until its table can be read */
        return new->kind == VALUE_ROW && old->kind != VALUE_ABSENT &&same_extent(self, old, new);
    if (old->kind == VALUE_ABSENT || old->kind == VALUE_ENUM)
        return old->len == new->len;
    if (edited &&
        (old->kind == VALUE_TEXT || old->kind == VALUE_FORMULA || old->kind == VALUE_NUMBER))
        return same_extent(self, old, new);
    return old->kind == VALUE_FORMULA ? str_equal(old->as.formula->text, new->as.formula->text)
                                      : value_equal(old, new);
}

static void compare(Comparison *self, const Value *old, const Value *new) {
    bool is_group = old->kind == VALUE_LIST || old->kind == VALUE_RECORD;
    if (is_group && new->kind == old->kind &&new->len == old->len) {
        for (size_t i = 0; i < old->len; i++)
            compare(self, &old->as.items[i], &new->as.items[i]);
    } else if (is_group || !same_scalar(self, old, new)) {
        Span suspect = value_span(old);
        if (old->kind == VALUE_ROW && !trial_touches(self->trial, suspect)) {
            Value key = row_value(old->as.table, old->len);
            suspect = value_span(&key);
        }
        bool is_lost_ref = new->kind == VALUE_BAD && (is_group || old->kind == VALUE_ROW) &&
                           same_extent(self, old, new);
        differ(self, (Difference){value_span(old), suspect, is_lost_ref});
    }
}

static void compare_table(Comparison *self, const Pairing *pairing) {
    for (size_t id = 0; id < pairing->before->row_count; id++) {
        if (pairing->ids[id] == LOST) {
            differ(self, (Difference){.value = row_span(pairing->before, id)});
        } else if (row_is_sound(pairing->before, id)) {
            ArenaMark mark = arena_mark(self->arena);
            Value old = row_record(self->arena, pairing->before, id);
            Value new = row_record(self->arena, pairing->after, (size_t)pairing->ids[id]);
            compare(self, &old, &new);
            arena_rewind(self->arena, mark);
        }
    }
}

static void pair_table(Comparison *self, const Table *before, const Table *after) {
    if (!after) {
        differ(self, (Difference){0});
        return;
    }
    Pairing *pairing = arena_copy(self->arena, &(Pairing){before, after, NULL}, sizeof *pairing);
    pair_rows(self, pairing);
    PUSH(self->arena, self->pairings, pairing);
    Str key = {(const char *)&pairing->before, sizeof(const Table *)};
    *map_slot(self->arena, &self->by_table, key) = pairing;
    if (before->foreign)
        pair_table(self, before->foreign, after->foreign);
}

void trial_compare_rows(Trial *trial) {
    Arena arena = {0};
    Comparison self = {.trial = trial, .arena = &arena};
    EACH (game, trial->before->games)
        EACH (table, (*game)->tables)
            pair_table(&self, *table, trial_table(trial, *table));
    EACH (pairing, self.pairings)
        compare_table(&self, *pairing);
    arena_free(&arena);
}
