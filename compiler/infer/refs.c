/* Finds references. A wrong one is worse than none: numbers are found among many tables' ids, so
   the field's name must say which; and where two tables do equally well, a remark names both. */
#include "compiler/infer/linker.h"
#include "validators/base/messages/infer.h"

enum { MOST_WEIGHED = 12 };

typedef struct Target {
    const Draft *table;
    Member *member;
    Strs stems; /* of the table's name */
} Target;

typedef VEC(const Target *) Targets;

/* The same for a word and its plural: "ability" and "abilities", "class" and "classes". */
static Strs stems_of(Arena *arena, Str parted) {
    Strs stems = {0};
    for (char *word = str_copy(arena, parted); *word;) {
        size_t len = strcspn(word, "_"), kept = len;
        while (kept > 2 && (word[kept - 1] == 's' || word[kept - 1] == 'e'))
            kept--;
        if (kept && word[kept - 1] == 'y')
            word[kept - 1] = 'i';
        PUSH(arena, stems, (Str){word, kept});
        word += len + (word[len] == '_');
    }
    return stems;
}

static void file_target(Arena *arena, Map *map, Str key, const Target *target) {
    void **slot = map_slot(arena, map, key);
    *slot = *slot ? *slot : NEW(arena, Targets);
    PUSH(arena, *(Targets *)*slot, target);
}

static bool is_key_of(const Draft *table, const Member *member) {
    return table->key.count == 1 && table->key.items[0] == member;
}

/* Whether `name` is the table's own id: "id", or "hero_id" in heroes. */
static bool is_own_id(Arena *arena, Str name, Strs table) {
    Strs stems = stems_of(arena, name);
    return is_id_name(name) || (is_foreign_id_name(name) && stems.count == 2 &&
                                str_equal(stems.items[0], table.items[table.count - 1]));
}

void index_targets(Linker *linker) {
    Arena *arena = linker->arena;
    EACH (table, linker->survey->tables) {
        Strs stems = stems_of(arena, parted_name(arena, (*table)->name));
        EACH (member, (*table)->record->members) {
            const Shape *shape = (*member)->shape;
            bool is_key = is_key_of(*table, *member);
            if (!stems.count || !shape->words.total || (!(*member)->all_different && !is_key) ||
                (*table)->key.count > 1 || ((*table)->language.len && !is_key) ||
                (shape->kind == SHAPE_NUMBER &&
                 !is_own_id(arena, parted_name(arena, (*member)->name), stems)))
                continue;
            const Target *target =
                arena_copy(arena, &(Target){*table, *member, stems}, sizeof(Target));
            file_target(arena, &linker->by_last_stem, stems.items[stems.count - 1], target);
            for (size_t i = 0; is_key && shape->kind == SHAPE_TEXT && i < shape->words.all.count;
                 i++)
                file_target(arena, &linker->by_text, shape->words.all.items[i].text, target);
        }
    }
}

static bool has_stem(Strs stems, Str stem) {
    EACH (each, stems)
        if (str_equal(*each, stem))
            return true;
    return false;
}

/* How well a field's name says a table's, or 0. The field's last words must be the table's last.
   The table's other words may be left out, best of all when the field's own table has them:
   `effect_id` in `moves` says `move_effects`. */
static size_t name_merit(Strs field, Strs own, Strs table) {
    size_t shared = 0;
    while (shared < MIN(field.count, table.count) &&
           str_equal(field.items[field.count - 1 - shared], table.items[table.count - 1 - shared]))
        shared++;
    bool is_whole = true;
    for (size_t i = 0; i < table.count - shared; i++)
        is_whole &= has_stem(own, table.items[i]);
    return !shared                 ? 0
           : is_whole              ? shared << 8 | 128 | MIN(table.count, 127U)
           : shared == field.count ? shared << 8
                                   : 0;
}

typedef struct Choice {
    const Target *target, *rival;
    Tally tally;
    size_t merit;
} Choice;

static bool is_among(Linker *linker, const Word *word, const void *words) {
    (void)linker;
    return words_find(words, word);
}

static bool could_refer(const Shape *shape, FieldPlace place, const Target *target) {
    const Shape *theirs = target->member->shape;
    return target->member != place.member &&
           (is_key_of(target->table, target->member) ||
            (!theirs->meaning && !theirs->nulls.count)) &&
           (shape->is_unseen || theirs->kind == shape->kind) &&
           !(place.is_key &&
             (target->table == place.table || !is_key_of(target->table, target->member) ||
              !target->member->unique));
}

/* By its name first, then by how many of the values it has. */
static void weigh(Linker *linker, const Shape *shape, FieldPlace place, const Target *target,
                  size_t named, Choice *best) {
    Tally found = tally(linker, shape, place, is_among, &target->member->shape->words);
    bool fits =
        !found.first_failure && (shape->is_unseen || found.words_passed >= (named ? 1U : 3U));
    bool is_near = nearly_all(found) && found.words_passed >= (named ? 1U : 3U);
    /* Numbers that miss the table best named are no sign of a table named less well. */
    if (!fits && !is_near && shape->kind != SHAPE_NUMBER)
        return;
    bool is_texts = target->table->language.len; /* which hold every name, so prove little */
    size_t merit =
        named << 5 | (size_t)!is_texts << 4 | (size_t)fits << 3 | (size_t)is_near << 2 |
        (size_t)is_key_of(target->table, target->member) << 1 |
        (target->table == place.table &&
         is_one_of(place.name,
                   "parent base next previous prerequisites dependencies needs unlocks"));
    if (merit > best->merit)
        *best = (Choice){target, NULL, found, merit};
    else if (merit == best->merit && best->target && target->table != best->target->table)
        best->rival = target;
}

/* `base_form_id` in `hero_evolution` was taken for `hero_forms` by half a name each. It may as well
   give a hero, if its values keep to those that heroes has though hero_forms has others. */
static void doubt_half_name(Linker *linker, const Shape *shape, Strs field, Choice *best) {
    Strs table = best->target->stems;
    const Words *ids = &best->target->member->shape->words;
    if (table.count != 2 || field.count < 2 ||
        str_equal(field.items[field.count - 2], table.items[0]))
        return;
    const Targets *others = map_get(&linker->by_last_stem, table.items[0]);
    for (size_t i = 0; others && i < others->count; i++) {
        const Target *other = others->items[i];
        const Words *own = &other->member->shape->words;
        if (other->stems.count == 1 && own->are_numbers &&
            !tally(linker, shape, (FieldPlace){0}, is_among, own).first_failure &&
            tally(linker, &(Shape){.words = *ids}, (FieldPlace){0}, is_among, own).first_failure)
            best->rival = other;
    }
}

static void weigh_named(Linker *linker, const Shape *shape, FieldPlace place, Choice *best) {
    Arena *arena = linker->arena;
    bool is_inner_id = is_id_name(place.name) && place.outer_name.len;
    Strs field = stems_of(arena, is_inner_id ? place.outer_name : place.name);
    if (field.count > 1 && is_one_of(field.items[field.count - 1], "id kei nam cod symbol index"))
        field.count--;
    else if (field.count > 1 && str_is(field.items[0], "id"))
        field = (Strs){field.items + 1, field.count - 1, 0};
    if (field.count > 1 && *field.items[field.count - 1].ptr <= '9')
        field.count--;
    if (!field.count ||
        (shape->kind != SHAPE_TEXT && !is_foreign_id_name(place.name) && !is_inner_id))
        return;
    Str *last = &field.items[field.count - 1];
    while (last->len > 2 && last->ptr[last->len - 1] <= '9') { /* type1, type2 */
        Strs shorter = stems_of(arena, str_slice(*last, 0, last->len - 1));
        if (!shorter.count)
            return;
        *last = shorter.items[0];
    }
    const Targets *targets = map_get(&linker->by_last_stem, *last);
    Strs own = stems_of(arena, parted_name(arena, place.table->name));
    for (size_t i = 0; targets && i < targets->count; i++) {
        const Target *target = targets->items[i];
        size_t named =
            could_refer(shape, place, target) ? name_merit(field, own, target->stems) : 0;
        if (named && named << 5 >= (best->merit & ~(size_t)31) &&
            !(best->rival && named << 5 <= best->merit && i > MOST_WEIGHED))
            weigh(linker, shape, place, target, named, best);
    }
    if (best->target && !best->rival && shape->kind == SHAPE_NUMBER)
        doubt_half_name(linker, shape, field, best);
}

/* A table that has nearly all the values has one of the first few. */
static void weigh_by_values(Linker *linker, const Shape *shape, FieldPlace place, Choice *best) {
    Targets seen = {0};
    for (size_t i = 0; i < MIN(shape->words.all.count, 4U); i++) {
        const Targets *targets = map_get(&linker->by_text, shape->words.all.items[i].text);
        if (targets && targets->count > MOST_WEIGHED) {
            *best = (Choice){0};
            return;
        }
        for (size_t j = 0; targets && j < targets->count; j++) {
            const Target *target = targets->items[j];
            /* A field often repeats the name of its own folder. */
            bool is_new = could_refer(shape, place, target) &&
                          (target->table != place.table ||
                           !str_equal(target->member->name, place.table->path_field));
            EACH (other, seen)
                is_new &= *other != target;
            if (!is_new)
                continue;
            PUSH(linker->arena, seen, target);
            weigh(linker, shape, place, target, 0, best);
        }
    }
}

bool try_ref(Linker *linker, Shape *shape, FieldPlace place) {
    Arena *arena = linker->arena;
    Choice best = {0};
    weigh_named(linker, shape, place, &best);
    if (!best.target && shape->kind == SHAPE_TEXT && !place.is_key && !str_is(place.name, "name"))
        weigh_by_values(linker, shape, place, &best);
    if (!best.target || (best.tally.first_failure && !nearly_all(best.tally)))
        return false;
    const Draft *table = best.target->table;
    Member *member = best.target->member;
    bool by_key = is_key_of(table, member);
    if (best.rival) {
        shape->remark = KEEP(arena, draft_ref_unsure, table->name, best.rival->table->name);
        return true;
    }
    member->unique = true;
    if (best.tally.first_failure) {
        shape->remark = near_miss(linker, shape, best.tally,
                                  by_key ? KEEP(arena, draft_keys_of, table->name)
                                         : KEEP(arena, draft_values_in, table->name, member->name),
                                  format(arena, "ref %s%s%s", table->name.ptr, by_key ? "" : " by ",
                                         by_key ? "" : member->name.ptr));
        return true;
    }
    shape->meaning = MEANS_REF;
    shape->target = table;
    shape->by = by_key ? NULL : member;
    shape->remark = NULL;
    EACH (blank, best.tally.nulls)
        PUSH(arena, shape->nulls, *blank);
    return true;
}
