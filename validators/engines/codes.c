/* The `saved_ids` engine, and the stable codes by which saves name rows. */
#include <stdlib.h>

#include "validators/engines/internal.h"
#include "validators/rules/eval.h"

typedef struct Meaning {
    uint32_t code, row;
    size_t order; /* current meanings come before former ones */
    Str text;
    Span span;
} Meaning;

typedef VEC(Meaning) Meanings;

uint32_t lasting_hash(uint32_t hash, Str bytes) {
    for (size_t i = 0; i < bytes.len; i++)
        hash = (hash ^ (unsigned char)bytes.ptr[i]) * 16777619U;
    return hash;
}

static void add_meaning(Arena *arena, Meanings *meanings, size_t row, const Value *value) {
    Str text = value_show(arena, value);
    uint32_t code = lasting_hash(LASTING_HASH_START, text);
    Meaning meaning = {code ? code : 1, (uint32_t)row, meanings->count, text, value_span(value)};
    PUSH(arena, *meanings, meaning);
}

static int compare_meanings(const void *left, const void *right) {
    const Meaning *a = left, *b = right;
    if (a->code != b->code)
        return a->code < b->code ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static bool is_known_by_position(const Table *table) {
    return table->key ? table->key->dense : !table->key_parts.count;
}

/* Whether the expression gives nothing but the row's id. */
static bool is_positional(const Table *table, const Expr *expr) {
    if (expr->op == OP_TEMPLATE) {
        bool has_position = false, has_more = false;
        EACH (part, expr->args) {
            has_position |= is_positional(table, *part);
            has_more |= (*part)->op != OP_LITERAL && !is_positional(table, *part);
        }
        return has_position && !has_more;
    }
    if (expr->op == OP_TEXT || expr->op == OP_KEY)
        return is_positional(table, expr->args.items[0]);
    if (expr->op == OP_LOCAL)
        return is_known_by_position(table);
    return expr->op == OP_FIELD && expr->args.items[0]->op == OP_LOCAL && expr->as.field->dense;
}

static void report_clash(Worker *worker, const EngineData *data, const Meaning *first,
                         const Meaning *second, bool must_differ) {
    bool is_shared = str_equal(first->text, second->text);
    Span span = second->span.source ? second->span : row_span(data->table, second->row);
    Finding *finding =
        report_row(worker, data, second->row, RULE_CODE_COLLISION, span,
                   is_shared ? SAY(code_meaning_shared, row_label(worker, data, first->row),
                                   row_label(worker, data, second->row), QUOTED(first->text))
                             : SAY(code_collides, QUOTED(first->text), QUOTED(second->text)));
    add_help(worker, finding, is_shared ? SAY(code_shared_help) : SAY(code_collides_help));
    add_note(worker, finding, first->span, SAY(code_other_meaning));
    /* The fingerprint needs no codes, so a game that uses only that can still be built. */
    finding->blocking = must_differ;
    if (is_shared && !must_differ)
        finding->severity = SEVERITY_WARNING;
}

void make_codes(Worker *worker, EngineData *data, size_t meaning, size_t formerly) {
    const Table *table = data->table;
    const Fn *given = data->fns[meaning];
    if (given ? is_positional(table, given->body) : is_known_by_position(table)) {
        Finding *finding =
            report(worker, RULE_POSITIONAL_MEANING, given ? given->body->span : data->binding->span,
                   SAY(code_is_positional, table->name));
        add_help(worker, finding, SAY(code_positional_help));
    }
    Meanings all = {0};
    uint32_t *codes = NEW_ARRAY(&worker->arena, uint32_t, table->row_count + 1);
    for (size_t row = 0; row < table->row_count; row++) {
        const Value *value = role_value(data, row, meaning), itself = row_value(table, row);
        add_meaning(&worker->arena, &all, row, value_known(value) ? value : &itself);
        codes[row] = all.items[row].code;
    }
    for (size_t row = 0; row < table->row_count; row++) {
        Values former = role_items(data, row, formerly);
        EACH (value, former)
            add_meaning(&worker->arena, &all, row, value);
    }
    if (all.count)
        qsort(all.items, all.count, sizeof *all.items, compare_meanings);
    bool must_differ = data->fns[formerly] || data->engine->kind == ENGINE_STATES, differ = true;
    for (size_t i = 0, first = 0; i < all.count; i++) {
        if (i == 0 || all.items[i].code != all.items[first].code) {
            first = i;
            PUSH(&worker->arena, data->known_codes,
                 (KnownCode){all.items[i].code, all.items[i].row});
        } else if (all.items[i].row != all.items[first].row) {
            report_clash(worker, data, &all.items[first], &all.items[i], must_differ);
            differ = false;
        }
    }
    data->codes = differ ? codes : NULL;
}

static const Role roles[] = {
    [SAVED_MEANING] = {"meaning", ROLE_ANY, .required = true},
    [SAVED_FORMERLY] = {"formerly", ROLE_ANY, .many = true},
};

static void check(Worker *worker, Program *program, EngineData *data) {
    (void)program;
    make_codes(worker, data, SAVED_MEANING, SAVED_FORMERLY);
}

const Engine saved_ids_engine = {"saved_ids",     ENGINE_SAVED_IDS, roles,
                                 COUNT_OF(roles), SIZE_MAX,         check};
