/* The arguments that a formula is tried with, the same in both versions. */
#include "compiler/compare/formulas.h"
#include "compiler/odds/odds.h"
#include "validators/base/number.h"
#include "validators/base/unicode.h"

enum {
    MOST_CHOICES = 64,
    NARROW_RANGE = 1000, /* the middle of a wider one is seldom a number that the game meets */
    ORDINARY_NUMBER = 100,
};

static void offer(Comparer *comparer, Input *input, int64_t choice) {
    EACH (known, input->choices)
        if (*known == choice)
            return;
    PUSH(comparer->arena, input->choices, choice);
}

static void offer_numbers(Comparer *comparer, Input *input) {
    const Type *before = input->types[BEFORE], *after = input->types[AFTER];
    int64_t low = MAX(before->bounds.low, after->bounds.low),
            high = MIN(before->bounds.high, after->bounds.high);
    int scale = scale_of(after);
    if (low > high || scale != scale_of(before))
        return;
    uint64_t span = (uint64_t)high - (uint64_t)low;
    int64_t unit = power_of_ten(MIN(scale, 15));
    bool is_narrow = span / (uint64_t)unit <= NARROW_RANGE;
    offer(comparer, input,
          is_narrow ? low + (int64_t)(span / 2) : MAX(low, MIN(ORDINARY_NUMBER * unit, high)));
    for (uint64_t quarters = 1; is_narrow && quarters < 4; quarters += 2)
        offer(comparer, input, low + (int64_t)(span / 4 * quarters));
    EACH (hint, comparer->hints)
        if ((int)hint->len == scale && hint->as.integer >= low && hint->as.integer <= high)
            offer(comparer, input, hint->as.integer);
    offer(comparer, input, low == INT64_MIN ? input->choices.items[0] : low);
    offer(comparer, input, high == INT64_MAX ? input->choices.items[0] : high);
    for (uint64_t step = 0; span < MOST_CHOICES && step < span; step++)
        offer(comparer, input, low + (int64_t)step);
    input->is_sampled = input->choices.count <= span;
}

static void offer_rows(Comparer *comparer, Input *input) {
    const TablePair *pair = input->pair;
    size_t count = pair->tables[AFTER]->row_count, step = count / MOST_CHOICES + 1;
    for (size_t id = 0; id < count; id += step)
        if (pair->partners[AFTER][id] != NO_ROW)
            offer(comparer, input, (int64_t)id);
    /* A change may show only where two changed rows meet. */
    for (size_t id = 0;
         pair->is_touched && id < count && input->choices.count < (size_t)2 * MOST_CHOICES; id++)
        if (pair->touches[id] == TOUCHED)
            offer(comparer, input, (int64_t)id);
}

static int64_t old_member(const Input *input, int64_t position) {
    return index_find(input->types[BEFORE]->enumeration->index,
                      &input->types[AFTER]->enumeration->members.items[position]);
}

static void offer_choices(Comparer *comparer, Input *input) {
    const Type *type = input->types[AFTER];
    if (type->kind == TYPE_NUMBER)
        offer_numbers(comparer, input);
    if (type->kind == TYPE_ROW && (input->pair = pair_of(comparer, type->ref.table)) &&
        input->pair->tables[BEFORE] == input->types[BEFORE]->ref.table)
        offer_rows(comparer, input);
    for (size_t i = 0;
         type->kind == TYPE_ENUM && i < MIN(type->enumeration->members.count, MOST_CHOICES); i++)
        if (old_member(input, (int64_t)i) != NOT_FOUND)
            offer(comparer, input, (int64_t)i);
    if (type->kind == TYPE_BOOL || type->kind == TYPE_DICE || is_flags(type))
        offer(comparer, input, 0);
    if (type->kind == TYPE_BOOL)
        offer(comparer, input, 1);
    input->is_sampled |=
        type->kind == TYPE_DICE || is_flags(type) ||
        (type->kind == TYPE_ENUM && type->enumeration->members.count > MOST_CHOICES);
}

static bool add_input(Inputs *inputs, const char *name, const Type *before, const Type *after) {
    Arena *arena = inputs->comparer->arena;
    if (before->kind != after->kind)
        return false;
    if (after->kind != TYPE_RECORD) {
        Input input = {.name = name, .types = {before, after}};
        offer_choices(inputs->comparer, &input);
        PUSH(arena, inputs->all, input);
        return input.choices.count > 0;
    }
    Fields old = before->record->fields, new = after->record->fields;
    for (size_t i = 0; old.count == new.count &&i < new.count; i++)
        if (!str_equal(old.items[i]->name, new.items[i]->name) ||
            !add_input(inputs, format(arena, "%s.%.*s", name, STR_ARG(new.items[i]->name)),
                       old.items[i]->type, new.items[i]->type))
            return false;
    return old.count == new.count;
}

bool find_case_inputs(Inputs *inputs) {
    const ReachedFormula *formula = inputs->formula;
    const Params *before = formula->params[BEFORE], *after = formula->params[AFTER];
    for (const Pairing *outer = formula->column; outer; outer = outer->parent)
        if (outer->item)
            return false;
    if (formula->column) {
        Type *rows = NEW_ARRAY(inputs->comparer->arena, Type, 2);
        for (Side side = BEFORE; side <= AFTER; side++)
            rows[side] =
                (Type){.kind = TYPE_ROW, .ref.table = (Table *)formula->pair->tables[side]};
        if (!add_input(inputs, "", &rows[BEFORE], &rows[AFTER]))
            return false;
    }
    for (size_t i = 0; before->count == after->count && i < after->count; i++)
        if (!add_input(inputs, kept_text(inputs->comparer, after->items[i].name),
                       before->items[i].type, after->items[i].type))
            return false;
    return before->count == after->count;
}

size_t count_settings(const Inputs *inputs, const Input *subject, size_t most) {
    size_t count = 1;
    EACH (input, inputs->all)
        count = MIN(count * (input == subject ? 1 : input->choices.count), most + 1);
    return count;
}

/* Where there are too many to try, the inputs first move together, and then each its own way. */
void choose_setting(Inputs *inputs, const Input *subject, size_t setting, size_t most) {
    bool is_complete = count_settings(inputs, subject, most) <= most;
    size_t rest = setting;
    EACH (input, inputs->all) {
        if (input == subject)
            continue;
        uint64_t place = is_complete ? rest
                         : setting < most / 2
                             ? setting
                             : hash_mix(setting, (uint64_t)(input - inputs->all.items));
        input->chosen = input->choices.items[place % input->choices.count];
        rest /= input->choices.count;
    }
}

static Value value_of_input(const Input *input, Side side) {
    const Type *type = input->types[side];
    int64_t chosen = input->chosen;
    if (type->kind == TYPE_ROW)
        return row_value(input->pair->tables[side],
                         side == AFTER ? (size_t)chosen : input->pair->partners[AFTER][chosen]);
    if (type->kind == TYPE_ENUM)
        return (Value){.kind = VALUE_ENUM,
                       .len = (uint32_t)(side == AFTER ? chosen : old_member(input, chosen)),
                       .as.enumeration = type->enumeration};
    if (type->kind == TYPE_DICE)
        return (Value){.kind = VALUE_DICE, .as.dice = {.count = 1, .faces = 6}};
    if (type->kind == TYPE_LIST)
        return value_of_items(VALUE_LIST, NULL, 0, (Span){0});
    return type->kind == TYPE_BOOL ? value_bool(chosen, (Span){0})
                                   : value_number(chosen, scale_of(type), (Span){0});
}

static Value argument(Arena *arena, const Type *type, Side side, const Input **next) {
    if (type->kind != TYPE_RECORD)
        return value_of_input((*next)++, side);
    Value *items = NEW_ARRAY(arena, Value, type->record->fields.count);
    EACH (field, type->record->fields)
        items[(*field)->slot] = argument(arena, (*field)->type, side, next);
    return value_of_items(VALUE_RECORD, items, type->record->fields.count, (Span){0});
}

static Value cell_of(const Pairing *pairing, Side side, const Value *row) {
    if (!pairing->parent->parent)
        return row_field(row->as.table, row->len, pairing->fields[side]);
    Value record = cell_of(pairing->parent, side, row);
    return record.kind == VALUE_RECORD ? record.as.items[pairing->fields[side]->slot] : record;
}

Distribution *odds_of_case(const Inputs *inputs, Side side, Eval *eval) {
    const ReachedFormula *formula = inputs->formula;
    const Input *next = inputs->all.items;
    const Fn *fn = formula->fns[side];
    if (formula->column) {
        Value row = value_of_input(next++, side), cell = cell_of(formula->column, side, &row);
        if (cell.kind != VALUE_FORMULA) /* in C, an absent cell gives 0 */
            return distribution_certain(cell.kind == VALUE_ABSENT ? value_number(0, 0, (Span){0})
                                                                  : cell);
        fn = cell.as.formula;
    }
    const Params *params = formula->params[side];
    Value *args = NEW_ARRAY(eval->arena, Value, params->count);
    for (size_t i = 0; i < params->count; i++)
        args[i] = argument(eval->arena, params->items[i].type, side, &next);
    Distribution *odds = fn->body->rolls ? odds_of(eval, fn->body, eval_frame(eval, fn, args))
                                         : distribution_certain(eval_call(eval, fn, args));
    return rolled(inputs->comparer, side, eval, odds);
}

const char *case_text(const Inputs *inputs) {
    Comparer *comparer = inputs->comparer;
    Buf text = {0};
    buf_printf(&text, "%s(", inputs->formula->name);
    EACH (input, inputs->all) {
        Value value = value_of_input(input, AFTER);
        bool speaks_for_itself =
            (value.kind == VALUE_ROW || value.kind == VALUE_ENUM) && !strchr(input->name, '.');
        buf_puts(&text, input == inputs->all.items ? "" : ", ");
        if (!speaks_for_itself)
            buf_printf(&text, "%s = ", input->name);
        buf_puts(&text, text_brief(comparer->arena, str_of(shown_value(comparer, comparer->arena,
                                                                       AFTER, NULL, &value))));
    }
    buf_putc(&text, ')');
    return buf_finish(&text, comparer->arena).ptr;
}
