/* Each table's _find: a key leads to the one row that could have it, which is then compared. */
#include <inttypes.h>

#include "compiler/emit/parts.h"
#include "compiler/emit/perfect_hash.h"
#include "runtime/rulec_find.h"

/* Numbers this close together index an array, and need no hash. */
enum { SPAN_PER_KEY = 4, SMALL_SPAN = 256 };

static const char *array_name(Emitter *emitter, const Column *key, const char *name) {
    return c_private(emitter, key->table->name, str_of(name));
}

static void add_candidate(Emitter *emitter, Buf *body, const Column *key, const int64_t *slots,
                          size_t count) {
    const char *type = c_id_type(emitter, key->table);
    const char *id = emit_numbers(emitter, array_name(emitter, key, "slots"), slots, count, "slot");
    buf_printf(body, "    %s id = (%s)%s;\n", type, type, id);
}

static void add_slot(Emitter *emitter, Buf *body, const Column *key, const PerfectHash *hash) {
    buf_printf(body, "    size_t %s = rulec_find_bucket(hash, %d);\n",
               hash->pilots ? "bucket" : "slot", hash->bucket_bits);
    if (!hash->pilots)
        return;
    size_t count = (size_t)1 << hash->bucket_bits;
    int64_t *pilots = NEW_ARRAY(emitter->arena, int64_t, count);
    for (size_t bucket = 0; bucket < count; bucket++)
        pilots[bucket] = hash->pilots[bucket];
    const char *pilot =
        emit_numbers(emitter, array_name(emitter, key, "pilots"), pilots, count, "bucket");
    buf_printf(body, "    size_t slot = rulec_find_slot(hash, %s, %d);\n", pilot, hash->slot_bits);
}

static void add_hashing(Emitter *emitter, Buf *body, const Column *key, HashKeys keys) {
    static const char *const calls[] = {[HASH_NUMBER] = "number((uint64_t)key",
                                        [HASH_TEXT] = "text(key, len",
                                        [HASH_ENDS] = "ends(key, len"};
    PerfectHash hash = perfect_hash(emitter->arena, keys);
    emitter->uses_find = true;
    buf_printf(body, "    uint64_t hash = rulec_find_hash_%s, UINT64_C(0x%016" PRIX64 "));\n",
               calls[hash.kind], hash.seed);
    add_slot(emitter, body, key, &hash);

    size_t count = (size_t)1 << hash.slot_bits;
    int64_t *numbers = NEW_ARRAY(emitter->arena, int64_t, count);
    if (keys.texts) {
        for (size_t slot = 0; slot < count; slot++)
            numbers[slot] = rulec_find_tag(hash_of_key(&hash, keys, hash.slots[slot]));
        const char *tag =
            emit_numbers(emitter, array_name(emitter, key, "tags"), numbers, count, "slot");
        buf_printf(body, "    if (rulec_find_tag(hash) != %s)\n        return false;\n", tag);
    }
    for (size_t slot = 0; slot < count; slot++)
        numbers[slot] = hash.slots[slot];
    add_candidate(emitter, body, key, numbers, count);
}

static void add_text_search(Emitter *emitter, Buf *body, const Column *key, const char *stored) {
    Str *texts = NEW_ARRAY(emitter->arena, Str, key->count);
    int64_t *lengths = NEW_ARRAY(emitter->arena, int64_t, key->count);
    size_t shortest = SIZE_MAX, longest = 0;
    for (size_t id = 0; id < key->count; id++) {
        texts[id] = value_text(key->values[id]);
        lengths[id] = (int64_t)texts[id].len;
        shortest = MIN(shortest, texts[id].len);
        longest = MAX(longest, texts[id].len);
    }
    /* Keys of these lengths are compared in place, and a miss of another length is not hashed. */
    bool in_blocks = shortest >= 4 && longest <= 16;
    if (in_blocks)
        buf_puts(body, "    if (!key || len < 4 || len > 16)\n        return false;\n");
    else
        buf_printf(body, "    if (!key || len > %zu)\n        return false;\n", longest);
    add_hashing(emitter, body, key, (HashKeys){.texts = texts, .count = key->count});
    const char *len =
        emit_numbers(emitter, array_name(emitter, key, "key_lengths"), lengths, key->count, "id");
    buf_printf(body,
               "    if (len != %s ||\n        !rulec_find_equal%s(key, %s, len))\n"
               "        return false;\n",
               len, in_blocks ? "_block" : "", stored);
}

static void add_number_search(Emitter *emitter, Buf *body, const Column *key, const char *stored) {
    int64_t *numbers = NEW_ARRAY(emitter->arena, int64_t, key->count);
    int64_t low = INT64_MAX, high = INT64_MIN;
    for (size_t id = 0; id < key->count; id++) {
        numbers[id] = stored_number(key->type, key->values[id]);
        low = MIN(low, numbers[id]);
        high = MAX(high, numbers[id]);
    }
    uint64_t span = (uint64_t)high - (uint64_t)low;
    if (span >= MAX(key->count * SPAN_PER_KEY, SMALL_SPAN)) {
        add_hashing(emitter, body, key, (HashKeys){.numbers = numbers, .count = key->count});
    } else {
        int64_t *slots = NEW_ARRAY(emitter->arena, int64_t, span + 1);
        for (size_t id = 0; id < key->count; id++)
            slots[numbers[id] - low] = (int64_t)id;
        /* What wraps into the span here fails the comparison below. */
        buf_printf(body,
                   "    uint32_t slot = (uint32_t)key - UINT32_C(%" PRIu32 ");\n"
                   "    if (slot > %" PRIu64 ")\n        return false;\n",
                   (uint32_t)low, span);
        add_candidate(emitter, body, key, slots, span + 1);
    }
    buf_printf(body, "    if (key != (%s)%s)\n        return false;\n",
               c_parameter_type(emitter, key->type), stored);
}

/* References into a table without files lead nowhere, so they cannot be told apart. */
static bool has_keys(const Column *key) {
    for (size_t id = 0; id < key->count; id++)
        if (!key->values[id] || (key->type->kind == TYPE_ROW && key->values[id]->kind != VALUE_ROW))
            return false;
    return key->count > 0;
}

void emit_find(Emitter *emitter, const Column *key, const char *stored) {
    bool is_text = key->type->kind == TYPE_TEXT;
    const char *parameters =
        is_text ? "const char *key, size_t len"
                : c_declaration(emitter, c_parameter_type(emitter, key->type), "key");
    const char *signature = format(emitter->arena, "bool %s(%s, %s *out)",
                                   c_name(emitter, key->table->name, STR("find")), parameters,
                                   c_id_type(emitter, key->table));
    buf_printf(&emitter->header, "%s;\n", signature);
    buf_putc(&emitter->source, '\n');
    Buf body = {0};
    if (has_keys(key)) {
        (is_text ? add_text_search : add_number_search)(emitter, &body, key, stored);
        buf_puts(&body, "    if (out)\n        *out = id;\n    return true;\n");
    } else {
        buf_printf(&body, "    (void)key;\n%s    (void)out;\n    return false;\n",
                   is_text ? "    (void)len;\n" : "");
    }
    buf_printf(&emitter->source, "%s {\n%s}\n", signature, body.data);
    buf_free(&body);
}
