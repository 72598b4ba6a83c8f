/* `translate NAME { LANGUAGE[: FIELD], ... }` and `translate FIELD, ... by FIELD from LANGUAGE`. */
#include "validators/base/messages/declarations.h"
#include "validators/rules/parser.h"

static void parse_columns(Parser *parser, Translation *translation) {
    Bracket bracket = open_bracket(parser);
    do {
        Value language = parse_name(parser, WORDS(want_language));
        Value field = skip(parser, ":") ? parse_name(parser, WORDS(want_field_name)) : language;
        PUSH(parser->arena, translation->columns,
             (TextColumn){.language_name = value_text(&language),
                          .language_span = value_span(&language),
                          .name = value_text(&field),
                          .span = value_span(&field)});
    } while ((skip(parser, ",") || parser->token.first) && kind_here(parser) != TOKEN_END &&
             !at(parser, "}"));
    close_bracket(parser, bracket, "}");
}

void parse_translation(Parser *parser, Table *table) {
    Params names = {0};
    Translation translation = {0};
    do
        PUSH(parser->arena, names, parse_field_name(parser));
    while (skip(parser, ","));
    if (names.count == 1 && at(parser, "{")) {
        parse_columns(parser, &translation);
    } else {
        expect(parser, "by", WORDS(where_before_language_field));
        translation.by = parse_field_name(parser);
        expect(parser, "from", WORDS(where_before_source_language));
        translation.from = parse_key(parser, WORDS(want_language));
    }
    for (size_t i = 0; i < names.count && !parser->failed; i++) {
        translation.name = names.items[i].name;
        translation.span = names.items[i].span;
        PUSH(parser->arena, table->translations, translation);
    }
}
