#include "compiler/infer/places.h"

#include "validators/base/messages/infer.h"
#include "validators/read/format.h"
#include "validators/read/xml.h"

enum { DEEPEST_UNDER = 3, MANY_NAMES = 30 };

typedef struct PlaceFinder {
    Surveyor *surveyor;
    Arena *arena;
    SurveyedFile *file;
    RowsPlaces *places;
} PlaceFinder;

static size_t count_of_kind(Values values, ValueKind kind) {
    size_t count = 0;
    EACH (value, values)
        count += value->kind == kind;
    return count;
}

static bool all_objects(Values values) {
    return values.count && count_of_kind(values, VALUE_OBJECT) == values.count;
}

bool look_alike(Values objects) {
    enum { ENOUGH_FIELDS = 64 };
    size_t alike = 0;
    EACH (other, objects) {
        size_t shared = 0, compared = other->kind == VALUE_OBJECT
                                          ? MIN(other->len, (uint32_t)ENOUGH_FIELDS)
                                          : 0;
        for (size_t i = 0; i < compared; i++)
            shared += value_member(objects.items, value_text(&other->as.items[2 * i])) != NULL;
        alike += shared && 2 * shared >= MIN(compared, objects.items->len);
    }
    return objects.count > 1 && 4 * alike > 3 * objects.count;
}

static Values values_of(Arena *arena, const Value *object) {
    Values values = {0};
    for (size_t i = 0; i < object->len; i++)
        if (!str_is(value_text(&object->as.items[2 * i]), "$schema"))
            PUSH(arena, values, object->as.items[2 * i + 1]);
    return values;
}

static void add_place(const PlaceFinder *finder, Str under, RowsKind kind, Values rows,
                      const Value *object) {
    PUSH(finder->arena, *finder->places,
         arena_copy(finder->arena,
                    &(RowsPlace){finder->file, under, kind, rows, object, false, false},
                    sizeof(RowsPlace)));
}

/* Empty for a name that `under` cannot say. */
static Str step_down(Arena *arena, Str under, Str name) {
    if (!name.len || !is_spellable(name) || memchr(name.ptr, '.', name.len))
        return STR("");
    return str_of(format(arena, "%.*s%s%.*s", STR_ARG(under), under.len ? "." : "", STR_ARG(name)));
}

static bool is_dictionary(Values values, size_t least) {
    size_t plain = MAX(count_of_kind(values, VALUE_TEXT), count_of_kind(values, VALUE_NUMERAL));
    return values.count >= least && 10 * plain >= 9 * values.count &&
           !count_of_kind(values, VALUE_ABSENT);
}

static void look_within(const PlaceFinder *finder, const Value *object, Str under, int depth) {
    Values values = values_of(finder->arena, object);
    if (all_objects(values) && look_alike(values)) {
        add_place(finder, under, ROWS_KEYED, values, object);
        return;
    }
    if (is_dictionary(values, is_language_code(file_stem(finder->file)) ? 1 : MANY_NAMES)) {
        add_place(finder, under, ROWS_KEYED_PLAIN, values, object);
        return;
    }
    for (size_t i = 0; i < object->len && depth < DEEPEST_UNDER; i++) {
        const Value *value = &object->as.items[2 * i + 1];
        Str inner = step_down(finder->arena, under, value_text(value - 1));
        Values items = {value->kind == VALUE_LIST ? value->as.items : NULL,
                        value->kind == VALUE_LIST ? value->len : 0, 0};
        if (inner.len && all_objects(items))
            add_place(finder, inner, ROWS_LISTED, items, NULL);
        else if (inner.len && value->kind == VALUE_OBJECT)
            look_within(finder, value, inner, depth + 1);
    }
}

/* Each name among an element's children with records is a table. One that only wraps others, with
   no attribute or text of its own, is looked into. */
static void look_within_element(const PlaceFinder *finder, const Value *element, Str under,
                                int depth) {
    Map by_name = {0};
    Strs names = {0};
    for (size_t i = 0; element->kind == VALUE_OBJECT && i < element->len; i++) {
        const Value *child = &element->as.items[2 * i + 1];
        void **slot = map_slot(finder->arena, &by_name, value_text(child - 1));
        if (!*slot)
            PUSH(finder->arena, names, value_text(child - 1));
        *slot = *slot ? *slot : NEW(finder->arena, Values);
        PUSH(finder->arena, *(Values *)*slot, *child);
    }
    EACH (name, names) {
        Values children = *(Values *)map_get(&by_name, *name);
        Str inner = step_down(finder->arena, under, *name);
        /* <include> brings in other files, and is no row. */
        if (!inner.len || str_is(*name, "include") ||
            (!count_of_kind(children, VALUE_OBJECT) && children.count < 2))
            continue;
        if (children.count == 1 && depth < DEEPEST_UNDER &&
            all_objects(values_of(finder->arena, children.items)))
            look_within_element(finder, children.items, inner, depth + 1);
        else
            add_place(finder, inner,
                      count_of_kind(children, VALUE_OBJECT) ? ROWS_LISTED : ROWS_PLAIN, children,
                      NULL);
    }
}

/* A root element is a row if it is named, or has nothing that could be rows. */
static bool is_row_element(const Value *root) {
    size_t records = 0, repeats = 0;
    for (size_t i = 0; root->kind == VALUE_OBJECT && i < root->len; i++) {
        const Value *pair = &root->as.items[2 * i];
        bool is_repeat = i && value_equal(pair, pair - 2);
        if (pair[1].kind == VALUE_TEXT && is_one_of(value_text(pair), "id name key") &&
            !is_repeat && !(i + 1 < root->len && value_equal(pair, pair + 2)))
            return true;
        records += pair[1].kind == VALUE_OBJECT;
        repeats += is_repeat;
    }
    return root->kind == VALUE_OBJECT && !records && !repeats;
}

RowsPlace *whole_file_place(Arena *arena, SurveyedFile *file) {
    const Value *trees = document_trees(&file->document), *root = trees->as.items;
    Str under = STR("");
    if (trees->len != 1 || root->kind != VALUE_OBJECT)
        return NULL;
    if (file->format == FORMAT_XML) {
        under = value_text(root->as.items);
        if (!is_row_element(root = &root->as.items[1]))
            return NULL;
    }
    /* {"version": 1, "rows": [...]} only wraps its rows, and {"en": {...}} its texts. */
    Values values = values_of(arena, root);
    size_t plain =
        values.count - count_of_kind(values, VALUE_LIST) - count_of_kind(values, VALUE_OBJECT);
    bool wraps = values.count == 1 + plain && plain == (value_member(root, STR("version")) != NULL);
    if (file->format != FORMAT_XML && (wraps || is_language_code(file_stem(file))))
        return NULL;
    return arena_copy(
        arena, &(RowsPlace){file, under, ROWS_ONE, {(Value *)root, 1, 0}, NULL, false, false},
        sizeof(RowsPlace));
}

static void name_leftovers(const PlaceFinder *finder, const Value *root, size_t first) {
    RowsPlace **places = finder->places->items;
    Map covered = {0};
    for (size_t i = first; i < finder->places->count; i++) {
        places[i]->has_company = finder->places->count > first + 1;
        *map_slot(finder->arena, &covered,
                  (Str){places[i]->under.ptr, strcspn(places[i]->under.ptr, ".")}) = places[i];
    }
    for (size_t i = 0; i < root->len && places[first]->under.len; i++) {
        Str name = value_text(&root->as.items[2 * i]);
        if (!map_get(&covered, name) && !str_is(name, "$schema"))
            PUSH(finder->arena, finder->surveyor->survey.left_out,
                 KEEP(finder->arena, draft_part_left_out, QUOTED(name), finder->file->path));
    }
}

void add_places(Surveyor *surveyor, SurveyedFile *file, RowsPlaces *places) {
    PlaceFinder finder = {surveyor, surveyor->arena, file, places};
    const Value *trees = document_trees(&file->document), *root = trees->as.items;
    size_t first = places->count;
    bool is_one_object = trees->len == 1 && root->kind == VALUE_OBJECT;
    if (is_one_object && file->format != FORMAT_XML)
        look_within(&finder, root, STR(""), 0);
    else if (is_one_object && !is_row_element(&root->as.items[1]))
        look_within_element(&finder, &root->as.items[1], value_text(root->as.items), 0);
    if (places->count > first) {
        name_leftovers(&finder, root, first);
        return;
    }
    Values rows = {0};
    for (size_t i = 0; i < trees->len; i++)
        for (size_t j = 0; j < (root[i].kind == VALUE_LIST ? root[i].len : value_known(&root[i]));
             j++)
            PUSH(finder.arena, rows, root[i].kind == VALUE_LIST ? root[i].as.items[j] : root[i]);
    if (is_one_object && file->format == FORMAT_XML && !is_row_element(&root->as.items[1]))
        rows.count = 0;
    if ((file->document.broken && !file->is_guessed) || all_objects(rows))
        add_place(&finder,
                  is_one_object && file->format == FORMAT_XML ? value_text(root->as.items)
                                                              : STR(""),
                  ROWS_LISTED, rows, NULL);
    else if (rows.count > 1 && (count_of_kind(rows, VALUE_TEXT) == rows.count ||
                                count_of_kind(rows, VALUE_NUMERAL) == rows.count))
        add_place(&finder, STR(""), ROWS_PLAIN, rows, NULL);
    else
        leave_file_out(surveyor, file->path,
                       rows.count ? WORDS(draft_not_objects) : WORDS(draft_no_rows));
}
