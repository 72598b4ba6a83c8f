/* Finds the statements that matter by walking back from returns and rolls, and drops the others. */
#include "compiler/lower/lower.h"

typedef struct Liveness {
    Arena *arena;
    IrFunction *function;
    bool changed;
} Liveness;

static void note_reads(Liveness *live, const Ir *ir) {
    if (!ir)
        return;
    if (ir->kind == IR_VARIABLE && !ir->as.variable->is_read)
        ir->as.variable->is_read = live->changed = true;
    if (ir->kind == IR_CALL && ir->as.callee.routine == CALL_INNER)
        PUSH(live->arena, live->function->callees, ir->as.callee.fn);
    for (size_t i = 0; i < ir->count; i++)
        note_reads(live, ir->args[i]);
}

/* What a caller's pointer leads to is read after the function returns. */
static bool is_seen(const Variable *variable) {
    return variable->is_read || variable->sort.access == BY_WRITING_POINTER;
}

static bool writes_what_is_seen(const Statement *statement) {
    EACH (output, statement->outputs)
        if (is_seen(*output))
            return true;
    const Ir *root = statement->target;
    while (root && root->count)
        root = root->args[0];
    return root && is_seen(root->as.variable);
}

static bool mark_block(Liveness *live, const Block *block, bool loop_is_wanted);

/* Returns whether it is wanted. A break is only as wanted as its loop. */
static bool mark(Liveness *live, Statement *statement, bool loop_is_wanted) {
    bool wanted = statement->is_wanted || (statement->value && statement->value->rolls);
    switch (statement->kind) {
    case STATEMENT_DECLARE:
    case STATEMENT_ASSIGN:
    case STATEMENT_RUN: wanted |= writes_what_is_seen(statement); break;
    case STATEMENT_RETURN: wanted = true; break;
    case STATEMENT_BREAK: wanted = loop_is_wanted; break;
    case STATEMENT_IF:
        wanted |= mark_block(live, &statement->otherwise, loop_is_wanted);
        wanted |= mark_block(live, &statement->body, loop_is_wanted);
        break;
    case STATEMENT_LOOP: wanted |= mark_block(live, &statement->body, statement->is_wanted); break;
    }
    if (wanted && !statement->is_wanted) {
        statement->is_wanted = live->changed = true;
        note_reads(live, statement->value);
        note_reads(live, statement->start);
    }
    /* Its pointer or its index is read, unless the statement is only kept for its rolls. */
    if (statement->target && statement->target->count && writes_what_is_seen(statement))
        note_reads(live, statement->target);
    return wanted;
}

static bool mark_block(Liveness *live, const Block *block, bool loop_is_wanted) {
    bool wanted = false;
    for (size_t i = block->count; i-- > 0;)
        wanted |= mark(live, block->items[i], loop_is_wanted);
    return wanted;
}

static void sweep(Block *block) {
    size_t kept = 0;
    EACH (item, *block) {
        Statement *statement = *item;
        if (!statement->is_wanted)
            continue;
        sweep(&statement->body);
        sweep(&statement->otherwise);
        bool only_rolls = statement->kind == STATEMENT_IF
                              ? !statement->body.count && !statement->otherwise.count
                              : statement->kind != STATEMENT_LOOP && statement->target &&
                                    !writes_what_is_seen(statement);
        if (only_rolls)
            *statement = (Statement){.kind = STATEMENT_RUN, .value = statement->value};
        block->items[kept++] = statement;
    }
    block->count = kept;
}

void prune(Arena *arena, IrFunction *function) {
    /* Within a loop, a read may come before the write that it needs. */
    for (Liveness live = {arena, function, true}; live.changed;) {
        live.changed = false;
        mark_block(&live, &function->body, false);
    }
    sweep(&function->body);
}
