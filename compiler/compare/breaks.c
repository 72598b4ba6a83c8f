/* What a change does to programs and saves, beyond what its rows' names and ids say. */
#include <inttypes.h>

#include "compiler/compare/comparer.h"
#include "compiler/emit/interface.h"
#include "validators/engines/engines.h"

/* Otherwise the header changes only in its row constants and its fingerprints. */
static bool may_change_c(const Comparer *comparer, bool reaches_formulas) {
    bool may = comparer->rules_differ || reaches_formulas;
    EACH (pair, comparer->pairs)
        may |= (*pair)->is_rearranged ||
               ((*pair)->is_touched && (*pair)->tables[AFTER]->bindings.count) ||
               (*pair)->tables[AFTER]->language;
    return may;
}

void compare_c(Comparer *comparer, bool reaches_formulas) {
    const Version *before = &comparer->versions[BEFORE], *after = &comparer->versions[AFTER];
    if (comparer->is_broken || !before->game->files.count ||
        !may_change_c(comparer, reaches_formulas))
        return;
    bool whole = comparer->builds[BEFORE] && comparer->builds[AFTER];
    /* An engine whose table could not be read has no names, but has not lost them. */
    EACH (pair, comparer->pairs) {
        if ((*pair)->is_partial && (*pair)->tables[AFTER]->bindings.count) {
            leave_out(comparer, SAY(diff_no_signatures));
            return;
        }
    }
    CNames old = c_interface(before->worker, before->game, whole);
    CNames new = c_interface(after->worker, after->game, whole);
    Map by_name = {0};
    EACH (declared, new)
        *map_slot(comparer->arena, &by_name, str_of(declared->name)) = declared;
    EACH (declared, old) {
        const CName *now = map_get(&by_name, str_of(declared->name));
        if (!now || strcmp(now->contract, declared->contract) != 0)
            add_change(comparer, (Change){.kind = now ? CHANGE_SIGNATURE : CHANGE_NAME_GONE,
                                          .breaking = true,
                                          .name = declared->name,
                                          .values = {declared->text, now ? now->text : NULL}});
    }
    if (!whole && (comparer->rules_differ || reaches_formulas))
        leave_out(comparer, SAY(diff_no_signatures));
}

static const EngineData *saved_ids_of(const Table *table) {
    const EngineData *found = NULL;
    EACH (binding, table->bindings) {
        const EngineData *data = binding->data;
        if (data && (data->engine->kind == ENGINE_SAVED_IDS ||
                     (!found && data->engine->kind == ENGINE_STATES)))
            found = data;
    }
    return found;
}

static uint32_t row_of_code(const EngineData *data, uint32_t code) {
    for (size_t low = 0, high = data->codes ? data->known_codes.count : 0; low < high;) {
        size_t middle = low + (high - low) / 2;
        const KnownCode *known = &data->known_codes.items[middle];
        if (known->code == code)
            return known->row;
        if (code < known->code)
            high = middle;
        else
            low = middle + 1;
    }
    return NO_ROW;
}

void pair_by_codes(TablePair *pair) {
    const EngineData *before = saved_ids_of(pair->tables[BEFORE]),
                     *after = saved_ids_of(pair->tables[AFTER]);
    for (uint32_t id = 0; before && before->codes && after && id < before->table->row_count; id++) {
        uint32_t row =
            pair->partners[BEFORE][id] == NO_ROW ? row_of_code(after, before->codes[id]) : NO_ROW;
        if (row != NO_ROW && pair->partners[AFTER][row] == NO_ROW) {
            pair->partners[BEFORE][id] = row;
            pair->partners[AFTER][row] = id;
        }
    }
}

static void compare_codes(Comparer *comparer, const TablePair *pair, const EngineData *before,
                          const EngineData *after) {
    EACH (known, before->known_codes) {
        uint32_t partner = pair->partners[BEFORE][known->row],
                 row = row_of_code(after, known->code);
        if (row != NO_ROW && (row == partner || partner == NO_ROW))
            continue;
        add_change(comparer,
                   (Change){.kind = CHANGE_CODE_LOST,
                            .breaking = true,
                            .table = pair->name,
                            .row = row_name(comparer, BEFORE, before->table, known->row),
                            .values = {format(comparer->arena, "0x%08" PRIX32, known->code)}});
    }
}

static uint32_t fingerprint_in(Arena *scratch, const EngineData *data) {
    uint32_t fingerprint = LASTING_HASH_START;
    for (size_t id = 0; id < data->table->row_count; id++) {
        ArenaMark mark = arena_mark(scratch);
        Value meaning = data->engine->kind == ENGINE_STATES ? row_value(data->table, id)
                                                            : *role_value(data, id, SAVED_MEANING);
        fingerprint =
            lasting_hash(lasting_hash(fingerprint, value_show(scratch, &meaning)), STR("\xFF"));
        arena_rewind(scratch, mark);
    }
    return fingerprint;
}

void compare_saves(Comparer *comparer, const TablePair *pair) {
    const EngineData *before = saved_ids_of(pair->tables[BEFORE]),
                     *after = saved_ids_of(pair->tables[AFTER]);
    if (!before || !after || pair->is_partial)
        return;
    uint32_t old = fingerprint_in(comparer->scratch, before),
             new = fingerprint_in(comparer->scratch, after);
    if (old != new)
        add_change(comparer, (Change){.kind = CHANGE_FINGERPRINT,
                                      .breaking = true,
                                      .table = pair->name,
                                      .values = {format(comparer->arena, "0x%08" PRIX32, old),
                                                 format(comparer->arena, "0x%08" PRIX32, new)}});
    if (before->codes)
        compare_codes(comparer, pair, before, after);
}
