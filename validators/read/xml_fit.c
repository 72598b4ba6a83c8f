/* Gives XML elements the shapes that their fields declare. */
#include "validators/read/cell.h"
#include "validators/read/scan.h"
#include "validators/read/xml.h"

static bool is_empty(const Value *value) {
    return value->kind == VALUE_TEXT && !value->len;
}

bool xml_is_childless(const Value *value) {
    return is_empty(value) || (value->kind == VALUE_OBJECT && value->len &&
                               xml_is_attribute(&value->as.items[2 * value->len - 1]));
}

Value xml_as_record(Arena *arena, const Value *value) {
    if (value->kind != VALUE_TEXT || xml_is_attribute(value))
        return *value;
    Value pair[] = {value_of_text(STR("text"), value_span(value)), *value};
    return value_of_items(VALUE_OBJECT, arena_copy(arena, pair, sizeof pair), value->len > 0,
                          value_span(value));
}

/* <drops><drop/><drop/></drops> is the list, as against <drop><item/></drop>, one of its items. */
static bool wraps_items(const Value *element, const Outline *item) {
    if (element->kind != VALUE_OBJECT || !element->len || item->kind == OUTLINE_MAP)
        return false;
    const Value *pairs = element->as.items;
    for (size_t i = 0; i < element->len; i++)
        if (xml_is_attribute(&pairs[2 * i + 1]) ||
            !str_equal(value_text(&pairs[2 * i]), value_text(pairs)))
            return false;
    return !map_get(&item->fields, value_text(pairs));
}

/* One element, or the list of those that share a name. */
static void fit_list(Worker *worker, Value *value, const Outline *list) {
    Arena *arena = &worker->arena;
    if (value->kind == VALUE_TEXT && value->len && (list->splits || xml_is_attribute(value)))
        return;
    if (wraps_items(value, list->item)) {
        for (size_t i = 0; i < value->len; i++)
            value->as.items[i] = value->as.items[2 * i + 1];
        value->kind = VALUE_LIST;
    } else if (value->kind != VALUE_LIST) {
        *value = value_of_items(VALUE_LIST, arena_copy(arena, value, sizeof *value),
                                !is_empty(value), value_outer_span(value));
    }
    for (size_t i = 0; i < value->len; i++)
        xml_fit(worker, &value->as.items[i], list->item);
}

typedef struct Namesakes {
    size_t pair;
    Values values;
} Namesakes;

/* A repeat of a field that is no list is left to be reported. */
static void group_children(Worker *worker, Value *object, const Outline *outline) {
    Arena *scratch = &worker->scratch;
    ArenaMark mark = arena_mark(scratch);
    Value *pairs = object->as.items;
    Map by_name = {0};
    VEC(Namesakes *) groups = {0};
    size_t kept = 0;
    for (size_t i = 0; i < object->len; i++) {
        Value name = pairs[2 * i], value = pairs[2 * i + 1];
        OutlineKind kind = xml_is_attribute(&value) ? OUTLINE_SCALAR
                                                    : outline_of(outline, value_text(&name))->kind;
        if (kind == OUTLINE_LIST || kind == OUTLINE_ANY) {
            void **slot = map_slot(scratch, &by_name, value_text(&name));
            Namesakes *group = *slot;
            if (!group) {
                *slot = group = arena_copy(scratch, &(Namesakes){.pair = kept}, sizeof *group);
                PUSH(scratch, groups, group);
            }
            PUSH(scratch, group->values, value);
            if (group->values.count > 1)
                continue;
        }
        pairs[2 * kept] = name;
        pairs[2 * kept++ + 1] = value;
    }
    object->len = (uint32_t)kept;
    EACH (group, groups) {
        Values all = (*group)->values;
        if (all.count > 1)
            pairs[2 * (*group)->pair + 1] = value_of_items(
                VALUE_LIST, arena_copy(&worker->arena, all.items, all.count * sizeof(Value)),
                all.count, span_join(value_span(all.items), value_span(&all.items[all.count - 1])));
    }
    arena_rewind(scratch, mark);
}

/* Whether two children might share a name. Most elements are small, and are spared the index. */
static bool may_repeat(const Value *object) {
    enum { FEW = 24 };
    const Value *pairs = object->as.items;
    for (size_t i = object->len; i-- > 1 && !xml_is_attribute(&pairs[2 * i + 1]);)
        for (size_t j = 0; j < i; j++)
            if (i > FEW || str_equal(value_text(&pairs[2 * i]), value_text(&pairs[2 * j])))
                return true;
    return false;
}

static void fit_fields(Worker *worker, Value *object, const Outline *outline) {
    if (may_repeat(object))
        group_children(worker, object, outline);
    for (Value *pair = object->as.items; pair < object->as.items + 2 * (size_t)object->len;
         pair += 2)
        if (!xml_is_attribute(pair + 1) || !pair[1].len)
            xml_fit(worker, pair + 1, outline_of(outline, value_text(pair)));
}

/* What stands between the tags of an element that has children and no attributes. */
static void take_markup(Worker *worker, Value *element) {
    if (element->kind != VALUE_OBJECT || xml_is_attribute(&element->as.items[1]))
        return;
    const Sources *sources = &worker->run->sources;
    Str whole = span_text(sources, value_span(element));
    size_t start = (size_t)str_find(whole, STR(">")) + 1, end = whole.len - 1;
    while (end > start && whole.ptr[end] != '<')
        end--;
    Str markup = str_trim(str_slice(whole, start, end));
    uint32_t offset = element->start + (uint32_t)(markup.ptr - whole.ptr);
    *element =
        value_of_text(markup, (Span){element->source, offset, offset + (uint32_t)markup.len});
    element->flags = (VALUE_CELL | unusual_flag(markup)) & 0x7F;
}

void xml_fit(Worker *worker, Value *value, const Outline *outline) {
    switch (outline ? outline->kind : OUTLINE_ANY) {
    case OUTLINE_TEXT: return;
    case OUTLINE_HTML: take_markup(worker, value); return;
    case OUTLINE_LIST: fit_list(worker, value, outline); return;
    case OUTLINE_MAP:
    case OUTLINE_RECORD: *value = xml_as_record(&worker->arena, value); break;
    case OUTLINE_ANY:
    case OUTLINE_NUMBER:
    case OUTLINE_SCALAR: break;
    }
    if (is_empty(value))
        *value = value_at(VALUE_ABSENT, value_span(value));
    else if (value->kind == VALUE_OBJECT)
        fit_fields(worker, value, outline);
    for (size_t i = 0; value->kind == VALUE_LIST && i < value->len; i++)
        xml_fit(worker, &value->as.items[i], NULL);
}
