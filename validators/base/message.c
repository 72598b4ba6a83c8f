#include "validators/base/message.h"

#include <inttypes.h>

#include "validators/base/language.h"
#include "validators/base/messages/base.h"
#include "validators/base/messages/report.h"
#include "validators/base/unicode.h"

static Str argument_text(const Argument *argument) {
    return (Str){argument->as.text, argument->len};
}

const Message *message_keep(Arena *arena, Message message) {
    for (Argument *each = message.args; each < message.args + MOST_ARGUMENTS; each++) {
        if (each->kind == ARGUMENT_TEXT || each->kind == ARGUMENT_QUOTED)
            each->as.text = str_copy(arena, argument_text(each));
        else if (each->kind == ARGUMENT_MESSAGE)
            each->as.message = message_copy(arena, each->as.message);
    }
    return arena_copy(arena, &message, sizeof message);
}

const Message *message_copy(Arena *arena, const Message *message) {
    return message ? message_keep(arena, *message) : NULL;
}

const Message *message_verbatim(Arena *arena, Str text) {
    return KEEP(arena, verbatim, text);
}

/* Takes the words before the next placeholder, and that placeholder's name, off the front of a
   phrase. The name is empty at the end, and after a doubled brace. */
static Str take_piece(const char **rest, Str *name) {
    const char *start = *rest, *brace = start + strcspn(start, "{}");
    *name = STR("");
    if (!*brace || brace[1] == *brace) {
        *rest = *brace ? brace + 2 : brace;
        return (Str){start, (size_t)(brace - start) + (*brace != 0)};
    }
    *name = (Str){brace + 1, strcspn(brace + 1, "}")};
    *rest = name->ptr + name->len + (name->ptr[name->len] != 0);
    return (Str){start, (size_t)(brace - start)};
}

/* NULL when the phrase does not name it. */
static const Argument *argument_named(const Message *message, Str wanted) {
    Str seen[MOST_ARGUMENTS], name;
    size_t count = 0;
    const char *rest = message->phrase->plural ? message->phrase->plural : message->phrase->text;
    while (*rest && count < MOST_ARGUMENTS) {
        take_piece(&rest, &name);
        if (str_equal(name, wanted))
            return &message->args[count];
        bool is_new = name.len > 0;
        for (size_t i = 0; i < count && is_new; i++)
            is_new = !str_equal(seen[i], name);
        if (is_new)
            seen[count++] = name;
    }
    return NULL;
}

static void add_quoted(Buf *buf, const Language *language, Str text) {
    Arena arena = {0};
    Message quotation = SAY(quotation, text_brief(&arena, text));
    buf_add_message(buf, language, &quotation);
    arena_free(&arena);
}

static void add_grouped(Buf *buf, const Language *language, uint64_t number) {
    if (number >= 1000) {
        add_grouped(buf, language, number / 1000);
        buf_add_message(buf, language, WORDS(thousands_separator));
    }
    buf_printf(buf, number >= 1000 ? "%03u" : "%u", (unsigned)(number % 1000));
}

static void add_argument(Buf *buf, const Language *language, const Argument *argument) {
    switch (argument->kind) {
    case ARGUMENT_NONE: break;
    case ARGUMENT_TEXT: buf_add_valid(buf, argument_text(argument)); break;
    case ARGUMENT_QUOTED: add_quoted(buf, language, argument_text(argument)); break;
    case ARGUMENT_SIGNED: buf_printf(buf, "%" PRId64, argument->as.signed_number); break;
    case ARGUMENT_UNSIGNED: buf_printf(buf, "%" PRIu64, argument->as.unsigned_number); break;
    case ARGUMENT_GROUPED: add_grouped(buf, language, argument->as.unsigned_number); break;
    case ARGUMENT_MESSAGE: buf_add_message(buf, language, argument->as.message); break;
    }
}

static const char *wording(const Language *language, const Message *message) {
    const Phrase *phrase = message->phrase;
    const Argument *named = phrase->plural ? argument_named(message, STR("count")) : NULL;
    uint64_t count = named ? named->as.unsigned_number : 1;
    const char *translated =
        language ? language_translate(language, phrase->id, str_of(phrase->text), count) : NULL;
    return translated ? translated : count == 1 ? phrase->text : phrase->plural;
}

void buf_add_message(Buf *buf, const Language *language, const Message *message) {
    for (const char *rest = message ? wording(language, message) : ""; *rest;) {
        Str name;
        buf_add(buf, take_piece(&rest, &name));
        const Argument *argument = name.len ? argument_named(message, name) : NULL;
        if (argument)
            add_argument(buf, language, argument);
    }
}

const char *message_words(Arena *arena, const Language *language, const Message *message) {
    if (!message)
        return NULL;
    Buf buf = {0};
    buf_add_message(&buf, language, message);
    return buf_finish(&buf, arena).ptr;
}

int message_compare(const Message *a, const Message *b) {
    Buf left = {0}, right = {0};
    buf_add_message(&left, NULL, a);
    buf_add_message(&right, NULL, b);
    int order = str_compare(buf_str(&left), buf_str(&right));
    buf_free(&left);
    buf_free(&right);
    return order;
}
