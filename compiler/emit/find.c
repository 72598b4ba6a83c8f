/* Look-ups in C: a key leads to the rows that could have it, whose fields are then compared. */
#include <inttypes.h>

#include "compiler/emit/parts.h"

/* One look-up as it is written. Its arrays go straight into the source, and so before its body. */
typedef struct Search {
    Emitter *emitter;
    const Table *table;
    Fields fields;
    Lookup lookup;
    const char *word;    /* starts its arrays' names */
    const char *id_type; /* of its table */
    const char *miss;    /* what it returns for a key that no row has */
    Stored ids;
    Buf body;
} Search;

static bool is_text(const Search *search, size_t part) {
    return search->fields.items[part]->type->kind == TYPE_TEXT;
}

/* "key", or "key2" among several. */
static const char *numbered(const Search *search, const char *word, size_t part) {
    return search->fields.count > 1 ? format(search->emitter->arena, "%s%zu", word, part + 1)
                                    : word;
}

static const char *key_c_type(const Search *search, size_t part) {
    return c_parameter_type(search->emitter, search->fields.items[part]->type);
}

static bool is_wide(const Search *search, size_t part) {
    return strcmp(key_c_type(search, part), "int64_t") == 0;
}

static const char *stored_key(const Search *search, size_t part) {
    return column_of(search->emitter, search->fields.items[part])->stored;
}

/* A header names several keys after their fields, unless one could meet another parameter. */
static bool can_name_keys(const Search *search) {
    EACH (field, search->fields) {
        Str name = (*field)->name;
        if (!str_is(name, c_local(search->emitter, name)) || str_is(name, "out") ||
            str_ends_with(name, STR("_len")))
            return false;
    }
    return search->fields.count > 1;
}

static const char *key_parameters(const Search *search, bool named) {
    Emitter *emitter = search->emitter;
    Buf text = {0};
    for (size_t part = 0; part < search->fields.count; part++) {
        const char *key = named ? c_local(emitter, search->fields.items[part]->name)
                                : numbered(search, "key", part);
        buf_printf(&text, "%s%s", part ? ", " : "",
                   c_declaration(emitter, key_c_type(search, part), key));
        if (is_text(search, part))
            buf_printf(&text, ", size_t %s",
                       named ? format(emitter->arena, "%s_len", key)
                             : numbered(search, "len", part));
    }
    return buf_finish(&text, emitter->arena).ptr;
}

static Stored store(const Search *search, const char *role, const Numbers *numbers) {
    const char *words = format(search->emitter->arena, "%s%s", search->word, role);
    return emit_numbers(search->emitter, search->table->name, words, numbers);
}

/* Unlike stored_at, it always uses the index. */
static const char *read_at(const Search *search, Stored stored, const char *index) {
    const char *number = stored_at(search->emitter, &stored, index);
    return stored.numbers.form == NUMBERS_CONSTANT
               ? format(search->emitter->arena, "((void)%s, %s)", index, number)
               : number;
}

static void add_candidate(Search *search, const char *indent, const char *index) {
    buf_printf(&search->body, "%s%s id = (%s)%s;\n", indent, search->id_type, search->id_type,
               read_at(search, search->ids, index));
}

static void miss_if(Search *search, const char *condition, ...) PRINTF(2, 3);
static void miss_if(Search *search, const char *condition, ...) {
    va_list args;
    va_start(args, condition);
    buf_puts(&search->body, "    if (");
    buf_vprintf(&search->body, condition, args);
    buf_printf(&search->body, ")\n        return %s;\n", search->miss);
    va_end(args);
}

static void add_nothing_found(Search *search) {
    for (size_t part = 0; part < search->fields.count; part++) {
        buf_printf(&search->body, "    (void)%s;\n", numbered(search, "key", part));
        if (is_text(search, part))
            buf_printf(&search->body, "    (void)%s;\n", numbered(search, "len", part));
    }
    buf_printf(&search->body, "    (void)out;\n    return %s;\n", search->miss);
}

/* Sets `slot`. A key below the lowest wraps round to far above the highest. */
static void add_direct_slot(Search *search) {
    Arena *arena = search->emitter->arena;
    const char *slot = NULL;
    for (size_t n = 0; n < search->fields.count; n++) {
        const KeyPart *part = &search->lookup.keys.parts[n];
        const char *digit = numbered(search, "digit", n);
        int bits = is_wide(search, n) ? 64 : 32;
        buf_printf(&search->body, "    uint%d_t %s = (uint%d_t)%s - UINT%d_C(%" PRIu64 ");\n", bits,
                   digit, bits, numbered(search, "key", n), bits,
                   bits == 64 ? (uint64_t)part->low : (uint32_t)part->low);
        miss_if(search, "%s > %" PRIu32, digit, part->span);
        slot = slot ? format(arena, "(%s) * %" PRIu32 "U + (size_t)%s", slot, part->span + 1, digit)
                    : format(arena, "(size_t)%s", digit);
    }
    buf_printf(&search->body, "    size_t slot = %s;\n", slot);
}

/* Sets `hash` and `slot`. */
static void add_hashed_slot(Search *search) {
    static const char *const calls[] = {[HASH_NUMBER] = "number((uint64_t)key",
                                        [HASH_TEXT] = "text(key, len",
                                        [HASH_ENDS] = "ends(key, len"};
    const PerfectHash *hash = &search->lookup.hash;
    Buf *body = &search->body;
    buf_printf(body, "    uint64_t hash = rulec_find_hash_%s, UINT64_C(0x%016" PRIX64 "));\n",
               calls[hash->kind], hash->seed);
    buf_printf(body, "    size_t %s = rulec_find_bucket(hash, %d);\n",
               hash->pilots ? "bucket" : "slot", hash->bucket_bits);
    if (hash->pilots)
        buf_printf(body, "    size_t slot = rulec_find_slot(hash, (uint32_t)%s, %d);\n",
                   read_at(search, store(search, "pilots", &search->lookup.pilots), "bucket"),
                   hash->slot_bits);
}

static void add_text_probe(Search *search) {
    const Lookup *lookup = &search->lookup;
    /* Keys of these lengths are compared in place, and a miss of another length is not hashed. */
    bool in_blocks = lookup->shortest >= 4 && lookup->longest <= 16;
    if (in_blocks)
        miss_if(search, "!key || len < 4 || len > 16");
    else
        miss_if(search, "!key || len > %zu", lookup->longest);
    add_hashed_slot(search);
    if (lookup->words.count) {
        Numbers words = lookup->words;
        words.high = UINT32_MAX; /* which settles the array's type */
        miss_if(search, "!rulec_find_is(key, len, &%s[slot * RULEC_FIND_WORDS])",
                store(search, "words", &words).name);
        add_candidate(search, "    ", "slot");
        return;
    }
    const char *type = lookup->marks.high > UINT32_MAX ? "uint64_t" : "uint32_t";
    miss_if(search, "((%s)len << 8 | rulec_find_tag(hash)) != (%s)%s", type, type,
            read_at(search, store(search, "marks", &lookup->marks), "slot"));
    add_candidate(search, "    ", "slot");
    miss_if(search, "!RULEC_FIND_SAME(rulec_find_equal%s, key, %s, len)", in_blocks ? "_block" : "",
            stored_key(search, 0));
}

static void add_number_probe(Search *search, void (*add_slot)(Search *)) {
    add_slot(search);
    add_candidate(search, "    ", "slot");
    for (size_t part = 0; part < search->fields.count; part++)
        miss_if(search, "%s != (%s)%s", numbered(search, "key", part), key_c_type(search, part),
                stored_key(search, part));
}

/* The start of one turn of a binary search: sets `middle`, `id` and `order`. */
static void add_comparison(Search *search, const char *indent) {
    Buf *body = &search->body;
    buf_printf(body, "%ssize_t middle = low + (high - low) / 2;\n", indent);
    add_candidate(search, indent, "middle");
    buf_printf(body, "%s(void)id;\n%sint ", indent,
               indent); /* a constant column has no use for it */
    for (size_t part = 0; part < search->fields.count; part++) {
        const char *key = numbered(search, "key", part), *stored = stored_key(search, part);
        int bits = is_wide(search, part) ? 64 : 32;
        if (part)
            buf_printf(body, "%sif (!order)\n%s    ", indent, indent);
        if (is_text(search, part))
            buf_printf(body, "order = rulec_find_order(%s, %s, %s);\n", key,
                       numbered(search, "len", part), stored);
        else
            buf_printf(body, "order = rulec_find_order%d((int%d_t)%s, (int%d_t)%s);\n", bits, bits,
                       key, bits, stored);
    }
}

static void refuse_null_keys(Search *search) {
    for (size_t part = 0; part < search->fields.count; part++)
        if (is_text(search, part))
            miss_if(search, "!%s", numbered(search, "key", part));
}

static void add_binary_search(Search *search) {
    refuse_null_keys(search);
    buf_printf(&search->body, "    for (size_t low = 0, high = %zu; low < high;) {\n",
               search->lookup.keys.count);
    add_comparison(search, "        ");
    buf_puts(&search->body, "        if (!order && out)\n            *out = id;\n"
                            "        if (!order)\n            return true;\n"
                            "        if (order < 0)\n            high = middle;\n"
                            "        else\n            low = middle + 1;\n    }\n"
                            "    return false;\n");
}

static Search begin_search(Emitter *emitter, const Table *table, Fields fields, const char *word,
                           Lookup (*lay_out)(Arena *, Keys)) {
    Arena *scratch = &emitter->worker->scratch;
    Search search = {.emitter = emitter,
                     .table = table,
                     .fields = fields,
                     .word = word,
                     .id_type = c_id_type(emitter, table)};
    size_t count = column_of(emitter, fields.items[0])->count;
    search.lookup = lay_out(scratch, layout_keys(scratch, table, fields, count));
    emitter->uses_find |=
        search.lookup.kind == LOOKUP_HASHED || search.lookup.kind == LOOKUP_SORTED;
    buf_putc(&emitter->source, '\n');
    search.ids = store(&search, "ids", &search.lookup.ids);
    return search;
}

void emit_find(Emitter *emitter, const Table *table, Fields fields, const char *name) {
    ArenaMark mark = arena_mark(&emitter->worker->scratch);
    const char *path = column_of(emitter, fields.items[0])->path;
    Search search =
        begin_search(emitter, table, fields, format(emitter->arena, "%s_", path), layout_lookup);
    search.miss = "false";
    const char *found = "    if (out)\n        *out = id;\n    return true;\n";
    switch (search.lookup.kind) {
    case LOOKUP_EMPTY: add_nothing_found(&search); break;
    case LOOKUP_SORTED: add_binary_search(&search); break;
    case LOOKUP_DIRECT:
        add_number_probe(&search, add_direct_slot);
        buf_puts(&search.body, found);
        break;
    case LOOKUP_HASHED:
        if (is_text(&search, 0))
            add_text_probe(&search);
        else
            add_number_probe(&search, add_hashed_slot);
        buf_puts(&search.body, found);
        break;
    }
    buf_printf(&emitter->header, "bool %s(%s, %s *out);\n", name,
               key_parameters(&search, can_name_keys(&search)), search.id_type);
    buf_printf(&emitter->source, "bool %s(%s, %s *out) {\n%s}\n", name,
               key_parameters(&search, false), search.id_type, search.body.data);
    buf_free(&search.body);
    arena_rewind(&emitter->worker->scratch, mark);
}

static void add_direct_group(Search *search) {
    add_direct_slot(search);
    Stored starts = store(search, "starts", &search->lookup.starts);
    buf_printf(&search->body, "    *out = (size_t)%s;\n    return (size_t)%s - *out;\n",
               stored_at(search->emitter, &starts, "slot"),
               stored_at(search->emitter, &starts, "(slot + 1)"));
}

/* The first search stops before the rows that have the key, and the second past them. */
static void add_sorted_group(Search *search) {
    refuse_null_keys(search);
    buf_printf(&search->body,
               "    size_t low = 0;\n    for (int past = 0; past < 2; past++) {\n"
               "        *out = low;\n        for (size_t high = %zu; low < high;) {\n",
               search->lookup.keys.count);
    add_comparison(search, "            ");
    buf_puts(&search->body, "            if (order + past > 0)\n                low = middle + 1;\n"
                            "            else\n                high = middle;\n        }\n    }\n"
                            "    return low - *out;\n");
}

void emit_groups(Emitter *emitter, const Table *table, Field *field, const char *count_name,
                 const char *item_name) {
    ArenaMark mark = arena_mark(&emitter->worker->scratch);
    const char *word = format(emitter->arena, "by_%s_", column_of(emitter, field)->path);
    Search search = begin_search(emitter, table, (Fields){&field, 1, 1}, word, layout_groups);
    search.miss = "0";
    switch (search.lookup.kind) {
    case LOOKUP_EMPTY: add_nothing_found(&search); break;
    case LOOKUP_DIRECT: add_direct_group(&search); break;
    case LOOKUP_HASHED:
    case LOOKUP_SORTED: add_sorted_group(&search); break;
    }
    const char *keys = key_parameters(&search, false), *type = search.id_type;
    const char *group = c_private(emitter, table->name, str_of(word));
    const char *call =
        format(emitter->arena, "%s(key%s, &first)", group, is_text(&search, 0) ? ", len" : "");
    buf_printf(&emitter->header, "size_t %s(%s);\n%s %s(%s, size_t i);\n", count_name, keys, type,
               item_name, keys);
    Buf *out = &emitter->source;
    buf_printf(out, "static size_t %s(%s, size_t *out) {\n%s}\n", group, keys, search.body.data);
    buf_printf(out, "size_t %s(%s) {\n    size_t first = 0;\n    return %s;\n}\n", count_name, keys,
               call);
    buf_printf(out,
               "%s %s(%s, size_t i) {\n    size_t first = 0;\n    if (i >= %s)\n"
               "        return %s;\n    return (%s)%s;\n}\n",
               type, item_name, keys, call, c_count(emitter, table), type,
               stored_at(emitter, &search.ids, "(first + i)"));
    buf_free(&search.body);
    arena_rewind(&emitter->worker->scratch, mark);
}
