#include "compiler/assist/baseline.h"

#include <stdlib.h>

#include "validators/base/files.h"
#include "validators/base/limits.h"
#include "validators/base/messages/assist.h"
#include "validators/report/json_out.h"

enum { BASELINE_VERSION = 1 };

static const char *const part_names[IDENTITY_PARTS] = {
    [IDENTITY_TABLE] = "table", [IDENTITY_ROW] = "row",     [IDENTITY_FIELD] = "field",
    [IDENTITY_RULE] = "rule",   [IDENTITY_VALUE] = "value",
};

static Str key_of(Arena *arena, const char *game, const Identity *identity) {
    Buf key = {0};
    buf_add(&key, (Str){game, strlen(game) + 1});
    buf_add(&key, identity_key(arena, identity));
    return buf_finish(&key, arena);
}

static BaselineEntry *entry_for(Arena *arena, Baseline *baseline, const char *game,
                                Identity identity) {
    Str key = key_of(arena, game, &identity);
    void **slot = map_slot(arena, &baseline->by_key, key);
    if (!*slot) {
        BaselineEntry entry = {.game = game, .identity = identity, .key = key};
        *slot = arena_copy(arena, &entry, sizeof entry);
        PUSH(arena, baseline->entries, *slot);
    }
    return *slot;
}

/* cJSON keeps no places. In a valid baseline the entries are the objects within the outermost. */
static Span next_entry_span(const Source *source, uint32_t from) {
    const char *text = source->text.ptr;
    Span span = {source->id, from, from};
    bool quoted = false;
    for (uint32_t at = from; at < source->text.len; at++) {
        if (text[at] == '"')
            quoted = !quoted;
        else if (quoted)
            at += text[at] == '\\';
        else if (text[at] == '{')
            span.start = at;
        else if (text[at] == '}')
            return (Span){span.source, span.start, at + 1};
    }
    return span;
}

static bool read_entry(Arena *arena, Baseline *baseline, const cJSON *object, Span span) {
    Identity identity;
    for (size_t i = 0; i < IDENTITY_PARTS; i++) {
        const cJSON *part = cJSON_GetObjectItemCaseSensitive(object, part_names[i]);
        if (part ? !cJSON_IsString(part) : i == IDENTITY_RULE)
            return false;
        identity.parts[i] = part ? str_copy(arena, str_of(part->valuestring)) : "";
    }
    const cJSON *count = cJSON_GetObjectItemCaseSensitive(object, "count");
    const cJSON *game = cJSON_GetObjectItemCaseSensitive(object, "game");
    if ((count && (!cJSON_IsNumber(count) || count->valueint < 1)) ||
        (game && !cJSON_IsString(game)))
        return false;
    BaselineEntry *entry = entry_for(
        arena, baseline, game ? str_copy(arena, str_of(game->valuestring)) : "", identity);
    entry->count += count ? (size_t)count->valueint : 1;
    entry->span = span;
    return true;
}

/* Returns NULL, or what is wrong. */
static const Message *read_document(Worker *worker, Baseline *baseline, const cJSON *document,
                                    const Source *source) {
    const cJSON *version = cJSON_GetObjectItemCaseSensitive(document, "version");
    const cJSON *entries = cJSON_GetObjectItemCaseSensitive(document, "baseline");
    if (cJSON_IsNumber(version) && version->valueint != BASELINE_VERSION)
        return KEEP(&worker->arena, baseline_other_version, version->valueint, BASELINE_VERSION);
    if (!cJSON_IsNumber(version) || !cJSON_IsArray(entries))
        return WORDS(baseline_foreign_file);
    Span span = {0};
    for (const cJSON *object = entries->child; object; object = object->next) {
        span = next_entry_span(source, span.end);
        if (!read_entry(&worker->arena, baseline, object, span))
            return KEEP(&worker->arena, baseline_entry_malformed,
                        source_position(&worker->run->sources, source->id, span.start).line);
    }
    return NULL;
}

bool baseline_read(Worker *worker, const char *path, Baseline *baseline) {
    Sources *sources = &worker->run->sources;
    Source *source = sources_add(sources, path);
    int error = file_load(&worker->arena, path, LIMIT_FILE_BYTES, &source->saved);
    const Message *failure = error == OS_TOO_LARGE ? WORDS(baseline_too_large)
                             : error               ? error_words(&worker->arena, error)
                                                   : NULL;
    if (!failure && str_trim(source->saved).len) {
        source->text = source->saved;
        const char *end = source->text.ptr;
        cJSON *document = cJSON_ParseWithOpts(source->text.ptr, &end, true);
        uint32_t stop = (uint32_t)(end - source->text.ptr);
        failure = document ? read_document(worker, baseline, document, source)
                           : KEEP(&worker->arena, baseline_not_json,
                                  source_position(sources, source->id, stop).line);
        cJSON_Delete(document);
    }
    if (failure)
        report_trouble(worker, SAY(cannot_read_baseline, path, failure));
    return !failure;
}

static int by_key(const void *left, const void *right) {
    return str_compare((*(BaselineEntry *const *)left)->key, (*(BaselineEntry *const *)right)->key);
}

static cJSON *entry_object(const BaselineEntry *entry) {
    cJSON *object = json_object();
    json_set_text(object, "game", *entry->game ? entry->game : NULL);
    for (size_t i = 0; i < IDENTITY_PARTS; i++)
        if (*entry->identity.parts[i])
            json_set_text(object, part_names[i], entry->identity.parts[i]);
    if (entry->count > 1)
        json_set_count(object, "count", entry->count);
    return object;
}

/* Sorted, and one entry a line, so that a change to the data is a small change here. */
bool baseline_write(Worker *worker, const char *path, Baseline *baseline) {
    if (baseline->entries.count)
        qsort(baseline->entries.items, baseline->entries.count, sizeof(BaselineEntry *), by_key);
    Buf text = {0};
    buf_printf(&text, "{\"version\":%d,\"baseline\":[", BASELINE_VERSION);
    const char *separator = "\n";
    EACH (entry, baseline->entries) {
        if (!(*entry)->count)
            continue;
        buf_puts(&text, separator);
        json_print_line(&text, entry_object(*entry));
        separator = ",\n";
    }
    buf_puts(&text, "\n]}\n");
    int error = file_save(path, buf_str(&text));
    buf_free(&text);
    if (error)
        report_trouble(worker, SAY(cannot_write, path, error_words(&worker->arena, error)));
    return !error;
}

bool baseline_take(Worker *worker, Baseline *baseline, const char *game, const Finding *finding) {
    ArenaMark mark = arena_mark(&worker->scratch);
    Identity identity = identity_of(&worker->scratch, finding);
    BaselineEntry *entry = map_get(&baseline->by_key, key_of(&worker->scratch, game, &identity));
    if (!entry || entry->used == entry->count)
        entry = map_get(&baseline->by_key, key_of(&worker->scratch, "", &identity));
    arena_rewind(&worker->scratch, mark);
    if (!entry || entry->used == entry->count)
        return false;
    entry->used++;
    return true;
}

void baseline_report_stale(Worker *worker, const Baseline *baseline) {
    Arena *arena = &worker->arena;
    EACH (item, baseline->entries) {
        const BaselineEntry *entry = *item;
        if (entry->foreign || entry->used == entry->count)
            continue;
        const char *const *parts = entry->identity.parts;
        const Message *known = message_verbatim(arena, str_of(parts[IDENTITY_RULE]));
        if (*parts[IDENTITY_ROW])
            known = KEEP(arena, baseline_rule_on_row, known, QUOTED(str_of(parts[IDENTITY_ROW])));
        if (*parts[IDENTITY_TABLE])
            known = KEEP(arena, baseline_rule_in_table, known, parts[IDENTITY_TABLE]);
        Finding *finding =
            report(worker, RULE_STALE_BASELINE, entry->span,
                   entry->used ? SAY(baseline_entry_down, known, entry->count, entry->used)
                               : SAY(baseline_entry_gone, known));
        finding->help = WORDS(baseline_update_advice);
    }
}

void baseline_unname(Arena *arena, Baseline *baseline, BaselineEntry *entry) {
    BaselineEntry *unnamed = entry_for(arena, baseline, "", entry->identity);
    unnamed->count += entry->count;
    unnamed->span = entry->span;
    entry->count = 0;
}

void baseline_clear(Baseline *baseline) {
    EACH (entry, baseline->entries) {
        (*entry)->count = (*entry)->foreign ? (*entry)->count - (*entry)->used : 0;
        (*entry)->used = 0;
    }
}

void baseline_add(Worker *worker, Baseline *baseline, const char *game, const Finding *finding) {
    entry_for(&worker->arena, baseline, game, identity_of(&worker->arena, finding))->count++;
}
