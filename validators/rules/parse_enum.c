/* The members of an enum, and the values that they may be given. */
#include "validators/base/messages/declarations.h"
#include "validators/rules/parser.h"

static int64_t parse_member_value(Parser *parser) {
    bool negative = skip(parser, "-");
    if (kind_here(parser) != TOKEN_NUMBER || memchr(parser->text.ptr + parser->token.start, '.',
                                                    parser->token.end - parser->token.start)) {
        expected(parser, WORDS(want_member_value));
        return 0;
    }
    const Expr *number = parse_primary(parser);
    return parser->failed ? 0
           : negative     ? -number->as.value.as.integer
                          : number->as.value.as.integer;
}

static void add_member(Parser *parser, Enum *enumeration, size_t position) {
    const Value *member = &enumeration->members.items[position];
    const IndexEntry *first = index_add(enumeration->index, member, position);
    if (first)
        add_note(parser->worker,
                 report(parser->worker, RULE_DUPLICATE_NAME, value_span(member),
                        SAY(enum_member_twice, value_text(member))),
                 value_span(first->key), SAY(first_written_here));
}

static void add_value(Parser *parser, Enum *enumeration, size_t position) {
    const Value *member = &enumeration->members.items[position];
    int64_t value = enumeration->values[position];
    Value number = value_number(value, 0, value_span(member));
    const IndexEntry *first = index_add(
        enumeration->by_value, arena_copy(parser->arena, &number, sizeof number), position);
    if (value < INT32_MIN || value > INT32_MAX)
        report(parser->worker, RULE_BAD_DECLARATION, value_span(member),
               SAY(enum_value_too_large, value_text(member), value));
    else if (first)
        add_note(parser->worker,
                 report(parser->worker, RULE_BAD_DECLARATION, value_span(member),
                        SAY(enum_value_twice, value_text(member), value,
                            value_text(&enumeration->members.items[first->position]))),
                 value_span(first->key), SAY(first_written_here));
}

Enum *parse_enum_members(Parser *parser) {
    Enum *enumeration = NEW(parser->arena, Enum);
    VEC(int64_t) values = {0};
    bool any_given = false;
    enumeration->span = span_here(parser);
    if (!at(parser, "{"))
        expected(parser, WORDS(want_enum_brace));
    Bracket bracket = open_bracket(parser);
    do {
        Value member = parse_name(parser, WORDS(want_enum_member));
        int64_t value = values.count ? MIN(values.items[values.count - 1], INT64_MAX - 1) + 1 : 0;
        if (skip(parser, "=")) {
            value = parse_member_value(parser);
            any_given = true;
        }
        PUSH(parser->arena, enumeration->members, member);
        PUSH(parser->arena, values, value);
    } while ((skip(parser, ",") || parser->token.first) && kind_here(parser) != TOKEN_END &&
             !at(parser, "}"));
    close_bracket(parser, bracket, "}");
    enumeration->index = index_new(parser->arena, values.count);
    if (any_given) {
        enumeration->values = values.items;
        enumeration->by_value = index_new(parser->arena, values.count);
    }
    for (size_t i = 0; i < values.count && !parser->failed; i++) {
        add_member(parser, enumeration, i);
        if (any_given)
            add_value(parser, enumeration, i);
    }
    return enumeration;
}
