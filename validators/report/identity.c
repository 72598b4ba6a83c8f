#include "validators/report/identity.h"

#include <inttypes.h>

#include "validators/base/unicode.h"
#include "validators/rules/program.h"

/* FNV-1a, since str_hash is free to change. */
static uint64_t lasting_hash(Str text, uint64_t hash) {
    for (size_t i = 0; i < text.len; i++)
        hash = (hash ^ (unsigned char)text.ptr[i]) * UINT64_C(0x100000001B3);
    return hash;
}

static const uint64_t hash_start = UINT64_C(0xCBF29CE484222325);

static const char *abridged(Arena *arena, Str text) {
    const char *brief = text_brief(arena, text);
    if (str_is(text, brief))
        return brief;
    return format(arena, "%s #%016" PRIx64, brief, lasting_hash(text, hash_start));
}

/* Inserting a row renumbers those below it, and so it does a dense key. */
static bool row_is_position(const Finding *finding) {
    const Table *table = finding->site ? finding->site->table : NULL;
    return finding->row_is_number || (table && table->key && table->key->dense);
}

static const char *row_label(Arena *arena, const Site *site) {
    if (!site || !site->table || site->row == NOT_FOUND)
        return "";
    EACH (field, site->table->record->fields) {
        if ((*field)->type->kind != TYPE_TEXT || is_html((*field)->type))
            continue;
        Value label = row_field(site->table, (size_t)site->row, *field);
        return label.kind == VALUE_TEXT ? abridged(arena, value_text(&label)) : "";
    }
    return "";
}

static const char *without_positions(Arena *arena, const char *field) {
    Buf path = {0};
    while (*field) {
        size_t digits = *field == '[' ? strspn(field + 1, "0123456789") : 0;
        buf_putc(&path, *field);
        field += digits && field[1 + digits] == ']' ? 1 + digits : 1;
    }
    return buf_finish(&path, arena).ptr;
}

Identity identity_of(Arena *arena, const Finding *finding) {
    const char *row = row_is_position(finding) ? row_label(arena, finding->site) : finding->row;
    /* Outside any row, only the message tells two findings of a rule apart. */
    const char *value = finding->value || finding->row
                            ? finding->value
                            : message_words(arena, NULL, finding->message);
    return (Identity){{
        [IDENTITY_TABLE] = finding->table ? finding->table : "",
        [IDENTITY_ROW] = row ? row : "",
        [IDENTITY_FIELD] = finding->field ? without_positions(arena, finding->field) : "",
        [IDENTITY_RULE] = finding->rule,
        [IDENTITY_VALUE] = value ? abridged(arena, str_of(value)) : "",
    }};
}

Str identity_key(Arena *arena, const Identity *identity) {
    Buf key = {0};
    for (size_t i = 0; i < IDENTITY_PARTS; i++)
        buf_add(&key, (Str){identity->parts[i], strlen(identity->parts[i]) + 1});
    return buf_finish(&key, arena);
}

const char *fingerprint_of(Arena *arena, Map *seen, const Finding *finding, const char *path) {
    Identity identity = identity_of(arena, finding);
    uint64_t hash = lasting_hash(identity_key(arena, &identity), hash_start);
    hash = lasting_hash(str_of(path), hash);
    void **slot = map_slot(arena, seen, str_of(format(arena, "%" PRIx64, hash)));
    if (!*slot)
        *slot = NEW(arena, size_t);
    size_t *repeats = *slot;
    hash = lasting_hash(str_of(format(arena, ":%zu", ++*repeats)), hash);
    return format(arena, "%016" PRIx64, hash);
}
