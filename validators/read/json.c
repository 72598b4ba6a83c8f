#include "validators/read/json.h"

#include "validators/base/limits.h"
#include "validators/base/messages/read.h"
#include "validators/base/unicode.h"
#include "validators/read/encoding.h"
#include "validators/read/format.h"
#include "validators/read/json_lexer.h"
#include "validators/read/json_pieces.h"
#include "validators/read/scan.h"

/* The functions that return bool return false after a fault whose meaning is not certain. */
typedef struct Parser {
    JsonLexer lexer;
    Values stack; /* the items of every open list and object, so that each gets an exact array */
    int depth;
    bool broken;
    JsonPieces ahead; /* those that it has not yet reached */
    atomic_size_t rows_ahead;
} Parser;

static bool parse_value(Parser *parser, const char *open);

static void push(Parser *parser, Value value) {
    PUSH(&parser->lexer.worker->scratch, parser->stack, value);
}

static void collect(Parser *parser, ValueKind kind, size_t first, Span span) {
    size_t count = parser->stack.count - first;
    Value value = value_at(kind, span);
    value.len = (uint32_t)(kind == VALUE_OBJECT ? count / 2 : count);
    value.as.items = arena_copy(&parser->lexer.worker->arena,
                                count ? parser->stack.items + first : NULL, count * sizeof(Value));
    parser->stack.count = first;
    push(parser, value);
}

static bool is_string(const JsonLexer *lexer) {
    return lexer->token == JSON_VALUE && lexer->value.kind == VALUE_TEXT;
}

static bool is_before_colon(const JsonLexer *lexer) {
    return lexer->at[strspn(lexer->at, " \t")] == ':';
}

static bool starts_line(const JsonLexer *lexer) {
    size_t gap = (size_t)(lexer->start - lexer->previous_end);
    return memchr(lexer->previous_end, '\n', gap) || memchr(lexer->previous_end, '\r', gap);
}

static const Message *token_name(JsonLexer *lexer) {
    Arena *arena = &lexer->worker->arena;
    Str text = {lexer->start, (size_t)(lexer->at - lexer->start)};
    if (lexer->token == JSON_END)
        return WORDS(json_end_of_file);
    if (text.len == 1 && (*text.ptr < ' ' || *text.ptr > '~'))
        return KEEP(arena, json_byte, format(arena, "0x%02X", (unsigned char)*text.ptr));
    return message_verbatim(
        arena, str_of(is_string(lexer) ? text_brief(arena, text) : text_quote(arena, text)));
}

static bool unclosed(JsonLexer *lexer, const char *open) {
    bool at_end = lexer->token == JSON_END;
    Finding *finding =
        json_fault(lexer, at_end ? lexer->previous_end : lexer->start,
                   at_end ? lexer->previous_end : lexer->at,
                   SAY(json_unclosed, *open == '[' ? "]" : "}", token_name(lexer)), NULL);
    add_note(lexer->worker, finding, json_span(lexer, open, open + 1),
             *open == '[' ? SAY(json_list_opens) : SAY(json_object_opens));
    return false;
}

/* `open` is the innermost bracket, or NULL. */
static bool unexpected(JsonLexer *lexer, const Message *wanted, const char *open) {
    if (lexer->token == JSON_BROKEN)
        return false;
    if (open && (lexer->token == JSON_END || lexer->token == (*open == '[' ? '}' : ']')))
        return unclosed(lexer, open);
    json_fault(lexer, lexer->start, lexer->at, SAY(json_unexpected, wanted, token_name(lexer)),
               NULL);
    return false;
}

static void drop_comma(JsonLexer *lexer, const char *comma, Message message) {
    Finding *finding = json_fault(lexer, comma, comma + 1, message, WORDS(json_remove_comma));
    add_fix(lexer->worker, finding, finding->span, STR(""));
}

/* A value stands where a comma should. */
static bool missing_comma(JsonLexer *lexer, const char *open) {
    const char *end = lexer->previous_end;
    bool in_list = *open == '[', is_name = is_string(lexer) && is_before_colon(lexer);
    bool opens = lexer->token == '{' || lexer->token == '[';
    if (in_list ? is_name : opens && starts_line(lexer))
        return unclosed(lexer, open);
    bool certain =
        in_list ? opens || (lexer->token == JSON_VALUE &&
                            (starts_line(lexer) || (is_string(lexer) && end != lexer->start)))
                : is_name;
    if (certain) {
        Finding *finding = json_fault(lexer, end, end, SAY(json_missing_comma), NULL);
        add_fix(lexer->worker, finding, finding->span, STR(","));
        return true;
    }
    if (end[-1] == '"' && (lexer->token == JSON_WORD || lexer->token == JSON_VALUE) &&
        !starts_line(lexer)) {
        json_fault(lexer, end - 1, end, SAY(json_text_after_quote), WORDS(json_escape_quote));
        return false;
    }
    return unexpected(lexer, in_list ? WORDS(json_want_list_end) : WORDS(json_want_object_end),
                      open);
}

/* Reads what follows an item, up to the next one or the closing bracket. */
static bool parse_separator(JsonLexer *lexer, const char *open, int close) {
    if (lexer->token != ',')
        return lexer->token == close || missing_comma(lexer, open);
    const char *comma = lexer->start;
    json_next(lexer);
    if (lexer->token == close && !lexer->relaxed)
        drop_comma(lexer, comma, SAY(json_trailing_comma));
    if (lexer->token == ',' && close == '}') {
        drop_comma(lexer, lexer->start, SAY(json_doubled_comma));
        json_next(lexer);
    }
    return true;
}

static bool parse_name(Parser *parser, const char *open) {
    JsonLexer *lexer = &parser->lexer;
    Str bare = {lexer->start, (size_t)(lexer->at - lexer->start)};
    bool is_word = lexer->token == JSON_WORD || lexer->token == JSON_VALUE;
    if (is_string(lexer)) {
        push(parser, lexer->value);
    } else if (is_word && is_before_colon(lexer) && utf8_valid_length(bare) == bare.len) {
        if (json_new_habit(lexer, HABIT_BARE_NAMES))
            json_fault(lexer, lexer->start, lexer->at, SAY(json_bare_name), NULL);
        Value name = value_of_text(bare, json_span(lexer, lexer->start, lexer->at));
        name.flags |= unusual_flag(bare) & VALUE_UNUSUAL;
        push(parser, name);
    } else if (lexer->token == '{' && starts_line(lexer)) {
        return unclosed(lexer, open);
    } else if (lexer->token == JSON_VALUE && lexer->start[-1] == ',' &&
               lexer->value.kind == VALUE_NUMERAL && strchr("0123456789", lexer->start[-2])) {
        json_fault(lexer, lexer->start - 1, lexer->start, SAY(json_comma_in_number),
                   WORDS(json_decimal_point));
        return false;
    } else {
        return unexpected(lexer, WORDS(json_want_name), open);
    }
    json_next(lexer);
    if (lexer->token != ':')
        return unexpected(lexer, WORDS(json_want_colon), open);
    json_next(lexer);
    return true;
}

/* Moves to the next line that starts as the line of `item` does, with the same indent and a brace.
   In a file laid out by a program or a careful hand, that is the next row. */
static bool skip_to_next_row(Parser *parser, const char *item) {
    JsonLexer *lexer = &parser->lexer;
    const char *line = item;
    while (line > lexer->text && (line[-1] == ' ' || line[-1] == '\t'))
        line--;
    if (*item != '{' || (line - lexer->text > 3 && line[-1] != '\n'))
        return false;
    Str opening = {line, (size_t)(item + 1 - line)};
    /* The token that was refused may itself be that brace. */
    const char *at = MAX(item, lexer->previous_end);
    while ((at = memchr(at, '\n', (size_t)(lexer->end - at)))) {
        at++;
        if (lexer->at != lexer->end &&
            str_starts_with((Str){at, (size_t)(lexer->end - at)}, opening)) {
            lexer->at = at;
            json_next(lexer);
            return true;
        }
    }
    return false;
}

/* Takes the rows that another thread has read from exactly here. */
static bool adopt_piece(Parser *parser) {
    JsonLexer *lexer = &parser->lexer;
    for (; parser->ahead.count && parser->ahead.items->start <= lexer->start;
         parser->ahead.count--) {
        const JsonPiece *piece = parser->ahead.items++;
        if (piece->start != lexer->start || !piece->end || lexer->token != '{')
            continue;
        for (size_t i = 0; i < piece->rows.len; i++)
            push(parser, piece->rows.as.items[i]);
        lexer->at = piece->end;
        json_next(lexer);
        parser->ahead.count--;
        return true;
    }
    return false;
}

/* No table could hold them, and reading on might take all the memory there is. */
static bool has_too_many_rows(Parser *parser, size_t first, const char *open) {
    if (parser->stack.count - first < LIMIT_ROWS || parser->lexer.token != '{')
        return false;

    report_too_many_items(parser->lexer.worker, json_span(&parser->lexer, open, open + 1));
    parser->stack.count = first;
    parser->lexer.at = parser->lexer.end;
    return parser->broken = true;
}

static bool parse_items(Parser *parser, const char *open) {
    JsonLexer *lexer = &parser->lexer;
    int depth = parser->depth;
    size_t first = parser->stack.count;
    while (lexer->token != ']') {
        if (has_too_many_rows(parser, first, open))
            return false;
        if (depth == 1 && adopt_piece(parser))
            continue;
        const char *item = lexer->start;
        size_t before = parser->stack.count;
        if (is_string(lexer) && *lexer->at == ':' && depth > 1)
            return unclosed(lexer, open);
        bool whole = parse_value(parser, open);
        if (whole && parse_separator(lexer, open, ']'))
            continue;
        /* A row followed by more than the end of the file may have been closed too early. */
        parser->stack.count = before + (whole && lexer->token == JSON_END);
        parser->depth = depth;
        parser->broken = true;
        if (depth > 1 || !skip_to_next_row(parser, item))
            return false;
    }
    return true;
}

static bool parse_members(Parser *parser, const char *open) {
    JsonLexer *lexer = &parser->lexer;
    while (lexer->token != '}')
        if (!parse_name(parser, open) || !parse_value(parser, open) ||
            !parse_separator(lexer, open, '}'))
            return false;
    return true;
}

static bool parse_container(Parser *parser) {
    JsonLexer *lexer = &parser->lexer;
    const char *open = lexer->start;
    if (++parser->depth > LIMIT_NESTING) {
        report_too_deep(lexer->worker, json_span(lexer, open, open + 1));
        return false;
    }
    size_t first = parser->stack.count;
    json_next(lexer);
    bool is_list = *open == '[';
    bool whole = is_list ? parse_items(parser, open) : parse_members(parser, open);
    if (whole || (is_list && parser->depth == 1))
        collect(parser, is_list ? VALUE_LIST : VALUE_OBJECT, first,
                json_span(lexer, open, lexer->at));
    if (!whole)
        return false;
    parser->depth--;
    json_next(lexer);
    return true;
}

/* Words without quotes make one bad value, if punctuation or the line's end follows them. */
static bool parse_words(Parser *parser) {
    JsonLexer *lexer = &parser->lexer;
    const char *start = lexer->start, *end = start + strcspn(start, ",[]{}\"\r\n");
    if (end < lexer->at || !(*start & ~0x1F))
        return unexpected(lexer, WORDS(json_want_value), NULL);
    bool ends_well = !*end || !strchr("[{\"", *end);
    end = start + str_trim((Str){start, (size_t)(end - start)}).len;
    json_report_word(lexer, start, end);
    if (!ends_well || !parser->depth)
        return false;
    push(parser, value_at(VALUE_BAD, json_span(lexer, start, end)));
    lexer->at = end;
    json_next(lexer);
    return true;
}

static bool parse_value(Parser *parser, const char *open) {
    JsonLexer *lexer = &parser->lexer;
    switch (lexer->token) {
    case JSON_VALUE:
        push(parser, lexer->value);
        json_next(lexer);
        return true;
    case '[':
    case '{': return parse_container(parser);
    case JSON_WORD: return parse_words(parser);
    default: return unexpected(lexer, WORDS(json_want_value), open);
    }
}

static Value parse_lines(Parser *parser) {
    JsonLexer *lexer = &parser->lexer;
    while (lexer->token != JSON_END && !has_too_many_rows(parser, 0, lexer->start)) {
        const char *item = lexer->start;
        size_t before = parser->stack.count;
        if (parse_value(parser, NULL)) {
            if (lexer->token == ',') {
                drop_comma(lexer, lexer->start, SAY(json_lines_comma));
                json_next(lexer);
            }
            continue;
        }
        parser->stack.count = before;
        parser->depth = 0;
        parser->broken = true;
        if (!skip_to_next_row(parser, item))
            break;
    }
    collect(parser, VALUE_LIST, 0, json_span(lexer, lexer->text, lexer->end));
    return parser->stack.items[0];
}

static Value parse_document(Parser *parser) {
    JsonLexer *lexer = &parser->lexer;
    int first = lexer->token;
    if (first == JSON_END) {
        json_fault(lexer, lexer->start, lexer->start, SAY(json_empty_file),
                   WORDS(json_write_empty_list));
    } else if (!parse_value(parser, NULL)) {
        parser->broken = true;
        if (first == '[')
            return parser->stack.items[0];
    } else if (lexer->token == JSON_END) {
        return parser->stack.items[0];
    } else if (lexer->token == ',' && !lexer->at[strspn(lexer->at, " \t\r\n")]) {
        drop_comma(lexer, lexer->start, SAY(json_trailing_comma));
        return parser->stack.items[0];
    } else if (first == '{' && lexer->token == '{') {
        json_fault(lexer, lexer->start, lexer->at, SAY(json_second_document),
                   WORDS(json_list_or_lines));
    } else {
        unexpected(lexer, WORDS(json_end_of_file), NULL);
    }
    parser->broken = true;
    return value_at(VALUE_BAD, json_span(lexer, lexer->text, lexer->text));
}

/* Stops before the first row that has any fault, so that only the main parser ever reports. */
static void parse_piece(Worker *worker, size_t index, void *context) {
    Parser *whole = context;
    if (whole->rows_ahead > LIMIT_ROWS)
        return;
    JsonPiece *piece = &whole->ahead.items[index];
    Parser parser = {.lexer = whole->lexer, .depth = 1};
    JsonLexer *lexer = &parser.lexer;
    lexer->worker = worker;
    lexer->at = piece->start;
    size_t findings = worker->findings.count, rows = 0;
    ArenaMark mark = arena_mark(&worker->scratch);
    json_next(lexer);
    while (lexer->start < piece->limit && lexer->token == '{' && parse_container(&parser) &&
           lexer->token == ',') {
        json_next(lexer);
        if (lexer->token != '{' || worker->findings.count > findings)
            break;
        piece->end = lexer->previous_end;
        rows++;
    }
    whole->rows_ahead += rows;
    parser.stack.count = rows;
    collect(&parser, VALUE_LIST, 0, (Span){0});
    piece->rows = parser.stack.items[0];
    worker->findings.count = findings;
    arena_rewind(&worker->scratch, mark);
}

Value json_parse(Worker *worker, const Source *source, JsonDialect dialect, bool *broken) {
    const char *text = source->text.ptr;
    Parser parser = {.lexer = {.worker = worker,
                               .source = source->id,
                               .text = text,
                               .end = text + source->text.len,
                               .relaxed = dialect == JSON_WITH_COMMENTS,
                               .at = text + source_bom(source)}};
    ArenaMark mark = arena_mark(&worker->scratch);
    if (dialect != JSON_LINES && source->text.len >= LARGE_FILE_BYTES &&
        run_can_share(worker->run)) {
        parser.ahead = json_pieces(&worker->scratch,
                                   (Str){parser.lexer.at, source->text.len - source_bom(source)});
        run_tasks(worker->run, WORDS(stage_parsing), parser.ahead.count, parse_piece, &parser);
    }
    json_next(&parser.lexer);
    Value document = dialect == JSON_LINES ? parse_lines(&parser) : parse_document(&parser);
    arena_rewind(&worker->scratch, mark);
    *broken = parser.broken || parser.lexer.had_conflict;
    return document;
}

Value json_trees(Worker *worker, Source *source, bool *broken) {
    Span start = {source->id, 0, 0};
    *broken = !decode_unicode(worker, source);
    if (*broken)
        return value_at(VALUE_LIST, start);
    JsonDialect dialect = source->format == FORMAT_JSON_LINES ? JSON_LINES
                          : source->format == FORMAT_JSONC    ? JSON_WITH_COMMENTS
                                                              : JSON_STRICT;
    Value tree = json_parse(worker, source, dialect, broken);
    return value_of_items(VALUE_LIST, arena_copy(&worker->arena, &tree, sizeof tree), 1, start);
}
