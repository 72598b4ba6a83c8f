/* Where a finding is, in the terms of people and of CI services. */
#ifndef REPORT_PLACE_H
#define REPORT_PLACE_H

#include "validators/report/report.h"

typedef struct Place {
    const Source *source; /* NULL for nowhere */
    const char *path;     /* "" for nowhere; may hold any byte */
    Position start, end;  /* the end is just past the text */
    const char *cell;     /* in a workbook: sheet "Weapons", cell B3. Else NULL */
} Place;

Place place_of(const Report *report, Span span);

/* The same, with the path from the repository's root, which is the folder that this environment
   variable names, else the working folder. A file outside it keeps its path. */
Place place_in_repository(const Report *report, Span span, const char *variable);

/* Appends "path:line:column" and any cell's name, safe for a terminal. */
void buf_add_place(Buf *out, const Place *place);

/* The message and any cell, then the help and each note, joined by `separator`: for formats that
   have room for one text. Each part is made one printable line. */
Str finding_in_full(const Report *report, const Finding *finding, const char *separator);

#endif
