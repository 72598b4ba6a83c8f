/* Collisions among row constants. A table may have millions, so they are compared by hash, and
   spelt out only when two hashes meet. */
#include "compiler/emit/parts.h"
#include "compiler/emit/spelling.h"
#include "validators/checks/attribute.h"
#include "validators/rules/eval.h"

enum { ROWS_PER_TASK = 16384 };

/* Some rows of one table. Row n of batch b has the number b * ROWS_PER_TASK + n. */
typedef struct Batch {
    const Emitter *game;
    const Table *table;
    Str stem; /* GAME_MOVES_ */
    size_t first, count;
    uint64_t *hashes; /* 0 for a row without a key */
} Batch;

typedef struct RowNames {
    Worker *worker;
    VEC(Batch) batches;
    bool between_games;
    uint32_t *slots; /* a row's number plus 1, or 0 */
    size_t mask;
} RowNames;

typedef struct Row {
    const Batch *batch;
    size_t id;
} Row;

const Column *key_column(const Emitter *emitter, const Table *table) {
    return table->key && !table->key->unnamed ? column_of(emitter, table->key) : NULL;
}

Str key_word(Arena *arena, Value key) {
    for (; key.kind == VALUE_NUMBER && key.len && key.as.integer % 10 == 0; key.len--)
        key.as.integer /= 10;
    return value_show(arena, &key);
}

static Value key_of(Row row) {
    return row_key(row.batch->table, row.id);
}

static Str row_name(Arena *arena, Row row) {
    Str key = key_word(arena, key_of(row)), stem = row.batch->stem;
    char *name = arena_alloc(arena, stem.len + spelling_limit(key.len) + 1);
    memcpy(name, stem.ptr, stem.len);
    size_t len = stem.len + spell(name + stem.len, key, true);
    name[len] = '\0';
    return (Str){name, len};
}

static uint64_t name_hash(Str name) {
    return str_hash(name) | UINT64_C(1) << 63;
}

static void hash_batch(Worker *worker, size_t index, void *context) {
    const Batch *batch = &((RowNames *)context)->batches.items[index];
    for (size_t n = 0; n < batch->count; n++) {
        Row row = {batch, batch->first + n};
        Value key = key_of(row);
        ArenaMark mark = arena_mark(&worker->scratch);
        batch->hashes[n] = value_known(&key) ? name_hash(row_name(&worker->scratch, row)) : 0;
        arena_rewind(&worker->scratch, mark);
    }
}

static Row numbered_row(const RowNames *names, size_t number) {
    const Batch *batch = &names->batches.items[number / ROWS_PER_TASK];
    return (Row){batch, batch->first + number % ROWS_PER_TASK};
}

/* The slot that holds this hash, or the free one where it belongs. Names whose 64-bit hashes meet
   are then compared, so a chance meeting reports nothing false. */
static uint32_t *probe(const RowNames *names, uint64_t hash) {
    size_t at = hash & names->mask;
    for (; names->slots[at]; at = (at + 1) & names->mask) {
        Row row = numbered_row(names, names->slots[at] - 1);
        if (row.batch->hashes[row.id - row.batch->first] == hash)
            break;
    }
    return &names->slots[at];
}

static Claim row_claim(Arena *arena, Row row) {
    const Value value = key_of(row), *key = &value;
    const Message *what =
        KEEP(arena, c_what_row, QUOTED(value_show(arena, key)), row.batch->table->name);
    return (Claim){row_name(arena, row).ptr, what, value_span(key)};
}

static void report_row(const RowNames *names, Row row, const Claim *first, const Emitter *owner) {
    if (names->between_games && owner == row.batch->game)
        return;
    Worker *worker = names->worker;
    Claim claim = row_claim(&worker->arena, row);
    if (strcmp(claim.name, first->name) != 0)
        return;
    const Table *table = row.batch->table;
    Finding *finding = report_collision(worker, &claim, first);
    add_note(worker, finding, (Span){0}, SAY(c_leave_rows_unnamed, table->key->name));
    finding_set_row(worker, finding, table, row.id, table->key);
}

static void add_row(const RowNames *names, size_t number, uint64_t hash) {
    uint32_t *slot = probe(names, hash);
    if (!*slot) {
        *slot = (uint32_t)number + 1;
        return;
    }
    Row row = numbered_row(names, number), first = numbered_row(names, *slot - 1);
    const Value keys[] = {key_of(row), key_of(first)}, *key = &keys[0], *first_key = &keys[1];
    if (row.batch->table == first.batch->table && key->kind == first_key->kind &&
        value_equal(key, first_key)) /* a duplicate-key already */
        return;
    Claim claim = row_claim(&names->worker->arena, first);
    report_row(names, row, &claim, first.batch->game);
}

static Str row_stem(Emitter *game, const Table *table) {
    return str_of(format(game->arena, "%s_", c_constant(game, table->name, STR(""))));
}

static bool is_number_name(Str name, Str stem) {
    if (!str_starts_with(name, stem) || name.len == stem.len)
        return false;
    char first = name.ptr[stem.len];
    return first == 'M' || (first >= '0' && first <= '9');
}

/* Different numbers are spelt differently, as 12 or MINUS_12, so their rows need no hash unless
   another name could be one of theirs. */
static bool stands_apart(Emitter *games, size_t count, Emitter *game, const Table *table) {
    const Type *type = key_type(table->key->type);
    if (type->kind != TYPE_NUMBER || scale_of(type) || table->row_count < ROWS_PER_TASK)
        return false;
    Str stem = row_stem(game, table);
    for (Emitter *other = games; other < games + count; other++) {
        EACH (claim, other->claims)
            if (is_number_name(str_of((*claim)->name), stem))
                return false;
        EACH (rival, other->program->tables) {
            Str start = row_stem(other, *rival);
            bool may_meet = str_starts_with(stem, start) || is_number_name(start, stem);
            if (*rival != table && may_meet)
                return false;
        }
    }
    return true;
}

static size_t add_batches(RowNames *names, Emitter *games, size_t game_count, Emitter *game) {
    Arena *arena = game->arena;
    size_t total = 0;
    EACH (it, game->program->tables) {
        const Table *table = *it;
        if (!key_column(game, table) || table->faulty ||
            stands_apart(games, game_count, game, table))
            continue;
        Str stem = row_stem(game, table);
        for (size_t first = 0; first < table->row_count; first += ROWS_PER_TASK) {
            size_t count = MIN(table->row_count - first, ROWS_PER_TASK);
            uint64_t *hashes = arena_alloc(arena, count * sizeof *hashes);
            PUSH(arena, names->batches, (Batch){game, table, stem, first, count, hashes});
        }
        total += table->row_count;
    }
    return total;
}

void check_row_names(Emitter *games, size_t count) {
    RowNames names = {.worker = games->worker, .between_games = count > 1};
    size_t total = 0, capacity = 2;
    for (size_t i = 0; i < count; i++)
        total += add_batches(&names, games, count, &games[i]);
    if (!names.batches.items)
        return;
    if (total > ROWS_PER_TASK)
        run_tasks(names.worker->run, WORDS(stage_naming_rows), names.batches.count, hash_batch,
                  &names);
    else
        for (size_t i = 0; i < names.batches.count; i++)
            hash_batch(names.worker, i, &names);

    while (capacity < total * 2)
        capacity *= 2;
    names.slots = NEW_ARRAY(games->arena, uint32_t, capacity);
    names.mask = capacity - 1;
    for (size_t i = 0; i < names.batches.count; i++)
        for (size_t n = 0; n < names.batches.items[i].count; n++)
            if (names.batches.items[i].hashes[n])
                add_row(&names, i * ROWS_PER_TASK + n, names.batches.items[i].hashes[n]);

    for (const Emitter *game = games; game < games + count; game++) {
        EACH (claim, game->claims) {
            uint32_t found = *probe(&names, name_hash(str_of((*claim)->name)));
            if (found)
                report_row(&names, numbered_row(&names, found - 1), *claim, game);
        }
    }
}

bool names_a_row(Emitter *emitter, const char *name) {
    Arena *scratch = &emitter->worker->scratch;
    if (strpbrk(name, "abcdefghijklmnopqrstuvwxyz"))
        return false;
    bool found = false;
    EACH (table, emitter->program->tables) {
        Batch batch = {.table = *table, .stem = row_stem(emitter, *table)};
        if (!key_column(emitter, *table) || !str_starts_with(str_of(name), batch.stem))
            continue;
        for (size_t id = 0; id < batch.table->row_count && !found; id++) {
            ArenaMark mark = arena_mark(scratch);
            found = str_is(row_name(scratch, (Row){&batch, id}), name);
            arena_rewind(scratch, mark);
        }
    }
    return found;
}
