#include "validators/base/suggest.h"

#include <utf8proc.h>

#include "validators/base/unicode.h"

enum {
    LONGEST_WORD = 96,   /* past this many bytes, only case and accents are forgiven */
    MOST_SCANNED = 1024, /* with more names, only those that share a variant are compared */
    MOST_PROBED = 64,
    MOST_VARIANTS = LONGEST_WORD + 1,
    FIRST_CYRILLIC = 0x400,
};

typedef struct Name {
    Str text, folded;
    uint64_t letters; /* a bit for each byte used: one edit changes at most two bits */
} Name;

/* A variant is a folded name, whole or with one byte left out. Two names one edit apart share
   one, so a look-up of each variant finds them without a scan. */
typedef struct Variant {
    uint32_t hash, name; /* name + 1; 0 in a free slot */
} Variant;

struct Speller {
    Name *names;
    size_t count;
    Variant *variants;
    size_t mask;
};

typedef struct Search {
    Name word;
    size_t distance; /* of the best so far, or the most allowed */
    Suggestion best;
} Search;

static Name prepare(Arena *arena, Str text) {
    Name name = {text, text_fold(arena, text), 0};
    for (size_t i = 0; i < name.folded.len; i++)
        name.letters |= (uint64_t)1 << ((unsigned char)name.folded.ptr[i] * 37U % 64);
    return name;
}

static size_t variant_count(Str folded) {
    return folded.len > LONGEST_WORD ? 1 : folded.len + 1;
}

static uint64_t variant_hash(Str folded, size_t variant) {
    if (variant == 0)
        return str_hash(folded);
    char shorter[LONGEST_WORD];
    memcpy(shorter, folded.ptr, variant - 1);
    memcpy(shorter + variant - 1, folded.ptr + variant, folded.len - variant);
    return str_hash((Str){shorter, folded.len - 1});
}

/* The steps grow, or runs of full slots would join up and outgrow MOST_PROBED. */
static Variant *slot_at(const Speller *speller, uint64_t hash, size_t probe) {
    return &speller->variants[(hash + probe * (probe + 1) / 2) & speller->mask];
}

/* A large speller is far larger than the cache, so the slots are all asked for at once. */
static size_t hash_variants(const Speller *speller, Str folded, uint64_t hashes[MOST_VARIANTS]) {
    size_t count = variant_count(folded);
    for (size_t v = 0; v < count; v++) {
        hashes[v] = variant_hash(folded, v);
        __builtin_prefetch(slot_at(speller, hashes[v], 0));
    }
    return count;
}

static void add_variant(Speller *speller, uint64_t hash, size_t name) {
    for (size_t probe = 0; probe < MOST_PROBED; probe++) {
        Variant *slot = slot_at(speller, hash, probe);
        if (!slot->name) {
            *slot = (Variant){(uint32_t)(hash >> 32), (uint32_t)name + 1};
            return;
        }
    }
}

static void index_variants(Arena *arena, Speller *speller) {
    size_t total = 0, size = 1;
    for (size_t i = 0; i < speller->count; i++)
        total += variant_count(speller->names[i].folded);
    while (size < total + total / 2)
        size *= 2;
    speller->variants = NEW_ARRAY(arena, Variant, size);
    speller->mask = size - 1;
    /* Whole names go in first, so that a crowded run of slots never leaves one out. */
    for (size_t i = 0; i < speller->count; i++)
        add_variant(speller, variant_hash(speller->names[i].folded, 0), i);
    for (size_t i = 0; i < speller->count; i++) {
        uint64_t hashes[MOST_VARIANTS];
        size_t count = hash_variants(speller, speller->names[i].folded, hashes);
        for (size_t v = 1; v < count; v++)
            add_variant(speller, hashes[v], i);
    }
}

static Speller *prepare_all(Arena *arena, const Str *names, size_t count) {
    Speller *speller = NEW(arena, Speller);
    speller->names = NEW_ARRAY(arena, Name, count);
    speller->count = count;
    for (size_t i = 0; i < count; i++)
        speller->names[i] = prepare(arena, names[i]);
    return speller;
}

Speller *speller_new(Arena *arena, const Str *names, size_t count) {
    Speller *speller = prepare_all(arena, names, count);
    if (count > MOST_SCANNED)
        index_variants(arena, speller);
    return speller;
}

/* Insertions, deletions, changes and swaps of neighbours; more than `limit` once past it. */
static size_t edit_distance(Str a, Str b, size_t limit) {
    while (a.len && b.len && *a.ptr == *b.ptr)
        a = str_slice(a, 1, a.len), b = str_slice(b, 1, b.len);
    while (a.len && b.len && a.ptr[a.len - 1] == b.ptr[b.len - 1])
        a.len--, b.len--;
    if (!a.len || !b.len)
        return a.len + b.len;
    if (a.len > LONGEST_WORD || b.len > LONGEST_WORD)
        return limit + 1;
    uint8_t rows[3][LONGEST_WORD + 1] = {{0}};
    for (size_t j = 0; j <= b.len; j++)
        rows[0][j] = (uint8_t)j;
    for (size_t i = 1; i <= a.len; i++) {
        uint8_t *row = rows[i % 3];
        const uint8_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        size_t least = row[0] = (uint8_t)i;
        for (size_t j = 1; j <= b.len; j++) {
            int cost = above[j - 1] + (a.ptr[i - 1] != b.ptr[j - 1]);
            cost = MIN(cost, MIN(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a.ptr[i - 1] == b.ptr[j - 2] && a.ptr[i - 2] == b.ptr[j - 1])
                cost = MIN(cost, two_above[j - 2] + 1);
            row[j] = (uint8_t)cost;
            least = MIN(least, (size_t)cost);
        }
        if (least > limit)
            return least;
    }
    return rows[a.len % 3][b.len];
}

static void consider(Search *search, const Speller *speller, size_t index) {
    const Name *name = &speller->names[index], *word = &search->word;
    size_t limit = search->distance;
    if (name->folded.len > word->folded.len + limit ||
        word->folded.len > name->folded.len + limit ||
        (size_t)__builtin_popcountll(name->letters ^ word->letters) > 2 * limit)
        return;
    size_t distance = edit_distance(word->folded, name->folded, limit);
    if (distance > limit)
        return;
    Suggestion *best = &search->best;
    bool tie = best->found && distance == limit;
    bool certain = tie ? best->certain && str_equal(best->name, name->text) : distance == 0;
    if (!tie || index < best->index)
        *best = (Suggestion){.found = true, .index = index, .name = name->text};
    best->certain = certain;
    search->distance = distance;
}

static void consider_variants(Search *search, const Speller *speller) {
    uint64_t hashes[MOST_VARIANTS];
    size_t count = hash_variants(speller, search->word.folded, hashes);
    for (size_t v = 0; v < count; v++) {
        uint64_t hash = hashes[v];
        for (size_t probe = 0; probe < MOST_PROBED; probe++) {
            const Variant *slot = slot_at(speller, hash, probe);
            if (!slot->name)
                break;
            if (slot->hash == (uint32_t)(hash >> 32))
                consider(search, speller, slot->name - 1);
        }
    }
}

/* One slip in a short word, two from 6 letters on and three from 12. */
static size_t slips_allowed(Str folded) {
    size_t letters = utf8_count(folded);
    return letters < 3 ? 0 : letters < 6 ? 1 : letters < 12 ? 2 : 3;
}

/* On a Latin or Greek letter a mark is an accent, which people drop. Elsewhere it makes another
   letter, and so another word: カス and ガス, мои and мой. This sums up those marks and their
   places. */
static uint64_t telling_marks(Str text) {
    uint64_t hash = 0, letters = 0;
    bool takes_accents = true;
    for (size_t at = 0; at < text.len;) {
        int32_t point = utf8_next(text, &at), parts[32];
        int boundary = 0;
        utf8proc_ssize_t count = utf8proc_decompose_char(
            MAX(point, 0), parts, COUNT_OF(parts), UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, &boundary);
        for (utf8proc_ssize_t i = 0; i < MIN(count, (utf8proc_ssize_t)COUNT_OF(parts)); i++) {
            utf8proc_category_t category = utf8proc_category(parts[i]);
            if (category != UTF8PROC_CATEGORY_MN && category != UTF8PROC_CATEGORY_MC &&
                category != UTF8PROC_CATEGORY_ME) {
                takes_accents = parts[i] < FIRST_CYRILLIC;
                letters += !takes_accents;
            } else if (!takes_accents) {
                hash = hash_mix(hash, letters << 32 | (uint32_t)parts[i]);
            }
        }
    }
    return hash;
}

Suggestion speller_closest(const Speller *speller, Worker *worker, Str word) {
    ArenaMark mark = arena_mark(&worker->scratch);
    Search search = {.word = prepare(&worker->scratch, word)};
    search.distance = slips_allowed(search.word.folded);
    if (speller->variants)
        consider_variants(&search, speller);
    else
        for (size_t i = 0; i < speller->count; i++)
            consider(&search, speller, i);
    arena_rewind(&worker->scratch, mark);
    if (search.best.certain)
        search.best.certain = telling_marks(word) == telling_marks(search.best.name);
    return search.best;
}

Suggestion closest_name(Worker *worker, Str word, const Str *names, size_t count) {
    ArenaMark mark = arena_mark(&worker->scratch);
    Suggestion best = speller_closest(prepare_all(&worker->scratch, names, count), worker, word);
    arena_rewind(&worker->scratch, mark);
    return best;
}
