/* A comparison for programs: every change, one a line. */
#include "compiler/compare/outline.h"
#include "compiler/compare/words.h"
#include "validators/report/json_out.h"
#include "validators/report/report.h"

static void set_rows(cJSON *object, const char *name, const RowList *list) {
    if (!list || !list->count)
        return;
    cJSON *rows = cJSON_AddObjectToObject(object, name);
    json_set_count(rows, "count", list->count);
    cJSON *first = cJSON_AddArrayToObject(rows, "first");
    for (size_t i = 0; i < MIN(list->count, MOST_NAMED_ROWS); i++) {
        cJSON *row = json_append_object(first);
        json_set_text(row, "table", list->first[i].table);
        json_set_text(row, "row", list->first[i].row);
    }
}

static void set_words(cJSON *object, Arena *arena, const Change *change) {
    Rewordings parts = reworded(arena, change->values[BEFORE], change->values[AFTER]);
    cJSON *words = parts.count ? cJSON_AddArrayToObject(object, "words") : NULL;
    EACH (part, parts) {
        if (!part->removed.len && !part->added.len)
            continue;
        cJSON *word = json_append_object(words);
        json_set_text(word, "old", str_copy(arena, part->removed));
        json_set_text(word, "new", str_copy(arena, part->added));
    }
}

static void set_result(cJSON *object, const Result *result) {
    json_set_text(object, "call", result->call);
    json_set_text(object, "outcome", result->outcome);
    if (result->is_chance)
        return;
    json_set_text(object, "old_min", result->figures[BEFORE].low);
    json_set_text(object, "old_max", result->figures[BEFORE].high);
    json_set_text(object, "new_min", result->figures[AFTER].low);
    json_set_text(object, "new_max", result->figures[AFTER].high);
}

static cJSON *change_object(const Comparison *comparison, const Change *change) {
    static const char *const kinds[] = {
#define KIND(constant, name) [CHANGE_##constant] = (name),
        CHANGE_KINDS(KIND)
#undef KIND
    };
    cJSON *object = json_object();
    json_set_text(object, "kind", kinds[change->kind]);
    cJSON_AddBoolToObject(object, "breaking", change->breaking);
    json_set_text(object, "table", change->table);
    json_set_text(object, "row", change->row);
    json_set_text(object, "field", change->field);
    json_set_text(object, "fn", change->fn);
    json_set_text(object, "old", change->values[BEFORE]);
    json_set_text(object, "new", change->values[AFTER]);
    json_set_text(object, "name", change->name);
    if (change->result)
        set_result(object, change->result);
    if (change->finding) {
        json_set_text(object, "rule", change->finding->rule);
        json_set_text(object, "severity",
                      severity_name(change->finding->severity == SEVERITY_WARNING
                                        ? SEVERITY_WARNING
                                        : SEVERITY_ERROR));
        json_set_text(object, "message", comparison_words(comparison, *change->finding->message));
    }
    if (change->is_outlier)
        cJSON_AddTrueToObject(object, "outlier");
    if (change->kind == CHANGE_CHANGED)
        set_words(object, comparison->arena, change);
    set_rows(object, "inherited_by", change->heirs);
    set_rows(object, "used_by", change->note ? &change->note->referrers : NULL);
    json_set_text(object, "place", change_place(comparison, change));
    return object;
}

void print_changes_json(Buf *out, const Comparison *comparison, const ComparisonStyle *style) {
    (void)style;
    buf_puts(out, "{\"version\":1,\"changes\":[");
    EACH (change, comparison->changes) {
        buf_puts(out, change == comparison->changes.items ? "\n" : ",\n");
        json_print_line(out, change_object(comparison, change));
    }
    buf_puts(out, comparison->changes.count ? "\n]" : "]");
    if (comparison->left_out.count) {
        cJSON *remarks = json_array();
        EACH (what, comparison->left_out)
            cJSON_AddItemToArray(remarks, json_text(str_of(comparison_words(comparison, **what))));
        buf_puts(out, ",\"left_out\":");
        json_print_line(out, remarks);
    }
    buf_puts(out, "}\n");
}
