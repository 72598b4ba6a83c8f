/* What a syntax error has cost. The text that the parser skips may have declared any of its words,
   so none of them is reported as unknown. */
#include "validators/rules/parser.h"

static void add_lost(const Parser *parser, size_t start, size_t end) {
    *map_slot(parser->arena, &parser->program->lost_names, str_slice(parser->text, start, end)) =
        parser->program;
}

bool note_lost_names(const Parser *parser, Token first) {
    bool alone = true;
    for (Token token = first; token.kind != TOKEN_END && token.start < parser->token.start;
         token = lex_token(parser->text, token)) {
        Str text = str_slice(parser->text, token.start, token.end);
        alone &= token.start == first.start || !token.first || token.indent > first.indent;
        if (token.kind == TOKEN_WORD) {
            add_lost(parser, token.start, token.end);
            if (token.spaced)
                add_lost(parser, token.start, lex_rule_name(parser->text, token.start));
        }
        /* An import that is lost may have brought any name at all. */
        parser->program->cut_short |=
            str_find(text, STR(".rules")) >= 0 || (token.first && str_is(text, "import"));
    }
    return alone;
}

void forgive_lost_names(Worker *worker, const Program *program, size_t first) {
    Findings *findings = &worker->findings;
    size_t kept = first;
    for (size_t i = first; i < findings->count; i++) {
        Finding *finding = findings->items[i];
        if (finding->rule != rule_name(RULE_UNKNOWN_NAME) ||
            !map_get(&program->lost_names, span_text(&worker->run->sources, finding->span)))
            findings->items[kept++] = finding;
    }
    findings->count = kept;
}
