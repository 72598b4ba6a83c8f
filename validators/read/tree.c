/* Finds a table's rows in a tree of values, from JSON, YAML or XML. */
#include "validators/base/messages/read.h"
#include "validators/base/number.h"
#include "validators/base/rewrite.h"
#include "validators/base/suggest.h"
#include "validators/read/format.h"
#include "validators/read/xml.h"

typedef struct Picker {
    Worker *worker;
    DataFormat format;
    bool copies;
    ReadRequest request; /* its filled fields change on the way down */
    Rows rows;
    Values taken;
    bool found;
    /* Where `under` got furthest before it failed: */
    Value dead_end;
    Str missing;
    size_t steps_left;
} Picker;

static Span opening(const Value *value) {
    Span span = value_outer_span(value);
    if (value->kind == VALUE_LIST || value->kind == VALUE_OBJECT)
        span.end = MIN(span.end, span.start + 1);
    return span;
}

static Str name_at(Worker *worker, const Value *object, size_t pair) {
    Value name = object->as.items[2 * pair];
    if (name.flags & VALUE_UNUSUAL)
        name = text_nfc(&worker->arena, &name);
    return value_text(&name);
}

static Value row_of_one(Arena *arena, Str field, const Value *value) {
    Value pair[] = {value_of_text(field, value_span(value)), *value};
    return value_of_items(VALUE_OBJECT, arena_copy(arena, pair, sizeof pair), 1,
                          value_outer_span(value));
}

/* `key` is NULL unless the table is keyed. */
static void take_row(Picker *picker, Value row, const Value *key) {
    Worker *worker = picker->worker;
    const ReadRequest *request = &picker->request;
    bool is_plain = row.kind != VALUE_OBJECT && row.kind != VALUE_BAD;
    is_plain |= request->plain_takes_object && row.kind == VALUE_OBJECT && row.len &&
                !value_member(&row, request->plain_field) &&
                !value_member(&row, request->key_field);
    if (is_plain && request->plain_field.len && (key || row.kind != VALUE_LIST))
        row = row_of_one(&worker->arena, request->plain_field, &row);
    else if (key && row.kind == VALUE_ABSENT && picker->format == FORMAT_YAML)
        row = value_at(VALUE_OBJECT, value_span(key));
    else if (picker->format == FORMAT_XML)
        row = xml_as_record(&worker->arena, &row);
    if (key) {
        Value cell = *key;
        cell.flags |= VALUE_CELL; /* JSON can only write a numeric key in quotes */
        give_field(worker, &row, request->key_field, cell);
    }
    if (!row_is_wanted(worker, request, &row, &picker->rows))
        return;
    if (picker->copies)
        row = value_deep_copy(&worker->arena, &row);
    if (picker->format == FORMAT_XML)
        xml_fit(worker, &row, request->outline);
    finish_row(worker, request, &row);
    PUSH(&worker->scratch, picker->taken, row);
}

static void take_keyed(Picker *picker, const Value *object) {
    if (object->kind != VALUE_OBJECT) {
        report(picker->worker, RULE_WRONG_TYPE, opening(object), SAY(keyed_needs_object));
        picker->rows.broken = true;
        return;
    }
    for (size_t i = 0; i < object->len; i++) {
        const Value *pair = &object->as.items[2 * i];
        if (!str_is(value_text(pair), "$schema"))
            take_row(picker, pair[1], pair);
    }
}

/* Whether a list's items can stand as the rows just where they are. */
static bool needs_no_work(const Picker *picker) {
    const ReadRequest *request = &picker->request;
    return !picker->copies && picker->format != FORMAT_XML && !picker->rows.count &&
           !picker->taken.count && !request->plain_field.len && !request->filled.count &&
           !request->from.filters.count;
}

static void take(Picker *picker, const Value *value) {
    bool keyed = picker->request.from.keyed;
    picker->found = true;
    if (value->kind == VALUE_ABSENT && picker->format == FORMAT_YAML)
        return;
    if (keyed && picker->format == FORMAT_XML && value->kind == VALUE_LIST) {
        for (size_t i = 0; i < value->len; i++)
            take_keyed(picker, &value->as.items[i]);
    } else if (keyed) {
        take_keyed(picker, value);
    } else if (value->kind != VALUE_LIST) {
        take_row(picker, *value, NULL);
    } else if (needs_no_work(picker)) {
        picker->rows.items = value->as.items;
        picker->rows.count = value->len;
    } else {
        for (size_t i = 0; i < value->len; i++)
            take_row(picker, value->as.items[i], NULL);
    }
}

static void pick(Picker *picker, const Value *value, Str path);

/* XML repeats a name where the others have a list. */
static bool pick_named(Picker *picker, const Value *object, Str name, Str rest) {
    Worker *worker = picker->worker;
    const Value *first = NULL;
    Values repeats = {0};
    for (size_t i = 0; i < object->len; i++) {
        const Value *pair = &object->as.items[2 * i];
        if (!str_equal(name_at(worker, object, i), name))
            continue;
        if (picker->format == FORMAT_XML) {
            PUSH(&worker->scratch, repeats, pair[1]);
        } else if (first) {
            Finding *finding = report(worker, RULE_DUPLICATE_FIELD, value_span(pair),
                                      SAY(under_field_twice, QUOTED(name)));
            add_note(worker, finding, value_span(first), SAY(read_first_here));
            return picker->rows.broken = true;
        }
        first = pair;
    }
    Value list = value_of_items(VALUE_LIST, repeats.items, repeats.count, value_span(object));
    if (first)
        pick(picker, repeats.count ? &list : first + 1, rest);
    return first != NULL;
}

static bool pick_matching(Picker *picker, const Value *object, Str pattern, Str rest) {
    ReadRequest *request = &picker->request;
    const Map *fields = request->outline ? &request->outline->fields : NULL;
    PathFields outer = request->filled;
    bool matched = false;
    for (size_t i = 0; glob_has_wildcard(pattern, fields) && i < object->len; i++) {
        const Value *value = &object->as.items[2 * i + 1];
        Str name = name_at(picker->worker, object, i);
        if (str_is(name, "$schema") || (picker->format == FORMAT_XML && xml_is_attribute(value)) ||
            !glob_fill(&picker->worker->arena, pattern, name, fields, &request->filled))
            continue;
        matched = true;
        pick(picker, value, rest);
        request->filled = outer;
    }
    return matched;
}

static void pick(Picker *picker, const Value *value, Str path) {
    if (value->kind == VALUE_BAD) {
        picker->rows.broken = true;
        return;
    }
    if (!path.len) {
        take(picker, value);
        return;
    }
    ptrdiff_t dot = value_member(value, path) ? -1 : str_find(path, STR("."));
    Str step = dot < 0 ? path : str_slice(path, 0, (size_t)dot),
        rest = str_slice(path, dot < 0 ? path.len : (size_t)dot + 1, path.len);
    long number = small_number(step);
    if (value->kind == VALUE_LIST && number < 0) {
        picker->found |= !value->len;
        for (size_t i = 0; i < value->len; i++)
            pick(picker, &value->as.items[i], str_is(step, "*") ? rest : path);
    } else if (value->kind == VALUE_LIST && (size_t)number < value->len) {
        pick(picker, &value->as.items[number], rest);
    } else if (value->kind == VALUE_OBJECT && (pick_named(picker, value, step, rest) ||
                                               pick_matching(picker, value, step, rest))) {
        return;
    } else if (picker->format == FORMAT_XML && !rest.len && xml_is_childless(value)) {
        picker->found = true;
    } else if (path.len < picker->steps_left) {
        picker->dead_end = *value;
        picker->missing = step;
        picker->steps_left = path.len;
    }
}

static void report_dead_end(const Picker *picker) {
    Worker *worker = picker->worker;
    const Value *object = &picker->dead_end;
    size_t count = object->kind == VALUE_OBJECT ? object->len : 0;
    Str *names = NEW_ARRAY(&worker->scratch, Str, count);
    for (size_t i = 0; i < count; i++)
        names[i] = name_at(worker, object, i);
    Finding *finding = report(worker, RULE_MISSING_FIELD, opening(object),
                              SAY(rows_not_under, QUOTED(picker->missing)));
    Suggestion near = closest_name(worker, picker->missing, names, count);
    if (near.found || (count && picker->format == FORMAT_XML))
        add_help(worker, finding,
                 SAY(file_has_name, QUOTED(near.found ? near.name : names[count - 1])));
}

/* Without `under`, the root element is the one row if it has a declared field; otherwise its
   children are the rows. */
static void pick_from_root(Picker *picker, const Value *root) {
    const ReadRequest *request = &picker->request;
    size_t count = root->kind == VALUE_OBJECT ? root->len : 0, declared = 0, records = 0;
    for (size_t i = 0; i < count; i++) {
        const Value *pair = &root->as.items[2 * i];
        bool is_field = request->outline && map_get(&request->outline->fields, value_text(pair));
        declared += is_field;
        records += !is_field && pair[1].kind == VALUE_OBJECT;
    }
    picker->found = true;
    if (request->from.keyed || (declared > records && !request->plain_field.len)) {
        take(picker, root);
        return;
    }
    for (size_t i = 0; i < count; i++)
        if (!xml_is_attribute(&root->as.items[2 * i + 1]))
            take_row(picker, root->as.items[2 * i + 1], NULL);
}

static void gather_taken(Picker *picker) {
    Rows *rows = &picker->rows;
    if (!picker->taken.count)
        return;
    Value *all =
        arena_alloc(&picker->worker->arena, (rows->count + picker->taken.count) * sizeof *all);
    if (rows->count)
        memcpy(all, rows->items, rows->count * sizeof *all);
    memcpy(all + rows->count, picker->taken.items, picker->taken.count * sizeof *all);
    rows->items = all;
    rows->count += picker->taken.count;
}

Rows read_tree(Document *document, const ReadRequest *request) {
    Worker *worker = document->worker;
    const Value *trees = document_trees(document);
    Str under = request->from.under;
    Picker picker = {.worker = worker,
                     .format = document->source->format,
                     .copies = document->is_shared,
                     .request = *request,
                     .rows.broken = document->broken,
                     .found = !under.len,
                     .dead_end = value_at(VALUE_ABSENT, (Span){document->source->id, 0, 0}),
                     .missing = under,
                     .steps_left = SIZE_MAX};
    ArenaMark mark = arena_mark(&worker->scratch);
    for (size_t i = 0; i < trees->len; i++) {
        const Value *tree = &trees->as.items[i];
        if (picker.format == FORMAT_XML && !under.len)
            pick_from_root(&picker, &tree->as.items[1]);
        else
            pick(&picker, tree, under);
    }
    gather_taken(&picker);
    if (!picker.found && !picker.rows.broken) {
        report_dead_end(&picker);
        picker.rows = rows_lacking(worker, request);
    }
    if (picker.format == FORMAT_YAML && picker.found && !document->broken &&
        !request->may_lack_rows && !str_trim(document->source->text).len) {
        /* A failed export leaves such a file, though YAML allows it. */
        Finding *finding = report(worker, RULE_SYNTAX_ERROR, (Span){document->source->id, 0, 0},
                                  SAY(json_empty_file));
        finding->severity = SEVERITY_WARNING;
        finding->blocking = false;
    }
    arena_rewind(&worker->scratch, mark);
    return picker.rows;
}
