/* The clauses that say where a table's rows are. */
#include "validators/base/messages/read.h"
#include "validators/base/number.h"
#include "validators/read/read.h"
#include "validators/rules/parser.h"

static Str token_text(const Parser *parser) {
    return str_slice(parser->text, parser->token.start, parser->token.end);
}

static void parse_format(Parser *parser, TableFrom *from) {
    const Str names[] = {STR("json"), STR("jsonc"), STR("jsonl"), STR("csv"), STR("tsv"),
                         STR("xlsx"), STR("ods"),   STR("yaml"),  STR("xml")};
    from->format = kind_here(parser) == TOKEN_WORD ? format_named(token_text(parser)) : FORMAT_NONE;
    if (from->format == FORMAT_NONE)
        refuse_word(parser, WORDS(want_data_format), names, COUNT_OF(names));
    else
        advance(parser);
}

static Value parse_literal(Parser *parser) {
    size_t start = parser->token.start;
    if (at(parser, "true") || at(parser, "false")) {
        Value truth = value_bool(at(parser, "true"), span_here(parser));
        advance(parser);
        return truth;
    }
    bool is_negative = skip(parser, "-");
    if (kind_here(parser) != TOKEN_NUMBER) {
        if (is_negative)
            expected(parser, WORDS(want_filter_value));
        return parse_name(parser, WORDS(want_filter_value));
    }
    Buf digits = {0};
    buf_puts(&digits, is_negative ? "-" : "");
    for (size_t i = parser->token.start; i < parser->token.end; i++)
        if (parser->text.ptr[i] != '_')
            buf_putc(&digits, parser->text.ptr[i]);
    advance(parser);
    Value numeral = value_of_text(buf_finish(&digits, parser->arena), span_since(parser, start));
    numeral.kind = VALUE_NUMERAL;
    return numeral;
}

static void parse_filters(Parser *parser, TableFrom *from) {
    do {
        RowFilter filter = {.field = parse_name(parser, WORDS(want_filter_field))};
        expect(parser, "==", WORDS(want_filter_equals));
        filter.literal = parse_literal(parser);
        PUSH(parser->arena, from->filters, filter);
    } while (skip(parser, "and"));
}

static void parse_comments(Parser *parser, TableFrom *from) {
    do {
        Value marker = parse_plain_string(parser, WORDS(want_comment_marker));
        if (!marker.len)
            syntax_error(parser, value_span(&marker), SAY(empty_comment_marker));
        PUSH(parser->arena, from->comments, value_text(&marker));
    } while (skip(parser, ","));
}

static void parse_skip(Parser *parser, TableFrom *from) {
    long count = kind_here(parser) == TOKEN_NUMBER ? small_number(token_text(parser)) : -1;
    if (count < 0) {
        expected(parser, WORDS(want_skip_count));
        return;
    }
    from->skip = (size_t)count;
    advance(parser);
}

static bool parse_grid_clause(Parser *parser, TableFrom *from) {
    Span span = span_here(parser);
    if (skip(parser, "transposed"))
        from->transposed = true;
    else if (skip(parser, "comments"))
        parse_comments(parser, from);
    else if (skip(parser, "skip"))
        parse_skip(parser, from);
    else
        return false;
    from->grid_clause = from->grid_clause.source ? from->grid_clause : span;
    return true;
}

static bool parse_clause(Parser *parser, TableFrom *from) {
    if (skip(parser, "keyed")) {
        from->keyed = true;
    } else if (skip(parser, "under")) {
        Value name = parse_plain_string(parser, WORDS(want_clause_name));
        from->under = value_text(&name);
    } else if (skip(parser, "sheet")) {
        from->sheets = parse_strings(parser, WORDS(want_clause_name));
        from->sheets.count -= from->sheets.count == 1 && !from->sheets.items->len;
    } else if (skip(parser, "as")) {
        parse_format(parser, from);
    } else if (skip(parser, "where")) {
        parse_filters(parser, from);
    } else {
        return parse_grid_clause(parser, from);
    }
    return true;
}

void parse_source(Parser *parser, TableFrom *from) {
    expect(parser, "from", WORDS(want_table_files));
    do {
        Value path = parse_plain_string(parser, WORDS(want_table_path));
        PUSH(parser->arena, from->paths, path);
    } while (skip(parser, ","));
    while (parse_clause(parser, from))
        continue;
}
