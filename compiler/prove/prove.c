/* Proves each formula once, callees as they are met. */
#include "compiler/prove/walk.h"
#include "validators/base/limits.h"
#include "validators/validate.h"

/* Evaluation steps for one formula. Settling is optional, so it gives up sooner. */
enum { SETTLING_STEPS = 10000000, TABULATING_STEPS = LIMIT_EVAL_STEPS };

Prover *prover_new(Worker *worker, const Program *program, bool keeps_nodes) {
    Prover *prover = NEW(&worker->arena, Prover);
    *prover = (Prover){.worker = worker, .program = program, .keeps_nodes = keeps_nodes};
    EACH (finding, worker->findings)
        prover->blocked |= (*finding)->blocking;
    return prover;
}

void prover_free(Prover *prover) {
    arena_free(&prover->arena);
    arena_free(&prover->evaluation);
    arena_free(&prover->walks);
}

static bool is_passable(const Type *type) {
    return type_is_scalar(type) || type->kind == TYPE_ROW;
}

const Param *uncompiled_param(const Params *params) {
    EACH (param, *params)
        if (!is_passable(param->type))
            return param;
    return NULL;
}

bool fn_is_compiled(const Fn *fn) {
    return !fn->broken && fn->body && !uncompiled_param(&fn->params) && is_passable(fn->body->type);
}

Range param_range(const Param *param) {
    const Type *type = param->type;
    if (type->kind == TYPE_NUMBER)
        return range_between(type->bounds.low, type->bounds.high);
    return type_is_scalar(type) ? range_of_type(type) : range_none();
}

bool op_rolls(const Expr *expr) {
    return expr->op == OP_ROLL_DICE || expr->op == OP_ROLL_RANGE ||
           (expr->op == OP_CALL && expr->as.fn->body->rolls) ||
           (expr->op == OP_CALL_CELL && expr->args.items[0]->type->formula.rolls);
}

/* Returns NULL for a formula that no arguments can run. */
static const Node *walk_fn(Walk *walk, const Fn *fn) {
    for (size_t i = 0; i < MAX(fn->slot_count, fn->params.count); i++)
        PUSH(walk->arena, walk->locals, (Local){0});
    for (size_t i = 0; i < fn->params.count; i++) {
        const Param *param = &fn->params.items[i];
        Range range = param_range(param);
        if (range_is_empty(&range))
            return NULL;
        bind_local(walk, i, param->name, term_leaf(walk, param->type, NULL, range), true);
    }
    if (type_is_scalar(fn->body->type))
        return walk_expr(walk, fn->body, NEED_VALUE);
    refuse(walk, RULE_NOT_COMPILABLE, fn->body, "this gives a row of %.*s, which has no file",
           STR_ARG(fn->body->type->ref.table->name));
    return NULL;
}

const Proof *prove_fn(Prover *prover, const Fn *fn) {
    Proof *proof = map_get(&prover->proofs, (Str){(const char *)&fn, sizeof fn});
    if (proof)
        return proof;
    proof = NEW(&prover->arena, Proof);
    *proof = (Proof){.fn = fn, .result = range_none()};
    *map_slot(&prover->arena, &prover->proofs, (Str){(const char *)&proof->fn, sizeof fn}) = proof;
    if (fn->broken || !fn->body || uncompiled_param(&fn->params))
        return proof;
    ArenaMark mark = arena_mark(&prover->walks);
    Walk walk = {.prover = prover,
                 .arena = &prover->walks,
                 .proof = proof,
                 .epoch = 1,
                 .settling = SETTLING_STEPS,
                 .tabulating = TABULATING_STEPS};
    const Node *body = walk_fn(&walk, fn);
    if (body)
        proof->result = range_kept(&prover->arena, body->range);
    if (prover->keeps_nodes)
        proof->body = body;
    else
        arena_rewind(&prover->walks, mark);
    return proof;
}

const Proof *prove_cell(Prover *prover, const Type *column, const Fn *cell) {
    Buf key = {0};
    buf_add(&key, (Str){(const char *)&column, sizeof column});
    buf_add(&key, cell->text);
    const Proof *proof = map_get(&prover->cells, buf_str(&key));
    if (!proof) {
        proof = prove_fn(prover, cell);
        /* Each faulty cell gets findings at its own place. */
        if (!proof->findings.count && !cell->broken)
            *map_slot(&prover->arena, &prover->cells, buf_finish(&key, &prover->arena)) =
                (void *)proof;
    }
    buf_free(&key);
    return proof;
}

/* Whether the type holds compiled formulas. Reports those whose parameters C cannot pass. */
static bool holds_formulas(Worker *worker, const Type *type) {
    if (type->kind == TYPE_LIST || type->kind == TYPE_MAP)
        return holds_formulas(worker, type->list.item);
    bool found = type->kind == TYPE_FORMULA;
    const Param *param = found ? uncompiled_param(&type->formula.params) : NULL;
    if (param) {
        Finding *finding = report_printf(worker, RULE_NOT_COMPILABLE, param->span,
                                         "a compiled formula cannot take %s",
                                         type_noun(&worker->arena, param->type));
        add_help_printf(worker, finding,
                        "take a number, bool, enum, row or dice, or mark the field omit");
    }
    if (type->kind == TYPE_RECORD || type->kind == TYPE_EITHER)
        EACH (field, type->record->fields)
            found |= !(*field)->omit && holds_formulas(worker, (*field)->type);
    return found;
}

static void prove_cells(Prover *prover, Site site, const Type *type, const Value *value) {
    if (value->kind == VALUE_FORMULA) {
        EACH (finding, prove_cell(prover, type, value->as.formula)->findings)
            if (!(*finding)->table)
                finding_set_row(prover->worker, *finding, site.table, (size_t)site.row, site.field);
    } else if (value->kind == VALUE_LIST && item_of(type)) {
        for (size_t i = 0; i < value->len; i++)
            prove_cells(prover, site, type->list.item, &value->as.items[i]);
    } else if (value->kind == VALUE_RECORD && record_of(type)) {
        EACH (field, type->record->fields) {
            site.field = *field;
            if (!site.field->omit)
                prove_cells(prover, site, site.field->type, &value->as.items[site.field->slot]);
        }
    }
}

void prove_formulas(Worker *worker, Program *program) {
    if (program->broken)
        return;
    Prover *prover = prover_new(worker, program, false);
    EACH (fn, program->fns)
        if (fn_is_compiled(*fn))
            prove_fn(prover, *fn);
    EACH (table, program->tables) {
        EACH (field, (*table)->record->fields) {
            if ((*field)->omit || !holds_formulas(worker, (*field)->type))
                continue;
            for (size_t id = 0; id < (*table)->row_count; id++) {
                Value value = row_field(*table, id, *field);
                prove_cells(prover, (Site){.table = *table, .row = (int64_t)id, .field = *field},
                            (*field)->type, &value);
            }
        }
    }
    prover_free(prover);
}
