/* What the tool says: a phrase of the catalogue with typed arguments, put into words only when it
   is shown. The catalogue is the folder messages/, one line for each phrase:

       MESSAGE(no_such_row, 2, "there is no {key} in {table}");
       PLURAL(rows_found, 1, "{count} row", "{count} rows");

   The number counts the arguments, which are given in the order in which the phrase first names
   them. The one called `count` chooses the plural form. `{{` and `}}` stand for braces.

   As in gettext, the text in the catalogue is the phrase's lasting key. Baselines tell findings
   outside any row apart by it, so a released finding is reworded in a .po file, never here. */
#ifndef BASE_MESSAGE_H
#define BASE_MESSAGE_H

#include "validators/base/str.h"

typedef struct Phrase {
    const char *text;
    const char *plural; /* or NULL */
    const char *id;     /* its msgctxt in a .po file */
} Phrase;

typedef enum ArgumentKind {
    ARGUMENT_NONE,
    ARGUMENT_TEXT,
    ARGUMENT_QUOTED, /* users' text, shown in quotes and cut when long */
    ARGUMENT_SIGNED,
    ARGUMENT_UNSIGNED,
    ARGUMENT_GROUPED, /* a count, with its thousands set apart */
    ARGUMENT_MESSAGE,
} ArgumentKind;

typedef struct Argument {
    ArgumentKind kind;
    uint32_t len; /* of a text */
    union {
        const char *text;
        int64_t signed_number;
        uint64_t unsigned_number;
        const struct Message *message; /* NULL says nothing */
    } as;
} Argument;

enum { MOST_ARGUMENTS = 6 };

typedef struct Message {
    const Phrase *phrase;
    Argument args[MOST_ARGUMENTS];
} Message;

/* See language.h. NULL is the catalogue's own English. */
typedef struct Language Language;

/* SAY(id, ...) is a Message that borrows its arguments. Each is a Str, a C string, an integer,
   QUOTED(str), GROUPED(count) or a pointer to another message. A wrong number of them does not
   compile. */
#define SAY(...) SAY_COUNTED(COUNT_REST(__VA_ARGS__), __VA_ARGS__)
/* A pointer to a message that lasts as long as the arena, with all its arguments. */
#define KEEP(arena, ...) message_keep(arena, SAY(__VA_ARGS__))
/* A constant pointer to a message without arguments, which can stand in a static table. */
#define WORDS(id) (&words_of_##id + ARITY_IS(id, 0))
#define QUOTED(text) argument_quoted(text)
#define GROUPED(count) argument_grouped(count)

const Message *message_keep(Arena *arena, Message message);
/* The same for a pointer, which may be NULL. */
const Message *message_copy(Arena *arena, const Message *message);
/* Text that is not ours to translate, such as an author's own message. It is copied. */
const Message *message_verbatim(Arena *arena, Str text);

/* The words are valid UTF-8, whatever bytes the arguments hold. */
void buf_add_message(Buf *buf, const Language *language, const Message *message);
/* NULL for NULL. */
const char *message_words(Arena *arena, const Language *language, const Message *message);
/* An order that no language changes. NULL comes first. */
int message_compare(const Message *a, const Message *b);

/* The rest serves the macros above. */

#ifndef MESSAGE
#define MESSAGE(id, arity, text) DECLARE_PHRASE(id, arity)
#define PLURAL(id, arity, text, plural) DECLARE_PHRASE(id, arity)
#endif
#define DECLARE_PHRASE(id, arity)                                                                  \
    extern const Phrase phrase_##id;                                                               \
    extern const Message words_of_##id;                                                            \
    enum { ARITY_OF_##id = (arity) }

static inline Argument argument_str(Str text) {
    return (Argument){ARGUMENT_TEXT, (uint32_t)text.len, {.text = text.ptr}};
}
static inline Argument argument_string(const char *text) {
    return argument_str(str_of(text));
}
static inline Argument argument_quoted(Str text) {
    return (Argument){ARGUMENT_QUOTED, (uint32_t)text.len, {.text = text.ptr}};
}
static inline Argument argument_signed(int64_t number) {
    return (Argument){ARGUMENT_SIGNED, 0, {.signed_number = number}};
}
static inline Argument argument_unsigned(uint64_t number) {
    return (Argument){ARGUMENT_UNSIGNED, 0, {.unsigned_number = number}};
}
static inline Argument argument_grouped(uint64_t number) {
    return (Argument){ARGUMENT_GROUPED, 0, {.unsigned_number = number}};
}
static inline Argument argument_message(const Message *message) {
    return (Argument){ARGUMENT_MESSAGE, 0, {.message = message}};
}
static inline Argument argument_same(Argument argument) {
    return argument;
}

// clang-format off
#define ARGUMENT(x) _Generic((x),                                                                  \
    Str: argument_str, char *: argument_string, const char *: argument_string,                     \
    Argument: argument_same, const Message *: argument_message,                                    \
    unsigned long: argument_unsigned, unsigned long long: argument_unsigned,                       \
    default: argument_signed)(x)
#define FIRST_OF(first, ...) first
#define EIGHTH_OF(a, b, c, d, e, f, g, eighth, ...) eighth
#define COUNT_REST(...) EIGHTH_OF(__VA_ARGS__, 6, 5, 4, 3, 2, 1, 0, ~)
#define ARITY_IS(id, n) (0 * sizeof(struct { _Static_assert(ARITY_OF_##id == (n), "wrong number of arguments"); int x; }))
#define SAY_COUNTED(n, ...) SAY_PASTED(n, __VA_ARGS__)
#define SAY_PASTED(n, ...) SAY_##n(__VA_ARGS__)
#define SAY_WITH(id, n, ...) ((Message){&phrase_##id + ARITY_IS(id, n), {__VA_ARGS__}})
#define SAY_0(id) SAY_WITH(id, 0, {0})
#define SAY_1(id, a) SAY_WITH(id, 1, ARGUMENT(a))
#define SAY_2(id, a, b) SAY_WITH(id, 2, ARGUMENT(a), ARGUMENT(b))
#define SAY_3(id, a, b, c) SAY_WITH(id, 3, ARGUMENT(a), ARGUMENT(b), ARGUMENT(c))
#define SAY_4(id, a, b, c, d) SAY_WITH(id, 4, ARGUMENT(a), ARGUMENT(b), ARGUMENT(c), ARGUMENT(d))
#define SAY_5(id, a, b, c, d, e) SAY_WITH(id, 5, ARGUMENT(a), ARGUMENT(b), ARGUMENT(c), ARGUMENT(d), ARGUMENT(e))
#define SAY_6(id, a, b, c, d, e, f) SAY_WITH(id, 6, ARGUMENT(a), ARGUMENT(b), ARGUMENT(c), ARGUMENT(d), ARGUMENT(e), ARGUMENT(f))
// clang-format on

#endif
