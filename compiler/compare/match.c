/* Which old row is which new one: by key, then by content, then by place and likeness. */
#include "compiler/compare/comparer.h"

enum { NEARBY_ROWS = 8 };

/* What two rows must agree in. */
typedef enum Basis { BY_KEY, BY_ALL_FIELDS, BY_OTHER_FIELDS } Basis;

typedef struct RowMatcher {
    Comparer *comparer;
    TablePair *pair;
    Basis basis;
    size_t counts[2];
} RowMatcher;

static Value part_of(const RowMatcher *matcher, const Pairing *part, Side side, size_t id) {
    return row_field(matcher->pair->tables[side], id, part->fields[side]);
}

static bool lacks(const RowMatcher *matcher, const Pairing *part, Side side, size_t id) {
    Value value = part_of(matcher, part, side, id);
    return value.kind == VALUE_ABSENT;
}

/* As written, so that it does not depend on how another table's rows are paired. */
static Value key_of(const RowMatcher *matcher, Side side, size_t id) {
    const Table *table = matcher->pair->tables[side];
    return table_key_fields(table).count ? row_key(table, id) : row_field(table, id, table->dense);
}

static bool counts(const RowMatcher *matcher, const Pairing *part) {
    return matcher->basis == BY_ALL_FIELDS || !part->is_key;
}

static bool same_part(const RowMatcher *matcher, const Pairing *part, size_t before, size_t after) {
    Value one = part_of(matcher, part, BEFORE, before),
          other = part_of(matcher, part, AFTER, after);
    return same_value(matcher->comparer, part, &one, &other);
}

static bool rows_agree(const RowMatcher *matcher, size_t before, size_t after) {
    if (matcher->basis == BY_KEY) {
        Value one = key_of(matcher, BEFORE, before), other = key_of(matcher, AFTER, after);
        return same_plain(matcher->comparer, &one, &other);
    }
    EACH (part, matcher->pair->row->parts)
        if (counts(matcher, *part) && !same_part(matcher, *part, before, after))
            return false;
    return true;
}

static uint64_t hash_of_row(const RowMatcher *matcher, Side side, size_t id) {
    if (matcher->basis == BY_KEY) {
        Value key = key_of(matcher, side, id);
        return hash_of_value(matcher->comparer, NULL, side, &key);
    }
    uint64_t hash = 0;
    EACH (part, matcher->pair->row->parts) {
        Value value = part_of(matcher, *part, side, id);
        if (counts(matcher, *part))
            hash = hash_mix(hash, hash_of_value(matcher->comparer, *part, side, &value));
    }
    return hash;
}

static bool is_free(const RowMatcher *matcher, Side side, size_t id) {
    return id < matcher->counts[side] && matcher->pair->partners[side][id] == NO_ROW;
}

static void join(const RowMatcher *matcher, size_t before, size_t after) {
    matcher->pair->partners[BEFORE][before] = (uint32_t)after;
    matcher->pair->partners[AFTER][after] = (uint32_t)before;
}

static bool try_pair(const RowMatcher *matcher, size_t before, size_t after) {
    if (!is_free(matcher, BEFORE, before) || !is_free(matcher, AFTER, after) ||
        !rows_agree(matcher, before, after))
        return false;
    join(matcher, before, after);
    matcher->pair->is_same[after] = !matcher->pair->is_keyed;
    return true;
}

/* Most rows are where they were, counted from one end or the other. */
static void pair_in_place(const RowMatcher *matcher) {
    size_t before = matcher->counts[BEFORE], after = matcher->counts[AFTER], first = 0;
    while (try_pair(matcher, first, first))
        first++;
    while (before && after && try_pair(matcher, before - 1, after - 1)) {
        before--;
        after--;
    }
    for (size_t id = first; before == after && id < after; id++)
        try_pair(matcher, id, id);
}

/* The free rows that have one hash. */
typedef struct Likes {
    uint64_t hash;
    size_t counts[2];
    uint32_t next_old; /* the first of a chain */
} Likes;

static Likes *likes_of(Arena *arena, Map *map, uint64_t hash) {
    Likes *likes = map_get(map, (Str){(const char *)&hash, sizeof hash});
    if (!likes) {
        likes = arena_copy(arena, &(Likes){.hash = hash, .next_old = NO_ROW}, sizeof *likes);
        *map_slot(arena, map, (Str){(const char *)&likes->hash, sizeof hash}) = likes;
    }
    return likes;
}

static size_t known_fields(const RowMatcher *matcher, size_t after) {
    size_t known = 0;
    EACH (part, matcher->pair->row->parts)
        known += !(*part)->is_key && !lacks(matcher, *part, AFTER, after);
    return known;
}

/* Where a row would be if nothing had come between it and the one above. */
static size_t expected_place(const RowMatcher *matcher, size_t before) {
    size_t above = before;
    while (above && before - above < NEARBY_ROWS && is_free(matcher, BEFORE, above - 1))
        above--;
    if (!above)
        return 0;
    uint32_t partner = matcher->pair->partners[BEFORE][above - 1];
    return partner == NO_ROW ? before : (size_t)partner + 1;
}

/* Equal fields prove a new name only if no other row has them, and they are more than a few. */
static bool is_evidence(const RowMatcher *matcher, const Likes *likes, size_t after) {
    return matcher->basis != BY_OTHER_FIELDS ||
           (likes->counts[BEFORE] == 1 && likes->counts[AFTER] == 1 &&
            (known_fields(matcher, after) > 1 ||
             expected_place(matcher, likes->next_old) == after));
}

static void pair_by_hash(const RowMatcher *matcher) {
    Arena arena = {0};
    Map map = {0};
    uint32_t *chain = NULL;
    for (size_t id = matcher->counts[BEFORE]; id--;) {
        if (!is_free(matcher, BEFORE, id))
            continue;
        chain = chain ? chain : NEW_ARRAY(&arena, uint32_t, id + 1);
        Likes *likes = likes_of(&arena, &map, hash_of_row(matcher, BEFORE, id));
        chain[id] = likes->next_old;
        likes->next_old = (uint32_t)id;
        likes->counts[BEFORE]++;
    }
    size_t count = chain ? matcher->counts[AFTER] : 0;
    Likes **found = NEW_ARRAY(&arena, Likes *, count);
    for (size_t id = 0; id < count; id++) {
        if (!is_free(matcher, AFTER, id))
            continue;
        found[id] = likes_of(&arena, &map, hash_of_row(matcher, AFTER, id));
        found[id]->counts[AFTER]++;
    }
    for (size_t id = 0; id < count; id++) {
        Likes *likes = found[id];
        if (likes && likes->next_old != NO_ROW && is_evidence(matcher, likes, id) &&
            try_pair(matcher, likes->next_old, id))
            likes->next_old = chain[likes->next_old];
    }
    arena_free(&arena);
}

/* The share of their fields that two rows agree in; -1 if that is too little for them to be one. */
static double likeness(const RowMatcher *matcher, size_t before, size_t after) {
    size_t same = 0, total = 0;
    EACH (it, matcher->pair->row->parts) {
        const Pairing *part = *it;
        if (part->is_key ||
            (lacks(matcher, part, BEFORE, before) && lacks(matcher, part, AFTER, after)))
            continue;
        total++;
        same += same_part(matcher, part, before, after);
    }
    bool enough = matcher->pair->is_keyed ? same >= 3 && same * 4 >= total * 3
                                          : total <= 1 || same * 2 >= total;
    return enough ? (double)(same + 1) / (double)(total + 1) : -1;
}

static bool has_rival(const RowMatcher *matcher, size_t before, size_t after, double best) {
    for (size_t other = before + 1;
         other <= before + NEARBY_ROWS && is_free(matcher, BEFORE, other); other++)
        if (likeness(matcher, other, after) > best)
            return true;
    return false;
}

static void pair_by_likeness(const RowMatcher *matcher) {
    for (size_t before = 0; before < matcher->counts[BEFORE]; before++) {
        if (!is_free(matcher, BEFORE, before))
            continue;
        size_t start = expected_place(matcher, before), chosen = 0;
        double best = 0;
        for (size_t after = start; after < start + NEARBY_ROWS; after++) {
            double score = is_free(matcher, AFTER, after) ? likeness(matcher, before, after) : -1;
            chosen = score > best ? after : chosen;
            best = MAX(best, score);
        }
        if (best > 0 && !has_rival(matcher, before, chosen, best))
            join(matcher, before, chosen);
    }
}

static void begin_renames(const RowMatcher *matcher) {
    for (size_t id = 0; id < matcher->counts[BEFORE]; id++)
        matcher->pair->may_be_renamed |= is_free(matcher, BEFORE, id);
    if (matcher->pair->may_be_renamed)
        pair_by_codes(matcher->pair);
}

static void for_tables(Comparer *comparer, bool keyed, Basis basis,
                       void (*step)(const RowMatcher *)) {
    EACH (it, comparer->pairs) {
        TablePair *pair = *it;
        if (pair->is_keyed == keyed && (basis == BY_KEY || !keyed || !pair->is_partial))
            step(&(RowMatcher){comparer,
                               pair,
                               basis,
                               {pair->tables[BEFORE]->row_count, pair->tables[AFTER]->row_count}});
    }
}

static void make_room(Comparer *comparer, TablePair *pair) {
    for (Side side = BEFORE; side <= AFTER; side++) {
        size_t size = pair->tables[side]->row_count * sizeof(uint32_t);
        pair->partners[side] = memset(arena_alloc(comparer->arena, size + 1), 0xFF, size);
    }
    pair->is_same = NEW_ARRAY(comparer->arena, bool, pair->tables[AFTER]->row_count);
    pair->touches = NEW_ARRAY(comparer->arena, uint8_t, pair->tables[AFTER]->row_count);
}

void pair_rows(Comparer *comparer) {
    EACH (pair, comparer->pairs)
        make_room(comparer, *pair);
    for_tables(comparer, true, BY_KEY, pair_in_place);
    for_tables(comparer, true, BY_KEY, pair_by_hash);
    for_tables(comparer, true, BY_KEY, begin_renames);
    /* Renamed rows. A key that is a ref follows the row that it refers to. */
    comparer->pairs_loosely = true;
    for_tables(comparer, true, BY_OTHER_FIELDS, pair_by_hash);
    comparer->pairs_loosely = false;
    for_tables(comparer, true, BY_ALL_FIELDS, pair_by_hash);
    for_tables(comparer, true, BY_OTHER_FIELDS, pair_by_likeness);
    for_tables(comparer, true, BY_ALL_FIELDS, pair_by_hash);

    for_tables(comparer, false, BY_ALL_FIELDS, pair_in_place);
    for_tables(comparer, false, BY_ALL_FIELDS, pair_by_hash);
    for_tables(comparer, false, BY_ALL_FIELDS, pair_by_likeness);
}
