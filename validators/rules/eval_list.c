/* Rows, fields, lists and look-ups. */
#include <inttypes.h>

#include "validators/base/unicode.h"
#include "validators/rules/evaluator.h"
#include "validators/rules/exact.h"

static Value without_table(const Value *key) {
    Value absent = value_at(VALUE_ABSENT, value_span(key));
    absent.len = 1;
    return absent;
}

static Value field_of(Eval *eval, const Value *owner, const Field *field) {
    if (owner->kind == VALUE_ROW) {
        Value value = row_field(owner->as.table, owner->len, field);
        return as_read(eval, field->type, &value);
    }
    if (owner->kind == VALUE_RECORD)
        return as_read(eval, field->type, &owner->as.items[field->slot]);
    /* What is left is the key of a row that could not be looked up. */
    return value_known(owner) ? without_table(owner) : *owner;
}

static void project(Eval *eval, const Expr *expr, const Value *from, Values *results) {
    if (!eval_spend(eval, expr, 1))
        return;
    if (from->kind == VALUE_LIST) {
        for (size_t i = 0; i < from->len; i++)
            project(eval, expr, &from->as.items[i], results);
        return;
    }
    Value value = field_of(eval, from, expr->as.field);
    if (value.kind == VALUE_LIST)
        for (size_t i = 0; i < value.len; i++)
            eval_push(eval, expr, results, value.as.items[i]);
    else if (value.kind != VALUE_ABSENT)
        eval_push(eval, expr, results, value);
}

static Value rows_of(Eval *eval, const Table *table) {
    if (table->broken)
        return value_at(VALUE_BAD, (Span){0});
    Value *rows = arena_alloc(eval->arena, table->row_count * sizeof *rows);
    for (size_t id = 0; id < table->row_count; id++)
        rows[id] = row_value(table, id);
    return value_of_items(VALUE_LIST, rows, table->row_count, (Span){0});
}

static Index *index_items(Arena *arena, const Value *list) {
    Index *index = index_new(arena, list->len);
    for (size_t i = 0; i < list->len; i++)
        if (value_known(&list->as.items[i]))
            index_add(index, &list->as.items[i], i);
    return index;
}

Index *index_of(Eval *eval, const Expr *expr, const Value *list) {
    if (expr->op == OP_TABLE)
        return expr->as.table->key->index;
    Cached *cached = (Cached *)expr->cached;
    if (!cached) {
        eval->steps += list->len;
        return index_items(eval->arena, list);
    }
    Index *none = NULL;
    if (!cached->index)
        atomic_compare_exchange_strong(&cached->index, &none,
                                       index_items(&eval->worker->arena, &cached->value));
    return cached->index;
}

static void suggest(Eval *eval, Index *index, const Value *word) {
    if (!eval->suggesting || word->kind != VALUE_TEXT || eval->suggestion.certain)
        return;
    Suggestion near = index_closest(index, eval->worker, value_text(word));
    if (near.found && (near.certain || !eval->suggestion.found)) {
        eval->suggestion = near;
        eval->misspelt = *word;
    }
}

static Value missing(Eval *eval, const Expr *expr, const Value *key, const char *message) {
    Value bad = eval_fail(eval, expr->span, "%s", message);
    eval->fault.missing = true;
    eval->fault.cause = value_span(key);
    return bad;
}

static const char *key_text(Arena *arena, const Value *key) {
    Str text = value_show(arena, key);
    return key->kind == VALUE_NUMBER ? text_brief(arena, text) : text_quote(arena, text);
}

/* OP_LOOKUP and OP_IN_TABLE. A miss proves nothing in a table that is absent or damaged. */
static Value search_table(Eval *eval, const Expr *expr, const Value *key) {
    const Table *table = expr->as.table;
    int64_t id = index_find(table->key->index, key);
    if (id != NOT_FOUND)
        return expr->op == OP_LOOKUP ? row_value(table, (size_t)id)
                                     : value_bool(true, value_span(key));
    if (table->absent || table->broken || (table->lost_keys && expr->op == OP_LOOKUP))
        return table->absent ? without_table(key) : value_at(VALUE_BAD, value_span(key));
    if (expr->op == OP_IN_TABLE) {
        suggest(eval, table->key->index, key);
        eval->missed_in = table->lost_keys ? table : eval->missed_in;
        return value_bool(false, value_span(key));
    }
    Value bad = missing(eval, expr, key,
                        format(eval->arena, "%.*s has no row %s", STR_ARG(table->name),
                               key_text(eval->arena, key)));
    eval->fault.rule = RULE_UNKNOWN_REF;
    if (key->kind == VALUE_TEXT)
        eval->fault.suggestion =
            index_closest(table->key->index, eval->worker, value_text(key)).name;
    return bad;
}

static bool same_item(const Value *a, const Value *b) {
    return a->kind == VALUE_EXACT && b->kind == VALUE_EXACT ? exact_compare(a, b) == 0
                                                            : value_equal(a, b);
}

static Value search_list(Eval *eval, const Expr *expr, const Value *args) {
    const Expr *listed = expr->args.items[1];
    const Value *item = &args[0], *list = &args[1];
    Span place = value_span(item);
    bool indexed = listed->cached && list->len > 8 && item->kind != VALUE_EXACT;
    if (indexed) {
        Index *index = index_of(eval, listed, list);
        if (index_find(index, item) != NOT_FOUND)
            return value_bool(true, place);
    }
    bool doubtful = indexed && listed->cached->has_bad_item;
    for (size_t i = 0; i < list->len && !indexed; i++) {
        if (same_item(item, &list->as.items[i]))
            return value_bool(true, place);
        doubtful |= list->as.items[i].kind == VALUE_BAD;
    }
    if (doubtful || !eval_spend(eval, expr, indexed ? 1 : list->len))
        return value_at(VALUE_BAD, place);
    if (eval->suggesting && item->kind == VALUE_TEXT)
        suggest(eval, index_of(eval, listed, list), item);
    return value_bool(false, place);
}

static Value item_at(Eval *eval, const Expr *expr, const Value *args) {
    int64_t position = args[1].as.integer;
    if (position >= 0 && position < args[0].len)
        return args[0].as.items[position];
    return missing(
        eval, expr, &args[0],
        format(eval->arena, "a list of %" PRIu32 " has no item %" PRId64, args[0].len, position));
}

static Value map_entry(Eval *eval, const Expr *expr, const Value *args) {
    eval->steps += args[0].len;
    for (size_t i = 0; i < args[0].len; i++) {
        const Value *pair = &args[0].as.items[i];
        if (value_equal(&pair->as.items[0], &args[1]))
            return field_of(eval, pair, expr->as.field);
    }
    return missing(eval, expr, &args[0],
                   format(eval->arena, "this map has no key %s", key_text(eval->arena, &args[1])));
}

static Value combine(Eval *eval, const Expr *expr, Op op, Value a, Value b) {
    Expr *operands[] = {(Expr *)expr, (Expr *)expr};
    Expr step = {op, expr->span, expr->type, {operands, op == OP_EXACT ? 1 : 2, 2}, .depth = 0};
    return apply_number(eval, &step, (Value[]){a, b});
}

static Value reduce(Eval *eval, const Expr *expr, const Value *list) {
    Op step = expr->op == OP_SUM ? OP_ADD : expr->op == OP_LIST_MIN ? OP_MIN : OP_MAX;
    Value total = value_at(VALUE_ABSENT, value_span(list));
    for (size_t i = 0; i < list->len && total.kind != VALUE_BAD && eval_spend(eval, expr, 1); i++) {
        Value item = list->as.items[i];
        if (item.kind != VALUE_ABSENT)
            total = value_known(&total) && value_known(&item)
                        ? combine(eval, expr, step, total, item)
                        : item;
    }
    if (expr->op != OP_SUM || total.kind != VALUE_ABSENT)
        return total;
    Value zero = value_number(0, scale_of(expr->type), value_span(list));
    return expr->type->kind == TYPE_EXACT ? combine(eval, expr, OP_EXACT, zero, zero) : zero;
}

static Value any_or_all(Eval *eval, const Expr *expr, const Value *list) {
    bool decisive = expr->op == OP_ANY, doubtful = false;
    eval->steps += list->len;
    for (size_t i = 0; i < list->len; i++) {
        const Value *item = &list->as.items[i];
        if (value_known(item) && item->as.integer == decisive)
            return *item;
        doubtful |= item->kind == VALUE_BAD;
    }
    return doubtful ? value_at(VALUE_BAD, value_span(list))
                    : value_bool(!decisive, value_span(list));
}

bool has_bad_item(const Value *list) {
    for (size_t i = 0; list->kind == VALUE_LIST && i < list->len; i++)
        if (list->as.items[i].kind == VALUE_BAD)
            return true;
    return false;
}

static Value length_of(const Expr *expr, const Value *value) {
    const Cached *cached = expr->args.items[0]->cached;
    if (cached ? cached->has_bad_item : has_bad_item(value))
        return value_at(VALUE_BAD, value_span(value));
    size_t length = value->kind == VALUE_TEXT ? utf8_count(value_text(value)) : value->len;
    return value_number((int64_t)length, 0, value_span(value));
}

static Value key_of(const Value *row) {
    if (row->kind != VALUE_ROW)
        return *row;
    Value key = row_field(row->as.table, row->len, row->as.table->key);
    /* The row's own key keeps exact places inside it; a reference keeps its own place. */
    return key.source == row->source && key.start == row->start ? key
                                                                : value_moved(key, value_span(row));
}

Value apply_list(Eval *eval, const Expr *expr, const Value *args) {
    Values results = {0};
    switch (expr->op) {
    case OP_TABLE: return rows_of(eval, expr->as.table);
    case OP_FIELD: return field_of(eval, &args[0], expr->as.field);
    case OP_PROJECT:
        project(eval, expr, &args[0], &results);
        return value_of_items(eval->fault.message ? VALUE_BAD : VALUE_LIST, results.items,
                              results.count, value_span(&args[0]));
    case OP_LIST:
        for (size_t i = 0; i < expr->args.count; i++)
            eval_push(eval, expr, &results, args[i]);
        return value_of_items(VALUE_LIST, results.items, results.count, first_place(expr, args));
    case OP_LOOKUP:
    case OP_IN_TABLE: return search_table(eval, expr, &args[0]);
    case OP_ITEM: return item_at(eval, expr, args);
    case OP_MAP_GET: return map_entry(eval, expr, args);
    case OP_IN_LIST: return search_list(eval, expr, args);
    case OP_LEN: return length_of(expr, &args[0]);
    case OP_ANY:
    case OP_ALL: return any_or_all(eval, expr, &args[0]);
    case OP_KEY: return key_of(&args[0]);
    default: return reduce(eval, expr, &args[0]);
    }
}
