/* The inside of JSON's strings. One without escapes is never copied. */
#include "validators/base/messages/read.h"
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
static Finding *fault(String *string, const char *from, const char *to, Message message,
                      const Message *help) {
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
    Message message = from[1] == 'u' ? SAY(json_short_escape)
                                     : SAY(json_unknown_escape, ((Str){from, 1 + length}));
    fault(string, from, from + 1 + length, message, WORDS(json_write_backslash));
}

static void stray_byte(String *string, const char *from) {
    JsonLexer *lexer = string->lexer;
    int32_t point = windows_1252(*from);
    if (json_new_habit(lexer, HABIT_OTHER_ENCODING)) {
        char bytes[4];
        Str guess = utf8_encode(point, bytes);
        Finding *finding = report(
            lexer->worker, RULE_BAD_ENCODING, json_span(lexer, from, from + 1),
            SAY(json_stray_byte, format(&lexer->worker->arena, "0x%02X", (unsigned char)*from)));
        add_help(lexer->worker, finding,
                 is_control(point) ? SAY(save_as_utf8) : SAY(json_guess_1252, guess));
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
                       line_break ? SAY(json_quote_missing) : SAY(json_ends_in_string), NULL);
        add_note(lexer->worker, finding, json_span(lexer, lexer->start, string->body),
                 SAY(json_string_starts));
        return false;
    }
    if (line_break) {
        string->spans_lines = true;
        fault(string, from, from, SAY(json_raw_break), WORDS(json_write_break));
    } else if (*from == '\t') {
        fault(string, from, from + 1, SAY(json_raw_tab), WORDS(json_write_tab));
    } else {
        if (!(string->flags & VALUE_FAULTY))
            fault(string, from, from + 1,
                  SAY(json_raw_control, format(&lexer->worker->arena, "U+%04X", *from)),
                  WORDS(json_remove_it));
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
            fault(string, from, at, SAY(json_half_pair), WORDS(json_retype_half));
            replace(string, from, at, '?');
            return at;
        }
        "\\u" hex{4} { replace(string, from, at, hex4(from + 2)); return at; }
        "\\'" {
            if (*string->lexer->start != '\'')
                fault(string, from, at, SAY(json_unknown_escape, "\\'"),
                      WORDS(json_plain_apostrophe));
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
    Finding *finding =
        json_fault(lexer, quote, quote + 3, SAY(json_curly_quote), WORDS(json_straight_quotes));
    Str body = {string->body, (size_t)(close - string->body)};
    if (!memchr(body.ptr, '"', body.len) && !(string->flags & VALUE_FAULTY))
        add_fix(worker, finding, json_span(lexer, lexer->start, close + length),
                str_of(format(&worker->arena, "\"%.*s\"", STR_ARG(body))));
}

/* How many bytes at `at` could close a string that opened with a curly or a straight quote. Within
   double quotes, a single one is an apostrophe or closes a quotation. */
static size_t closing_length(const char *open, const char *at) {
    if (*open == '\'' || *at == '"')
        return *at == (*open == '\'' ? '\'' : '"');
    bool opens_single = *open != '"' && (open[2] == '\x98' || open[2] == '\x99');
    size_t length = curly_quote_length(at);
    return length && (opens_single || (at[2] != '\x98' && at[2] != '\x99')) ? length : 0;
}

/* A string in single or curly quotes ends at the first quote that punctuation follows, other than
   one that closes a quotation within it. */
static int misquoted(String *string) {
    JsonLexer *lexer = string->lexer;
    bool single = *lexer->start == '\'';
    size_t quotations = 0;
    for (const char *at = string->body; at < lexer->end && *at != '\n' && *at != '\r';) {
        size_t length = closing_length(lexer->start, at);
        bool opens = length == 3 && at[2] != '\x99' && at[2] != '\x9D' &&
                     (at == string->body || at[-1] == ' ');
        if (length == 3 && ((opens && !ends_value(at + length, ",:]}")) || quotations)) {
            quotations = opens ? quotations + 1 : quotations - 1;
            length = 0;
        }
        if (length && ends_value(at + length, ",:]}")) {
            if (!single)
                report_curly(string, at, length);
            else if (json_new_habit(lexer, HABIT_SINGLE_QUOTES))
                json_fault(lexer, lexer->start, string->body, SAY(json_single_quotes),
                           WORDS(json_double_quotes));
            return finish(string, at, length);
        }
        at = read_piece(string, at);
        if (!at)
            return give_up(string);
    }
    json_fault(lexer, lexer->start, string->body,
               single ? SAY(json_stray_single) : SAY(json_stray_curly), WORDS(json_between_quotes));
    return give_up(string);
}

/* Whether a line's last quote is a curly one that should have closed the string. */
static bool ends_in_curly_quote(const char *body, const char *end) {
    while (end > body && (end[-1] == ',' || end[-1] == ' '))
        end--;
    return end - body >= 3 && closing_length(body - 1, end - 3) == 3;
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
