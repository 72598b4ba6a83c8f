/* The clauses that say where a table's rows are. */
#include "validators/rules/parser.h"

void parse_source(Parser *parser, TableFrom *from) {
    expect(parser, "from", "and the table's files");
    do {
        Value path = parse_plain_string(parser, "a path");
        PUSH(parser->arena, from->paths, path);
    } while (skip(parser, ","));
    while (at(parser, "keyed") || at(parser, "under") || at(parser, "sheet")) {
        Str *setting = at(parser, "under") ? &from->under : &from->sheet;
        if (skip(parser, "keyed")) {
            from->keyed = true;
        } else {
            advance(parser);
            Value name = parse_plain_string(parser, "a name");
            *setting = value_text(&name);
        }
    }
}
