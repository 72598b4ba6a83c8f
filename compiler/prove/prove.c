/* Proves each formula once, callees as they are met. */
#include "compiler/prove/walk.h"
#include "validators/base/limits.h"
#include "validators/checks/attribute.h"
#include "validators/engines/engines.h"

/* Evaluation steps for one formula. Settling is optional, so it gives up sooner. */
enum { SETTLING_STEPS = 10000000, TABULATING_STEPS = LIMIT_EVAL_STEPS };
/* What one formula may spend on second tries, so that nested ones end soon. */
enum { REFUNDED_STEPS = 2 * LIMIT_EVAL_STEPS, RETRIES = 20000 };

Prover *prover_new(Worker *worker, const Program *program, bool keeps_nodes) {
    Prover *prover = NEW(&worker->arena, Prover);
    *prover = (Prover){.worker = worker, .program = program, .keeps_nodes = keeps_nodes};
    EACH (finding, worker->findings)
        prover->blocked |= (*finding)->blocking;
    return prover;
}

void prover_free(Prover *prover) {
    if (prover->careful)
        prover_free(prover->careful);
    arena_free(&prover->arena);
    arena_free(&prover->evaluation);
    arena_free(&prover->walks);
}

Range argument_range(const Type *type) {
    if (type->kind == TYPE_NUMBER)
        return range_between(type->bounds.low, type->bounds.high);
    return type_is_held(type) ? range_of_type(type) : range_none();
}

const Range *node_parts(const Node *node) {
    return node->parts ? node->parts : &node->range;
}

bool op_rolls(const Expr *expr) {
    return op_has(expr->op, TRAIT_ROLLS) || (expr->op == OP_CALL && expr->as.fn->body->rolls) ||
           (expr->op == OP_CALL_CELL && expr->args.items[0]->type->formula.rolls);
}

/* Returns false if no argument is good for it. */
static bool bind_parameter(ProofWalk *walk, size_t slot, const Param *param) {
    Parts parts = parts_of(walk->arena, param->type);
    Range *ranges = NEW_ARRAY(walk->arena, Range, parts.count);
    for (size_t i = 0; i < parts.count; i++) {
        ranges[i] = argument_range(parts.items[i].type);
        ranges[i].absent = parts.items[i].optional;
        if (range_is_impossible(&ranges[i]))
            return false;
    }
    bind_local(walk, slot, param->name, term_leaves(walk, param->type, ranges, false), (Local){0});
    return true;
}

/* Returns NULL for a formula that no arguments can run. */
static const Node *walk_fn(ProofWalk *walk, const Fn *fn) {
    for (size_t i = 0; i < MAX(fn->slot_count, fn->params.count); i++)
        PUSH(walk->arena, walk->locals, (Local){0});
    for (size_t i = 0; i < fn->params.count; i++)
        if (!bind_parameter(walk, i, &fn->params.items[i]))
            return NULL;
    const Type *result = fn_result(fn);
    if (result->kind == TYPE_ROW && !type_is_scalar(result)) {
        refuse(walk, RULE_NOT_COMPILABLE, fn->body,
               SAY(result_has_no_file, result->ref.table->name));
        return NULL;
    }
    Node *body = walk_expr(walk, fn->body, NEED_VALUE);
    check_result(walk, body, fn);
    return body;
}

static void keep_result(Prover *prover, Proof *proof, const Node *body) {
    proof->result = range_kept(&prover->arena, body->range);
    if (!body->parts)
        return;
    size_t count = part_count(body->expr->type);
    Range *parts = NEW_ARRAY(&prover->arena, Range, count);
    for (size_t i = 0; i < count; i++)
        parts[i] = range_kept(&prover->arena, body->parts[i]);
    proof->parts = parts;
}

static void walk_proof(Prover *prover, Proof *proof, bool is_cell) {
    ArenaMark mark = arena_mark(&prover->walks);
    ProofWalk walk = {.prover = prover,
                      .arena = &prover->walks,
                      .proof = proof,
                      .epoch = 1,
                      .is_hasty = is_cell && !prover->is_careful,
                      .allowance.tabulating = TABULATING_STEPS,
                      .refunds = REFUNDED_STEPS,
                      .retries = RETRIES};
    for (size_t cut = 0; cut < CUT_COUNT; cut++)
        walk.allowance.settling[cut] = SETTLING_STEPS;
    const Node *body = walk_fn(&walk, proof->fn);
    if (body)
        keep_result(prover, proof, body);
    if (prover->keeps_nodes)
        proof->body = body;
    else
        arena_rewind(&prover->walks, mark);
}

/* The first part of its result that needs 64 bits, unless the result is declared; else NULL. */
static const Range *wide_part(Arena *arena, const Proof *proof) {
    Parts parts = parts_of(arena, fn_result(proof->fn));
    for (size_t i = 0; i < parts.count; i++) {
        const Range *range = proof->parts ? &proof->parts[i] : &proof->result;
        if (!result_has_bounds(proof->fn, &parts.items[i]) &&
            !range_within(range, INT32_MIN, INT32_MAX))
            return range;
    }
    return NULL;
}

static const Proof *prove_any(Prover *prover, const Fn *fn, bool is_cell) {
    Proof *proof = map_get(&prover->proofs, (Str){(const char *)&fn, sizeof fn});
    if (proof)
        return proof;
    proof = NEW(&prover->arena, Proof);
    *proof = (Proof){.fn = fn, .result = range_none()};
    *map_slot(&prover->arena, &prover->proofs, (Str){(const char *)&proof->fn, sizeof fn}) = proof;
    /* A cell or a role that plays states has no checks to fall back on, so it must be refused. */
    bool plays = !fn->broken && fn->body && fn->body->plays && !uncompiled_param(&fn->params) &&
                 type_is_scalar(fn_result(fn));
    if (!fn_is_compiled(fn) && !plays)
        return proof;
    walk_proof(prover, proof, is_cell);
    if (proof->is_loose && (proof->findings.count || wide_part(&prover->arena, proof))) {
        if (!prover->careful)
            prover->careful = prover_new(prover->worker, prover->program, prover->keeps_nodes);
        prover->careful->is_careful = true;
        *proof = *prove_fn(prover->careful, fn);
    }
    if (fn_has_records(fn))
        return proof;
    for (size_t i = 0; i < proof->findings.count && !prover->is_careful; i++)
        PUSH(&prover->worker->arena, prover->worker->findings, proof->findings.items[i]);
    prover->blocked |= proof->findings.count > 0;
    return proof;
}

const Proof *prove_fn(Prover *prover, const Fn *fn) {
    return prove_any(prover, fn, false);
}

const Proof *callee_proof(ProofWalk *walk, const Fn *fn) {
    const Proof *proof = prove_fn(walk->prover, fn);
    walk->proof->is_loose |= proof->is_loose;
    return proof;
}

const Proof *prove_cell(Prover *prover, const Type *column, const Fn *cell) {
    Buf key = {0};
    buf_add(&key, (Str){(const char *)&column, sizeof column});
    buf_add(&key, cell->text);
    const Proof *proof = map_get(&prover->cells, buf_str(&key));
    if (!proof) {
        proof = prove_any(prover, cell, true);
        prover->has_loose_cells |= proof->is_loose;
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
    const Param *param = found ? uncompiled_cell_param(&type->formula.params) : NULL;
    if (param) {
        report(worker, RULE_NOT_COMPILABLE, param->span,
               SAY(formula_cannot_take, type_in_words(&worker->arena, param->type)))
            ->help = WORDS(formula_parameter_help);
    }
    if (type->kind == TYPE_RECORD || type->kind == TYPE_EITHER)
        EACH (field, type->record->fields)
            found |= !(*field)->omit && holds_formulas(worker, (*field)->type);
    return found;
}

/* The type of a result that nothing declares follows its range, and so the tables' values. */
static Finding *warn_if_wide(Prover *prover, const Proof *proof, Str name) {
    Worker *worker = prover->worker;
    const Range *range = fn_is_compiled(proof->fn) && !proof->findings.count
                             ? wide_part(&prover->arena, proof)
                             : NULL;
    if (!range)
        return NULL;
    const Part *part = &parts_of(&worker->arena, fn_result(proof->fn))
                            .items[proof->parts ? range - proof->parts : 0];
    Finding *finding =
        report(worker, RULE_WIDE_RESULT, proof->fn->span,
               SAY(result_is_wide, name, range_text(&worker->arena, range, scale_of(part->type))));
    add_note(worker, finding, (Span){0}, SAY(wide_result_note));
    return finding;
}

static bool holds_rows(const Type *type) {
    bool holds = type->kind == TYPE_ROW;
    if (type->kind == TYPE_RECORD)
        EACH (field, type->record->fields)
            holds = holds || holds_rows((*field)->type);
    return holds;
}

static bool reads_rows(const Expr *expr) {
    bool reads = expr->op == OP_FIELD && expr->args.items[0]->type->kind == TYPE_ROW;
    EACH (arg, expr->args)
        reads = reads || reads_rows(*arg);
    for (size_t i = 0; expr->op == OP_CALL && i < expr->args.count; i++)
        reads |= holds_rows(expr->args.items[i]->type);
    return reads || expr->uses_data;
}

static void prove_declared_fn(Prover *prover, const Fn *fn) {
    const Proof *proof = prove_fn(prover, fn);
    Finding *finding = reads_rows(fn->body) ? warn_if_wide(prover, proof, fn->name) : NULL;
    const Type *result = fn_result(fn);
    const char *example = result->kind != TYPE_NUMBER ? "{ ... }"
                          : scale_of(result)          ? "decimal LOW..HIGH"
                                                      : "int";
    if (finding)
        add_help(prover->worker, finding, SAY(wide_result_help, fn->name, example));
}

static void prove_stored_cell(Prover *prover, Site site, const Type *type, const Fn *cell) {
    const Proof *proof = prove_cell(prover, type, cell);
    Findings findings = proof->findings;
    Finding *wide = proof->fn == cell ? warn_if_wide(prover, proof, site.field->name) : NULL;
    if (wide)
        PUSH(&prover->arena, findings, wide);
    EACH (finding, findings)
        if (!(*finding)->table)
            finding_set_row(prover->worker, *finding, site.table, (size_t)site.row, site.field);
}

static void prove_cells(Prover *prover, Site site, const Type *type, const Value *value) {
    if (value->kind == VALUE_FORMULA) {
        prove_stored_cell(prover, site, type, value->as.formula);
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
            prove_declared_fn(prover, *fn);
    Fns roles = engine_formulas(&prover->arena, program);
    EACH (role, roles)
        prove_fn(prover, *role);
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
