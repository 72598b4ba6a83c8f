/* Single values: booleans, numbers, text, HTML, dice, enums and formulas. */
#include "validators/base/limits.h"
#include "validators/base/messages/base.h"
#include "validators/base/number.h"
#include "validators/base/rewrite.h"
#include "validators/base/unicode.h"
#include "validators/checks/checker.h"
#include "validators/checks/hygiene.h"
#include "validators/notation/c_name.h"
#include "validators/notation/dice.h"
#include "validators/notation/html.h"
#include "validators/read/cell.h"

static void spoil(Value *value) {
    *value = value_at(VALUE_BAD, value_span(value));
}

void compose(Worker *worker, Value *value) {
    if (value->flags & VALUE_UNUSUAL)
        *value = text_nfc(&worker->arena, value);
}

void check_hygiene(Checker *checker, const Value *text) {
    if (!(text->flags & VALUE_UNUSUAL) || (text->flags & VALUE_FAULTY))
        return;
    size_t first = checker->worker->findings.count;
    hygiene_check(checker->worker, text);
    claim_findings(checker, first, text);
}

/* False when the cell is not of the type, which is then reported. */
static bool read_cell(Checker *checker, const Type *type, Value *cell) {
    Value written = *cell;
    size_t first = checker->worker->findings.count;
    if (type->kind == TYPE_BOOL)
        cell_as_bool(checker->worker, cell);
    else
        cell_as_number(checker->worker, cell,
                       (NumberWanted){scale_of(type), type->bounds.low, type->bounds.high});
    claim_findings(checker, first, &written);
    if (cell->kind == VALUE_TEXT)
        refuse_shape(checker, type, cell);
    return cell->kind != VALUE_BAD;
}

static void check_number(Checker *checker, const Type *type, Value *value) {
    Arena *arena = &checker->worker->said;
    int64_t number = 0;
    NumberStatus status = number_parse(value_text(value), scale_of(type), &number);
    if (status == NUMBER_OK && number >= type->bounds.low && number <= type->bounds.high) {
        *value = value_number(number, scale_of(type), value_span(value));
        return;
    }
    if (status == NUMBER_MALFORMED || (status == NUMBER_TOO_PRECISE && !scale_of(type)))
        refuse_shape(checker, type, value);
    else if (status == NUMBER_TOO_PRECISE)
        fault(checker, RULE_TOO_PRECISE, value,
              SAY(value_too_precise, subject(checker), quoted(arena, value), scale_of(type)));
    else if (status == NUMBER_TOO_LARGE && (!type->bounds.low_expr || !type->bounds.high_expr))
        fault(checker, RULE_OUT_OF_RANGE, value,
              SAY(value_past_64_bits, subject(checker), quoted(arena, value)));
    else
        fault(checker, RULE_OUT_OF_RANGE, value,
              SAY(value_out_of_range, subject(checker), quoted(arena, value),
                  bounds_in_words(arena, type->bounds, scale_of(type))));
    spoil(value);
}

bool check_match(Checker *checker, const Pattern *pattern, const Value *text, Match *match) {
    Arena *arena = &checker->worker->said;
    MatchStatus status = pattern_match(checker->worker, pattern, value_text(text), 0, match);
    if (status == MATCH_TOO_COSTLY && pattern_filled_stack(checker->worker))
        fault(checker, RULE_LIMIT_EXCEEDED, text,
              SAY(field_pattern_too_deep, subject(checker), PATTERN_STACK_MIB))
            ->help = WORDS(spare_the_pattern_stack);
    else if (status == MATCH_TOO_COSTLY)
        fault(checker, RULE_LIMIT_EXCEEDED, text,
              SAY(field_pattern_too_costly, subject(checker), LIMIT_PATTERN_STEPS));
    else if (status == MATCH_NONE)
        add_help(checker->worker,
                 fault(checker, RULE_PATTERN_MISMATCH, text,
                       SAY(text_lacks_form, subject(checker), quoted(arena, text))),
                 SAY(it_must_match, pattern->text, pattern->ignore_case ? "i" : ""));
    /* Text that fails is still text, but a record that was to be read from it is lost. */
    if (status == MATCH_NONE && match)
        checker->worker->findings.items[checker->worker->findings.count - 1]->blocking =
            is_relied_on(checker->field);
    return status == MATCH_FOUND;
}

static void check_length(Checker *checker, const Type *type, const Value *text) {
    /* A code point takes one to four bytes, which most often settles it without counting. */
    if ((text->len + 3) / 4 >= type->bounds.low && text->len <= type->bounds.high)
        return;
    int64_t length = (int64_t)utf8_count(value_text(text));
    if (length < type->bounds.low || length > type->bounds.high)
        fault(checker, RULE_BAD_LENGTH, text,
              SAY(text_has_wrong_length, subject(checker), length,
                  bounds_in_words(&checker->worker->said, type->bounds, 0)));
}

static void check_identifier(Checker *checker, Value *text) {
    if (is_c_identifier(value_text(text)))
        return;
    fault(checker, RULE_WRONG_TYPE, text,
          SAY(has_wrong_shape, subject(checker), WORDS(shape_identifier),
              quoted(&checker->worker->said, text)))
        ->help = WORDS(identifier_is_name_only);
    spoil(text);
}

static void check_text(Checker *checker, const Type *type, Value *text) {
    check_hygiene(checker, text);
    check_length(checker, type, text);
    if (type->pattern)
        check_match(checker, type->pattern, text, NULL);
    size_t first = checker->worker->findings.count;
    if (is_html(type) && !html_check(checker->worker, text, &type->text.allowed))
        claim_findings(checker, first, text);
}

static void check_dice(Checker *checker, Value *value) {
    Value dice = value_at(VALUE_DICE, value_span(value));
    const Message *reason = dice_read(value_text(value), &dice.as.dice);
    if (reason)
        fault(checker, RULE_BAD_DICE, value,
              SAY(value_is_not_dice, quoted(&checker->worker->said, value), reason));
    *value = reason ? value_at(VALUE_BAD, value_span(value)) : dice;
}

static const Message *members_text(Arena *arena, const Enum *enumeration) {
    enum { MOST_SHOWN = 12 };
    const Message *all = NULL;
    for (size_t i = 0; i < MIN(enumeration->members.count, (size_t)MOST_SHOWN); i++) {
        const Message *one = quoted(arena, &enumeration->members.items[i]);
        if (enumeration->values)
            one =
                KEEP(arena, run_together, one, format(arena, " (%d)", (int)enumeration->values[i]));
        all = all ? KEEP(arena, this_comma_that, all, one) : one;
    }
    return enumeration->members.count > MOST_SHOWN ? KEEP(arena, this_comma_that, all, "…") : all;
}

static void check_member(Checker *checker, const Type *type, Value *value) {
    Worker *worker = checker->worker;
    if (read_key(worker, type, value, value))
        return;
    Finding *finding =
        fault(checker, RULE_UNKNOWN_VALUE, value,
              SAY(value_is_no_member, subject(checker), quoted(&worker->said, value)));
    if (!checker->trying && value->kind == VALUE_TEXT)
        offer(worker, finding, value,
              index_closest(type->enumeration->index, worker, value_text(value)));
    if (!checker->trying && !finding->help)
        add_help(worker, finding,
                 SAY(must_be_one_of, members_text(&worker->said, type->enumeration)));
    spoil(value);
}

static void check_formula(Checker *checker, const Type *type, Value *value) {
    size_t first = checker->worker->findings.count;
    Value formula = value_at(VALUE_FORMULA, value_span(value));
    formula.as.formula = program_cell(checker->worker, checker->program, value, type);
    claim_findings(checker, first, value);
    *value = formula.as.formula ? formula : value_at(VALUE_BAD, value_span(value));
}

void check_scalar(Checker *checker, const Type *type, Value *value) {
    if (value->kind == VALUE_TEXT) {
        compose(checker->worker, value);
        if ((type->kind == TYPE_BOOL || type->kind == TYPE_NUMBER) &&
            !read_cell(checker, type, value))
            return;
    }
    if (type->kind == TYPE_NUMBER)
        check_number(checker, type, value);
    else if (is_extern(type))
        check_identifier(checker, value);
    else if (type->kind == TYPE_TEXT)
        check_text(checker, type, value);
    else if (type->kind == TYPE_DICE)
        check_dice(checker, value);
    else if (type->kind == TYPE_ENUM)
        check_member(checker, type, value);
    else if (type->kind == TYPE_FORMULA)
        check_formula(checker, type, value);
}
