/* The languages that the tool speaks: English, and one for each .po file of messages/, compiled in.
   A Language is constant, and NULL is English. The system's locale plays no part. */
#ifndef BASE_LANGUAGE_H
#define BASE_LANGUAGE_H

#include "validators/base/message.h"

/* Takes a code such as "fr", also with a region: "fr-CA", "fr_FR.UTF-8". False if we lack it. */
bool language_find(Str tag, const Language **language);
/* The first of these wishes that we have, else English. Empty ones are passed over. */
const Language *language_choose(const Str *wishes, size_t count);
/* "en", "fr" */
const char *language_code(const Language *language);
/* "en, fr" */
const char *language_codes(Arena *arena);

/* The translation of `text`, in the plural form for `count`; NULL when there is none. `context` is
   a phrase's id, or names a part of the manual. */
const char *language_translate(const Language *language, const char *context, Str text,
                               uint64_t count);

/* A figure such as "4.9" or "+11.7%", with the language's decimal mark and percent sign. */
const char *language_figure(Arena *arena, const Language *language, const char *figure);

/* The rest is what messages/compile.sh makes of the .po files. */

typedef struct Rendering {
    const char *context, *text;
    const char *const *forms; /* ends with NULL */
} Rendering;

struct Language {
    const char *code;
    const Rendering *renderings; /* in the order of their contexts */
    size_t count;
    uint64_t (*plural_form)(uint64_t n);
};

/* Ends with NULL. */
extern const Language *const compiled_languages[];

#endif
