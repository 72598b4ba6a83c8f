/* Findings that stay with a proof until it is whole, and attempts that can be taken back. */
#include "compiler/prove/walk.h"
#include "validators/base/unicode.h"

Attempt attempt_begin(const ProofWalk *walk) {
    return (Attempt){knowledge_mark(walk), walk->proof->findings.count, walk->allowance};
}

bool attempt_failed(const ProofWalk *walk, const Attempt *attempt) {
    return walk->proof->findings.count > attempt->findings;
}

void attempt_refund(ProofWalk *walk, const Attempt *attempt) {
    walk->refunds -= attempt->allowance.tabulating - walk->allowance.tabulating;
    for (size_t cut = 0; cut < CUT_COUNT; cut++)
        walk->refunds -= attempt->allowance.settling[cut] - walk->allowance.settling[cut];
    if (walk->refunds >= 0)
        walk->allowance = attempt->allowance;
}

void attempt_undo(ProofWalk *walk, const Attempt *attempt) {
    forget_since(walk, attempt->knowledge);
    walk->proof->findings.count = attempt->findings;
    attempt_refund(walk, attempt);
}

Findings attempt_findings(ProofWalk *walk, const Attempt *attempt) {
    Findings findings = {0};
    for (size_t i = attempt->findings; i < walk->proof->findings.count; i++)
        PUSH(walk->arena, findings, walk->proof->findings.items[i]);
    attempt_undo(walk, attempt);
    return findings;
}

/* A table that fails has an example to show. One that is too large says little, but more than that
   C has no such values. */
void attempt_explain(ProofWalk *walk, const Attempt *attempt, Findings of_table) {
    Findings *findings = &walk->proof->findings;
    bool has_example = strcmp(of_table.items[0]->rule, rule_name(RULE_UNSAFE_FORMULA)) == 0;
    const Phrase *of_code = findings->items[attempt->findings]->message->phrase;
    bool lacks_values =
        of_code == &phrase_value_not_held ||
        (of_code == &phrase_roll_out_of_reach && of_table.items[0]->message->phrase != of_code);
    if (!has_example && !lacks_values)
        return;
    findings->count = attempt->findings;
    EACH (finding, of_table)
        PUSH(&walk->prover->arena, *findings, *finding);
}

bool may_retry(ProofWalk *walk) {
    walk->retries -= walk->retries > 0;
    return walk->retries > 0;
}

bool is_blocked(const ProofWalk *walk) {
    return walk->prover->blocked || walk->proof->findings.count;
}

Finding *refuse(ProofWalk *walk, Rule rule, const Expr *expr, Message message) {
    Worker *worker = walk->prover->worker;
    Finding *finding = report(worker, rule, expr->span, message);
    worker->findings.count--;
    PUSH(&walk->prover->arena, walk->proof->findings, finding);
    return finding;
}

Node *node_refused(ProofWalk *walk, const Expr *expr) {
    Node *node = node_new(walk, expr);
    node->term = term_leaf(walk, expr->type, expr, range_none());
    return node;
}

Node *refuse_value(ProofWalk *walk, const Expr *expr) {
    Finding *finding =
        refuse(walk, RULE_NOT_COMPILABLE, expr,
               expr->rolls ? SAY(roll_out_of_reach)
                           : SAY(value_not_held, type_in_words(walk->arena, expr->type)));
    finding->help = expr->rolls ? WORDS(roll_out_of_reach_help) : WORDS(value_not_held_help);
    return node_refused(walk, expr);
}

void add_example(ProofWalk *walk, Finding *finding, const Message *example) {
    if (example)
        add_note(walk->prover->worker, finding, (Span){0}, SAY(fault_example, example));
}

const char *expr_text(ProofWalk *walk, const Expr *expr) {
    if (expr->op == OP_LOCAL && expr->name.len)
        return text_brief(walk->arena, expr->name);
    Str text = span_text(&walk->prover->worker->run->sources, expr->span);
    Buf line = {0};
    for (size_t i = 0; i < text.len; i++) {
        bool space = text.ptr[i] == ' ' || text.ptr[i] == '\n' || text.ptr[i] == '\r';
        if (!space)
            buf_putc(&line, text.ptr[i]);
        else if (line.len && line.data[line.len - 1] != ' ')
            buf_putc(&line, ' ');
    }
    return text_brief(walk->arena, buf_finish(&line, walk->arena));
}

const Message *describe(ProofWalk *walk, const Node *node) {
    const Expr *expr = node->expr;
    Term *term = node->term;
    /* Its author did not write the change of scale that lines up decimals. */
    while (expr->op == OP_SCALE && term->op == OP_SCALE) {
        expr = expr->args.items[0];
        term = term->args[0];
    }
    Range range = estimate(walk, term);
    const char *text = expr_text(walk, expr);
    if (range_span(&range) == UINT64_MAX)
        return KEEP(walk->arena, operand_unbounded, text);
    const char *values = range_text(walk->arena, &range, scale_of(expr->type));
    return range_is_single(&range) ? KEEP(walk->arena, operand_is, text, values)
                                   : KEEP(walk->arena, operand_is_in, text, values);
}

Message with_operands(ProofWalk *walk, const Message *fault, Node *const *operands, size_t count) {
    const Message *all = NULL;
    for (size_t i = 0; i < count; i++) {
        if (operands[i]->expr->op == OP_LITERAL || operands[i]->expr->type->kind != TYPE_NUMBER)
            continue;
        const Message *one = describe(walk, operands[i]);
        all = all ? KEEP(walk->arena, operands_and, all, one) : one;
    }
    return all ? SAY(fault_with_operands, fault, all) : *fault;
}
