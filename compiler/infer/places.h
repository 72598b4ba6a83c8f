/* The places in a JSON, YAML or XML file that hold rows. */
#ifndef INFER_PLACES_H
#define INFER_PLACES_H

#include "compiler/infer/surveyor.h"

typedef enum RowsKind {
    ROWS_LISTED,
    ROWS_ONE, /* the whole file is a row */
    ROWS_KEYED,
    ROWS_KEYED_PLAIN, /* names to plain values */
    ROWS_PLAIN,       /* a list of them */
} RowsKind;

typedef struct RowsPlace {
    SurveyedFile *file;
    Str under;
    RowsKind kind;
    Values rows;         /* as they stand in the tree */
    const Value *object; /* of a keyed table */
    bool has_company;    /* the file has other places */
    bool is_taken;
} RowsPlace;

typedef VEC(RowsPlace *) RowsPlaces;

/* The file as one row, or NULL. It may hold tables as well. */
RowsPlace *whole_file_place(Arena *arena, SurveyedFile *file);
/* Adds the tables in a file, and says what it leaves out. */
void add_places(Surveyor *surveyor, SurveyedFile *file, RowsPlaces *places);
/* Whether most fields of nearly each object are fields of the first, or the other way round. */
bool look_alike(Values objects);

#endif
