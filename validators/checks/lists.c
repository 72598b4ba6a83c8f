/* Lists, lists typed into one string, and maps. */
#include "runtime/rulec_flags.h"
#include "validators/base/rewrite.h"
#include "validators/checks/checker.h"

static size_t separator_at(const Type *type, Str rest) {
    size_t longest = 0;
    EACH (separator, type->list.separators)
        if (*separator->ptr == *rest.ptr && str_starts_with(rest, *separator))
            longest = MAX(longest, separator->len);
    return longest;
}

static Value piece_of(Arena *arena, const Value *text, size_t from, size_t to) {
    Str whole = value_text(text), piece = str_trim(str_slice(whole, from, to));
    size_t start = (size_t)(piece.ptr - whole.ptr);
    Value item = text_slice(arena, text, start, start + piece.len);
    item.flags |= VALUE_CELL | (text->flags & (VALUE_UNUSUAL | VALUE_HINT | VALUE_HINT_2));
    return item;
}

/* A separator at the very end is forgiven; any other that leaves a gap gives an empty item. */
static Value split(Worker *worker, const Type *type, Value *text) {
    compose(worker, text);
    Str whole = value_text(text);
    Values items = {0};
    size_t start = 0, depth = 0;
    for (size_t at = 0; at < whole.len;) {
        char c = whole.ptr[at];
        size_t separator = depth ? 0 : separator_at(type, str_slice(whole, at, whole.len));
        if (separator) {
            PUSH(&worker->arena, items, piece_of(&worker->arena, text, start, at));
            start = at += separator;
            continue;
        }
        depth += c == '(' || c == '[' || c == '{';
        depth -= depth && (c == ')' || c == ']' || c == '}');
        at++;
    }
    if (str_trim(str_slice(whole, start, whole.len)).len)
        PUSH(&worker->arena, items, piece_of(&worker->arena, text, start, whole.len));
    return value_of_items(VALUE_LIST, items.items, items.count, value_span(text));
}

/* As C holds them: each once, in the order of their declaration. */
static void order_flags(Value *flags) {
    Value members[RULEC_FLAGS_MAX] = {0};
    for (size_t i = flags->len; i-- > 0;) {
        if (flags->as.items[i].kind != VALUE_ENUM)
            return;
        members[flags->as.items[i].len] = flags->as.items[i];
    }
    flags->len = 0;
    for (size_t i = 0; i < RULEC_FLAGS_MAX; i++)
        if (members[i].kind == VALUE_ENUM)
            flags->as.items[flags->len++] = members[i];
}

static void check_item(Checker *checker, const Type *type, Value *item, bool was_split) {
    Value written = *item;
    size_t findings = checker->worker->findings.count;
    check_value(checker, type, item);
    if (was_split && !written.len && checker->worker->findings.count == findings)
        fault(checker, RULE_EMPTY_ITEM, &written, SAY(item_is_empty))->help =
            WORDS(remove_a_separator);
}

void check_list(Checker *checker, const Type *type, Value *value) {
    bool was_split = value->kind == VALUE_TEXT;
    if (was_split)
        *value = split(checker->worker, type, value);
    if (value->len < type->bounds.low || value->len > type->bounds.high)
        fault(checker, RULE_BAD_LENGTH, value,
              SAY(list_has_wrong_length, subject(checker), value->len,
                  bounds_in_words(&checker->worker->said, type->bounds, 0)));
    Path step = {.outer = checker->path};
    checker->path = &step;
    for (; step.position < value->len; step.position++)
        check_item(checker, type->list.item, &value->as.items[step.position], was_split);
    checker->path = step.outer;
    if (type->list.distinct)
        check_distinct(checker, value);
    if (type->list.is_flags)
        order_flags(value);
    if (type->list.item->kind == TYPE_RECORD)
        check_unique_items(checker, type->list.item->record, value);
}

/* An object's pairs already lie as the records { key, value } will. */
void check_map(Checker *checker, const Type *type, Value *value) {
    Field *const *parts = type->list.item->record->fields.items;
    Value *entries = NEW_ARRAY(&checker->worker->arena, Value, value->len);
    check_repeated_names(checker, value, false);
    Path step = {.outer = checker->path};
    checker->path = &step;
    for (size_t i = 0; i < value->len; i++) {
        Value *pair = &value->as.items[2 * i];
        step.name = value_text(pair);
        entries[i] = value_of_items(VALUE_RECORD, pair, 2,
                                    span_join(value_outer_span(pair), value_outer_span(pair + 1)));
        pair->flags |= VALUE_CELL;
        check_value(checker, parts[0]->type, pair);
        check_value(checker, parts[1]->type, pair + 1);
    }
    checker->path = step.outer;
    *value = value_of_items(VALUE_LIST, entries, value->len, value_span(value));
}
