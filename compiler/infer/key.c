/* Picks the field, or the few fields, that tell a table's rows apart. Values that merely happen to
   differ are not enough: a field's name or its place must say so too. */
#include "compiler/infer/shape.h"
#include "validators/base/messages/infer.h"

enum { LONGEST_KEY = 100, MOST_PARTS = 4, MOST_CANDIDATES = 8 };

typedef struct KeyFinder {
    Arena *scratch;
    Draft *table;
    Member **members;
    size_t count;
    Str *names; /* parted */
} KeyFinder;

static bool is_ordinal_name(Str name) {
    size_t last = name.len;
    while (last && name.ptr[last - 1] != '_')
        last--;
    return is_one_of(name, "x y z") ||
           is_one_of(
               str_slice(name, last, name.len),
               "level lvl niveau slot rank tier index number no num stage step wave floor phase");
}

static bool is_language_name(Str name) {
    return is_one_of(name, "lang langue locale") || str_find(name, STR("language")) >= 0;
}

static bool can_be_key(const KeyFinder *finder, size_t i) {
    const Member *member = finder->members[i];
    const Shape *shape = member->shape;
    if (!finder->table->row_count)
        return shape->kind == SHAPE_TEXT;
    if (member->optional || !shape->codes || shape->scale ||
        shape->words.total != finder->table->row_count)
        return false;
    for (size_t word = 0; shape->kind == SHAPE_TEXT && word < shape->words.all.count; word++)
        if (!shape->words.all.items[word].text.len ||
            shape->words.all.items[word].text.len > LONGEST_KEY)
            return false;
    return true;
}

static bool is_run(const Shape *shape) {
    return shape->kind == SHAPE_NUMBER && (shape->low == 0 || shape->low == 1) &&
           shape->words.total > 1 && (uint64_t)(shape->high - shape->low) + 1 == shape->words.total;
}

/* 0 for a field that cannot be the key, however its values differ. */
static int key_merit(const KeyFinder *finder, size_t i) {
    const Shape *shape = finder->members[i]->shape;
    Str name = finder->names[i];
    bool is_first = !i && finder->table->row_count > 1;
    bool is_name = is_one_of(name, "name label title nom");
    if (shape->is_unseen && is_name)
        return 1;
    if (shape->kind == SHAPE_NUMBER || shape->is_unseen)
        return is_id_name(name) ? 2
                                : (!i && is_foreign_id_name(name)) ||
                                      (is_first && (is_ordinal_name(name) || is_run(shape)));
    return is_id_name(name) || (!i && is_foreign_id_name(name)) ? 5
           : is_name                                            ? 4
           : is_first || (!i && str_is(name, "type"))           ? 3
                                                                : 0;
}

static bool tell_rows_apart(const KeyFinder *finder, const size_t *parts, size_t count) {
    size_t rows = finder->table->row_count, size = 16;
    double combinations = 1;
    for (size_t i = 0; i < count; i++)
        combinations *= (double)finder->members[parts[i]]->shape->words.all.count;
    if (combinations < (double)rows)
        return false;
    while (size < 2 * rows)
        size *= 2;
    ArenaMark mark = arena_mark(finder->scratch);
    uint32_t *slots = NEW_ARRAY(finder->scratch, uint32_t, size);
    size_t same = 0;
    for (size_t row = 0; row < rows && same < count; row++) {
        uint64_t hash = 0;
        for (size_t i = 0; i < count; i++)
            hash = (hash + finder->members[parts[i]]->shape->codes[row]) * 0x9E3779B97F4A7C15U;
        size_t at = (size_t)(hash >> 32) & (size - 1);
        for (; slots[at] && same < count; at = (at + 1) & (size - 1)) {
            for (same = 0; same < count; same++) {
                const uint32_t *codes = finder->members[parts[same]]->shape->codes;
                if (codes[row] != codes[slots[at] - 1])
                    break;
            }
        }
        slots[at] = (uint32_t)row + 1;
    }
    arena_rewind(finder->scratch, mark);
    return same < count;
}

/* Tries each way to add `more` of the candidates from `from` on, earlier ones first. */
static bool complete(const KeyFinder *finder, size_t *parts, size_t count, const size_t *candidates,
                     size_t left, size_t more) {
    if (!more)
        return tell_rows_apart(finder, parts, count);
    for (size_t i = 0; i < left; i++) {
        parts[count] = candidates[i];
        if (complete(finder, parts, count + 1, candidates + i + 1, left - i - 1, more - 1))
            return true;
    }
    return false;
}

/* A table that links others opens with their ids, and all are needed though fewer may do today. But
   where it has a `slot`, the last of them is what fills the slot. */
static size_t linking_parts(const KeyFinder *finder, size_t parts[MOST_PARTS]) {
    size_t ids = 0, count = 0, slot = 0;
    while (ids < finder->count && is_foreign_id_name(finder->names[ids]))
        ids++;
    for (size_t i = ids; i < finder->count; i++)
        slot = ids && str_is(finder->names[i], "slot") && can_be_key(finder, i) ? i : slot;
    if (!slot && (ids < 2 || (finder->members[0]->all_different && ids < finder->count &&
                              finder->table->row_count)))
        return 0;
    for (; count < MIN(ids - (slot && ids > 1), MOST_PARTS - 1U) && can_be_key(finder, count);
         count++)
        parts[count] = count;
    if (slot)
        parts[count++] = slot;
    return count > 1 && tell_rows_apart(finder, parts, count) ? count : 0;
}

/* The first field and any that names a language, with the fewest ids and ordinals that it takes;
   failing that, the leading fields. Returns how many there are. */
static size_t find_parts(const KeyFinder *finder, size_t parts[MOST_PARTS]) {
    size_t candidates[MOST_CANDIDATES], candidate_count = 0, count = 1;
    if (finder->count < 2 || finder->table->row_count == 1 || !can_be_key(finder, parts[0] = 0))
        return 0;
    for (size_t i = 1; i < finder->count && candidate_count < MOST_CANDIDATES; i++) {
        Str name = finder->names[i];
        if (is_language_name(name) && count == 1 && i < MOST_PARTS && can_be_key(finder, i))
            parts[count++] = i;
        else if ((is_foreign_id_name(name) || is_ordinal_name(name) || is_id_name(name)) &&
                 can_be_key(finder, i))
            candidates[candidate_count++] = i;
    }
    bool is_named = is_foreign_id_name(finder->names[0]) || is_ordinal_name(finder->names[0]) ||
                    is_id_name(finder->names[0]) || finder->members[0]->shape->kind == SHAPE_TEXT;
    for (size_t size = 2; is_named && size <= MOST_PARTS; size++)
        if (complete(finder, parts, count, candidates, candidate_count, size - count))
            return size;
    const Shape *second = finder->members[1]->shape;
    bool recurs = finder->table->row_count &&
                  2 * second->words.all.count <= finder->table->row_count + 1 &&
                  2 * finder->members[0]->shape->words.all.count <= finder->table->row_count + 1;
    parts[1] = 1;
    return is_named && (finder->count > 2 || second->kind == SHAPE_TEXT) && recurs &&
                   can_be_key(finder, 1) && tell_rows_apart(finder, parts, 2)
               ? 2
               : 0;
}

static void choose(const KeyFinder *finder, Arena *arena) {
    Draft *table = finder->table;
    size_t best = 0, parts[MOST_PARTS];
    int best_merit = 0;
    /* In `stat_id,language_id,name` the name is what a row says, not what it is called. */
    bool has_language = finder->count > 1 && is_language_name(finder->names[1]) &&
                        is_foreign_id_name(finder->names[1]);
    bool links = finder->count > 1 && is_foreign_id_name(finder->names[0]) &&
                 !finder->members[0]->all_different;
    for (size_t i = 0; i < finder->count; i++) {
        int merit =
            finder->members[i]->all_different && can_be_key(finder, i) ? key_merit(finder, i) : 0;
        merit = merit == 4 && finder->members[0]->all_different &&
                        is_foreign_id_name(finder->names[0]) && can_be_key(finder, 0)
                    ? 0
                    : merit;
        if (merit > best_merit)
            best = i;
        best_merit = MAX(merit, best_merit);
    }
    bool is_firm = best_merit && is_id_name(finder->names[best]) && !has_language;
    size_t count = is_firm ? 0 : linking_parts(finder, parts);
    if (!count && !is_firm && (!best_merit || links || has_language))
        count = find_parts(finder, parts);
    for (size_t i = 0; i < finder->count; i++)
        for (size_t part = 0; part < count; part++)
            if (parts[part] == i)
                PUSH(arena, table->key, finder->members[i]);
    if (!count && best_merit)
        PUSH(arena, table->key, finder->members[best]);
}

static void remark_on_repeats(const KeyFinder *finder, Arena *arena) {
    if (finder->count > 1 && is_foreign_id_name(finder->names[0]) &&
        is_foreign_id_name(finder->names[1]))
        finder->table->remark =
            KEEP(arena, draft_parts_repeat, finder->members[0]->name, finder->members[1]->name);
    for (size_t i = 0; i < finder->count && !finder->table->remark; i++) {
        const Words *words = &finder->members[i]->shape->words;
        if (!can_be_key(finder, i) || key_merit(finder, i) < 2 ||
            10 * words->all.count < 9 * words->total)
            continue;
        EACH (word, words->all)
            if (word->count > 1 && !finder->table->remark)
                finder->table->remark = KEEP(
                    arena, draft_key_repeats, finder->members[i]->name,
                    QUOTED(words->are_numbers
                               ? str_of(format(finder->scratch, "%lld", (long long)word->number))
                               : word->text));
    }
}

void pick_key(Worker *worker, Arena *arena, Draft *table) {
    ArenaMark mark = arena_mark(&worker->scratch);
    size_t count = table->record->members.count;
    KeyFinder finder = {&worker->scratch, table, table->record->members.items, count,
                        NEW_ARRAY(&worker->scratch, Str, count)};
    table->key = (Members){0};
    for (size_t i = 0; i < count; i++) {
        Member *member = finder.members[i];
        finder.names[i] = parted_name(finder.scratch, member->name);
        bool is_given = str_equal(member->name, table->key_field) ||
                        (table->key_field.len && !table->language.len &&
                         str_equal(member->name, table->path_field));
        if (is_given && member->name.len)
            PUSH(arena, table->key, member);
    }
    if (!table->key.count)
        choose(&finder, arena);
    if (!table->key.count && table->row_count > 1)
        remark_on_repeats(&finder, arena);
    bool has_dense = false;
    for (size_t i = 0; i < count; i++) {
        Member *member = finder.members[i];
        member->unique = member->all_different && is_id_name(finder.names[i]) &&
                         table->key.count < 2 && table->row_count;
        member->dense = member->unique && !has_dense && is_run(member->shape);
        has_dense |= member->dense;
        member->shape->codes = NULL;
    }
    const Shape *key = table->key.count == 1 ? table->key.items[0]->shape : NULL;
    table->unnamed = key && key->kind == SHAPE_TEXT &&
                     !make_names(finder.scratch, &key->words, LONGEST_KEY, false);
    arena_rewind(&worker->scratch, mark);
}
