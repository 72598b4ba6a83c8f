/* Finds the narrowest structure that fits every value of a field. */
#include "compiler/infer/guesser.h"
#include "validators/base/messages/infer.h"
#include "validators/base/number.h"
#include "validators/read/xml.h"

enum { DEEPEST = 24, MOST_MEMBERS = 500 };

static Shape *shape_of(Guesser guesser, Values values, bool is_field);

/* A list's items, or with `step` 2 an object's values. */
static Shape *container_shape(Guesser guesser, ShapeKind kind, Values containers, size_t step) {
    Values items = {0};
    EACH (container, containers)
        for (size_t i = 0; i < container->len; i++)
            PUSH(guesser.scratch, items, container->as.items[i * step + step - 1]);
    guesser.wants_codes = false;
    Shape *item = shape_of(guesser, items, false), *shape = new_shape(guesser, kind, NULL);
    PUSH(guesser.arena, shape->parts, item);
    return item->kind == SHAPE_UNTYPED ? item : shape;
}

typedef struct Gathered {
    Str name;
    Values values;
} Gathered;

typedef VEC(Gathered *) Gathering;

static Gathering gather(Arena *arena, Values objects) {
    Gathering fields = {0};
    Map by_name = {0};
    EACH (object, objects) {
        for (size_t i = 0; i < object->len; i++) {
            const Value *pair = &object->as.items[2 * i];
            Str name = composed_text(arena, pair);
            void **slot = map_slot(arena, &by_name, name);
            if (!*slot) {
                *slot = arena_copy(arena, &(Gathered){.name = name}, sizeof(Gathered));
                PUSH(arena, fields, *slot);
            }
            PUSH(arena, ((Gathered *)*slot)->values, pair[1]);
        }
    }
    return fields;
}

/* Its names are data: numbers, or many over values of one kind that the objects do not share. */
static bool is_map(Gathering fields, size_t objects) {
    enum { SOME = 12, MANY = 30 };
    size_t pairs = 0, numbered = 0;
    unsigned kinds = 0;
    EACH (field, fields) {
        numbered += (*field)->name.len && *(*field)->name.ptr >= '0' && *(*field)->name.ptr <= '9';
        pairs += (*field)->values.count;
        EACH (value, (*field)->values)
            kinds |= 1U << value->kind;
    }
    bool are_free = fields.count >= MANY
                        ? objects <= 2 || 3 * pairs < 2 * fields.count * objects
                        : fields.count > SOME && 4 * pairs < fields.count * objects;
    return fields.count && (numbered == fields.count || (are_free && !(kinds & (kinds - 1))) ||
                            fields.count > MOST_MEMBERS);
}

static void add_member(Guesser guesser, Shape *record, const Gathered *field, size_t objects) {
    Member *member = NEW(guesser.arena, Member);
    member->name = (Str){str_copy(guesser.arena, field->name), field->name.len};
    member->optional = field->values.count < objects;
    EACH (value, field->values)
        member->optional |= value->kind == VALUE_ABSENT;
    guesser.wants_codes &= !member->optional;
    ArenaMark mark = arena_mark(guesser.scratch);
    member->shape = member->name.len && is_spellable(member->name)
                        ? shape_of(guesser, field->values, true)
                        : new_shape(guesser, SHAPE_UNTYPED, WORDS(draft_unspellable));
    arena_rewind(guesser.scratch, mark);
    PUSH(guesser.arena, record->members, member);
}

static Shape *record_shape(Guesser guesser, Gathering fields, size_t objects) {
    Shape *record = new_shape(guesser, SHAPE_RECORD, NULL);
    EACH (field, fields)
        add_member(guesser, record, *field, objects);
    return record;
}

static Shape *shape_of_kind(Guesser guesser, ValueKind kind, Values values, bool is_field) {
    if (kind == VALUE_BOOL)
        return new_shape(guesser, SHAPE_BOOL, NULL);
    if (kind == VALUE_NUMERAL || kind == VALUE_TEXT)
        return kind == VALUE_TEXT ? text_shape(guesser, values, is_field)
                                  : number_shape(guesser, values);
    if (kind == VALUE_LIST)
        return container_shape(guesser, SHAPE_LIST, values, 1);
    guesser.wants_codes = false;
    Gathering fields = gather(guesser.scratch, values);
    return !guesser.from_xml && is_map(fields, values.count)
               ? container_shape(guesser, SHAPE_MAP, values, 2)
               : record_shape(guesser, fields, values.count);
}

static Values of_kind(Arena *arena, Values values, ValueKind kind) {
    size_t count = 0;
    EACH (value, values)
        count += value->kind == kind;
    if (count == values.count)
        return values;
    Values alike = {arena_alloc(arena, count * sizeof(Value)), 0, count};
    EACH (value, values)
        if (value->kind == kind)
            alike.items[alike.count++] = *value;
    return alike;
}

static unsigned kinds_of(Values values) {
    unsigned kinds = 0;
    EACH (value, values)
        kinds |= 1U << value->kind;
    return kinds & ~(1U << VALUE_ABSENT | 1U << VALUE_BAD);
}

/* "5" among numbers is a slip, not a second type. */
static Shape *numbers_with_quotes(Guesser guesser, Values values) {
    Values texts = of_kind(guesser.scratch, values, VALUE_TEXT), all = {0};
    EACH (text, texts)
        if (number_parse(value_text(text), 6, &(int64_t){0}) != NUMBER_OK ||
            (text->flags & VALUE_CELL))
            return NULL;
    EACH (value, values)
        if (value_known(value))
            PUSH(guesser.scratch, all, *value);
    Shape *shape = 2 * texts.count <= all.count ? number_shape(guesser, all) : NULL;
    if (!shape || shape->kind != SHAPE_NUMBER)
        return NULL;
    shape->quoted = value_span(texts.items);
    return shape;
}

static Shape *shape_of_kinds(Guesser guesser, Values values, bool is_field) {
    static const ValueKind order[] = {VALUE_BOOL, VALUE_NUMERAL, VALUE_TEXT, VALUE_OBJECT,
                                      VALUE_LIST};
    unsigned kinds = kinds_of(values);
    Shape *either = kinds == (1U << VALUE_NUMERAL | 1U << VALUE_TEXT)
                        ? numbers_with_quotes(guesser, values)
                        : NULL;
    if (either)
        return either;
    either = new_shape(guesser, kinds ? SHAPE_EITHER : SHAPE_TEXT,
                       kinds ? NULL : WORDS(draft_always_empty));
    either->is_unseen = !kinds;
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        if (!(kinds & 1U << order[i]))
            continue;
        bool is_alone = kinds == 1U << order[i];
        Shape *part = shape_of_kind(guesser, order[i], of_kind(guesser.scratch, values, order[i]),
                                    is_field && is_alone);
        if (is_alone || part->kind == SHAPE_UNTYPED)
            return part;
        PUSH(guesser.arena, either->parts, part);
    }
    return either;
}

/* The shape without the field's "" or "–", if it then holds no text at all. */
static Shape *shape_without_blanks(Guesser guesser, Values values) {
    Words blanks = {0};
    EACH (value, values)
        if (value->kind == VALUE_TEXT && means_nothing(value_text(value)))
            words_add(guesser.scratch, &blanks, (Word){.text = value_text(value)});
    Values rest = {0};
    for (size_t i = 0; blanks.total && i < values.count; i++) {
        const Value *value = &values.items[i];
        if (value_known(value) && (value->kind != VALUE_TEXT || !means_nothing(value_text(value))))
            PUSH(guesser.scratch, rest, *value);
    }
    guesser.wants_codes = false;
    Shape *shape = rest.count ? shape_of_kinds(guesser, rest, false) : NULL;
    if (!shape || shape->kind == SHAPE_TEXT)
        return NULL;
    for (size_t i = 0; shape->kind == SHAPE_EITHER && i < shape->parts.count; i++)
        if (shape->parts.items[i]->kind == SHAPE_TEXT)
            return NULL;
    EACH (blank, blanks.all)
        PUSH(guesser.arena, shape->nulls, str_of(str_copy(guesser.arena, blank->text)));
    return shape;
}

/* An element that some row repeats is a list in all, and one that has attributes anywhere is a
   record everywhere. Returns false if an attribute of that name stands in the way. */
static bool even_out_xml(Arena *arena, Values values, bool is_field) {
    unsigned kinds = kinds_of(values);
    EACH (value, values) {
        if (kinds & (1U << VALUE_LIST | 1U << VALUE_OBJECT) && xml_is_attribute(value))
            return false;
        if (kinds & 1U << VALUE_LIST && value_known(value) && value->kind != VALUE_LIST)
            *value = value_of_items(VALUE_LIST, arena_copy(arena, value, sizeof *value), 1,
                                    value_span(value));
        else if (kinds & 1U << VALUE_OBJECT && value->kind == VALUE_ABSENT &&
                 !(kinds & 1U << VALUE_LIST))
            value->kind = VALUE_OBJECT;
        else if (kinds & 1U << VALUE_OBJECT)
            *value = xml_as_record(arena, value);
        else if (value->kind == VALUE_ABSENT && !is_field)
            *value = value_of_text(STR(""), value_span(value));
    }
    return true;
}

static Shape *shape_of(Guesser guesser, Values values, bool is_field) {
    if (++guesser.depth > DEEPEST)
        return new_shape(guesser, SHAPE_UNTYPED, WORDS(draft_too_deep));
    if (guesser.from_xml && !even_out_xml(guesser.scratch, values, is_field))
        return new_shape(guesser, SHAPE_UNTYPED, WORDS(draft_attribute_and_element));
    for (size_t i = 0; !is_field && i < values.count; i++)
        if (values.items[i].kind == VALUE_ABSENT)
            return new_shape(guesser, SHAPE_UNTYPED, WORDS(draft_null_items));
    Shape *shape = is_field ? shape_without_blanks(guesser, values) : NULL;
    return shape ? shape : shape_of_kinds(guesser, values, is_field);
}

/* Whether all have the first one's names, as the lines under one header do. */
static bool are_uniform(Values rows) {
    EACH (row, rows) {
        if (row->len != rows.items->len)
            return false;
        for (size_t i = 0; i < 2 * (size_t)row->len; i += 2)
            if (row->as.items[i].as.text != rows.items->as.items[i].as.text)
                return false;
    }
    return rows.count;
}

/* One field at a time, so that a large table is never copied whole. */
static Shape *columns_shape(Guesser guesser, Values rows) {
    Shape *record = new_shape(guesser, SHAPE_RECORD, NULL);
    Gathered field = {.values = {arena_alloc(guesser.scratch, rows.count * sizeof(Value)),
                                 rows.count, rows.count}};
    for (size_t i = 0; i < rows.items->len; i++) {
        field.name = composed_text(guesser.scratch, &rows.items->as.items[2 * i]);
        for (size_t row = 0; row < rows.count; row++)
            field.values.items[row] = rows.items[row].as.items[2 * i + 1];
        add_member(guesser, record, &field, rows.count);
    }
    return record;
}

void shape_table(Worker *worker, Arena *arena, Draft *draft, Values rows, bool from_xml) {
    Guesser guesser = {worker, arena, &worker->scratch, .from_xml = from_xml, .wants_codes = true};
    ArenaMark mark = arena_mark(guesser.scratch);
    draft->record = rows.count > 1 && are_uniform(rows)
                        ? columns_shape(guesser, rows)
                        : record_shape(guesser, gather(guesser.scratch, rows), rows.count);
    draft->row_count = rows.count;
    EACH (member, draft->record->members)
        (*member)->all_different = (*member)->shape->words.all.count == rows.count;
    arena_rewind(guesser.scratch, mark);
}
