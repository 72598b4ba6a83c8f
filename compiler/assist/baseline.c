#include "compiler/assist/baseline.h"

#include <stdlib.h>

#include "validators/base/files.h"
#include "validators/base/limits.h"
#include "validators/base/unicode.h"
#include "validators/report/json_out.h"

enum { BASELINE_VERSION = 1 };

static const char *const part_names[IDENTITY_PARTS] = {
    [IDENTITY_TABLE] = "table", [IDENTITY_ROW] = "row",     [IDENTITY_FIELD] = "field",
    [IDENTITY_RULE] = "rule",   [IDENTITY_VALUE] = "value",
};

static BaselineEntry *entry_for(Arena *arena, Baseline *baseline, Identity identity) {
    Str key = identity_key(arena, &identity);
    void **slot = map_slot(arena, &baseline->by_key, key);
    if (!*slot) {
        BaselineEntry entry = {.identity = identity, .key = key};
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
    if (count && (!cJSON_IsNumber(count) || count->valueint < 1))
        return false;
    BaselineEntry *entry = entry_for(arena, baseline, identity);
    entry->count += count ? (size_t)count->valueint : 1;
    entry->span = span;
    return true;
}

/* Returns NULL, or what is wrong. */
static const char *read_document(Worker *worker, Baseline *baseline, const cJSON *document,
                                 const Source *source) {
    const cJSON *version = cJSON_GetObjectItemCaseSensitive(document, "version");
    const cJSON *entries = cJSON_GetObjectItemCaseSensitive(document, "baseline");
    if (cJSON_IsNumber(version) && version->valueint != BASELINE_VERSION)
        return format(&worker->arena, "it has version %d, and this rulec reads version %d",
                      version->valueint, BASELINE_VERSION);
    if (!cJSON_IsNumber(version) || !cJSON_IsArray(entries))
        return "it is not a file that --update-baseline wrote";
    Span span = {0};
    for (const cJSON *object = entries->child; object; object = object->next) {
        span = next_entry_span(source, span.end);
        if (!read_entry(&worker->arena, baseline, object, span))
            return format(&worker->arena, "the entry on line %u is malformed",
                          source_position(&worker->run->sources, source->id, span.start).line);
    }
    return NULL;
}

bool baseline_read(Worker *worker, const char *path, Baseline *baseline) {
    Sources *sources = &worker->run->sources;
    Source *source = sources_add(sources, path);
    bool too_large = false;
    const char *failure =
        file_read(&worker->arena, path, LIMIT_FILE_BYTES, &source->saved, &too_large);
    if (too_large)
        failure = "it is too large";
    if (!failure && str_trim(source->saved).len) {
        source->text = source->saved;
        const char *end = source->text.ptr;
        cJSON *document = cJSON_ParseWithOpts(source->text.ptr, &end, true);
        uint32_t stop = (uint32_t)(end - source->text.ptr);
        failure = document ? read_document(worker, baseline, document, source)
                           : format(&worker->arena, "line %u is not valid JSON",
                                    source_position(sources, source->id, stop).line);
        cJSON_Delete(document);
    }
    if (failure)
        report_io_error(worker, "read the baseline", path, failure);
    return !failure;
}

static int by_key(const void *left, const void *right) {
    return str_compare((*(BaselineEntry *const *)left)->key, (*(BaselineEntry *const *)right)->key);
}

static cJSON *entry_object(const BaselineEntry *entry) {
    cJSON *object = json_object();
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
    const char *failure = file_write(path, buf_str(&text));
    buf_free(&text);
    if (failure)
        report_io_error(worker, "write", path, failure);
    return !failure;
}

bool baseline_take(Worker *worker, Baseline *baseline, const Finding *finding) {
    ArenaMark mark = arena_mark(&worker->scratch);
    Identity identity = identity_of(&worker->scratch, finding);
    BaselineEntry *entry = map_get(&baseline->by_key, identity_key(&worker->scratch, &identity));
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
        const char *known = parts[IDENTITY_RULE];
        if (*parts[IDENTITY_ROW])
            known =
                format(arena, "%s on %s", known, text_quote(arena, str_of(parts[IDENTITY_ROW])));
        if (*parts[IDENTITY_TABLE])
            known = format(arena, "%s in %s", known, parts[IDENTITY_TABLE]);
        Finding *finding = entry->used ? report_printf(worker, RULE_STALE_BASELINE, entry->span,
                                                       "%s is down from %zu to %zu", known,
                                                       entry->count, entry->used)
                                       : report_printf(worker, RULE_STALE_BASELINE, entry->span,
                                                       "%s is no longer found", known);
        add_help_printf(worker, finding, "run `rulec check` with --update-baseline");
    }
}

void baseline_clear(Baseline *baseline) {
    EACH (entry, baseline->entries)
        if (!(*entry)->foreign)
            (*entry)->count = 0;
}

void baseline_add(Worker *worker, Baseline *baseline, const Finding *finding) {
    entry_for(&worker->arena, baseline, identity_of(&worker->arena, finding))->count++;
}
