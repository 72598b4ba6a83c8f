/* Rows, fields, lists and look-ups. */

#include "validators/base/messages/base.h"
#include "validators/base/messages/declarations.h"
#include "validators/base/messages/expressions.h"
#include "validators/base/unicode.h"
#include "validators/rules/evaluator.h"
#include "validators/rules/exact.h"
#include "validators/rules/lasting.h"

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

static Value projection(Eval *eval, const Expr *expr, const Value *from) {
    Values results = {0};
    project(eval, expr, from, &results);
    return value_of_items(eval->fault.reason ? VALUE_BAD : VALUE_LIST, results.items, results.count,
                          value_span(from));
}

/* Every expression shares one list, and so what is made of it. */
static Value rows_of(Eval *eval, Table *table) {
    if (table->broken)
        return bad_value();
    if (table->as_list)
        return *table->as_list;
    Arena *arena = &eval->worker->arena;
    Value rows = lasting_new(arena, table->row_count, (Span){0});
    for (size_t id = 0; id < table->row_count; id++)
        rows.as.items[id] = row_value(table, id);
    const Value *none = NULL, *made = arena_copy(arena, &rows, sizeof rows);
    atomic_compare_exchange_strong(&table->as_list, &none, made);
    return *table->as_list;
}

static Index *index_items(Arena *arena, const Value *list) {
    Index *index = index_new(arena, list->len);
    for (size_t i = 0; i < list->len; i++)
        if (value_known(&list->as.items[i]))
            index_add(index, &list->as.items[i], i);
    return index;
}

Index *index_of(Eval *eval, const Expr *expr, const Value *list) {
    if (expr->op == OP_TABLE && expr->as.table->key)
        return expr->as.table->key->index;
    if (!is_lasting(list)) {
        eval->steps += list->len;
        return index_items(eval->arena, list);
    }
    const void *key = &op_table[OP_IN_LIST];
    Index *index = lasting_find(list, key);
    return index ? index
                 : lasting_keep(eval->worker, list, key, index_items(&eval->worker->arena, list));
}

static void tell_key(const Eval *eval, const Value *text, Value key) {
    const Program *program = eval->program;
    if (text->kind == VALUE_TEXT && text->source)
        program->on_key(eval->worker, text, &key, program->on_key_context);
}

void note_key(Eval *eval, const Value *text, const Expr *expr, const Value *list, size_t position) {
    if (eval->program->on_key)
        tell_key(eval, text,
                 expr->op == OP_TABLE && expr->as.table->key ? row_key(expr->as.table, position)
                                                             : list->as.items[position]);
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

static Value missing(Eval *eval, const Expr *expr, const Value *key, Message reason) {
    Value bad = eval_fail_on(eval, expr, value_span(key), reason);
    eval->fault.missing = true;
    return bad;
}

static const Message *key_in_words(Arena *arena, const Value *parts, size_t count) {
    Str text = value_show(arena, parts);
    const Message *first = parts->kind == VALUE_NUMBER
                               ? KEEP(arena, verbatim, text_brief(arena, text))
                               : KEEP(arena, verbatim, QUOTED(text));
    return count == 1
               ? first
               : KEEP(arena, this_comma_that, first, key_in_words(arena, parts + 1, count - 1));
}

/* OP_LOOKUP and OP_IN_TABLE. A miss proves nothing in a table that is absent or damaged. */
static Value search_table(Eval *eval, const Expr *expr, const Value *key) {
    const Table *table = expr->as.table;
    int64_t id = table->key ? index_find(table->key->index, key) : table_find(table, key);
    if (id != NOT_FOUND && eval->program->on_key && table->key)
        tell_key(eval, key, row_key(table, (size_t)id));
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
    Value bad = missing(
        eval, expr, key,
        SAY(lookup_finds_no_row, table->name, key_in_words(eval->arena, key, expr->args.count)));
    eval->fault.rule = RULE_UNKNOWN_REF;
    eval->fault.cause = first_place(expr, key);
    if (table->key && key->kind == VALUE_TEXT)
        eval->fault.suggestion =
            index_closest(table->key->index, eval->worker, value_text(key)).name;
    return bad;
}

static bool same_item(const Value *a, const Value *b) {
    return a->kind == VALUE_EXACT && b->kind == VALUE_EXACT ? exact_compare(a, b) == 0
                                                            : value_equal(a, b);
}

static Value search_list(Eval *eval, const Expr *expr, const Value *args) {
    const Value *item = &args[0], *list = &args[1];
    Span place = value_span(item);
    bool indexed = is_lasting(list) && item->kind != VALUE_EXACT;
    int64_t position = indexed ? index_find(index_of(eval, expr, list), item) : NOT_FOUND;
    for (size_t i = 0; !indexed && position == NOT_FOUND && i < list->len; i++)
        position = same_item(item, &list->as.items[i]) ? (int64_t)i : NOT_FOUND;
    if (position != NOT_FOUND) {
        note_key(eval, item, expr, list, (size_t)position);
        return value_bool(true, place);
    }
    if (has_bad_item(list) || !eval_spend(eval, expr, indexed ? 1 : list->len))
        return value_at(VALUE_BAD, place);
    if (eval->suggesting && item->kind == VALUE_TEXT)
        suggest(eval, index_of(eval, expr, list), item);
    return value_bool(false, place);
}

static Value item_at(Eval *eval, const Expr *expr, const Value *args) {
    int64_t position = args[1].as.integer;
    if (position >= 0 && position < args[0].len)
        return args[0].as.items[position];
    return missing(eval, expr, &args[0], SAY(list_has_no_item, args[0].len, position));
}

static int64_t find_pair(Eval *eval, const Value *map, const Value *key) {
    if (!is_lasting(map)) {
        eval->steps += map->len;
        for (size_t i = 0; i < map->len; i++)
            if (value_equal(&map->as.items[i].as.items[0], key))
                return (int64_t)i;
        return NOT_FOUND;
    }
    Index *index = lasting_find(map, &op_table[OP_MAP_GET]);
    if (!index) {
        index = index_new(&eval->worker->arena, map->len);
        for (size_t i = 0; i < map->len; i++)
            if (value_known(&map->as.items[i].as.items[0]))
                index_add(index, &map->as.items[i].as.items[0], i);
        lasting_keep(eval->worker, map, &op_table[OP_MAP_GET], index);
    }
    return index_find(index, key);
}

static Value map_entry(Eval *eval, const Expr *expr, const Value *args) {
    int64_t position = find_pair(eval, &args[0], &args[1]);
    if (position != NOT_FOUND)
        return field_of(eval, &args[0].as.items[position], expr->as.field);
    return missing(eval, expr, &args[0],
                   SAY(map_has_no_key, key_in_words(eval->arena, &args[1], 1)));
}

static Value list_of(Eval *eval, const Expr *expr, const Value *args) {
    Values items = {0};
    for (size_t i = 0; i < expr->args.count; i++)
        eval_push(eval, expr, &items, args[i]);
    return value_of_items(VALUE_LIST, items.items, items.count, first_place(expr, args));
}

static uint64_t fields_written_out(const Value *value) {
    uint64_t size = 1;
    for (size_t i = 0; value->kind == VALUE_RECORD && i < value->len; i++)
        size += fields_written_out(&value->as.items[i]);
    return size;
}

static Value record_of_values(Eval *eval, const Expr *expr, const Value *args) {
    size_t count = expr->args.count;
    Value record = value_of_items(VALUE_RECORD, arena_copy(eval->arena, args, count * sizeof *args),
                                  count, first_place(expr, args));
    if (!eval_hold(eval, expr, fields_written_out(&record)))
        return bad_value();
    for (size_t i = 0; i < count && record.kind != VALUE_BAD; i++)
        if (args[i].kind == VALUE_BAD ||
            (args[i].kind == VALUE_ABSENT && !expr->type->record->fields.items[i]->optional))
            record = args[i];
    return record;
}

static Value key_of(const Value *row) {
    if (row->kind != VALUE_ROW)
        return *row;
    Value key = row_field(row->as.table, row->len, row->as.table->key);
    /* The row's own key keeps exact places inside it; a reference keeps its own place. */
    return key.source == row->source && key.start == row->start ? key
                                                                : value_moved(key, value_span(row));
}

Value apply_data(Eval *eval, const Expr *expr, const Value *args) {
    switch (expr->op) {
    case OP_TABLE: return rows_of(eval, expr->as.table);
    case OP_FIELD: return field_of(eval, &args[0], expr->as.field);
    case OP_PROJECT: return lasting_apply(eval, expr, &args[0], expr->as.field, projection);
    case OP_LIST: return list_of(eval, expr, args);
    case OP_RECORD: return record_of_values(eval, expr, args);
    case OP_LOOKUP:
    case OP_IN_TABLE: return search_table(eval, expr, args);
    case OP_ITEM: return item_at(eval, expr, args);
    case OP_MAP_GET: return map_entry(eval, expr, args);
    case OP_IN_LIST: return search_list(eval, expr, args);
    case OP_KEY: return key_of(&args[0]);
    case OP_HIGHEST:
    case OP_LOWEST: return apply_keep(eval, expr, args);
    case OPS(CALL):
    case OPS(REDUCER):
    case OPS(LOGIC):
    case OPS(ARITHMETIC):
    case OPS(CONVERSION):
    case OPS(COMPARISON):
    case OPS(DICE):
    case OPS(TEXT):
    case LAZY_OPS: break;
    }
    return eval_misplaced(eval, expr);
}
