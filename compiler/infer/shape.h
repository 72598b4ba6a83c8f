/* What `rulec init` learns from data without rules: its tables, and the shape of each field. */
#ifndef INFER_SHAPE_H
#define INFER_SHAPE_H

#include "compiler/infer/words.h"
#include "validators/read/read.h"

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

typedef struct Shape {
    ShapeKind kind;
    const Message *remark; /* for the author, or NULL */
    Words words;           /* of text or a whole number */
    Strs nulls;            /* spellings of "nothing" that the type needs declared */
    int scale;
    int64_t low, high; /* as found */
    bool is_percentage, from_cells;
    bool is_unseen;               /* it has no value to go by */
    Span quoted;                  /* the first number that is written as text */
    char separator;               /* of a list typed into one text */
    bool has_repeats;             /* some such list has an item twice */
    VEC(struct Member *) members; /* of a record */
    VEC(struct Shape *) parts; /* the item of a list or a map; the alternatives of an either-or */
    uint32_t *codes;           /* until the key is picked: each value's position among the words */
    /* Set by survey_link: */
    Meaning meaning;
    const struct Draft *target; /* of a ref */
    const struct Member *by;
} Shape;

typedef struct Member {
    Str name;
    Shape *shape;
    bool optional;
    bool all_different; /* in a table's own record, and present in every row */
    bool unique, dense, omit, inherit;
    size_t start, end; /* of its declaration, in the rules as last written */
} Member;

typedef VEC(Member *) Members;

/* A table to be declared. */
typedef struct Draft {
    Str name;
    size_t order;   /* of its first file */
    Str path;       /* a pattern, from the folder of the rules */
    TableFrom from; /* its clauses */
    Str key_field;  /* that a keyed object's names fill */
    Str path_field; /* that the path fills */
    Str language;   /* the source's, when the path's field names each row's language */
    size_t row_count;
    Shape *record;
    Members key;
    bool unnamed; /* its keys would not each give a C name of their own */
    const Message *remark;
} Draft;

typedef VEC(Draft *) Drafts;

typedef struct Survey {
    Drafts tables;
    VEC(const Message *) left_out; /* a sentence for each file that holds no table */
    Str folder;
} Survey;

/* Finds and reads the tables below a folder, and picks their keys. */
Survey survey_folder(Worker *worker, const char *folder);

/* Gives the draft the record that fits these rows, and its key. Text is plain text until
   survey_link has run. What lasts is put in `arena`, so the rows may then be freed. */
void shape_table(Worker *worker, Arena *arena, Draft *draft, Values rows, bool from_xml);
void pick_key(Worker *worker, Arena *arena, Draft *table);

/* Finds which values are references, dice, HTML or enums. */
void survey_link(Worker *worker, Survey *survey);

/* The text of the rules file. */
Str survey_rules(Worker *worker, const Survey *survey);

/* names.c */
/* Whether text is a usual way to write that there is no value: "", "–", "N/A". */
bool means_nothing(Str text);
/* Whether a rules file can spell this text between quotes. */
bool is_spellable(Str text);
/* In lower case and without accents, with `_` between its words: close to what C will call it. */
Str plain_name(Arena *arena, Str text);
/* The same, with camelCase parted too. */
Str parted_name(Arena *arena, Str text);
/* `words` have a space between them. */
bool is_one_of(Str name, const char *words);
/* Of a parted name: "id", "db_symbol"; and "hero_id", which is another table's. */
bool is_id_name(Str name);
bool is_foreign_id_name(Str name);
/* "fr", "en-US". */
bool is_language_code(Str name);
/* Whether each word would make a C name of its own. */
bool make_names(Arena *scratch, const Words *words, size_t longest, bool skip_blanks);

#endif
