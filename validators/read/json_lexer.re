#include "validators/read/json_lexer.h"

#include "validators/base/messages/read.h"
#include "validators/base/unicode.h"
#include "validators/read/format.h"

/*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = at;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;

    digits = [0-9]+;
    fraction = "." digits;
    exponent = [eE] [+-]? digits;
    number = "-"? ("0" | [1-9] [0-9]*) fraction? exponent?;
    line = [^\x00\r\n]*;
    curly = "\xE2\x80" [\x98\x99\x9C\x9D\x9E];
    odd_space = "\xC2\xA0" | "\xE2\x80" [\x80-\x8B\xAF] | "\xE3\x80\x80" | "\xEF\xBB\xBF";
    // What a word without quotes is made of: neither of the two above.
    ascii = [!-~] \ [,:[\]{}"/];
    tail = [\x80-\xBF];
    wide = [\xC3-\xDF] tail | [\xE0\xE1\xE4-\xEE] tail tail | "\xE2" [\x81-\xBF] tail
         | "\xE2\x80" [\x90-\x97] | "\xE3" [\x81-\xBF] tail | [\xF0-\xF4] tail tail tail;
*/

Finding *json_fault(JsonLexer *lexer, const char *start, const char *end, Message message,
                    const Message *help) {
    lexer->faults++;
    Finding *finding =
        report(lexer->worker, RULE_SYNTAX_ERROR, json_span(lexer, start, end), message);
    finding->help = help;
    return finding;
}

bool json_new_habit(JsonLexer *lexer, JsonHabit habit) {
    bool is_new = !lexer->habits[habit];
    lexer->habits[habit] = true;
    return is_new;
}

static const Message *word_fault(const char *at, const Message **help) {
    const char *marker;
    /*!re2c
        end = [\x00-\x20,:[\]{}"/];
        "-"? "0" digits fraction? end {
            *help = WORDS(json_remove_zero);
            return WORDS(json_leading_zero);
        }
        "-"? digits "." end { return WORDS(json_digit_after_point); }
        "-"? fraction end { return WORDS(json_digit_before_point); }
        "+" digits fraction? end { return WORDS(json_plus_sign); }
        ("\xE2\x88\x92" | "\xE2\x80\x93") digits fraction? end {
            return WORDS(json_plain_hyphen);
        }
        "-"? digits fraction? [eE] [+-]? end { return WORDS(json_exponent_digits); }
        "-"? '0x' [0-9a-fA-F]+ end { return WORDS(json_no_hexadecimal); }
        [+-]? ('nan' | 'infinity' | 'inf') end {
            *help = WORDS(json_write_null);
            return WORDS(json_only_finite);
        }
        ('true' | 'false' | 'null' | 'none' | 'nil' | 'undefined') end {
            return WORDS(json_only_words);
        }
        * { return WORDS(json_text_needs_quotes); }
    */
}

void json_report_word(JsonLexer *lexer, const char *start, const char *end) {
    Arena *arena = &lexer->worker->arena;
    const Message *help = NULL, *cause = word_fault(start, &help);
    const char *word = text_brief(arena, (Str){start, (size_t)(end - start)});
    json_fault(lexer, start, end, SAY(json_bad_word, cause, word), help);
}

static void note_comment(JsonLexer *lexer) {
    if (!lexer->relaxed && json_new_habit(lexer, HABIT_COMMENTS))
        json_fault(lexer, lexer->start, lexer->start + 2, SAY(json_no_comments),
                   WORDS(json_name_it_jsonc));
}

static Str rest_from(const JsonLexer *lexer, const char *at) {
    return (Str){at, (size_t)(lexer->end - at)};
}

static const char *skip_block_comment(JsonLexer *lexer, const char *at) {
    ptrdiff_t length = str_find(rest_from(lexer, at), STR("*/"));
    if (length >= 0) {
        note_comment(lexer);
        return at + length + 2;
    }
    json_fault(lexer, lexer->start, at, SAY(json_open_comment), NULL);
    return NULL;
}

/* Reads the first side of a conflict and skips the other. */
static const char *skip_conflict_marker(JsonLexer *lexer, const char *line_end) {
    if (!lexer->in_conflict)
        json_fault(lexer, lexer->start, lexer->start + 7, SAY(conflict_marker),
                   WORDS(finish_the_merge));
    bool opened = lexer->in_conflict;
    lexer->had_conflict = true;
    lexer->in_conflict = *lexer->start == '<';
    if (!opened || *lexer->start == '<' || *lexer->start == '>')
        return line_end;
    ptrdiff_t length = str_find(rest_from(lexer, line_end), STR("\n>>>>>>>"));
    if (length < 0)
        return line_end;
    const char *last = line_end + length + 1;
    return last + strcspn(last, "\r\n");
}

static void note_odd_space(JsonLexer *lexer, const char *end) {
    size_t offset = 0;
    int32_t point = utf8_next(rest_from(lexer, lexer->start), &offset);
    const char *code = format(&lexer->worker->arena, "U+%04X", (unsigned)point);
    Finding *finding =
        json_fault(lexer, lexer->start, end, SAY(json_odd_space, code), WORDS(json_plain_space));
    add_fix(lexer->worker, finding, finding->span, STR(" "));
}

static int token(JsonLexer *lexer, const char *end, int kind) {
    lexer->at = end;
    return kind;
}

static int literal(JsonLexer *lexer, const char *end, ValueKind kind) {
    lexer->value = value_at(kind, json_span(lexer, lexer->start, end));
    if (kind == VALUE_NUMERAL) {
        lexer->value.as.text = lexer->start;
        lexer->value.len = (uint32_t)(end - lexer->start);
    } else {
        lexer->value.as.integer = *lexer->start == 't';
    }
    return token(lexer, end, JSON_VALUE);
}

static int too_many_faults(JsonLexer *lexer) {
    if (lexer->faults != SIZE_MAX / 2)
        report_too_many_faults(lexer->worker, json_span(lexer, lexer->start, lexer->start));
    lexer->faults = SIZE_MAX / 2;
    return token(lexer, lexer->end, JSON_BROKEN);
}

static int scan(JsonLexer *lexer) {
    for (const char *at = lexer->at, *marker; at;) {
        while (*at == ' ' || *at == '\n')
            at++;
        lexer->start = at;
        if (lexer->faults >= MOST_SYNTAX_ERRORS)
            return too_many_faults(lexer);
        /*!re2c
            [ \t\r\n] { continue; }
            [[\]{},:] { return token(lexer, at, *lexer->start); }
            ["] { lexer->at = at; return json_string(lexer); }
            number { return literal(lexer, at, VALUE_NUMERAL); }
            "true" | "false" { return literal(lexer, at, VALUE_BOOL); }
            "null" { return literal(lexer, at, VALUE_ABSENT); }

            "//" line { note_comment(lexer); continue; }
            "/" "*" { at = skip_block_comment(lexer, at); continue; }
            "#" line {
                if (json_new_habit(lexer, HABIT_COMMENTS))
                    json_fault(lexer, lexer->start, lexer->start + 1, SAY(json_no_hash_comments),
                               WORDS(json_slash_comments));
                continue;
            }
            ("<"{7} | "="{7} | "|"{7} | ">"{7}) line {
                at = skip_conflict_marker(lexer, at);
                continue;
            }
            "'" | curly { lexer->at = at; return json_string(lexer); }
            odd_space { note_odd_space(lexer, at); continue; }
            ((ascii \ [']) | wide) (ascii | wide)* { return token(lexer, at, JSON_WORD); }
            * {
                return lexer->start == lexer->end ? token(lexer, lexer->end, JSON_END)
                                                  : token(lexer, at, JSON_WORD);
            }
        */
    }
    return token(lexer, lexer->end, JSON_BROKEN);
}

void json_next(JsonLexer *lexer) {
    lexer->previous_end = lexer->at;
    lexer->token = scan(lexer);
}
