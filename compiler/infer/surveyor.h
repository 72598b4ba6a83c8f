/* What the parts of survey_folder share: survey.c finds the files, and tree_tables.c and
   grid_tables.c the tables in them. */
#ifndef INFER_SURVEYOR_H
#define INFER_SURVEYOR_H

#include "compiler/infer/shape.h"

typedef struct SurveyedFile {
    Str path;      /* from the folder of the rules */
    Str extension; /* with its dot */
    size_t order;
    DataFormat format;
    bool is_guessed; /* its extension does not tell its format */
    bool is_taken;   /* by a table of several files */
    Source *source;
    Document document; /* of a tree */
    size_t tree_index; /* among the files that are trees */
} SurveyedFile;

typedef VEC(SurveyedFile *) SurveyedFiles;

typedef struct Surveyor {
    Worker *worker;
    Arena *arena;
    Survey survey;
    SurveyedFiles files; /* each folder's own, then those of the folders in it */
} Surveyor;

void find_tree_tables(Surveyor *surveyor);
void find_grid_tables(Surveyor *surveyor);

/* The sets of files that have one name, each in its own folder, in folders side by side. */
typedef VEC(SurveyedFiles *) Families;
Families find_families(Arena *arena, SurveyedFiles files);
/* Named and placed for such a set. `wildcard` stands for the folder. */
Draft family_draft(Arena *arena, Families all, const SurveyedFiles *family, const char *wildcard);
/* Named and placed for this one file. */
Draft file_draft(Arena *arena, const SurveyedFile *file);
Str file_stem(const SurveyedFile *file);
/* A pattern that matches just this text. */
Str as_pattern(Arena *arena, Str path);
/* `wanted`, with a number after it if some row has a field of that name. */
Str unused_field(Arena *arena, Values rows, const char *wanted);
void add_draft(Surveyor *surveyor, const Draft *draft);
void leave_file_out(Surveyor *surveyor, Str path, const Message *reason);

#endif
