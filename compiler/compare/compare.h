/* What differs between two versions of a game, by meaning: its rows, its C, its odds and its
   findings. */
#ifndef COMPARE_COMPARE_H
#define COMPARE_COMPARE_H

#include "validators/rules/program.h"

typedef enum Side { BEFORE, AFTER } Side;

/* A game that a session has taken as far as `build` would, whatever it found. */
typedef struct Version {
    Worker *worker;
    Program *game;
} Version;

/* Its constant, and its `kind` in JSON. */
#define CHANGE_KINDS(KIND)                                                                         \
    KIND(ADDED, "added")                                                                           \
    KIND(REMOVED, "removed")                                                                       \
    KIND(RENAMED, "renamed")                                                                       \
    KIND(CHANGED, "changed")                                                                       \
    KIND(ID_MOVED, "id-moved")                                                                     \
    KIND(RESULT, "result")                                                                         \
    KIND(DECLARED, "declared")                                                                     \
    KIND(UNDECLARED, "undeclared")                                                                 \
    KIND(REDECLARED, "redeclared")                                                                 \
    KIND(NAME_GONE, "name-gone")                                                                   \
    KIND(SIGNATURE, "signature")                                                                   \
    KIND(FINGERPRINT, "fingerprint")                                                               \
    KIND(CODE_LOST, "code-lost")                                                                   \
    KIND(NEW_FINDING, "new-finding")                                                               \
    KIND(MENDED_FINDING, "mended-finding")

typedef enum ChangeKind {
#define KIND(constant, name) CHANGE_##constant,
    CHANGE_KINDS(KIND)
#undef KIND
} ChangeKind;

enum { MOST_NAMED_ROWS = 5, MOST_BARS = 48 };

/* Some rows: how many, and the first few. */
typedef struct RowList {
    size_t count;
    struct {
        const char *table, *row;
    } first[MOST_NAMED_ROWS];
} RowList;

/* What the changes to one row share. */
typedef struct RowNote {
    const char *label;   /* a text that names a row whose key is a number or missing; or NULL */
    const char *summary; /* of an added row's fields */
    RowList referrers;
} RowNote;

typedef struct Figures {
    Value mean; /* a fraction */
    const char *low, *high;
    double bars[MOST_BARS]; /* the chance of each stretch of values */
} Figures;

/* One case of a formula, before and after. */
typedef struct Result {
    const char *call;    /* "strike(axe, strength = 15)" */
    const char *outcome; /* for a formula that gives no number, the outcome whose chance this is */
    bool is_chance, is_certain;
    Figures figures[2];
    double growth; /* of the mean, as a share of the old one; infinite if that was 0 */
    size_t bar_count;
    double first_bar, bar_width, unit; /* a bar spans its width, less one unit */
} Result;

/* Each pointer is NULL where it does not apply. Users' text is as they wrote it. */
typedef struct Change {
    ChangeKind kind;
    bool breaking, is_outlier;
    const char *table, *row, *field, *fn;
    const char *name;      /* in C */
    const char *values[2]; /* NULL also for an absent value */
    Span span;             /* in the old version only for what is gone */
    const Message *remark;
    RowNote *note;
    RowList *heirs; /* the rows that inherit this change */
    const Result *result;
    const Finding *finding;
} Change;

typedef struct Comparison {
    Version versions[2];
    Arena *arena;
    VEC(Change) changes; /* a table's are together; results come last, the largest first */
    VEC(const Message *) left_out;
} Comparison;

/* Everything lives in the new version's arena. With `one_name`, the two root files' names are taken
   for the same, as those of two copies are. */
Comparison compare_games(Version before, Version after, bool one_name);

/* Where a change is, as "moves.csv:3"; NULL for nowhere. */
const char *change_place(const Comparison *comparison, const Change *change);

typedef struct ComparisonStyle {
    const char *names[2]; /* of the versions */

    bool colour;
} ComparisonStyle;

/* Each is in the file of its format's name. */
typedef void ComparisonPrinter(Buf *out, const Comparison *comparison,
                               const ComparisonStyle *style);
ComparisonPrinter print_changes_human, print_changes_json, print_changes_markdown,
    print_changes_html;

#endif
