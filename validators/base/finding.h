/* The one finding type, and the built-in rules that findings name. */
#ifndef BASE_FINDING_H
#define BASE_FINDING_H

#include "validators/base/message.h"
#include "validators/base/source.h"

typedef enum Severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_IGNORE } Severity;

typedef enum Rule {
#define RULE(constant, name, severity) RULE_##constant,
#include "validators/base/rules.def"
#undef RULE
    RULE_COUNT
} Rule;

const char *rule_name(Rule rule);
Severity rule_severity(Rule rule);
/* RULE_COUNT when no built-in rule has this name. */
Rule rule_named(Str name);

/* A second place. With source 0 it is only a remark. */
typedef struct Note {
    Span span;
    const Message *message;
} Note;

/* The only right repair: `text`, as the file must spell it, in place of `span`. */
typedef struct Fix {
    Span span;
    const char *text;
} Fix;

/* Its strings are valid UTF-8 and hold users' text as it is: each report format escapes them. */
typedef struct Finding {
    const char *rule;
    Severity severity; /* SEVERITY_IGNORE when a waiver, a baseline or a setting hides it */
    bool blocking;     /* stops `build`, whatever its severity */
    bool waived;
    bool is_rows_own; /* other rows share its place, but would not be repeating it */
    size_t others;    /* how many more like it were counted, and not kept */
    Span span;
    const Message *message;
    const Message *help; /* NULL when there is none, like each pointer below */
    VEC(Note) notes;
    const Fix *fix;
    const char *table;
    const char *row; /* its key; in a table without one, its number from 0 */
    bool row_is_number;
    const char *field;             /* a path, such as "inflicts.state" or "combos[2]" */
    const char *value;             /* the text at fault */
    const struct Table *missed_in; /* where `value` was sought as a key, and has no near match */
    const struct Site *site;       /* the row and declaration it is about, for `on` and `waive` */
} Finding;

typedef VEC(Finding *) Findings;

/* Orders by path, then place, and drops exact repeats. */
void findings_sort(Findings *findings, const Sources *sources);

#endif
