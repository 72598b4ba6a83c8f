/* What makes a finding the same finding after its file has been edited elsewhere. Baselines and
   CI services store these, so they must not change between versions or machines. */
#ifndef REPORT_IDENTITY_H
#define REPORT_IDENTITY_H

#include "validators/base/map.h"
#include "validators/report/report.h"

typedef enum IdentityPart {
    IDENTITY_TABLE,
    IDENTITY_ROW,   /* its key; where that is only a position, its first text field */
    IDENTITY_FIELD, /* without positions in lists */
    IDENTITY_RULE,
    IDENTITY_VALUE, /* a long one is cut, and ends with a hash of the whole */
    IDENTITY_PARTS,
} IdentityPart;

/* A part that does not apply is "". */
typedef struct Identity {
    const char *parts[IDENTITY_PARTS];
} Identity;

Identity identity_of(Arena *arena, const Finding *finding);
/* The parts, each ended by a NUL: equal for equal identities, and ordered like the parts. */
Str identity_key(Arena *arena, const Identity *identity);

/* 16 hexadecimal digits, different for each finding passed with the same `seen`. */
const char *fingerprint_of(Arena *arena, Map *seen, const Finding *finding, const char *path);

#endif
