/* Says where in a row each column goes: a field, a field of a nested record, or an item of a list.
 */
#include <stdlib.h>

#include "validators/base/messages/read.h"
#include "validators/base/number.h"
#include "validators/read/grid.h"
#include "validators/read/scan.h"

/* One column, or a record or a list of several. A list's members are named by their numbers. */
struct ColumnLayout {
    Value name;
    size_t column;
    VEC(ColumnLayout *) members;
    Map groups; /* those of the members that have members, by name */
    bool is_list, is_numbered;
    Map repeats; /* in a list without numbers, how many columns have had each name so far */
};

static Value name_value(Str name, Span span) {
    Value value = value_of_text(name, span);
    value.flags |= unusual_flag(name) & VALUE_UNUSUAL;
    return value;
}

static ColumnLayout *add_member(Arena *arena, ColumnLayout *group, Value name, size_t column) {
    ColumnLayout *member = NEW(arena, ColumnLayout);
    *member = (ColumnLayout){.name = name, .column = column};
    PUSH(arena, group->members, member);
    return member;
}

static Str take_step(Str *path, bool all) {
    ptrdiff_t dot = all ? -1 : str_find(*path, STR("."));
    Str step = str_trim(dot < 0 ? *path : str_slice(*path, 0, (size_t)dot));
    *path = str_slice(*path, dot < 0 ? path->len : (size_t)dot + 1, path->len);
    return step;
}

/* "drop.1.item" says which item it fills. "drop.item" fills the next one each time that it comes.
 */
static Str take_item(Arena *arena, ColumnLayout *list, Str *path) {
    Str rest = *path, step = take_step(&rest, false);
    if (small_number(step) >= 0) {
        list->is_numbered = true;
        *path = rest;
        return step;
    }
    void **count = map_slot(arena, &list->repeats, *path);
    *count = *count ? *count : NEW(arena, size_t);
    return str_of(format(arena, "%zu", (*(size_t *)*count)++));
}

static void add_column(Arena *arena, ColumnLayout *group, const Outline *outline, Naming naming,
                       Span span, size_t column) {
    enum { DEEPEST = 16 };
    Str name = *naming.field, rest = naming.rest.len ? naming.rest : STR("");
    outline = outline_of(outline, name);
    for (int depth = 1; rest.len || (outline->kind == OUTLINE_LIST && !group->is_list); depth++) {
        void **slot = map_slot(arena, &group->groups, name);
        if (!*slot)
            *slot = add_member(arena, group, name_value(name, span), column);
        group = *slot;
        group->is_list = outline->kind == OUTLINE_LIST;
        name = group->is_list ? take_item(arena, group, &rest) : take_step(&rest, depth >= DEEPEST);
        outline = group->is_list ? outline->item : outline_of(outline, name);
    }
    add_member(arena, group, name_value(name, span), column);
}

static int compare_items(const void *left, const void *right) {
    const ColumnLayout *a = *(ColumnLayout *const *)left, *b = *(ColumnLayout *const *)right;
    long first = small_number(value_text(&a->name)), second = small_number(value_text(&b->name));
    if (first != second)
        return first < second ? -1 : 1;
    return a->column < b->column ? -1 : 1;
}

static void settle(Worker *worker, ColumnLayout *group) {
    Map seen = {0};
    size_t kept = 0;
    EACH (member, group->members) {
        const Value *name = &(*member)->name;
        void **first = map_slot(&worker->scratch, &seen, value_text(name));
        if (*first) {
            Finding *finding =
                report(worker, RULE_DUPLICATE_FIELD, value_span(name),
                       group->is_list ? SAY(two_columns_one_item, value_text(name),
                                            QUOTED(value_text(&group->name)))
                                      : SAY(two_columns_one_field, QUOTED(value_text(name))));
            add_note(worker, finding, value_span(&((ColumnLayout *)*first)->name),
                     SAY(read_first_here));
            continue;
        }
        *first = group->members.items[kept++] = *member;
        settle(worker, *member);
    }
    group->members.count = kept;
    if (group->is_list)
        qsort(group->members.items, kept, sizeof(ColumnLayout *), compare_items);
    /* A list with one plain column is typed into that cell. */
    if (group->is_list && !group->is_numbered && kept == 1 &&
        !group->members.items[0]->members.count)
        group->members.count = 0;
}

ColumnLayout *lay_out_columns(const Grid *grid, const bool *filled) {
    Worker *worker = grid->worker;
    ColumnLayout *row = NEW(&worker->scratch, ColumnLayout);
    for (size_t i = 0; i < grid->header.count; i++) {
        const Value *cell = &grid->header.cells[i];
        if (grid->namings[i].field) {
            add_column(&worker->scratch, row, grid->request->outline, grid->namings[i],
                       value_span(cell), i);
        } else if (cell->kind == VALUE_TEXT || filled[i]) {
            /* A column without a header is an undeclared field like any other, which `...` allows.
             */
            Str name = cell->kind == VALUE_TEXT
                           ? value_text(cell)
                           : str_of(format(&worker->arena, "column %zu", i + 1));
            add_member(&worker->scratch, row, name_value(name, value_span(cell)), i);
        }
    }
    settle(worker, row);
    return row;
}

static Value fill_group(Arena *arena, const ColumnLayout *group, const Line *line);

static inline Value fill_member(Arena *arena, const ColumnLayout *member, const Line *line) {
    if (member->members.count)
        return fill_group(arena, member, line);
    if (member->column < line->count)
        return line->cells[member->column];
    return value_at(VALUE_ABSENT, (Span){line->span.source, line->span.end, line->span.end});
}

Value fill_row(Arena *arena, const ColumnLayout *layout, const Line *line) {
    Value *items = arena_alloc(arena, 2 * layout->members.count * sizeof *items), *item = items;
    EACH (member, layout->members) {
        *item++ = (*member)->name;
        *item++ = fill_member(arena, *member, line);
    }
    return value_of_items(VALUE_OBJECT, items, layout->members.count, line->span);
}

/* It is absent when all its cells are empty, and a list leaves out its empty items. */
static Value fill_group(Arena *arena, const ColumnLayout *group, const Line *line) {
    Value *items = fill_row(arena, group, line).as.items;
    Span span = value_span(&items[1]);
    size_t filled = 0;
    for (size_t i = 0; i < group->members.count; i++) {
        if (items[2 * i + 1].kind == VALUE_ABSENT)
            continue;
        if (group->is_list)
            items[filled] = items[2 * i + 1];
        filled++;
    }
    return !filled          ? value_at(VALUE_ABSENT, span)
           : group->is_list ? value_of_items(VALUE_LIST, items, filled, value_span(items))
                            : value_of_items(VALUE_OBJECT, items, group->members.count, span);
}
