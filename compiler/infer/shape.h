/* What `rulec init` learns from data without rules: its tables, and the shape of each field. */
#ifndef INFER_SHAPE_H
#define INFER_SHAPE_H

#include "validators/base/map.h"
#include "validators/base/run.h"
#include "validators/base/value.h"

typedef enum ShapeKind {
    SHAPE_UNTYPED, /* no type fits: the remark says why */
    SHAPE_BOOL,
    SHAPE_NUMBER,
    SHAPE_TEXT,
    SHAPE_LIST,
    SHAPE_MAP,
    SHAPE_RECORD,
    SHAPE_EITHER,
} ShapeKind;

typedef enum Meaning { MEANS_ITSELF, MEANS_HTML, MEANS_DICE, MEANS_ENUM, MEANS_REF } Meaning;

/* One of the different texts or whole numbers that a field holds. */
typedef struct Word {
    Str text;
    Span first;
    size_t count;
} Word;

typedef struct Words {
    VEC(Word *) all; /* in the order they first appear */
    Map by_text;
    size_t total;
} Words;

typedef struct Shape {
    ShapeKind kind;
    const char *remark; /* for the author, or NULL */
    Words words;        /* of text or a whole number */
    Strs nulls;         /* spellings of "nothing" that the type needs declared */
    int scale;
    int64_t low, high; /* as found */
    bool is_percentage, from_cells;
    VEC(struct Member *) members; /* of a record */
    VEC(struct Shape *) parts; /* the item of a list or a map; the alternatives of an either-or */
    /* Set by survey_link: */
    Meaning meaning;
    Strs blanks;                /* more nulls, which that meaning needs */
    const struct Draft *target; /* of a ref */
    const struct Member *by;
} Shape;

typedef struct Member {
    Str name;
    Shape *shape;
    bool optional;
    bool all_different; /* in a table's own record, and present in every row */
    bool unique, dense, omit;
    size_t start, end; /* of its declaration, in the rules as last written */
} Member;

/* A table to be declared. */
typedef struct Draft {
    Str name;
    Str path, under, sheet; /* the path is a pattern, from the folder of the rules */
    bool keyed;
    Str key_field;
    Values rows;
    Shape *record;
    Member *key;
    bool key_clashes; /* its values would give a C name that something else has */
} Draft;

typedef struct Survey {
    VEC(Draft *) tables;
    Strs left_out; /* a sentence for each file that holds no table */
    Str folder;
} Survey;

/* Finds and reads the tables below a folder. */
Survey survey_folder(Worker *worker, const char *folder);

/* The record that fits these objects. Its text is plain text until survey_link has run. */
Shape *shape_of_rows(Worker *worker, Values rows);

/* Picks each table's key, and finds which text is a reference, dice, HTML or an enum. It can be run
   again once a key is ruled out. */
void survey_link(Worker *worker, Survey *survey);

/* The text of the rules file. */
Str survey_rules(Worker *worker, const Survey *survey);

/* Whether text is a usual way to write that there is no value: "", "–", "N/A". */
bool means_nothing(Str text);
/* Whether a rules file can spell this text between quotes. */
bool is_spellable(Str text);
/* In lower case and without accents, with `_` between its words: close to what C will call it. */
Str plain_name(Arena *arena, Str text);

#endif
