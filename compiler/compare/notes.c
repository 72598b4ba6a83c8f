/* What is worth knowing of a change: who refers to its row, and how odd its value is. */
#include "compiler/compare/formulas.h"
#include "validators/base/language.h"
#include "validators/base/number.h"
#include "validators/base/unicode.h"

enum { MOST_REF_STEPS = 16, FEWEST_FOR_A_SPREAD = 4 };

/* A short text tells more than a number does. */
static const char *label_of(Comparer *comparer, const Table *table, size_t id) {
    if (table->key && key_type(table->key->type)->kind != TYPE_NUMBER)
        return NULL;
    EACH (it, table->record->fields) {
        Value value = row_field(table, id, *it);
        if (value.kind == VALUE_TEXT && value.len && !is_html((*it)->type) &&
            !table->key_parts.count)
            return text_brief(comparer->arena, value_text(&value));
    }
    return NULL;
}

RowNote *note_on(Comparer *comparer, TablePair *pair, Side side, size_t id) {
    if (!pair->notes[side])
        pair->notes[side] = NEW_ARRAY(comparer->arena, RowNote *, pair->tables[side]->row_count);
    RowNote **note = &pair->notes[side][id];
    if (!*note) {
        *note = NEW(comparer->arena, RowNote);
        (*note)->label = label_of(comparer, pair->tables[side], id);
    }
    return *note;
}

void add_to_rows(Comparer *comparer, RowList *list, Side side, const Table *table, size_t id) {
    if (list->count < MOST_NAMED_ROWS) {
        list->first[list->count].table = kept_text(comparer, table->name);
        list->first[list->count].row = row_name(comparer, side, table, id);
    }
    list->count++;
}

static TablePair *target_of(const Visitor *visitor, const Type *type) {
    return type->kind == TYPE_ROW && type->ref.table ? pair_of(visitor->comparer, type->ref.table)
                                                     : NULL;
}

static bool leads_to_notes(const Visitor *visitor, const Field *field, const Type *type) {
    (void)field;
    const TablePair *target = target_of(visitor, type);
    return target && target->notes[visitor->side];
}

/* One row may refer to another through several fields, and counts once. */
static void note_referrer(Visitor *visitor, const Value *value) {
    Comparer *comparer = visitor->comparer;
    if (value->kind != VALUE_ROW)
        return;
    RowNote *note = pair_of(comparer, value->as.table)->notes[visitor->side][value->len];
    if (!note)
        return;
    const uintptr_t link[] = {(uintptr_t)note, (uintptr_t)visitor->table, visitor->id};
    Map *seen = visitor->context;
    if (map_get(seen, (Str){(const char *)link, sizeof link}))
        return;
    *map_slot(comparer->arena, seen,
              (Str){arena_copy(comparer->arena, link, sizeof link), sizeof link}) = note;
    add_to_rows(comparer, &note->referrers, visitor->side, visitor->table, visitor->id);
}

void find_referrers(Comparer *comparer) {
    Map seen = {0};
    for (Side side = BEFORE; side <= AFTER; side++) {
        Visitor visitor = {leads_to_notes, note_referrer, comparer, side, .context = &seen};
        EACH (table, comparer->versions[side].game->tables)
            visit_values(&visitor, *table);
    }
}

static bool leads_to_touches(const Visitor *visitor, const Field *field, const Type *type) {
    (void)field;
    const TablePair *target = target_of(visitor, type);
    return target && target->is_touched;
}

static void pass_touch(Visitor *visitor, const Value *value) {
    if (value->kind != VALUE_ROW ||
        !pair_of(visitor->comparer, value->as.table)->touches[value->len])
        return;
    TablePair *pair = pair_of(visitor->comparer, visitor->table);
    if (pair->touches[visitor->id])
        return;
    pair->touches[visitor->id] = TOUCHED_THROUGH_REF;
    pair->is_touched = *(bool *)visitor->context = true;
}

void spread_touches(Comparer *comparer) {
    bool spreads = true;
    for (size_t step = 0; spreads && step < MOST_REF_STEPS; step++) {
        spreads = false;
        Visitor visitor = {leads_to_touches, pass_touch, comparer, AFTER, .context = &spreads};
        EACH (pair, comparer->pairs)
            visit_values(&visitor, (*pair)->tables[AFTER]);
    }
}

typedef struct Spread {
    size_t count;
    Value low, high;
} Spread;

static void widen(Visitor *visitor, const Value *value) {
    Spread *spread = visitor->context;
    if (value->kind != VALUE_NUMBER)
        return;
    if (!spread->count || value->as.integer < spread->low.as.integer)
        spread->low = *value;
    if (!spread->count || value->as.integer > spread->high.as.integer)
        spread->high = *value;
    spread->count++;
}

/* Beyond the old column's ends by twice its width, which is never taken for less than a quarter of
   its largest number. */
static void remark_on_number(Comparer *comparer, Change *change, Pairing *pairing,
                             const Value *number) {
    const Table *table = table_of_field(pairing->fields[BEFORE]);
    if (!pairing->spread && table) {
        pairing->spread = NEW(comparer->arena, Spread);
        visit_values(&(Visitor){wants_field, widen, comparer, BEFORE, pairing->fields[BEFORE],
                                .context = pairing->spread},
                     table);
    }
    const Spread *spread = pairing->spread;
    if (!spread || spread->count < FEWEST_FOR_A_SPREAD ||
        (!spread->low.as.integer && !spread->high.as.integer))
        return;
    double low = value_as_double(&spread->low), high = value_as_double(&spread->high),
           new = value_as_double(number);
    double width =
        MAX(MAX(high - low, MAX(high, -low) / 4), 1 / (double)power_of_ten((int)number->len));
    change->is_outlier = new > high + 2 * width || new < low - 2 * width;
    if (change->is_outlier)
        change->remark =
            KEEP(comparer->arena, diff_outlier, value_show(comparer->arena, &spread->low),
                 value_show(comparer->arena, &spread->high));
}

void remark_on(Comparer *comparer, Change *change, Pairing *pairing, const Value values[2]) {
    if (values[AFTER].kind == VALUE_NUMBER)
        remark_on_number(comparer, change, pairing, &values[AFTER]);
    if (values[BEFORE].kind != VALUE_DICE || values[AFTER].kind != VALUE_DICE)
        return;
    const char *before = mean_of_dice(comparer, BEFORE, &values[BEFORE]);
    const char *after = mean_of_dice(comparer, AFTER, &values[AFTER]);
    const Language *language = comparer->versions[AFTER].worker->run->language;
    if (before && after)
        change->remark = KEEP(comparer->arena, diff_dice_mean,
                              language_figure(comparer->arena, language, before),
                              language_figure(comparer->arena, language, after));
}
