#include "validators/read/json.h"

#include "validators/base/limits.h"
#include "validators/base/unicode.h"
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

static const char *token_name(JsonLexer *lexer) {
    Arena *arena = &lexer->worker->arena;
    Str text = {lexer->start, (size_t)(lexer->at - lexer->start)};
    if (lexer->token == JSON_END)
        return "the end of the file";
    if (text.len == 1 && (*text.ptr < ' ' || *text.ptr > '~'))
        return format(arena, "byte 0x%02X", (unsigned char)*text.ptr);
    return is_string(lexer) ? text_brief(arena, text) : text_quote(arena, text);
}

static bool unclosed(JsonLexer *lexer, const char *open) {
    Arena *arena = &lexer->worker->arena;
    bool at_end = lexer->token == JSON_END;
    const char *message =
        format(arena, "missing \"%c\" before %s", *open == '[' ? ']' : '}', token_name(lexer));
    Finding *finding = json_fault(lexer, at_end ? lexer->previous_end : lexer->start,
                                  at_end ? lexer->previous_end : lexer->at, message, NULL);
    add_note_printf(lexer->worker, finding, json_span(lexer, open, open + 1), "the %s opens here",
                    *open == '[' ? "list" : "object");
    return false;
}

/* `open` is the innermost bracket, or NULL. */
static bool unexpected(JsonLexer *lexer, const char *wanted, const char *open) {
    if (lexer->token == JSON_BROKEN)
        return false;
    if (open && (lexer->token == JSON_END || lexer->token == (*open == '[' ? '}' : ']')))
        return unclosed(lexer, open);
    json_fault(lexer, lexer->start, lexer->at,
               format(&lexer->worker->arena, "expected %s, found %s", wanted, token_name(lexer)),
               NULL);
    return false;
}

static void drop_comma(JsonLexer *lexer, const char *comma, const char *message) {
    Finding *finding = json_fault(lexer, comma, comma + 1, message, "remove the comma");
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
        Finding *finding = json_fault(lexer, end, end, "missing comma", NULL);
        add_fix(lexer->worker, finding, finding->span, STR(","));
        return true;
    }
    if (end[-1] == '"' && (lexer->token == JSON_WORD || lexer->token == JSON_VALUE) &&
        !starts_line(lexer)) {
        json_fault(lexer, end - 1, end, "this quote ends the string, but more text follows it",
                   "write a quote inside a string as \\\"");
        return false;
    }
    return unexpected(lexer, in_list ? "\",\" or \"]\"" : "\",\" or \"}\"", open);
}

/* Reads what follows an item, up to the next one or the closing bracket. */
static bool parse_separator(JsonLexer *lexer, const char *open, int close) {
    if (lexer->token != ',')
        return lexer->token == close || missing_comma(lexer, open);
    const char *comma = lexer->start;
    json_next(lexer);
    if (lexer->token == close && !lexer->relaxed)
        drop_comma(lexer, comma, "trailing comma");
    if (lexer->token == ',' && close == '}') {
        drop_comma(lexer, lexer->start, "doubled comma");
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
            json_fault(lexer, lexer->start, lexer->at, "a field's name needs double quotes", NULL);
        Value name = value_of_text(bare, json_span(lexer, lexer->start, lexer->at));
        name.flags |= unusual_flag(bare) & VALUE_UNUSUAL;
        push(parser, name);
    } else if (lexer->token == '{' && starts_line(lexer)) {
        return unclosed(lexer, open);
    } else if (lexer->token == JSON_VALUE && lexer->start[-1] == ',' &&
               lexer->value.kind == VALUE_NUMERAL && strchr("0123456789", lexer->start[-2])) {
        json_fault(lexer, lexer->start - 1, lexer->start, "comma inside a number",
                   "JSON writes decimals with a point, and thousands without a separator");
        return false;
    } else {
        return unexpected(lexer, "a field's name in double quotes", open);
    }
    json_next(lexer);
    if (lexer->token != ':')
        return unexpected(lexer, "\":\" after the field's name", open);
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

static bool parse_items(Parser *parser, const char *open) {
    JsonLexer *lexer = &parser->lexer;
    int depth = parser->depth;
    while (lexer->token != ']') {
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
        report_printf(lexer->worker, RULE_LIMIT_EXCEEDED, json_span(lexer, open, open + 1),
                      "nested deeper than the limit of %d levels", LIMIT_NESTING);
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
        return unexpected(lexer, "a value", NULL);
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
    default: return unexpected(lexer, "a value", open);
    }
}

static Value parse_lines(Parser *parser) {
    JsonLexer *lexer = &parser->lexer;
    while (lexer->token != JSON_END) {
        const char *item = lexer->start;
        size_t before = parser->stack.count;
        if (parse_value(parser, NULL)) {
            if (lexer->token == ',') {
                drop_comma(lexer, lexer->start, "JSON Lines has no comma between rows");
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
        json_fault(lexer, lexer->start, lexer->start, "the file is empty",
                   "a table without rows is written []");
    } else if (!parse_value(parser, NULL)) {
        parser->broken = true;
        if (first == '[')
            return parser->stack.items[0];
    } else if (lexer->token == JSON_END) {
        return parser->stack.items[0];
    } else if (lexer->token == ',' && !lexer->at[strspn(lexer->at, " \t\r\n")]) {
        drop_comma(lexer, lexer->start, "trailing comma");
        return parser->stack.items[0];
    } else if (first == '{' && lexer->token == '{') {
        json_fault(lexer, lexer->start, lexer->at, "a second document follows the first",
                   "put the rows in a list, or name the file .jsonl");
    } else {
        unexpected(lexer, "the end of the file", NULL);
    }
    parser->broken = true;
    return value_at(VALUE_BAD, json_span(lexer, lexer->text, lexer->text));
}

/* Stops before the first row that has any fault, so that only the main parser ever reports. */
static void parse_piece(Worker *worker, size_t index, void *context) {
    const Parser *whole = context;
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
        run_tasks(worker->run, "parsing", parser.ahead.count, parse_piece, &parser);
    }
    json_next(&parser.lexer);
    Value document = dialect == JSON_LINES ? parse_lines(&parser) : parse_document(&parser);
    arena_rewind(&worker->scratch, mark);
    *broken = parser.broken || parser.lexer.had_conflict;
    return document;
}
