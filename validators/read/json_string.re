/* The inside of JSON's strings. One without escapes is never copied. */
#include "validators/base/rewrite.h"
#include "validators/base/unicode.h"
#include "validators/read/encoding.h"
#include "validators/read/json_lexer.h"
#include "validators/read/scan.h"

typedef struct String {
    JsonLexer *lexer;
    const char *body;
    Rewrite rewrite; /* of the rest of the file, until the string's end is known */
    unsigned flags;
    bool spans_lines;
} String;

static void replace(String *string, const char *from, const char *to, int32_t point) {
    char bytes[4] = {0};
    Str with = utf8_encode(point, bytes);
    string->flags |= unusual_flag(with);
    rewrite_replace(&string->rewrite, (size_t)(from - string->body), (size_t)(to - string->body),
                    with);
}

static int32_t hex4(const char *digits) {
    int32_t unit = 0;
    for (int i = 0; i < 4; i++)
        unit = unit << 4 | (digits[i] <= '9' ? digits[i] - '0' : (digits[i] | ' ') - 'a' + 10);
    return unit;
}

static int32_t escaped(char letter) {
    static const char letters[] = "bfnrt", meanings[] = "\b\f\n\r\t";
    const char *found = strchr(letters, letter);
    return found ? meanings[found - letters] : letter;
}

/* One finding a string: a Windows path has a fault at every backslash. */
static Finding *fault(String *string, const char *from, const char *to, const char *message,
                      const char *help) {
    if (string->flags & VALUE_FAULTY)
        return NULL;
    string->flags |= VALUE_FAULTY;
    return json_fault(string->lexer, from, to, message, help);
}

static void bad_escape(String *string, const char *from) {
    size_t length = 0;
    if (from[1] & ~0x1F)
        utf8_next((Str){from + 1, (size_t)(string->lexer->end - from - 1)}, &length);
    if (string->flags & VALUE_FAULTY)
        return;
    const char *message = from[1] == 'u' ? "\\u must be followed by four hexadecimal digits"
                                         : format(&string->lexer->worker->arena,
                                                  "unknown escape \\%.*s", (int)length, from + 1);
    fault(string, from, from + 1 + length, message, "write a backslash as \\\\");
}

static void stray_byte(String *string, const char *from) {
    JsonLexer *lexer = string->lexer;
    int32_t point = windows_1252(*from);
    if (json_new_habit(lexer, HABIT_OTHER_ENCODING)) {
        char bytes[4];
        Str guess = utf8_encode(point, bytes);
        Finding *finding =
            report_printf(lexer->worker, RULE_BAD_ENCODING, json_span(lexer, from, from + 1),
                          "byte 0x%02X is not UTF-8", (unsigned char)*from);
        if (is_control(point))
            add_help_printf(lexer->worker, finding, "save the file as UTF-8");
        else
            add_help_printf(lexer->worker, finding,
                            "in Windows-1252 it is \"%.*s\"; save the file as UTF-8",
                            STR_ARG(guess));
    }
    string->flags |= VALUE_FAULTY;
    replace(string, from, from + 1, point);
}

static bool ends_value(const char *at, const char *punctuation) {
    at += strspn(at, " \t\r\n");
    return !*at || strchr(punctuation, *at);
}

/* Tells a line break typed into a string from a missing quote, by what follows the next quote. */
static bool closes_later(const char *at) {
    while (*(at += strcspn(at, "\"\\")) == '\\')
        at += at[1] ? 2 : 1;
    return *at && ends_value(at + 1, ",]}");
}

/* Returns false where the string must have ended before this byte. */
static bool raw_control(String *string, const char *from) {
    JsonLexer *lexer = string->lexer;
    bool line_break = *from == '\n' || *from == '\r';
    if (from == lexer->end || (line_break && !string->spans_lines && !closes_later(from))) {
        Finding *finding =
            json_fault(lexer, from, from,
                       line_break ? "line break in a string: its closing quote is missing"
                                  : "the file ends inside a string",
                       NULL);
        add_note_printf(lexer->worker, finding, json_span(lexer, lexer->start, string->body),
                        "the string starts here");
        return false;
    }
    if (line_break) {
        string->spans_lines = true;
        fault(string, from, from, "raw line break in a string", "write it as \\n");
    } else if (*from == '\t') {
        fault(string, from, from + 1, "raw tab in a string", "write it as \\t");
    } else {
        if (!(string->flags & VALUE_FAULTY))
            fault(string, from, from + 1,
                  format(&lexer->worker->arena, "raw control character U+%04X in a string", *from),
                  "remove it");
        replace(string, from, from + 1, ' ');
    }
    return true;
}

/* Reads one escape or character that skip_usual stopped at. NULL if the string is broken. */
static const char *read_piece(String *string, const char *at) {
    const char *from = at, *marker;
    /*!re2c
        re2c:define:YYCTYPE = "unsigned char";
        re2c:define:YYCURSOR = at;
        re2c:define:YYMARKER = marker;
        re2c:yyfill:enable = 0;

        hex = [0-9a-fA-F];
        high = "\\u" [dD] [89abAB] hex hex;
        low = "\\u" [dD] [c-fC-F] hex hex;
        tail = [\x80-\xBF];
        utf8 = [\xC2-\xDF] tail | "\xE0" [\xA0-\xBF] tail | [\xE1-\xEC\xEE\xEF] tail tail
             | "\xED" [\x80-\x9F] tail | "\xF0" [\x90-\xBF] tail tail | [\xF1-\xF3] tail tail tail
             | "\xF4" [\x80-\x8F] tail tail;

        "\\" ["\\/bfnrt] { replace(string, from, at, escaped(from[1])); return at; }
        high low {
            replace(string, from, at,
                    0x10000 + ((hex4(from + 2) - 0xD800) << 10) + (hex4(from + 8) - 0xDC00));
            return at;
        }
        high | low {
            fault(string, from, at, "half of a surrogate pair is not a character",
                  "the other half was cut off: retype the character");
            replace(string, from, at, '?');
            return at;
        }
        "\\u" hex{4} { replace(string, from, at, hex4(from + 2)); return at; }
        "\\'" {
            if (*string->lexer->start != '\'')
                fault(string, from, at, "unknown escape \\'", "an apostrophe needs no backslash");
            replace(string, from, at, '\'');
            return at;
        }
        "\\" { bad_escape(string, from); return at; }
        utf8 | "\x7F" { string->flags |= VALUE_UNUSUAL; return at; }
        [\x00-\x1F] { return raw_control(string, from) ? at : NULL; }
        [\x20-\x7E] \ [\\] { return at; }
        * { stray_byte(string, from); return at; }
    */
}

static int finish(String *string, const char *close, size_t quote_length) {
    JsonLexer *lexer = string->lexer;
    string->rewrite.parent = value_of_text((Str){string->body, (size_t)(close - string->body)},
                                           json_span(lexer, string->body, close));
    lexer->value = rewrite_finish(&string->rewrite, &lexer->worker->arena);
    lexer->value.flags |= string->flags & 0x7F;
    lexer->at = close + quote_length;
    return JSON_VALUE;
}

static int give_up(String *string) {
    rewrite_abandon(&string->rewrite);
    return JSON_BROKEN;
}

static size_t curly_quote_length(const char *at) {
    return at[0] == '\xE2' && at[1] == '\x80' && at[2] && strchr("\x98\x99\x9C\x9D\x9E", at[2]) ? 3
                                                                                                : 0;
}

static void report_curly(String *string, const char *close, size_t length) {
    JsonLexer *lexer = string->lexer;
    Worker *worker = lexer->worker;
    const char *quote = *lexer->start == '"' ? close : lexer->start;
    Finding *finding = json_fault(lexer, quote, quote + 3, "curly quote around a string",
                                  "JSON needs straight quotes: \"");
    Str body = {string->body, (size_t)(close - string->body)};
    if (!memchr(body.ptr, '"', body.len) && !(string->flags & VALUE_FAULTY))
        add_fix(worker, finding, json_span(lexer, lexer->start, close + length),
                str_of(format(&worker->arena, "\"%.*s\"", STR_ARG(body))));
}

/* A string in single or curly quotes ends at the first quote that punctuation follows. */
static int misquoted(String *string) {
    JsonLexer *lexer = string->lexer;
    bool single = *lexer->start == '\'';
    for (const char *at = string->body; at < lexer->end && *at != '\n' && *at != '\r';) {
        size_t length = single ? *at == '\'' : *at == '"' ? 1 : curly_quote_length(at);
        if (length && ends_value(at + length, ",:]}")) {
            if (!single)
                report_curly(string, at, length);
            else if (json_new_habit(lexer, HABIT_SINGLE_QUOTES))
                json_fault(lexer, lexer->start, string->body, "single quotes around a string",
                           "JSON needs double quotes, here and in the rest of the file");
            return finish(string, at, length);
        }
        at = read_piece(string, at);
        if (!at)
            return give_up(string);
    }
    json_fault(lexer, lexer->start, string->body,
               single ? "stray single quote" : "stray curly quote",
               "JSON's strings stand between straight double quotes");
    return give_up(string);
}

/* Whether a line's last quote is a curly one that should have closed the string. */
static bool ends_in_curly_quote(const char *body, const char *end) {
    while (end > body && (end[-1] == ',' || end[-1] == ' '))
        end--;
    return end - body >= 3 && curly_quote_length(end - 3);
}

static int read_slowly(JsonLexer *lexer, const char *at) {
    const char *body = lexer->at;
    String string = {lexer, body, .rewrite.parent.as.text = body};
    if (*lexer->start != '"')
        return misquoted(&string);
    string.flags = VALUE_QUOTED;
    while (*at != '"') {
        if ((*at == '\n' || *at == '\r') && !string.spans_lines && ends_in_curly_quote(body, at) &&
            !closes_later(at)) {
            rewrite_abandon(&string.rewrite);
            string = (String){lexer, body, .rewrite.parent.as.text = body};
            return misquoted(&string);
        }
        at = read_piece(&string, at);
        if (!at)
            return give_up(&string);
        at = skip_usual(at, '"', '\\');
    }
    return finish(&string, at, 1);
}

int json_string(JsonLexer *lexer) {
    const char *body = lexer->at;
    if (*lexer->start != '"')
        return read_slowly(lexer, body);
    const char *at = skip_usual(body, '"', '\\');
    if (*at != '"')
        return read_slowly(lexer, at);
    Value value = value_at(VALUE_TEXT, json_span(lexer, body, at));
    value.flags = VALUE_QUOTED;
    value.len = (uint32_t)(at - body);
    value.as.text = body;
    lexer->value = value;
    lexer->at = at + 1;
    return JSON_VALUE;
}
