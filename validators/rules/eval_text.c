/* Text: conversions, patterns, and names mentioned in prose. */
#include "validators/base/limits.h"
#include "validators/base/messages/expressions.h"
#include "validators/base/number.h"
#include "validators/base/rewrite.h"
#include "validators/base/unicode.h"
#include "validators/notation/html.h"
#include "validators/rules/evaluator.h"
#include "validators/rules/exists.h"

enum { BYTES_A_STEP = 16, MOST_WORDS = 6 };

static Value plain_text(Eval *eval, const Value *html) {
    for (size_t i = 0; i < MIN(eval->plain_text_count, (size_t)PLAIN_TEXT_CACHE); i++)
        if (eval->plain_texts[i].html.as.text == html->as.text &&
            eval->plain_texts[i].html.len == html->len)
            return eval->plain_texts[i].plain;
    size_t slot = eval->plain_text_count++ % PLAIN_TEXT_CACHE;
    eval->plain_texts[slot].html = *html;
    return eval->plain_texts[slot].plain = html_plain_text(eval->arena, html);
}

static bool holds_html(const Type *type) {
    return type->kind == TYPE_LIST ? holds_html(type->list.item) : is_html(type);
}

Value as_read(Eval *eval, const Type *type, const Value *value) {
    if (!value_known(value) || !holds_html(type))
        return *value;
    if (is_html(type))
        return plain_text(eval, value);
    Value *items = NEW_ARRAY(eval->arena, Value, value->len);
    for (size_t i = 0; i < value->len; i++)
        items[i] = as_read(eval, type->list.item, &value->as.items[i]);
    return value_of_items(VALUE_LIST, items, value->len, value_span(value));
}

/* The alternative that an either-or holds, or any other value itself. */
static Value chosen(Eval *eval, const Type *type, const Value *value) {
    for (size_t i = 0; type->kind == TYPE_EITHER && value->kind == VALUE_RECORD && i < value->len;
         i++) {
        const Type *held = type->record->fields.items[i]->type;
        Value item = as_read(eval, held, &value->as.items[i]);
        if (item.kind != VALUE_ABSENT)
            return chosen(eval, held, &item);
    }
    return *value;
}

static Value made_text(Eval *eval, const Expr *expr, Str text, Span place) {
    return eval_spend(eval, expr, text.len) ? value_of_text(text, place)
                                            : value_at(VALUE_BAD, place);
}

static Value to_text(Eval *eval, const Expr *expr, const Value *from) {
    Value value = chosen(eval, expr->args.items[0]->type, from);
    if (value.kind == VALUE_TEXT || !value_known(&value))
        return value;
    return made_text(eval, expr, value_show(eval->arena, &value), value_span(&value));
}

static Value joined(Eval *eval, const Expr *expr, const Value *args) {
    Buf buf = {0};
    for (size_t i = 0; i < expr->args.count; i++)
        buf_add(&buf, value_show(eval->arena, &args[i]));
    return made_text(eval, expr, buf_finish(&buf, eval->arena), first_place(expr, args));
}

Value apply_int(Eval *eval, const Expr *expr, const Value *args) {
    const Value *from = args;
    if (from->kind == VALUE_ENUM)
        return value_number(enum_value(from->as.enumeration, from->len), 0, value_span(from));
    if (from->kind != VALUE_TEXT)
        return value_number(from->as.integer, 0, value_span(from));
    Str text = str_trim(value_text(from));
    /* A minus sign, or the en dash that typesetters put for it; they are of one length. */
    if (str_starts_with(text, STR("−")) || str_starts_with(text, STR("–")))
        text =
            str_of(format(eval->arena, "-%.*s", STR_ARG(str_slice(text, STR("−").len, text.len))));
    int64_t number;
    NumberStatus status = number_parse(text, 0, &number);
    if (status == NUMBER_OK)
        return value_number(number, 0, value_span(from));
    Argument quoted = QUOTED(value_text(from));
    return eval_fail_on(eval, expr, value_span(from),
                        status == NUMBER_TOO_LARGE ? SAY(text_too_wide, quoted)
                                                   : SAY(text_is_not_whole, quoted));
}

static bool search(Eval *eval, const Expr *expr, const Value *text, const Pattern *pattern,
                   size_t from, Match *match) {
    if (!eval_spend(eval, expr, from ? 1 : text->len / BYTES_A_STEP))
        return false;
    MatchStatus status = pattern_match(eval->worker, pattern, value_text(text), from, match);
    if (status == MATCH_TOO_COSTLY) {
        eval_exceed(eval, expr->span,
                    pattern_filled_stack(eval->worker)
                        ? SAY(pattern_too_deep_here, PATTERN_STACK_MIB)
                        : SAY(pattern_too_costly_here, LIMIT_PATTERN_STEPS));
        eval->fault.cause = value_span(text);
    }
    return status == MATCH_FOUND;
}

static Value group_of(Eval *eval, const Value *text, Match match, size_t group) {
    size_t from = match.offsets[2 * group], to = match.offsets[2 * group + 1];
    return from == SIZE_MAX ? value_at(VALUE_ABSENT, value_span(text))
                            : text_slice(eval->arena, text, MIN(from, to), to);
}

static Value found_value(Eval *eval, const Value *text, const Pattern *pattern, Match match) {
    if (!pattern->named.count)
        return group_of(eval, text, match, pattern->group_count ? 1 : 0);
    Value *groups = NEW_ARRAY(eval->arena, Value, pattern->named.count);
    for (size_t i = 0; i < pattern->named.count; i++)
        groups[i] = group_of(eval, text, match, pattern->named.items[i].number);
    Value whole = group_of(eval, text, match, 0);
    return value_of_items(VALUE_RECORD, groups, pattern->named.count, value_span(&whole));
}

static bool ends_word(Str text, size_t at) {
    size_t next = at;
    return at == text.len || !is_word_character(utf8_next(text, &next)) ||
           !is_word_character(utf8_before(text, at));
}

static size_t longest_name(const Index *names, Str rest) {
    for (size_t end = MIN(rest.len, names->longest); end > 0; end--) {
        Value candidate = value_of_text((Str){rest.ptr, end}, (Span){0});
        bool inside_character = end < rest.len && (rest.ptr[end] & 0xC0) == 0x80;
        if (!inside_character && ends_word(rest, end) && index_find(names, &candidate) != NOT_FOUND)
            return end;
    }
    return 0;
}

/* The end of the word at `at`; a hyphen between letters stays inside it. */
static size_t word_end(Str text, size_t at) {
    for (size_t next = at; at < text.len; at = next) {
        int32_t point = utf8_next(text, &next);
        size_t after = next;
        bool joins = point == '-' && next < text.len && is_word_character(utf8_next(text, &after));
        if (!is_word_character(point) && !joins)
            break;
    }
    return at;
}

/* As many words as come near some name; failing that, the first and those capitalised after it. */
static size_t unknown_name(Eval *eval, Index *const *names, size_t count, Str rest) {
    size_t near_end = 0, capital_end = 0;
    bool capitals = true;
    for (size_t words = 0, start = 0, end;
         words < MOST_WORDS && start < rest.len && (end = word_end(rest, start)) > start; words++) {
        size_t first = start;
        capitals &= words == 0 || is_capital(utf8_next(rest, &first));
        capital_end = capitals ? end : capital_end;
        for (size_t i = 0; i < count; i++) {
            Suggestion near = index_closest(names[i], eval->worker, (Str){rest.ptr, end});
            size_t spaces = 0;
            for (size_t j = 0; j < near.name.len; j++)
                spaces += near.name.ptr[j] == ' ';
            near_end = near.found && (spaces >= words || near.certain) ? end : near_end;
        }
        if (end == rest.len || rest.ptr[end] != ' ')
            break;
        start = end + 1;
    }
    return near_end ? near_end : capital_end;
}

typedef struct Finder {
    Eval *eval;
    const Expr *expr;
    const Pattern *pattern;
    Index **names; /* of `mentions`, made of the lists */
    const Value *lists;
    size_t name_count;
    Values results;
} Finder;

static Value mentioned(Finder *finder, const Value *text, size_t start) {
    Str rest = str_slice(value_text(text), start, text->len);
    size_t length = 0;
    for (size_t i = 0; i < finder->name_count; i++) {
        size_t longest = longest_name(finder->names[i], rest);
        length = MAX(length, longest);
    }
    if (!length)
        length = unknown_name(finder->eval, finder->names, finder->name_count, rest);
    if (!length)
        return value_at(VALUE_ABSENT, value_span(text));
    Value name = text_slice(finder->eval->arena, text, start, start + length);
    for (size_t i = 0; finder->eval->program->on_key && i < finder->name_count; i++) {
        int64_t position = index_find(finder->names[i], &name);
        if (position != NOT_FOUND)
            note_key(finder->eval, &name, finder->expr->args.items[i + 2], &finder->lists[i],
                     (size_t)position);
    }
    return name;
}

static void find_in(Finder *finder, const Value *text) {
    Eval *eval = finder->eval;
    for (size_t i = 0; text->kind == VALUE_LIST && i < text->len; i++)
        find_in(finder, &text->as.items[i]);
    if (text->kind == VALUE_BAD)
        eval_push(eval, finder->expr, &finder->results, *text);
    Match match;
    for (size_t from = 0; text->kind == VALUE_TEXT && from <= text->len &&
                          search(eval, finder->expr, text, finder->pattern, from, &match);) {
        size_t end = match.offsets[1];
        Value value = finder->names ? mentioned(finder, text, end)
                                    : found_value(eval, text, finder->pattern, match);
        if (value_known(&value))
            eval_push(eval, finder->expr, &finder->results, value);
        if (end > from && end > match.offsets[0])
            from = end;
        else if ((from = MAX(from, end)) < text->len)
            utf8_next(value_text(text), &from);
        else
            break;
    }
}

static Value find_all(Eval *eval, const Expr *expr, const Value *args) {
    Finder finder = {eval, expr, args[1].as.pattern, .lists = args + 2,
                     .name_count = expr->args.count - 2};
    if (finder.name_count)
        finder.names = NEW_ARRAY(eval->arena, Index *, finder.name_count);
    for (size_t i = 0; i < finder.name_count; i++)
        finder.names[i] = index_of(eval, expr->args.items[i + 2], &args[i + 2]);
    Value text = chosen(eval, expr->args.items[0]->type, &args[0]);
    find_in(&finder, &text);
    return value_of_items(eval->fault.reason ? VALUE_BAD : VALUE_LIST, finder.results.items,
                          finder.results.count, value_span(&args[0]));
}

static Value file_exists(Eval *eval, const Expr *expr, const Value *path) {
    FileTest test =
        file_test(eval->worker, eval->program, expr->span, value_text(path), eval->suggesting);
    if (test.near.found && !eval->suggestion.found) {
        eval->suggestion = test.near;
        eval->misspelt = *path;
    }
    return value_bool(test.found, value_span(path));
}

Value apply_text(Eval *eval, const Expr *expr, const Value *args) {
    Span place = value_span(&args[0]);
    Suggestion near;
    bool found;
    switch (expr->op) {
    case OP_TEMPLATE: return joined(eval, expr, args);
    case OP_TEXT: return to_text(eval, expr, &args[0]);
    case OP_EXISTS: return file_exists(eval, expr, &args[0]);
    case OP_LOWER:
        return made_text(eval, expr, text_lower(eval->arena, value_text(&args[0])), place);
    case OP_CONTAINS:
        eval->steps += args[0].len / BYTES_A_STEP;
        return value_bool(str_find(value_text(&args[0]), value_text(&args[1])) >= 0, place);
    case OP_MATCHES:
        found = search(eval, expr, &args[0], args[1].as.pattern, 0, NULL);
        return eval->fault.reason ? value_at(VALUE_BAD, place) : value_bool(found, place);
    case OP_CLOSEST:
        near = index_closest(index_of(eval, expr->args.items[1], &args[1]), eval->worker,
                             value_text(&args[0]));
        return near.found ? value_of_text(near.name, (Span){0}) : value_at(VALUE_ABSENT, place);
    case OP_FIND:
    case OP_MENTIONS: return find_all(eval, expr, args);
    case OPS(CALL):
    case OPS(DATA):
    case OPS(REDUCER):
    case OPS(LOGIC):
    case OPS(ARITHMETIC):
    case OPS(CONVERSION):
    case OPS(COMPARISON):
    case OPS(DICE):
    case LAZY_OPS: break;
    }
    return eval_misplaced(eval, expr);
}
