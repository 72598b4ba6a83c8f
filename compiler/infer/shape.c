/* Finds the narrowest structure that fits every value of a field. */
#include "compiler/infer/shape.h"

#include "validators/base/limits.h"
#include "validators/base/number.h"
#include "validators/base/rewrite.h"
#include "validators/read/cell.h"

enum { DEEPEST = 24, MOST_MEMBERS = 500 };

typedef struct Guesser {
    Worker *worker;
    Arena *arena;
    int depth;
} Guesser;

static Shape *shape_of(Guesser guesser, Values values, bool is_field);

static Shape *new_shape(Guesser guesser, ShapeKind kind, const char *remark) {
    return arena_copy(guesser.arena, &(Shape){.kind = kind, .remark = remark}, sizeof(Shape));
}

static Str composed(Arena *arena, const Value *text) {
    Value value = text->flags & VALUE_UNUSUAL ? text_nfc(arena, text) : *text;
    return value_text(&value);
}

static void add_word(Arena *arena, Words *words, Str text, Span span) {
    void **slot = map_slot(arena, &words->by_text, text);
    if (!*slot) {
        *slot = arena_copy(arena, &(Word){text, span, 0}, sizeof(Word));
        PUSH(arena, words->all, *slot);
    }
    ((Word *)*slot)->count++;
    words->total++;
}

/* A cell is read as the field checks will read it; what they would report does not fit. */
static bool read_number(Worker *worker, Value value, NumberWanted wanted, int64_t *scaled) {
    if (value.kind == VALUE_TEXT) {
        Str text = value_text(&value);
        if (text.len > 1 && text.ptr[0] == '0' && text.ptr[1] >= '0' && text.ptr[1] <= '9')
            return false; /* a code, such as 007 */
        size_t before = worker->findings.count;
        cell_as_number(worker, &value, wanted);
        worker->findings.count = before;
    }
    return value.kind == VALUE_NUMERAL &&
           number_parse(value_text(&value), wanted.scale, scaled) == NUMBER_OK;
}

static bool fit_scale(Guesser guesser, Values values, Shape *shape) {
    NumberWanted wanted = {shape->scale, INT64_MIN, INT64_MAX};
    if (shape->is_percentage && shape->scale)
        wanted.high = shape->scale <= 16 ? 100 * power_of_ten(shape->scale) : 0;
    shape->low = INT64_MAX;
    shape->high = INT64_MIN;
    shape->words = (Words){0};
    EACH (value, values) {
        int64_t scaled = 0;
        if (!read_number(guesser.worker, *value, wanted, &scaled) || scaled > wanted.high)
            return false;
        shape->low = MIN(shape->low, scaled);
        shape->high = MAX(shape->high, scaled);
        if (!shape->scale)
            add_word(guesser.arena, &shape->words, str_of(number_text(guesser.arena, scaled, 0)),
                     value_span(value));
    }
    return true;
}

static Shape *number_shape(Guesser guesser, Values values) {
    Shape *shape = new_shape(guesser, SHAPE_NUMBER, NULL);
    EACH (value, values)
        shape->is_percentage |= str_ends_with(value_text(value), STR("%"));
    for (; shape->scale <= LIMIT_DECIMAL_DIGITS; shape->scale++)
        if (fit_scale(guesser, values, shape))
            return shape;
    return new_shape(guesser, SHAPE_UNTYPED, "its numbers have more digits than 64 bits hold");
}

static bool are_truths(Worker *worker, Values cells) {
    EACH (cell, cells) {
        Value truth = *cell;
        cell_as_bool(worker, &truth);
        if (truth.kind != VALUE_BOOL)
            return false;
    }
    return true;
}

static Shape *text_shape(Guesser guesser, Values values) {
    bool from_cells = values.count && values.items->flags & VALUE_CELL;
    if (from_cells) {
        Shape *number = number_shape(guesser, values);
        if (number->kind == SHAPE_NUMBER)
            return number;
        if (are_truths(guesser.worker, values))
            return new_shape(guesser, SHAPE_BOOL, NULL);
    }
    Shape *shape = new_shape(guesser, SHAPE_TEXT, NULL);
    shape->from_cells = from_cells;
    EACH (value, values)
        add_word(guesser.arena, &shape->words, composed(guesser.arena, value), value_span(value));
    return shape;
}

/* A list's items, or with `step` 2 an object's values. */
static Shape *container_shape(Guesser guesser, ShapeKind kind, Values containers, size_t step) {
    Values items = {0};
    EACH (container, containers)
        for (size_t i = 0; i < container->len; i++)
            PUSH(guesser.arena, items, container->as.items[i * step + step - 1]);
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
        for (const Value *pair = object->as.items;
             pair < object->as.items + 2 * (size_t)object->len; pair += 2) {
            Str name = composed(arena, pair);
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

/* Its names are data: numbers, or many that each object has few of, over values of one kind. */
static bool is_map(Gathering fields, size_t objects) {
    size_t pairs = 0, numbered = 0;
    unsigned kinds = 0;
    EACH (field, fields) {
        numbered += (*field)->name.len && *(*field)->name.ptr >= '0' && *(*field)->name.ptr <= '9';
        pairs += (*field)->values.count;
        EACH (value, (*field)->values)
            kinds |= 1U << value->kind;
    }
    bool sparse = fields.count > 12 && 4 * pairs < fields.count * objects && !(kinds & (kinds - 1));
    return fields.count && (numbered == fields.count || sparse || fields.count > MOST_MEMBERS);
}

static Shape *record_shape(Guesser guesser, Gathering fields, size_t objects) {
    Shape *record = new_shape(guesser, SHAPE_RECORD, NULL);
    EACH (field, fields) {
        Member *member = NEW(guesser.arena, Member);
        member->name = (*field)->name;
        member->shape =
            member->name.len && is_spellable(member->name)
                ? shape_of(guesser, (*field)->values, true)
                : new_shape(guesser, SHAPE_UNTYPED, "a rules file cannot spell its name");
        member->optional = (*field)->values.count < objects;
        EACH (value, (*field)->values)
            member->optional |= value->kind == VALUE_ABSENT;
        PUSH(guesser.arena, record->members, member);
    }
    return record;
}

static Shape *shape_of_kind(Guesser guesser, ValueKind kind, Values values) {
    switch (kind) {
    case VALUE_BOOL: return new_shape(guesser, SHAPE_BOOL, NULL);
    case VALUE_NUMERAL: return number_shape(guesser, values);
    case VALUE_TEXT: return text_shape(guesser, values);
    case VALUE_LIST: return container_shape(guesser, SHAPE_LIST, values, 1);
    default: break;
    }
    Gathering fields = gather(guesser.arena, values);
    return is_map(fields, values.count) ? container_shape(guesser, SHAPE_MAP, values, 2)
                                        : record_shape(guesser, fields, values.count);
}

static Shape *shape_of_kinds(Guesser guesser, Values values) {
    static const ValueKind kinds[] = {VALUE_BOOL, VALUE_NUMERAL, VALUE_TEXT, VALUE_OBJECT,
                                      VALUE_LIST};
    Shape *either = new_shape(guesser, SHAPE_EITHER, NULL);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        Values alike = {0};
        EACH (value, values)
            if (value->kind == kinds[i])
                PUSH(guesser.arena, alike, *value);
        Shape *part = alike.count ? shape_of_kind(guesser, kinds[i], alike) : NULL;
        if (part && part->kind == SHAPE_UNTYPED)
            return part;
        if (part)
            PUSH(guesser.arena, either->parts, part);
    }
    if (!either->parts.count)
        return new_shape(guesser, SHAPE_TEXT, "Always empty, so its type is a guess.");
    return either->parts.count == 1 ? either->parts.items[0] : either;
}

/* The shape without the field's "" or "–", if it then holds no text at all. */
static Shape *shape_without_blanks(Guesser guesser, Values values) {
    Values rest = {0};
    Words blanks = {0};
    bool has_text = false;
    EACH (value, values) {
        if (value->kind == VALUE_TEXT && means_nothing(value_text(value))) {
            add_word(guesser.arena, &blanks, value_text(value), value_span(value));
        } else if (value_known(value)) {
            has_text |= value->kind == VALUE_TEXT && !(value->flags & VALUE_CELL);
            PUSH(guesser.arena, rest, *value);
        }
    }
    if (!blanks.total || !rest.count || has_text)
        return NULL;
    Shape *shape = shape_of_kinds(guesser, rest);
    EACH (blank, blanks.all)
        PUSH(guesser.arena, shape->nulls, (*blank)->text);
    return shape->kind == SHAPE_TEXT ? NULL : shape;
}

static Shape *shape_of(Guesser guesser, Values values, bool is_field) {
    if (++guesser.depth > DEEPEST)
        return new_shape(guesser, SHAPE_UNTYPED, "it is nested too deeply");
    EACH (value, values)
        if (value->kind == VALUE_ABSENT && !is_field)
            return new_shape(guesser, SHAPE_UNTYPED, "some of its items are null");
    Shape *shape = is_field ? shape_without_blanks(guesser, values) : NULL;
    return shape ? shape : shape_of_kinds(guesser, values);
}

Shape *shape_of_rows(Worker *worker, Values rows) {
    Guesser guesser = {worker, &worker->arena, 0};
    Shape *record = record_shape(guesser, gather(guesser.arena, rows), rows.count);
    EACH (member, record->members)
        (*member)->all_different = (*member)->shape->words.all.count == rows.count;
    return record;
}
