#include "validators/read/json_lexer.h"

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

Finding *json_fault(JsonLexer *lexer, const char *start, const char *end, const char *message,
                    const char *help) {
    lexer->faults++;
    Finding *finding = report_printf(lexer->worker, RULE_SYNTAX_ERROR, json_span(lexer, start, end),
                                     "%s", message);
    finding->help = message_legacy(help);
    return finding;
}

bool json_new_habit(JsonLexer *lexer, JsonHabit habit) {
    bool is_new = !lexer->habits[habit];
    lexer->habits[habit] = true;
    return is_new;
}

static const char *word_fault(const char *at, const char **help) {
    const char *marker;
    /*!re2c
        end = [\x00-\x20,:[\]{}"/];
        "-"? "0" digits fraction? end {
            *help = "remove the zero, or put quotes around the number if it is a code";
            return "a number cannot start with a zero";
        }
        "-"? digits "." end { return "a number needs a digit after its point"; }
        "-"? fraction end { return "a number needs a digit before its point"; }
        "+" digits fraction? end { return "a number cannot start with a plus sign"; }
        ("\xE2\x88\x92" | "\xE2\x80\x93") digits fraction? end {
            return "a negative number starts with a plain hyphen";
        }
        "-"? digits fraction? [eE] [+-]? end { return "a number needs digits in its exponent"; }
        "-"? '0x' [0-9a-fA-F]+ end { return "JSON has no hexadecimal numbers"; }
        [+-]? ('nan' | 'infinity' | 'inf') end {
            *help = "write null for a missing value";
            return "JSON has only finite numbers";
        }
        ('true' | 'false' | 'null' | 'none' | 'nil' | 'undefined') end {
            return "JSON's only words are true, false and null, in lower case";
        }
        * { return "text needs double quotes"; }
    */
}

void json_report_word(JsonLexer *lexer, const char *start, const char *end) {
    Arena *arena = &lexer->worker->arena;
    const char *help = NULL, *cause = word_fault(start, &help);
    const char *word = text_brief(arena, (Str){start, (size_t)(end - start)});
    json_fault(lexer, start, end, format(arena, "%s: %s", cause, word), help);
}

static void note_comment(JsonLexer *lexer) {
    if (!lexer->relaxed && json_new_habit(lexer, HABIT_COMMENTS))
        json_fault(lexer, lexer->start, lexer->start + 2, "JSON has no comments",
                   "name the file .jsonc to allow them");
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
    json_fault(lexer, lexer->start, at, "this comment is never closed", NULL);
    return NULL;
}

/* Reads the first side of a conflict and skips the other. */
static const char *skip_conflict_marker(JsonLexer *lexer, const char *line_end) {
    if (!lexer->in_conflict)
        json_fault(lexer, lexer->start, lexer->start + 7, "merge-conflict marker",
                   "finish the merge: keep one side, and remove the markers");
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
    const char *message = format(&lexer->worker->arena,
                                 "invisible character U+%04X outside a string", (unsigned)point);
    Finding *finding = json_fault(lexer, lexer->start, end, message, "use a plain space");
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
                    json_fault(lexer, lexer->start, lexer->start + 1, "JSON has no # comments",
                               "a .jsonc file may have // comments");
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
