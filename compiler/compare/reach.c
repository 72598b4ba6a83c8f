/* Which formulas a change can reach: those whose rules differ, and those that read what did. */
#include "compiler/compare/formulas.h"

typedef struct Reach {
    const void *owner;
    uint64_t hash; /* of what it does, with every const and call written out */
    bool reads_change, reads_table, rolls;
    bool is_watched;
} Reach;

static Reach *reach_of_fn(Comparer *comparer, Side side, const Fn *fn);

static void include_reach(Reach *reach, const Reach *more) {
    reach->hash = hash_mix(reach->hash, more->hash);
    reach->reads_change |= more->reads_change;
    reach->reads_table |= more->reads_table;
    reach->rolls |= more->rolls;
}

/* Sets *known if it was there already. */
static Reach *reach_at(Comparer *comparer, Side side, const void *owner, bool *known) {
    Reach *reach = map_get(&comparer->reaches[side], address_key(&owner));
    *known = reach != NULL;
    if (!reach) {
        reach = arena_copy(comparer->arena, &(Reach){.owner = owner}, sizeof *reach);
        *map_slot(comparer->arena, &comparer->reaches[side], address_key(&reach->owner)) = reach;
    }
    return reach;
}

static void include_cell(Visitor *visitor, const Value *cell) {
    if (cell->kind == VALUE_FORMULA)
        include_reach(visitor->context,
                      reach_of_fn(visitor->comparer, visitor->side, cell->as.formula));
}

static const Reach *reach_of_column(Comparer *comparer, Side side, const Field *field) {
    bool known;
    Reach *reach = reach_at(comparer, side, field, &known);
    const Table *table = table_of_field(field);
    if (!known && table)
        visit_values(&(Visitor){wants_field, include_cell, comparer, side, field, .context = reach},
                     table);
    if (!comparer->rules_differ) /* a changed cell is a changed value, and reaches its row alone */
        reach->hash = 0;
    return reach;
}

static void read_field(Comparer *comparer, Side side, Reach *reach, const Field *field) {
    const Pairing *pairing = map_get(&comparer->pairings, address_key(&field));
    reach->reads_change |= pairing && pairing->changed;
    const Type *type = field->type;
    while (item_of(type))
        type = item_of(type);
    if (type->kind == TYPE_FORMULA)
        include_reach(reach, reach_of_column(comparer, side, field));
}

static void read_table(Comparer *comparer, Reach *reach, const Table *table) {
    const TablePair *pair = pair_of(comparer, table);
    reach->reads_table |= pair && (pair->is_touched || pair->is_rearranged);
    reach->reads_change |= pair && pair->is_rearranged;
}

static void read_expr(Comparer *comparer, Side side, Reach *reach, const Expr *expr) {
    if (!expr || !expr->type)
        return;
    reach->hash =
        hash_mix(hash_mix(reach->hash, expr->op), str_hash(expr->name) + expr->args.count);
    reach->rolls |= expr->rolls || expr->op == OP_MEAN || expr->op == OP_CHANCE;
    if (expr->op == OP_LITERAL) {
        ArenaMark mark = arena_mark(comparer->scratch);
        reach->hash =
            hash_mix(reach->hash, str_hash(value_show(comparer->scratch, &expr->as.value)));
        arena_rewind(comparer->scratch, mark);
    }
    if (expr->op == OP_INT && enum_of(expr->args.items[0]->type))
        EACH (member, expr->args.items[0]->type->enumeration->members)
            reach->hash = hash_mix(reach->hash, str_hash(value_text(member)));
    if (expr->op == OP_FIELD || expr->op == OP_PROJECT)
        read_field(comparer, side, reach, expr->as.field);
    if (expr->op == OP_CALL || expr->op == OP_CONST)
        include_reach(reach, reach_of_fn(comparer, side, expr->as.fn));
    if (expr_table(expr))
        read_table(comparer, reach, expr_table(expr));
    EACH (arg, expr->args)
        read_expr(comparer, side, reach, *arg);
}

static Reach *reach_of_fn(Comparer *comparer, Side side, const Fn *fn) {
    bool known;
    Reach *reach = reach_at(comparer, side, fn, &known);
    if (known || fn->broken)
        return reach;
    EACH (param, fn->params)
        reach->hash = hash_mix(hash_mix(reach->hash, (uint64_t)param->type->bounds.low),
                               (uint64_t)param->type->bounds.high);
    read_expr(comparer, side, reach, fn->body);
    return reach;
}

/* The rules have chosen the cases of what a `watch` calls. */
static void mark_watched(Comparer *comparer, const Expr *expr) {
    if (!expr)
        return;
    if (expr->op == OP_CALL)
        reach_of_fn(comparer, AFTER, expr->as.fn)->is_watched = true;
    EACH (arg, expr->args)
        mark_watched(comparer, *arg);
}

static bool is_reached(const Comparer *comparer, ReachedFormula *formula, const Reach *before,
                       const Reach *after) {
    bool rewritten = comparer->rules_differ && before->hash != after->hash;
    formula->rolls = before->rolls || after->rolls;
    formula->for_any_row = rewritten || (after->reads_change && after->reads_table);
    return rewritten || after->reads_change;
}

static bool takes_only_rows(const Fn *fn) {
    EACH (param, fn->params)
        if (param->type->kind != TYPE_ROW)
            return false;
    return true;
}

static void add_fn(Comparer *comparer, ReachedFormulas *formulas, const Fn *before,
                   const Fn *after) {
    if (!before || before->is_const || before->broken || after->broken)
        return;
    const Reach *reach = reach_of_fn(comparer, AFTER, after);
    ReachedFormula formula = {.name = kept_text(comparer, after->name),
                              .params = {&before->params, &after->params},
                              .fns = {before, after}};
    if ((!reach->is_watched || takes_only_rows(after)) &&
        is_reached(comparer, &formula, reach_of_fn(comparer, BEFORE, before), reach))
        PUSH(comparer->arena, *formulas, formula);
}

static void add_columns(Comparer *comparer, ReachedFormulas *formulas, TablePair *pair,
                        const Pairing *record, const char *path) {
    EACH (it, record->parts) {
        const Pairing *part = *it;
        const char *name =
            format(comparer->arena, "%s.%.*s", path, STR_ARG(part->fields[AFTER]->name));
        while (part->item)
            part = part->item;
        add_columns(comparer, formulas, pair, part, name);
        if (part->types[BEFORE]->kind != TYPE_FORMULA || part->types[AFTER]->kind != TYPE_FORMULA)
            continue;
        ReachedFormula formula = {
            name,
            {&part->types[BEFORE]->formula.params, &part->types[AFTER]->formula.params},
            .column = part,
            .pair = pair};
        if (is_reached(comparer, &formula, reach_of_column(comparer, BEFORE, part->fields[BEFORE]),
                       reach_of_column(comparer, AFTER, part->fields[AFTER])) ||
            part->changed)
            PUSH(comparer->arena, *formulas, formula);
    }
}

ReachedFormulas reached_formulas(Comparer *comparer) {
    const Program *before = comparer->versions[BEFORE].game,
                  *after = comparer->versions[AFTER].game;
    ReachedFormulas formulas = {0};
    if (comparer->is_broken)
        return formulas;
    if (after->fns.count || after->watches.count)
        spread_touches(comparer);
    EACH (watch, after->watches) {
        const Fn *old = fn_among(before->watches.items, before->watches.count, (*watch)->name);
        add_fn(comparer, &formulas, old, *watch);
        if (old)
            mark_watched(comparer, (*watch)->body);
    }
    EACH (fn, after->fns) {
        const Declaration *old = map_get(&before->names, (*fn)->name);
        add_fn(comparer, &formulas, old ? old->fn : NULL, *fn);
    }
    EACH (pair, comparer->pairs)
        add_columns(comparer, &formulas, *pair, (*pair)->row, (*pair)->name);
    return formulas;
}
