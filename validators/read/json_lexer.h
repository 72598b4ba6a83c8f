/* JSON's tokens. The lexer reports and repairs what is wrong inside or between them. */
#ifndef READ_JSON_LEXER_H
#define READ_JSON_LEXER_H

#include "validators/base/run.h"
#include "validators/base/value.h"

/* Punctuation is its own character. */
enum {
    JSON_END = 256,
    JSON_VALUE,  /* a string, a number, true, false or null */
    JSON_WORD,   /* anything else without quotes; not yet reported */
    JSON_BROKEN, /* reported, and where it ends is not known */
};

/* Ways of writing that run through a whole file, and so are reported once. */
typedef enum JsonHabit {
    HABIT_COMMENTS,
    HABIT_SINGLE_QUOTES,
    HABIT_BARE_NAMES,
    HABIT_OTHER_ENCODING,
    HABIT_COUNT
} JsonHabit;

typedef struct JsonLexer {
    Worker *worker;
    uint32_t source;
    const char *text, *end;
    bool relaxed; /* .jsonc: comments and trailing commas */
    int token;
    const char *start, *at;   /* the token's bytes */
    const char *previous_end; /* of the token before */
    Value value;              /* of a JSON_VALUE */
    size_t faults;
    bool in_conflict, had_conflict;
    bool habits[HABIT_COUNT];
} JsonLexer;

void json_next(JsonLexer *lexer);
/* Reads the string whose opening quote is the current token, and returns its kind of token. */
int json_string(JsonLexer *lexer);
/* Why a JSON_WORD is no value. */
void json_report_word(JsonLexer *lexer, const char *start, const char *end);

static inline Span json_span(const JsonLexer *lexer, const char *start, const char *end) {
    return (Span){lexer->source, (uint32_t)(start - lexer->text), (uint32_t)(end - lexer->text)};
}

/* Reports a syntax error. `help` may be NULL. */
Finding *json_fault(JsonLexer *lexer, const char *start, const char *end, Message message,
                    const Message *help);
/* Whether this is the first time in the file. */
bool json_new_habit(JsonLexer *lexer, JsonHabit habit);

#endif
